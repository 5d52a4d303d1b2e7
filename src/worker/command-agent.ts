import { rmSync } from 'node:fs';
import path from 'node:path';
import type { RunContext } from '../commands/context.ts';
import { readSmallFile } from '../system/files.ts';
import { splitLines } from '../system/lines.ts';
import { LogFile } from '../system/log-file.ts';
import { supervise, withOneStream } from '../system/process/supervise.ts';
import { type Agent, endingOfExit } from './agent.ts';
import { withShortTemp } from './environment.ts';
import { lastChangeIn, watchIdleness } from './idle.ts';
import { workerLayout } from './layout.ts';
import { createNarrator } from './narrator.ts';

const LONGEST_MESSAGE = 4000;
const CANNOT_RUN = [126, 127];

/** Any agent that a shell can start. It has no thread to resume, so each turn gets the whole brief. */
export function commandAgent(context: RunContext, command: string): Agent {
  const { tree, reportFile, log: logFile } = workerLayout(context);
  const told = { VERDICT_REPORT_FILE: reportFile, VERDICT_ROLE: context.role, VERDICT_CANDIDATE: `${context.worker}` };
  return async ({ brief, repair, env, timeoutMs }) => {
    rmSync(reportFile, { recursive: true, force: true });
    const log = new LogFile(logFile);
    const redacted = context.redactor.chunks();
    const lines = splitLines(createNarrator(context.progress), 1000);
    const record = (chunk: Buffer) => {
      log.write(chunk);
      lines.push(chunk);
    };
    const idle = watchIdleness(context.settings.idleTimeout, [() => lastChangeIn(tree)]);
    const exit = await withShortTemp((TMPDIR) =>
      supervise({
        argv: withOneStream(['bash', '-c', command]),
        cwd: path.join(tree, context.settings.workingDirectory),
        env: { ...env, TMPDIR, ...told },
        mark: context.mark,
        input: [brief, repair].filter(Boolean).join('\n'),
        timeoutMs,
        signal: AbortSignal.any([context.signal, idle.signal]),
        onOutput(chunk) {
          idle.noteActivity();
          record(redacted.push(chunk));
        },
      }),
    ).finally(idle.stop);
    record(redacted.flush());
    lines.end();
    log.close();

    const said = log.tail(LONGEST_MESSAGE).trim();
    const completed = exit.code === 0 && !exit.stoppedBy;
    const launchFailed = exit.launchError !== null || CANNOT_RUN.includes(exit.code ?? 0);
    return {
      ...(completed ? { ending: 'completed', fault: null, transient: false } : endingOfExit(exit, idle.signal.aborted)),
      ...(launchFailed && said && { fault: said.slice(-500) }),
      exitCode: exit.code,
      launchFailed,
      usage: null,
      finalMessage: said || null,
      reportText: await readSmallFile(reportFile),
      usedTools: null,
    };
  };
}
