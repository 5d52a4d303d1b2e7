// The runner sends the same signals for a job's time limit as for a person's cancel, so the work job cannot tell them
// apart. The verify job can: it does not run once a person has cancelled.
import path from 'node:path';
import { FILES, readChecked, writeVerdict } from '../run/run-folder.ts';
import { writeJson } from '../system/files.ts';
import { workSchema } from '../verdict/facts.ts';
import { hasReason } from '../verdict/reasons.ts';
import type { Ending, Verdict } from '../verdict/schema.ts';

const FAULT = 'The work job reached its own time limit, or its runner was shut down.';

/** Whether a signal ended the work job, leaving something that can still be judged. */
export const wasCutOff = (work: Verdict): boolean =>
  work.final && work.base.sha !== null && hasReason(work, 'cancelled') && !hasReason(work, 'secret-in-patch');

const asTimedOut = <T extends { ending: Ending }>(turn: T): T =>
  turn.ending === 'cancelled' ? { ...turn, ending: 'timed-out' } : turn;

/** Makes the folder of a job that was cut off look as it would had the worker run out of its own time. */
export async function reopen(out: string, verdict: Verdict): Promise<void> {
  const file = path.join(out, FILES.work);
  const work = await readChecked(file, workSchema).catch(() => null);
  if (!work) return;
  writeJson(file, {
    ...work,
    worker: work.worker && { ...asTimedOut(work.worker), history: work.worker.history.map(asTimedOut) },
    workerFault: work.worker?.ending === 'cancelled' ? FAULT : work.workerFault,
  });
  writeVerdict(out, { ...verdict, final: false });
}
