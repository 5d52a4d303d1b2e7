// Reads what no grammar does: other languages, the bodies of macros, and the parts of a file that do not parse.
// It knows only tokens, braces and indentation. A statement is a `line`, and the lines below it are its `indented`.
import { endOf, type Node } from './tree.ts';

const SLASHES = String.raw`//.*|/\*[^]*?(?:\*/|$)`;
const HASH = String.raw`(?<!\S)#(?![!\[]).*`;
const COMMENTS: [RegExp, string][] = [
  [/\.(?:pyi?|pyx|rb|rake|sh|bash|zsh|bats|ps1|pl|pm|exs?|jl|nim)$/, HASH],
  [/\.(?:lua|hs)$/, '--.*'],
  [/\.php$/, `${SLASHES}|${HASH}`],
  [/\.(?:vue|svelte)$/, `${SLASHES}|<!--[^]*?(?:-->|$)`],
];
const STRING = String.raw`"""[^]{0,20000}?"""|'''[^]{0,20000}?'''|\x60[^\x60]{0,20000}\x60|"(?:\\.|[^"\\\n]){0,2000}"|'(?:\\.|[^'\\\n]){0,2000}'`;
const OTHER = String.raw`[\p{L}\p{N}_]+|[=!]==?|[-=]>|::|\|\||\\?\S`;
/** A brace is a deeper step than any indentation. */
const BRACE = 10_000;
const CONTINUES = /^(?:[)\]{}.]|end|catch)$/;
const ANNOTATION = /^(?:@\w[\w.:]*(?:\(.*\))?|#?\[\w.*\])$/s;

function adopt(
  parent: Node,
  type: string,
  { start, line, text }: Omit<Node, 'type' | 'field' | 'children' | 'parent'>,
) {
  const node: Node = { type, field: null, text, start, line, children: [], parent };
  parent.children.push(node);
  return node;
}

/** Gives `root` new children, and returns its comments. */
export function readRoughlyInPlace(root: Node, path = ''): Node[] {
  const comment = COMMENTS.find(([files]) => files.test(path))?.[1] ?? SLASHES;
  const comments: Node = { ...root, children: [] };
  root.children = [];
  const textOf = (start: number, end: number) => root.text.slice(start - root.start, end - root.start);
  const open: { statement: Node; level: number }[] = [];
  const top = adopt(root, 'indented', root);
  let [line, depth, indent, position, previous] = [root.line, 0, 0, 0, ''];

  function statementFor(token: Node, level: number): Node {
    while ((open.at(-1)?.level ?? -Infinity) > level) open.pop();
    const last = open.at(-1);
    if (last?.level === level) {
      if (CONTINUES.test(token.text) || ANNOTATION.test(lastLineOf(last.statement))) return last.statement;
      open.pop();
    }
    const outer = open.at(-1)?.statement;
    const below = outer?.children.at(-1);
    const block = outer ? (below?.type === 'indented' ? below : adopt(outer, 'indented', token)) : top;
    const statement = adopt(block, 'line', token);
    open.push({ statement, level });
    return statement;
  }

  let statement = top;
  for (const match of root.text.matchAll(new RegExp(`(${comment})|(${STRING})|${OTHER}`, 'gu'))) {
    const [text, isComment, isString] = match;
    const lines = root.text.slice(position, match.index).split('\n');
    [line, position] = [line + lines.length - 1, match.index];
    if (lines.length > 1) indent = lines.at(-1)?.search(/\S|$/) ?? 0;
    const token = { ...root, text, start: root.start + position, line };
    if (isComment) {
      adopt(comments, 'comment', token);
      continue;
    }
    if (text === '}') depth--;
    const isOnNewLine = textOf(endOf(statement), token.start).includes('\n');
    if (statement === top || isOnNewLine || text === '}' || /^[{;]$/.test(previous)) {
      statement = statementFor(token, depth * BRACE + indent);
    }
    adopt(statement, isString ? 'string' : /^[\p{L}\p{N}_]/u.test(text) ? 'word' : text, token);
    for (const { statement } of open) statement.text = textOf(statement.start, endOf(token));
    if (text === '{') depth++;
    previous = text;
  }
  return comments.children;
}

const lastLineOf = ({ text }: Node): string => text.slice(text.lastIndexOf('\n') + 1).trim();

/** Each matches the tokens before a test's title, joined by spaces. */
const BEFORE_TITLE = /^(?:@ )?(?:test|it|specify|t \. (?:test|Run))(?: \. \w+)?(?: \()?$/;
const BEFORE_NAME = /\b(?:def|function|func?|fn|void|Task)$/;
const MARKS_TEST = /[@[,] (?:\w+ (?:::|\.) )*\w*(?:test|fact|theory)/i;
const GOOGLE_TEST = /^TEST(?:_[FP])? \( \w+ ,$|^(?:TEST_CASE|SCENARIO|BOOST_AUTO_TEST_CASE) \($/;
const LONGEST_HEAD = 200;

export function roughTitleOf({ type, children }: Node): Node | undefined {
  if (type !== 'line') return;
  let head = '';
  for (const token of children.slice(0, LONGEST_HEAD)) {
    const isNamedLikeTest = /^[tT]est(?!Main)/.test(token.text);
    if (token.type === 'string' && BEFORE_TITLE.test(head)) return token;
    if (GOOGLE_TEST.test(head) || (BEFORE_NAME.test(head) && (isNamedLikeTest || MARKS_TEST.test(head)))) return token;
    head = `${head} ${token.type === 'indented' ? '' : token.text}`.trim();
  }
}
