// "continue", or the answer to a question: going on from what an earlier run left.
import { asksToContinue, asksToMerge, isBareContinue } from '../../github/conversation/request.ts';
import type { Pull } from '../../github/pulls.ts';
import type { PullMemory } from '../../publish/markers.ts';
import { type EarlierRun, examinedIn, readEarlierRun, taskWith } from '../../run/earlier-work.ts';
import { messageOf } from '../../system/errors.ts';
import { Refusal } from '../../verdict/reasons.ts';
import { earlierRunFolder } from '../handover/earlier-run.ts';
import type { Step } from '../step.ts';
import type { Addition } from './addition.ts';
import { otherRuns } from './history.ts';
import { PROMPTS } from './prompts.ts';
import { FINISH, type PullTask, taskOnPull } from './pull.ts';
import type { Asked } from './trigger.ts';

/** A task's run folder, from the artifacts of its workflow run. */
async function fetchRun(step: Step, workflowRun: string | undefined, taskId: string): Promise<EarlierRun> {
  const continueFrom = /^\d+$/.exec(workflowRun ?? '')?.[0];
  const folder = await earlierRunFolder(step, { continueFrom, taskId });
  if (!folder)
    throw new Refusal('invalid-settings', 'The earlier work has no artifact. To start again, comment "/codex".');
  return readEarlierRun(folder, step);
}

/** What the latest worker here left, when the words take it up: they say "continue", or answer its question. */
async function workToTakeUp(step: Step, { topic }: Asked, pull: Pull | null, words: string) {
  if (!words || (pull && asksToMerge(words, pull.baseRef))) return undefined;
  const { work, workflowRun } = (await otherRuns(step, topic.number, pull)).findLast(({ work }) => work) ?? {};
  // Without an open pull request, work that was pushed has been merged or declined.
  if (!work || (work.head && !pull) || !(work.isQuestion || asksToContinue(words))) return undefined;
  return { ...work, workflowRun };
}

/** Goes on from a run that has no pull request of its own to remember it. Null when there is none. */
export async function takeUp(step: Step, asked: Asked, pull: Pull | null, words: string): Promise<Addition | null> {
  const work = await workToTakeUp(step, asked, pull, words);
  if (!work || !(work.isUnpushed || work.isQuestion)) return null;
  const fetching = fetchRun(step, work.workflowRun, work.task);
  // With no patch at stake, the conversation says enough.
  const earlier = await (work.isUnpushed ? fetching : fetching.catch(goOnWithout(step)));
  if (!earlier) return null;
  const prompt = taskWith(earlier, isBareContinue(words) ? '' : words);
  return {
    layers: [{ prompt, 'task-id': work.task }],
    earlierRun: earlier.dir,
    examined: examinedIn(earlier),
    target: { askedIn: asked.comment?.id },
  };
}

const goOnWithout =
  ({ progress }: Step) =>
  (error: unknown) =>
    void progress.warn(`Going on without the earlier run's folder. ${messageOf(error)}`);

/** On our pull request, its marker has the task. The earlier run gives an unpushed patch, and its exam. */
export async function continueOurs(
  step: Step,
  asked: Asked,
  task: PullTask & { memory: PullMemory },
): Promise<Addition | null> {
  const { pull, memory, request } = task;
  const work = await workToTakeUp(step, asked, pull, request);
  const isOpen = work && (work.isUnpushed || work.isQuestion || work.request);
  if (!isOpen && !(asksToContinue(request) && memory.outcome !== 'passed')) return null;
  // On any other head, that patch would undo the commits since.
  const hasPatch = work?.isUnpushed && work.head === pull.headSha;
  const { workflowRun, task: name } = work ?? memory;
  const isWanted = hasPatch || (isBareContinue(request) && step.settings.secondOpinion.includes('tests'));
  const earlier = isWanted ? await fetchRun(step, workflowRun, name).catch(goOnWithout(step)) : undefined;
  const words = work?.isQuestion && !isBareContinue(request) ? PROMPTS.answer(request) : request;
  return {
    ...(await taskOnPull(step, { ...task, ...FINISH, request: words, openRequest: work?.request })),
    earlierRun: hasPatch ? earlier?.dir : undefined,
    examined: earlier && examinedIn(earlier),
  };
}
