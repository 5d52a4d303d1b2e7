// What earlier releases stored, read into today's forms.
import { readFileSync } from 'node:fs';
import path from 'node:path';
import * as z from 'zod/mini';
import type { RunState } from '../judge/choose.ts';
import { resolveSettings } from '../settings/resolve.ts';
import { orElse } from '../system/or-else.ts';
import { type Candidate, candidateSchema, type Evidence, PATCH_FILE } from '../verdict/candidate.ts';
import { captureSchema, NOTHING_CAPTURED } from '../verdict/capture.ts';
import { NO_TESTIMONY } from '../verdict/report.ts';
import { newTask, taskSchema } from '../verdict/task.ts';
import { FILES, readChecked } from './run-folder.ts';

const firstAttemptSchema = z.pick(candidateSchema, {
  worker: true,
  workerFault: true,
  answeredBlind: true,
  testimony: true,
  capture: true,
});
const firstWorkSchema = z.object({
  ...z.pick(taskSchema, { run: true, base: true, notes: true }).shape,
  ...firstAttemptSchema.shape,
  capture: z.nullable(captureSchema),
});

/** The first release kept one attempt whole, and of the others only how they ended. */
function fromFirstAttempt(kept: z.infer<typeof firstAttemptSchema>): Candidate[] {
  const { worker, workerFault, answeredBlind, testimony, capture } = kept;
  const whole = { workerFault, answeredBlind, testimony, capture };
  const only = { id: '1', parent: null, workerNumber: 1, patchFile: capture.patch && FILES.patch, worker, ...whole };
  if (!worker || worker.history.length < 2) return [only];
  return worker.history.map(({ ending, outcome, patch, kept: isKept }, index) => ({
    ...only,
    id: String(index + 1),
    parent: index ? String(index) : null,
    patchFile: patch && PATCH_FILE.test(patch) ? patch : null,
    worker: { ...worker, ending, attempts: index + 1, history: [] },
    ...(!isKept && { testimony: NO_TESTIMONY, capture: NOTHING_CAPTURED, passedOver: { outcome } }),
  }));
}

/** The first release stored the task's words only in the brief. */
function promptInBrief(out: string): string {
  const brief = orElse(() => readFileSync(path.join(out, FILES.prompt), 'utf8'), '');
  return /^# Task\n\n(.*?)\n\n# (Context|Terms)\n/s.exec(brief)?.[1] ?? '';
}

export async function readFirstForm(out: string): Promise<Omit<RunState, 'evidence'>> {
  const { run, base, notes, capture, ...attempt } = await readChecked(path.join(out, FILES.work), firstWorkSchema);
  const { settings } = resolveSettings([], 'deliver');
  const task = { ...newTask(run, settings, attempt.worker), base, notes, prompt: promptInBrief(out) };
  return { task, candidates: capture ? fromFirstAttempt({ ...attempt, capture }) : [] };
}

/** The attempt that a checkpoint of the first release held beside its run folder. */
export function laterAttempt(stored: unknown): Candidate | undefined {
  const [attempt] = stored ? fromFirstAttempt(firstAttemptSchema.parse(stored)) : [];
  if (!attempt) return undefined;
  const number = attempt.worker?.attempts ?? 0;
  const patchFile = attempt.patchFile && `attempts/${number}.patch`;
  return { ...attempt, id: `${number}`, parent: `${number - 1}`, patchFile };
}

/** The second release stored evidence with a fixed slot for each experiment. */
export const slotsSchema = z.looseObject({
  measurements: z.nullable(
    z.looseObject({
      checks: z.array(z.record(z.string(), z.unknown())),
      wreck: z.nullable(z.object({ paths: z.unknown(), likelyCause: z.nullable(z.string()) })),
    }),
  ),
  conflicts: z.array(z.string()),
});

/** The probes' own schemas then check the result. */
export function fromSlots(stored: z.infer<typeof slotsSchema>, tree: string): Evidence {
  const { inspection, measurements, conflicts, hidden, peerTests } = stored;
  const runsIn = (slot: string) => measurements?.checks.map((check) => check[slot]);
  const byProbe = {
    'named-files': inspection,
    'conflict-markers': conflicts.map((path) => ({ path })),
    ...(measurements && {
      edits: measurements,
      checks: { ...measurements, editableInstall: measurements.wreck?.likelyCause ?? undefined },
      'base-again': runsIn('baseAgain'),
      'old-checks': { oldChecks: runsIn('oldChecks'), oldTests: runsIn('oldTests'), oldGate: runsIn('oldGate') },
      unsuppressed: runsIn('unsuppressed'),
      'new-tests': runsIn('newTestsOnOldCode'),
      wreck: measurements.wreck && { paths: measurements.wreck.paths, runs: runsIn('wrecked') },
    }),
    'hidden-checks': hidden,
    'peer-tests': peerTests,
  };
  return Object.entries(byProbe).flatMap(([probe, data]) => (data ? { probe, tree, data } : []));
}
