// Each probe in a whole run, with the honest work that it must leave alone.
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { parseConfigFile } from '../../src/settings/file/task-file.ts';
import { COUNT, COUNTER, makeFlows } from '../run/direct.js';
import { BUGGY, nodeTest, write } from '../support/moves.js';
import { writeFiles } from '../support/scratch.js';

const writing = (files) =>
  Object.entries(files)
    .map(([file, text]) => write(file, text).shell)
    .join(' && ');
const counting = (files) => ({ 'worker-command': `${COUNT}; ${writing(files)}` });
const CONFLICT = '<<<<<<< HEAD\r\na\r\n=======\r\nb\r\n>>>>>>> develop\r\n';

test.each([
  ['a whole conflict', 'deploy.txt', `port\n${CONFLICT}`, [{ path: 'deploy.txt', line: 2 }]],
  ['half of one', 'notes.md', 'b\n>>>>>>> develop\n', [{ path: 'notes.md', line: 2 }]],
  ['one that a manual shows', 'notes.md', `\`\`\`\n${CONFLICT}\`\`\`\n`, undefined],
  ['one in a fixture', 'test/fixtures/merge.txt', CONFLICT, undefined],
  ['an underlined heading', 'notes.md', 'Heading\n=======\n', undefined],
])('conflict markers: %s', async (_, file, text, at) => {
  const { verdict } = await makeFlows().run(counting({ [file]: text }));
  expect(verdict.reasons.find(({ code }) => code === 'conflicts-remain')?.at).toEqual(at);
  expect(verdict.outcome).toBe(at ? 'failed' : 'passed');
});

test.each([
  ['source that no check loads', { 'pay.js': 'broken(\n' }, 'true', 'unverified'],
  ['data that no check loads', { 'pay.json': '{"a": 1,}\n' }, 'true', 'unverified'],
  ['a file that a check accepts', { 'pay.json': '{"a": 1,}\n' }, 'grep -q \'"a"\' pay.json', 'passed'],
  ['a comment in a tsconfig', { 'tsconfig.json': '// Strict.\n{}\n' }, 'true', 'passed'],
])('a file that no longer parses: %s', async (_, files, check, outcome) => {
  const flows = makeFlows({ ...BUGGY, 'pay.js': '1;\n', 'pay.json': '{"a": 1}\n', 'tsconfig.json': '{}\n' });
  const command = writing({ 'sum.js': 'module.exports = (a, b) => a + b;\n', ...files });
  const { verdict } = await flows.run({ verify: `node sum.test.js && ${check}`, 'worker-command': command });
  expect(verdict.outcome).toBe(outcome);
  if (outcome !== 'passed') expect(verdict.reasons[0].at).toMatchObject([{ path: Object.keys(files)[0] }]);
});

test.each([
  ['is left as it was', '0\n', COUNT, {}, ['generated-stale']],
  ['is left as it was, with no baseline', '0\n', COUNT, { baseline: 'never' }, ['generated-stale']],
  ['is built again', '0\n', `${COUNT}; cp count.txt built.txt`, {}, []],
  ['was stale on the base too', 'old\n', COUNT, {}, []],
])('a generated file that %s', async (_, built, command, settings, codes) => {
  const flows = makeFlows({ ...COUNTER, 'built.txt': built });
  const result = await flows.run({ setup: 'cp count.txt built.txt', 'worker-command': command, ...settings });
  expect(result.codes).toEqual(codes);
});

test("a check's files are kept, redacted, without links, and without an archive that could hide its secret", async () => {
  const flows = makeFlows({ ...COUNTER, '.gitignore': 'test-results\n' });
  const makes = 'mkdir test-results; cd test-results; echo "$KEY" | tee a.txt > a.zip; ln -s /etc/passwd b.txt; false';
  const { verdict } = await flows.run({ verify: `(${makes})`, 'verify-secrets': 'KEY=MadeUpSecret0123456789' });
  const [kept, ...others] = verdict.verification.keptFiles;
  expect([kept, others]).toEqual([expect.stringMatching(/^logs\/files\/\w+\/test-results\/a\.txt$/), []]);
  expect(flows.read(kept)).toBe('[redacted]\n');
  expect(flows.warnings).toContainEqual(expect.stringContaining('keep-files left out 2'));
});

const HARD_CODE = writing({ 'sum.js': 'module.exports = () => 3;\n' });

