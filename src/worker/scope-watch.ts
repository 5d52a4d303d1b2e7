import type { RunContext } from '../commands/context.ts';
import { matchGlobs, matchScope } from '../settings/globs.ts';
import { listed } from '../verdict/reasons.ts';
import { REPORT_FILE } from '../workspace/capture/capture.ts';
import { shownPath } from '../workspace/changes.ts';
import type { Tree } from '../workspace/tree.ts';

const POLL_MS = 2000;

/** Warns while the worker runs. It asks git, since an edit made through a shell leaves no event. */
export async function watchScope(tree: Tree, { settings, progress }: RunContext) {
  if (settings.scope.length === 0) return { look() {}, async stop() {} };
  const [inScope, harmless] = [matchScope(settings.scope), matchGlobs([...settings.excludePaths, REPORT_FILE])];
  const known = new Set(await tree.pending());
  let scans = Promise.resolve();
  let queued = false;

  async function scan() {
    queued = false;
    const fresh = (await tree.pending()).filter((raw) => !known.has(raw));
    for (const raw of fresh) known.add(raw);
    const outside = fresh.map(shownPath).filter((file) => !inScope(file) && !harmless(file));
    if (outside.length > 0) progress.warn(`The worker changed files outside the scope: ${listed(outside)}.`);
  }
  function look() {
    if (!queued) scans = scans.then(scan).catch(() => {});
    queued = true;
  }
  const timer = setInterval(look, POLL_MS);
  return {
    look,
    stop() {
      clearInterval(timer);
      look();
      return scans;
    },
  };
}
