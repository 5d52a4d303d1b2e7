import path from 'node:path';
import * as core from '@actions/core';
import { type ForgeAccess, forgeAccess, remoteOf } from '../github/forge.ts';
import { inert } from '../render/terminal.ts';
import { type Layer, resolveSettings } from '../settings/resolve.ts';
import type { Settings } from '../settings/table.ts';
import type { Remote } from '../system/git.ts';
import type { Progress } from '../system/progress.ts';
import { type Inputs, maskSecrets, readInputs } from './runner/inputs.ts';
import { saveForPost } from './runner/pending.ts';

/** One use of the action in a job. */
export interface Step {
  inputs: Inputs;
  /** What lies under the inputs: the config file, or the settings that the plan job handed on. */
  defaults: Layer;
  /** From those two alone. An invalid value counts as unset. */
  settings: Settings;
  env: NodeJS.ProcessEnv;
  repo: string;
  /** The run folder. */
  out: string;
  /** Of the workflow run, from 1. */
  attempt: number;
  access: ForgeAccess | null;
  remote: Remote | undefined;
  signal: AbortSignal;
  progress: Progress;
}

const progress: Progress = {
  step: (name, detail) => core.info(inert(`▶ ${name}${detail ? `: ${detail}` : ''}`)),
  info: (text) => core.info(inert(text)),
  warn: (text) => core.warning(inert(text)),
};

export function openStep(out: string, signal: AbortSignal): Step {
  const { env } = process;
  const inputs = readInputs();
  maskSecrets(inputs);
  const { settings } = resolveSettings([inputs], 'deliver');
  const found = forgeAccess(env, settings);
  const access = found && { ...found, signal };
  saveForPost(out, {});
  return {
    inputs,
    defaults: {},
    settings,
    env,
    repo: path.resolve(env.GITHUB_WORKSPACE ?? '.', settings.checkoutPath ?? '.'),
    out,
    attempt: Number(env.GITHUB_RUN_ATTEMPT) || 1,
    access,
    remote: access ? remoteOf(access) : undefined,
    signal,
    progress,
  };
}

/** Lowest priority first: the step's own settings, under what its task says. */
export const layersOf = ({ defaults, inputs }: Step, layers: Layer[] = []): Layer[] => [defaults, inputs, ...layers];

export const settingsFor = (step: Step, layers: Layer[]): Settings =>
  resolveSettings(layersOf(step, layers), 'deliver').settings;

export function withDefaults(step: Step, defaults: Layer = {}): Step {
  saveForPost(step.out, defaults);
  return { ...step, defaults, settings: settingsFor({ ...step, defaults }, []) };
}
