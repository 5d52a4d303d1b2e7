import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { stringify } from 'yaml';
import { ACTION, CHECKOUT, calls, expression, KEY, makeHostedWorld } from '../support/act.js';
import { startGitea } from '../support/gitea.js';
import { BUGGY, DIE, DONE, FIX, GREEN, nodeTest, RED_MAIN, SUM_FIXED, write } from '../support/moves.js';
import { API_KEY, git, readJson, writeFiles } from '../support/scratch.js';

let gitea;
beforeAll(async () => {
  gitea = await startGitea();
});
afterAll(() => gitea?.stop());

const FIX_BY_SHELL = write('sum.js', SUM_FIXED).shell;
const job = (...steps) => ({ 'runs-on': 'ubuntu-latest', steps });
const textOf = (...parts) => fs.readFileSync(path.join(...parts), 'utf8');
const NAME = 'codex-verdict-sum-1';

/** Gives the commit, which only the forge then has: a workflow checks out the default branch alone. */
function pushBranch({ repo, forge }, branch, files) {
  git(repo, 'switch', '-qc', branch);
  writeFiles(repo, files);
  git(repo, 'add', '-A');
  git(repo, 'commit', '-qm', branch);
  git(repo, 'push', '-q', forge.url, branch);
  const head = git(repo, 'rev-parse', 'HEAD');
  git(repo, 'switch', '-q', 'main');
  git(repo, 'branch', '-qD', branch);
  git(repo, 'reflog', 'expire', '--expire=now', '--all');
  git(repo, 'prune');
  return head;
}

test('the action puts its verdict in the artifact and the verified tree in a pull request', async () => {
  const world = await makeHostedWorld(gitea, BUGGY, [FIX, DONE]);
  const { code, log, summaries } = await world.run('workflow_dispatch', {
    fix: job(
      CHECKOUT,
      { id: 'codex', uses: ACTION, with: { ...world.task, ...KEY } },
      {
        run: `echo "got ${expression('steps.codex.outputs.outcome')} in ${expression('steps.codex.outputs.pull-request-number')}"`,
      },
    ),
  });

  expect(code, log).toBe(0);
  const verdict = world.verdictIn(NAME);
  const [pull] = await world.forge.api('/pulls');
  expect(verdict).toMatchObject({ final: true, outcome: 'passed', delivery: { pullRequest: { number: pull.number } } });
  expect(world.forge.treeOf(pull.head.ref)).toBe(verdict.patch.tree);
  expect(pull.draft).toBe(false);
  expect(log).toContain(`got passed in ${pull.number}`);
  expect(summaries.join()).toContain('<b>passed</b>');
  expect(world.model.requests[0].headers.authorization).toBe(`Bearer ${API_KEY}`);
});

