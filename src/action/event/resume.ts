import { divergence } from '../../github/pulls.ts';
import { ownMemory, pullsFromTaskBranches } from '../../publish/memory.ts';
import { nameTask } from '../../run/naming.ts';
import { readPrompt } from '../../settings/file/prompts.ts';
import { messageOf } from '../../system/errors.ts';
import { type Step, settingsFor } from '../step.ts';
import type { Assignment } from './addition.ts';
import { sections } from './background.ts';
import { historyOf, openFindingsIn } from './pull.ts';

async function fromDraft(step: Step, task: Assignment): Promise<Partial<Assignment>> {
  const { access } = step;
  const settings = settingsFor(step, task.layers);
  const opensPull = !['none', 'comment'].includes(settings.publish) && settings.stage !== 'judge';
  if (!access || !opensPull || task.earlierWork || task.earlierRun || task.objections.length) return {};
  const { prompt = '', promptFile } = settings;
  const words = promptFile ? await readPrompt(promptFile, step.repo, "the repository's root") : prompt;
  const named = nameTask(words, settings, { env: step.env, asker: task.asker });
  const pull = (await pullsFromTaskBranches(access, settings, named.task)).find(({ state }) => state === 'open');
  const memory = pull && (await ownMemory(access, settings, pull));
  const isThisTask = memory?.task === named.task && memory.fingerprint === named.fingerprint;
  if (!pull || !isThisTask || (task.baseRef ?? pull.baseRef) !== pull.baseRef) return {};
  const doubts = openFindingsIn(memory);
  const isUnfinished = doubts.some(({ foundBy, request }) => !foundBy && !request);
  if (!(settings.ifPrOpen === 'skip' ? memory.completionUnknown : isUnfinished)) return {};

  step.progress.info(`Continuing from the unfinished work in ${pull.url}.`);
  const { mergeBase } = await divergence(access, pull);
  // This run is given the original task alone, so it finishes no later request.
  const open = doubts.filter(({ request }) => request);
  const followUp = { number: pull.number, head: pull.headSha, mergeBase, ours: true, doubts: open };
  return {
    earlierWork: { from: mergeBase, to: pull.headSha, orAfresh: true },
    context: sections(historyOf(memory), task.context),
    target: { ...task.target, followUp },
  };
}

/** A task that is run again unchanged goes on from its unfinished pull request. If that cannot be read, it starts afresh. */
export async function resumeDraft<T extends Assignment>(step: Step, task: T): Promise<T> {
  try {
    return { ...task, ...(await fromDraft(step, task)) };
  } catch (error) {
    step.progress.info(`Could not look for unfinished work on this task, so it starts afresh (${messageOf(error)}).`);
    return task;
  }
}
