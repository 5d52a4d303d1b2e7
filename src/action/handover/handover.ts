// Any job can upload an artifact under any name, but only a job can set its own outputs. So each job hands on its
// artifact's id and the digest of the file that matters. Nothing more: an output that holds a secret is dropped.
import path from 'node:path';
import * as z from 'zod/mini';
import { readChecked } from '../../state/run-folder.ts';
import { sha256Of } from '../../system/files.ts';
import { Refusal } from '../../verdict/reasons.ts';
import { setOutput } from '../runner/display.ts';
import type { Step } from '../step.ts';
import { type Artifact, download } from './artifacts.ts';

type Sender = 'plan' | 'baseline' | 'work' | 'verify' | 'judge' | 'together';

export interface Handover {
  sender: Sender;
  attempt: number;
  /** Null when the job began and never got to its upload. */
  sealed: { id: number; digest: string } | null;
}

const needsSchema = z.record(
  z.string(),
  z.object({ result: z.optional(z.string()), outputs: z.nullish(z.object({ handover: z.optional(z.string()) })) }),
);

export function parseHandover(sender: Sender, text: string): Handover | null {
  const [, attempt, id, digest] = /^(\d+)(?:\/(\d+)\/([0-9a-f]{64}))?$/.exec(text) ?? [];
  return attempt ? { sender, attempt: Number(attempt), sealed: digest ? { id: Number(id), digest } : null } : null;
}

export const promiseHandover = (step: Step): void => setOutput('handover', step.attempt);

export async function handOver(step: Step, { id }: Artifact, file: string): Promise<void> {
  setOutput('handover', `${step.attempt}/${id}/${await sha256Of(file)}`);
}

function neededJobs({ settings }: Step): z.infer<typeof needsSchema> {
  try {
    return needsSchema.parse(JSON.parse(settings.needs ?? ''));
  } catch {
    throw new Refusal(
      'invalid-settings',
      `stage: ${settings.stage} follows other jobs. Set needs to \${{ toJSON(needs) }}.`,
    );
  }
}

/** By the job's name, so that no job can speak for another. */
export const handoverFrom = (step: Step, sender: Sender): Handover | null =>
  parseHandover(sender, neededJobs(step)[sender]?.outputs?.handover ?? '');

/** False when the workflow has no such job, or skipped it. */
export const hasRun = (step: Step, sender: Sender): boolean =>
  (neededJobs(step)[sender] ?? { result: 'skipped' }).result !== 'skipped';

export function lostJob(step: Step, sender: Sender): Refusal {
  const job = neededJobs(step)[sender];
  if (!job) return new Refusal('invalid-settings', `This job needs one that is named ${sender}. Add it to its needs.`);
  const { result } = job;
  const ended = result && result !== 'success' ? `ended as "${result}" and ` : '';
  const message = `The ${sender} job ${ended}handed nothing over: it failed, timed out or lost its runner. Read its log, then re-run it.`;
  return new Refusal('interrupted', message);
}

/** The folder that a job handed over, once `file` in it has proved to be the one that it sent. */
export async function receive(step: Step, { sender, sealed }: Handover, file: string): Promise<string> {
  const dir = sealed && (await download(sealed.id, step.out));
  if (dir && (await sha256Of(path.join(dir, file)).catch(() => null)) === sealed.digest) return dir;
  throw new Refusal('artifact-rejected', `${file} is not as the ${sender} job left it. Start a new run.`);
}

export async function receiveJson<T>(step: Step, from: Handover, file: string, schema: z.ZodMiniType<T>): Promise<T> {
  return readChecked(path.join(await receive(step, from, file), file), schema);
}
