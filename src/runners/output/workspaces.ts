import { commandsIn, parseShell } from '../../shell/parse.ts';
import { type Doubt, doubt } from '../../verdict/reading.ts';
import { stopOption } from '../analysis/fail-fast.ts';
import { requestOf } from '../analysis/package-managers.ts';
import { programOf, toolOf, unwrap } from '../analysis/programs.ts';
import { copyOf, type MemoryLimit } from './memory-limit.ts';
import type { TreePaths } from './paths.ts';
import type { ToolRun } from './run.ts';
import { Stream } from './stream.ts';

/** The package that some output came from. */
export interface OutputPackage {
  /** Goes before its ids. Empty for the package that the check starts in. */
  label: string;
  /** Its folder from the repository's root, where every run tells it. */
  directory?: string;
  /** Its folder, where a run tells it only on failing or not from cache, so that ids must not depend on it. */
  revealed?: string;
  /** The scripts that its package manager announced, by name. */
  scripts: Map<string, string>;
  failed?: boolean;
}

const BANNER = /^> (@?[^\s@]+)@\S* (\S+)(?: (\/.*))?$/;
/** npm leaves out the name of a package that has no version. */
const NAMELESS_BANNER = /^> ([\w:.-]+)$/;
const PNPM_START = /^(\S+) (\S+)\$ (.+)$/;
const TURBO_START = /^(?:([^\s:]+):(\S+): )?cache (?:miss|hit|bypass)\b/;
const MAX_SCRIPTS = 100;
const BYTES_PER_SCOPE = 2000;
const BYTES_PER_STREAM = 10_000;

/** Sorts a log into the output of each package, by the prefixes and banners of npm, pnpm and Turborepo. */
export class Workspaces {
  /** Some package's output was withheld, so its passes are unknown. */
  isPartial = false;
  private readonly home: OutputPackage;
  private readonly main: Stream<OutputPackage>;
  private readonly scopes = new Map<string, OutputPackage>();
  private readonly nameless: OutputPackage[] = [];
  private readonly streams = new Map<string, Stream<OutputPackage>>();
  private readonly turboTasks = new Map<string, OutputPackage>();
  /** Turborepo's task under way, when it groups output instead of prefixing it, as on GitHub Actions. */
  private group: Stream<OutputPackage> | undefined;
  private previous = '';
  private announced: { scope: OutputPackage; script: string } | undefined;
  private homeName: string | undefined;
  private turboWentOn = false;
  private turboUnaccounted = 0;
  private stop: Doubt | null = null;

  constructor(
    private readonly memoryLimit: MemoryLimit,
    private readonly tree: TreePaths,
  ) {
    this.home = { label: '', directory: tree.workingDirectory, scripts: new Map() };
    this.main = new Stream(this.home, memoryLimit, tree);
  }

  line(text: string): void {
    if (!this.routeByPrefix(text) && (this.main.isBusy || !this.readOwnLine(text))) {
      if (this.group) this.packageLine(this.group, text);
      else {
        this.main.line(text);
        if (!this.main.isBusy) this.readBanner(text);
      }
    }
    this.previous = text;
  }

  private routeByPrefix(text: string): boolean {
    if (this.streams.size === 0) return false;
    const colon = text.indexOf(': ');
    const end = colon < 0 && text.endsWith(':') ? text.length - 1 : colon;
    const stream = end > 0 && end < 300 ? this.streams.get(text.slice(0, end)) : undefined;
    if (stream) this.packageLine(stream, text.slice(end + 2));
    return stream !== undefined;
  }

  private packageLine(stream: Stream<OutputPackage>, text: string): void {
    const { scope } = stream;
    if (text === 'Failed' && scope.label === scope.directory) scope.failed = true;
    if (text.includes('command finished with error, but continuing')) this.turboWentOn = true;
    stream.line(text);
    if (stream.isBusy) return;
    this.readNpmError(text, scope);
    if (!text.startsWith('> ')) return;
    const [, , script, path] = BANNER.exec(text) ?? [];
    if (path !== undefined) scope.revealed ??= this.tree.inside(copyOf(path));
    this.noteScript(scope, script, text);
  }

