// Codex gives no error codes, so the words that we go by are taken from Codex itself.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { execArgs } from '../../src/codex/config.ts';
import { parseEvent } from '../../src/codex/events.ts';
import { interruptionOf, TurnState } from '../../src/codex/turn-state.ts';
import { makeScratch, start } from '../support/scratch.js';

const asStatus = (error, response) =>
  response.writeHead(429, { 'content-type': 'application/json' }).end(JSON.stringify({ error }));
const inStream = (error, response) =>
  response
    .writeHead(200, { 'content-type': 'text/event-stream' })
    .end(`data: ${JSON.stringify({ type: 'response.failed', response: { id: 'r', error } })}\n\n`);

async function endingFor(send, error) {
  const { repo, env, remove } = makeScratch({ file: '' });
  const server = createServer((request, response) => request.resume().on('end', () => send(error, response)));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections() ?? remove());
  const args = execArgs({
    settings: { codexArgs: ['-c', 'model_providers.verdict.stream_max_retries=0'], idleTimeout: 0 },
    sandbox: { mode: 'read-only', network: 'none', writable: [], profiles: false },
    cwd: repo,
    endpoint: `http://127.0.0.1:${server.address().port}/responses`,
    freshHome: true,
  });
  const { stdout } = await start('codex', args.with(-1, 'Hello.'), { env }).done;
  const state = new TurnState();
  for (const event of stdout.split('\n').map(parseEvent)) if (event) state.take(event);
  return state.ending;
}

const SPENT = ['api_key_spend_limit_exceeded', 'project_spend_limit_exceeded', 'organization_spend_limit_exceeded'];

test.each([
  ...SPENT.flatMap((code) => [asStatus, inStream].map((send) => [code, send.name, 'quota', send])),
  ['organization_usage_limit_exceeded', 'asStatus', 'quota', asStatus],
  ['organization_usage_limit_exceeded', 'inStream', 'quota', inStream],
  ['flex_unavailable', 'asStatus', 'rate-limit', asStatus],
  ['flex_unavailable', 'inStream', 'rate-limit', inStream],
])('%s, %s, is %s', async (code, _, kind, send) => {
  const message = code.includes('usage') ? 'Your organization has reached its usage limit.' : 'Refused.';
  const { ending, fault } = await endingFor(send, { code, type: 'invalid_request_error', message });
  expect(ending === 'died' ? interruptionOf(fault) : ending, fault).toBe(kind);
});
