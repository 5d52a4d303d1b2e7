import { readEarlierRun } from '../run/earlier-work.ts';
import { runTask } from '../run/run.ts';
import { configPathOf } from '../settings/config.ts';
import { suggestion } from '../settings/resolve.ts';
import { messageOf } from '../system/errors.ts';
import { EXIT_CODES } from '../verdict/outcomes.ts';
import { hasReason } from '../verdict/reasons.ts';
import { cancelSignal, consoleProgress as progress } from './console.ts';
import { configuredLayers, type Options, remoteFrom } from './flags.ts';
import { showResult } from './result.ts';

type Stage = 'all' | 'judge';

/** What follows an unknown flag is most likely its value, and may be a secret. */
function strayWords(words: string[]): string[] {
  const flags = words.filter((word) => /^--?[a-z]/i.test(word)).map((word) => word.replace(/=.*/s, ''));
  if (flags.length > 0) return flags.map((flag) => `${flag} is not a flag.${suggestion(flag.replace(/^-+/, ''))}`);
  return words.length
    ? [
        'There are words that belong to no flag. Put quotes around a value that has spaces, and give the task with --prompt.',
      ]
    : [];
}

/** The work that is judged never chooses its own settings, and a patch that changes the config file may have been applied. */
async function layersFor(stage: Stage, options: Options) {
  const name = stage === 'judge' ? options.from : (options.continueFrom as string | undefined);
  // The run itself reports a wrong name, in its verdict.
  const earlier = name
    ? await readEarlierRun(name, { repo: options.repo ?? '.', env: process.env }).catch(() => null)
    : null;
  if (stage === 'all') return configuredLayers(options, { earlier });
  const file = configPathOf((options.config ?? earlier?.layer.config) as string | undefined);
  const isSafe = earlier && !earlier.verdict.patch?.files.some(({ path }) => path === file);
  const commit = options.base ?? (isSafe ? undefined : 'HEAD');
  const {
    layers: [defaults, ...flags],
    problems,
  } = await configuredLayers(options, { commit, earlier });
  // Work was done on its own base, wherever new work would start.
  return { layers: [{ ...defaults, base: null }, ...flags], problems };
}

/** `run` and `judge`. */
export async function runCommand(stage: Stage, options: Options, stray: string[], dangling?: string): Promise<number> {
  const { env } = process;
  const [signal, repo] = [cancelSignal(), options.repo ?? '.'];
  const { layers, problems } = await layersFor(stage, options);
  const { verdict, out, settings } = await runTask({
    ...{ stage, repo, env, signal, progress, layers },
    out: options.out,
    from: options.from ? { run: options.from, inherit: true } : undefined,
    problems: [...strayWords(stray), ...(dangling ? [`${dangling} needs a value.`] : []), ...problems],
    remote: remoteFrom(options),
  });
  const refused = hasReason(verdict, 'invalid-settings', 'already-running');
  if (settings.publish === 'none' || refused) return showResult(verdict, out, options.json);
  const { deliverRun } = await import('../run/deliver.ts');
  try {
    return showResult(await deliverRun({ out, settings, repo, env, progress, signal }), out, options.json);
  } catch (error) {
    progress.warn(`Delivery broke off (${messageOf(error)}). Mend that, then run "codex-verdict publish ${out}".`);
    return showResult(verdict, out, options.json) || EXIT_CODES.error;
  }
}
