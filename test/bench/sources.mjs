// Compares the tests that we find in source files with those that each language's own parser finds.
//   node test/bench/sources.mjs FOLDER [part of a language's name]
// FOLDER holds other projects. A language is left out when its program is missing: python3, go, rustc, java or ruby.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { TRUTHS } from './sources/truth.js';

const [folder, only = ''] = process.argv.slice(2);
if (!folder) throw new Error('Name a folder that holds other projects.');

async function loadReaders() {
  const grammars = new URL('../../src/syntax/grammars.ts', import.meta.url);
  const outfile = path.join(fs.mkdtempSync(path.join(os.tmpdir(), 'sources-')), 'readers.cjs');
  const contents = ['./source.ts', './breaks.ts', '../verdict/test-files.ts'].map((file) => `export * from '${file}';`);
  await build({
    stdin: { contents: contents.join('\n'), resolveDir: path.dirname(fileURLToPath(grammars)) },
    bundle: true,
    platform: 'node',
    define: { 'import.meta.url': JSON.stringify(grammars.href) },
    outfile,
  });
  const readers = (await import(pathToFileURL(outfile))).default;
  fs.rmSync(path.dirname(outfile), { recursive: true });
  return readers;
}

const { readSource, findBreak, isTestFile } = await loadReaders();
// Node's own listing follows links, and some projects link to themselves.
const listing = execFileSync('find', ['.', '-type', 'f', '-size', '-1025k'], {
  cwd: folder,
  encoding: 'utf8',
  maxBuffer: 1e9,
});
const files = listing
  .split('\n')
  .filter(isTestFile)
  .map((name) => path.resolve(folder, name));

const results = {};
for (const [language, [extension, truthOf]] of Object.entries(TRUTHS).filter(([name]) => name.includes(only))) {
  const row = { files: 0, tests: 0, missed: 0, extra: 0, 'no assertion': 0, 'grammar fails': 0, 'called broken': 0 };
  for (const [file, ...names] of truthOf(files.filter((name) => extension.test(name)))) {
    const after = fs.readFileSync(file, 'utf8');
    const source = { before: await readSource(file, ''), after: await readSource(file, after) };
    const { tests, errorLine } = source.after;
    const titles = new Set(tests.map(({ title }) => title));
    const missed = Math.max(
      names.length - tests.length,
      names.filter((name) => name !== '?' && !titles.has(name)).length,
    );
    const extra = tests.length - (names.length - missed);
    const isBroken = (await findBreak({ path: file, text: { before: '', after }, source })) !== null;
    if (missed || extra || errorLine) console.log(file, { missed, extra, errorLine, isBroken });
    const counts = [
      1,
      names.length,
      missed,
      extra,
      tests.filter((test) => !test.mayAssert).length,
      errorLine !== null,
      isBroken,
    ];
    for (const [index, key] of Object.keys(row).entries()) row[key] += Number(counts[index]);
  }
  if (row.files > 0) results[language] = row;
}
console.table(results);
