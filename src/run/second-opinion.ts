// Asks the examiner once a run and the reviewer once a patch, and runs the exam on each candidate.
import path from 'node:path';
import pLimit from 'p-limit';
import type { RunContext } from '../commands/context.ts';
import { judgeAlone, judgeRun } from '../judge/choose.ts';
import { FILES } from '../state/run-folder.ts';
import { messageOf } from '../system/errors.ts';
import { reworded } from '../system/progress.ts';
import { removeTree } from '../system/remove.ts';
import type { Candidate } from '../verdict/candidate.ts';
import { filesNamedIn } from '../verdict/opinion.ts';
import { weightOf } from '../verdict/reasons.ts';
import { NO_TESTIMONY } from '../verdict/report.ts';
import type { Entries } from '../verify/edits/changed-files.ts';
import type { Lab } from '../verify/lab.ts';
import { exam as examProbe, failingOnBase } from '../verify/probes/exam.ts';
import { examine } from '../worker/examiner.ts';
import { review } from '../worker/reviewer.ts';
import type { RoleRequest } from '../worker/roles.ts';
import { rawPath, withEntries } from '../workspace/changes.ts';
import { storePatch } from '../workspace/patch-file.ts';
import { Store } from '../workspace/store.ts';
import { fetchCommit } from './context.ts';
import type { NewRun, Run } from './lifecycle.ts';
import { addObservation } from './observations.ts';
import type { Examined, RunRequest } from './request.ts';

export class SecondOpinion {
  private readonly stop = new AbortController();
  private readonly oneReviewAtATime = pLimit(1);
  private examining: Promise<void> | undefined;

  constructor(
    private readonly run: Run,
    private readonly lab: Lab,
    private readonly request: Pick<RunRequest, 'stage' | 'context'>,
  ) {}

  /** The verify stage runs the patch's code outside the sandbox, so it must work without the key. */
  private get mayAsk(): boolean {
    const { openaiApiKey, responsesApiEndpoint, workerCommand } = this.run.settings;
    const { stage } = this.request;
    return stage === 'judge' ? Boolean(openaiApiKey ?? responsesApiEndpoint ?? workerCommand) : stage !== 'verify';
  }

  /** Starts the examiner, unless the run has its exam already. */
  begin(): void {
    const { folder, settings } = this.run;
    const isWanted = settings.secondOpinion.includes('tests') && settings.sandbox !== 'read-only' && folder.task.prompt;
    const lacksExam = (folder.task.exam?.ending ?? 'cancelled') === 'cancelled';
    if (isWanted && lacksExam && this.mayAsk)
      this.examining ??= this.run.track(this.harmlessly(() => this.askExaminer()));
  }

  /** Gives a measured candidate its exam results and its review, unless it has them. */
  async apply({ id }: Candidate, runsChecks = true): Promise<void> {
    const { run, lab } = this;
    const current = () => run.folder.candidate(id);
    if (!current().capture.patch || !run.folder.state.evidence[id]) return;
    await this.examining;
    if (run.folder.task.exam && runsChecks) {
      await this.harmlessly(() => lab.use(() => addObservation(run, lab, current(), examProbe, undefined)));
    }
    if (run.settings.secondOpinion.includes('review')) {
      await this.harmlessly(() => this.oneReviewAtATime(() => this.askReviewer(current())));
    }
  }

  /** Stops an examiner for which no patch is left to wait. */
  async end(): Promise<void> {
    this.stop.abort();
    await this.examining?.catch(() => {});
  }

