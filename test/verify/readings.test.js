// What is read from a patch's text, on values.
import { expect, test } from 'vitest';
import { findMovedErrors } from '../../src/verify/moved-errors.ts';
import { findElided } from '../../src/verify/probes/elided-code.ts';
import { findNewDependencies } from '../../src/workspace/dependencies.ts';

const RULES = Array.from({ length: 12 }, (_, n) => `export const rule${n} = ${n};`).join('\n');
const gutted = (remark) => ({ path: 'a.js', text: { before: `let a;\n${RULES}\n`, after: `let b;\n${remark}\n` } });

test.each([
  '// ... (keep existing code)',
  '// rest of the file unchanged',
  '# ... existing code ...',
  '/* Remaining functions stay the same */',
  '{/* other routes here */}',
  '<!-- previous content omitted for brevity -->',
  '[Rest of the file remains as-is]',
  '// …',
  '... rest of code ...',
  '  // Everything else is the same\r',
])('%j in place of code is a placeholder', (remark) => {
  expect(findElided([gutted(remark)])).toEqual([{ path: 'a.js', line: 2 }]);
});

test.each(['// Halves a number.', '// The unused rules are gone.', 'const all = [...rest, ...other];', '...', ''])(
  '%j beside removed code is none',
  (remark) => expect(findElided([gutted(remark)])).toEqual([]),
);

test('nothing is elided where the code stays or moves', () => {
  const moved = { path: 'rules.js', text: { before: '', after: RULES } };
  expect(findElided([gutted('// The rest is unchanged, in rules.js'), moved])).toEqual([]);
  expect(findElided([gutted(`// rest unchanged\n${RULES}`)])).toEqual([]);
});

const errors = (...places) => ({
  reading: {
    cases: places.map(([file, line]) => ({ id: `${file}: TS2322`, status: 'failed', kind: 'diagnostic', file, line })),
  },
});
const split = (after) => [
  { path: 'big.ts', oldPath: 'big.ts', text: { before: 'let a;\nconst n: number = "x";', after: 'let a;' } },
  { path: 'n.ts', oldPath: 'n.ts', text: { before: '', after } },
];

test('an error moves only with its line of code', () => {
  const [base, patched] = [errors(['big.ts', 2]), errors(['n.ts', 1])];
  expect(findMovedErrors(base, patched, split('export const n: number = "x";'))).toEqual([
    { from: 'big.ts: TS2322', id: 'n.ts: TS2322', file: 'n.ts', line: 1 },
  ]);
  expect(findMovedErrors(base, patched, split('const other: number = "y";'))).toEqual([]);
});

test('an error that is copied has not moved', () => {
  const files = split('const n: number = "x";');
  files[0].text.after = files[0].text.before;
  expect(findMovedErrors(errors(['big.ts', 2]), errors(['big.ts', 2], ['n.ts', 1]), files)).toEqual([]);
});

test.each([
  [
    'package.json',
    '{"dependencies":{"a":"^1"}}',
    '\uFEFF{"dependencies":{"a":"^2","w":"workspace:*"},"devDependencies":{"b":"1"}}',
    ['b'],
  ],
  ['package.json', '{"dependencies":{"a":"1"}}', '{"dependencies":{"a":"npm:other@1"}}', ['a (npm:other)']],
  ['package.json', '{}', '{"dependencies":', ['(unreadable manifest)']],
  [
    'requirements-dev.txt',
    'Py_Test==7\r\n',
    '# tools\r\npy-test>=8\r\n-r base.txt\r\nrequests[socks]~=2\r\n',
    ['requests'],
  ],
  [
    'pyproject.toml',
    '[project]\ndependencies=["a>1"]',
    '[project]\ndependencies=["a"]\n[project.optional-dependencies]\nx=["b"]',
    ['b'],
  ],
  ['pyproject.toml', '', '[tool.poetry.group.dev.dependencies]\nruff="*"', ['ruff']],
  [
    'Cargo.toml',
    '[dependencies]\na="1"',
    '[dependencies]\na="2"\nown={path="x"}\n[target.unix.dev-dependencies]\nb={version="1"}',
    ['b'],
  ],
  [
    'go.mod',
    'module x.io/m\ngo 1.22\n',
    'module x.io/m\ngo 1.22\nrequire (\n\tx.io/a v1.0.0\n)\nrequire x.io/b v0.1.0\n',
    ['x.io/a', 'x.io/b'],
  ],
  ['Gemfile', "gem 'a'\n", "gem 'a', '2'\n# gem 'c'\ngem \"b\"\n", ['b']],
  ['pom.xml', '', '<dependency>\n<groupId>g</groupId>\n<artifactId>a</artifactId>', ['g:a']],
  ['notes.txt', '', 'requests', []],
])('the new dependencies of %s', async (name, base, tree, names) => {
  const [path, store] = [`app/${name}`, { read: async (side) => Buffer.from(side) }];
  const found = await findNewDependencies(store, base, tree, [{ path, status: 'modified' }]);
  expect(found).toEqual(names.map((name) => ({ name, path })));
});
