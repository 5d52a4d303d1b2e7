import * as core from '@actions/core';
import { DEFINITIONS } from '../settings/table.ts';
import { resolveVariables } from '../system/environment.ts';
import { needlesOf } from '../system/redactor.ts';

export type Inputs = Record<string, string>;

/** A reusable workflow hands on all of its inputs as one JSON object, named `inputs`. */
function workflowInputs(): Record<string, unknown> {
  return JSON.parse(core.getInput('inputs') || '{}');
}

/** The settings that were given, by name. */
export function readInputs(): Inputs {
  const passedOn = workflowInputs();
  const entries = DEFINITIONS.map(({ name }) => [name, core.getInput(name) || String(passedOn[name] ?? '').trim()]);
  return Object.fromEntries(entries.filter(([, value]) => value));
}

/** In a batch, what its plan job handed over. */
export const batchInput = (): string => String(workflowInputs().batch ?? '');

/** Set only in the job that stands in for publish: how that one ended. */
export const publishJobResult = (): string => core.getInput('publish-result');

/** The runner masks a whole secret, but not one value of several `NAME=value` lines, nor what a step worked out. */
export function maskSecrets(inputs: Inputs): void {
  for (const { name, group } of DEFINITIONS.filter(({ secret }) => secret)) {
    const given = inputs[name] ?? '';
    const values = group === 'environment' ? Object.values(resolveVariables(given.split('\n'), process.env)) : [given];
    for (const needle of values.flatMap(needlesOf)) core.setSecret(needle);
  }
}

/** What may be written into an artifact for another job to use. */
export function shareableInputs(inputs: Inputs): Inputs {
  const shareable = DEFINITIONS.filter(({ secret, group, name }) => !secret && group !== 'action' && name !== 'app-id');
  return Object.fromEntries(Object.entries(inputs).filter(([given]) => shareable.some(({ name }) => name === given)));
}
