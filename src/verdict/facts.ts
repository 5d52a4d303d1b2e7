import type { Candidate, Evidence } from './candidate.ts';
import type { Capture } from './capture.ts';
import type { Inspection, Measurements } from './measurements.ts';
import { NO_TESTIMONY } from './report.ts';
import type { Task } from './task.ts';

export type { Policy } from './task.ts';

/** A task, a candidate and its evidence side by side, as the rules read them. */
export interface Facts extends Task, Pick<Candidate, 'workerFault' | 'answeredBlind' | 'testimony'> {
  capture: Capture | null;
  inspection: Inspection | null;
  measurements: Measurements | null;
}

const NOTHING = { workerFault: null, answeredBlind: false, testimony: NO_TESTIMONY, capture: null };

export function factsOf(task: Task, candidate: Candidate | null, evidence: Evidence | null): Facts {
  return { ...task, ...(candidate ?? NOTHING), ...(evidence ?? { inspection: null, measurements: null }) };
}
