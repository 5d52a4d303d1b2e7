import type { Host } from '../codex/host.ts';
import type { Settings } from '../settings/table.ts';
import type { Environment } from '../system/environment.ts';
import type { Redactor } from '../system/redactor.ts';
import type { SharedJob } from '../system/shared-job.ts';
import type { Store } from '../workspace/store.ts';

/** Where one run's commands are run, and with what. */
export type RunContext = Readonly<Host> &
  Readonly<{
    settings: Settings;
    store: Store;
    /** The base commit. */
    base: string;
    /** Lines of `packed-refs` for the trees. */
    refs: string;
    /** The run folder. */
    out: string;
    /** The run's own folder for trees and caches. */
    scratch: string;
    /** Outlives the run, for work that the run folder must not or cannot hold. */
    keptDir: string;
    /** Where jobs save what `install` left. */
    installsDir: string;
    /** Where they leave it for later jobs. */
    reusableDir: string;
    /** `writable-paths`, absolute. */
    writable: string[];
    /** Files and folders that no sandboxed command may read, even inside `readable-paths`. Absolute. */
    unreadable: string[];
    /** Whose turn this is for. */
    role: 'worker' | 'examiner' | 'reviewer';
    /** Which of the task's independent workers this is, from 1. */
    worker: number;
    setupEnv: Environment;
    verifyEnv: Environment;
    redactor: Redactor;
    job: SharedJob;
  }>;
