// A run's settings, for the commands that take it up again. They are kept in the state folder: a run folder may come
// from anywhere, and must not choose its own commands, branch or policy.
import { mkdirSync } from 'node:fs';
import path from 'node:path';
import * as z from 'zod/mini';
import { type Layer, mergeLayers } from '../settings/resolve.ts';
import { DEFINITIONS } from '../settings/table.ts';
import { looksSecret } from '../system/environment.ts';
import { nullIfMissing, writeJson } from '../system/files.ts';
import { Registry } from './registry.ts';
import { readChecked } from './run-folder.ts';

/** The first release kept only a run's delivery settings, under `deliveries`. */
const fileOf = (env: NodeJS.ProcessEnv, runId: string, shelf: 'settings' | 'deliveries' = 'settings'): string =>
  new Registry(env).path(shelf, `${encodeURIComponent(runId)}.json`);

/** A secret variable keeps its name, to be looked up again. The worker is given all of `env` anyway. */
function withoutSecrets(layers: Layer[]): Layer {
  const merged = mergeLayers(layers);
  const entries = DEFINITIONS.flatMap(({ name, group, secret }) => {
    const value = merged[name];
    if (value === undefined || name === 'app-id' || name === 'prompt') return [];
    if (group !== 'environment' || name === 'env') return secret ? [] : [[name, value]];
    return [[name, value.replace(/^\s*(\w+)=.*$/gm, (line, key) => (secret || looksSecret(key) ? key : line))]];
  });
  return Object.fromEntries(entries);
}

export function saveSettings(env: NodeJS.ProcessEnv, runId: string, layers: Layer[]): void {
  const file = fileOf(env, runId);
  mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
  writeJson(file, withoutSecrets(layers), 0o600);
}

/** Empty for a run of another machine. */
export async function savedSettings(env: NodeJS.ProcessEnv, runId: string): Promise<Record<string, string>> {
  const read = (file: string) => readChecked(file, z.record(z.string(), z.string())).catch(nullIfMissing);
  return (await read(fileOf(env, runId))) ?? (await read(fileOf(env, runId, 'deliveries'))) ?? {};
}

/** How the run was to be delivered. */
export async function savedDelivery(env: NodeJS.ProcessEnv, runId: string): Promise<Layer> {
  const names = [
    'scope',
    'protected-paths',
    'config',
    ...DEFINITIONS.filter((d) => d.group === 'delivery').map((d) => d.name),
  ];
  const kept = Object.entries(await savedSettings(env, runId)).filter(
    ([name, value]) => names.includes(name) && !(name === 'publish' && value.toLowerCase() === 'none'),
  );
  return Object.fromEntries(kept);
}
