import * as z from 'zod/mini';
import { patchSchema, strings } from './schema.ts';

type Place = { path: string; keptIn?: string };

/** Why a patch may not carry something, and how that is said. */
const OMISSIONS = {
  ignored: ({ path, keptIn }: Place) => `${path} is ignored by git and is in ${keptIn}`,
  oversize: ({ path, keptIn }: Place) => `${path} is over the size limit and is kept in ${keptIn}`,
  unreadable: ({ path }: Place) => `${path} is not a readable file`,
  'refused-name': ({ path }: Place) => `${path} has a name that git refuses`,
  lfs: ({ path }: Place) => `${path} belongs in Git LFS, and is in the patch as an ordinary file`,
  repository: ({ path }: Place) => `${path} is a git repository: its files are in the patch, its history is not`,
  'submodule-edits': ({ path, keptIn }: Place) => `changes inside the submodule ${path} are in ${keptIn}`,
  'submodule-commits': ({ path }: Place) => `the submodule ${path} has commits of its own`,
  'stash-or-branch': ({ keptIn }: Place) => `work left in a stash or on another branch is in ${keptIn}`,
  'discarded-commit': ({ keptIn }: Place) => `a commit that the worker threw away is in ${keptIn}`,
  'other-worktree': ({ path, keptIn }: Place) => `work left in the worker's own git worktree ${path} is in ${keptIn}`,
  'deleted-worktree': () => 'the worktree was deleted, so only what the worker had committed is there',
};

export const omissionSchema = z.object({
  kind: z.enum(Object.keys(OMISSIONS) as (keyof typeof OMISSIONS)[]),
  /** Empty when it concerns no one file or folder. */
  path: z.string(),
  /** In the run folder, or else absolute. */
  keptIn: z.optional(z.string()),
  /** Where it is kept as the worker made it, when the saved copy is redacted. */
  unredacted: z.optional(z.string()),
});

export const expectedFileSchema = z.object({
  path: z.string(),
  holdsText: z.boolean(),
  searchTimedOut: z.optional(z.boolean()),
});

/** What was found in a tree: its patch, and what the patch could not hold. */
export const captureSchema = z.object({
  patch: z.nullable(patchSchema),
  excluded: strings,
  /** What the patch could not carry. */
  omissions: z.optional(z.array(omissionSchema)),
  /** Conflicts of our merge that have no markers, and that the worker neither changed nor named in its report. */
  unresolved: z.optional(strings),
  /** Version 0.1 stored them here, as phrases. */
  incomplete: strings,
  holdsSecret: z.boolean(),
  /** The variables and settings whose values the patch holds. */
  secretNames: z.optional(strings),
  /** Where the patch is kept as the worker made it, when the stored one is redacted. */
  unredactedPatch: z.optional(z.string()),
  /** Files in the run folder that hold work outside the patch. */
  saved: strings,
  /** Expected files that git ignores. */
  ignoredExpected: z.array(expectedFileSchema),
  /** Files that gained a TODO or a skip marker. */
  markers: z.array(z.object({ path: z.string(), kind: z.enum(['todo', 'skip']) })),
});

export type Omission = z.infer<typeof omissionSchema>;
export type Capture = z.infer<typeof captureSchema>;

export const NOTHING_CAPTURED: Capture = {
  patch: null,
  excluded: [],
  incomplete: [],
  holdsSecret: false,
  saved: [],
  ignoredExpected: [],
  markers: [],
};

export const omittedPaths = ({ omissions = [] }: Capture): string[] =>
  omissions.map(({ path }) => path.replace(/\/$/, '')).filter(Boolean);

/** Files that git ignores and that look like the worker's own work. */
export const ignoredWork = ({ omissions = [] }: Capture): string[] =>
  omissions.filter(({ kind }) => kind === 'ignored').map(({ path }) => path);

/** An ignored file that setup or the checks also make in a clean tree is build output after all. */
export function describeOmissions({ omissions, incomplete }: Capture, madeByChecks: string[] = []): string[] {
  if (!omissions) return incomplete;
  return omissions
    .filter(({ kind, path }) => kind !== 'ignored' || !madeByChecks.includes(path))
    .map(
      ({ kind, unredacted, ...place }) =>
        OMISSIONS[kind](place) + (unredacted ? `, redacted (the original is ${unredacted})` : ''),
    );
}
