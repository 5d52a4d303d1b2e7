import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { FIXES, makeActionWorld, TASK } from '../support/action-world.js';
import { BREAK, SUM_FIXED } from '../support/moves.js';
import { git, writeFiles } from '../support/scratch.js';

const ARTIFACT = 'codex-verdict-sum-1';

describe('one step', () => {
  test.each([
    ['a broken test', { 'worker-command': BREAK.shell }, 'failed', 1],
    ['that under fail-on: none', { 'worker-command': BREAK.shell, 'fail-on': 'none' }, 'failed', 0],
    ['no patch', { 'worker-command': 'true' }, 'no-changes', 1],
    ['that allowed', { 'worker-command': 'true', 'allow-no-changes': true }, 'no-changes', 0],
    [
      'an outcome added to fail-on',
      { 'worker-command': `${FIXES}; exit 1`, 'fail-on': 'stranded-passing' },
      'stranded-passing',
      1,
    ],
    ['a duration without a unit', { timeout: '5' }, 'error', 1],
    ['a misspelt stage', { stage: 'wrok' }, 'error', 1],
    ['a task file', { 'tasks-file': 'tasks.yml' }, 'error', 1],
  ])('with %s, exits as fail-on says and has its artifact out', async (_, inputs, outcome, code) => {
    const world = await makeActionWorld();
    const step = await world.run({ ...TASK, ...inputs });
    expect([step.outputs.outcome, step.code], step.output).toEqual([outcome, code]);
    expect(world.verdictIn(ARTIFACT).outcome).toBe(outcome);
  });

  test('fails for a refused delivery, whatever fail-on says', async () => {
    const world = await makeActionWorld();
    world.github.rules.actionsMayOpenPulls = false;
    const step = await world.run({ ...TASK, 'fail-on': 'none' });
    expect([step.outputs.outcome, step.code]).toEqual(['passed', 1]);
    expect(step.output).toMatch(/^::error::.*Allow GitHub Actions to create/m);
  });

  test('masks its secrets before it prints anything, and a worker cannot give the runner orders', async () => {
    const world = await makeActionWorld();
    const orders = `echo '::set-output name=outcome::forged'; echo 'a ##[add-mask]forged'; echo " ::error::forged" >&2`;
    const step = await world.run({
      ...TASK,
      'worker-command': `${orders}; env > "$SCRATCH/env"; ${FIXES}`,
      'verify-secrets': 'FIRST=first-made-up-value\nSECOND=second-made-up-value',
    });

    const masks = [world.github.token, 'first-made-up-value', 'second-made-up-value'];
    expect(step.stdout.split('\n').slice(0, 3).sort()).toEqual(masks.map((mask) => `::add-mask::${mask}`).sort());
    expect(step.output).toContain('forged');
    expect(step.output).not.toMatch(/^\s*::(set-output|error).*forged|##\[/m);
    expect(fs.readFileSync(path.join(world.dir, 'env'), 'utf8')).not.toMatch(
      /^(INPUT_|ACTIONS_|GITHUB_OUTPUT)|made-up/m,
    );
  });

  test('tells a user on Windows what to use', async () => {
    const world = await makeActionWorld();
    writeFiles(world.dir, { 'windows.cjs': "Object.defineProperty(process, 'platform', { value: 'win32' });" });
    world.env.NODE_OPTIONS = `--require ${world.dir}/windows.cjs`;
    const step = await world.run(TASK);
    expect([step.outputs.outcome, step.code], step.output).toEqual(['error', 1]);
    expect(step.output).toMatch(/^::error::.*Windows.*Linux/m);
  });

  test('finds a checkout below the workspace', async () => {
    const world = await makeActionWorld();
    world.env.GITHUB_WORKSPACE = world.dir;
    expect((await world.run({ ...TASK, 'checkout-path': 'repo' })).outputs.outcome).toBe('passed');
  });

  test('skips a task whose pull request is open, and gives a second artifact its own name', async () => {
    const world = await makeActionWorld();
    await world.run(TASK);
    const again = await world.run({ ...TASK, 'if-pr-open': 'skip' });
    expect([again.codes, again.code]).toEqual([['pr-open'], 0]);
    expect(again.outputs['artifact-name']).toMatch(/^codex-verdict-sum-1\.\w+$/);
    expect(world.verdictIn(again.outputs['artifact-name']).outcome).toBe('skipped');
  });
});

describe('the artifact', () => {
  test('keeps a saved file whose name the service would refuse', async () => {
    const world = await makeActionWorld();
    const worker = `${FIXES}; mkdir generated; echo done > generated/12:30.txt`;
    const step = await world.run({ ...TASK, 'worker-command': worker, 'expect-files': 'generated/*.txt' });
    const [saved] = step.verdict.saved;
    expect(fs.readFileSync(path.join(world.artifacts.unpack(ARTIFACT), saved.replace(':', '%3A')), 'utf8')).toBe(
      'done\n',
    );
  });

  test('is uploaded by the post step when the first try fails', async () => {
    const world = await makeActionWorld();
    world.artifacts.refuses = /./;
    const step = await world.run(TASK);
    expect([step.code, step.outputs['artifact-name']]).toEqual([0, undefined]);
    expect(await step.post()).toMatchObject({
      code: 0,
      output: expect.stringContaining('::warning::Could not upload'),
    });

    world.artifacts.refuses = null;
    await step.post();
    expect(world.verdictIn(ARTIFACT)).toEqual(step.verdict);
  });

  test('is left out on Enterprise Server, with a warning that says what to do', async () => {
    const world = await makeActionWorld();
    world.env.GITHUB_SERVER_URL = world.github.url;
    const step = await world.run(TASK);
    expect([step.code, step.outputs['pull-request-number']]).toEqual([0, '1']);
    expect(step.output).toMatch(/^::warning::.*upload \S+ in a later step/m);
    expect(world.artifacts.names()).toEqual([]);
  });
});

describe('stage: judge', () => {
  const JUDGE = { stage: 'judge', verify: 'node --test' };

  test("takes an agent's commits and loose files as the work", async () => {
    const world = await makeActionWorld();
    writeFiles(world.repo, { 'sum.js': SUM_FIXED });
    git(world.repo, 'commit', '-qam', 'by the agent');
    writeFiles(world.repo, { 'notes.md': 'Fixed.\n' });
    const { outputs, verdict, output } = await world.run(JUDGE);

    expect(verdict, output).toMatchObject({
      outcome: 'passed',
      worker: null,
      base: { ref: 'main', sha: world.env.GITHUB_SHA },
    });
    expect(outputs['changed-files']).toBe('notes.md\nsum.js');
    expect(world.github.git('rev-parse', `${outputs['pull-request-branch']}^{tree}`)).toBe(verdict.patch.tree);
  });

  test('starts from the head of a pull request that the agent checked out', async () => {
    const world = await makeActionWorld();
    const pull = world.addPull();
    git(world.repo, 'pull', '-q', world.github.git('rev-parse', '--absolute-git-dir'), 'feature');
    writeFiles(world.repo, { 'sum.js': SUM_FIXED });
    world.comment(pull, '@agent fix the sum');
    const { outputs } = await world.run(JUDGE);

    expect(outputs['changed-files']).toBe('sum.js');
    expect(world.github.pulls[1].base.ref).toBe('feature');
  });
});
