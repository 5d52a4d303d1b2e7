// What a patch adds that may make a check look away. The patterns are broad, since a run without it decides.

import type { Comment, SourceCode } from '../../syntax/source.ts';
import type { Suppression } from '../../verdict/measurements.ts';
import { isTestPath } from '../../verdict/test-files.ts';
import type { Store } from '../../workspace/store.ts';
import { type ChangedFile, type Entries, rewritten } from './changed-files.ts';
import { blank, blanked, type Replacement, replaced, without } from './source-text.ts';

/** A directive opens its comment, or a line of it, or follows another. */
const DIRECTIVE =
  /(?:^|\/\/|\/\*|#|--)[\s*/!]{0,80}(?:@?[\w/-]{1,30}(?:-|: ?)(?:disable|ignore|nocheck|expect-error|suppress|skip|off\b|allow|no ?cover|noqa)|\w{1,30} (?:ignore (?:next|if|else|file|start)|disable(?:=| once))|no(?:qa|lint|sec|sonar|pmd|inspection)|pyright: ?\w+ ?=|eslint \S+: ?["']?(?:off|0)|\$Flow|:nocov:)/im;
const ANNOTATION =
  /#!?\[\s*(?:cfg_attr\([^\]]{0,200}?)?(?:allow|expect)\s*\([^\]]{0,2000}\]|@(?:file:|[\w.]+\.)?Suppress\w*\s*\([^)]{0,2000}\)|@(?:typing\.)?no_type_check\b|#pragma .{0,30}(?:disable|ignored).*/g;
/** Every rule of a checker, for all of a file. */
const WHOLE_FILE =
  /^(?:\/\/|\/\*|#)[\s*/]*(?:@ts-nocheck|(?:es|ox|style|ts)lint[-:]disable\s*(?:\*\/|--)|biome-ignore-all lint:|deno-lint-ignore-file\s*$|(?:flake8|ruff): ?noqa\s*$|mypy: ?ignore-errors|pylint: ?(?:skip-file|disable=all)|rubocop:disable all|phpcs:ignoreFile|(?:istanbul|c8|v8) ignore file|type: ?ignore\s*$)|^#!\[allow\((?:warnings|clippy::all)\)/;
const ENABLES_AGAIN = /(?:lint[-:]|rubocop:)enable/;
/** Comments that mend an error by saying something about the code: its types, its documentation or its intent. */
const DECLARES =
  /^\/\/[/!] ?(?!@)|^#!|^=(?:begin|end)|^\/\/go:|^# ?type: |copyright|licen[cs]e|@(?:param|returns?|type\w*|template|satisfies|import|throws)\b|falls? ?through|no default/i;

/** The text of a file with some of what the patch adds made harmless. Lines keep their numbers. */
interface Disarmed {
  file: ChangedFile;
  found: Suppression[];
  content: string;
}

const isDirective = (text: string): boolean => DIRECTIVE.test(text);

/** It stays a comment, which some checks ask for. */
const reworded = (comment: Comment, reword: (line: string) => string): Replacement => ({
  ...comment,
  by: comment.text.replace(/.+/g, reword),
});

const withoutDirective = (line: string): string =>
  isDirective(line) ? line.replace(/[\w$@].*?(?=\*\/|-->|$)/, 'Note.') : line;

/** Its length, capitals and punctuation stay, for a formatter or a rule of style. */
const withoutMeaning = (line: string): string =>
  isDirective(line) || DECLARES.test(line) ? line : line.replace(/[a-z]/g, 'a').replace(/[A-Z]/g, 'A');

function annotationsOf(text: string): Comment[] {
  let [line, position] = [1, 0];
  return [...text.matchAll(ANNOTATION)].map(({ 0: annotation, index: start }) => {
    [line, position] = [line + text.slice(position, start).split('\n').length - 1, start];
    return { text: annotation, start, line };
  });
}

/** One side of a file: its comments and annotations, each with the line of code that it is on or above. */
function readSide(text: string, { comments }: SourceCode) {
  const annotations = annotationsOf(text);
  const bare = replaced(text, [...comments, ...annotations].map(blank));
  const lines = bare.split('\n').map((line) => line.trim().replace(/^\{\}$/, ''));
  const codeAt = ({ line }: Comment) => lines.slice(line - 1, line + 20).find(Boolean);
  const exemptsFile = (note: Comment) => lines[note.line - 1] === '' && WHOLE_FILE.test(note.text);
  return { comments, annotations, lines, codeAt, exemptsFile };
}

type Side = ReturnType<typeof readSide>;

/** Those that are new, or now stand at a line that the base had without them. */
function gained(kind: 'comments' | 'annotations', old: Side, current: Side): Comment[] {
  const wordsOf = ({ text }: Comment) => text.replace(/\s+/g, '');
  const placed = (side: Side) => side[kind].map((note) => ({ note, key: `${wordsOf(note)}\n${side.codeAt(note)}` }));
  const [before, after] = [placed(old), placed(current)];
  const arrived = without(after, before, ({ key }) => key).map(({ note }) => note);
  const left = without(before, after, ({ key }) => key).map(({ note }) => note);
  // A note stays the same one when the line below it is rewritten.
  const oldLines = new Set(old.lines);
  const onNewLines = arrived.filter((note) => !oldLines.has(current.codeAt(note) ?? ''));
  const moved = arrived.filter((note) => oldLines.has(current.codeAt(note) ?? ''));
  return [...moved, ...without(onNewLines, left, wordsOf)];
}

const describe = (path: string, { line, text }: Comment, covers: Suppression['covers']): Suppression => ({
  path,
  line,
  text: text.trim().replace(/\s+/g, ' ').slice(0, 200),
  covers,
});

/** Directives, annotations, early exits and replaced assertions. `tampered` is what any changed file did before. */
export function findSuppressions(file: ChangedFile, tampered = new Set<string>()): Disarmed {
  const { path, text, source, isNew } = file;
  if (!text || !source) return { file, found: [], content: '' };
  const [old, current] = [readSide(text.before, source.before), readSide(text.after, source.after)];
  const directives = gained('comments', old, current).filter(({ text }) => isDirective(text));
  const annotations = gained('annotations', old, current);
  const tampering = without(source.after.tampering, source.before.tampering, ({ target }) => target).filter(
    // What new test code does to assertions shows when the old tests are put back.
    ({ kind, target }) => kind === 'exit' || !(isTestPath(path) || tampered.has(target)),
  );

  const newCode = new Set(without(current.lines, old.lines));
  const wasChecked = ![...old.comments, ...old.annotations].some(old.exemptsFile) && !ENABLES_AGAIN.test(text.after);
  function coverOf(note: Comment): Suppression['covers'] {
    if (wasChecked && current.exemptsFile(note)) return isNew ? 'new-file' : 'old-file';
    const code = current.codeAt(note);
    return code === undefined || newCode.has(code) ? 'new-code' : 'old-code';
  }
  // In Python a block may not be empty.
  const nothing = path.endsWith('.py') ? 'pass' : '';
  return {
    file,
    found: [
      ...[...directives, ...annotations].map((note) => describe(path, note, coverOf(note))),
      ...tampering.map((statement) => describe(path, statement, statement.kind)),
    ].sort((a, b) => a.line - b.line),
    content: replaced(text.after, [
      ...directives.map((comment) => reworded(comment, withoutDirective)),
      ...annotations.map(blank),
      ...tampering.map((statement) => ({ ...statement, by: nothing + blanked(statement.text) })),
    ]),
  };
}

/** The other comments that the patch adds. Any of them may be a directive that we do not know. */
export function findComments(file: ChangedFile): Disarmed {
  const { path, text, source } = file;
  if (!text || !source) return { file, found: [], content: '' };
  const added = gained('comments', readSide(text.before, source.before), readSide(text.after, source.after));
  const rewordings = added.map((comment) => reworded(comment, withoutMeaning));
  const comments = added.filter(({ text }, index) => rewordings[index]?.by !== text);
  return {
    file,
    found: comments.map((comment) => describe(path, comment, 'old-code')),
    content: replaced(text.after, rewordings),
  };
}

/** Puts the harmless texts into the patched tree. */
export function entriesOf(store: Store, disarmed: Disarmed[]): Promise<Entries> {
  const files = disarmed.flatMap(({ file: { change }, found, content }) =>
    found.length > 0 ? { path: change.path, like: change.after, content } : [],
  );
  return rewritten(store, files);
}