describe('task.yml', () => {
  test("a dispatch measures the base first, and each job installs once, after the caller's setup action", async () => {
    const setup = { run: 'echo "npm_config_cache=$RUNNER_TEMP/restored" >> "$GITHUB_ENV"', shell: 'bash' };
    const files = {
      ...RED_MAIN,
      '.github/actions/codex-verdict-setup/action.yml': stringify({
        name: 'setup',
        description: 'setup',
        runs: { using: 'composite', steps: [setup] },
      }),
      '.github/codex-verdict.yml': stringify({
        install: 'echo "$GITHUB_JOB $(basename "$npm_config_cache")" >> "$SCRATCH/installs"',
        setup: 'touch "$SCRATCH/outside"',
        'verify-sandbox': true,
      }),
    };
    const world = await makeHostedWorld(gitea, files, [FIX, DONE]);
    const { code, log, jobs } = await world.run('workflow_dispatch', {
      // A boolean counts, also against the config file: in the sandbox, setup could not write its file.
      task: calls('task.yml', { ...world.task, 'verify-sandbox': false }),
      after: { needs: 'task', ...job({ run: `echo "got ${expression('needs.task.outputs.outcome')}"` }) },
    });

    expect(code, log).toBe(0);
    const stages = ['plan', 'baseline', 'work', 'verify'];
    expect(jobs.slice(0, 5)).toEqual([...stages, 'publish'].map((name) => `${name}: success`));
    expect(world.artifacts.names()).toEqual([...stages.map((part) => `${NAME}-${part}`), NAME]);
    const verdict = world.verdictIn(NAME);
    expect(verdict).toMatchObject({ outcome: 'passed', verification: { proof: 'fix-shown' } });
    expect(world.forge.treeOf('codex-verdict/sum')).toBe(verdict.patch.tree);
    expect(log).toContain('got passed');
    expect(textOf(world.artifacts.unpack(NAME), 'prompt.md')).toContain('legacy export');
    expect(textOf(world.dir, 'installs')).toBe('baseline restored\nwork restored\nverify restored\n');
  });

  test('a mistyped check costs no model request, even when setup cannot run in a sandbox', async () => {
    const world = await makeHostedWorld(gitea, BUGGY, [FIX, DONE]);
    const { code, log, jobs } = await world.run('workflow_dispatch', {
      task: calls('task.yml', { ...world.task, setup: 'touch "$SCRATCH/outside"', verify: 'npm run tset' }),
    });

    expect(code, log).toBe(1);
    expect(jobs.slice(0, 3)).toEqual(['plan: success', 'baseline: success', 'publish: failure']);
    const verdict = world.verdictIn(NAME);
    expect(verdict).toMatchObject({ reasons: [{ code: 'check-not-found' }], worker: { ending: 'not-started' } });
    expect(world.model.requests).toEqual([]);
  });

  test('hidden checks choose among candidates, and nothing of them reaches the work job', async () => {
    const world = await makeHostedWorld(gitea, BUGGY);
    const hidden = pushBranch(world, 'held-back', {
      'unseen.js': "require('assert').equal(require('./sum')(40, 2), 42);",
    });
    const worker = [
      `git cat-file -t ${hidden} >> "$SCRATCH/seen" 2>/dev/null`,
      `if [ "$VERDICT_CANDIDATE" = 2 ]; then ${FIX_BY_SHELL}; else echo 'module.exports=(a,b)=>a+1;' > sum.js; fi`,
    ];
    const inputs = { 'hidden-verify': 'node unseen.js', 'hidden-files': 'branch:held-back', candidates: 2 };
    const { code, log } = await world.run('workflow_dispatch', {
      task: calls('task.yml', { ...world.task, ...inputs, 'worker-command': worker.join('\n') }),
    });

    expect(code, log).toBe(0);
    const verdict = world.verdictIn(NAME);
    expect(verdict.choice.candidates.map(({ outcome }) => outcome)).toEqual(['failed', 'passed']);
    expect(world.forge.treeOf('codex-verdict/sum')).toBe(verdict.patch.tree);
    expect(textOf(world.artifacts.unpack(NAME), 'diff.patch')).toContain(SUM_FIXED);
    expect(textOf(world.dir, 'seen')).toBe('');
    for (const part of ['plan', 'baseline', 'work']) {
      const found = spawnSync('grep', ['-rlE', 'unseen|held-back', world.artifacts.unpack(`${NAME}-${part}`)]);
      expect([part, found.status]).toEqual([part, 1]);
    }
  });

  test('a worker that dies after its fix gets a draft', async () => {
    const world = await makeHostedWorld(gitea, BUGGY, [FIX, DIE]);
    const { code, log } = await world.run('workflow_dispatch', { task: calls('task.yml', world.task) });

    expect(code, log).toBe(0);
    const verdict = world.verdictIn(NAME);
    expect(verdict).toMatchObject({ outcome: 'stranded-passing', worker: { ending: 'died' } });
    expect(await world.forge.api('/pulls')).toMatchObject([{ draft: true }]);
    expect(world.forge.treeOf('codex-verdict/sum')).toBe(verdict.patch.tree);
  });

  test('a job that fails before the action still ends in a verdict and a comment', async () => {
    const action = {
      name: 'setup',
      description: 'setup',
      runs: { using: 'composite', steps: [{ run: 'false', shell: 'bash' }] },
    };
    const world = await makeHostedWorld(gitea, {
      ...BUGGY,
      '.github/actions/codex-verdict-setup/action.yml': stringify(action),
    });
    const { number } = await world.forge.api('/issues', { title: 'Sum subtracts' });
    const { code, log, jobs } = await world.run('workflow_dispatch', {
      task: calls('task.yml', { ...world.task, 'comment-on': number }),
    });

    expect(code, log).toBe(1);
    expect(world.verdictIn(NAME)).toMatchObject({ final: true, reasons: [{ code: 'interrupted' }] });
    expect(await world.forge.api(`/issues/${number}/comments`)).toMatchObject([
      { body: expect.stringContaining('baseline job') },
    ]);
    expect(jobs.join()).not.toContain('wrap-up');
  });

  async function commentOnPull(world, body) {
    const head = pushBranch(world, 'feature', { 'feature.txt': 'new\n' });
    const { number } = await world.forge.api('/pulls', { title: 'A feature', head: 'feature', base: 'main' });
    const comment = await world.forge.api(`/issues/${number}/comments`, { body });
    const payload = { action: 'created', comment, issue: await world.forge.api(`/issues/${number}`) };
    const { prompt: _prompt, ...inputs } = world.task;
    return { number, head, ...(await world.run('issue_comment', { task: calls('task.yml', inputs) }, payload)) };
  }

  test('/codex on a pull request gets one answer and a pull request stacked on it', async () => {
    const world = await makeHostedWorld(gitea, BUGGY, [FIX, DONE]);
    const { code, log, number, head } = await commentOnPull(world, '/codex Make sum add.');

    expect(code, log).toBe(0);
    const verdict = world.verdictIn(NAME);
    expect(verdict).toMatchObject({ outcome: 'passed', base: { ref: 'feature', sha: head } });
    expect((await world.forge.api(`/pulls/${verdict.delivery.pullRequest.number}`)).base.ref).toBe('feature');
    const [, ...answers] = await world.forge.api(`/issues/${number}/comments`);
    expect(answers).toMatchObject([{ body: expect.stringContaining('<b>passed</b>') }]);
  });

  test('a quoted /codex runs only the plan job', async () => {
    const world = await makeHostedWorld(gitea, BUGGY);
    const { code, log, jobs, number } = await commentOnPull(world, '> /codex Make sum add.\n\nGood idea.');

    expect(code, log).toBe(0);
    expect(jobs.filter((name) => !name.startsWith('task'))).toEqual(['plan: success']);
    expect(await world.forge.api(`/issues/${number}/comments`)).toHaveLength(1);
  });
});

