// Finds which of a list of patches cannot go in with those before them, in few rounds of checks.
import type { Together } from '../verdict/batch.ts';

export interface TaskPatch {
  id: string;
  files: string[];
}

export interface Failure {
  /** The tests or commands that fail. */
  names: string[];
  output: string;
}

export interface Trials<T extends TaskPatch> {
  /** The files in which the last patch conflicts with the others, merged in order. */
  conflicts(patches: T[]): Promise<string[]>;
  /** One round of their checks on their merge. Null when it is green. */
  check(patches: T[]): Promise<Failure | null>;
}

const idsOf = (patches: TaskPatch[]): string[] => patches.map(({ id }) => id);

/** The patches that merge in order, and a clash for each of the rest. */
async function mergeable<T extends TaskPatch>(patches: T[], trials: Trials<T>) {
  const [merged, clashes]: [T[], Together['clashes']] = [[], []];
  for (const patch of patches) {
    const evidence = await trials.conflicts([...merged, patch]);
    const rivals = merged.filter(({ files }) => files.some((file) => evidence.includes(file)));
    if (evidence.length === 0) merged.push(patch);
    else clashes.push({ task: patch.id, with: idsOf(rivals.length ? rivals : merged), why: 'conflict', evidence });
  }
  return { merged, clashes };
}

/** Those that share a file with the culprit, or whose files the failure mentions, come first. */
function likeliestFirst<T extends TaskPatch>(earlier: T[], culprit: TaskPatch, { names, output }: Failure) {
  const words = new Set([...names, output].join(' ').split(/[^\w-]+/));
  const stemOf = (file: string) => /([^/.]+)[^/]*$/.exec(file)?.[1] ?? '';
  const score = ({ files }: TaskPatch) =>
    files.filter((file) => culprit.files.includes(file) || words.has(stemOf(file))).length;
  return { ranked: earlier.toSorted((a, b) => score(b) - score(a)), hinted: earlier.some(score) };
}

/** Each clash takes at most log2(n) + 2 rounds. `found` is filled in as it goes, so that a time limit loses nothing. */
export async function searchClashes<T extends TaskPatch>(patches: T[], trials: Trials<T>, found: Together) {
  const check = (some: T[]) => {
    found.rounds++;
    return trials.check(some);
  };
  const red: Together['clashes'] = [];
  const inOrder = (some: T[]) => patches.filter((patch) => some.includes(patch));
  // One patch alone has passed already.
  let green = 1;
  for (let left = patches; ; ) {
    const { merged, clashes } = await mergeable(left, trials);
    const all = [...red, ...clashes];
    found.clashes = patches.flatMap(({ id }) => all.filter(({ task }) => task === id));
    let failure = merged.length > green ? await check(merged) : null;
    if (!failure) {
      found.safe = idsOf(merged);
      return;
    }

    const lastRound = found.rounds + Math.ceil(Math.log2(patches.length)) + 1;
    let end = merged.length;
    while (end - green > 1) {
      const middle = Math.floor((green + end) / 2);
      const result = await check(merged.slice(0, middle));
      if (result) [end, failure] = [middle, result];
      else [green, found.safe] = [middle, idsOf(merged.slice(0, middle))];
    }
    const culprit = merged[green] as T;
    const likely = likeliestFirst(merged.slice(0, green), culprit, failure);
    let rivals = likely.ranked;
    for (
      let size = likely.hinted ? 1 : rivals.length >> 1;
      rivals.length > 1 && found.rounds < lastRound;
      size = rivals.length >> 1
    ) {
      const some = [...inOrder(rivals.slice(0, size)), culprit];
      const stillMerges = (await mergeable(some, trials)).clashes.length === 0;
      // When the first part is green with the culprit, the rest is taken to hold the cause.
      rivals = stillMerges && (await check(some)) ? rivals.slice(0, size) : rivals.slice(size);
    }
    red.push({ task: culprit.id, with: idsOf(inOrder(rivals)), why: 'checks-failed', evidence: failure.names });
    left = left.filter((patch) => patch !== culprit);
  }
}
