import { readSource } from '../../src/syntax/source.ts';
import { isCode } from '../../src/verdict/test-files.ts';

/** A file as a patch changes it. */
export async function changedFile(path, before, after) {
  const source = isCode(path) ? { before: await readSource(path, before), after: await readSource(path, after) } : null;
  const change = { before: { mode: '100644' }, after: { mode: '100644' }, deletions: 1 };
  return { path, oldPath: path, isNew: before === '', isDeleted: false, text: { before, after }, source, change };
}
