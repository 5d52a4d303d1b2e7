// Times the readers on 100,000 test cases, one in a hundred failing: node test/bench/reading.mjs
import assert from 'node:assert/strict';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { build } from 'esbuild';

const CASES = 100_000;
const FAILED = CASES / 100;
const PASSED = CASES - FAILED;
const LOCATION = { root: '/repo', workingDirectory: '.' };

const tests = Array.from({ length: CASES }, (_, index) => ({
  name: `adds_the_numbers_of_case_${index}`,
  file: `test/group_${Math.floor(index / 50)}`,
  fails: index % 100 === 0,
}));
const each = (print) => tests.map(print).join('\n');
const eachFailure = (print) =>
  tests
    .filter(({ fails }) => fails)
    .map(print)
    .join('\n');
const nodeTotals = (mark) =>
  [`tests ${CASES}`, `pass ${PASSED}`, `fail ${FAILED}`, 'duration_ms 1'].map((total) => `${mark} ${total}`).join('\n');

const LOGS = {
  'node:test, TAP': () => `TAP version 13
${each(({ name, fails }, index) => `# Subtest: ${name}\n${fails ? 'not ' : ''}ok ${index + 1} - ${name}\n  ---\n  duration_ms: 0.1\n  ...`)}
1..${CASES}
${nodeTotals('#')}`,
  'node:test, spec': () => `${each(({ name, fails }) => `${fails ? '✖' : '✔'} ${name} (0.123ms)`)}
${nodeTotals('ℹ')}
✖ failing tests:
${eachFailure(({ name, file }) => `test at ${file}.js:3:1\n✖ ${name} (0.123ms)`)}`,
  'vitest, verbose, coloured': () => ` RUN  v4.0.0 /repo
${each(({ name, file, fails }) => ` \x1b[32m${fails ? '×' : '✓'}\x1b[39m ${file}.js\x1b[2m > \x1b[22m${name} 1ms`)}
⎯⎯ Failed Tests ${FAILED} ⎯⎯
${eachFailure(({ name, file }) => ` FAIL  ${file}.js > ${name}`)}
 Test Files  ${FAILED} failed (${FAILED})
      Tests  ${FAILED} failed | ${PASSED} passed (${CASES})`,
  'pytest -v': () => `=== test session starts ===
${each(({ name, file, fails }) => `${file}.py::${name} ${fails ? 'FAILED' : 'PASSED'} [ 50%]`)}
=== ${FAILED} failed, ${PASSED} passed in 1.00s ===`,
  'go test -v':
    () => `${each(({ name, fails }) => `=== RUN   ${name}\n--- ${fails ? 'FAIL' : 'PASS'}: ${name} (0.00s)`)}
FAIL\texample.com/app\t1.0s`,
};

async function time(label, read) {
  const start = performance.now();
  const { cases, counts, doubt } = await read();
  const elapsed = performance.now() - start;
  assert.deepEqual([cases.length, counts.failed, doubt], [CASES, FAILED, null]);
  console.log(`${label.padEnd(28)}${elapsed.toFixed(0).padStart(6)} ms`);
}

const folder = mkdtempSync(join(tmpdir(), 'bench-reading-'));
try {
  const outfile = join(folder, 'readers.cjs');
  const resolveDir = fileURLToPath(new URL('../../src/runners', import.meta.url));
  const contents = "export * from './output/output.ts'; export * from './junit.ts';";
  await build({ stdin: { contents, resolveDir }, bundle: true, platform: 'node', outfile });
  const { createOutputReader, readJunit } = (await import(pathToFileURL(outfile))).default;

  for (const [label, log] of Object.entries(LOGS)) {
    const lines = log().split('\n');
    await time(label, () => {
      const reader = createOutputReader(LOCATION);
      for (const line of lines) reader.line(line);
      return reader.end();
    });
  }

  const report = join(folder, 'report.xml');
  const testcase = ({ name, file, fails }) =>
    `<testcase classname="${file}.js" name="${name}" time="0.1">${fails ? '<failure/>' : ''}</testcase>`;
  writeFileSync(report, `<testsuite name="all" failures="${FAILED}">${each(testcase)}</testsuite>`);
  await time('JUnit XML', () => readJunit([report], LOCATION));
} finally {
  rmSync(folder, { recursive: true });
}
