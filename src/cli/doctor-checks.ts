// `doctor --run-checks`. It is no run: nothing is registered, and only a log that explains a failure is kept.
import { cpSync, existsSync, mkdirSync } from 'node:fs';
import path from 'node:path';
import type { Host } from '../codex/host.ts';
import { Cause } from '../commands/cause.ts';
import type { RunContext } from '../commands/context.ts';
import { settingPath } from '../commands/paths.ts';
import { readyCheckSandbox } from '../commands/sandbox.ts';
import { refuseBrokenSetup } from '../commands/setup.ts';
import { confinesChecks } from '../run/checks.ts';
import { afterSetupOnce, stepVariables, storeDirOf } from '../run/context.ts';
import { childEnvOf } from '../run/lifecycle.ts';
import { knownSecrets } from '../settings/secrets.ts';
import type { Settings } from '../settings/table.ts';
import { newRunId, Registry } from '../state/registry.ts';
import { messageOf } from '../system/errors.ts';
import { stopMarked } from '../system/process/process-tree.ts';
import { Redactor } from '../system/redactor.ts';
import { SharedJob } from '../system/shared-job.ts';
import { casesOf, findDoubt, isRed } from '../verdict/evidence/runs.ts';
import type { CheckRun } from '../verdict/reading.ts';
import { listed } from '../verdict/reasons.ts';
import { refuseMissingChecks } from '../verify/baseline.ts';
import { CheckTree } from '../verify/check-tree.ts';
import { Lab } from '../verify/lab.ts';
import { ruleOutSandbox } from '../verify/sandbox-faults.ts';
import { isSandboxed } from '../worker/agent.ts';
import { withShortTemp } from '../worker/environment.ts';
import { type Rehearsal, rehearseChecks } from '../worker/rehearsal.ts';
import { openSource } from '../workspace/source.ts';
import { Store } from '../workspace/store.ts';
import { ok, type Result, skipped, warning } from './diagnosis.ts';

/** The settings that decide how the checks go. */
const DECISIVE = [
  'base',
  'workingDirectory',
  'install',
  'setup',
  'verify',
  'verifySandbox',
  'network',
  'allowDomains',
  'readablePaths',
  'writablePaths',
] as const;

function describeBase(command: string, run: CheckRun): Result {
  if (!isRed(run)) return ok(`"${command}" passes.`);
  const [doubt, failing] = [findDoubt(run), casesOf(run, 'failed').map(({ id }) => id)];
  const cause = new Cause();
  for (const line of run.tail.split('\n')) cause.add(line);
  const why = failing.length > 0 ? `Failing: ${listed(failing)}` : `It says: ${cause.text(run.tail) || 'nothing'}`;
  const cost = doubt ? ', so a patch that leaves it red is unverified' : '';
  return warning(`"${command}" is red on the base${cost}. ${why}`);
}

/** The verdict does not depend on the worker's sandbox, but the worker cannot try its own work. */
function describeWorkers(command: string, run: CheckRun, worker: Rehearsal | undefined): Result[] {
  const failsMore = (worker?.failed ?? 0) > (run.reading?.counts?.failed ?? Infinity);
  if (!worker?.isRed || (isRed(run) && !failsMore)) return [];
  const remedy = 'See network, allow-domains, readable-paths and writable-paths.';
  return [
    warning(`The worker cannot run "${command}" in its sandbox. ${remedy} It says: ${worker.cause || 'nothing'}`),
  ];
}

/** Measures the base as a run does, and throws what would stop one. Then tries the same as the worker. */
async function measure(context: RunContext): Promise<Result[]> {
  const { settings } = context;
  const confine = confinesChecks(settings, { stage: 'all' }) ? (await readyCheckSandbox(context)).confine : null;
  const lab = new Lab(context, new CheckTree(context, confine));
  lab.base.want([...settings.verify.keys()]);
  await lab.use(() => ruleOutSandbox(lab));
  const { failure, runs } = await lab.base.measure();
  refuseBrokenSetup(failure, settings);
  refuseMissingChecks(runs, settings);
  const rehearsals = isSandboxed(settings) ? await rehearseChecks(context) : [];
  return settings.verify.flatMap((command, index) => {
    const run = runs[index];
    return run ? [describeBase(command, run), ...describeWorkers(command, run, rehearsals[index])] : [];
  });
}

async function tryTask(settings: Settings, repo: string, host: Host): Promise<Result[]> {
  const [source, job, caller] = [await openSource(repo), new SharedJob(), process.env];
  const writable = settings.writablePaths.map((given) => settingPath(given, source.root, caller.HOME));
  for (const folder of writable) mkdirSync(folder, { recursive: true });
  return withShortTemp(async (scratch) => {
    const store = await Store.create(source, storeDirOf(scratch), host.mark);
    const out = path.join(scratch, 'out');
    const context: RunContext = {
      ...{ ...host, settings, store, job, scratch, out, writable },
      base: (await store.pin(settings.base ?? 'HEAD')).sha,
      refs: await store.sharedRefs(),
      keptDir: out,
      installsDir: path.join(scratch, 'installs'),
      reusableDir: path.join(scratch, 'reusable'),
      unreadable: [out],
      role: 'worker',
      worker: 1,
      env: childEnvOf(settings, caller),
      ...stepVariables(settings, caller),
      redactor: new Redactor(knownSecrets(settings, caller)),
    };
    try {
      return await measure(await afterSetupOnce(context));
    } catch (error) {
      if (!existsSync(out)) throw error;
      const kept = new Registry(caller).path('kept', newRunId());
      cpSync(out, kept, { recursive: true });
      throw new Error(`${messageOf(error)} The logs are in ${kept}.`);
    } finally {
      await Promise.all([stopMarked(host.mark, 1000), job.close()]);
    }
  });
}

/** Tasks that prepare and check alike are tried once. */
export async function tryChecks(tasks: Settings[], repo: string, host: Host): Promise<Result[]> {
  const keyOf = (task: Settings) => JSON.stringify(DECISIVE.map((name) => task[name]));
  const wanted = tasks.filter(({ sandbox, verify }) => sandbox !== 'read-only' && verify.length > 0);
  if (wanted.length === 0) return [skipped('There are no checks to run.')];
  const results: Result[] = [];
  for (const task of new Map(wanted.map((each) => [keyOf(each), each])).values()) {
    results.push(...(await tryTask(task, repo, host)));
  }
  return results;
}
