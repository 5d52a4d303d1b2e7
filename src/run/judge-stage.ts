import path from 'node:path';
import type { RunContext } from '../commands/context.ts';
import { isInside } from '../system/files.ts';
import { readTestimony } from '../worker/testimony.ts';
import { forceAdded, outsideSparseCheckout } from '../workspace/capture/caller-checkout.ts';
import { captureWork } from '../workspace/capture/capture.ts';
import { untouched } from '../workspace/capture/starting-point.ts';
import { shownPath } from '../workspace/changes.ts';
import { type Base, findCommit } from '../workspace/source.ts';
import type { Store } from '../workspace/store.ts';
import { Tree } from '../workspace/tree.ts';
import type { ActiveRun } from './active-run.ts';
import { FILES } from './run-folder.ts';

/** Where the checkout left the base. What the base has gained since then is not something the work removed. */
export async function forkPoint(store: Store, base: Base): Promise<Base> {
  const head = await findCommit(store.source, 'HEAD');
  const sha = head && (await store.text(['merge-base', base.sha, head.sha], { allowExit: [1] }));
  return { ...base, sha: sha || base.sha };
}

/** Takes all that the caller's checkout holds beyond the base, committed or not, and writes nothing there. */
export async function captureCheckout(run: ActiveRun, context: RunContext): Promise<void> {
  const { store, base, settings, out, redactor } = context;
  const { root } = store.source;
  context.progress.step('capture', root);
  const tree = new Tree(store, root, 'checkout');
  await tree.git(['read-tree', (await findCommit(store.source, 'HEAD'))?.sha ?? base]);
  const sparse = await outsideSparseCheckout(store);
  const ours = [run.registry.dir, ...Object.values(FILES).map((name) => path.join(out, name))].filter((own) =>
    isInside(root, own),
  );
  const { capture, reportFile } = await captureWork({
    ...{ tree, base, settings, out, redactor },
    start: untouched(await store.treeOf(base)),
    forced: await forceAdded(store),
    patchFile: path.join(out, FILES.patch),
    keptDir: run.registry.path('kept', run.record.id),
    unrelated: (raw, stats) =>
      (!stats && sparse.has(raw)) || ours.some((own) => isInside(own, path.join(root, shownPath(raw)))),
  });
  run.update({ capture, testimony: readTestimony(redactor.data({ reportText: null, reportFile }), root, settings) });
}
