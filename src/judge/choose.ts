// A run may have several candidates: the attempts of one worker, and several workers. Its verdict is the best one's.
import type { Candidate, Evidence } from '../verdict/candidate.ts';
import { rankOf } from '../verdict/ranking.ts';
import { weightOf } from '../verdict/reasons.ts';
import type { Choice, Requirement, Usage, Verdict, Worker } from '../verdict/schema.ts';
import type { Task } from '../verdict/task.ts';
import { addUsage } from '../verdict/usage.ts';
import { peerTests } from '../verify/probes/peer-tests.ts';
import { observed } from '../verify/probes/probe.ts';
import { judge } from './judge.ts';

/** All that a run knows. */
export interface RunState {
  task: Task;
  candidates: Candidate[];
  /** By the candidate's id. */
  evidence: Record<string, Evidence>;
}

export interface Judged {
  candidate: Candidate;
  evidence: Evidence | null;
  verdict: Verdict;
}

/** Lower is better. */
type Criterion = (judged: Judged) => number;

/** Work that was never checked is still better than none. */
const byOutcome: Criterion = ({ verdict }) => rankOf(verdict.outcome) + (verdict.patch ? 0 : 100);
const changedLines: Criterion = ({ verdict: { patch } }) => (patch ? patch.additions + patch.deletions : 0);

const peerTestsOf = ({ evidence }: Judged) => observed(peerTests, { evidence: evidence ?? [] });

const countOf = (status: Requirement['status'], { verdict }: Judged): number =>
  verdict.requirements?.filter((requirement) => requirement.status === status).length ?? 0;

const AMONG_ATTEMPTS: Criterion[] = [
  byOutcome,
  ({ verdict }) => verdict.reasons.filter((reason) => weightOf(reason) !== 'note').length,
  ({ verdict }) => verdict.verification?.tests.broken.length ?? 0,
  ({ verdict }) => -(verdict.verification?.tests.fixed.length ?? 0),
  ({ verdict }) => Number(verdict.stranded),
  ({ candidate }) => -(candidate.worker?.attempts ?? 0),
];

/** These are known before the peers' tests are run. */
const MERITS: [Choice['decidedBy'], Criterion][] = [
  ['outcome', byOutcome],
  // Work that got as far as the hidden checks is ahead of work that did not.
  ['hidden-checks', ({ verdict }) => verdict.hidden?.failed ?? 1000],
  ['requirements', (judged) => countOf('unmet', judged) - countOf('shown', judged)],
  ['fixes', ({ verdict }) => verdict.verification?.tests.preexisting.length ?? 0],
  ['fixes', ({ verdict }) => Number(verdict.verification?.proof !== 'fix-shown')],
];

function peerTestsFailed(judged: Judged): number {
  const { total = 0, passed = 0 } = peerTestsOf(judged) ?? {};
  return total - passed;
}

const AMONG_WORKERS: typeof MERITS = [
  ...MERITS,
  ['peer-tests', peerTestsFailed],
  ['size', changedLines],
  ['order', ({ candidate }) => candidate.workerNumber],
];

const bestFirst = (all: Judged[], criteria: Criterion[]): Judged[] =>
  all.toSorted((a, b) => criteria.map((criterion) => criterion(a) - criterion(b)).find(Boolean) ?? 0);

/** As if the run ended with this candidate. Hidden checks count once they have run. */
export function judgeAlone({ task, evidence: all }: RunState, candidate: Candidate): Judged {
  const evidence = all[candidate.id] ?? null;
  const ended = { ...task, final: true, stops: [], cancelled: task.cancelled && !evidence };
  return { candidate, evidence, verdict: judge(ended, candidate, evidence, { soFar: true }) };
}

const attemptsOf = ({ candidates }: RunState, number: number): Candidate[] =>
  candidates.filter(({ workerNumber }) => workerNumber === number);

function attemptsByWorker(state: RunState): Candidate[][] {
  const numbers = [...new Set(state.candidates.map(({ workerNumber }) => workerNumber))].sort();
  return numbers.map((number) => attemptsOf(state, number));
}

