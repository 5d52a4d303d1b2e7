import path from 'node:path';
import { nameTask } from '../../run/naming.ts';
import type { FileProblem } from '../../settings/file/finding.ts';
import { readPrompt } from '../../settings/file/prompts.ts';
import type { Section } from '../../settings/file/task-file.ts';
import { type Layer, mergeLayers, readSetting, resolveSettings } from '../../settings/resolve.ts';
import { DEFINITIONS, type Settings } from '../../settings/table.ts';
import { fingerprintOf } from '../../settings/task-name.ts';
import { digestOf } from '../../system/files.ts';
import type { PlannedTask } from './plan-schema.ts';

export interface TaskContext {
  /** Flags or inputs, lowest priority first. */
  layers: Layer[];
  defaults: Section;
  /** The task file's folder. */
  folder: string;
  repositoryRoot: string;
}

export type CheckedTask = Awaited<ReturnType<typeof checkTask>>;

const NOT_DIGESTED = ['config', 'base', 'prompt', 'prompt-file', 'responses-api-endpoint', 'max-parallel-checks'];
const DIGESTED = DEFINITIONS.filter(
  ({ group, name, secret }) =>
    ['task', 'checks', 'worker', 'environment'].includes(group) && !secret && !NOT_DIGESTED.includes(name),
);
/** Settings that a release lacked count only when they are given, so that its digests still match. */
const LATER =
  /^(continue-from|install.*|hidden-.*|allow-domains|drop-sudo|candidates|autofix|second-opinion|keep-files|readable-paths)$/;

function settingsDigestOf(settings: Settings): string {
  const { verify, verifyPaths, verifySandbox = false } = settings;
  const asThen = {
    ...settings,
    verifySandbox,
    verify: verify.map((check) => (verifyPaths.has(check) ? [check, verifyPaths.get(check)] : check)),
    network: settings.network === 'local' ? 'none' : settings.network,
  };
  const values = DIGESTED.flatMap((definition) => {
    const value = JSON.stringify([asThen[definition.key]]);
    const isUnset = LATER.test(definition.name) && value === JSON.stringify([readSetting(definition, undefined)]);
    return isUnset ? [] : [asThen[definition.key]];
  });
  return digestOf(JSON.stringify(values)).slice(0, 16);
}

/** The line of the nearest setting that a problem names. */
export function lineOfProblem(message: string, sections: Section[]): number | null {
  const names = /^([a-z-]+): "|^([a-z-]+): line /.exec(message)?.slice(1) ?? message.match(/[a-z][a-z-]*/g) ?? [];
  return (
    sections.flatMap(({ lines }) => names.flatMap((name) => (Object.hasOwn(lines, name) ? lines[name] : [])))[0] ?? null
  );
}

/** Merges one task over the defaults and the lower layers, and checks the result as a single run would. */
export async function checkTask(section: Section, context: TaskContext) {
  const { layers, defaults } = context;
  const { id: typedId = '', ...own } = section.layer;
  const id = String(typedId).trim();
  /** Where a setting of this task stands; null when it comes from a flag or an input. */
  const lineOf = (name: string) => section.lines[name] ?? defaults.lines[name] ?? null;
  const stack = [{ 'if-pr-open': 'skip' }, ...layers, defaults.layer, own, { 'task-id': id }];
  const resolved = resolveSettings(stack, 'work');
  const { settings } = resolved;

  const problems = resolved.problems.map((message): FileProblem => {
    if (message.startsWith('task-id: ')) return { line: lineOf('id'), message: message.replace('task-', '') };
    const isTaskless = message.startsWith('There is no task');
    return { line: isTaskless ? section.line : lineOfProblem(message, [section, defaults]), message };
  });
  if (!id) problems.push({ line: section.line, message: 'This task has no id. Give it one, such as "id: fix-login".' });

  let prompt = settings.prompt ?? '';
  if (settings.promptFile && !prompt) {
    const line = lineOf('prompt-file');
    const reading = line
      ? readPrompt(settings.promptFile, path.resolve(context.folder), "the task file's folder")
      : readPrompt(settings.promptFile, context.repositoryRoot, "the repository's root");
    prompt = await reading.catch(({ message }) => {
      problems.push({ line, message });
      return '';
    });
  }

  const lacksTarget = ['comment', 'push'].includes(settings.publish) && !own['comment-on'];
  const pageOnly = lacksTarget && settings.publish === 'comment' && settings.commentOn !== undefined;
  if (lacksTarget && !pageOnly) {
    const where = settings.publish === 'push' ? 'on each task, to its pull request' : 'to an issue or pull request';
    const message = `publish: ${settings.publish} has nowhere to go. Set comment-on ${where}.`;
    problems.push({ line: lineOf('publish'), message });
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
  const task: PlannedTask = {
    id,
    title: nameTask(prompt, settings, { env: process.env }).title ?? '',
    branch: settings.branch ?? `codex-verdict/${id}`,
    fingerprint: fingerprintOf(prompt, settings),
    settingsDigest: settingsDigestOf(settings),
    workDigest: settingsDigestOf({ ...settings, allowTestEdits: [], knownFailures: [] }),
    layer,
  };
  return { task, settings, problems, lineOf };
}
