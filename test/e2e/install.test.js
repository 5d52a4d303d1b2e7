// The package as a user gets it: outside the checkout, with no Codex on PATH, so that the demo installs its own.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { git, makeRepo, ROOT, start } from '../support/scratch.js';

const dir = fs.mkdtempSync('/var/tmp/verdict-install-');
afterAll(() => fs.rmSync(dir, { recursive: true, force: true }));

const folders = process.env.PATH.split(path.delimiter).filter((folder) => !fs.existsSync(`${folder}/codex`));
const env = { ...process.env, PATH: folders.join(path.delimiter), XDG_CACHE_HOME: dir, XDG_STATE_HOME: dir };
const npm = (cwd, ...args) => execFileSync('npm', args, { cwd, env, encoding: 'utf8', stdio: 'pipe' }).trim();

/** Under .ci/run, Node 24 and Node 20. */
const nodes = [
  ...new Set(folders.flatMap((folder) => (fs.existsSync(`${folder}/node`) ? fs.realpathSync(`${folder}/node`) : []))),
];

const SOURCES = {
  'npm pack': () => `${dir}/${npm(ROOT, 'pack', '--silent', '--pack-destination', dir)}`,
  'a git URL'() {
    const shipped = git(ROOT, 'ls-files', '--cached', '--others', '--exclude-standard').split('\n');
    const present = shipped.filter((file) => fs.existsSync(`${ROOT}/${file}`));
    makeRepo(`${dir}/origin`, Object.fromEntries(present.map((file) => [file, fs.readFileSync(`${ROOT}/${file}`)])));
    return `git+file://${dir}/origin`;
  },
};

test.each(Object.keys(SOURCES))('from %s, it installs offline and its demo runs', async (source) => {
  const prefix = fs.mkdtempSync(`${dir}/prefix-`);
  npm(dir, 'install', '--global', '--prefix', prefix, '--offline', '--cache', `${prefix}/empty`, SOURCES[source]());
  for (const node of nodes.slice(0, 2)) {
    const PATH = [path.dirname(node), env.PATH].join(path.delimiter);
    const demo = await start(`${prefix}/bin/codex-verdict`, ['demo', '--json'], { cwd: dir, env: { ...env, PATH } })
      .done;
    expect(demo, demo.output).toMatchObject({ code: 0, stderr: expect.not.stringContaining('\x1b') });
    expect(JSON.parse(demo.stdout)).toMatchObject({ outcome: 'stranded-passing', worker: { exitCode: 1 } });
  }
});
