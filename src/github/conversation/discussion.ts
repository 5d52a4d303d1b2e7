// What people have said on an issue or pull request.

import { type Actor, actorOf } from '../access-bots.ts';
import { createClient } from '../client.ts';
import { nullIfNotFound } from '../failures.ts';
import { type ForgeAccess, isGitea, repoOf } from '../forge.ts';
import { repeatable } from '../retrying.ts';
import type { Topic } from './event.ts';

export interface Remark {
  id: number;
  author: Actor;
  body: string;
  /** An ISO time. */
  at: string;
}

export interface ReviewThread {
  /** Its first comment's. */
  id: number;
  path: string;
  /** The first and the last, or the only one. None for a comment on the whole file. */
  lines: number[];
  /** The lines have changed since, and their numbers are those of the time. */
  outdated: boolean;
  /** It ends at the line that was commented on. */
  hunk: string;
  remarks: Remark[];
}

interface RemarkData {
  id: number;
  user: { login: string; type?: string } | null;
  body?: string;
  created_at?: string;
  submitted_at?: string;
}

function remarkOf({ id, user, body, created_at, submitted_at }: RemarkData): Remark {
  return { id, author: actorOf(user), body: body ?? '', at: created_at ?? submitted_at ?? '' };
}

export async function getIssue(access: ForgeAccess, number: number): Promise<Topic | null> {
  const { issues } = createClient(access).rest;
  const issue = (await issues.get({ ...repoOf(access), issue_number: number }).catch(nullIfNotFound))?.data;
  return issue
    ? { kind: 'issue', number, title: issue.title, body: issue.body ?? '', author: actorOf(issue.user) }
    : null;
}

export async function listComments(access: ForgeAccess, number: number): Promise<Remark[]> {
  const { paginate, rest } = createClient(access);
  const request = { ...repoOf(access), issue_number: number, per_page: 100 };
  return (await paginate(rest.issues.listComments, request)).map(remarkOf);
}

/** The bodies of the reviews that stand. */
export async function listReviews(access: ForgeAccess, number: number): Promise<Remark[]> {
  const { paginate, rest } = createClient(access);
  const reviews = await paginate(rest.pulls.listReviews, { ...repoOf(access), pull_number: number, per_page: 100 });
  return reviews.filter(({ state }) => state !== 'PENDING' && state !== 'DISMISSED').map(remarkOf);
}

/** Gitea has no threads in its API. */
export async function listThreads(access: ForgeAccess, number: number): Promise<ReviewThread[]> {
  if (isGitea(access)) return [];
  const { paginate, rest } = createClient(access);
  const all = await paginate(rest.pulls.listReviewComments, { ...repoOf(access), pull_number: number, per_page: 100 });
  return all
    .filter((comment) => !comment.in_reply_to_id)
    .map((first) => {
      const lines = first.line ? [first.start_line, first.line] : [first.original_start_line, first.original_line];
      return {
        id: first.id,
        path: first.path,
        lines: lines.flatMap((line) => line ?? []),
        outdated: !first.line && Boolean(first.original_line),
        hunk: first.diff_hunk ?? '',
        remarks: all.filter(({ id, in_reply_to_id }) => (in_reply_to_id ?? id) === first.id).map(remarkOf),
      };
    });
}

const THREAD_STATES = `query ($owner: String!, $repo: String!, $number: Int!, $cursor: String) {
  repository(owner: $owner, name: $repo) { pullRequest(number: $number) { reviewThreads(first: 100, after: $cursor) {
    pageInfo { hasNextPage endCursor }
    nodes { id isResolved comments(first: 1) { nodes { fullDatabaseId } } }
  } } }
}`;

interface ThreadStates {
  pageInfo: { hasNextPage: boolean; endCursor: string | null };
  nodes: { id: string; isResolved: boolean; comments: { nodes: { fullDatabaseId: string }[] } }[];
}

/** Only GraphQL knows of resolving. */
export async function threadStates(
  access: ForgeAccess,
  number: number,
  cursor?: string | null,
): Promise<{ id: number; nodeId: string; isResolved: boolean }[]> {
  const { repository } = await repeatable(access, () =>
    createClient(access).graphql<{ repository: { pullRequest: { reviewThreads: ThreadStates } } }>(THREAD_STATES, {
      ...repoOf(access),
      number,
      cursor,
    }),
  );
  const { pageInfo, nodes } = repository.pullRequest.reviewThreads;
  return [
    ...nodes.map(({ id, isResolved, comments }) => ({
      id: Number(comments.nodes[0]?.fullDatabaseId),
      nodeId: id,
      isResolved,
    })),
    ...(pageInfo.hasNextPage ? await threadStates(access, number, pageInfo.endCursor) : []),
  ];
}

/** GitHub asks `contents: write` for this. */
export async function resolveThread(access: ForgeAccess, id: string): Promise<void> {
  const query = 'mutation ($id: ID!) { resolveReviewThread(input: { threadId: $id }) { clientMutationId } }';
  await repeatable(access, () => createClient(access).graphql(query, { id }));
}