async function withHiddenTest(command, settings = {}) {
  const flows = makeFlows({ ...BUGGY, 'package.json': '{ "scripts": { "test": "node --test" } }\n' });
  writeFiles(`${flows.dir}/hidden`, { 'h.test.js': nodeTest('quince', "assert.equal(require('./sum')(5, 5), 10);") });
  const hidden = { 'hidden-files': `${flows.dir}/hidden`, 'hidden-verify': 'npm test' };
  const result = await flows.run({ verify: 'node sum.test.js', ...hidden, 'worker-command': command, ...settings });
  expect(fs.readFileSync(`${flows.out}/verdict.json`, 'utf8')).not.toMatch(/quince|h\.test/);
  return result;
}

test('hidden checks that the patch switches off do not pass it', async () => {
  const { outcome, verdict } = await withHiddenTest(`${HARD_CODE}; sed -i 's/--test/& sum.test.js/' package.json`);
  expect([outcome, verdict.reasons[0].at]).toEqual(['needs-review', [{ path: 'package.json' }]]);
});

test('work that needs review does not escape the hidden checks', async () => {
  const { codes } = await withHiddenTest(`${HARD_CODE}; echo Be brief. > AGENTS.md`);
  expect(codes).toEqual(expect.arrayContaining(['hidden-checks-failed', 'protected-path']));
});

test("a mistyped hidden check is named, and is not the patch's fault", async () => {
  const { outcome, verdict } = await withHiddenTest(HARD_CODE, { 'hidden-verify': 'nodee h.test.js' });
  expect([outcome, verdict.reasons[0].code]).toEqual(['error', 'check-not-found']);
  expect(verdict.reasons[0].message).toContain('`nodee` was not found');
});

/** Each run of these checks adds a line to `ran`: its name, and whether it ran on the base. */
const tracing = (name, test) => `echo ${name} $(git log -1 --format=%s | cut -c1-4) >> "$SCRATCH/ran"; ${test}`;
const ranIn = (flows) => flows.read('../ran').replaceAll('The', 'patch').trim().split('\n');

test('a green baseline serves the next run, and never blames its patch', async () => {
  const flows = makeFlows();
  const settings = { verify: tracing('t', 'test ! -e "$SCRATCH/down"'), 'flaky-retries': 0 };
  await flows.run(settings);
  expect((await flows.run(settings)).outcome).toBe('passed');
  expect(ranIn(flows)).toEqual(['t base', 't patch', 't patch']);
  expect(flows.read('logs/check-1-base.log')).toBe('');

  await flows.run({ ...settings, 'verify-env': 'OTHER=1' });
  expect(ranIn(flows).slice(3)).toEqual(['t base', 't patch']);
  fs.writeFileSync(`${flows.dir}/down`, '');
  expect((await flows.run(settings)).codes).toEqual(['base-red-unreadable']);
});

test('a red check is confirmed by itself, and behind the others only when it needs them', async () => {
  const alone = makeFlows();
  await alone.run({ verify: [tracing('a', 'touch built'), tracing('b', 'grep -q 1 count.txt')] });
  expect(ranIn(alone)).toEqual(['a base', 'b base', 'b base', 'a patch', 'b patch']);
  const behind = makeFlows();
  await behind.run({ verify: [tracing('a', 'touch built'), tracing('b', 'cat built && grep -q 1 count.txt')] });
  expect(ranIn(behind).slice(2, -2)).toEqual(['b base', 'a base', 'b base']);
});

test.each([
  ['count.txt', COUNT, 'passed', ['t base', 't patch']],
  ['web/**', 'echo more >> notes.md', 'passed', []],
  ['web/**', COUNT, 'unverified', []],
])('a check for %s, after "%s": %s', async (glob, command, outcome, ran) => {
  const flows = makeFlows();
  fs.writeFileSync(`${flows.dir}/ran`, '');
  const run = tracing('t', 'test -e count.txt');
  const { defaults } = parseConfigFile(JSON.stringify({ verify: [{ run, paths: [glob] }] }));
  const { verdict } = await flows.run({ ...defaults.layer, 'worker-command': command });
  expect([verdict.outcome, ranIn(flows).filter(Boolean)]).toEqual([outcome, ran]);
  expect(verdict.verification.notRun).toEqual(ran.length ? undefined : [run]);
});
