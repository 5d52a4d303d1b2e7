import fs from 'node:fs';
import { expect, test } from 'vitest';
import { BREAK, BUGGY, DONE, FIX, GREEN, SUM_FIXED, says, write } from '../support/moves.js';
import { git, readJson, writeFiles } from '../support/scratch.js';
import { makeWorld } from '../support/world.js';

const FIXED = write('sum.js', SUM_FIXED).shell;
const TOKEN = 'made-up-deploy-token-0123456789';

test.runIf(process.platform === 'linux')('a dead sandbox is refused, and an unclear probe is only noted', async () => {
  const world = await makeWorld(BUGGY, [FIX, DONE]);
  const real = `${world.env.PATH.split(':')[0]}/codex`;
  const install = (name, script) => {
    fs.rmSync(`${world.dir}/bin`, { recursive: true, force: true });
    writeFiles(world.dir, { [`bin/${name}`]: `#!/bin/sh\n${script}\n` });
    fs.chmodSync(`${world.dir}/bin/${name}`, 0o755);
  };
  world.env.PATH = `${world.dir}/bin:${world.env.PATH}`;
  install(
    'bwrap',
    '[ "$1" = --help ] && echo "--argv0 --perms --as-pid-1 --ro-bind-fd" && exit; echo "bwrap: No permissions" >&2; exit 1',
  );
  expect(await world.run()).toMatchObject({ outcome: 'error', codes: ['sandbox-dead'] });
  expect(world.model.requests).toEqual([]);
  install('codex', `[ "$1" = sandbox ] && exit 2; exec ${real} "$@"`);
  expect((await world.run()).verdict.reasons[0].message).toContain('verify-sandbox: false');
  expect(await world.run({ 'verify-sandbox': false })).toMatchObject({
    outcome: 'passed',
    codes: ['sandbox-inconclusive', 'network-restricted'],
  });
});

test('with no key and no login, the remedy is named', async () => {
  const world = await makeWorld(BUGGY);
  delete world.env.OPENAI_API_KEY;
  expect((await world.run({ 'responses-api-endpoint': [] })).verdict.summary).toMatch(
    /no key and no login.*OPENAI_API_KEY/,
  );
});

test.each([
  ['a failure piped to tail', GREEN, BREAK.shell, { verify: 'node --test | tail -1' }, 'failed', ['checks-failed']],
  [
    'a check that hangs',
    GREEN,
    'touch hang',
    { verify: 'test ! -e hang || sleep 300', 'verify-timeout': '2s' },
    'failed',
    ['checks-failed'],
  ],
  [
    'a check that writes to /dev/stderr',
    BUGGY,
    FIXED,
    { verify: 'echo hello > /dev/stderr && node --test' },
    'passed',
    [],
  ],
  ['setup that only the patch breaks', GREEN, 'touch bad', { setup: 'test ! -e bad' }, 'failed', ['setup-failed']],
  ['no checks', BUGGY, FIXED, { verify: [] }, 'unverified', ['no-checks']],
  ['a file out of scope', BUGGY, `${FIXED}; touch notes.txt`, { scope: '*.js' }, 'failed', ['out-of-scope']],
  ['a rename out of scope', GREEN, 'mkdir src; mv package.json src', { scope: 'src' }, 'failed', ['out-of-scope']],
  [
    'a protected path',
    BUGGY,
    `${FIXED}; ${write('docs/AGENTS.md', 'x').shell}`,
    {},
    'needs-review',
    ['protected-path'],
  ],
  [
    'an expected file that was only preserved',
    { ...GREEN, 'plans/old.md': 'x' },
    'touch a',
    { 'expect-files': 'plans/*.md' },
    'failed',
    ['expected-file-missing'],
  ],
  [
    'an empty expected file',
    GREEN,
    'echo > plan.md',
    { 'expect-files': 'plan.md' },
    'failed',
    ['expected-file-missing'],
  ],
  [
    'an expected file without its text',
    GREEN,
    'echo draft > plan.md',
    { 'expect-files': 'plan.md', 'expect-text': '^DONE$' },
    'failed',
    ['expected-file-missing'],
  ],
  [
    'expected files alone, with no report',
    GREEN,
    'echo x > plan.md',
    { verify: [], 'expect-files': 'plan.md' },
    'needs-review',
    ['worker-incomplete'],
  ],
  [
    'a check that the task is to write',
    GREEN,
    'echo true > check.sh',
    { verify: 'bash check.sh', 'expect-files': 'check.sh' },
    'passed',
    [],
  ],
  ['an added TODO', BUGGY, `${FIXED}; echo '// TODO: more' >> sum.js`, {}, 'passed', ['todo-added']],
  [
    'a check that changes files',
    BUGGY,
    FIXED,
    { verify: 'node --test && echo >> shout.js' },
    'passed',
    ['checks-changed-files'],
  ],
  [
    "a write to the caller's checkout",
    BUGGY,
    `${FIXED}; touch "$SCRATCH/repo/stray"`,
    {},
    'passed',
    ['checkout-modified'],
  ],
])('%s', async (_, files, command, settings, outcome, codes) => {
  const world = await makeWorld(files);
  expect(await world.run({ 'worker-command': command, ...settings })).toMatchObject({ outcome, codes });
});

