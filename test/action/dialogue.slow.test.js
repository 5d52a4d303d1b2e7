// Requests that build on what earlier runs said and left.
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { FIXES, FIXES_THEN_HANGS, jobsOf, makeActionWorld } from '../support/action-world.js';
import { jobLog } from '../support/github-verdicts.js';
import { BUGGY, DONE, FIX, nodeTest, write } from '../support/moves.js';
import { until } from '../support/scratch.js';

const BRANCH = /^codex-verdict\//;
const reports = (report) => `echo '${JSON.stringify(report)}' > "$VERDICT_REPORT_FILE"`;
const done = (more) => reports({ status: 'done', summary: 'Do it', ...more });
const asks = (summary) => reports({ status: 'blocked', blocker: 'question', summary });

/** A world in which each event has a workflow run of its own, and can read the artifacts of the earlier ones. */
async function makeDialogue(script) {
  const world = await makeActionWorld(BUGGY, script);
  const { github, env } = world;
  const token = github.addToken('github-actions[bot]', ['contents', 'pull-requests', 'issues', 'statuses', 'actions']);
  env.GITHUB_API_URL = world.artifacts.apiInFrontOf(github);
  let runs = 0;
  const nextRun = () => {
    // The stand-in keeps all artifacts in one list, so the attempt keeps their names apart.
    Object.assign(env, { GITHUB_RUN_ID: `77${++runs}`, GITHUB_RUN_ATTEMPT: `${runs}` });
    return env.GITHUB_RUN_ID;
  };
  const inputs = (worker, { examiner = 'false', reviewer = 'false', ...more } = {}) => ({
    verify: 'node --test',
    'worker-command': `cat > "$SCRATCH/$VERDICT_ROLE"; case $VERDICT_ROLE in examiner) ${examiner};; reviewer) ${reviewer};; *) ${worker};; esac`,
    ...more,
  });
  const run = (worker, more) => nextRun() && world.run({ token, ...inputs(worker, more) });
  return {
    ...{ world, github, token, nextRun, inputs, run },
    say: (topic, words, worker, more) => world.comment(topic, words) ?? run(worker, more),
    brief: (role = 'worker') => fs.readFileSync(path.join(world.dir, role), 'utf8'),
  };
}

const pathsOf = ({ verdict }) => verdict.patch.files.map((file) => file.path);

