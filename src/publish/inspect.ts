import { isUtf8 } from 'node:buffer';
import { mkdir, readFile, stat } from 'node:fs/promises';
import path from 'node:path';
import { explainFailure, type Notice } from '../github/failures.ts';
import type { ForgeAccess } from '../github/forge.ts';
import { LONGEST_INLINE_PATCH } from '../render/summary.ts';
import type { Settings } from '../settings/table.ts';
import { writeAtomically } from '../system/files.ts';
import { runGit } from '../system/git.ts';
import { Redactor } from '../system/redactor.ts';
import { Refusal } from '../verdict/reasons.ts';
import type { Patch, Verdict } from '../verdict/schema.ts';
import { openSource } from '../workspace/source.ts';
import { Store } from '../workspace/store.ts';
import { auditNames, auditPatchFile, auditPaths, auditTree, sha256Of } from './audit.ts';
import type { Work } from './job.ts';
import { lower } from './lower.ts';
import { hasReason } from './publish.ts';
import { hasCommit, RemoteBranches } from './remote-branches.ts';
import { addsSecret, redactVerdict, type Secrets } from './secrets.ts';

export interface InspectRequest {
  verdict: Verdict;
  patchFile: string;
  settings: Settings;
  secrets: Secrets;
  expectedBase?: string;
  repo: string;
  /** An empty folder for the store. */
  scratch: string;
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
async function openStore({ repo, scratch }: InspectRequest): Promise<Store> {
  const source = await openSource(repo).catch(async () => {
    const empty = path.join(scratch, 'empty');
    await mkdir(empty);
    await runGit(['init', '--template='], { cwd: empty });
    return openSource(empty);
  });
  return Store.create(source, path.join(scratch, 'store'));
}

async function redactPatch({ patchFile, secrets }: InspectRequest, verdict: Verdict, patch: Patch): Promise<Verdict> {
  const redactor = new Redactor([...secrets.certain, ...secrets.withheld]);
  writeAtomically(patchFile, redactor.bytes(await readFile(patchFile)));
  const message = 'The patch adds a known secret, so it is never pushed. Replace that secret, and run the task again.';
  const redacted = { ...patch, sha256: await sha256Of(patchFile) };
  return lower(redactVerdict({ ...verdict, patch: redacted }, redactor), [{ code: 'secret-in-patch', message }]);
}

async function shortText(file: string): Promise<string | undefined> {
  if ((await stat(file)).size > LONGEST_INLINE_PATCH) return undefined;
  const bytes = await readFile(file);
  return isUtf8(bytes) ? bytes.toString() : undefined;
}

async function audit(request: InspectRequest): Promise<Inspection> {
  const { verdict, patchFile, settings, access } = request;
  auditNames(verdict, settings, request.expectedBase);
  const base = verdict.base.sha;
  // A redacted patch no longer gives its tree, and is going nowhere.
  if (!verdict.patch || !base || hasReason(verdict, 'secret-in-patch')) return { verdict };
  await auditPatchFile(patchFile, verdict.patch);

  const store = await openStore(request);
  if (access) await new RemoteBranches(store, access).commit(base);
  else if (!(await hasCommit(store, base))) throw new Error(`the checkout lacks the base, ${base}`);
  const [work, patch] = await auditTree(store, base, patchFile, verdict.patch);
  const judged = lower({ ...verdict, patch }, auditPaths(patch, settings));
  if (await addsSecret(work, request.secrets)) return { verdict: await redactPatch(request, judged, patch) };
  return { verdict: judged, work, patchText: await shortText(patchFile) };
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
