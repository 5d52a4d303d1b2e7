// Servers of a test's own, outside the sandbox. Call these inside a test; they close after it.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import path from 'node:path';
import { onTestFinished } from 'vitest';
import { writeFiles } from '../support/scratch.js';

/** On loopback, or on the Unix socket `file`. `calls` are the paths that were asked for. */
export async function startServer({ file, answer = () => 'hello-from-the-host' } = {}) {
  const calls = [];
  const server = createServer((request, response) => {
    calls.push(request.url);
    const body = answer(request.url);
    response.writeHead(body ? 200 : 404, { 'content-type': 'application/json' }).end(body);
  });
  await once(file ? server.listen(file) : server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return { calls, url: file ?? `http://127.0.0.1:${server.address().port}` };
}

/** An npm registry in which each of `names` is a package that exports its name. */
export async function startRegistry(dir, names) {
  const files = {};
  const registry = await startServer({ answer: (url) => files[url] });
  for (const name of names) {
    const manifest = { name, version: '1.0.0' };
    const folder = path.join(dir, 'registry', name);
    writeFiles(folder, {
      'package/package.json': JSON.stringify(manifest),
      'package/index.js': `module.exports = '${name}';\n`,
    });
    const [tarball, url] = [execFileSync('tar', ['-cz', 'package'], { cwd: folder }), `/${name}/-/${name}-1.0.0.tgz`];
    const dist = { tarball: registry.url + url, shasum: createHash('sha1').update(tarball).digest('hex') };
    files[url] = tarball;
    files[`/${name}`] = JSON.stringify({
      name,
      'dist-tags': { latest: '1.0.0' },
      time: { '1.0.0': '2020-01-01T00:00:00.000Z' },
      versions: { '1.0.0': { ...manifest, dist } },
    });
  }
  return registry;
}

/** A step whose command may take its time. */
export const runs = (shell) => ({ shell, args: { yield_time_ms: 30_000 } });

/** What the model was shown of each command's result, in order. */
export const outputsOf = ({ model }) =>
  model.requests
    .at(-1)
    .body.input.filter(({ type }) => type === 'custom_tool_call_output')
    .map(({ output }) => {
      const text = typeof output === 'string' ? output : output.at(-1).text;
      return text.startsWith('{') ? (JSON.parse(text).output ?? text) : text;
    });
