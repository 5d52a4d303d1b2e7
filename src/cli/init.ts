import { createInterface } from 'node:readline/promises';
import { inert } from '../render/terminal.ts';
import { say } from './console.ts';
import { type InitOptions, initWorkflow } from './init/write.ts';

async function agrees(question: string): Promise<boolean> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  // Ctrl-C and Ctrl-D reject the question.
  const answer = await terminal.question(`${question} [y/N] `).catch(() => '');
  terminal.close();
  return /^y(es)?$/i.test(answer.trim());
}

export async function initCommand(options: InitOptions): Promise<number> {
  const { workflow, advice, checks } = await initWorkflow(options);
  if (options.print) process.stdout.write(workflow);
  for (const line of advice) say(inert(line));
  if (options.print || checks.length === 0) return 0;

  say('To try the result, with no model and nothing spent: codex-verdict doctor --run-checks');
  if (!process.stdin.isTTY || !process.stderr.isTTY || !(await agrees('Run that now?'))) return 0;
  return (await import('./doctor.ts')).doctorCommand({ repo: options.repo, runChecks: true });
}
