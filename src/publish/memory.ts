import { type Actor, jobTokenLogin, mayWrite } from '../github/access.ts';
import { asApp } from '../github/app-token.ts';
import { explainFailure } from '../github/failures.ts';
import type { ForgeAccess } from '../github/forge.ts';
import { listPulls, type Pull } from '../github/pulls.ts';
import type { Settings } from '../settings/table.ts';
import { type Reason, Refusal } from '../verdict/reasons.ts';
import type { Verdict } from '../verdict/schema.ts';
import { orderOf, type PullMemory, pullMarker } from './markers.ts';

export const memoryOf = (pull: Pull): PullMemory | null => pullMarker.read(pull.body)?.data ?? null;

/** Whether a newer run than this one has written on the pull request. */
export const isSuperseded = (pull: Pull, run: Verdict['run']): boolean =>
  (memoryOf(pull)?.order ?? '') > orderOf(run.startedAt);

/** The task's branch, and the one that takes its place when that holds someone else's commits. */
export function taskBranches(settings: Pick<Settings, 'branch'>, task: string): [string, string] {
  const branch = settings.branch ?? `codex-verdict/${task}`;
  return [branch, `${branch}--side`];
}

/** We write as a bot, or with the token of a person who has write access. */
export const mayBeUs = async (access: ForgeAccess, author: Actor): Promise<boolean> =>
  author.isBot || author.login === jobTokenLogin(access) || mayWrite(access, author);

/**
 * The marker of a pull request that we opened, or null. Anyone can open a pull request between two branches and paste a
 * marker, so it counts only on the branch that it names, and from a bot or a person with write access.
 */
export async function ownMemory(access: ForgeAccess, settings: Settings, pull: Pull): Promise<PullMemory | null> {
  const memory = memoryOf(pull);
  if (!memory || pull.fromFork) return null;
  const branches = memory.branch ? [memory.branch] : taskBranches(settings, memory.task);
  if (!branches.includes(pull.headRef)) return null;
  return (await mayBeUs(access, pull.author)) ? memory : null;
}

/** Every pull request from the task's branches, in any state, newest first. */
export async function pullsFromTaskBranches(access: ForgeAccess, settings: Settings, task: string): Promise<Pull[]> {
  const pulls: Pull[] = [];
  for (const branch of taskBranches(settings, task)) pulls.push(...(await listPulls(access, 'all', branch)));
  return pulls.sort((a, b) => b.number - a.number);
}

function reasonToSkip(pulls: Pull[], run: Verdict['run']): Reason | null {
  // An open pull request without a marker is one that a person opened from our branch.
  const open = pulls.find((pull) => pull.state === 'open' && (memoryOf(pull)?.task ?? run.task) === run.task);
  const latest = open ?? pulls.find((pull) => memoryOf(pull)?.task === run.task);
  const memory = latest && memoryOf(latest);
  if (!latest || memory?.completionUnknown) return null;
  if (open) {
    const message = `The task already has an open pull request, ${open.url}. Merge or close it, or set if-pr-open: update.`;
    return { code: 'pr-open', message };
  }
  if (latest.state === 'merged' || !run.fingerprint || memory?.fingerprint !== run.fingerprint) return null;
  const message = `The task's pull request, ${latest.url}, was closed unmerged. Change the task, or set if-pr-open: update, to try again.`;
  return { code: 'pr-declined', message };
}

/** Why `if-pr-open: skip` should not start this task, if so. Work that may be half done is always tried again. */
export async function priorWork(access: ForgeAccess, settings: Settings, run: Verdict['run']): Promise<Reason | null> {
  if (settings.ifPrOpen !== 'skip' || settings.publish === 'none') return null;
  try {
    const read = (reader: ForgeAccess) => pullsFromTaskBranches(reader, settings, run.task);
    return reasonToSkip(await (access.token ? read(access) : asApp(access, settings, read)), run);
  } catch (error) {
    throw new Refusal('launch-failed', explainFailure("look for the task's earlier pull requests", error).message);
  }
}

export async function openTaskPulls(access: ForgeAccess): Promise<{ task: string; number: number; url: string }[]> {
  return (await listPulls(access, 'open')).flatMap((pull) => {
    const memory = memoryOf(pull);
    return memory ? [{ task: memory.task, number: pull.number, url: pull.url }] : [];
  });
}
