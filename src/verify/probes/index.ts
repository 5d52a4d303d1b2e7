import * as z from 'zod/mini';
import type { Candidate, Evidence } from '../../verdict/candidate.ts';
import { compareChecks } from '../../verdict/evidence/compare.ts';
import type { Facts } from '../../verdict/facts.ts';
import { NO_EDITS } from '../../verdict/measurements.ts';
import type { Reason } from '../../verdict/reasons.ts';
import { NO_TESTIMONY } from '../../verdict/report.ts';
import type { Task } from '../../verdict/task.ts';
import { baseAgain } from './base-again.ts';
import { checks } from './checks.ts';
import { conflictMarkers } from './conflict-markers.ts';
import { dependencies } from './dependencies.ts';
import { edits } from './edits.ts';
import { elidedCode } from './elided-code.ts';
import { exam } from './exam.ts';
import { hiddenChecks } from './hidden-checks.ts';
import { namedFiles } from './named-files.ts';
import { newTests } from './new-tests.ts';
import { oldChecks } from './old-checks.ts';
import { oldSettings } from './old-settings.ts';
import { peerTests } from './peer-tests.ts';
import { observed, type Probe } from './probe.ts';
import { staleFiles } from './stale-files.ts';
import { uncommented } from './uncommented.ts';
import { unparsable } from './unparsable.ts';
import { unsuppressed } from './unsuppressed.ts';
import { wreck } from './wreck.ts';

/** They run none of the repository's code. */
export const READINGS: Probe[] = [namedFiles, conflictMarkers, elidedCode, dependencies];

/** The checks, and then whatever their result leaves open. */
export const EXPERIMENTS: Probe[] = [
  checks,
  edits,
  baseAgain,
  oldChecks,
  oldSettings,
  unsuppressed,
  uncommented,
  newTests,
  wreck,
  unparsable,
  staleFiles,
];

/** The run asks for each of these by name, when its time has come. */
export const ON_REQUEST: Probe<unknown, never>[] = [exam, hiddenChecks, peerTests];

const PROBES = [...READINGS, ...EXPERIMENTS, ...ON_REQUEST];

/** An observation that no probe can read makes all of the evidence unreadable. */
export const evidenceSchema: z.ZodMiniType<Evidence> = z.array(
  z.union(PROBES.map(({ name, schema }) => z.object({ probe: z.literal(name), tree: z.string(), data: schema }))),
);

const NO_CANDIDATE = { workerFault: null, answeredBlind: false, testimony: NO_TESTIMONY, capture: null };

export function factsOf(task: Task, candidate: Candidate | null, evidence: Evidence): Facts {
  const known = { ...task, ...(candidate ?? NO_CANDIDATE), evidence };
  const measurements = observed(checks, known) ?? null;
  const patchEdits = observed(edits, known) ?? NO_EDITS;
  let facts: Facts = {
    ...known,
    ...patchEdits,
    inspection: observed(namedFiles, known) ?? null,
    measurements,
    checks: compareChecks(measurements?.checks ?? [], known.capture?.patch?.files ?? [], patchEdits.edits),
  };
  for (const probe of PROBES) {
    const data = observed(probe, known);
    if (data === undefined) continue;
    facts = { ...facts, checks: facts.checks.map((check) => probe.amend?.(data, check, facts) ?? check) };
  }
  return facts;
}

export function findingsOf(probes: Probe<unknown, never>[], facts: Facts): Reason[] {
  // A lost test is often the effect of an edit that an experiment names, and the cause comes first.
  const inOrder = probes.toSorted((a, b) => Number(a === edits) - Number(b === edits));
  return inOrder.flatMap((probe) => {
    const data = observed(probe, facts);
    return data === undefined ? [] : (probe.findings?.(data, facts) ?? []);
  });
}
