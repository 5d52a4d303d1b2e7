import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { renderSummary } from '../../render/summary.ts';
import { recoverFolder } from '../../run/flows/recover.ts';
import { stopRun } from '../../run/judge-again.ts';
import { FILES, readVerdict } from '../../state/run-folder.ts';
import { messageOf } from '../../system/errors.ts';
import type { Verdict } from '../../verdict/schema.ts';
import { deliver } from '../conclude.ts';
import { readTrigger, targetOf } from '../event/trigger.ts';
import { hasArtifacts, uploadRun } from '../handover/artifacts.ts';
import { showArtifact, showSummary } from '../runner/display.ts';
import { pending, promisedTarget } from '../runner/pending.ts';
import type { Step } from '../step.ts';

/** A step's summary holds 1 MiB. */
const LONGEST_PACKED_PATCH = 1_000_000;
const KILLED = { code: 'interrupted', message: 'The step was killed before the run began. Run it again.' } as const;

const verdictIn = ({ out, settings }: Step): Promise<Verdict> =>
  readVerdict(out).catch(() => stopRun(out, { settings, reasons: [KILLED] }));

/** Ends the "working" comment and the pending status. What an interrupted step left is never pushed. */
async function answer(step: Step): Promise<void> {
  const target = promisedTarget() ?? targetOf(readTrigger(step));
  if (!target && !step.settings.commentOn) return;
  await deliver(step, await verdictIn(step), { settings: { ...step.settings, publishOn: [] }, target });
}

/** With no artifact to hold it, the job's summary is the last place where a patch can outlive the runner. */
async function showPatch(step: Step, { patch, delivery }: Verdict): Promise<void> {
  if (!patch || delivery?.branch) return;
  const packed = gzipSync(await readFile(path.join(step.out, FILES.patch))).toString('base64');
  if (packed.length > LONGEST_PACKED_PATCH) return step.progress.warn('The patch is too large for the job summary.');
  const command = `base64 -d <<'END' | gunzip > diff.patch\n${packed.replace(/.{120}/g, '$&\n')}\nEND`;
  await showSummary(step, `The run could not be uploaded. This gives its patch:\n\n\`\`\`sh\n${command}\n\`\`\`\n`);
}

async function upload(step: Step): Promise<void> {
  const verdict = await verdictIn(step);
  const part = (['work', 'verify'] as const).find((stage) => stage === pending('upload'));
  const keepPatch = (error: unknown) => showPatch(step, verdict).then(() => Promise.reject(error));
  const sent = hasArtifacts(step.env) && (await uploadRun(step, verdict.run.task, part).catch(keepPatch));
  const artifact = sent ? showArtifact(step, sent) : undefined;
  step.progress.info(`${verdict.outcome}: ${verdict.summary}`);
  if (!part) await showSummary(step, renderSummary(verdict, { runUrl: step.access?.runUrl, artifact }));
}

/** The post step. It only warns, and one failure stops nothing else. */
export async function finishPending(step: Step): Promise<void> {
  const chores = [
    ['salvage', "save the worker's patch", () => recoverFolder(step.out, step, 'salvage')],
    // A cancelled job has five minutes in all, so the work goes up before a slow forge can use them.
    ['upload', 'upload the run folder', () => upload(step)],
    ['comment', 'finish the comment', () => answer(step)],
  ] as const;
  for (const [name, what, chore] of chores) {
    if (pending(name)) await chore().catch((error) => step.progress.warn(`Could not ${what} (${messageOf(error)}).`));
  }
}
