// A night's passing patches, merged in order and put through the checks of them all.
import { mkdirSync, rmSync } from 'node:fs';
import path from 'node:path';
import { withCheckSlot } from '../commands/check-slot.ts';
import type { RunContext } from '../commands/context.ts';
import { openCheckTree } from '../run/checks.ts';
import { afterSetupOnce, openContext, storeDirOf } from '../run/context.ts';
import { childEnvOf, conduct, type Run } from '../run/lifecycle.ts';
import { newRun } from '../run/naming.ts';
import type { RunRequest } from '../run/request.ts';
import { type Layer, resolveSettings } from '../settings/resolve.ts';
import type { Settings } from '../settings/table.ts';
import { Registry } from '../state/registry.ts';
import { FILES } from '../state/run-folder.ts';
import { messageOf } from '../system/errors.ts';
import { SharedJob } from '../system/shared-job.ts';
import type { Together } from '../verdict/batch.ts';
import { casesOf, findDoubt, isRed } from '../verdict/evidence/runs.ts';
import { isPassing } from '../verdict/ranking.ts';
import type { CheckRun } from '../verdict/reading.ts';
import { Refusal } from '../verdict/reasons.ts';
import type { Verdict } from '../verdict/schema.ts';
import { newTask } from '../verdict/task.ts';
import { runAllChecks } from '../verify/round.ts';
import { type Merge, mergeTrees } from '../workspace/merge.ts';
import { openSource } from '../workspace/source.ts';
import { Store } from '../workspace/store.ts';
import { type Entry, type Failure, searchClashes, type Trials } from './clash-search.ts';
import type { Plan } from './plan/plan-schema.ts';

export interface TogetherRequest
  extends Pick<RunRequest, 'layers' | 'repo' | 'env' | 'signal' | 'progress' | 'remote' | 'job'> {
  plan: Plan;
  /** In the task file's order. `out` holds the task's diff.patch, and `layer` is its planned task's. */
  runs: { verdict: Verdict; layer: Layer; out: string }[];
  /** A folder for the logs. */
  out: string;
}

interface Patch extends Entry {
  tree: string;
  verdict: Verdict;
  settings: Settings;
}

/** One set of settings for each way in which these tasks set up a tree, with all their checks. */
function checksOf(patches: Patch[]): Settings[] {
  const groups = new Map<string, Settings>();
  for (const { settings: s } of patches.filter(({ settings }) => settings.verify.length > 0)) {
    const key = JSON.stringify([
      s.workingDirectory,
      s.install,
      s.setup,
      s.setupOnce,
      s.env,
      s.setupEnv,
      s.verifyEnv,
      s.testReport,
      s.verifySandbox,
    ]);
    groups.set(key, { ...s, verify: [...new Set([...(groups.get(key)?.verify ?? []), ...s.verify])] });
  }
  return [...groups.values()];
}

/** What fails beyond the old failures and flaky tests that the patches' own verdicts name. */
function newFailures(run: CheckRun, command: string, patches: Patch[]): string[] {
  if (!isRed(run)) return [];
  const known = (group: 'preexisting' | 'flaky' | 'fixed') =>
    patches.flatMap(({ verdict }) => verdict.verification?.tests[group] ?? []);
  const fixed = new Set(known('fixed'));
  const excused = new Set([...known('preexisting').filter((id) => !fixed.has(id)), ...known('flaky')]);
  const failed = casesOf(run, 'failed').flatMap(({ id }) => (excused.has(id) ? [] : [id]));
  return failed.length > 0 || !findDoubt(run) ? [...new Set(failed)] : [command];
}

