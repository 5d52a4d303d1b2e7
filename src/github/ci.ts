// What failed in GitHub Actions. Reading it takes `actions: read`.
import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import type { ReadableStream } from 'node:stream/web';
import { type FailedStep, readFailedStep } from './ci-log.ts';
import { createClient } from './client.ts';
import { isFailure } from './conversation/event.ts';
import { type ForgeAccess, isGitea, repoOf } from './forge.ts';

const MOST_JOBS = 20;
const MOST_LOGS = 5;
/** Other events run on the commit too, such as the review that started us, and are no CI. */
const CI_EVENTS = ['push', 'pull_request', 'pull_request_target'];

export interface CiRun {
  id: number;
  name: string;
}

/** `excerpt` is empty when the log was not read. */
export type FailedJob = FailedStep & { name: string };

/** The workflows whose latest run on this commit failed. */
export async function failedRuns(access: ForgeAccess, sha: string): Promise<CiRun[]> {
  if (isGitea(access)) return [];
  const { actions } = createClient(access).rest;
  const { data } = await actions.listWorkflowRunsForRepo({ ...repoOf(access), head_sha: sha, per_page: 100 });
  const runs = data.workflow_runs.filter(({ event }) => CI_EVENTS.includes(event)).sort((a, b) => a.id - b.id);
  const latest = new Map(runs.map((run) => [`${run.workflow_id} ${run.event}`, run]));
  return [...latest.values()]
    .filter(({ conclusion }) => isFailure(conclusion))
    .map(({ id, name }) => ({ id, name: name ?? 'CI' }));
}

async function readLog(access: ForgeAccess, id: number, redact: (line: string) => string): Promise<FailedStep> {
  const { data } = await createClient(access).rest.actions.downloadJobLogsForWorkflowRun({
    ...repoOf(access),
    job_id: id,
    request: { parseSuccessResponseBody: false },
  });
  const input = Readable.fromWeb(data as ReadableStream);
  return readFailedStep(createInterface({ input, crlfDelay: Infinity }), redact).finally(() => input.destroy());
}

export async function failedJobs(
  access: ForgeAccess,
  runs: CiRun[],
  redact: (line: string) => string,
): Promise<FailedJob[]> {
  const { paginate, rest } = createClient(access);
  const ids = new Map<string, number>();
  for (const run of runs) {
    const request = { ...repoOf(access), run_id: run.id, per_page: 100 };
    for (const job of await paginate(rest.actions.listJobsForWorkflowRun, request)) {
      if (isFailure(job.conclusion)) ids.set(`${run.name} / ${job.name}`, job.id);
    }
  }
  const unread = { command: null, excerpt: '' };
  return Promise.all(
    [...ids].slice(0, MOST_JOBS).map(async ([name, id], index) => ({
      name,
      // A log expires, and a job whose runner was lost has none.
      ...(index < MOST_LOGS ? await readLog(access, id, redact).catch(() => unread) : unread),
    })),
  );
}
