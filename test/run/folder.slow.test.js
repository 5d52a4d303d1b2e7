import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { clean } from '../../src/state/clean.ts';
import { CLI, readJson, writeFiles } from '../support/scratch.js';
import { makeFlows } from './direct.js';

/** A person's file is older than the run by more than the clock's tick. */
async function plant(dir, files) {
  writeFiles(dir, files);
  await sleep(50);
}

test("the user's own pages and logs outlast two runs and a cleaning", async () => {
  const flows = makeFlows();
  const own = { 'prompt.md': 'Count, please.\n', 'summary.md': 'mine\n', 'logs/app.log': 'mine\n' };
  await plant(flows.out, own);
  for (let run = 0; run < 2; run++) {
    expect((await flows.run({ 'prompt-file': `${flows.out}/prompt.md` })).outcome).toBe('passed');
  }
  await clean(flows.env, 0, false);
  for (const [name, content] of Object.entries(own)) expect(flows.read(name)).toBe(content);
  expect(flows.read('codex-verdict.summary.md')).toContain('<b>passed</b>');
});

test('a page that the user wrote over after a run is theirs', async () => {
  const flows = makeFlows();
  await flows.run();
  await sleep(50);
  await plant(flows.out, { 'prompt.md': 'mine\n', 'summary.md': 'mine\n' });
  await flows.run();
  expect(flows.read('prompt.md') + flows.read('summary.md')).toBe('mine\nmine\n');
});

test.each(['diff.patch', 'verdict.json', 'run.json', 'logs', 'logs/worker.log', 'saved/notes.txt'])(
  "the user's %s refuses the run, every time",
  async (name) => {
    const flows = makeFlows();
    await plant(flows.out, { [name]: 'mine\n' });
    for (let run = 0; run < 2; run++) {
      const { verdict, out } = await flows.run();
      expect(verdict.summary).toContain(`no run made: ${name}.`);
      expect([readJson(out, 'verdict.json').run.id, flows.read(name)]).toEqual([verdict.run.id, 'mine\n']);
    }
  },
);

test('a copy of a run folder is still a run, and is moved aside whole', async () => {
  const flows = makeFlows();
  const first = await flows.run({}, { out: `${flows.out}-first` });
  fs.cpSync(first.out, flows.out, { recursive: true });
  expect((await flows.run({ 'worker-command': 'true' })).outcome).toBe('no-changes');
  expect(flows.read(flows.state, 'runs', first.verdict.run.id, 'diff.patch')).toBe(flows.read(first.out, 'diff.patch'));
  expect(fs.existsSync(`${flows.out}/diff.patch`)).toBe(false);
});

test.runIf(process.platform === 'linux')(
  'a folder that cannot be written does not lend its verdict to this run',
  async () => {
    const flows = makeFlows();
    await flows.run();
    // Root writes anywhere but on a read-only mount.
    const script =
      'mount --bind -o ro "$1" "$1" && exec "$2" "$3" run --out "$1" --prompt x --worker-command true --json; ';
    const args = [
      '--map-root-user',
      '--mount',
      'sh',
      '-c',
      `(${script}) || true`,
      'sh',
      flows.out,
      process.execPath,
      CLI,
    ];
    const verdict = JSON.parse(execFileSync('unshare', args, { cwd: flows.repo, env: flows.env, stdio: 'pipe' }));
    expect(verdict).toMatchObject({ outcome: 'error', summary: expect.stringContaining('cannot be written') });
  },
);

test('clean frees kept files, and a dry run frees nothing', async () => {
  const flows = makeFlows();
  flows.env.DEPLOY_TOKEN = 'made-up-deploy-token-0123456789';
  await flows.run({ 'worker-command': `echo ${flows.env.DEPLOY_TOKEN} > count.txt` });
  const kept = () => fs.readdirSync(`${flows.state}/kept`).length;
  await clean(flows.env, 0, true);
  expect(kept()).toBe(1);
  await clean(flows.env, 0, false);
  expect(kept()).toBe(0);
});
