// A syntax tree as plain values, which outlive the parser's memory.

export interface Node {
  /** The grammar's name for it. For punctuation and keywords, their text. */
  type: string;
  /** Its role in its parent, such as `name` or `body`. */
  field: string | null;
  text: string;
  /** Its offset in the file's text. */
  start: number;
  line: number;
  children: Node[];
  parent: Node | null;
}

/** The node and all below it, in the order of the text. `enters` says which nodes to look into. */
export function* walk(root: Node, enters: (node: Node) => boolean = () => true): Generator<Node> {
  const stack = [root];
  for (let node = stack.pop(); node; node = stack.pop()) {
    yield node;
    if (node === root || enters(node)) for (const child of node.children.toReversed()) stack.push(child);
  }
}
