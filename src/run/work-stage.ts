import { appendFileSync } from 'node:fs';
import path from 'node:path';
import type { RunContext } from '../commands/context.ts';
import { messageOf } from '../system/errors.ts';
import { removeTree } from '../system/remove.ts';
import { judge } from '../verdict/judge.ts';
import { Refusal } from '../verdict/reasons.ts';
import { isSandboxed } from '../worker/agent.ts';
import { writeBrief } from '../worker/brief.ts';
import { writeRepair } from '../worker/repair.ts';
import { watchScope } from '../worker/scope-watch.ts';
import { Worktree } from '../worker/worktree.ts';
import type { ActiveRun } from './active-run.ts';
import { type Attempt, Attempts } from './attempts.ts';
import { captureTurn, type EndedTurn, workerFacts } from './capture-turn.ts';
import { lookAtCheckout, noteCheckoutChanges } from './checkout-watch.ts';
import type { Checkpoint } from './checkpoint.ts';
import { prepare } from './preparation.ts';
import { FILES } from './run-folder.ts';

export interface Assignment {
  prompt: string;
  context?: string;
  /** Another job gives the verdict. Checks here only steer the worker. */
  handsOn: boolean;
}

/** The worker's turns, each captured and checked, until one is good or none is left. */
export async function work(
  run: ActiveRun,
  context: RunContext,
  checkpoint: Checkpoint,
  assignment: Assignment,
): Promise<void> {
  const { settings, progress } = context;
  const { handsOn } = assignment;
  const worktree = new Worktree(context);
  const { agent, verifier, baseline } = await prepare(run, context, worktree, checkpoint.confined, handsOn);
  const { env, start } = await worktree.setUp();
  const looked = run.track(lookAtCheckout(run, context));
  const checkoutBefore = isSandboxed(settings) && context.writable.length === 0 ? null : await looked;
  const brief = writeBrief(assignment.prompt, assignment.context, settings, baseline);
  const attempts = new Attempts(run, context);
  let [repair, durationMs]: [string | null, number] = [null, 0];

  for (let number = 1; ; number++) {
    context.signal.throwIfAborted();
    appendFileSync(path.join(context.out, FILES.prompt), context.redactor.text(repair ? `\n${repair}` : brief));
    const startedMs = Date.now();
    run.saveCheckpoint({ ...checkpoint, turn: { number, start, startedMs } });
    progress.step('worker', settings.attempts > 1 ? `attempt ${number} of ${settings.attempts}` : undefined);
    if (verifier && isSandboxed(settings) && settings.verify.length > 0) void run.track(verifier.checkTree.tidy());
    const scope = await watchScope(worktree.tree, context);
    const turn = await agent({ brief, repair, env, timeoutMs: settings.timeout - durationMs, onActivity: scope.look });
    await scope.stop();
    durationMs += Date.now() - startedMs;
    progress.info(turn.fault ? `${turn.ending}: ${turn.fault.slice(0, 300)}` : turn.ending);

    const ended: EndedTurn = { turn, number, durationMs, start, patchFile: attempts.patchFileOf(number) };
    if (attempts.isEmpty) run.facts = { ...run.facts, ...workerFacts(ended) };
    let attempt: Attempt;
    try {
      // Ctrl-C at a terminal also reaches the git that is capturing, so one failure is not the last word.
      const capture = () => captureTurn(run, context, worktree, ended);
      attempt = await capture().catch(capture);
    } catch (error) {
      if (!run.facts.capture?.patch) throw error;
      return progress.warn(`Attempt ${number} could not be captured, so an earlier one stands: ${messageOf(error)}`);
    }
    attempts.add(attempt);
    run.saveCheckpoint({ ...checkpoint, unweighed: number > 1 ? context.redactor.data(attempt) : undefined });
    if (checkoutBefore) await noteCheckoutChanges(run, context, checkoutBefore);
    if (turn.launchFailed && !run.facts.capture?.patch) {
      throw new Refusal('launch-failed', `The worker could not be started: ${turn.fault}`);
    }

    const spent = (turn.usage?.totalTokens ?? 0) >= (settings.maxTokens ?? Infinity);
    const isLast = number === settings.attempts || durationMs >= settings.timeout || spent;
    await worktree.setAside();
    if (isLast) void run.track(removeTree(worktree.layout.aside, 0));
    try {
      context.signal.throwIfAborted();
      await attempts.verify(attempt, handsOn && isLast && number === 1 ? null : verifier);
    } finally {
      attempts.keepBest();
    }
    const facts = attempts.factsOf(attempt);
    repair = isLast ? null : writeRepair(judge(facts), facts, turn, settings);
    if (!repair) return;
    worktree.bringBack();
  }
}
