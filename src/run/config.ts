import { existsSync, lstatSync, readlinkSync } from 'node:fs';
import path from 'node:path';
import { configPathOf, USUAL_CONFIG } from '../settings/config.ts';
import { describeFinding } from '../settings/file/finding.ts';
import { readTextWithin, utf8TextOf } from '../settings/file/prompts.ts';
import { type Layer, mergeLayers, readSetting } from '../settings/resolve.ts';
import { DEFINITIONS } from '../settings/table.ts';
import { messageOf } from '../system/errors.ts';
import { isInside } from '../system/files.ts';
import type { Remote } from '../system/git.ts';
import { Refusal } from '../verdict/reasons.ts';
import { openSource, type Source } from '../workspace/source.ts';
import { withTempStore } from '../workspace/store.ts';

const LARGEST_BYTES = 2 ** 20;
const LINK_MODE = '120000';

interface ConfigRequest {
  /** Flags or inputs, which may name the file. */
  layers: Layer[];
  repo: string;
  env: NodeJS.ProcessEnv;
  /** Read the file as it is in this commit, so that the work being judged does not choose its own settings. */
  commit?: string;
  remote?: Remote;
}

interface Config {
  layer: Layer;
  problems: string[];
  /** Why a file that the user may expect to count was not read. */
  warning?: string;
}

const NONE: Config = { layer: {}, problems: [] };

const linkFault = (target: string | Buffer, fault: string) => new Error(`is a link to ${target}, ${fault}`);

function textOnDisk(file: string): Promise<string> | null {
  if (existsSync(file)) return readTextWithin(file, LARGEST_BYTES, '1 MiB');
  if (lstatSync(file, { throwIfNoEntry: false })) throw linkFault(readlinkSync(file), 'which does not exist');
  return null;
}

/** Null when there is no such file. Throws an Error that continues a sentence about it. */
async function textOf(name: string, source: Source, { commit, remote, env }: ConfigRequest): Promise<string | null> {
  const file = path.resolve(source.root, name);
  const misspelt = name === USUAL_CONFIG ? name.replace(/yml$/, 'yaml') : null;
  const spellingFault = () => new Error(`is spelt ${misspelt} here, and only .yml is read`);
  if (!commit || !isInside(source.root, file)) {
    const text = await textOnDisk(file);
    if (text === null && misspelt && existsSync(path.join(source.root, misspelt))) throw spellingFault();
    return text;
  }
  return withTempStore(source, env, async (store) => {
    const { sha } = await store.pin(commit, remote);
    await store.fetchMissing(sha, remote);
    const inTree = path.relative(source.root, file);
    const content = await store.read(sha, inTree);
    if (!content && misspelt && (await store.has(`${sha}:${misspelt}`))) throw spellingFault();
    if (!content) return null;
    if ((await store.text(['ls-tree', sha, '--', inTree])).startsWith(LINK_MODE))
      throw linkFault(content, 'and a link in a commit is not followed: config can name the file itself');
    if (content.length > LARGEST_BYTES) throw new Error('is over the limit of 1 MiB');
    return utf8TextOf(content);
  });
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
    const text = await textOf(name, source, request);
    if (text !== null) return await parse(text, name);
    const warning = `${name} is not in ${request.commit}, so it is not read: work does not choose its own settings. Commit it first.`;
    if (!config) return existsSync(path.resolve(source.root, name)) ? { ...NONE, warning } : NONE;
    throw new Error(request.commit ? `is not in ${request.commit}` : 'does not exist');
  } catch (error) {
    // A commit out of reach must not stop a repository that shows no sign of a config file.
    if (error instanceof Refusal && !config && !existsSync(path.resolve(source.root, name))) return NONE;
    const fault = error instanceof Refusal ? `cannot be read (${error.message})` : messageOf(error);
    return { layer: {}, problems: [`The config file ${name} ${fault}. Mend that, or set config: none.`] };
  }
}
