import { spawnSync } from 'node:child_process';

/** A test whose program is not installed is skipped, except under .ci/run, which installs them all. */
export const lacks = (program) => !process.env.EVERY_TOOL && spawnSync(program, ['--version']).status !== 0;
