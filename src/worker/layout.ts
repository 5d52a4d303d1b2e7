import path from 'node:path';
import type { RunContext } from '../commands/context.ts';

/** Everything of a worker's is under one folder, so that one rename puts it all out of the checks' reach. */
export function workerLayout({ scratch, out, worker }: Pick<RunContext, 'scratch' | 'out' | 'worker'>) {
  const suffix = worker > 1 ? `-${worker}` : '';
  const name = `worker${suffix}`;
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
    events: path.join(out, `events${suffix}.jsonl`),
    log: path.join(out, 'logs', `${name}.log`),
  };
}
