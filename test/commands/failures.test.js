import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { Cause } from '../../src/commands/cause.ts';
import { runCommand } from '../../src/commands/command.ts';
import { markOf } from '../../src/system/process/process-tree.ts';
import { Redactor } from '../../src/system/redactor.ts';
import { writeFiles } from '../support/scratch.js';

function folderWith(files) {
  const dir = fs.mkdtempSync('/var/tmp/verdict-test-');
  onTestFinished(() => fs.rmSync(dir, { recursive: true }));
  writeFiles(dir, files);
  return { dir, env: { PATH: process.env.PATH, HOME: dir, npm_config_update_notifier: 'false' } };
}

test.each([
  [
    'npm ci',
    { 'package.json': '{}' },
    /^code EUSAGE The `npm ci` command can only install with an existing package-lock/,
  ],
  [
    'npm run build',
    { 'package.json': '{ "scripts": { "build": "node -r gone" } }' },
    /^Error: Cannot find module 'gone'/,
  ],
  ['python3 -c "import gone"', {}, /^ModuleNotFoundError: No module named 'gone'$/],
  ['echo "warning: no error here"; cp a b; seq 500', {}, /^cp: .*No such file/],
  ['echo it just stopped', {}, /^it just stopped$/],
])('the cause is quoted from %s', (command, files, expected) => {
  const { dir, env } = folderWith(files);
  const { stdout } = spawnSync('sh', ['-c', `exec 2>&1; ${command}`], { cwd: dir, env, encoding: 'utf8' });
  const cause = new Cause();
  for (const line of stdout.split('\n')) cause.add(line);
  expect(cause.text(stdout)).toMatch(expected);
  expect(cause.text(stdout)).not.toMatch(/Usage|complete log/);
});

test('a command that has gone silent is pointed out once, before its limit', async () => {
  const { dir, env } = folderWith({});
  const warnings = [];
  const context = {
    settings: { workingDirectory: '.', verifyTimeout: 2000 },
    ...{ out: dir, redactor: new Redactor([]), signal: new AbortController().signal },
    progress: { warn: (text) => warnings.push(text) },
  };
  const shell = { root: dir, env, mark: markOf(dir) };
  const { stoppedBy } = await runCommand(context, shell, 'sleep 60', { logName: 'check', env: {} });
  expect([stoppedBy, warnings]).toEqual([
    'timeout',
    [expect.stringMatching(/nothing for 500ms.*verify-timeout \(2s\)/)],
  ]);
});

test('no command reads ~/.bashrc', async () => {
  const { dir, env } = folderWith({ '.bashrc': 'echo read\n' });
  const context = {
    settings: { workingDirectory: '.', verifyTimeout: 60_000 },
    ...{ out: dir, redactor: new Redactor([]), signal: new AbortController().signal },
  };
  const shell = { root: dir, env, mark: markOf(dir) };
  expect((await runCommand(context, shell, 'bash -c "echo ran"', { logName: 'check', env: {} })).tail).toBe('ran\n');
});
