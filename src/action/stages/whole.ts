import { runTask } from '../../run/run.ts';
import { followStages } from '../acknowledge.ts';
import { conclude, refuse } from '../conclude.ts';
import { withConfig } from '../config.ts';
import { assign } from '../event/assignment.ts';
import { earlierRunFolder } from '../handover/earlier-run.ts';
import { markDone, markPending, promiseAnswer } from '../runner/pending.ts';
import { layersOf, reasonsOf, type Step, settingsFor } from '../step.ts';

const NOT_A_BATCH = 'tasks-file needs a job for each task. Call the workflow batch.yml in place of this action.';

/** `stage: all` and `stage: judge`: a run from start to end in one step. */
export async function runWhole(bare: Step): Promise<void> {
  markPending('upload', 'final');
  const { step, problems } = await withConfig(bare);
  const assignment = await assign(step);
  const { objections, target } = assignment;
  promiseAnswer(target);
  if (objections.length) return refuse(step, assignment, objections);
  const given = settingsFor(step, assignment.layers);
  let earlierRun: string | undefined;
  try {
    earlierRun = await earlierRunFolder(step, given);
  } catch (error) {
    return refuse(step, assignment, reasonsOf(error, step));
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
