import path from 'node:path';

/** Everything of the worker's is under one folder, so that one rename puts it all out of the checks' reach. */
export function workerLayout(scratch: string) {
  const dir = path.join(scratch, 'worker');
  return {
    dir,
    aside: path.join(scratch, 'worker-aside'),
    tree: path.join(dir, 'tree'),
    repository: path.join(dir, 'repository.git'),
    cache: path.join(dir, 'cache'),
    codexHome: path.join(dir, 'codex'),
    reportFile: path.join(dir, 'report.json'),
  };
}
