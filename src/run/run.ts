import path from 'node:path';
import { mergeLayers, resolveSettings } from '../settings/resolve.ts';
import { readVerdict } from '../state/run-folder.ts';
import { messageOf } from '../system/errors.ts';
import { SharedJob } from '../system/shared-job.ts';
import { NOT_STARTED, newTask } from '../verdict/task.ts';
import type { Round } from '../verify/baseline.ts';
import { type Claim, claimFolder } from './claim-folder.ts';
import { type EarlierRun, inheriting, readEarlierRun } from './earlier-work.ts';
import { STAGES } from './flows/stages.ts';
import { handedOver, wasCutOff } from './flows/take-over.ts';
import { standingReasons, whatIsGone } from './forgetting.ts';
import { conduct } from './lifecycle.ts';
import { newRun } from './naming.ts';
import { announce, identify } from './opening.ts';
import type { RunRequest, RunResult } from './request.ts';
import { reuseExam } from './second-opinion.ts';
import { writeTranscript } from './transcript.ts';

const hasWorker = ({ stage }: RunRequest): boolean => stage === 'all' || stage === 'work';

/** The request with the settings of the run that it takes up, if any. */
async function withEarlierRun(request: RunRequest): Promise<{ request: RunRequest; earlier: EarlierRun | null }> {
  const continued = hasWorker(request) && mergeLayers(request.layers)['continue-from'];
  const from = request.from ?? (continued ? { run: continued, inherit: true } : undefined);
  if (!from) return { request, earlier: null };
  try {
    const earlier = await readEarlierRun(from.run, request);
    if (!from.inherit) return { request, earlier };
    const layers = inheriting(request.layers, earlier);
    // A work job is not told every setting.
    const gone = request.stage === 'work' ? [] : whatIsGone(earlier, resolveSettings(layers, 'work').settings, request);
    return { request: { ...request, layers, problems: [...(request.problems ?? []), ...gone] }, earlier };
  } catch (error) {
    return { request: { ...request, problems: [...(request.problems ?? []), messageOf(error)] }, earlier: null };
  }
}

/** One task, from settings to verdict. It never throws and publishes nothing. */
export async function runTask(asked: RunRequest): Promise<RunResult> {
  const { request: given, earlier } = await withEarlierRun(asked);
  const { settings, problems } = resolveSettings(given.layers, hasWorker(given) ? 'work' : 'judge');
  const request = { ...given, problems: [...(given.problems ?? []), ...problems] };
  const { stage, env } = request;
  const takesOver = stage === 'verify' ? request.out : undefined;
  const handed = takesOver ? await readVerdict(takesOver).catch(() => null) : null;
  if (takesOver && handed?.final && !wasCutOff(handed))
    return { verdict: handed, out: path.resolve(takesOver), settings };

  const identity = newRun(settings, request);
  const claim: Claim = takesOver ? { out: path.resolve(takesOver) } : claimFolder(request.out, identity.id, env);
  const job = request.job ?? new SharedJob();
  let baseline: Round | undefined;
  const record = { id: identity.id, out: claim.out, repo: path.resolve(request.repo) };
  const task = newTask(identity, settings, stage === 'judge' ? null : NOT_STARTED);
  const state = { task, candidates: [], evidence: {} };
  const beginning = { ...request, settings, job, record, state, awaitRemoval: Boolean(request.job) };
  const result = await conduct(beginning, async (run) => {
    if (claim.lock) run.hold(claim.lock);
    if (takesOver) run.folder.change(await handedOver(claim.out, settings));
    const movedTo = announce(run, claim);
    if (claim.refusal) throw claim.refusal;
    const moved = earlier?.dir === claim.out && movedTo ? { ...earlier, dir: movedTo } : earlier;
    const source = await identify(run, request);
    const examined = request.examined ?? earlier;
    if (examined) reuseExam(run, examined);
    const admitted = { ...request, source, earlier: moved, onBaseline: (round: Round) => (baseline = round) };
    const end = await STAGES[stage](run, admitted).finally(() => hasWorker(request) && writeTranscript(run));
    for (const reason of earlier ? standingReasons(earlier, run.folder.verdict) : []) run.folder.note(reason);
    return end;
  });
  if (!request.job) await job.close();
  return { ...result, baseline };
}
