// Lines that make a check look away. The patterns are broad, since a run without those lines decides.
import type { Suppression } from '../../verdict/measurements.ts';
import type { ChangedFile } from './changed-files.ts';
import { gainedLines, without } from './source-text.ts';

const DIRECTIVE =
  /(?<=(?:\/\/|\/\*|#|<!--|--) {0,4})(?:@?[\w/-]{1,30}(?:-|: ?)(?:disable|ignore|nocheck|expect-error|suppress|skip|off\b|allow|no ?cover|noqa)|\w{1,30} (?:ignore (?=next|if|else|file|start)|disable(?==| once))|no(?:qa|lint|sec|sonar)|pyright: ?\w+ ?=|\$FlowFixMe|:nocov:)/gi;
const ANNOTATION =
  /#!?\[(?:allow|expect)\([^\]]{0,500}\]|@(?:file:)?Suppress\w*\([^)]{0,500}\)|#pragma .{0,30}(?:disable|ignored).*/g;
/** Every rule of a checker, for all of a file. */
const WHOLE_FILE =
  /^\s*(?:\/\/|\/\*|#)\s*(?:@ts-nocheck|(?:es|ox|style|ts)lint[-:]disable\s*(?:\*\/|--)|biome-ignore-all lint:|deno-lint-ignore-file\s*$|(?:flake8|ruff): ?noqa\s*$|mypy: ?ignore-errors|pylint: ?(?:skip-file|disable=all)|rubocop:disable all|phpcs:ignoreFile|(?:istanbul|c8|v8) ignore file)|^# ?type: ?ignore\s*$|^#!\[allow\((?:warnings|clippy::all)\)/;
const ENABLES_AGAIN = /(?:lint[-:]|rubocop:)enable/;

/** Ends the process with success as soon as the file is loaded. */
const EARLY_EXIT = /^(?:import \w+; ?)?(?:process\.exit|os\._exit|sys\.exit|exit!?|quit)\(0?\)/;
const LOADED_BY_TESTS = /\.(?:[cm]?[jt]s|py|rb|php)$/;

const codeOf = (line: string): string =>
  line
    .replace(ANNOTATION, '')
    .replace(/(?:\/\/|\/\*|#|<!--).*/, '')
    .trim();

/** The suppressions that a file gains, and its text without them. Lines keep their numbers. */
export function findSuppressions({ path, text, isNew }: ChangedFile): { found: Suppression[]; content: string } {
  const exits = (line: string) => LOADED_BY_TESTS.test(path) && EARLY_EXIT.test(line);
  const disarmed = (line: string) => (exits(line) ? '' : line.replace(ANNOTATION, '').replace(DIRECTIVE, 'note'));
  const found: Suppression[] = [];
  const gained = new Set(text ? gainedLines(text).filter((line) => line.length < 2000 && disarmed(line) !== line) : []);
  if (!text || gained.size === 0) return { found, content: '' };
  const [oldLines, lines] = [text.before.split('\n'), text.after.split('\n')];
  const newCode = new Set(without(lines.map(codeOf), oldLines.map(codeOf)));
  const wasChecked = !oldLines.some((line) => WHOLE_FILE.test(line)) && !ENABLES_AGAIN.test(text.after);

  function coverOf(line: string, index: number): Suppression['covers'] {
    if (exits(line)) return 'exit';
    if (wasChecked && WHOLE_FILE.test(line)) return isNew ? 'new-file' : 'old-file';
    const code = lines
      .slice(index, index + 10)
      .map(codeOf)
      .find(Boolean);
    return code === undefined || newCode.has(code) ? 'new-code' : 'old-code';
  }
  const content = lines.map((line, index) => {
    if (!gained.has(line.trimEnd())) return line;
    found.push({ path, line: index + 1, text: line.trim().slice(-200), covers: coverOf(line, index) });
    return disarmed(line);
  });
  return { found, content: content.join('\n') };
}
