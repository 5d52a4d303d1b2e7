// Comments and annotations that tell a checker to look away. The pattern is broad, since a run without them decides.
import type { Suppression } from '../../verdict/measurements.ts';
import type { ChangedFile } from './changed-files.ts';
import { gainedLines } from './source-text.ts';

const DIRECTIVE =
  /(?<=(?:\/\/|\/\*|#|<!--|--) {0,4})(?:@?[\w/-]{1,30}[-: ] ?(?:disable|ignore|nocheck|expect-error|suppress|skip|off\b|allow|no ?cover|noqa)|no(?:qa|lint|sec|sonar)|pyright: ?\w+ ?=|\$FlowFixMe|:nocov:)/gi;
const ANNOTATION =
  /#!?\[(?:allow|expect)\([^\]]{0,500}\]|@(?:file:)?Suppress\w*\([^)]{0,500}\)|#pragma .{0,30}(?:disable|ignored).*/g;
/** Every rule of a checker, for all of a file. */
const WHOLE_FILE =
  /^\s*(?:\/\/|\/\*|#)\s*(?:@ts-nocheck|(?:es|ox|style|ts)lint[-:]disable\s*(?:\*\/|--)|biome-ignore-all lint:|deno-lint-ignore-file\s*$|(?:flake8|ruff): ?noqa\s*$|mypy: ?ignore-errors|pylint: ?(?:skip-file|disable=all)|rubocop:disable all|phpcs:ignoreFile|(?:istanbul|c8|v8) ignore file)|^# ?type: ?ignore\s*$|^#!\[allow\((?:warnings|clippy::all)\)/;
const ENABLES_AGAIN = /(?:lint[-:]|rubocop:)enable/;

const disarmed = (line: string): string => line.replace(ANNOTATION, '').replace(DIRECTIVE, 'note');

/** The suppressions that a file gains, and its text without them. Lines keep their numbers. */
export function findSuppressions({ path, text, isNew }: ChangedFile): { found: Suppression[]; content: string } {
  const found: Suppression[] = [];
  const gained = new Set(text ? gainedLines(text).filter((line) => line.length < 2000 && disarmed(line) !== line) : []);
  if (!text || gained.size === 0) return { found, content: '' };
  const oldLines = new Set(text.before.split('\n').map((line) => line.trim()));
  const lines = text.after.split('\n');
  const wasExempt = [...oldLines].some((line) => WHOLE_FILE.test(line));
  const content = lines.map((line, index) => {
    if (!gained.has(line.trimEnd())) return line;
    const code =
      line
        .replace(ANNOTATION, '')
        .replace(/(?:\/\/|\/\*|#|<!--).*/, '')
        .trim() || lines[index + 1]?.trim();
    const wholeFile = WHOLE_FILE.test(line) && !wasExempt && !ENABLES_AGAIN.test(text.after);
    const covers = wholeFile
      ? isNew
        ? 'new-file'
        : 'old-file'
      : !isNew && oldLines.has(code ?? '')
        ? 'old-code'
        : 'new-code';
    found.push({ path, line: index + 1, text: line.trim().slice(-200), covers });
    return disarmed(line);
  });
  return { found, content: content.join('\n') };
}
