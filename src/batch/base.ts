import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import type { Remote } from '../system/git.ts';
import type { Base, Source } from '../workspace/source.ts';
import { Store } from '../workspace/store.ts';

/** The commit that `name` means now, and its paths. Throws a Refusal when there is none. */
export async function pinBase(source: Source, name: string, remote?: Remote): Promise<{ base: Base; files: string[] }> {
  const dir = await mkdtemp(path.join(tmpdir(), 'codex-verdict-plan-'));
  try {
    const store = await Store.create(source, dir);
    const base = await store.pin(name, remote);
    const listing = await store.text(['ls-tree', '-r', '-z', '--name-only', base.sha]);
    return { base, files: listing.split('\0').filter(Boolean) };
  } finally {
    await rm(dir, { recursive: true, force: true });
  }
}
