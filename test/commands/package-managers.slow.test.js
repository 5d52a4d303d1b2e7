// Real package managers and compilers. No registry is needed.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { homedir } from 'node:os';
import { expect, test } from 'vitest';
import { DONE } from '../support/moves.js';
import { git } from '../support/scratch.js';
import { makeWorld } from '../support/world.js';

const logOf = (world, name) => fs.readFileSync(`${world.out}/logs/${name}.log`, 'utf8');
const installsOf = (world) => fs.readdirSync(`${world.out}/logs`).filter((name) => name.startsWith('install-'));

async function npmWorld(scripts) {
  const manifest = { name: 'app', version: '1.0.0', workspaces: ['packages/*'], scripts };
  const world = await makeWorld({
    '.gitignore': 'node_modules\nbuilt.js\n',
    'package.json': JSON.stringify(manifest),
    'packages/lib/package.json': '{ "name": "lib", "version": "1.0.0" }',
    'packages/lib/index.js': 'exports.two = 2;\n',
    'main.js': "require('assert').equal(require('lib').two, 2);\n",
  });
  world.env.npm_config_update_notifier = 'false';
  execFileSync('npm', ['install', '--offline', '--package-lock-only'], { cwd: world.repo, env: world.env });
  git(world.repo, 'add', '-A');
  git(world.repo, 'commit', '-qm', 'Lock');
  return world;
}

test("npm ci runs once, whatever sources the patch adds, and a workspace is the tree's own", async () => {
  const world = await npmWorld({});
  const { outcome, output } = await world.run({
    install: 'npm ci --offline',
    verify: 'node main.js',
    'worker-command': "echo 'exports.two = 3;' > packages/lib/index.js; touch new.js packages/lib/new.js",
  });
  expect([outcome, installsOf(world)], output).toEqual(['failed', ['install-base.log']]);
});

test('what a prepare script builds is built from the patch', async () => {
  const world = await npmWorld({ prepare: 'cp main.js built.js' });
  const { outcome, output } = await world.run({
    install: 'npm ci --offline',
    verify: 'node built.js',
    'worker-command': "echo 'broken(' > main.js",
  });
  expect(outcome, output).toBe('failed');
});

test("an editable install in the user's virtualenv follows the tree in use, and the verdict says where it was left", async () => {
  const world = await makeWorld({ '.gitignore': '__pycache__\n*.egg-info\n', 'src/calc.py': 'two = 2\n' });
  execFileSync('python3', ['-m', 'venv', '--without-pip', `${world.dir}/venv`]);
  world.env.PATH = `${world.dir}/venv/bin:${world.env.PATH}`;
  const loadsOwn = `python3 -c "import calc, os; assert calc.__file__.startswith(os.getcwd())"`;
  const { outcome, codes, output } = await world.run({
    install: 'mkdir calc.egg-info; realpath src > "$(echo "$SCRATCH"/venv/lib/*/site-packages)/calc.pth"',
    verify: `${loadsOwn} && python3 -c "import calc; assert calc.two == 2"`,
    'worker-command': `${loadsOwn} && echo 'three = 3' >> src/calc.py`,
  });
  expect([outcome, codes], output).toEqual(['passed', expect.arrayContaining(['install-left-behind'])]);
});

const CRATE = {
  '.gitignore': 'target\nCargo.lock\n',
  'Cargo.toml':
    '[package]\nname = "app"\nversion = "0.1.0"\nedition = "2021"\n[dependencies]\ndep = { path = "dep" }\n',
  'dep/Cargo.toml': '[package]\nname = "dep"\nversion = "0.1.0"\nedition = "2021"\n',
  'dep/src/lib.rs': 'pub const TWO: i32 = 2;\n',
  'src/main.rs': 'fn main() { assert_eq!(dep::TWO, 2); }\n',
  'src/bin/tool.rs': 'fn main() {}\n',
};

async function cargoRun(settings, env = () => ({})) {
  const world = await makeWorld(CRATE);
  Object.assign(world.env, { RUSTUP_HOME: process.env.RUSTUP_HOME ?? `${homedir()}/.rustup` }, env(world));
  return { ...(await world.run({ 'flaky-retries': 0, ...settings })), world };
}

test('Cargo compiles only what the patch changed, in a folder that no other run has', async () => {
  const { outcome, output, world } = await cargoRun(
    { verify: 'cargo run --offline --bin app', 'worker-command': "sed -i 's/, 2/, 3/' src/main.rs" },
    ({ dir }) => ({ CARGO_TARGET_DIR: `${dir}/shared` }),
  );
  expect(outcome, output).toBe('failed');
  expect(logOf(world, 'check-1-patched').match(/Compiling \w+/g)).toEqual(['Compiling app']);
  expect(fs.existsSync(`${world.dir}/shared`)).toBe(false);
});

test("a program that the patch no longer builds is not left over from the base's round", async () => {
  const { outcome, output } = await cargoRun({
    verify: 'cargo build --offline && test -x target/debug/tool',
    'worker-command': 'rm src/bin/tool.rs',
  });
  expect(outcome, output).toBe('failed');
});

const CMAKE = {
  '.gitignore': 'build\n',
  'CMakeLists.txt': `cmake_minimum_required(VERSION 3.20)
project(app C)
set(EXTRA 0 CACHE STRING "")
include_directories(first include)
add_library(other other.c)
add_executable(app main.c)
target_compile_definitions(app PRIVATE EXTRA=\${EXTRA})
`,
  'include/value.h': '#define VALUE 0\n',
  'main.c': '#include <value.h>\nint main(void) { return VALUE + EXTRA; }\n',
  'other.c': 'int other(void) { return 1; }\n',
};

test.each([
  ['a header', 'Unix Makefiles', 'sed -i s/0/1/ include/value.h', false],
  ['a header', 'Ninja', 'sed -i s/0/1/ include/value.h', false],
  ['the default of a cached option', 'Unix Makefiles', "sed -i 's/EXTRA 0/EXTRA 1/' CMakeLists.txt", false],
  ['a header that hides another', 'Ninja', "mkdir first; echo '#define VALUE 1' > first/value.h", true],
])('CMake sees a change to %s under %s', async (_, generator, edit, buildsAll) => {
  const world = await makeWorld(CMAKE);
  const { outcome, output } = await world.run({
    verify: `cmake -S . -B build -G '${generator}' && cmake --build build && build/app`,
    'worker-command': edit,
    'flaky-retries': 0,
  });
  expect(outcome, output).toBe('failed');
  expect(/Building.*other\.c/.test(logOf(world, 'check-1-patched'))).toBe(buildsAll);
});

test("a sandboxed worker and sandboxed checks share the base's install, and not the worker's copy", async () => {
  const world = await makeWorld({ '.gitignore': 'deps\n', 'notes.md': 'notes\n' }, [
    { shell: 'grep good deps/dep && echo bad > deps/dep && echo more >> notes.md' },
    DONE,
  ]);
  const { outcome, output } = await world.run({
    install: 'mkdir deps; echo good > deps/dep',
    verify: 'grep good deps/dep',
    'verify-sandbox': true,
  });
  expect([outcome, installsOf(world)], output).toEqual(['passed', ['install-base.log']]);
});
