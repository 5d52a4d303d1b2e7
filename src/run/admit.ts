// The one admission, for the CLI, the action and batches. It spends nothing and runs none of the repository's code.
import path from 'node:path';
import { forgeAccess } from '../github/forge.ts';
import { readPrompt } from '../settings/file/prompts.ts';
import type { Settings } from '../settings/table.ts';
import { messageOf } from '../system/errors.ts';
import { invalidSettings, Refusal } from '../verdict/reasons.ts';
import type { Verdict } from '../verdict/schema.ts';
import { hiddenProblems } from '../verify/hidden-files.ts';
import { openSource } from '../workspace/source.ts';
import { nameTask } from './naming.ts';
import type { RunRequest, Surroundings } from './request.ts';

type Application = Omit<Surroundings, 'progress'> &
  Pick<RunRequest, 'repo' | 'event' | 'onAdmitted' | 'asker' | 'problems'>;

const WINDOWS = 'codex-verdict runs on Linux and macOS. On Windows, use WSL or a Linux runner such as ubuntu-latest.';

/** Why the result could not be delivered as `publish` asks. */
function deliveryProblem(settings: Settings, { env, event }: Pick<Application, 'env' | 'event'>): string | null {
  const { publish, commentOn } = settings;
  if (publish === 'none') return null;
  if (!forgeAccess(env, settings)) {
    return `publish: ${publish} has nowhere to publish. Set GITHUB_TOKEN and GITHUB_REPOSITORY (owner/name), or publish: none.`;
  }
  // One workflow serves many events, so there `push` falls back to a pull request of its own.
  const needsTarget = publish === 'comment' || (publish === 'push' && !event);
  if (!needsTarget || commentOn || event?.target?.number) return null;
  return `publish: ${publish} needs a pull request or issue. Set comment-on to its number.`;
}

/** Looks for all that the settings name, and gives every problem at once, each with its remedy. */
export async function findInputs(settings: Settings, { repo, remote, signal }: Application) {
  if (process.platform === 'win32') return { source: null, prompt: '', problems: [WINDOWS] };
  const problems: string[] = [];
  const source = await openSource(path.resolve(repo)).catch((error) => {
    if (!(error instanceof Refusal && error.reasons[0]?.code === 'invalid-settings')) throw error;
    problems.push(error.message);
    return null;
  });
  let prompt = settings.prompt ?? '';
  try {
    if (settings.promptFile)
      prompt = await readPrompt(settings.promptFile, source?.root ?? repo, "the repository's root");
  } catch (error) {
    problems.push(messageOf(error));
  }
  if (source) problems.push(...(await hiddenProblems(settings, { source, remote, signal })));
  return { source, prompt, problems };
}

/** Throws a Refusal for a task that is well-formed and still should not start. */
export async function requireWanted(settings: Settings, run: Verdict['run'], application: Application): Promise<void> {
  const problem = deliveryProblem(settings, application);
  if (problem) throw invalidSettings(problem);
  const access = settings.ifPrOpen === 'skip' && forgeAccess(application.env, settings);
  const done =
    access &&
    (await (await import('../publish/memory.ts')).priorWork({ ...access, signal: application.signal }, settings, run));
  const reason = done || (await application.onAdmitted?.(settings, run));
  if (reason) throw new Refusal(reason.code, reason.message);
}

interface Admission {
  run: Verdict['run'];
  asksIfWanted: boolean;
  /** Called before any refusal, so that its verdict bears the task's name. */
  onNamed?(task: { prompt: string; run: Verdict['run'] }): void;
}

/** Names the task. Throws a Refusal with all of its problems at once, or with why it should not start. */
export async function admit(settings: Settings, application: Application, admission: Admission) {
  const { source, prompt, problems: missing } = await findInputs(settings, application);
  const run = { ...admission.run, ...nameTask(prompt, settings, application) };
  admission.onNamed?.({ prompt, run });
  const problems = [...(application.problems ?? []), ...missing];
  if (!source || problems.length > 0) throw invalidSettings(...problems);
  if (admission.asksIfWanted) await requireWanted(settings, run, application);
  return { source, prompt, run };
}
