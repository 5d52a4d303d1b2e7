import path from 'node:path';
import type { CommandAnalysis, Invocation, ReadFile } from '../../runners/analysis/analyse.ts';
import { isTestRunner, programOf } from '../../runners/analysis/programs.ts';
import { type Item, parseShell } from '../../shell/parse.ts';
import type { CheckEvidence, Edit } from '../../verdict/measurements.ts';
import { isTestFile } from '../../verdict/test-files.ts';

const FORMATTER = /^(?:prettier|biome|dprint|black|isort|yapf|gofmt|rustfmt|shfmt|clang-format)$/;
const TEXT_TOOL = /^(?:[ef]?grep|rg|test|\[+|wc|diff|cmp)$/;
const COMPILER = /^(?:g?cc|[gc]\+\+|clang|clang\+\+|javac)$/;
const WRITES = /^(?:mkdir|cp|mv|touch|tee|rm|--write|--fix)$/;

const isLinter = ({ tool, words }: Invocation): boolean =>
  tool === null ? FORMATTER.test(programOf(words)) || words[1] === 'fmt' : !isTestRunner(tool);
const onlyReads = (step: Invocation): boolean => isLinter(step) || TEXT_TOOL.test(programOf(step.words));

function writesFiles(command: string): boolean {
  const writes = (item: Item): boolean =>
    item.writes.some((file) => file !== '/dev/null') ||
    (item.kind === 'command' ? item.words.some((word) => WRITES.test(word)) : item.items.some(writes));
  return parseShell(command)?.some(writes) ?? true;
}

async function compiles({ tool, words, directory }: Invocation, read: ReadFile): Promise<boolean> {
  if (tool !== 'tsc') return words.includes('build') || COMPILER.test(programOf(words));
  if (words.includes('--noEmit')) return false;
  return words.length > 1 || !/"noEmit":\s*true/.test((await read(path.join(directory, 'tsconfig.json'))) ?? '');
}

export async function roleOf(command: string, { steps }: CommandAnalysis, edits: Edit[], read: ReadFile) {
  const edited = new Set(edits.map((edit) => edit.path));
  const running = steps.filter((step) => !onlyReads(step));
  const runsEdited = running.some((step) => step.words.some((word) => edited.has(path.join(step.directory, word))));
  const compiling = await Promise.all(steps.map((step) => compiles(step, read)));
  // A later check may need what it leaves behind.
  const mayBuild = running.length > 0 || steps.length === 0 || compiling.includes(true) || writesFiles(command);
  // Nothing in it names a file of tests, as far as all of it could be read.
  const findsTests = steps.every(
    ({ opaque, words }) => !opaque && !words.some((word) => !word.includes('*') && isTestFile(word)),
  );
  const role = (use: CheckEvidence['use']) => ({ use, mayBuild, findsTests });
  if (running.length > 0) return role(runsEdited ? 'runs-edited-file' : 'runs-code');
  return role(steps.length > 0 && steps.every(isLinter) ? 'lints' : 'only-reads');
}
