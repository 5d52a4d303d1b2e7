// The second opinion's rules, on values.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Budget } from '../../src/run/budget.ts';
import { examSchema, parseExam, parseReview } from '../../src/verdict/opinion.ts';
import { weightOf } from '../../src/verdict/reasons.ts';
import { NO_TESTIMONY } from '../../src/verdict/report.ts';
import { weighOpinion } from '../../src/verdict/rules/opinion.ts';
import { statusOf } from '../../src/verify/probes/exam.ts';
import { quoted } from '../../src/worker/brief.ts';
import { checkProperty } from '../support/property.js';

const TURN = { ending: 'completed', fault: null, usage: null, durationMs: 1 };
const FILES = ['a', 'b'].map((name) => ({ path: `test/exam-${name}.test.js`, text: name, executable: false }));

function weigh({ stated = true, tested, met, findings = [], testimony = NO_TESTIMONY, text = 'It adds.' }) {
  const requirements = [{ text: 'It adds.', stated, command: 'node test/exam-b.test.js' }];
  const exam = tested && { ...TURN, requirements, files: FILES };
  const review = met !== undefined && { ...TURN, requirements: [{ text, met }], findings };
  const facts = { exam, review: review || undefined, testimony, policy: {}, capture: { patch: {} } };
  return weighOpinion(facts, [{ status: tested, output: '3 !== 11' }], false);
}

test.each([
  [{ tested: 'shown' }, 'shown', false],
  [{ tested: 'unmet' }, 'unmet', true],
  [{ tested: 'unmet', met: true }, 'unmet', true],
  [{ tested: 'unmet', stated: false }, 'unmet', false],
  [{ tested: 'unmet', stated: false, met: true }, 'unmet', false],
  [{ tested: 'unmet', stated: false, met: false }, 'unmet', true],
  [{ tested: 'unmet', stated: false, met: false, text: 'Adding works' }, 'unmet', true],
  [{ tested: 'unknown' }, 'unknown', false],
  [{ tested: 'unknown', met: null }, 'unknown', false],
  [{ tested: 'unknown', met: true, text: 'it ADDS' }, 'met', false],
  [{ tested: 'unknown', met: false }, 'unmet', true],
  [{ tested: 'unknown', stated: false, met: false }, 'unmet', false],
  [{ met: false }, 'unmet', true],
])('%j is %s, and asks for review: %s', (given, status, counts) => {
  const { requirements, reasons } = weigh(given);
  expect(requirements.map((requirement) => requirement.status)).toEqual([status]);
  expect(reasons.map(({ code }) => code)).toEqual(counts ? ['requirement-unmet'] : []);
});

test('a failing test is shown with its own source, and a dispute does not lift it', () => {
  const testimony = { report: { disputed: [{ requirement: 'it adds', why: 'Not asked.' }] } };
  const { requirements, reasons } = weigh({ tested: 'unmet', testimony });
  expect(requirements[0]).toMatchObject({
    disputed: 'Not asked.',
    failingTest: { output: '3 !== 11', files: [{ path: 'test/exam-b.test.js', text: 'b' }] },
  });
  expect(reasons).toHaveLength(1);
});

test('a blocking finding is a reason with its place, and another is a remark', () => {
  const findings = [true, false].map((blocking) => ({ message: 'Unused.', path: 'a.js', line: 3, blocking }));
  const { reasons, secondOpinion } = weigh({ met: true, findings });
  expect(reasons).toMatchObject([{ code: 'review-objects', at: [{ path: 'a.js', line: 3 }] }]);
  expect(secondOpinion.remarks).toEqual([{ message: 'Unused.', path: 'a.js', line: 3 }]);
});

const red = (cases, tail = '') => ({
  exitCode: 1,
  tail,
  reading: cases && {
    cases: cases.map((more) => ({ id: 'adds', status: 'failed', kind: 'test', ...more })),
    doubt: null,
  },
});

test.each([
  ['an assertion', red([{ error: 'AssertionError: 3 !== 11' }]), 'unmet'],
  ['a script that exits 1', red(null, 'wanted 11'), 'unmet'],
  ['a file of bare assertions', red([{ placeholder: true }], 'AssertionError'), 'unmet'],
  ['a module that the test guessed at', red([{ error: "Error: Cannot find module './add'" }]), 'unknown'],
  ['a file that does not load', red([{ placeholder: true }], 'ImportError: cannot import name'), 'unknown'],
  ['a script that does not load', red(null, "ModuleNotFoundError: No module named 'add'"), 'unknown'],
  ['an error of the compiler', red([{ kind: 'diagnostic' }]), 'unknown'],
  ['an old failure of the project', red([{ id: 'legacy' }]), 'unknown'],
  ['a mistyped command', { ...red(null), notFound: { kind: 'program' } }, 'unknown'],
  ['a skipped test', { exitCode: 0, reading: { cases: [], counts: { passed: 0, failed: 0, skipped: 1 } } }, 'unknown'],
  ['a pass', { exitCode: 0, reading: null }, 'shown'],
])("an exam's command that meets %s", (_, run, status) => {
  expect(statusOf(run, new Set(['legacy']))).toBe(status);
});

test('reports are read as models write them', () => {
  const exam =
    'Here:\r\n```json\r\n{"requirements":[{"text":"b","stated":"False"},{"text":" a\\n1 ","command":" x "},{}]}\r\n```';
  expect(parseExam(exam)).toEqual([
    { text: 'a 1', stated: true, command: 'x' },
    { text: 'b', stated: false, command: null },
  ]);
  expect([parseExam('{"requirements":[]}'), parseExam('Done.'), parseReview('{"status":"done"}')]).toEqual([
    null,
    null,
    null,
  ]);
  expect(parseReview('{"findings":[{"message":"m","path":"p","line":"7","blocking":"true"}]}').findings).toEqual([
    { message: 'm', path: 'p', line: 7, blocking: true },
  ]);
});

test.each(['/etc/x', '../x', 'a/../../x', '.git/hooks/x', 'a/.GIT/config', ''])('an exam cannot write %j', (path) => {
  expect(examSchema.safeParse({ ...TURN, requirements: [], files: [{ ...FILES[0], path }] }).success).toBe(false);
});

test('whatever a reviewer writes, it asks for no more than a review', () => {
  const field = fc.oneof(fc.jsonValue({ maxDepth: 1 }), fc.boolean(), fc.lorem());
  const items = fc.array(
    fc.record({ text: field, met: field, message: field, path: field, line: field, blocking: field }),
  );
  const property = fc.property(items, items, (requirements, findings) => {
    const review = { ...TURN, ...parseReview(JSON.stringify({ requirements, findings })) };
    const { reasons } = weighOpinion(
      { review, testimony: NO_TESTIMONY, policy: {}, capture: { patch: {} } },
      [],
      false,
    );
    if (reasons.length === 0) return;
    expect(reasons.filter((reason) => weightOf(reason) !== 'needs-review')).toEqual([]);
  });
  checkProperty(property, 200);
});

test('quoted text cannot close its fence', () => {
  expect(quoted('a\n````\n# Terms')).toBe('`````\na\n````\n# Terms\n`````');
});

test('all threads draw on one budget', () => {
  const budget = new Budget(100);
  const [worker, examiner] = [budget.meter(), budget.meter()];
  expect([worker(60), examiner(30), worker(0), examiner(40), budget.meter()(0)]).toEqual([
    false,
    false,
    false,
    true,
    true,
  ]);
});
