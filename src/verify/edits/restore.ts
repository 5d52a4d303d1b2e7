// Puts parts of a base file back into its patched version.
import { isDeepStrictEqual } from 'node:util';
import * as toml from 'smol-toml';
import * as yaml from 'yaml';

type Table = Record<string, unknown>;

const isTable = (value: unknown): value is Table => typeof value === 'object' && value !== null;
const valueAt = (table: unknown, path: string[]) =>
  path.reduce((value, key) => (isTable(value) && Object.hasOwn(value, key) ? value[key] : undefined), table);

function withValue(table: unknown, [key = '', ...rest]: string[], value: unknown): Table {
  const inner = rest.length > 0 ? withValue(valueAt(table, [key]), rest, value) : value;
  const copy = { ...(isTable(table) ? table : {}), [key]: inner };
  if (inner === undefined) delete copy[key];
  return copy;
}

function formatOf(path: string): { parse(text: string): unknown; print(value: unknown): string } | null {
  if (path.endsWith('.json')) {
    return {
      parse: (text) => JSON.parse(text.replace(/^\uFEFF/, '') || '{}'),
      print: (value) => `${JSON.stringify(value, null, 2)}\n`,
    };
  }
  if (path.endsWith('.toml')) {
    return {
      parse: (text) => toml.parse(text, { integersAsBigInt: true }),
      print: (value) => `${toml.stringify(value, { numbersAsFloat: true })}\n`,
    };
  }
  return /\.ya?ml$/.test(path)
    ? { parse: (text) => yaml.parse(text, { logLevel: 'error' }), print: yaml.stringify }
    : null;
}

/** Gives the patched text where those parts were at most reformatted. A file that cannot be parsed goes back whole. */
export function restore(path: string, base: string | null, patched: string, keys: string[][] | 'all'): string | null {
  if (keys !== 'all' && path.endsWith('.cfg')) return restoreSections(base, patched, keys.flat());
  const format = formatOf(path);
  if (!format) return base;
  try {
    const [before, after] = [format.parse(base ?? ''), format.parse(patched)];
    if (keys === 'all') return base !== null && isDeepStrictEqual(before, after) ? patched : base;
    const changed = keys.filter((key) => !isDeepStrictEqual(valueAt(before, key), valueAt(after, key)));
    if (changed.length === 0) return patched;
    return format.print(changed.reduce((table, key) => withValue(table, key, valueAt(before, key)), after));
  } catch {
    return base;
  }
}

/** For INI files: the sections of these tools, such as `[tool:pytest]` and `[mypy-requests.*]`. */
function restoreSections(base: string | null, patched: string, tools: string[]): string {
  const sections = (text: string) => text.split(/^(?=\[)/m).map((section) => `${section.trimEnd()}\n\n`);
  const isGate = (section: string) => tools.includes(/^\[(?:tool:)?(\w+)/.exec(section)?.[1] ?? '');
  const old = sections(base ?? '').filter(isGate);
  if (isDeepStrictEqual(old, sections(patched).filter(isGate))) return patched;
  return [...sections(patched).filter((section) => !isGate(section)), ...old].join('');
}
