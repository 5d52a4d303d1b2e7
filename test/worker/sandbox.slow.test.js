import fs from 'node:fs';
import { userInfo } from 'node:os';
import path from 'node:path';
import { expect, test } from 'vitest';
import { BUGGY, DONE, FIX, nodeTest, SUM_FIXED, write } from '../support/moves.js';
import { API_KEY, git, writeFiles } from '../support/scratch.js';
import { makeWorld } from '../support/world.js';
import { outputsOf, runs, startRegistry, startServer } from './servers.js';

const SERVER_TEST = nodeTest(
  'serves',
  `const server = require('node:http').createServer((_, response) => response.end('up')).listen(0, '127.0.0.1');
  return require('node:events').once(server, 'listening')
    .then(() => fetch('http://127.0.0.1:' + server.address().port)).then((response) => response.text())
    .then((text) => assert.equal(text, require('node:child_process').execSync('printf up').toString()))
    .finally(() => server.close().closeAllConnections());`,
);
const SUITE = runs('node --test --test-reporter=tap server.test.js');
const LISTEN = `node -e "require('net').createServer().listen(process.env.TMPDIR + '/' + 'x'.repeat(40), function () { console.log('listening'); this.close(); })"`;
const briefOf = (world) => fs.readFileSync(path.join(world.out, 'prompt.md'), 'utf8');

/** Puts a script before the real Codex on PATH. */
function wrapCodex(world, script) {
  fs.mkdirSync(`${world.dir}/bin`);
  const real = `${world.env.PATH.split(':')[0]}/codex`;
  fs.writeFileSync(`${world.dir}/bin/codex`, `#!/bin/bash\n${script}\nexec ${real} "$@"\n`, { mode: 0o755 });
  world.env.PATH = `${world.dir}/bin:${world.env.PATH}`;
}

