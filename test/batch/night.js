// A local batch over the sum project.
import fs from 'node:fs';
import path from 'node:path';
import { onTestFinished } from 'vitest';
import { stringify } from 'yaml';
import { batchSchema } from '../../src/verdict/batch.ts';
import { startGitHub } from '../support/github-stand-in.js';
import { BUGGY, SUM_FIXED, write } from '../support/moves.js';
import { flags, readJson } from '../support/scratch.js';
import { makeWorld } from '../support/world.js';

export const FIXES = write('sum.js', SUM_FIXED).shell;

/** A task whose worker notes that it ran, and then does `shell`. */
export const task = (id, shell = FIXES, more = {}) => ({
  id,
  prompt: `Task ${id}`,
  'worker-command': `echo ${id} >> "$SCRATCH/worked"; ${shell}`,
  ...more,
});
export const codexTask = (id) => ({ id, prompt: `Task ${id}` });

export async function makeBatch(steps = [], files = BUGGY) {
  const world = await makeWorld(files, steps);
  const file = path.join(world.dir, 'tasks.yml');
  const linesOf = (name) => {
    const log = path.join(world.dir, name);
    return fs.existsSync(log) ? fs.readFileSync(log, 'utf8').trim().split('\n') : [];
  };
  const start = (tasks, settings = {}, defaults = {}) => {
    fs.writeFileSync(
      file,
      stringify({ defaults: { verify: 'node --test', 'verify-together': false, ...defaults }, tasks }),
    );
    const given = { out: world.out, 'responses-api-endpoint': world.model.endpoint, ...settings };
    return world.cli(['batch', file, ...flags(given)]);
  };
  const result = async (run) => {
    const exit = await run.done;
    const batch = batchSchema.parse(readJson(world.out, 'batch.json'));
    const outcomes = batch.tasks.map(({ outcome, state }) => (state === 'finished' ? outcome : state));
    return { ...exit, batch, outcomes, codes: batch.tasks.map(({ reasons }) => reasons[0]?.code) };
  };
  const useGitHub = async () => {
    const github = await startGitHub({ from: world.repo });
    onTestFinished(() => github.close());
    Object.assign(world.env, github.env);
    return github;
  };
  return { ...world, start, result, run: (...given) => result(start(...given)), linesOf, useGitHub };
}
