import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import path from 'node:path';
import { pipeline } from 'node:stream/promises';
import { GitError } from '../system/git.ts';
import type { Capture } from '../verdict/facts.ts';
import { Refusal } from '../verdict/reasons.ts';
import { CheckTree } from '../verify/check-tree.ts';
import type { Site } from '../verify/site.ts';
import { Verifier } from '../verify/verifier.ts';
import type { ActiveRun } from './active-run.ts';
import { Attempts } from './attempts.ts';
import { codexFor, requireSandbox } from './codex-for-run.ts';
import { FILES } from './run-folder.ts';

export async function openVerifier(run: ActiveRun, site: Site, confined: boolean): Promise<Verifier> {
  const codex = confined && site.settings.verify.length > 0 ? await codexFor(run, site.job) : null;
  if (codex) await requireSandbox(run, site.job);
  return new Verifier(site, new CheckTree(site, codex));
}

export async function holdsStoredPatch(out: string, { patch }: Capture): Promise<boolean> {
  if (!patch) return true;
  const hash = createHash('sha256');
  return pipeline(createReadStream(path.join(out, FILES.patch)), hash).then(
    () => hash.digest('hex') === patch.sha256,
    () => false,
  );
}

/** Verifies the patch that the run folder already holds. */
export async function verifyStored(run: ActiveRun, site: Site, confined: boolean): Promise<void> {
  const { capture } = run.facts;
  if (!capture) throw new Refusal('interrupted', 'The work stage ended before it stored a patch. Run it again.');
  const rejection = (why: string) =>
    new Refusal('artifact-rejected', `${FILES.patch} ${why}. Run the work stage again.`);
  if (!(await holdsStoredPatch(site.out, capture)))
    throw rejection('is missing, or is not the patch that was captured');
  const attempts = new Attempts(run, site);
  try {
    await attempts.verify(attempts.adopt(capture), await openVerifier(run, site, confined));
  } catch (error) {
    throw error instanceof GitError && error.message.startsWith('git apply')
      ? rejection('does not apply to the base')
      : error;
  }
  attempts.keepBest();
}
