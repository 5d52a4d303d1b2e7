import path from 'node:path';
import { isInside } from '../system/files.ts';
import { listed } from '../verdict/reasons.ts';
import { isSandboxed } from '../worker/agent.ts';
import { uncommittedFiles } from '../workspace/capture/caller-checkout.ts';
import type { Run } from './lifecycle.ts';

async function stampsOf({ registry, store, out }: Run): Promise<Map<string, string>> {
  const isOurs = (file: string) => [out, registry.dir].some((dir) => isInside(dir, path.join(store.source.root, file)));
  return new Map([...(await uncommittedFiles(store))].filter(([file]) => !isOurs(file)));
}

/**
 * Tells the user of uncommitted files, which the worker will not see. An unsandboxed worker can also write to the
 * caller's checkout, where no patch would see it: the function that this gives notes that in the verdict.
 */
export async function watchCheckout(run: Run): Promise<() => Promise<void>> {
  const looked = stampsOf(run).then((stamps) => {
    if (stamps.size > 0)
      run.progress.info(`uncommitted in the checkout, so not in the base: ${listed([...stamps.keys()], 3)}`);
    return stamps;
  });
  void run.track(looked);
  if (isSandboxed(run.settings) && run.writable.length === 0) return async () => {};
  const before = await looked;
  return async () => {
    const after = await stampsOf(run).catch(() => before);
    const changed = [...new Set([...before.keys(), ...after.keys()])].filter(
      (file) => before.get(file) !== after.get(file),
    );
    const message = `The caller's checkout changed while the worker ran: ${listed(changed)}. That is not in the patch.`;
    if (changed.length > 0) run.folder.note({ code: 'checkout-modified', message });
  };
}
