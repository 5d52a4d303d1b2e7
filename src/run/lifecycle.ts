// What every flow has around it: a record in the registry, a verdict however it ends, and nothing left running.
import { existsSync, rmSync } from 'node:fs';
import path from 'node:path';
import type { RunContext } from '../commands/context.ts';
import type { EarlyRun } from '../commands/sandbox.ts';
import type { RunState } from '../judge/choose.ts';
import { knownSecrets } from '../settings/secrets.ts';
import type { Settings } from '../settings/table.ts';
import { checkpointFile } from '../state/checkpoint.ts';
import { Registry, type RunRecord } from '../state/registry.ts';
import { isDiskFull, saysDiskFull } from '../system/disk.ts';
import { childEnvironment, type Environment, resolveVariables } from '../system/environment.ts';
import { messageOf } from '../system/errors.ts';
import type { Remote } from '../system/git.ts';
import type { Lock } from '../system/lock.ts';
import { ownIdentity, startHeartbeat } from '../system/process/liveness.ts';
import { markOf, stopMarked } from '../system/process/process-tree.ts';
import { reworded } from '../system/progress.ts';
import { Redactor } from '../system/redactor.ts';
import { removeTree } from '../system/remove.ts';
import type { SharedJob } from '../system/shared-job.ts';
import { Refusal } from '../verdict/reasons.ts';
import type { Task } from '../verdict/task.ts';
import { workerLayout } from '../worker/layout.ts';
import { Budget } from './budget.ts';
import { RunFolder } from './folder.ts';
import type { RunResult, Surroundings } from './request.ts';

/** After this, the trees go on being removed without us. */
const REMOVAL_PATIENCE_MS = 100;
const UNSAVED = 'The verdict could not be written. Free some disk space, then run "codex-verdict recover".';

/** A run before its base is known. Its `signal` fires on cancel and at its end, so that no step outlives it. */
export interface NewRun extends EarlyRun, Pick<RunContext, 'job' | 'redactor'> {
  readonly id: string;
  readonly folder: RunFolder;
  readonly registry: Registry;
  readonly callerEnv: NodeJS.ProcessEnv;
  readonly remote?: Remote;
  readonly budget: Budget;
  /** Enters the run in the registry, under its present name. */
  register(): void;
  /** For a step that runs beside others: the run does not clean up under it. */
  track<T>(step: Promise<T>): Promise<T>;
  /** Released when the run ends. */
  hold(lock: Lock): void;
}

/** The one context of a run. The folders below see only its `RunContext`. */
export type Run = NewRun & RunContext;

interface Beginning extends Surroundings {
  record: Pick<RunRecord, 'id' | 'out' | 'repo'>;
  settings: Settings;
  state: RunState;
  job: SharedJob;
  /** Wait until the trees are gone, as a process must that goes on to other runs. */
  awaitRemoval: boolean;
}

export function childEnvOf(settings: Settings, env: NodeJS.ProcessEnv): Environment {
  const credentials = [settings.openaiApiKey, settings.token ?? env.GITHUB_TOKEN].flatMap((given) => given ?? []);
  return { ...childEnvironment(env, credentials), ...resolveVariables(settings.env, env) };
}

type FlowEnd = { end: Partial<Task>; fault?: 'disk-full' | 'other' };

function explain(error: unknown, { folder, scratch }: NewRun, cancelled: boolean): FlowEnd {
  if (cancelled && folder.openTurns.length === 0) return { end: { cancelled: true } };
  if (error instanceof Refusal) return { end: { stops: error.reasons } };
  const diskFull = saysDiskFull(messageOf(error)) || [scratch, folder.out].some(isDiskFull);
  const message = `${messageOf(error).replace(/\.?$/, '.')}${diskFull ? ' Free some disk space.' : ''}`;
  return { end: { stops: [{ code: 'internal', message }] }, fault: diskFull ? 'disk-full' : 'other' };
}

/** Why the run must stay in the registry as abandoned, with its trees. */
function whyKeep({ folder, scratch }: NewRun, fault: FlowEnd['fault']): string | null {
  const treeOf = (worker: number) => workerLayout({ scratch, out: folder.out, worker }).tree;
  const patches = folder.state.candidates.flatMap(({ patchFile }) =>
    patchFile ? path.join(folder.out, patchFile) : [],
  );
  const uncaptured = folder.openTurns.some(({ workerNumber }) => existsSync(treeOf(workerNumber)));
  if (uncaptured || (fault && existsSync(checkpointFile(scratch)) && !patches.every(existsSync))) {
    return `The work is still in ${scratch}. Mend the fault, then run "codex-verdict recover".`;
  }
  const unchecked = fault === 'disk-full' && patches.length > 0;
  return unchecked ? 'The patch is saved. Free some disk space, then run "codex-verdict recover" to check it.' : null;
}

/** Runs a flow, which gives what its end changes about the task. By default the verdict is final. It never throws. */
export async function conduct(beginning: Beginning, flow: (run: NewRun) => Promise<Partial<Task>>): Promise<RunResult> {
  const { settings, env, job, remote } = beginning;
  const { id, out } = beginning.record;
  const registry = new Registry(env);
  const redactor = new Redactor(knownSecrets(settings, env));
  const folder = new RunFolder(out, beginning.state, redactor);
  const recordNow = (): RunRecord => {
    const { run, outcome, final } = folder.verdict;
    return { ...beginning.record, run, owner: ownIdentity(), jobMark: job.mark, outcome: final ? outcome : null };
  };
  const ending = new AbortController();
  const steps: Promise<unknown>[] = [];
  const locks: Lock[] = [{ release: startHeartbeat(registry.recordFile('active', id)) }];
  const run: NewRun = {
    ...{ id, out, settings, folder, registry, job, redactor, remote },
    budget: new Budget(settings.maxTokens),
    scratch: registry.path('trees', id),
    callerEnv: env,
    env: childEnvOf(settings, env),
    mark: markOf(id),
    progress: reworded(beginning.progress, (text) => redactor.text(text)),
    signal: AbortSignal.any([beginning.signal, ending.signal]),
    register: () => registry.write('active', recordNow()),
    track(step) {
      steps.push(step.catch(() => {}));
      return step;
    },
    hold: (lock) => void locks.push(lock),
  };
  const attempt = (write: () => void): boolean => {
    try {
      write();
      return true;
    } catch (error) {
      run.progress.warn(`Could not write the run's files: ${messageOf(error)}`);
      return false;
    }
  };

  const { end, fault } = await flow(run).then(
    (end): FlowEnd => ({ end }),
    (error) => explain(error, run, beginning.signal.aborted),
  );
  ending.abort();
  const { final = true } = end;
  const ended = { ...end, final, run: { ...folder.task.run, finishedAt: final ? new Date().toISOString() : null } };
  const saved = attempt(() => folder.update(ended));
  if (!saved) attempt(() => folder.update({ ...ended, final: true, stops: [{ code: 'internal', message: UNSAVED }] }));
  await Promise.all([stopMarked(run.mark, 0), ...steps]);

  const warning = whyKeep(run, fault);
  if (warning) run.progress.warn(warning);
  else if (saved) {
    attempt(() => rmSync(checkpointFile(run.scratch), { force: true }));
    if (existsSync(run.scratch))
      await removeTree(run.scratch, beginning.awaitRemoval ? undefined : REMOVAL_PATIENCE_MS);
    attempt(() => registry.write('finished', recordNow()));
  }
  for (const lock of locks) lock.release();
  return { verdict: folder.verdict, out, settings };
}
