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
const WORD = String.raw`[\p{L}\p{N}_]+`;
const SIGN = String.raw`[=!]==?|[-=]>|::|\|\||\\?\S`;
/** A brace is a deeper step than any indentation. */
const BRACE = 10_000;
const CONTINUES = /^(?:[)\]{}.]|end|catch)$/;
const ANNOTATION = /^(?:@\w[\w.:]*(?:\(.*\))?|#?\[\w.*\])$/s;

type Token = Node & { indent: number };

function adopt(parent: Node, type: string, { start, line, text }: Node): Node {
  const node: Node = { type, field: null, text, start, line, children: [], parent };
  parent.children.push(node);
  return node;
}

function tokenize(root: Node, path: string): Token[] {
  const comment = COMMENTS.find(([files]) => files.test(path))?.[1] ?? SLASHES;
  let [line, indent, position] = [root.line, 0, 0];
  return [...root.text.matchAll(new RegExp(`(${comment})|(${STRING})|(${WORD})|${SIGN}`, 'gu'))].map((match) => {
    const [text, isComment, isString, isWord] = match;
    const lines = root.text.slice(position, match.index).split('\n');
    [line, position] = [line + lines.length - 1, match.index];
    if (lines.length > 1) indent = lines.at(-1)?.search(/\S|$/) ?? 0;
    const type = (isComment && 'comment') || (isString && 'string') || (isWord && 'word') || text;
    return { type, field: null, text, start: root.start + position, line, indent, children: [], parent: null };
  });
}

/** Gives `root` new children, and returns its comments. */
export function readRoughlyInPlace(root: Node, path = ''): Node[] {
  const tokens = tokenize(root, path);
  const textOf = (start: number, end: number) => root.text.slice(start - root.start, end - root.start);
  root.children = [];
  const top = adopt(root, 'indented', root);
  const open: { statement: Node; level: number }[] = [];
  let previous: Node | undefined;

  /** Ends the statements that are deeper, and continues the one at this level or starts the next. */
  function statementAt(level: number, token: Node): Node {
    for (let last = open.at(-1); last && last.level >= level; last = open.at(-1)) {
      const { statement } = last;
      statement.text = textOf(statement.start, endOf(previous ?? token));
      if (last.level === level && (CONTINUES.test(token.text) || ANNOTATION.test(lastLineOf(statement))))
        return statement;
      open.pop();
    }
    const outer = open.at(-1)?.statement;
    const below = outer?.children.at(-1);
    const block = outer && (below?.type === 'indented' ? below : adopt(outer, 'indented', token));
    const statement = adopt(block ?? top, 'line', token);
    open.push({ statement, level });
    return statement;
  }

  let [statement, depth] = [top, 0];
  for (const token of tokens.filter(({ type }) => type !== 'comment')) {
    if (token.text === '}') depth--;
    const gap = previous ? textOf(endOf(previous), token.start) : '\n';
    if (gap.includes('\n') || token.text === '}' || /^[{;]$/.test(previous?.text ?? '')) {
      statement = statementAt(depth * BRACE + token.indent, token);
    }
    previous = adopt(statement, token.type, token);
    if (token.text === '{') depth++;
  }
  for (const { statement } of open) statement.text = textOf(statement.start, endOf(previous ?? root));
  return tokens.filter(({ type }) => type === 'comment');
}

const lastLineOf = ({ text }: Node): string => text.slice(text.lastIndexOf('\n') + 1).trim();

/** Each matches the tokens before a test's title, joined by spaces. */
const BEFORE_TITLE = /^(?:@ )?(?:test|it|specify|t \. (?:test|Run))(?: \. \w+)?(?: \()?$/;
const BEFORE_NAME = /\b(?:def|function|func?|fn|void|Task)$/;
const MARKS_TEST = /[@[,] (?:\w+ (?:::|\.) )*(?!before|after|testinit|testclean)\w*(?:test|fact|theory)/i;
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
