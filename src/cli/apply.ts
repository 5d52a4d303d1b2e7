import path from 'node:path';
import { readBatch, safePatchesOf } from '../batch/local/finished.ts';
import { commitMessageOf } from '../render/commit-message.ts';
import { oneLine } from '../render/terminal.ts';
import { findBatch, findRun } from '../state/find-run.ts';
import { FILES, readVerdict } from '../state/run-folder.ts';
import { PATCH_FILE } from '../verdict/candidate.ts';
import { EXIT_CODES } from '../verdict/outcomes.ts';
import { counted, hasReason, invalidSettings, listed } from '../verdict/reasons.ts';
import type { Verdict } from '../verdict/schema.ts';
import { applyToCheckout, type PatchToApply } from '../workspace/apply.ts';
import { openSource } from '../workspace/source.ts';
import { cancelSignal, say } from './console.ts';
import type { Options } from './flags.ts';

type ApplyOptions = Options & { candidate?: string; commit?: boolean };

function patchOf(out: string, verdict: Verdict): PatchToApply {
  const { patch, outcome, base, run } = verdict;
  if (!patch)
    throw invalidSettings(`That run ended as ${outcome}, with no patch. "codex-verdict list" shows the runs.`);
  const file = path.join(out, FILES.patch);
  return { task: run.task, file, base: base.sha ?? '', tree: patch.tree, message: commitMessageOf(verdict) };
}

function candidateOf({ choice }: Verdict, wanted: string) {
  const offered = choice?.candidates.filter((row) => PATCH_FILE.test(row.patch ?? '')) ?? [];
  const row = offered.find(({ number }) => `${number}` === wanted);
  if (row) return row;
  const remedy = choice ? `Choose one of ${offered.map(({ number }) => number).join(', ')}.` : 'Leave out --candidate.';
  throw invalidSettings(`That run has no patch of candidate ${wanted}. ${remedy}`);
}

async function ofRun(out: string, { candidate, commit }: ApplyOptions) {
  const verdict = await readVerdict(out);
  const { task, title } = verdict.run;
  const chosen = patchOf(out, verdict);
  const row = candidate === undefined ? null : candidateOf(verdict, candidate);
  // The verdict holds only the chosen worker's tree and words.
  const other = row?.patch &&
    !row.chosen && { file: path.join(out, row.patch), tree: undefined, message: title ?? task };
  const isRedacted = hasReason(verdict, 'secret-in-patch');
  const redacted = 'A secret in the patch reads [redacted]. "codex-verdict show" says where the original is.';
  if (isRedacted && commit) throw invalidSettings(`${redacted} Leave out --commit, and mend that first.`);
  return {
    patches: [{ ...chosen, ...other }],
    description: `the ${(row ?? verdict).outcome} patch of ${task}`,
    newBranch: `codex-verdict/${task}`,
    remarks: [
      ...(isRedacted ? [redacted] : []),
      ...(verdict.saved.length > 0 ? [`Work that the patch could not hold is in ${path.join(out, FILES.saved)}.`] : []),
    ],
  };
}

async function ofBatch(dir: string, { candidate }: ApplyOptions) {
  if (candidate !== undefined)
    throw invalidSettings("--candidate is for one run. Give a task's id in place of the batch.");
  const batch = await readBatch(dir);
  const patches = (await safePatchesOf(dir, batch)).map(({ out, verdict }) => patchOf(out, verdict));
  const tasks = patches.map(({ task }) => task);
  const others = batch.tasks.filter(({ id, changedFiles }) => changedFiles && !tasks.includes(id));
  const why = (id: string) => (batch.together?.clashes.some(({ task }) => task === id) ? ', but clashes' : '');
  const leftOut = others.map(({ id, outcome }) => `${id} (${outcome}${why(id)})`);
  return {
    patches,
    description: `the ${tasks.length === 1 ? 'patch' : 'patches'} of ${listed(tasks, 20)}`,
    newBranch: `codex-verdict/batch-${batch.base.sha?.slice(0, 8)}`,
    remarks: leftOut.length > 0 ? [`Left out: ${listed(leftOut, 20)}. "codex-verdict show TASK" says why.`] : [],
  };
}

export async function applyCommand(name: string | undefined, options: ApplyOptions): Promise<number> {
  const { env } = process;
  const source = await openSource(options.repo ?? '.');
  const batch = findBatch(name, env);
  const { patches, description, newBranch, remarks } = await (batch
    ? ofBatch(batch, options)
    : ofRun(findRun(name, source.root, env), options));
  // Ctrl-C then ends only git, and the files are put back.
  cancelSignal();
  const applied = await applyToCheckout(source, patches, { env, newBranch, commit: options.commit });
  const { files, conflicts, commits, branch, head } = applied;

  const committed = commits ? `in ${counted(commits, 'commit')}` : 'not committed';
  const isNew = files > 0 || conflicts.length > 0;
  const lines = [
    isNew
      ? `Applied ${description} to ${branch}: ${counted(files, 'file')}, ${committed}.`
      : `The checkout already holds ${description}.`,
    ...remarks,
  ];
  if (conflicts.length > 0) lines.push(`Resolve the conflicts in ${listed(conflicts, 20)}, then "git add" them.`);
  else if (isNew && patches.some(({ base }) => base !== head)) {
    const judge = `codex-verdict judge${commits ? ` --base ${head.slice(0, 12)}` : ''}`;
    lines.push(`The checkout has moved on from the base, so this result is untested. "${judge}" checks it.`);
  }
  for (const line of lines) say(oneLine(line, 2000));
  return conflicts.length > 0 ? EXIT_CODES.failed : 0;
}
