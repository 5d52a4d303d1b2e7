import { isUtf8 } from 'node:buffer';
import { copyFile, mkdir, readFile, stat } from 'node:fs/promises';
import path from 'node:path';
import { explainFailure, type Notice } from '../github/failures.ts';
import { type ForgeAccess, remoteOf } from '../github/forge.ts';
import { LONGEST_INLINE_PATCH } from '../render/summary.ts';
import type { Settings } from '../settings/table.ts';
import { runGit } from '../system/git.ts';
import type { Redactor } from '../system/redactor.ts';
import { hasReason, type Reason, Refusal } from '../verdict/reasons.ts';
import type { Verdict } from '../verdict/schema.ts';
import { type StoredPatch, storePatch } from '../workspace/patch-file.ts';
import { openSource } from '../workspace/source.ts';
import { Store } from '../workspace/store.ts';
import { auditNames, auditPatchFile, auditTree, rejection } from './audit.ts';
import type { Work } from './job.ts';
import { hasCommit, RemoteBranches } from './remote-branches.ts';

export interface InspectRequest {
  /** Where the true patch goes if it has to be redacted. */
  keptDir: string;
  verdict: Verdict;
  patchFile: string;
  settings: Settings;
  redactor: Redactor;
  expectedBase?: string;
  /** The commit whose tree the patch must give, when that commit is what was judged. */
  expectedHead?: string;
  repo: string;
  /** A folder for the store, and the mark for its processes. */
  scratch: string;
  mark: string;
  access: ForgeAccess | null;
}

export interface Inspection {
  /** Why the run folder cannot be believed. */
  reasons?: Reason[];
  /** What the patch really holds. */
  capture?: StoredPatch;
  /** Only when the patch passed every audit, and so may be pushed. */
  work?: Work;
  /** Only when the patch is also short enough for a comment. */
  patchText?: string;
  /** Why the audit could not be made, through no fault of the run folder's. */
  problem?: Notice;
}

/** A job that only publishes needs no checkout: its store then borrows from an empty repository. */
async function openStore({ repo, scratch, mark }: InspectRequest): Promise<Store> {
  const source = await openSource(repo).catch(async () => {
    const empty = path.join(scratch, 'empty');
    await mkdir(empty);
    await runGit(['init', '--template='], { cwd: empty });
    return openSource(empty);
  });
  return Store.create(source, path.join(scratch, 'store'), mark);
}

/** A value that the base holds is no secret to push, and still not one to print. */
async function shortText(file: string, redactor: Redactor): Promise<string | undefined> {
  if ((await stat(file)).size > LONGEST_INLINE_PATCH) return undefined;
  const bytes = await readFile(file);
  return isUtf8(bytes) && redactor.bytes(bytes).equals(bytes) ? bytes.toString() : undefined;
}

async function audit(request: InspectRequest): Promise<Inspection> {
  const { verdict, patchFile, settings, access, redactor } = request;
  auditNames(verdict, settings, request.expectedBase);
  const base = verdict.base.sha;
  // A redacted patch no longer gives its tree, and is going nowhere.
  if (!verdict.patch || !base || hasReason(verdict, 'secret-in-patch')) return {};
  await auditPatchFile(patchFile, verdict.patch);

  const store = await openStore(request);
  if (access) await new RemoteBranches(store, access).commit(base);
  else if (!(await hasCommit(store, base))) throw new Error(`the checkout lacks the base, ${base}`);
  await store.fetchMissing(base, access ? remoteOf(access) : undefined, access?.signal);
  const work = await auditTree(store, base, patchFile, verdict.patch);
  const head = access && request.expectedHead && (await new RemoteBranches(store, access).commit(request.expectedHead));
  if (head && head.tree !== work.tree) throw rejection(`the tree that it verified is not that of ${head.sha}`);

  // Captured again from the trees, as if we had made it, the patch shows its true files and any secret in them.
  const file = path.join(request.scratch, 'again.patch');
  const capture = await storePatch(store, { base, tree: work.tree, file, redactor, keptDir: request.keptDir });
  if (capture.patch.files.length === 0) throw rejection('diff.patch changes nothing');
  if (capture.holdsSecret) {
    await copyFile(file, patchFile);
    return { capture };
  }
  const patch = { ...capture.patch, sha256: verdict.patch.sha256 };
  return { capture: { ...capture, patch }, work, patchText: await shortText(patchFile, redactor) };
}

/** Runs every audit, and no repository code. */
export function inspect(request: InspectRequest): Promise<Inspection> {
  return audit(request).catch((error) =>
    error instanceof Refusal
      ? { reasons: error.reasons }
      : { problem: explainFailure('check the patch against its base, so it was not pushed', error) },
  );
}
