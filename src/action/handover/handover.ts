// Any job can upload an artifact under any name, but only a job can set its own outputs. So each job hands on its
// artifact's id and the digest of the file that matters. Nothing more: an output that holds a secret is dropped.
import path from 'node:path';
import * as z from 'zod/mini';
import { sha256Of } from '../../system/files.ts';
import { orElse } from '../../system/or-else.ts';
import { invalidSettings, Refusal } from '../../verdict/reasons.ts';
import { setOutput } from '../runner/display.ts';
import type { Step } from '../step.ts';
import { type Artifact, download } from './artifacts.ts';

type Sender = 'plan' | 'baseline' | 'work' | 'verify' | 'judge' | 'together';

const needsSchema = z.record(
  z.string(),
  z.object({ result: z.optional(z.string()), outputs: z.nullish(z.object({ handover: z.optional(z.string()) })) }),
);

/** `sealed` is null when the job began and never got to its upload. */
export function parseHandover(text: string) {
  const [, attempt, id, digest] = /^(\d+)(?:\/(\d+)\/([0-9a-f]{64}))?$/.exec(text) ?? [];
  return attempt ? { attempt: Number(attempt), sealed: digest ? { id: Number(id), digest } : null } : null;
}

export const promiseHandover = (step: Step): void => setOutput('handover', step.attempt);

export async function handOver(step: Step, { id }: Artifact, file: string): Promise<void> {
  setOutput('handover', `${step.attempt}/${id}/${await sha256Of(file)}`);
}

/** By the job's name, so that no job can speak for another. */
function neededJob({ settings }: Step, sender: Sender) {
  const jobs = orElse(() => needsSchema.parse(JSON.parse(settings.needs ?? '')), null);
  if (jobs) return jobs[sender];
  const message = `stage: ${settings.stage} follows other jobs. Set needs to \${{ toJSON(needs) }}.`;
  throw invalidSettings(message);
}

export const handoverFrom = (step: Step, sender: Sender) =>
  parseHandover(neededJob(step, sender)?.outputs?.handover ?? '');

/** False when the workflow has no such job, or skipped it. */
export const hasRun = (step: Step, sender: Sender): boolean =>
  (neededJob(step, sender) ?? { result: 'skipped' }).result !== 'skipped';

export function lostJob(step: Step, sender: Sender): Refusal {
  const job = neededJob(step, sender);
  if (!job) return invalidSettings(`This job needs one that is named ${sender}. Add it to its needs.`);
  const { result } = job;
  const ended = result && result !== 'success' ? `ended as "${result}" and ` : '';
  const message = `The ${sender} job ${ended}handed nothing over: it failed, timed out or lost its runner. Read its log, then re-run it.`;
  return new Refusal('interrupted', message);
}

/** The folder that a job handed over, once `file` in it has proved to be the one that it sent. */
export async function receive(step: Step, sender: Sender, file: string, handover = handoverFrom(step, sender)) {
  if (!handover) throw lostJob(step, sender);
  const { sealed } = handover;
  const dir = sealed && (await download(sealed.id, step.out));
  if (dir && (await sha256Of(path.join(dir, file)).catch(() => null)) === sealed.digest) return dir;
  throw new Refusal('artifact-rejected', `${file} is not as the ${sender} job left it. Start a new run.`);
}
