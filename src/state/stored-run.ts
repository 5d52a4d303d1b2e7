import path from 'node:path';
import * as z from 'zod/mini';
import type { RunState } from '../judge/choose.ts';
import { nullIfMissing } from '../system/files.ts';
import { type Candidate, candidateSchema } from '../verdict/candidate.ts';
import { taskSchema } from '../verdict/task.ts';
import { evidenceSchema } from '../verify/probes/index.ts';
import { fromSlots, readFirstForm, slotsSchema } from './older-forms.ts';
import { FILES, readChecked } from './run-folder.ts';

const runFileSchema = z.object({
  schemaVersion: z.literal(1),
  task: taskSchema,
  candidates: z.array(candidateSchema),
});
const eitherEvidenceSchema = z.union([z.array(z.unknown()), slotsSchema]);

export const evidenceFile = (out: string, id: string): string => path.join(out, FILES.evidence, `${id}.json`);

/** The evidence that can be read. What cannot is measured again, or taken from the verdict. */
export async function readEvidence(out: string, candidates: Candidate[]): Promise<RunState['evidence']> {
  const evidence: RunState['evidence'] = {};
  for (const { id, capture } of candidates) {
    const stored = await readChecked(evidenceFile(out, id), eitherEvidenceSchema).catch(() => null);
    if (!stored) continue;
    const found = evidenceSchema.safeParse(
      Array.isArray(stored) ? stored : fromSlots(stored, capture.patch?.tree ?? ''),
    );
    if (found.success) evidence[id] = found.data;
  }
  return evidence;
}

/** Throws an Error that names the file and its fault. */
export async function readRun(out: string): Promise<RunState> {
  const stored = await readChecked(path.join(out, FILES.run), runFileSchema).catch(nullIfMissing);
  const { task, candidates } = stored ?? (await readFirstForm(out));
  return { task, candidates, evidence: await readEvidence(out, candidates) };
}
