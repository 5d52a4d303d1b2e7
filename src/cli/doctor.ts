import { mkdir, mkdtemp } from 'node:fs/promises';
import path from 'node:path';
import { loadPlan } from '../batch/plan/plan.ts';
import { canReachModel, usersHome } from '../codex/home.ts';
import type { Host } from '../codex/host.ts';
import { findCodex, PINNED_VERSION, versionOf } from '../codex/install.ts';
import { probeSandbox } from '../codex/sandbox.ts';
import { describeEditable, findEditableInstalls } from '../commands/editable.ts';
import { NO_PROFILES } from '../commands/sandbox.ts';
import { forgeAccess, NO_FORGE } from '../github/forge.ts';
import { inert } from '../render/terminal.ts';
import { findInputs } from '../run/admit.ts';
import { describeFinding } from '../settings/file/finding.ts';
import { type Layer, mergeLayers, resolveSettings } from '../settings/resolve.ts';
import { knownSecrets } from '../settings/secrets.ts';
import type { Settings } from '../settings/table.ts';
import { newRunId } from '../state/registry.ts';
import { childEnvironment } from '../system/environment.ts';
import { messageOf } from '../system/errors.ts';
import { gitText } from '../system/git.ts';
import { markOf } from '../system/process/process-tree.ts';
import { removeTree } from '../system/remove.ts';
import { stateDir } from '../system/state-dirs.ts';
import { EXIT_CODES } from '../verdict/outcomes.ts';
import { counted } from '../verdict/reasons.ts';
import { isSandboxed } from '../worker/agent.ts';
import { whyRestricted } from '../worker/policy.ts';
import { findCommit, openSource } from '../workspace/source.ts';
import { cancelSignal, consoleProgress, paint, printJson } from './console.ts';
import { failed, ok, type Result, skipped, warning } from './diagnosis.ts';
import { configuredLayers, type Options } from './flags.ts';

const COLOURS = { ok: 'green', warning: 'yellow', failed: 'red', skipped: 'dim' } as const;

type Diagnosis = { name: string } & Result;

/** A check that throws has failed, and the others still run. */
async function check(name: string, find: () => Promise<Result | Result[]>): Promise<Diagnosis[]> {
  const results = await find().catch((error) => failed(messageOf(error)));
  return [results].flat().map((result) => ({ name, ...result }));
}

async function checkGit(repo: string, { base = 'HEAD' }: Settings): Promise<Result> {
  const source = await openSource(repo);
  const version = await gitText(['--version'], { cwd: source.root });
  const commit = await findCommit(source, base);
  if (commit) return ok(`${version}; ${base} is ${commit.sha.slice(0, 12)}`);
  const remedy = base === 'HEAD' ? 'Commit something first.' : 'Check its spelling, or fetch it first.';
  return failed(`${base} names no commit in ${source.root}. ${remedy}`);
}

async function checkSettings(layers: Layer[], repo: string): Promise<Result[]> {
  const given = mergeLayers(layers);
  // Settings may be checked before there is a task for them.
  const stack = given.prompt || given['prompt-file'] ? layers : [...layers, { prompt: 'Any task.' }];
  const { settings, problems } = resolveSettings(stack, 'work');
  const inputs = await findInputs(settings, { repo, env: process.env, signal: AbortSignal.timeout(60_000) });
  if (inputs.source) problems.push(...inputs.problems);
  if (problems.length > 0) return problems.map(failed);
  if (settings.verify.length || settings.expectFiles.length) return [ok('They can work together.')];
  return [
    warning('With neither verify nor expect-files, every result is unverified. Give a run its checks with --verify.'),
  ];
}

/** Also gives the settings of each task, which decide what else is needed. */
async function checkTaskFile(file: string, layers: Layer[], repo: string) {
  const loaded = await loadPlan({ file: path.resolve(file), layers, repo });
  const results = [
    ...loaded.problems.map((finding) => failed(describeFinding(loaded.file, finding))),
    ...loaded.warnings.map((finding) => warning(describeFinding(loaded.file, finding))),
    ...(loaded.plan ? [ok(`${loaded.file} plans ${counted(loaded.plan.tasks.length, 'task')}.`)] : []),
  ];
  const tasks = loaded.plan?.tasks.map(({ layer }) => resolveSettings([...layers, layer], 'work').settings) ?? [];
  return { results, tasks };
}

async function checkSignIn(codex: string, settings: Settings, repo: string, host: Host): Promise<Result> {
  if (settings.openaiApiKey) return ok('A key is set. It was not tried.');
  if (settings.responsesApiEndpoint)
    return warning('The endpoint will be called without a key. If it needs one, set OPENAI_API_KEY.');
  const home = settings.codexHome ? path.resolve(repo, settings.codexHome) : usersHome(host);
  return (await canReachModel(codex, home, host))
    ? ok(`Codex will use the login or provider in ${home}. It was not tried.`)
    : failed('Codex has no key and no login. Set OPENAI_API_KEY, or run "codex login".');
}

