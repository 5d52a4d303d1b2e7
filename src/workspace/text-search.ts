import { Script } from 'node:vm';

const LONGEST_SEARCH_MS = 2000;

/**
 * Searches files for `expect-text`. Some patterns backtrack for hours, and only a script's timeout can interrupt one.
 * After one timeout, no further file is searched.
 */
export function textSearch(pattern: string | undefined) {
  let timedOut = false;
  return (content: Buffer): { holdsText: boolean; searchTimedOut?: boolean } => {
    if (pattern === undefined) return { holdsText: true };
    const globals = { pattern: new RegExp(pattern, 'm'), text: new TextDecoder().decode(content) };
    try {
      const options = { timeout: LONGEST_SEARCH_MS };
      if (!timedOut) return { holdsText: new Script('pattern.test(text)').runInNewContext(globals, options) };
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
      timedOut = true;
    }
    return { holdsText: false, searchTimedOut: true };
  };
}
