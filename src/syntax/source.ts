// What reading a source file shows.
import { go } from './languages/go.ts';
import { java } from './languages/java.ts';
import { javascript, tsx, typescript } from './languages/javascript.ts';
import { python } from './languages/python.ts';
import { ruby } from './languages/ruby.ts';
import { rust } from './languages/rust.ts';
import { parse } from './parse.ts';

const LANGUAGES = [javascript, typescript, tsx, python, go, rust, java, ruby];

export interface Comment {
  /** With its delimiters. */
  text: string;
  start: number;
  line: number;
}

export interface Source {
  comments: Comment[];
  /** The first line that the grammar cannot read. That may be valid syntax which is newer than the grammar. */
  errorLine: number | null;
}

/** Null for a language that we cannot read. */
export async function readSource(path: string, text: string): Promise<Source | null> {
  const language = LANGUAGES.find(({ files }) => files.test(path));
  const parsed = language && (await parse(language, text));
  if (!parsed) return null;
  return {
    comments: parsed.comments.map(({ text, start, line }) => ({ text, start, line })),
    errorLine: parsed.errors[0]?.line ?? null,
  };
}
