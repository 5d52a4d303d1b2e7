import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { orElse } from '../or-else.ts';
import { statOf } from './liveness.ts';

const MARK_PREFIX = 'CODEX_VERDICT_MARK_';
const KERNEL_THREAD = 0x200000;
const POLL_MS = 5;
const KILL_WAIT_MS = 1000;
const ENDING_TAKES_MS = 200;

/**
 * A mark is an environment variable's name. Descendants inherit it even when they leave the process group or lose
 * their parent, and it still finds them after we were killed. Each command's mark begins with its run's.
 */
export const markOf = (owner: string): string => `${MARK_PREFIX}${owner.replace(/\W/g, '')}_`;

/**
 * The mark in digits, with the same prefixes. A process that sets its title overwrites its environment, so on Linux
 * commands also carry this as their limit on file locks: it is inherited, shown in /proc, and not enforced.
 * The limit has room for two parts after the owner.
 */
export function markDigits(mark: string): string {
  const hash = (text: string) => createHash('sha256').update(text).digest().readUIntBE(0, 6);
  const [owner = '', ...parts] = mark.slice(MARK_PREFIX.length).split('_').filter(Boolean);
  const digitsOf = (part: string) => (/^\d+$/.test(part) ? Number(part) % 5000 : 5000 + (hash(part) % 5000));
  const rest = parts.map((part) => String(digitsOf(part)).padStart(4, '0'));
  return `1${String(hash(owner) % 1e10).padStart(10, '0')}${rest.join('')}`;
}

const lockLimitOf = (pid: string): string =>
  orElse(() => /^Max file locks +(\d+)/m.exec(readFileSync(`/proc/${pid}/limits`, 'latin1'))?.[1], '') ?? '';

/** Names the command of another run that this process descends from. Empty when there is none. */
export const inheritedMarks = (): string =>
  /^1\d{14,}$/.exec(lockLimitOf('self'))?.[0] ??
  Object.keys(process.env)
    .filter((name) => name.startsWith(MARK_PREFIX))
    .sort()
    .join();

/** The process groups of commands that ended and may have left something running, with their marks. */
const keptGroups = new Map<number, string>();

export const keepGroup = (group: number, mark: string): void => void keptGroups.set(group, mark);

interface Entry {
  pid: number;
  parent: number;
  group: number;
  marked: boolean;
}

function linuxProcesses(mark: string): Entry[] {
  const digits = markDigits(mark);
  return readdirSync('/proc').flatMap((name) => {
    if (!/^\d+$/.test(name)) return [];
    return orElse(() => {
      const [state, parent, group, , , , flags] = statOf(name);
      if (state === 'Z' || Number(flags) & KERNEL_THREAD) return [];
      // This throws for a process that is not ours to stop.
      process.kill(Number(name), 0);
      const environment = orElse(() => readFileSync(`/proc/${name}/environ`, 'utf8'), '');
      const marked = environment.includes(mark) || lockLimitOf(name).startsWith(digits);
      return [{ pid: Number(name), parent: Number(parent), group: Number(group), marked }];
    }, []);
  });
}

function macProcesses(mark: string): Entry[] {
  const columns = 'pid=,ppid=,pgid=,command=';
  const table = execFileSync('ps', ['-axEww', '-o', columns], { encoding: 'utf8', maxBuffer: 2 ** 28 });
  return table.split('\n').flatMap((row) => {
    const [, pid, parent, group] = /^\s*(\d+)\s+(\d+)\s+(\d+)/.exec(row) ?? [];
    return pid ? [{ pid: Number(pid), parent: Number(parent), group: Number(group), marked: row.includes(mark) }] : [];
  });
}

export function findMarked(mark: string): number[] {
  // A run is refused there before it starts anything, and Windows has no ps.
  if (process.platform === 'win32') return [];
  const all = (process.platform === 'linux' ? linuxProcesses : macProcesses)(mark);
  for (const kept of keptGroups.keys()) {
    // An empty group's number is free again, and one that has a leader is already someone else's.
    const members = all.filter(({ group }) => group === kept);
    if (members.length === 0 || members.some(({ pid }) => pid === kept)) keptGroups.delete(kept);
  }
  const isOurs = ({ pid, group, marked }: Entry) =>
    pid !== process.pid && (marked || keptGroups.get(group)?.startsWith(mark));
  const found = new Set(all.filter(isOurs).map(({ pid }) => pid));
  for (const pid of found) for (const entry of all) if (entry.parent === pid) found.add(entry.pid);
  return [...found];
}

/** Whether a command that has ended left a process behind, other than one that is just ending. */
export async function leftRunning(mark: string): Promise<boolean> {
  const deadline = Date.now() + ENDING_TAKES_MS;
  while (findMarked(mark).length > 0) {
    if (Date.now() > deadline) return true;
    await sleep(ENDING_TAKES_MS / 10);
  }
  return false;
}

/** Stops every process that carries `mark`, their descendants and `group`: politely for `graceMs`, then by force. */
export async function stopMarked(mark: string, graceMs: number, group?: number): Promise<void> {
  const signalAll = (signal: NodeJS.Signals) => {
    const pids = findMarked(mark);
    for (const pid of group ? [-group, ...pids] : pids) orElse(() => process.kill(pid, signal), false);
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
