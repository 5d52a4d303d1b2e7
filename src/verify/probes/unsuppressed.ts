// Is an error gone, or only silenced? The checks are run without the suppressions that the patch adds.
import { type Comparison, isPassing, turnedGreen, withoutFixes } from '../../verdict/evidence/compare.ts';
import { type RunsByCheck, runsByCheckSchema } from '../../verdict/measurements.ts';
import { silencedErrors, silencedReasons } from '../../verdict/rules/silenced.ts';
import { entriesOf } from '../edits/suppressions.ts';
import { NOT_NEEDED, type Probe } from './probe.ts';

export const unsuppressed: Probe<RunsByCheck> = {
  name: 'unsuppressed',
  schema: runsByCheckSchema,

  /** A suppressed line of new code is free, so that alone needs no run unless an error of the base is gone. */
  async observe(lab, patch, { checks, suppressions }) {
    if (suppressions.length === 0) return NOT_NEEDED;
    const covered = new Set(suppressions.map(({ covers }) => covers));
    const mayHideError = (check: Comparison) =>
      covered.has('new-file') ||
      covered.has('old-code') ||
      (covered.has('assertion') && check.evidence.use !== 'lints') ||
      // A runner that counts its tests shows an early exit by itself.
      (covered.has('exit') && !check.last.reading?.counts) ||
      (turnedGreen(check) && (covered.has('old-file') || (covered.has('new-code') && check.old.length > 0)));
    const wanted = checks.filter((check) => isPassing(check) && mayHideError(check));
    const entries =
      wanted.length > 0 ? await entriesOf(lab.context.store, (await lab.partsOf(patch)).unsuppressed) : [];
    return (await lab.experiment(patch, { name: 'unsuppressed', entries, checks: wanted })).runs;
  },

  amend(runs, check) {
    const silenced = silencedErrors(check, runs[check.index]?.[0]);
    return silenced ? withoutFixes(check, silenced) : check;
  },

  findings: silencedReasons,
};
