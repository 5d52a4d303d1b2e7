import { spawn } from 'node:child_process';

/** Package managers leave read-only folders behind, which `rm` alone cannot empty. */
const SCRIPT = 'nice rm -rf -- "$1" || { chmod -R u+rwX -- "$1"; rm -rf -- "$1"; }';

/**
 * Removes a tree in a process of its own, which is quicker than `fs.rm` on large ones. With `patienceMs`, it stops
 * waiting after that long and the removal goes on even if we exit.
 */
export function removeTree(dir: string, patienceMs?: number): Promise<void> {
  return new Promise((resolve) => {
    const env = { PATH: '/usr/bin:/bin' };
    const child = spawn('/bin/sh', ['-c', SCRIPT, 'remove', dir], { env, detached: true, stdio: 'ignore' });
    const timer = patienceMs === undefined ? undefined : setTimeout(done, patienceMs);
    function done() {
      clearTimeout(timer);
      child.unref();
      resolve();
    }
    child.once('exit', done).once('error', done);
  });
}
