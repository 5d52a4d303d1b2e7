import type { RunContext } from '../commands/context.ts';
import type { FileChange } from '../verdict/schema.ts';
import { changesBetween, describeChange } from '../workspace/changes.ts';
import { type ChangedFile, readChangedFiles } from './edits/changed-files.ts';

/** A tree of the store, and how it differs from the base. */
export interface Patch {
  tree: string;
  files: FileChange[];
  /** The same files, with their text. */
  changed: ChangedFile[];
}

export async function openPatch({ store, base }: RunContext, tree: string): Promise<Patch> {
  const changes = await changesBetween(store, base, tree);
  return { tree, files: changes.map(describeChange), changed: await readChangedFiles(store, changes) };
}
