// Reads what a run stored, in today's form or in that of the first release.
import { readFileSync } from 'node:fs';
import path from 'node:path';
import * as z from 'zod/mini';
import type { RunState } from '../judge/choose.ts';
import { resolveSettings } from '../settings/resolve.ts';
import { nullIfMissing } from '../system/files.ts';
import { type Candidate, candidateSchema, PATCH_FILE } from '../verdict/candidate.ts';
import { captureSchema, NOTHING_CAPTURED } from '../verdict/capture.ts';
import { NO_TESTIMONY } from '../verdict/report.ts';
import { newTask, taskSchema } from '../verdict/task.ts';
import { evidenceSchema } from '../verify/probes/index.ts';
import { fromSlots, slotsSchema } from './earlier-evidence.ts';
import { FILES, readChecked } from './run-folder.ts';

const runFileSchema = z.object({
  schemaVersion: z.literal(1),
  task: taskSchema,
  candidates: z.array(candidateSchema),
});

export const evidenceFile = (out: string, id: string): string => path.join(out, FILES.evidence, `${id}.json`);

export const firstAttemptSchema = z.pick(candidateSchema, {
  worker: true,
  workerFault: true,
  answeredBlind: true,
  testimony: true,
  capture: true,
});
const firstWorkSchema = z.object({
  ...z.pick(taskSchema, { run: true, base: true, notes: true }).shape,
  ...firstAttemptSchema.shape,
  capture: z.nullable(captureSchema),
});

/** The first release kept one attempt whole, and of the others only how they ended. */
export function fromFirstAttempt(kept: z.infer<typeof firstAttemptSchema>): Candidate[] {
  const { worker, workerFault, answeredBlind, testimony, capture } = kept;
  const whole = { workerFault, answeredBlind, testimony, capture };
  const only = { id: '1', parent: null, workerNumber: 1, patchFile: capture.patch && FILES.patch, worker, ...whole };
  if (!worker || worker.history.length < 2) return [only];
  return worker.history.map(({ ending, outcome, patch, kept: isKept }, index) => ({
    ...only,
    id: String(index + 1),
    parent: index ? String(index) : null,
    patchFile: patch && PATCH_FILE.test(patch) ? patch : null,
    worker: { ...worker, ending, attempts: index + 1, history: [] },
    ...(!isKept && { testimony: NO_TESTIMONY, capture: NOTHING_CAPTURED, passedOver: { outcome } }),
  }));
}

/** The first release stored the task's words only in the brief. */
function promptInBrief(out: string): string {
  try {
    return (
      /^# Task\n\n(.*?)\n\n# (Context|Terms)\n/s.exec(readFileSync(path.join(out, FILES.prompt), 'utf8'))?.[1] ?? ''
    );
  } catch {
    return '';
  }
}

async function readFirstForm(out: string): Promise<Omit<RunState, 'evidence'>> {
  const { run, base, notes, capture, ...attempt } = await readChecked(path.join(out, FILES.work), firstWorkSchema);
  const { settings } = resolveSettings([], 'deliver');
  const task = { ...newTask(run, settings, attempt.worker), base, notes, prompt: promptInBrief(out) };
  return { task, candidates: capture ? fromFirstAttempt({ ...attempt, capture }) : [] };
}

/** The evidence that can be read. What cannot is measured again, or taken from the verdict. */
export async function readEvidence(out: string, candidates: Candidate[]): Promise<RunState['evidence']> {
  const evidence: RunState['evidence'] = {};
  for (const { id, capture } of candidates) {
    const stored = await readChecked(evidenceFile(out, id), z.union([z.array(z.unknown()), slotsSchema])).catch(
      () => null,
    );
    const found = evidenceSchema.safeParse(
      !stored || Array.isArray(stored) ? stored : fromSlots(stored, capture.patch?.tree ?? ''),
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
