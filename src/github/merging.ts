// Auto-merge, which only GraphQL offers.
import { createClient } from './client.ts';
import { type ForgeAccess, repoOf } from './forge.ts';
import type { Pull } from './pulls.ts';
import { repeatable } from './retrying.ts';

const MERGE_RULES = `query ($owner: String!, $repo: String!, $number: Int!) {
  repository(owner: $owner, name: $repo) {
    autoMergeAllowed viewerDefaultMergeMethod
    pullRequest(number: $number) { mergeStateStatus isMergeQueueEnabled }
  }
}`;

export interface MergeRules {
  autoMergeAllowed: boolean;
  viewerDefaultMergeMethod: string;
  pullRequest: { mergeStateStatus: string; isMergeQueueEnabled: boolean };
}

export async function mergeRules(access: ForgeAccess, { number }: Pull): Promise<MergeRules> {
  const ask = () =>
    createClient(access).graphql<{ repository: MergeRules }>(MERGE_RULES, { ...repoOf(access), number });
  return (await repeatable(access, ask)).repository;
}

/** GitHub refuses either mutation once the head is no longer `pull.headSha`. */
export async function merge(access: ForgeAccess, pull: Pull, how: string, when: 'now' | 'when-allowed'): Promise<void> {
  const mutation = when === 'now' ? 'mergePullRequest' : 'enablePullRequestAutoMerge';
  const query = `mutation ($id: ID!, $head: GitObjectID!, $how: PullRequestMergeMethod!) {
    ${mutation}(input: { pullRequestId: $id, expectedHeadOid: $head, mergeMethod: $how }) { clientMutationId }
  }`;
  await createClient(access).graphql(query, { id: pull.nodeId, head: pull.headSha, how });
}

export async function disableAutoMerge(access: ForgeAccess, pull: Pull): Promise<void> {
  const query =
    'mutation ($id: ID!) { disablePullRequestAutoMerge(input: { pullRequestId: $id }) { clientMutationId } }';
  await repeatable(access, () => createClient(access).graphql(query, { id: pull.nodeId }));
}
