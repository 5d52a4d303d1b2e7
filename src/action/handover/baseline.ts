// The baseline job ends before any worker starts, and later jobs get its result from it directly, never through `work`.
import { cp } from 'node:fs/promises';
import path from 'node:path';
import * as z from 'zod/mini';
import { FILES, readChecked } from '../../state/run-folder.ts';
import { nullIfMissing, writeJson } from '../../system/files.ts';
import { type ReasonCode, Refusal } from '../../verdict/reasons.ts';
import { type Round, roundSchema } from '../../verify/baseline.ts';
import type { Step } from '../step.ts';
import { uploadRun } from './artifacts.ts';
import { handOver, handoverFrom, hasRun, lostJob, receive } from './handover.ts';

const BASELINE_FILE = 'baseline.json';

const resultSchema = z.union([
  z.object({ round: roundSchema }),
  z.object({ code: z.string(), messages: z.array(z.string()) }),
]);

export async function sendBaseline(step: Step, task: string, result: z.infer<typeof resultSchema>): Promise<void> {
  const file = path.join(step.out, BASELINE_FILE);
  writeJson(file, result);
  await handOver(step, await uploadRun(step, task, 'baseline'), file);
}

/** Undefined where there was no baseline job. Throws a Refusal when that job refused the task, or was lost. */
export async function receiveBaseline(step: Step, { withLogs }: { withLogs: boolean }): Promise<Round | undefined> {
  if (!hasRun(step, 'baseline')) return undefined;
  const handover = handoverFrom(step, 'baseline');
  if (!handover) throw lostJob(step, 'baseline');
  const dir = await receive(step, handover, BASELINE_FILE);
  if (withLogs) {
    await cp(path.join(dir, FILES.logs), path.join(step.out, FILES.logs), { recursive: true }).catch(nullIfMissing);
  }
  const result = await readChecked(path.join(dir, BASELINE_FILE), resultSchema);
  if ('round' in result) return result.round;
  throw new Refusal(result.code as ReasonCode, ...result.messages);
}
