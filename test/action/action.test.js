import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { makeActionWorld, TASK } from '../support/action-world.js';
import { SUM_FIXED } from '../support/moves.js';
import { processesOf } from '../support/scratch.js';

const ARTIFACT = 'codex-verdict-sum-1';

test('one step sets its outputs, writes a summary and leaves the post step nothing to do', async () => {
  const world = await makeActionWorld();
  const step = await world.run(TASK);

  expect(step.code, step.output).toBe(0);
  expect(step.outputs).toMatchObject({
    outcome: 'passed',
    stranded: 'false',
    summary: step.verdict.summary,
    'changed-files': 'sum.js',
    'artifact-name': ARTIFACT,
    'artifact-url': `${world.env.GITHUB_SERVER_URL}/acme/app/actions/runs/77/artifacts/1`,
    'pull-request-number': '1',
    'pull-request-operation': 'created',
    'pull-request-branch': 'codex-verdict/sum',
    'comment-url': '',
  });
  expect(fs.readFileSync(step.outputs['patch-file'], 'utf8')).toContain(`+${SUM_FIXED}`);
  expect(world.verdictIn(ARTIFACT)).toEqual(step.verdict);
  expect(step.summary).toContain(step.outputs['artifact-url']);
  expect(await step.post()).toMatchObject({ code: 0, output: '' });
});

describe('a step that is stopped', () => {
  test.each(['SIGINT', 'SIGTERM', 'SIGKILL'])(
    'by %s keeps its patch, pushes nothing and ends its comment',
    async (signal) => {
      const world = await makeActionWorld();
      const { number } = world.github.addIssue();
      const step = await world.interrupt({ ...TASK, 'comment-on': number }, signal);
      expect(step.tookMs).toBeLessThan(7000);
      expect(step.outputs.outcome).toBe(signal === 'SIGKILL' ? undefined : 'unverified');
      expect(world.answers()).toEqual([expect.stringContaining('Working on')]);

      const post = await step.post();
      expect(post.output).not.toContain('::warning::Could not');
      expect(world.verdictIn(ARTIFACT)).toMatchObject({ final: true, patch: { files: [{ path: 'sum.js' }] } });
      expect(fs.readFileSync(path.join(world.artifacts.unpack(ARTIFACT), 'diff.patch'), 'utf8')).toContain(SUM_FIXED);
      expect(world.github.requests).not.toContain('git/push');
      expect(world.answers()).toEqual([expect.stringContaining('Apply the patch by hand')]);
      expect(processesOf(world)).toEqual([]);
    },
  );

  test('before its run has begun still gets a verdict', async () => {
    const world = await makeActionWorld();
    const { child, done } = world.start(TASK);
    world.github.onRequest = () => child.kill('SIGKILL');
    await (await done).post();
    expect(world.verdictIn(ARTIFACT)).toMatchObject({
      final: true,
      outcome: 'error',
      reasons: [{ code: 'interrupted' }],
    });
  });
});
