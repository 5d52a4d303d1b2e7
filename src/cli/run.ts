import { runTask } from '../run/run.ts';
import { suggestion } from '../settings/resolve.ts';
import { messageOf } from '../system/errors.ts';
import { EXIT_CODES } from '../verdict/outcomes.ts';
import { hasReason } from '../verdict/reasons.ts';
import { cancelSignal, consoleProgress as progress } from './console.ts';
import { configuredLayers, type Options, remoteFrom } from './flags.ts';
import { showResult } from './result.ts';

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

/** `run` and `judge`. */
export async function runCommand(
  stage: 'all' | 'judge',
  options: Options,
  stray: string[],
  dangling?: string,
): Promise<number> {
  const { env } = process;
  const [signal, repo] = [cancelSignal(), options.repo ?? '.'];
  const { layers, problems } = await configuredLayers(
    options,
    stage === 'judge' ? (options.base ?? 'HEAD') : undefined,
  );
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
