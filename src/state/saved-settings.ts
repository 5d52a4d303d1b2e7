// A run's settings, for the commands that take it up again. They are kept in the state folder: a run folder may come
// from anywhere, and must not choose its own commands, branch or policy.
import { mkdirSync } from 'node:fs';
import path from 'node:path';
import * as z from 'zod/mini';
import { commandLines } from '../settings/command-lines.ts';
import { type Layer, mergeLayers, resolveSettings } from '../settings/resolve.ts';
import { knownSecrets } from '../settings/secrets.ts';
import { DEFINITIONS, type Group, type Settings } from '../settings/table.ts';
import { looksSecret } from '../system/environment.ts';
import { writeJson } from '../system/files.ts';
import { isPlainWord, REDACTED, Redactor, secretValue } from '../system/redactor.ts';
import { Registry } from './registry.ts';
import { readChecked } from './run-folder.ts';

export interface SavedSettings {
  /** From the config file and the front door. The second release stored these among the others. */
  defaults?: Layer;
  /** From flags, inputs and a task file. */
  given: Layer;
}

/** Stands for a secret inside a command or an address. */
const WITHHELD = '[not stored]';

const layerSchema = z.record(z.string(), z.union([z.string(), z.array(z.string())]));
const savedSchema = z.object({ defaults: layerSchema, given: layerSchema });

/** The first release kept only a run's delivery settings, under `deliveries`. */
const fileOf = (env: NodeJS.ProcessEnv, runId: string, shelf: 'settings' | 'deliveries' = 'settings'): string =>
  new Registry(env).path(shelf, `${encodeURIComponent(runId)}.json`);

/** A secret variable keeps only its name. A bare name that was unset gave nothing, so nothing will be missing later. */
function variablesToSave(text: string, env: NodeJS.ProcessEnv, isSecret: (name: string, line: string) => boolean) {
  return commandLines(text).flatMap((line) => {
    const [name = ''] = line.split('=', 1);
    if (line === name) return env[name] === undefined ? [] : name;
    return isSecret(name, line) ? name : line;
  });
}

export function saveSettings(env: NodeJS.ProcessEnv, runId: string, layers: Layer[]): void {
  const secrets = knownSecrets(resolveSettings(layers, 'work').settings, env);
  const redactor = new Redactor(secrets.filter((secret) => !isPlainWord(secretValue(secret))));
  /** A value in the config file, such as SECRET_KEY=test, is no secret by its name alone. */
  const withoutSecrets = (merged: Record<string, string>, goesByName: boolean): Layer => {
    const entries = DEFINITIONS.flatMap(({ name, group, secret = false }) => {
      const value = merged[name];
      if (value === undefined || name === 'app-id' || name === 'prompt') return [];
      const isSecret = (variable: string, line: string) =>
        secret || (goesByName && looksSecret(variable)) || redactor.text(line) !== line;
      if (group === 'environment') return [[name, variablesToSave(value, env, isSecret)]];
      const redacted = redactor.text(value);
      return secret ? [] : [[name, redacted === value ? value : redacted.replaceAll(REDACTED, WITHHELD)]];
    });
    return Object.fromEntries(entries);
  };
  const [defaults, all] = [mergeLayers(layers.slice(0, 1)), mergeLayers(layers)];
  const cleared = Object.fromEntries(Object.keys(defaults).flatMap((name) => (name in all ? [] : [[name, []]])));
  const given = { ...cleared, ...withoutSecrets(mergeLayers(layers.slice(1)), true) };

  const file = fileOf(env, runId);
  mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
  writeJson(file, { defaults: withoutSecrets(defaults, false), given }, 0o600);
}

/** Null for a run of another machine, and when they have been cleaned away or damaged. */
export async function savedSettings(env: NodeJS.ProcessEnv, runId: string): Promise<SavedSettings | null> {
  const file = fileOf(env, runId);
  const asOneLayer = async () => ({ given: await readChecked(file, layerSchema) });
  return readChecked(file, savedSchema)
    .catch(asOneLayer)
    .catch(() => null);
}

export const layersIn = ({ defaults = {}, given }: SavedSettings): Layer[] => [defaults, given];

/** How the run was to be delivered. */
export async function savedDelivery(env: NodeJS.ProcessEnv, runId: string): Promise<Layer> {
  const ofDelivery = DEFINITIONS.filter(({ group }) => group === 'delivery').map(({ name }) => name);
  const names = ['scope', 'protected-paths', 'config', ...ofDelivery];
  const saved = await savedSettings(env, runId);
  const layers = saved
    ? layersIn(saved)
    : [await readChecked(fileOf(env, runId, 'deliveries'), layerSchema).catch(() => ({}))];
  const kept = Object.entries(mergeLayers(layers)).filter(
    ([name, value]) => names.includes(name) && !(name === 'publish' && value.toLowerCase() === 'none'),
  );
  return Object.fromEntries(kept);
}

/** The lines of every setting that gives variables. */
export const variableLines = (s: Settings): string[] =>
  [s.env, s.setupEnv, s.verifyEnv, s.setupSecrets, s.verifySecrets].flat();

/** The variables that the saved run had, that `settings` still take from the environment, and that it now lacks. */
export function unsetVariables(saved: SavedSettings, settings: Settings, env: NodeJS.ProcessEnv): string[] {
  const had = variableLines(resolveSettings(layersIn(saved), 'work').settings);
  const bare = variableLines(settings).filter((line) => !line.includes('='));
  return [...new Set(bare.filter((name) => had.includes(name) && env[name] === undefined))];
}

/** The settings of these groups that have lost a secret by being saved. */
export const withheldSettings = (settings: Settings, groups: Group[]): string[] =>
  DEFINITIONS.filter(({ key, group }) => groups.includes(group) && `${settings[key]}`.includes(WITHHELD)).map(
    ({ name }) => name,
  );
