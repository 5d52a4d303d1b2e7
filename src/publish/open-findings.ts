// A follow-up measures the whole pull request again. These are the findings that it would otherwise forget.
import * as z from 'zod/mini';
import type { Settings } from '../settings/table.ts';
import { digestOf } from '../system/files.ts';
import { hasReason, meaningOf, shortened, weightOf } from '../verdict/reasons.ts';
import type { Verdict } from '../verdict/schema.ts';

export const openFindingSchema = z.object({
  code: z.string(),
  message: z.string(),
  /** Digests of the settings that found it. Without them it is unfinished work, which no check can rule out. */
  foundBy: z.optional(z.array(z.string())),
  /** For `nothing-fixed`, which can rest on that worker's word: the old failures. It stands while they all do. */
  stillRed: z.optional(z.array(z.string())),
  /** The follow-up that was left unfinished, when it was not the original task. */
  request: z.optional(z.string()),
});
export type OpenFinding = z.infer<typeof openFindingSchema>;

function digestsFor(code: string, settings: Settings): string[] {
  const values = meaningOf({ code }).foundBy?.(settings) ?? settings.verify;
  return values.map((value) => digestOf(value).slice(0, 8));
}

const saysUnfinished = (reason: { code: string }): boolean => meaningOf(reason).carriesOver === 'until-finished';

export const isUnfinished = (verdict: Verdict): boolean => verdict.stranded || verdict.reasons.some(saysUnfinished);

function unfinished(verdict: Verdict, request?: string): OpenFinding {
  const why = verdict.reasons.filter((reason) => meaningOf(reason).ofWorker || saysUnfinished(reason));
  return {
    code: hasReason(verdict, 'completion-unknown') ? 'completion-unknown' : 'unfinished',
    message: shortened(why.map(({ message }) => message).join(' '), 1000) || 'The worker did not finish.',
    request,
  };
}

/** What this verdict holds against its patch. */
export function openFindingsOf(verdict: Verdict, settings: Settings, request?: string): OpenFinding[] {
  const measured = verdict.reasons.filter((reason) => weightOf(reason) !== 'note' && !meaningOf(reason).carriesOver);
  const findings = measured.map(({ code, message }) => ({
    code,
    message: shortened(message, 300),
    foundBy: digestsFor(code, settings),
    stillRed: code === 'nothing-fixed' ? verdict.verification?.tests.preexisting.slice(0, 10) : undefined,
  }));
  return isUnfinished(verdict) ? [unfinished(verdict, request), ...findings] : findings;
}

/** Unfinished work is settled only by a worker that is told to finish it, and a finding by the settings that found it. */
export function unsettled(findings: OpenFinding[], settings: Settings, continuing: boolean): OpenFinding[] {
  return findings.flatMap(({ stillRed, ...finding }) => {
    if (!finding.foundBy) return continuing ? [] : [finding];
    const now = digestsFor(finding.code, settings);
    if (finding.foundBy.some((digest) => !now.includes(digest))) return [finding];
    return stillRed?.length ? [{ ...finding, stillRed }] : [];
  });
}

/** Those of the unsettled findings that this verdict neither answers nor repeats. */
export function standing(findings: OpenFinding[], verdict: Verdict): OpenFinding[] {
  const red = hasReason(verdict, 'nothing-fixed') ? [] : (verdict.verification?.tests.preexisting ?? []);
  return findings.filter(({ stillRed = [] }) => stillRed.every((test) => red.includes(test)));
}