  /** Writes the exam's passing tests as a patch to apply after the chosen one. Call it when no worker is left. */
  async offerTests(): Promise<void> {
    const { folder } = this.run;
    const { exam } = folder.task;
    const { verdict, chosen } = judgeRun(folder.state);
    const { patch, requirements = [] } = verdict;
    if (!exam || !patch || !chosen) return;
    const filesOf = (isShown: boolean) =>
      exam.requirements.flatMap(({ command }, index) =>
        (requirements[index]?.status === 'shown') === isShown ? filesNamedIn(command, exam.files) : [],
      );
    const unfit = new Set([...filesOf(false), ...patch.files].map((file) => file.path));
    if (filesOf(true).every((file) => unfit.has(file.path))) return;

    const { store, out, redactor } = this.lab.context;
    const entries: Entries = [];
    for (const { path: file, text, executable } of exam.files.filter((file) => !unfit.has(file.path))) {
      entries.push([rawPath(file), { mode: executable ? '100755' : '100644', id: await store.writeBlob(text) }]);
    }
    const tree = await withEntries(store, patch.tree, entries);
    await storePatch(store, { base: patch.tree, tree, file: path.join(out, FILES.testsPatch), redactor });
    folder.put({ ...chosen, testsPatch: FILES.testsPatch });
  }

  /** A fault in getting an opinion costs only that opinion. */
  private async harmlessly(step: () => Promise<void>): Promise<void> {
    const { signal, folder } = this.run;
    await step().catch((error) => {
      signal.throwIfAborted();
      if (this.stop.signal.aborted) return;
      folder.note({ code: 'second-opinion-missing', message: `The second opinion is not whole: ${messageOf(error)}` });
    });
  }

  private question(): RoleRequest {
    const { folder, budget } = this.run;
    return { task: folder.task.prompt, background: this.request.context, isBudgetSpent: budget.meter() };
  }

  /** The role's lines are told apart from the worker's, and its processes from those of the checks. */
  private contextOf(role: string): RunContext {
    const { context } = this.lab;
    return {
      ...context,
      mark: `${context.mark}${role.toUpperCase()}_`,
      signal: AbortSignal.any([context.signal, this.stop.signal]),
      progress: { ...reworded(context.progress, (text) => `[${role}] ${text}`), step: context.progress.step },
    };
  }

  private async askExaminer(): Promise<void> {
    const { run, lab } = this;
    const context = this.contextOf('examiner');
    const { base, signal, scratch, mark } = context;
    // The run's store comes to hold the patch, and a sandbox can read the objects of the store that it works from.
    const dir = path.join(scratch, 'examiner.git');
    await removeTree(dir);
    const store = await Store.create(context.store.source, dir, mark);
    await fetchCommit({ ...run, store, signal }, base);
    const exam = await examine({ ...context, store }, this.question());
    // A cancelled run is asked again by `recover`.
    if (run.signal.aborted) return;
    run.folder.update({ exam });
    if (this.request.stage !== 'work' && !signal.aborted) await lab.use(() => failingOnBase(lab, exam));
  }

  private async askReviewer(candidate: Candidate): Promise<void> {
    const { folder } = this.run;
    const tree = candidate.capture.patch?.tree;
    const earlier = folder.state.candidates.find((other) => other.review && other.capture.patch?.tree === tree)?.review;
    if (candidate.review) return;
    if (earlier) return folder.put({ ...candidate, review: { ...earlier, usage: null } });

    const task = { ...folder.task, policy: { ...folder.task.policy, secondOpinion: [] } };
    const { verdict } = judgeAlone({ ...folder.state, task }, { ...candidate, worker: null, testimony: NO_TESTIMONY });
    // After a work job, another runs the checks that count, so what fails there settles nothing.
    const hasFailed = this.request.stage !== 'work' && verdict.reasons.some((reason) => weightOf(reason) === 'failed');
    if (!this.mayAsk || hasFailed) return;
    const said = await review(this.contextOf('reviewer'), this.question(), verdict);
    this.run.signal.throwIfAborted();
    folder.put({ ...candidate, review: said });
  }
}

/** An earlier run's exam serves as long as the task has the same words. */
export function reuseExam({ folder, settings }: NewRun, { exam, layer }: Examined): void {
  if (exam?.requirements.length && settings.secondOpinion.includes('tests') && layer.prompt === folder.task.prompt) {
    folder.update({ exam: { ...exam, usage: null } });
  }
}
