// The part of a check's output that is quoted to people and to the next worker.
import { stripVTControlCharacters } from 'node:util';

const TAIL_LENGTH = 4000;
/** A cause within this many characters of the end is seen at a glance. */
const NEAR_THE_END = 500;
const MOST_CAUSES = 3;
const LONGEST_CAUSE = 300;

const FAILED_IMPORT = new RegExp(
  [
    'Cannot find (?:module|package) [\'"]|does not provide an export named|Failed to (?:resolve import|load url) ',
    '(?:ModuleNotFound|Import)Error: \\S|Original error was: ',
    'cannot load such file -- ',
    'no required module provides package |error\\[E04(?:32|63)\\]: |error: package \\S+ does not exist',
    'Failed opening required ',
  ].join('|'),
  'g',
);

/** A runner follows a failed import with stack traces, hints and other tests, which push its cause out of the tail. */
export function withFailedImports(tail: string, log: string): string {
  const text = stripVTControlCharacters(log);
  const causes = new Set<string>();
  for (const { index } of text.matchAll(FAILED_IMPORT)) {
    const before = text.slice(Math.max(0, index - 100), index).replace(/.*\n/s, '');
    causes.add(`${before}${text.slice(index, index + LONGEST_CAUSE).split('\n')[0]}`.trim());
    if (causes.size === MOST_CAUSES) break;
  }
  const shown = stripVTControlCharacters(tail).slice(-NEAR_THE_END);
  const hidden = [...causes].filter((cause) => !shown.includes(cause));
  if (hidden.length === 0) return tail;
  return `${tail.trimEnd()}\n\n[Earlier in the output:]\n${hidden.join('\n')}\n`.slice(-TAIL_LENGTH);
}

/** The end of the output without the added lines, which would push the failures out of it. Empty if none are added. */
export class Tail {
  private kept = '';

  constructor(private readonly added: RegExp[]) {}

  add(line: string): void {
    if (this.added.length === 0) return;
    const plain = stripVTControlCharacters(line);
    if (!this.added.some((pattern) => pattern.test(plain))) this.kept += `${line}\n`;
    if (this.kept.length > 4 * TAIL_LENGTH) this.kept = this.text();
  }

  text(): string {
    return this.kept.slice(-TAIL_LENGTH);
  }
}