function trialsOf(run: Run, store: Store, { base }: Plan): Trials<Patch> {
  const merges = new Map<string, Merge>();
  const merge = async (patches: Patch[]): Promise<Merge> => {
    const [last, key] = [patches.at(-1), patches.map(({ id }) => id).join(' ')];
    if (!last) return { tree: base.sha, conflicts: [] };
    const merged =
      merges.get(key) ??
      (await mergeTrees(store, {
        ancestor: base.sha,
        ours: (await merge(patches.slice(0, -1))).tree,
        theirs: last.tree,
      }));
    merges.set(key, merged);
    return merged;
  };
  const failureIn = async (context: RunContext, patches: Patch[]): Promise<Failure | null> => {
    const checkTree = await openCheckTree(run, context, context.settings.verifySandbox);
    const { tree } = await merge(patches);
    const { failure, runs } = await withCheckSlot(context, () =>
      runAllChecks(context, checkTree, { tree, name: 'together' }),
    );
    if (failure) return { names: [failure.command], output: failure.message };
    const names = runs.flatMap((one, index) => newFailures(one, context.settings.verify[index] ?? '', patches));
    return names.length > 0
      ? {
          names: names.slice(0, 50),
          output: runs
            .filter(isRed)
            .map(({ tail }) => tail)
            .join('\n'),
        }
      : null;
  };
  return {
    conflicts: async (patches) => (await merge(patches)).conflicts,
    async check(patches) {
      for (const settings of checksOf(patches)) {
        const own = { ...run, settings, env: childEnvOf(settings, run.callerEnv) };
        const failure = await failureIn(await afterSetupOnce(await openContext(own, store, base)), patches);
        if (failure) return failure;
      }
      return null;
    },
  };
}

async function search(run: Run, request: TogetherRequest, found: Together): Promise<void> {
  const { plan, layers, remote } = request;
  run.register();
  mkdirSync(run.scratch, { recursive: true, mode: 0o700 });
  const store = await Store.create(await openSource(request.repo), storeDirOf(run.scratch), run.mark);
  await store.fetchMissing((await store.pin(plan.base.sha, remote, run.signal)).sha, remote, run.signal);
  const patches: Patch[] = [];
  for (const { verdict, layer, out } of request.runs) {
    const id = verdict.run.task;
    const tree = await store.applyPatch(plan.base.sha, path.join(out, FILES.patch)).catch(() => null);
    if (!tree || tree !== verdict.patch?.tree)
      throw new Refusal('artifact-rejected', `The patch of ${id} is missing, or is not the one that passed.`);
    const files = verdict.patch.files.flatMap(({ path, from }) => (from ? [path, from] : [path]));
    patches.push({ id, files, tree, verdict, settings: resolveSettings([...layers, layer], 'judge').settings });
  }
  await searchClashes(patches, trialsOf(run, store, plan), found);
}

/** Null when it is switched off, or there are not two passing patches. It never throws. */
export async function verifyTogether(request: TogetherRequest): Promise<Together | null> {
  const { plan, env, out } = request;
  const runs = request.runs.filter(({ verdict }) => verdict.patch && isPassing(verdict));
  if (!plan.togetherTimeout || runs.length < 2) return null;
  const found: Together = { safe: [], clashes: [], rounds: 0, unfinished: null };
  const { settings } = resolveSettings(request.layers, 'judge');
  const identity = newRun({ ...settings, taskId: 'verify-together' }, request);
  const limit = AbortSignal.timeout(plan.togetherTimeout);
  const job = request.job ?? new SharedJob();
  const { verdict } = await conduct(
    {
      ...{ ...request, settings, job, awaitRemoval: true },
      signal: AbortSignal.any([request.signal, limit]),
      record: { id: identity.id, out, repo: path.resolve(request.repo) },
      state: { task: newTask(identity, settings, null), candidates: [], evidence: {} },
    },
    (run) =>
      search(run, { ...request, runs }, found).then(
        () => ({}),
        (error) => {
          const stopped = limit.aborted ? 'It reached together-timeout.' : 'It was cancelled.';
          found.unfinished = run.signal.aborted ? stopped : run.redactor.text(messageOf(error));
          return {};
        },
      ),
  );
  if (!request.job) await job.close();
  // It was a run only so that a kill leaves nothing behind that `recover` cannot find.
  const traces = [
    new Registry(env).recordFile('finished', verdict.run.id),
    ...[FILES.verdict, FILES.summary, FILES.run].map((name) => path.join(out, name)),
  ];
  for (const file of traces) rmSync(file, { force: true });
  return found;
}
