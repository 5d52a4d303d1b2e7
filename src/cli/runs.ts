// The commands that look after this machine's runs.

import { columns } from '../render/report.ts';
import { oneLine } from '../render/terminal.ts';
import { recoverRun } from '../run/flows/recover.ts';
import { anyDuration } from '../settings/kinds.ts';
import { clean, ownerless, removeLeftovers } from '../state/clean.ts';
import { folderOf } from '../state/earlier-run.ts';
import { Registry } from '../state/registry.ts';
import { savedDelivery } from '../state/saved-settings.ts';
import { messageOf } from '../system/errors.ts';
import { EXIT_CODES } from '../verdict/outcomes.ts';
import { counted, hasReason, invalidSettings } from '../verdict/reasons.ts';
import { cancelSignal, printJson, consoleProgress as progress, say } from './console.ts';
import type { Options } from './flags.ts';
import { describeResult } from './result.ts';

export function listCommand(options: Options): number {
  const registry = new Registry(process.env);
  const runs = [...registry.unfinished(), ...registry.finished()]
    .sort((a, b) => b.run.startedAt.localeCompare(a.run.startedAt))
    .map((listed) => {
      const { id, state, outcome, repo, run } = listed;
      return { id, state, outcome, task: run.task, startedAt: run.startedAt, repo, out: folderOf(listed, registry) };
    });
  if (options.json) printJson(runs);
  else if (runs.length === 0) say('No runs are registered on this machine.');
  else {
    const rows = runs.map(({ id, state, outcome, task, out }) =>
      [id, state, outcome ?? '-', task, out].map((cell) => oneLine(cell, 500)),
    );
    console.log(columns([['RUN', 'STATE', 'OUTCOME', 'TASK', 'FOLDER'], ...rows]).join('\n'));
  }
  return 0;
}

export async function recoverCommand(wanted: string[], options: Options): Promise<number> {
  const { env } = process;
  const registry = new Registry(env);
  const abandoned = registry.abandoned();
  const unknown = wanted.filter((name) => !abandoned.some(({ id }) => id === name));
  if (unknown.length > 0) {
    throw invalidSettings(`No abandoned run is named ${unknown.join(', ')}. "codex-verdict list" shows the runs.`);
  }
  const signal = cancelSignal();
  const results = [];
  let failed = false;
  for (const listed of abandoned.filter(({ id }) => wanted.length === 0 || wanted.includes(id))) {
    if (signal.aborted) break;
    progress.step('recover', `${listed.run.task} (${listed.id})`);
    try {
      const result = await recoverRun(listed, { env, signal, progress });
      say(result ? describeResult(result.verdict, result.out) : 'Another process has taken it.');
      if (!result) continue;
      results.push({ out: result.out, verdict: result.verdict });
      if ((await savedDelivery(env, result.verdict.run.id)).publish && !hasReason(result.verdict, 'cancelled'))
        say(`To deliver it: codex-verdict publish ${result.out}`);
    } catch (error) {
      // One run's trouble stops no other.
      progress.warn(`${listed.id} was not recovered. ${messageOf(error)}`);
      failed = true;
    }
  }
  await removeLeftovers(await ownerless(env));
  if (abandoned.length === 0) say('No run is abandoned.');
  if (options.json) printJson(results);
  const stuck = new Set(registry.names('active'));
  return failed || results.some(({ verdict }) => stuck.has(`${verdict.run.id}.json`)) ? EXIT_CODES.error : 0;
}

export async function cleanCommand(options: Options & { olderThan: string; dryRun?: boolean }): Promise<number> {
  let retentionMs: number;
  try {
    retentionMs = /^0[a-z]*$/.test(options.olderThan) ? 0 : anyDuration.read(options.olderThan);
  } catch (error) {
    throw invalidSettings(`--older-than: ${messageOf(error)}.`);
  }
  const cleaning = await clean(process.env, retentionMs, Boolean(options.dryRun));
  const { removed, freedBytes, running, abandoned } = cleaning;
  const [verb, size] = [options.dryRun ? 'Would free' : 'Freed', `${(freedBytes / 2 ** 20).toFixed(1)} MiB`];
  say(`${verb} ${size} in ${counted(removed.length, 'folder')}.`);
  if (running > 0) say(`Left ${counted(running, 'live run')} alone.`);
  if (abandoned > 0) say(`Left ${counted(abandoned, 'abandoned run')} alone; "codex-verdict recover" saves the work.`);
  if (options.json) printJson(cleaning);
  return 0;
}
