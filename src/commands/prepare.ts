// Install and setup in one tree. The base is trusted; where a patch has a say in what runs, it gets no more than checks do.
import path from 'node:path';
import type { Environment } from '../system/environment.ts';
import { changedPaths, shownPath } from '../workspace/changes.ts';
import { privateDownloads } from './caches.ts';
import type { Shell } from './command.ts';
import type { RunContext } from './context.ts';
import { matchInputs } from './install/inputs.ts';
import type { Installer, InstallRequest } from './install/installer.ts';
import { wordsOf } from './paths.ts';
import type { Confine } from './sandbox.ts';
import { runSetup, type SetupResult } from './setup.ts';
import { removeSetupSecrets, withoutSetupSecrets } from './setup-secrets.ts';
import { privateStores } from './stores.ts';

/** Which steps ran without what they have on the base: `setup-secrets`, or for install the world outside the sandbox. */
export interface Restrictions {
  install: boolean;
  setup: boolean;
}

export interface Preparation extends InstallRequest {
  confine: Confine | null;
  /** Imposed whatever the commit changes, to learn whether they alone make it fail. */
  restrictions?: Restrictions;
  afterInstall?(): Promise<void>;
}

export interface Prepared {
  shell: Shell;
  /** The variables in which no sandboxed code had a say. */
  trustedEnv: Environment;
  failure: SetupResult['failure'];
  restrictions: Restrictions;
}

async function changedFiles({ store, settings }: RunContext, { base, commit, confine }: Preparation) {
  const matters = commit !== base && (confine || settings.setupSecrets.length > 0);
  return matters ? (await changedPaths(store, base, commit)).map(shownPath) : [];
}

/** A manifest may have a new script, and a file that a line names may be one. */
function steersSetup({ settings }: RunContext, changed: string[]): boolean {
  const named = settings.setup.flatMap(wordsOf).map((word) => path.join(settings.workingDirectory, word));
  const isInput = matchInputs(settings.installInputs);
  return changed.some((file) => isInput(file) || named.includes(file));
}

export async function prepareTree(context: RunContext, installer: Installer, request: Preparation): Promise<Prepared> {
  const { settings } = context;
  const { shell: plain, confine, commit, base, dir, name, restrictions: imposed } = request;
  const [cache, hasSecrets] = [path.join(dir, 'cache'), settings.setupSecrets.length > 0];
  const changed = await changedFiles(context, request);
  const enter = (env: Environment, more: Environment = {}): Shell => {
    if (!confine) return { ...plain, env };
    const shell = confine({ ...plain, env }, dir);
    return { ...shell, env: { ...shell.env, ...privateStores(dir, env, changed), ...more } };
  };

  const guarded = () => ({
    shell: enter(plain.env, privateDownloads(cache, plain.env)),
    context: withoutSetupSecrets(context),
    always: Boolean(imposed),
  });
  const needsGuard = imposed?.install ?? (commit !== base && (confine !== null || hasSecrets));
  const restricted = needsGuard && settings.install.length > 0 ? guarded() : undefined;
  const installed = await installer.install(request, restricted);
  const install = installed.restricted;
  const setup = imposed?.setup ?? (hasSecrets && (install || steersSetup(context, changed)));
  const trustedEnv = install ? plain.env : installed.env;
  const shell = install && restricted ? { ...restricted.shell, env: installed.env } : enter(installed.env);
  const prepared = { shell, trustedEnv, failure: installed.failure, restrictions: { install, setup } };
  if (installed.failure) return prepared;

  await request.afterInstall?.();
  const own = setup ? withoutSetupSecrets(context) : context;
  const isExposed = setup && !install;
  const env = isExposed ? await removeSetupSecrets(context, { ...shell, cache, commit }, own.setupEnv) : shell.env;
  const filesDir = confine ? cache : dir;
  const result = await runSetup(own, { ...shell, env }, { commands: settings.setup, name, filesDir });
  return { ...prepared, shell: { ...shell, env: result.env }, failure: result.failure };
}
