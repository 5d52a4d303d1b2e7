import { createHash } from 'node:crypto';
import path from 'node:path';
import { type Environment, exportsOf, resolveVariables } from '../system/environment.ts';
import { nullIfMissing, readText, writeJson } from '../system/files.ts';
import { markOf } from '../system/process/process-tree.ts';
import { Refusal } from '../verdict/reasons.ts';
import type { RunContext } from './context.ts';
import { runSetup } from './setup.ts';

async function runAndExport(context: RunContext, mark: string): Promise<Environment> {
  const shell = { root: context.store.source.root, env: context.env, mark };
  const commands = context.settings.setupOnce;
  const { env, failure } = await runSetup(context, shell, { commands, name: 'once', filesDir: context.scratch });
  if (failure) throw new Refusal('setup-failed', `Before any tree was made, ${failure.message}`);
  return exportsOf(context.env, env);
}

/**
 * Runs `setup-once` in the caller's checkout, and gives what it exported. `jobDir` is for a job that runs the stages
 * as separate steps: the result is kept there, and what was started is left to the runner to stop.
 */
export async function runSetupOnce(context: RunContext, jobDir: string | undefined): Promise<Environment> {
  const { settings, store, job, signal, env, setupEnv } = context;
  if (settings.setupOnce.length === 0) return {};
  const key = ['setup-once', settings.setupOnce, store.source.root, settings.workingDirectory, setupEnv];
  if (!jobDir) return job.once([...key, env], signal, () => runAndExport(context, job.startsProcesses()));

  // The runner gives each step some variables of its own, so only those that the settings name are compared.
  const named = resolveVariables(settings.env, env);
  const digest = createHash('sha256')
    .update(JSON.stringify([...key, named]))
    .digest('hex');
  const record = path.join(jobDir, `codex-verdict-once-${digest}.json`);
  const earlier = await readText(record).catch(nullIfMissing);
  if (earlier) return JSON.parse(earlier);
  const exported = await runAndExport(context, markOf(digest));
  writeJson(record, exported, 0o600);
  return exported;
}
