import { mkdirSync } from 'node:fs';
import type { Settings } from '../settings/table.ts';
import { NOTHING_CAPTURED } from '../verdict/capture.ts';
import { judge } from '../verdict/judge.ts';
import type { Reason } from '../verdict/reasons.ts';
import type { Verdict } from '../verdict/schema.ts';
import { firstFacts, newRun } from './first-facts.ts';
import { writeVerdict } from './run-folder.ts';

export interface StoppedRun {
  settings: Settings;
  asker?: string;
  reasons: Reason[];
  /** An unfinished verdict of the same run, whose patch and worker are kept. */
  from?: Verdict;
}

/** A final verdict for a run that was refused or skipped, or whose job was lost. */
export function writeStoppedRun(out: string, { settings, asker, reasons, from }: StoppedRun): Verdict {
  const run = { ...(from?.run ?? newRun(settings, asker)), finishedAt: new Date().toISOString() };
  const holdsSecret = from?.reasons.some(({ code }) => code === 'secret-in-patch') ?? false;
  const verdict = judge({
    ...firstFacts(run, settings, from?.worker),
    ...(from && {
      base: from.base,
      capture: { ...NOTHING_CAPTURED, patch: from.patch, excluded: from.excluded, saved: from.saved, holdsSecret },
    }),
    final: true,
    stops: reasons,
  });
  mkdirSync(out, { recursive: true });
  writeVerdict(out, { ...verdict, claims: from?.claims ?? null });
  return { ...verdict, claims: from?.claims ?? null };
}