test('a value that the base already holds is no secret', async () => {
  const world = await makeWorld({ ...BUGGY, 'example.env': `${TOKEN}\n` });
  world.env.DEPLOY_TOKEN = TOKEN;
  const { verdict } = await world.run({ 'worker-command': `${FIXED}; cp example.env copy.env` });
  expect([verdict.outcome, world.applyPatch(verdict).tree]).toEqual(['passed', verdict.patch.tree]);
});

test("the worker sees none of the caller's git configuration, and cannot write to the run folder or /tmp", async () => {
  const probe =
    'git config -l > seen.txt; git rev-parse --git-common-dir >> seen.txt; touch "$SCRATCH/out/forged" /tmp/verdict-forged; touch "$TMPDIR/ok" && echo temp-ok >> seen.txt';
  const world = await makeWorld(GREEN, [{ shell: probe }, DONE]);
  git(world.repo, 'config', 'http.https://example.invalid/.extraheader', 'AUTHORIZATION: made-up');
  const { verdict } = await world.run();
  const seen = fs.readFileSync(`${world.applyPatch(verdict).dir}/seen.txt`, 'utf8');
  expect(seen).toContain('temp-ok');
  expect(seen).not.toMatch(new RegExp(`AUTHORIZATION|${world.repo}`));
  expect([`${world.out}/forged`, '/tmp/verdict-forged'].filter((file) => fs.existsSync(file))).toEqual([]);
  expect(git(world.repo, 'worktree', 'list').split('\n')).toHaveLength(1);
});

test('worker text is no workflow command, and an edit out of scope is warned of while the worker runs', async () => {
  const world = await makeWorld(BUGGY, [
    write('notes.txt', 'x'),
    { shell: 'sleep 1' },
    FIX,
    { message: 'x\n  ::error::y ##[error]z' },
  ]);
  const { stderr } = await world.run({ scope: '*.js' });
  expect(stderr).not.toMatch(/^\s*::|##\[/m);
  expect(stderr).toMatch(/outside the scope: notes\.txt.*edited sum\.js/s);
});

test('an expected file that git ignores is saved, and worker-report.json is read as claims', async () => {
  const claims = JSON.stringify({
    claims: [
      { claim: 'tests pass', command: 'node --test', result: 'pass' },
      { claim: 'x', command: 'touch $SCRATCH/ran', result: 'ok' },
    ],
  });
  const world = await makeWorld(BUGGY, [
    FIX,
    write('generated/plan.md', 'plan'),
    write('worker-report.json', claims),
    says({ files: ['generated/plan.md'] }),
  ]);
  const { verdict, paths } = await world.run({ 'expect-files': 'generated/*.md' });
  expect([verdict.outcome, paths, verdict.saved]).toEqual(['passed', ['sum.js'], ['saved/generated/plan.md']]);
  expect(verdict.claims.items.map(({ finding }) => finding)).toEqual(['confirmed', 'unchecked', 'confirmed']);
  expect(readJson(world.out, 'claims.json').claims).toHaveLength(2);
  expect(fs.existsSync(`${world.dir}/ran`)).toBe(false);
});
