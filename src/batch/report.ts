import type { Batch, Row } from '../verdict/batch.ts';
import { isAllowedNoChange, OUTCOMES, type Outcome } from '../verdict/outcomes.ts';
import { hasReason } from '../verdict/reasons.ts';
import type { Verdict } from '../verdict/schema.ts';
import { distinctRuns, durationOf, sum, tokensOf } from './limits.ts';
import type { Plan, PlannedTask } from './plan/plan-schema.ts';

const NEXT: Record<Outcome, Row['next']> = {
  passed: 'merge',
  'stranded-passing': 'review',
  'needs-review': 'review',
  unverified: 'review',
  failed: 'act',
  'stranded-failing': 'act',
  'no-changes': 'act',
  'worker-failed': 'act',
  error: 'act',
  skipped: 'nothing',
};

function nextFor(verdict: Verdict): Row['next'] {
  if (!verdict.final || verdict.delivery?.problems.length) return 'act';
  if (hasReason(verdict, 'quota-exhausted', 'cancelled')) return 'act';
  if (verdict.delivery?.notes.some(({ code }) => code === 'conflicts')) return 'review';
  return isAllowedNoChange(verdict) ? 'nothing' : NEXT[verdict.outcome];
}

function silentRow({ id, title }: PlannedTask, state: 'lost' | 'waiting'): Row {
  const summary =
    state === 'lost'
      ? 'No verdict arrived: its runner was lost, or its job was cancelled or never ran. Run the task again.'
      : 'Not started yet.';
  return {
    id,
    title,
    outcome: 'error',
    state,
    next: 'act',
    summary,
    reasons: [{ code: 'interrupted', message: summary }],
    runId: null,
    changedFiles: null,
    earlierPatches: [],
    pullRequest: null,
    deliveryProblems: [],
    tokens: state === 'lost' ? null : 0,
    durationMs: null,
  };
}

function rowOf({ id, title }: PlannedTask, verdict: Verdict, earlier: Verdict[]): Row {
  const pull = verdict.delivery?.pullRequest;
  return {
    id,
    title,
    outcome: verdict.final ? verdict.outcome : 'error',
    state: verdict.final ? 'finished' : 'unfinished',
    next: nextFor(verdict),
    summary: verdict.summary,
    reasons: verdict.reasons,
    runId: verdict.run.id,
    changedFiles: verdict.patch?.files.length ?? (verdict.final ? 0 : null),
    earlierPatches: earlier.filter(({ patch }) => patch).map(({ run }) => run.id),
    pullRequest: pull ? { number: pull.number, url: pull.url, draft: pull.draft } : null,
    deliveryProblems: verdict.delivery?.problems ?? [],
    tokens: tokensOf(verdict),
    durationMs: durationOf(verdict),
  };
}

/** `fail-on` decides, as for one task. A spent quota and a cancelled task count as errors; a failed delivery always counts. */
function turnsRed(row: Row, failOn: Outcome[]): boolean {
  if (row.deliveryProblems.length) return true;
  if (hasReason(row, 'quota-exhausted', 'cancelled')) return failOn.includes('error');
  return failOn.includes(row.outcome) && !isAllowedNoChange(row);
}

/** For each name, the tasks whose verdicts give it. */
function tasksBy(verdicts: Verdict[], namesIn: (verdict: Verdict) => string[] | undefined): Map<string, string[]> {
  const tasks = new Map<string, string[]>();
  for (const verdict of verdicts) {
    for (const name of new Set(namesIn(verdict))) {
      if (!tasks.get(name)?.push(verdict.run.task)) tasks.set(name, [verdict.run.task]);
    }
  }
  return tasks;
}

