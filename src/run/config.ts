import { existsSync } from 'node:fs';
import path from 'node:path';
import { configPathOf } from '../settings/config.ts';
import { describeFinding } from '../settings/file/finding.ts';
import { readTextWithin } from '../settings/file/prompts.ts';
import { type Layer, mergeLayers, readSetting } from '../settings/resolve.ts';
import { DEFINITIONS } from '../settings/table.ts';
import { messageOf } from '../system/errors.ts';
import { isInside } from '../system/files.ts';
import type { Remote } from '../system/git.ts';
import { Refusal } from '../verdict/reasons.ts';
import { openSource, type Source } from '../workspace/source.ts';
import { withTempStore } from '../workspace/store.ts';

const LARGEST_BYTES = 2 ** 20;

export interface ConfigRequest {
  /** Flags or inputs, which may name the file. */
  layers: Layer[];
  repo: string;
  env: NodeJS.ProcessEnv;
  /** Read the file as it is in this commit, so that the work being judged does not choose its own settings. */
  commit?: string;
  remote?: Remote;
}

export interface Config {
  layer: Layer;
  problems: string[];
}

const NONE: Config = { layer: {}, problems: [] };

/** Null when there is no such file. */
async function textOf(file: string, source: Source, { commit, remote, env }: ConfigRequest): Promise<string | null> {
  if (!commit || !isInside(source.root, file))
    return existsSync(file) ? readTextWithin(file, LARGEST_BYTES, '1 MiB') : null;
  const content = await withTempStore(source, env, async (store) => {
    const { sha } = await store.pin(commit, remote);
    await store.fetchMissing(sha, remote);
    return store.read(sha, path.relative(source.root, file));
  });
  if (content && content.length > LARGEST_BYTES) throw new Error('is over the limit of 1 MiB');
  return content && new TextDecoder().decode(content);
}

async function parse(text: string, name: string): Promise<Config> {
  const { defaults, problems } = (await import('../settings/file/task-file.ts')).parseConfigFile(text);
  const { layer, lines } = defaults;
  for (const definition of DEFINITIONS.filter((known) => known.name in layer)) {
    try {
      readSetting(definition, layer[definition.name]);
    } catch (error) {
      problems.push({ line: lines[definition.name] ?? null, message: `${definition.name}: ${messageOf(error)}.` });
      delete layer[definition.name];
    }
  }
  return { layer, problems: problems.map((problem) => describeFinding(name, problem)) };
}

/** The repository's settings, for the lowest layer. A missing checkout is for the run to report. */
export async function readConfig(request: ConfigRequest): Promise<Config> {
  const { config } = mergeLayers(request.layers);
  const source = config?.toLowerCase() === 'none' ? null : await openSource(request.repo).catch(() => null);
  if (!source) return NONE;
  const name = configPathOf(config);
  try {
    const text = await textOf(path.resolve(source.root, name), source, request);
    if (text !== null) return await parse(text, name);
    if (!config) return NONE;
    throw new Error(request.commit ? `is not in ${request.commit}` : 'does not exist');
  } catch (error) {
    // A commit out of reach must not stop a repository that shows no sign of a config file.
    if (error instanceof Refusal && !config && !existsSync(path.resolve(source.root, name))) return NONE;
    const fault = error instanceof Refusal ? `cannot be read (${error.message})` : messageOf(error);
    return { layer: {}, problems: [`The config file ${name} ${fault}. Mend that, or set config: none.`] };
  }
}
