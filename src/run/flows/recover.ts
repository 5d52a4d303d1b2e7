// Finishes a run whose process died: capture its open turns, then measure what lacks evidence.
import { existsSync, mkdirSync, realpathSync, rmSync } from 'node:fs';
import path from 'node:path';
import { forgeAccess, remoteOf } from '../../github/forge.ts';
import type { RunState } from '../../judge/choose.ts';
import { resolveSettings } from '../../settings/resolve.ts';
import type { Settings } from '../../settings/table.ts';
import { type Checkpoint, checkpointFile, readCheckpoint } from '../../state/checkpoint.ts';
import { folderOf } from '../../state/earlier-run.ts';
import { lockFolder } from '../../state/locks.ts';
import { type ListedRun, Registry } from '../../state/registry.ts';
import { readVerdict } from '../../state/run-folder.ts';
import {
  layersIn,
  savedSettings,
  saveSettings,
  unsetVariables,
  variableLines,
  withheldSettings,
} from '../../state/saved-settings.ts';
import { readEvidence, readRun } from '../../state/stored-run.ts';
import { resolveVariables } from '../../system/environment.ts';
import { acquireLock } from '../../system/lock.ts';
import { markOf, stopMarked } from '../../system/process/process-tree.ts';
import { removeTree } from '../../system/remove.ts';
import { SharedJob } from '../../system/shared-job.ts';
import { listed as inWords } from '../../verdict/reasons.ts';
import { newTask, type Task } from '../../verdict/task.ts';
import { lastTurnOf } from '../../worker/last-turn.ts';
import { workerLayout } from '../../worker/layout.ts';
import { captureTurn, describeTurn } from '../../worker/produce.ts';
import { Worktree } from '../../worker/worktree.ts';
import { untouched } from '../../workspace/capture/starting-point.ts';
import { Store } from '../../workspace/store.ts';
import { autofix } from '../autofix.ts';
import { confinesChecks, openLab } from '../checks.ts';
import { afterSetupOnce, openContext, storeDirOf, withinContext } from '../context.ts';
import { finish } from '../finish.ts';
import { conduct, type Run } from '../lifecycle.ts';
import type { RunResult, Surroundings } from '../request.ts';
import { writeTranscript } from '../transcript.ts';

const MOST_WORKERS = 8;

/** `salvage` saves the work and runs none of the repository's code. */
type Depth = 'salvage' | 'verify';

interface Recoverer extends Surroundings {
  /** Where the caller still has the run's settings, they supply the secret variables. */
  settings?: Settings;
}

async function resume(run: Run, checkpoint: Checkpoint, repo: string, depth: Depth): Promise<Partial<Task>> {
  const { folder, callerEnv, settings } = run;
  const isCaptured = (turn: Checkpoint['turns'][number]) =>
    folder.state.candidates.some(
      ({ workerNumber, worker }) => workerNumber === turn.workerNumber && worker?.attempts === turn.number,
    );
  folder.keepCheckpoint(run.scratch, { ...checkpoint, turns: checkpoint.turns.filter((turn) => !isCaptured(turn)) });
  run.register();
  const { sha, ref } = folder.task.base;
  if (!sha) return {};
  const store = await Store.reopen(storeDirOf(run.scratch), repo, sha, run.mark);
  const context = await openContext(run, store, { sha, ref });
  const unknown = checkpoint.secretNames.filter((name) => !callerEnv[name]);
  if (unknown.length > 0) run.progress.warn(`Not set here, so not redacted from the patch: ${unknown.join(', ')}.`);

  return withinContext(run, context, async () => {
    for (const open of folder.openTurns) {
      const own = { ...context, worker: open.workerNumber };
      const othersRemain = folder.state.candidates.length > 0 || folder.openTurns.at(-1) !== open;
      if (othersRemain && !existsSync(new Worktree(own).tree.dir)) continue;
      const turn = await lastTurnOf(own, open);
      folder.put(await captureTurn(own, open, turn, describeTurn(turn, open.number, null)));
    }
    await writeTranscript(run);
    if (depth === 'salvage') return { cancelled: true };

    for (let worker = 1; worker <= settings.candidates; worker++) await new Worktree({ ...context, worker }).setAside();
    // The kill may have come in the middle of a checkout.
    await Promise.all(
      [path.join(context.scratch, 'check'), run.registry.path('hidden', `${run.id}/trees`)].map((dir) =>
        removeTree(dir),
      ),
    );
    rmSync(path.join(store.dir, 'check.index.lock'), { force: true });
    const ready = folder.state.candidates.some(({ patchFile }) => patchFile) ? await afterSetupOnce(context) : context;
    const access = forgeAccess(callerEnv, settings);
    const lab = await openLab(run, ready, checkpoint.confined);
    const { candidates, evidence } = folder.state;
    for (const candidate of candidates.filter(({ id, passedOver }) => !evidence[id] && !passedOver))
      await autofix(run, lab, candidate);
    await finish(run, lab, access ? remoteOf(access) : undefined);
    return {};
  });
}

