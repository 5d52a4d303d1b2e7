import type { Candidate, Evidence } from './candidate.ts';
import type { Capture } from './capture.ts';
import type { Comparison } from './evidence/compare.ts';
import type { Inspection, Measurements, PatchEdits } from './measurements.ts';
import type { Task } from './task.ts';

/** A task, a candidate and its evidence side by side, as the rules read them. Null means not measured. */
export interface Facts
  extends Task,
    Pick<Candidate, 'workerFault' | 'answeredBlind' | 'testimony' | 'review' | 'testsPatch'>,
    PatchEdits {
  capture: Capture | null;
  evidence: Evidence;
  inspection: Inspection | null;
  measurements: Measurements | null;
  /** Each check that ran with the patch, compared with the base. */
  checks: Comparison[];
}
