import { stopRun } from '../../run/judge-again.ts';
import { runTask } from '../../run/run.ts';
import { announceStart } from '../acknowledge.ts';
import { conclude } from '../conclude.ts';
import { assign } from '../event/assignment.ts';
import { leave, settle } from '../leftovers.ts';
import { type Step, settingsFor } from '../step.ts';

const NOT_A_BATCH = 'tasks-file needs a job for each task. Call the workflow batch.yml in place of this action.';

/** `stage: all` and `stage: judge`: a run from start to end in one step. */
export async function runWhole(step: Step): Promise<void> {
  const { inputs, repo, out, env, signal, progress, remote } = step;
  leave('upload', 'final');
  const { layers, objections, target, asker, context, baseRef, earlierWork } = await assign(step);
  leave('comment');
  if (objections.length) {
    const settings = settingsFor(step, layers);
    return conclude(step, await stopRun(out, { settings, asker, reasons: objections }), { settings, target });
  }

  leave('salvage');
  const { verdict, settings } = await runTask({
    ...{ repo, out, env, signal, progress, remote, asker, context, baseRef, earlierWork },
    stage: step.settings.stage === 'judge' ? 'judge' : 'all',
    layers: [{}, inputs, ...layers],
    problems: step.settings.tasksFile ? [NOT_A_BATCH] : [],
    event: { target },
    onAdmitted: (settings, run) => announceStart(step, settings, run, target).then(() => null),
  });
  settle('salvage');
  await conclude(step, verdict, { settings, target });
}
