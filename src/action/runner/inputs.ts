import * as core from '@actions/core';
import { DEFINITIONS, type NamedDefinition } from '../../settings/table.ts';
import { resolveVariables } from '../../system/environment.ts';
import { needlesOf } from '../../system/redactor.ts';
import { BATCH_INPUTS, TASK_INPUTS } from './workflow-inputs.ts';

export type Inputs = Record<string, string>;

const jsonInput = (name: string): Record<string, unknown> => JSON.parse(core.getInput(name) || '{}');

const given = (definitions: NamedDefinition[], read: (name: string) => unknown): Inputs =>
  Object.fromEntries(
    definitions.map(({ name }) => [name, String(read(name) ?? '').trim()]).filter(([, value]) => value),
  );

/**
 * What the caller gave a reusable workflow, which hands it on as JSON. GitHub mixes the caller's own dispatch inputs
 * into that, so only the names that the workflow declares count.
 */
export function workflowInputs(): Inputs {
  const [task, batch] = [jsonInput('inputs'), jsonInput('batch-inputs')];
  return { ...given(TASK_INPUTS, (name) => task[name]), ...given(BATCH_INPUTS, (name) => batch[name]) };
}

/** The settings that were given, by name. */
export const readInputs = (): Inputs => ({ ...workflowInputs(), ...given(DEFINITIONS, core.getInput) });

/** In a batch, what its plan job handed over. */
export const batchInput = (): string => String(jsonInput('inputs').batch ?? '');

export const checksOutEveryBranch = (): boolean => String(jsonInput('inputs')['fetch-depth']) === '0';

/** Set only in the job that stands in for publish: how that one ended. */
export const publishJobResult = (): string => core.getInput('publish-result');

/** Set only in the jobs that keep the acknowledgement up to date. */
export const reachedStage = (): string => core.getInput('reached');

/** The runner masks a whole secret, but not one value of several `NAME=value` lines, nor what a step worked out. */
export function maskSecrets(inputs: Inputs): void {
  for (const { name, group } of DEFINITIONS.filter(({ secret }) => secret)) {
    const text = inputs[name] ?? '';
    const values = group === 'environment' ? Object.values(resolveVariables(text.split('\n'), process.env)) : [text];
    for (const needle of values.flatMap(needlesOf)) core.setSecret(needle);
  }
}

/** What may be written into an artifact for another job to use. */
export function shareableInputs(inputs: Inputs): Inputs {
  const shareable = DEFINITIONS.filter(({ secret, group, name }) => !secret && group !== 'action' && name !== 'app-id');
  return given(shareable, (name) => inputs[name]);
}
