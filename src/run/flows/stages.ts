// The flow of each stage.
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
import { afterSetupOnce, keepingPatches } from '../context.ts';
import type { EarlierRun } from '../earlier-work.ts';
import { finish } from '../finish.ts';
import type { NewRun, Run } from '../lifecycle.ts';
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

type Stage = (started: NewRun, request: StageRequest) => Promise<Partial<Task>>;

/** Stages that are steps of one job share its `setup-once`, through the runner's folder. */
const jobDirOf = ({ stage, env }: RunRequest) => (stage === 'all' || stage === 'judge' ? undefined : env.RUNNER_TEMP);

function noteExposure({ folder, settings }: NewRun, { layers }: RunRequest): void {
  if (settings.hiddenVerify.length === 0 || isSandboxed(resolveSettings(layers, 'work').settings)) return;
  const message = 'The worker ran without a sandbox, so nothing kept it from reading the hidden checks.';
  folder.note({ code: 'hidden-checks-exposed', message });
}

/** For a stage without a worker. */
async function readyToCheck(opened: Run, request: RunRequest): Promise<Lab> {
  const run = await afterSetupOnce(opened, jobDirOf(request));
  const lab = await openLab(run, confinesChecks(run.settings, request));
  await dropSudo(run);
  if (request.baseline?.runs.length) lab.base.first = request.baseline;
  return lab;
}

const produceWork: Stage = async (started, request) => {
  lockTask(started, request.source);
  void started.track(startCodexEarly(started, started.job));
  const run = await openBase(started, request, request.source);
  return keepingPatches(run, async () => work(await afterSetupOnce(run, jobDirOf(request)), request, request.earlier));
};

const all: Stage = (started, request) => {
  noteExposure(started, request);
  return produceWork(started, request);
};

const baseline: Stage = async (started, request) => {
  const lab = await readyToCheck(await openBase(started, request, request.source), request);
  const round = (await measureBaseline(lab)) ?? { failure: null, runs: [] };
  acceptBaseline(lab.context, round);
  request.onBaseline(started.redactor.data(round));
  return { final: false };
};

function verifyCandidates(run: Run, request: RunRequest): Promise<Partial<Task>> {
  return keepingPatches(run, async () => {
    const { remote, stage, context: background } = request;
    const lab = await readyToCheck(run, request);
    // The verify stage runs the patch's code outside the sandbox, so it must work without the key.
    const options = { remote, background, ...(stage === 'verify' && { mayAsk: false }) };
    await finish(run, lab, remote, new SecondOpinion(run, lab, options));
    return {};
  });
}

const verify: Stage = async (started, request) => {
  noteExposure(started, request);
  return verifyCandidates(
    await openBase(started, request, request.source, { known: started.folder.task.base }),
    request,
  );
};

async function takeCheckout(started: NewRun, request: StageRequest): Promise<Run> {
  const run = await openBase(started, request, request.source, { adjust: forkPoint });
  const { folder, settings } = run;
  folder.put(await checkoutCandidate(run));
  if (!settings.taskId && !folder.task.prompt && !request.asker) {
    folder.update({ run: { ...folder.task.run, task: await nameByWork(run, folder.verdict) } });
    run.register();
  }
  return run;
}

async function takeEarlierPatch(started: NewRun, request: StageRequest, earlier: EarlierRun): Promise<Run> {
  const { folder, settings } = started;
  const { base, reasons, run: first } = earlier.verdict;
  const run = await openBase(started, request, request.source, { known: settings.base ? undefined : base });
  const notes = reasons.filter(({ code }) => code === 'hidden-checks-exposed');
  folder.update({ notes, run: { ...folder.task.run, judgedFrom: first.id } });
  folder.put(await earlierCandidate(run, earlier, request.remote));
  return run;
}

function takeWork(started: NewRun, request: StageRequest): Promise<Run> {
  const { earlier, earlierWork, source } = request;
  if (earlier) return takeEarlierPatch(started, request, earlier);
  return earlierWork ? takeCommit(started, request, source, earlierWork.to) : takeCheckout(started, request);
}

const judge: Stage = async (started, request) => {
  const run = await takeWork(started, request);
  await requireWanted(run.settings, run.folder.task.run, request);
  return verifyCandidates(run, request);
};

/** The plan job has admitted a task that runs in stages. */
export const STAGES: Record<RunRequest['stage'], Stage> = { all, judge, baseline, work: produceWork, verify };
