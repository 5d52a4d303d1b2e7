import { createHash } from 'node:crypto';
import path from 'node:path';
import type { Environment } from '../system/environment.ts';
import { nullIfMissing, readText, writeJson } from '../system/files.ts';
import { markOf } from '../system/process-tree.ts';
import { Refusal } from '../verdict/reasons.ts';
import { runSetup } from './setup.ts';
import type { Site } from './site.ts';

async function runAndExport(site: Site, mark: string): Promise<Environment> {
  const place = { root: site.store.source.root, env: site.env, mark };
  const commands = site.settings.setupOnce;
  const { env, failure } = await runSetup(site, place, { commands, name: 'once', filesDir: site.scratch });
  if (failure) throw new Refusal('setup-failed', `Before any tree was made, ${failure.message}`);
  return Object.fromEntries(Object.entries(env).filter(([name, value]) => site.env[name] !== value));
}

/**
 * Runs `setup-once` in the caller's checkout, and gives what it exported. `jobDir` is for a job that runs the stages
 * as separate steps: the result is kept there, and what was started is left to the runner to stop.
 */
export async function runSetupOnce(site: Site, jobDir: string | undefined): Promise<Environment> {
  const commands = site.settings.setupOnce;
  if (commands.length === 0) return {};
  if (!jobDir)
    return site.job.once(['setup-once', commands], site.signal, () => runAndExport(site, site.job.startsProcesses()));

  const digest = createHash('sha256').update(commands.join('\n')).digest('hex');
  const record = path.join(jobDir, `codex-verdict-once-${digest}.json`);
  const earlier = await readText(record).catch(nullIfMissing);
  if (earlier) return JSON.parse(earlier);
  const exported = await runAndExport(site, markOf(digest));
  writeJson(record, exported, 0o600);
  return exported;
}
