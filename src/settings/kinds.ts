import ms from 'ms';
import { checkProblem, commandLines } from './command-lines.ts';

/** How one setting's text becomes its value. `read` throws an Error whose message says what would be accepted. */
export interface Kind<T> {
  shape: 'text' | 'list' | 'boolean' | 'integer' | 'duration';
  choices?: readonly string[];
  read(text: string): T;
}

const LONGEST_TIMER_MS = 2 ** 31 - 1;

function refuse(message: string): never {
  throw new Error(message);
}

const linesOf = (text: string): string[] =>
  text
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);

/** Commas inside braces belong to a glob, as in `*.{js,ts}`. */
const wordsOf = (text: string): string[] => linesOf(text.replace(/\{[^{}\n]*\}|,/g, (m) => (m === ',' ? '\n' : m)));

export const text: Kind<string> = { shape: 'text', read: (value) => value };
export const lines: Kind<string[]> = { shape: 'list', read: linesOf };
export const words: Kind<string[]> = { shape: 'list', read: wordsOf };

export const commands: Kind<string[]> = { shape: 'list', read: commandLines };

/** Commands that each stand alone and can fail. */
export const checks: Kind<string[]> = {
  shape: 'list',
  read: (value) =>
    commandLines(value).map((line) => {
      const problem = checkProblem(line);
      return problem ? refuse(`"${line}" ${problem}`) : line;
    }),
};

const insideRepository = (path: string): string =>
  /^!?\/|(^|\/)\.\.(\/|$)/.test(path)
    ? refuse(`"${path}" is not relative to the repository's root. Write it without a leading / or any ..`)
    : path;

export const globs: Kind<string[]> = { shape: 'list', read: (value) => wordsOf(value).map(insideRepository) };

export const folder: Kind<string> = {
  shape: 'text',
  read: (value) => insideRepository(value).replace(/^(\.\/)+|\/+$/g, '') || '.',
};

export const variables: Kind<string[]> = {
  shape: 'list',
  read: (value) =>
    commandLines(value).map((line, index) =>
      /^[A-Za-z_]\w*(=|$)/.test(line) ? line : refuse(`line ${index + 1} must be NAME=value, or a bare NAME`),
    ),
};

export const boolean: Kind<boolean> = {
  shape: 'boolean',
  read: (value) => (/^(true|false)$/i.test(value) ? /true/i.test(value) : refuse(`"${value}" must be true or false`)),
};

export const integer = (least: number, most = Number.MAX_SAFE_INTEGER): Kind<number> => ({
  shape: 'integer',
  read: (value) => {
    const range = most === Number.MAX_SAFE_INTEGER ? `of at least ${least}` : `from ${least} to ${most}`;
    const number = /^\d[\d_]*$/.test(value) ? Number(value.replaceAll('_', '')) : Number.NaN;
    return number >= least && number <= most ? number : refuse(`"${value}" must be a whole number ${range}`);
  },
});

/** In milliseconds. */
export const anyDuration: Kind<number> = {
  shape: 'duration',
  read: (value) => {
    const length = /^.{0,50}[a-z]$/i.test(value) ? ms(value as ms.StringValue) : 0;
    return length > 0 ? length : refuse(`"${value}" must be a length of time with its unit, such as 90s, 30m or 2h`);
  },
};

/** One that a timer can hold. */
export const duration: Kind<number> = {
  shape: 'duration',
  read: (value) =>
    anyDuration.read(value) <= LONGEST_TIMER_MS ? anyDuration.read(value) : refuse(`"${value}" must be at most 24d`),
};

export const oneOf = <const T extends string>(choices: readonly T[]): Kind<T> => ({
  shape: 'text',
  choices,
  read: (value) =>
    choices.find((choice) => choice === value.toLowerCase()) ??
    refuse(`"${value}" must be one of ${choices.join(', ')}`),
});

/** `none` is the empty list, since an empty input means the default. */
export const someOf = <const T extends string>(choices: readonly T[]): Kind<T[]> => ({
  shape: 'list',
  choices,
  read: (value) => (value.toLowerCase() === 'none' ? [] : wordsOf(value).map(oneOf(choices).read)),
});

export const matching = (pattern: RegExp, expected: string): Kind<string> => ({
  shape: 'text',
  read: (value) => (pattern.test(value) ? value : refuse(`"${value}" must be ${expected}`)),
});

export const regularExpression: Kind<string> = {
  shape: 'text',
  read: (value) => {
    try {
      RegExp(value);
      return value;
    } catch {
      return refuse(`"${value}" is not a regular expression. Put \\ before each of ()[]*+? that is meant literally`);
    }
  },
};

export const branchName = matching(
  /^(?![-/.])(?!.*(\.\.|\/\/|\/\.|@\{|\.lock(\/|$)|[./]$))[^\s~^:?*[\\\p{Cc}]{1,240}$/u,
  'a name that git accepts for a branch, such as codex/fix-login',
);
