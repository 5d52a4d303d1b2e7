import { spawnSync } from 'node:child_process';

/** A test whose program is missing is skipped, except in .ci/run. */
export const lacks = (program) => !process.env.REQUIRE_TOOLS && spawnSync(program, ['--version']).status !== 0;
