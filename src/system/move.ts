import { chmodSync, lstatSync, mkdirSync, readdirSync, renameSync, rmSync, type Stats } from 'node:fs';
import path from 'node:path';

export function move(from: string, to: string): void {
  mkdirSync(path.dirname(to), { recursive: true });
  renameSync(from, to);
}

/**
 * Makes the folder `to` hold what `from` does, by moving its files. The folders of `to` stay the same folders, so a
 * process that works in one sees the new files. What `stays` picks in `to` is left as it is.
 */
export function moveInto(from: string, to: string, stays: (file: string, stats: Stats) => boolean): void {
  const place = (root: string, file: string) => Buffer.concat([Buffer.from(`${root}/`), Buffer.from(file, 'latin1')]);
  const enter = (prefix: string) => {
    for (const name of new Set([from, to].flatMap((root) => readdirSync(place(root, prefix), 'latin1')))) {
      const [source, target] = [place(from, prefix + name), place(to, prefix + name)];
      const [wanted, present] = [source, target].map((file) => lstatSync(file, { throwIfNoEntry: false }));
      if (present && stays(prefix + name, present)) continue;
      if (wanted?.isDirectory() && present?.isDirectory()) {
        for (const folder of [source, target]) chmodSync(folder, 0o700);
        enter(`${prefix}${name}/`);
        chmodSync(target, wanted.mode);
      } else {
        rmSync(target, { recursive: true, force: true });
        if (wanted) renameSync(source, target);
      }
    }
  };
  enter('');
}
