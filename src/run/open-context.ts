import { mkdirSync, realpathSync } from 'node:fs';
import path from 'node:path';
import type { RunContext } from '../commands/context.ts';
import { resolveVariables } from '../system/environment.ts';
import { isInside } from '../system/files.ts';
import type { SharedJob } from '../system/shared-job.ts';
import { Refusal } from '../verdict/reasons.ts';
import type { Base } from '../workspace/source.ts';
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

export async function openContext(run: ActiveRun, store: Store, base: Base, job: SharedJob): Promise<RunContext> {
  const { settings, out, redactor, mark, signal, progress } = run;
  const caller = run.around.env;
  const { workingDirectory } = settings;
  if (workingDirectory !== '.' && !(await store.has(`${base.sha}:${workingDirectory}/`))) {
    const problem = `working-directory "${workingDirectory}" is not a folder in the base.`;
    throw new Refusal('invalid-settings', `${problem} Give a committed folder, from the repository's root.`);
  }
  void run.track(store.treeOf(base.sha));
  const branch = base.ref && `${base.sha} refs/heads/${base.ref}`;
  return {
    settings,
    store,
    base: base.sha,
    refs: [branch, await store.sharedRefs()].filter(Boolean).join('\n'),
    out,
    // Codex refuses edits to a worktree that it was given through a link.
    scratch: realpathSync(run.scratch),
    writable: writableFolders(run, store.source.root),
    unreadable: [out],
    worker: 1,
    env: { ...run.env },
    setupEnv: resolveVariables([...settings.setupEnv, ...settings.setupSecrets], caller),
    verifyEnv: resolveVariables([...settings.verifyEnv, ...settings.verifySecrets], caller),
    redactor,
    mark,
    job,
    signal,
    progress,
  };
}
