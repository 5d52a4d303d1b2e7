import { existsSync, readdirSync, rmSync } from 'node:fs';
import path from 'node:path';
import { readSmallFile } from '../../system/files.ts';
import { orElse } from '../../system/or-else.ts';
import { GITLINK, onDisk, type RawPath, splitRecords } from '../changes.ts';
import type { Tree } from '../tree.ts';

async function declaredIn({ store }: Tree, gitmodules: string | Buffer | null): Promise<RawPath[]> {
  if (!gitmodules?.length) return [];
  const args = ['config', '--file=-', '-z', '--get-regexp', '^submodule\\..*\\.path$'];
  const { stdout } = await store.git(args, { input: gitmodules, allowExit: [1, 128] });
  return splitRecords(stdout).map((record) => record.slice(record.indexOf('\n') + 1));
}

/**
 * Git never looks inside a folder that the index holds as a submodule. This takes out those that `.gitmodules` does not
 * name and that the worker has made an ordinary folder, so that their files are captured like any others.
 */
export async function openFormerSubmodules(tree: Tree, base: string): Promise<void> {
  const links = (await tree.entries()).filter(([mode]) => mode === GITLINK).map(([, , raw]) => raw);
  if (links.length === 0) return;
  const before = await declaredIn(tree, await tree.store.read(base, '.gitmodules'));
  const now = await declaredIn(tree, await readSmallFile(path.join(tree.dir, '.gitmodules')));
  const holdsPlainFiles = (raw: RawPath) =>
    orElse(() => readdirSync(onDisk(tree.dir, raw)).length > 0, false) && !existsSync(onDisk(tree.dir, `${raw}/.git`));
  const former = links.filter((raw) => !now.includes(raw) && (before.includes(raw) || holdsPlainFiles(raw)));
  if (former.length === 0) return;
  // Left by a kill: only one process ever uses this index.
  rmSync(`${tree.index}.lock`, { force: true });
  await tree.update(['--force-remove', '--stdin'], former);
}
