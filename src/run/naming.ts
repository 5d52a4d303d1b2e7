import { knownSecrets } from '../settings/secrets.ts';
import type { Settings } from '../settings/table.ts';
import { defaultTaskId, fingerprintOf, titleOf } from '../settings/task-name.ts';
import { newRunId } from '../state/registry.ts';
import { Redactor } from '../system/redactor.ts';
import type { Verdict } from '../verdict/schema.ts';

interface Asked {
  env: NodeJS.ProcessEnv;
  asker?: string;
}

/** A name goes into a branch and a title, so it is made from the prompt less its secrets. */
export function nameTask(prompt: string, settings: Settings, { env, asker }: Asked) {
  const words = new Redactor(knownSecrets(settings, env)).text(prompt);
  return {
    task: settings.taskId ?? defaultTaskId(words || (settings.promptFile ?? 'changes'), asker),
    title: settings.title ?? (titleOf(words) || null),
    fingerprint: fingerprintOf(prompt, settings),
  };
}

/** A run under the name that it has before its prompt file is read. */
export function newRun(settings: Settings, asked: Asked): Verdict['run'] {
  const name = nameTask(settings.prompt ?? '', settings, asked);
  return { id: newRunId(), ...name, fingerprint: null, startedAt: new Date().toISOString(), finishedAt: null };
}
