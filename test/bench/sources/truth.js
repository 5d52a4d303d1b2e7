// The tests in files, by each language's own parser. Each gives rows: a valid file's path, then its tests' names.
// "?" stands for a test whose name is not compared.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseAst } from 'rolldown/parseAst';

const program =
  (command, ...args) =>
  (files) => {
    const cwd = fileURLToPath(new URL('.', import.meta.url));
    const { stdout } = spawnSync(command, args, { cwd, input: files.join('\n'), encoding: 'utf8', maxBuffer: 1e9 });
    return (stdout ?? '').split('\n').flatMap((row) => (row ? [row.split('\t')] : []));
  };

const namesOf = (callee) =>
  callee
    ? [...namesOf(callee.object ?? callee.callee ?? callee.tag), callee.name ?? callee.property?.name ?? []].flat()
    : [];

/** A call of `test` or `it`, however modified, with a title and a function. */
function testsIn(node) {
  if (typeof node !== 'object' || node === null) return [];
  const name = node.type === 'CallExpression' ? namesOf(node.callee).join('.') : '';
  const [title, ...rest] = node.arguments ?? [];
  const isTest =
    /^(?:(?:Deno|t)\.test|x?it|test|specify)\b(?!.*\.(?:describe|step|before|after|extend|expect))/.test(name) &&
    (rest.some(({ type }) => /Function/.test(type)) ||
      (name === 'test' && rest.length > 0) ||
      (name === 'Deno.test' && title));
  return [...(isTest ? ['?'] : []), ...Object.values(node).flatMap(testsIn)];
}

const oxc = (files) =>
  files.flatMap((file) => {
    try {
      const lang = /\.[cm]?ts$/.test(file) ? 'ts' : path.extname(file) === '.tsx' ? 'tsx' : 'jsx';
      return [[file, ...testsIn(parseAst(fs.readFileSync(file, 'utf8'), { lang }))]];
    } catch {
      return [];
    }
  });

/** rustc prints the tree that it parsed in a fixed form. */
const rustc = (files) =>
  files.flatMap((file) => {
    const env = { ...process.env, RUSTC_BOOTSTRAP: '1' };
    const { status, stdout } = spawnSync('rustc', ['--edition=2021', '-Zunpretty=normal', file], {
      env,
      encoding: 'utf8',
    });
    const code = (stdout ?? '').replace(/^\s*\/\/.*|^\s*\/\*[\s\S]*?\*\//gm, '');
    const tests = code.matchAll(/#\[(?:\w+::)*test\b[^\]]*\](?:\s*#\[[^\]]*\])*\s*(?:pub\s+)?(?:async\s+)?fn\s+(\w+)/g);
    return status === 0 ? [[file, ...[...tests].map(([, name]) => name)]] : [];
  });

export const TRUTHS = {
  JavaScript: [/\.(?:[cm]?js|jsx)$/, oxc],
  TypeScript: [/\.(?:[cm]?ts|tsx)$/, oxc],
  Python: [/\.py$/, program('python3', 'python.py')],
  Go: [/\.go$/, program('go', 'run', 'golang.go')],
  Rust: [/\.rs$/, rustc],
  Java: [/\.java$/, program('java', 'Java.java')],
  Ruby: [/\.rb$/, program('ruby', 'ruby.rb')],
};
