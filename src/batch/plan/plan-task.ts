import { createHash } from 'node:crypto';
import path from 'node:path';
import { type Layer, mergeLayers, resolveSettings } from '../../settings/resolve.ts';
import { DEFINITIONS, type Settings } from '../../settings/table.ts';
import { fingerprintOf, titleOf } from '../../settings/task-name.ts';
import type { Finding } from './finding.ts';
import type { PlannedTask } from './plan-schema.ts';
import { readPrompt } from './prompts.ts';
import type { Section } from './task-file.ts';

export interface TaskContext {
  /** Flags or inputs, lowest priority first. */
  layers: Layer[];
  defaults: Section;
  /** The task file's folder. */
  folder: string;
  repositoryRoot: string;
}

export interface CheckedTask {
  task: PlannedTask;
  settings: Settings;
  problems: Finding[];
  /** Where a setting of this task stands; null when it comes from a flag or an input. */
  lineOf(name: string): number | null;
}

const METHOD = DEFINITIONS.filter(
  ({ group, name, secret }) =>
    ['task', 'checks', 'worker', 'environment'].includes(group) &&
    !secret &&
    !['base', 'prompt', 'prompt-file', 'responses-api-endpoint'].includes(name),
);

function methodOf(settings: Settings): string {
  const values = JSON.stringify(METHOD.map(({ key }) => settings[key]));
  return createHash('sha256').update(values).digest('hex').slice(0, 16);
}

/** The line of the nearest setting that a problem names. */
export function lineOfProblem(message: string, sections: Section[]): number | null {
  const names = /^([a-z-]+): "|^([a-z-]+): line /.exec(message)?.slice(1) ?? message.match(/[a-z][a-z-]*/g) ?? [];
  return (
    sections.flatMap(({ lines }) => names.flatMap((name) => (Object.hasOwn(lines, name) ? lines[name] : [])))[0] ?? null
  );
}

/** Merges one task over the defaults and the lower layers, and checks the result as a single run would. */
export async function checkTask(section: Section, context: TaskContext): Promise<CheckedTask> {
  const { layers, defaults } = context;
  const { id: typedId = '', ...own } = section.layer;
  const id = String(typedId).trim();
  const lineOf = (name: string) => section.lines[name] ?? defaults.lines[name] ?? null;
  const stack = [{ 'if-pr-open': 'skip' }, ...layers, defaults.layer, own, { 'task-id': id }];
  const resolved = resolveSettings(stack, 'work');
  const { settings } = resolved;

  const problems = resolved.problems.map((message): Finding => {
    if (message.startsWith('task-id: ')) return { line: lineOf('id'), message: message.replace('task-', '') };
    const isTaskless = message.startsWith('There is no task');
    return { line: isTaskless ? section.line : lineOfProblem(message, [section, defaults]), message };
  });
  if (!id) problems.push({ line: section.line, message: 'This task has no id. Give it one, such as "id: fix-login".' });

  let prompt = settings.prompt ?? '';
  if (settings.promptFile && !prompt) {
    const line = lineOf('prompt-file');
    const read = line
      ? await readPrompt(settings.promptFile, path.resolve(context.folder), "the task file's folder")
      : await readPrompt(settings.promptFile, context.repositoryRoot, "the repository's root");
    if (typeof read === 'string') prompt = read;
    else problems.push({ line, message: read.problem });
  }

  const lacksTarget = ['comment', 'push'].includes(settings.publish) && !own['comment-on'];
  const pageOnly = lacksTarget && settings.publish === 'comment' && settings.commentOn !== undefined;
  if (lacksTarget && !pageOnly) {
    const where = settings.publish === 'push' ? 'on each task, to its pull request' : 'to an issue or pull request';
    problems.push({
      line: lineOf('publish'),
      message: `publish: ${settings.publish} has nowhere to go. Set comment-on ${where}.`,
    });
  }

  const fromFile = mergeLayers([defaults.layer, own]);
  const names = Object.keys({ ...defaults.layer, ...own });
  const cleared = names.filter((name) => Array.isArray(own[name]) || Array.isArray(defaults.layer[name]));
  const layer: PlannedTask['layer'] = {
    ...Object.fromEntries(cleared.map((name) => [name, []])),
    ...fromFile,
    'task-id': id,
    prompt,
    'prompt-file': [],
    'if-pr-open': settings.ifPrOpen,
    // The batch's own issue gets the page, not a comment from every task.
    'comment-on': own['comment-on'] || [],
    ...(pageOnly && { publish: 'none' }),
  };
  const task = {
    id,
    title: settings.title ?? titleOf(prompt),
    branch: settings.branch ?? `codex-verdict/${id}`,
    fingerprint: fingerprintOf(prompt, settings),
    method: methodOf(settings),
    layer,
  };
  return { task, settings, problems, lineOf };
}
