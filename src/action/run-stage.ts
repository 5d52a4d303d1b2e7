import { stopRun } from '../run/judge-again.ts';
import { showOutputs } from './conclude.ts';
import { reasonsOf } from './failure.ts';
import { failStep } from './runner/display.ts';
import { reachedStage } from './runner/inputs.ts';
import type { Step } from './step.ts';

async function stageOf({ settings }: Step): Promise<(step: Step) => Promise<void>> {
  switch (settings.stage) {
    case 'all':
    case 'judge':
      if (settings.stage === 'judge' && settings.needs) return (await import('./stages/measure.ts')).judge;
      return (await import('./stages/whole.ts')).runWhole;
    case 'plan':
      if (reachedStage()) return async (step) => (await import('./stages/plan.ts')).reportStage(step, reachedStage());
      return settings.tasksFile
        ? (await import('./stages/batch.ts')).planBatch
        : (await import('./stages/plan.ts')).planTask;
    case 'baseline':
    case 'work':
    case 'verify':
      return (await import('./stages/measure.ts'))[settings.stage];
    case 'publish':
      return (await import('./stages/publish.ts')).publish;
    case 'together':
      return (await import('./stages/together.ts')).together;
    case 'report':
      return (await import('./stages/batch.ts')).reportBatch;
  }
}

/** Runs the step's stage. Whatever it throws, the step fails with a verdict that keeps any patch. */
export async function runStage(step: Step): Promise<void> {
  try {
    await (await stageOf(step))(step);
  } catch (error) {
    const reasons = reasonsOf(error, step);
    for (const { message } of reasons) failStep(message);
    showOutputs(step, await stopRun(step.out, { settings: step.settings, reasons }));
  }
}
