// A night's passing patches, merged in order and put through the checks of them all.
import { mkdirSync, rmSync } from 'node:fs';
import path from 'node:path';
import { confinesChecks, openLab } from '../run/checks.ts';
import { afterSetupOnce, storeDirOf, withBase } from '../run/context.ts';
import { childEnvOf, conduct, type NewRun, type Run } from '../run/lifecycle.ts';
import { newRun } from '../run/naming.ts';
import type { RunRequest } from '../run/request.ts';
import { type Layer, resolveSettings } from '../settings/resolve.ts';
import type { Settings } from '../settings/table.ts';
import { Registry } from '../state/registry.ts';
import { FILES } from '../state/run-folder.ts';
import { messageOf } from '../system/errors.ts';
import { SharedJob } from '../system/shared-job.ts';
import type { Together } from '../verdict/batch.ts';
import type { Comparison } from '../verdict/evidence/compare.ts';
import { isRed } from '../verdict/evidence/runs.ts';
import { isPassing } from '../verdict/ranking.ts';
import { Refusal } from '../verdict/reasons.ts';
import { idsOf } from '../verdict/rules/checks.ts';
import type { Verdict } from '../verdict/schema.ts';
import { newTask } from '../verdict/task.ts';
import type { Lab } from '../verify/lab.ts';
import { compareWithBase } from '../verify/measure.ts';
import { isSandboxed } from '../worker/agent.ts';
import { type Merge, mergeTrees } from '../workspace/merge.ts';
import { openSource } from '../workspace/source.ts';
import { Store } from '../workspace/store.ts';
import { searchClashes, type TaskPatch, type Trials } from './clash-search.ts';
import type { Plan } from './plan/plan-schema.ts';

export interface TogetherRequest
  extends Pick<RunRequest, 'layers' | 'repo' | 'env' | 'signal' | 'progress' | 'remote' | 'job'> {
  plan: Plan;
  /** In the task file's order. `out` holds the task's diff.patch, and `layer` is its planned task's. */
  runs: { verdict: Verdict; layer: Layer; out: string }[];
  /** A folder for the logs. */
  out: string;
}

interface Patch extends TaskPatch {
  tree: string;
  verdict: Verdict;
  settings: Settings;
}

const treeKey = (s: Settings): string =>
  JSON.stringify([
    s.workingDirectory,
    s.install,
    s.setup,
    s.setupOnce,
    s.env,
    s.setupEnv,
    s.verifyEnv,
    s.testReport,
    s.verifySandbox,
    isSandboxed(s),
  ]);

/** The patches whose tasks set up a tree alike, with all their checks. The base is run only after a failure. */
function groupsOf(patches: Patch[]): { settings: Settings; patches: Patch[] }[] {
  const checked = patches.filter(({ settings }) => settings.verify.length > 0);
  const firsts = new Map(checked.toReversed().map(({ settings }) => [treeKey(settings), settings]));
  return [...firsts].reverse().map(([key, settings]) => {
    const own = checked.filter((patch) => treeKey(patch.settings) === key);
    const verify = [...new Set(own.flatMap((patch) => patch.settings.verify))];
    const verifyPaths = new Map(own.flatMap((patch) => [...patch.settings.verifyPaths]));
    return { settings: { ...settings, verify, verifyPaths, baseline: 'on-failure' }, patches: own };
  });
}

/** What fails with the patches merged, and would not with each alone. */
function clashIn({ result, broken, preexisting, evidence }: Comparison, patches: Patch[]): string[] {
  const { command } = evidence;
  if (result === 'failed' || result === 'unreadable') return broken.length > 0 ? idsOf(broken) : [command];
  // A test that one of the patches had fixed is no old failure. Two tests may share a name, and only one be fixed.
  const wasFixed = (id: string) =>
    patches.some(({ verdict: { verification } }) => {
      const ranIt = verification?.checks.some((check) => check.command === command);
      return ranIt && verification?.tests.fixed.includes(id) && !verification.tests.preexisting.includes(id);
    });
  return idsOf(preexisting).filter(wasFixed);
}

function trialsOf(run: NewRun, store: Store, { base }: Plan, stage: 'all' | 'verify'): Trials<Patch> {
  const merges = new Map<string, Merge>();
  const merge = async (patches: Patch[]): Promise<Merge> => {
    const [last, key] = [patches.at(-1), patches.map(({ id }) => id).join(' ')];
    if (!last) return { tree: base.sha, conflicts: [] };
    const known = merges.get(key);
    if (known) return known;
    const ours = (await merge(patches.slice(0, -1))).tree;
    const merged = await mergeTrees(store, { ancestor: base.sha, ours, theirs: last.tree });
    merges.set(key, merged);
    return merged;
  };
  const opened = new Map<string, { run: Run; lab: Lab }>();
  const labFor = async (settings: Settings): Promise<Lab> => {
    const key = JSON.stringify([treeKey(settings), settings.verify]);
    const earlier = opened.get(key);
    const env = childEnvOf(settings, run.callerEnv);
    const own = earlier?.run ?? (await afterSetupOnce(await withBase({ ...run, settings, env }, store, base)));
    // The groups take turns in one clean clone, so only the base's runs carry over.
    const lab = await openLab(own, confinesChecks(settings, { stage }));
    if (earlier) lab.base.adopt(earlier.lab.base);
    opened.set(key, { run: own, lab });
    return lab;
  };
  return {
    conflicts: async (patches) => (await merge(patches)).conflicts,
    async check(patches) {
      const { tree } = await merge(patches);
      for (const group of groupsOf(patches)) {
        const lab = await labFor(group.settings);
        const { checks, measurements } = await compareWithBase(lab, run.folder.task, tree);
        const setupFailure = measurements?.setupFailure;
        if (setupFailure) return { names: [setupFailure], output: setupFailure };
        const names = checks.flatMap((check) => clashIn(check, group.patches)).slice(0, 50);
        const red = checks.filter(({ last }) => isRed(last));
        if (names.length > 0) return { names, output: red.map(({ last }) => last.tail).join('\n') };
      }
      return null;
    },
  };
}

async function search(run: NewRun, request: TogetherRequest, found: Together): Promise<void> {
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
  await searchClashes(patches, trialsOf(run, store, plan, request.job ? 'all' : 'verify'), found);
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
