import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';

const MARK_PREFIX = 'CODEX_VERDICT_MARK_';
const KERNEL_THREAD = 0x200000;
const POLL_MS = 5;
const KILL_WAIT_MS = 1000;

/**
 * A mark is an environment variable's name. Descendants inherit it even when they leave the process group or lose
 * their parent, and it still finds them after we were killed. Each command's mark begins with its run's.
 */
export const markOf = (owner: string): string => `${MARK_PREFIX}${owner.replace(/\W/g, '')}_`;

interface Entry {
  pid: number;
  parent: number;
  marked: boolean;
}

function linuxProcesses(mark: string): Entry[] {
  return readdirSync('/proc').flatMap((name) => {
    if (!/^\d+$/.test(name)) return [];
    try {
      const stat = readFileSync(`/proc/${name}/stat`, 'utf8');
      const [state, parent, , , , , flags] = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
      if (state === 'Z' || Number(flags) & KERNEL_THREAD) return [];
      const marked = readFileSync(`/proc/${name}/environ`, 'utf8').includes(mark);
      return [{ pid: Number(name), parent: Number(parent), marked }];
    } catch {
      return [];
    }
  });
}

function macProcesses(mark: string): Entry[] {
  const table = execFileSync('ps', ['-axEww', '-o', 'pid=,ppid=,command='], { encoding: 'utf8', maxBuffer: 2 ** 28 });
  return table.split('\n').flatMap((row) => {
    const [, pid, parent] = /^\s*(\d+)\s+(\d+)/.exec(row) ?? [];
    return pid ? [{ pid: Number(pid), parent: Number(parent), marked: row.includes(mark) }] : [];
  });
}

function findMarked(mark: string): number[] {
  // A run is refused there before it starts anything, and Windows has no ps.
  if (process.platform === 'win32') return [];
  const all = (process.platform === 'linux' ? linuxProcesses : macProcesses)(mark);
  const found = new Set(all.filter((entry) => entry.marked && entry.pid !== process.pid).map((entry) => entry.pid));
  for (const pid of found) for (const entry of all) if (entry.parent === pid) found.add(entry.pid);
  return [...found];
}

function send(pid: number, signal: NodeJS.Signals): void {
  try {
    process.kill(pid, signal);
  } catch {
    // It has just ended.
  }
}

/** Stops every process that carries `mark`, their descendants and `group`: politely for `graceMs`, then by force. */
export async function stopMarked(mark: string, graceMs: number, group?: number): Promise<void> {
  const signalAll = (signal: NodeJS.Signals) => {
    const pids = findMarked(mark);
    for (const pid of group ? [-group, ...pids] : pids) send(pid, signal);
    return pids.length;
  };
  if (graceMs > 0 && signalAll('SIGTERM') > 0) {
    const deadline = Date.now() + graceMs;
    do await sleep(POLL_MS);
    while (Date.now() < deadline && findMarked(mark).length > 0);
  }
  const deadline = Date.now() + KILL_WAIT_MS;
  while (signalAll('SIGKILL') > 0 && Date.now() < deadline) await sleep(POLL_MS);
}
