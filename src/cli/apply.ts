import path from 'node:path';
import { oneLine } from '../render/terminal.ts';
import { findRun } from '../state/find-run.ts';
import { FILES, readVerdict } from '../state/run-folder.ts';
import { PATCH_FILE } from '../verdict/candidate.ts';
import { EXIT_CODES } from '../verdict/outcomes.ts';
import { counted, hasReason, listed, Refusal } from '../verdict/reasons.ts';
import type { Verdict } from '../verdict/schema.ts';
import { applyToCheckout } from '../workspace/apply.ts';
import { openSource } from '../workspace/source.ts';
import { say } from './console.ts';
import type { Options } from './flags.ts';

function patchOf({ patch, choice, outcome }: Verdict, candidate: string | undefined) {
  const refusal = (message: string) => new Refusal('invalid-settings', message);
  if (!patch) throw refusal(`That run ended as ${outcome}, with no patch. "codex-verdict list" shows the runs.`);
  if (candidate === undefined) return { file: FILES.patch, tree: patch.tree, outcome };
  const offered = choice?.candidates.filter((row) => PATCH_FILE.test(row.patch ?? '')) ?? [];
  const row = offered.find(({ number }) => `${number}` === candidate);
  if (row?.patch) return { file: row.patch, outcome: row.outcome };
  throw refusal(
    `That run has no patch of candidate ${candidate}. ${choice ? `Choose one of ${offered.map(({ number }) => number).join(', ')}.` : 'Leave out --candidate.'}`,
  );
}

export async function applyCommand(
  name: string | undefined,
  options: Options & { candidate?: string },
): Promise<number> {
  const { env } = process;
  const source = await openSource(options.repo ?? '.');
  const out = findRun(name, source.root, env);
  const verdict = await readVerdict(out);
  const { file, tree, outcome } = patchOf(verdict, options.candidate);
  const patch = { file: path.join(out, file), base: verdict.base.sha ?? '', tree };
  const { files, conflicts, branch, movedOn } = await applyToCheckout(source, patch, { env, task: verdict.run.task });

  say(
    `Applied the ${outcome} patch of ${oneLine(verdict.run.task)} to ${oneLine(branch)}: ${counted(files, 'file')}, not committed.`,
  );
  if (hasReason(verdict, 'secret-in-patch'))
    say('A secret in it reads [redacted]. "codex-verdict show" says where the original is.');
  if (conflicts.length > 0) say(`Resolve the conflicts in ${oneLine(listed(conflicts, 20), 2000)}.`);
  else if (movedOn)
    say('The checkout has moved on from the base, so this result is untested. "codex-verdict judge" checks it.');
  return conflicts.length > 0 ? EXIT_CODES.failed : 0;
}
