import type * as z from 'zod/mini';
import type { Comparison } from '../../verdict/evidence/compare.ts';
import { split } from '../../verdict/evidence/identity.ts';
import { casesOf } from '../../verdict/evidence/runs.ts';
import type { Facts } from '../../verdict/facts.ts';
import type { CheckRun, TestCase } from '../../verdict/reading.ts';
import type { Reason } from '../../verdict/reasons.ts';
import type { Patch } from '../edits/changed-files.ts';
import type { Lab } from '../lab.ts';

export const NOT_NEEDED = Symbol('not needed');

/** One question about a patch. `Given` is what a probe needs from its run beyond the lab, such as the hidden files. */
export interface Probe<T = unknown, Given = void> {
  /** Stored with its observation, so it never changes. */
  name: string;
  schema: z.ZodMiniType<T>;
  /** `facts` hold what the probes before it have observed. */
  observe(lab: Lab, patch: Patch, facts: Facts, given: Given): Promise<T | typeof NOT_NEEDED>;
  /** Pure. */
  findings?(data: T, facts: Facts): Reason[];
  /** Corrects the comparison of one check: a fix that is none, or a failure that is not the patch's. Pure. */
  amend?(data: T, check: Comparison, facts: Facts): Comparison;
}

/** Undefined when it was not measured. */
export function observed<T>(probe: Pick<Probe<T>, 'name' | 'schema'>, { evidence }: Pick<Facts, 'evidence'>) {
  return evidence.find((observation) => observation.probe === probe.name)?.data as T | undefined;
}

/** What fails in this run of an experiment, and not with the patch. */
export const newFailures = (run: CheckRun, { last, keyOf }: Comparison): TestCase[] =>
  split(casesOf(run, 'failed'), casesOf(last, 'failed'), keyOf).only;
