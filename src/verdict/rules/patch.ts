import { matchGlobs, matchScope } from '../../settings/globs.ts';
import type { Capture } from '../capture.ts';
import type { Policy } from '../facts.ts';
import type { Inspection } from '../measurements.ts';
import { listed, type Reason, type ReasonCode } from '../reasons.ts';
import type { FileChange } from '../schema.ts';

function about(code: ReasonCode, items: string[], message: (items: string) => string): Reason[] {
  return items.length ? [{ code, message: message(listed(items, 10)) }] : [];
}

/** A rename touches both of its paths. */
export function pathReasons(files: FileChange[], policy: Pick<Policy, 'scope' | 'protectedPaths'>): Reason[] {
  if (files.length === 0) return [];
  const paths = files.flatMap(({ path, from }) => (from ? [from, path] : [path]));
  const inScope = matchScope(policy.scope);
  return [
    ...about(
      'out-of-scope',
      paths.filter((path) => !inScope(path)),
      (items) => `Changed outside scope (${listed(policy.scope)}): ${items}.`,
    ),
    ...about(
      'protected-path',
      paths.filter(matchGlobs(policy.protectedPaths)),
      (items) => `The patch touches protected paths: ${items}.`,
    ),
  ];
}

export function captureReasons(capture: Capture): Reason[] {
  const secret = 'The patch held a known secret, so it is stored redacted and never pushed. Replace that secret.';
  return [
    ...(capture.holdsSecret ? [{ code: 'secret-in-patch', message: secret } as const] : []),
    ...about('patch-incomplete', capture.incomplete, (items) => `The patch cannot carry everything: ${items}.`),
    ...about(
      'todo-added',
      [...new Set(capture.markers.map(({ path }) => path))],
      (items) => `TODO or skip markers were added in ${items}.`,
    ),
  ];
}

export function expectedFileReasons({ expected }: Inspection, policy: Policy): Reason[] {
  const exceptions = policy.expectFiles.filter((glob) => glob.startsWith('!'));
  const unmatched = policy.expectFiles.filter((glob) => {
    const matches = matchGlobs([glob, ...exceptions]);
    return !exceptions.includes(glob) && !expected.some(({ path }) => matches(path));
  });
  return [
    ...about('expected-file-missing', unmatched, (items) => `No non-empty file was added or changed at ${items}.`),
    ...about(
      'expected-file-missing',
      expected.filter(({ holdsText }) => !holdsText).map(({ path }) => path),
      (items) => `The expected text "${policy.expectText}" is not in ${items}.`,
    ),
  ];
}
