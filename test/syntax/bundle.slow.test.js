import fs from 'node:fs';
import { expect, test } from 'vitest';
import { GREEN } from '../support/moves.js';
import { makeWorld } from '../support/world.js';

/** Preloaded into Node, it notes each WebAssembly file that the CLI reads. */
const SPY = `const fs = require('node:fs');
const read = fs.readFileSync;
fs.readFileSync = (file, ...rest) => {
  const [name] = /[\\w-]+(?=\\.wasm)/.exec(file) ?? [];
  if (name) fs.appendFileSync(__dirname + '/loaded', name + ' ');
  return read(file, ...rest);
};
require('node:module').syncBuiltinESMExports();
`;

test.each([
  ['notes.md', ''],
  ['tool.py', 'web-tree-sitter tree-sitter-python '],
])('the bundle loads only the grammars that a patch of %s needs', async (file, loaded) => {
  const world = await makeWorld(GREEN);
  fs.writeFileSync(`${world.dir}/spy.cjs`, SPY);
  fs.writeFileSync(`${world.dir}/loaded`, '');
  world.env.NODE_OPTIONS = `--require ${world.dir}/spy.cjs`;
  const { verdict } = await world.run({ 'worker-command': `echo a > ${file}` });
  expect(verdict.patch.files).toMatchObject([{ path: file }]);
  expect(fs.readFileSync(`${world.dir}/loaded`, 'utf8')).toBe(loaded);
});
