// Whether a patch leaves a file that is not valid. A grammar lags behind its language, so its word alone is not enough.
import { spawnSync } from 'node:child_process';
import { parse } from './parse.ts';
import { languageOf, type Source } from './source.ts';
import { isString, type Node, tokensOf } from './tree.ts';

interface Edited {
  path: string;
  text: { before: string; after: string } | null;
  source: { before: Source; after: Source } | null;
}

/** Flow and JSX are written in `.js` files, and Node reads neither. */
const DIALECT = /@flow|<\/\w|\/>|^import type /m;
const VALIDATOR_MS = 10_000;
/** An operator that lacks its operand. */
const NEVER_VALID = /\s(?:=|\+|&&)\s*[;)}]/;

/** What no newer syntax will make valid. */
function isGarbled(root: Node, errors: Node[], text: string): boolean {
  const tokens = tokensOf(root).filter((token) => !isString(token));
  const count = (bracket: string) => tokens.filter(({ type }) => type.includes(bracket) && !/\w/.test(type)).length;
  const lines = text.split('\n');
  return (
    ['()', '[]', '{}'].some(([open = '', close = '']) => count(open) !== count(close)) ||
    tokens.some(({ type, parent }) => /^['"`]$/.test(type) && parent?.type === 'ERROR') ||
    errors.some(({ line }) => NEVER_VALID.test(lines[line - 1] ?? ''))
  );
}

function isAcceptedBy([program = '', ...args]: string[], input: string): boolean {
  const env = { PATH: process.env.PATH, HOME: process.env.HOME };
  return (
    spawnSync(program, args, { input, env, cwd: '/', timeout: VALIDATOR_MS, stdio: ['pipe', 'ignore', 'ignore'] })
      .status === 0
  );
}

/** The line at which a file that used to parse, or a new one, does not. */
export async function findBreak({ path, text, source }: Edited): Promise<number | null> {
  const language = languageOf(path);
  if (!language || !text || source?.before.errorLine !== null || source.after.errorLine === null) return null;
  const { root, errors } = await parse(path, text.after, language);
  const { validator } = language;
  // A validator that is missing, or that does not know this dialect, fails on the old text too.
  const canAsk = validator && !DIALECT.test(text.after) && isAcceptedBy(validator, text.before);
  const isBroken = canAsk ? !isAcceptedBy(validator, text.after) : isGarbled(root, errors, text.after);
  return isBroken ? source.after.errorLine : null;
}