interface SettingsNow {
  settings: Settings;
  env: NodeJS.ProcessEnv;
  areKnown: boolean;
  /** Why the checks cannot be run as they were. Empty when they can. */
  obstacle: string;
}

async function settingsOf({ run }: ListedRun, checkpoint: Checkpoint | null, around: Recoverer): Promise<SettingsNow> {
  if (checkpoint?.layer) saveSettings(around.env, run.id, [checkpoint.layer]);
  const saved = await savedSettings(around.env, run.id);
  // Without the settings, the turns tell how patches are named, so that none takes the place of another.
  const most = (key: 'number' | 'workerNumber') => Math.max(1, ...(checkpoint?.turns.map((turn) => turn[key]) ?? []));
  const unknown = { attempts: most('number'), candidates: most('workerNumber') };
  const layers = [{ 'openai-api-key': around.env.OPENAI_API_KEY }, ...(saved ? layersIn(saved) : [unknown])];
  const { settings } = resolveSettings(layers, 'work');
  if (!saved)
    return { settings, env: around.env, areKnown: false, obstacle: 'its saved settings are missing or damaged' };

  const offered = resolveVariables(around.settings ? variableLines(around.settings) : [], around.env);
  const supplied = unsetVariables(saved, settings, around.env).filter((name) => name in offered);
  const env = { ...around.env, ...resolveVariables(supplied, offered) };
  const lacking = [...unsetVariables(saved, settings, env), ...withheldSettings(settings, ['checks'])];
  const obstacle = lacking.length > 0 ? `secrets are never stored, and it needs ${inWords(lacking, 20)}` : '';
  return { settings, env, areKnown: true, obstacle };
}

/** In place of a damaged checkpoint: every worktree that is still there counts as an open turn. */
function rebuiltCheckpoint(
  scratch: string,
  out: string,
  { task, candidates }: RunState,
  settings: Settings,
): Checkpoint | null {
  const workers = Array.from({ length: MOST_WORKERS }, (_, index) => index + 1);
  const atWork = workers.filter((worker) => existsSync(workerLayout({ scratch, out, worker }).tree));
  const { sha } = task.base;
  if (!sha && atWork.length > 0) {
    const remedy = `Its work is in ${scratch}. Copy what you need, delete that folder, and recover again.`;
    throw new Error(`${checkpointFile(scratch)} is damaged, and ${out} does not say what the base was. ${remedy}`);
  }
  if (!sha || !existsSync(storeDirOf(scratch))) return null;
  const turns = atWork.map((workerNumber) => ({
    workerNumber,
    number: candidates.filter((candidate) => candidate.workerNumber === workerNumber).length + 1,
    start: untouched(sha),
    startedMs: Date.parse(task.run.startedAt),
  }));
  return { confined: confinesChecks(settings, { stage: 'all' }), secretNames: [], turns };
}

