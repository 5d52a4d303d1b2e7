// The examiner and the reviewer in whole runs.
import { expect, test } from 'vitest';
import { byRole } from '../../src/demo/scripted-model.ts';
import { BUGGY, DONE, says, write } from '../support/moves.js';
import { git } from '../support/scratch.js';
import { makeWorld } from '../support/world.js';
import { BOTH, CONTENT, EXAM, EXAM_TEST, HARD_CODE, sentTo } from './roles.js';

test('the real Codex plays all three roles, and the worker mends what the examiner found', async () => {
  const examiner = [
    EXAM_TEST,
    write('sum.js', 'module.exports = (a, b) => b + a;\n'),
    { http: 429, error: {} },
    { message: EXAM },
  ];
  const reviewer = [
    { shell: 'cat AGENTS.md; touch sum.js || echo READ-ONLY' },
    { message: CONTENT },
    { message: CONTENT },
  ];
  const worker = [
    HARD_CODE,
    says({ summary: 'Trust me.' }),
    write('sum.js', 'module.exports = (a, b) => a + b;\n'),
    DONE,
  ];
  const world = await makeWorld({ ...BUGGY, 'AGENTS.md': 'Be brief.\n' }, byRole({ worker, examiner, reviewer }));
  const { verdict, paths } = await world.run({ ...BOTH, attempts: 2 });

  expect([verdict.outcome, paths, verdict.requirements]).toMatchObject(['passed', ['sum.js'], [{ status: 'shown' }]]);
  expect(verdict.worker.history.map(({ outcome }) => outcome)).toEqual(['needs-review', 'passed']);
  const { examiner: ofExam, reviewer: ofReview, testsPatch } = verdict.secondOpinion;
  expect([verdict.worker, ofExam, ofReview].map(({ usage }) => usage.totalTokens)).toEqual([480, 360, 360]);
  expect(sentTo(world, 'worker')).toMatch(/sum adds any numbers.*11/);
  expect(sentTo(world, 'reviewer')).toMatch(/Be brief.*quince.*READ-ONLY/);
  expect(sentTo(world, 'reviewer')).not.toContain('Trust me');

  const { dir } = world.applyPatch(verdict);
  git(dir, 'apply', `${world.out}/${testsPatch}`);
  expect(git(dir, 'status', '--porcelain')).toBe('M  sum.js\n?? exam.test.js');
});
