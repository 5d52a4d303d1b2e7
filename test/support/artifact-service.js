// GitHub's artifact service for one workflow run, on loopback, as the unmodified @actions/artifact speaks to it.
// Unlike the server in act, it refuses a second artifact of one name, as GitHub does.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { createServer, request as send } from 'node:http';
import path from 'node:path';
import { buffer } from 'node:stream/consumers';

const IDS = { workflow_run_backend_id: 'run', workflow_job_run_backend_id: 'job' };
const JSON_TYPE = { 'content-type': 'application/json' };
const DAY_MS = 24 * 60 * 60 * 1000;
const encode = (value) => Buffer.from(JSON.stringify(value)).toString('base64url');
const zipfile = (cwd, ...args) => execFileSync('python3', ['-m', 'zipfile', ...args], { cwd });

export async function startArtifactService(scratchDir) {
  const stored = new Map();
  const blocks = new Map();
  const zipOf = (id) => path.join(scratchDir, `artifact-${id}.zip`);
  let lastId = 0;
  let github;

  const calls = {
    CreateArtifact({ name, expires_at }) {
      if (service.isFull) return { status: 403, msg: 'insufficient usage to create artifact' };
      if (service.refuses?.test(name)) return { status: 403, msg: 'the storage is unavailable' };
      if (stored.has(name))
        return { status: 409, msg: 'an artifact with this name already exists on the workflow run' };
      stored.set(name, {
        id: ++lastId,
        days: expires_at && Math.round((Date.parse(expires_at) - Date.now()) / DAY_MS),
      });
      return { ok: true, signed_upload_url: `${url}/account/container/${lastId}` };
    },
    FinalizeArtifact({ name }) {
      stored.get(name).listed = !service.loses?.test(name);
      return { ok: true, artifact_id: String(stored.get(name).id) };
    },
    ListArtifacts: ({ name_filter, id_filter }) => ({
      artifacts: [...stored]
        .filter(([name, { id, listed }]) => listed && name === (name_filter ?? name) && id === Number(id_filter ?? id))
        .map(([name, { id }]) => ({ ...IDS, name, database_id: `${id}`, size: `${fs.statSync(zipOf(id)).size}` })),
    }),
    GetSignedArtifactURL({ name }) {
      service.downloads.push(name);
      return { signed_url: `${url}/account/container/${stored.get(name).id}` };
    },
  };

  /** The two REST routes by which another workflow run reads these artifacts. All else goes on to GitHub's stand-in. */
  function serveRest(request, body, response) {
    const [, run, id] = /\/actions\/(?:runs\/(\d+)\/artifacts|artifacts\/(\d+)\/zip)/.exec(request.url) ?? [];
    const { method, headers } = request;
    if (!run && !id) {
      const relay = (answer) => answer.pipe(response.writeHead(answer.statusCode, answer.headers));
      return send(github.url + request.url, { method, headers }, relay).end(body);
    }
    const reply = (status, json) => response.writeHead(status, JSON_TYPE).end(JSON.stringify(json));
    if (!github.tokens.get(headers.authorization.split(' ')[1])?.write.includes('actions')) {
      return reply(403, { message: 'Resource not accessible by integration' });
    }
    if (id) return response.writeHead(302, { location: `${url}/account/container/${id}` }).end();
    if (!run.startsWith('77')) return reply(404, { message: 'Not Found' });
    const all = [...service.others, ...[...stored].map(([name, { id }]) => ({ id, name }))];
    const next = new URL(request.url, url);
    const page = Number(next.searchParams.get('page') ?? 1);
    next.searchParams.set('page', page + 1);
    if (page * 100 < all.length) response.setHeader('link', `<${next}>; rel="next"`);
    return reply(200, { total_count: all.length, artifacts: all.slice((page - 1) * 100, page * 100) });
  }

  const server = createServer(async (request, response) => {
    const body = await buffer(request).catch(() => null);
    if (!body) return;
    const { pathname, searchParams } = new URL(request.url, url);
    const last = path.basename(pathname);
    if (pathname.startsWith('/api/')) return serveRest(request, body, response);
    if (request.method === 'POST') {
      const { status = 200, ...answer } = calls[last](JSON.parse(body));
      return response.writeHead(status, JSON_TYPE).end(JSON.stringify(answer));
    }
    if (request.method === 'GET') {
      return response.writeHead(200, { 'content-type': 'application/zip' }).end(fs.readFileSync(zipOf(last)));
    }
    if (searchParams.has('blockid')) blocks.set(searchParams.get('blockid'), body);
    else {
      const order = [...String(body).matchAll(/<Latest>(.+?)</g)];
      fs.writeFileSync(zipOf(last), Buffer.concat(order.map(([, id]) => blocks.get(id))));
    }
    response.writeHead(201).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${server.address().port}`;

  const service = {
    env: {
      ACTIONS_RESULTS_URL: url,
      ACTIONS_RUNTIME_TOKEN: `${encode({ alg: 'none' })}.${encode({ scp: 'Actions.Results:run:job' })}.`,
    },
    /** Uploads with a matching name fail. */
    refuses: null,
    /** Uploads with a matching name vanish, as if their runner had. */
    loses: null,
    /** The account is at its storage quota. */
    isFull: false,
    /** More artifacts of run 77, which another run sees listed before these. */
    others: [],
    /** The name of each artifact that was asked for. */
    downloads: [],
    /** Drops what would have expired. Without a retention of its own, an artifact stays for 90 days. */
    waitDays(passed) {
      for (const [name, { days = 90 }] of stored) if (days <= passed) stored.delete(name);
    },
    /** The `GITHUB_API_URL` under which these are the artifacts of each workflow run whose id begins with 77. */
    apiInFrontOf(standIn) {
      github = standIn;
      return `${url}/api/v3`;
    },
    names: () => [...stored].filter(([, { listed }]) => listed).map(([name]) => name),
    /** A new folder with the artifact's files. */
    unpack(name) {
      if (!stored.has(name)) throw new Error(`no artifact ${name} among ${[...stored.keys()]}`);
      const dir = fs.mkdtempSync(path.join(scratchDir, 'unpacked-'));
      zipfile(dir, '-e', zipOf(stored.get(name).id), '.');
      return dir;
    },
    /** Lets `change` edit a stored artifact's files. */
    alter(name, change) {
      const dir = service.unpack(name);
      change(dir);
      zipfile(dir, '-c', zipOf(stored.get(name).id), ...fs.readdirSync(dir));
    },
    close: () => new Promise((resolve) => server.close(resolve).closeAllConnections()),
  };
  return service;
}
