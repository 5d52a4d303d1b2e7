import * as core from '@actions/core';
import { inert } from '../../render/terminal.ts';
import { messageOf } from '../../system/errors.ts';
import type { Artifact } from '../handover/artifacts.ts';
import type { Step } from '../step.ts';
import type { OutputName } from './outputs.ts';

export const setOutput = (name: OutputName, value: string | number | boolean): void => core.setOutput(name, value);

export const failStep = (message: string): void => core.setFailed(inert(message));

/** Sets the artifact's outputs, and gives it as a summary links it. */
export function showArtifact({ env }: Step, { id, name }: Artifact): { name: string; url: string } {
  const url = `${env.GITHUB_SERVER_URL}/${env.GITHUB_REPOSITORY}/actions/runs/${env.GITHUB_RUN_ID}/artifacts/${id}`;
  setOutput('artifact-name', name);
  setOutput('artifact-url', url);
  return { name, url };
}

export async function showSummary({ progress }: Step, markdown: string): Promise<void> {
  await core.summary
    .addRaw(markdown)
    .write()
    .catch((error) => progress.warn(`Could not write the job summary (${messageOf(error)}).`));
}
