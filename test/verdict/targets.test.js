import { expect, test } from 'vitest';
import { speaksOfRedCheck } from '../../src/verdict/rules/targets.ts';

test.each([
  ['Improve the error message on test failure', false],
  ['Upload the logs upon CI failure', false],
  ['Keep the folder in case of build failure', false],
  ['npm test fails', true],
  ['There is a test failure in the parser', true],
  ['Work on test failure 3', true],
  ['Focus on test failure in the parser', true],
  ['The build is broken and prints nothing on test failure', true],
])('whether "%s" says that a check is red: %s', (prompt, expected) => {
  expect(speaksOfRedCheck(prompt, 'npm test')).toBe(expected);
});
