// Does the base fail only because of the sandbox? Such a failure must be neither excused as old nor blamed on a patch.
import path from 'node:path';
import { copyLog } from '../commands/command.ts';
import type { RunContext } from '../commands/context.ts';
import { takeLogOf } from '../commands/setup.ts';
import { oneLine } from '../render/terminal.ts';
import { removeTree } from '../system/remove.ts';
import { casesOf, findDoubt, isRed } from '../verdict/evidence/runs.ts';
import type { CheckRun } from '../verdict/reading.ts';
import { listed, Refusal } from '../verdict/reasons.ts';
import type { Round } from './baseline.ts';
import { CheckTree } from './check-tree.ts';
import { Lab } from './lab.ts';

const REMEDY =
  'Set verify-sandbox: false, which lets a patch reach all that you can. If only a folder is lacking, name it in readable-paths or writable-paths instead.';

export class SandboxFault extends Refusal {
  constructor(readonly problem: string) {
    super('invalid-settings', `${problem} ${REMEDY}`);
  }
}

const failedIds = (run: CheckRun): string[] => casesOf(run, 'failed').map(({ id }) => id);

/** What fails in every one of the `inside` runs and not `outside`: tests by name, or an empty list for the whole check. */
export function failsOnlyInside(inside: CheckRun[], outside: CheckRun): string[] | null {
  if (!inside.every(isRed) || (isRed(outside) && findDoubt(outside) && !inside.every(({ notFound }) => notFound))) {
    return null;
  }
  const [first = [], ...others] = inside.map(failedIds);
  const known = new Set(failedIds(outside));
  const names = first.filter((id) => !known.has(id) && others.every((ids) => ids.includes(id)));
  if (names.length > 0) return names;
  const isUnread = inside.every((run) => failedIds(run).length === 0);
  return isUnread && !outside.notFound ? [] : null;
}

function problemOf(inside: Round[], outside: Round, { settings }: RunContext): string | undefined {
  const failure = inside.at(-1)?.failure;
  if (outside.failure) return undefined;
  if (failure) {
    return `On the base, setup works only outside the sandbox. If it installs packages, move it to install. Inside the sandbox, ${failure.message}`;
  }
  for (const [index, run] of outside.runs.entries()) {
    if (!run) continue;
    const runs = inside.flatMap((round) => round.runs[index] ?? []);
    const [names, last] = [failsOnlyInside(runs, run), runs.at(-1)];
    if (!names || !last) continue;
    const seen = names.length > 0 ? `${listed(names)} failed` : `it ended: ${oneLine(last.tail.trim().slice(-200))}`;
    return `On the base, "${settings.verify[index]}" does better outside the sandbox than in it, where ${seen} (see ${last.log}).`;
  }
  return undefined;
}

/** In a tree of its own, which no patch has been near. */
async function runOutside({ context, checkTree }: Lab, indexes: number[]): Promise<Round> {
  await checkTree.leave();
  context.progress.info('running the base once outside the sandbox, to see that the sandbox is not the cause');
  const lab = new Lab(context, new CheckTree(context, null, 'outside'));
  try {
    await lab.checkTree.takeFilesOf(checkTree);
    const round = await lab.run({ name: 'base-outside', on: 'base' }, lab.commands(indexes));
    await checkTree.takeFilesOf(lab.checkTree);
    return round;
  } finally {
    await lab.checkTree.leave();
    await removeTree(path.dirname(lab.checkTree.tree.dir), 0);
  }
}

async function compare(lab: Lab, first: Round, indexes: number[]) {
  const { context } = lab;
  const outside = await runOutside(lab, indexes);
  if (!problemOf([first], outside, context)) return { round: first, outside };
  // It may have been a flake, or have lacked a download that the run outside has now made.
  const round = await lab.run({ name: 'base', on: 'base' }, lab.commands(lab.base.upTo([Infinity])));
  return { round, outside, problem: problemOf([first, round], outside, context) };
}

/** Call it once the base is measured. Throws a SandboxFault, or leaves a base whose failures are its own. */
export async function ruleOutSandbox(lab: Lab): Promise<void> {
  const { context, base } = lab;
  const first = await base.measure();
  const red = first.failure ? [Infinity] : base.unconfirmed;
  // The base's install is not in the sandbox.
  const installFailed = context.settings.install.includes(first.failure?.command ?? '');
  if (!lab.checkTree.sandboxed || red.length === 0 || installFailed) return;
  const key = ['sandbox faults', context.base, first];
  const measure = async () => ({ ...(await compare(lab, first, base.upTo(red))), out: context.out });
  const { out, round, outside, problem } = await context.job.once(key, context.signal, measure);
  await takeLogOf(round.failure, context);
  for (const run of [...round.runs, ...outside.runs]) if (run) await copyLog(run.log, out, context.out);
  if (problem) throw new SandboxFault(problem);
  base.first = round;
  // The run outside has shown the failures a second time.
  base.confirmWith(outside, base.unconfirmed);
}
