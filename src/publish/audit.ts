// The run folder was written where repository code ran, so all that it says about its patch is worked out again.
import { lstat } from 'node:fs/promises';
import { type Settings, TABLE } from '../settings/table.ts';
import { nullIfMissing, sha256Of } from '../system/files.ts';
import { Refusal } from '../verdict/reasons.ts';
import type { Patch, Verdict } from '../verdict/schema.ts';
import { isBadPatch } from '../workspace/patch-file.ts';
import type { Store } from '../workspace/store.ts';
import type { Work } from './job.ts';

const LARGEST_PATCH_BYTES = 512 * 2 ** 20;
const OUTCOMES_WITH_PATCH = ['passed', 'stranded-passing', 'needs-review'];

export const rejection = (fault: string): Refusal =>
  new Refusal(
    'artifact-rejected',
    `The run folder was not published: ${fault.replace(/\.$/, '')}. Run the task again.`,
  );

function accepts(kind: { read(text: string): unknown }, value: string): boolean {
  try {
    kind.read(value);
    return true;
  } catch {
    return false;
  }
}

export const isTaskId = (task: string): boolean => accepts(TABLE.taskId.kind, task);

/** Throws a rejection unless the verdict is about the task and base that we expect, in names that are safe to use. */
export function auditNames({ run, base, patch, outcome }: Verdict, settings: Settings, expectedBase?: string): void {
  if (!isTaskId(run.task)) throw rejection('its task id cannot name a branch');
  if (settings.taskId && run.task !== settings.taskId)
    throw rejection(`it is for task ${run.task}, not ${settings.taskId}`);
  if (run.id.length > 200 || (run.fingerprint?.length ?? 0) > 200)
    throw rejection("its run's id or fingerprint is too long");
  if (!patch) {
    if (OUTCOMES_WITH_PATCH.includes(outcome)) throw rejection(`it says ${outcome} and has no patch`);
    return;
  }
  if (!base.sha) throw rejection('its patch has no base');
  if (expectedBase && base.sha !== expectedBase) throw rejection(`its base is ${base.sha}, not ${expectedBase}`);
  if (base.ref !== null && !accepts(TABLE.branch.kind, base.ref)) throw rejection("its base's ref is no branch name");
}

export async function auditPatchFile(file: string, patch: Patch): Promise<void> {
  const found = await lstat(file).catch(nullIfMissing);
  if (!found?.isFile()) throw rejection('diff.patch is missing, or is not a plain file');
  if (found.size > LARGEST_PATCH_BYTES) throw rejection('diff.patch is over the limit of 512 MiB');
  if ((await sha256Of(file)) !== patch.sha256) throw rejection('diff.patch is not the patch that was verified');
}

/** Applies the patch in `store`, which must hold `base`. */
export async function auditTree(store: Store, base: string, file: string, patch: Patch): Promise<Work> {
  const tree = await store.applyPatch(base, file).catch((error) => {
    throw isBadPatch(error) ? rejection('diff.patch does not apply to its base') : error;
  });
  if (tree !== patch.tree) throw rejection(`its base plus diff.patch is tree ${tree}, not the verified ${patch.tree}`);
  return { store, base, tree };
}
