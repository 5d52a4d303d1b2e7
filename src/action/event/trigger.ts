import { readFileSync } from 'node:fs';
import { checkAccess, isPermittedBot } from '../../github/access.ts';
import {
  type EventComment,
  type PullHead,
  type Topic,
  type Trigger,
  triggerOf,
} from '../../github/conversation/event.ts';
import { commentMarker } from '../../publish/markers.ts';
import type { Target } from '../../publish/target.ts';
import { Refusal } from '../../verdict/reasons.ts';
import type { Step } from '../step.ts';

/** A request on an issue or pull request. */
export type Asked = Trigger & { topic: Topic };

export function readTrigger({ env }: Step): Trigger {
  const payload = env.GITHUB_EVENT_PATH ? JSON.parse(readFileSync(env.GITHUB_EVENT_PATH, 'utf8')) : {};
  return triggerOf(env.GITHUB_EVENT_NAME ?? '', payload, env.GITHUB_ACTOR ?? '');
}

/** Where the answer goes. */
export function targetOf({ name, topic, pull, comment, onLine, run }: Trigger): Target | undefined {
  if (run?.pull) return { number: run.pull, kind: 'pull' };
  // A review on a fork's pull request gets a token that cannot comment.
  if (!topic || (pull?.fromFork && name.startsWith('pull_request_review'))) return undefined;
  return { number: topic.number, kind: topic.kind, reviewCommentId: onLine ? comment?.id : undefined };
}

/** Why a comment or review starts nothing, whatever it says. */
export function whyIgnored({ body }: EventComment, { action, actor }: Trigger, { settings }: Step): string | null {
  if (action !== 'created' && action !== 'submitted') {
    return 'Only a new comment or review starts a run, not an edited or deleted one.';
  }
  // With a personal token our comments come from a person, and they quote a worker.
  if (commentMarker.read(body ?? '')) return 'The comment is one of our own.';
  return actor.isBot && !isPermittedBot(actor, settings) ? `The comment is from a bot, ${actor.login}.` : null;
}

/** Why whoever caused the event may not start a run. A schedule is nobody's doing. */
export async function whyForbidden({ name, actor }: Trigger, { access, settings }: Step): Promise<string | null> {
  return name === 'schedule' ? null : checkAccess(access, actor, settings);
}

export async function requireAccess(trigger: Trigger, step: Step): Promise<void> {
  const forbidden = await whyForbidden(trigger, step);
  if (forbidden) throw new Refusal('actor-not-allowed', forbidden);
}

/** Throws unless a worker may start from this pull request. */
export function requireWorkable({ number, fromFork, state }: PullHead): void {
  if (fromFork) {
    const why = `Pull request ${number} comes from a fork, and its code would run beside this repository's secrets.`;
    throw new Refusal('pr-from-fork', `${why} Push it to a branch of this repository, and ask there.`);
  }
  if (state !== 'open') {
    throw new Refusal('pr-closed', `Pull request ${number} is closed. Reopen it, or ask on an issue.`);
  }
}
