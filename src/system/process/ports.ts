import { readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { orElse } from '../or-else.ts';
import { findMarked } from './process-tree.ts';

const LISTENING = '0A';

const openFilesOf = (pid: number): string[] =>
  orElse(() => readdirSync(`/proc/${pid}/fd`), []).map((fd) => orElse(() => readlinkSync(`/proc/${pid}/fd/${fd}`), ''));

/** The TCP ports on which processes with this mark listen. Only Linux shows them. */
export function portsOf(mark: string): number[] {
  const open = new Set(process.platform === 'linux' ? findMarked(mark).flatMap(openFilesOf) : []);
  if (open.size === 0) return [];
  const rows = ['tcp', 'tcp6'].flatMap((table) =>
    orElse(() => readFileSync(`/proc/net/${table}`, 'utf8'), '').split('\n'),
  );
  return rows.flatMap((row) => {
    const [, address = '', , state, , , , , , inode] = row.trim().split(/\s+/);
    return state === LISTENING && open.has(`socket:[${inode}]`) ? [Number.parseInt(address.slice(-4), 16)] : [];
  });
}
