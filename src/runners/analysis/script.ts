// Follows a shell script as the shell would, except that it takes every branch.
import { posix } from 'node:path';
import { type Block, type Command, commandsIn, type Item, parseShell } from '../../shell/parse.ts';
import { ASSIGNMENT, expand, type Known } from '../../shell/words.ts';
import { operands } from './programs.ts';
import { ROOT, resolve, type ShellState, within } from './shell-state.ts';
import type { Walk } from './walk.ts';

const HOUSEKEEPING =
  /^(?:echo|printf|true|:|\(\(|let|exit|return|break|continue|read|unset|shopt|ulimit|umask|mkdir|rm|cp|mv|touch|chmod|cat|tee|tail|head|ls|pwd|date|sleep|wait|kill|popd|rimraf)$/;
/** In `$(…)` these only work out a value. */
const COMPUTES = /^(?:dirname|basename|realpath|readlink|mktemp|nproc|uname|which|git|find|grep|sed|tr|cut|sort|wc)$/;
const DECLARES = /^(?:export|local|readonly|declare)$/;
const TESTS = /^(?:\[+|test|command)$/;
const COMPARES = /^(?:\[+|test|grep|diff|cmp|jq)$/;

const isAssignment = ({ words }: Command) => words.every((word) => ASSIGNMENT.test(word));
const compares = (item?: Item) => item?.kind === 'command' && COMPARES.test(item.words[0] ?? '');
const isPipedToComparison = (items: Item[], index: number) =>
  items[index + 1]?.operator === '|' && compares(items[index + 1]);

export function errexitAfter(options: string[], before: boolean): boolean {
  if (options.some((option) => /^\+[a-z]*e/.test(option))) return false;
  return before || options.some((option) => /^-[a-z]*e|^errexit$/.test(option));
}

/** What surrounds an item within its script. */
interface Place {
  judged?: boolean;
  /** The kinds of the blocks that hold it. */
  inside: Block['kind'][];
  /** It may run because a step failed. */
  afterFailure?: boolean;
}

/** One shell process. */
export class Script {
  private readonly variables = new Map<string, string>();
  private readonly functions = new Map<string, Block>();
  private readonly called = new Set<Block>();
  private commands: Command[] = [];

  /** `args` are `$0`, `$1` and so on. */
  constructor(
    private readonly walk: Walk,
    private scope: ShellState,
    private errexit: boolean,
    private args: string[] = [],
  ) {}

  async run(text: string): Promise<void> {
    await this.source(text, { inside: [] });
    // A function may be called in a way that cannot be seen.
    for (const body of this.functions.values()) {
      if (!this.called.has(body)) await this.walk.forFilesOnly(() => this.call(body, [], { inside: [] }));
    }
  }

  private async source(text: string, place: Place): Promise<void> {
    const statements = parseShell(text);
    if (!statements) return this.walk.unreadable(text, this.scope);
    this.commands = this.commands.concat(commandsIn(statements));
    await this.items(statements, place);
  }

  private async items(items: Item[], outer: Place): Promise<void> {
    const { walk } = this;
    const { steps } = walk.analysis;
    const atStart = steps.length;
    let beforePipeline = atStart;
    for (const [index, item] of items.entries()) {
      if (walk.isExhausted) return;
      if (item.operator === '&&' || item.operator === '||') walk.stops = item.operator === '&&';
      const followsStep = item.operator === '||' || (item.kind === 'branch' && steps.length > atStart);
      const isFilter = item.operator === '|' && steps.length > beforePipeline;
      if (!isFilter) beforePipeline = steps.length;
      const judged = outer.judged || this.isJudged(item, items, index);
      await this.item(item, { ...outer, judged, afterFailure: outer.afterFailure || followsStep });
      // The rest of a pipeline runs whatever its first command does.
      if (isFilter) steps.length = beforePipeline + 1;
      // Output that something else takes must stay as it is.
      if (isFilter || item.writes.length > 0 || item.kind === 'substitution') {
        for (const step of steps.slice(beforePipeline)) delete step.naming;
      }
    }
  }

  private isJudged(item: Item, items: Item[], index: number): boolean {
    // In a script, the same pipe as often picks out the summary of a checker.
    if (item.kind !== 'substitution') return this.scope.callers.length === 0 && isPipedToComparison(items, index);
    const taker = items.find((other, at) => at > index && other.kind !== 'substitution');
    if (taker?.kind !== 'command') return false;
    if (!isAssignment(taker)) return true;
    // `out=$(a)` has the status of `a`, and is a check in itself unless `$out` is compared later.
    const use = new RegExp(String.raw`\$\{?${/\w+/.exec(taker.text)?.[0]}\b`);
    const all = this.commands;
    return all.some((command, at) => use.test(command.text) && (compares(command) || isPipedToComparison(all, at)));
  }

  private async item(item: Item, place: Place): Promise<void> {
    if (item.kind === 'command') return this.command(item, place);
    if (item.kind === 'function') return void this.functions.set(item.name ?? '', item);
    if (item.kind === 'loop') return this.loop(item, place);
    const { scope, errexit } = this;
    await this.items(item.items, { ...place, inside: [...place.inside, item.kind] });
    if (/^(?:subshell|substitution|background)$/.test(item.kind)) [this.scope, this.errexit] = [scope, errexit];
  }

  private async loop({ name, values = [], items }: Block, place: Place): Promise<void> {
    const words = expand(values, this.known);
    for (const word of words.length > 0 ? words : [`$${name}`]) {
      if (name) this.variables.set(name, word);
      await this.items(items, { ...place, inside: [...place.inside, 'loop'] });
    }
  }

  private async command(command: Command, place: Place): Promise<void> {
    const { walk } = this;
    walk.count();
    const words = expand(command.syntax, this.known);
    // `command a` runs the program `a`, and `command -v a` only looks for it.
    const isPlain = words[0] === 'command' && !words[1]?.startsWith('-');
    if (isPlain) words.shift();
    const [program = ':', ...args] = words;
    const counts = isAssignment(command) || program === '((' || program === 'let';
    walk.analysis.collectsFailures ||=
      command.text.includes('$?') || program === 'wait' || (counts && !!place.afterFailure);
    if (program === 'exit') walk.stops = true;

    const body = !isPlain && this.functions.get(program);
    if (body) return this.call(body, args, place);
    if (isAssignment(command) || DECLARES.test(program)) return this.assign(words);
    if (await this.builtIn(program, args, place)) return;
    const isIn = (kind: Block['kind']) => place.inside.includes(kind);
    if (HOUSEKEEPING.test(program) || (isIn('condition') && TESTS.test(program))) return;
    if (isIn('substitution') && COMPUTES.test(program) && !args.includes('-exec')) {
      walk.passedOver = true;
      return;
    }
    // An arm of `if` or `case` may not run at all.
    if (isIn('branch')) walk.stops = true;
    const { scope } = this;
    const [repeated, judged] = [scope.repeated || isIn('loop'), scope.judged || !!place.judged];
    await walk.command(words, { ...scope, repeated, judged });
    walk.stops = this.errexit && !isIn('condition');
  }

  /** Does what changes the shell itself, and tells whether this was such a command. */
  private async builtIn(program: string, args: string[], place: Place): Promise<boolean> {
    if (program === 'cd' || program === 'pushd') this.scope = within(this.scope, operands(args, [])[0] ?? '~');
    else if (program === 'set') this.errexit = errexitAfter(args, this.errexit);
    else if (program === 'shift') this.args.splice(1, place.inside.includes('loop') ? 0 : Number(args[0] ?? 1));
    else if (program === 'eval') await this.source(args.join(' '), place);
    else if (program === 'trap') await this.walk.forFilesOnly(() => this.source(args[0] ?? '', place));
    else if (program === 'source' || program === '.') return this.include(args[0] ?? '', place);
    else return false;
    return true;
  }

  private async include(file: string, place: Place): Promise<boolean> {
    const path = resolve(this.scope.directory, file);
    if (path?.endsWith('bin/activate')) return true;
    const text = path === null ? null : await this.walk.read(path);
    if (path === null || text === null) return false;
    this.walk.noteFile(path, this.scope);
    await this.enter(path, [`${ROOT}/${path}`, ...this.args.slice(1)], () => this.source(text, place));
    return true;
  }

  private async call(body: Block, args: string[], place: Place): Promise<void> {
    this.called.add(body);
    await this.enter(`${body.name}()`, [this.args[0] ?? '$0', ...args], () => this.items(body.items, place));
  }

  /** A `cd` in a function or a sourced file outlasts it. */
  private async enter(name: string, args: string[], follow: () => Promise<void>): Promise<void> {
    const [outer, outerArgs] = [this.scope, this.args];
    const inner = this.walk.enter(outer, name);
    if (!inner) return;
    [this.scope, this.args] = [inner, args];
    await follow();
    [this.scope, this.args] = [{ ...outer, directory: this.scope.directory }, outerArgs];
  }

  private assign(words: string[]): void {
    for (const word of words) {
      const [, name, appends, value = ''] = /^(\w+)(\+)?=(.*)$/s.exec(word) ?? [];
      const whole = appends ? (this.variables.get(name ?? '') ?? `$${name}`) + value : value;
      // A loop could double it for ever.
      if (name) this.variables.set(name, whole.length < 1000 ? whole : `$${name}`);
    }
  }

  private absolute(path = '.'): string | undefined {
    const resolved = resolve(this.scope.directory, path);
    return resolved === null ? undefined : `${ROOT}/${resolved}`;
  }

  private readonly known: Known = {
    variable: (name) => {
      if (name === '@' || name === '*') return this.args.slice(1);
      if (name === 'PWD') return this.absolute();
      return /^\d$|^BASH_SOURCE$/.test(name) ? this.args[Number(name) || 0] : this.variables.get(name);
    },
    // The usual ways in which a script finds its own folder.
    output: (commands) => {
      const [[program, ...args] = [], last] = commands;
      const [path] = operands(args, []);
      if (last) return program === 'cd' && last[0] === 'pwd' ? this.absolute(path) : undefined;
      if (program === 'dirname' && path) return /^\$(?!\(root)/.test(path) ? undefined : posix.dirname(path);
      if (program === 'pwd' || program === 'realpath' || program === 'readlink') return this.absolute(path);
      return program === 'git' && args.includes('--show-toplevel') ? ROOT : undefined;
    },
  };
}
