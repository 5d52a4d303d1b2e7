import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, it } from 'vitest';
import { commandNotFound } from '../../../src/runners/analysis/not-found.ts';
import { describeNotFound } from '../../../src/verdict/doubts.ts';
import { RECORDINGS, recording } from '../recordings.js';

const cwd = mkdtempSync(join(tmpdir(), 'not-found-'));
afterAll(() => rmSync(cwd, { recursive: true }));
writeFileSync(join(cwd, 'package.json'), '{ "scripts": { "check": "node gone.js" } }');
writeFileSync(join(cwd, 'plain.sh'), 'true');
writeFileSync(join(cwd, 'broken.test.js'), "require('./missing');");
writeFileSync(join(cwd, 'green.test.js'), "require('node:test')('works', () => {});");

function run(command) {
  const { status, stdout } = spawnSync('bash', ['--norc', '-c', `exec 2>&1; ${command}`], { cwd, encoding: 'utf8' });
  return commandNotFound(command, status, stdout);
}

it.each([
  ['no-such-program --test', '`no-such-program` was not found'],
  ['bash missing.sh', '`missing.sh` was not found'],
  ['./plain.sh', 'not executable'],
  ['cd nowhere && true', 'no folder `nowhere`'],
  ['node --test green.test.js && npm run tset', 'no script `tset`'],
  ['npm run check', 'no file `gone.js`'],
  ['node missing.js', 'no file `missing.js`'],
  ['node --test missing.test.js', 'no file `missing.test.js`'],
])('sees that %s cannot run', (command, words) => {
  expect(describeNotFound(command, run(command))).toContain(words);
});

it.each([
  ['pnpm run tset', ' ERR_PNPM_NO_SCRIPT  Missing script: tset'],
  ['pnpm tset', ' ERR_PNPM_RECURSIVE_EXEC_FIRST_FAIL  Command "tset" not found'],
  ['yarn tset', 'error Command "tset" not found.'],
  ['make tset', "make: *** No rule to make target 'tset'.  Stop."],
  ['make', 'make: tset: No such file or directory\nmake: *** [Makefile:2: test] Error 127'],
  ['python3 tset', "python3: can't open file '/repo/tset': [Errno 2] No such file or directory"],
  ['python3 -m tset', '/usr/bin/python3: No module named tset'],
  ['pytest tset', 'ERROR: file or directory not found: tset\n\n=== no tests ran in 0.00s ==='],
  ['cargo tset', 'error: no such command: `tset`'],
  ['go tset', 'go tset: unknown command'],
])('names what %s lacks', (command, output) => {
  expect(commandNotFound(command, 1, output).subject).toBe('tset');
});

it.each(['node broken.test.js', 'node --test broken.test.js', 'false'])(
  'takes %s for an ordinary failure',
  (command) => {
    expect(run(command)).toBeNull();
  },
);

it("takes no runner's recorded failure for a missing check, even one that quotes npm", () => {
  expect(RECORDINGS.filter((name) => commandNotFound('npm test', 1, recording(name)))).toEqual([]);
  expect(commandNotFound('npm test', 1, `npm error Missing script: "x"\n${recording('vitest')}`)).toBeNull();
});
