import { stopRun } from '../../run/judge-again.ts';
import { runTask } from '../../run/run.ts';
import type { Reason } from '../../verdict/reasons.ts';
import { followStages } from '../acknowledge.ts';
import { conclude } from '../conclude.ts';
import { withConfig } from '../config.ts';
import { assign } from '../event/assignment.ts';
import { reasonsOf } from '../failure.ts';
import { earlierRunFolder } from '../handover/earlier-run.ts';
import { markDone, markPending, promiseAnswer } from '../runner/pending.ts';
import { layersOf, type Step, settingsFor } from '../step.ts';

const NOT_A_BATCH = 'tasks-file needs a job for each task. Call the workflow batch.yml in place of this action.';

/** `stage: all` and `stage: judge`: a run from start to end in one step. */
export async function runWhole(bare: Step): Promise<void> {
  markPending('upload', 'final');
  const { step, problems } = await withConfig(bare);
  const { objections, target, ...assignment } = await assign(step);
  promiseAnswer(target);
  const given = settingsFor(step, assignment.layers);
  const stop = async (reasons: Reason[]) =>
    conclude(step, await stopRun(step.out, { ...assignment, settings: given, reasons }), { settings: given, target });
  if (objections.length) return stop(objections);
  let earlierRun: string | undefined;
  try {
    earlierRun = await earlierRunFolder(step, given);
  } catch (error) {
    return stop(reasonsOf(error, step));
  }

  markPending('salvage');
  const { settled, ...following } = followStages(step, target);
  const { verdict, settings } = await runTask({
    ...{ ...step, ...assignment, ...following },
    from: assignment.earlierRun ? { run: assignment.earlierRun } : undefined,
    stage: given.stage === 'judge' || target?.judged ? 'judge' : 'all',
    layers: layersOf(step, [...assignment.layers, { 'continue-from': earlierRun }]),
    problems: given.tasksFile ? [...problems, NOT_A_BATCH] : problems,
    event: { target },
  });
  markDone('salvage');
  await settled();
  await conclude(step, verdict, { settings, target });
}
