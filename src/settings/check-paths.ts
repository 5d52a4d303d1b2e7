// `{ run, paths }` items of `verify`. Layers, saved settings and job plans hold only text, so the globs travel as a
// comment line above their command.
import { commandLines } from './command-lines.ts';

const MARK = '#codex-verdict-paths ';

/** The lines of `verify` for commands that run only when the patch touches `globs`. */
export const onlyForPaths = (run: string, globs: string[]): string =>
  commandLines(run)
    .map((command) => `${MARK}${globs.join('\t')}\n${command}`)
    .join('\n');

/** The globs of each check that has some. A check that is also listed without any always runs. */
export function checkPathsIn(verify: string): Map<string, string[]> {
  const [first = '', ...marked] = verify.split(new RegExp(`^${MARK}`, 'm'));
  const always = commandLines(first);
  const paths = new Map<string, string[]>();
  for (const part of marked) {
    const [globs = '', ...lines] = part.split('\n');
    const [command = '', ...others] = commandLines(lines.join('\n'));
    paths.set(command, [...(paths.get(command) ?? []), ...globs.split('\t')]);
    always.push(...others);
  }
  for (const command of always) paths.delete(command);
  return paths;
}