test('a plan, a question, three threads of which one is ignored, and a stop', { timeout: 400_000 }, async () => {
  const { world, github, token, nextRun, inputs, run, say, brief } = await makeDialogue();
  const issue = github.addIssue({ title: 'Sum subtracts', author: 'reader' });

  // The plan reaches the worker that is told to follow it. That one begins, and asks.
  await say(issue, '/codex ask how would you do it?', 'echo First a note, then a plus.');
  const asked = await say(
    issue,
    '/codex go ahead with your plan',
    `echo Adds. > notes.md; ${asks('Round halves up?')}`,
  );
  expect(brief()).toMatch(/go ahead with your plan.*You, in an earlier run.*First a note, then a plus/s);
  expect(asked.codes, asked.output).toContain('needs-answer');
  expect(world.answers().at(-1)).toMatch(/Answer the question.*Round halves up/s);

  // The answer carries on from its work.
  const answered = await say(issue, '/codex do not round', `test -f notes.md && ${FIXES}; ${done()}`);
  expect(brief()).toMatch(/go ahead with your plan.*The answer to your question.*do not round.*Round halves up/s);
  expect([answered.verdict.outcome, pathsOf(answered)], answered.output).toEqual(['passed', ['notes.md', 'sum.js']]);
  const [pull] = github.pulls;
  expect(pull.body).toContain('Closes #1.');

  // A test shows one thread done and the reviewer another. The third is ignored.
  const [tested, reviewed, ignored] = ['Export it as add too.', 'Say more.', 'Add a changelog.'].map((words, at) =>
    github.addReviewComment(pull.number, 'writer', words, { path: ['sum.js', 'notes.md', 'sum.js'][at], line: at + 1 }),
  );
  const about = ({ id, body }, more) => ({ text: `[T${id}] ${body}`, ...more });
  const examTest = write('exam.test.js', nodeTest('add', "assert.ok(require('./sum').add);")).shell;
  const review = github.addReview(pull.number, 'writer', '/codex');
  world.event('pull_request_review', { action: 'submitted', review, pull_request: pull }, 'writer');
  const replies = [tested, reviewed].map(({ id }) => ({ thread: `T${id}`, reply: `Mended ${id}.` }));
  const addressed = await run(
    `echo 'module.exports.add = module.exports;' >> sum.js; echo More. >> notes.md; ${done({ replies })}`,
    {
      'second-opinion': 'tests, review',
      examiner: `${examTest}; ${reports({ requirements: [about(tested, { command: 'node --test exam.test.js' }), about(reviewed), about(ignored)] })}`,
      reviewer: reports({ requirements: [about(reviewed, { met: true }), about(ignored, { met: false })] }),
    },
  );
  expect(addressed.verdict.delivery.problems, addressed.output).toEqual([]);
  for (const role of ['worker', 'examiner', 'reviewer']) {
    expect(brief(role)).toMatch(RegExp(`### \\[T${ignored.id}\\] sum.js, line 3.*has a tag in its heading`, 's'));
  }
  const repliesTo = ({ id }) => world.answers(github.reviewComments.filter((one) => one.in_reply_to_id === id));
  expect([tested, reviewed, ignored].map((thread) => [Boolean(thread.resolved), ...repliesTo(thread)])).toEqual([
    [true, expect.stringMatching(RegExp(`as a test shows.*Export it as add too.*Mended ${tested.id}`, 's'))],
    [true, expect.stringMatching(RegExp(`says the reviewer.*Mended ${reviewed.id}`, 's'))],
    [false, expect.stringMatching(/Not done.*did not reply/s)],
  ]);
  expect(world.answers().at(-1)).toMatch(
    RegExp(`still open:\\*\\* \\[[^\\]]*sum.js:3[^\\]]*\\]\\(\\S+r${ignored.id}\\)\\n`),
  );

  // A request on the issue goes to the pull request. It is stopped there, and pushes nothing.
  const head = github.resolve(pull.head.ref);
  world.comment(issue, '/codex add the changelog');
  const id = nextRun();
  const jobs = jobsOf(world, inputs('echo Adds. > CHANGES.md; touch "$SCRATCH/working"; sleep 600'));
  await jobs.run('plan', { token });
  expect(world.answers().at(-1)).toContain('checking the base');
  await world.run(jobs.inputsFor('plan', { reached: 'worker' }));
  expect(world.answers().at(-1)).toContain('the worker is at work');
  const working = world.start(jobs.inputsFor('work'));
  github.running.set(id, () => working.child.kill('SIGINT'));
  await until(() => fs.existsSync(path.join(world.dir, 'working')));
  const own = { ...world.env };
  const stop = await say(pull, '/codex stop', 'touch "$SCRATCH/started"');
  expect([stop.codes, fs.existsSync(path.join(world.dir, 'started'))], stop.output).toEqual([['not-requested'], false]);
  Object.assign(world.env, own);
  await jobs.record('work', await working.done).post();
  const stopped = await jobs.run('publish', { 'publish-result': 'skipped' });
  expect([pathsOf(stopped), github.resolve(pull.head.ref)]).toEqual([['CHANGES.md', 'notes.md', 'sum.js'], head]);
  expect(world.answers().filter((body) => body.includes('"pending":true'))).toEqual([]);
  expect((await say(pull, '/codex stop', 'false')).codes).toEqual(['nothing-to-do']);

  // Its patch was kept.
  world.comment(pull, '/codex continue');
  nextRun();
  const last = jobsOf(world, inputs(`test -f CHANGES.md && ${done()}`));
  await last.run('plan', { token });
  const finished = await last.through('work', 'verify', 'publish');
  expect(brief()).toMatch(/This was asked too:\s+add the changelog/);
  expect([pathsOf(finished), finished.verdict.worker.ending]).toEqual([pathsOf(stopped), 'completed']);
  expect([github.pulls.length, github.git('rev-parse', `${pull.head.ref}^{tree}`)]).toEqual([
    1,
    finished.verdict.patch.tree,
  ]);
});

test('"continue" takes up failed work, and later its draft, with the one exam', { timeout: 200_000 }, async () => {
  const { world, github, token, nextRun, inputs, say } = await makeDialogue();
  const issue = github.addIssue({ title: 'Sum subtracts' });
  const requirements = [{ text: 'It adds', command: null }];
  const opinion = {
    'second-opinion': 'tests',
    examiner: `echo once >> "$SCRATCH/exams"; ${reports({ requirements })}`,
  };
  await say(issue, '/codex', "echo Adds. > notes.md; echo 'throw 1' > other.test.js", opinion);
  expect([github.pulls, world.answers().at(-1)]).toEqual([[], expect.stringContaining('`/codex continue`')]);

  const blind = await say(issue, '/codex continue', FIXES, { token: github.token });
  expect(blind.verdict.reasons[0].message).toContain('"actions: read"');
  const partly = reports({ status: 'partial', notDone: ['The rest'] });
  const drafted = await say(issue, '/codex continue', `rm other.test.js; ${FIXES}; ${partly}`, opinion);
  expect([pathsOf(drafted), github.pulls.map(({ head, draft }) => [head.ref, draft])]).toEqual([
    ['notes.md', 'sum.js'],
    [['codex-verdict/issue-1', true]],
  ]);

  world.comment(github.pulls[0], '/codex continue');
  nextRun();
  const jobs = jobsOf(world, inputs(done(), opinion));
  await jobs.run('plan', { token });
  const { verdict } = await jobs.through('work', 'verify', 'publish');
  expect([verdict.outcome, verdict.requirements]).toMatchObject(['passed', [{ text: 'It adds' }]]);
  expect(fs.readFileSync(path.join(world.dir, 'exams'), 'utf8')).toBe('once\n');
});

