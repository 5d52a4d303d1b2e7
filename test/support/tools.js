import { spawnSync } from 'node:child_process';

/** A test whose program is missing is skipped, unless .ci/run says that it has installed it. */
export const lacks = (program) =>
  !process.env.REQUIRED_TOOLS?.split(' ').includes(program) && spawnSync(program, ['--version']).status !== 0;
