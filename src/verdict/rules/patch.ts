import { matchGlobs, matchScope } from '../../settings/globs.ts';
import { type Capture, describeOmissions } from '../capture.ts';
import type { Policy } from '../facts.ts';
import type { Inspection } from '../measurements.ts';
import { listed, type Reason, type ReasonCode } from '../reasons.ts';
import type { FileChange } from '../schema.ts';

function about(code: ReasonCode, items: string[], message: (items: string) => string): Reason[] {
  return items.length ? [{ code, message: message(listed(items, 10)) }] : [];
}

const aboutFiles: typeof about = (code, paths, message) =>
  about(code, paths, message).map((reason) => ({ ...reason, at: paths.slice(0, 50).map((path) => ({ path })) }));

/** A rename touches both of its paths. */
export function pathReasons(files: FileChange[], policy: Pick<Policy, 'scope' | 'protectedPaths'>): Reason[] {
  if (files.length === 0) return [];
  const paths = files.flatMap(({ path, from }) => (from ? [from, path] : [path]));
  const inScope = matchScope(policy.scope);
  return [
    ...aboutFiles(
      'out-of-scope',
      paths.filter((path) => !inScope(path)),
      (items) => `Changed outside scope (${listed(policy.scope)}): ${items}.`,
    ),
    ...aboutFiles(
      'protected-path',
      paths.filter(matchGlobs(policy.protectedPaths)),
      (items) => `The patch touches protected paths: ${items}.`,
    ),
  ];
}

function describeSecret({ secretNames = [], unredactedPatch }: Capture): string {
  const secret = secretNames.length > 0 ? `the value of ${listed(secretNames)}` : 'a known secret';
  const kept = unredactedPatch ? ` The true patch is in ${unredactedPatch}, on the machine that ran it.` : '';
  return `The patch holds ${secret}, so it is stored redacted and never pushed.${kept} Replace that secret.`;
}

export function captureReasons(capture: Capture, madeByChecks?: string[]): Reason[] {
  const omissions = describeOmissions(capture, madeByChecks);
  return [
    ...(capture.holdsSecret ? [{ code: 'secret-in-patch', message: describeSecret(capture) } as const] : []),
    ...aboutFiles(
      'conflicts-remain',
      capture.unresolved ?? [],
      (items) =>
        `The conflicts in ${items} were left as they were. Resolve each. To keep a file as it stands, list it under "files" in the report.`,
    ),
    ...about('patch-incomplete', omissions, (items) => `The patch cannot carry everything: ${items}.`),
    ...aboutFiles(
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
      expected.filter(({ holdsText, searchTimedOut }) => !holdsText && !searchTimedOut).map(({ path }) => path),
      (items) => `The expected text "${policy.expectText}" is not in ${items}.`,
    ),
    ...about(
      'expect-text-too-slow',
      expected.filter(({ searchTimedOut }) => searchTimedOut).map(({ path }) => path),
      (items) =>
        `The search for expect-text "${policy.expectText}" took too long on ${items}, and was stopped. Simplify it: a repeat inside a repeat, as in (a+)+, can take for ever.`,
    ),
  ];
}
