// The examiner and the reviewer in whole runs.
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { byRole } from '../../src/demo/scripted-model.ts';
import { BUGGY, DIE, DONE, FIX, nodeTest } from '../support/moves.js';
import { makeWorld } from '../support/world.js';
import { makeFlows } from './direct.js';
import { BOTH, CONTENT, EXAM, EXAM_TEST, HARD_CODE, sentTo } from './roles.js';

test("the sandbox keeps the worker and the examiner from each other's files and objects", async () => {
  const look = (word) => ({
    shell: `grep -rs ${word} ../../ "$SCRATCH" "$HOME"; git cat-file --batch-all-objects --batch | grep -a ${word}; echo LOOKED`,
  });
  const once = (isReady, steps) => () => (isReady() ? steps.shift() : { shell: 'sleep 0.5' });
  let world;
  const has = (file) => () => fs.existsSync(`${world.out}/${file}`);
  // The examiner looks once the patch is captured, and the worker's second turn once the exam has run.
  const [examiner, worker] = [
    once(has('attempts/1.patch'), [look('quinc[e]'), EXAM_TEST, { message: EXAM }]),
    [HARD_CODE, DONE, look("'(5, [6])'"), DONE],
  ];
  world = await makeWorld(BUGGY, byRole({ worker, examiner }));
  const { codes } = await world.run({ 'second-opinion': 'tests', attempts: 2 });
  expect(codes).toContain('requirement-unmet');
  for (const role of ['worker', 'examiner']) expect(sentTo(world, role)).toContain('LOOKED\\\\n');
  expect(sentTo(world, 'examiner')).not.toContain('quince');
  expect(sentTo(world, 'worker')).not.toContain('(5, 6)');
});

test('a dead worker is known to have finished, and a dead reviewer loses nothing', async () => {
  const files = { ...BUGGY, 'sum.test.js': nodeTest('loads', "require('./sum');") };
  const world = await makeWorld(
    files,
    byRole({ worker: [FIX, DIE], examiner: [EXAM_TEST, { message: EXAM }], reviewer: [DIE] }),
  );
  const { outcome, codes } = await world.run(BOTH);
  expect([outcome, codes]).toEqual(['stranded-passing', ['worker-died', 'second-opinion-missing']]);
});

test('the roles share max-tokens with the worker', async () => {
  const world = await makeWorld(BUGGY, byRole({ worker: [FIX, DONE], reviewer: [{ message: CONTENT }] }));
  const { verdict } = await world.run({ 'second-opinion': 'review', 'max-tokens': 240 });
  expect([verdict.outcome, verdict.secondOpinion.reviewer.ending, sentTo(world, 'reviewer')]).toEqual([
    'passed',
    'over-budget',
    '[]',
  ]);
});

const answers = (report) => `echo '${JSON.stringify(report)}' > "$VERDICT_REPORT_FILE"`;
const OBJECTION = {
  findings: ['./sum.js', 'none.js'].map((path) => ({ message: 'Hard-coded.', path, blocking: true })),
};

function withRoles(worker = HARD_CODE.shell) {
  const flows = makeFlows(BUGGY);
  const roles = `worker) ${worker};; examiner) ${EXAM_TEST.shell}; ${answers(EXAM)};; reviewer) ${answers(OBJECTION)};;`;
  const command = `echo $VERDICT_ROLE >> "$SCRATCH/asked"; case $VERDICT_ROLE in ${roles} esac`;
  const asked = () => flows.read('../asked').trim().split('\n').sort();
  return { flows, asked, settings: { ...BOTH, verify: 'node --test', 'worker-command': command } };
}
const BOTH_OBJECT = ['requirement-unmet', 'review-objects'];

test('judging again and going on pay for no second exam, and forget no opinion', async () => {
  const { flows, asked, settings } = withRoles();
  const first = await flows.run(settings);
  expect(first.codes).toEqual(BOTH_OBJECT);
  expect(first.verdict.secondOpinion.remarks).toMatchObject([{ path: 'none.js' }]);
  const again = await flows.run(settings, { stage: 'judge', from: { run: flows.out }, out: `${flows.out}-2` });
  expect([again.codes, asked()]).toEqual([BOTH_OBJECT, ['examiner', 'reviewer', 'worker']]);
  const continued = await flows.run({ ...settings, 'continue-from': flows.out }, { out: `${flows.out}-3` });
  expect([continued.codes, asked().filter((role) => role === 'examiner').length]).toEqual([BOTH_OBJECT, 1]);
});

test('the verify stage runs the exam of the work stage, and asks nobody', async () => {
  const { flows, asked, settings } = withRoles();
  await flows.run(settings, { stage: 'work' });
  expect(asked()).toEqual(['examiner', 'reviewer', 'worker']);
  const { codes } = await flows.run(settings, { stage: 'verify' });
  expect([codes, asked().length]).toEqual([BOTH_OBJECT, 3]);
});

test('one exam serves all candidates, and equal patches share a review', async () => {
  const { flows, asked, settings } = withRoles();
  expect((await flows.run({ ...settings, candidates: 2 })).codes).toEqual(BOTH_OBJECT);
  expect(asked()).toEqual(['examiner', 'reviewer', 'worker', 'worker']);
});

test('a worker that disputes a test is not asked again, and a person decides', async () => {
  const disputed = [{ requirement: 'sum adds any numbers', why: 'Only 2 + 1 is asked.' }];
  const { flows, settings } = withRoles(
    `${HARD_CODE.shell}; if grep -q disputed; then ${answers({ status: 'done', disputed })}; fi`,
  );
  const { verdict } = await flows.run({ ...settings, 'second-opinion': 'tests', attempts: 4 });
  expect(verdict).toMatchObject({
    outcome: 'needs-review',
    worker: { attempts: 2 },
    requirements: [{ disputed: disputed[0].why }],
  });
});

test('judge asks both roles when it can, and says so when it cannot', async () => {
  const { flows, settings } = withRoles();
  fs.writeFileSync(`${flows.repo}/sum.js`, 'module.exports = () => 3;\n');
  expect((await flows.run(settings, { stage: 'judge' })).codes).toEqual(BOTH_OBJECT);
  expect((await flows.run({ ...settings, 'worker-command': [] }, { stage: 'judge' })).codes).toEqual([
    'second-opinion-missing',
  ]);
});
