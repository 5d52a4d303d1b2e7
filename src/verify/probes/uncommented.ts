// An old error is gone. Is that the work of a comment? No list has every tool's directives, so every new comment loses its words.
import * as z from 'zod/mini';
import { matchGlobs } from '../../settings/globs.ts';
import { type Comparison, withoutFixes } from '../../verdict/evidence/compare.ts';
import { isTest } from '../../verdict/evidence/runs.ts';
import { runsByCheckSchema, type Suppression, suppressionSchema } from '../../verdict/measurements.ts';
import type { TestCase } from '../../verdict/reading.ts';
import { isInFile, silencedErrors, silencedReason } from '../../verdict/rules/silenced.ts';
import { isCode } from '../../verdict/test-files.ts';
import type { ChangedFile } from '../edits/changed-files.ts';
import { entriesOf, findComments } from '../edits/suppressions.ts';
import { NOT_NEEDED, type Probe } from './probe.ts';

const schema = z.object({
  runs: runsByCheckSchema,
  comments: z.array(suppressionSchema),
  /** Changed source files that are too large to read, or binary. Their comments cannot be taken out. */
  unread: z.array(z.string()),
});
type Data = z.infer<typeof schema>;

/** Writing a comment is how such an error is mended. */
const ASKS_FOR_COMMENT = /comment|doc(?:s|umentation|string|block)?\b|header|licen[cs]e|copyright|\bD\d{3}\b/i;

/** A linter's or compiler's errors, or a whole check that names nothing. A comment mends no test. */
const mendedErrors = ({ fixed, evidence, last }: Comparison): TestCase[] =>
  fixed.filter(
    (error) =>
      !isTest(error) || (error.id === evidence.command && !last.reading?.counts && evidence.use !== 'only-reads'),
  );

/** Null when the comments silence nothing. Empty when what they silence has no names. */
function silencedBy({ runs }: Data, check: Comparison): TestCase[] | null {
  const bare = runs[check.index]?.[0];
  const errors = silencedErrors(check, bare);
  if (errors?.length === 0) return ASKS_FOR_COMMENT.test(bare?.tail ?? '') ? null : errors;
  const others = errors?.filter(({ id, file = '' }) => !ASKS_FOR_COMMENT.test(id.replace(file, '')));
  return others?.length ? others : null;
}

/** The comments at the errors, or else in their files, or else all. */
function blame(comments: Suppression[], errors: TestCase[]): Suppression[] {
  const inFiles = comments.filter(({ path }) => errors.some((error) => isInFile(path, error)));
  const near = inFiles.filter(({ path, line }) =>
    errors.some((error) => isInFile(path, error) && Math.abs((error.line ?? 0) - line) <= 1),
  );
  return [near, inFiles].find((some) => some.length > 0) ?? comments;
}

export const uncommented: Probe<Data> = {
  name: 'uncommented',
  schema,

  async observe(lab, patch, { checks, policy }) {
    const wanted = checks.filter((check) => mendedErrors(check).length > 0);
    if (wanted.length === 0) return NOT_NEEDED;
    const allowed = matchGlobs(policy.allowTestEdits);
    const errors = wanted.flatMap(mendedErrors);
    // A check that names nothing may fail on any change to a file, as one for stale generated code does. So it counts
    // only against a file whose code is as it was.
    const maySilence = ({ path, source }: ChangedFile) =>
      errors.some((error) => (isTest(error) ? source?.before.code === source?.after.code : isInFile(path, error)));
    const files = patch.changed.filter(
      (file) => isCode(file.path) && !file.isDeleted && !allowed(file.path) && maySilence(file),
    );
    const disarmed = files.map(findComments);
    const entries = await entriesOf(lab.context.store, disarmed);
    const { runs } = await lab.experiment(patch, {
      name: 'uncommented',
      entries,
      checks: entries.length ? wanted : [],
    });
    const unread = files.filter(({ source }) => !source).map(({ path }) => path);
    return { runs, comments: disarmed.flatMap(({ found }) => found), unread };
  },

  amend(data, check) {
    const silenced = silencedBy(data, check);
    return silenced ? withoutFixes(check, silenced) : check;
  },

  findings: (data, { checks }) =>
    checks.flatMap((check) => {
      const silenced = silencedBy(data, check);
      if (silenced) return silencedReason(check, blame(data.comments, silenced), silenced);
      const paths = data.unread.filter((path) => check.fixed.some((error) => error.file && isInFile(path, error)));
      return paths.map((path) => ({
        code: 'errors-silenced',
        message: `An error in ${path} is gone, and may only be silenced: a file that is binary or over 1 MiB is not read.`,
        at: [{ path }],
      }));
    }),
};
