import path from 'node:path';
import type { Remote } from '../../system/git.ts';
import { withTempFolder } from '../../system/temp-folder.ts';
import type { Base, Source } from '../../workspace/source.ts';
import { Store } from '../../workspace/store.ts';

/** The commit that `name` means now, and its paths. Throws a Refusal when there is none. */
export function pinBase(source: Source, name: string, remote?: Remote): Promise<{ base: Base; files: string[] }> {
  return withTempFolder(process.env, async (dir, mark) => {
    const store = await Store.create(source, path.join(dir, 'store'), mark);
    const base = await store.pin(name, remote);
    const listing = await store.text(['ls-tree', '-r', '-z', '--name-only', base.sha]);
    return { base, files: listing.split('\0').filter(Boolean) };
  });
}
