import { matchGlobs } from '../../settings/globs.ts';
import type { Comparison } from '../evidence/compare.ts';
import { titleOf } from '../evidence/identity.ts';
import type { Facts } from '../facts.ts';
import type { TestCase } from '../reading.ts';
import { counted, listed, type Reason } from '../reasons.ts';
import { isTestFile } from '../test-files.ts';
import { placesOf } from './edits.ts';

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

  // A red check may have stopped before some tests, so for it the source must tell, as for one that names no passes.
  const finished = comparisons.filter(({ result }) => result !== 'failed');
  const missed = finished.flatMap(({ missing }) => missing.tests.filter((test) => !isAllowed(test)));
  const unnamed = finished.flatMap(({ missing, evidence }) =>
    missing.unnamed && !onlyAllowedEdits ? `${counted(missing.unnamed, 'test')} of "${evidence.command}"` : [],
  );
  const namesEveryTest = ({ evidence, last, result }: Comparison) =>
    !evidence.use.startsWith('runs') || (evidence.base[0] && last.reading?.namesPasses && result !== 'failed');
  const { removed = [], emptiedIntoOthers } = facts.testChanges;
  const deleted = existing
    .filter(({ status, path }) => status === 'deleted' && isTestFile(path) && !allowed(path))
    .map(({ path }) => path)
    .filter((path) => !emptiedIntoOthers.includes(path));
  const named = new Set([...missed.map(titleOf), ...deleted]);
  const read = removed.filter(({ path, title }) => !named.has(path) && !named.has(title));
  const inSource = comparisons.every(namesEveryTest)
    ? []
    : [...deleted, ...read.map(({ path, title }) => `${title} (${path})`)];

  const lost = [...missed.map(({ id }) => id), ...inSource, ...(inSource.length > 0 ? [] : unnamed)];
  if (lost.length === 0) return [];
  const remedy = 'If the task calls for that, list their files in allow-test-edits.';
  const paths = new Set([...missed.flatMap(({ file }) => file ?? []), ...deleted, ...removed.map(({ path }) => path)]);
  const at = placesOf([...paths].map((path) => ({ path })));
  return [{ code: 'tests-removed', message: `Deleted, skipped or no longer reached: ${listed(lost)}. ${remedy}`, at }];
}
