// Expands a command through package scripts, shell scripts and Makefiles, down to the steps that do the work.
import { posix } from 'node:path';
import picomatch from 'picomatch';
import { quote } from 'shell-quote';
import { askMake, type MakeCall, type RunInTree } from '../../shell/make.ts';
import { ASSIGNMENT } from '../../shell/words.ts';
import { doubt } from '../../verdict/reading.ts';
import { isCode, isTestFile } from '../../verdict/test-files.ts';
import { runnerNamed } from '../index.ts';
import type { CommandAnalysis, Invocation, ReadFile } from './analyse.ts';
import { type FindSetting, whyItStops } from './fail-fast.ts';
import { type Request, requestOf, scriptsIn } from './package-managers.ts';
import { interpretedFile, operands, optionValues, programOf, startsPrograms, toolOf, unwrap } from './programs.ts';
import { errexitAfter, Script } from './script.ts';
import { ROOT, resolve, type ShellState, within } from './shell-state.ts';

const MAX_COMMANDS = 5000;
/** What asking make counts for, in commands. */
const COST_OF_MAKE = 50;
const SOURCE_FOLDER = /(?:^|\/)(?:src|lib|dist|build|node_modules|\.?venv)\//;
const SCRIPT_PATH = /^[\w./*-]+\.(?:[cm]?[jt]s|py|rb|pl|php|sh|bash)$/;
const CONFIG_OPTIONS = ['--config', '--config-file', '--rcfile', '--ignore-path', '--require', '--import'];
const MAKEFILES = ['GNUmakefile', 'makefile', 'Makefile'];
const CHECK_LIKE = /test|check|verify|lint|gate|smoke|\bci\b/i;

/** Whether a check might run this file, going by its name alone. */
export const mayBeScript = (path: string): boolean =>
  SCRIPT_PATH.test(path) &&
  !isTestFile(path) &&
  !SOURCE_FOLDER.test(path) &&
  (/\.(?:ba)?sh$/.test(path) || CHECK_LIKE.test(path));

export class Walk {
  /** Whether a failure of the latest step would keep the next from running. */
  stops = false;
  /** Some program was not taken for a step. Where there is no other, it must be the check after all. */
  passedOver = false;
  private commands = 0;

  constructor(
    readonly analysis: CommandAnalysis,
    readonly read: ReadFile,
    private readonly run: RunInTree,
  ) {}

  get isExhausted(): boolean {
    return this.commands > MAX_COMMANDS;
  }

  count(commands = 1): void {
    this.commands += commands;
    if (this.isExhausted) this.analysis.unsure = doubt('too-deep');
  }

  /** The scope inside a script. Null when that script is already under way. */
  enter(scope: ShellState, name: string): ShellState | null {
    if (!scope.callers.includes(name)) return { ...scope, callers: [...scope.callers, name] };
    this.analysis.unsure = doubt('too-deep');
    return null;
  }

  noteFile(path: string, { judged }: ShellState): void {
    const mayBeProduct = judged || path.includes('*');
    if (!mayBeProduct || CHECK_LIKE.test(path)) addOnce(this.analysis.files, path);
  }

  /** A program under src/ is the product being checked, not the check. */
  private noteTools(names: string[], scope: ShellState): void {
    for (const path of names.map((name) => resolve(scope.directory, name))) {
      if (path !== null && !isTestFile(path) && !SOURCE_FOLDER.test(path)) this.noteFile(path, scope);
    }
  }

  /** A script that cannot be followed may run any other that it names. */
  unreadable(text: string, scope: ShellState): void {
    this.analysis.unsure = doubt('unread-script', scope.callers.at(-1));
    const scripts = text.split(/[^\w./*-]+/).filter((word) => SCRIPT_PATH.test(word));
    this.noteTools(scripts, scope);
  }

  /** Follows something that is not known to run at this point, so that its files count and its steps do not. */
  async forFilesOnly(follow: () => Promise<void>): Promise<void> {
    const [{ length }, { stops }] = [this.analysis.steps, this];
    await follow();
    this.passedOver ||= this.analysis.steps.length > length;
    this.analysis.steps.length = length;
    this.stops = stops;
  }

  async command(written: string[], outer: ShellState): Promise<void> {
    const scope = { ...outer, written };
    const words = unwrap(written);
    const program = programOf(words);
    for (const name of [programOf(written), program]) addOnce(this.analysis.programs, name);
    const request = requestOf(words);
    if (request) return this.request(request, words, scope);
    if (program === 'rake' && words.length === 1) return this.defaultRakeTask(words, scope);
    if (program === 'deno' && words[1] === 'task') return this.denoTask(words, scope);
    if (/^g?make$/.test(program)) return this.make(words, scope);
    if (/^(?:npm-run-all2?|run-[sp]|concurrently)$/.test(program)) return this.runAll(words, scope);
    if (/^(?:bash|sh|dash|zsh|source|\.)$/.test(program)) return this.shellProgram(words, scope);
    const path = words[0]?.includes('/') ? resolve(scope.directory, words[0]) : null;
    if (path !== null && /^(?:gradlew|mvnw)$/.test(program)) this.noteFile(path, scope);
    if (path !== null && toolOf(words) === null && !/(?:^|\/)(?:node_modules|\.?venv)\//.test(path)) {
      return this.scriptFile(path, words, scope, false);
    }
    if (!program.includes('$')) return this.leaf(words, scope);
    // As in `$PYTHON check.py`.
    const [script = ''] = operands(words.slice(1), []);
    if (SCRIPT_PATH.test(script)) this.noteTools([script], scope);
    return this.leaf(words, scope, { opaque: true });
  }

  private async leaf(words: string[], scope: ShellState, more: Partial<Invocation> = {}): Promise<void> {
    const tool = toolOf(words);
    const script = resolve(scope.directory, interpretedFile(words) ?? '$');
    const short = tool === 'tsc' ? ['-p', '--project'] : tool === 'node:test' || tool === 'mocha' ? ['-r'] : ['-c'];
    // To a compiler, or to `ruby -c`, the option gives a source file.
    const isConfiguration = (value: string) => tool !== null || !isCode(value) || /conf|rc\./.test(value);
    const given = [...optionValues(words, CONFIG_OPTIONS), ...optionValues(words, short).filter(isConfiguration)];
    const named = given.filter((value) => /^[\w./@-]*\.\w+$/.test(value));
    this.noteTools([interpretedFile(words) ?? '$', ...named], scope);
    const opaque = tool === null && script !== null && posix.basename(script) !== 'manage.py';
    const source =
      (opaque || more.opaque) && (await this.read(script ?? resolve(scope.directory, words[0] ?? '') ?? ''));
    const standalone = typeof source === 'string' && !startsPrograms(source);
    const { directory, repeated, written } = scope;
    const findSetting: FindSetting = async (setting) =>
      setting && (await this.findFile(directory, setting.files, setting.pattern))?.match;
    const stops = await whyItStops(words, more.fanOut !== undefined, findSetting);
    const found = { tool, conditional: this.stops, opaque, standalone, stops, ...more };
    const step: Invocation = { words, written, directory, repeated, ...found };
    const naming = runnerNamed(tool)?.naming;
    const isUnsafe =
      words.some((word) => word === '--' || word === '-args') || written.some((word) => naming?.unless?.test(word));
    if (naming && !isUnsafe && !(await findSetting(naming.unlessSet))) step.naming = naming;
    this.analysis.steps.push(step);
  }

  /** The first of these files that is there, and whose text has the pattern if there is one. */
  private async findFile(directory: string, files: string[], pattern = /^/) {
    for (const path of files.flatMap((file) => resolve(directory, file) ?? [])) {
      const text = await this.read(path);
      const match = text !== null && pattern.exec(text);
      if (match) return { path, text, match: match[0] };
    }
  }

  private async defaultRakeTask(words: string[], scope: ShellState): Promise<void> {
    const pattern = /(?<=^task\W{1,3}default\W{1,12}(?:[iw]\W)?)(?:test|spec)(?=\W{0,3}$)/m;
    const task = (await this.findFile(scope.directory, ['Rakefile'], pattern))?.match;
    return this.leaf(task ? [...words, task] : words, scope);
  }

  private async denoTask(words: string[], scope: ShellState): Promise<void> {
    const [name = '', ...args] = words.slice(2);
    const config = await this.findFile(scope.directory, ['deno.json']);
    const task = scriptsIn(config?.text ?? '', 'tasks').get(name);
    const inner = task !== undefined && this.enter(scope, `${config?.path}#${name}`);
    if (!inner) return this.leaf(words, scope, { opaque: true });
    await new Script(this, inner, false).run(`${task} ${quote(args)}`);
  }

  private async shellProgram(words: string[], scope: ShellState): Promise<void> {
    const valued = words.filter((word) => /^-\w*o$/.test(word));
    const [subject] = operands(words.slice(1), valued);
    if (subject === undefined) return this.leaf(words, scope, { opaque: true });
    const at = words.indexOf(subject, 1);
    const options = words.slice(1, at);
    const errexit = errexitAfter(options, false);
    if (options.some((option) => /^-[a-z]*c$/.test(option))) {
      return new Script(this, scope, errexit, words.slice(at + 1)).run(subject);
    }
    // The script is only parsed, so it is what is being checked.
    if (options.includes('-n')) return this.leaf(words, scope);
    const path = resolve(scope.directory, subject);
    if (path === null) return this.leaf(words, scope, { opaque: true });
    return this.scriptFile(path, words.slice(at), scope, errexit, true);
  }

  private async scriptFile(path: string, words: string[], scope: ShellState, errexit: boolean, isShell = false) {
    const text = await this.read(path);
    const shebang = /^#!.*/.exec(text ?? '')?.[0];
    const readable = isShell || (shebang ? /\b(?:ba|da|z)?sh\b/.test(shebang) : path.endsWith('.sh'));
    if (readable || !SOURCE_FOLDER.test(path)) this.noteFile(path, scope);
    if (text === null || !readable) return this.leaf(words, scope, { opaque: true });
    const inner = this.enter(scope, path);
    const args = [`${ROOT}/${path}`, ...words.slice(1)];
    if (inner) await new Script(this, inner, errexitAfter(shebang?.split(' ') ?? [], errexit), args).run(text);
  }

  private async request(request: Request, words: string[], outer: ShellState): Promise<void> {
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
      await new Script(this, { ...inner, directory: posix.dirname(file) }, false).run(`${script} ${args}`);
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

  private async runAll(words: string[], scope: ShellState): Promise<void> {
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
      if (isConcurrently && !/^\w+:/.test(task)) await new Script(this, scope, false).run(task);
      else if (pattern) {
        for (const name of names.filter((candidate) => picomatch.isMatch(asPath(candidate), asPath(pattern)))) {
          await this.command(['npm', 'run', name, ...args], scope);
          this.stops = !continues;
        }
      }
      this.stops = !continues;
    }
  }

  private async make(words: string[], outer: ShellState): Promise<void> {
    const scope = optionValues(words, ['-C', '--directory']).reduce(within, outer);
    const named = optionValues(words, ['-f', '--file']);
    const makefile = await this.findFile(scope.directory, named.length > 0 ? named : MAKEFILES);
    if (!makefile) return this.leaf(words, scope, { opaque: true });
    this.noteFile(makefile.path, scope);

    const inner = this.enter(scope, `\`${words.join(' ')}\` in ${scope.directory}`);
    if (!inner) return;
    this.count(COST_OF_MAKE);
    const call = makeCall(words, outer);
    const answer = await askMake(call, this.run);
    if (!answer) {
      this.unreadable(makefile.text, inner);
      return this.leaf(words, scope, { opaque: true });
    }
    for (const path of answer.makefiles.flatMap((name) => resolve(scope.directory, name) ?? []))
      this.noteFile(path, scope);
    const keepsGoing = call.words.includes('-k') || call.words.includes('--keep-going');
    this.analysis.collectsFailures ||= keepsGoing;
    const makeFlags = [...call.words.filter((word) => ASSIGNMENT.test(word)), ...(keepsGoing ? ['-k'] : [])];
    for (const { lines, hasPrerequisites } of answer.recipes) {
      for (const [index, line] of lines.entries()) {
        if (!keepsGoing || index > 0 || hasPrerequisites) this.stops = true;
        await new Script(this, { ...inner, makeFlags }, false).run(line);
      }
    }
  }
}

/** A value that only running could tell, as in `-j $(nproc)`, is left to its default. */
function makeCall([program = '', ...args]: string[], { directory, written, makeFlags }: ShellState): MakeCall {
  const known = (words: string[]) =>
    words
      .map((word) => word.replace(ROOT, posix.relative(`/${directory}`, '/') || '.'))
      .filter((word, index) => !word.includes('$') || !(/^-|=/.test(word) || words[index - 1] === '-j'));
  const environment = written.slice(0, -args.length - 1).filter((word) => ASSIGNMENT.test(word));
  return { directory, environment: known(environment), words: [posix.basename(program), ...makeFlags, ...known(args)] };
}

function addOnce(list: string[], item: string): void {
  if (!list.includes(item)) list.push(item);
}
