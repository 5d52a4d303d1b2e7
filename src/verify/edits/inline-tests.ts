// Rust keeps unit tests in the file that they test, so tests and code are taken apart item by item.

import { parse } from '../../syntax/parse.ts';
import { isTestModule, rust } from '../../syntax/rust.ts';
import { readSource } from '../../syntax/source.ts';
import { childOf, endOf, type Node } from '../../syntax/tree.ts';
import type { ChangedFile, Rewrite } from './changed-files.ts';
import { blanked, type Replacement, replaced } from './source-text.ts';

interface Layout {
  text: string;
  /** Modules of tests, and tests outside any, by a path such as `::parser::tests`. */
  tests: Map<string, Node>;
  /** The offset at which each other module can take a further item. */
  ends: Map<string, number>;
}

async function layoutOf(text: string): Promise<Layout> {
  const layout: Layout = { text, tests: new Map(), ends: new Map([['', text.length]]) };
  const modules = new Map([[(await parse('', text, rust)).root, '']]);
  for (const [module, prefix] of modules) {
    for (const item of module.children) {
      const body = childOf(item, 'body');
      let name = `${prefix}::${childOf(item, 'name')?.text}`;
      // Items under different `cfg`s may share a name.
      while (layout.tests.has(name)) name += "'";
      if (isTestModule(item) || rust.titleOf(item)) layout.tests.set(name, item);
      else if (item.type === 'mod_item' && body) {
        modules.set(body, name);
        layout.ends.set(name, endOf(body) - 1);
      }
    }
  }
  return layout;
}

/** The code of `layout` with these tests in place of its own. */
function withTests({ text, tests: own, ends }: Layout, tests: Map<string, Node>): string {
  const swapped = [...own].map(([name, item]) => ({ ...item, by: tests.get(name)?.text ?? '' }));
  const further = [...tests].flatMap(([name, item]): Replacement[] => {
    const start = ends.get(name.slice(0, name.lastIndexOf('::'))) ?? text.length;
    return own.has(name) ? [] : [{ start, text: '', by: `\n${item.text}\n` }];
  });
  return replaced(text, [...swapped, ...further]);
}

function onlyTests({ text, tests }: Layout): string {
  const items = [...tests.values()].sort((a, b) => a.start - b.start);
  const gapBefore = (item: Node, previous?: Node) => blanked(text.slice(previous ? endOf(previous) : 0, item.start));
  return items.map((item, index) => gapBefore(item, items[index - 1]) + item.text).join('');
}

/** The files whose tests the patch changes. One at a time, so that few trees are in memory. */
export async function findInlineTests(files: ChangedFile[]) {
  const found: { file: ChangedFile; oldTestsOnNewCode: Rewrite; newTestsOnOldCode: Rewrite }[] = [];
  for (const file of files) {
    const { path, text, change } = file;
    if (!rust.files.test(path) || !text || !/test/.test(text.before + text.after)) continue;
    const [old, current] = [await layoutOf(text.before), await layoutOf(text.after)];
    const [before, after] = [onlyTests(old), onlyTests(current)];
    if (before.replace(/\n+/g, '\n').trim() === after.replace(/\n+/g, '\n').trim()) continue;
    // A module that left the file may have gone to a file of its own, which keeps its name.
    const kept = new Map([...old.tests].filter(([name]) => current.tests.has(name)));
    const source = { before: await readSource(path, before), after: await readSource(path, after) };
    found.push({
      // Its text is only its tests. Lines keep their numbers.
      file: { ...file, text: { before, after }, source },
      oldTestsOnNewCode: { path: change.path, like: change.after, content: withTests(current, kept) },
      newTestsOnOldCode: { path: change.oldPath, like: change.before, content: withTests(old, current.tests) },
    });
  }
  return found;
}
