// The steps with which the flows begin.
import { existsSync, mkdirSync, rmSync } from 'node:fs';
import path from 'node:path';
import { describeEditable, findEditableInstalls } from '../commands/editable.ts';
import { secretNames } from '../settings/secrets.ts';
import { FILES } from '../state/run-folder.ts';
import { saveSettings } from '../state/saved-settings.ts';
import { writeJson } from '../system/files.ts';
import { acquireLock } from '../system/lock.ts';
import { stateFolderProblem } from '../system/state-dirs.ts';
import { counted, Refusal } from '../verdict/reasons.ts';
import type { Verdict } from '../verdict/schema.ts';
import type { Round } from '../verify/baseline.ts';
import type { Base, Source } from '../workspace/source.ts';
import { Store } from '../workspace/store.ts';
import { admit } from './admit.ts';
import { confinesChecks } from './checks.ts';
import type { Claim } from './claim-folder.ts';
import { storeDirOf, withBase } from './context.ts';
import type { EarlierRun } from './earlier-work.ts';
import type { NewRun, Run } from './lifecycle.ts';
import type { RunRequest } from './request.ts';

/** A request once it is admitted. */
export interface StageRequest extends RunRequest {
  source: Source;
  earlier: EarlierRun | null;
  onBaseline(round: Round): void;
}

/**
 * The run's first act: from here on, whatever happens, the folder holds a verdict and it is this run's. Gives the new
 * place of an earlier run that was there.
 */
export function announce(run: NewRun, claim: Claim): string | null {
  const { folder, registry, progress } = run;
  try {
    // In this order, a kill leaves no verdict that `recover` does not know of.
    run.register();
    folder.update({});
  } catch {
    // On a full disk the verdict comes first, and these may make room. If not, none is better than another run's.
    const files = [FILES.verdict, FILES.run].map((name) => path.join(folder.out, name));
    for (const file of [...files, registry.recordFile('active', run.id)].filter(existsSync)) rmSync(file);
    writeJson(path.join(folder.out, FILES.verdict), folder.verdict);
    folder.update({});
  }
  let movedTo: string | null;
  try {
    run.register();
    movedTo = claim.makeRoom?.() ?? null;
  } catch (error) {
    throw new Refusal('internal', stateFolderProblem(run.callerEnv, error));
  }
  if (movedTo) progress.info(`the earlier run in this folder has moved to ${movedTo}`);
  const abandoned = registry.abandoned().map((other) => other.run.task);
  if (abandoned.length > 0) {
    const runs = `${counted(abandoned.length, 'abandoned run')} (${abandoned.slice(0, 3).join(', ')})`;
    progress.warn(`This machine has ${runs}. "codex-verdict recover" saves the work and finishes the verdicts.`);
  }
  return movedTo;
}

/** Admits the task, under its name. The plan job has decided whether one that runs in stages is wanted. */
export async function identify(run: NewRun, request: RunRequest): Promise<Source> {
  const { folder, settings } = run;
  const { source } = await admit(settings, request, {
    run: folder.task.run,
    // A judged checkout may be named after its work, and is asked about then.
    asksIfWanted: request.stage === 'all',
    onNamed(task) {
      if (request.stage !== 'verify') folder.update(task);
      mkdirSync(run.scratch, { recursive: true, mode: 0o700 });
      run.register();
    },
  });
  saveSettings(request.env, folder.task.run.id, request.layers);
  return source;
}

export function lockTask(run: NewRun, source: Source): void {
  const { task } = run.folder.task.run;
  const lock = acquireLock(run.callerEnv, `task ${source.commonDir} ${task}`);
  const remedy = 'Wait for it, or give this one another task-id.';
  if (!lock) throw new Refusal('already-running', `The task ${task} is already running here. ${remedy}`);
  run.hold(lock);
}

interface BaseChoice {
  /** A base that an earlier job or run has settled. */
  known?: Verdict['base'];
  /** Moves the pinned commit, as to the point where a checkout left it. */
  adjust?(store: Store, pinned: Base): Promise<Base>;
}

/** Pins the base in a store of the run's own. From here on the run can be recovered. */
export async function openBase(run: NewRun, request: StageRequest, { known, adjust }: BaseChoice = {}): Promise<Run> {
  const { folder, settings, signal } = run;
  const { source } = request;
  const store = await Store.create(source, storeDirOf(run.scratch), run.mark);
  void run.track(store.sharedRefs());
  const pinned = await store.pin(known?.sha ?? settings.base ?? 'HEAD', request.remote, signal);
  const { sha } = (await adjust?.(store, pinned)) ?? pinned;
  const base = { sha, ref: known?.ref ?? pinned.ref ?? request.baseRef ?? null };
  await store.fetchMissing(sha, request.remote, signal);
  void run.track(store.hold(sha));
  folder.update({ base });
  run.progress.step('base', `${base.ref ?? 'detached'} at ${sha.slice(0, 12)}`);

  const opened = await withBase(run, store, base);
  for (const install of findEditableInstalls(run.env, source.root)) run.progress.warn(describeEditable(install));
  const confined = confinesChecks(settings, request);
  folder.keepCheckpoint(run.scratch, { confined, secretNames: secretNames(settings, request.env), turns: [] });
  return opened;
}
