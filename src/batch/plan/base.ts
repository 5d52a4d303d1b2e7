import type { Remote } from '../../system/git.ts';
import type { Base, Source } from '../../workspace/source.ts';
import { withTempStore } from '../../workspace/store.ts';

/** The commit that `name` means now, and its paths. Throws a Refusal when there is none. */
export function pinBase(source: Source, name: string, remote?: Remote): Promise<{ base: Base; files: string[] }> {
  return withTempStore(source, process.env, async (store) => {
    const base = await store.pin(name, remote);
    const listing = await store.text(['ls-tree', '-r', '-z', '--name-only', base.sha]);
    return { base, files: listing.split('\0').filter(Boolean) };
  });
}
