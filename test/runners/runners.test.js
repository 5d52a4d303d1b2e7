import { fileURLToPath } from 'node:url';
import { describe, expect, it } from 'vitest';
import { failures, ids, read, recording, wordsOf } from './recordings.js';

const reading = (name) => read(recording(name));

describe('node:test', () => {
  const formats = ['node20-tap', 'node24-tap', 'node20-spec', 'node24-spec', 'node24-colour'];

  it.each(formats)('names and locates the failures in %s, and nothing that a test printed', (name) => {
    expect(failures(reading(name))).toEqual([
      'broken.test.js @ broken.test.js',
      'parent > bad child @ sum.test.js:15',
      'sum > negative > subtracts #1 @ sum.test.js:7',
      'works @ other.test.js:3',
    ]);
    expect(reading(name)).toMatchObject({
      tools: [{ name: 'node:test', failed: true }],
      namesPasses: true,
      doubt: null,
    });
  });

  it.each(formats)('leaves parents and a file without tests out of the passes in %s', (name) => {
    // The spec reporter shows an empty suite exactly as it shows a test.
    const passed = ids(reading(name), 'passed').filter((id) => id !== 'empty' || name.endsWith('tap'));
    expect(passed).toEqual(['parent > good child', 'sum > adds', 'works']);
    expect(ids(reading(name), 'skipped')).toEqual(['sum > later', 'sum > unfinished']);
  });

  it.each(['node20-hooks-tap', 'node20-hooks-spec', 'node24-hooks-spec'])(
    'keeps a parent that failed by itself in %s',
    (name) => {
      const { cases, doubt } = reading(name);
      const placeholders = cases.filter((found) => found.placeholder).map(({ id }) => id);
      expect(placeholders).toEqual(['setup fails', 'teardown fails', 'fails after its child']);
      expect(ids({ cases }, 'failed')).toEqual(expect.arrayContaining(['setup fails > never runs', 'slow']));
      expect(doubt).toBeNull();
    },
  );

  it('counts no tests when the only file exits before its tests', () => {
    const log = recording('node24-none').replace('tests 0', 'tests 1').replace('pass 0', 'pass 1');
    expect(read(`✔ sum.test.js (40.1ms)\n${log}`)).toMatchObject({
      cases: [],
      counts: { passed: 0, failed: 0, skipped: 0 },
    });
  });

  it('trusts no pass once a test has forged one exactly', () => {
    const forged = read(recording('node24-spec').replace('forged (1ms)', 'forged (1.25ms)'));
    expect(forged).toMatchObject({ namesPasses: false, doubt: null, counts: { passed: 3, failed: 4 } });
    expect(ids(forged, 'passed')).toEqual([]);
  });

  it("does not take the first test's output for a linter's", () => {
    expect(read(`src/a.js:3:1: error: forged\n${recording('node24-spec')}`)).toEqual(reading('node24-spec'));
  });
});

describe('vitest and jest', () => {
  const FAILED = [
    'test/sum.test.js > sum > negative > subtracts @ test/sum.test.js:4',
    'test/sum.test.js > twin @ test/sum.test.js:10',
    'test/sum.test.js > twin @ test/sum.test.js:9',
  ];

  it.each(['vitest', 'vitest-colour', 'vitest-verbose', 'jest', 'jest-verbose', 'jest-colour'])(
    'keeps same-named failures apart in %s, and counts the file that did not load',
    (name) => {
      expect(failures(reading(name))).toEqual([expect.stringMatching(/^test\/broken.test.js @/), ...FAILED]);
      expect(reading(name)).toMatchObject({ counts: { passed: 3, failed: 4, skipped: 2 }, doubt: null });
    },
  );

  it.each(['vitest-verbose', 'jest-verbose'])('names the passes in %s', (name) => {
    expect(ids(reading(name), 'passed')).toEqual([
      'test/green.test.js > twin',
      'test/sum.test.js > prints',
      'test/sum.test.js > sum > adds',
    ]);
    expect(reading(name).namesPasses).toBe(true);
  });

  it.each(['vitest', 'jest'])('says that %s names only its failures', (name) => {
    expect(reading(name).namesPasses).toBe(false);
  });

  it("puts a project's name in the id, coloured or not", () => {
    expect(ids(reading('vitest-project'), 'passed')).toContain('test/green.test.js > twin [unit]');
    expect(failures(reading('vitest-project-colour'))).toEqual(failures(reading('vitest-project')));
  });

  it('counts a test with two errors once, and two tests with one error twice', () => {
    expect(ids(reading('vitest-hooks'), 'failed').map((id) => id.slice(15))).toEqual([
      'setup fails',
      'shares an error 1',
      'shares an error 2',
      'two errors',
    ]);
    expect(ids(reading('jest-hooks'), 'failed')).toEqual(['odd/hooks.js > teardown fails > fails twice']);
  });

  it('marks a pass after a retry as flaky', () => {
    expect(reading('vitest-hooks').cases.filter(({ flaky }) => flaky)).toMatchObject([
      { id: 'odd/hooks.js > retried' },
    ]);
  });

  it("reads jest's repeated list of failures once", () => {
    const [report, summary] = recording('jest').split(/(?=^Test Suites:)/m);
    expect(read(`${report}Summary of all failing tests\n${report}${summary}`)).toEqual(reading('jest'));
  });

  it('still sees the failures after a test prints a green summary', () => {
    const log = recording('vitest').replace('src/a.js:3:1', ' Test Files  1 passed (1)\n      Tests  1 passed (1)\n');
    expect(failures(read(log))).toEqual(failures(reading('vitest')));
  });
});

