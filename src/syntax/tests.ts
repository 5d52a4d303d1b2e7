// The tests that a file declares, and the code around them.

import { readBody } from './assertions.ts';
import type { Language } from './languages.ts';
import { roughTitleOf } from './rough.ts';
import { childOf, codeOf, endOf, isStatement, isString, type Node, tokensOf, walk } from './tree.ts';

export type DeclaredTest = ReturnType<typeof readTest>;
export type TestCode = ReturnType<typeof readTestCode>;

function titleText(title: Node): string {
  if (isString(title)) return title.text.slice(1, -1);
  return title.parent?.type.startsWith('argument') ? `\${${title.text}}` : title.text;
}

function readTest(node: Node, title: Node) {
  const tokens = tokensOf(node);
  return {
    /** One that is computed is given as `${code}`. */
    title: titleText(title),
    line: title.line,
    /** Its code before the title, such as `test . skip (` or its annotations. */
    head: codeOf(tokens.filter(({ start }) => start < title.start)),
    /** Its code after the title. */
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

export function readTestCode(root: Node, language?: Language) {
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
    /** The code of each statement that neither is nor holds a test: imports, hooks, helpers and data. */
    rest: rest.map((statement) => codeOf(tokensOf(statement))).filter(Boolean),
    /** The named functions among those. */
    helpers,
    /** Every assertion outside the tests. */
    otherAssertions: rest.flatMap((statement) => readBody(statement).assertions),
  };
}
