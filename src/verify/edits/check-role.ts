import path from 'node:path';
import type { CommandAnalysis, Invocation } from '../../runners/analysis/analyse.ts';
import { isTestRunner, programOf } from '../../runners/analysis/programs.ts';
import type { CheckEvidence, Edit } from '../../verdict/measurements.ts';

const FORMATTER = /^(?:prettier|biome|dprint|black|isort|yapf|gofmt|rustfmt|shfmt|clang-format)$/;
const TEXT_TOOL = /^(?:[ef]?grep|rg|test|\[+|wc|diff|cmp)$/;
const WRITES = /(?<![\d&])>(?!\s*\/dev\/null|&)|\b(?:mkdir|cp|mv|touch|tee|rm)\b|--(?:write|fix)\b/;

export interface CheckRole {
  use: CheckEvidence['use'];
  /** A later check may need what it leaves behind. */
  mayBuild: boolean;
}

const isLinter = ({ tool, words }: Invocation): boolean =>
  tool === null ? FORMATTER.test(programOf(words)) || words[1] === 'fmt' : !isTestRunner(tool);
const onlyReads = (step: Invocation): boolean => isLinter(step) || TEXT_TOOL.test(programOf(step.words));
const compiles = ({ tool, words }: Invocation): boolean =>
  tool === 'tsc'
    ? !words.includes('--noEmit')
    : words.includes('build') || /^(?:g?cc|[gc]\+\+|clang.*|javac)$/.test(programOf(words));

export function roleOf(command: string, { steps }: CommandAnalysis, edits: Edit[]): CheckRole {
  const edited = new Set(edits.map((edit) => edit.path));
  const running = steps.filter((step) => !onlyReads(step));
  const runsEdited = running.some((step) => step.words.some((word) => edited.has(path.join(step.directory, word))));
  const mayBuild = running.length > 0 || steps.length === 0 || steps.some(compiles) || WRITES.test(command);
  if (running.length > 0) return { use: runsEdited ? 'runs-edited-file' : 'runs-code', mayBuild };
  return { use: steps.length > 0 && steps.every(isLinter) ? 'lints' : 'only-reads', mayBuild };
}
