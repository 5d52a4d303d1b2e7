import type { Tree } from 'web-tree-sitter';
import { parserFor } from './grammars.ts';
import type { Language } from './languages.ts';
import { readRoughlyInPlace } from './rough.ts';
import type { Node } from './tree.ts';

interface Parsed {
  /** Without comments. */
  root: Node;
  comments: Node[];
  /** The parts that the grammar cannot read, and the tokens that it misses. */
  errors: Node[];
}

/** Recovering from error after error can take minutes. */
const LONGEST_PARSE_MS = 20_000;

const isComment = ({ type }: Node): boolean => type.endsWith('comment');

/** A loop and no recursion, since a long chain of operators is a very deep tree. */
function copy(tree: Tree, text: string): Parsed {
  const cursor = tree.walk();
  const [comments, errors]: [Node[], Node[]] = [[], []];
  let [line, lineEnd] = [1, text.indexOf('\n')];

  function current(parent: Node | null): Node {
    const { nodeType: type, currentFieldName: field, startIndex: start, endIndex: end } = cursor;
    for (; lineEnd >= 0 && lineEnd < start; line++) lineEnd = text.indexOf('\n', lineEnd + 1);
    const node: Node = { type, field, text: text.slice(start, end), start, line, children: [], parent };
    if (type === 'ERROR' || (start === end && cursor.nodeIsMissing)) errors.push(node);
    (isComment(node) ? comments : parent?.children)?.push(node);
    return node;
  }

  const root = current(null);
  for (let node: Node | null = root; node; ) {
    if (!isComment(node) && cursor.gotoFirstChild()) {
      node = current(node);
      continue;
    }
    while (node && !cursor.gotoNextSibling()) node = cursor.gotoParent() ? node.parent : null;
    node &&= current(node.parent);
  }
  cursor.delete();
  return { root, comments, errors };
}

/** Reads roughly where there is no grammar, or where it takes too long. */
export async function parse(path: string, text: string, language?: Language): Promise<Parsed> {
  const parser = language && (await parserFor(language.grammar));
  const deadline = Date.now() + LONGEST_PARSE_MS;
  const tree = parser?.parse(text, null, { progressCallback: () => Date.now() > deadline });
  if (!tree) {
    parser?.reset();
    const root = { type: 'file', field: null, text, start: 0, line: 1, children: [], parent: null };
    return { root, comments: readRoughlyInPlace(root, path), errors: [] };
  }
  const parsed = copy(tree, text);
  tree.delete();
  language?.prepare?.(parsed.root);
  return parsed;
}
