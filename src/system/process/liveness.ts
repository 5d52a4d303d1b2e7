import { execFileSync } from 'node:child_process';
import { readFileSync, readlinkSync, utimesSync } from 'node:fs';
import { hostname } from 'node:os';
import { orElse } from '../or-else.ts';

const HEARTBEAT_MS = 5000;
const SILENCE_MEANS_DEAD_MS = 10 * 60_000;

/** Enough to tell a process from a later one with the same pid. */
export interface Identity {
  pid: number;
  started: string | null;
  /** Where that pid has its meaning: the host and, on Linux, the pid namespace. */
  space: string;
  boot: string;
}

/** The fields of /proc/PID/stat from the state on. The name before them may hold any character. */
export function statOf(pid: number | string): string[] {
  const stat = readFileSync(`/proc/${pid}/stat`, 'latin1');
  return stat.slice(stat.lastIndexOf(')') + 2).split(' ');
}

/** Null when it cannot be seen, and `ended` for one that only waits to be reaped. */
function startOf(pid: number): string | null {
  return orElse(() => {
    if (process.platform !== 'linux') {
      const env = { PATH: '/bin:/usr/bin', LC_ALL: 'C', TZ: 'UTC' };
      return execFileSync('ps', ['-o', 'lstart=', '-p', String(pid)], { encoding: 'utf8', env }).trim();
    }
    const fields = statOf(pid);
    return fields[0] === 'Z' ? 'ended' : (fields[19] ?? null);
  }, null);
}

function exists(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

let own: Identity | undefined;

export function ownIdentity(): Identity {
  own ??= {
    pid: process.pid,
    started: startOf(process.pid),
    space:
      process.platform === 'linux'
        ? `${hostname()} ${orElse(() => readlinkSync('/proc/self/ns/pid'), '')}`
        : hostname(),
    boot: orElse(() => readFileSync('/proc/sys/kernel/random/boot_id', 'utf8').trim(), ''),
  };
  return own;
}

/** The process itself decides where it can be seen. Elsewhere only a long silence counts as death. */
export function isAlive(owner: Identity, heartbeatMs: number): boolean {
  const here = ownIdentity();
  if (owner.space === here.space) {
    if (owner.boot !== here.boot || !exists(owner.pid)) return false;
    const started = startOf(owner.pid);
    if (started !== null && owner.started !== null) return started === owner.started;
  }
  return Date.now() - heartbeatMs < SILENCE_MEANS_DEAD_MS;
}

/** Keeps a file's time fresh until the returned function is called. */
export function startHeartbeat(file: string): () => void {
  const touch = () => utimesSync(file, new Date(), new Date());
  const timer = setInterval(() => orElse(touch, undefined), HEARTBEAT_MS).unref();
  return () => clearInterval(timer);
}