  /** A banner is two lines: the script's name, then its command. */
  private noteScript(scope: OutputPackage, script: string | undefined, text: string): void {
    const name = script === undefined && this.announced?.scope === scope ? this.announced.script : undefined;
    if (name !== undefined && scope.scripts.size < MAX_SCRIPTS && this.memoryLimit.take(BYTES_PER_SCOPE)) {
      scope.scripts.set(name, copyOf(text.slice(2)));
    }
    this.announced = script === undefined ? undefined : { scope, script: copyOf(script) };
  }

  private readBanner(text: string): void {
    this.readNpmError(text, this.main.scope);
    if (!text.startsWith('> ')) return;
    const nameless = NAMELESS_BANNER.exec(this.previous)?.[1];
    if (nameless !== undefined && !this.announced && this.memoryLimit.take(BYTES_PER_SCOPE)) {
      this.main.endLinters();
      this.main.scope = { label: '', directory: this.home.directory, scripts: new Map() };
      this.nameless.push(this.main.scope);
      this.noteScript(this.main.scope, nameless, this.previous);
    }
    const [, name, script, path] = BANNER.exec(text) ?? [];
    if (name !== undefined) {
      this.main.endLinters();
      this.homeName ??= this.tree.packageName() ?? copyOf(name);
      const directory = path && this.tree.inside(copyOf(path));
      const isHome = directory
        ? `${this.tree.workingDirectory}/`.startsWith(`${directory}/`) || directory === '.'
        : name === this.homeName;
      this.main.scope = isHome ? this.home : this.scopeOf(directory || name, directory);
    }
    this.noteScript(this.main.scope, script, text);
  }

  private scopeOf(label: string, directory?: string): OutputPackage {
    const scope = this.scopes.get(label) ?? { label: copyOf(label), directory, scripts: new Map() };
    if (!this.scopes.has(label) && this.memoryLimit.take(BYTES_PER_SCOPE)) this.scopes.set(scope.label, scope);
    return scope;
  }

  private open(prefix: string, scope: OutputPackage): Stream<OutputPackage> | undefined {
    if (!this.streams.has(prefix) && this.memoryLimit.take(BYTES_PER_STREAM)) {
      this.streams.set(copyOf(prefix), new Stream(scope, this.memoryLimit, this.tree));
    }
    return this.streams.get(prefix);
  }

  /** Whether the line was a package manager's or Turborepo's own, and needs no more reading. */
  private readOwnLine(text: string): boolean {
    const [, folder, script = '', command = ''] = (text.includes('$ ') && !this.group && PNPM_START.exec(text)) || [];
    if (folder !== undefined) {
      const directory = this.tree.resolve(copyOf(folder), this.tree.workingDirectory);
      const scope = this.scopeOf(directory, directory);
      if (this.open(`${folder} ${script}`, scope) && scope.scripts.size < MAX_SCRIPTS)
        scope.scripts.set(copyOf(script), copyOf(command));
      return true;
    }
    if (text.includes('cache ') && this.startTurboTask(text)) return true;
    if (this.turboTasks.size > 0 || text.startsWith(' Tasks: ')) this.readTurboLine(text);
    if (text.includes('ERR')) this.readPnpmError(text);
    return false;
  }

  private startTurboTask(text: string): boolean {
    const start = TURBO_START.exec(text);
    const [, name, task] = (start && !start[1] ? /^(?:::group::)?([^\s:]+):(\S+)$/.exec(this.previous) : start) ?? [];
    if (name === undefined) return false;
    const scope: OutputPackage = { label: copyOf(name), scripts: new Map() };
    const stream = this.open(`${name}:${task}`, scope);
    if (stream) this.turboTasks.set(copyOf(`${name}#${task}`), stream.scope);
    if (text.includes('suppressing logs')) this.isPartial = true;
    this.group = start?.[1] ? undefined : stream;
    return true;
  }

