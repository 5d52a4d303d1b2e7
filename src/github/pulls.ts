import { type Actor, actorOf } from './access.ts';
import type { Data, Params } from './client.ts';
import { call, createClient, graphql, listAll, repeatableCall } from './client.ts';
import { compare } from './commits.ts';
import { pullHeadOf, topicOf } from './conversation/event.ts';
import { nullIfNotFound } from './failures.ts';
import { type ForgeAccess, isGitea, repoOf } from './forge.ts';

export type Pull = ReturnType<typeof pullOf>;

function pullOf(data: Data<'pulls.get'> | Data<'pulls.list'>[number]) {
  return {
    ...topicOf('pull', data),
    ...pullHeadOf(data),
    nodeId: data.node_id,
    url: data.html_url,
    state: data.state === 'open' ? 'open' : data.merged_at ? 'merged' : 'closed',
    draft: data.draft ?? false,
    /** Who switched auto-merge on, while it is on. */
    autoMergeBy: data.auto_merge ? actorOf(data.auto_merge.enabled_by) : undefined,
    // Once a branch is deleted Gitea keeps its name only in the label.
    headRef: data.head.ref.startsWith('refs/pull/') ? data.head.label : data.head.ref,
  } as const;
}

/** Null when the number is an issue's, or nothing's. */
export const getPull = (access: ForgeAccess, number: number): Promise<Pull | null> =>
  call(access, 'pulls.get', { pull_number: number }).then(pullOf, nullIfNotFound);

/** The tip of the pull request's target branch, and the commit at which its head left that branch. */
export async function divergence(access: ForgeAccess, pull: Pull): Promise<{ tip: string; mergeBase: string }> {
  // Gitea's comparison names neither, and GitHub's pull request has a stale tip and no merge base.
  if (isGitea(access)) {
    const data = await call(access, 'pulls.get', { pull_number: pull.number });
    return { tip: data.base.sha, mergeBase: (data as unknown as { merge_base: string }).merge_base };
  }
  const data = await compare(access, pull.baseRef, pull.headSha);
  return { tip: data.base_commit.sha, mergeBase: data.merge_base_commit.sha };
}

/** Pull requests from the repository's own branches, newest first. */
export async function listPulls(access: ForgeAccess, state: 'open' | 'all', branch?: string): Promise<Pull[]> {
  const filter = branch ? { head: `${access.owner}:${branch}` } : {};
  const pulls = (await listAll(access, 'pulls.list', { state, ...filter })).map(pullOf);
  // Gitea ignores the filter.
  return pulls
    .filter((pull) => !pull.fromFork && (!branch || pull.headRef === branch))
    .sort((a, b) => b.number - a.number);
}

export const createPull = (access: ForgeAccess, fields: Params<'pulls.create'>): Promise<Pull> =>
  call(access, 'pulls.create', fields).then(pullOf);

export const editPull = (access: ForgeAccess, { number }: Pull, fields: Partial<Params<'pulls.update'>>) =>
  call(access, 'pulls.update', { ...fields, pull_number: number }).then(pullOf);

/** The REST API cannot change this once a pull request exists. */
export async function setDraft(access: ForgeAccess, pull: Pull, draft: boolean): Promise<Pull> {
  const mutation = draft ? 'convertPullRequestToDraft' : 'markPullRequestReadyForReview';
  const query = `mutation ($id: ID!) { ${mutation}(input: { pullRequestId: $id }) { pullRequest { isDraft } } }`;
  await graphql(access, query, { id: pull.nodeId });
  return { ...pull, draft };
}

export async function addLabels(access: ForgeAccess, { number }: Pull, labels: string[]): Promise<void> {
  await repeatableCall(access, 'issues.addLabels', { issue_number: number, labels });
}

/** Returns those who were left out: GitHub drops a user without access silently. */
export async function addAssignees(access: ForgeAccess, { number }: Pull, assignees: string[]): Promise<string[]> {
  const request = { issue_number: number, assignees };
  const issue = await (isGitea(access)
    ? call(access, 'issues.update', request)
    : repeatableCall(access, 'issues.addAssignees', request));
  const assigned = new Set(issue.assignees?.map(({ login }) => login.toLowerCase()));
  return assignees.filter((name) => !assigned.has(name.toLowerCase()));
}

/** A team is written `org/team`. */
export async function requestReviews(access: ForgeAccess, { number }: Pull, names: string[]): Promise<void> {
  const reviewers = names.filter((name) => !name.includes('/'));
  const teams = names.flatMap((name) => name.split('/').slice(1));
  await repeatableCall(access, 'pulls.requestReviewers', { pull_number: number, reviewers, team_reviewers: teams });
}

/** Those whose latest decision is an approval of this very head. A review that only comments decides nothing. */
export async function listApprovers(access: ForgeAccess, { number, headSha }: Pull): Promise<Actor[]> {
  const reviews = await listAll(access, 'pulls.listReviews', { pull_number: number });
  // REQUEST_CHANGES and `dismissed` are Gitea's words.
  const decides = ['APPROVED', 'CHANGES_REQUESTED', 'REQUEST_CHANGES', 'DISMISSED'];
  const latest = new Map(reviews.filter(({ state }) => decides.includes(state)).map((one) => [one.user?.login, one]));
  return [...latest.values()]
    .filter((one) => one.state === 'APPROVED' && one.commit_id === headSha && !('dismissed' in one && one.dismissed))
    .map(({ user }) => actorOf(user));
}

/** Only GraphQL offers auto-merge. */
const MERGE_RULES = `query ($owner: String!, $repo: String!, $number: Int!) {
  repository(owner: $owner, name: $repo) {
    autoMergeAllowed viewerDefaultMergeMethod
    pullRequest(number: $number) { mergeStateStatus isMergeQueueEnabled }
  }
}`;

interface MergeRules {
  autoMergeAllowed: boolean;
  viewerDefaultMergeMethod: string;
  pullRequest: { mergeStateStatus: string; isMergeQueueEnabled: boolean };
}

export async function mergeRules(access: ForgeAccess, { number }: Pull): Promise<MergeRules> {
  return (await graphql<{ repository: MergeRules }>(access, MERGE_RULES, { ...repoOf(access), number })).repository;
}

/** GitHub refuses either mutation once the head is no longer `pull.headSha`. */
export async function merge(access: ForgeAccess, pull: Pull, how: string, when: 'now' | 'when-allowed'): Promise<void> {
  const mutation = when === 'now' ? 'mergePullRequest' : 'enablePullRequestAutoMerge';
  const query = `mutation ($id: ID!, $head: GitObjectID!, $how: PullRequestMergeMethod!) {
    ${mutation}(input: { pullRequestId: $id, expectedHeadOid: $head, mergeMethod: $how }) { clientMutationId }
  }`;
  await (await createClient(access)).graphql(query, { id: pull.nodeId, head: pull.headSha, how });
}

export async function disableAutoMerge(access: ForgeAccess, pull: Pull): Promise<void> {
  const query =
    'mutation ($id: ID!) { disablePullRequestAutoMerge(input: { pullRequestId: $id }) { clientMutationId } }';
  await graphql(access, query, { id: pull.nodeId });
}
