// The flow of each stage.
import { resolveSettings } from '../../settings/resolve.ts';
import type { Task } from '../../verdict/task.ts';
import type { Lab } from '../../verify/lab.ts';
import { isSandboxed } from '../../worker/agent.ts';
import { dropSudo } from '../../worker/drop-sudo.ts';
import { startCodexEarly } from '../../worker/ready.ts';
import { requireWanted } from '../admit.ts';
import { confinesChecks, measureBaseline, openLab } from '../checks.ts';
import { afterSetupOnce } from '../context.ts';
import { finish } from '../finish.ts';
import type { NewRun, Run } from '../lifecycle.ts';
import { keepingPatches } from '../observations.ts';
import { lockTask, openBase, type StageRequest } from '../opening.ts';
import type { RunRequest } from '../request.ts';
import { SecondOpinion } from '../second-opinion.ts';
import { takeWork } from './judge.ts';
import { work } from './work.ts';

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
  if (request.stage === 'all') noteExposure(started, request);
  lockTask(started, request.source);
  void started.track(startCodexEarly(started, started.job));
  const run = await openBase(started, request);
  return keepingPatches(run, async () => work(await afterSetupOnce(run, jobDirOf(request)), request));
};

const baseline: Stage = async (started, request) => {
  const lab = await readyToCheck(await openBase(started, request), request);
  request.onBaseline(started.redactor.data(await measureBaseline(lab)));
  return { final: false };
};

function verifyCandidates(run: Run, request: RunRequest): Promise<Partial<Task>> {
  return keepingPatches(run, async () => {
    const lab = await readyToCheck(run, request);
    await finish(run, lab, new SecondOpinion(run, lab, request));
    return {};
  });
}

const verify: Stage = async (started, request) => {
  noteExposure(started, request);
  return verifyCandidates(await openBase(started, request, { known: started.folder.task.base }), request);
};

const judge: Stage = async (started, request) => {
  const run = await takeWork(started, request);
  await requireWanted(run.settings, run.folder.task.run, request);
  return verifyCandidates(run, request);
};

/** The plan job has admitted a task that runs in stages. */
export const STAGES = { all: produceWork, judge, baseline, work: produceWork, verify };
