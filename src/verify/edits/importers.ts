// Whether any of a set of files names or imports another.
import { posix } from 'node:path';
import { isCode } from '../../verdict/test-files.ts';
import type { ChangedFile } from './changed-files.ts';

const wordsIn = (text: string): string[] => text.match(/\w+/g) ?? [];

/** From another folder the import must name this one, since a mock has the name of what it replaces. */
function spellingsOf(path: string, importer: string): string[] {
  const { dir, name } = moduleOf(path);
  const near =
    posix.dirname(importer) === (dir || '.') ? [`./${name}`, `import ${name}`, `${name} import`, `"${name}.`] : [];
  const far = dir ? ['/', '.', ' import '].map((separator) => posix.basename(dir) + separator + name) : [];
  return [...near, ...far, `mod ${name};`, ...(isCode(path) ? [] : [posix.basename(path)])];
}

/** An index file goes by the name of its folder. */
const moduleOf = (path: string) => posix.parse(path.replace(/\/(?:index|mod|__init__)\.\w+$/, ''));

/** Searches only the files that have the rarest word of the name, so that many files take no quadratic time. */
export function usedBy(importers: ChangedFile[]): (file: ChangedFile) => boolean {
  const byWord = new Map<string, Set<ChangedFile>>();
  for (const importer of importers) {
    for (const word of wordsIn(importer.text?.after ?? ''))
      byWord.set(word, (byWord.get(word) ?? new Set()).add(importer));
  }
  return ({ path }) => {
    const holders = wordsIn(moduleOf(path).name).map((word) => byWord.get(word) ?? new Set<ChangedFile>());
    const [fewest = importers] = holders.sort((a, b) => a.size - b.size);
    return [...fewest].some(({ path: from, text }) =>
      spellingsOf(path, from).some((spelling) => text?.after.includes(spelling)),
    );
  };
}
