import { appendFileSync } from 'node:fs';
import path from 'node:path';
import { messageOf } from '../system/errors.ts';
import { removeTree } from '../system/remove.ts';
import type { CheckRun } from '../verdict/facts.ts';
import { judge } from '../verdict/judge.ts';
import { listed, Refusal } from '../verdict/reasons.ts';
import { refuseBrokenSetup, refuseMissingChecks, warnOfRedBase } from '../verify/baseline.ts';
import { CheckTree } from '../verify/check-tree.ts';
import type { Site } from '../verify/site.ts';
import { Verifier } from '../verify/verifier.ts';
import type { Agent } from '../worker/agent.ts';
import { writeBrief } from '../worker/brief.ts';
import { prepareCodexAgent } from '../worker/codex-agent.ts';
import { commandAgent } from '../worker/command-agent.ts';
import { writeRepair } from '../worker/repair.ts';
import { watchScope } from '../worker/scope-watch.ts';
import { Worktree } from '../worker/worktree.ts';
import { uncommittedFiles } from '../workspace/caller-checkout.ts';
import type { ActiveRun } from './active-run.ts';
import { type Attempt, Attempts } from './attempts.ts';
import { captureTurn, type EndedTurn, workerFacts } from './capture-turn.ts';
import type { Checkpoint } from './checkpoint.ts';
import { codexFor, requireSandbox } from './open-site.ts';
import { FILES } from './run-folder.ts';

export interface Assignment {
  prompt: string;
  context?: string;
  /** Another job gives the verdict. Checks here only steer the worker. */
  handsOn: boolean;
}

interface Ready {
  agent: Agent;
  verifier: Verifier | null;
  baseline: CheckRun[];
}

async function measureBaseline(site: Site, verifier: Verifier, handsOn: boolean): Promise<Omit<Ready, 'agent'>> {
  const { settings } = site;
  if (settings.baseline !== 'before' || settings.sandbox === 'read-only') return { verifier, baseline: [] };
  const round = await verifier.baseline();
  await verifier.checkTree.leave();
  const missing = round.runs.some((run) => run.notFound);
  if (handsOn && verifier.checkTree.sandboxed && !settings.verifySandbox && round.failure) {
    site.progress.warn(
      `In the sandbox, ${round.failure.message} No check will steer the worker; the verify job runs them.`,
    );
    return { verifier: null, baseline: [] };
  }
  refuseBrokenSetup(round.failure, settings);
  if (missing) refuseMissingChecks(round.runs, settings);
  warnOfRedBase(round, site);
  return { verifier, baseline: round.runs };
}

/** All that can refuse the run before a token is spent. The steps are independent, so they overlap. */
async function prepare(
  run: ActiveRun,
  site: Site,
  worktree: Worktree,
  confined: boolean,
  handsOn: boolean,
): Promise<Ready> {
  const { workerCommand, sandbox } = site.settings;
  const checkedOut = run.track(worktree.checkOut());
  const codex = !workerCommand || confined ? await codexFor(site) : '';
  const probed = run.track(
    confined || (codex && sandbox !== 'danger-full-access') ? requireSandbox(run, site, codex) : Promise.resolve(),
  );
  const verifier = new Verifier(site, new CheckTree(site, confined ? codex : null));
  const [agent, measured] = await Promise.all([
    workerCommand ? commandAgent(site, workerCommand) : run.track(prepareCodexAgent(site, codex)),
    run.track((confined ? probed : Promise.resolve()).then(() => measureBaseline(site, verifier, handsOn))),
    probed,
    checkedOut,
  ]);
  return { agent, ...measured };
}

/** An unsandboxed worker can write to the caller's checkout, where no patch would see it. */
async function watchCheckout(run: ActiveRun, site: Site): Promise<() => Promise<void>> {
  const { workerCommand, sandbox } = site.settings;
  const list = async () =>
    [...(await uncommittedFiles(site.store))].filter(([file]) => !isOurs(run, path.join(site.store.source.root, file)));
  const before = new Map(await list());
  if (before.size > 0)
    site.progress.info(`uncommitted in the checkout, so not in the base: ${listed([...before.keys()], 3)}`);
  return async () => {
    if (!workerCommand && sandbox !== 'danger-full-access' && site.writable.length === 0) return;
    const after = new Map(await list());
    const changed = [...new Set([...before.keys(), ...after.keys()])].filter(
      (file) => before.get(file) !== after.get(file),
    );
    const notes = run.facts.notes.filter(({ code }) => code !== 'checkout-modified');
    const message = `The caller's checkout changed while the worker ran: ${listed(changed)}. That is not in the patch.`;
    if (changed.length > 0) run.update({ notes: [...notes, { code: 'checkout-modified', message }] });
  };
}

const isOurs = (run: ActiveRun, file: string): boolean =>
  [run.out, run.registry.dir].some((dir) => file.startsWith(`${dir}/`));

/** The worker's turns, each captured and checked, until one is good or none is left. */
export async function work(run: ActiveRun, site: Site, checkpoint: Checkpoint, assignment: Assignment): Promise<void> {
  const { settings, progress } = site;
  const { handsOn } = assignment;
  const worktree = new Worktree(site);
  const { agent, verifier, baseline } = await prepare(run, site, worktree, checkpoint.confined, handsOn);
  const [{ env, start }, noteCheckoutChanges] = await worktree
    .setUp()
    .then(async (ready) => [ready, await watchCheckout(run, site)] as const);
  const brief = writeBrief(assignment.prompt, assignment.context, settings, baseline);
  const attempts = new Attempts(run, site);
  let [repair, durationMs]: [string | null, number] = [null, 0];

  for (let number = 1; ; number++) {
    site.signal.throwIfAborted();
    appendFileSync(path.join(site.out, FILES.prompt), site.redactor.text(repair ? `\n${repair}` : brief));
    const startedMs = Date.now();
    run.saveCheckpoint({ ...checkpoint, turn: { number, start, startedMs } });
    progress.step('worker', settings.attempts > 1 ? `attempt ${number} of ${settings.attempts}` : undefined);
    const scope = await watchScope(worktree.tree, site);
    const turn = await agent({ brief, repair, env, timeoutMs: settings.timeout - durationMs, onActivity: scope.look });
    await scope.stop();
    durationMs += Date.now() - startedMs;
    progress.info(turn.fault ? `${turn.ending}: ${turn.fault.slice(0, 300)}` : turn.ending);

    const ended: EndedTurn = { turn, number, durationMs, start, patchFile: attempts.patchFileOf(number) };
    if (attempts.isEmpty) run.facts = { ...run.facts, ...workerFacts(ended) };
    let attempt: Attempt;
    try {
      attempt = await captureTurn(run, site, worktree, ended);
    } catch (error) {
      if (!run.facts.capture?.patch) throw error;
      return progress.warn(`Attempt ${number} could not be captured, so an earlier one stands: ${messageOf(error)}`);
    }
    attempts.add(attempt);
    run.saveCheckpoint(checkpoint);
    await noteCheckoutChanges();
    if (turn.launchFailed && !run.facts.capture?.patch) {
      throw new Refusal('launch-failed', `The worker could not be started: ${turn.fault}`);
    }

    const spent = (turn.usage?.totalTokens ?? 0) >= (settings.maxTokens ?? Infinity);
    const isLast = number === settings.attempts || durationMs >= settings.timeout || spent;
    await worktree.setAside();
    if (isLast) void run.track(removeTree(worktree.layout.aside, 0));
    try {
      site.signal.throwIfAborted();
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
