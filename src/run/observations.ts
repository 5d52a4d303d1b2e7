// Measures a run's candidates, and stores what was seen.
import type { Candidate } from '../verdict/candidate.ts';
import type { Lab } from '../verify/lab.ts';
import { measure, observe } from '../verify/measure.ts';
import type { Probe } from '../verify/probes/probe.ts';
import type { Run } from './lifecycle.ts';
import { replay } from './patches.ts';

/** A patch that had to be redacted is not the work, so nothing is run on it. */
export async function measureAndRecord(
  { folder }: Run,
  lab: Lab,
  stored: Candidate,
  options?: { runsChecks: boolean },
) {
  if (stored.capture.holdsSecret) return;
  const candidate = await replay(lab.context, stored);
  if (JSON.stringify(candidate) !== JSON.stringify(stored)) folder.put(candidate);
  folder.record(candidate, await measure(lab, { task: folder.task, candidate, evidence: [] }, options));
}

/** Adds one probe's observation to a candidate's evidence. */
export async function addObservation<Given>(
  { folder }: Run,
  lab: Lab,
  candidate: Candidate,
  probe: Probe<unknown, Given>,
  given: Given,
): Promise<void> {
  const subject = { task: folder.task, candidate, evidence: folder.state.evidence[candidate.id] ?? [] };
  folder.record(candidate, await observe(lab, subject, [probe], given));
}