test('the answer to a question that came with no pull request joins the first request', async () => {
  const { github, say, brief } = await makeDialogue();
  const issue = github.addIssue();
  await say(issue, '/codex mend the sum', asks('Round halves up?'));
  const { verdict } = await say(issue, '/codex do not round', FIXES);
  expect(brief()).toMatch(/^# Task\s+mend the sum.*You asked: Round halves up\?\s+The answer: do not round/s);
  expect([verdict.outcome, github.pulls.length]).toEqual(['passed', 1]);
});

test('unpushed work is not laid over a pull request that has moved on', async () => {
  const { github, say, brief } = await makeDialogue();
  await say(github.addIssue(), '/codex', FIXES);
  const [pull] = github.pulls;
  await say(pull, '/codex add a test', "echo 'throw 1' > other.test.js");
  github.commit(pull.head.ref, { 'theirs.md': 'Mine.\n' });
  expect(pathsOf(await say(pull, '/codex continue', done()))).toEqual(['sum.js', 'theirs.md']);
  expect(brief()).toMatch(/This was asked too:\s+add a test/);
});

test('"stop" heeds only our own comments, and says what the token lacks', async () => {
  const { world, github, token, nextRun, inputs, say } = await makeDialogue();
  const issue = github.addIssue();
  world.comment(issue, '/codex');
  const id = nextRun();
  const working = world.start({ token, ...inputs(FIXES_THEN_HANGS) });
  github.running.set(id, () => working.child.kill('SIGINT')).set('5', () => {});
  await until(
    () => world.answers()[0]?.includes('the worker is at work') && fs.existsSync(path.join(world.dir, 'working')),
  );
  github.addComment(issue.number, 'reader', world.answers()[0].replace(`"${id}"`, '"5"'));

  const denied = await say(issue, '/codex stop', 'false', { token: github.token });
  expect(denied.verdict.reasons[0].message).toContain('"actions: write"');
  await say(issue, '/codex stop', 'false');
  expect([[...github.running.keys()], pathsOf(await working.done)]).toEqual([['5'], ['sum.js']]);
});

test.each(['a pull request', 'a branch'])(
  'two workflows that fail on %s start one fix, which sees both',
  async (where) => {
    const { world, github, run, brief } = await makeDialogue();
    if (where === 'a branch') github.commit('feature', { 'feature.txt': 'new\n' });
    else world.addPull();
    const failures = ['lint', 'types'].map((name, at) =>
      github.addRun('feature', { [name]: jobLog(name, [`${name} is red`]) }, { name, workflow_id: at }),
    );
    const outcomes = [];
    for (const workflow_run of failures) {
      world.event('workflow_run', { action: 'completed', workflow_run }, 'writer');
      outcomes.push((await run(FIXES)).verdict.outcome);
    }
    expect([outcomes, github.branches().filter((name) => BRANCH.test(name)).length]).toEqual([
      ['passed', 'skipped'],
      1,
    ]);
    expect(brief()).toMatch(/lint is red.*types is red/s);
  },
);

test("the real Codex is shown an issue's screenshots, and only real attachments are fetched", async () => {
  const world = await makeActionWorld(BUGGY, [FIX, DONE]);
  const { github, model } = world;
  const png = Buffer.from(
    'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==',
    'base64',
  );
  const attached = (name, reply) =>
    github.files.set(`/user-attachments/assets/${name}`, reply) && `${github.url}/user-attachments/assets/${name}`;
  github.files.set('/elsewhere.png', { body: png });
  const local = path.join(world.dir, 'local.png');
  fs.writeFileSync(local, png);
  const html = (...sources) => sources.map((source) => `<img alt="It" src="${source}">`).join('');
  const issue = github.addIssue({ author: 'reader' });
  issue.body_html = html(
    ...[local, `file://${local}`, `${github.url}/elsewhere.png`, `${attached('good', { body: png })}?a=1&amp;b=2`],
    attached('moved', { status: 302, headers: { location: `${github.url}/elsewhere.png` } }),
    attached('drawing', { body: '<svg/>' }),
    attached('huge', { body: Buffer.concat([png, Buffer.alloc(5 * 2 ** 20)]) }),
  );
  github.addComment(issue.number, 'passer-by', 'Look.').body_html = html(attached('stranger', { body: png }));
  github.addComment(issue.number, 'reader', 'More.').body_html = html(
    ...['fifth', 'sixth'].map((name) => attached(name, { body: png })),
  );
  world.comment(issue, '/codex');
  const jobs = jobsOf(world, { 'responses-api-endpoint': model.endpoint });
  const planned = await jobs.run('plan');
  await jobs.run('work');

  const fetched = github.requests.filter((id) => id.startsWith('/')).map((url) => path.basename(url));
  expect(fetched).toEqual(['good?a=1&b=2', 'moved', 'drawing', 'huge', 'fifth']);
  expect(planned.output).toMatch(/only the first 5.*not a PNG.*larger than 5 MiB/s);
  const images = model.requests[0].body.input
    .flatMap(({ content = [] }) => content)
    .filter(({ type }) => type === 'input_image');
  expect(images.map(({ image_url }) => image_url.slice(0, 15))).toEqual(['data:image/png;', 'data:image/png;']);
});
