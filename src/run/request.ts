import type { Target } from '../publish/target.ts';
import type { Layer } from '../settings/resolve.ts';
import type { Settings } from '../settings/table.ts';
import type { Remote } from '../system/git.ts';
import type { Progress } from '../system/progress.ts';
import type { SharedJob } from '../system/shared-job.ts';
import type { Exam } from '../verdict/opinion.ts';
import type { Reason } from '../verdict/reasons.ts';
import type { Verdict } from '../verdict/schema.ts';
import type { Round } from '../verify/baseline.ts';

/** What every flow has from the process that it runs in. */
export interface Surroundings {
  env: NodeJS.ProcessEnv;
  /** Cancels the run, which then saves its patch and verdict within seconds. */
  signal: AbortSignal;
  progress: Progress;
  /** Where to fetch a commit that the checkout lacks. */
  remote?: Remote;
}

export interface Examined {
  exam?: Exam;
  layer: Layer;
}

/** What a front door hands over. */
export interface RunRequest extends Surroundings {
  /**
   * `all`: work, then verify. `judge`: the work is the checkout's changes, or the patch of `from`. The others are the
   * parts of `all`, for jobs of their own; `verify` finishes the folder that `work` left in `out`.
   */
  stage: 'all' | 'judge' | 'baseline' | 'work' | 'verify';
  /** Lowest priority first. The first holds the front door's defaults, which an earlier run's settings may replace. */
  layers: Layer[];
  /** The front door's own complaints, such as an unknown flag; reported with those about the settings. */
  problems?: string[];
  repo: string;
  /** The run folder. By default a new one in the state folder. */
  out?: string;
  /** The branch to record when `base` is a bare commit. */
  baseRef?: string;
  /** The pull request, issue or comment that asked; part of the default task id. */
  asker?: string;
  /** The event that started a workflow, with the pull request or issue that it is about. */
  event?: { target?: Target };
  /** Material for the brief that is not part of the task, such as a review thread. */
  context?: string;
  /** Screenshots for the worker. They are read outside its sandbox, so each must be a file that we wrote. */
  images?: string[];
  /** An earlier run's exam and task, where its patch is not taken up. */
  examined?: Examined;
  /**
   * Work that the worker starts from: the change between two commits, merged three-way into the base. Conflicts are left
   * for the worker, as markers, unless `orAfresh`. The patch and the verdict cover all of it, against the base.
   */
  earlierWork?: { from: string; to: string; orAfresh?: boolean };
  /**
   * An earlier run, by folder or id, whose patch is judged again or gone on from. With `inherit` it also gives its task
   * and settings. With `orAfresh`, a patch that conflicts with the base is dropped.
   */
  from?: { run: string; inherit?: boolean; orAfresh?: boolean };
  /** The checks on the base, when another job has run them. */
  baseline?: Round;
  /** The front door's last word before anything is spent. A reason ends the run as its weight says. */
  onAdmitted?(settings: Settings, run: Verdict['run']): Promise<Reason | null>;
  /** What the tasks of one batch do once between them. */
  job?: SharedJob;
}

export interface RunResult {
  verdict: Verdict;
  out: string;
  /** With defaults in place of invalid values. */
  settings: Settings;
  /** From the stage `baseline`, unless it refused the task. */
  baseline?: Round;
}
