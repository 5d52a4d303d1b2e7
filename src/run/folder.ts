import { copyFileSync, existsSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import path from 'node:path';
import { finalistsOf, judgeRun, outcomeOfAttempt, type RunState } from '../judge/choose.ts';
import { type Checkpoint, checkpointFile, isTurnOf, type OpenTurn } from '../state/checkpoint.ts';
import { FILES, writeVerdict } from '../state/run-folder.ts';
import { evidenceFile } from '../state/stored-run.ts';
import { writeAtomically, writeJson } from '../system/files.ts';
import type { Redactor } from '../system/redactor.ts';
import type { Candidate, Evidence } from '../verdict/candidate.ts';
import type { Reason } from '../verdict/reasons.ts';
import { redactCandidate, redactTask, redactVerdict } from '../verdict/redact.ts';
import type { Verdict, Worker } from '../verdict/schema.ts';
import type { Task } from '../verdict/task.ts';

/** The one writer of a run folder. Each change is stored and judged at once, so the verdict on disk is always true. */
export class RunFolder {
  private checkpoint: (Checkpoint & { scratch: string }) | undefined;
  /** The digest of the attempt that was last copied to diff.patch. */
  private shown: string | undefined;

  constructor(
    readonly out: string,
    public state: RunState,
    private readonly redactor: Redactor,
  ) {}

  get task(): Task {
    return this.state.task;
  }

  get verdict(): Verdict {
    return redactVerdict(judgeRun(this.state).verdict, this.redactor);
  }

  /** As it now stands. */
  candidate(id: string): Candidate {
    return this.state.candidates.find((candidate) => candidate.id === id) as Candidate;
  }

  get openTurns(): OpenTurn[] {
    return this.checkpoint?.turns ?? [];
  }

  /** From now on, each change is also kept in `scratch`, for `recover`. */
  keepCheckpoint(scratch: string, { confined, secretNames, turns }: Checkpoint): void {
    this.checkpoint = { scratch, confined, secretNames, turns };
    this.save();
  }

  update(task: Partial<Task>): void {
    this.change({ task: { ...this.task, ...task } });
  }

  note(note: Reason): void {
    this.update({ notes: [...this.task.notes.filter(({ code }) => code !== note.code), note] });
  }

  /** Stands for the worker if its turn cannot be captured. Stored with the next change. */
  turnEnded(worker: Worker): void {
    this.state = { ...this.state, task: { ...this.task, worker } };
  }

  openTurn(turn: OpenTurn): void {
    this.checkpoint?.turns.push(turn);
    this.save();
  }

  /** Adds a candidate, or replaces the one of its id, and so closes its turn. */
  put(candidate: Candidate): void {
    const { candidates } = this.state;
    const index = candidates.findIndex(({ id }) => id === candidate.id);
    if (this.checkpoint) this.checkpoint.turns = this.checkpoint.turns.filter((turn) => !isTurnOf(candidate, turn));
    this.change({ candidates: index < 0 ? [...candidates, candidate] : candidates.with(index, candidate) });
  }

  record({ id }: Candidate, evidence: Evidence): void {
    mkdirSync(path.join(this.out, FILES.evidence), { recursive: true });
    writeAtomically(evidenceFile(this.out, id), JSON.stringify(this.redactor.data(evidence)));
    this.change({ evidence: { ...this.state.evidence, [id]: evidence } });
  }

  /** For another job to verify: only each worker's best attempt stays in the running, and no evidence goes along. */
  handOver(): void {
    const { state } = this;
    const finalists = finalistsOf(state).map(({ candidate }) => candidate);
    const candidates = state.candidates.map((candidate) =>
      finalists.includes(candidate)
        ? candidate
        : { ...candidate, passedOver: { outcome: outcomeOfAttempt(state, candidate) } },
    );
    rmSync(path.join(this.out, FILES.evidence), { recursive: true, force: true });
    this.change({ candidates, evidence: {} });
  }

  change(state: Partial<RunState>): void {
    this.state = { ...this.state, ...state };
    this.save();
  }

  private save(): void {
    const { out, redactor } = this;
    const task = redactTask(this.task, redactor);
    const candidates = this.state.candidates.map((candidate) => redactCandidate(candidate, redactor));
    // The trees may have been deleted under the run, which still has a verdict to write.
    if (this.checkpoint && existsSync(this.checkpoint.scratch)) {
      const { scratch, ...checkpoint } = this.checkpoint;
      writeJson(checkpointFile(scratch), { ...checkpoint, state: { task, candidates } }, 0o600);
    }
    const { verdict, chosen } = judgeRun(this.state);
    mkdirSync(out, { recursive: true });
    if (chosen) this.show(chosen);
    try {
      writeJson(path.join(out, FILES.run), { schemaVersion: 1, task, candidates });
    } finally {
      writeVerdict(out, redactVerdict(verdict, redactor));
    }
  }

  private show({ patchFile, capture, testimony }: Candidate): void {
    const { out } = this;
    const [from, to] = [path.join(out, patchFile ?? FILES.patch), path.join(out, FILES.patch)];
    if (from !== to && existsSync(from) && !(this.shown === capture.patch?.sha256 && existsSync(to))) {
      copyFileSync(from, `${to}.part`);
      renameSync(`${to}.part`, to);
      this.shown = capture.patch?.sha256;
    }
    const claims = { report: testimony.report, claims: testimony.fileClaims };
    writeJson(path.join(out, FILES.claims), this.redactor.data(claims));
  }
}
