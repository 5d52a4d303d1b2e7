import { jobTokenLogin, ownLogin } from '../github/access.ts';
import { createOnce } from '../github/client.ts';
import { explainFailure, failureCode, ifDenied } from '../github/failures.ts';
import { type ForgeAccess, isGitea } from '../github/forge.ts';
import * as pulls from '../github/pulls.ts';
import { messageOf } from '../system/errors.ts';
import { withdrawAutoMerge } from './auto-merge.ts';
import { type DeliveryJob, hasNote, note } from './job.ts';
import { memoryOf } from './memory.ts';
import { bodyFor } from './pull-body.ts';
import { titleFor } from './wording.ts';

type Pull = pulls.Pull;

/** Gitea's way to mark a draft, and ours where GitHub offers none. */
const WIP = 'WIP: ';

const isDraft = (pull: Pull): boolean => pull.draft || pull.title.startsWith(WIP);
const lacksDrafts = (error: unknown): boolean => /draft pull requests are not supported/i.test(messageOf(error));

const mayBeReady = (job: DeliveryJob): boolean =>
  (job.verdict.outcome === 'passed' || Boolean(job.links.acceptedBy)) && !hasNote(job, 'conflicts');

function noteNoDrafts(job: DeliveryJob): void {
  const message = `This repository has no draft pull requests, so the title begins with "${WIP.trim()}" instead. Review it before merging.`;
  note(job, 'drafts-unavailable', message);
}

export function recordPull({ delivery }: DeliveryJob, pull: Pull, operation: 'created' | 'updated' | 'none'): void {
  delivery.pullRequest = { number: pull.number, url: pull.url, operation, draft: pull.draft };
}

export async function noteWaitingCi({ access, delivery }: DeliveryJob): Promise<void> {
  if (isGitea(access) || (await ownLogin(access)) !== jobTokenLogin(access)) return;
  const message =
    "The job's own token pushed this commit, so CI on pull_request waits for approval, and CI on push does not start. Set token or app-id to start CI unattended.";
  delivery.notes.push({ code: 'ci-needs-approval', message });
}

/** Call it before the push, so that work which did not pass is never on a pull request that can merge. */
export async function draftIfNeeded(job: DeliveryJob, pull: Pull, newPatch: boolean): Promise<Pull> {
  const { access, settings, verdict } = job;
  // A person who marked this very patch ready, knowing its verdict, has decided.
  const news = newPatch || memoryOf(pull)?.outcome !== verdict.outcome;
  const wanted = !mayBeReady(job) || settings.draft === 'always-true';
  if (news) await withdrawAutoMerge(access, pull);
  if (!news || !wanted || isDraft(pull)) return pull;
  try {
    if (!isGitea(access)) return await pulls.setDraft(access, pull, true);
  } catch (error) {
    if (!lacksDrafts(error) && failureCode(error) !== 'permission-denied') throw error;
    noteNoDrafts(job);
  }
  return pulls.editPull(access, pull, { title: WIP + pull.title });
}

export async function markReady(access: ForgeAccess, pull: Pull): Promise<Pull> {
  if (pull.title.startsWith(WIP)) return pulls.editPull(access, pull, { title: pull.title.slice(WIP.length) });
  return pull.draft ? pulls.setDraft(access, pull, false) : pull;
}

/** Only a draft that our verdict or a conflict caused is ours to lift. */
async function readyIfPassed(job: DeliveryJob, pull: Pull): Promise<Pull> {
  const { outcome = 'passed', conflicts } = memoryOf(pull) ?? {};
  const ourDraft = isDraft(pull) && (outcome !== 'passed' || conflicts);
  if (!ourDraft || !mayBeReady(job) || job.settings.draft !== 'false') return pull;
  const ready = await markReady(job.access, pull).catch(ifDenied(null));
  const message = 'This token may not take a pull request out of draft. Mark it ready for review yourself.';
  if (!ready) note(job, 'still-draft', message);
  return ready ?? pull;
}

/** Each is tried on its own, and none of them can cost the pull request. */
async function decorate({ access, settings, delivery }: DeliveryJob, pull: Pull): Promise<void> {
  const attempt = async (what: string, names: string[], act: typeof pulls.addLabels) => {
    if (names.length === 0) return;
    await act(access, pull, names).catch((error) => delivery.problems.push(explainFailure(what, error)));
  };
  await attempt('add the labels', settings.labels, async (...request) => {
    await pulls.addLabels(...request).catch(async (error) => {
      if (failureCode(error) !== 'label-missing') throw error;
      // One that cannot be created fails the request, and must not cost those that exist.
      for (const label of settings.labels) await attempt(`add the label ${label}`, [label], pulls.addLabels);
    });
  });
  const teams = settings.reviewers.filter((name) => name.includes('/'));
  const people = settings.reviewers.filter((name) => !name.includes('/'));
  await attempt('ask the reviewers', people, pulls.requestReviews);
  await attempt('ask the teams to review', teams, pulls.requestReviews);
  await attempt('add the assignees', settings.assignees, async (...request) => {
    const dropped = await pulls.addAssignees(...request);
    const message = `${dropped.join(', ')} could not be assigned. Give them access to the repository, or change assignees.`;
    if (dropped.length) delivery.problems.push({ code: 'not-assignable', message });
  });
}

export async function updatePull(job: DeliveryJob, found: Pull, base: string, pushed: boolean): Promise<void> {
  recordPull(job, found, pushed ? 'updated' : 'none');
  let pull = await readyIfPassed(job, found);
  // Without a title setting, a person's better title stays.
  const title = job.settings.title ? (pull.title.startsWith(WIP) ? WIP : '') + titleFor(job) : pull.title;
  const body = bodyFor(job, pull.headRef, pull);
  if (title !== pull.title || body !== pull.body || base !== pull.baseRef) {
    pull = await pulls.editPull(job.access, pull, { title, body, ...(base !== pull.baseRef && { base }) });
  }
  recordPull(job, pull, pushed ? 'updated' : 'none');
  // By the time of a follow-up, people may have taken labels and reviewers off on purpose.
  if (!job.target?.followUp) await decorate(job, pull);
}

export async function openPull(job: DeliveryJob, head: string, base: string): Promise<void> {
  const { access, settings } = job;
  const draft = !mayBeReady(job) || settings.draft !== 'false';
  const title = titleFor(job);
  const find = async () => (await pulls.listPulls(access, 'open', head))[0];
  const create = (fields: { title: string; draft: boolean }) =>
    createOnce(access, () => pulls.createPull(access, { head, base, body: bodyFor(job, head), ...fields }), find);
  const markedByTitle = { title: WIP + title, draft: false };

  let pull: Pull;
  try {
    pull = await create(draft && isGitea(access) ? markedByTitle : { title, draft });
  } catch (error) {
    const rival = /already exists/i.test(messageOf(error)) && (await find());
    if (rival) return updatePull(job, await draftIfNeeded(job, rival, true), base, true);
    if (!lacksDrafts(error)) throw error;
    noteNoDrafts(job);
    pull = await create(markedByTitle);
  }
  recordPull(job, pull, 'created');
  await decorate(job, pull);
}
