import path from 'node:path';

export const USUAL_CONFIG = '.github/codex-verdict.yml';

/** The config file from the repository's root. Under `none` it is still the one that later runs will read. */
export const configPathOf = (config: string | undefined): string =>
  config && config.toLowerCase() !== 'none' ? path.normalize(config) : USUAL_CONFIG;
