import { renderSummary } from '../render/summary.ts';
import { recoverFolder } from '../run/flows/recover.ts';
import { stopRun } from '../run/judge-again.ts';
import { readVerdict } from '../state/run-folder.ts';
import { messageOf } from '../system/errors.ts';
import type { Verdict } from '../verdict/schema.ts';
import { deliver } from './conclude.ts';
import { showArtifact, showSummary } from './display.ts';
import { readTrigger, targetOf } from './event/trigger.ts';
import { artifactName, hasArtifacts, uploadFolder } from './handover/artifacts.ts';
import { leftover } from './leftovers.ts';
import type { Step } from './step.ts';

const KILLED = { code: 'interrupted', message: 'The step was killed before the run began. Run it again.' } as const;

const verdictIn = ({ out, settings }: Step): Promise<Verdict> =>
  readVerdict(out).catch(() => stopRun(out, { settings, reasons: [KILLED] }));

/** Ends the "working" comment. What an interrupted step left is never pushed. */
async function answer(step: Step): Promise<void> {
  const target = targetOf(readTrigger(step));
  if (!target && !step.settings.commentOn) return;
  const { run } = await verdictIn(step);
  await deliver(step, run.task, { settings: { ...step.settings, publishOn: [] }, target });
}

async function upload(step: Step): Promise<void> {
  const verdict = await verdictIn(step);
  const part = (['work', 'verify'] as const).find((stage) => stage === leftover('upload'));
  const name = artifactName(verdict.run.task, step.attempt, part);
  const artifact = hasArtifacts(step.env) ? showArtifact(step, await uploadFolder(name, step.out)) : undefined;
  step.progress.info(`${verdict.outcome}: ${verdict.summary}`);
  if (!part) await showSummary(step, renderSummary(verdict, { runUrl: step.access?.runUrl, artifact }));
}

/** The post step. It only warns, and one failure stops nothing else. */
export async function finishLeftovers(step: Step): Promise<void> {
  const chores = [
    ['salvage', "save the worker's patch", () => recoverFolder(step.out, step, 'salvage')],
    // A cancelled job has five minutes in all, so the work goes up before a slow forge can use them.
    ['upload', 'upload the run folder', () => upload(step)],
    ['comment', 'finish the comment', () => answer(step)],
  ] as const;
  for (const [name, what, chore] of chores) {
    if (leftover(name)) await chore().catch((error) => step.progress.warn(`Could not ${what} (${messageOf(error)}).`));
  }
}
