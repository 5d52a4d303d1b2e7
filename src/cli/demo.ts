import { runDemo } from '../demo/demo.ts';
import { EXIT_CODES } from '../verdict/outcomes.ts';
import { cancelSignal, consoleProgress as progress, say } from './console.ts';
import type { Options } from './flags.ts';
import { showResult } from './result.ts';

export async function demoCommand(options: Options): Promise<number> {
  say('This is the real Codex CLI with a scripted model on this machine: no key is used and no model is asked.');
  say('The script has the worker fix a bug and then die, so Codex exits 1 with the work finished.\n');
  const { verdict, out } = await runDemo({ env: process.env, signal: cancelSignal(), progress, out: options.out });
  showResult(verdict, out, options.json);
  return verdict.outcome === 'stranded-passing' ? 0 : EXIT_CODES.error;
}
