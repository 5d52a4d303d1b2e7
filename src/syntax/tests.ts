// The tests that a file declares, and the code around them.
import { type Body, readBody } from './assertions.ts';
import type { Language } from './language.ts';
import { roughTitleOf } from './rough.ts';
import { childOf, codeOf, endOf, isStatement, isString, type Node, tokensOf, walk } from './tree.ts';

export interface DeclaredTest extends Body {
  /** One that is computed is given as `${code}`. */
  title: string;
  line: number;
  /** Its code before the title, such as `test . skip (` or its annotations. */
  head: string;
  /** Its code after the title. */
  body: string;
}

export interface TestCode {
  tests: DeclaredTest[];
  /** The code of each statement that neither is nor holds a test: imports, hooks, helpers and data. */
  rest: string[];
  /** The named functions among those. */
  helpers: (Body & { name: string })[];
  /** Every assertion outside the tests. */
  otherAssertions: string[];
}

function titleText(title: Node): string {
  if (isString(title)) return title.text.slice(1, -1);
  return title.parent?.type.startsWith('argument') ? `\${${title.text}}` : title.text;
}

function readTest(node: Node, title: Node): DeclaredTest {
  const tokens = tokensOf(node);
  return {
    title: titleText(title),
    line: title.line,
    head: codeOf(tokens.filter(({ start }) => start < title.start)),
    body: codeOf(tokens.filter(({ start }) => start >= endOf(title))),
    ...readBody(node, endOf(title)),
  };
}

function nameOfFunction(node: Node): Node | undefined {
  const { type, children, parent } = node;
  if (type === 'line') {
    const hasBody = children.some((child) => child.type === 'indented');
    return hasBody ? children.find((_, index) => children[index + 1]?.text === '(') : undefined;
  }
  if (!/function|method/.test(type) || !childOf(node, 'body')) return;
  // const check = () => {}, or exports.check = function () {}
  const target = childOf(parent, 'name') ?? childOf(parent, 'left') ?? childOf(parent, 'key');
  return childOf(node, 'name') ?? (target && tokensOf(target).at(-1));
}

export function readTestCode(root: Node, language?: Language): TestCode {
  const tests = new Map<Node, DeclaredTest>();
  const suites = new Set<Node>([root]);
  for (const node of walk(root)) {
    const title = language?.titleOf(node) ?? roughTitleOf(node);
    if (!title) continue;
    tests.set(node, readTest(node, title));
    for (let outer: Node | null = node; outer && !suites.has(outer); outer = outer.parent) suites.add(outer);
  }
  const isEntered = (node: Node) => !tests.has(node) && (suites.has(node) || !isStatement(node));
  const rest = [...walk(root, isEntered)].filter((node) => isStatement(node) && !suites.has(node));
  const helpers = rest
    .flatMap((statement) => [...walk(statement, (node) => !nameOfFunction(node))])
    .flatMap((node) => {
      const name = nameOfFunction(node);
      return name ? [{ name: name.text, ...readBody(node, endOf(name)) }] : [];
    });
  return {
    tests: [...tests.values()],
    rest: rest.map((statement) => codeOf(tokensOf(statement))).filter(Boolean),
    helpers,
    otherAssertions: rest.flatMap((statement) => readBody(statement).assertions),
  };
}
