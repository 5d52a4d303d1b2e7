import path from 'node:path';
import { type Environment, exportsOf, resolveVariables } from '../system/environment.ts';
import { digestOf, nullIfMissing, readText, writeJson } from '../system/files.ts';
import { markOf } from '../system/process/process-tree.ts';
import { Refusal } from '../verdict/reasons.ts';
import type { RunContext } from './context.ts';
import { runSetup, type SetupResult, takeLogOf } from './setup.ts';

function runInCheckout(context: RunContext, mark: string): Promise<SetupResult> {
  const shell = { root: context.store.source.root, env: context.env, mark };
  return runSetup(context, shell, { commands: context.settings.setupOnce, name: 'once', filesDir: context.scratch });
}

async function exportsOrRefusal(context: RunContext, { env, failure }: SetupResult): Promise<Environment> {
  if (!failure) return exportsOf(context.env, env);
  await takeLogOf(failure, context);
  throw new Refusal('setup-failed', `Before any tree was made, ${failure.message}`);
}

/**
 * Runs `setup-once` in the caller's checkout, and gives what it exported. `jobDir` is for a job that runs the stages
 * as separate steps: the result is kept there, and what was started is left to the runner to stop.
 */
export async function runSetupOnce(context: RunContext, jobDir: string | undefined): Promise<Environment> {
  const { settings, store, job, signal, env, setupEnv } = context;
  if (settings.setupOnce.length === 0) return {};
  const key = ['setup-once', settings.setupOnce, store.source.root, settings.workingDirectory, setupEnv];
  if (!jobDir) {
    const result = await job.once([...key, env], signal, () => runInCheckout(context, job.startsProcesses()));
    return exportsOrRefusal(context, result);
  }

  // The runner gives each step some variables of its own, so only those that the settings name are compared.
  const named = resolveVariables(settings.env, env);
  const digest = digestOf(JSON.stringify([...key, named]));
  const record = path.join(jobDir, `codex-verdict-once-${digest}.json`);
  const earlier = await readText(record).catch(nullIfMissing);
  if (earlier) return JSON.parse(earlier);
  const exported = await exportsOrRefusal(context, await runInCheckout(context, markOf(digest)));
  writeJson(record, exported, 0o600);
  return exported;
}
