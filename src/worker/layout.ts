import path from 'node:path';
import { usersHome } from '../codex/home.ts';
import type { RunContext } from '../commands/context.ts';
import { chosenCodexHome } from '../commands/file-access.ts';
import type { Settings } from '../settings/table.ts';

type Owner = Pick<RunContext, 'scratch' | 'out' | 'worker'> & Partial<Pick<RunContext, 'role'>>;

/** Everything of a worker's is under one folder, so that one rename puts it all out of the checks' reach. */
export function workerLayout({ scratch, out, worker, role = 'worker' }: Owner) {
  const suffix = worker > 1 ? `-${worker}` : '';
  const name = `${role}${suffix}`;
  const dir = path.join(scratch, name);
  return {
    name,
    dir,
    aside: `${dir}-aside`,
    tree: path.join(dir, 'tree'),
    repository: path.join(dir, 'repository.git'),
    cache: path.join(dir, 'cache'),
    codexHome: path.join(dir, 'codex'),
    reportFile: path.join(dir, 'report.json'),
    events: role === 'worker' ? path.join(out, `events${suffix}.jsonl`) : path.join(out, 'logs', `${name}.jsonl`),
    log: path.join(out, 'logs', `${name}.log`),
  };
}

export const usesOwnProvider = (settings: Settings): boolean =>
  Boolean(settings.openaiApiKey || settings.responsesApiEndpoint);

export const hasFreshHome = (settings: Settings): boolean =>
  !settings.workerCommand && !settings.codexHome && usesOwnProvider(settings);

export const codexHomeOf = (context: RunContext): string =>
  chosenCodexHome(context) ??
  (usesOwnProvider(context.settings) ? workerLayout(context).codexHome : usersHome(context));
