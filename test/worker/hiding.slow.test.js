import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { BUGGY, DONE, FIX } from '../support/moves.js';
import { writeFiles } from '../support/scratch.js';
import { makeWorld } from '../support/world.js';
import { outputsOf, runs } from './servers.js';

const SECRET = 'marmalade';

/** A program that works only if it can read `library`, which is relative to where it really is. */
function installTool(home, program, library) {
  const name = path.basename(program);
  writeFiles(home, {
    [program]: `#!/bin/sh\ncat "$(dirname "$(readlink -f "$0")")/${library}"\n`,
    [path.join(program, '..', library)]: `${name}\n`,
  });
  fs.chmodSync(path.join(home, program), 0o755);
}

/** Tools as nvm, pipx, rustup and a hosted runner lay them out, among private files. */
function furnishHome(world, name) {
  const home = path.join(world.dir, name);
  const node = '.nvm/versions/node/v22.0.0';
  installTool(home, `${node}/bin/from-nvm`, '../lib/node_modules/tool/data');
  installTool(home, 'apps/venv/bin/from-link', '../lib/data');
  installTool(home, '.cargo/bin/from-cargo', '../../.rustup/toolchains/data');
  installTool(home, 'hostedtoolcache/tool/1.0/x64/from-cache', '../data');
  installTool(home, '.docker/bin/from-docker', 'data');
  fs.mkdirSync(`${home}/.local/bin`, { recursive: true });
  fs.symlinkSync('../../apps/venv/bin/from-link', `${home}/.local/bin/from-link`);
  const hidden =
    `.ssh/id_ed25519 .cargo/credentials.toml .docker/config.json .local/share/keyrings/login ${node}/etc/npmrc
    work/_temp/token .local/state/codex-verdict/trees/other/worker/tree/file`.split(/\s+/);
  writeFiles(home, { ...Object.fromEntries(hidden.map((file) => [file, SECRET])), 'opened/file': 'opened\n' });
  writeFiles(world.repo, { '.env': SECRET });
  const bins = [`${node}/bin`, '.local/bin', '.cargo/bin', 'hostedtoolcache/tool/1.0/x64', '.docker/bin', ''];
  Object.assign(world.env, {
    HOME: home,
    PATH: [world.env.PATH, ...bins.map((bin) => path.join(home, bin))].join(':'),
    RUNNER_TOOL_CACHE: `${home}/hostedtoolcache`,
  });
}

const TOOLS = ['from-nvm', 'from-link', 'from-cargo', 'from-cache', 'from-docker'];
const LOOK = `${TOOLS.join('; ')}; cat ~/opened/file; grep -rs ${SECRET} "$SCRATCH" --exclude-dir=codex || true`;
const SCRATCH_SPACE = 'echo x > /tmp/verdict-private && echo x > /dev/shm/verdict-private && echo wrote';

test.each(['home', `o'dd [1]* "é" $x`])('in the home %s, tools work and nothing else can be read', async (name) => {
  const world = await makeWorld({ ...BUGGY, '.gitignore': '.env\n' }, [
    runs(LOOK),
    runs(`${SCRATCH_SPACE}; command -v rg apply_patch | wc -l`),
    FIX,
    DONE,
  ]);
  furnishHome(world, name);
  // Both are green on the base, since a red base is run once more outside the sandbox.
  const verify = [`${LOOK}; ${SCRATCH_SPACE}`, 'node --check sum.js'];
  const { outcome, codes, verdict, output } = await world.run({
    'readable-paths': '~/opened',
    'verify-sandbox': true,
    verify,
  });
  const seen = `${[...TOOLS, 'opened'].join('\n')}\n`;
  expect([outcome, codes, outputsOf(world).slice(0, 2)], output).toEqual(['passed', [], [seen, 'wrote\n2\n']]);
  expect(fs.readFileSync(path.join(world.out, verdict.verification.checks[0].log), 'utf8')).toBe(`${seen}wrote\n`);
  expect(['/tmp', '/dev/shm'].filter((dir) => fs.existsSync(`${dir}/verdict-private`))).toEqual([]);
});
