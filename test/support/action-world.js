// Plays the runner's part: spawns the shipped action with INPUT_* and GITHUB_*, against the stand-ins.
import fs from 'node:fs';
import path from 'node:path';
import { onTestFinished } from 'vitest';
import { startScriptedModel } from '../../src/demo/scripted-model.ts';
import { startArtifactService } from './artifact-service.js';
import { startGitHub } from './github-stand-in.js';
import { BUGGY, SUM_FIXED, write } from './moves.js';
import { git, makeScratch, ROOT, readJson, start, until } from './scratch.js';

export const FIXES = write('sum.js', SUM_FIXED).shell;
/** A task that needs no model. */
export const TASK = { 'task-id': 'sum', prompt: 'Make sum add.', verify: 'node --test', 'worker-command': FIXES };
export const FIXES_THEN_HANGS = `${FIXES}; touch "$SCRATCH/working"; sleep 600`;

function readCommandFile(file) {
  const entries = fs
    .readFileSync(file, 'utf8')
    .replaceAll('\r\n', '\n')
    .matchAll(/^(.+)<<(ghadelimiter_\S+)\n([\s\S]*?)\n\2$/gm);
  return Object.fromEntries([...entries].map(([, name, , value]) => [name, value]));
}

const prefixed = (prefix, values, rename = (name) => name) =>
  Object.fromEntries(Object.entries(values).map(([name, value]) => [prefix + rename(name), String(value)]));

/** Call it inside a test; it cleans up after itself. */
export async function makeActionWorld(files = BUGGY, script = []) {
  const scratch = makeScratch(files);
  const [github, artifacts, model] = await Promise.all([
    startGitHub({ from: scratch.repo }),
    startArtifactService(scratch.dir),
    startScriptedModel(script),
  ]);
  const children = [];
  onTestFinished(async () => {
    for (const child of children) child.kill('SIGTERM');
    await Promise.all([github.close(), artifacts.close(), model.close()]).finally(scratch.remove);
  });
  const { OPENAI_API_KEY: _key, ...machine } = scratch.env;
  const { GITHUB_TOKEN: token, ...forge } = github.env;
  const eventFile = path.join(scratch.dir, 'event.json');

  function spawnEntry(entry, inputs, state = {}) {
    const temp = fs.mkdtempSync(path.join(scratch.dir, 'step-'));
    const commandFiles = Object.fromEntries(
      ['OUTPUT', 'STATE', 'STEP_SUMMARY'].map((name) => [name, path.join(temp, name)]),
    );
    for (const file of Object.values(commandFiles)) fs.writeFileSync(file, '');
    const env = {
      ...world.env,
      RUNNER_TEMP: temp,
      ...prefixed('GITHUB_', commandFiles),
      ...prefixed('INPUT_', { token, ...inputs }, (name) => name.toUpperCase()),
      ...prefixed('STATE_', state),
    };
    const { child, done } = start(process.execPath, [path.join(ROOT, 'dist', entry)], { cwd: scratch.repo, env });
    children.push(child);
    const finished = done.then((exit) => {
      const outputs = readCommandFile(commandFiles.OUTPUT);
      const verdict = outputs['verdict-file'] && readJson(outputs['verdict-file']);
      return {
        ...exit,
        outputs,
        verdict,
        codes: verdict?.reasons.map(({ code }) => code),
        summary: fs.readFileSync(commandFiles.STEP_SUMMARY, 'utf8'),
        post: () => spawnEntry('post.js', inputs, readCommandFile(commandFiles.STATE)).done,
      };
    });
    return { child, done: finished };
  }

  const world = {
    ...scratch,
    github,
    artifacts,
    model,
    env: {
      ...machine,
      ...forge,
      ...artifacts.env,
      // The artifact client works only for github.com and *.localhost.
      GITHUB_SERVER_URL: github.url.replace('127.0.0.1', 'forge.localhost'),
      GITHUB_ACTIONS: 'true',
      GITHUB_WORKSPACE: scratch.repo,
      GITHUB_EVENT_PATH: eventFile,
      GITHUB_REF: 'refs/heads/main',
      GITHUB_SHA: git(scratch.repo, 'rev-parse', 'HEAD'),
      GITHUB_RUN_ID: '77',
      GITHUB_RUN_ATTEMPT: '1',
    },
    event(name, payload = {}, actor = 'maintainer') {
      fs.writeFileSync(eventFile, JSON.stringify(payload));
      Object.assign(world.env, { GITHUB_EVENT_NAME: name, GITHUB_ACTOR: actor });
    },
    /** Makes a new comment on an issue or pull request the event. */
    comment(topic, body, author = 'writer', action = 'created') {
      const { head, base: _base, ...issue } = topic;
      const comment = github.addComment(topic.number, author, body);
      world.event('issue_comment', { action, comment, issue: { ...issue, ...(head && { pull_request: {} }) } }, author);
    },
    /** An open pull request from a branch that the checkout does not have. */
    addPull(fields = {}) {
      github.commit('feature', { 'feature.txt': 'new\n' });
      return github.addPull({ head: 'feature', ...fields });
    },
    /** The bodies of our comments. */
    answers: (list = github.comments) =>
      list.filter(({ body }) => body.includes('codex-verdict:comment')).map(({ body }) => body),
    start: (inputs) => spawnEntry('action.js', inputs),
    run: (inputs) => world.start(inputs).done,
    /** Signals the step once its worker, `FIXES_THEN_HANGS`, has made the change. */
    async interrupt(inputs, signal) {
      const { child, done } = world.start({ ...inputs, 'worker-command': FIXES_THEN_HANGS });
      await until(() => fs.existsSync(path.join(scratch.dir, 'working')));
      const sent = Date.now();
      child.kill(signal);
      return { ...(await done), tookMs: Date.now() - sent };
    },
    verdictIn: (name) => readJson(artifacts.unpack(name), 'verdict.json'),
  };
  world.event('workflow_dispatch');
  return world;
}

const GO_BY_THE_PLAN = ['baseline', 'work', 'together'];

/** Runs stages as the jobs of one workflow. `needs` is what GitHub would tell the next job. */
export function jobsOf(world, inputs, workflow = 'task.yml') {
  const name = workflow === 'batch.yml' ? 'batch-inputs' : 'inputs';
  const passedOn = (stage) => (GO_BY_THE_PLAN.includes(stage) ? {} : { [name]: JSON.stringify(inputs) });
  const jobs = {
    needs: {},
    inputsFor: (stage, more) => ({ stage, ...passedOn(stage), needs: JSON.stringify(jobs.needs), ...more }),
    record(stage, step) {
      jobs.needs[stage] = { result: step.code === 0 ? 'success' : 'failure', outputs: step.outputs };
      return step;
    },
    run: async (stage, more) => jobs.record(stage, await world.run(jobs.inputsFor(stage, more))),
    /** Gives the last of them. */
    async through(...stages) {
      let last;
      for (const stage of stages) last = await jobs.run(stage);
      return last;
    },
    lose(stage) {
      jobs.needs[stage] = { result: 'failure', outputs: {} };
    },
  };
  return jobs;
}
