// What is checked is what the stored patch gives, since that is what will be published.
import path from 'node:path';
import type { RunContext } from '../commands/context.ts';
import { sha256Of } from '../system/files.ts';
import type { Candidate } from '../verdict/candidate.ts';
import { Refusal } from '../verdict/reasons.ts';
import { changesBetween } from '../workspace/changes.ts';
import { describePatch, isBadPatch, storePatch } from '../workspace/patch-file.ts';
import type { Run } from './lifecycle.ts';

const rejection = (file: string, fault: string) =>
  new Refusal('artifact-rejected', `${file} ${fault}. Run the task again.`);

/** Writes a patch file that is gone or changed again from the store. False when the store lacks its tree. */
async function ensurePatch({ store, base, out, redactor }: RunContext, { patchFile, capture }: Candidate) {
  if (!patchFile || !capture.patch) return true;
  const { sha256, tree } = capture.patch;
  const file = path.join(out, patchFile);
  if ((await sha256Of(file).catch(() => null)) === sha256) return true;
  return (await store.has(tree)) && (await storePatch(store, { base, tree, file, redactor })).patch.sha256 === sha256;
}

/** For a run folder that was deleted under its run. */
export async function restorePatches(run: Run): Promise<void> {
  for (const candidate of run.folder.state.candidates) await ensurePatch(run, candidate);
}

/** Applies the candidate's patch to the base, and describes it from the tree that this gives. */
export async function replay(context: RunContext, candidate: Candidate): Promise<Candidate> {
  const { store, base, out } = context;
  const { patchFile, capture } = candidate;
  if (!capture.patch) return candidate;
  if (!patchFile || !(await ensurePatch(context, candidate))) {
    throw rejection(patchFile ?? 'The patch', 'is missing, or is not the patch that was captured');
  }
  const tree = await store.applyPatch(base, path.join(out, patchFile)).catch((error) => {
    throw isBadPatch(error) ? rejection(patchFile, 'does not apply to the base') : error;
  });
  if (tree !== capture.patch.tree) throw rejection(patchFile, 'does not give the tree that was captured');
  const patch = describePatch(await changesBetween(store, base, tree), tree, capture.patch.sha256);
  return { ...candidate, capture: { ...capture, patch } };
}
