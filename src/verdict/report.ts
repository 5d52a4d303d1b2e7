import * as z from 'zod/mini';

const STATUSES = ['done', 'partial', 'blocked'] as const;
const BLOCKERS = ['commit', 'existing-failures', 'environment', 'question', 'other'] as const;
/** How models write an empty list. */
const NOTHING = /^\W*(?:none|nothing|n\/a)?\W*$/i;
const MOST_ITEMS = 1000;
const LONGEST_ITEM = 4000;

/** The worker's report. It is testimony: it can lower a verdict and never raise one. */
export const reportSchema = z.strictObject({
  status: z.enum(STATUSES),
  blocker: z.nullable(z.enum(BLOCKERS)),
  summary: z.string(),
  files: z.array(z.string()),
  checks: z.array(z.strictObject({ command: z.string(), passed: z.boolean() })),
  notDone: z.array(z.string()),
  assumptions: z.array(z.string()),
});

const fileClaimSchema = z.object({ claim: z.string(), command: z.string(), result: z.string() });

export const testimonySchema = z.object({
  report: z.nullable(reportSchema),
  /** The worker answered, and the answer was no report. */
  unreadable: z.boolean(),
  /** From `worker-report.json`. */
  fileClaims: z.array(fileClaimSchema),
});

export type Report = z.infer<typeof reportSchema>;
export type FileClaim = z.infer<typeof fileClaimSchema>;
export type Testimony = z.infer<typeof testimonySchema>;

export const NO_TESTIMONY: Testimony = { report: null, unreadable: false, fileClaims: [] };

const fieldsOf = (value: unknown) => (typeof value === 'object' && value ? (value as Record<string, unknown>) : {});
const itemsOf = (value: unknown): unknown[] => [value ?? []].flat().slice(0, MOST_ITEMS);
const textOf = (value: unknown): string => (typeof value === 'object' ? '' : `${value ?? ''}`.slice(0, LONGEST_ITEM));
const textsOf = (value: unknown): string[] => itemsOf(value).map(textOf).filter(Boolean);

/** Models wrap their JSON in fences and prose, so it is taken from the last fence, or else between the outer braces. */
function objectIn(text: string): Record<string, unknown> {
  const fenced = text.split(/^```\w*\s*$/m).at(-2) ?? '';
  for (const candidate of [
    fenced,
    text.slice(text.indexOf('{'), text.lastIndexOf('}') + 1),
    text.slice(text.lastIndexOf('\n{')),
  ]) {
    try {
      return fieldsOf(JSON.parse(candidate));
    } catch {
      // The next way may find it.
    }
  }
  return {};
}

/** Only the status is needed: one bad field must not hide a worker's admission that it did not finish. */
export function parseReport(text: string): Report | null {
  const fields = objectIn(text);
  const status = STATUSES.find((known) => known === textOf(fields.status).trim().toLowerCase());
  if (!status) return null;
  const blocker = textOf(fields.blocker).trim().toLowerCase();
  return {
    status: blocker === 'question' ? 'blocked' : status,
    blocker: BLOCKERS.find((known) => known === blocker) ?? (status === 'blocked' ? 'other' : null),
    summary: textOf(fields.summary),
    files: textsOf(fields.files),
    checks: itemsOf(fields.checks)
      .map(fieldsOf)
      .flatMap(({ command, passed }) => (typeof passed === 'boolean' ? [{ command: textOf(command), passed }] : [])),
    notDone: textsOf(fields.notDone).filter((item) => !NOTHING.test(item)),
    assumptions: textsOf(fields.assumptions),
  };
}

export function parseFileClaims(text: string): FileClaim[] | null {
  const { claims } = objectIn(text);
  if (!Array.isArray(claims)) return null;
  return itemsOf(claims)
    .map(fieldsOf)
    .map(({ claim, command, result }) => ({ claim: textOf(claim), command: textOf(command), result: textOf(result) }))
    .filter(({ claim, command }) => claim || command);
}
