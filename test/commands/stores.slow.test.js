import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { homedir } from 'node:os';
import { expect, test } from 'vitest';
import { DONE } from '../support/moves.js';
import { writeFiles } from '../support/scratch.js';
import { makeWorld } from '../support/world.js';
import { startServer } from '../worker/servers.js';

const manifestOf = (name) => `[package]\nname = "${name}"\nversion = "1.0.0"\nedition = "2021"\n`;

/** A sparse registry of empty crates, whose names have four letters or more. */
async function startCrates(dir, names) {
  const files = {};
  const registry = await startServer({ answer: (url) => files[url] });
  files['/config.json'] = JSON.stringify({ dl: `${registry.url}/crates` });
  for (const name of names) {
    writeFiles(`${dir}/${name}-1.0.0`, { 'Cargo.toml': manifestOf(name), 'src/lib.rs': '' });
    const crate = execFileSync('tar', ['-czf', '-', `${name}-1.0.0`], { cwd: dir });
    const cksum = createHash('sha256').update(crate).digest('hex');
    files[`/crates/${name}/1.0.0/download`] = crate;
    files[`/${name.slice(0, 2)}/${name.slice(2, 4)}/${name}`] = JSON.stringify({
      name,
      vers: '1.0.0',
      deps: [],
      features: {},
      cksum,
    });
  }
  return registry;
}

test("sandboxed checks work with an empty store, and a patch's new crate does not enter the user's", async () => {
  const files = {
    '.gitignore': 'target/\nCargo.lock\n',
    'Cargo.toml': `${manifestOf('app')}[dependencies]\nquince = "1"\n`,
    'src/lib.rs': 'extern crate quince;\n',
  };
  const adds = { shell: `echo 'medlar = "1"' >> Cargo.toml; echo 'extern crate medlar;' >> src/lib.rs` };
  const world = await makeWorld(files, [adds, DONE]);
  const { url, calls } = await startCrates(world.dir, ['quince', 'medlar']);
  const mirror = `[source.crates-io]\nreplace-with = "mirror"\n[source.mirror]\nregistry = "sparse+${url}/"\n`;
  writeFiles(world.env.HOME, { '.cargo/config.toml': mirror });
  world.env.RUSTUP_HOME = process.env.RUSTUP_HOME ?? `${homedir()}/.rustup`;

  const { outcome, output } = await world.run({ verify: 'cargo check' });
  expect(outcome, output).toBe('passed');
  // The base asks in the sandbox, which cannot store the answer, and outside. The patch asks only for what it adds.
  expect(calls.filter((call) => call.endsWith('/download'))).toEqual(
    ['quince', 'quince', 'medlar'].map((name) => `/crates/${name}/1.0.0/download`),
  );
  const shared = fs.readdirSync(`${world.env.HOME}/.cargo/registry/cache`, { recursive: true }).join();
  expect([shared.includes('quince'), shared.includes('medlar')]).toEqual([true, false]);
});
