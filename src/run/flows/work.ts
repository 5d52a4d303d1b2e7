// A run: each worker's turns are produced, measured and judged until one is good or none is left.
import { appendFileSync } from 'node:fs';
import type { RunContext } from '../../commands/context.ts';
import { judgeAlone } from '../../judge/choose.ts';
import { preparesTree } from '../../settings/command-lines.ts';
import { FILES, pageIn } from '../../state/run-folder.ts';
import { messageOf } from '../../system/errors.ts';
import { reworded } from '../../system/progress.ts';
import { removeTree } from '../../system/remove.ts';
import { Refusal } from '../../verdict/reasons.ts';
import type { Task } from '../../verdict/task.ts';
import type { Round } from '../../verify/baseline.ts';
import type { Lab } from '../../verify/lab.ts';
import { factsOf } from '../../verify/probes/index.ts';
import { SandboxFault } from '../../verify/sandbox-faults.ts';
import { type Agent, isSandboxed } from '../../worker/agent.ts';
import { paragraphs, writeBrief } from '../../worker/brief.ts';
import { dropSudo } from '../../worker/drop-sudo.ts';
import { produce } from '../../worker/produce.ts';
import { readyAgent } from '../../worker/ready.ts';
import { writeRepair } from '../../worker/repair.ts';
import { describeProject } from '../../worker/sandbox-terms.ts';
import { Worktree } from '../../worker/worktree.ts';
import { autofix } from '../autofix.ts';
import { watchCheckout } from '../checkout-watch.ts';
import { confinesChecks, measureBaseline, openLab, openSandbox } from '../checks.ts';
import { type Start, startOf } from '../earlier-work.ts';
import { finish } from '../finish.ts';
import type { Run } from '../lifecycle.ts';
import { measureAndRecord } from '../observations.ts';
import type { StageRequest } from '../opening.ts';
import type { RunRequest } from '../request.ts';
import { SecondOpinion } from '../second-opinion.ts';

/** What the workers of a run share. */
interface Team {
  brief: string;
  images?: string[];
  lab: Lab;
  /** False where no check here could steer the worker. */
  runsChecks: boolean;
  /** Another job measures the work, so checks here only steer the worker and choose among its attempts. */
  handsOver: boolean;
  startCommit?: string;
  opinion: SecondOpinion;
}

interface Member {
  context: RunContext;
  worktree: Worktree;
  agent: Agent;
  prepared: Awaited<ReturnType<Worktree['setUp']>>;
}

/** Gives a fault of this worker's own, which matters only if no other work is left. */
async function takeTurns(run: Run, { context, worktree, agent, prepared }: Member, team: Team): Promise<unknown> {
  const { folder, settings } = run;
  const { worker: workerNumber, signal } = context;
  const { brief, images, startCommit } = team;
  const isBudgetSpent = run.budget.meter();
  let [spentMs, env] = [0, prepared.env];
  let repair = null as string | null;

  for (let number = 1; ; number++) {
    signal.throwIfAborted();
    if (repair) appendFileSync(pageIn(context.out, FILES.prompt), context.redactor.text(`\n${repair}`));
    const attempt = { number, start: prepared.start, startCommit };
    folder.openTurn({ ...attempt, workerNumber, startedMs: Date.now() });
    const produced = await produce(context, agent, {
      ...{ ...attempt, brief, images, repair, env, spentMs },
      isBudgetSpent,
      onEnded: (worker) => folder.turnEnded(worker),
    }).catch((fault) => ({ fault }));
    if ('fault' in produced) return produced.fault;
    const { candidate: captured, turn } = produced;
    folder.put(captured);
    if (turn.launchFailed && !captured.patchFile)
      return new Refusal('launch-failed', `The worker could not be started: ${turn.fault}`);

    spentMs = captured.worker?.durationMs ?? 0;
    const overBudget = isBudgetSpent(turn.usage?.totalTokens ?? 0);
    const isLast = number === settings.attempts || spentMs >= settings.timeout || overBudget;
    await worktree.setAside();
    if (isLast) void run.track(removeTree(worktree.layout.aside, 0));
    signal.throwIfAborted();
    const candidate = await autofix(run, team.lab, captured);
    const nothingToSteer = team.handsOver && isLast && !candidate.parent && !settings.secondOpinion.includes('review');
    await measureAndRecord(run, team.lab, candidate, team.runsChecks && !nothingToSteer).catch((error) => {
      warnOfUnsteeredWork(context, error, team.handsOver);
      team.runsChecks = false;
      return measureAndRecord(run, team.lab, candidate, false);
    });
    await team.opinion.apply(candidate, team.runsChecks && !nothingToSteer);

    const reviewed = folder.candidate(candidate.id);
    const { verdict, evidence } = judgeAlone(folder.state, reviewed);
    const mayGoOn = !isLast && !isBudgetSpent(0);
    repair = mayGoOn ? writeRepair(verdict, factsOf(folder.task, reviewed, evidence ?? []), turn, settings) : null;
    if (!repair) return undefined;
    env = await worktree.bringBack();
  }
}

