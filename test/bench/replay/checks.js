// The ground truth: the project's checks, run directly on a tree. No code of the product takes part.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { readJson } from '../../support/scratch.js';

const LIMIT_SECONDS = 1200;
const KEPT_OUTPUT = 500_000;

export const digest = (data) => createHash('sha256').update(data).digest('hex').slice(0, 12);

/** Returns `(tree, limit) => { green, timedOut, output, seconds }`, which runs the checks at most once for a tree. */
export function directChecks({ repository, verify, out }) {
  const cache = path.join(out, 'truth', digest(JSON.stringify(verify)));
  fs.mkdirSync(cache, { recursive: true });

  function run(tree, limit) {
    repository.checkOut(tree);
    let output = '';
    for (const command of verify) {
      // timeout(1) ends the whole process group, which a break that loops for ever needs.
      const args = ['-s', 'KILL', limit, 'bash', '-eo', 'pipefail', '-c', `exec 2>&1\n${command}`];
      const { status, stdout, error } = spawnSync('timeout', args, {
        cwd: repository.dir,
        stdio: ['ignore', 'pipe', 'ignore'],
        encoding: 'utf8',
        maxBuffer: 2 ** 28,
      });
      if (error?.code === 'ENOENT') throw new Error('The benchmark needs timeout, from GNU coreutils.');
      output += stdout.slice(0, KEPT_OUTPUT);
      if (status !== 0) return { green: false, timedOut: status === null, output };
    }
    return { green: true, timedOut: false, output };
  }

  return (tree, limit = LIMIT_SECONDS) => {
    const file = path.join(cache, `${tree.id}.json`);
    if (!fs.existsSync(file)) {
      const started = performance.now();
      const result = run(tree, limit);
      fs.writeFileSync(file, JSON.stringify({ ...result, seconds: (performance.now() - started) / 1000 }));
    }
    return readJson(file);
  };
}
