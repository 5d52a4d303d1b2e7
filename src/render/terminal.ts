import { stripVTControlCharacters } from 'node:util';

/**
 * Text that a terminal or the Actions runner will only show. The runner obeys `::name::` after leading space and
 * `##[name]` anywhere in a line.
 */
export function inert(text: string): string {
  return stripVTControlCharacters(text)
    .replace(/\r\n?|[\u0085\u2028\u2029]/g, '\n')
    .replace(/[^\P{Cc}\n\t]/gu, '')
    .replace(/^(\s*):(?=:)/gm, '$1: ')
    .replaceAll('##[', '## [');
}

export function oneLine(text: string, longest = 200): string {
  const line = inert(text.slice(0, longest * 4))
    .replace(/\s+/g, ' ')
    .trim();
  return line.length > longest ? `${line.slice(0, longest - 1)}…` : line;
}

export type Paint = (colour: 'red' | 'yellow' | 'green' | 'dim' | 'bold', text: string) => string;
