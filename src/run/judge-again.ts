// A verdict is never edited. Whoever learns more about a run judges its stored candidate and evidence again.
import { mkdirSync } from 'node:fs';
import path from 'node:path';
import { judgeRun } from '../judge/choose.ts';
import { judge } from '../judge/judge.ts';
import { resolveSettings } from '../settings/resolve.ts';
import type { Settings } from '../settings/table.ts';
import { FILES, readChecked, readVerdict, writeVerdict } from '../state/run-folder.ts';
import { readRun } from '../state/stored-run.ts';
import { writeJson } from '../system/files.ts';
import type { Redactor } from '../system/redactor.ts';
import { UNATTENDED } from '../verdict/candidate.ts';
import { type Capture, NOTHING_CAPTURED } from '../verdict/capture.ts';
import { rankOf } from '../verdict/ranking.ts';
import { hasReason, type Reason, weightOf } from '../verdict/reasons.ts';
import { redactVerdict } from '../verdict/redact.ts';
import { NO_TESTIMONY } from '../verdict/report.ts';
import { type Delivery, type Reasons, type Verdict, verdictSchema } from '../verdict/schema.ts';
import { newTask, type Policy } from '../verdict/task.ts';
import { newRun } from './naming.ts';

/** What has been learnt since a verdict was given. */
export interface News extends Partial<Pick<Verdict, 'run' | 'base'>> {
  /** Why the run ends here. They make the verdict final, and are its first reasons. */
  stops?: Reasons;
  reasons?: Reasons;
  capture?: Partial<Capture>;
  policy?: Partial<Policy>;
  /** For a verdict whose patch has turned out to hold a secret. */
  redactor?: Redactor;
}

/** What a verdict was judged from. A folder that lacks it, as those of the first release do, has the verdict's findings. */
async function groundsOf(out: string, verdict: Verdict) {
  const state = await readRun(out).catch(() => null);
  const chosen = state?.task.run.id === verdict.run.id ? judgeRun(state).chosen : null;
  const evidence = chosen && chosen.capture.patch?.tree === verdict.patch?.tree && state?.evidence[chosen.id];
  if (evidence) return { task: state.task, candidate: chosen, evidence };

  const { patch, excluded, saved, worker } = verdict;
  const capture = { ...NOTHING_CAPTURED, patch, excluded, saved, holdsSecret: hasReason(verdict, 'secret-in-patch') };
  const candidate = { ...UNATTENDED, patchFile: null, worker, testimony: NO_TESTIMONY, capture };
  const task = newTask(verdict.run, resolveSettings([], 'deliver').settings);
  return { task: { ...task, policy: { ...task.policy, protectedPaths: [] } }, candidate, evidence: verdict };
}

const isStop = (reason: Reasons[number]): boolean => ['error', 'skipped'].includes(weightOf(reason));

/** The lower of the verdict and that which the news gives. Without a new reason, the verdict keeps its words. */
export async function judgeAgain(out: string, verdict: Verdict, news: News): Promise<Verdict> {
  const { task, candidate, evidence } = await groundsOf(out, verdict);
  const { run = verdict.run, base = verdict.base, stops: ending = [] } = news;
  const fresh = (news.reasons ?? []).filter(
    ({ message }) => !verdict.reasons.some((known) => known.message === message),
  );
  // What ended a run is its first reason, whatever that would weigh against a patch.
  const wasStop = (reason: Reasons[number], index: number) =>
    isStop(reason) || (index === 0 && verdict.final && verdict.outcome === 'error');
  const stops = [...ending, ...fresh.filter(isStop), ...verdict.reasons.filter(wasStop)];
  const [notes, policy] = [[...fresh, ...verdict.reasons], { ...task.policy, ...news.policy }];
  const again = judge(
    { ...task, run, base, final: verdict.final || ending.length > 0, stops, notes, policy },
    { ...candidate, worker: verdict.worker, capture: { ...candidate.capture, ...news.capture } },
    evidence,
  );
  const fall = rankOf(again.outcome) - rankOf(verdict.outcome);
  const saysMore = again.reasons.some(({ code }) => !verdict.reasons.some((known) => known.code === code));
  const isLower = ending.length > 0 || fall > 0 || (fall === 0 && saysMore);
  return { ...verdict, ...(isLower ? again : { run, base, patch: again.patch }) };
}

/** Stores where the work went. The next `reviseVerdict` shows it in the verdict. */
export const recordDelivery = (out: string, delivery: Delivery | null): void =>
  writeJson(path.join(out, FILES.delivery), delivery);

/** Earlier releases kept it in the verdict alone. */
const deliveryOf = (out: string, verdict: Verdict): Promise<Delivery | null> =>
  readChecked(path.join(out, FILES.delivery), verdictSchema.shape.delivery).catch(() => verdict.delivery);

/** The one writer of verdict.json once a run has ended. `known` stands in for the verdict in the folder. */
export async function reviseVerdict(out: string, news: News, known?: Verdict): Promise<Verdict> {
  const before = known ?? (await readVerdict(out));
  const judged = await judgeAgain(out, before, news);
  const verdict = {
    ...(news.redactor ? redactVerdict(judged, news.redactor) : judged),
    delivery: await deliveryOf(out, before),
  };
  mkdirSync(out, { recursive: true });
  writeVerdict(out, verdict);
  return verdict;
}

interface Stop {
  settings: Settings;
  reasons: Reason[];
  asker?: string;
  /** For a run that has no verdict yet: null when nobody knows whether a worker ran. */
  worker?: null;
}

/** A final verdict for a run that was refused or skipped, or whose job was lost. What its folder holds is kept. */
export async function stopRun(out: string, { settings, reasons, asker, worker }: Stop): Promise<Verdict> {
  const known = await readVerdict(out).catch(() =>
    judge(newTask(newRun(settings, { env: process.env, asker }), settings, worker), null, null),
  );
  // A verdict that is not final says `interrupted` only until the true reason is known.
  const own = known.reasons.filter(({ code }) => known.final || code !== 'interrupted');
  const run = { ...known.run, finishedAt: new Date().toISOString() };
  return reviseVerdict(out, { stops: reasons, run }, { ...known, reasons: own });
}