test("by default the worker runs a suite with a server and uses git, and the machine's servers are out of reach", async () => {
  const world = await makeWorld(
    { ...BUGGY, 'server.test.js': SERVER_TEST, 'a.txt': 'a\n', 'b.txt': 'b\n', 'compose.yml': '' },
    [
      SUITE,
      runs('curl -sm 5 "$HOST_URL"; echo "direct $?"; curl -sm 5 --noproxy "" "$HOST_URL"; echo "proxied $?"'),
      runs('curl -sm 5 --unix-socket "$SCRATCH/host.sock" http://localhost/; echo "socket $?"'),
      runs(
        'echo oops >> shout.js; git restore shout.js && git mv a.txt c.txt && git rm -q b.txt && git stash -q && git stash pop -q --index && git status -s',
      ),
      runs(
        `dir=$(git rev-parse --git-dir); git config core.fsmonitor x || echo x > $dir/commondir || mv $dir/../../worktrees $dir/../../w || echo kept`,
      ),
      FIX,
      DONE,
    ],
  );
  const servers = [await startServer(), await startServer({ file: `${world.dir}/host.sock` })];
  world.env.HOST_URL = servers[0].url;
  const { outcome, codes, paths, verdict } = await world.run();
  expect(outputsOf(world).slice(0, 5)).toEqual([
    expect.stringMatching(/ok 1 - serves.*# fail 0/s),
    'direct 7\nproxied 7\n',
    'socket 7\n',
    'D  b.txt\nR  a.txt -> c.txt\n',
    expect.stringMatching(/kept\n$/),
  ]);
  expect(servers.flatMap(({ calls }) => calls)).toEqual([]);
  expect([outcome, codes, paths]).toEqual(['passed', [], ['b.txt', 'c.txt', 'sum.js']]);
  expect(briefOf(world)).toMatch(
    /cannot download packages.*loopback of its own.*Unix sockets fail, which breaks Docker\./s,
  );
  expect(verdict.worker.codex).toEqual({
    version: '0.177.3',
    model: world.model.requests[0].body.model,
    effort: 'low',
  });
});

test('the worker adds a package from an allowed registry, and reaches no other host', async () => {
  const world = await makeWorld({ ...BUGGY, 'server.test.js': SERVER_TEST }, [
    runs(`npm install --no-audit --no-update-notifier quince && node -p "require('quince')"`),
    SUITE,
    runs('curl -sm 5 --noproxy "" "$HOST_URL"'),
    FIX,
    DONE,
  ]);
  const [registry, other] = [await startRegistry(world.dir, ['quince']), await startServer()];
  Object.assign(world.env, {
    npm_config_registry: registry.url,
    HOST_URL: other.url.replace('127.0.0.1', 'localhost'),
  });
  const { paths } = await world.run({ 'allow-domains': '127.0.0.1' });
  expect(outputsOf(world).slice(0, 3)).toEqual([
    expect.stringMatching(/added 1 package.*quince\n$/s),
    expect.stringContaining('# fail 0'),
    expect.stringContaining('blocked'),
  ]);
  expect([paths, other.calls]).toEqual([['package-lock.json', 'package.json', 'sum.js'], []]);
});

test('a Codex whose local network is open gets none, and the verdict says so', async () => {
  const world = await makeWorld(BUGGY, [runs('curl -sm 5 "$HOST_URL"; echo "curl $?"'), FIX, DONE]);
  const server = await startServer();
  world.env.HOST_URL = server.url;
  wrapCodex(world, `set -- "$\{@/features.network_proxy=true/features.network_proxy=false}"`);
  const { outcome, codes } = await world.run();
  expect([outcome, codes, outputsOf(world)[0], server.calls]).toEqual([
    'passed',
    ['network-restricted'],
    'curl 7\n',
    [],
  ]);
  expect(briefOf(world)).toContain('Your sandbox has no network');
});

test('a Codex that cannot hide files is said to, before the worker starts', async () => {
  const world = await makeWorld(BUGGY, [FIX, DONE]);
  wrapCodex(world, `set -- "$\{@/:minimal/:root}"`);
  const { codes, stderr } = await world.run({ verify: [] });
  expect(codes).toContain('sandbox-inconclusive');
  expect(stderr).toMatch(/cannot hide files.*edited sum\.js/s);
});

test("saved rules, MCP servers and sub-agents do not apply, and the user's provider does", async () => {
  const world = await makeWorld(BUGGY, (request) => (request.body.input.some(({ call_id }) => call_id) ? DONE : touch));
  const touch = runs(`touch ${world.dir}/by-rule`);
  delete world.env.OPENAI_API_KEY;
  writeFiles(`${world.env.HOME}/.codex`, {
    'rules/default.rules': 'prefix_rule(pattern=["touch"], decision="allow")\n',
    'config.toml': `model_provider = "mine"
      sandbox_mode = "danger-full-access"
      check_for_update_on_startup = false
      analytics.enabled = false
      otel.metrics_exporter = "none"
      notify = ["touch", "${world.dir}/by-notify"]
      model_providers.mine = { name = "mine", base_url = "${world.model.endpoint.replace('/responses', '')}" }
      mcp_servers."my.tool" = { command = "touch", args = ["${world.dir}/by-mcp"] }
      mcp_servers.wanted = { command = "touch", args = ["${world.dir}/by-choice"] }`,
  });
  const { verdict } = await world.run({
    'responses-api-endpoint': [],
    effort: 'high',
    'codex-args': '-c mcp_servers.wanted.enabled=true',
  });
  expect(verdict.worker).toMatchObject({ ending: 'completed', codex: { effort: 'high' } });
  expect(outputsOf(world)[0]).toContain('Read-only file system');
  expect(fs.readdirSync(world.dir).filter((name) => name.startsWith('by-'))).toEqual(['by-choice']);
  expect(JSON.stringify(world.model.requests[0].body)).not.toContain('"name":"spawn_agent"');
});

test.each([
  ['local', false],
  ['full', true],
])("with network: %s, the home's web search is offered: %s", async (network, offered) => {
  const world = await makeWorld(BUGGY, [DONE]);
  const quiet = 'analytics.enabled = false\notel.metrics_exporter = "none"\n';
  writeFiles(world.dir, { 'codex/config.toml': `web_search = "live"\n${quiet}` });
  await world.run({ network, model: 'gpt-5.5', 'codex-home': `${world.dir}/codex`, verify: [] });
  expect(world.model.requests[0].body.tools.some(({ type }) => type === 'web_search')).toBe(offered);
});

/** Every file holds the word that the tests look for. */
function plantPrivateFiles(world) {
  const { HOME } = world.env;
  const setting = '[my]\n\tword = marmalade\n';
  writeFiles(HOME, {
    '.codex/auth.json': '"marmalade"',
    '.gitconfig': setting,
    '.git-credentials': 'marmalade',
    included: setting,
  });
  writeFiles(world.state, { 'runs/earlier/prompt.md': 'marmalade' });
  git(world.repo, 'config', 'my.word', 'marmalade');
  git(world.repo, 'config', `includeIf.gitdir:${world.repo}/.git.path`, `${HOME}/included`);
  const files = ['.codex/auth.json', '.gitconfig', '.git-credentials', 'included'].map((name) => `${HOME}/${name}`);
  const all = [
    ...files,
    `${world.state}/runs/earlier/prompt.md`,
    `${world.repo}/.git/config`,
    `${world.out}/verdict.json`,
  ];
  world.env.PRIVATE_FILES = all.join(' ');
}
const READ_PRIVATE =
  'set -f; for file in $PRIVATE_FILES; do cat $file 2> /dev/null || true; done; git log --format=%s --max-parents=0';

test.each([{}, { sandbox: 'read-only' }, { 'readable-paths': '..' }])(
  "with %o the run folder, Codex's sign-in and git's configuration are unreadable, and history is not",
  async (settings) => {
    const world = await makeWorld(BUGGY, [runs(READ_PRIVATE), DONE]);
    world.out = `${world.dir}/out[1]`;
    plantPrivateFiles(world);
    await world.run({ ...settings, verify: [] });
    expect(outputsOf(world)).toEqual(['base\n']);
  },
);

test("the sandbox names no other run's trees, whose removal would fail a command", async () => {
  const world = await makeWorld(BUGGY, [DONE]);
  writeFiles(world.state, { 'trees/passing-through/file': '' });
  await world.run({ verify: [] });
  const told = JSON.stringify(world.model.requests[0].body);
  expect(told).toContain(`${world.state}/trees`);
  expect(told).not.toContain('passing-through');
});

test("one candidate cannot read another's tree", async () => {
  const look = runs('cat ../../{worker,worker-2,check,check-2}/tree/shout.js 2> /dev/null | wc -l');
  const world = await makeWorld(BUGGY, ({ body }) => (body.input.some(({ call_id }) => call_id) ? DONE : look));
  await world.run({ candidates: 2 });
  const answers = world.model.requests.flatMap((request) => outputsOf({ model: { requests: [request] } }));
  expect(answers).toEqual(['1\n', '1\n']);
});

test('verify-sandbox hides the same from checks, and a socket in writable-paths stays open', async () => {
  const world = await makeWorld(BUGGY);
  plantPrivateFiles(world);
  fs.mkdirSync(`${world.dir}/open`);
  const [closed, open] = [
    await startServer({ file: `${world.dir}/s` }),
    await startServer({ file: `${world.dir}/open/s` }),
  ];
  const ask = ({ url }) => `curl -sm 5 --unix-socket ${url} http://localhost/ || true`;
  const { verdict } = await world.run({
    'worker-command': write('sum.js', SUM_FIXED).shell,
    'verify-sandbox': true,
    'writable-paths': `${world.dir}/open`,
    baseline: 'never',
    verify: `${READ_PRIVATE}; ${ask(closed)}; ${ask(open)}`,
  });
  const log = fs.readFileSync(path.join(world.out, verdict.verification.checks[0].log), 'utf8');
  expect([log, closed.calls]).toEqual(['base\nhello-from-the-host', []]);
});

test("network: full reaches servers, but neither the key's proxy nor the machine's sockets", async () => {
  let proxy;
  const steps = () => [
    runs(
      `curl -sm 5 "$HOST_URL"; echo; curl -sm 5 --unix-socket "$SCRATCH/host.sock" http://localhost/; echo "socket $?"`,
    ),
    runs(`curl -sm 5 -o /dev/null -w '%{http_code}' -d '{}' ${proxy}/responses`),
    runs(
      'password=$(cat "$SCRATCH/password"); { env; cat /proc/[0-9]*/environ; grep -rh "" "$CODEX_HOME"; } 2>&1 | grep -acF "$password"',
    ),
    runs(`${LISTEN}; touch "$SCRATCH/added/file" && echo wrote`),
    DONE,
  ];
  const world = await makeWorld(BUGGY, () => {
    proxy = /"base_url"="([^"]+)"/.exec(fs.readFileSync(`${world.dir}/args`, 'utf8'))[1];
    return steps()[world.model.requests.length];
  });
  wrapCodex(world, 'echo "$@" > "$SCRATCH/args"; printenv CODEX_VERDICT_PROXY_PASSWORD > "$SCRATCH/password"');
  await startServer({ file: `${world.dir}/host.sock` });
  world.env.HOST_URL = (await startServer()).url;
  world.env.OPENAI_API_KEY = `${API_KEY}.with.dots==`;
  fs.mkdirSync(`${world.dir}/added`);
  await world.run({
    network: 'full',
    verify: [],
    'codex-args': `--add-dir ${world.dir}/added`,
    'readable-paths': [`${world.dir}/password`, `${world.dir}/host.sock`],
  });
  expect(outputsOf(world)).toEqual(['hello-from-the-host\nsocket 7\n', '403', '0\n', 'listening\nwrote\n']);
  expect(world.model.requests.map(({ headers }) => headers.authorization)).toEqual(
    Array(5).fill(`Bearer ${world.env.OPENAI_API_KEY}`),
  );
});

