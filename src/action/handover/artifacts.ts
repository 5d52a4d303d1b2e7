import { randomBytes } from 'node:crypto';
import { copyFile, mkdir, mkdtemp, readdir, rm } from 'node:fs/promises';
import path from 'node:path';
import { messageOf } from '../../system/errors.ts';

export interface Artifact {
  id: number;
  name: string;
}

/** `halting` is a `verdict` that stops the rest of its batch. Without a part, the artifact is the finished run folder. */
export type Part = 'plan' | 'work' | 'verify' | 'verdict' | 'halting';

const NAME = /^codex-verdict-(.+)-(\d+)-(plan|work|verify|verdict|halting)(?:\.[0-9a-f]{6})?$/;
/** The service refuses a whole artifact when one path holds any of these. */
const FORBIDDEN = /["*:<>?|\\\r\n]/g;

export const artifactName = (task: string, attempt: number, part?: Part): string =>
  ['codex-verdict', task, attempt, part].filter(Boolean).join('-');

const client = async () => (await import('@actions/artifact')).default;

/** The client's own rule: GitHub Enterprise Server has no such service. */
export function hasArtifacts(env: NodeJS.ProcessEnv): boolean {
  const { hostname } = new URL(env.GITHUB_SERVER_URL || 'https://github.com');
  return Boolean(env.ACTIONS_RUNTIME_TOKEN) && /^github\.com$|\.ghe\.com$|\.localhost$/i.test(hostname);
}

async function upload(name: string, files: string[], root: string): Promise<Artifact> {
  const { id } = await (await client()).uploadArtifact(name, files, root);
  if (id === undefined) throw new Error('the service gave the artifact no id');
  return { id, name };
}

/** A name that is taken, as by another job of the caller's matrix, gets a suffix. */
function uploadUnique(name: string, files: string[], root: string): Promise<Artifact> {
  return upload(name, files, root).catch((error) => {
    if (!messageOf(error).includes('(409)')) throw error;
    return upload(`${name}.${randomBytes(3).toString('hex')}`, files, root);
  });
}

/** Plain files only: the client would follow a link, to anywhere. */
async function filesIn(dir: string): Promise<string[]> {
  const files: string[] = [];
  for (const entry of await readdir(dir, { withFileTypes: true })) {
    const file = path.join(dir, entry.name);
    if (entry.isDirectory()) files.push(...(await filesIn(file)));
    else if (entry.isFile()) files.push(file);
  }
  return files;
}

export const uploadFile = (name: string, file: string): Promise<Artifact> =>
  uploadUnique(name, [file], path.dirname(file));

export async function uploadFolder(name: string, dir: string): Promise<Artifact> {
  const files = await filesIn(dir);
  const escaped = (file: string) =>
    path
      .relative(dir, file)
      .split(path.sep)
      .map((part) => part.replace(FORBIDDEN, (sign) => `%${Buffer.from(sign).toString('hex').toUpperCase()}`))
      .join(path.sep);
  if (files.every((file) => path.join(dir, escaped(file)) === file)) return uploadUnique(name, files, dir);

  const copy = await mkdtemp(`${dir}-upload-`);
  try {
    for (const file of files) {
      await mkdir(path.dirname(path.join(copy, escaped(file))), { recursive: true });
      await copyFile(file, path.join(copy, escaped(file)));
    }
    return await uploadUnique(name, await filesIn(copy), copy);
  } finally {
    await rm(copy, { recursive: true, force: true });
  }
}

/** Unpacks an artifact of this workflow run into a new folder next to `beside`. */
export async function download(id: number, beside: string): Promise<string> {
  const dir = await mkdtemp(`${beside}-${id}-`);
  await (await client()).downloadArtifact(id, { path: dir });
  return dir;
}

/** What the jobs of this workflow run have left for one another, oldest first. */
export async function listParts(): Promise<{ id: number; task: string; attempt: number; part: Part }[]> {
  const { artifacts } = await (await client()).listArtifacts();
  return artifacts
    .flatMap(({ id, name }) => {
      const [, task, attempt, part] = NAME.exec(name) ?? [];
      return task ? [{ id, task, attempt: Number(attempt), part: part as Part }] : [];
    })
    .sort((a, b) => a.id - b.id);
}
