import { cpSync, lstatSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import path from 'node:path';
import type { RunContext } from '../commands/context.ts';

/** Copies a folder over a tree. Whatever the patch has put in a file's place gives way, and no link is followed. */
export async function layOver({ store, base }: RunContext, from: string, to: string): Promise<void> {
  const lay = async (folder: string) => {
    for (const entry of readdirSync(path.join(from, folder), { withFileTypes: true })) {
      if (entry.name === '.git') continue;
      const name = path.join(folder, entry.name);
      const [source, target] = [path.join(from, name), path.join(to, name)];
      const existing = lstatSync(target, { throwIfNoEntry: false });
      if (entry.isDirectory() && existing?.isDirectory()) await lay(name);
      // A copy of the base's file would only undo the patch.
      else if (!(existing && entry.isFile() && (await store.read(base, name))?.equals(readFileSync(source)))) {
        rmSync(target, { recursive: true, force: true });
        cpSync(source, target, { recursive: true, verbatimSymlinks: true });
      }
    }
  };
  await lay('');
}