function bestAttempt(state: RunState, attempts: Candidate[]): Judged[] {
  // What the worker last said of a tree stands, even when it is an admission.
  const restates = (later: Candidate, { capture }: Candidate) =>
    state.evidence[later.id] && later.testimony.report && later.capture.patch?.tree === capture.patch?.tree;
  const standing = attempts.filter(
    (attempt, index) => !attempt.passedOver && !attempts.slice(index + 1).some((later) => restates(later, attempt)),
  );
  const judged = standing.map((attempt) => judgeAlone(state, attempt));
  return bestFirst(judged, AMONG_ATTEMPTS).slice(0, 1);
}

/** Each worker's best attempt, the best of them first. */
export function finalistsOf(state: RunState): Judged[] {
  const finalists = attemptsByWorker(state).flatMap((attempts) => bestAttempt(state, attempts));
  const criteria = AMONG_WORKERS.map(([, criterion]) => criterion);
  return bestFirst(finalists, criteria);
}

/** Those that only their peers' tests or their size can tell apart from the best. */
export function contendersOf(finalists: Judged[]): Judged[] {
  const [best] = finalists;
  return finalists.filter((other) => best && MERITS.every(([, of]) => of(other) === of(best)));
}

export function outcomeOfAttempt(state: RunState, attempt: Candidate): Verdict['outcome'] | null {
  if (attempt.passedOver) return attempt.passedOver.outcome;
  const outcome = state.evidence[attempt.id] ? judgeAlone(state, attempt).verdict.outcome : null;
  return outcome === 'error' ? null : outcome;
}

const usageOf = (attempts: Candidate[]): Usage | null =>
  attempts.findLast(({ worker }) => worker?.usage)?.worker?.usage ?? null;

/** The ending is the kept attempt's, the history its worker's, and the usage that of all workers. */
function describeWorker(state: RunState, kept: Candidate, worker: Worker): Worker {
  const attempts = attemptsOf(state, kept.workerNumber);
  const latest = attempts.at(-1)?.worker ?? worker;
  const history = attempts.map((attempt) => ({
    ending: (attempt.worker ?? worker).ending,
    outcome: outcomeOfAttempt(state, attempt),
    patch: attempt.patchFile,
    kept: attempt === kept,
  }));
  const usage = attemptsByWorker(state).map(usageOf).reduce(addUsage, null);
  return { ...worker, attempts: latest.attempts, durationMs: latest.durationMs, usage, history };
}

function describeChoice(state: RunState, finalists: Judged[]): Choice | undefined {
  const [best, next] = finalists;
  if (!best || !next) return undefined;
  const rows = finalists.map((judged) => {
    const { candidate, verdict } = judged;
    return {
      number: candidate.workerNumber,
      chosen: judged === best,
      outcome: verdict.outcome,
      patch: candidate.patchFile,
      changedLines: changedLines(judged),
      tokens: usageOf(attemptsOf(state, candidate.workerNumber))?.totalTokens ?? null,
      hidden: verdict.hidden ?? null,
      peerTests: peerTestsOf(judged) ?? null,
    };
  });
  const decidedBy = AMONG_WORKERS.find(([, of]) => of(best) !== of(next))?.[0] ?? 'order';
  return { decidedBy, candidates: rows.sort((a, b) => a.number - b.number) };
}

/** The verdict of a whole run, and the candidate that it is about. */
export function judgeRun(state: RunState): { verdict: Verdict; chosen: Candidate | null } {
  const finalists = finalistsOf(state);
  const [best] = finalists;
  if (!best) return { verdict: judge(state.task, null, null), chosen: null };
  const { candidate: chosen, evidence } = best;
  const worker = chosen.worker && describeWorker(state, chosen, chosen.worker);
  const choice = describeChoice(state, finalists);
  const usage = state.candidates.map(({ review }) => review?.usage ?? null).reduce(addUsage, null);
  const review = chosen.review && { ...chosen.review, usage };
  const verdict = judge(state.task, { ...chosen, worker, review }, evidence);
  return { verdict: { ...verdict, ...(choice && { choice }) }, chosen };
}
