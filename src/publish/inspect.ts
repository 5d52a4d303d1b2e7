import { isUtf8 } from 'node:buffer';
import { copyFile, mkdir, readFile, stat } from 'node:fs/promises';
import path from 'node:path';
import { explainFailure, type Notice } from '../github/failures.ts';
import type { ForgeAccess } from '../github/forge.ts';
import { LONGEST_INLINE_PATCH } from '../render/summary.ts';
import type { Settings } from '../settings/table.ts';
import { runGit } from '../system/git.ts';
import type { Redactor } from '../system/redactor.ts';
import { hasReason, type Reason, Refusal } from '../verdict/reasons.ts';
import { pathReasons } from '../verdict/rules/patch.ts';
import type { Verdict } from '../verdict/schema.ts';
import { storePatch } from '../workspace/patch-file.ts';
import { openSource } from '../workspace/source.ts';
import { Store } from '../workspace/store.ts';
import { auditNames, auditPatchFile, auditTree, rejection } from './audit.ts';
import type { Work } from './job.ts';
import { lower } from './lower.ts';
import { redactVerdict } from './redact.ts';
import { hasCommit, RemoteBranches } from './remote-branches.ts';

const SECRET_IN_PATCH: Reason = {
  code: 'secret-in-patch',
  message: 'The patch holds a known secret, so it is stored redacted and never pushed. Replace that secret.',
};

export interface InspectRequest {
  verdict: Verdict;
  patchFile: string;
  settings: Settings;
  redactor: Redactor;
  expectedBase?: string;
  repo: string;
  /** A folder for the store, and the mark for its processes. */
  scratch: string;
  mark: string;
  access: ForgeAccess | null;
}

export interface Inspection {
  /** As it was, or lower. */
  verdict: Verdict;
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
  if (!verdict.patch || !base || hasReason(verdict, 'secret-in-patch')) return { verdict };
  await auditPatchFile(patchFile, verdict.patch);

  const store = await openStore(request);
  if (access) await new RemoteBranches(store, access).commit(base);
  else if (!(await hasCommit(store, base))) throw new Error(`the checkout lacks the base, ${base}`);
  const work = await auditTree(store, base, patchFile, verdict.patch);

  // Captured again from the trees, as if we had made it, the patch shows its true files and any secret in them.
  const file = path.join(request.scratch, 'again.patch');
  const { patch, holdsSecret } = await storePatch(store, { base, tree: work.tree, file, redactor });
  if (patch.files.length === 0) throw rejection('diff.patch changes nothing');
  const reasons = pathReasons(patch.files, settings);
  if (holdsSecret) {
    await copyFile(file, patchFile);
    return { verdict: redactVerdict(lower({ ...verdict, patch }, [SECRET_IN_PATCH, ...reasons]), redactor) };
  }
  const described = { ...verdict, patch: { ...patch, sha256: verdict.patch.sha256 } };
  return { verdict: lower(described, reasons), work, patchText: await shortText(patchFile, redactor) };
}

/** Runs every audit, and no repository code. */
export async function inspect(request: InspectRequest): Promise<Inspection> {
  const verdict = lower(request.verdict, []);
  try {
    return await audit({ ...request, verdict });
  } catch (error) {
    if (error instanceof Refusal) return { verdict: lower(verdict, error.reasons) };
    return { verdict, problem: explainFailure('check the patch against its base, so it was not pushed', error) };
  }
}
