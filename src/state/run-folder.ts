import { existsSync } from 'node:fs';
import { stat } from 'node:fs/promises';
import path from 'node:path';
import type * as z from 'zod/mini';
import { renderSummary } from '../render/summary.ts';
import { readText, writeAtomically, writeJson } from '../system/files.ts';
import { orElse } from '../system/or-else.ts';
import { type Verdict, verdictSchema } from '../verdict/schema.ts';

export const FILES = {
  verdict: 'verdict.json',
  patch: 'diff.patch',
  /** The examiner's passing tests. */
  testsPatch: 'exam.patch',
  claims: 'claims.json',
  delivery: 'delivery.json',
  summary: 'summary.md',
  prompt: 'prompt.md',
  events: 'events.jsonl',
  /** The task and its candidates. */
  run: 'run.json',
  /** What the first release stored in place of those. */
  work: 'work.json',
  evidence: 'evidence',
  logs: 'logs',
  attempts: 'attempts',
  saved: 'saved',
} as const;

const LARGEST_JSON_BYTES = 64 * 2 ** 20;

/** Throws an Error that names the file and its fault. */
export async function readChecked<T>(file: string, schema: z.ZodMiniType<T>): Promise<T> {
  if ((await stat(file)).size > LARGEST_JSON_BYTES) throw new Error(`${file} is over the limit of 64 MiB.`);
  const text = await readText(file);
  const data: unknown = orElse(() => JSON.parse(text), undefined);
  if (data === undefined) throw new Error(`${file} is not JSON.`);
  const result = schema.safeParse(data);
  if (result.success) return result.data;
  throw new Error(`${file} does not fit its schema at "${result.error.issues[0]?.path.join('.')}".`);
}

export function readVerdict(out: string): Promise<Verdict> {
  return readChecked(path.join(out, FILES.verdict), verdictSchema);
}

/** The name of our page where the user has a file of its usual name. */
export const spareName = (name: string): string => `codex-verdict.${name}`;

/** Where a page goes: under its spare name, once that has been claimed. */
export function pageIn(out: string, name: string): string {
  const spare = path.join(out, spareName(name));
  return existsSync(spare) ? spare : path.join(out, name);
}

/** The verdict goes last, since its time bounds that of the run's files. Without room for the page, it still goes. */
export function writeVerdict(out: string, verdict: Verdict): void {
  try {
    writeAtomically(pageIn(out, FILES.summary), renderSummary(verdict));
  } finally {
    writeJson(path.join(out, FILES.verdict), verdict);
  }
}
