import path from 'node:path';
import { columns } from '../render/report.ts';
import { oneLine } from '../render/terminal.ts';
import { readEarlierRun } from '../run/earlier-work.ts';
import { runTask } from '../run/run.ts';
import { configPathOf } from '../settings/config.ts';
import { words } from '../settings/kinds.ts';
import { suggestion } from '../settings/resolve.ts';
import { findBatch } from '../state/find-run.ts';
import { messageOf } from '../system/errors.ts';
import { EXIT_CODES } from '../verdict/outcomes.ts';
import { hasReason, listed } from '../verdict/reasons.ts';
import type { Verdict } from '../verdict/schema.ts';
import { cancelSignal, printJson, consoleProgress as progress, say } from './console.ts';
import { configuredLayers, type Options, remoteFrom } from './flags.ts';
import { showResult } from './result.ts';

type Stage = 'all' | 'judge';

/** What follows an unknown flag is most likely its value, and may be a secret. */
function strayWords(stray: string[]): string[] {
  const flags = stray.filter((word) => /^--?[a-z]/i.test(word)).map((word) => word.replace(/=.*/s, ''));
  if (flags.length > 0) return flags.map((flag) => `${flag} is not a flag.${suggestion(flag.replace(/^-+/, ''))}`);
  const remedy = 'Put quotes around a value that has spaces, and give the task with --prompt.';
  return stray.length ? [`There are words that belong to no flag. ${remedy}`] : [];
}

/** The work that is judged never chooses its own settings, and a patch that changes the config file may have been applied. */
async function layersFor(stage: Stage, options: Options) {
  const name = stage === 'judge' ? options.from : options.continueFrom;
  // The run itself reports a wrong name, in its verdict.
  const earlier = name
    ? await readEarlierRun(name, { repo: options.repo ?? '.', env: process.env }).catch(() => null)
    : null;
  if (stage === 'all') return configuredLayers(options, { earlier });
  const file = configPathOf((options.config ?? earlier?.layer.config) as string | undefined);
  const isSafe = earlier && !earlier.verdict.patch?.files.some((change) => change.path === file);
  const commit = options.base ?? (isSafe ? undefined : 'HEAD');
  const { layers, problems } = await configuredLayers(options, { commit, earlier });
  // Work was done on its own base, wherever new work would start.
  return { layers: layers.with(0, { ...layers[0], base: null }), problems };
}

/** Makes one run, delivers it if asked, and shows it. */
async function runOne(stage: Stage, options: Options, mistakes: string[], signal: AbortSignal) {
  const [env, repo] = [process.env, options.repo ?? '.'];
  const { layers, problems } = await layersFor(stage, options);
  const { verdict, out, settings } = await runTask({
    ...{ stage, repo, env, signal, progress, layers },
    out: options.out,
    from: options.from ? { run: options.from, inherit: true } : undefined,
    problems: [...mistakes, ...problems],
    remote: remoteFrom(options),
  });
  const shown = (result: Verdict) => ({ verdict: result, code: showResult(result, out, options.json) });
  if (settings.publish === 'none' || hasReason(verdict, 'invalid-settings', 'already-running')) return shown(verdict);
  const { deliverRun } = await import('../run/deliver.ts');
  try {
    return shown(await deliverRun({ out, settings, repo, env, progress, signal }));
  } catch (error) {
    progress.warn(`Delivery broke off (${messageOf(error)}). Mend that, then run "codex-verdict publish ${out}".`);
    return { verdict, code: shown(verdict).code || EXIT_CODES.error };
  }
}

/** Each patch of a batch gets a run of its own. The batch's folder is only read. */
async function judgeBatch(dir: string, options: Options, mistakes: string[], signal: AbortSignal): Promise<number> {
  const { readBatch, taskFolder } = await import('../batch/local/finished.ts');
  const only = words.read([options.only ?? []].flat().join('\n'));
  const { tasks } = await readBatch(dir);
  const ids = tasks
    .filter(({ id, changedFiles }) => changedFiles && (only.length === 0 || only.includes(id)))
    .map(({ id }) => id);
  const unknown = only.filter((id) => !ids.includes(id));
  if (ids.length === 0 || unknown.length > 0)
    throw new Error(
      `The batch has no patch${unknown.length > 0 ? ` of ${listed(unknown)}` : ''}. "codex-verdict show ${dir}" lists its tasks.`,
    );
  if (options.out && path.resolve(options.out) === dir)
    throw new Error(`--out is the batch's own folder. To renew the batch, run "codex-verdict batch" with it.`);

  const results = [];
  for (const id of ids) {
    if (signal.aborted) break;
    progress.step('task', id);
    const own = { from: taskFolder(dir, id), out: options.out && taskFolder(options.out, id), json: false };
    results.push(await runOne('judge', { ...options, ...own }, mistakes, signal));
  }
  const verdicts = results.map(({ verdict }) => verdict);
  say(['', ...columns(verdicts.map(({ run, outcome }) => [oneLine(run.task), outcome]))].join('\n'));
  if (options.json) printJson(verdicts);
  return results.length === ids.length && results.every(({ code }) => code === 0) ? 0 : EXIT_CODES.failed;
}

/** `run` and `judge`. */
export async function runCommand(stage: Stage, options: Options, stray: string[], dangling?: string): Promise<number> {
  const mistakes = [...strayWords(stray), ...(dangling ? [`${dangling} needs a value.`] : [])];
  const [signal, batch] = [cancelSignal(), findBatch(options.from, process.env)];
  return batch ? judgeBatch(batch, options, mistakes, signal) : (await runOne(stage, options, mistakes, signal)).code;
}
