import { lstatSync, readdirSync, type Stats } from 'node:fs';

/**
 * Visits all that is under `root`, never through a link, and enters a folder unless `visit` returns false. `file` is
 * relative and has one character a byte, as git's paths do here, so that any name survives.
 */
export function walk(root: string, visit: (file: string, stats: Stats, onDisk: Buffer) => unknown): void {
  const top = Buffer.from(root).toString('latin1');
  const enter = (prefix: string) => {
    for (const name of readdirSync(Buffer.from(`${top}/${prefix}`, 'latin1'), 'latin1')) {
      const onDisk = Buffer.from(`${top}/${prefix}${name}`, 'latin1');
      const stats = lstatSync(onDisk, { throwIfNoEntry: false });
      if (stats && visit(prefix + name, stats, onDisk) !== false && stats.isDirectory()) enter(`${prefix}${name}/`);
    }
  };
  enter('');
}
