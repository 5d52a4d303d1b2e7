// `continue-from` in a workflow: a folder, or the artifact that an earlier workflow run left.
import { existsSync } from 'node:fs';
import path from 'node:path';
import { listArtifacts } from '../../github/ci.ts';
import type { Settings } from '../../settings/table.ts';
import { messageOf } from '../../system/errors.ts';
import { invalidSettings, listed, Refusal } from '../../verdict/reasons.ts';
import type { Step } from '../step.ts';
import { download, type ListedPart, partsAmong } from './artifacts.ts';

/** A workflow run's number or address, or the address of one of its artifacts. */
const RUN = /^(?:https?:\/\/[^/]+\/([^/]+\/[^/]+)\/actions\/runs\/)?(\d+)(?:\/artifacts\/(\d+)|[/?#].*)?$/;

const refusal = (problem: string) => invalidSettings(`continue-from: ${problem}`);

/** The latest run folder of the one task that is meant. */
function chooseArtifact(artifacts: ListedPart[], taskId: string | undefined): number {
  const folders = artifacts.filter(({ part }) => !part);
  const tasks = [...new Set(folders.map(({ task }) => task))];
  if (tasks.length === 0) throw refusal('that workflow run has no run folder. Its artifacts may have expired.');
  const wanted = tasks.length === 1 ? folders : folders.filter(({ task }) => task === taskId);
  if (wanted.length === 0) throw refusal(`that workflow run has the tasks ${listed(tasks)}. Set task-id to one.`);
  return Math.max(...wanted.map(({ id }) => id));
}

/** The folder that `continue-from` means. What is no workflow run is left for the run to look up. */
export async function earlierRunFolder(
  { access, repo, out }: Step,
  { continueFrom, taskId }: Pick<Settings, 'continueFrom' | 'taskId'>,
): Promise<string | undefined> {
  if (!continueFrom) return undefined;
  const local = path.resolve(repo, continueFrom);
  const [, repository, runId, artifactId] = RUN.exec(continueFrom) ?? [];
  if (existsSync(local)) return local;
  if (!runId) return continueFrom;
  if (!access) throw refusal('there is no token with which to read that workflow run. Set token.');
  const { owner: repositoryOwner, repo: repositoryName, token } = access;
  if (repository && repository.toLowerCase() !== `${repositoryOwner}/${repositoryName}`.toLowerCase()) {
    throw refusal(`that run belongs to ${repository}. Name a run of this repository.`);
  }
  const findBy = { token, workflowRunId: Number(runId), repositoryOwner, repositoryName };
  try {
    const id = Number(artifactId) || chooseArtifact(partsAmong(await listArtifacts(access, Number(runId))), taskId);
    return await download(id, out, { findBy });
  } catch (error) {
    if (error instanceof Refusal) throw error;
    const remedy = 'Check its number, that its artifacts have not expired, and that the job has "actions: read".';
    throw refusal(`workflow run ${runId} could not be read (${messageOf(error)}). ${remedy}`);
  }
}
