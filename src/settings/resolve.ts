import { closest, distance } from 'fastest-levenshtein';
import { checkPathsIn } from './check-paths.ts';
import { readCodexArgs } from './codex-args.ts';
import { conflictsOf, type Purpose } from './conflicts.ts';
import { DEFINITIONS, type NamedDefinition, type Settings } from './table.ts';

type Scalar = string | number | boolean;
/** Settings as typed, by name (`prompt-file`): inputs, flags, a task's keys. */
export type Layer = Record<string, Scalar | Scalar[] | null | undefined>;

const NAMES = DEFINITIONS.map(({ name }) => name);
const CODEX_ONLY = /^(responses-api-endpoint|sandbox|network|allow-domains|max-tokens|codex-.*)$/;

/** " Did you mean x?", or nothing when no name is near. */
export function suggestion(word: string, names: readonly string[] = NAMES): string {
  const typed = word.toLowerCase().replaceAll('_', '-');
  const near = closest(typed, names);
  return near && distance(typed, near) <= Math.max(2, typed.length / 3) ? ` Did you mean ${near}?` : '';
}

const textOf = (value: Layer[string]): string => [value ?? ''].flat().join('\n').replace(/\r\n?/g, '\n').trim();

/** One setting's value. Throws an Error that says what is accepted. */
export function readSetting({ kind, default: fallback }: NamedDefinition, value: Layer[string]): unknown {
  const text = textOf(value) || fallback;
  return text === undefined && kind.shape !== 'list' ? undefined : kind.read(text ?? '');
}

/** Later layers win. An empty value is unset, while an empty list clears what lower layers gave. */
export function mergeLayers(layers: Layer[]): Record<string, string> {
  const merged: Record<string, string> = {};
  for (const layer of layers) {
    if (textOf(layer.prompt) || textOf(layer['prompt-file'])) {
      delete merged.prompt;
      delete merged['prompt-file'];
    }
    for (const [name, value] of Object.entries(layer)) {
      if (textOf(value)) merged[name] = textOf(value);
      else if (Array.isArray(value)) delete merged[name];
    }
  }
  return merged;
}

/**
 * Gives every problem with its remedy; nothing may be spent unless there is none. Where a value is wrong the default
 * stands in, so that the run can still be named and reported.
 */
export function resolveSettings(layers: Layer[], purpose: Purpose): { settings: Settings; problems: string[] } {
  const merged = mergeLayers(layers);
  const problems = Object.keys(merged)
    .filter((name) => !NAMES.includes(name))
    .map((name) => `${name} is not a setting.${suggestion(name)}`);

  const asksModel = purpose === 'work' || (purpose === 'judge' && /tests|review/i.test(merged['second-opinion'] ?? ''));
  if (merged['worker-command'] || !asksModel) {
    const mayConfine = !merged['worker-command'] || /true/i.test(merged['verify-sandbox'] ?? '');
    // Checks need a Codex for its sandbox, unless the worker did without one.
    const concernsChecks = (name: string) =>
      name === 'codex-version' || (name === 'sandbox' && purpose !== 'work' && /^danger/i.test(merged.sandbox ?? ''));
    const ignored = (name: string) => CODEX_ONLY.test(name) && !(mayConfine && concernsChecks(name));
    for (const name of NAMES.filter(ignored)) delete merged[name];
  }
  const codexArgs = readCodexArgs(merged['codex-args']?.split('\n') ?? []);
  problems.push(...codexArgs.problems);
  for (const [name, value] of Object.entries(codexArgs.lifted)) {
    if ((merged[name] ?? value).toLowerCase() === value.toLowerCase()) merged[name] = value;
    else problems.push(`codex-args asks for ${name} ${value}, but ${name} is ${merged[name]}. Remove one.`);
  }

  const entries = DEFINITIONS.map((definition) => {
    try {
      return [definition.key, readSetting(definition, merged[definition.name])];
    } catch (error) {
      problems.push(`${definition.name}: ${(error as Error).message}.`);
      return [definition.key, readSetting(definition, undefined)];
    }
  });
  const settings: Settings = {
    ...Object.fromEntries(entries),
    codexArgs: codexArgs.rest,
    verifyPaths: checkPathsIn(merged.verify ?? ''),
  };
  return { settings, problems: [...problems, ...conflictsOf(settings, purpose, new Set(Object.keys(merged)))] };
}
