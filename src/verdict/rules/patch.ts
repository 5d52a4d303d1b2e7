import { matchGlobs, matchScope } from '../../settings/globs.ts';
import { type Capture, describeOmissions } from '../capture.ts';
import type { Inspection } from '../measurements.ts';
import { listed, type Reason, type ReasonCode, reasonIf } from '../reasons.ts';
import type { FileChange } from '../schema.ts';
import type { Policy } from '../task.ts';
import { placesOf } from './edits.ts';

const some = (items: string[]): string => listed(items, 10);

const aboutFiles = (code: ReasonCode, paths: string[], message: string): Reason[] =>
  reasonIf(paths.length, code, message, placesOf(paths.map((path) => ({ path }))));

/** A rename touches both of its paths. */
export function pathReasons(files: FileChange[], policy: Pick<Policy, 'scope' | 'protectedPaths'>): Reason[] {
  if (files.length === 0) return [];
  const paths = files.flatMap(({ path, from }) => (from ? [from, path] : [path]));
  const inScope = matchScope(policy.scope);
  const outside = paths.filter((path) => !inScope(path));
  const guarded = paths.filter(matchGlobs(policy.protectedPaths));
  return [
    ...aboutFiles('out-of-scope', outside, `Changed outside scope (${listed(policy.scope)}): ${some(outside)}.`),
    ...aboutFiles('protected-path', guarded, `The patch touches protected paths: ${some(guarded)}.`),
  ];
}

function describeSecret({ secretNames = [], unredactedPatch }: Capture): string {
  const secret = secretNames.length > 0 ? `the value of ${listed(secretNames)}` : 'a known secret';
  const kept = unredactedPatch ? ` The true patch is in ${unredactedPatch}, on the machine that ran it.` : '';
  return `The patch holds ${secret}, so it is stored redacted and never pushed.${kept} Replace that secret.`;
}

export function captureReasons(capture: Capture, madeByChecks?: string[]): Reason[] {
  const omissions = describeOmissions(capture, madeByChecks);
  const { holdsSecret, unresolved = [], markers } = capture;
  const marked = [...new Set(markers.map(({ path }) => path))];
  const conflicts = `The conflicts in ${some(unresolved)} were left as they were. Resolve each. To keep a file as it stands, list it under "files" in the report.`;
  return [
    ...reasonIf(holdsSecret, 'secret-in-patch', describeSecret(capture)),
    ...aboutFiles('conflicts-remain', unresolved, conflicts),
    ...reasonIf(omissions.length, 'patch-incomplete', `The patch cannot carry everything: ${some(omissions)}.`),
    ...aboutFiles('todo-added', marked, `TODO or skip markers were added in ${some(marked)}.`),
  ];
}

export function expectedFileReasons({ expected }: Inspection, policy: Policy): Reason[] {
  const exceptions = policy.expectFiles.filter((glob) => glob.startsWith('!'));
  const unmatched = policy.expectFiles.filter((glob) => {
    const matches = matchGlobs([glob, ...exceptions]);
    return !exceptions.includes(glob) && !expected.some(({ path }) => matches(path));
  });
  const lacking = expected.filter((file) => !file.holdsText && !file.searchTimedOut).map(({ path }) => path);
  const slow = expected.filter((file) => file.searchTimedOut).map(({ path }) => path);
  const tooSlow = `The search for expect-text "${policy.expectText}" took too long on ${some(slow)}, and was stopped. Simplify it: a repeat inside a repeat, as in (a+)+, can take for ever.`;
  const missing = (items: string[], words: string) =>
    reasonIf(items.length, 'expected-file-missing', `${words} ${some(items)}.`);
  return [
    ...missing(unmatched, 'No non-empty file was added or changed at'),
    ...missing(lacking, `The expected text "${policy.expectText}" is not in`),
    ...reasonIf(slow.length, 'expect-text-too-slow', tooSlow),
  ];
}
