import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import { pipeline } from 'node:stream';

const OPENAI = 'https://api.openai.com/v1/responses';
const PATH = '/v1/responses';

export interface ProxyOptions {
  key: string;
  upstream?: string;
  /** Called whenever the service sends something, even a keep-alive. */
  onData(): void;
}

/** Those that Codex would trust, so that a company's own authority still works. */
async function trustedCertificates(): Promise<string[]> {
  const tls: { rootCertificates: readonly string[]; getCACertificates?(type: string): string[] } = await import(
    'node:tls'
  );
  const { CODEX_CA_CERTIFICATE, SSL_CERT_FILE, NODE_EXTRA_CA_CERTS } = process.env;
  const files = [CODEX_CA_CERTIFICATE, SSL_CERT_FILE, NODE_EXTRA_CA_CERTS, '/etc/ssl/certs/ca-certificates.crt'];
  return [
    ...tls.rootCertificates,
    ...(tls.getCACertificates?.('system') ?? []),
    ...files.flatMap((file) => (file && existsSync(file) ? [readFileSync(file, 'utf8')] : [])),
  ];
}

async function agentFor(url: URL): Promise<http.Agent> {
  if (url.protocol === 'http:' && !process.env.http_proxy && !process.env.HTTP_PROXY) return new http.Agent();
  // It knows HTTPS_PROXY and NO_PROXY.
  const { HttpClient } = await import('@actions/http-client');
  const agent = new HttpClient().getAgent(url.href) as http.Agent & { options: object };
  Object.assign(agent.options, { ca: await trustedCertificates() });
  return agent;
}

function refuse(response: http.ServerResponse, status: number, message: string): void {
  if (response.headersSent) response.destroy();
  else response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify({ error: { message } }));
}

/**
 * Adds the key to Codex's requests, so that no child process has it. Codex's own proxy serves whoever finds its port,
 * such as a check with the network on. This one wants `password` as a bearer token, which only the turn's Codex
 * is given.
 */
export async function startProxy({ key, upstream = OPENAI, onData }: ProxyOptions) {
  const [url, password] = [new URL(upstream), randomUUID()];
  const agent = await agentFor(url);
  const { request: send } = url.protocol === 'https:' ? await import('node:https') : http;
  const server = http.createServer((request, response) => {
    const { authorization, host: _host, connection: _connection, ...passed } = request.headers;
    if (authorization !== `Bearer ${password}` || request.method !== 'POST' || request.url !== PATH) {
      return refuse(response, 403, "The key proxy serves only its worker's requests for a response.");
    }
    const headers = { ...passed, authorization: `Bearer ${key}` };
    const forwarded = send(url, { method: 'POST', agent, headers }, (answer) => {
      const { connection: _, ...returned } = answer.headers;
      response.writeHead(answer.statusCode ?? 502, returned).flushHeaders();
      pipeline(answer.on('data', onData), response, () => {});
    });
    forwarded.on('error', (error: NodeJS.ErrnoException) =>
      refuse(response, 502, `${url.host} did not answer: ${error.message || error.code}`),
    );
    response.on('close', () => forwarded.destroy());
    request.pipe(forwarded);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    endpoint: `http://127.0.0.1:${(server.address() as AddressInfo).port}${PATH}`,
    password,
    close: () => server.close().closeAllConnections(),
  };
}
