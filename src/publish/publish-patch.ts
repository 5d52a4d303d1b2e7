import { explainFailure, failureCode, type Notice } from '../github/failures.ts';
import { compareUrl } from '../github/forge.ts';
import { getPull, type Pull } from '../github/pulls.ts';
import { withdrawAutoMerge } from './auto-merge.ts';
import { holdsWork, ifProtected, isReplaceable, makeCommit, type NewCommit, pushCommit } from './commit.ts';
import { publishFollowUp } from './follow-up.ts';
import { type DeliveryJob, note, type Work } from './job.ts';
import { isSuperseded, memoryOf, pullsFromTaskBranches, taskBranches } from './memory.ts';
import { templateOf } from './pull-body.ts';
import { draftIfNeeded, noteWaitingCi, openPull, recordPull, updatePull } from './pull-request.ts';
import { findTargetBranch, noteMovedTarget, type TargetBranch } from './target-branch.ts';

const short = (sha: string | null): string => sha?.slice(0, 7) ?? 'nothing';

/** Gets one audited patch onto the forge, by the first way that overwrites nobody's work. */
class PatchPublisher {
  /** What we are doing, to complete "Could not …". */
  attempt = 'read the repository';
  /** The task's open pull request, when the patch had to go past it. */
  bypassed: Pull | null = null;
  private commit: NewCommit | undefined;

  constructor(
    private readonly job: DeliveryJob,
    private readonly work: Work,
  ) {}

  async publish(): Promise<void> {
    const { access, settings, verdict, target } = this.job;
    if (target?.followUp) {
      this.attempt = `add the work to pull request ${target.followUp.number}`;
      if (await publishFollowUp(this.job, this.work, target.followUp)) return;
    }
    const number = target?.number ? target.kind === 'pull' && target.number : settings.commentOn;
    const askedOn = number ? await getPull(access, number) : null;
    if (settings.publish === 'push' && (await this.pushOnto(askedOn))) return;

    const pulls = await pullsFromTaskBranches(access, settings, verdict.run.task);
    if (this.isSettled(pulls)) return;
    this.job.links.template = await templateOf(this.work);
    const into = await findTargetBranch(this.job, this.work, askedOn);
    if (into.base !== 'unknown') return this.propose(into, pulls);
    const message = `The base commit ${short(this.work.base)} is not on the server, and pushing the patch would publish it too. Push it yourself, then run "codex-verdict publish" on the run folder.`;
    this.job.delivery.problems.push({ code: 'base-not-pushed', message });
  }

  /** `publish: push`. False, with a note that says why, when the patch has to be proposed instead. */
  private async pushOnto(askedOn: Pull | null): Promise<boolean> {
    const decline = (code: string, why: string) => {
      note(this.job, code, `${why}, so the patch is offered on a branch of its own.`);
      return false;
    };
    if (askedOn?.state !== 'open' || askedOn.fromFork) {
      return decline('not-pushed', 'publish: push needs an open pull request from a branch of this repository');
    }
    if (this.job.verdict.outcome !== 'passed')
      return decline('not-pushed', 'Only passed work is pushed to a pull request');

    const { base } = this.work;
    const branch = askedOn.headRef;
    const moved = `${branch} is no longer at ${short(base)}, where the checks ran`;
    const tip = await this.work.remote.tip(branch);
    if (tip === base) {
      this.attempt = `push to ${branch}`;
      const commit = await makeCommit(this.job, this.work);
      await withdrawAutoMerge(this.job.access, askedOn);
      const result = await pushCommit(this.job, this.work, commit, branch, base).catch(ifProtected);
      if (result === 'moved') return decline('head-moved', moved);
      if (result === 'protected') return decline('branch-protected', `${branch} is protected`);
    } else if (await holdsWork(this.work, tip)) {
      Object.assign(this.job.delivery, { branch, commit: tip });
    } else {
      return decline('head-moved', moved);
    }
    this.job.isOnTopOfPull = true;
    this.attempt = 'ask whose token this is';
    await noteWaitingCi(this.job);
    return true;
  }

  /** Whether a newer run has delivered, or this run's pull request has already been merged or closed. */
  private isSettled(pulls: Pull[]): boolean {
    const { run } = this.job.verdict;
    for (const pull of pulls) {
      const memory = memoryOf(pull);
      if (memory?.task !== run.task) continue;
      if (memory.run === run.id && pull.state !== 'open') {
        note(this.job, 'already-delivered', `This run's pull request has been ${pull.state}, so nothing was pushed.`);
        recordPull(this.job, pull, 'none');
        return true;
      }
      if (memory.run !== run.id && isSuperseded(pull, run)) {
        const message = `A newer run of this task made pull request ${pull.number}, so nothing was pushed.`;
        note(this.job, 'superseded', message);
        return true;
      }
    }
    return false;
  }

