import { describe, expect, it } from 'vitest';
import { analyseCommand } from '../../src/runners/analysis/analyse.ts';
import { withoutFailFast } from '../../src/runners/naming.ts';
import { tree } from './analysis/tree.js';
import { failures, ids, read, recording } from './recordings.js';

const reading = (name) => read(recording(name));
const flakyIn = (name) => reading(name).cases.flatMap(({ id, flaky }) => (flaky ? id : []));

describe('Playwright', () => {
  it.each(['playwright', 'playwright-list', 'playwright-line'])(
    'names the failures of %s, without their steps',
    (name) => {
      expect(failures(reading(name))).toEqual([
        'test/sum.spec.js > sum > negative > subtracts @slow @ test/sum.spec.js:6',
        'test/sum.spec.js > throws @ test/sum.spec.js:15',
      ]);
      const namesPasses = name.endsWith('list');
      expect(reading(name)).toMatchObject({ counts: { passed: 4, failed: 2, skipped: 1 }, namesPasses, doubt: null });
    },
  );

  it("puts a project's name in the id", () => {
    expect(ids(reading('playwright-projects'), 'passed')).toEqual([
      'test/sum.spec.js > sum > adds [one]',
      'test/sum.spec.js > sum > adds [two]',
    ]);
  });

  it('reads a retried test once', () => {
    expect(flakyIn('playwright-hooks')).toEqual(['odd/hooks.spec.js > retried']);
    expect(ids(reading('playwright-hooks'), 'failed')).toEqual(['odd/hooks.spec.js > setup fails > never runs']);
  });
});

describe('bun test', () => {
  it.each(['bun', 'bun-colour', 'bun-actions', 'bun-quiet'])('names the failures of %s', (name) => {
    expect(failures(reading(name))).toEqual([
      'test/sum.test.js > sum > negative > subtracts @ test/sum.test.js',
      'test/sum.test.js > throws @ test/sum.test.js:13',
    ]);
    const namesPasses = name !== 'bun-quiet';
    expect(reading(name)).toMatchObject({ counts: { passed: 3, failed: 2, skipped: 2 }, namesPasses, doubt: null });
  });

  it('reads its repeated list of failures once', () => {
    expect(reading('bun-hooks')).toMatchObject({ counts: { passed: 21, failed: 2 }, doubt: null });
    expect(flakyIn('bun-hooks')).toEqual(['odd/hooks.test.js > retried']);
  });
});

describe('deno test', () => {
  it.each(['deno', 'deno-colour', 'deno-parallel'])('takes the steps of %s for its tests', (name) => {
    expect(failures(reading(name))).toEqual([
      'test/sum_test.js > sum > negative > subtracts @ test/sum_test.js:7',
      'test/sum_test.js > throws @ test/sum_test.js:14',
    ]);
    expect(ids(reading(name), 'passed').map((id) => id.replace('test/sum_test.js > ', ''))).toEqual([
      'test/green_test.js > works',
      'adds',
      'parent > good child',
      'prints',
      'sum > negates',
    ]);
    expect(reading(name).doubt).toBeNull();
  });

  it('counts a file that does not load', () => {
    expect(reading('deno-broken').cases).toContainEqual(
      expect.objectContaining({ id: 'odd/broken_test.js', placeholder: true }),
    );
  });

  it('follows a task', async () => {
    const project = tree({ 'deno.json': { tasks: { ci: 'deno test -A && deno run -A tools/smoke.ts' } } });
    expect(await analyseCommand('deno task ci', '.', project)).toMatchObject({
      steps: [{ tool: 'deno test' }, { opaque: true }],
      files: ['tools/smoke.ts'],
    });
  });
});

describe('cargo nextest', () => {
  it.each(['nextest', 'nextest-colour'])('names every test of %s, and nothing that one printed', (name) => {
    expect(failures(reading(name))).toEqual(['app > tests::subtracts @ src/lib.rs:20']);
    expect(ids(reading(name), 'passed')).toEqual(['app > tests::adds', 'app > tests::panics', 'app::api > adds']);
    expect(reading(name)).toMatchObject({ tools: [{ name: 'cargo nextest' }], doubt: null });
  });

  it('counts a retried or aborted test once', () => {
    expect(ids(reading('nextest-retries'), 'failed')).toEqual(['app > tests::subtracts', 'app::api > adds']);
  });

  it.each([
    ['cargo nextest run', ' --no-fail-fast'],
    ['cargo nextest run --max-fail=2', ''],
    ['cargo nextest list', ''],
  ])('has %s go on after a failure where it can', async (command, added) => {
    expect(await withoutFailFast({ command, workingDirectory: '.', read: tree({}) })).toBe(command + added);
  });
});

it.each([
  ['playwright-bail', 'fail-fast'],
  ['playwright-hooks', 'blocked'],
  ['bun-bail', 'no-summary'],
  ['bun-broken', 'stray-error'],
  ['deno-bail', 'fail-fast'],
  ['nextest-first', 'stops-by-default'],
])('doubts %s', (name, kind) => {
  expect(reading(name).doubt.kind).toBe(kind);
});

it.each(['playwright', 'bun', 'deno', 'nextest'])('sees that %s ran no tests', (name) => {
  expect(reading(`${name}-none`)).toMatchObject({ cases: [], counts: { passed: 0, failed: 0 }, doubt: null });
});

it('reads an indented diagnostic, but no stack frame or logged line', () => {
  const log = '  /repo/a.js:1:5: x is unused.\n\tb.go:2:1: y too\n    at c.js:3:1\n    d_test.go:4: error: no';
  expect(failures(read(log))).toEqual(['a.js: x is unused. @ a.js:1', 'b.go: y too @ b.go:2']);
});
