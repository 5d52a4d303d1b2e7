import * as z from 'zod/mini';
import { suggestion } from '../resolve.ts';
import { DEFINITIONS, type NamedDefinition } from '../table.ts';

export const MOST_TASKS = 2000;

/** Where a setting stands: in a task file's defaults, on one of its tasks, or in a config file. */
export type FileSection = 'defaults' | 'task' | 'config';

const WHOLE_BATCH = ['base', 'max-parallel', 'max-total-tokens', 'max-open-prs', 'verify-together', 'together-timeout'];
const CALLERS_OWN = ['config', 'tasks-file', 'only', 'app-id'];

function objectionTo({ name, group, secret }: NamedDefinition, place: FileSection): string | null {
  if (secret) return `${name} is a secret and may not stand in a file. Pass it as a secret or in the environment.`;
  if (name === 'task-id' && place !== 'config') return 'task-id is called id here, and each task has its own.';
  if (group === 'access' || group === 'action' || name === 'task-id' || CALLERS_OWN.includes(name)) {
    return `${name} belongs to whoever starts the ${place === 'config' ? 'run' : 'batch'}. Give it as a flag or an input.`;
  }
  return place === 'task' && WHOLE_BATCH.includes(name)
    ? `${name} holds for the whole batch. Move it to defaults.`
    : null;
}

const definitionsFor = (place: FileSection) => DEFINITIONS.filter((definition) => !objectionTo(definition, place));

export const definitionOf = (name: string) => DEFINITIONS.find((definition) => definition.name === name);

/** Why `name` may not stand in this place, with the remedy; null when it may. */
export function keyProblem(name: string, place: FileSection): string | null {
  if (name === 'defaults' && place === 'config')
    return 'A config file has no defaults section. Move its settings to the top.';
  if (name === 'id' && place !== 'config') return place === 'task' ? null : 'id names one task. Move it to that task.';
  const definition = definitionOf(name);
  if (definition) return objectionTo(definition, place);
  const names = [...(place === 'task' ? ['id'] : []), ...definitionsFor(place).map((allowed) => allowed.name)];
  const remedy = suggestion(name, names) || (name === 'name' ? ' Use id or title.' : ' See docs/settings.md.');
  return `${name} is not a setting.${remedy}`;
}

const scalar = z.union([z.string(), z.number(), z.boolean()]);

const checkWithPaths = z.strictObject({ run: scalar, paths: z.optional(z.union([z.string(), z.array(z.string())])) });

function valueSchema({ name, kind, group }: NamedDefinition): z.ZodMiniType {
  const choice = kind.choices && z.enum(kind.choices);
  switch (kind.shape) {
    case 'boolean':
      return z.union([z.boolean(), choice ?? z.enum(['true', 'false'])]);
    case 'integer':
      return z.union([z.int().check(z.nonnegative()), z.string().check(z.regex(/^\d[\d_]*$/))]);
    case 'duration':
      return z.string().check(z.regex(/^[\d.]+ *[A-Za-z]+$/));
    case 'text':
      return choice ?? scalar;
    case 'list': {
      const item = name === 'verify' ? z.union([scalar, checkWithPaths]) : (choice ?? scalar);
      const mapping = group === 'environment' ? [z.record(z.string(), z.nullable(scalar))] : [];
      return z.union([scalar, z.array(z.union([item, z.array(item)])), ...mapping]);
    }
  }
}

const described = (schema: z.ZodMiniType, description: string) => schema.register(z.globalRegistry, { description });

const IN_A_FILE: Record<string, string> = {
  'prompt-file': "A file that holds the task. A relative path starts at the task file's folder.",
  'comment-on':
    "In `defaults`, the issue that gets the batch's page. On a task, the one that gets that task's summary.",
};

function shapeFor(place: FileSection) {
  const entries = definitionsFor(place).map((definition) => {
    const description = IN_A_FILE[definition.name] ?? definition.description;
    return [definition.name, described(z.optional(z.nullable(valueSchema(definition))), description)] as const;
  });
  return Object.fromEntries(entries);
}

/** For editors, through `z.toJSONSchema`. Other top-level keys, named `x-…`, hold anchors. */
export function taskFileSchema() {
  const id = described(z.union([z.string(), z.number()]), "A stable name for the task's branch and folder.");
  const sections = z.looseObject({
    defaults: z.optional(z.nullable(z.strictObject(shapeFor('defaults')))),
    tasks: z.nullable(z.array(z.strictObject({ id, ...shapeFor('task') })).check(z.maxLength(MOST_TASKS))),
  });
  return sections.register(z.globalRegistry, {
    title: 'codex-verdict task file',
    propertyNames: { pattern: '^(defaults|tasks|x-.*)$' },
  });
}