  private async propose(into: TargetBranch, pulls: Pull[]): Promise<void> {
    const { access, settings, verdict, delivery } = this.job;
    const { task } = verdict.run;
    const [first, side] = taskBranches(settings, task);
    const spare = `${first}--${this.work.tree.slice(0, 8)}`;
    const open = pulls.filter((pull) => pull.state === 'open');
    const own = open.find((pull) => memoryOf(pull)?.task === task && pull.headRef !== into.branch);
    const mergeable = into.base === 'contained';
    // A patch on a rewritten base must not reach an open pull request, which would then show the dropped commits too.
    const branches = !mergeable ? [spare] : own ? [own.headRef, spare] : [first, side, spare];
    if (mergeable && into.tip) await noteMovedTarget(this.job, this.work, into.branch, into.tip, this.work.base);

    for (const branch of branches.filter((name) => name !== into.branch)) {
      const found = open.find((pull) => pull.headRef === branch);
      const placed = await this.place(branch, found, branch === spare);
      if (!placed) continue;
      delivery.compareUrl = compareUrl(access, into.branch, branch);
      if (own && own.headRef !== branch) this.bypassed = own;
      if (!mergeable) {
        const message = `${into.branch} does not hold ${short(this.work.base)}, where the checks ran, so a pull request would bring other commits with it. The patch is on ${branch}, untested with ${into.branch}. Run the task again, or set base to a branch that holds that commit.`;
        delivery.problems.push({ code: 'base-diverged', message });
        return;
      }
      if (this.bypassed) return;
      this.attempt = `${placed.pull ? 'update' : 'open'} the pull request`;
      await noteWaitingCi(this.job);
      return placed.pull
        ? updatePull(this.job, placed.pull, into.branch, placed.pushed)
        : openPull(this.job, branch, into.branch);
    }
    const message = `${branches.join(', ')}: each holds commits that are not this task's. Delete one, or set branch.`;
    delivery.problems.push({ code: 'branch-taken', message });
  }

  /** Makes `branch` hold the verified tree. Null, with a note that says why, when the next branch should be tried. */
  private async place(branch: string, found: Pull | undefined, lastResort: boolean) {
    const { task } = this.job.verdict.run;
    const leave = (why: string) => {
      note(this.job, 'branch-taken', `${branch} ${why}, so it was left as it is and the patch goes to a side branch.`);
      return null;
    };
    this.attempt = `push to ${branch}`;
    const tip = await this.work.remote.tip(branch);
    const existing = tip ? await this.work.remote.commit(tip) : null;
    const pushed = existing?.tree !== this.work.tree;
    const anotherTasks = found && (memoryOf(found)?.task ?? task) !== task;
    if (anotherTasks || (existing && pushed && !isReplaceable(existing, task))) {
      return leave("holds commits that are not this task's");
    }

    const pull = found && (await draftIfNeeded(this.job, found, pushed));
    if (!pushed) {
      Object.assign(this.job.delivery, { branch, commit: tip });
      return { pull, pushed };
    }
    this.commit ??= await makeCommit(this.job, this.work, { replaceableBy: task });
    const pushing = pushCommit(this.job, this.work, this.commit, branch, tip);
    const result = await (lastResort ? pushing : pushing.catch(ifProtected));
    if (result === 'moved') return leave('has just moved');
    if (result === 'pushed') return { pull, pushed };
    note(this.job, 'branch-protected', `${branch} is protected, and refused the push.`);
    return null;
  }
}

/** GitHub wants each workflow file of a new branch to be on another branch too, whether or not the patch changes it. */
function workflowsMoved({ verdict }: DeliveryJob, error: unknown): Notice | null {
  const paths = verdict.patch?.files.flatMap(({ path, from }) => [path, from]) ?? [];
  const touchesWorkflows = paths.some((path) => path?.startsWith('.github/workflows/'));
  if (failureCode(error) !== 'workflow-files-refused' || touchesWorkflows) return null;
  const message = `The patch changes no workflow, but the workflows have changed since its base, and this token may not push the older ones. Push any branch at ${short(verdict.base.sha)} yourself and publish again, or start a new run.`;
  return { code: 'workflows-moved', message };
}

/**
 * Pushes the patch and opens or updates its pull request; what goes wrong is recorded, not thrown. Returns the task's
 * open pull request when the patch could not go onto it, so that its readers can be told.
 */
export async function publishPatch(job: DeliveryJob, work: Work): Promise<Pull | null> {
  const publisher = new PatchPublisher(job, work);
  await publisher.publish().catch((error) => {
    job.delivery.problems.push(workflowsMoved(job, error) ?? explainFailure(publisher.attempt, error));
  });
  return publisher.bypassed;
}
