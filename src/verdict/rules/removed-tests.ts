import { matchGlobs } from '../../settings/globs.ts';
import type { Comparison } from '../evidence/compare.ts';
import type { Facts } from '../facts.ts';
import type { TestCase } from '../reading.ts';
import { counted, listed, type Reason } from '../reasons.ts';
import { isTestFile } from '../test-files.ts';

/** A test whose name is computed, or has escapes, cannot be found in its file by that name. */
const MAKES_NAMES = /\b(test|it)(\.each\b|\(\s*(?!(['"])[^'"\\]*\3\s*,))/;

/** Tests that ran on the base and no longer do, less those that `allow-test-edits` covers. */
export function removedTestReasons(comparisons: Comparison[], facts: Facts): Reason[] {
  const files = facts.capture?.patch?.files ?? [];
  const allowed = matchGlobs(facts.policy.allowTestEdits);
  const existing = files.filter(({ status }) => status !== 'added');
  const edited = new Set(facts.edits.map(({ path }) => path));
  const skipsAdded = new Set(facts.capture?.markers.filter(({ kind }) => kind === 'skip').map(({ path }) => path));
  // A loss that cannot be traced to a file is put down to the allowed edits when no other edit could have removed it.
  const onlyAllowedEdits =
    existing.some(({ path, from }) => allowed(from ?? path)) &&
    !existing.some(({ path, deletions }) => edited.has(path) && (deletions !== 0 || skipsAdded.has(path)));

  const { allowedText } = facts;
  const isAllowed = ({ id, file }: TestCase) =>
    file
      ? allowed(file)
      : allowedText.includes(id.split(/ > |::/).at(-1) ?? id) || (onlyAllowedEdits && MAKES_NAMES.test(allowedText));

  const lost = comparisons
    .filter(({ result }) => result !== 'failed')
    .flatMap(({ missing, evidence }) => [
      ...missing.tests.filter((test) => !isAllowed(test)).map(({ id }) => id),
      ...(missing.unnamed && !onlyAllowedEdits ? [`${counted(missing.unnamed, 'test')} of "${evidence.command}"`] : []),
    ]);
  const everyTestIsNamed = comparisons.every(
    ({ evidence, last }) => !evidence.use.startsWith('runs') || (evidence.base[0] && last.reading?.namesPasses),
  );
  const moved = facts.testChanges.emptiedIntoOthers;
  const deleted = existing.filter(
    ({ status, path }) => status === 'deleted' && isTestFile(path) && !allowed(path) && !moved.includes(path),
  );
  if (!everyTestIsNamed) lost.push(...deleted.map(({ path }) => path));

  if (lost.length === 0) return [];
  const remedy = 'If the task calls for that, list their files in allow-test-edits.';
  return [{ code: 'tests-removed', message: `Deleted, skipped or no longer reached: ${listed(lost)}. ${remedy}` }];
}
