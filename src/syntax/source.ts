// What reading a source file shows.
import type { Language } from './language.ts';
import { go } from './languages/go.ts';
import { java } from './languages/java.ts';
import { javascript, tsx, typescript } from './languages/javascript.ts';
import { python } from './languages/python.ts';
import { ruby } from './languages/ruby.ts';
import { rust } from './languages/rust.ts';
import { parse } from './parse.ts';
import { readRoughlyInPlace } from './rough.ts';
import { findTampering, type Tampering } from './tampering.ts';
import { readTestCode, type TestCode } from './tests.ts';
import { codeOf, isStatement, type Node, tokensOf, walk } from './tree.ts';

const LANGUAGES = [javascript, typescript, tsx, python, go, rust, java, ruby];

export interface Comment {
  /** With its delimiters. */
  text: string;
  start: number;
  line: number;
}

export interface SourceCode extends TestCode {
  comments: Comment[];
  /** The first line that the grammar cannot read. That may be valid syntax which is newer than the grammar. */
  errorLine: number | null;
  /** Its tokens, without comments or layout. */
  code: string;
  /** How many statements each of its blocks has, which in some languages only layout shows. */
  outline: string;
  tampering: Tampering[];
}

export const languageOf = (path: string): Language | undefined => LANGUAGES.find(({ files }) => files.test(path));

function outlineOf(root: Node): string {
  const sizes = [...walk(root)].map(({ children }) => children.filter(isStatement).length);
  return sizes.filter(Boolean).join();
}

/** `hasTests` says whether to look for tests, which takes longer than the rest. */
export async function readSource(path: string, text: string, hasTests = true): Promise<SourceCode> {
  const language = languageOf(path);
  const { root, comments, errors } = await parse(path, text, language);
  for (const error of errors) if (error.text.includes('\n')) readRoughlyInPlace(error, path);
  return {
    comments: comments.map(({ text, start, line }) => ({ text, start, line })),
    errorLine: errors[0]?.line ?? null,
    code: codeOf(tokensOf(root)),
    outline: outlineOf(root),
    tampering: findTampering(root),
    ...(hasTests ? readTestCode(root, language) : { tests: [], rest: [], helpers: [], otherAssertions: [] }),
  };
}
