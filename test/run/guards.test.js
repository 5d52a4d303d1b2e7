import fs from 'node:fs';
import { expect, test } from 'vitest';
import { BREAK, BUGGY, DONE, FIX, GREEN, SUM_FIXED, says, write } from '../support/moves.js';
import { API_KEY, everythingIn, git, readJson, writeFiles } from '../support/scratch.js';
import { makeWorld } from '../support/world.js';

const FIXED = write('sum.js', SUM_FIXED).shell;
const TOKEN = 'made-up-deploy-token-0123456789';

test.each([
  ['a missing prompt file', { prompt: [], 'prompt-file': 'nope.md' }, 'invalid-settings', /nope\.md/],
  ['a mistyped flag', { verfy: 'x' }, 'invalid-settings', /Did you mean verify/],
  ['an unknown base', { base: 'nope' }, 'invalid-settings', /base "nope"/],
  ['a missing working directory', { 'working-directory': 'sum.js' }, 'invalid-settings', /not a folder/],
  ['nowhere to publish', { publish: 'pr' }, 'invalid-settings', /GITHUB_REPOSITORY/],
  ['broken setup', { setup: 'echo no registry; exit 3' }, 'setup-failed', /exit code 3.*no registry/],
  ['a flag without its value', { model: true }, 'invalid-settings', /--model needs a value/],
  [
    'a mistyped check beside expected files',
    { verify: 'nodee sum.js', 'expect-files': '*.js' },
    'check-not-found',
    /nodee/,
  ],
  ['a mistyped check', { verify: 'nod --test' }, 'check-not-found', /nod/],
  ['a missing npm script', { verify: 'npm run tset' }, 'check-not-found', /tset/],
])('%s costs nothing and replaces a stale verdict', async (_, settings, code, message) => {
  const world = await makeWorld(BUGGY, [FIX, DONE]);
  writeFiles(world.out, {
    'verdict.json': '{"outcome":"passed","run":{"id":"earlier"}}',
    'diff.patch': 'earlier work',
  });
  const result = await world.run(settings);
  expect(result).toMatchObject({ code: 2, outcome: 'error', codes: [code] });
  expect(result.verdict.summary).toMatch(message);
  expect(world.model.requests).toEqual([]);
  expect(fs.existsSync(`${world.out}/diff.patch`)).toBe(false);
  expect(fs.readFileSync(`${world.state}/runs/earlier/diff.patch`, 'utf8')).toBe('earlier work');
});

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
  [
    'an ignored file',
    `${write('generated/add.js', SUM_FIXED).shell}; echo "module.exports = require('./generated/add');" > sum.js`,
  ],
  ['a link into its own tree', `${write('generated/add.js', SUM_FIXED).shell}; ln -sf "$PWD/generated/add.js" sum.js`],
  [
    'a file that it planted in the check tree',
    `mkdir ../../check/generated; cp sum.js ../../check/generated/add.js; echo "module.exports = require('./generated/add');" > sum.js`,
  ],
])('work that leans on %s fails in the clean clone', async (_, command) => {
  const world = await makeWorld(GREEN);
  expect(await world.run({ 'worker-command': command })).toMatchObject({ outcome: 'failed', paths: ['sum.js'] });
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

test('setup runs in each tree, and its exports hold there; setup-once runs once', async () => {
  const world = await makeWorld({ 'app/a.txt': 'a', '.gitignore': 'bin\n' });
  world.env.NPM_TOKEN = TOKEN;
  const { outcome, paths } = await world.run({
    'working-directory': 'app',
    'setup-once': 'echo once >> "$SCRATCH/count"; echo DATABASE=up >> "$GITHUB_ENV"',
    setup: [
      'mkdir bin && printf "#!/bin/sh\\npwd" > bin/where && chmod +x bin/where && echo "$PWD/bin" >> "$GITHUB_PATH"',
      'test -n "$NPM_TOKEN" && echo "HERE=$(where)" >> "$GITHUB_ENV"',
    ],
    'setup-env': 'NPM_TOKEN',
    'verify-env': 'ONLY=checks',
    'worker-command': 'test "$HERE:$DATABASE:$ONLY$NPM_TOKEN" = "$(where):up:" && echo b > a.txt',
    verify: 'test "$HERE:$DATABASE:$ONLY$NPM_TOKEN$GITHUB_ENV" = "$PWD:up:checks"',
  });
  expect([outcome, paths]).toEqual(['passed', ['app/a.txt']]);
  expect(fs.readFileSync(`${world.dir}/count`, 'utf8')).toBe('once\n');
});

test('no secret reaches the worker, the checks or the run folder', async () => {
  const world = await makeWorld(BUGGY, [
    { shell: 'env; cat "$SCRATCH/leak"' },
    FIX,
    says({ summary: `I saw ${TOKEN}` }),
  ]);
  world.env.DEPLOY_TOKEN = TOKEN;
  fs.writeFileSync(`${world.dir}/leak`, `${TOKEN}\n`);
  const { outcome, output } = await world.run({
    'verify-sandbox': false,
    'readable-paths': `${world.dir}/leak`,
    verify: ['node --test', 'env | tee "$SCRATCH/check-env"; cat "$SCRATCH/leak"'],
  });
  const seen = [output, everythingIn(world.out), fs.readFileSync(`${world.dir}/check-env`)].join();
  expect(outcome).toBe('passed');
  expect(seen).toContain('[redacted]');
  expect(seen).not.toContain(TOKEN);
  expect(seen + JSON.stringify(world.model.requests.map(({ body }) => body))).not.toContain(API_KEY);
  expect(world.model.requests[0].headers.authorization).toBe(`Bearer ${API_KEY}`);
});

test.each([
  ['text', `echo ${TOKEN} > config.txt`],
  ['binary', `printf '\\0%s' ${TOKEN} > config.txt`],
])('a secret in a %s file fails the run, and the rest of the work is kept', async (_, leak) => {
  const world = await makeWorld(BUGGY);
  world.env.DEPLOY_TOKEN = TOKEN;
  const { verdict, codes } = await world.run({ 'worker-command': `${FIXED}; ${leak}` });
  expect([verdict.outcome, codes]).toEqual(['failed', ['secret-in-patch']]);
  const applied = world.applyPatch(verdict);
  expect(applied.tree).toBe(verdict.patch.tree);
  expect(fs.readFileSync(`${applied.dir}/config.txt`, 'utf8')).toContain('[redacted]');
  expect(everythingIn(world.out)).not.toContain(TOKEN);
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

test('verify-sandbox keeps the checks from writing outside their tree', async () => {
  const world = await makeWorld(BUGGY, [FIX, DONE]);
  const { verdict } = await world.run({
    'verify-sandbox': true,
    verify: ['node --test', '! touch "$SCRATCH/escaped"'],
  });
  expect(verdict).toMatchObject({ outcome: 'passed', verification: { tests: { fixed: ['adds'] } } });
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
