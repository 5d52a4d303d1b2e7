// Codex's sandbox as a run uses it, for the worker and for checks.
import { mkdirSync } from 'node:fs';
import path from 'node:path';
import type { Host } from '../codex/host.ts';
import { findCodex } from '../codex/install.ts';
import { inSandbox, type SandboxPolicy } from '../codex/policy.ts';
import { type Probe, probeSandbox } from '../codex/sandbox.ts';
import { isInside } from '../system/files.ts';
import type { SharedJob } from '../system/shared-job.ts';
import { type Reason, Refusal } from '../verdict/reasons.ts';
import { privateCaches } from './caches.ts';
import type { Shell } from './command.ts';
import type { RunContext } from './context.ts';
import { hostSockets, privateFiles } from './unreadable.ts';

/** What a run has before its base is known. */
export type EarlyRun = Host & Pick<RunContext, 'settings' | 'scratch' | 'out'>;

/** Puts a shell's commands in the sandbox. `cache` is a folder that they may write to. */
export type Confine = (shell: Shell, cache: string) => Shell;

export const NO_PROFILES =
  "Codex's permission profiles do not work here, so its sandbox hides no files and saved rules apply. Set codex-version to a recent one, and keep * ? [ ] out of the state folder's path.";

export function codexFor(run: EarlyRun, job: SharedJob): Promise<string> {
  const version = run.settings.codexVersion;
  return job.once(['codex', version], run.signal, () => findCodex(version, run));
}

/** The job keeps the answer, so this can be started early and awaited later. */
export async function probeFor(run: EarlyRun, job: SharedJob): Promise<Probe> {
  const codex = await codexFor(run, job);
  return job.once(['probe', codex], run.signal, () => probeSandbox(codex, path.join(run.scratch, 'probe'), run));
}

/** A reason for the verdict, of which the job is warned once. */
export async function noteOnce({ job, signal, progress }: RunContext, note: Reason): Promise<Reason> {
  await job.once(['note', note], signal, async () => progress.warn(note.message));
  return note;
}

/** Refuses a dead sandbox. There is no falling back to full access. */
export async function requireSandbox(context: RunContext): Promise<Probe & { notes: Reason[] }> {
  const probe = await probeFor(context, context.job);
  if (probe.state === 'dead') throw new Refusal('sandbox-dead', probe.message);
  if (probe.state === 'alive' && probe.profiles) return { ...probe, notes: [] };
  const message = probe.state === 'alive' ? NO_PROFILES : `${probe.message} The run went on.`;
  return { ...probe, notes: [await noteOnce(context, { code: 'sandbox-inconclusive', message })] };
}

/** For `verify-sandbox`. The network stays on, since setup downloads and checks use the job's services. */
export async function readyCheckSandbox(context: RunContext): Promise<{ confine: Confine; notes: Reason[] }> {
  const [codex, { profiles, notes }, unreadable] = await Promise.all([
    codexFor(context, context.job),
    requireSandbox(context),
    privateFiles(context),
  ]);
  const home = path.join(context.scratch, 'check-codex');
  mkdirSync(home, { recursive: true });
  const guarded = [context.out, context.scratch, context.store.source.root];
  const sharesTemp = !guarded.some((dir) => isInside('/tmp', dir) || isInside('/private/tmp', dir));

  const confine: Confine = (shell, cache) => {
    const own = [shell.root, cache, ...context.writable];
    const policy = (): SandboxPolicy => ({
      mode: 'workspace-write',
      network: 'full',
      writable: sharesTemp ? [...own, '/tmp'] : own,
      unreadable: [...context.unreadable, ...unreadable, ...hostSockets(own)],
      profiles,
    });
    return {
      ...shell,
      env: { ...shell.env, ...privateCaches(cache, shell.env, shell.root), CODEX_HOME: home },
      wrap: (argv) => inSandbox(codex, policy(), argv),
    };
  };
  return { confine, notes };
}
