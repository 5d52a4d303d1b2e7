import type { Language } from './languages.ts';
import { readRoughlyInPlace } from './rough.ts';
import { childOf, codeOf, type Node, tokensOf, walk } from './tree.ts';

const MARKS_TEST = /^# \[ (?:cfg_attr .* , )?(?:\w+ :: )*(?:\w*test|test_case|quickcheck) [\](),]/;

const attributesOf = ({ children }: Node): string[] =>
  children.filter(({ type }) => type === 'attribute_item').map((attribute) => codeOf(tokensOf(attribute)));

/** Whether a `cfg` predicate holds only under test, as `all(test, unix)` does and `any(test, unix)` does not. */
function needsTest(predicate: Node): boolean {
  const [, ...terms] = predicate.children;
  return terms.some((term, index) => {
    const list = terms[index + 1];
    return term.text === 'test' || (term.text === 'all' && list !== undefined && needsTest(list));
  });
}

/** `#[cfg(test)] mod tests { … }`, in any spelling. */
export function isTestModule(node: Node): boolean {
  const body = node.type === 'mod_item' ? childOf(node, 'body') : undefined;
  if (!body) return false;
  const attributes = [...node.children, ...body.children].filter(({ type }) => type.endsWith('attribute_item'));
  return attributes.some(({ children }) => {
    const [name, predicate] = children.find(({ type }) => type === 'attribute')?.children ?? [];
    return name?.text === 'cfg' && predicate !== undefined && needsTest(predicate);
  });
}

/** The grammar puts attributes beside their item. They become its first children. */
function adoptAttributes(list: Node): void {
  let attributes: Node[] = [];
  list.children = list.children.filter((item) => {
    if (item.type === 'attribute_item') return !attributes.push(item);
    const [first] = attributes;
    if (first) {
      const text = list.text.slice(first.start - list.start, item.start - list.start) + item.text;
      Object.assign(item, { text, start: first.start, line: first.line, children: [...attributes, ...item.children] });
      attributes = [];
    }
    return true;
  });
}

export const rust: Language = {
  files: /\.rs$/,
  grammar: 'tree-sitter-rust/tree-sitter-rust.wasm',
  titleOf: (node) =>
    node.type === 'function_item' && attributesOf(node).some((attribute) => MARKS_TEST.test(attribute))
      ? childOf(node, 'name')
      : undefined,
  prepare(root) {
    for (const node of walk(root)) {
      if (node.type === 'source_file' || node.type === 'declaration_list') adoptAttributes(node);
      // The grammar does not parse the body of a macro, and `proptest!` has tests there.
      if (node.type === 'token_tree' && /#\[[\w:]*test/.test(node.text)) readRoughlyInPlace(node);
    }
  },
};
