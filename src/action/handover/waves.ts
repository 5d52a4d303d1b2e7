import { MOST_TASKS } from '../../settings/file/task-keys.ts';

/** GitHub's limit on the jobs of one matrix. */
export const WAVE_SIZE = 256;
export const MOST_WAVES = Math.ceil(MOST_TASKS / WAVE_SIZE);

export const inWaves = (ids: string[]): string[][] =>
  Array.from({ length: Math.ceil(ids.length / WAVE_SIZE) }, (_, wave) =>
    ids.slice(wave * WAVE_SIZE, (wave + 1) * WAVE_SIZE),
  );
