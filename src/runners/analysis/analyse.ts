import { posix } from 'node:path';
import picomatch from 'picomatch';
import { quote } from 'shell-quote';
import { type Doubt, doubt } from '../../verdict/reading.ts';
import { isCode, isTestFile } from '../../verdict/test-files.ts';
import { runnerNamed } from '../index.ts';
import type { Naming } from '../runner.ts';
import { type FindSetting, whyItStops } from './fail-fast.ts';
import { defaultGoal, expand, includesOf, parseMakefile } from './makefile.ts';
import { type Request, requestOf, scriptsIn } from './package-managers.ts';
import { ASSIGNMENT, interpretedFile, operands, optionValues, programOf, toolOf, unwrap } from './programs.ts';
import { logicalLines, parseLine } from './shell.ts';

/** Reads a file of some git tree by its path from the repository's root. Null when it is not there. */
export type ReadFile = (path: string) => Promise<string | null>;

/** A command that does real work, unlike `cd` and `echo`, and that cannot be expanded further. */
export interface Invocation {
  /** The program and its arguments, without wrappers such as `npx`. */
  words: string[];
  directory: string;
  /** The readers' name for it, if they know its output. */
  tool: string | null;
  /** A failure of the step before keeps it from running. */
  conditional: boolean;
  /** It is in a loop. */
  repeated: boolean;
  /** It runs a script of the repository that cannot be read statically, and that may do several things. */
  opaque: boolean;
  /** That script starts no other program, so it is a tool itself and hides no chain. */
  standalone: boolean;
  /** Why a failure would keep it from running all its tests. */
  stops: Doubt | null;
  /** The command as written, with its wrappers. */
  written: string[];
  /** How to make it name its passes, where that is safe. */
  naming?: Naming;
  /** It runs these scripts in each workspace. */
  fanOut?: { runner: string; scripts: string[] };
}

export interface CommandAnalysis {
  steps: Invocation[];
  /** Scripts, Makefiles and configuration named by an option, whether or not they exist. */
  files: string[];
  /** Entries of `scripts` in a package.json. */
  scripts: { file: string; name: string }[];
  /** The programs met on the way, wrappers and package managers too. */
  programs: string[];
  /** Some script goes on after a failure and reports it at the end. */
  collectsFailures: boolean;
  /** Why the steps may not tell what runs. */
  unsure: Doubt | null;
}

interface Scope {
  directory: string;
  repeated: boolean;
  written?: string[];
  /** What is being expanded, outermost first. */
  callers: string[];
}

const MAX_DEPTH = 20;
const MAX_COMMANDS = 5000;
/** Stands for the repository's root in a path that a script works out. */
const ROOT = '/@root';
const KEYWORD = /^(?:if|then|elif|else|fi|do|done|while|until|esac|[{}!])$/;
const HOUSEKEEPING =
  /^(?:echo|printf|true|:|exit|return|export|local|readonly|declare|unset|shift|trap|shopt|ulimit|umask|for|case|mkdir|rm|cp|mv|touch|chmod|cat|tee|tail|head|ls|pwd|date|sleep|wait|kill|popd|rimraf)$/;
