import { randomBytes } from 'node:crypto';
import type { Settings } from '../settings/table.ts';
import type { Facts } from '../verdict/facts.ts';
import { NO_TESTIMONY } from '../verdict/report.ts';
import type { Verdict, Worker } from '../verdict/schema.ts';
import { provisionalName } from './task.ts';

export const NOT_STARTED: Worker = {
  ending: 'not-started',
  exitCode: null,
  attempts: 0,
  usage: null,
  durationMs: null,
  finalMessage: null,
  history: [],
};

/** Sorts by time. */
export function newRunId(): string {
  const time = new Date().toISOString().replace(/\D/g, '');
  return `${time.slice(0, 8)}-${time.slice(8, 14)}-${randomBytes(4).toString('hex')}`;
}

export function newRun(settings: Settings, asker?: string): Verdict['run'] {
  const { task, title } = provisionalName(settings, asker);
  return { id: newRunId(), task, title, fingerprint: null, startedAt: new Date().toISOString(), finishedAt: null };
}

/** What is known of a run that has only begun. */
export function firstFacts(run: Verdict['run'], settings: Settings, worker: Worker | null = NOT_STARTED): Facts {
  return {
    final: false,
    run,
    base: { ref: null, sha: null },
    policy: settings,
    prompt: settings.prompt ?? '',
    stops: [],
    notes: [],
    cancelled: false,
    worker,
    workerFault: null,
    answeredBlind: false,
    testimony: NO_TESTIMONY,
    capture: null,
    inspection: null,
    measurements: null,
  };
}