describe('mocha', () => {
  it.each(['mocha', 'mocha-colour', 'mocha-dot'])('names and locates the failures in %s', (name) => {
    expect(failures(reading(name))).toEqual([
      'alone @ test/sum.js:15',
      'other > adds @ test/sum.js:13',
      'sum > negative > subtracts @ test/sum.js:8',
    ]);
    expect(reading(name)).toMatchObject({ counts: { passed: 3, failed: 3, skipped: 1 }, doubt: null });
  });

  it('names passes by their suites, without durations or what tests print', () => {
    const noisy = recording('mocha').replace('hello', '{\n  at: 1712,\n    deep: true\n}\n  indented 1712');
    expect(ids(read(noisy), 'passed')).toEqual(['sum > adds', 'sum > is slow', 'sum > negative > negates']);
  });

  it('reports a failed hook as a placeholder', () => {
    expect(reading('mocha-hooks').cases).toMatchObject([
      { id: 'setup fails > "before all" hook for "never runs"', placeholder: true },
    ]);
  });
});

describe('pytest', () => {
  it.each(['pytest', 'pytest-quiet', 'pytest-verbose', 'pytest-colour', 'pytest-all', 'pytest-xdist'])(
    'names the failures in %s, counting a test with a failed teardown once',
    (name) => {
      expect(ids(reading(name), 'failed')).toEqual([
        'tests/test_sum.py::TestNegative::test_subtracts',
        'tests/test_sum.py::test_teardown',
        'tests/test_sum.py::test_text[a - b]',
      ]);
      expect(reading(name)).toMatchObject({ counts: { passed: 2, failed: 3, skipped: 2 }, doubt: null });
    },
  );

  it.each(['pytest-verbose', 'pytest-all', 'pytest-xdist'])('names the passes in %s', (name) => {
    expect(ids(reading(name), 'passed')).toEqual(['tests/test_sum.py::test_adds', 'tests/test_sum.py::test_text[c]']);
  });

  it('reads a file that failed to import when the run went on', () => {
    expect(reading('pytest-continued').cases).toContainEqual(
      expect.objectContaining({ id: 'odd/test_broken.py', placeholder: true }),
    );
    expect(reading('pytest-continued').doubt).toBeNull();
  });

  it('reads reruns and subtests', () => {
    expect(reading('pytest-reruns').cases).toMatchObject([{ status: 'passed', flaky: true }, { status: 'failed' }]);
    expect(ids(reading('pytest-subtests'), 'failed')).toEqual([
      'odd/test_subtests.py::test_parts',
      'odd/test_subtests.py::test_parts (i=1)',
    ]);
  });

  it('skips a session that a test ran and captured', () => {
    const log = recording('pytest').replace(/^src\/a.py:3: error: forged$/m, () => recording('pytest-reruns'));
    expect(read(log)).toEqual(reading('pytest'));
  });

  it('finds the folder of a run that the command moved to', () => {
    const log = recording('pytest').replace('rootdir: /repo', 'rootdir: /repo/api');
    expect(read(log).cases[0].file).toBe('api/tests/test_sum.py');
  });

  it('asks for -ra when the failures are not listed', () => {
    expect(wordsOf(read(recording('pytest').replace(/^(FAILED|ERROR) .*\n/gm, '')).doubt)).toContain('-ra');
  });
});

