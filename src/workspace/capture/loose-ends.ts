// What earlier work left open, and every capture of this run has to account for. It lies in the store, for `recover`.
import path from 'node:path';
import * as z from 'zod/mini';
import { nullIfMissing, readText, writeJson } from '../../system/files.ts';
import { type Capture, type Omission, omissionSchema } from '../../verdict/capture.ts';
import { changedPaths, type RawPath, rawPath, shownPath } from '../changes.ts';
import { isSetAside } from '../merge.ts';
import type { Store } from '../store.ts';

const looseEndsSchema = z.object({
  /** Files of the starting commit that conflict, and hold no marker to show it. */
  conflicts: z.array(z.string()),
  omissions: z.array(omissionSchema),
  saved: z.array(z.string()),
});

export type LooseEnds = z.infer<typeof looseEndsSchema>;

const fileOf = (store: Store): string => path.join(store.dir, 'loose-ends.json');

export const keepLooseEnds = (store: Store, looseEnds: LooseEnds): void => writeJson(fileOf(store), looseEnds);

export async function readLooseEnds(store: Store): Promise<LooseEnds | null> {
  const text = await readText(fileOf(store)).catch(nullIfMissing);
  return text === null ? null : looseEndsSchema.parse(JSON.parse(text));
}

/** The capture with the loose ends that the worker has not tied up. */
export async function withLooseEnds(
  store: Store,
  capture: Capture,
  ends: LooseEnds,
  { start, result, isClaimed }: { start: string; result: string; isClaimed(raw: RawPath): boolean },
): Promise<Capture> {
  const changed = new Set((await changedPaths(store, start, result)).map(shownPath));
  const unresolved = ends.conflicts.filter(
    (file) => !changed.has(file) && (isSetAside(file) || !isClaimed(rawPath(file))),
  );

  const own = capture.omissions ?? [];
  const remains = ({ kind, path: file, keptIn }: Omission) => {
    if (own.some((other) => other.kind === kind && other.path === file && other.keptIn === keptIn)) return false;
    // A file in the wrong form is still in the patch. Work that was kept elsewhere is still missing from it.
    return (kind === 'lfs' || keptIn !== undefined) && !changed.has(file);
  };
  return {
    ...capture,
    omissions: [...own, ...ends.omissions.filter(remains)],
    saved: [...new Set([...capture.saved, ...ends.saved])],
    ...(unresolved.length > 0 && { unresolved }),
  };
}
