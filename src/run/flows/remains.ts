// What is left of a killed run: its settings, its state and its open turns, even where a file of them is damaged.
import { existsSync } from 'node:fs';
import type { RunState } from '../../judge/choose.ts';
import { resolveSettings } from '../../settings/resolve.ts';
import type { Settings } from '../../settings/table.ts';
import { type Checkpoint, checkpointFile } from '../../state/checkpoint.ts';
import type { ListedRun } from '../../state/registry.ts';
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
import { listed } from '../../verdict/reasons.ts';
import { newTask } from '../../verdict/task.ts';
import { workerLayout } from '../../worker/layout.ts';
import { untouched } from '../../workspace/capture/starting-point.ts';
import { confinesChecks } from '../checks.ts';
import { storeDirOf } from '../context.ts';
import type { Surroundings } from '../request.ts';

const MOST_WORKERS = 8;

export interface Recoverer extends Surroundings {
  /** Where the caller still has the run's settings, they supply the secret variables. */
  settings?: Settings;
}

/** `obstacle` says why the checks cannot be run as they were, and is empty when they can. */
export async function settingsOf({ run }: ListedRun, checkpoint: Checkpoint | null, around: Recoverer) {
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
  const obstacle = lacking.length > 0 ? `secrets are never stored, and it needs ${listed(lacking, 20)}` : '';
  return { settings, env, areKnown: true, obstacle };
}

/** In place of a damaged checkpoint: every worktree that is still there counts as an open turn. */
export function rebuiltCheckpoint(scratch: string, out: string, { task, candidates }: RunState, settings: Settings) {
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
export async function stateOf(
  { run }: ListedRun,
  out: string,
  checkpoint: Checkpoint | null,
  { settings, areKnown }: { settings: Settings; areKnown: boolean },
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
