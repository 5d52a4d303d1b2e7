import { expect, test } from 'vitest';
import { writableIn } from '../../src/settings/codex-args.ts';
import { resolveSettings } from '../../src/settings/resolve.ts';
import { writeBrief } from '../../src/worker/brief.ts';

const resolve = (layer) => resolveSettings([{ prompt: 'Any task.', verify: 'npm test', ...layer }], 'work');

test.each([
  [{ 'allow-domains': 'registry.npmjs.org, *.example.com, 127.0.0.1:4873, ::1' }, null],
  [{ 'allow-domains': 'https://registry.npmjs.org/' }, /is not a host.*such as registry\.npmjs\.org/],
  [{ 'allow-domains': '*' }, /network: full/],
  [{ 'allow-domains': 'example.com', network: 'none' }, /needs network: local/],
  [{ network: 'local', sandbox: 'danger-full-access' }, /needs a sandbox/],
  [{ 'max-tokens': 9, 'codex-args': '-c agents.enabled=true' }, /sub-agents/],
  [{ 'openai-api-key': 'sk-one\ntwo' }, /Copy it again/],
])('%o gives the problem %s', (layer, problem) => {
  expect(resolve(layer).problems).toEqual(problem ? [expect.stringMatching(problem)] : []);
});

test('folders that codex-args open stay writable', () => {
  const args = ['--add-dir=/a', '-c', 'sandbox_workspace_write.writable_roots=["/b c", "/d"]', '-c', 'x=["/e"]'];
  expect(writableIn(resolve({ 'codex-args': JSON.stringify(args) }).settings.codexArgs)).toEqual(['/a', '/b c', '/d']);
});

test.each([
  [{}, /cannot download packages/, /has no network/],
  [{ 'allow-domains': 'example.com' }, /can reach example\.com.*ends the whole command/, /cannot download/],
  [{ network: 'none' }, /has no network.*child processes/, /loopback of its own/],
  [{ 'worker-command': 'agent' }, /remove or update the tests of that behaviour.*"status"/s, /sandbox/],
])('with %o the brief says %s and not %s', (layer, said, unsaid) => {
  const brief = writeBrief('Any task.', undefined, resolve(layer).settings, {
    baseline: [],
    project: { node: true, tsx: true, python: true, docker: true },
  });
  expect(brief).toMatch(said);
  expect(brief).not.toMatch(unsaid);
});
