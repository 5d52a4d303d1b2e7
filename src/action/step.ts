import path from 'node:path';
import * as core from '@actions/core';
import { type ForgeAccess, forgeAccess, remoteOf } from '../github/forge.ts';
import { inert } from '../render/terminal.ts';
import { type Layer, resolveSettings } from '../settings/resolve.ts';
import type { Settings } from '../settings/table.ts';
import type { Remote } from '../system/git.ts';
import type { Progress } from '../system/progress.ts';
import { type Inputs, maskSecrets, readInputs } from './inputs.ts';

/** One use of the action in a job. */
export interface Step {
  inputs: Inputs;
  /** From the inputs alone, with defaults in place of invalid values. */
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
  return {
    inputs,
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

/** The step's own inputs, under what its task says. */
export const settingsFor = ({ inputs }: Step, layers: Layer[]): Settings =>
  resolveSettings([inputs, ...layers], 'deliver').settings;