function redBaseOf(verdicts: Verdict[]): Batch['redBase'] {
  const fixers = tasksBy(verdicts, ({ verification }) => verification?.tests.fixed);
  const tests = tasksBy(verdicts, ({ verification }) => verification?.tests.preexisting);
  const checks = tasksBy(verdicts, ({ verification }) =>
    verification?.checks
      .filter(({ result }) => result === 'old-failures' || result === 'unreadable')
      .map(({ command }) => command),
  );
  return { checks: [...checks.keys()], tests: [...tests.keys()].map((id) => ({ id, fixedBy: fixers.get(id) ?? [] })) };
}

function flakyOf(verdicts: Verdict[]): Batch['flaky'] {
  const flaky = tasksBy(verdicts, ({ verification }) =>
    verification?.tests.flaky.length
      ? verification.tests.flaky
      : verification?.checks.filter(({ result }) => result === 'flaky').map(({ command }) => command),
  );
  return [...flaky].map(([id, tasks]) => ({ id, tasks }));
}

function overlapsOf(verdicts: Verdict[]): Batch['overlaps'] {
  const candidates = verdicts.filter(({ outcome, delivery }) => NEXT[outcome] !== 'act' || delivery?.pullRequest);
  const changers = tasksBy(candidates, ({ patch }) => patch?.files.flatMap(({ path, from }) => [path, from ?? path]));
  const overlaps = new Map<string, Batch['overlaps'][number]>();
  for (const [file, tasks] of changers) {
    const key = tasks.join(' ');
    if (tasks.length > 1 && !overlaps.get(key)?.files.push(file)) overlaps.set(key, { tasks, files: [file] });
  }
  return [...overlaps.values()];
}

/**
 * A row for every planned task. `verdicts` may hold several stages and attempts of a task, in any order: the latest
 * attempt gives the row, and all of them count toward the totals. A `pending` task has its next attempt still to come.
 */
export function buildBatch(plan: Plan, verdicts: Verdict[], { final = true, pending = new Set<string>() } = {}): Batch {
  const attempts = new Map<string, Verdict[]>(plan.tasks.map(({ id }) => [id, []]));
  const runs = distinctRuns(verdicts.filter(({ run }) => attempts.has(run.task)));
  for (const verdict of runs) attempts.get(verdict.run.task)?.push(verdict);
  const tasks = plan.tasks.map((task) => {
    if (pending.has(task.id)) return silentRow(task, 'waiting');
    const [latest, ...earlier] = attempts.get(task.id)?.toReversed() ?? [];
    return latest ? rowOf(task, latest, earlier) : silentRow(task, final ? 'lost' : 'waiting');
  });
  const shown = plan.tasks.flatMap(({ id }) => (pending.has(id) ? [] : (attempts.get(id)?.slice(-1) ?? [])));
  const usages = [...runs.map(tokensOf), ...tasks.filter(({ state }) => state === 'lost').map(() => null)];
  const tally = OUTCOMES.map((outcome) => [outcome, tasks.filter((row) => row.outcome === outcome).length] as const);
  return {
    schemaVersion: 1,
    final,
    mustAct: tasks.some((row) => turnsRed(row, plan.failOn)),
    file: plan.file,
    base: plan.base,
    totals: {
      outcomes: Object.fromEntries(tally.filter(([, count]) => count > 0)),
      tokens: sum(usages),
      runsWithUnknownUsage: usages.filter((tokens) => tokens === null).length,
      durationMs: sum(runs.map(durationOf)),
    },
    tasks,
    redBase: redBaseOf(shown),
    flaky: flakyOf(shown),
    overlaps: overlapsOf(shown),
    together: null,
    problems: [],
    warnings: plan.warnings,
  };
}

/** The result of a batch that could not be planned. */
export function refusedBatch(file: string, problems: string[], warnings: string[] = []): Batch {
  return {
    schemaVersion: 1,
    final: true,
    mustAct: true,
    file,
    base: { ref: null, sha: null },
    totals: { outcomes: {}, tokens: 0, runsWithUnknownUsage: 0, durationMs: 0 },
    tasks: [],
    redBase: { checks: [], tests: [] },
    flaky: [],
    overlaps: [],
    together: null,
    problems,
    warnings,
  };
}
