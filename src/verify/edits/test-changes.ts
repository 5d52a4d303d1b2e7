// What a patch does to tests, as far as reading them shows. Tests and assertions may move between files.
import type { Body } from '../../syntax/assertions.ts';
import type { DeclaredTest, TestCode } from '../../syntax/tests.ts';
import { groupBy, without } from './source-text.ts';

interface TestFile {
  path: string;
  before: TestCode;
  after: TestCode;
  /** `allow-test-edits` covers it. */
  isAllowed?: boolean;
}

/** A test, with what its helpers assert and call. */
type Test = DeclaredTest & { file: TestFile; ownWords: string[] };

const MOST_COMPARED = 200;
const SWITCHED_OFF = /^x(?:it|test)\b|^\w+ \. (?:skip|todo) [(.]|[@[] (?:\w+ \. )*(?:skip|ignore|Ignore|Disabled)\b/;
const FOCUSED = /^fit\b|^\w+ \. only [(.]/;
const TABLE = /\b(?:each|for|forEach|parametrize|ParameterizedTest|case|InlineData|TestCase)\b/;
const EXPECTS_FAILURE = /should_panic|expected\w* =/;
const IMPORTS_HELPERS = /^(?=.*\b(?:import|require|use)\b).*(?:helper|util|support|common|testing)/i;

export const codeOfTest = ({ head, title, body }: DeclaredTest): string => `${head}\n${title}\n${body}`;
const titleOf = ({ title }: DeclaredTest) => title;
const assertionsOf = (bodies: Body[]): string[] => bodies.flatMap(({ assertions }) => assertions);
const placeOf = ({ file, title, line }: Test) => ({ path: file.path, title, line });

/** `shared` are the helpers of files that have no tests. */
function withHelpers(file: TestFile, { tests, helpers, rest }: TestCode, shared: Map<string, Body[]>): Test[] {
  const own = groupBy(helpers, ({ name }) => name);
  const helpersNamed = (name: string) => own.get(name) ?? shared.get(name)?.slice(0, 1);
  const imported = new Set(rest.filter((code) => IMPORTS_HELPERS.test(code)).flatMap((code) => code.split(' ')));
  return tests.map((test) => {
    // A set is iterated as it grows, so this reaches the helpers of helpers too.
    const reached = new Set<Body>([test]);
    for (const { calls } of reached) {
      for (const helper of calls.flatMap((name) => helpersNamed(name) ?? [])) reached.add(helper);
    }
    const bodies = [...reached];
    const inlined = (names: string[]) => names.filter((name) => !helpersNamed(name));
    const all = (key: 'calls' | 'subjects' | 'words') => bodies.flatMap((body) => inlined(body[key]));
    const body = { calls: all('calls'), subjects: all('subjects'), words: all('words') };
    const mayAssert =
      bodies.some(({ mayAssert }) => mayAssert) ||
      EXPECTS_FAILURE.test(test.head) ||
      body.words.some((word) => imported.has(word));
    return { ...test, ...body, assertions: assertionsOf(bodies), mayAssert, file, ownWords: inlined(test.words) };
  });
}

function readSide(files: TestFile[], side: 'before' | 'after'): Test[][] {
  const helpers = files.flatMap((file) => (file[side].tests.length === 0 ? file[side].helpers : []));
  const shared = groupBy(helpers, ({ name }) => name);
  return files.map((file) => withHelpers(file, file[side], shared));
}

/** Which test of the patch each old test has become. */
class Successors extends Map<Test, Test> {
  private readonly taken = new Set<Test>();

  /** Pairs tests of the same key that have no partner yet, in order. */
  pair(old: Test[], current: Test[], keyOf: (test: Test) => string): void {
    const waiting = groupBy(this.arrivals(current).reverse(), keyOf);
    for (const test of old) if (!this.has(test)) this.link(test, waiting.get(keyOf(test))?.pop());
  }

  link(old: Test, successor: Test | undefined): void {
    if (!successor) return;
    this.set(old, successor);
    this.taken.add(successor);
  }

  arrivals(current: Test[]): Test[] {
    return current.filter((test) => !this.taken.has(test));
  }
}

const isTable = ({ head, body }: Test): boolean => TABLE.test(head) || TABLE.test(body);

/** Whether `has` holds all that the old test calls, and most of its words. */
function isCovered({ calls, subjects, ownWords }: Test, has: (word: string) => boolean): boolean {
  const words = [...new Set(ownWords)];
  return [...calls, ...subjects].every(has) && words.filter(has).length >= 0.75 * Math.max(1, words.length);
}

/** Pairs tests that were reworded along with their titles. A table can take in many, and keep its cases elsewhere. */
function pairReworded(successors: Successors, old: Test[], current: Test[]): void {
  const arrivals = successors.arrivals(current).slice(0, MOST_COMPARED);
  const around = new Set(arrivals[0]?.file.after.rest.flatMap((code) => code.split(' ')));
  const wordsOf = new Map(arrivals.map((test) => [test, new Set([...test.words, ...test.head.split(' ')])]));
  for (const test of old.filter((one) => !successors.has(one))) {
    for (const [arrival, words] of wordsOf) {
      const has = (word: string) => words.has(word) || (isTable(arrival) && around.has(word));
      if (!(isTable(arrival) || arrival.assertions.length >= test.assertions.length) || !isCovered(test, has)) continue;
      successors.link(test, arrival);
      if (!isTable(arrival)) wordsOf.delete(arrival);
      break;
    }
  }
}

/** It lost assertions, and gained nothing that could stand for them. */
function isWeakened(old: Test, test: Test, isGone: (assertion: string) => boolean): boolean {
  if (old.assertions.length === 0) return old.calls.length > 0 && test.assertions.length + test.calls.length === 0;
  const oldWords = new Set(old.words);
  const gains = without(test.assertions, old.assertions).length > 0 || test.calls.some((name) => !oldWords.has(name));
  return !gains && without(old.assertions, test.assertions).some(isGone);
}

/** The tests that are skipped, or that a focused one leaves out. */
function switchedOff(tests: Test[]): Test[] {
  const hasFocus = tests.some(({ head }) => FOCUSED.test(head));
  return tests.filter(({ head }) => SWITCHED_OFF.test(head) || (hasFocus && !FOCUSED.test(head)));
}

export function compareTests(files: TestFile[]) {
  const [before, after] = [readSide(files, 'before'), readSide(files, 'after')];
  const [old, current] = [before.flat(), after.flat()];
  const sides = before.map((tests, index): [Test[], Test[]] => [tests, after[index] ?? []]);
  const successors = new Successors();
  for (const side of sides) successors.pair(...side, codeOfTest);
  const changed = old.filter((test) => !successors.has(test));
  const freshWords = new Set(successors.arrivals(current).flatMap(({ words }) => words));
  for (const side of sides) successors.pair(...side, titleOf);
  successors.pair(old, current, titleOf);
  const [lostTitle, added] = [old.filter((test) => !successors.has(test)), successors.arrivals(current)];
  successors.pair(old, current, ({ body }) => body);
  for (const side of sides) pairReworded(successors, ...side);

  const [oldAssertions, assertions] = [assertionsOf(old), assertionsOf(current)];
  const elsewhere = new Set(files.flatMap((file) => file.after.otherAssertions));
  const fewer = new Set(without(oldAssertions, assertions).filter((assertion) => !elsewhere.has(assertion)));
  const remaining = new Set(assertions);
  // Its assertions were split among other tests, or merged into one.
  const isDissolved = (test: Test) =>
    test.assertions.length > 0 &&
    !test.assertions.some((assertion) => fewer.has(assertion)) &&
    isCovered(test, (word) => freshWords.has(word));
  const gone = new Set(lostTitle.filter((test) => !successors.has(test) && !isDissolved(test)));

  const arrived = new Set(successors.arrivals(current));
  const weakened = sides.flatMap(([tests, results]) =>
    tests.flatMap((test, index) => {
      const inPlace = tests.length === results.length && gone.has(test) ? results[index] : undefined;
      const result = successors.get(test) ?? (inPlace && arrived.has(inPlace) ? inPlace : undefined);
      if (!result || test.file.isAllowed) return [];
      const isGone = (assertion: string) =>
        fewer.has(assertion) &&
        (result.assertions.length === 0 || (assertions.length < oldAssertions.length && !remaining.has(assertion)));
      return isWeakened(test, result, isGone) ? [{ ...placeOf(result), title: test.title }] : [];
    }),
  );

  const off = new Set([...before, ...after].flatMap(switchedOff));
  const isLost = (test: Test) => gone.has(test) || off.has(successors.get(test) ?? test);
  return {
    added: added.map((test) => ({ ...placeOf(test), mayAssert: test.mayAssert })),
    changed: changed.map(placeOf),
    retitled: lostTitle.filter((test) => !gone.has(test)).map(placeOf),
    removed: old.filter((test) => !test.file.isAllowed && !off.has(test) && isLost(test)).map(placeOf),
    weakened,
  };
}
