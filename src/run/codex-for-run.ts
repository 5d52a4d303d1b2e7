import path from 'node:path';
import { findCodex } from '../codex/install.ts';
import { type Probe, probeSandbox } from '../codex/sandbox.ts';
import { warmUp } from '../codex/warm-up.ts';
import type { SharedJob } from '../system/shared-job.ts';
import { Refusal } from '../verdict/reasons.ts';
import { hasFreshHome } from '../worker/codex-agent.ts';
import { workerLayout } from '../worker/layout.ts';
import type { ActiveRun } from './active-run.ts';

export function codexFor(run: ActiveRun, job: SharedJob): Promise<string> {
  const version = run.settings.codexVersion;
  return job.once(['codex', version], run.signal, () => findCodex(version, run));
}

/** The job keeps the answer, so this can be started early and awaited later. */
export async function probeFor(run: ActiveRun, job: SharedJob): Promise<Probe> {
  const codex = await codexFor(run, job);
  return job.once(['probe', codex], run.signal, () => probeSandbox(codex, path.join(run.scratch, 'probe'), run));
}

/** Like the probe, it can be started early and awaited later. */
export async function warmHomeFor(run: ActiveRun, job: SharedJob): Promise<void> {
  if (!hasFreshHome(run.settings)) return;
  const [codex, home] = [
    await codexFor(run, job),
    workerLayout({ scratch: run.scratch, out: run.out, worker: 1 }).codexHome,
  ];
  await job.once(['home', home], run.signal, () => warmUp(codex, home, run));
}

/** Refuses a dead sandbox. There is no falling back to full access. */
export async function requireSandbox(run: ActiveRun, job: SharedJob): Promise<void> {
  const { state, message } = await probeFor(run, job);
  if (state === 'dead') throw new Refusal('sandbox-dead', message);
  if (state === 'inconclusive') {
    run.progress.warn(message);
    run.update({ notes: [...run.facts.notes, { code: 'sandbox-inconclusive', message }] });
  }
}
