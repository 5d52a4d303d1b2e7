import { randomBytes } from 'node:crypto';
import { copyFile, mkdir, mkdtemp, readdir, rm } from 'node:fs/promises';
import path from 'node:path';
import type { FindOptions } from '@actions/artifact';
import { messageOf } from '../../system/errors.ts';
import { digestOf } from '../../system/files.ts';
import { Refusal } from '../../verdict/reasons.ts';
import type { Step } from '../step.ts';

export type Artifact = { id: number; name: string };

/** `halting` is a `verdict` that stops the rest of its batch. Without a part, the artifact is the finished run folder. */
export type Part = 'plan' | 'baseline' | 'work' | 'verify' | 'verdict' | 'halting';

export type ListedPart = ReturnType<typeof partsAmong>[number];

/** How long what jobs hand to each other is kept, and so for how long a job can be re-run alone. */
export const HANDOVER_DAYS = 7;

const NAME =
  /^codex-verdict-(.+)-(\d+)(?:-(plan|baseline|work|verify|verdict|halting))?(?:\.([0-9a-f]{8})\.(\d+|unknown))?(?:\.[0-9a-f]{6})?$/;
const QUOTA =
  "the account's artifact storage is full. Delete artifacts or raise the spending limit; GitHub takes up to 12 hours to notice";
/** The service refuses a whole artifact when one path holds any of these. */
const FORBIDDEN = /["*:<>?|\\\r\n]/g;

export class StorageFull extends Error {}

export const artifactName = (task: string, attempt: number, part?: Part): string =>
  ['codex-verdict', task, attempt, part].filter(Boolean).join('-');

/**
 * What a run has spent stands in the name of its verdict's artifact, so that a listing is enough to add it up. So does a
 * digest of its id, since publishing again sends a second verdict of the same run.
 */
export const spentSuffix = (runId: string, tokens: number | null): string =>
  `.${digestOf(runId).slice(0, 8)}.${tokens ?? 'unknown'}`;

const client = async () => (await import('@actions/artifact')).default;

/** The client's own rule: GitHub Enterprise Server has no such service. */
export function hasArtifacts(env: NodeJS.ProcessEnv): boolean {
  const { hostname } = new URL(env.GITHUB_SERVER_URL || 'https://github.com');
  return Boolean(env.ACTIONS_RUNTIME_TOKEN) && /^github\.com$|\.ghe\.com$|\.localhost$/i.test(hostname);
}

async function upload(name: string, files: string[], root: string, retentionDays?: number): Promise<Artifact> {
  const service = await client();
  const send = async (name: string) => {
    const { id } = await service.uploadArtifact(name, files, root, { retentionDays });
    if (id === undefined) throw new Error('the service gave the artifact no id');
    return { id, name };
  };
  return send(name).catch((error) => {
    if (messageOf(error).includes('storage quota')) throw new StorageFull(QUOTA);
    if (!messageOf(error).includes('(409)')) throw error;
    // The name is taken, as by another job of the caller's matrix.
    return send(`${name}.${randomBytes(3).toString('hex')}`);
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

/** For another job of this workflow run. */
export const uploadFile = (name: string, file: string): Promise<Artifact> =>
  upload(name, [file], path.dirname(file), HANDOVER_DAYS);

/** The folder that one job hands to the next, or without a part the finished run. */
export const uploadRun = ({ out, attempt }: Step, task: string, part?: Part): Promise<Artifact> =>
  uploadFolder(artifactName(task, attempt, part), out, part && HANDOVER_DAYS);

/** Without `days`, it is kept as long as the repository says. */
export async function uploadFolder(name: string, dir: string, days?: number): Promise<Artifact> {
  const files = await filesIn(dir);
  const hex = (sign: string) => `%${Buffer.from(sign).toString('hex').toUpperCase()}`;
  const escaped = (file: string) => path.relative(dir, file).replace(FORBIDDEN, hex);
  if (files.every((file) => path.join(dir, escaped(file)) === file)) return upload(name, files, dir, days);

  const copy = await mkdtemp(`${dir}-upload-`);
  try {
    for (const file of files) {
      await mkdir(path.dirname(path.join(copy, escaped(file))), { recursive: true });
      await copyFile(file, path.join(copy, escaped(file)));
    }
    return await upload(name, await filesIn(copy), copy, days);
  } finally {
    await rm(copy, { recursive: true, force: true });
  }
}

/** Unpacks an artifact into a new folder next to `beside`. */
export async function download(id: number, beside: string, options?: FindOptions): Promise<string> {
  const dir = await mkdtemp(`${beside}-${id}-`);
  await (await client()).downloadArtifact(id, { ...options, path: dir }).catch((error) => {
    if (error.name !== 'ArtifactNotFoundError') throw error;
    const why = `They expire after ${HANDOVER_DAYS} days, and "Re-run all jobs" drops them.`;
    throw new Refusal('interrupted', `What an earlier job handed over is gone. ${why} Start a new run.`);
  });
  return dir;
}

/** The tasks' artifacts of this workflow run. */
export const listParts = async (): Promise<ListedPart[]> =>
  partsAmong((await (await client()).listArtifacts()).artifacts);

/** Oldest first. */
export function partsAmong(artifacts: Artifact[]) {
  return artifacts
    .flatMap(({ id, name }) => {
      const [, task, attempt, part, run, tokens] = NAME.exec(name) ?? [];
      const spent = run ? { run, tokens: tokens === 'unknown' ? null : Number(tokens) } : undefined;
      return task ? [{ id, task, attempt: Number(attempt), part: part as Part | undefined, spent }] : [];
    })
    .sort((a, b) => a.id - b.id);
}
