// Alternates a plain workflow (one clone, one install, the checks once) with a first and a second task on one base.
//   node test/bench/install.mjs self|cargo|cmake [--rounds 3]
//   node test/bench/install.mjs --repo DIR --worker COMMAND --verify COMMAND... [--install COMMAND] [--setup COMMAND]
// The worker is a command, and both sides run it, so that only the cost around it is compared.
import fs from 'node:fs';
import { parseArgs } from 'node:util';
import { CLI, flags, git, makeScratch, readJson, start, treesOf, until } from '../support/scratch.js';
import { PROJECTS } from './install-projects.mjs';
import { describeMachine, median } from './measure.mjs';

const [list, text] = [{ type: 'string', multiple: true }, { type: 'string' }];
const { values, positionals } = parseArgs({
  options: { repo: text, worker: text, rounds: text, install: list, setup: list, verify: list },
  allowPositionals: true,
});
const project = { install: [], setup: [], rounds: 3, ...PROJECTS[positionals[0]]?.(), ...values };
if (!project.worker || !project.verify || !(project.repo || project.files)) {
  throw new Error(`Name one of ${Object.keys(PROJECTS).join(', ')}, or give --repo, --worker and --verify.`);
}

const scratch = makeScratch(project.files ?? { unused: '' });
const repo = project.repo ? `${scratch.dir}/project` : scratch.repo;
if (project.repo) git('.', 'clone', '-q', project.repo, repo);
// The caller's home stays, for its toolchains and its warm download caches.
const env = { ...process.env, XDG_STATE_HOME: `${scratch.env.HOME}/.local/state`, CI: 'true' };

async function time(argv, cwd) {
  const timed = ['-c', 'TIMEFORMAT="cpu %U %S"; time "$@"', 'time', ...argv];
  const started = performance.now();
  const { code, output, stderr } = await start('bash', timed, { cwd, env }).done;
  if (code !== 0) throw new Error(`${argv[0]} failed:\n${output.slice(-3000)}`);
  const [, user, system] = /cpu (\S+) (\S+)\s*$/.exec(stderr);
  return { wall: (performance.now() - started) / 1000, cpu: Number(user) + Number(system) };
}

async function timePlain() {
  const lines = [...project.install, ...project.setup, project.worker, ...project.verify].map(
    (line) => `(\n${line}\n)`,
  );
  const script = ['git clone -q "$0" plain', 'cd plain', ...lines].join('\n');
  const cost = await time(['bash', '-eo', 'pipefail', '-c', script, repo], scratch.dir);
  fs.rmSync(`${scratch.dir}/plain`, { recursive: true });
  return cost;
}

async function timeRun() {
  const { install, setup, verify, worker } = project;
  fs.rmSync(scratch.out, { recursive: true, force: true });
  const settings = { out: scratch.out, config: 'none', prompt: 'Add the feature.', install, setup, verify };
  const cost = await time([process.execPath, CLI, 'run', ...flags({ ...settings, 'worker-command': worker })], repo);
  await until(() => treesOf(scratch).length === 0);
  const logs = fs.readdirSync(`${scratch.out}/logs`).map((name) => name.replace('.log', ''));
  const commands = logs.filter((name) => /^(install|setup|check)-/.test(name));
  return { ...cost, commands, proof: readJson(scratch.out, 'verdict.json').verification.proof };
}

try {
  console.log(describeMachine());
  const [plain, first, second] = [[], [], []];
  for (let round = 0; round < project.rounds; round++) {
    plain.push(await timePlain());
    fs.rmSync(env.XDG_STATE_HOME, { recursive: true, force: true });
    first.push(await timeRun());
    second.push(await timeRun());
  }
  const costOf = (costs, measure) => median(costs.map((cost) => cost[measure]));
  for (const [name, costs] of Object.entries({ first, second })) {
    console.log(`${name} task: proof ${costs[0].proof}, commands ${costs[0].commands.join(' ')}`);
    for (const measure of ['wall', 'cpu']) {
      const [least, own] = [costOf(plain, measure), costOf(costs, measure)];
      const ratio = (own / least).toFixed(2);
      console.log(`  ${measure}: plain ${least.toFixed(1)} s, codex-verdict ${own.toFixed(1)} s, ratio ${ratio}`);
    }
  }
} finally {
  scratch.remove();
}
