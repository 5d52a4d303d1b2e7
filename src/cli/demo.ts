import { CASES } from '../demo/cases.ts';
import { runDemo } from '../demo/demo.ts';
import { EXIT_CODES } from '../verdict/outcomes.ts';
import { cancelSignal, paint, printJson, consoleProgress as progress, say } from './console.ts';
import type { Options } from './flags.ts';
import { describeResult } from './result.ts';

/** `--out` and `--json` are about the first case. */
export async function demoCommand(options: Options): Promise<number> {
  say('This is the real Codex CLI with a scripted model on this machine: no key is used and no model is asked.');
  const signal = cancelSignal();
  for (const [index, demo] of CASES.entries()) {
    const { out: folder, json }: Options = index === 0 ? options : {};
    say(`\n${paint('bold', `Case ${index + 1} of ${CASES.length}.`)} ${demo.story}\n`);
    const { verdict, out } = await runDemo(demo, { env: process.env, signal, progress, out: folder });
    // The repository is gone, so there is nothing to apply the patch to.
    say(describeResult(verdict, out, false));
    if (json) printJson(verdict);
    if (verdict.outcome !== demo.outcome) return EXIT_CODES.error;
  }
  return 0;
}
