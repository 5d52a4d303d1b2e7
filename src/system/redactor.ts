export const REDACTED = '[redacted]';

/** Anything shorter is a placeholder such as "dummy", and hiding it would garble honest text. */
const SHORTEST_SECRET = 8;
const SHORTEST_LINE = 16;

/** A value, with the name of its variable or setting where that is known. */
export type Secret = string | { name: string; value: string };

export const secretValue = (secret: Secret): string => (typeof secret === 'string' ? secret : secret.value);

/** A password such as "postgres", which honest code, paths and ids also hold. */
export const isPlainWord = (needle: string): boolean => /^[a-z]{1,11}$/.test(needle);

/** A plain word counts only where it is no part of a longer name. */
const patternOf = (needle: string): string | RegExp =>
  isPlainWord(needle) ? new RegExp(`(?<![\\w/-]|\\w\\.)${needle}(?![\\w/-]|\\.\\w)`, 'g') : needle;

/** The forms in which a secret shows up. One of several lines is looked for line by line, as diffs and logs split it. */
export function needlesOf(secret: string): string[] {
  const lines = secret.split(/\r?\n/).map((line) => line.trim());
  const parts = lines.filter(Boolean);
  const telling =
    parts.length === 1
      ? parts.filter((part) => part.length >= SHORTEST_SECRET)
      : parts.filter((part) => part.length >= SHORTEST_LINE && !part.startsWith('-----'));
  return [...new Set(telling.flatMap((part) => [part, JSON.stringify(part).slice(1, -1)]))];
}

export class Redactor {
  readonly needles: string[];
  private readonly byteNeedles: Buffer[];

  constructor(private readonly secrets: Secret[]) {
    this.needles = [...new Set(secrets.map(secretValue).flatMap(needlesOf))].sort((a, b) => b.length - a.length);
    this.byteNeedles = this.needles.map((needle) => Buffer.from(needle));
  }

  /** The names of the secrets that these needles belong to. */
  namesOf(needles: string[]): string[] {
    const named = this.secrets.filter((secret) => typeof secret !== 'string');
    const found = named.filter(({ value }) => needlesOf(value).some((needle) => needles.includes(needle)));
    return [...new Set(found.map(({ name }) => name))];
  }

  text(text: string): string {
    return this.needles.reduce((clean, needle) => clean.replaceAll(patternOf(needle), REDACTED), text);
  }

  /** Every string in plain data. */
  data<T>(value: T): T {
    if (this.needles.length === 0) return value;
    return JSON.parse(JSON.stringify(value, (_key, item) => (typeof item === 'string' ? this.text(item) : item)));
  }

  bytes(bytes: Buffer): Buffer {
    return this.byteNeedles.reduce(
      (clean, needle) =>
        clean.includes(needle)
          ? Buffer.from(clean.toString('latin1').replaceAll(needle.toString('latin1'), REDACTED), 'latin1')
          : clean,
      bytes,
    );
  }

  /** For a stream, where a secret may straddle two chunks. No needle spans lines, so only the last line is held back. */
  chunks() {
    const longest = Math.max(0, ...this.byteNeedles.map((needle) => needle.length));
    let held: Buffer = Buffer.alloc(0);
    return {
      push: (chunk: Buffer) => {
        const clean = this.bytes(held.length ? Buffer.concat([held, chunk]) : chunk);
        const cut = Math.max(clean.length - longest, clean.lastIndexOf(10) + 1);
        held = clean.subarray(cut);
        return clean.subarray(0, cut);
      },
      flush: () => held,
    };
  }
}
