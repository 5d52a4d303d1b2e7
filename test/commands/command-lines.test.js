import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { checks, commands } from '../../src/settings/kinds.ts';
import { checkProperty } from '../support/property.js';

test.each([
  ['cd api', /Join it to its check \(cd api && \.\.\.\), or use working-directory/],
  ['cd "my api" || exit 1', /working-directory/],
  ['cd "$(git rev-parse --show-toplevel)"', /working-directory/],
  ['pushd api > /dev/null 2>&1', /working-directory/],
  ['export X=1', /verify-env/],
  ['export X=$(make version)', /verify-env/],
  ['X=1 Y="a b" # for the tests', /verify-env/],
  ['set -euo pipefail; cd api;', /only changes its own shell/],
  ['source .venv/bin/activate', /only changes its own shell/],
  ['. "$HOME/.cargo/env"', /only changes its own shell/],
  ['nvm use 20', /only changes its own shell/],
  ['npm start &', /Start a server in setup/],
  ...['if true; then', 'fi', 'else', 'for f in a b', 'done', 'npm test &&', '| tee log', 'f() {', '}', '(cd a'].map(
    (line) => [line, /not a whole command/],
  ),
  ...['node -e "', "echo 'a", 'python3 - <<EOF', 'echo $(date'].map((line) => [line, /move it to a script/]),
])('%s is refused as a check, with the way to write it', (line, remedy) => {
  expect(() => checks.read(`true\n${line}`)).toThrow(remedy);
});

test.each([
  'cd api && npm test',
  '(cd api; make)',
  'cd api; ./check',
  'X=1 npm test',
  'X="a b" ./run.sh',
  'out=$(npm test)',
  'cd api && out="$(make check)"',
  'export X=1 && pytest',
  'source .venv/bin/activate && pytest',
  '. ./ci/check.sh',
  'set | grep -q CI',
  'settle --all',
  'cdk synth',
  'exit 1',
  'if test -f a; then make; fi',
  'for f in *.js; do node --check "$f"; done',
  'grep -q "a && b &" file',
  'server & sleep 1; curl localhost',
  'grep x <<< "$Y"',
  'echo $((1 << 2))',
  "npm test # don't skip",
  '! grep -r TODO src',
  '[[ -f a ]]',
  'diff <(a) <(b)',
  'find . -exec true {} \\;',
])('%s is a check', (line) => {
  expect(checks.read(line)).toEqual([line]);
});

test.each([
  ['a\n# lint \\\nb', ['a', 'b']],
  ['a # lint \\\nb', ['a # lint \\', 'b']],
  ['a \\\n  -x \\ \n  -y\nb', ['a  -x  -y', 'b']],
  ['a "# x" \\\n-y', ['a "# x"  -y']],
  ['a \\\n\nb', ['a', 'b']],
  ['a \\\\\nb', ['a \\\\', 'b']],
  ['a \\\n# -x \\\nb', ['a  # -x \\', 'b']],
])('a backslash joins lines where the shell would: %j', (text, expected) => {
  expect(commands.read(text)).toEqual(expected);
});

test('the lines, run one by one, print what bash prints for the whole text', () => {
  const word = fc.constantFrom('a', '"b # c"', "'d \\'", 'e#f', '\\#', '# g');
  const line = fc
    .tuple(fc.constantFrom('echo', '# echo'), fc.array(word, { maxLength: 3 }), fc.constantFrom('', ' \\'))
    .map(([start, words, end]) => [start, ...words].join(' ') + end);
  const bash = (script) => execFileSync('bash', ['--norc', '-c', script], { encoding: 'utf8' });
  checkProperty(
    fc.property(fc.array(line, { maxLength: 4 }), (lines) => {
      const text = [...lines, 'echo end'].join('\n');
      expect(commands.read(text).map(bash).join('')).toBe(bash(text));
    }),
    60,
  );
});
