import type { RestEndpointMethodTypes } from '@octokit/rest';
import { type Actor, actorOf } from './access-bots.ts';
import { createClient } from './client.ts';
import type { PullHead } from './conversation/event.ts';
import { nullIfNotFound } from './failures.ts';
import { type ForgeAccess, isGitea, repoOf } from './forge.ts';
import { repeatable } from './retrying.ts';

export interface Pull extends PullHead {
  nodeId: string;
  url: string;
  state: 'open' | 'closed' | 'merged';
  draft: boolean;
  title: string;
  body: string;
  author: Actor;
  /** Who switched auto-merge on, while it is on. */
  autoMergeBy?: Actor;
}

type PullData = RestEndpointMethodTypes['pulls']['get' | 'list']['response']['data'];

function pullOf(data: Exclude<PullData, unknown[]> | Extract<PullData, unknown[]>[number]): Pull {
  return {
    number: data.number,
    nodeId: data.node_id,
    url: data.html_url,
    state: data.state === 'open' ? 'open' : data.merged_at ? 'merged' : 'closed',
    draft: data.draft ?? false,
    title: data.title,
    body: data.body ?? '',
    baseRef: data.base.ref,
    baseSha: data.base.sha,
    autoMergeBy: data.auto_merge ? actorOf(data.auto_merge.enabled_by) : undefined,
    // Once a branch is deleted Gitea keeps its name only in the label.
    headRef: data.head.ref.startsWith('refs/pull/') ? data.head.label : data.head.ref,
    headSha: data.head.sha,
    author: actorOf(data.user),
    fromFork: data.head.repo?.id !== data.base.repo.id,
  };
}

/** Null when the number is an issue's, or nothing's. */
export async function getPull(access: ForgeAccess, number: number): Promise<Pull | null> {
  const { pulls } = createClient(access).rest;
  const response = await pulls.get({ ...repoOf(access), pull_number: number }).catch(nullIfNotFound);
  return response && pullOf(response.data);
}

/** The tip of the pull request's target branch, and the commit at which its head left that branch. */
export async function divergence(access: ForgeAccess, pull: Pull): Promise<{ tip: string; mergeBase: string }> {
  const { pulls, repos } = createClient(access).rest;
  // Gitea's comparison names neither, and GitHub's pull request has a stale tip and no merge base.
  if (isGitea(access)) {
    const { data } = await pulls.get({ ...repoOf(access), pull_number: pull.number });
    return { tip: data.base.sha, mergeBase: (data as unknown as { merge_base: string }).merge_base };
  }
  const basehead = `${pull.baseRef}...${pull.headSha}`;
  const { data } = await repos.compareCommitsWithBasehead({ ...repoOf(access), basehead, per_page: 1 });
  return { tip: data.base_commit.sha, mergeBase: data.merge_base_commit.sha };
}

/** Pull requests from the repository's own branches, newest first. */
export async function listPulls(access: ForgeAccess, state: 'open' | 'all', branch?: string): Promise<Pull[]> {
  const { paginate, rest } = createClient(access);
  const filter = branch ? { head: `${access.owner}:${branch}` } : {};
  const pulls = (await paginate(rest.pulls.list, { ...repoOf(access), state, ...filter, per_page: 100 })).map(pullOf);
  // Gitea ignores the filter.
  return pulls
    .filter((pull) => !pull.fromFork && (!branch || pull.headRef === branch))
    .sort((a, b) => b.number - a.number);
}

export async function createPull(
  access: ForgeAccess,
  fields: { head: string; base: string; title: string; body: string; draft: boolean },
): Promise<Pull> {
  return pullOf((await createClient(access).rest.pulls.create({ ...repoOf(access), ...fields })).data);
}

export async function editPull(
  access: ForgeAccess,
  { number }: Pull,
  fields: { title?: string; body?: string; base?: string },
): Promise<Pull> {
  return pullOf(
    (await createClient(access).rest.pulls.update({ ...repoOf(access), pull_number: number, ...fields })).data,
  );
}

/** The REST API cannot change this once a pull request exists. */
export async function setDraft(access: ForgeAccess, pull: Pull, draft: boolean): Promise<Pull> {
  const mutation = draft ? 'convertPullRequestToDraft' : 'markPullRequestReadyForReview';
  const query = `mutation ($id: ID!) { ${mutation}(input: { pullRequestId: $id }) { pullRequest { isDraft } } }`;
  await repeatable(access, () => createClient(access).graphql(query, { id: pull.nodeId }));
  return { ...pull, draft };
}

export async function addLabels(access: ForgeAccess, { number }: Pull, labels: string[]): Promise<void> {
  const { issues } = createClient(access).rest;
  await repeatable(access, () => issues.addLabels({ ...repoOf(access), issue_number: number, labels }));
}

/** Returns those who were left out: GitHub drops a user without access silently. */
export async function addAssignees(access: ForgeAccess, { number }: Pull, assignees: string[]): Promise<string[]> {
  const { issues } = createClient(access).rest;
  const request = { ...repoOf(access), issue_number: number, assignees };
  const { data } = await (isGitea(access)
    ? issues.update(request)
    : repeatable(access, () => issues.addAssignees(request)));
  const assigned = new Set(data.assignees?.map(({ login }) => login.toLowerCase()));
  return assignees.filter((name) => !assigned.has(name.toLowerCase()));
}

/** A team is written `org/team`. */
export async function requestReviews(access: ForgeAccess, { number }: Pull, names: string[]): Promise<void> {
  const { pulls } = createClient(access).rest;
  const reviewers = names.filter((name) => !name.includes('/'));
  const teams = names.flatMap((name) => name.split('/').slice(1));
  await repeatable(access, () =>
    pulls.requestReviewers({ ...repoOf(access), pull_number: number, reviewers, team_reviewers: teams }),
  );
}

/** Those whose latest decision is an approval of this very head. A review that only comments decides nothing. */
export async function listApprovers(access: ForgeAccess, { number, headSha }: Pull): Promise<Actor[]> {
  const { paginate, rest } = createClient(access);
  const reviews = await paginate(rest.pulls.listReviews, { ...repoOf(access), pull_number: number, per_page: 100 });
  // REQUEST_CHANGES and `dismissed` are Gitea's words.
  const decides = ['APPROVED', 'CHANGES_REQUESTED', 'REQUEST_CHANGES', 'DISMISSED'];
  const latest = new Map(reviews.filter(({ state }) => decides.includes(state)).map((one) => [one.user?.login, one]));
  return [...latest.values()]
    .filter((one) => one.state === 'APPROVED' && one.commit_id === headSha && !('dismissed' in one && one.dismissed))
    .map(({ user }) => actorOf(user));
}
