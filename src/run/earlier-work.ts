// Work from before this run: another run's patch, or the commits of a pull request.
import { existsSync, lstatSync } from 'node:fs';
import { cp } from 'node:fs/promises';
import path from 'node:path';
import { judgeRun } from '../judge/choose.ts';
import { type Layer, mergeLayers } from '../settings/resolve.ts';
import { findRun } from '../state/find-run.ts';
import { FILES, readVerdict } from '../state/run-folder.ts';
import { type SavedSettings, savedDelivery, savedSettings } from '../state/saved-settings.ts';
import { readRun } from '../state/stored-run.ts';
import { messageOf } from '../system/errors.ts';
import { nullIfMissing } from '../system/files.ts';
import type { Candidate } from '../verdict/candidate.ts';
import { hasReason, invalidSettings, listed, Refusal } from '../verdict/reasons.ts';
import type { Verdict } from '../verdict/schema.ts';
import { isQuestion, questionOf } from '../verdict/summary.ts';
import type { Policy, Task } from '../verdict/task.ts';
import { paragraphs } from '../worker/brief.ts';
import { keepLooseEnds } from '../workspace/capture/loose-ends.ts';
import { takeSnapshot } from '../workspace/capture/snapshot.ts';
import { conflictsWithoutMarkers, mergeTrees, type StagedMerge } from '../workspace/merge.ts';
import { isBadPatch } from '../workspace/patch-file.ts';
import { Tree } from '../workspace/tree.ts';
import { readConfig } from './config.ts';
import { fetchCommit } from './context.ts';
import { describeEarlierRun, describeUnmarked } from './earlier-notes.ts';
import type { Run } from './lifecycle.ts';
import type { Examined, RunRequest } from './request.ts';

export interface EarlierRun {
  dir: string;
  verdict: Verdict;
  /** The verdict that it was judged again from, followed back as far as this machine knows; or else its own. */
  first: Verdict;
  /** Both are null when its folder holds only the verdict and the patch. */
  candidate: Candidate | null;
  policy: Policy | null;
  exam?: Task['exam'];
  saved: SavedSettings | null;
  /** Its task and, if it was made on this machine, the settings that did not come from a config file. */
  layer: Layer;
  /** Those that did. For a run of another machine, the config file of its base: to compare with, never to run. */
  defaults: Layer;
}

type Machine = Pick<RunRequest, 'repo' | 'env'>;

/** They said where and whether that run was to start. */
const NOT_INHERITED = ['base', 'continue-from', 'prompt-file', 'if-pr-open', 'tasks-file', 'only', 'stage', 'needs'];

const inheritable = (layer: Layer): Layer =>
  Object.fromEntries(Object.entries(layer).filter(([name]) => !NOT_INHERITED.includes(name)));

/** Where it was not saved which settings came from the config file, that of the run's base tells. */
async function byOrigin({ run, base }: Verdict, saved: SavedSettings | null, machine: Machine) {
  if (saved?.defaults) return { defaults: saved.defaults, given: saved.given };
  const all = mergeLayers([saved?.given ?? (await savedDelivery(machine.env, run.id))]);
  const config =
    base.sha && (await readConfig({ repo: machine.repo, env: machine.env, layers: [all], commit: base.sha }));
  const configured = mergeLayers(config ? [config.layer] : []);
  const entries = Object.entries(all);
  const isConfigured = ([name, value]: [string, string]) => configured[name] === value;
  return {
    defaults: saved ? Object.fromEntries(entries.filter(isConfigured)) : configured,
    given: Object.fromEntries(entries.filter((entry) => !isConfigured(entry))),
  };
}

async function firstVerdictOf(verdict: Verdict, { repo, env }: Machine): Promise<Verdict> {
  const seen = [verdict.run.id];
  let first = verdict;
  for (let id = first.run.judgedFrom; id && !seen.includes(id); id = first.run.judgedFrom) {
    seen.push(id);
    try {
      first = await readVerdict(findRun(id, repo, env));
    } catch {
      // It was made elsewhere, or has been cleaned away.
    }
  }
  return first;
}

/** Throws a Refusal when `name` is no finished run. */
export async function readEarlierRun(name: string, machine: Machine): Promise<EarlierRun> {
  const dir = findRun(name, machine.repo, machine.env);
  const verdict = await readVerdict(dir).catch((error) => {
    throw invalidSettings(`${messageOf(error)} Name another run.`);
  });
  if (!verdict.final)
    throw invalidSettings(`The run ${name} is not finished. Wait for it, or run "codex-verdict recover".`);
  if (hasReason(verdict, 'secret-in-patch')) {
    const remedy = 'Apply it, mend that, and run "codex-verdict judge".';
    throw invalidSettings(`The patch of ${name} held a secret and is stored redacted. ${remedy}`);
  }
  const state = await readRun(dir).catch(() => null);
  const saved = await savedSettings(machine.env, verdict.run.id);
  const { defaults, given } = await byOrigin(verdict, saved, machine);
  return {
    dir,
    verdict,
    first: await firstVerdictOf(verdict, machine),
    candidate: state && judgeRun(state).chosen,
    policy: state?.task.policy ?? null,
    exam: state?.task.exam,
    saved,
    layer: { ...inheritable(given), prompt: state?.task.prompt, 'task-id': verdict.run.task },
    defaults: inheritable(defaults),
  };
}

