import type { Redactor } from '../system/redactor.ts';
import type { Verdict } from '../verdict/schema.ts';

/** Ids and hashes stay whole, even where a withheld variable happens to hold one. */
export function redactVerdict(verdict: Verdict, redactor: Redactor): Verdict {
  const { outcome, base, patch, run } = verdict;
  return {
    ...redactor.data(verdict),
    outcome,
    base,
    patch: patch && { ...patch, files: redactor.data(patch.files) },
    run: { ...run, title: run.title && redactor.text(run.title) },
  };
}
