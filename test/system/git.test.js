import fs from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { runGit } from '../../src/system/git.ts';
import { isBadPatch } from '../../src/workspace/patch-file.ts';
import { makeScratch } from '../support/scratch.js';

test.each([
  ['fails', 'echo "patch does not apply" >&2; exit 1', true],
  ['is ended by a signal', 'kill -KILL $$', false],
])('only git itself can blame a patch: it %s', async (_, script, isBlamed) => {
  const { dir, remove } = makeScratch({ 'a.txt': '' });
  onTestFinished(remove);
  fs.writeFileSync(`${dir}/git`, `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  const error = await runGit(['apply'], { cwd: dir, env: { PATH: dir } }).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(Error);
  expect(isBadPatch(error)).toBe(isBlamed);
});
