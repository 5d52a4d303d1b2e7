import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { stopRun } from '../run/judge-again.ts';
import type { Settings } from '../settings/table.ts';
import { showOutputs } from './conclude.ts';
import { failStep } from './runner/display.ts';
import { reachedStage } from './runner/inputs.ts';
import { planBatch, reportBatch, together } from './stages/batch.ts';
import { baseline, judge, verify, work } from './stages/measure.ts';
import { planTask, reportStage } from './stages/plan.ts';
import { publish } from './stages/publish.ts';
import { runWhole } from './stages/whole.ts';
import type { Step } from './step.ts';
import { openStep, reasonsOf } from './step.ts';

function planStage(step: Step): Promise<void> {
  if (reachedStage()) return reportStage(step, reachedStage());
  return step.settings.tasksFile ? planBatch(step) : planTask(step);
}

const STAGES: Record<Settings['stage'], (step: Step) => Promise<void>> = {
  all: runWhole,
  judge: (step) => (step.settings.needs ? judge(step) : runWhole(step)),
  plan: planStage,
  baseline,
  work,
  verify,
  publish,
  together,
  report: reportBatch,
};

// The runner signals only this process: SIGINT, SIGTERM after 7.5 seconds, and a kill 2.5 seconds later.
const cancel = new AbortController();
for (const name of ['SIGINT', 'SIGTERM']) process.on(name, () => cancel.abort());

const out = mkdtempSync(path.join(process.env.RUNNER_TEMP || tmpdir(), 'codex-verdict-'));
const step = openStep(out, cancel.signal);
// Whatever a stage throws, the step fails with a verdict that keeps any patch.
try {
  await STAGES[step.settings.stage](step);
} catch (error) {
  const reasons = reasonsOf(error, step);
  for (const { message } of reasons) failStep(message);
  showOutputs(step, await stopRun(out, { settings: step.settings, reasons }));
}

// An idle connection must not keep the step open.
process.stdout.write('', () => process.exit());
