// Work that began from an open pull request and covers all of it. It is added to that branch, and replaces nothing.
import { ancestry } from '../github/commits.ts';
import { failureCode } from '../github/failures.ts';
import { compareUrl } from '../github/forge.ts';
import { getPull, type Pull } from '../github/pulls.ts';
import { hasReason } from '../verdict/reasons.ts';
import { isReplaceable, makeCommit, type NewCommit, pushCommit } from './commit.ts';
import { noteMovedTarget } from './conflicts.ts';
import { type DeliveryJob, note, type Work } from './job.ts';
import { orderOf } from './markers.ts';
import { memoryOf } from './memory.ts';
import { isUnfinished } from './open-findings.ts';
import { draftIfNeeded, noteWaitingCi, recordPull, updatePull } from './pull-request.ts';
import { RemoteBranches } from './remote-branches.ts';
import type { FollowUp } from './target.ts';

class FollowUpPublisher {
  private readonly remote: RemoteBranches;
  private readonly parents: string[];

  constructor(
    private readonly job: DeliveryJob,
    private readonly work: Work,
    private readonly followUp: FollowUp,
    private readonly pull: Pull,
  ) {
    this.remote = new RemoteBranches(work.store, job.access);
    this.parents = work.base === followUp.mergeBase ? [followUp.head] : [followUp.head, work.base];
  }

  async publish(): Promise<boolean> {
    const { job, work, pull, remote } = this;
    const { head, ours } = this.followUp;
    const targetTip = await remote.tip(pull.baseRef);
    if (this.parents.length > 1 && !(await this.mergesTarget(targetTip))) return false;

    await remote.commit(head);
    const tip = await remote.tip(pull.headRef);
    const treeIsThere = tip && (await remote.commit(tip)).tree === work.tree;
    // A merge counts even when it changes no file.
    const isThere = treeIsThere && (tip !== head || this.parents.length === 1);
    if (pull.state !== 'open') return this.offer('not-pushed', `Pull request ${pull.number} has been ${pull.state}`);
    if (targetTip) await noteMovedTarget(job, work, { branch: pull.baseRef, tip: targetTip, mergeBase: work.base });
    if (!isThere && tip !== head) return this.offer('head-moved', `${pull.headRef} has moved since the work began`);
    if (!isThere && !ours && job.verdict.outcome !== 'passed') {
      return this.offer('not-pushed', "Only passed work is pushed to a person's pull request");
    }

    return isThere ? this.leaveAt(tip) : this.push();
  }

  /** The second parent must be a later commit of the target branch, or the merge would bring or drop other commits. */
  private async mergesTarget(targetTip: string | null): Promise<boolean> {
    const holds = async (tip: string, commit: string) => (await ancestry(this.job.access, commit, tip)) === 'contained';
    const { base } = this.work;
    return targetTip !== null && (await holds(targetTip, base)) && (await holds(base, this.followUp.mergeBase));
  }

  /** While the branch holds nothing but the task's own work, a run that starts afresh may still replace it. */
  private async commit(): Promise<NewCommit> {
    const { parents, pull } = this;
    const { head, request } = this.followUp;
    const task = memoryOf(pull)?.task;
    const isTasksAlone = task && !request && isReplaceable(await this.remote.commit(head), task);
    const merged = parents[1] && pull.baseRef;
    return makeCommit(this.job, this.work, { parents, merged, replaceableBy: isTasksAlone ? task : undefined });
  }

  private async push(): Promise<true> {
    const { job, remote } = this;
    const { head, ours } = this.followUp;
    const { headRef, baseRef } = this.pull;
    const commit = await this.commit();
    const pull = ours ? await draftIfNeeded(job, this.pull, true) : this.pull;
    try {
      if (!(await pushCommit(job, remote, commit, { branch: headRef, from: head }))) {
        return this.offer('head-moved', `${headRef} has moved since the work began`);
      }
    } catch (error) {
      if (failureCode(error) !== 'branch-protected') throw error;
      return this.offer('branch-protected', `${headRef} is protected`);
    }
    const message = `${commit.sha.slice(0, 7)} was added to the pull request. This verdict covers all of it, against ${baseRef}.`;
    note(job, 'added-to-pull-request', message);
    await noteWaitingCi(job);
    if (ours) await updatePull(job, pull, baseRef, true);
    else recordPull(job, pull, 'updated');
    return true;
  }

  /** The branch holds the verified tree already: the worker changed nothing, or this run was delivered before. */
  private async leaveAt(tip: string): Promise<true> {
    const { job, pull } = this;
    const { head, ours } = this.followUp;
    Object.assign(job.delivery, { branch: pull.headRef, commit: tip });
    if (tip === head) note(job, 'unchanged', 'This run changed no file. Its verdict is on the pull request as it was.');
    // A worker that stopped before it changed anything has made the pull request no worse.
    const saysNothing = tip === head && isUnfinished(job.verdict);
    const superseded = (memoryOf(pull)?.order ?? '') > orderOf(job.verdict.run.startedAt);
    if (superseded) note(job, 'superseded', 'A newer run has judged the pull request, and its verdict stands.');
    if (!ours || saysNothing || superseded) recordPull(job, pull, 'none');
    else await updatePull(job, await draftIfNeeded(job, pull, false), pull.baseRef, false);
    return true;
  }

  /** Keeps the work on a branch of its own, from where a person can merge it. */
  private async offer(code: string, why: string): Promise<true> {
    const { job, work, remote } = this;
    const { headRef, baseRef } = this.pull;
    const branch = `codex-verdict/pr-${this.pull.number}--${work.tree.slice(0, 8)}`;
    const tip = await remote.tip(branch);
    if (tip && (await remote.commit(tip)).tree === work.tree) {
      Object.assign(job.delivery, { branch, commit: tip });
    } else {
      const commit = await this.commit();
      if (!(await pushCommit(job, remote, commit, { branch, from: null }))) throw new Error(`${branch} is taken`);
    }
    job.delivery.compareUrl = compareUrl(job.access, this.pull.state === 'open' ? headRef : baseRef, branch);
    note(job, code, `${why}, so the work is on ${branch} instead. Merge that, or ask again.`);
    return true;
  }
}

/** False when the work is not built on the pull request after all, and has to be proposed like any other. */
export async function publishFollowUp(job: DeliveryJob, work: Work, followUp: FollowUp): Promise<boolean> {
  const pull = hasReason(job.verdict, 'started-afresh') ? null : await getPull(job.access, followUp.number);
  return pull !== null && new FollowUpPublisher(job, work, followUp, pull).publish();
}
