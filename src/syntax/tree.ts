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

/** The nodes whose children are statements, in every grammar. `indented` is the rough reader's. */
const BLOCK =
  /^(?:program|module|source_file|(?:statement_)?block|(?:statement|declaration)_list|body_statement|(?:block|class)_body|then|else|begin|indented)$/;
const STRING = /^(?:(?:template_)?string|\w*string_literal|heredoc_body|regex)$/;

export const isString = ({ type }: Node): boolean => STRING.test(type);
export const isPunctuationOrKeyword = ({ type, text }: Node): boolean =>
  type === text && !/^(?:true|false)$/.test(text);
export const isStatement = ({ parent, type }: Node): boolean => BLOCK.test(parent?.type ?? '') && !/^[{};]$/.test(type);
export const childOf = (node: Node | null | undefined, field: string): Node | undefined =>
  node?.children.find((child) => child.field === field);
export const endOf = ({ start, text }: Node): number => start + text.length;

/** The node and all below it, in the order of the text. `enters` says which nodes to look into. */
export function* walk(root: Node, enters: (node: Node) => boolean = () => true): Generator<Node> {
  const stack = [root];
  for (let node = stack.pop(); node; node = stack.pop()) {
    yield node;
    if (node.children.length > 0 && enters(node)) for (const child of node.children.toReversed()) stack.push(child);
  }
}

/** A string is one token. `keeps` says which nodes to take them from. */
export function tokensOf(root: Node, keeps: (node: Node) => boolean = () => true): Node[] {
  const nodes = [...walk(root, (node) => !isString(node) && keeps(node))];
  return nodes.filter((node) => (node.children.length === 0 || isString(node)) && node.text !== '' && keeps(node));
}

function spell(token: Node, index: number, tokens: Node[]): string {
  const { text, type, parent } = token;
  // The kind of quote matters only where a string can hold code.
  const isPlain = /^['"`]/.test(text) && !/[$#]\{/.test(text);
  if (isString(token)) return isPlain ? `"${text.slice(1, -1).replace(/\\(?=["'])|\r/g, '')}"` : text;
  const isTrailing = text === ',' && /^[)\]}]$/.test(tokens[index + 1]?.text ?? '');
  const isOnlyParameter = parent?.type === 'formal_parameters' && parent.children.length === 3 && /^[()]$/.test(text);
  if (text === ';' || type === 'line_continuation' || isOnlyParameter) return '';
  // In Python, `(a,)` is not `(a)`.
  return isTrailing && !(parent?.type === 'tuple' && parent.children.length === 4) ? '' : text.replace(/\s+/g, '');
}

/** Tokens with one space between them, less what a formatter changes: `f('a',);` gives `f ( "a" )`. */
export const codeOf = (tokens: Node[]): string => tokens.map(spell).filter(Boolean).join(' ');
