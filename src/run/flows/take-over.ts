// The verify stage goes on from the work job's folder. That job is untrusted: ignore its policy, evidence and file list.
// Its exam and its reviews are taken, since they can only lower a verdict.
import type { RunState } from '../../judge/choose.ts';
import type { Settings } from '../../settings/table.ts';
import { readRun } from '../../state/stored-run.ts';
import { messageOf } from '../../system/errors.ts';
import type { Candidate } from '../../verdict/candidate.ts';
import { hasReason, Refusal, weightOf } from '../../verdict/reasons.ts';
import type { Verdict } from '../../verdict/schema.ts';
import { newTask } from '../../verdict/task.ts';

/**
 * Whether a signal ended the work job, leaving something to judge. The runner sends the same signals for a time limit
 * as for a person's cancel, but after a cancel the verify job does not run.
 */
export const wasCutOff = (work: Verdict): boolean =>
  work.final && work.base.sha !== null && hasReason(work, 'cancelled') && !hasReason(work, 'secret-in-patch');

function asTimedOut(candidate: Candidate): Candidate {
  if (candidate.worker?.ending !== 'cancelled') return candidate;
  const workerFault = 'The work job reached its own time limit, or its runner was shut down.';
  return { ...candidate, worker: { ...candidate.worker, ending: 'timed-out' }, workerFault };
}

export async function handedOver(out: string, settings: Settings): Promise<RunState> {
  const { task, candidates } = await readRun(out).catch((error) => {
    throw new Refusal('artifact-rejected', `The work stage left nothing to verify: ${messageOf(error)}`);
  });
  const notes = task.notes.filter((note) => weightOf(note) === 'note');
  const own = newTask(task.run, settings, task.worker);
  return {
    task: { ...own, base: task.base, notes, exam: task.exam, prompt: settings.prompt ?? task.prompt },
    candidates: candidates.map(({ testsPatch: _, ...candidate }) => asTimedOut(candidate)),
    evidence: {},
  };
}
