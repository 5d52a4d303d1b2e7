import fs from 'node:fs';
import path from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, test, vi } from 'vitest';
import { Language } from 'web-tree-sitter';
import { readSource } from '../../src/syntax/source.ts';
import { ROOT } from '../support/scratch.js';

const read = (...file) => fs.readFileSync(path.join(ROOT, ...file));
const list = (folder) => fs.readdirSync(path.join(ROOT, folder));

test('a grammar is loaded for the first file of its language, and for no other file', async () => {
  const load = vi.spyOn(Language, 'load');
  for (const file of ['README.md', 'package.json', 'ci.yml', 'Main.kt']) await readSource(file, '{}\n');
  expect(load).toHaveBeenCalledTimes(0);
  for (const file of ['a.py', 'b.py']) await readSource(file, 'x = 1\n');
  expect(load).toHaveBeenCalledTimes(1);
});

test("the bundle's grammars are those of npm's packages, whose licences it lists", () => {
  const licences = String(read('dist/licenses.txt'));
  expect(list('dist/wasm')).toHaveLength(9);
  for (const file of list('dist/wasm')) {
    const name = file.replace('.wasm.gz', '');
    const owner = name.replace('tsx', 'typescript');
    expect(gunzipSync(read('dist/wasm', file)).equals(read('node_modules', owner, `${name}.wasm`)), file).toBe(true);
    expect(licences).toMatch(new RegExp(`^${owner} [\\d.]+ \\(MIT\\)\n\n.*MIT`, 'm'));
  }
});

test('the bundle holds one undici', () => {
  const holders = list('dist/vendor').filter((file) => read('dist/vendor', file).includes('// node_modules/undici/'));
  expect(holders).toEqual(['undici.cjs']);
});
