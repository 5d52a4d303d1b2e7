import { posix } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { type Doubt, doubt, type Reading, type TestCase, type TestCounts } from '../../verdict/reading.ts';
import { MemoryLimit } from './memory-limit.ts';
import { steady } from './message.ts';
import { type CheckLocation, TreePaths } from './paths.ts';
import type { ToolRun } from './run.ts';
import { type OutputPackage, Workspaces } from './workspaces.ts';

const HEAD = 1500;
const TAIL = 200;

export function createOutputReader(location: CheckLocation) {
  const tree = new TreePaths(location);
  const memoryLimit = new MemoryLimit();
  const workspaces = new Workspaces(memoryLimit, tree);
  return {
    /** Takes one line of a check's merged output, without its newline. */
    line(text: string): void {
      if (!memoryLimit.exceeded) workspaces.line(plain(text));
    },
    /**
     * Null when no tool was recognised. Reports name the tests in place of the output, which still shows the tools, their
     * diagnostics and doubts. With `of`, the reports are those tools' alone.
     */
    end(reported?: Reading, of?: string[]): Reading | null {
      const { runs, doubt: stop, warningSigns } = workspaces.end();
      if (runs.length === 0 && !memoryLimit.exceeded && !reported) return null;
      const tools = runs.map(({ run }) => ({ name: run.tool, failed: hasFailure(run) }));
      const isReported = (run: ToolRun) =>
        reported !== undefined && run.kind === 'test' && (of?.includes(run.tool) ?? true);
      const printed = runs.filter(({ run }) => !isReported(run));
      const testRuns = [
        ...printed.flatMap(({ run }) => (run.kind === 'test' ? run : [])),
        ...(reported ? [reported] : []),
      ];
      const isPartial = (workspaces.isPartial || memoryLimit.exceeded) && !reported;
      const counts = isPartial ? null : totalOf(testRuns);
      const toBeReported = totalOf(runs.map(({ run }) => run).filter(isReported))?.failed ?? 0;
      const hasFailed = [...tools, ...(reported?.tools ?? [])].some(({ failed }) => failed);
      const isLimit = ({ kind }: Doubt) => kind === 'coverage-threshold' || kind === 'warning-limit';
      // A missed limit comes last, so that it stands only where nothing else is in doubt.
      const doubts = [
        memoryLimit.exceeded && doubt('too-many-results'),
        reported?.doubt,
        stop,
        ...runs.map(({ run }) => !(isReported(run) && run.doubt?.kind === 'miscounted') && run.doubt),
        toBeReported > (reported?.counts?.failed ?? Infinity) && doubt('unreported-failures'),
        ...warningSigns.filter((sign) => (hasFailed || counts?.passed === 0) && !isLimit(sign)),
        ...warningSigns.filter(isLimit),
      ];
      const warnings = runs.reduce((sum, { run }) => sum + (run.warnings ?? 0), 0);
      return {
        tools: tools.length > 0 ? tools : (reported?.tools ?? []),
        cases: [...(reported?.cases ?? []), ...printed.flatMap(({ run, scope }) => casesOf(run, scope, tree))],
        counts,
        namesPasses: !isPartial && testRuns.every((run) => run.namesPasses),
        ...(warnings > 0 && { warnings }),
        doubt: doubts.find(Boolean) || null,
      };
    },
  };
}

/** The line as a terminal would leave it. A long one loses its middle, which bounds the cost of every pattern. */
function plain(line: string): string {
  const text = (line.includes('\x1b') ? stripVTControlCharacters(line) : line).trimEnd();
  const shown = text.includes('\r') ? text.slice(text.lastIndexOf('\r') + 1) : text;
  return shown.length > HEAD + TAIL ? shown.slice(0, HEAD) + shown.slice(-TAIL) : shown;
}

const hasFailure = (run: ToolRun) => Boolean(run.counts?.failed) || run.cases.some(({ status }) => status === 'failed');

function totalOf(runs: Pick<ToolRun, 'counts'>[]): TestCounts | null {
  if (runs.length === 0 || runs.some(({ counts }) => !counts)) return null;
  const sum = (status: keyof TestCounts) => runs.reduce((total, { counts }) => total + (counts?.[status] ?? 0), 0);
  return { passed: sum('passed'), failed: sum('failed'), skipped: sum('skipped') };
}

/** Where the run itself says that it was. */
function directoryOf(run: ToolRun, scope: OutputPackage, tree: TreePaths): string | undefined {
  const project = run.projectRoot && tree.inside(run.projectRoot);
  const below = project && posix.relative(`/${scope.directory ?? '.'}`, `/${project}`);
  if (below && !below.startsWith('..') && !run.cases.some(({ file }) => file?.startsWith(`${below}/`))) return project;
  return run.directory && tree.inside(run.directory);
}

function casesOf(run: ToolRun, scope: OutputPackage, tree: TreePaths): TestCase[] {
  const directory = directoryOf(run, scope, tree);
  const label = scope.label === '' ? '' : `${scope.label} > `;

  let last: { printed: string; file: string; stem: string } | undefined;
  return run.cases.map(({ name, status, file: printed, line, error, byFile, flaky, placeholder }) => {
    if (printed !== undefined && printed !== last?.printed) {
      const file = tree.resolve(printed, directory ?? scope.revealed ?? scope.directory);
      const stem = scope.directory
        ? tree.resolve(printed, directory ?? scope.directory)
        : label + tree.resolve(printed, undefined);
      last = { printed, file, stem };
    }
    const found: TestCase = { id: `${byFile ? last?.stem : label}${tree.withoutRoot(name)}`, status, kind: run.kind };
    if (printed !== undefined) found.file = last?.file;
    if (line !== undefined) found.line = line;
    if (error) found.error = steady(error);
    if (flaky) found.flaky = true;
    if (placeholder) found.placeholder = true;
    return found;
  });
}
