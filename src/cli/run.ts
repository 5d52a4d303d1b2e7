import { forgeAccess, remoteOf } from '../github/forge.ts';
import { rememberDelivery } from '../run/delivery-settings.ts';
import { runTask } from '../run/run.ts';
import { suggestion } from '../settings/resolve.ts';
import type { Settings } from '../settings/table.ts';
import { messageOf } from '../system/errors.ts';
import { EXIT_CODES } from '../verdict/outcomes.ts';
import { hasReason, type Reason } from '../verdict/reasons.ts';
import type { Verdict } from '../verdict/schema.ts';
import { cancelSignal, consoleProgress as progress } from './console.ts';
import { layersOf, type Options } from './flags.ts';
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

async function whyNot(settings: Settings, run: Verdict['run']): Promise<Reason | null> {
  if (settings.publish === 'none') return null;
  const access = forgeAccess(process.env, settings);
  if (!access) {
    const remedy = 'Set GITHUB_TOKEN and GITHUB_REPOSITORY (owner/name), or leave out --publish.';
    return { code: 'invalid-settings', message: `publish: ${settings.publish} has nowhere to publish. ${remedy}` };
  }
  if ((settings.publish === 'comment' || settings.publish === 'push') && !settings.commentOn) {
    return {
      code: 'invalid-settings',
      message: `publish: ${settings.publish} needs a pull request or issue. Set comment-on to its number.`,
    };
  }
  if (settings.ifPrOpen !== 'skip') return null;
  return (await import('../publish/memory.ts')).priorWork(access, settings, run);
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
  const access = forgeAccess(env, { token: options.token as string | undefined });
  const layers = layersOf(options, env);
  const { verdict, out, settings } = await runTask({
    ...{ stage, repo, env, signal, progress, layers },
    out: options.out,
    problems: [...strayWords(stray), ...(dangling ? [`${dangling} needs a value.`] : [])],
    remote: access ? remoteOf(access) : undefined,
    admit(settings, run) {
      rememberDelivery(env, run, layers);
      return whyNot(settings, run);
    },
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