/** The base's failures, for the brief, and whether the checks can steer the worker. */
async function firstRound(lab: Lab, request: RunRequest): Promise<{ runs: Round['runs']; runsChecks: boolean }> {
  const { context } = lab;
  const { settings } = context;
  const given = request.baseline?.runs;
  if (given && settings.attempts === 1 && !settings.secondOpinion.includes('review'))
    return { runs: given, runsChecks: false };
  try {
    const round = await measureBaseline(lab);
    return { runs: given ?? round.runs, runsChecks: true };
  } catch (error) {
    warnOfUnsteeredWork(context, error, request.stage === 'work');
    return { runs: given ?? [], runsChecks: false };
  }
}

/** Checks that need to be outside the sandbox are no fault where the verify job runs them so. Other errors go on. */
function warnOfUnsteeredWork({ settings, progress }: RunContext, error: unknown, handsOver: boolean): void {
  if (!(error instanceof SandboxFault) || !handsOver || settings.verifySandbox) throw error;
  progress.warn(`${error.problem} No check will steer the worker; the verify job runs them.`);
}

/** All that can refuse the run before a token is spent. The steps are independent, so they overlap. */
async function prepare(run: Run, lab: Lab, request: RunRequest, start: Start) {
  const { settings } = run;
  // A lone worker can then start in the baseline's files, while a new tree for the checks is written behind it.
  const inherits = isSandboxed(settings) && !preparesTree(settings) && settings.candidates === 1;
  const first = run.track(firstRound(lab, request));
  const confinesEarlierWork = start.commit && preparesTree(settings) && confinesChecks(settings, request);
  const confine = confinesEarlierWork ? await openSandbox(run) : null;
  const ready = async (number: number) => {
    const progress = settings.candidates > 1 ? reworded(run.progress, (text) => `[${number}] ${text}`) : run.progress;
    const own = { ...run, worker: number, progress };
    const worktree = start.commit
      ? new Worktree({ ...own, base: start.commit }, { base: own.base, confine })
      : new Worktree(own);
    const checkOut = async () =>
      worktree.checkOut(
        inherits
          ? { pristine: await first.then(() => lab.checkTree.giveFilesTo(worktree.tree)) }
          : { inBackground: true },
      );
    const [readied] = await Promise.all([run.track(readyAgent(own)), run.track(checkOut()), first]);
    for (const note of readied.notes) run.folder.note(note);
    return { ...readied, context: own, worktree };
  };
  const readied = await Promise.all(
    Array.from({ length: settings.candidates }, (_, index) => run.track(ready(index + 1))),
  );
  const members: Member[] = [];
  for (const member of readied) members.push({ ...member, prepared: await member.worktree.setUp() });
  if (inherits && settings.verify.length > 0) void run.track(lab.checkTree.tidy());
  return { members, ...(await first), network: readied[0]?.network ?? settings.network };
}

export async function work(run: Run, request: StageRequest): Promise<Partial<Task>> {
  const { folder, settings } = run;
  const handsOver = request.stage === 'work';
  const start = await startOf(run, request, request.earlier);
  const lab = await openLab(run, confinesChecks(settings, request));
  const { members, runs, runsChecks, network } = await prepare(run, lab, request, start);
  await dropSudo(run);

  const { images } = request;
  const screenshots = images?.length ? `Screenshots that came with the task: ${images.join(', ')}` : '';
  const task = paragraphs(folder.task.prompt, start.instructions);
  const background = paragraphs(request.context, screenshots, start.background);
  const known = { baseline: runs, project: await describeProject(run) };
  const brief = writeBrief(task, background, { ...settings, network }, known);
  appendFileSync(pageIn(run.out, FILES.prompt), run.redactor.text(brief));
  const opinion = new SecondOpinion(run, lab, request);
  const team = { brief, images, lab, runsChecks, handsOver, startCommit: start.commit, opinion };

  const noteCheckoutChanges = await watchCheckout(run);
  opinion.begin();
  // Each worker gets as far as its capture, whatever becomes of the others.
  const ended = await Promise.allSettled(
    members.map((member) => takeTurns(run, member, team).finally(() => member.worktree.stopServers())),
  );
  await opinion.end();
  await noteCheckoutChanges();
  const { candidates } = folder.state;
  for (const result of ended) {
    if (result.status === 'rejected') throw result.reason;
    if (result.value && !candidates.some(({ patchFile }) => patchFile)) throw result.value;
    if (result.value)
      run.progress.warn(`A turn left nothing to judge, so other work stands: ${messageOf(result.value)}`);
  }

  if (!handsOver) await finish(run, lab, opinion);
  else if (candidates.some(({ patchFile, capture }) => patchFile && !capture.holdsSecret)) {
    folder.handOver();
    return { final: false };
  }
  return {};
}
