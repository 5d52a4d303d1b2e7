import { explainFailure } from '../github/failures.ts';
import type { ForgeAccess } from '../github/forge.ts';
import { upsertSticky } from '../publish/sticky.ts';
import { renderBatch } from '../render/batch.ts';
import type { Batch } from '../verdict/batch.ts';

/**
 * Puts the page in the task file's one comment on an issue. `startedAt` keeps a slow night from replacing a later
 * one's page. What the forge refuses comes back as `problem`.
 */
export async function commentOnBatch(
  access: ForgeAccess,
  batch: Batch,
  issue: number,
  startedAt: string | number,
): Promise<{ url: string } | { problem: string }> {
  const body = renderBatch(batch, { runUrl: access.runUrl });
  try {
    const { url } = await upsertSticky(access, { number: issue, key: `batch:${batch.file}`, order: startedAt, body });
    return { url };
  } catch (error) {
    return { problem: explainFailure(`put the batch's page on issue ${issue}`, error).message };
  }
}
