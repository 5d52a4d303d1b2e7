import { existsSync } from 'node:fs';
import { readdir, realpath } from 'node:fs/promises';
import path from 'node:path';
import * as z from 'zod/mini';
import { LONGEST_JOB_SUMMARY, renderBatch } from '../../render/batch.ts';
import { moveRunFiles, occupantsOf } from '../../state/earlier-run.ts';
import { lockFolder } from '../../state/locks.ts';
import { Registry } from '../../state/registry.ts';
import { pageIn, readChecked, readVerdict, spareName } from '../../state/run-folder.ts';
import { messageOf } from '../../system/errors.ts';
import { nullIfMissing, writeAtomically, writeJson } from '../../system/files.ts';
import { BATCH_FILES, type Batch, batchSchema } from '../../verdict/batch.ts';
import { invalidSettings } from '../../verdict/reasons.ts';
import type { Verdict } from '../../verdict/schema.ts';
import { planSchema } from '../plan/plan-schema.ts';

/** No task id begins with a dot. */
const STATE = '.state.json';
const EARLIER = '.earlier';

const named = { id: z.string(), fingerprint: z.string() };
const versionSchema = z.object({ ...named, settingsDigest: z.string(), workDigest: z.optional(z.string()) });
/** Earlier releases stored the two digests under other names. */
const releasedVersionSchema = z.pipe(
  z.object({ ...named, method: z.string(), making: z.optional(z.string()) }),
  z.transform(({ method, making, ...rest }) => ({ ...rest, settingsDigest: method, workDigest: making })),
);

const stateSchema = z.object({
  base: planSchema.shape.base,
  /** What each task's folder is an answer to. */
  versions: z.array(z.union([versionSchema, releasedVersionSchema])),
});
export type BatchState = z.infer<typeof stateSchema>;

/** A local batch on disk: a run folder for each task, the runs that were replaced, and the result. */
export class BatchFolder {
  constructor(
    readonly dir: string,
    private readonly env: NodeJS.ProcessEnv,
  ) {}

  runFolder(id: string): string {
    return path.join(this.dir, id);
  }

  /** Null for a new batch. */
  readState(): Promise<BatchState | null> {
    return readChecked(path.join(this.dir, STATE), stateSchema)
      .catch(nullIfMissing)
      .catch((error) => {
        const remedy = 'Use a new --out, or delete that file to redo every task.';
        throw invalidSettings(`${messageOf(error)} ${remedy}`);
      });
  }

  writeState(state: BatchState): void {
    writeJson(path.join(this.dir, STATE), state);
  }

  /** Null when the task has no readable verdict. */
  verdictOf(id: string): Promise<Verdict | null> {
    return readVerdict(this.runFolder(id)).catch(() => null);
  }

  async earlierVerdicts(): Promise<Verdict[]> {
    const verdicts: Verdict[] = [];
    for (const name of (await readdir(path.join(this.dir, EARLIER)).catch(nullIfMissing)) ?? []) {
      const verdict = await this.verdictOf(path.join(EARLIER, name));
      if (verdict) verdicts.push(verdict);
    }
    return verdicts;
  }

  /** Moves a run that is about to be replaced to where its patch is safe, and gives that place. Null without a run. */
  async setAside(id: string, verdict: Verdict | null): Promise<string | null> {
    const folder = this.runFolder(id);
    if (!existsSync(folder) || occupantsOf(folder).ours.length === 0) return null;
    const name = path.join(this.dir, EARLIER, encodeURIComponent(verdict?.run.id ?? id));
    const place = verdict && !existsSync(name) ? name : `${name}-${Date.now()}`;
    const lock = lockFolder(this.env, folder);
    if (!lock) throw new Error(`Another process is writing to ${folder}. Run the batch again once it has ended.`);
    try {
      // The folder may be one of the user's that shares the task's name, so only the run's own files go.
      moveRunFiles(folder, occupantsOf(folder).ours, place);
    } finally {
      lock.release();
    }
    if (verdict) new Registry(this.env).relocate(encodeURIComponent(verdict.run.id), await realpath(place));
    return place;
  }

  /** Leaves alone a file of the user's that has one of our names. Throws a Refusal when that is the result's. */
  async claim(): Promise<void> {
    const [result, page] = [path.join(this.dir, BATCH_FILES.batch), path.join(this.dir, BATCH_FILES.summary)];
    const telltale = z.pick(batchSchema, { schemaVersion: true, mustAct: true });
    if (await readChecked(result, telltale).catch(() => null)) return;
    if (existsSync(result)) throw invalidSettings(`${result} is not a batch's. Move it, or give another --out.`);
    if (existsSync(page)) writeAtomically(path.join(this.dir, spareName(BATCH_FILES.summary)), '');
  }

  write(batch: Batch): void {
    writeJson(path.join(this.dir, BATCH_FILES.batch), batch);
    const page = renderBatch(batch, { longest: LONGEST_JOB_SUMMARY, folder: this.dir });
    writeAtomically(pageIn(this.dir, BATCH_FILES.summary), page);
  }
}
