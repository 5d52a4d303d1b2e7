// Alternates the CLI, on default settings, with the least that any worktree runner does.
//   node test/bench/overhead.mjs [rounds=9] [file counts...=200 20000]
import fs from 'node:fs';
import { DONE, FIX, SUM_BUG } from '../support/moves.js';
import { git, makeScratch, ROOT, start } from '../support/scratch.js';
import { startScriptedModel } from '../support/scripted-model.js';
import { CHECK, describeMachine, median, sourceFiles, timeRun } from './measure.mjs';

const CODEX_PACKAGES = fs.realpathSync(`${ROOT}/node_modules/@openai`);
const [rounds = 9, ...sizes] = process.argv.slice(2).map(Number);

const CHECKS = { 'loads the fix': CHECK, 'only greps': 'grep -q "a + b" sum.js' };

const floorScript = (check) => `git worktree add -q --detach "$TREE" && cd "$TREE"
echo 'Make sum add.' | codex exec --json "$@" - > /dev/null
git add -A && git diff --cached --binary > "$TREE.patch"
${check}`;

/** Once any path is hidden, Codex starts a sandbox for each file that it reads or writes. Ours hides the home. */
const SANDBOXES = {
  plain: () => ['-s', 'workspace-write'],
  hiding: (dir) => [
    ...['-c', 'default_permissions="floor"', '-c'],
    `permissions.floor.filesystem={":minimal"="read","${CODEX_PACKAGES}"="read","${dir}/floor"="write"}`,
  ],
};

/** The floor's Codex keeps one warm home, and is kept off the network as ours is. */
const floorConfig = (endpoint) => `model_provider = "scripted"
approval_policy = "never"
allow_login_shell = false
check_for_update_on_startup = false
web_search = "disabled"
analytics.enabled = false
feedback.enabled = false
features = { plugins = false, apps = false, shell_snapshot = false }
otel = { exporter = "none", metrics_exporter = "none", trace_exporter = "none" }
model_providers.scripted = { name = "scripted", base_url = "${endpoint.replace('/responses', '')}" }
`;

async function timeFloor({ dir, repo, env }, sandbox, check) {
  const TREE = `${dir}/floor`;
  const started = performance.now();
  const { output } = await start('bash', ['-ec', floorScript(check), 'floor', ...sandbox(dir)], {
    cwd: repo,
    env: { ...env, TREE, CODEX_HOME: `${dir}/codex` },
  }).done;
  const ms = performance.now() - started;
  if (!fs.readFileSync(`${TREE}.patch`, 'utf8').includes('a + b'))
    throw new Error(`The floor fixed nothing:\n${output}`);
  git(repo, 'worktree', 'remove', '--force', TREE);
  return ms;
}

console.log(describeMachine());
for (const size of sizes.length ? sizes : [200, 20_000]) {
  const scratch = makeScratch({ ...sourceFiles(size - 1), 'sum.js': SUM_BUG });
  git(scratch.repo, 'gc', '-q');
  let asked = 0;
  const model = await startScriptedModel(() => (asked++ % 2 ? DONE : FIX));
  fs.mkdirSync(`${scratch.dir}/codex`);
  fs.writeFileSync(`${scratch.dir}/codex/config.toml`, floorConfig(model.endpoint));

  for (const [kind, verify] of Object.entries(CHECKS)) {
    const times = { plain: [], hiding: [], ours: [] };
    for (let round = 0; round <= rounds; round++) {
      for (const [name, sandbox] of Object.entries(SANDBOXES))
        times[name].push(await timeFloor(scratch, sandbox, verify));
      times.ours.push((await timeRun(scratch, { 'responses-api-endpoint': model.endpoint, verify })).ms);
    }
    // The first round only warms the caches.
    const [plain, hiding, ours] = Object.values(times).map((all) => median(all.slice(1)));
    const against = (floor) => `${floor.toFixed(0)} ms (ratio ${(ours / floor).toFixed(2)})`;
    console.log(
      `${size} files, a check that ${kind}: codex-verdict ${ours.toFixed(0)} ms, plain floor ${against(plain)}, hiding floor ${against(hiding)}`,
    );
  }
  await model.close();
  scratch.remove();
}
