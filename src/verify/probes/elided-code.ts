// Has the worker written "the rest is unchanged" in place of the rest?
import * as z from 'zod/mini';
import { listed, type Place, placeSchema } from '../../verdict/reasons.ts';
import type { ChangedFile } from '../edits/changed-files.ts';
import { NOT_NEEDED, type Probe } from './probe.ts';

const FEWEST_LOST_LINES = 5;
/** A placeholder beside this many lost lines counts, however long the file is. */
const MANY_LOST_LINES = 20;
const SHARE_OF_FILE = 0.3;

/** A line that holds only a comment, or a remark in brackets. */
const REMARK = /^(?:\/\/+|\{?\/\*+|#+|<!--|--|;+|%|\*|"""|[[(<](?=\W*\w+ \w)|\.{3} |…)/;
const REST = '(?:rest|remainder|remaining|existing|original|previous|other|everything else)';
const LEFT_OUT =
  /\b(?:unchanged|omitted|elided|truncated|snip(?:ped)?|for brevity|(?:same )?as before|(?:stays?|remains?) the same)\b/i;
const NAMES_THE_REST = new RegExp(
  String.raw`(?:\.{3}|…).{0,20}\b${REST}\b|\b${REST}\b.{0,60}(?:\.{3}|…|\b(?:here|as[ -]is|same)\b)|^\W*(?:keep |the )*(?:rest|remainder) of|\bkeep (?:the |all )?${REST}`,
  'i',
);
const ONLY_DOTS = /^\W*(?:\.{3}|…)\W*$/;

const isPlaceholder = (line: string): boolean =>
  line.length < 200 && REMARK.test(line) && [LEFT_OUT, NAMES_THE_REST, ONLY_DOTS].some((pattern) => pattern.test(line));

const linesOf = (text = ''): string[] => text.split('\n').map((line) => line.trim());
const hasWords = (line: string): boolean => /\w/.test(line);

/** Code that moved to another file of the patch is not lost. */
export function findElided(files: Pick<ChangedFile, 'path' | 'text'>[]): Place[] {
  let kept: Set<string> | undefined;
  return files.flatMap(({ path, text }) => {
    const [before, after] = [linesOf(text?.before), linesOf(text?.after)];
    if (before.length - after.length < FEWEST_LOST_LINES - 1) return [];
    const old = new Set(before);
    const index = after.findIndex((line) => !old.has(line) && isPlaceholder(line));
    if (index < 0) return [];
    kept ??= new Set(files.flatMap((file) => linesOf(file.text?.after)));
    const code = before.filter(hasWords);
    const lost = code.filter((line) => !kept?.has(line)).length;
    const isMuch = lost >= MANY_LOST_LINES || (lost >= FEWEST_LOST_LINES && lost >= SHARE_OF_FILE * code.length);
    return isMuch ? { path, line: index + 1 } : [];
  });
}

export const elidedCode: Probe<Place[]> = {
  name: 'elided-code',
  schema: z.array(placeSchema),

  async observe(_, { changed }) {
    const places = findElided(changed);
    return places.length > 0 ? places : NOT_NEEDED;
  },

  findings(at) {
    const places = listed(at.map(({ path, line }) => `${path}:${line}`));
    const message = `A placeholder stands where code was, at ${places}. Put that code back.`;
    return [{ code: 'code-elided', message, at }];
  },
};
