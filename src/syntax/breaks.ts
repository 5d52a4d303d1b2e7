import type { Source } from './source.ts';

interface Edited {
  path: string;
  text: { after: string } | null;
  source: { before: Source; after: Source } | null;
}

/** The line at which a file that used to parse, or a new one, does not. */
export async function findBreak({ source }: Edited): Promise<number | null> {
  return source?.before.errorLine === null ? source.after.errorLine : null;
}
