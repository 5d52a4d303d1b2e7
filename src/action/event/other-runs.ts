// Other workflow runs, as our comments remember them: stopping them, or going on from what they left.

import { cancelRun } from '../../github/ci.ts';
import { listComments, listThreads } from '../../github/conversation/discussion.ts';
import { asksToContinue, asksToMerge, isBareContinue } from '../../github/conversation/request.ts';
import { ifDenied, wordsOf } from '../../github/failures.ts';
import type { Pull } from '../../github/pulls.ts';
import type { PullMemory } from '../../publish/markers.ts';
import { type CommentMemory, commentMarker } from '../../publish/markers.ts';
import { mayBeUs, memoryOf } from '../../publish/memory.ts';
import { type EarlierRun, examinedIn, readEarlierRun, taskWith } from '../../run/earlier-work.ts';
import { messageOf } from '../../system/errors.ts';
import { invalidSettings, listed, Refusal } from '../../verdict/reasons.ts';
import { earlierRunFolder } from '../handover/earlier-run.ts';
import type { Step } from '../step.ts';
import { ignore } from '../step.ts';
import type { Addition } from './addition.ts';
import { PROMPTS } from './prompts.ts';
import { FINISH, type PullTask, taskOnPull } from './pull.ts';
import type { Asked } from './trigger.ts';

/** From an issue or pull request, and from the other where one was made for the other. The oldest run comes first. */
export async function otherRuns({ access }: Step, number: number, pull?: Pull | null): Promise<CommentMemory[]> {
  if (!access) return [];
  const numbers = new Set([number, pull?.number, pull ? memoryOf(pull)?.closes : undefined]);
  const remarks = pull
    ? (await listThreads(access, pull.number).catch(ifDenied([]))).flatMap(({ remarks }) => remarks)
    : [];
  for (const number of numbers) if (number) remarks.push(...(await listComments(access, number).catch(ifDenied([]))));
  const runs: CommentMemory[] = [];
  for (const { author, body } of remarks) {
    const memory = commentMarker.read(body)?.data;
    if (memory && memory.workflowRun !== access.runId && (await mayBeUs(access, author))) runs.push(memory);
  }
  return runs.sort((a, b) => a.order.localeCompare(b.order));
}

/** Cancels the runs that still promise a result. Each keeps its patch and ends its own comment, so this one makes none. */
export async function stopRuns({ access }: Step, runs: CommentMemory[]): Promise<never> {
  const stopped: string[] = [];
  for (const id of new Set(runs.map(({ pending, workflowRun }) => pending && workflowRun))) {
    if (!id || !access) continue;
    const wasRunning = await cancelRun(access, Number(id)).catch((error) => {
      const remedy = 'Cancel it on its page, which also keeps the patch, and grant "actions: write" for next time.';
      throw new Refusal('launch-failed', `Could not stop workflow run ${id} (${wordsOf(error)}). ${remedy}`);
    });
    if (wasRunning) stopped.push(id);
  }
  if (stopped.length === 0) throw new Refusal('nothing-to-do', 'No task is running here.');
  throw ignore(`No task was asked for, and workflow run ${listed(stopped)} is being stopped.`);
}

/** A task's run folder, from the artifacts of its workflow run. */
async function fetchRun(step: Step, workflowRun: string | undefined, taskId: string): Promise<EarlierRun> {
  const continueFrom = /^\d+$/.exec(workflowRun ?? '')?.[0];
  const folder = await earlierRunFolder(step, { continueFrom, taskId });
  if (!folder) throw invalidSettings('The earlier work has no artifact. To start again, comment "/codex".');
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

const goOnWithout = (step: Step) => (error: unknown) =>
  void step.progress.warn(`Going on without the earlier run's folder. ${messageOf(error)}`);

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
