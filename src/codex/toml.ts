export type Value = string | number | boolean | string[] | Table;
export interface Table {
  [key: string]: Value;
}

/** JSON's strings, numbers, booleans and arrays are valid TOML. */
function inline(value: Value): string {
  if (typeof value !== 'object' || Array.isArray(value)) return JSON.stringify(value);
  const pairs = Object.entries(value).map(([key, inner]) => `${JSON.stringify(key)}=${inline(inner)}`);
  return `{${pairs.join(',')}}`;
}

/** Codex's `-c` arguments. A top-level key may be a dotted path. */
export const overrides = (config: Table): string[] =>
  Object.entries(config).flatMap(([key, value]) => ['-c', `${key}=${inline(value)}`]);
