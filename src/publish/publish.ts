import { explainFailure } from '../github/failures.ts';
import { hasReason, meaningOf } from '../verdict/reasons.ts';
import type { Verdict } from '../verdict/schema.ts';
import { commentPlace, postComment } from './comment.ts';
import { noteConflictsOfPull } from './conflicts.ts';
import { type DeliveryJob, note, type Work } from './job.ts';
import { publishPatch } from './publish-patch.ts';
import { unconfirmedCi } from './red-ci.ts';

const wasCancelled = (verdict: Verdict): boolean =>
  verdict.worker?.ending === 'cancelled' || hasReason(verdict, 'cancelled');

function mayPush({ verdict, settings }: DeliveryJob): boolean {
  if (!verdict.final || wasCancelled(verdict) || verdict.reasons.some((reason) => meaningOf(reason).blocksPush)) {
    return false;
  }
  return settings.publish !== 'comment' && settings.publishOn.includes(verdict.outcome);
}

/** The patch first, then the comment that says where it went. `work` is null when there is no audited patch. */
export async function publish(job: DeliveryJob, work: Work | null): Promise<void> {
  const { target, verdict, delivery } = job;
  if (work && target?.ci) delivery.notes.push(...unconfirmedCi(target.ci, verdict));
  const bypassed = work && mayPush(job) ? await publishPatch(job, work) : null;
  if (work && verdict.outcome === 'passed' && target?.number && target.kind === 'pull' && !target.followUp) {
    await noteConflictsOfPull(job, work, target.number).catch((error) => {
      const { message } = explainFailure('see whether the pull request conflicts', error);
      note(job, 'conflicts-unknown', message);
    });
  }
  const place = commentPlace(job, bypassed?.number);
  if (place) return postComment(job, place, wasCancelled(job.verdict));
  if (job.settings.publish === 'comment' && !wasCancelled(job.verdict)) {
    const message = 'publish: comment has no pull request or issue to comment on. Set comment-on.';
    job.delivery.problems.push({ code: 'no-target', message });
  }
}
