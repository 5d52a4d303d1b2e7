// Screenshots, traces and reports that the checks wrote, copied into the run folder.
import { lstatSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { RunContext } from '../commands/context.ts';
import { matchGlobs } from '../settings/globs.ts';
import { orElse } from '../system/or-else.ts';
import { shownPath } from '../workspace/changes.ts';
import type { Tree } from '../workspace/tree.ts';

const MOST_FILES = 200;
const MOST_BYTES = 50 * 2 ** 20;
/** A secret inside these is compressed, and so cannot be redacted. Playwright's HTML report holds an archive. */
const PACKED = /\.(?:zip|t?gz|html?)$/i;

/** Gives their places in the run folder. `name` sets one patch's files apart from another's. */
export async function keepFiles(context: RunContext, tree: Tree, name: string): Promise<string[]> {
  const { settings, out, redactor, progress } = context;
  if (settings.keepFiles.length === 0) return [];
  const givesSecrets = [...Object.values(context.env), ...Object.values(context.verifyEnv)].some(
    (value) => redactor.text(value) !== value,
  );
  const written = (await tree.list('--others', '--exclude=node_modules'))
    .map(shownPath)
    .filter(matchGlobs(settings.keepFiles));
  const kept: string[] = [];
  let [bytes, leftOut] = [0, 0];
  for (const file of written.filter((file) => !path.basename(file).startsWith('.'))) {
    const source = path.join(tree.dir, file);
    const stats = lstatSync(source, { throwIfNoEntry: false });
    const fits = stats?.isFile() && kept.length < MOST_FILES && bytes + stats.size <= MOST_BYTES;
    const content = fits && !(givesSecrets && PACKED.test(file)) ? orElse(() => readFileSync(source), null) : null;
    if (!content) {
      leftOut++;
      continue;
    }
    const place = path.join('logs', 'files', name, redactor.text(file));
    mkdirSync(path.dirname(path.join(out, place)), { recursive: true });
    writeFileSync(path.join(out, place), redactor.bytes(content));
    bytes += content.length;
    kept.push(place);
  }
  if (leftOut > 0) {
    progress.warn(
      `keep-files left out ${leftOut}: it takes ${MOST_FILES} plain files and 50 MiB, and no archive or HTML where the checks have a secret.`,
    );
  }
  return kept;
}
