import { messageOf } from '../system/errors.ts';
import { type Reason, Refusal } from '../verdict/reasons.ts';
import { StorageFull } from './handover/artifacts.ts';
import type { Step } from './step.ts';

/** What a verdict says about something that was thrown. */
export function reasonsOf(error: unknown, { signal }: Step): Reason[] {
  if (signal.aborted) return [{ code: 'interrupted', message: 'The job was cancelled. Run it again.' }];
  if (error instanceof Refusal) return error.reasons;
  if (error instanceof StorageFull)
    return [{ code: 'internal', message: `Nothing can be uploaded: ${error.message}.` }];
  return [{ code: 'internal', message: `The step could not go on (${messageOf(error)}). Run it again.` }];
}