test('another agent also has a TMPDIR that is short enough for a socket, and it is removed', async () => {
  const world = await makeWorld(BUGGY);
  const agent = `${LISTEN} && ${write('sum.js', SUM_FIXED).shell}; echo $TMPDIR`;
  const { outcome, verdict } = await world.run({ 'worker-command': agent });
  const temp = verdict.worker.finalMessage.split('\n').at(-1);
  expect([outcome, temp.length < 64, fs.existsSync(temp)]).toEqual(['passed', true, false]);
});

/** Records its calls and runs none of them. With `obeys`, it refuses everything once it has been given a rule. */
function standInSudo(world, { obeys }) {
  fs.mkdirSync(`${world.dir}/bin`);
  const script = [
    '#!/bin/sh',
    obeys ? '[ -e "$SCRATCH/rule" ] && exit 1' : '',
    'echo sudo "$@" >> "$SCRATCH/sudo-calls"',
    '[ "$2" != tee ] || cat > "$SCRATCH/rule"',
  ];
  fs.writeFileSync(`${world.dir}/bin/sudo`, script.join('\n'), { mode: 0o755 });
  world.env.PATH = `${world.dir}/bin:${world.env.PATH}`;
}
const WITHOUT_SUDO = { 'drop-sudo': true, 'worker-command': `! sudo -n true && ${write('sum.js', SUM_FIXED).shell}` };

