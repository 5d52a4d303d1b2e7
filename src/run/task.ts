import { statSync } from 'node:fs';
import path from 'node:path';
import { LONGEST_PROMPT } from '../settings/conflicts.ts';
import type { Settings } from '../settings/table.ts';
import { defaultTaskId, fingerprintOf, titleOf } from '../settings/task-name.ts';
import { readText } from '../system/files.ts';
import { Refusal } from '../verdict/reasons.ts';

export interface NamedTask {
  prompt: string;
  task: string;
  title: string | null;
  fingerprint: string;
}

async function readPromptFile(name: string, repoRoot: string): Promise<string> {
  const file = path.resolve(repoRoot, name);
  const refusal = (problem: string) => new Refusal('invalid-settings', `prompt-file "${name}" ${problem}`);
  const tooLong = `is over the limit of ${LONGEST_PROMPT} characters. Commit the material and name it in a shorter prompt.`;
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats || stats.isDirectory())
    throw refusal(`is not a file (looked at ${file}). A relative path starts at the repository's root.`);
  if (stats.size > LONGEST_PROMPT * 4) throw refusal(tooLong);
  const prompt = (await readText(file)).replace(/\r\n?/g, '\n').trim();
  if (prompt.length > LONGEST_PROMPT) throw refusal(tooLong);
  if (prompt.includes('\0')) throw refusal('is not UTF-8 text. Save it as UTF-8.');
  if (!prompt) throw refusal('is empty. Write the task in it.');
  return prompt;
}

/** The task's name before its prompt file has been read. */
export function provisionalName(settings: Settings, asker?: string, prompt = settings.prompt ?? ''): NamedTask {
  return {
    prompt,
    task: settings.taskId ?? defaultTaskId(prompt || (settings.promptFile ?? 'changes'), asker),
    title: settings.title ?? (titleOf(prompt) || null),
    fingerprint: fingerprintOf(prompt, settings),
  };
}

/** Throws a Refusal when the prompt file cannot be used. */
export async function nameTask(settings: Settings, repoRoot: string, asker?: string): Promise<NamedTask> {
  const prompt = settings.promptFile ? await readPromptFile(settings.promptFile, repoRoot) : undefined;
  return provisionalName(settings, asker, prompt);
}
