// A batch's folder the morning after.
import path from 'node:path';
import { readChecked, readVerdict } from '../../state/run-folder.ts';
import { BATCH_FILES, type Batch, batchSchema } from '../../verdict/batch.ts';
import { isPassing } from '../../verdict/ranking.ts';
import { invalidSettings } from '../../verdict/reasons.ts';
import type { Verdict } from '../../verdict/schema.ts';

export const readBatch = (dir: string): Promise<Batch> => readChecked(path.join(dir, BATCH_FILES.batch), batchSchema);

/** The folder may come from anywhere, so an id must not lead out of it. */
export const taskFolder = (dir: string, id: string): string => path.join(dir, path.basename(id));

/** The runs whose patches passed their checks together, in order. Throws a Refusal when that is not known. */
export async function safePatchesOf(dir: string, batch: Batch): Promise<{ out: string; verdict: Verdict }[]> {
  const passing = batch.tasks.filter(isPassing).map(({ id }) => id);
  const oneByOne = 'Take them one at a time, with "codex-verdict apply TASK".';
  if (!batch.final) throw invalidSettings(`The batch is not finished. Wait for it, or run it again with --out ${dir}.`);
  if (!batch.together && passing.length > 1)
    throw invalidSettings(`The batch's patches were not checked together. ${oneByOne}`);
  const safe = batch.together?.safe ?? passing;
  if (safe.length === 0) throw invalidSettings(`No patch of the batch is known to be safe. ${oneByOne}`);

  const runs = [];
  for (const id of safe) {
    const out = taskFolder(dir, id);
    const verdict = await readVerdict(out).catch(() => null);
    if (!verdict || verdict.run.id !== batch.tasks.find((row) => row.id === id)?.runId)
      throw invalidSettings(
        `${out} no longer holds the run that the batch checked. Run the batch again with --out ${dir}.`,
      );
    runs.push({ out, verdict });
  }
  return runs;
}
