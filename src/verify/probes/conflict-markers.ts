// Does the patch leave the markers of a merge conflict, ours or the worker's own?

import * as z from 'zod/mini';
import { listed, type Place, placeSchema, reasonIf } from '../../verdict/reasons.ts';
import { isCode, isProse, isTestFile, isTestSupport } from '../../verdict/test-files.ts';
import { DIFF, shownPath, splitRecords } from '../../workspace/changes.ts';
import { MERGE_LABEL } from '../../workspace/merge.ts';
import { NOT_NEEDED, type Probe } from './probe.ts';

/** Git always labels a side, which tells its markers from a line of arrows. */
const MARKER = /^(<{7}|>{7}) [^ <>]/;
const FENCE = /^ {0,3}(```|~~~)/;

/** The numbers of the lines that are markers. Prose may show a conflict in a block of code. */
function markersIn(path: string, text: string): number[] {
  const showsConflicts = /\.(patch|diff|rej)$/.test(path) || (isTestSupport(path) && !isCode(path));
  let isQuoted = false;
  return text.split('\n').flatMap((line, index) => {
    if (isProse(path) && FENCE.test(line)) isQuoted = !isQuoted;
    // A test of a merge tool holds markers in its strings. Outside one, they would keep the test from loading.
    const isMeant = (isQuoted || showsConflicts || isTestFile(path)) && !line.includes(MERGE_LABEL);
    return MARKER.test(line) && !isMeant ? index + 1 : [];
  });
}

export const conflictMarkers: Probe<Place[]> = {
  name: 'conflict-markers',
  schema: z.array(placeSchema),

  async observe({ context: { store, base } }, { tree, changed }) {
    const isSuspect = ({ text, isDeleted, change }: (typeof changed)[number]) =>
      !isDeleted && change.additions !== null && (!text || /^(<{7}|>{7}) /m.test(text.after));
    if (!changed.some(isSuspect)) return NOT_NEEDED;
    const args = [...DIFF, '-z', '-M', '--name-only', '--diff-filter=d', `-G${MARKER.source}`, base, tree];
    const touched = new Set(splitRecords((await store.git(args)).stdout).map(shownPath));
    const places: Place[] = [];
    for (const { path, oldPath } of changed.filter((file) => touched.has(file.path))) {
      const markers = async (side: string, file: string) => markersIn(path, `${(await store.read(side, file)) ?? ''}`);
      const [before, after] = await Promise.all([markers(base, oldPath), markers(tree, path)]);
      if (after.length > before.length) places.push({ path, line: after[0] });
    }
    return places;
  },

  findings: (at) =>
    reasonIf(at.length, 'conflicts-remain', `Conflict markers remain in ${listed(at.map(({ path }) => path))}.`, at),
};
