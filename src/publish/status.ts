// The verdict as a commit status. The end of its link holds the outcome and the run, for a later job to read.

import { mayWrite } from '../github/access.ts';
import { createStatus, listStatuses, type Status } from '../github/ci.ts';
import { newestCommit } from '../github/commits.ts';
import { explainFailure, failureCode, ifDenied } from '../github/failures.ts';
import { type ForgeAccess, repositoryUrl } from '../github/forge.ts';
import type { Pull } from '../github/pulls.ts';
import { listApprovers } from '../github/pulls.ts';
import { isAcceptable, statusLine } from '../render/advice.ts';
import type { Settings } from '../settings/table.ts';
import { type DeliveryJob, hasNote, note } from './job.ts';

/** `outcome` and `run` are null while it is pending. */
type OwnStatus = Status & { outcome: string | null; run: string | null };

export const postsStatus = ({ statusName, publish }: Settings): boolean =>
  statusName.toLowerCase() !== 'none' && publish !== 'none';

const linkOf = (access: ForgeAccess, sha: string): string => access.runUrl ?? `${repositoryUrl(access)}/commit/${sha}`;

/** Null when the commit has none, or the token may not see it. */
export async function ownStatus(access: ForgeAccess, settings: Settings, sha: string): Promise<OwnStatus | null> {
  const statuses = postsStatus(settings) ? await listStatuses(access, sha).catch(ifDenied([])) : [];
  const status = statuses.find(({ name }) => name.toLowerCase() === settings.statusName.toLowerCase());
  if (!status) return null;
  const facts = new URLSearchParams(status.url.split('#')[1]);
  return { ...status, outcome: facts.get('outcome'), run: facts.get('run') };
}

/** Someone with write access who approves `pull.headSha`, and wrote neither that commit nor the pull request. */
export async function acceptedBy(access: ForgeAccess, pull: Pull): Promise<string | undefined> {
  const approvers = await listApprovers(access, pull);
  if (approvers.length === 0) return undefined;
  const authors = [pull.author.login, (await newestCommit(access, pull.headSha)).author];
  for (const approver of approvers) {
    if (!authors.includes(approver.login) && (await mayWrite(access, approver))) return approver.login;
  }
  return undefined;
}

export async function markRunning(access: ForgeAccess, settings: Settings, sha: string): Promise<void> {
  if (!postsStatus(settings)) return;
  const status = { name: settings.statusName, url: linkOf(access, sha), state: 'pending' } as const;
  await createStatus(access, sha, status, 'The checks are running.').catch(ifDenied(null));
}

async function post(job: DeliveryJob, sha: string, outcome: string, description: string): Promise<void> {
  const { access, settings, verdict, delivery, links } = job;
  if (!postsStatus(settings)) return;
  const state = outcome === 'passed' || links.acceptedBy ? 'success' : outcome === 'error' ? 'error' : 'failure';
  const url = `${linkOf(access, sha)}#${new URLSearchParams({ outcome, run: verdict.run.id })}`;
  await createStatus(access, sha, { name: settings.statusName, state, url }, description).catch((error) => {
    if (failureCode(error) !== 'permission-denied') delivery.problems.push(explainFailure('set the status', error));
    else lacksPermission(job, 'no-status', 'For the verdict as a commit status, grant "statuses: write".');
  });
}

/** A follow-up does not repeat what the pull request's first run said. */
export function lacksPermission(job: DeliveryJob, code: string, message: string): void {
  if (!hasNote(job, code) && (job.target?.judged || !job.target?.followUp)) note(job, code, message);
}

/** Sets the status of `sha`. An approval of `pull`'s head can turn it green. */
export async function postVerdict(job: DeliveryJob, sha: string, pull: Pull | null): Promise<void> {
  const { access, verdict, links } = job;
  // The status comes first. A review that arrives now then either finds it, or is found here.
  await post(job, sha, verdict.outcome, statusLine(verdict));
  if (!pull || !isAcceptable(verdict.outcome)) return;
  links.acceptedBy = await acceptedBy(access, pull);
  if (links.acceptedBy) await post(job, sha, verdict.outcome, statusLine(verdict, links.acceptedBy));
}

/** For a commit that was checked alone, on top of `parent`. It must not turn a red pull request green. */
export async function postVerdictAbove(job: DeliveryJob, sha: string, parent: string): Promise<void> {
  const below = await ownStatus(job.access, job.settings, parent);
  if (!below || below.outcome === 'passed') return postVerdict(job, sha, null);
  const description = 'This commit passed, but the commits below it had not. Comment "/codex judge" to judge them all.';
  return post(job, sha, 'unverified', description);
}

/** Brings the status in line with the reviews as they now stand. Gives who accepts the work, if anyone does. */
export async function followReviews(access: ForgeAccess, pull: Pull, status: OwnStatus): Promise<string | undefined> {
  if (!isAcceptable(status.outcome)) return undefined;
  const login = await acceptedBy(access, pull);
  if (login) {
    const description = `Accepted by ${login}. The verdict was ${status.outcome}.`;
    await createStatus(access, pull.headSha, { ...status, state: 'success' }, description);
  } else if (status.state === 'success') {
    const description = `The approval was withdrawn. The verdict is ${status.outcome}.`;
    await createStatus(access, pull.headSha, { ...status, state: 'failure' }, description);
  }
  return login;
}
