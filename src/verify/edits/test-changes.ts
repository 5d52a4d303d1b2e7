// What a patch does to tests, as far as reading them shows.
import type { TestChanges } from '../../verdict/measurements.ts';
import { gainedLines, linesOf, without, withoutLayout, wordsOf } from './source-text.ts';
import { callsIn, type DeclaredTest, type TestSource } from './test-source.ts';

export interface TestFile {
  path: string;
  before: TestSource;
  after: TestSource;
  isDeleted: boolean;
  /** `allow-test-edits` covers it. */
  isAllowed: boolean;
}

/** Code that can reach beyond its own test. */
const SIDE_EFFECT =
  /[\w\])]\.\w+ ?=[^=>~]|\] ?=[^=>~]|mock|patch|stub|spy|setattr|exit|global|environ|setenv|\bonly\b|skip|xfail|TestMain|\binit\(|\bdefine_|_eval\b/i;
const IMPORT =
  /^\s*(?:import\b(?! ?['"])|from \S+ import |use [\w:]|(?:const|let|var) [^=]+= require\(|\} from |"[\w./-]+"$|\w+,?$)/;
const FRAME =
  /^\s*(?:(?:describe|suite|context)[( ]|class \w*Test|package \w|['"]use strict|[)\]}; ]+$|end$|#\[cfg\(test|mod \w+ \{)/;

export const hasSideEffects = (path: string, text: string): boolean =>
  SIDE_EFFECT.test(text) || (path.endsWith('.go') && /^\s*\w+ = /m.test(text));

const bodiesOf = ({ tests }: TestSource): string[] => tests.map(({ title, body }) => `${title}\n${body}`);

const titlesOf = (sources: TestSource[]): string[] => sources.flatMap(({ tests }) => tests.map(({ title }) => title));

const importedBy = (lines: string[]): string[] =>
  lines.flatMap((line) => (IMPORT.test(line) && line.replace(/.*\bimport /, '').match(/\w+|\*/g)) || []);

/** A second test of one name may replace the first. In Python, so does a second import. */
function shadows({ path, before, after }: TestFile, newImports: string[]): boolean {
  const oldTitles = new Set(titlesOf([before]));
  if (without(titlesOf([after]), titlesOf([before])).some((title) => oldTitles.has(title))) return true;
  const used = new Set(['*', ...before.tests.flatMap(({ body }) => body.match(/\w+/g) ?? [])]);
  return path.endsWith('.py') && newImports.some((name) => used.has(name));
}

/** The old tests are as they were, and the file gains only whole tests that keep to themselves, and their imports. */
export function onlyGainsTests(file: TestFile): boolean {
  const { path, before, after } = file;
  const gained = without(bodiesOf(after), bodiesOf(before));
  const around = gainedLines({ before: before.rest, after: after.rest });
  const lost = without(linesOf(before.rest), linesOf(after.rest));
  return (
    gained.length > 0 &&
    without(bodiesOf(before), bodiesOf(after)).length === 0 &&
    around.every((line) => IMPORT.test(line) || FRAME.test(line)) &&
    lost.every((line) => IMPORT.test(line)) &&
    without(wordsOf(lost.join(' ')), wordsOf(around.join(' '))).length === 0 &&
    !shadows(file, without(importedBy(around), importedBy(lost))) &&
    !hasSideEffects(path, [...gained.map((test) => test.slice(test.indexOf('\n'))), ...around].join('\n'))
  );
}

const assertionsOf = (sources: TestSource[]): string[] =>
  sources.flatMap(({ tests }) => tests.flatMap(({ assertions }) => assertions));

const MOST_COMPARED = 200;

const isEmpty = (test?: DeclaredTest): boolean =>
  test?.assertions.length === 0 && /^[^\n]*(?:\n\s*(?:pass|end|[)\]};]+))?$/.test(test.body) && test.calls.length === 0;

/** It has most of the old test's words, and no fewer assertions. */
function resembles(old: DeclaredTest, test: DeclaredTest): boolean {
  if (old.assertions.length === 0 || test.assertions.length < old.assertions.length) return false;
  const [oldWords, words] = [new Set(old.body.match(/\w+/g)), new Set(test.body.match(/\w+/g))];
  return [...oldWords].filter((word) => words.has(word)).length >= 0.75 * oldWords.size;
}

/** The tests of all the changed files, before and after. Tests and assertions may move between files. */
export class TestComparison {
  private readonly gained = new Map<string, DeclaredTest>();
  /** Assertions of which the patch leaves fewer. */
  private readonly fewer: Set<string>;
  private readonly remaining: Set<string>;
  private readonly bodies: Set<string>;
  private readonly shrinks: boolean;

  constructor(private readonly files: TestFile[]) {
    const after = files.map((file) => file.after);
    const [old, current] = [assertionsOf(files.map((file) => file.before)), assertionsOf(after)];
    const helpers = withoutLayout(after.map(({ rest }) => rest).join('\n'));
    this.fewer = new Set(without(old, current).filter((assertion) => !helpers.includes(assertion)));
    this.remaining = new Set(current);
    this.bodies = new Set(after.flatMap(({ tests }) => tests.map(({ body }) => withoutLayout(body))));
    this.shrinks = current.length < old.length;
    for (const file of files) for (const test of onlyIn(file.after, file.before)) this.gained.set(test.title, test);
  }

  /** The titles that a file gives up for tests that live on. */
  oldTitles({ before, after }: TestFile): string[] {
    const arrivals = new Set(onlyIn(after, before).slice(0, MOST_COMPARED));
    const isReworded = (old: DeclaredTest) =>
      [...arrivals].some((test) => resembles(old, test) && arrivals.delete(test));
    return onlyIn(before, after).flatMap((test) => (this.livesOn(test) || isReworded(test) ? test.title : []));
  }

  changes(): TestChanges {
    const { files } = this;
    const oldTitles = new Set(files.flatMap(({ before, after }) => onlyIn(before, after).map(({ title }) => title)));
    const moved = (test: DeclaredTest) => this.gained.has(test.title) || this.livesOn(test);
    const located = (pick: (file: TestFile) => DeclaredTest[]) =>
      files.flatMap((file) => pick(file).map(({ title }) => ({ path: file.path, title })));
    return {
      added: located(({ before, after }) => onlyIn(after, before).filter(({ title }) => !oldTitles.has(title))),
      weakened: located((file) => file.before.tests.filter((test) => !file.isAllowed && this.isWeakened(test, file))),
      emptiedIntoOthers: files
        .filter(({ isDeleted, before: { tests } }) => isDeleted && tests.length > 0 && tests.every(moved))
        .map(({ path }) => path),
    };
  }

  private livesOn({ body, assertions }: DeclaredTest): boolean {
    return (
      this.bodies.has(withoutLayout(body)) || (assertions.length > 0 && !assertions.some((one) => this.fewer.has(one)))
    );
  }

  /** The test of the same title here or in another file, or else a newly titled one in its place. */
  private successorOf(test: DeclaredTest, { before, after }: TestFile): DeclaredTest | undefined {
    const twinsIn = ({ tests }: TestSource) => tests.filter(({ title }) => title === test.title);
    const [old, current] = [twinsIn(before), twinsIn(after)];
    if (current.length === old.length) return current[old.indexOf(test)];
    const inPlace = before.tests.length === after.tests.length ? after.tests[before.tests.indexOf(test)] : undefined;
    return (
      this.gained.get(test.title) ?? (before.tests.some(({ title }) => title === inPlace?.title) ? undefined : inPlace)
    );
  }

  private isWeakened(old: DeclaredTest, file: TestFile): boolean {
    const lost = old.assertions.filter((assertion) => this.fewer.has(assertion));
    if (old.assertions.length === 0)
      return old.calls.length > 0 && !this.livesOn(old) && isEmpty(this.successorOf(old, file));
    if (lost.length === 0) return false;
    const test = this.successorOf(old, file);
    if (!test || without(test.assertions, old.assertions).length > 0) return false;
    const oldCalls = callsIn(old.body);
    if (test.calls.some((name) => !oldCalls.includes(name))) return false;
    return test.assertions.length === 0 || (this.shrinks && lost.some((assertion) => !this.remaining.has(assertion)));
  }
}

/** The tests of `source` whose titles `other` lacks. */
function onlyIn(source: TestSource, other: TestSource): DeclaredTest[] {
  const titles = new Set(titlesOf([other]));
  return source.tests.filter(({ title }) => !titles.has(title));
}