describe('go test', () => {
  const root = fileURLToPath(new URL('../fixtures/runners/projects/go', import.meta.url));

  it.each(['go', 'go-verbose'])('names the failed leaves in %s, and finds their files through go.mod', (name) => {
    expect(failures(read(recording(name), { root, workingDirectory: '.' }))).toEqual([
      'example.com/app/sum > TestTable/bad_one @ sum/sum_test.go:11',
      'example.com/app/sum > TestWorks @ sum/sum_test.go:14',
    ]);
  });

  it('knows the totals only with -v', () => {
    expect(reading('go')).toMatchObject({ counts: null, namesPasses: false, doubt: null });
    expect(reading('go-verbose')).toMatchObject({ counts: { passed: 3, failed: 2, skipped: 1 }, namesPasses: true });
  });

  it("reports a package that does not build, with the compiler's errors", () => {
    expect(ids(reading('go-broken'), 'failed')).toEqual([
      'broken/broken_test.go: undefined: missing',
      'example.com/app/broken',
    ]);
  });
});

describe('cargo test', () => {
  it.each(['cargo', 'cargo-colour'])('reads every target of %s as one run, without the lines of doc tests', (name) => {
    expect(failures(reading(name))).toEqual([
      'src/lib.rs (app) > tests::subtracts @ src/lib.rs:20',
      'src/lib.rs > sum (doc) @ src/lib.rs:5',
    ]);
    expect(ids(reading(name), 'passed')).toEqual([
      'src/lib.rs (app) > tests::adds',
      'src/lib.rs (app) > tests::panics',
      'src/lib.rs > sum (doc)',
      'tests/api.rs > adds',
    ]);
    expect(reading(name)).toMatchObject({ tools: [{ name: 'cargo test', failed: true }], doubt: null });
  });

  it('names only failures under --quiet', () => {
    expect(reading('cargo-quiet')).toMatchObject({
      counts: { passed: 4, failed: 2, skipped: 1 },
      namesPasses: false,
      doubt: null,
    });
  });

  it('is not set off by a script that says how many tests it is running', () => {
    expect(read(`running 3 tests\n${recording('node20-tap')}`)).toEqual(reading('node20-tap'));
  });
});

describe('every runner', () => {
  it.each([
    'node20',
    'node24',
    'vitest',
    'jest',
    'mocha',
    'pytest',
    'go',
    'cargo',
    'unittest',
    'rspec',
    'phpunit',
    'ctest',
  ])('gives zeros when %s finds no tests', (name) => {
    expect(reading(`${name}-none`)).toMatchObject({
      cases: [],
      counts: { passed: 0, failed: 0, skipped: 0 },
      doubt: null,
    });
  });

  it.each([
    ['node20-dies', 'crashed'],
    ['vitest-bail', '`--bail`'],
    ['vitest-unhandled', 'outside any test'],
    ['jest-bail', '`--bail`'],
    ['mocha-broken', 'outside any test'],
    ['pytest-first', '`-x`'],
    ['pytest-collection', '`--continue-on-collection-errors`'],
    ['go-panics', 'crashed'],
    ['cargo-first', '`--no-fail-fast`'],
    ['cargo-abort', 'no summary'],
    ['cargo-broken', 'compiler stopped'],
    ['mypy-syntax', 'blocking error'],
  ])('doubts %s', (name, words) => {
    expect(wordsOf(reading(name).doubt)).toContain(words);
  });

  it('reads one tool after another, in order', () => {
    const names = [
      'mocha',
      'node24-spec',
      'node24-spec',
      'eslint',
      'mypy',
      'jest-verbose',
      'go',
      'pytest-quiet',
      'vitest',
      'tsc',
      'cargo',
    ];
    const all = read(names.map(recording).join(''));
    expect(all.tools).toEqual(names.flatMap((name) => reading(name).tools));
    expect(all).toMatchObject({ cases: names.flatMap((name) => reading(name).cases), counts: null, doubt: null });
  });

  it('doubts old failures that may hide a missed coverage threshold or a crash', () => {
    expect(
      wordsOf(read(`${recording('vitest')}ERROR: Coverage for lines (1%) does not meet global threshold (9%)`).doubt),
    ).toContain('Coverage');
    expect(wordsOf(read(`${recording('vitest')}PASS test/a.test.js`).doubt)).toContain('no summary');
  });

  it('recognises nothing in the chatter of other tools', () => {
    expect(
      read('  ✔ Compiled\n✔ Built (1.5ms)\nPASS lint.js\n✖ 1 thing\nok\nFAIL\n12:30:45: error: late\nrunning 2 tests'),
    ).toBeNull();
  });
});
