import { mkdir } from 'node:fs/promises';
import { forgeAccess, NO_FORGE, remoteOf } from '../../github/forge.ts';
import { describeFinding, type FileProblem } from '../../settings/file/finding.ts';
import { resolveSettings } from '../../settings/resolve.ts';
import { lockBatch } from '../../state/locks.ts';
import { messageOf } from '../../system/errors.ts';
import type { Batch } from '../../verdict/batch.ts';
import { invalidSettings } from '../../verdict/reasons.ts';
import { commentOnBatch, openPullsOf } from '../forge.ts';
import { loadPlan } from '../plan/plan.ts';
import type { PlannedTask } from '../plan/plan-schema.ts';
import { refusedBatch } from '../report.ts';
import { BatchFolder } from './folder.ts';
import { Ledger } from './ledger.ts';
import type { BatchContext } from './run-tasks.ts';
import { TaskRunner } from './run-tasks.ts';

export interface BatchRequest extends Pick<BatchContext, 'layers' | 'repo' | 'env' | 'signal' | 'observer'> {
  file: string;
  /** What is wrong with the config file. */
  problems: string[];
  out: string;
}

async function planAndRun(request: BatchRequest, folder: BatchFolder): Promise<Batch> {
  const { layers, env, observer, signal } = request;
  const startedAt = Date.now();
  const { settings } = resolveSettings(layers, 'deliver');
  const access = forgeAccess(env, settings);
  const remote = access?.token ? remoteOf(access) : undefined;
  const state = await folder.readState();
  const { plan, leftOut, file, ...found } = await loadPlan({ ...request, remote, keptBase: state?.base });

  const describe = (findings: FileProblem[]) => findings.map((finding) => describeFinding(file, finding));
  const taskPublishes = ({ layer }: PlannedTask) =>
    resolveSettings([...layers, layer], 'deliver').settings.publish !== 'none';
  const publishes = Boolean(plan?.commentOn || plan?.tasks.some(taskPublishes));
  const problems = [...request.problems, ...describe(found.problems), ...(publishes && !access ? [NO_FORGE] : [])];
  if (!plan || problems.length) return refusedBatch(file, problems, describe(found.warnings));

  const forge = publishes && access && { ...access, signal };
  const openPulls = forge ? await openPullsOf(forge, settings, plan.ids) : [];
  observer.planned(plan);
  const ledger = await new Ledger(folder, plan, state).load(leftOut);
  const batch = await new TaskRunner({ ...request, plan, remote, folder, ledger, openPulls }).run();
  if (!plan.commentOn || !forge || signal.aborted) return batch;

  const comment = await commentOnBatch(forge, settings, { batch, issue: plan.commentOn, startedAt });
  if ('problem' in comment) return { ...batch, mustAct: true, problems: [comment.problem] };
  observer.info(`Comment: ${comment.url}`);
  return batch;
}

/** A whole batch on this machine. Never throws: what stops it is in the result's `problems`. */
export async function runBatch(request: BatchRequest): Promise<Batch> {
  const { file, out, env } = request;
  const refused = (error: unknown) => refusedBatch(file, [messageOf(error)]);
  try {
    await mkdir(out, { recursive: true }).catch((error) => {
      throw invalidSettings(`${out} cannot be made (${messageOf(error)}). Give another --out.`);
    });
    const lock = lockBatch(env, out);
    if (!lock) return refused(`Another batch is running in ${out}. Wait for it, or give another --out.`);
    try {
      const folder = new BatchFolder(out, env);
      await folder.claim();
      // No kill may leave the last start's result standing for this one.
      folder.write({ ...refusedBatch(file, []), final: false });
      const batch = await planAndRun(request, folder).catch(refused);
      folder.write(batch);
      return batch;
    } finally {
      lock.release();
    }
  } catch (error) {
    return refused(error);
  }
}
