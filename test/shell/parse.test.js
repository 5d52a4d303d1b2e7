// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are shell scripts
import { execFileSync, spawnSync } from 'node:child_process';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { commandsIn, parseShell } from '../../src/shell/parse.ts';
import { expand } from '../../src/shell/words.ts';
import { checkProperty } from '../support/property.js';

const outline = (script) => commandsIn(parseShell(script)).map(({ operator, words }) => [operator, ...words].join(' '));

it.each([
  ['CI=1 a "b c" && d | e || f', ['; CI=1 a b c', '&& d', '| e', '|| f']],
  ['out=$(node gate.js)', ['; node gate.js', '; out=$(…)']],
  ['echo "`a \\`b\\``"', ['; b', '; a $(…)', '; echo $(…)']],
  ['diff <(a) "${X:-$(b)}"', ['; a', '; b', '; diff $(…) ${X:-$(b)}']],
  ['cat <<EOF\nnot a command $(a)\nEOF\nb', ['; a', '; cat', '; b']],
  ['if [[ $(a) ]]; then b; elif c; then d; else e; fi', ['; a', '; [[', '; b', '; c', '; d', '; e']],
  ['case $1 in a|b) c;; *) d;; esac', ['; c', '; d']],
  ['f() { a; }; while b; do c; done', ['; a', '; b', '; c']],
  ['\uFEFFa \\\r\n  -x # note\r\n\r\nb#c\r\n', ['; a -x', '; b#c']],
])('finds the commands of %j', (script, commands) => {
  expect(outline(script)).toEqual(commands);
});

it('keeps the text of each statement and command, and the files that it writes', () => {
  const statements = parseShell('cd  web && make >"a b" 2>&1 # note\nif a; then\n  b\nfi\nserve &');
  expect(statements.map(({ kind, text }) => [kind, text])).toEqual([
    ['group', 'cd  web && make >"a b" 2>&1'],
    ['group', 'if a; then\n  b\nfi'],
    ['background', 'serve &'],
  ]);
  expect(statements[0].items).toMatchObject([{ text: 'cd  web' }, { words: ['make'], writes: ['a b'] }]);
});

it.each(['a &&', 'echo "x', 'fi', 'echo $(if)', 'cat <<EOF', `${'( '.repeat(5000)}a${' )'.repeat(5000)}`])(
  'does not guess at a script that is not whole (%#)',
  (script) => expect(parseShell(script)).toBeNull(),
);

it('gives the words that bash gives', () => {
  const part = fc.constantFrom('a', '"b c"', "'$A'", '\\ ', '$A', '"$A"', '${B}', '"${C:-d e}"', '"$@"', "$'\\t'", '=');
  const word = fc.array(part, { minLength: 1, maxLength: 3 }).map((parts) => parts.join('.'));
  const values = { A: 'x  y', B: 'z', '@': ['p q', 'r'] };
  const property = fc.property(fc.array(word, { minLength: 1, maxLength: 4 }), (words) => {
    const script = `printf '%s\\n' ${words.join(' ')}`;
    const env = { PATH: process.env.PATH, A: values.A, B: values.B };
    const printed = execFileSync('bash', ['--norc', '-c', script, 'bash', ...values['@']], { env, encoding: 'utf8' });
    const [{ syntax }] = commandsIn(parseShell(script));
    expect(expand(syntax, { variable: (name) => values[name] }).slice(2)).toEqual(printed.split('\n').slice(0, -1));
  });
  checkProperty(property);
});

it('parses what bash parses, and no more', () => {
  const piece = fc.constantFrom('a', 'b c', ';', '&&', '|', '\n', '( a )', '{ a; }', 'if a; then', 'fi', '"', '$(a)');
  const scripts = fc.sample(fc.array(piece, { minLength: 1, maxLength: 4 }), { seed: 1, numRuns: 150 });
  const whole = scripts.filter((pieces) => {
    const script = pieces.join(' ');
    const parses = spawnSync('bash', ['--norc', '-n', '-c', script]).status === 0;
    expect(parseShell(script) !== null, script).toBe(parses);
    return parses;
  });
  expect(whole.length).toBeGreaterThan(20);
});
