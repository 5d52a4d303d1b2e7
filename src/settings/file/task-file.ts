import { isMap, isScalar, isSeq, type Node, type YAMLMap } from 'yaml';
import { messageOf } from '../../system/errors.ts';
import { onlyForPaths } from '../check-paths.ts';
import { globs } from '../kinds.ts';
import { suggestion } from '../resolve.ts';
import type { FileProblem } from './finding.ts';
import { LocatedYaml, type Member, TooLarge } from './located-yaml.ts';
import { definitionOf, type FileSection, keyProblem, MOST_TASKS } from './task-keys.ts';

/** `defaults`, or one task: its settings as typed, and the line of each. */
export interface Section {
  line: number;
  layer: Record<string, string | string[]>;
  lines: Record<string, number>;
}

export interface TaskFile {
  defaults: Section;
  tasks: Section[];
  problems: FileProblem[];
  warnings: FileProblem[];
}

const SHAPE = 'A task file has "tasks:", a list in which each task has an id and a prompt, and may have "defaults:".';
const emptySection = (line: number): Section => ({ line, layer: {}, lines: {} });

class Reader {
  readonly warnings: FileProblem[] = [];

  constructor(private readonly yaml: LocatedYaml) {}

  private text(name: string, node: Node): string {
    const text = this.yaml.textOf(node);
    if (text === null) {
      const remedy = isMap(node)
        ? 'Put quotes around a value that holds ": ".'
        : 'For several lines, write | and indent them.';
      this.yaml.complain(node, `${name} takes text here, not a ${isMap(node) ? 'mapping' : 'list'}. ${remedy}`);
    } else if (isScalar(node) && node.type === 'PLAIN' && /^\S/.test(node.comment ?? '')) {
      const message = `${name} ends before "#${node.comment?.split('\n')[0]}", which YAML reads as a comment. Put quotes around the value to keep it.`;
      this.warnings.push({ line: this.yaml.lineOf(node), message });
    }
    return text ?? '';
  }

  /** An item of `verify`: a command, or `{ run, paths }`. */
  private check(node: Node): string {
    const members = isMap(node) ? this.yaml.membersOf(node) : null;
    if (!members || !(members.has('run') || members.has('paths'))) return this.text('verify', node);
    for (const [key, { line }] of members) {
      if (key !== 'run' && key !== 'paths')
        this.yaml.complain(line, `A check takes run and paths, not ${key.slice(0, 100)}.`);
    }
    const [run, paths] = [members.get('run')?.value, members.get('paths')];
    if (!run) this.yaml.complain(node, 'This check has no command. Add "run: …" beside its paths.');
    const command = run ? this.text('run', run) : '';
    if (!paths) return command;
    try {
      const typed = this.items(paths.value).map((item) => this.text('paths', item));
      const wanted = globs.read(typed.join('\n'));
      if (wanted.length > 0) return onlyForPaths(command, wanted);
      this.yaml.complain(paths.line, 'paths is empty, so this check would never run. Give it globs, or remove it.');
    } catch (error) {
      this.yaml.complain(paths.line, `paths: ${messageOf(error)}.`);
    }
    return command;
  }

  /** A list within the list is an alias of shared items. */
  private items(node: Node | null): Node[] {
    return this.yaml.itemsOf(node).flatMap((item) => this.yaml.itemsOf(item));
  }

  private value(name: string, node: Node): string | string[] {
    const definition = definitionOf(name);
    if (name === 'verify' && !isScalar(node)) return this.items(node).map((item) => this.check(item));
    if (definition?.group === 'environment' && isMap(node)) {
      return [...this.yaml.membersOf(node)].map(([variable, { value }]) =>
        value ? `${variable}=${this.text(name, value)}` : variable,
      );
    }
    // An empty list clears a default of any kind.
    if (!isSeq(node) || (definition?.kind.shape !== 'list' && node.items.length > 0)) return this.text(name, node);
    return this.items(node).map((item) => this.text(name, item));
  }

