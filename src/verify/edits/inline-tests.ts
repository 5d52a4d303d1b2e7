// Rust keeps unit tests in the file that they test, so tests and code are taken apart module by module.
import type { ChangedFile } from './changed-files.ts';

/** As rustfmt lays it out: the module ends at the first brace in the margin. */
const TEST_MODULE = /^#\[cfg\(test\)\]\s*(?:#\[.*\]\s*)*(?:pub\S* )?mod (\w+)\s*\{\s*$[\s\S]*?^\}\r?$/gm;

export interface InlineTests {
  /** The file, with only its test modules for text. */
  file: ChangedFile;
  oldTestsOnNewCode: string;
  newTestsOnOldCode: string;
}

const modulesOf = (text: string) => new Map([...text.matchAll(TEST_MODULE)].map(([module, name]) => [name, module]));

function withModules(code: string, modules: Map<string | undefined, string>): string {
  const own = modulesOf(code);
  const further = [...modules].flatMap(([name, module]) => (own.has(name) ? [] : [`\n${module}\n`]));
  return code.replace(TEST_MODULE, (_, name) => modules.get(name) ?? '') + further.join('');
}

/** Null unless the patch changes the test modules of a file that it keeps. */
export function findInlineTests(file: ChangedFile): InlineTests | null {
  const { path, text, isNew, isDeleted } = file;
  if (!path.endsWith('.rs') || !text || isNew || isDeleted) return null;
  const [old, current] = [modulesOf(text.before), modulesOf(text.after)];
  const [before, after] = [[...old.values()].join('\n'), [...current.values()].join('\n')];
  if (before === after) return null;
  // A module that left the file may have gone to a file of its own, which keeps its name.
  const kept = new Map([...old].filter(([name]) => current.has(name)));
  return {
    file: { ...file, text: { before, after } },
    oldTestsOnNewCode: withModules(text.after, kept),
    newTestsOnOldCode: withModules(text.before, current),
  };
}
