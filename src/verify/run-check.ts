import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { quote } from 'shell-quote';
import { runCommand, type Shell } from '../commands/command.ts';
import type { RunContext } from '../commands/context.ts';
import { analyseCommand, type ReadFile } from '../runners/analysis/analyse.ts';
import { cutShort } from '../runners/analysis/cut-short.ts';
import { commandNotFound } from '../runners/analysis/not-found.ts';
import { namePasses, withoutFailFast } from '../runners/naming.ts';
import { createOutputReader } from '../runners/output/output.ts';
import { Tail, withFailedImports } from '../runners/output/tail.ts';
import type { RunInTree } from '../shell/make.ts';
import { casesOf, isRed, testsRun } from '../verdict/evidence/runs.ts';
import type { CheckRun } from '../verdict/reading.ts';
import type { Store } from '../workspace/store.ts';
import type { Tree } from '../workspace/tree.ts';
import { awaitReports } from './test-reports.ts';

const MOST_LINES = 100_000;

/** A command is analysed several times over, and each read starts git, so each file is read once. */
export function readerOf(store: Store, tree: string): ReadFile {
  const texts = new Map<string, Promise<string | null>>();
  return (file) => {
    const text =
      texts.get(file) ?? store.read(tree, file).then((content) => content && new TextDecoder().decode(content));
    texts.set(file, text);
    return text;
  };
}

/** Puts questions to make, in the environment and the sandbox of the checks. */
export const runnerIn =
  (context: RunContext, shell: Shell): RunInTree =>
  async (line) => {
    const lines: string[] = [];
    const onLine = (text: string) => void (lines.length < MOST_LINES && lines.push(text));
    const options = { logName: 'make', env: context.verifyEnv, onLine };
    const { code } = await runCommand(context, shell, `cd ${quote([shell.root])} && ${line}`, options);
    return code === 0 && lines.length < MOST_LINES ? lines.join('\n') : null;
  };

function describe(run: CheckRun): string {
  const counts = run.reading?.counts;
  const state = run.timedOut ? 'timed out' : isRed(run) ? `red, exit code ${run.exitCode}` : 'green';
  const tally = counts ? `, ${counts.passed} passed, ${counts.failed} failed` : '';
  return `${state}${tally} (${(run.durationMs / 1000).toFixed(1)}s)`;
}

/** A tree that is set up. `name` is for logs and progress. */
type Site = { tree: Tree; shell: Shell; commit: string; name: string };

export async function runCheck(context: RunContext, site: Site, index: number, command: string): Promise<CheckRun> {
  const { tree, shell, commit, name } = site;
  const { settings, progress } = context;
  const { workingDirectory } = settings;
  progress.step(name === 'base' ? 'baseline' : 'verify', name === 'base' ? command : `${name}: ${command}`);

  const read = readerOf(context.store, commit);
  const whole = await withoutFailFast({ command, workingDirectory, read });
  const analysis = await analyseCommand(whole, workingDirectory, read, runnerIn(context, shell));
  const readReports = await awaitReports(tree, settings, analysis);
  const check = { command: whole, workingDirectory, read, env: { ...shell.env, ...context.verifyEnv } };
  // The user's reports name the passes already, and an option of ours could replace the reporter that writes them.
  const named = await namePasses(check, settings.testReport.length > 0 ? [] : analysis.steps, context.scratch);

  const reader = createOutputReader({ root: tree.dir, workingDirectory });
  const failureTail = new Tail(named.added);
  const { code, stoppedBy, durationMs, log, ...result } = await runCommand(context, shell, named.command, {
    logName: `check-${index + 1}-${name}`,
    env: { ...context.verifyEnv, ...named.env },
    onLine(line) {
      reader.line(line);
      failureTail.add(line);
    },
  });
  const tail = failureTail.text() || result.tail;
  const reports = await readReports();
  const reading = reader.end(reports.reading && context.redactor.data(reports.reading), reports.of);

  const timedOut = stoppedBy === 'timeout';
  const run: CheckRun = { exitCode: code, timedOut, durationMs, log, tail, reading, cutShort: null, notFound: null };
  if (reports.unread) run.unreadReport = reports.unread;
  const failures = casesOf(run, 'failed');
  if (code !== 0 && !timedOut && !testsRun(run) && failures.length === 0) {
    run.notFound = commandNotFound(command, code, tail);
  }
  if (code !== 0 && (failures.length === 0 || failures.some(({ placeholder }) => placeholder))) {
    run.tail = withFailedImports(tail, await readFile(path.join(context.out, log), 'utf8').catch(() => ''));
  }
  if (code !== 0 && reading) run.cutShort = cutShort(analysis, reading);
  progress.info(describe(run));
  return run;
}
