// The packages that a patch adds to a manifest. A new version of an old one is not among them; a new source is.

import { basename } from 'node:path';
import { isMapping } from '../system/collections.ts';
import type { FileChange } from '../verdict/schema.ts';
import type { Store } from './store.ts';

type Reader = (text: string) => string[] | Promise<string[]>;

/** Stands for the packages of a manifest that does not parse, since it may hold any. */
const UNREADABLE = '(unreadable manifest)';

/** The values under every key that matches, at any depth. */
function sectionsOf(value: unknown, key: RegExp): unknown[] {
  if (!isMapping(value)) return [];
  return Object.entries(value).flatMap(([name, inner]) => (key.test(name) ? [inner] : sectionsOf(inner, key)));
}

/** `name: version`, where the version may say that it comes from elsewhere, or from this repository. */
function namesIn(section: unknown): string[] {
  return Object.entries(isMapping(section) ? section : {}).flatMap(([name, spec]) => {
    if (isMapping(spec) ? spec.path || spec.workspace : /^(workspace|file|link):/.test(`${spec}`)) return [];
    const source = isMapping(spec)
      ? (spec.git ?? spec.url ?? spec.package)
      : /^(?!catalog:)[^\s]*[:/][^@#\s]*/.exec(`${spec}`)?.[0];
    return source ? `${name} (${source})` : name;
  });
}

const requirementName = (line: string): string[] => {
  const [, name, url] =
    /^\s*(?:-e\s+)?([a-z\d][\w.+-]*(?::\/\/[^@#\s]+)?)(?:\[.*?\])?\s*(@\s*[^@#\s]+)?/i.exec(line) ?? [];
  return name ? [`${name.toLowerCase().replace(/[_.](?!.*\/)/g, '-')}${url ? ` ${url}` : ''}`] : [];
};

/** A list of requirements, groups of such lists, or Poetry's table. */
function pythonNames(section: unknown): string[] {
  if (Array.isArray(section)) return section.flatMap((line) => (typeof line === 'string' ? requirementName(line) : []));
  const groups = Object.values(isMapping(section) ? section : {});
  return groups.every(Array.isArray) ? groups.flatMap(pythonNames) : namesIn(section);
}

const inJson =
  (key: RegExp): Reader =>
  (text) =>
    sectionsOf(JSON.parse(text), key).flatMap(namesIn);
const inToml =
  (key: RegExp, read = namesIn): Reader =>
  async (text) =>
    sectionsOf((await import('smol-toml')).parse(text), key).flatMap(read);
const matches =
  (pattern: RegExp): Reader =>
  (text) =>
    [...text.matchAll(pattern)].map(([, ...parts]) => parts.join(':'));

const MANIFESTS: [RegExp, Reader][] = [
  [/^package\.json$/, inJson(/^(?:dev|peer|optional)?dependencies$/i)],
  [/^composer\.json$/, inJson(/^require(?:-dev)?$/)],
  [/^deno\.json$/, inJson(/^imports$/)],
  [/^Cargo\.toml$/, inToml(/^(?:dev-|build-)?dependencies$/)],
  [
    /^(?:pyproject\.toml|Pipfile)$/,
    inToml(/dependencies$|^dependency-groups$|^requires$|^(?:dev-)?packages$/, pythonNames),
  ],
  [/^requirements.*\.(?:txt|in)$/, (text) => text.split('\n').flatMap(requirementName)],
  [/^go\.mod$/, matches(/^(?:require)?[ \t]+(\S+\.\S+) v\d/gm)],
  [/^Gemfile$|\.gemspec$/, matches(/^\s*(?:gem|\w+\.add_\w*dependency)[ (]+['"]([^'"]+)/gm)],
  [/^pom\.xml$/, matches(/<(?:dependency|plugin)>\s*<groupId>([^<]+)<\/groupId>\s*<artifactId>([^<]+)/g)],
  [/\.gradle(?:\.kts)?$|^libs\.versions\.toml$/, matches(/['"]([a-z][\w-]*\.[\w.-]+):([\w.-]+)/g)],
  [/\.(?:[cf]sproj|props)$/, matches(/<Package(?:Reference|Version)\s+Include="([^"]+)/g)],
];

export async function findNewDependencies(store: Pick<Store, 'read'>, base: string, tree: string, files: FileChange[]) {
  const found: { name: string; path: string }[] = [];
  for (const { path, from = path, status } of files) {
    const [, read] = MANIFESTS.find(([name]) => name.test(basename(path))) ?? [];
    if (!read || status === 'deleted') continue;
    const namesAt = async (side: string, file: string) => {
      const content = await store.read(side, file);
      return content ? read(new TextDecoder().decode(content)) : [];
    };
    const before = new Set(await namesAt(base, from).catch(() => []));
    const after = new Set(await namesAt(tree, path).catch(() => [UNREADABLE]));
    found.push(...[...after].filter((name) => !before.has(name)).map((name) => ({ name, path })));
  }
  return found;
}
