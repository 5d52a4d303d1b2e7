import type { FileProblem } from '../../settings/file/finding.ts';
import { fixedPartOf, isLiteral, matchGlobs, matchScope, mayOverlap } from '../../settings/globs.ts';
import { suggestion } from '../../settings/resolve.ts';
import type { Settings } from '../../settings/table.ts';
import { listed } from '../../verdict/reasons.ts';
import { foldersAbove } from '../../workspace/changes.ts';

export interface ScopedTask {
  id: string;
  /** The line of its `scope`. */
  line: number | null;
  settings: Pick<Settings, 'scope' | 'workingDirectory' | 'expectFiles'>;
}

const MOST_OVERLAPS = 20;
/** A name that only a wildcard matches. */
const ANY = '\u0001';

const wantedBy = (scope: string[]): string[] => {
  const wanted = scope.filter((glob) => !glob.startsWith('!'));
  return wanted.length ? wanted : ['**'];
};

/** The paths of the base commit. */
export class BaseFiles {
  private readonly files: Set<string>;
  private readonly byFolder = new Map<string, string[]>();
  private readonly matches = new Map<string, string[]>();

  constructor(files: string[]) {
    this.files = new Set(files);
    for (const file of files) {
      for (const folder of ['', ...foldersAbove(file)]) {
        if (!this.byFolder.get(folder)?.push(file)) this.byFolder.set(folder, [file]);
      }
    }
  }

  isFolder = (name: string): boolean => name === '.' || this.byFolder.has(name);

  matching(glob: string): string[] {
    const fixed = fixedPartOf(glob);
    const candidates = this.files.has(fixed) ? [fixed] : (this.byFolder.get(fixed) ?? []);
    const found = this.matches.get(glob) ?? candidates.filter(matchGlobs([glob]));
    this.matches.set(glob, found);
    return found;
  }

  /** The first part of a path that the base lacks, and what its folder holds instead. */
  firstMissing(target: string): { name: string; neighbours: string[] } {
    const folder = foldersAbove(target).find(this.isFolder) ?? '';
    const nameIn = (file: string) => file.slice(folder ? folder.length + 1 : 0).split('/', 1)[0] ?? '';
    return { name: nameIn(target), neighbours: [...new Set(this.byFolder.get(folder)?.map(nameIn))] };
  }
}

/** Why no patch could ever lie in this glob. */
function impossibility(glob: string, scope: string[]): string | null {
  if (/\\[\w*]/.test(glob)) return 'Write paths with /, not \\.';
  const fixed = fixedPartOf(glob);
  if (fixed.split('/').includes('.git')) return 'A patch cannot hold .git. Remove it.';
  const takenOut = scope.filter((other) => other.startsWith('!')).map((other) => other.slice(1));
  const anythingBelow = [ANY, `${ANY}/${ANY}`].map((rest) => (fixed ? `${fixed}/${rest}` : rest));
  const cancelled = takenOut.includes(glob) || anythingBelow.every(matchGlobs(takenOut));
  return cancelled ? 'A glob that begins with ! takes all of it out again. Remove one.' : null;
}

/** A glob that matches nothing yet may be for new files, so only an evident slip is refused. */
export function checkScope({ line, settings }: ScopedTask, base: BaseFiles) {
  const problems: FileProblem[] = [];
  const warnings: FileProblem[] = [];
  for (const glob of settings.scope.length ? wantedBy(settings.scope) : []) {
    const refuse = (why: string) => problems.push({ line, message: `scope "${glob}" matches nothing. ${why}` });
    const impossible = impossibility(glob, settings.scope);
    if (impossible) refuse(impossible);
    if (impossible || base.matching(glob).length) continue;
    if (settings.expectFiles.some((expected) => mayOverlap(expected, glob))) continue;

    const ifNew = 'If the task creates it, name a new file in expect-files.';
    const fromFolder = `${settings.workingDirectory}/${glob.replace(/^\.\//, '')}`;
    const fixed = fixedPartOf(glob);
    const { name, neighbours } = base.firstMissing(fixed);
    const otherCase = neighbours.find((other) => other !== name && other.toLowerCase() === name.toLowerCase());
    if (base.matching(fromFolder).length)
      refuse(`A scope starts at the repository's root: write "${fromFolder}". ${ifNew}`);
    else if (otherCase) refuse(`The base spells it ${otherCase}. ${ifNew}`);
    else {
      const near = name && !neighbours.includes(name) ? suggestion(name, neighbours) : '';
      const message = `scope "${glob}" matches nothing in the base, so it allows only new files.${near}`;
      warnings.push({ line, message });
    }
  }
  return { problems, warnings };
}

/** Tasks without a scope are left out: they would overlap with everything. */
export function overlapWarnings(tasks: ScopedTask[], base: BaseFiles): FileProblem[] {
  const byScope = new Map<string, [ScopedTask, ...ScopedTask[]]>();
  for (const task of tasks.filter(({ settings }) => settings.scope.length)) {
    const key = task.settings.scope.toSorted().join('\n');
    if (!byScope.get(key)?.push(task)) byScope.set(key, [task]);
  }
  const consequence = 'Each patch is tested without the others.';
  const warnings: FileProblem[] = [];
  const owners = new Map<string, ScopedTask>();
  const newPaths = [...byScope.values()]
    .flatMap(([{ settings }]) => wantedBy(settings.scope))
    .filter((glob) => base.matching(glob).length === 0)
    .map((glob) => (isLiteral(glob) ? fixedPartOf(glob) : glob));
  const future = new BaseFiles(newPaths);

  for (const sharers of byScope.values()) {
    const [task] = sharers;
    const { scope } = task.settings;
    if (sharers.length > 1) {
      const message = `${listed(sharers.map(({ id }) => id))} have the same scope. ${consequence}`;
      warnings.push({ line: task.line, message });
    }
    const met = new Set([task]);
    const files = wantedBy(scope).flatMap((glob) => [base.matching(glob), future.matching(glob)].flat());
    for (const file of files.filter(matchScope(scope))) {
      const owner = owners.get(file) ?? task;
      owners.set(file, owner);
      if (met.has(owner)) continue;
      met.add(owner);
      const message = `The scopes of ${owner.id} and ${task.id} overlap, as in ${file}. ${consequence}`;
      warnings.push({ line: task.line, message });
    }
    if (warnings.length > MOST_OVERLAPS) {
      return [...warnings.slice(0, MOST_OVERLAPS), { line: task.line, message: 'More scopes overlap from here on.' }];
    }
  }
  return warnings;
}