export const examinedIn = ({ exam, layer }: EarlierRun): Examined => ({ exam, layer: { prompt: layer.prompt } });

/** An earlier run's task, with an answer to its question or a further request. */
export function taskWith({ layer, verdict }: EarlierRun, words: string): string {
  const lead = isQuestion(verdict) ? `You asked: ${questionOf(verdict)}\n\nThe answer:` : 'This was asked too:';
  return paragraphs(layer.prompt, words && `${lead} ${words}`);
}

/**
 * Puts an earlier run's settings above the defaults. Words of the caller's own answer the worker's question, if it asked
 * one. Otherwise they are another task, which no longer has that run's name.
 */
export function inheriting([defaults = {}, ...rest]: Layer[], earlier: EarlierRun): Layer[] {
  const { layer, verdict } = earlier;
  const { prompt, 'prompt-file': promptFile } = mergeLayers(rest);
  if (!prompt && !promptFile) return [defaults, layer, ...rest];
  if (!isQuestion(verdict)) return [defaults, { ...layer, 'task-id': null, title: null, branch: null }, ...rest];
  return [defaults, { title: verdict.run.title, ...layer }, ...rest, { prompt: prompt && taskWith(earlier, prompt) }];
}

/** Copies the work that an earlier run kept outside its patch. A link in a folder from elsewhere could lead anywhere. */
export async function copySavedWork({ dir }: EarlierRun, out: string): Promise<void> {
  const filter = (file: string) => !lstatSync(file).isSymbolicLink();
  await cp(path.join(dir, FILES.saved), path.join(out, FILES.saved), { recursive: true, filter }).catch(nullIfMissing);
}

/** An earlier run's patch, merged into this run's base. Null when it has none. */
export async function mergeEarlierRun(run: Run, { dir, verdict }: EarlierRun): Promise<StagedMerge | null> {
  const { store, base } = run;
  if (!verdict.patch || !verdict.base.sha) return null;
  const sha = await fetchCommit(run, verdict.base.sha);
  const file = path.join(dir, FILES.patch);
  const theirs = await store.applyPatch(sha, file).catch((error) => (isBadPatch(error) ? null : Promise.reject(error)));
  if (theirs !== verdict.patch.tree)
    throw new Refusal('artifact-rejected', `${file} is missing, or is not the patch of its verdict. Name another run.`);
  return mergeTrees(store, { ancestor: sha, ours: base, theirs });
}

async function mergeCommits(run: Run, { earlierWork }: RunRequest): Promise<StagedMerge | null> {
  if (!earlierWork) return null;
  for (const commit of [earlierWork.from, earlierWork.to]) await fetchCommit(run, commit);
  return mergeTrees(run.store, { ancestor: earlierWork.from, ours: run.base, theirs: earlierWork.to });
}

export interface Start {
  /** The base with the earlier work in it. */
  commit?: string;
  /** What the worker must know of that, to follow its task. */
  instructions: string;
  background: string;
}

/** Keeps what the earlier run saved, and says how the worker, who cannot read the run folder, gets at it. */
async function takeOverSavedWork({ store, out }: Run, earlier: EarlierRun): Promise<string> {
  await copySavedWork(earlier, out);
  const dir = path.join(out, FILES.saved);
  if (!existsSync(dir)) return '';
  const { tree } = await takeSnapshot(new Tree(store, dir, 'saved'));
  return `Work that its patch could not hold is not in the worktree: ${listed(earlier.verdict.saved, 50)}. \`git show ${tree}:NAME\` gives saved/NAME.`;
}

/** Where the workers begin. */
export async function startOf(run: Run, request: RunRequest, earlier: EarlierRun | null): Promise<Start> {
  const { store, base } = run;
  const merge = (earlier && (await mergeEarlierRun(run, earlier))) ?? (await mergeCommits(run, request));
  if (!merge && !earlier) return { instructions: '', background: '' };
  const conflicts = listed(merge?.conflicts ?? [], 50);
  if (conflicts && (request.earlierWork ?? request.from)?.orAfresh) {
    const message = `The earlier patch no longer applies to ${conflicts}, so the task was started afresh.`;
    run.progress.warn(message);
    run.folder.note({ code: 'started-afresh', message });
    return { instructions: '', background: '' };
  }

  const { omissions = [], unresolved = [] } = earlier?.candidate?.capture ?? {};
  const unmarked = merge ? [...new Set([...(await conflictsWithoutMarkers(store, merge)), ...unresolved])] : [];
  keepLooseEnds(store, { conflicts: unmarked, omissions, saved: earlier?.verdict.saved ?? [] });
  const itsTask = `${earlier?.layer.prompt ?? ''}`;
  const background = earlier
    ? paragraphs(
        !run.folder.task.prompt.includes(itsTask) && `The earlier task was:\n${itsTask}`,
        describeEarlierRun(earlier.verdict),
        await takeOverSavedWork(run, earlier),
      )
    : '';
  if (!merge) return { instructions: '', background };
  const instructions = paragraphs(
    'The worktree already holds earlier work on this, as its last commit. Go on from it: your result is judged together with it.',
    conflicts &&
      `It conflicts with newer changes in ${conflicts}. Resolve each conflict, keeping the intent of both sides, and leave no marker.`,
    unmarked.length > 0 && describeUnmarked(unmarked, merge),
  );
  return { commit: await store.commit(merge.tree, [base], 'Earlier work'), instructions, background };
}
