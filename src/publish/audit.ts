// The run folder was written where repository code ran, so all that it says about its patch is worked out again.

import { isUtf8 } from 'node:buffer';
import { copyFile, lstat, mkdir, readFile, stat } from 'node:fs/promises';
import path from 'node:path';
import { explainFailure, type Notice } from '../github/failures.ts';
import { type ForgeAccess, remoteOf } from '../github/forge.ts';
import { LONGEST_INLINE_PATCH } from '../render/summary.ts';
import { type Settings, TABLE } from '../settings/table.ts';
import { nullIfMissing, sha256Of } from '../system/files.ts';
import { runGit } from '../system/git.ts';
import { orElse } from '../system/or-else.ts';
import type { Redactor } from '../system/redactor.ts';
import { hasReason, type Reason, Refusal } from '../verdict/reasons.ts';
import type { Patch, Verdict } from '../verdict/schema.ts';
import { isBadPatch, type StoredPatch, storePatch } from '../workspace/patch-file.ts';
import { openSource } from '../workspace/source.ts';
import { Store } from '../workspace/store.ts';
import type { Work } from './job.ts';
import { RemoteBranches } from './remote-branches.ts';

const LARGEST_PATCH_BYTES = 512 * 2 ** 20;
const OUTCOMES_WITH_PATCH = ['passed', 'stranded-passing', 'needs-review'];

export const rejection = (fault: string): Refusal =>
  new Refusal(
    'artifact-rejected',
    `The run folder was not published: ${fault.replace(/\.$/, '')}. Run the task again.`,
  );

const accepts = (kind: { read(text: string): unknown }, value: string): boolean =>
  orElse(() => kind.read(value) !== undefined, false);

export const isTaskId = (task: string): boolean => accepts(TABLE.taskId.kind, task);

/** Throws a rejection unless the verdict is about the task and base that we expect, in names that are safe to use. */
function auditNames({ run, base, patch, outcome }: Verdict, settings: Settings, expectedBase?: string): void {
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

async function auditPatchFile(file: string, patch: Patch): Promise<void> {
  const found = await lstat(file).catch(nullIfMissing);
  if (!found?.isFile()) throw rejection('diff.patch is missing, or is not a plain file');
  if (found.size > LARGEST_PATCH_BYTES) throw rejection('diff.patch is over the limit of 512 MiB');
  if ((await sha256Of(file)) !== patch.sha256) throw rejection('diff.patch is not the patch that was verified');
}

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
  const [base, patch] = [verdict.base.sha, verdict.patch];
  // A redacted patch no longer gives its tree, and is going nowhere.
  if (!patch || !base || hasReason(verdict, 'secret-in-patch')) return {};
  await auditPatchFile(patchFile, patch);

  const store = await openStore(request);
  const remote = access && new RemoteBranches(store, access);
  if (remote) await remote.commit(base);
  else if (!(await store.has(`${base}^{commit}`))) throw new Error(`the checkout lacks the base, ${base}`);
  await store.fetchMissing(base, access ? remoteOf(access) : undefined, access?.signal);
  const tree = await store.applyPatch(base, patchFile).catch((error) => {
    throw isBadPatch(error) ? rejection('diff.patch does not apply to its base') : error;
  });
  if (tree !== patch.tree) throw rejection(`its base plus diff.patch is tree ${tree}, not the verified ${patch.tree}`);
  const head = request.expectedHead && (await remote?.commit(request.expectedHead));
  if (head && head.tree !== tree) throw rejection(`the tree that it verified is not that of ${head.sha}`);

  // Captured again from the trees, as if we had made it, the patch shows its true files and any secret in them.
  const file = path.join(request.scratch, 'again.patch');
  const capture = await storePatch(store, { base, tree, file, redactor, keptDir: request.keptDir });
  if (capture.patch.files.length === 0) throw rejection('diff.patch changes nothing');
  if (capture.holdsSecret) {
    await copyFile(file, patchFile);
    return { capture };
  }
  const audited = { ...capture, patch: { ...capture.patch, sha256: patch.sha256 } };
  const work = remote ? { store, remote, base, tree } : undefined;
  return { capture: audited, work, patchText: await shortText(patchFile, redactor) };
}

/** Runs every audit, and no repository code. */
export function inspect(request: InspectRequest): Promise<Inspection> {
  return audit(request).catch((error) =>
    error instanceof Refusal
      ? { reasons: error.reasons }
      : { problem: explainFailure('check the patch against its base, so it was not pushed', error) },
  );
}
