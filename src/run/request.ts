import type { Layer } from '../settings/resolve.ts';
import type { Settings } from '../settings/table.ts';
import type { Remote } from '../system/git.ts';
import type { Progress } from '../system/progress.ts';
import type { SharedJob } from '../system/shared-job.ts';
import type { Reason } from '../verdict/reasons.ts';
import type { Verdict } from '../verdict/schema.ts';

/** What a front door hands to the pipeline. */
export interface RunRequest {
  /**
   * `all`: work, then verify. `judge`: the checkout's changes are the work. `work`: stop once the patch is stored,
   * with a verdict that is not final. `verify`: finish the folder that `work` left in `out`.
   */
  stage: 'all' | 'judge' | 'work' | 'verify';
  /** Lowest priority first. */
  layers: Layer[];
  /** The front door's own complaints, such as an unknown flag; reported with those about the settings. */
  problems?: string[];
  repo: string;
  /** The run folder. By default a new one in the state folder. */
  out?: string;
  env: NodeJS.ProcessEnv;
  /** Cancels the run, which then saves its patch and verdict within seconds. */
  signal: AbortSignal;
  progress: Progress;
  /** Where to fetch a base that the checkout lacks. */
  remote?: Remote;
  /** The branch to record when `base` is a bare commit. */
  baseRef?: string;
  /** The pull request, issue or comment that asked; part of the default task id. */
  asker?: string;
  /** Material for the brief that is not part of the task, such as a review thread. */
  context?: string;
  /**
   * Work that the worker starts from: the change between two commits, merged three-way into the base. Conflicts are left
   * for the worker, as markers. The patch and the verdict cover all of it, against the base.
   */
  earlierWork?: { from: string; to: string };
  /** Asked before anything is spent. A reason (`pr-open`, `actor-not-allowed`) ends the run as its weight says. */
  admit?(settings: Settings, run: Verdict['run']): Promise<Reason | null>;
  /** What the tasks of one batch do once between them. */
  job?: SharedJob;
}

export interface RunResult {
  verdict: Verdict;
  out: string;
  /** With defaults in place of invalid values. */
  settings: Settings;
}
