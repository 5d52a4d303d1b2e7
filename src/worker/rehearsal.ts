import { mkdirSync } from 'node:fs';
import { inSandbox } from '../codex/policy.ts';
import { NO_REPLAY } from '../commands/caches.ts';
import { Cause } from '../commands/cause.ts';
import { type ProcessRequest, runCommand, type Shell } from '../commands/command.ts';
import type { RunContext } from '../commands/context.ts';
import { privateFiles } from '../commands/file-access.ts';
import { codexFor, requireSandbox } from '../commands/sandbox.ts';
import { createOutputReader } from '../runners/output/output.ts';
import { withShortTemp } from './environment.ts';
import { workerSandbox } from './policy.ts';
import { Worktree } from './worktree.ts';

/** A check as the worker would see it. `failed` counts the failing tests, where the output says. */
export interface Rehearsal {
  isRed: boolean;
  failed: number | undefined;
  cause: string;
}

async function rehearse(context: RunContext, shell: Shell, command: string): Promise<Rehearsal> {
  context.progress.step('worker', context.redactor.text(command));
  const reader = createOutputReader({ root: shell.root, workingDirectory: context.settings.workingDirectory });
  const cause = new Cause();
  const onLine = (line: string) => {
    reader.line(line);
    cause.add(line);
  };
  const options = { logName: 'rehearsal', env: { ...NO_REPLAY, ...context.verifyEnv }, onLine };
  const { code, stoppedBy, tail } = await runCommand(context, shell, command, options);
  return { isRed: code !== 0 || stoppedBy !== null, failed: reader.end()?.counts?.failed, cause: cause.text(tail) };
}

/** Runs each check on the base in the worker's tree and sandbox. Asks no model. */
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
    const policy = { ...sandbox.policy, variables: { ...sandbox.policy.variables, ...NO_REPLAY } };
    const wrap = ({ argv }: ProcessRequest) => ({
      argv: inSandbox(codex, policy, argv),
      env: { ...sandbox.env, ...context.verifyEnv, CODEX_HOME: codexHome },
    });
    const shell = { root, mark: context.mark, env, wrap };
    const rehearsals: Rehearsal[] = [];
    for (const command of context.settings.verify) rehearsals.push(await rehearse(context, shell, command));
    return rehearsals;
  });
}
