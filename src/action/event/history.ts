// What our comments remember of other workflow runs.
import { cancelRun } from '../../github/ci.ts';
import { listComments, listThreads } from '../../github/conversation/discussion.ts';
import { ifDenied, wordsOf } from '../../github/failures.ts';
import type { Pull } from '../../github/pulls.ts';
import { type CommentMemory, commentMarker } from '../../publish/markers.ts';
import { mayBeUs, memoryOf } from '../../publish/memory.ts';
import { listed, Refusal } from '../../verdict/reasons.ts';
import type { Step } from '../step.ts';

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
  throw new Refusal('not-requested', `No task was asked for, and workflow run ${listed(stopped)} is being stopped.`);
}
