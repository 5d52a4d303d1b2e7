import { call, listAll, repeatableCall } from './client.ts';
import type { ForgeAccess } from './forge.ts';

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

export interface Annotation {
  path: string;
  line: number;
  level: 'notice' | 'warning' | 'failure';
  title: string;
  message: string;
}

/** A check run that only carries annotations, 50 at most. It is neutral, so it holds back no merge. */
export async function createAnnotations(
  access: ForgeAccess,
  sha: string,
  { name, summary, annotations }: { name: string; summary: string; annotations: Annotation[] },
): Promise<void> {
  const shown = annotations.map(({ line, level, ...rest }) => ({
    ...rest,
    start_line: line,
    end_line: line,
    annotation_level: level,
  }));
  const output = { title: name, summary, annotations: shown };
  await call(access, 'checks.create', { name, head_sha: sha, conclusion: 'neutral', output });
}
