// A verdict is never edited. Whoever learns more about a run judges its stored candidate and evidence again.
import { mkdirSync } from 'node:fs';
import { judgeRun } from '../judge/choose.ts';
import { judge } from '../judge/judge.ts';
import { resolveSettings } from '../settings/resolve.ts';
import type { Settings } from '../settings/table.ts';
import { readVerdict, writeVerdict } from '../state/run-folder.ts';
import { readRun } from '../state/stored-run.ts';
import type { Candidate } from '../verdict/candidate.ts';
import { type Capture, NOTHING_CAPTURED } from '../verdict/capture.ts';
import { rankOf } from '../verdict/ranking.ts';
import { hasReason, type Reason, weightOf } from '../verdict/reasons.ts';
import { NO_TESTIMONY } from '../verdict/report.ts';
import type { Reasons, Verdict } from '../verdict/schema.ts';
import { NOT_STARTED, newTask, type Policy } from '../verdict/task.ts';
import { newRun } from './naming.ts';

/** What has been learnt since a verdict was given. */
export interface News {
  reasons?: Reasons;
  capture?: Partial<Capture>;
  policy?: Partial<Policy>;
}

/** What a verdict was judged from. A folder that lacks it, as those of the first release do, has the verdict's findings. */
async function groundsOf(out: string, verdict: Verdict) {
  const state = await readRun(out).catch(() => null);
  const chosen = state?.task.run.id === verdict.run.id ? judgeRun(state).chosen : null;
  const evidence = chosen && chosen.capture.patch?.tree === verdict.patch?.tree && state?.evidence[chosen.id];
  if (evidence) return { task: state.task, candidate: chosen, evidence };

  const { patch, excluded, saved, worker } = verdict;
  const capture = { ...NOTHING_CAPTURED, patch, excluded, saved, holdsSecret: hasReason(verdict, 'secret-in-patch') };
  const turn = { worker, workerFault: null, answeredBlind: false, testimony: NO_TESTIMONY };
  const candidate: Candidate = { id: '1', parent: null, workerNumber: 1, patchFile: null, ...turn, capture };
  const task = newTask(verdict.run, resolveSettings([], 'deliver').settings);
  return { task: { ...task, policy: { ...task.policy, protectedPaths: [] } }, candidate, evidence: verdict };
}

const isStop = (reason: Reasons[number]): boolean => ['error', 'skipped'].includes(weightOf(reason));

async function judgeWith(out: string, verdict: Verdict, { reasons = [], capture, policy }: News): Promise<Verdict> {
  const { task, candidate, evidence } = await groundsOf(out, verdict);
  const { run, base, final, worker, delivery } = verdict;
  const news = reasons.filter(({ message }) => !verdict.reasons.some((known) => known.message === message));
  // What ended a run is its first reason, whatever that would weigh against a patch.
  const wasStop = (reason: Reasons[number], index: number) =>
    isStop(reason) || (index === 0 && verdict.outcome === 'error');
  const stops = [...news.filter(isStop), ...verdict.reasons.filter(wasStop)];
  const again = judge(
    { ...task, run, base, final, stops, notes: [...news, ...verdict.reasons], policy: { ...task.policy, ...policy } },
    { ...candidate, worker, capture: { ...candidate.capture, ...capture } },
    evidence,
  );
  return { ...verdict, ...again, delivery };
}

/** The lower of the verdict and that which the news gives. Without a new reason, the verdict keeps its words. */
export async function judgeAgain(out: string, verdict: Verdict, news: News): Promise<Verdict> {
  const again = await judgeWith(out, verdict, news);
  const fall = rankOf(again.outcome) - rankOf(verdict.outcome);
  const saysMore = again.reasons.some(({ code }) => !verdict.reasons.some((known) => known.code === code));
  return fall > 0 || (fall === 0 && saysMore) ? again : { ...verdict, patch: again.patch };
}

export interface Stop {
  settings: Settings;
  reasons: Reason[];
  asker?: string;
  /** For a run that has no verdict yet: null when nobody knows whether a worker ran. */
  worker?: null;
}

/** A final verdict for a run that was refused or skipped, or whose job was lost. What its folder holds is kept. */
export async function stopRun(out: string, { settings, reasons, asker, worker }: Stop): Promise<Verdict> {
  const known = await readVerdict(out).catch(() => null);
  const run = {
    ...(known?.run ?? newRun(settings, { env: process.env, asker })),
    finishedAt: new Date().toISOString(),
  };
  const own = known?.reasons.filter(({ code }) => known.final || code !== 'interrupted') ?? [];
  const verdict = known
    ? await judgeWith(out, { ...known, run, final: true, outcome: 'error', reasons: [...reasons, ...own] }, {})
    : judge(
        { ...newTask(run, settings, worker === null ? null : NOT_STARTED), final: true, stops: reasons },
        null,
        null,
      );
  mkdirSync(out, { recursive: true });
  writeVerdict(out, verdict);
  return verdict;
}
