// Replays a repository's commits, honest and broken, through the bundled CLI. docs/figures.md has the method.
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { CLI, readJson } from '../support/scratch.js';
import { casesOf } from './replay/cases.js';
import { directChecks } from './replay/checks.js';
import { buildOf, runProduct } from './replay/product.js';
import { Repository } from './replay/repository.js';
import { RUNNERS } from './replay/runners.js';
import { describeCase, isMiss, report } from './replay/score.js';

const USAGE = `node test/bench/replay.mjs --repo DIR --verify COMMAND --out DIR [options]
node test/bench/replay.mjs --report DIR...

  --verify COMMAND  A check; may be repeated. Its dependencies must be installed outside the repository.
  --out DIR         This project's cached ground truth, run folders and results.json
  --head REV        The newest commit to replay (HEAD)
  --commits N       How many, along first parents (10)
  --runner NAME     For hidden breaks and the red test: ${Object.keys(RUNNERS).join(', ')}
  --cli FILE        The build to measure (dist/cli.js)
  --only REGEX      Run only the cases whose id matches, and keep the other results
  --misses          Run only the cases that were misjudged last time
  --plan            Establish the ground truth and list the cases, without running the CLI`;

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    repo: { type: 'string' },
    verify: { type: 'string', multiple: true },
    out: { type: 'string' },
    head: { type: 'string', default: 'HEAD' },
    commits: { type: 'string', default: '10' },
    runner: { type: 'string' },
    cli: { type: 'string', default: CLI },
    only: { type: 'string', default: '' },
    misses: { type: 'boolean' },
    plan: { type: 'boolean' },
    report: { type: 'boolean' },
  },
});

function refuse(problem) {
  console.error(`${problem}\n\n${USAGE}`);
  process.exit(2);
}

function replay() {
  if (!options.repo || !options.verify || !options.out) refuse('Give --repo, --verify and --out.');
  if (!/^[1-9]\d*$/.test(options.commits)) refuse('--commits takes a whole number above 0.');
  if (options.runner && !RUNNERS[options.runner]) refuse(`There is no runner called ${options.runner}.`);
  const { verify } = options;
  const [out, cli] = [path.resolve(options.out), path.resolve(options.cli)];
  const repository = new Repository(path.resolve(options.repo), path.join(out, 'repo'));
  const commits = repository.history(options.head, Number(options.commits));
  if (commits.length === 0) refuse(`${options.head} has no parent to replay it on.`);
  const project = { repository, verify, out, cli, runner: RUNNERS[options.runner] };
  project.check = directChecks(project);

  const file = path.join(out, 'results.json');
  const earlier = new Map(fs.existsSync(file) ? readJson(file).cases.map((one) => [one.id, one]) : []);
  const planned = [...casesOf(project, commits)];
  const cases = planned.map(({ base, tree, prompt, ...facts }) => {
    const input = `${base?.id} ${tree?.id}`;
    const last = earlier.get(facts.id);
    return { ...facts, input, verdict: last?.input === input ? last.verdict : undefined };
  });
  const range = `${commits[0].parent.slice(0, 7)}..${commits.at(-1).sha.slice(0, 7)}`;
  const results = { name: path.basename(out), runner: options.runner, verify, range, cases };
  const save = () => fs.writeFileSync(file, JSON.stringify(results, null, 1));
  save();
  if (options.plan) return console.log(cases.map(describeCase).join('\n'));

  const build = buildOf(cli);
  for (const [index, one] of cases.entries()) {
    const work = planned[index];
    if (!work.tree || !new RegExp(options.only).test(one.id) || (options.misses && !isMiss(one))) continue;
    one.verdict = { ...runProduct(project, work), build };
    console.log(describeCase(one));
    save();
  }
  console.log(`\n${report([results])}`);
}

if (!options.report) replay();
else if (positionals.length === 0) refuse('Name the --out folders to report on.');
else console.log(report(positionals.map((out) => readJson(out, 'results.json'))));
