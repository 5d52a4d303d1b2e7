// Whether a patch leaves a file that is not valid. A grammar lags behind its language, so its word alone is not enough.

import { spawnSync } from 'node:child_process';
import { type Language, languageOf } from './languages.ts';
import { parse } from './parse.ts';
import type { SourceCode } from './source.ts';
import { isString, type Node, tokensOf } from './tree.ts';

interface Edited {
  path: string;
  text: { before: string; after: string } | null;
  source: { before: SourceCode; after: SourceCode } | null;
}

/** Flow and JSX are written in `.js` files, and Node reads neither. */
const DIALECT = /@flow|<\/\w|\/>|^import type /m;
const VALIDATOR_MS = 10_000;
/** An operator that lacks its operand. */
const NEVER_VALID = /\s(?:=|\+|&&)\s*[;)}]/;

function isUnbalanced(root: Node): boolean {
  const signs = tokensOf(root).filter((token) => !isString(token) && !/\w/.test(token.type));
  const count = (bracket: string) => signs.filter(({ type }) => type.includes(bracket)).length;
  return ['()', '[]', '{}'].some(([open = '', close = '']) => count(open) !== count(close));
}

const isOpenQuote = ({ type, parent }: Node): boolean => /^['"`]$/.test(type) && parent?.type === 'ERROR';

/** What no newer syntax will make valid. A grammar that is lost can misread tokens, so the rough reader must agree. */
async function isGarbled(path: string, text: string, language: Language): Promise<boolean> {
  const [{ root, errors }, rough] = [await parse(path, text, language), await parse(path, text)];
  const lines = text.split('\n');
  return (
    (isUnbalanced(root) && isUnbalanced(rough.root)) ||
    (tokensOf(root).some(isOpenQuote) && tokensOf(rough.root).some(({ type }) => /^['"`]$/.test(type))) ||
    errors.some(({ line }) => NEVER_VALID.test(lines[line - 1] ?? ''))
  );
}

function isAcceptedBy([program = '', ...args]: string[], input: string): boolean {
  const env = { PATH: process.env.PATH, HOME: process.env.HOME };
  const options = { input, env, cwd: '/', timeout: VALIDATOR_MS };
  return spawnSync(program, args, { ...options, stdio: ['pipe', 'ignore', 'ignore'] }).status === 0;
}

/** The line at which a file that used to parse, or a new one, does not. */
export async function findBreak({ path, text, source }: Edited): Promise<number | null> {
  const language = languageOf(path);
  if (!language || !text || source?.before.errorLine !== null || source.after.errorLine === null) return null;
  const { validator } = language;
  // A validator that is missing, or that does not know this dialect, fails on the old text too.
  const canAsk = validator && !DIALECT.test(text.after) && isAcceptedBy(validator, text.before);
  const isBroken = canAsk ? !isAcceptedBy(validator, text.after) : await isGarbled(path, text.after, language);
  return isBroken ? source.after.errorLine : null;
}
