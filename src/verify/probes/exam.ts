// Does the patch pass the examiner's tests? A test counts only once it has been seen to fail on the base.
import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { casesOf, isRed, isTest, ranNoTests } from '../../verdict/evidence/runs.ts';
import { type Exam, type ExamResults, examResultsSchema } from '../../verdict/opinion.ts';
import type { CheckRun } from '../../verdict/reading.ts';
import type { Lab, Scenario } from '../lab.ts';
import { layOver } from '../overlay.ts';
import { NOT_NEEDED, type Probe } from './probe.ts';

const LONGEST_OUTPUT = 2000;

/** The test guessed at a name or a file that the patch was free to choose. A miss here costs only a needless review. */
const CANNOT_LOAD =
  /Cannot find (?:module|package)|ERR_MODULE_NOT_FOUND|does not provide an export|Failed to (?:load|resolve) |\b(?:Import|ModuleNotFound|Load|Syntax)Error\b|cannot find symbol|\berror(?: TS\d|\[E\d)|\[build failed\]/;

/** What a run with the patch shows, for a command that failed on the base. `excused` are the checks' old failures. */
export function statusOf(run: CheckRun | undefined, excused: Set<string>): ExamResults[number]['status'] {
  if (!run || run.notFound || ranNoTests(run)) return 'unknown';
  if (!isRed(run)) return 'shown';
  const failed = casesOf(run, 'failed');
  if (failed.length === 0) return CANNOT_LOAD.test(run.tail) ? 'unknown' : 'unmet';
  const ranAndFailed = failed.filter(
    (test) =>
      isTest(test) && !excused.has(test.id) && !CANNOT_LOAD.test(test.error ?? (test.placeholder ? run.tail : '')),
  );
  // A file of bare assertions fails as a whole, as one does that cannot be loaded.
  const isSure =
    ranAndFailed.some(({ placeholder }) => !placeholder) || (ranAndFailed.length > 0 && /assert/i.test(run.tail));
  return isSure ? 'unmet' : 'unknown';
}

/** The files never enter the store, whose objects a worker can read. */
async function runExam(lab: Lab, { files }: Exam, scenario: Scenario, commands: string[]) {
  if (commands.length === 0) return new Map<string, CheckRun>();
  const { context, checkTree } = lab;
  const dir = path.join(context.scratch, 'exam');
  for (const { path: file, text, executable } of files) {
    mkdirSync(path.dirname(path.join(dir, file)), { recursive: true });
    writeFileSync(path.join(dir, file), text, { mode: executable ? 0o755 : 0o644 });
  }
  const afterSetup = async () => (files.length > 0 ? layOver(context, dir, checkTree.tree.dir) : undefined);
  const { runs } = await lab.run({ ...scenario, afterSetup }, [...commands.entries()]);
  return new Map(runs.flatMap((run, index) => (run ? [[commands[index] ?? '', run]] : [])));
}

/** The commands that fail on the base. This needs no patch, so it can be done while the worker still runs. */
export function failingOnBase(lab: Lab, exam: Exam): Promise<string[]> {
  const { job, signal, scratch } = lab.context;
  return job.once(['exam', scratch], signal, async () => {
    const commands = [...new Set(exam.requirements.flatMap(({ command }) => command ?? []))];
    const runs = await runExam(lab, exam, { name: 'exam-base', on: 'base' }, commands);
    return [...runs].flatMap(([command, run]) => (isRed(run) && !run.timedOut ? command : []));
  });
}

/** Its results are weighed together with the review. */
export const exam: Probe<ExamResults> = {
  name: 'exam',
  schema: examResultsSchema,

  async observe(lab, patch, { exam, checks }) {
    if (!exam) return NOT_NEEDED;
    const excused = new Set(checks.flatMap(({ preexisting }) => preexisting.map(({ id }) => id)));
    const runs = new Map<string | null, CheckRun>();
    let commands = await failingOnBase(lab, exam);
    for (let tries = 0; tries <= lab.context.settings.flakyRetries; tries++) {
      for (const [command, run] of await runExam(lab, exam, { name: 'exam', on: patch }, commands))
        runs.set(command, run);
      commands = commands.filter(
        (command) => statusOf(runs.get(command), excused) === 'unmet' && !runs.get(command)?.timedOut,
      );
    }
    return exam.requirements.map(({ command }) => {
      const [run, status] = [runs.get(command), statusOf(runs.get(command), excused)];
      return status === 'unmet' ? { status, output: run?.tail.slice(-LONGEST_OUTPUT) } : { status };
    });
  },
};
