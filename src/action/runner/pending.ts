// The main step records what it has yet to do, so that the post step can finish it if the main step is killed.

import * as core from '@actions/core';
import type { Target } from '../../publish/target.ts';
import type { Layer } from '../../settings/resolve.ts';

type Chore =
  /** A worker or checks may be running. */
  | 'salvage'
  /** A comment or a status may still promise a result. */
  | 'comment'
  /** Its value is the artifact's part, or `final`. */
  | 'upload';

export const markPending = (chore: Chore, value = 'true'): void => core.saveState(chore, value);
export const markDone = (chore: Chore): void => core.saveState(chore, '');
export const pending = (chore: Chore): string => core.getState(chore);

/** What the post step cannot learn from its inputs: the run folder, and where the config file says to answer. */
export function saveForPost(out: string, defaults: Layer): void {
  const { publish, 'comment-on': number, 'status-name': status } = defaults;
  core.saveState('run', JSON.stringify({ out, defaults: { publish, 'comment-on': number, 'status-name': status } }));
}

export const savedForPost = (): { out: string; defaults: Layer } => JSON.parse(core.getState('run'));

/** The event alone does not say which commit is owed a status. */
export function promiseAnswer(target: Target | undefined): void {
  markPending('comment');
  if (target?.judged) core.saveState('target', JSON.stringify(target));
}

export const promisedTarget = (): Target | null => JSON.parse(core.getState('target') || 'null');
