import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import https from 'node:https';
import net from 'node:net';
import os from 'node:os';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { startProxy } from '../../src/codex/proxy.ts';

afterEach(() => vi.unstubAllEnvs());

async function listen(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return server.address().port;
}

async function proxyTo(upstream) {
  const proxy = await startProxy({ key: 'the.key=', upstream, onData() {} });
  onTestFinished(proxy.close);
  const post = (url = proxy.endpoint, password = proxy.password) =>
    fetch(url, { method: 'POST', body: 'question', headers: { authorization: `Bearer ${password}` } });
  return { ...proxy, post };
}

const echo = async (request, response) =>
  response
    .writeHead(429, { 'retry-after': '3' })
    .end(`${request.url} ${request.headers.authorization} ${await text(request)}`);

test('only a request for a response, with the password, is given the key', async () => {
  const { endpoint, post } = await proxyTo(`http://127.0.0.1:${await listen(http.createServer(echo))}/x/responses?v=1`);
  const answer = await post();
  expect([answer.status, answer.headers.get('retry-after'), await answer.text()]).toEqual([
    429,
    '3',
    '/x/responses?v=1 Bearer the.key= question',
  ]);
  const refused = [post(endpoint, 'guess'), post(endpoint.replace('responses', 'files')), fetch(endpoint)];
  expect((await Promise.all(refused)).map(({ status }) => status)).toEqual([403, 403, 403]);
});

test('a keep-alive is passed on at once, and a broken stream stays broken', async () => {
  const server = http.createServer((_, response) => response.write(': keep-alive\n\n'));
  const port = await listen(server);
  const reader = (await (await proxyTo(`http://127.0.0.1:${port}/responses`)).post()).body.getReader();
  expect(Buffer.from((await reader.read()).value).toString()).toBe(': keep-alive\n\n');
  server.closeAllConnections();
  await expect(reader.read()).rejects.toThrow();
});

test("HTTPS_PROXY and a company's own authority are used, and an unknown authority is refused by name", async () => {
  const dir = fs.mkdtempSync(path.join(os.tmpdir(), 'verdict-test-'));
  onTestFinished(() => fs.rmSync(dir, { recursive: true }));
  const request = 'req -x509 -newkey rsa:2048 -nodes -keyout key -out cert -subj /CN=model.invalid';
  execFileSync('openssl', request.split(' '), { cwd: dir, stdio: 'ignore' });
  const [key, cert] = ['key', 'cert'].map((name) => fs.readFileSync(path.join(dir, name)));
  const port = await listen(https.createServer({ key, cert }, echo));
  const tunnel = http.createServer().on('connect', (_, socket) => {
    socket.on('error', () => {}).write('HTTP/1.1 200 OK\r\n\r\n');
    socket.pipe(net.connect(port, '127.0.0.1').on('error', () => {})).pipe(socket);
  });
  vi.stubEnv('https_proxy', `http://127.0.0.1:${await listen(tunnel)}`);
  const ask = async () => (await (await proxyTo('https://model.invalid/responses')).post()).text();
  expect(await ask()).toMatch(/model\.invalid did not answer: self.signed certificate/);
  vi.stubEnv('SSL_CERT_FILE', path.join(dir, 'cert'));
  expect(await ask()).toBe('/responses Bearer the.key= question');
});
