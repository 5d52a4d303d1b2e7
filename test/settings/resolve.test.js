import fc from 'fast-check';
import { expect, test } from 'vitest';
import { matchGlobs } from '../../src/settings/globs.ts';
import { branchName } from '../../src/settings/kinds.ts';
import { resolveSettings } from '../../src/settings/resolve.ts';
import { DEFINITIONS } from '../../src/settings/table.ts';
import { defaultTaskId } from '../../src/settings/task-name.ts';
import { checkProperty } from '../support/property.js';

const resolve = (...layers) => resolveSettings([{ prompt: 'Do it.' }, ...layers], 'work');

test('the defaults are valid', () => {
  const { settings, problems } = resolve();
  expect(problems).toEqual([]);
  expect(settings).toMatchObject({
    timeout: 2_700_000,
    attempts: 1,
    network: 'local',
    verify: [],
    maxTokens: undefined,
  });
});

test('a later layer wins, an empty value is unset, and an empty list clears', () => {
  const { settings } = resolve({ model: 'a', effort: 'low', verify: 'x' }, { model: 'b', effort: '', verify: [] });
  expect(settings).toMatchObject({ model: 'b', effort: 'low', verify: [] });
  expect(resolve({ 'prompt-file': 'task.md' })).toMatchObject({ problems: [], settings: { prompt: undefined } });
});

test('values read the same however people type them', () => {
  const { settings, problems } = resolve({
    verify: '\uFEFFnpm test\r\n\r\n# slow\r\n  npm run a, b \\\r\n  --flag\r\n',
    scope: 'src/**/*.{js,ts}, docs/\nREADME.md',
    baseline: 'On-Failure',
    'allow-no-changes': 'TRUE',
    timeout: '1.5H',
  });
  expect(problems).toEqual([]);
  expect(settings).toMatchObject({
    verify: ['npm test', 'npm run a, b  --flag'],
    scope: ['src/**/*.{js,ts}', 'docs/', 'README.md'],
    baseline: 'on-failure',
    allowNoChanges: true,
    timeout: 5_400_000,
  });
});

test('every problem is reported at once', () => {
  const { problems } = resolve({ timeout: '30', attempts: '0', verfy: 'x', scope: '../x', 'expect-text': 'DONE' });
  expect(problems.join('\n')).toMatch(/Did you mean verify\?/);
  expect(problems.join('\n')).toMatch(/timeout: "30" must be a length of time with its unit/);
  expect(problems).toHaveLength(5);
});

test.each([
  [{ sandbox: 'read-only', 'expect-files': 'a.md' }, { sandbox: 'workspace-write' }],
  [{ 'codex-args': '-s read-only', 'expect-files': 'a.md' }, { 'codex-args': [] }],
  [{ 'codex-args': '["-c", "sandbox_mode=\\"read-only\\""]', network: 'full' }, { network: [] }],
  [{ 'codex-args': '--sandbox=danger-full-access', sandbox: 'workspace-write' }, { sandbox: [] }],
  [{ 'codex-args': '--yolo', network: 'none' }, { network: [] }],
  [{ 'codex-args': '--ephemeral', attempts: 2 }, { attempts: 1 }],
  [{ 'codex-args': '--full-auto' }, { 'codex-args': '--search' }],
  [{ 'codex-args': '-C /elsewhere' }, { 'codex-args': [], 'working-directory': 'app' }],
  [{ 'codex-args': '--output-schema=mine.json' }, { 'codex-args': [] }],
  [{ 'expect-files': 'docs/plan.md', scope: 'src' }, { scope: 'src, docs/plan.md' }],
  [{ 'expect-files': 'docs/*.md', scope: 'src/**' }, { scope: 'src/**, docs/*.md' }],
  [{ 'expect-files': 'docs/a.md', 'exclude-paths': 'docs' }, { 'exclude-paths': 'docs, !docs/a.md' }],
  [{ 'must-pass': 'adds' }, { verify: 'npm test' }],
  [
    { 'responses-api-endpoint': 'https://example.invalid/v1' },
    { 'responses-api-endpoint': 'https://example.invalid/v1/responses' },
  ],
])('%j is refused, and its remedy works', (impossible, remedy) => {
  expect(resolve(impossible).problems).toHaveLength(1);
  expect(resolve(impossible, remedy).problems).toEqual([]);
});

test("another agent ignores Codex's settings", () => {
  const layer = { 'worker-command': 'x', sandbox: 'read-only', 'expect-files': 'a', 'codex-args': '--full-auto' };
  expect(resolve(layer).problems).toEqual([]);
});

test('a folder matches what is in it, a star stays in its folder, and ! takes out', () => {
  const paths = ['a.js', 'src/a.js', 'src/.env', 'src/gen/b.js', 'app/[id]/page.js', 'src/new\nline.js'];
  expect(paths.filter(matchGlobs(['*.js']))).toEqual(['a.js']);
  expect(paths.filter(matchGlobs(['./src/', '!src/gen']))).toEqual(['src/a.js', 'src/.env', 'src/new\nline.js']);
  expect(paths.filter(matchGlobs(['app/[id]']))).toEqual(['app/[id]/page.js']);
});

test('no value of any setting makes validation throw', () => {
  const name = fc.constantFrom(...DEFINITIONS.map((definition) => definition.name));
  const value = fc.oneof(fc.string(), fc.string({ unit: fc.constantFrom(...'![]{}()*\\,./-"\'$ \ns1') }));
  checkProperty(
    fc.property(fc.dictionary(name, value), (layer) => {
      for (const problem of resolve(layer).problems) expect(problem).toMatch(/[.?]$/);
    }),
    1000,
  );
});

test('any prompt gives a task id that is a valid id and branch, the same with CRLF', () => {
  checkProperty(
    fc.property(fc.string({ unit: 'binary' }), fc.option(fc.string(), { nil: undefined }), (prompt, asker) => {
      const id = defaultTaskId(`${prompt}a\nb`, asker);
      expect(resolve({ 'task-id': id }).problems).toEqual([]);
      expect(branchName.read(`codex-verdict/${id}`)).toContain(id);
      expect(defaultTaskId(`${prompt}a\r\nb\r\n`, asker)).toBe(id);
    }),
  );
});

test('a prompt names the same task however an editor saved it', () => {
  expect(defaultTaskId('Fix the cafe\u0301\u00a0total.  \r\nNow.\r\n')).toBe(
    defaultTaskId('Fix the café total.\nNow.'),
  );
});
