// Work from before this run: another run's patch, or the commits of a pull request.
import path from 'node:path';
import type { RunContext } from '../commands/context.ts';
import { judgeRun } from '../judge/choose.ts';
import { type Layer, mergeLayers } from '../settings/resolve.ts';
import { findRun } from '../state/find-run.ts';
import { FILES, readVerdict } from '../state/run-folder.ts';
import { savedSettings } from '../state/saved-settings.ts';
import { readRun } from '../state/stored-run.ts';
import { messageOf } from '../system/errors.ts';
import type { Remote } from '../system/git.ts';
import type { Candidate } from '../verdict/candidate.ts';
import { hasReason, listed, meaningOf, Refusal, weightOf } from '../verdict/reasons.ts';
import type { Verdict } from '../verdict/schema.ts';
import { type Merge, mergeTrees } from '../workspace/merge.ts';
import { isBadPatch } from '../workspace/patch-file.ts';
import type { Run } from './lifecycle.ts';
import type { RunRequest } from './request.ts';

export interface EarlierRun {
  dir: string;
  verdict: Verdict;
  /** Null when its folder holds only the verdict and the patch. */
  candidate: Candidate | null;
  /** Its task and, if it was made on this machine, its settings. */
  layer: Layer;
}

/** They said where and whether that run was to start. */
const NOT_INHERITED = ['base', 'continue-from', 'prompt-file', 'if-pr-open', 'tasks-file', 'only', 'stage', 'needs'];

/** Throws a Refusal when `name` is no finished run. */
export async function readEarlierRun(
  name: string,
  { repo, env }: Pick<RunRequest, 'repo' | 'env'>,
): Promise<EarlierRun> {
  const dir = findRun(name, repo, env);
  const verdict = await readVerdict(dir).catch((error) => {
    throw new Refusal('invalid-settings', `${messageOf(error)} Name another run.`);
  });
  if (!verdict.final)
    throw new Refusal(
      'invalid-settings',
      `The run ${name} is not finished. Wait for it, or run "codex-verdict recover".`,
    );
  if (hasReason(verdict, 'secret-in-patch')) {
    throw new Refusal(
      'invalid-settings',
      `The patch of ${name} held a secret and is stored redacted. Apply it, mend that, and run "codex-verdict judge".`,
    );
  }
  const state = await readRun(dir).catch(() => null);
  const saved = Object.entries(await savedSettings(env, verdict.run.id)).filter(
    ([setting]) => !NOT_INHERITED.includes(setting),
  );
  const layer = { ...Object.fromEntries(saved), prompt: state?.task.prompt, 'task-id': verdict.run.task };
  return { dir, verdict, candidate: state && judgeRun(state).chosen, layer };
}

/** Puts an earlier run's settings above the defaults. Given words of its own, the task no longer has that run's name. */
export function inheriting([defaults = {}, ...rest]: Layer[], { layer }: EarlierRun): Layer[] {
  const given = mergeLayers(rest);
  const isAnotherTask = given.prompt || given['prompt-file'];
  return [defaults, isAnotherTask ? { ...layer, 'task-id': null, title: null, branch: null } : layer, ...rest];
}

/** An earlier run's patch, merged into this run's base. Null when it has none. */
export async function mergeEarlierRun(
  context: RunContext,
  { dir, verdict }: EarlierRun,
  remote?: Remote,
): Promise<Merge | null> {
  const { store, base, signal } = context;
  if (!verdict.patch || !verdict.base.sha) return null;
  const { sha } = await store.pin(verdict.base.sha, remote, signal);
  await store.fetchMissing(sha, remote, signal);
  const file = path.join(dir, FILES.patch);
  const theirs = await store.applyPatch(sha, file).catch((error) => (isBadPatch(error) ? null : Promise.reject(error)));
  if (theirs !== verdict.patch.tree)
    throw new Refusal('artifact-rejected', `${file} is missing, or is not the patch of its verdict. Name another run.`);
  return mergeTrees(store, { ancestor: sha, ours: base, theirs });
}

async function mergeCommits(
  { store, base, signal }: RunContext,
  { earlierWork, remote }: RunRequest,
): Promise<Merge | null> {
  if (!earlierWork) return null;
  for (const commit of [earlierWork.from, earlierWork.to]) {
    await store.fetchMissing((await store.pin(commit, remote, signal)).sha, remote, signal);
  }
  return mergeTrees(store, { ancestor: earlierWork.from, ours: base, theirs: earlierWork.to });
}

function describeEarlierRun({ patch, outcome, reasons, claims }: Verdict): string {
  const why = reasons
    .filter((reason) => meaningOf(reason).ofWorker || weightOf(reason) !== 'note')
    // No worker hears of the hidden checks.
    .map(({ code, message }) => (code === 'hidden-checks-failed' ? 'It does not solve the task in general.' : message));
  return [
    patch &&
      `An earlier worker changed ${listed(
        patch.files.map((file) => file.path),
        50,
      )}.`,
    claims?.summary && `It said: ${claims.summary}`,
    claims?.notDone.length && `It had not done: ${listed(claims.notDone, 50)}.`,
    `Its run ended as ${outcome}.`,
    ...why.map((message) => `- ${message}`),
  ]
    .filter(Boolean)
    .join('\n');
}

export interface Start {
  /** The base with the earlier work in it. */
  commit?: string;
  /** What the worker must know of that, to follow its task. */
  instructions: string;
  background: string;
}

/** Where the workers begin. */
export async function startOf(
  run: Run,
  context: RunContext,
  request: RunRequest,
  earlier: EarlierRun | null,
): Promise<Start> {
  const { store, base } = context;
  const merge = earlier
    ? await mergeEarlierRun(context, earlier, request.remote)
    : await mergeCommits(context, request);
  const background = earlier ? describeEarlierRun(earlier.verdict) : '';
  if (!merge) return { instructions: '', background };
  const conflicts = listed(merge.conflicts, 50);
  if (conflicts && (request.earlierWork ?? request.from)?.orAfresh) {
    const message = `The earlier patch no longer applies to ${conflicts}, so the task was started afresh.`;
    run.progress.warn(message);
    run.folder.note({ code: 'started-afresh', message });
    return { instructions: '', background: '' };
  }
  const instructions = [
    'The worktree already holds earlier work on this, as its last commit. Go on from it: your result is judged together with it.',
    conflicts &&
      `It conflicts with newer changes in ${conflicts}. Resolve each conflict, keeping the intent of both sides, and leave no marker.`,
  ];
  return {
    commit: await store.commit(merge.tree, [base], 'Earlier work'),
    instructions: instructions.filter(Boolean).join(' '),
    background,
  };
}