/** The checkpoint is never behind the run folder, which may be gone. */
async function stateOf(
  { run }: ListedRun,
  out: string,
  checkpoint: Checkpoint | null,
  { settings, areKnown }: SettingsNow,
): Promise<RunState> {
  const stored = checkpoint?.state ?? (await readRun(out).catch(() => null));
  if (stored?.task.run.id !== run.id) return { task: newTask(run, settings), candidates: [], evidence: {} };
  const { unweighed } = checkpoint ?? {};
  const others = stored.candidates.filter(({ id, passedOver }) => id !== unweighed?.id || !passedOver);
  const candidates = !unweighed || others.some(({ id }) => id === unweighed.id) ? others : [...others, unweighed];
  // The stored policy is redacted, and the first release stored none.
  const policy = areKnown ? newTask(run, settings).policy : stored.task.policy;
  const task = { ...stored.task, policy, final: false, cancelled: false, stops: [] };
  return { task, candidates, evidence: await readEvidence(out, candidates) };
}

/** Null when another process has it. */
export async function recoverRun(
  listed: ListedRun,
  around: Recoverer,
  depth: Depth = 'verify',
): Promise<RunResult | null> {
  const { env } = around;
  const registry = new Registry(env);
  const locks = [acquireLock(env, `recover ${listed.id}`)];
  const job = new SharedJob();
  try {
    if (!locks[0] || !registry.abandoned().some(({ id }) => id === listed.id)) return null;
    await Promise.all([stopMarked(markOf(listed.id), 1000), stopMarked(listed.jobMark, 1000)]);
    const out = writableFolder(folderOf(listed, registry), registry.path('runs', listed.run.id));
    locks.push(lockFolder(env, out));
    if (!locks[1]) return null;

    const scratch = registry.path('trees', listed.id);
    const stored = await readCheckpoint(scratch);
    const now = await settingsOf(listed, stored, around);
    const { settings } = now;
    const verdict = await readVerdict(out).catch(() => null);
    const hasWorkLeft =
      existsSync(checkpointFile(scratch)) && (!stored || stored.turns.length > 0 || verdict?.outcome === 'error');
    if (verdict?.final && verdict.run.id === listed.run.id && !hasWorkLeft) {
      const { state: _, ...record } = listed;
      await removeTree(scratch);
      registry.write('finished', { ...record, out, run: verdict.run, outcome: verdict.outcome });
      return { verdict, out, settings };
    }

    const state = await stateOf(listed, out, stored, now);
    const checkpoint = stored ?? rebuiltCheckpoint(scratch, out, state, settings);
    if (checkpoint && !stored)
      around.progress.warn(
        `${checkpointFile(scratch)} is missing or damaged, so the patch may also hold what setup changed.`,
      );
    const record = { id: listed.id, repo: listed.repo, out };
    return await conduct({ ...around, env: now.env, record, settings, state, job, awaitRemoval: true }, async (run) => {
      if (!checkpoint) return {};
      if (!now.obstacle || depth === 'salvage') return resume(run, checkpoint, listed.repo, depth);
      const remedy = `Supply that to "codex-verdict judge --from ${listed.run.id}".`;
      run.folder.note({
        code: 'cancelled',
        message: `The work is saved and was not checked: ${now.obstacle}. ${remedy}`,
      });
      return resume(run, checkpoint, listed.repo, 'salvage');
    });
  } finally {
    await job.close();
    for (const lock of locks) lock?.release();
  }
}

/** The run's folder, made again if it was deleted; or else `fallback`. */
function writableFolder(out: string, fallback: string): string {
  try {
    mkdirSync(out, { recursive: true });
    return out;
  } catch {
    mkdirSync(fallback, { recursive: true });
    return fallback;
  }
}

/** Finishes the abandoned run whose folder this is, if there is one. */
export async function recoverFolder(out: string, around: Recoverer, depth?: Depth): Promise<RunResult | null> {
  const registry = new Registry(around.env);
  const folder = existsSync(out) && realpathSync(out);
  const listed = registry.abandoned().find((run) => folderOf(run, registry) === folder);
  return listed ? recoverRun(listed, around, depth) : null;
}
