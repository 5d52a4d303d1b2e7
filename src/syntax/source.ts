// What reading a source file shows.

import { languageOf } from './languages.ts';
import { parse } from './parse.ts';
import { readRoughlyInPlace } from './rough.ts';
import { findTampering } from './tampering.ts';
import { readTestCode, type TestCode } from './tests.ts';
import { codeOf, isStatement, type Node, tokensOf, walk } from './tree.ts';

const NO_TEST_CODE: TestCode = { tests: [], rest: [], helpers: [], otherAssertions: [] };

/** Its text has its delimiters. */
export type Comment = Pick<Node, 'text' | 'start' | 'line'>;
export type SourceCode = Awaited<ReturnType<typeof readSource>>;

/** `hasTests` says whether to look for tests, which takes longer than the rest. */
export async function readSource(path: string, text: string, hasTests = true) {
  const language = languageOf(path);
  const { root, comments, errors } = await parse(path, text, language);
  for (const error of errors) if (error.text.includes('\n')) readRoughlyInPlace(error, path);
  const sizes = [...walk(root)].map(({ children }) => children.filter(isStatement).length);
  return {
    comments: comments.map(({ text, start, line }): Comment => ({ text, start, line })),
    /** The first line that the grammar cannot read. That may be valid syntax which is newer than the grammar. */
    errorLine: errors[0]?.line ?? null,
    /** Its tokens, without comments or layout. */
    code: codeOf(tokensOf(root)),
    /** How many statements each of its blocks has, which in some languages only layout shows. */
    outline: sizes.filter(Boolean).join(),
    tampering: findTampering(root),
    ...(hasTests ? readTestCode(root, language) : NO_TEST_CODE),
  };
}
