// The flow of each stage.
import type { RunContext } from '../../commands/context.ts';
import { resolveSettings } from '../../settings/resolve.ts';
import type { Task } from '../../verdict/task.ts';
import type { Round } from '../../verify/baseline.ts';
import type { Lab } from '../../verify/lab.ts';
import { isSandboxed } from '../../worker/agent.ts';
import { dropSudo } from '../../worker/drop-sudo.ts';
import { startCodexEarly } from '../../worker/ready.ts';
import { forkPoint } from '../../workspace/capture/caller-checkout.ts';
import type { Source } from '../../workspace/source.ts';
import { requireWanted } from '../admit.ts';
import { acceptBaseline, confinesChecks, measureBaseline, openLab } from '../checks.ts';
import { afterSetupOnce, withinContext } from '../context.ts';
import type { EarlierRun } from '../earlier-work.ts';
import { finish } from '../finish.ts';
import type { Run } from '../lifecycle.ts';
import { lockTask, openBase } from '../opening.ts';
import type { RunRequest } from '../request.ts';
import { SecondOpinion } from '../second-opinion.ts';
import { takeCommit } from './commit.ts';
import { checkoutCandidate, earlierCandidate, nameByWork } from './judge.ts';
import { work } from './work.ts';

export interface StageRequest extends RunRequest {
  source: Source;
  earlier: EarlierRun | null;
  onBaseline(round: Round): void;
}

type Stage = (run: Run, request: StageRequest) => Promise<Partial<Task>>;

/** Stages that are steps of one job share its `setup-once`, through the runner's folder. */
const jobDirOf = ({ stage, env }: RunRequest) => (stage === 'all' || stage === 'judge' ? undefined : env.RUNNER_TEMP);

function noteExposure({ folder, settings }: Run, { layers }: RunRequest): void {
  if (settings.hiddenVerify.length === 0 || isSandboxed(resolveSettings(layers, 'work').settings)) return;
  const message = 'The worker ran without a sandbox, so nothing kept it from reading the hidden checks.';
  folder.note({ code: 'hidden-checks-exposed', message });
}

/** For a stage without a worker. */
async function readyToCheck(run: Run, opened: RunContext, request: RunRequest): Promise<Lab> {
  const context = await afterSetupOnce(opened, jobDirOf(request));
  const lab = await openLab(run, context, confinesChecks(run.settings, request));
  await dropSudo(context);
  if (request.baseline?.runs.length) lab.base.first = request.baseline;
  return lab;
}

const produceWork: Stage = async (run, request) => {
  lockTask(run, request.source);
  void run.track(startCodexEarly({ ...run, out: run.folder.out }, run.job));
  const opened = await openBase(run, request, request.source);
  return withinContext(run, opened, async () =>
    work(run, await afterSetupOnce(opened, jobDirOf(request)), request, request.earlier),
  );
};

const all: Stage = async (run, request) => {
  await requireWanted(run.settings, run.folder.task.run, request);
  noteExposure(run, request);
  return produceWork(run, request);
};

const baseline: Stage = async (run, request) => {
  const lab = await readyToCheck(run, await openBase(run, request, request.source), request);
  const { context } = lab;
  const round = (await measureBaseline(context, lab)) ?? { failure: null, runs: [] };
  acceptBaseline(context, round);
  request.onBaseline(run.redactor.data(round));
  return { final: false };
};

function verifyCandidates(run: Run, opened: RunContext, request: RunRequest): Promise<Partial<Task>> {
  return withinContext(run, opened, async () => {
    const { remote, stage, context: background } = request;
    const lab = await readyToCheck(run, opened, request);
    // The verify stage runs the patch's code outside the sandbox, so it must work without the key.
    await finish(
      run,
      lab,
      remote,
      new SecondOpinion(run, lab, { remote, background, ...(stage === 'verify' && { mayAsk: false }) }),
    );
    return {};
  });
}

const verify: Stage = async (run, request) => {
  noteExposure(run, request);
  return verifyCandidates(run, await openBase(run, request, request.source, { known: run.folder.task.base }), request);
};

async function takeCheckout(run: Run, request: StageRequest): Promise<RunContext> {
  const { folder, settings } = run;
  const context = await openBase(run, request, request.source, { adjust: forkPoint });
  folder.put(await checkoutCandidate(run, context));
  if (!settings.taskId && !folder.task.prompt && !request.asker) {
    folder.update({ run: { ...folder.task.run, task: await nameByWork(context, folder.verdict) } });
    run.register();
  }
  return context;
}

async function takeEarlierPatch(run: Run, request: StageRequest, earlier: EarlierRun): Promise<RunContext> {
  const { folder, settings } = run;
  const { base, reasons, run: first } = earlier.verdict;
  const context = await openBase(run, request, request.source, { known: settings.base ? undefined : base });
  const notes = reasons.filter(({ code }) => code === 'hidden-checks-exposed');
  folder.update({ notes, run: { ...folder.task.run, judgedFrom: first.id } });
  folder.put(await earlierCandidate(context, earlier, request.remote));
  return context;
}

function takeWork(run: Run, request: StageRequest): Promise<RunContext> {
  const { earlier, earlierWork, source } = request;
  if (earlier) return takeEarlierPatch(run, request, earlier);
  return earlierWork ? takeCommit(run, request, source, earlierWork.to) : takeCheckout(run, request);
}

const judge: Stage = async (run, request) => {
  const context = await takeWork(run, request);
  await requireWanted(run.settings, run.folder.task.run, request);
  return verifyCandidates(run, context, request);
};

/** The plan job has admitted a task that runs in stages. */
export const STAGES: Record<RunRequest['stage'], Stage> = { all, judge, baseline, work: produceWork, verify };
