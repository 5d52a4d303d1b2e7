// How a run was to be delivered, for `publish DIR`. It is kept in the state folder: a run folder may come from
// anywhere, and must not choose its own branch or policy.
import { mkdirSync } from 'node:fs';
import path from 'node:path';
import * as z from 'zod/mini';
import { type Layer, mergeLayers } from '../settings/resolve.ts';
import { DEFINITIONS } from '../settings/table.ts';
import { Registry } from '../state/registry.ts';
import { nullIfMissing, writeJson } from '../system/files.ts';
import type { Verdict } from '../verdict/schema.ts';
import { readChecked } from './run-folder.ts';

const KEPT = [
  ...DEFINITIONS.filter(({ group, secret, name }) => group === 'delivery' && !secret && name !== 'app-id').map(
    ({ name }) => name,
  ),
  'scope',
  'protected-paths',
];

const fileOf = (env: NodeJS.ProcessEnv, { id }: Verdict['run']): string =>
  new Registry(env).path('deliveries', `${encodeURIComponent(id)}.json`);

/** Never throws: a state folder that cannot be written has been reported, and must not cost the run. */
export function rememberDelivery(env: NodeJS.ProcessEnv, run: Verdict['run'], layers: Layer[]): void {
  const kept = Object.entries(mergeLayers(layers)).filter(
    ([name, value]) => KEPT.includes(name) && !(name === 'publish' && value.toLowerCase() === 'none'),
  );
  if (kept.length === 0) return;
  try {
    const file = fileOf(env, run);
    mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
    writeJson(file, Object.fromEntries(kept));
  } catch {
    // `publish` then goes by its flags alone.
  }
}

export async function recallDelivery(env: NodeJS.ProcessEnv, run: Verdict['run']): Promise<Layer> {
  return (await readChecked(fileOf(env, run), z.record(z.string(), z.string())).catch(nullIfMissing)) ?? {};
}
