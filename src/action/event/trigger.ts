import { readFileSync } from 'node:fs';
import { isPermittedBot } from '../../github/access-bots.ts';
import { type Trigger, triggerOf } from '../../github/conversation/event.ts';
import { commentMarker } from '../../publish/markers.ts';
import type { Target } from '../../publish/target.ts';
import type { Reason } from '../../verdict/reasons.ts';
import type { Step } from '../step.ts';

export function readTrigger({ env }: Step): Trigger {
  const payload = env.GITHUB_EVENT_PATH ? JSON.parse(readFileSync(env.GITHUB_EVENT_PATH, 'utf8')) : {};
  return triggerOf(env.GITHUB_EVENT_NAME ?? '', payload, env.GITHUB_ACTOR ?? '');
}

export function targetOf({ topic, comment, onLine }: Trigger): Target | undefined {
  return topic
    ? { number: topic.number, kind: topic.kind, reviewCommentId: onLine ? comment?.id : undefined }
    : undefined;
}

/** Why a comment starts nothing, whatever it says. */
export function whyIgnored({ comment, action, actor }: Trigger, { settings }: Step): string | null {
  if (!comment) return null;
  if (action !== 'created') return 'Only a new comment starts a run, not an edited or deleted one.';
  // With a personal token our comments come from a person, and they quote a worker.
  if (commentMarker.read(comment.body ?? '')) return 'The comment is one of our own.';
  return actor.isBot && !isPermittedBot(actor, settings) ? `The comment is from a bot, ${actor.login}.` : null;
}

/** Why whoever caused the event may not start a run. A schedule is nobody's doing. */
export async function whyForbidden(trigger: Trigger, { access, settings }: Step): Promise<Reason | null> {
  if (trigger.name === 'schedule') return null;
  const { checkAccess } = await import('../../github/access.ts');
  return checkAccess(access, trigger.actor, settings);
}
