// A shell script as simple commands, inside the blocks that decide whether and how often they run.
import * as bash from 'unbash';
import { expand, type Word } from './words.ts';

interface Common {
  /** What joins it to the item before. `;` also stands for a new line, and for nothing. */
  operator: ';' | '&&' | '||' | '|';
  /** As written, without the body of a here-document. */
  text: string;
  /** The files that its output is redirected to. */
  writes: string[];
}

export interface Command extends Common {
  kind: 'command';
  /** Without quotes and redirections, and with any `NAME=value` in front. Variables keep their `$`. */
  words: string[];
  /** The same words, for `expand`. */
  syntax: Word[];
}

export interface Block extends Common {
  /** A `condition` is what `if` or `while` tests. A `substitution` comes before the command that takes its output. */
  kind: 'group' | 'subshell' | 'background' | 'substitution' | 'condition' | 'branch' | 'loop' | 'function';
  items: Item[];
  /** Of a function, or of the variable of a `for`. */
  name?: string;
  /** What a `for` goes through. */
  values?: Word[];
}

export type Item = Command | Block;

/** One block for each statement, such as `a && b` or a whole `if`. Null when the script does not parse. */
export function parseShell(script: string): Block[] | null {
  const source = script.replace(/^\uFEFF/, '').replaceAll('\r\n', '\n');
  const tree = bash.parse(source);
  return isWhole(tree) ? tree.commands.map((statement) => statementOf(statement, source)) : null;
}

/** Every simple command, however deep, in the order in which they would run. */
export const commandsIn = (items: Item[]): Command[] =>
  items.flatMap((item) => (item.kind === 'command' ? item : commandsIn(item.items)));

function childrenOf(node: bash.SyntaxNode): bash.SyntaxNode[] {
  const children: bash.SyntaxNode[] = [];
  bash.forEachChild(node, (child) => children.push(child));
  return children;
}

function isWhole(node: bash.SyntaxNode): boolean {
  if (node.type === 'Script' && node.errors?.length) return false;
  // To bash, an open here-document is only worth a warning.
  if (node.type === 'HereDoc' && !node.closing) return false;
  return childrenOf(node).every(isWhole);
}

const WRITING = ['>', '>>', '>|', '&>', '&>>'];

const filesWritten = (redirects: readonly bash.Redirection[]): string[] =>
  redirects.flatMap((one) => (one.type === 'Redirect' && WRITING.includes(one.operator) && one.target?.value) || []);

const common = ({ pos, end }: bash.SyntaxNode, source: string): Common => ({
  operator: ';',
  text: source.slice(pos, end),
  writes: [],
});

const statementOf = (node: bash.Statement, source: string): Block => ({
  ...common(node, source),
  kind: node.background ? 'background' : 'group',
  items: itemsOf(node.command, source),
});

function itemsOf(node: bash.SyntaxNode, source: string): Item[] {
  const inside = (...nodes: readonly bash.SyntaxNode[]) => nodes.flatMap((child) => itemsOf(child, source));
  const block = (kind: Block['kind'], items: Item[], of = node): Block => ({ ...common(of, source), kind, items });
  const part = (kind: Block['kind'], list: bash.CompoundList) => block(kind, inside(list), list);
  const command = (syntax: Word[], writes: string[] = []): Command => ({
    ...common(node, source),
    kind: 'command',
    words: expand(syntax),
    syntax,
    writes,
  });

  switch (node.type) {
    case 'Statement':
      return node.background ? [statementOf(node, source)] : inside(node.command);
    case 'AndOr':
    case 'Pipeline':
      return node.commands.flatMap((child, index) => {
        const joint = node.operators[index - 1] ?? ';';
        const operator = joint === '|&' ? '|' : joint;
        // Only the first command of a pipeline follows the `&&`.
        return inside(child).map((item) => (item.operator === ';' ? { ...item, operator } : item));
      });
    case 'Command': {
      const all = [...node.prefix, ...(node.name ? [node.name] : []), ...node.suffix];
      const words = all.filter((word) => word.type === 'Word' || word.type === 'Assignment');
      return [...inside(...all), command(words, filesWritten(node.redirects))];
    }
    case 'TestCommand':
    case 'ArithmeticCommand': {
      const value = node.type === 'TestCommand' ? '[[' : '((';
      return [...inside(...childrenOf(node)), command([{ ...node, type: 'Word', text: value, value }])];
    }
    case 'Redirected':
      return [{ ...block('group', inside(...node.redirects, node.command)), writes: filesWritten(node.redirects) }];
    case 'BraceGroup':
      return [block('group', inside(node.body))];
    case 'Subshell':
      return [block('subshell', inside(node.body))];
    case 'Script': {
      const items = childrenOf(node).flatMap((child) => itemsOf(child, node.source ?? source));
      return [block('substitution', items)];
    }
    case 'If': {
      const arms = [node, ...node.elif].flatMap((arm) => [part('condition', arm.clause), part('branch', arm.then)]);
      return [block('group', node.else ? [...arms, part('branch', node.else)] : arms)];
    }
    case 'Case':
      return [block('group', [...inside(node.word), ...node.items.map(({ body }) => part('branch', body))])];
    case 'While':
      return [block('loop', [part('condition', node.clause), ...inside(node.body)])];
    case 'For':
    case 'Select': {
      const values = [...(node.wordlist ?? [])];
      return [...inside(...values), { ...block('loop', inside(node.body)), name: node.name.value, values }];
    }
    case 'ArithmeticFor':
      return [block('loop', inside(node.body))];
    case 'Function':
      return [{ ...block('function', inside(node.body)), name: node.name.value }];
    case 'Coproc':
      return [block('background', inside(node.body))];
    default:
      return inside(...childrenOf(node));
  }
}
