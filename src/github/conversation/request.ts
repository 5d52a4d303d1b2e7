import { orElse } from '../../system/or-else.ts';
// What the words after /codex ask for.

/** The settings that a maintainer may add to from a comment. */
export const ALLOWANCES = ['allow-test-edits', 'known-failures'] as const;
export type Allowances = Partial<Record<(typeof ALLOWANCES)[number], string[]>>;

export interface Request {
  /** The request without its allowances. */
  words: string;
  allowances: Allowances;
}

const NAME = ALLOWANCES.join('|');
const VALUE = /"(?:[^"\\\n]|\\.)+"|`[^`\n]+`|[^\s,]+(?:,[^\s,]+)*/g;
const CODE_OR_QUOTE = /^(?:```|~~~)[\s\S]*?(?:^(?:```|~~~)|(?![\s\S]))|^>.*|`[^`\n]*`/;
const ALLOWANCE = new RegExp(
  `${CODE_OR_QUOTE.source}|(?<!\\S)(?:--(${NAME})[ =]|(${NAME})[:=]|^(${NAME}) ) *((?:${VALUE.source})(?:, +(?:${VALUE.source}))*)`,
  'gim',
);

const unquoted = (value: string): string =>
  value.startsWith('"') ? orElse(() => JSON.parse(value), value.replaceAll('"', '')) : value.replaceAll('`', '');

/** Takes out `allow-test-edits: a, b` and `--allow-test-edits a`, except from code and quotes. */
export function readRequest(request: string): Request {
  const allowances: Allowances = {};
  const words = request.replace(ALLOWANCE, (whole, flag, key, word, values: string | undefined) => {
    if (!values) return whole;
    const name = (flag ?? key ?? word).toLowerCase() as keyof Allowances;
    allowances[name] = [...(allowances[name] ?? []), ...(values.match(VALUE) ?? []).map(unquoted)];
    return '';
  });
  return { words: words.trim(), allowances };
}

/** `/codex merge` and the like, and not `/codex merge these two functions`. */
export function asksToMerge(words: string, targetBranch: string): boolean {
  const [clause = ''] = words.split(/\n|[.,:;!](?=\s|$)/, 1);
  const opening = clause.trim().toLowerCase();
  const branch = targetBranch.toLowerCase();
  return (
    ['merge', `merge ${branch}`, `merge in ${branch}`].includes(opening) ||
    /^(resolve|fix) (the )?(merge )?conflicts?$/.test(opening)
  );
}

export const asksToContinue = (words: string): boolean => /^continue(?![\w-])/i.test(words);

export const isBareContinue = (words: string): boolean => /^continue\W*$/i.test(words);

export const mentionsCi = (words: string): boolean =>
  /\b(ci|(red|failing|failed|broken|fix the) (checks?|build|jobs?|workflow|pipeline))\b/i.test(words);
