// What a batch asks of the forge, beside the delivery of its tasks.
import { asApp } from '../github/app-token.ts';
import { explainFailure } from '../github/failures.ts';
import type { ForgeAccess } from '../github/forge.ts';
import { openTaskPulls } from '../publish/memory.ts';
import { upsertSticky } from '../publish/sticky.ts';
import { renderBatch } from '../render/batch.ts';
import type { Settings } from '../settings/table.ts';
import type { Batch } from '../verdict/batch.ts';
import { Refusal } from '../verdict/reasons.ts';

/** Also shows, before anything is spent, that the token opens the repository. */
export async function openPullsOf(access: ForgeAccess, settings: Settings, ids: string[]) {
  const pulls = await asApp(access, settings, openTaskPulls).catch((error) => {
    throw new Refusal('launch-failed', explainFailure('list the open pull requests', error).message);
  });
  return pulls.filter(({ task }) => ids.includes(task));
}

/**
 * Puts the page in the task file's one comment on an issue. `startedAt` keeps a slow night from replacing a later
 * one's page. What the forge refuses comes back as `problem`.
 */
export async function commentOnBatch(
  access: ForgeAccess,
  settings: Settings,
  { batch, issue, startedAt }: { batch: Batch; issue: number; startedAt: string | number },
): Promise<{ url: string } | { problem: string }> {
  const body = renderBatch(batch, { runUrl: access.runUrl });
  const page = { number: issue, key: `batch:${batch.file}`, order: startedAt, body };
  try {
    return { url: (await asApp(access, settings, (writer) => upsertSticky(writer, page))).url };
  } catch (error) {
    return { problem: explainFailure(`put the batch's page on issue ${issue}`, error).message };
  }
}
