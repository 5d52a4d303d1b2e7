import { expect, test } from 'vitest';
import { COUNTER, makeFlows } from './direct.js';

const UNTIDY = { 'worker-command': "echo '1  ' > count.txt", verify: 'grep -qx 1 count.txt' };
const TRIM = "sed -i 's/ *$//' *.txt";

test("only changes to the patch's own files are kept, and none of setup's", async () => {
  const flows = makeFlows({ ...COUNTER, 'other.txt': 'untidy  \n' });
  const setup = 'if grep -q 1 count.txt; then echo setup >> new.md; fi';
  const worker = `${UNTIDY['worker-command']}; echo mine | tee new.md > gone.md`;
  const { outcome, paths } = await flows.run({
    ...UNTIDY,
    'worker-command': worker,
    setup,
    autofix: [TRIM, 'touch cache; rm gone.md'],
  });
  expect(paths).toEqual(['count.txt', 'gone.md', 'new.md']);
  expect(flows.read('diff.patch').match(/^\+\w.*/gm)).toEqual(['+1', '+mine', '+mine']);
  expect(outcome).not.toBe('failed');
});

test('a command that fails leaves the work as it was, and the next one still runs', async () => {
  const flows = makeFlows();
  const { outcome } = await flows.run({ ...UNTIDY, autofix: ['echo garbled > count.txt; exit 1', TRIM] });
  expect([outcome, flows.warnings]).toEqual([
    'passed',
    expect.arrayContaining([expect.stringContaining('logs/autofix.log')]),
  ]);
});

test('work that it would undo entirely is kept', async () => {
  const { paths } = await makeFlows().run({ 'worker-command': "echo '0 ' > count.txt", autofix: TRIM });
  expect(paths).toEqual(['count.txt']);
});

test('the next turn sees the fixed files, and judging again fixes nothing', async () => {
  const flows = makeFlows();
  const worker = "grep -qx 2 count.txt && echo '1 ' > count.txt || echo '2 ' > count.txt";
  const { verdict } = await flows.run({
    ...UNTIDY,
    verify: 'grep -qv 2 count.txt',
    'worker-command': worker,
    attempts: 2,
    autofix: TRIM,
  });
  expect(verdict.worker.history.map(({ outcome }) => outcome)).toEqual(['failed', 'passed']);
  const again = await flows.run(
    {},
    { stage: 'judge', layers: [{}, { autofix: 'echo 3 > count.txt' }], from: { run: flows.out, inherit: true } },
  );
  expect(again.verdict.patch).toEqual(verdict.patch);
});

test.each([[{}], [{ verify: [] }]])('it is in the sandbox whenever checks would be, with %j', async (settings) => {
  const flows = makeFlows();
  await flows.run({
    ...UNTIDY,
    ...settings,
    'verify-sandbox': true,
    autofix: `${TRIM}; touch ${flows.repo}/escaped || true`,
  });
  expect(flows.read('diff.patch')).toMatch(/^\+1$/m);
  expect(() => flows.read(flows.repo, 'escaped')).toThrow('ENOENT');
});
