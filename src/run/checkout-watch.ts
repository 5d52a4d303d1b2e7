import path from 'node:path';
import type { RunContext } from '../commands/context.ts';
import { isInside } from '../system/files.ts';
import { listed } from '../verdict/reasons.ts';
import { uncommittedFiles } from '../workspace/capture/caller-checkout.ts';
import type { ActiveRun } from './active-run.ts';

type Stamps = Map<string, string>;

async function stampsOf(run: ActiveRun, { store }: RunContext): Promise<Stamps> {
  const isOurs = (file: string) =>
    [run.out, run.registry.dir].some((dir) => isInside(dir, path.join(store.source.root, file)));
  return new Map([...(await uncommittedFiles(store))].filter(([file]) => !isOurs(file)));
}

/** Tells the user of uncommitted files, which the worker will not see. */
export async function lookAtCheckout(run: ActiveRun, context: RunContext): Promise<Stamps> {
  const stamps = await stampsOf(run, context);
  if (stamps.size > 0)
    context.progress.info(`uncommitted in the checkout, so not in the base: ${listed([...stamps.keys()], 3)}`);
  return stamps;
}

/** An unsandboxed worker can write to the caller's checkout, where no patch would see it. */
export async function noteCheckoutChanges(run: ActiveRun, context: RunContext, before: Stamps): Promise<void> {
  const after = await stampsOf(run, context);
  const changed = [...new Set([...before.keys(), ...after.keys()])].filter(
    (file) => before.get(file) !== after.get(file),
  );
  if (changed.length === 0) return;
  const message = `The caller's checkout changed while the worker ran: ${listed(changed)}. That is not in the patch.`;
  const notes = run.facts.notes.filter(({ code }) => code !== 'checkout-modified');
  run.update({ notes: [...notes, { code: 'checkout-modified', message }] });
}