describe('batch.yml', () => {
  test('the page of a night shows a passing, a stranded, a no-op and a lost task', async () => {
    const tasks = [
      { id: 'passing', prompt: 'Make sum add.' },
      { id: 'stranded', prompt: 'Make sum add, again.', 'worker-command': `${FIX_BY_SHELL}; exit 1` },
      { id: 'no-op', prompt: 'Look around.', 'worker-command': 'true', 'allow-no-changes': true },
      { id: 'lost', prompt: 'Make sum add, far away.', 'worker-command': FIX_BY_SHELL },
    ];
    const files = { ...BUGGY, 'tasks.yml': stringify({ defaults: { verify: 'node --test' }, tasks }) };
    const world = await makeHostedWorld(gitea, files, [FIX, DONE]);
    // act never starts a job after a called workflow that failed, so this runner is lost by losing what it sends.
    world.artifacts.loses = /-lost-1(?!-plan|-baseline)/;
    const { number } = await world.forge.api('/issues', { title: 'Nightly' });
    const inputs = { 'tasks-file': 'tasks.yml', 'comment-on': number, 'responses-api-endpoint': world.model.endpoint };
    const { code, log, jobs, summaries } = await world.run('schedule', { night: calls('batch.yml', inputs) });

    expect(code, log).toBe(1);
    expect(jobs, log).toContain('report: failure');
    const folder = world.artifacts.unpack('codex-verdict.batch-1');
    expect(readJson(folder, 'batch.json').tasks.map(({ id, outcome, state }) => `${id} ${outcome} ${state}`)).toEqual([
      'passing passed finished',
      'stranded stranded-passing finished',
      'no-op no-changes finished',
      'lost error lost',
    ]);
    const comments = await world.forge.api(`/issues/${number}/comments`);
    expect(comments).toHaveLength(1);
    for (const page of [summaries.at(-1), comments[0].body, textOf(folder, 'summary.md')]) {
      for (const { id } of tasks) expect(page).toContain(`\`${id}\``);
    }
    expect(await world.forge.api('/pulls')).toHaveLength(2);
  }, 600_000);

  test('the page names two patches that pass apart and fail together', async () => {
    const uses = nodeTest('whispers', "assert.equal(require('./util').old(), 1);");
    const tasks = [
      { id: 'rename', prompt: 'Rename old.', 'worker-command': write('util.js', 'exports.renamed = () => 1;\n').shell },
      { id: 'use', prompt: 'Test old.', 'worker-command': write('util.test.js', uses).shell },
    ];
    const defaults = { verify: ['node --test', 'node util.js'], baseline: 'on-failure', publish: 'none' };
    const files = { ...GREEN, 'util.js': 'exports.old = () => 1;\n', 'tasks.yml': stringify({ defaults, tasks }) };
    const world = await makeHostedWorld(gitea, files);
    const { log, jobs, summaries } = await world.run('schedule', {
      night: calls('batch.yml', { 'tasks-file': 'tasks.yml' }),
    });

    expect(jobs, log).toContain('together: success');
    expect(readJson(world.artifacts.unpack('codex-verdict.batch-1'), 'batch.json').together, log).toMatchObject({
      safe: ['rename'],
      clashes: [{ task: 'use', with: ['rename'], why: 'checks-failed' }],
      unfinished: null,
    });
    expect(summaries.at(-1)).toMatch(/fails together with .*whispers/);
  }, 600_000);

  test('a task file without tasks is a green night', async () => {
    const world = await makeHostedWorld(gitea, { ...BUGGY, 'tasks.yml': 'tasks: []\n' });
    const { code, log, summaries } = await world.run('schedule', {
      night: calls('batch.yml', { 'tasks-file': 'tasks.yml' }),
    });

    expect(code, log).toBe(0);
    expect(summaries.at(-1)).toContain('no task to run');
  });
});
