import { mkdirSync, realpathSync } from 'node:fs';
import path from 'node:path';
import { findCodex } from '../codex/install.ts';
import { probeSandbox } from '../codex/sandbox.ts';
import { childEnvironment, resolveVariables } from '../system/environment.ts';
import { isInside } from '../system/files.ts';
import { Refusal } from '../verdict/reasons.ts';
import type { SharedJob } from '../verify/shared-job.ts';
import type { Site } from '../verify/site.ts';
import { type Base, sharedRefs } from '../workspace/source.ts';
import type { Store } from '../workspace/store.ts';
import type { ActiveRun } from './active-run.ts';

function writableFolders({ settings, out, scratch, around }: ActiveRun, root: string): string[] {
  return settings.writablePaths.map((given) => {
    const folder = path.resolve(root, given.replace(/^~(?=\/|$)/, around.env.HOME ?? '~'));
    if ([out, scratch].some((guarded) => isInside(folder, guarded) || isInside(guarded, folder))) {
      const problem = `writable-paths "${given}" would let the worker write to the run's own files (${out}, ${scratch}).`;
      throw new Refusal('invalid-settings', `${problem} Name a narrower folder.`);
    }
    mkdirSync(folder, { recursive: true });
    return realpathSync(folder);
  });
}

export async function openSite(run: ActiveRun, store: Store, base: Base, job: SharedJob): Promise<Site> {
  const { settings, out, redactor, mark, signal, progress } = run;
  const caller = run.around.env;
  const { workingDirectory } = settings;
  if (workingDirectory !== '.' && !(await store.has(`${base.sha}:${workingDirectory}/`))) {
    const problem = `working-directory "${workingDirectory}" is not a folder in the base.`;
    throw new Refusal('invalid-settings', `${problem} Give a committed folder, from the repository's root.`);
  }
  const branch = base.ref && `${base.sha} refs/heads/${base.ref}`;
  const credentials = [settings.openaiApiKey, settings.token ?? caller.GITHUB_TOKEN].flatMap((secret) => secret ?? []);
  return {
    settings,
    store,
    base: base.sha,
    refs: [branch, await sharedRefs(store.source)].filter(Boolean).join('\n'),
    out,
    // Codex refuses edits to a worktree that it was given through a link.
    scratch: realpathSync(run.scratch),
    writable: writableFolders(run, store.source.root),
    env: { ...childEnvironment(caller, credentials), ...resolveVariables(settings.env, caller) },
    setupEnv: resolveVariables([...settings.setupEnv, ...settings.setupSecrets], caller),
    verifyEnv: resolveVariables([...settings.verifyEnv, ...settings.verifySecrets], caller),
    redactor,
    mark,
    job,
    signal,
    progress,
  };
}

export function codexFor(site: Site): Promise<string> {
  const version = site.settings.codexVersion;
  return site.job.once(['codex', version], () => findCodex(version, site));
}

/** Refuses a dead sandbox. There is no falling back to full access. */
export async function requireSandbox(run: ActiveRun, site: Site, codex: string): Promise<void> {
  const probe = () => probeSandbox(codex, path.join(site.scratch, 'probe'), site);
  const { state, message } = await site.job.once(['probe', codex], probe);
  site.signal.throwIfAborted();
  if (state === 'dead') throw new Refusal('sandbox-dead', message);
  if (state === 'inconclusive') {
    site.progress.warn(message);
    run.update({ notes: [...run.facts.notes, { code: 'sandbox-inconclusive', message }] });
  }
}