const KEEPS_STATUS = /\$\?|(?:\|\||then|else)[ {(]{0,9}\w+(?:\+\+|\+?=)|\bwait\b/;
const SOURCE_FOLDER = /(?:^|\/)(?:src|lib|dist|build|node_modules|\.?venv)\//;
const STARTS_PROGRAMS =
  /child_process|subprocess|\b(?:execa|shelljs|zx|invoke|plumbum|concurrently|npm-run-all)\b|spawn|\b(?:system|popen|execSync)\b|\$`/;
const CONFIG_OPTIONS = ['--config', '--config-file', '--rcfile', '--ignore-path', '--require', '--import'];

/** What a check's command runs, as far as reading its scripts can tell. */
export async function analyseCommand(
  command: string,
  workingDirectory: string,
  read: ReadFile,
): Promise<CommandAnalysis> {
  const walk = new Walk(read);
  await walk.shell(command, { directory: posix.normalize(workingDirectory), repeated: false, callers: [] }, true);
  return walk.analysis;
}

/** A path from the repository's root. One that only running could tell, or that is outside, is null. */
function resolve(directory: string, path: string): string | null {
  const joined = path.startsWith(ROOT) ? posix.join('.', path.slice(ROOT.length)) : posix.join(directory, path);
  const isOutside = (path.startsWith('/') && !path.startsWith(ROOT)) || /^\.\.(?:\/|$)/.test(joined);
  return isOutside || /[$*~]/.test(joined) ? null : joined.replace(/(?<=.)\/$/, '');
}

const within = (scope: Scope, path: string): Scope => ({ ...scope, directory: resolve(scope.directory, path) ?? '$' });

/** Fills in the usual ways in which a script finds its own folder and hands on its arguments. */
function withKnownValues(script: string, file: string, args: string[]): string {
  return script
    .replace(
      /\$\(dirname (?:-- )?"?\$(?:0|\{0\}|\{?BASH_SOURCE(?:\[0\])?\}?)"?\)/g,
      () => `${ROOT}/${posix.dirname(file)}`,
    )
    .replace(/\$\(cd (?:-- )?"?([^"\s()]+)"?[^()\n]{0,30}&& pwd(?: -P)?\)/g, '$1')
    .replaceAll('$(git rev-parse --show-toplevel)', ROOT)
    .replace(/"\$@"|\$[@*]/g, () => quote(args));
}

class Walk {
  readonly analysis: CommandAnalysis = {
    steps: [],
    files: [],
    scripts: [],
    programs: [],
    collectsFailures: false,
    unsure: null,
  };
  private readonly read: ReadFile;
  private commands = 0;
  /** Whether a failure of the latest step would keep the next from running. */
  private stops = false;

  constructor(read: ReadFile) {
    this.read = read;
  }

  async shell(script: string, outer: Scope, errexit: boolean): Promise<void> {
    const variables = new Map<string, string>();
    const subshells: Scope[] = [];
    let scope = outer;
    let exitsOnError = errexit;
    let loops = 0;
    let operator = ';';
    let stepsBeforePipeline = this.analysis.steps.length;
    this.analysis.collectsFailures ||= KEEPS_STATUS.test(script);
    for (const line of logicalLines(script)) {
      for (const item of parseLine(line, variables)) {
        if ('operator' in item) {
          if (item.operator === '(') subshells.push(scope);
          else if (item.operator === ')') scope = subshells.pop() ?? scope;
          else operator = item.operator;
          continue;
        }
        const start = item.words.findIndex((word) => !KEYWORD.test(word));
        const words = start < 0 ? [] : item.words.slice(start);
        const [program = ':', ...args] = words;
        if (item.words[0] === 'do') loops++;
        if (item.words[0] === 'done') loops--;
        if (operator === '&&' || program === 'exit') this.stops = true;
        else if (operator === '||') this.stops = false;
        const isFilter =
          operator.startsWith('|') && operator !== '||' && this.analysis.steps.length > stepsBeforePipeline;
        if (!isFilter) stepsBeforePipeline = this.analysis.steps.length;
        operator = ';';

        if (program === 'cd' || program === 'pushd') scope = within(scope, operands(args, [])[0] ?? '~');
        else if (program === 'set') exitsOnError = errexitAfter(args, exitsOnError);
        else if (words.every((word) => ASSIGNMENT.test(word))) {
          for (const word of words) variables.set(word.split('=', 1)[0] ?? '', word.slice(word.indexOf('=') + 1));
        } else if (!HOUSEKEEPING.test(program) && !(start > 0 && /^(?:\[+|test|command)$/.test(program))) {
          await this.command(words, { ...scope, repeated: scope.repeated || loops > 0 });
          // The rest of a pipeline runs whatever its first command does.
          if (isFilter) this.analysis.steps.length = stepsBeforePipeline + 1;
          this.stops = exitsOnError;
        }
        // Output that a filter or a file takes must stay as it is.
        if (isFilter || item.redirected)
          for (const step of this.analysis.steps.slice(stepsBeforePipeline)) delete step.naming;
      }
    }
  }

  private async command(wrapped: string[], outer: Scope): Promise<void> {
    if (++this.commands > MAX_COMMANDS) return this.giveUp();
    const scope = { ...outer, written: wrapped };
    const words = unwrap(wrapped);
    const program = programOf(words);
    for (const name of [programOf(wrapped), program]) addOnce(this.analysis.programs, name);
    const request = requestOf(words);
    if (request) return this.request(request, words, scope);
    if (program === 'rake' && words.length === 1) return this.defaultRakeTask(words, scope);
    if (/^g?make$/.test(program)) return this.make(words, scope);
    if (/^(?:npm-run-all2?|run-[sp]|concurrently)$/.test(program)) return this.runAll(words, scope);
    if (/^(?:bash|sh|dash|zsh|source|\.)$/.test(program)) return this.shellProgram(words, scope);
    const path = words[0]?.includes('/') ? resolve(scope.directory, words[0]) : null;
    if (path !== null && /^(?:gradlew|mvnw)$/.test(program)) addOnce(this.analysis.files, path);
    if (path !== null && toolOf(words) === null && !/(?:^|\/)(?:node_modules|\.?venv)\//.test(path)) {
      return this.scriptFile(path, words, scope, false);
    }
    await this.leaf(words, scope);
  }

  private async leaf(words: string[], scope: Scope, more: Partial<Invocation> = {}): Promise<void> {
    const tool = toolOf(words);
    const script = resolve(scope.directory, interpretedFile(words) ?? '$');
    const short = tool === 'tsc' ? ['-p', '--project'] : tool === 'node:test' || tool === 'mocha' ? ['-r'] : ['-c'];
    // To a compiler, or to `ruby -c`, the option gives a source file.
    const isConfiguration = (value: string) => tool !== null || !isCode(value) || /conf|rc\./.test(value);
    const named = [
      ...optionValues(words, CONFIG_OPTIONS),
      ...optionValues(words, short).filter(isConfiguration),
    ].filter((value) => /^[\w./@-]*\.\w+$/.test(value));
    for (const path of [script, ...named.map((value) => resolve(scope.directory, value))]) {
      // A program under src/ is the product being checked, not the check.
      if (path !== null && !isTestFile(path) && !SOURCE_FOLDER.test(path)) addOnce(this.analysis.files, path);
    }
    const opaque = tool === null && script !== null && posix.basename(script) !== 'manage.py';
    const source =
      (opaque || more.opaque) && (await this.read(script ?? resolve(scope.directory, words[0] ?? '') ?? ''));
    const standalone = typeof source === 'string' && !STARTS_PROGRAMS.test(source);
    const { directory, repeated, written = words } = scope;
    const findSetting = this.settingsIn(directory);
    const stops = await whyItStops(words, more.fanOut !== undefined, findSetting);
    const step: Invocation = {
      words,
      written,
      directory,
      tool,
      conditional: this.stops,
      repeated,
      opaque,
      standalone,
      stops,
      ...more,
    };
    const naming = runnerNamed(tool)?.naming;
    const isUnsafe =
      words.some((word) => word === '--' || word === '-args') || written.some((word) => naming?.unless?.test(word));
    if (naming && !isUnsafe && !(await findSetting(naming.unlessSet))) step.naming = naming;
    this.analysis.steps.push(step);
  }

  private settingsIn(directory: string): FindSetting {
    return async (setting) => {
      for (const file of setting?.files ?? []) {
        const path = resolve(directory, file);
        const found = path === null ? null : setting?.pattern.exec((await this.read(path)) ?? '');
        if (found) return found[0];
      }
      return undefined;
    };
  }

  private async defaultRakeTask(words: string[], scope: Scope): Promise<void> {
    const pattern = /(?<=^task\W{1,3}default\W{1,12}(?:[iw]\W)?)(?:test|spec)(?=\W{0,3}$)/m;
    const task = await this.settingsIn(scope.directory)({ files: ['Rakefile'], pattern });
    return this.leaf(task ? [...words, task] : words, scope);
  }

  private enter(scope: Scope, name: string): Scope | null {
    if (!scope.callers.includes(name) && scope.callers.length < MAX_DEPTH && this.commands <= MAX_COMMANDS) {
      return { ...scope, callers: [...scope.callers, name] };
    }
    this.giveUp();
    return null;
  }

  private giveUp(): void {
    this.analysis.unsure ??= doubt('too-deep');
  }

  private async shellProgram(words: string[], scope: Scope): Promise<void> {
    const [subject] = operands(
      words.slice(1),
      words.filter((word) => /^-\w*o$/.test(word)),
    );
    if (subject === undefined) return this.leaf(words, scope, { opaque: true });
    const options = words.slice(1, words.indexOf(subject, 1));
    const errexit = errexitAfter(options, /^(?:source|\.)$/.test(words[0] ?? ''));
    if (options.some((option) => /^-[a-z]*c$/.test(option))) return this.shell(subject, scope, errexit);
    // The script is only parsed, so it is what is being checked.
    if (options.includes('-n')) return this.leaf(words, scope);
    const path = resolve(scope.directory, subject);
    if (path?.endsWith('bin/activate')) return;
    if (path === null) return this.leaf(words, scope, { opaque: true });
    return this.scriptFile(path, words.slice(words.indexOf(subject, 1)), scope, errexit, true);
  }

  private async scriptFile(path: string, words: string[], scope: Scope, errexit: boolean, isShell = false) {
    const text = await this.read(path);
    const shebang = /^#!.*/.exec(text ?? '')?.[0];
    const readable = isShell || (shebang ? /\b(?:ba|da|z)?sh\b/.test(shebang) : path.endsWith('.sh'));
    if (readable || !SOURCE_FOLDER.test(path)) addOnce(this.analysis.files, path);
    if (text === null || !readable) return this.leaf(words, scope, { opaque: true });
    const inner = this.enter(scope, path);
    const script = withKnownValues(text, path, words.slice(1));
    if (inner) await this.shell(script, inner, errexitAfter(shebang?.split(' ') ?? [], errexit));
  }

  private async request(request: Request, words: string[], outer: Scope): Promise<void> {
    if (request.kind === 'fan-out') {
      return this.leaf(words, outer, { fanOut: { runner: request.runner, scripts: request.scripts } });
    }
    const scope = within(outer, request.directory);
    if (request.kind === 'program') return this.command(request.words, scope);
    const { file, scripts } = await this.nearestManifest(scope.directory);
    if (!scripts.has(request.name)) {
      this.noteScript(file, request.name);
      if (request.orProgram) return this.command([request.name, ...request.args], scope);
      return this.leaf(words, scope, { opaque: true });
    }
    for (const name of [`pre${request.name}`, request.name, `post${request.name}`]) {
      const script = scripts.get(name);
      const inner = script !== undefined && this.enter(scope, `${file}#${name}`);
      if (!inner) continue;
      this.noteScript(file, name);
      const args = name === request.name ? quote(request.args) : '';
      await this.shell(`${script} ${args}`, { ...inner, directory: posix.dirname(file) }, false);
      this.stops = true;
    }
  }

  private noteScript(file: string, name: string): void {
    const { scripts } = this.analysis;
    if (!scripts.some((script) => script.file === file && script.name === name)) scripts.push({ file, name });
  }

  private async nearestManifest(directory: string): Promise<{ file: string; scripts: Map<string, string> }> {
    const file = posix.join(directory, 'package.json');
    const text = directory.includes('$') ? '' : await this.read(file);
    if (text === null && posix.dirname(directory) !== directory) return this.nearestManifest(posix.dirname(directory));
    return { file, scripts: scriptsIn(text ?? '') };
  }

  private async runAll(words: string[], scope: Scope): Promise<void> {
    const has = (pattern: RegExp) => words.some((word) => pattern.test(word));
    const program = programOf(words);
    const isConcurrently = program === 'concurrently';
    const continues = isConcurrently
      ? !has(/^(?:-k|--kill-others.*)$/)
      : has(/^(?:-[a-z]*c[a-z]*|--continue-on-error)$/);
    if (!continues && (isConcurrently || program === 'run-p' || has(/^(?:-p|--parallel)$/))) {
      this.analysis.unsure ??= isConcurrently
        ? doubt('fail-fast', program, '--kill-others')
        : doubt('stops-by-default', program, '--continue-on-error');
    }
    this.analysis.collectsFailures ||= continues;
    const names = [...(await this.nearestManifest(scope.directory)).scripts.keys()];
    const asPath = (name: string) => name.replaceAll(':', '/');
    for (const task of operands(words.slice(1), isConcurrently ? ['-n', '--names', '-c'] : ['--max-parallel'])) {
      const [pattern, ...args] = task.replace(/^(?:npm|pnpm|yarn):/, '').split(' ');
      if (isConcurrently && !/^\w+:/.test(task)) await this.shell(task, scope, false);
      else if (pattern) {
        for (const name of names.filter((candidate) => picomatch.isMatch(asPath(candidate), asPath(pattern)))) {
          await this.command(['npm', 'run', name, ...args], scope);
          this.stops = !continues;
        }
      }
      this.stops = !continues;
    }
  }

  private async make(words: string[], outer: Scope): Promise<void> {
    const scope = within(outer, optionValues(words, ['-C', '--directory']).at(-1) ?? '.');
    const named = optionValues(words, ['-f', '--file']);
    const text = await this.makefileText(named.length > 0 ? named : ['GNUmakefile', 'makefile', 'Makefile'], scope);
    const makefile = parseMakefile(text);
    const args = operands(words.slice(1), ['-C', '--directory', '-f', '--file']).filter((word) => !/^\d+$/.test(word));
    for (const [name = '', ...value] of args.filter((word) => word.includes('=')).map((word) => word.split('='))) {
      makefile.variables.set(name, value.join('='));
    }
    const keepsGoing = words.includes('-k') || words.includes('--keep-going');
    this.analysis.collectsFailures ||= keepsGoing;
    const made = new Set<string>();
    const build = async (target: string, from: Scope): Promise<void> => {
      const rule = makefile.rules.get(target);
      const inner = rule && !made.has(target) && this.enter(from, `${scope.directory}#make ${target}`);
      if (!inner) return;
      made.add(target);
      for (const prerequisite of rule.prerequisites) await build(prerequisite, inner);
      for (const line of rule.recipe) {
        if (!keepsGoing || line !== rule.recipe[0] || rule.prerequisites.length > 0) this.stops = true;
        await this.shell(expand(line, makefile).replace(/^[@+\s-]+/, ''), inner, false);
      }
    };
    const goals = args.filter((word) => !word.includes('='));
    for (const goal of goals.length > 0 ? goals : [defaultGoal(makefile) ?? '']) {
      if (makefile.rules.has(goal)) await build(goal, scope);
      else await this.leaf(words, scope, { opaque: true });
    }
  }

  /** The first of the candidates that exists, after the files it includes. */
  private async makefileText(candidates: string[], scope: Scope): Promise<string> {
    for (const candidate of candidates) {
      const path = resolve(scope.directory, candidate);
      const text = path === null || ++this.commands > MAX_COMMANDS ? null : await this.read(path);
      const inner = text !== null && this.enter(scope, `include ${path}`);
      if (path === null || !inner) continue;
      addOnce(this.analysis.files, path);
      let included = '';
      for (const name of includesOf(text)) included += `${await this.makefileText([name], inner)}\n`;
      return included + text;
    }
    return '';
  }
}

function errexitAfter(options: string[], before: boolean): boolean {
  if (options.some((option) => /^\+[a-z]*e/.test(option))) return false;
  return before || options.some((option) => /^-[a-z]*e|^errexit$/.test(option));
}

function addOnce(list: string[], item: string): void {
  if (!list.includes(item)) list.push(item);
}
