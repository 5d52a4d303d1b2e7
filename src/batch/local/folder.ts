import { existsSync } from 'node:fs';
import { mkdir, readdir, realpath, rename } from 'node:fs/promises';
import path from 'node:path';
import * as z from 'zod/mini';
import { LONGEST_JOB_SUMMARY, renderBatch } from '../../render/batch.ts';
import { folderLockKey } from '../../run/begin.ts';
import { FILES, readChecked, readVerdict } from '../../run/run-folder.ts';
import { Registry } from '../../state/registry.ts';
import { messageOf } from '../../system/errors.ts';
import { nullIfMissing, writeAtomically, writeJson } from '../../system/files.ts';
import { acquireLock } from '../../system/lock.ts';
import { BATCH_FILES, type Batch } from '../../verdict/batch.ts';
import { Refusal } from '../../verdict/reasons.ts';
import type { Verdict } from '../../verdict/schema.ts';
import { planSchema } from '../plan/plan-schema.ts';

/** No task id begins with a dot. */
const STATE = '.state.json';
const EARLIER = '.earlier';

const stateSchema = z.object({
  base: planSchema.shape.base,
  /** What each task's folder is an answer to. */
  versions: z.array(z.object({ id: z.string(), fingerprint: z.string(), method: z.string() })),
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

  /** A folder that only shares a task's name is the user's, and is never moved. */
  holdsRun(id: string): boolean {
    return existsSync(path.join(this.runFolder(id), FILES.verdict));
  }

  /** Null for a new batch. */
  readState(): Promise<BatchState | null> {
    return readChecked(path.join(this.dir, STATE), stateSchema)
      .catch(nullIfMissing)
      .catch((error) => {
        throw new Refusal(
          'invalid-settings',
          `${messageOf(error)} Use a new --out, or delete that file to redo every task.`,
        );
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

  /** Moves a run that is about to be replaced to where its patch is safe, and gives that place. */
  async setAside(id: string, verdict: Verdict | null): Promise<string> {
    const name = path.join(this.dir, EARLIER, encodeURIComponent(verdict?.run.id ?? id));
    const place = verdict && !existsSync(name) ? name : `${name}-${Date.now()}`;
    await mkdir(path.dirname(place), { recursive: true });
    const lock = acquireLock(this.env, folderLockKey(await realpath(this.runFolder(id))));
    if (!lock)
      throw new Error(`Another process is writing to ${this.runFolder(id)}. Run the batch again once it has ended.`);
    await rename(this.runFolder(id), place).finally(lock.release);
    if (verdict) new Registry(this.env).relocate(encodeURIComponent(verdict.run.id), await realpath(place));
    return place;
  }

  write(batch: Batch): void {
    writeJson(path.join(this.dir, BATCH_FILES.batch), batch);
    writeAtomically(path.join(this.dir, BATCH_FILES.summary), renderBatch(batch, { longest: LONGEST_JOB_SUMMARY }));
  }
}
