// What people have said on an issue or pull request.

import { actorOf } from '../access.ts';
import { call, graphql, listAll } from '../client.ts';
import { nullIfNotFound } from '../failures.ts';
import { type ForgeAccess, isGitea, repoOf } from '../forge.ts';
import type { Topic } from './event.ts';
import { topicOf } from './event.ts';

interface RemarkData {
  id: number;
  html_url: string;
  user: { login: string; type?: string } | null;
  body?: string;
  created_at?: string;
  submitted_at?: string;
}

/** A comment, or the body of a review. `at` is an ISO time. */
function remarkOf({ id, html_url, user, body, created_at, submitted_at }: RemarkData) {
  return { id, url: html_url, author: actorOf(user), body: body ?? '', at: created_at ?? submitted_at ?? '' };
}

export type Remark = ReturnType<typeof remarkOf>;
export type ReviewThread = Awaited<ReturnType<typeof listThreads>>[number];

export async function getIssue(access: ForgeAccess, number: number): Promise<Topic | null> {
  const issue = await call(access, 'issues.get', { issue_number: number }).catch(nullIfNotFound);
  return issue && topicOf('issue', issue);
}

export async function listComments(access: ForgeAccess, number: number): Promise<Remark[]> {
  return (await listAll(access, 'issues.listComments', { issue_number: number })).map(remarkOf);
}

/** The bodies of the reviews that stand. */
export async function listReviews(access: ForgeAccess, number: number): Promise<Remark[]> {
  const reviews = await listAll(access, 'pulls.listReviews', { pull_number: number });
  return reviews.filter(({ state }) => state !== 'PENDING' && state !== 'DISMISSED').map(remarkOf);
}

/** Gitea has no threads in its API. A thread has the id of its first comment. */
export async function listThreads(access: ForgeAccess, number: number) {
  const all = isGitea(access) ? [] : await listAll(access, 'pulls.listReviewComments', { pull_number: number });
  return all
    .filter((comment) => !comment.in_reply_to_id)
    .map((first) => {
      const lines = first.line ? [first.start_line, first.line] : [first.original_start_line, first.original_line];
      return {
        id: first.id,
        path: first.path,
        /** The first and the last, or the only one. None for a comment on the whole file. */
        lines: lines.flatMap((line) => line ?? []),
        /** The lines have changed since, and their numbers are those of the time. */
        outdated: !first.line && Boolean(first.original_line),
        /** It ends at the line that was commented on. */
        hunk: first.diff_hunk ?? '',
        remarks: all.filter(({ id, in_reply_to_id }) => (in_reply_to_id ?? id) === first.id).map(remarkOf),
      };
    });
}

/** A place where comments follow one another, oldest first. */
export interface Thread {
  list(): Promise<Remark[]>;
  add(body: string): Promise<{ html_url: string }>;
  edit(id: number, body: string): Promise<{ html_url: string }>;
}

/** The review thread that holds this comment on a line, or else the conversation of the issue or pull request. */
export async function openThread(access: ForgeAccess, number: number, commentId?: number): Promise<Thread> {
  const isOnLine = commentId && !isGitea(access);
  const asked =
    isOnLine && (await call(access, 'pulls.getReviewComment', { comment_id: commentId }).catch(nullIfNotFound));
  if (!asked) {
    return {
      list: () => listComments(access, number),
      add: (body) => call(access, 'issues.createComment', { issue_number: number, body }),
      edit: (id, body) => call(access, 'issues.updateComment', { comment_id: id, body }),
    };
  }
  // Only a thread's first comment takes replies.
  const first = asked.in_reply_to_id ?? asked.id;
  return {
    list: async () =>
      (await listAll(access, 'pulls.listReviewComments', { pull_number: number }))
        .filter((comment) => comment.in_reply_to_id === first)
        .map(remarkOf),
    add: (body) => call(access, 'pulls.createReplyForReviewComment', { pull_number: number, comment_id: first, body }),
    edit: (id, body) => call(access, 'pulls.updateReviewComment', { comment_id: id, body }),
  };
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
export async function threadStates(access: ForgeAccess, number: number) {
  type Answer = { repository: { pullRequest: { reviewThreads: ThreadStates } } };
  const from = async (cursor?: string | null): Promise<ThreadStates['nodes']> => {
    const { repository } = await graphql<Answer>(access, THREAD_STATES, { ...repoOf(access), number, cursor });
    const { pageInfo, nodes } = repository.pullRequest.reviewThreads;
    return pageInfo.hasNextPage ? [...nodes, ...(await from(pageInfo.endCursor))] : nodes;
  };
  return (await from()).map(({ id, isResolved, comments }) => ({
    id: Number(comments.nodes[0]?.fullDatabaseId),
    nodeId: id,
    isResolved,
  }));
}

/** GitHub asks `contents: write` for this. */
export async function resolveThread(access: ForgeAccess, id: string): Promise<void> {
  const query = 'mutation ($id: ID!) { resolveReviewThread(input: { threadId: $id }) { clientMutationId } }';
  await graphql(access, query, { id });
}
