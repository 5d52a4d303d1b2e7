// What the examiner and the reviewer say. Like the worker's report, it can lower a verdict and never raise one.
import * as z from 'zod/mini';
import { objectIn, objectsOf, textOf } from './model-json.ts';
import { shortened } from './reasons.ts';
import { roleSchema } from './schema.ts';

export const MOST_REQUIREMENTS = 20;
const MOST_FINDINGS = 20;

/** An exam may come from another job, and its files are written to disk. */
const plainPath = z.string().check(z.regex(/^(?!\/)(?!(.*\/)?(\.\.?|\.git)(\/|$))[^\0\n]+$/i));

const turnSchema = z.extend(roleSchema, {
  /** Why the opinion is missing, or may be only a part of it. */
  fault: z.nullable(z.string()),
});

export const examSchema = z.extend(turnSchema, {
  /** `command` is null where no test can tell. */
  requirements: z.array(z.object({ text: z.string(), stated: z.boolean(), command: z.nullable(z.string()) })),
  files: z.array(z.object({ path: plainPath, text: z.string(), executable: z.boolean() })),
});

export const reviewSchema = z.extend(turnSchema, {
  requirements: z.array(z.object({ text: z.string(), met: z.nullable(z.boolean()) })),
  findings: z.array(
    z.object({ message: z.string(), path: z.string(), line: z.optional(z.int()), blocking: z.boolean() }),
  ),
});

/** For each of the exam's requirements, what its command showed. `output` is that of a failure with the patch. */
export const examResultsSchema = z.array(
  z.object({ status: z.enum(['shown', 'unmet', 'unknown']), output: z.optional(z.string()) }),
);

export type RoleTurn = z.infer<typeof turnSchema>;
export type Exam = z.infer<typeof examSchema>;
export type Review = z.infer<typeof reviewSchema>;
export type ExamResults = z.infer<typeof examResultsSchema>;

const flagOf = (value: unknown): boolean | null => ({ true: true, false: false })[textOf(value).toLowerCase()] ?? null;
const lineOf = (value: unknown): string => shortened(textOf(value).replace(/\s+/g, ' ').trim(), 500);

/** Null when it lists nothing. Stated requirements go first, so that the limit drops implied ones. */
export function parseExam(text: string): Exam['requirements'] | null {
  const requirements = objectsOf(objectIn(text).requirements)
    .map(({ text, stated, command }) => ({
      text: lineOf(text),
      stated: flagOf(stated) ?? true,
      command: textOf(command).trim() || null,
    }))
    .filter(({ text }) => text)
    .sort((a, b) => Number(b.stated) - Number(a.stated));
  return requirements.length > 0 ? requirements.slice(0, MOST_REQUIREMENTS) : null;
}

export function parseReview(text: string): Pick<Review, 'requirements' | 'findings'> | null {
  const { requirements, findings } = objectIn(text);
  if (!Array.isArray(requirements) && !Array.isArray(findings)) return null;
  return {
    requirements: objectsOf(requirements)
      .map(({ text, met }) => ({ text: lineOf(text), met: flagOf(met) }))
      .filter(({ text }) => text)
      .slice(0, 2 * MOST_REQUIREMENTS),
    findings: objectsOf(findings)
      .map(({ message, path, line, blocking }) => ({
        message: lineOf(message),
        path: textOf(path).trim(),
        line: /^[1-9]\d{0,8}$/.test(textOf(line)) ? Number(line) : undefined,
        blocking: flagOf(blocking) ?? false,
      }))
      .filter(({ message }) => message)
      .sort((a, b) => Number(b.blocking) - Number(a.blocking))
      .slice(0, MOST_FINDINGS),
  };
}

/** The exam's files that a command names, by their name or as a module. */
export function filesNamedIn<File extends { path: string }>(command: string | null, files: File[]): File[] {
  const words = new Set(command?.split(/[^\w-]+/));
  return files.filter(({ path }) => words.has(/([^/.]+)[^/]*$/.exec(path)?.[1] ?? ''));
}
