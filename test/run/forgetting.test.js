import { expect, test } from 'vitest';
import { standingReasons, whatIsGone } from '../../src/run/forgetting.ts';
import { resolveSettings } from '../../src/settings/resolve.ts';
import { policyOf } from '../../src/verdict/task.ts';

const settingsOf = (...layers) => resolveSettings(layers, 'judge').settings;

/** For a run from elsewhere, made with `then` while its config file held `configured`. */
function gone({ then, configured = {}, config = {}, flags = {}, outcome = 'failed' }) {
  const earlier = { saved: null, verdict: { outcome }, policy: policyOf(settingsOf(then)), defaults: configured };
  return whatIsGone(earlier, settingsOf(config, flags), { layers: [config, flags], env: {}, stage: 'judge' }).join();
}

test.each([
  [{ verify: ['a', 'b'] }, 'verify (b)'],
  [{ scope: 'docs' }, 'scope (docs)'],
  [{ 'must-pass': 'adds' }, 'must-pass (adds)'],
  [{ 'expect-files': 'plan.md', 'expect-text': 'Step' }, 'expect-files (plan.md); expect-text (Step)'],
  [{ 'protected-paths': 'db/' }, 'protected-paths (db/)'],
  [{ 'hidden-verify': 'unseen' }, 'hidden-verify'],
])('a run from elsewhere that failed under %j needs that again', (then, named) => {
  const config = { verify: 'a' };
  expect(gone({ then, config })).toContain(`not on this machine: ${named}.`);
  expect(gone({ then, config: then })).toBe('');
  expect(gone({ then, config, flags: Object.fromEntries(Object.keys(then).map((name) => [name, 'other'])) })).toBe('');
  expect(gone({ then, config, configured: then }), 'its config file has been mended').toBe('');
  expect(gone({ then, config, outcome: 'passed' })).toBe('');
});

const run = (exitCode, passed, skipped = 0) => ({ exitCode, counts: { passed, failed: exitCode, skipped } });
const verdictOf = (result, base, patched, sha = 'same') => ({
  run: { judgedFrom: 'earlier' },
  base: { sha },
  patch: { tree: 'tree' },
  reasons: [],
  verification: { checks: [{ command: 'test', result, base, ...patched }] },
});
const FAILED = verdictOf('failed', run(0, 5), run(1, 4));

test.each([
  ['is now red on the base too', verdictOf('old-failures', run(1, 4), run(1, 4)), ['environment-changed']],
  ['is now skipped', verdictOf('passed', null, run(0, 4, 1)), ['environment-changed']],
  ['is no longer found', verdictOf('passed', run(0, 4), run(0, 4)), ['environment-changed']],
  ['now passes', verdictOf('passed', run(0, 5), run(0, 5)), []],
  ['still fails', FAILED, []],
  ['is red on a newer base', verdictOf('old-failures', run(1, 4), run(1, 4), 'newer'), []],
])('a test that the patch broke and that %s', (_, now, codes) => {
  const codesAfter = (verdict) =>
    standingReasons({ verdict, first: FAILED, candidate: { capture: {} } }, now).map(({ code }) => code);
  expect([codesAfter(FAILED), codesAfter(now)]).toEqual([codes, codes]);
});

test("what only a lost candidate knew is taken from its run's verdict", () => {
  const verdict = {
    ...FAILED,
    reasons: ['checks-failed', 'worker-incomplete', 'patch-incomplete'].map((code) => ({ code })),
  };
  const codesFor = (now) => standingReasons({ verdict, first: verdict, candidate: null }, now).map(({ code }) => code);
  expect(codesFor(FAILED)).toEqual(['worker-incomplete', 'patch-incomplete']);
  expect(codesFor({ ...FAILED, run: {} })).toEqual(['patch-incomplete']);
});