  private readTurboLine(text: string): void {
    if (text.includes('command finished with error, but continuing')) this.turboWentOn = true;
    const [, successful, total] = /^ Tasks: +(\d+) successful, (\d+) total$/.exec(text) ?? [];
    if (text === '::endgroup::' || total !== undefined) this.group = undefined;
    if (total !== undefined) {
      this.turboUnaccounted = Number(total) - Number(successful);
      this.isPartial ||= Number(total) > this.turboTasks.size;
    } else if (this.turboUnaccounted > 0 && text.startsWith('Failed: ')) {
      for (const task of text.slice(8).trim().split(', ')) {
        const scope = this.turboTasks.get(task);
        if (!scope) continue;
        scope.failed = true;
        this.turboUnaccounted--;
      }
    }
  }

  private readNpmError(text: string, scope: OutputPackage): void {
    const folder = /^npm (?:error|ERR!) (?: *at )?location:? (\/.*)$/.exec(text)?.[1];
    if (folder === undefined) return;
    scope.failed = true;
    scope.revealed ??= this.tree.inside(copyOf(folder));
  }

  private readPnpmError(text: string): void {
    if (/^\s?ERR_PNPM_RECURSIVE_(?:RUN|EXEC)_FIRST_FAIL/.test(text)) {
      this.stop = doubt('stops-by-default', 'pnpm', '--no-bail');
    }
    const directory =
      /^\s?ERROR\s/.test(text) && this.previous.endsWith(':') && this.tree.inside(this.previous.slice(0, -1));
    if (directory && directory !== this.tree.workingDirectory) this.scopeOf(directory).failed = true;
  }

  end() {
    const streams = [this.main, ...this.streams.values()];
    for (const stream of streams) stream.end();
    const runs = streams.flatMap((stream) => stream.runs);
    const tasks = [...this.turboTasks.values()];
    if (this.turboUnaccounted > 0 || (!this.turboWentOn && tasks.some(({ failed }) => failed))) {
      this.stop ??= doubt('stops-by-default', 'Turborepo', '--continue');
    }
    let found = this.stop;
    for (const scope of [...this.scopes.values(), ...this.nameless, ...tasks].filter(({ failed }) => failed)) {
      const own = runs.flatMap((other) => (other.scope === scope ? other.run : []));
      found ??= doubtAbout(scope, own);
    }
    return { runs, doubt: found, warningSigns: streams.flatMap(({ warningSigns }) => [...warningSigns]) };
  }
}

/** A workspace's script cannot be read from the check's command, but its package manager prints it. */
function doubtAbout(scope: OutputPackage, runs: ToolRun[]): Doubt | null {
  const { scripts } = scope;
  const label = scope.label || (scope.revealed ?? 'A workspace');
  if (!runs.some(({ cases }) => cases.some(({ status }) => status === 'failed'))) {
    return doubt('unnamed-failure', label);
  }
  for (const script of scripts.values()) {
    const statements = parseShell(script);
    if (!statements) return doubt('unread-script', `a script of ${label}`);
    const commands = commandsIn(statements)
      .flatMap(({ operator, words }) => (operator === '|' ? [] : [unwrap(words)]))
      .filter((words) => !/^(?:echo|cd|exit|\w+=.*)$/.test(programOf(words)));
    const option = commands.map((words) => stopOption(words)).find(Boolean);
    if (option) return doubt('fail-fast', label, option);
    const last = commands.at(-1) ?? [];
    const request = requestOf(last);
    const tool = toolOf(last);
    const expected = commands.filter((words) => toolOf(words) === tool).length;
    const ran =
      request?.kind === 'script'
        ? scripts.has(request.name)
        : runs.filter((run) => run.tool === tool).length >= expected;
    if (commands.length > 1 && !ran) {
      return doubt('step-unreached', `\`${last.join(' ')}\` in ${label}`);
    }
  }
  return null;
}
