import fs from 'node:fs';
import path from 'node:path';
import Ajv from 'ajv';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { outputsOf } from '../../src/action/runner/outputs.ts';
import { parseTaskFile } from '../../src/settings/file/task-file.ts';
import { resolveSettings } from '../../src/settings/resolve.ts';
import { DEFINITIONS } from '../../src/settings/table.ts';
import { ROOT, readJson } from '../support/scratch.js';

const read = (file) => fs.readFileSync(path.join(ROOT, file), 'utf8');
const action = parse(read('action.yml'));
const [task, check, batch] = ['task', 'check', 'batch'].map((name) => parse(read(`.github/workflows/${name}.yml`)));
const isSetting = (name) => DEFINITIONS.some((definition) => definition.name === name);
const secretsOf = (job) => [...new Set(JSON.stringify(job).match(/(?<=secrets\.)[\w-]+/g))].sort();

test('action.yml has what the Marketplace asks for', () => {
  expect(action.description.length).toBeLessThanOrEqual(125);
  expect(Object.keys(action.branding)).toEqual(['icon', 'color']);
});

test('no setting but the token has a default in YAML, where it would pass for a given value', () => {
  const withDefault = (inputs) => Object.keys(inputs).filter((name) => isSetting(name) && 'default' in inputs[name]);
  expect(withDefault(action.inputs)).toEqual(['token']);
  for (const workflow of [task, check, batch]) expect(withDefault(workflow.on.workflow_call.inputs)).toEqual([]);
});

test('what GitHub fills in for an input that is not given changes no setting', () => {
  const filled = [task, batch]
    .flatMap((workflow) => Object.entries(workflow.on.workflow_call.inputs))
    .filter(([name]) => isSetting(name))
    .map(([name, { type }]) => [name, { string: '', boolean: false, number: 0 }[type]]);
  const config = { 'verify-sandbox': true, attempts: 3 };
  expect(resolveSettings([config, Object.fromEntries(filled)], 'judge')).toEqual(resolveSettings([config], 'judge'));
});

describe('in the reusable workflows', () => {
  test('the jobs that run repository code can only read, and get only their own secrets', () => {
    const { baseline, work, verify } = task.jobs;
    for (const job of [baseline, work, verify, batch.jobs.together]) {
      expect([job.permissions, job['cache-mode']]).toEqual([{ contents: 'read' }, 'read']);
      const own = job === work ? ['openai-api-key', 'setup-secrets'] : ['setup-secrets', 'verify-secrets'];
      expect(secretsOf(job)).toEqual(['checkout-token', ...own]);
    }
  });

  test('the judge job can only read, and gets the key only when plan allows it', () => {
    const { judge } = check.jobs;
    expect([judge.permissions, judge['cache-mode']]).toEqual([{ contents: 'read' }, 'read']);
    expect(secretsOf(judge)).toEqual(['checkout-token', 'openai-api-key', 'setup-secrets', 'verify-secrets']);
    expect(judge.steps.at(-1).with['openai-api-key']).toMatch(/second-opinion == 'true' && secrets\.\S+ \|\| '' }}$/);
    expect(task.jobs.judge).toEqual(judge);
  });

  test('the work job is not given the inputs, among which are the hidden checks', () => {
    const used = JSON.stringify(task.jobs.work).match(/\binputs\b[.\w-]*/g);
    expect(new Set(used)).toEqual(
      new Set(['runs-on', 'fetch-depth', 'lfs', 'submodules'].map((name) => `inputs.${name}`)),
    );
  });

  test.each(['plan', 'publish', 'wrap-up'])("%s has no model key and runs nothing of the caller's", (name) => {
    for (const job of [task.jobs[name], check.jobs[name]]) {
      expect(secretsOf(job)).toEqual(['app-id', 'app-private-key', 'token']);
      expect(job.steps.map(({ uses }) => uses.split('@')[0])).toEqual(['actions/checkout', '$/.github/actions/stage']);
    }
  });
});

describe('the examples', () => {
  const workflows = fs.readdirSync(path.join(ROOT, 'docs/examples')).filter((file) => !file.endsWith('tasks.yml'));

  test.each(workflows)('%s has settings that can work', (file) => {
    const uses = Object.values(parse(read(`docs/examples/${file}`)).jobs)
      .flatMap((job) => job.steps ?? job)
      .filter((user) => user.uses?.startsWith('OWNER/codex-verdict'));
    expect(uses).not.toEqual([]);
    for (const user of uses) expect(resolveSettings([user.with], 'judge').problems).toEqual([]);
  });

  test('the task file is read without a fault, and fits the published schema', () => {
    const text = read('docs/examples/nightly-tasks.yml');
    const { defaults, tasks, problems, warnings } = parseTaskFile(text);
    const merged = tasks.flatMap(
      ({ layer: { id: _id, ...own } }) => resolveSettings([defaults.layer, own], 'work').problems,
    );
    expect([...problems, ...warnings, ...merged]).toEqual([]);
    const fits = new Ajv({ strict: false }).compile(readJson(ROOT, 'docs/tasks.schema.json'));
    expect([fits(parse(text)), fits(parse(text.replace('attempts', 'atempts')))]).toEqual([true, false]);
  });
});

test('a huge run stays under the limit on outputs, and names only whole paths', () => {
  const files = Array.from({ length: 50_000 }, (_, index) => ({ path: `src/${index}.js` }));
  const verdict = { patch: { files }, worker: { finalMessage: 'x'.repeat(1_000_000) } };
  const outputs = Object.fromEntries(outputsOf({ verdict, out: '/out' }));
  expect(Object.values(outputs).join('').length * 2).toBeLessThan(1_000_000);
  expect(outputs['changed-files']).toMatch(/\nsrc\/\d+\.js$/);
});