async function checkSandbox(codex: string, settings: Settings, host: Host): Promise<Result> {
  const parent = stateDir(host.env);
  await mkdir(parent, { recursive: true });
  const dir = await mkdtemp(path.join(parent, 'probe-'));
  const probe = await probeSandbox(codex, dir, host).finally(() => removeTree(dir));
  if (probe.state !== 'alive') return probe.state === 'dead' ? failed(probe.message) : warning(probe.message);
  const doubts = [probe.profiles ? [] : NO_PROFILES, whyRestricted(settings, probe) ?? []].flat();
  return doubts.length > 0 ? warning(doubts.join(' ')) : ok('It runs commands.');
}

async function checkInstalls(repo: string, { env }: Host): Promise<Result[]> {
  const source = await openSource(repo).catch(() => null);
  return source ? findEditableInstalls(env, source.root).map((install) => warning(describeEditable(install))) : [];
}

async function checkCodex(tasks: Settings[], repo: string, host: Host): Promise<Diagnosis[]> {
  const worker = tasks.find(({ workerCommand }) => !workerCommand);
  const sandboxed = tasks.find(isSandboxed) ?? tasks.find(({ verifySandbox }) => verifySandbox);
  const user = worker ?? sandboxed;
  let codex: string | undefined;
  const found = await check('codex', async () => {
    if (!user) return skipped('worker-command takes its place.');
    const program = await findCodex(user.codexVersion, host);
    const version = await versionOf(program, host);
    if (!version) return failed(`${program} does not run. Install it again, or set codex-version: ${PINNED_VERSION}.`);
    codex = program;
    const where = `Codex ${version} at ${program}`;
    return version === PINNED_VERSION
      ? ok(where)
      : warning(`${where}. If it misbehaves, set codex-version: ${PINNED_VERSION}, which is tested.`);
  });
  const without = skipped(user && !codex ? 'It needs a working Codex.' : 'These settings do not use it.');
  return [
    ...found,
    ...(await check('sandbox', async () => (codex && sandboxed ? checkSandbox(codex, sandboxed, host) : without))),
    ...(await check('sign-in', async () => (codex && worker ? checkSignIn(codex, worker, repo, host) : without))),
  ];
}

async function checkForge(tasks: Settings[], env: NodeJS.ProcessEnv): Promise<Result> {
  const publisher = tasks.find(({ publish }) => publish !== 'none');
  if (!publisher) return skipped('Nothing is published.');
  const access = forgeAccess(env, publisher);
  if (!access) return failed(NO_FORGE);
  await (await import('../batch/forge.ts')).openPullsOf(access, publisher, []);
  return ok(`The token reads ${access.owner}/${access.repo}. Writing was not tried.`);
}

/** Checks what a run needs, and asks no model. */
export async function doctorCommand(options: Options): Promise<number> {
  const { env } = process;
  const repo = options.repo ?? '.';
  const { layers, problems } = await configuredLayers(options);
  const { settings } = resolveSettings(layers, 'work');
  const host: Host = {
    env: childEnvironment(env, knownSecrets(settings, env)),
    mark: markOf(newRunId()),
    signal: cancelSignal(),
    progress: consoleProgress,
  };
  let tasks = [settings];
  const checks = [
    ...(await check('git', () => checkGit(repo, settings))),
    ...(await check('settings', async () => {
      if (problems.length > 0) return problems.map(failed);
      if (!settings.tasksFile) return checkSettings(layers, repo);
      const planned = await checkTaskFile(settings.tasksFile, layers, repo);
      if (planned.tasks.length > 0) tasks = planned.tasks;
      return planned.results;
    })),
    ...(await checkCodex(tasks, repo, host)),
    ...(await check('github', () => checkForge(tasks, env))),
    ...(await check('installs', () => checkInstalls(repo, host))),
  ];
  if (options.runChecks) {
    const isBlocked = checks.some(({ name, status }) => status === 'failed' && !['sign-in', 'github'].includes(name));
    const { tryChecks } = await import('./doctor-checks.ts');
    const run = async () => (isBlocked ? skipped('Mend what failed first.') : tryChecks(tasks, repo, host));
    checks.push(...(await check('checks', run)));
  }

  const healthy = checks.every(({ status }) => status !== 'failed');
  const lineOf = ({ name, status, message }: Diagnosis) =>
    `${paint(COLOURS[status], status.padEnd(8), process.stdout)} ${name.padEnd(9)} ${inert(message)}\n`;
  if (options.json) printJson({ ok: healthy, checks });
  else process.stdout.write(checks.map(lineOf).join(''));
  return healthy ? 0 : EXIT_CODES.error;
}
