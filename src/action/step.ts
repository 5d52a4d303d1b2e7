import path from 'node:path';
import * as core from '@actions/core';
import { type ForgeAccess, forgeAccess, remoteOf } from '../github/forge.ts';
import { inert } from '../render/terminal.ts';
import { type Layer, resolveSettings } from '../settings/resolve.ts';
import type { Settings } from '../settings/table.ts';
import { messageOf } from '../system/errors.ts';
import type { Progress } from '../system/progress.ts';
import { type Reason, Refusal } from '../verdict/reasons.ts';
import { StorageFull } from './handover/artifacts.ts';
import { maskSecrets, readInputs } from './runner/inputs.ts';
import { saveForPost } from './runner/pending.ts';

/** One use of the action in a job. */
export type Step = ReturnType<typeof openStep>;

const progress: Progress = {
  step: (name, detail) => core.info(inert(`▶ ${name}${detail ? `: ${detail}` : ''}`)),
  info: (text) => core.info(inert(text)),
  warn: (text) => core.warning(inert(text)),
};

export function openStep(out: string, signal: AbortSignal) {
  const { env } = process;
  const inputs = readInputs();
  maskSecrets(inputs);
  const { settings } = resolveSettings([inputs], 'deliver');
  const found = forgeAccess(env, settings);
  const access: ForgeAccess | null = found && { ...found, signal };
  saveForPost(out, {});
  return {
    inputs,
    /** What lies under the inputs: the config file, or the settings that the plan job handed on. */
    defaults: {} as Layer,
    /** From those two alone. An invalid value counts as unset. */
    settings,
    env,
    repo: path.resolve(env.GITHUB_WORKSPACE ?? '.', settings.checkoutPath ?? '.'),
    /** The run folder. */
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

/** What a verdict says about something that was thrown. */
export function reasonsOf(error: unknown, { signal }: Step): Reason[] {
  if (signal.aborted) return [{ code: 'interrupted', message: 'The job was cancelled. Run it again.' }];
  if (error instanceof Refusal) return error.reasons;
  if (error instanceof StorageFull)
    return [{ code: 'internal', message: `Nothing can be uploaded: ${error.message}.` }];
  return [{ code: 'internal', message: `The step could not go on (${messageOf(error)}). Run it again.` }];
}

/** The event asks for nothing that is ours to do. */
export const ignore = (why: string): Refusal => new Refusal('not-requested', why);