  private section(map: YAMLMap, place: FileSection): Section {
    const section = emptySection(this.yaml.lineOf(map));
    for (const [name, { line, value }] of this.yaml.membersOf(map)) {
      if (place === 'config' && name.startsWith('x-')) continue;
      const problem = keyProblem(name.slice(0, 100), place);
      if (problem) this.yaml.complain(line, problem);
      else if (value) {
        section.layer[name] = this.value(name, value);
        section.lines[name] = line;
      }
    }
    return section;
  }

  private defaults(member: Member | undefined): Section {
    if (isMap(member?.value)) return this.section(member.value, 'defaults');
    if (member?.value)
      this.yaml.complain(member.line, 'defaults takes settings, such as "verify: npm test", one a line.');
    return emptySection(member?.line ?? 1);
  }

  private tasks({ line, value }: Member): Section[] {
    if (value && !isSeq(value)) {
      this.yaml.complain(line, 'tasks takes a list. Begin each task with "- id:".');
      return [];
    }
    const items = this.yaml.itemsOf(value);
    if (items.length > MOST_TASKS) {
      this.yaml.complain(line, `${items.length} tasks are over the limit of ${MOST_TASKS}. Split the file.`);
      return [];
    }
    return items.flatMap((item) => {
      if (isMap(item)) return [this.section(item, 'task')];
      this.yaml.complain(item, 'A task takes an id and settings. Write "- id: …", and "prompt: …" below it.');
      return [];
    });
  }

  config(): Section {
    const { root } = this.yaml;
    if (root && !isMap(root))
      this.yaml.complain(1, 'A config file holds settings, such as "verify: npm test", one a line.');
    return isMap(root) ? this.section(root, 'config') : emptySection(1);
  }

  file(): Pick<TaskFile, 'defaults' | 'tasks'> {
    const { root } = this.yaml;
    const members = isMap(root) ? this.yaml.membersOf(root) : new Map<string, Member>();
    for (const [name, { line }] of members) {
      if (/^(defaults$|tasks$|x-)/.test(name)) continue;
      const shown = name.slice(0, 100);
      const remedy = keyProblem(shown, 'defaults')
        ? suggestion(shown, ['defaults', 'tasks']) || ' To hold anchors, begin its name with x-.'
        : ' Move it under defaults.';
      this.yaml.complain(line, `${shown} is not a section of a task file.${remedy}`);
    }
    const tasks = members.get('tasks');
    if (!tasks && this.yaml.problems.length === 0) this.yaml.complain(1, SHAPE);
    return { defaults: this.defaults(members.get('defaults')), tasks: tasks ? this.tasks(tasks) : [] };
  }
}

function parse(source: string, read: (reader: Reader) => Pick<TaskFile, 'defaults' | 'tasks'>): TaskFile {
  const refusal = (message: string): TaskFile => ({
    defaults: emptySection(1),
    tasks: [],
    problems: [{ line: 1, message }],
    warnings: [],
  });
  try {
    const yaml = new LocatedYaml(source.replace(/\r\n?/g, '\n'));
    const reader = new Reader(yaml);
    return { ...read(reader), problems: yaml.problems, warnings: reader.warnings };
  } catch (error) {
    if (error instanceof RangeError) return refusal(`The file is nested too deeply. ${SHAPE}`);
    if (!(error instanceof TooLarge)) throw error;
    return refusal('With its aliases written out, the file is over the limit of 32 MiB. Split it.');
  }
}

/** Checks the file's form and its keys. What the values mean is checked once they are merged. */
export const parseTaskFile = (source: string): TaskFile => parse(source, (reader) => reader.file());

/** A config file is a task file's `defaults` alone. */
export const parseConfigFile = (source: string): TaskFile =>
  parse(source, (reader) => ({ defaults: reader.config(), tasks: [] }));
