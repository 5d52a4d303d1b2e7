// What a page knows beyond its verdict, and the links that this allows.
import type { Place } from '../verdict/reasons.ts';
import type { Verdict } from '../verdict/schema.ts';
import { code, link, singleLine } from './markdown.ts';

export interface SummaryLinks {
  runUrl?: string | null;
  artifact?: { name: string; url?: string | null };
  /** The text of diff.patch, shown when it was not pushed. */
  patchText?: string | null;
  /** The page lies in the run folder, beside the files that it names. */
  inRunFolder?: boolean;
  /** The pull request's commit that the verdict vouches for. By default the one that was delivered. */
  head?: string;
  /** The repository's web address. */
  repoUrl?: string;
  /** What a comment begins with, where one would be heard. */
  commentPrefix?: string;
  /** Approving reviews are heard here. */
  mayAccept?: boolean;
  /** The login of the person whose review accepted the work. */
  acceptedBy?: string;
  /** The text of the repository's pull request template. */
  template?: string | null;
  /** The review threads that the work was about, and that stay unresolved. */
  openThreads?: (Place & { url: string })[];
  /** Whoever asked for the work. */
  coAuthor?: { name: string; email: string };
}

export const headOf = ({ delivery }: Verdict, { head }: SummaryLinks): string | null =>
  head ?? delivery?.commit ?? null;

const inAddress = (path: string): string =>
  singleLine(path, 500)
    .split('/')
    .map((name) => encodeURIComponent(name).replaceAll('(', '%28').replaceAll(')', '%29'))
    .join('/');

export const commitLink = (sha: string, { repoUrl }: SummaryLinks): string =>
  link(code(sha.slice(0, 7)), repoUrl && `${repoUrl}/commit/${sha}`);

export const placeInWords = ({ path, line }: Place): string => (line ? `${path}:${line}` : path);

/** Leads to the line where the patch is on the forge. A path that climbs out of the tree leads nowhere. */
export function placeLink(place: Place, verdict: Verdict, links: SummaryLinks): string {
  const head = headOf(verdict, links);
  const isDeleted = verdict.patch?.files.some(({ path, status }) => path === place.path && status === 'deleted');
  const isThere = head && links.repoUrl && !isDeleted && !place.path.split('/').includes('..');
  const url = `${links.repoUrl}/blob/${head}/${inAddress(place.path)}${place.line ? `#L${place.line}` : ''}`;
  return link(code(placeInWords(place)), isThere ? url : null);
}

/** A file of the run folder. On a forge it leads to the artifact, since a file inside one has no address. */
export const fileLink = (path: string, { inRunFolder, artifact }: SummaryLinks): string =>
  inRunFolder ? `[${code(path)}](./${inAddress(path)})` : link(code(path), artifact?.url);

export const runFolderLink = ({ artifact }: SummaryLinks): string =>
  artifact ? `the artifact ${link(code(artifact.name), artifact.url)}` : 'the run folder';
