import { readVerdict } from '../../state/run-folder.ts';
import { messageOf } from '../../system/errors.ts';
import { hasReason, Refusal } from '../../verdict/reasons.ts';
import type { Verdict } from '../../verdict/schema.ts';
import type { Step } from '../step.ts';
import { download, listParts } from './artifacts.ts';
import { handoverFrom, lostJob } from './handover.ts';
import type { TaskPlan } from './task-plan.ts';

/** A job that was killed cannot say what its post step uploaded, so that is found by name. */
async function findWork(step: Step, { run }: TaskPlan): Promise<number | undefined> {
  const handover = handoverFrom(step, 'work');
  if (handover?.sealed) return handover.sealed.id;
  const wanted = handover?.attempt ?? step.attempt;
  const parts = await listParts();
  return parts.findLast(({ task, attempt, part }) => part === 'work' && task === run.task && attempt === wanted)?.id;
}

/** A final verdict skips the verify job's checks, so it must be one that claims nothing for the patch. */
function vouchesForPatch(verdict: Verdict): boolean {
  const { final, outcome } = verdict;
  if (outcome === 'unverified') return final && !hasReason(verdict, 'cancelled');
  return final && ['passed', 'stranded-passing', 'needs-review'].includes(outcome);
}

/** What the work job left. The worker had the run of that machine, so none of it is taken on trust. */
export async function receiveWork(step: Step, plan: TaskPlan): Promise<{ dir: string; verdict: Verdict }> {
  const id = await findWork(step, plan);
  if (id === undefined) throw lostJob(step, 'work');
  const dir = await download(id, step.out);
  const reject = (fault: string) => new Refusal('artifact-rejected', `The work job's ${fault} Run the task again.`);
  const verdict = await readVerdict(dir).catch((error) => {
    throw reject(`verdict is unreadable: ${messageOf(error).replace(`${dir}/`, '')}`);
  });
  if (vouchesForPatch(verdict)) throw reject(`verdict says ${verdict.outcome}, which only the verify job can find.`);
  if (verdict.patch && verdict.base.sha !== plan.base.sha) throw reject('patch is not on the planned base.');
  return { dir, verdict };
}
