// What the benchmarks share: timing the shipped CLI, and its own peak memory.
import fs from 'node:fs';
import os from 'node:os';
import { CLI, flags, git, readJson, start, treesOf, until } from '../support/scratch.js';

export const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

/** The cheapest check that runs the fix: red on the base, green with it. */
export const CHECK = `node -e 'process.exit(require("./sum")(1, 2) === 3 ? 0 : 1)'`;

export const describeMachine = () =>
  `${os.availableParallelism()} × ${os.cpus()[0].model}, Node ${process.version}, ${git('.', '--version')}`;

/** `count` source files of about 1 KB, 100 to a folder. */
export function sourceFiles(count) {
  const source = (n) =>
    Array.from({ length: 25 }, (_, line) => `export const value${line} = ${n * 31 + line}; // filler\n`).join('');
  return Object.fromEntries(
    Array.from({ length: count }, (_, n) => [`src/m${Math.floor(n / 100)}/f${n}.js`, source(n)]),
  );
}

/** Runs the CLI. It then waits, untimed, for its trees to be gone, so that their removal slows nothing else. */
export async function timeRun(scratch, settings, { memory = false } = {}) {
  const peakFile = `${scratch.dir}/peak`;
  const recordPeak = `import fs from 'node:fs'; process.on('exit', () => fs.writeFileSync('${peakFile}', JSON.stringify(process.resourceUsage())))`;
  const node = memory ? ['--import', `data:text/javascript,${encodeURIComponent(recordPeak)}`] : [];
  fs.rmSync(scratch.out, { recursive: true, force: true });
  const args = [
    ...node,
    CLI,
    'run',
    ...flags({ out: scratch.out, prompt: 'Make sum add.', verify: CHECK, ...settings }),
  ];
  const started = performance.now();
  const { output } = await start(process.execPath, args, { cwd: scratch.repo, env: scratch.env }).done;
  const ms = performance.now() - started;
  const verdict = readJson(scratch.out, 'verdict.json');
  if (verdict.outcome !== 'passed') throw new Error(`The run did not pass:\n${output}`);
  await until(() => treesOf(scratch).length === 0);
  const usage = memory ? JSON.parse(fs.readFileSync(peakFile, 'utf8')) : null;
  return {
    ms,
    verdict,
    peakMb: usage && usage.maxRSS / 1024,
    cpuMs: usage && (usage.userCPUTime + usage.systemCPUTime) / 1000,
  };
}
