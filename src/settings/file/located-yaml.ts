import type { YAMLError, YAMLMap } from 'yaml';
import { type Alias, isAlias, isMap, isScalar, isSeq, LineCounter, type Node, parseDocument, visit } from 'yaml';
import type { FileProblem } from './finding.ts';

export interface Member {
  line: number;
  value: Node | null;
}

/** Aliases let a small file stand for a huge one, so all that is read through them is counted. */
const MOST_CHARACTERS_READ = 32 * 2 ** 20;
const COST_OF_A_NODE = 64;
const QUOTE = 'Put quotes around a value that holds ": " or begins with one of * ! & { [ @ ` %.';

const SYNTAX_REMEDIES: Partial<Record<YAMLError['code'], string>> = {
  TAB_AS_INDENT: 'Indent with spaces.',
  BAD_INDENT: 'Line up the keys of a task, and close every bracket.',
  MISSING_CHAR: 'Check the quotes, brackets and indentation here.',
  MULTIPLE_DOCS: 'Remove the --- between them.',
};

/** Text pasted from a web page or a chat fails in ways that the parser's message does not explain. */
function pasteRemedy(line = ''): string | undefined {
  if (line.startsWith('```')) return 'Remove the ``` lines.';
  return line.includes('\u00a0') ? 'This line holds a no-break space. Replace it with a plain one.' : undefined;
}

export class TooLarge extends Error {}

/** A YAML document whose values keep their line and their spelling, with aliases and merge keys followed. */
export class LocatedYaml {
  readonly problems: FileProblem[] = [];
  readonly root: Node | null;
  private readonly lines = new LineCounter();
  private readonly targets = new Map<Alias, Node>();
  private readonly merged = new Map<YAMLMap, Map<string, Member>>();
  private charactersRead = 0;

  constructor(source: string) {
    const document = parseDocument(source, { lineCounter: this.lines, prettyErrors: false, uniqueKeys: false });
    // Later syntax errors are mostly echoes of the first.
    const unknownTags = document.warnings.filter(({ code }) => code === 'TAG_RESOLVE_FAILED');
    for (const { code, message, pos } of [...document.errors.slice(0, 1), ...unknownTags]) {
      const { line } = this.lines.linePos(pos[0]);
      const remedy =
        pasteRemedy(source.slice(this.lines.lineStarts[line - 1], this.lines.lineStarts[line])) ??
        SYNTAX_REMEDIES[code] ??
        QUOTE;
      this.complain(line, `This is not valid YAML (${message.split(/[;\n]/)[0]?.slice(0, 200)}). ${remedy}`);
    }
    this.root = document.errors.length ? null : document.contents;
    if (this.root) this.linkAliases(this.root);
  }

  private linkAliases(root: Node): void {
    const anchors = new Map<string, Node>();
    visit(root, {
      Value: (_key, node) => void (node.anchor && anchors.set(node.anchor, node)),
      Alias: (_key, alias) => {
        const target = anchors.get(alias.source);
        if (target) this.targets.set(alias, target);
        else this.complain(alias, `*${alias.source} names no anchor above it. If it is a glob, put quotes around it.`);
      },
    });
  }

  private count(characters: number): void {
    this.charactersRead += characters + COST_OF_A_NODE;
    if (this.charactersRead > MOST_CHARACTERS_READ) throw new TooLarge();
  }

  lineOf(node: Node): number {
    return this.lines.linePos(node.range?.[0] ?? 0).line;
  }

  complain(at: Node | number, message: string): void {
    this.problems.push({ line: typeof at === 'number' ? at : this.lineOf(at), message });
  }

  /** What an alias stands for. Null for an empty value. */
  follow(value: unknown): Node | null {
    this.count(0);
    const node = isAlias(value) ? this.targets.get(value) : value;
    return isMap(node) || isSeq(node) || (isScalar(node) && node.value !== null) ? node : null;
  }

  /** A scalar as it was typed, so that 007 and 1.10 are not numbers. Null for anything else. */
  textOf(node: Node | null): string | null {
    if (!isScalar(node)) return null;
    const text = node.source ?? String(node.value);
    this.count(text.length);
    return text;
  }

  /** A list's items, or the value itself as the only one. */
  itemsOf(node: Node | null): Node[] {
    return (isSeq(node) ? node.items.map((item) => this.follow(item)) : [node]).filter((item) => item !== null);
  }

  /** A mapping's own keys, then those that `<<` brings in. */
  membersOf(map: YAMLMap): Map<string, Member> {
    const known = this.merged.get(map);
    if (known) return known;
    const members = new Map<string, Member>();
    this.merged.set(map, members);
    const parents: Node[] = [];
    for (const pair of map.items) {
      const key = this.follow(pair.key);
      const name = this.textOf(key);
      const value = this.follow(pair.value);
      const first = members.get(name ?? '');
      if (!key || name === null) this.complain(key ?? map, `A key must be a plain name. ${QUOTE}`);
      else if (name === '<<') parents.push(...this.itemsOf(value));
      else if (first)
        this.complain(key, `${name} is already set on line ${first.line}. Remove one, or begin a new task with "- ".`);
      else members.set(name, { line: this.lineOf(key), value });
    }
    for (const parent of parents) {
      if (!isMap(parent)) this.complain(map, '<< takes a mapping, such as <<: *common.');
      for (const [name, member] of isMap(parent) ? this.membersOf(parent) : []) {
        this.count(0);
        if (!members.has(name)) members.set(name, member);
      }
    }
    return members;
  }
}
