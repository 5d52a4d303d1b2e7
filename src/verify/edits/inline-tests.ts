// Rust keeps unit tests in the file that they test, so the base's tests are put back module by module.

import type { RunContext } from '../../commands/context.ts';
import { ABSENT, type Change, type Entry, shownPath } from '../../workspace/changes.ts';

/** As rustfmt lays it out: the module ends at the first brace in the margin. */
const TEST_MODULE = /^#\[cfg\(test\)\]\s*(?:#\[.*\]\s*)*(?:pub\S* )?mod (\w+)\s*\{\s*$[\s\S]*?^\}\r?$/gm;

/** For each file whose test modules the patch changes: its new code with the base's modules. */
export async function restoreInlineTests(
  { store, base }: RunContext,
  tree: string,
  changes: Change[],
): Promise<[Change, Entry][]> {
  const restored: [Change, Entry][] = [];
  for (const change of changes) {
    if (!change.path.endsWith('.rs') || [change.before.mode, change.after.mode].includes(ABSENT)) continue;
    const old = (await store.read(base, shownPath(change.oldPath)))?.toString() ?? '';
    const modules = new Map([...old.matchAll(TEST_MODULE)].map(([text, name]) => [name, text]));
    if (modules.size === 0) continue;
    const patched = (await store.read(tree, shownPath(change.path)))?.toString() ?? '';
    const content = patched.replace(TEST_MODULE, (text, name) => modules.get(name) ?? text);
    if (content !== patched) restored.push([change, { mode: change.after.mode, id: await store.writeBlob(content) }]);
  }
  return restored;
}
