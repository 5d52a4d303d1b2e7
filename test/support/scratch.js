// Real repositories and processes for tests and benchmarks. Nothing here needs the test runner.
import { execFileSync, spawn } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

export const ROOT = path.resolve(import.meta.dirname, '../..');
export const CLI = path.join(ROOT, 'dist/cli.js');
export const API_KEY = 'sk-made-up-0123456789abcdefghijklmnop';

export const git = (cwd, ...args) =>
  execFileSync('git', ['-c', 'gc.auto=0', '-c', 'user.name=test', '-c', 'user.email=test@example.invalid', ...args], {
    cwd,
    encoding: 'utf8',
    stdio: 'pipe',
    maxBuffer: 2 ** 28,
    env: { ...process.env, GIT_CONFIG_GLOBAL: '/dev/null' },
  }).trim();

export function writeFiles(dir, files) {
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(dir, name)), { recursive: true });
    fs.writeFileSync(path.join(dir, name), content);
  }
}

export function makeRepo(dir, files) {
  writeFiles(dir, files);
  git(dir, 'init', '-q', '-b', 'main');
  git(dir, 'add', '-A');
  git(dir, 'commit', '-qm', 'base');
}

/** A folder with a repository, a home and a clean environment that finds the pinned Codex. */
export function makeScratch(files) {
  const dir = fs.realpathSync(fs.mkdtempSync('/var/tmp/verdict-test-'));
  const [repo, out, home] = ['repo', 'out', 'home'].map((name) => path.join(dir, name));
  fs.mkdirSync(home);
  makeRepo(repo, files);
  const PATH = `${ROOT}/node_modules/.bin:${process.env.PATH}`;
  return {
    dir,
    repo,
    out,
    state: path.join(home, '.local/state/codex-verdict'),
    env: { PATH, HOME: home, LANG: 'C.UTF-8', OPENAI_API_KEY: API_KEY, SCRATCH: dir },
    remove: () => fs.rmSync(dir, { recursive: true, force: true, maxRetries: 5 }),
  };
}

export const flags = (settings) =>
  Object.entries(settings).flatMap(([name, value]) =>
    [value].flat().flatMap((item) => (item === true ? [`--${name}`] : [`--${name}`, String(item)])),
  );

/** `done` gives `{ code, signal, stdout, stderr, output }`. */
export function start(command, args, options) {
  const child = spawn(command, args, { ...options, stdio: ['ignore', 'pipe', 'pipe'] });
  const printed = { stdout: '', stderr: '', output: '' };
  for (const stream of ['stdout', 'stderr']) {
    child[stream].setEncoding('utf8').on('data', (text) => {
      printed[stream] += text;
      printed.output += text;
    });
  }
  const done = new Promise((resolve) => child.on('close', (code, signal) => resolve({ code, signal, ...printed })));
  return { child, done };
}

export const readJson = (...parts) => JSON.parse(fs.readFileSync(path.join(...parts), 'utf8'));

export async function until(condition, limitMs = 60_000) {
  for (const deadline = Date.now() + limitMs; !condition(); await sleep(20)) {
    if (Date.now() > deadline) throw new Error(`never became true: ${condition}`);
  }
}

/** Live processes that inherited this scratch folder's environment. */
export function processesOf(scratch) {
  const table = execFileSync('ps', [process.platform === 'linux' ? 'axeww' : '-axEww', '-o', 'pid=,command='], {
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });
  return table.split('\n').filter((row) => row.includes(`SCRATCH=${scratch.dir}`));
}

/** The folders of runs whose trees are still on disk. */
export function treesOf(scratch) {
  const trees = path.join(scratch.state, 'trees');
  return fs.existsSync(trees) ? fs.readdirSync(trees) : [];
}

/** The bytes of every file below `dir`. */
export function everythingIn(dir) {
  const files = fs.readdirSync(dir, { recursive: true }).map((name) => path.join(dir, name));
  return files.map((file) => (fs.statSync(file).isFile() ? fs.readFileSync(file, 'latin1') : '')).join('\n');
}
