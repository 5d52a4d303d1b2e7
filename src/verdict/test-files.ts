import { posix } from 'node:path';

const CODE = /\.(?:[cm]?[jt]sx?|py|go|rs|rb|java|kt|scala|groovy|cs|php|swift|exs?|dart|c|cc|cpp|lua|sh|bats)$/;
const OTHER_CODE = /\.(?:h|hpp|cxx|mm?|pl|pm|vue|svelte|hs|ml|clj|erl|zig|jl|nim|fs|vb|bash|zsh|ps1|pyi|pyx)$/;
const PROSE =
  /\.(?:md|mdx|markdown|rst|adoc)$|(?:^|\/)(?:README|LICEN[CS]E|CHANGE(?:LOG|S)|NEWS|AUTHORS|HISTORY)(?:\.txt)?$/i;
const SCRIPT = /\.[cm]?[jt]sx?$/;
const TEST_FOLDER =
  /^(?:tests?|__tests__|specs?|e2e|testdata|fixtures?|__(?:mocks|snapshots|fixtures)__|test[-_](?:data|utils?|helpers?|support|fixtures?|cases|files))$/i;
const SUPPORT_FOLDER = /^_*(?:helpers?|fixtures?|support|utils?|mocks|snapshots|testdata|common|setup)_*$/;
const SUPPORT_FILE =
  /\.(?:snap|snapshot|golden|ambr)$|(?:^|\/)(?:(?:test|spec)s?[-_.]?(?:utils?|helpers?|setup|data|cases)|setup[-_]?tests?|expected)\.\w+$/i;
const SUPPORT_NAME = /^_|(?:^|[-_.])(?:helpers?|fixtures?|utils?|setup|teardown|common|mod|config)$/i;
/** Folders that only say where code of some kind lives, so they differ between a source and its test. */
const LAYOUT_FOLDER = /^(?:\.|src|lib|main|java|kotlin|unit|integration)$/;
const ANONYMOUS = new Set(['index', 'main', 'init', 'mod', 'lib']);

const TEST_AFFIXES = [
  /[._-](?:test|spec|e2e-spec|cy|test-d)$/,
  /^test[_-]/,
  /(?<=[a-z0-9])(?:Tests?|Spec|IT|TestCase)$/,
  /^Test(?=[A-Z])/,
];

const stemOf = (path: string) => posix.basename(path, posix.extname(path));
const foldersOf = (path: string) => posix.dirname(path).split('/');

export const isCode = (path: string): boolean => CODE.test(path) || OTHER_CODE.test(path);
export const isProse = (path: string): boolean => PROSE.test(path);

/** A file of tests, going by the naming that runners look for. */
export function isTestFile(path: string): boolean {
  if (!CODE.test(path)) return false;
  const stem = stemOf(path);
  const folders = foldersOf(path);
  if (folders.some((folder) => /^(?:_*fixtures_*|testdata)$/.test(folder))) return false;
  if (path.endsWith('.go')) return stem.endsWith('_test');
  if (path.endsWith('.py')) return /^test_|_test$|^tests$/.test(stem);
  if (/\.(?:java|kt|scala|groovy|cs|php|swift)$/.test(path)) return /[a-z0-9](?:Tests?|Spec|IT)$|^Test[A-Z]/.test(stem);
  if (path.endsWith('.sh')) return /[._]test$|^test_/.test(stem);
  if (/[._-](?:test|spec|cy|test-d)$/.test(stem) || path.endsWith('.bats')) return true;
  if (SUPPORT_NAME.test(stem) || folders.some((folder) => SUPPORT_FOLDER.test(folder))) return false;
  if (folders.some((folder) => /^(?:scripts?|tools|bin)$/.test(folder))) return false;
  if (/^tests?$|^test[_-]/.test(stem)) return true;
  // These runners take every file in the folder, whatever its name.
  const takesAll = SCRIPT.test(path) || path.endsWith('.rs');
  return takesAll && folders.some((folder) => /^(?:tests?|__tests__)$/.test(folder));
}

/** What tests lean on: helpers, fixtures and snapshots. */
export function isTestSupport(path: string): boolean {
  if (isTestFile(path) || posix.basename(path) === 'conftest.py') return false;
  return SUPPORT_FILE.test(path) || foldersOf(path).some((folder) => TEST_FOLDER.test(folder));
}

export const isTestPath = (path: string): boolean => isTestFile(path) || isTestSupport(path);

const simplify = (name: string) => name.toLowerCase().replace(/[-_]/g, '');
const language = (path: string) => (/\.(?:[cm]?[jt]sx?|vue|svelte)$/.test(path) ? '.js' : posix.extname(path));
const subjectFolder = (path: string) =>
  foldersOf(path)
    .filter((folder) => !TEST_FOLDER.test(folder) && !LAYOUT_FOLDER.test(folder))
    .map(simplify);

/** Whether a test file's name says that it tests this source file. */
export function namedAfter(testPath: string, sourcePath: string): boolean {
  if (CODE.test(sourcePath) && language(testPath) !== language(sourcePath)) return false;
  const stem = stemOf(testPath);
  const affix = TEST_AFFIXES.find((pattern) => pattern.test(stem));
  const subject = simplify(affix ? stem.replace(affix, '') : stem);
  const source = simplify(stemOf(sourcePath));
  if (!ANONYMOUS.has(source)) return subject === source || subject.startsWith(`${source}.`);
  // An index file goes by the name of its folder.
  const folder = subjectFolder(sourcePath);
  return subject === folder.at(-1) || (subject === source && subjectFolder(testPath).at(-1) === folder.at(-1));
}
