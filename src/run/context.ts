import { mkdirSync, realpathSync } from 'node:fs';
import path from 'node:path';
import type { RunContext } from '../commands/context.ts';
import { settingPath } from '../commands/paths.ts';
import { runSetupOnce } from '../commands/setup-once.ts';
import type { Settings } from '../settings/table.ts';
import { resolveVariables } from '../system/environment.ts';
import { isInside } from '../system/files.ts';
import { invalidSettings } from '../verdict/reasons.ts';
import { hiddenFolderOf } from '../verify/hidden-files.ts';
import type { Base } from '../workspace/source.ts';
import type { Store } from '../workspace/store.ts';
import type { NewRun, Run } from './lifecycle.ts';

export const storeDirOf = (scratch: string): string => path.join(scratch, 'store.git');

function writableFolders({ settings, out, scratch, callerEnv }: NewRun, root: string): string[] {
  return settings.writablePaths.map((given) => {
    const folder = settingPath(given, root, callerEnv.HOME);
    if ([out, scratch].some((guarded) => isInside(folder, guarded) || isInside(guarded, folder))) {
      const problem = `writable-paths "${given}" would let the worker write to the run's own files (${out}, ${scratch}).`;
      throw invalidSettings(`${problem} Name a narrower folder.`);
    }
    mkdirSync(folder, { recursive: true });
    return realpathSync(folder);
  });
}

/** Other runs' settings and hidden checks too, since a batch's tasks work side by side. */
function unreadablePaths({ settings, out, registry, scratch }: NewRun, { source }: Store): string[] {
  const shelves = [registry.path('settings'), registry.path('hidden')];
  for (const shelf of shelves) mkdirSync(shelf, { recursive: true, mode: 0o700 });
  const files = [hiddenFolderOf(settings, source), settings.tasksFile, settings.config].flatMap((given) =>
    given ? path.resolve(source.root, given) : [],
  );
  // A run folder such as "." also holds what the worker needs.
  const isNeeded = [source.commonDir, scratch].some((needed) => isInside(out, needed));
  return [...(isNeeded ? [] : [out]), ...shelves, ...files];
}

/** The variables that only setup gets, and those that only checks get. */
export function stepVariables(settings: Settings, caller: NodeJS.ProcessEnv) {
  const { CI = 'true' } = resolveVariables(settings.env, caller);
  return {
    setupEnv: resolveVariables([...settings.setupEnv, ...settings.setupSecrets], caller),
    verifyEnv: { CI, ...resolveVariables([...settings.verifyEnv, ...settings.verifySecrets], caller) },
  };
}

export async function withBase(run: NewRun, store: Store, base: Base): Promise<Run> {
  const { settings, callerEnv } = run;
  const { workingDirectory } = settings;
  if (workingDirectory !== '.' && !(await store.has(`${base.sha}:${workingDirectory}/`))) {
    const problem = `working-directory "${workingDirectory}" is not a folder in the base.`;
    throw invalidSettings(`${problem} Give a committed folder, from the repository's root.`);
  }
  void run.track(store.treeOf(base.sha));
  const branch = base.ref && `${base.sha} refs/heads/${base.ref}`;
  return {
    ...run,
    store,
    base: base.sha,
    refs: [branch, await store.sharedRefs()].filter(Boolean).join('\n'),
    // Codex refuses edits to a worktree that it was given through a link.
    scratch: realpathSync(run.scratch),
    keptDir: run.registry.path('kept', run.id),
    installsDir: run.registry.path('installs'),
    reusableDir: run.registry.path('reusable'),
    writable: writableFolders(run, store.source.root),
    unreadable: unreadablePaths(run, store),
    role: 'worker',
    worker: 1,
    ...stepVariables(settings, callerEnv),
  };
}

/** Runs `setup-once`, and gives the context with what that exported. */
export async function afterSetupOnce<Context extends RunContext>(context: Context, jobDir?: string): Promise<Context> {
  return { ...context, env: { ...context.env, ...(await runSetupOnce(context, jobDir)) } };
}

/** Makes sure that the store holds all of a commit, and gives its id. */
export async function fetchCommit({ store, remote, signal }: Run, name: string): Promise<string> {
  const { sha } = await store.pin(name, remote, signal);
  await store.fetchMissing(sha, remote, signal);
  return sha;
}
