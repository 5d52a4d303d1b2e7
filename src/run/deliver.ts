import { rename } from 'node:fs/promises';
import path from 'node:path';
import { revokeAppToken, withAppToken } from '../github/app-token.ts';
import { wordsOf } from '../github/failures.ts';
import { type ForgeAccess, forgeAccess, NO_FORGE, repositoryUrl } from '../github/forge.ts';
import { inspect, isTaskId, rejection } from '../publish/audit.ts';
import { publish } from '../publish/publish.ts';
import { inheritedFindings, type Target } from '../publish/target.ts';
import { knownSecrets } from '../settings/secrets.ts';
import type { Settings } from '../settings/table.ts';
import { Registry } from '../state/registry.ts';
import { FILES, readVerdict } from '../state/run-folder.ts';
import { messageOf } from '../system/errors.ts';
import { nullIfMissing } from '../system/files.ts';
import type { Progress } from '../system/progress.ts';
import { Redactor } from '../system/redactor.ts';
import { withTempFolder } from '../system/temp-folder.ts';
import { hasReason } from '../verdict/reasons.ts';
import { redactVerdict } from '../verdict/redact.ts';
import type { Delivery, Verdict } from '../verdict/schema.ts';
import { policyOf } from '../verdict/task.ts';
import { recordDelivery, reviseVerdict, stopRun } from './judge-again.ts';

interface DeliverRequest {
  /** The run folder. */
  out: string;
  settings: Settings;
  /** A checkout to borrow objects from. It need not hold the base, or exist. */
  repo: string;
  env: NodeJS.ProcessEnv;
  progress: Progress;
  target?: Target;
  artifact?: { name: string; url?: string | null };
  /** The commit that the run must have started from, when a more trusted job pinned it. */
  expectedBase?: string;
  signal?: AbortSignal;
}

/** A verdict that cannot be read is set aside, and one that says so takes its place. */
async function loadVerdict({ out, settings }: DeliverRequest): Promise<Verdict> {
  try {
    return await readVerdict(out);
  } catch (error) {
    await rename(path.join(out, FILES.verdict), path.join(out, 'verdict.rejected.json')).catch(nullIfMissing);
    const { reasons } = rejection(messageOf(error).replaceAll(path.join(out, path.sep), ''));
    const named = { ...settings, taskId: settings.taskId ?? 'unknown' };
    return stopRun(out, { settings: named, reasons, worker: null });
  }
}

/** When an App's token cannot be had, the plain token still gets the work out. */
async function signIn(plain: ForgeAccess, settings: Settings, delivery: Delivery): Promise<ForgeAccess | null> {
  try {
    return await withAppToken(plain, settings);
  } catch (error) {
    const remedy = 'Check app-id and app-private-key, and that the App is installed on this repository.';
    delivery.problems.push({
      code: 'app-token-failed',
      message: `Could not mint the App's token (${wordsOf(error)}). ${remedy}`,
    });
    return plain.token ? plain : null;
  }
}

/** The verdict as the public may see it, under a task id that the run folder did not get to choose. */
function forShow(verdict: Verdict, { taskId }: Settings, redactor: Redactor): Verdict {
  const task = taskId ?? (isTaskId(verdict.run.task) ? verdict.run.task : 'unknown');
  return redactVerdict({ ...verdict, run: { ...verdict.run, task } }, redactor);
}

function announce({ pullRequest, branch, comment, notes, problems }: Delivery, progress: Progress): void {
  if (pullRequest) progress.info(`${pullRequest.draft ? 'Draft pull request' : 'Pull request'}: ${pullRequest.url}`);
  else if (branch) progress.info(`Branch: ${branch}`);
  if (comment) progress.info(`Comment: ${comment.url}`);
  for (const { message } of notes) progress.info(message);
  for (const { message } of problems) progress.warn(message);
}

/**
 * Audits a run folder, publishes it, and records how that went. It can be repeated, may lower the verdict and never
 * raises it. What the forge refuses is in `delivery.problems`, not thrown.
 */
export async function deliverRun(request: DeliverRequest): Promise<Verdict> {
  const { out, settings, env, progress, signal, target, artifact, expectedBase } = request;
  const loaded = await loadVerdict(request);
  const inherited = loaded.patch ? inheritedFindings(target, loaded) : [];
  const stored = inherited.length > 0 ? await reviseVerdict(out, { reasons: inherited }) : loaded;
  const publishing = settings.publish !== 'none' && !hasReason(stored, 'not-requested');
  // A folder from another job is audited even when nothing is published, since its verdict becomes our outputs.
  if (signal?.aborted || !(publishing || expectedBase)) return stored;

  progress.step('publish');
  const delivery: Delivery = { pullRequest: null, branch: null, commit: null, comment: null, problems: [], notes: [] };
  const found = forgeAccess(env, settings);
  const plain = found && { ...found, signal };
  if (!plain) delivery.problems.push({ code: 'no-forge', message: NO_FORGE });
  const access = plain && (await signIn(plain, settings, delivery));
  try {
    return await withTempFolder(env, async (scratch, mark) => {
      const redactor = new Redactor([...knownSecrets(settings, env), access?.token ?? '']);
      const patchFile = path.resolve(out, FILES.patch);
      const keptDir = new Registry(env).path('kept', encodeURIComponent(stored.run.id));
      const expectedHead = target?.judged?.head;
      const audit = await inspect({
        ...request,
        verdict: stored,
        expectedHead,
        patchFile,
        keptDir,
        redactor,
        scratch,
        mark,
        access,
      });
      if (audit.problem) delivery.problems.push(audit.problem);
      const { scope, protectedPaths } = policyOf(settings);
      // A commit that is there already would get its status even so, and must not pass unaudited.
      const unaudited = expectedHead && audit.problem ? [{ code: 'internal', message: audit.problem.message }] : [];
      const { reasons = unaudited, capture } = audit;
      const news = { reasons, capture, policy: { scope, protectedPaths }, ...(capture?.holdsSecret && { redactor }) };
      const audited = await reviseVerdict(out, news);

      if (access && publishing) {
        const links = {
          ...{ runUrl: access.runUrl, repoUrl: repositoryUrl(access), artifact, patchText: audit.patchText },
          coAuthor: target?.coAuthor,
          commentPrefix: target?.number && !target.judged?.fromFork ? '/codex' : undefined,
        };
        const verdict = forShow(audited, settings, redactor);
        await publish({ access, settings, verdict, target, links, delivery, redactor }, audit.work ?? null);
      }
      const cancelled = {
        code: 'cancelled',
        message: 'Delivery was cancelled part-way. Run "codex-verdict publish" on the run folder to finish it.',
      };
      const problems = signal?.aborted && delivery.problems.length ? [cancelled] : redactor.data(delivery.problems);
      recordDelivery(out, publishing || audit.problem ? { ...delivery, problems } : null);
      const verdict = await reviseVerdict(out, news);
      if (verdict.delivery) announce(verdict.delivery, progress);
      return verdict;
    });
  } finally {
    if (access && access !== plain) await revokeAppToken(access);
  }
}
