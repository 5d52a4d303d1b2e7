// Ids, hashes and codes are our own, so they stay whole even where a short secret happens to be part of one.
import type { Redactor } from '../system/redactor.ts';
import type { Candidate } from './candidate.ts';
import type { Patch, Reasons, Verdict, Worker } from './schema.ts';
import type { Task } from './task.ts';

const inReasons = (reasons: Reasons, redactor: Redactor): Reasons =>
  reasons.map((reason) => ({ ...redactor.data(reason), code: reason.code }));

const inPatch = (patch: Patch | null, redactor: Redactor) => patch && { ...patch, files: redactor.data(patch.files) };

const inRun = (run: Verdict['run'], redactor: Redactor) => ({ ...run, title: redactor.data(run.title) });

const inWorker = (worker: Worker | null, redactor: Redactor) =>
  worker && { ...worker, finalMessage: redactor.data(worker.finalMessage) };

export const redactTask = (task: Task, redactor: Redactor): Task => ({
  ...redactor.data(task),
  run: inRun(task.run, redactor),
  base: task.base,
  stops: inReasons(task.stops, redactor),
  notes: inReasons(task.notes, redactor),
});

export const redactCandidate = (candidate: Candidate, redactor: Redactor): Candidate => ({
  ...redactor.data(candidate),
  patchFile: candidate.patchFile,
  worker: inWorker(candidate.worker, redactor),
  capture: { ...redactor.data(candidate.capture), patch: inPatch(candidate.capture.patch, redactor) },
});

export const redactVerdict = (verdict: Verdict, redactor: Redactor): Verdict => ({
  ...redactor.data(verdict),
  outcome: verdict.outcome,
  reasons: inReasons(verdict.reasons, redactor),
  run: inRun(verdict.run, redactor),
  base: verdict.base,
  worker: inWorker(verdict.worker, redactor),
  patch: inPatch(verdict.patch, redactor),
});
