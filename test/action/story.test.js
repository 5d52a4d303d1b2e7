import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { jobsOf, makeActionWorld } from '../support/action-world.js';
import { jobLog } from '../support/github-verdicts.js';
import { SUM_FIXED, write } from '../support/moves.js';

const BRANCH = 'codex-verdict/issue-1';
const NAMED = 'module.exports = (left, right) => left + right;\n';
const STRICT = `'use strict';\n${NAMED}`;
const MERGED = `'use strict';\nmodule.exports = (left, right = 0) => left + right;\n`;

/** A worker that keeps its brief, runs these commands and reports `summary`. */
const worker = (summary, ...commands) =>
  [
    'cat > "$SCRATCH/brief"',
    ...commands,
    `echo '${JSON.stringify({ status: 'done', summary })}' > "$VERDICT_REPORT_FILE"`,
  ].join(' && ');
const writes = (file, content) => write(file, content).shell;

test('from a labelled issue to one ready pull request whose tree is the verified one', {
  timeout: 400_000,
}, async () => {
  const world = await makeActionWorld();
  const { github } = world;
  const token = github.addToken('github-actions[bot]', ['contents', 'pull-requests', 'issues', 'actions']);
  const brief = () => fs.readFileSync(path.join(world.dir, 'brief'), 'utf8');
  const parents = () => github.git('log', '-1', '--format=%P', BRANCH).split(' ');
  const inputs = (command) => ({ verify: 'node --test', 'worker-command': command });
  function published({ verdict, output }, outcome) {
    expect([verdict.outcome, verdict.delivery.problems], output).toEqual([outcome, []]);
    expect(github.git('rev-parse', `${BRANCH}^{tree}`)).toBe(verdict.patch.tree);
    expect(github.pulls.map(({ draft }) => draft)).toEqual([outcome !== 'passed']);
    return verdict;
  }
  const run = async (outcome, command, more) =>
    published(await world.run({ ...inputs(command), token, ...more }), outcome);

  // The worker that is handed the issue runs out of time.
  const issue = github.addIssue({
    title: 'Sum subtracts',
    body: 'See sum.test.js. It needs a note too.',
    author: 'reader',
  });
  github.addComment(1, 'writer', 'Put the note in notes.md.');
  world.event('issues', { action: 'labeled', issue, label: { name: 'codex' } });
  await run('needs-review', worker('', writes('notes.md', 'Sum adds.\n'), 'sleep 600'), { timeout: '3s' });
  expect(brief()).toMatch(/maintainer has chosen this as the task.*Sum subtracts.*Put the note in notes\.md/s);
  const [pull] = github.pulls;
  expect([pull.title, pull.body.includes('Closes #1')]).toEqual(['Sum subtracts', false]);

  // The next one finds that work, and finishes it.
  world.comment(pull, '/codex continue');
  await run('passed', worker('Make sum add', 'test -f notes.md', writes('sum.js', SUM_FIXED)));
  expect(brief()).toMatch(/Sum subtracts.*finish the task.*ran out of time.*Put the note in notes\.md/s);
  expect(pull.body).toContain('Closes #1.');

  // A maintainer pushes a commit, and reviews.
  const theirs = github.commit(BRANCH, { 'CHANGES.md': 'Sum adds.\n' });
  github.addReviewComment(pull.number, 'writer', 'Call them left and right.', { path: 'sum.js', line: 1 });
  const review = github.addReview(pull.number, 'writer', '/codex');
  world.event('pull_request_review', { action: 'submitted', review, pull_request: pull }, 'writer');
  const reviewed = await run('passed', worker('Name the terms of sum', writes('sum.js', NAMED)));
  expect(brief()).toMatch(/Address the review.*Sum subtracts.*sum\.js, line 1.*left and right/s);
  expect(brief()).not.toContain('codex-verdict:');
  expect(reviewed.patch.files.map((file) => file.path)).toEqual(['CHANGES.md', 'notes.md', 'sum.js']);
  expect(parents()).toEqual([theirs]);

  // CI fails in a check that we do not run, and meanwhile main changes the same line.
  const workflow_run = github.addRun(BRANCH, { lint: jobLog('npm run lint', ["sum.js:1 missing 'use strict'"]) });
  const tip = github.commit('main', { 'sum.js': 'module.exports = (a, b = 0) => a - b;\n' });
  world.event('workflow_run', { action: 'completed', workflow_run }, 'github-actions[bot]');
  const fixed = await world.run({ ...inputs(worker('Use strict mode in sum', writes('sum.js', STRICT))), token });
  expect(brief()).toMatch(/CI \/ lint.*missing 'use strict'/s);
  expect([fixed.verdict.outcome, pull.draft], fixed.output).toEqual(['passed', true]);
  expect(world.answers().at(-1)).toMatch(/conflicts with main.*not among our checks, so we could not confirm/s);
  expect(world.answers().at(-1) + pull.body).not.toMatch(/\bready\b/);

  // A merge that leaves its markers is not pushed.
  const head = github.resolve(BRANCH);
  world.comment(pull, '/codex merge');
  const lazy = await world.run(inputs(worker('Leave it all as it is')));
  expect([lazy.codes, github.resolve(BRANCH)]).toEqual([expect.arrayContaining(['conflicts-remain']), head]);

  // One that resolves them is, here through the four jobs of a workflow.
  world.comment(pull, '/codex merge');
  const jobs = jobsOf(
    world,
    inputs(worker('Keep the default term', 'grep -q "^<<<<<<<" sum.js', writes('sum.js', MERGED))),
  );
  const merged = published(await jobs.through('plan', 'work', 'verify', 'publish'), 'passed');

  expect([parents(), merged.base.sha]).toEqual([[head, tip], tip]);
  expect(github.git('show', `${BRANCH}:sum.js`)).toBe(MERGED.trim());
  expect(github.git('log', '--first-parent', '--format=%s', `main..${BRANCH}`).split('\n').toReversed()).toEqual([
    ...['Sum subtracts', 'Make sum add', 'A change by hand', 'Name the terms of sum', 'Use strict mode in sum'],
    "Merge branch 'main'",
  ]);
  expect([github.branches(), pull.body.includes('Closes #1.')]).toEqual([[BRANCH, 'main'], true]);
  expect(world.answers().filter((body) => body.includes('"pending":true'))).toEqual([]);
});
