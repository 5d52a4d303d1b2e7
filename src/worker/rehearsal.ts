import { mkdirSync } from 'node:fs';
import { inSandbox } from '../codex/policy.ts';
import { NO_REPLAY } from '../commands/caches.ts';
import { Cause } from '../commands/cause.ts';
import { type CommandResult, type ProcessRequest, runCommand, type Shell } from '../commands/command.ts';
import type { RunContext } from '../commands/context.ts';
import { privateFiles } from '../commands/file-access.ts';
import { codexFor, requireSandbox } from '../commands/sandbox.ts';
import { createOutputReader } from '../runners/output/output.ts';
import { isTest } from '../verdict/evidence/runs.ts';
import { withShortTemp } from './environment.ts';
import { workerSandbox } from './policy.ts';
import { Worktree } from './worktree.ts';

/** `failed` counts the failing tests and `failing` names them, where the output says. */
type Outcome = CommandResult & { failed: number | null; failing: string[]; cause: string };

export interface Rehearsal {
  command: string;
  inside: Outcome;
  outside: Outcome;
}

async function runAndCount(context: RunContext, shell: Shell, command: string): Promise<Outcome> {
  const reader = createOutputReader({ root: shell.root, workingDirectory: context.settings.workingDirectory });
  const cause = new Cause();
  const onLine = (line: string) => {
    reader.line(line);
    cause.add(line);
  };
  const options = { logName: 'rehearsal', env: { ...NO_REPLAY, ...context.verifyEnv }, onLine };
  const result = await runCommand(context, shell, command, options);
  const reading = reader.end();
  const failing = reading?.cases.filter((test) => isTest(test) && test.status === 'failed').map(({ id }) => id) ?? [];
  return { ...result, failed: reading?.counts?.failed ?? null, failing, cause: cause.text(result.tail) };
}

/** Runs each check on the base as the worker would, and then without the sandbox. Asks no model. */
export async function rehearseChecks(context: RunContext): Promise<Rehearsal[]> {
  const codex = await codexFor(context, context.job);
  const facts = { abilities: await requireSandbox(context), privateFiles: await privateFiles(context) };
  const worktree = new Worktree(context);
  await worktree.checkOut({});
  const { env } = await worktree.setUp();
  const { codexHome, tree: root } = worktree.layout;
  mkdirSync(codexHome, { recursive: true });

  return withShortTemp(async (temp) => {
    const sandbox = workerSandbox(context, facts, { env, temp });
    const shell = { root, mark: context.mark, env };
    const wrap = ({ argv }: ProcessRequest) => {
      const variables = { ...sandbox.policy.variables, ...NO_REPLAY };
      const policy = { ...sandbox.policy, variables };
      return {
        argv: inSandbox(codex, policy, argv),
        env: { ...sandbox.env, ...context.verifyEnv, CODEX_HOME: codexHome },
      };
    };
    const confined = { ...shell, wrap };
    const rehearsals: Rehearsal[] = [];
    for (const command of context.settings.verify) {
      context.progress.step('verify', context.redactor.text(command));
      // The sandbox goes first, so that it gains nothing from what the other run has downloaded.
      const inside = await runAndCount(context, confined, command);
      rehearsals.push({ command, inside, outside: await runAndCount(context, shell, command) });
    }
    return rehearsals;
  });
}
