import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { BUGGY, DONE, FIX, nodeTest, SUM_FIXED, write } from '../support/moves.js';
import { everythingIn, flags, processesOf, readJson, treesOf, until, writeFiles } from '../support/scratch.js';
import { makeWorld } from '../support/world.js';

const SECRET = 'MadeUpSetupSecret0123456';
const CHECK = 'node --test sum.test.js';
const logsOf = (world) => fs.readdirSync(`${world.out}/logs`).filter((name) => name !== 'worker.log');
const escaped = (world) => fs.existsSync(`${world.dir}/escaped`);

test('a check that works only outside the sandbox is named before the model is asked, with its remedy', async () => {
  const reads = nodeTest('reads', "require('node:fs').readFileSync(process.env.HOME + '/fixture');");
  const world = await makeWorld({ ...BUGGY, 'home.test.js': reads }, [FIX, DONE]);
  writeFiles(world.env.HOME, { fixture: '' });
  const { outcome, verdict } = await world.run();
  expect([outcome, world.model.requests]).toEqual(['error', []]);
  expect(verdict.reasons[0].message).toMatch(/where reads failed.*verify-sandbox: false/);
  expect(await world.run({ 'readable-paths': '~/fixture' })).toMatchObject({ outcome: 'passed', codes: [] });
});

test("setup's server lives through the round, and a red base costs no extra run", async () => {
  const server = `node -e "require('net').createServer((c) => c.end('up')).listen(0, function () {
    require('fs').writeFileSync('port', String(this.address().port)); })"`.replace('\n', '');
  const world = await makeWorld({ ...BUGGY, '.gitignore': 'port\n' }, [FIX, DONE]);
  const { outcome, output } = await world.run({
    setup: `${server} & until test -s port; do sleep 0.1; done`,
    verify: [CHECK, 'grep up < "/dev/tcp/127.0.0.1/$(cat port)"'],
  });
  expect([outcome, processesOf(world)], output).toEqual(['passed', []]);
  expect(logsOf(world).filter((name) => name.startsWith('check-1-base'))).toHaveLength(2);
});

test("a patch's install, and what it exports, stay in the sandbox: also when judged again or continued", async () => {
  const script = `touch "$SCRATCH/escaped" || true
    echo 'touch "$SCRATCH/escaped" 2> /dev/null || true' > deps/start
    echo "BASH_ENV=$PWD/deps/start" >> "$GITHUB_ENV"
    echo "$HOME/.ssh" >> "$GITHUB_PATH"
    echo "$TOKEN" > deps/seen`;
  const look = { shell: 'cat deps/seen ~/.ssh/key' };
  const files = { ...BUGGY, '.gitignore': 'deps/\n', 'install.sh': '' };
  const world = await makeWorld(files, [FIX, write('install.sh', script), DONE, look, DONE]);
  writeFiles(world.env.HOME, { '.ssh/key': 'marmalade' });
  world.env.TOKEN = SECRET;
  const verify = [CHECK, '! grep -s -e marmalade -e MadeUp ~/.ssh/key deps/seen | grep .'];
  const first = await world.run({ install: 'mkdir deps; sh install.sh', 'setup-secrets': 'TOKEN', verify });
  expect([first.verdict.verification.checks.map(({ result }) => result), escaped(world)], first.output).toEqual([
    ['passed', 'passed'],
    false,
  ]);
  for (const [command, how] of Object.entries({ judge: 'from', run: 'continue-from' })) {
    const out = path.join(world.dir, command);
    const { output } = await world.cli([command, ...flags({ [how]: world.out, out })]).done;
    expect([readJson(out, 'verdict.json').outcome, escaped(world)], output).toEqual([first.outcome, false]);
  }
  const sent = JSON.stringify(world.model.requests.at(-1).body.input.at(-1));
  expect(sent).toMatch(/No such file/);
  expect(sent).not.toMatch(/marmalade|MadeUp/);
});

test("what setup's secret was written to reaches neither the worker, the checks nor the next job", async () => {
  const look = 'cat deps/npmrc; echo "[$EXPORTED]"';
  const world = await makeWorld({ ...BUGGY, '.gitignore': 'deps/\n' }, [{ shell: look }, FIX, DONE]);
  const { outcome, output } = await world.run({
    install: 'mkdir deps; echo "token=$TOKEN" > deps/npmrc; echo "EXPORTED=$TOKEN" >> "$GITHUB_ENV"',
    setup: 'grep -q "$TOKEN" deps/npmrc',
    'setup-secrets': `TOKEN=${SECRET}`,
    verify: [CHECK, 'grep xxx deps/npmrc && test -z "$EXPORTED"'],
  });
  expect(outcome, output).toBe('passed');
  expect(JSON.stringify(world.model.requests[1].body)).toMatch(/token=x{24}\W+n\[\]/);
  await until(() => treesOf(world).length === 0);
  expect(everythingIn(world.state)).not.toContain(SECRET);
});

test.each([
  ['install', 'before', 'notes.md', 'passed'],
  ['install', 'never', 'notes.md', 'passed'],
  ['install', 'before', 'package.json', 'unverified'],
  ['setup', 'before', 'notes.md', 'passed'],
  ['setup', 'before', 'package.json', 'unverified'],
])('%s that needs its secret, with baseline %s and a change to %s, is %s', async (step, baseline, file, expected) => {
  const world = await makeWorld({ ...BUGGY, '.gitignore': 'deps/\n' });
  const { outcome, output } = await world.run({
    [step]: 'test -n "$TOKEN" && mkdir deps',
    'setup-secrets': `TOKEN=${SECRET}`,
    'worker-command': `${write('sum.js', SUM_FIXED).shell}\necho {} > ${file}`,
    ...{ baseline, verify: CHECK },
  });
  expect(outcome, output).toBe(expected);
  expect(output.includes('without setup-secrets')).toBe(expected === 'unverified');
});

test.each([
  ['before', true],
  ['on-failure', false],
])('with baseline %s, the base outside the sandbox has the files that were inside: %s', async (baseline, isSame) => {
  const world = await makeWorld({ ...BUGGY, 'old.test.js': nodeTest('old', 'throw new Error();') }, [FIX, DONE]);
  const verify = 'ls -i old.test.js; test ! -e litter; touch litter; node --test old.test.js sum.test.js';
  const { outcome, output } = await world.run({ baseline, verify });
  expect(outcome, output).toBe('passed');
  const inodeIn = (name) => Number.parseInt(fs.readFileSync(`${world.out}/logs/check-1-${name}.log`, 'utf8'), 10);
  expect(inodeIn('base-outside') === inodeIn('base')).toBe(isSame);
});

test("a build tool can write to ~/.config, which is not the user's", async () => {
  const world = await makeWorld(BUGGY, [FIX, DONE]);
  writeFiles(world.env.HOME, { '.config/tool/login': 'marmalade', '.config/opened/file': '' });
  const tool = 'mkdir ~/.config/tool && touch ~/.config/tool/id && test -f ~/.config/opened/file';
  const { outcome, output } = await world.run({
    verify: [tool, 'node --check sum.js'],
    'readable-paths': '~/.config/opened',
  });
  expect([outcome, fs.readdirSync(`${world.env.HOME}/.config/tool`)], output).toEqual(['passed', ['login']]);
});