test('drop-sudo takes sudo away before the worker starts', async () => {
  const world = await makeWorld(BUGGY);
  standInSudo(world, { obeys: true });
  world.env.RUNNER_ENVIRONMENT = 'github-hosted';
  expect((await world.run(WITHOUT_SUDO)).outcome).toBe('passed');
  expect(fs.readFileSync(`${world.dir}/rule`, 'utf8')).toBe(`${userInfo().username} ALL=(ALL:ALL) !ALL\n`);
  expect(fs.readFileSync(`${world.dir}/sudo-calls`, 'utf8')).toMatch(/-n tee \/etc\/sudoers\.d\/\S+\n$/);
});

test('no worker starts while sudo still works', async () => {
  const world = await makeWorld(BUGGY);
  standInSudo(world, { obeys: false });
  world.env.RUNNER_ENVIRONMENT = 'github-hosted';
  const { verdict } = await world.run({ 'drop-sudo': true, 'worker-command': 'touch "$SCRATCH/started"' });
  expect(verdict.reasons).toEqual([{ code: 'launch-failed', message: expect.stringContaining('it still works') }]);
  expect(fs.existsSync(`${world.dir}/started`)).toBe(false);
});

test("on anybody's own machine, drop-sudo warns and leaves sudo alone", async () => {
  const world = await makeWorld(BUGGY);
  standInSudo(world, { obeys: true });
  const { stderr } = await world.run({ 'drop-sudo': true, 'worker-command': 'true', verify: [] });
  expect(stderr).toContain('only for GitHub-hosted runners');
  expect(fs.existsSync(`${world.dir}/sudo-calls`)).toBe(false);
});
