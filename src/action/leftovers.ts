// The main step notes what it still owes as it goes, so that the post step can pay whenever the main step is killed.
import * as core from '@actions/core';

type Leftover =
  /** The run folder. */
  | 'out'
  /** A worker or checks may be running. */
  | 'salvage'
  /** A comment may still promise a result. */
  | 'comment'
  /** The artifact's part, or `final`. */
  | 'upload';

export const leave = (name: Leftover, value = 'true'): void => core.saveState(name, value);
export const settle = (name: Leftover): void => core.saveState(name, '');
export const leftover = (name: Leftover): string => core.getState(name);
