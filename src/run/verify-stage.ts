import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import path from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { RunContext } from '../commands/context.ts';
import { GitError } from '../system/git.ts';
import type { Capture } from '../verdict/capture.ts';
import { Refusal } from '../verdict/reasons.ts';
import { CheckTree } from '../verify/check-tree.ts';
import { Verifier } from '../verify/verifier.ts';
import type { ActiveRun } from './active-run.ts';
import { Attempts } from './attempts.ts';
import { codexFor, requireSandbox } from './codex-for-run.ts';
import { FILES } from './run-folder.ts';

export async function openVerifier(run: ActiveRun, context: RunContext, confined: boolean): Promise<Verifier> {
  const codex = confined && context.settings.verify.length > 0 ? await codexFor(run, context.job) : null;
  if (codex) await requireSandbox(run, context.job);
  return new Verifier(context, new CheckTree(context, codex));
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
export async function verifyStored(run: ActiveRun, context: RunContext, confined: boolean): Promise<void> {
  const { capture } = run.facts;
  if (!capture) throw new Refusal('interrupted', 'The work stage ended before it stored a patch. Run it again.');
  const rejection = (why: string) =>
    new Refusal('artifact-rejected', `${FILES.patch} ${why}. Run the work stage again.`);
  if (!(await holdsStoredPatch(context.out, capture)))
    throw rejection('is missing, or is not the patch that was captured');
  const attempts = new Attempts(run, context);
  try {
    await attempts.verify(attempts.adopt(capture), await openVerifier(run, context, confined));
  } catch (error) {
    throw error instanceof GitError && error.message.startsWith('git apply')
      ? rejection('does not apply to the base')
      : error;
  }
  attempts.keepBest();
}
