// What CI and commit statuses say of a commit. Reading GitHub Actions takes `actions: read`.

import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import type { ReadableStream } from 'node:stream/web';
import { type FailedStep, readFailedStep } from './ci-log.ts';
import { call, listAll, repeatableCall } from './client.ts';
import { isFailure } from './conversation/event.ts';
import { statusOf } from './failures.ts';
import { type ForgeAccess, isGitea } from './forge.ts';

const MOST_JOBS = 20;
const MOST_LOGS = 5;
/** Other events run on the commit too, such as the review that started us, and are no CI. */
const CI_EVENTS = ['push', 'pull_request', 'pull_request_target'];

export interface Status {
  name: string;
  state: 'pending' | 'success' | 'failure' | 'error';
  url: string;
}

/** The latest status of each name. */
export async function listStatuses(access: ForgeAccess, ref: string): Promise<Status[]> {
  const all = await listAll(access, 'repos.listCommitStatusesForRef', { ref });
  const latest = new Map(all.sort((a, b) => a.id - b.id).map((status) => [status.context.toLowerCase(), status]));
  return [...latest.values()].map((status) => ({
    name: status.context,
    // Gitea calls it `status`.
    state: (status.state ?? (status as unknown as { status: string }).status) as Status['state'],
    url: status.target_url ?? '',
  }));
}

/** `description` holds at most 140 characters. */
export async function createStatus(access: ForgeAccess, sha: string, status: Status, description: string) {
  // GitHub refuses a description with a character of four bytes, such as an emoji.
  const plain = description.replace(/[\u{10000}-\u{10ffff}]/gu, '?');
  const request = { sha, context: status.name, state: status.state, target_url: status.url, description: plain };
  await repeatableCall(access, 'repos.createCommitStatus', request);
}

export interface CiRun {
  id: number;
  name: string;
}

/** Each workflow's latest run on this commit. */
async function latestRuns(access: ForgeAccess, sha: string) {
  if (isGitea(access)) return [];
  const all = await listAll(access, 'actions.listWorkflowRunsForRepo', { head_sha: sha });
  const runs = all.filter(({ event }) => CI_EVENTS.includes(event)).sort((a, b) => a.id - b.id);
  const latest = new Map(runs.map((run) => [`${run.workflow_id} ${run.event}`, run]));
  return [...latest.values()].map(({ id, name, conclusion }) => ({ id, name: name ?? 'CI', conclusion }));
}

export async function failedRuns(access: ForgeAccess, sha: string): Promise<CiRun[]> {
  return (await latestRuns(access, sha)).filter(({ conclusion }) => isFailure(conclusion));
}

export interface CiResult {
  name: string;
  state: 'green' | 'pending' | 'unapproved' | 'red';
}

function resultOf({ name, conclusion }: { name: string; conclusion: string | null }): CiResult {
  if (!conclusion || conclusion === 'pending') return { name, state: 'pending' };
  if (conclusion === 'action_required') return { name, state: 'unapproved' };
  return { name, state: ['success', 'neutral', 'skipped'].includes(conclusion) ? 'green' : 'red' };
}

/** All that reports on a commit, required or not, except the workflow run that we are part of. */
export async function ciResults(access: ForgeAccess, ref: string): Promise<CiResult[]> {
  const runs = await latestRuns(access, ref);
  const checks = await listAll(access, 'checks.listForRef', { ref });
  return [
    ...runs.filter(({ id }) => String(id) !== access.runId),
    // A workflow run speaks for its jobs, also for those that have not started.
    ...checks.filter(({ app }) => app?.slug !== 'github-actions'),
    ...(await listStatuses(access, ref)).map(({ name, state }) => ({ name, conclusion: state })),
  ].map(resultOf);
}

async function readLog(access: ForgeAccess, id: number, redact: (line: string) => string): Promise<FailedStep> {
  const request = { job_id: id, request: { parseSuccessResponseBody: false } };
  const data = await call(access, 'actions.downloadJobLogsForWorkflowRun', request);
  const input = Readable.fromWeb(data as ReadableStream);
  return readFailedStep(createInterface({ input, crlfDelay: Infinity }), redact).finally(() => input.destroy());
}

/** `excerpt` is empty when the log was not read. */
export async function failedJobs(access: ForgeAccess, runs: CiRun[], redact: (line: string) => string) {
  const ids = new Map<string, number>();
  for (const run of runs) {
    for (const job of await listAll(access, 'actions.listJobsForWorkflowRun', { run_id: run.id })) {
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

/** The artifact client's own listing stops at 1,000. */
export const listArtifacts = (access: ForgeAccess, runId: number) =>
  listAll(access, 'actions.listWorkflowRunArtifacts', { run_id: runId });

/** False when the run has ended already. This takes `actions: write`. */
export function cancelRun(access: ForgeAccess, runId: number): Promise<boolean> {
  const cancelling = repeatableCall(access, 'actions.cancelWorkflowRun', { run_id: runId });
  return cancelling.then(
    () => true,
    (error) => (statusOf(error) === 409 ? false : Promise.reject(error)),
  );
}
