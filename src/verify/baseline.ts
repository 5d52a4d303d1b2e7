import * as z from 'zod/mini';
import type { RunContext } from '../commands/context.ts';
import { namesExpectedFile, wordsOf } from '../commands/paths.ts';
import type { SetupResult } from '../commands/setup.ts';
import type { Settings } from '../settings/table.ts';
import { describeDoubt, describeNotFound } from '../verdict/doubts.ts';
import { casesOf, findDoubt, isRed, ranNoTests } from '../verdict/evidence/runs.ts';
import { type CheckRun, checkRunSchema } from '../verdict/reading.ts';
import { listed, Refusal } from '../verdict/reasons.ts';

/** One visit to a tree: its setup, and a run of each check unless that failed. */
export interface Round {
  failure: SetupResult['failure'];
  /** By each check's place in `verify`. Null for one that was not run. */
  runs: (CheckRun | null)[];
  /** Committed files that install or setup rewrote. */
  changedBySetup?: string[];
}

export const roundSchema: z.ZodMiniType<Round> = z.object({
  failure: z.nullable(z.looseObject({ command: z.string(), message: z.string() })),
  runs: z.array(z.nullable(checkRunSchema)),
  changedBySetup: z.optional(z.array(z.string())),
});

/** The ways in which a check, or its output, spells the thing that it could not find. */
function spellingsOfMissing(command: string, { notFound, tail }: CheckRun): string[] {
  if (!notFound?.subject) return [];
  if (notFound.kind === 'script' || notFound.kind === 'target') return ['package.json', 'Makefile'];
  return wordsOf(`${command} ${tail}`).filter((word) => word.endsWith(notFound.subject));
}

export function refuseMissingChecks(runs: (CheckRun | null | undefined)[], settings: Settings): void {
  const remedy = 'If the task is to write that script, name it in expect-files.';
  const problems = settings.verify.flatMap((command, index) => {
    const run = runs[index];
    if (!run?.notFound || namesExpectedFile(spellingsOfMissing(command, run), settings)) return [];
    return [`On the base, ${describeNotFound(command, run.notFound)} ${remedy}`];
  });
  if (problems.length > 0) throw new Refusal('check-not-found', ...problems);
}

/** Says now, while the remedy is still cheap, what a red base will mean for the verdict. */
export function warnOfRedBase({ runs }: Round, { settings, progress }: RunContext): void {
  for (const [index, run] of runs.entries()) {
    if (!run || !isRed(run) || run.notFound || ranNoTests(run)) continue;
    const doubt = findDoubt(run);
    const risk = `"${settings.verify[index]}" is red on the base, and unless the patch makes it green the run will be unverified.`;
    if (doubt) progress.warn(`${risk} ${describeDoubt(doubt)}`);
    else progress.info(`already failing: ${listed(casesOf(run, 'failed').map(({ id }) => id))}`);
  }
}
