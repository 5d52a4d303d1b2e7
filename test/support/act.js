// Runs workflows with act on this machine, without Docker, against a staged copy of what we ship.
import fs from 'node:fs';
import path from 'node:path';
import { onTestFinished } from 'vitest';
import { stringify } from 'yaml';
import { REPOSITORY, rewriteWorkflows, stageRelease } from '../../.ci/stage-release.mjs';
import { startScriptedModel } from '../../src/demo/scripted-model.ts';
import { startArtifactService } from './artifact-service.js';
import { API_KEY, makeScratch, readJson, start } from './scratch.js';

export const expression = (text) => `\${{ ${text} }}`;
export const ACTION = `${REPOSITORY}@v1`;
export const KEY = { 'openai-api-key': expression('secrets.OPENAI_API_KEY') };
export const CHECKOUT = { uses: 'actions/checkout@v7', with: { 'persist-credentials': false } };
export const calls = (name, inputs) => ({
  uses: `${REPOSITORY}/.github/workflows/${name}@v1`,
  with: inputs,
  secrets: KEY,
});

const each = (flag, values) => Object.entries(values).flatMap(([name, value]) => [flag, `${name}=${value}`]);

function recordsOf(stdout) {
  return stdout
    .split('\n')
    .filter((line) => line.startsWith('{'))
    .map((line) => JSON.parse(line));
}

/** A repository on `gitea` in which workflows can run. Call it inside a test; it cleans up after itself. */
export async function makeHostedWorld(gitea, files, script = []) {
  const scratch = makeScratch(files);
  const [model, artifacts, forge] = await Promise.all([
    startScriptedModel(script),
    startArtifactService(scratch.dir),
    gitea.host(scratch.repo),
  ]);
  onTestFinished(async () => {
    await Promise.all([model.close(), artifacts.close()]);
    scratch.remove();
  });
  const release = path.join(scratch.dir, 'release');
  stageRelease(release);
  // act takes a called workflow's ./ to be the caller's repository; GitHub takes it to be the called one's.
  rewriteWorkflows(release, (text) =>
    text.replace(/uses: \.(\/\.github\/workflows\/\S+)/g, `uses: ${REPOSITORY}$1@v1`),
  );

  async function run(event, jobs, payload = {}) {
    const [workflow, eventFile] = ['workflow.yml', 'event.json'].map((name) => path.join(scratch.dir, name));
    const on = event === 'schedule' ? { schedule: [{ cron: '0 2 * * *' }] } : event;
    fs.writeFileSync(workflow, stringify({ name: 'caller', on, jobs }, { aliasDuplicateObjects: false }));
    fs.writeFileSync(eventFile, JSON.stringify(payload));
    const args = [
      ...[event, '--workflows', workflow, '--eventpath', eventFile, '--actor', 'acme', '--json'],
      ...['--platform', 'ubuntu-latest=-self-hosted', '--container-daemon-socket', '-'],
      ...['--no-cache-server', '--cache-server-addr', '127.0.0.1', '--artifact-server-addr', '127.0.0.1'],
      ...['--local-repository', `${ACTION}=${release}`],
      // Without a token of its own, act would ask `gh` for the developer's.
      ...each('--secret', { GITHUB_TOKEN: forge.token, OPENAI_API_KEY: API_KEY }),
      ...each('--env', { ...forge.env, ...artifacts.env }),
    ];
    // act hands its whole environment to every step.
    const { OPENAI_API_KEY: _key, ...clean } = scratch.env;
    const env = { ...clean, ACT_DISABLE_VERSION_CHECK: '1' };
    const { child, done } = start('act', args, { cwd: scratch.repo, env });
    onTestFinished(() => child.kill('SIGTERM'));
    const { code, stdout, stderr } = await done;
    const records = recordsOf(stdout);
    return {
      code,
      log: `${records.map(({ job, msg }) => `[${job?.trim()}] ${msg?.trimEnd()}`).join('\n')}\n${stderr}`,
      /** `job: result` for each job that ran. */
      jobs: records
        .filter(({ jobResult }) => jobResult && jobResult !== 'skipped')
        .map((r) => `${r.jobID}: ${r.jobResult}`),
      summaries: records.filter(({ command }) => command === 'summary').map(({ content }) => content),
    };
  }

  return {
    ...scratch,
    model,
    artifacts,
    forge,
    run,
    task: {
      'task-id': 'sum',
      prompt: 'Make sum add.',
      verify: 'node --test',
      'responses-api-endpoint': model.endpoint,
    },
    verdictIn: (name) => readJson(artifacts.unpack(name), 'verdict.json'),
  };
}
