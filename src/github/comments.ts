import { createClient } from './client.ts';
import { type ForgeAccess, repoOf } from './forge.ts';

export interface Comment {
  id: number;
  url: string;
  author: string;
  body: string;
}

/** A place where comments follow one another. `list` gives every page, oldest first. */
export interface Thread {
  list(): Promise<Comment[]>;
  add(body: string): Promise<Comment>;
  edit(id: number, body: string): Promise<Comment>;
}

function commentOf(data: { id: number; html_url: string; user: { login: string } | null; body?: string }): Comment {
  return { id: data.id, url: data.html_url, author: data.user?.login ?? '', body: data.body ?? '' };
}

/** The conversation of an issue or pull request. */
export function conversation(access: ForgeAccess, number: number): Thread {
  const { paginate, rest } = createClient(access);
  const issue = { ...repoOf(access), issue_number: number };
  return {
    list: async () => (await paginate(rest.issues.listComments, { ...issue, per_page: 100 })).map(commentOf),
    add: async (body) => commentOf((await rest.issues.createComment({ ...issue, body })).data),
    edit: async (id, body) =>
      commentOf((await rest.issues.updateComment({ ...repoOf(access), comment_id: id, body })).data),
  };
}

/** The review thread that holds this comment on a line. */
export async function reviewThread(access: ForgeAccess, number: number, commentId: number): Promise<Thread> {
  const { paginate, rest } = createClient(access);
  const pull = { ...repoOf(access), pull_number: number };
  const { data: asked } = await rest.pulls.getReviewComment({ ...repoOf(access), comment_id: commentId });
  // Only a thread's first comment takes replies.
  const first = asked.in_reply_to_id ?? asked.id;
  return {
    list: async () =>
      (await paginate(rest.pulls.listReviewComments, { ...pull, per_page: 100 }))
        .filter((comment) => comment.in_reply_to_id === first)
        .map(commentOf),
    add: async (body) =>
      commentOf((await rest.pulls.createReplyForReviewComment({ ...pull, comment_id: first, body })).data),
    edit: async (id, body) =>
      commentOf((await rest.pulls.updateReviewComment({ ...repoOf(access), comment_id: id, body })).data),
  };
}
