// Tells source that the worker wrote in an ignored place from build output, caches and installed dependencies.
import { existsSync, lstatSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { orElse } from '../../system/or-else.ts';
import { onDisk, type RawPath, rawPath, shownPath } from '../changes.ts';
import type { Tree } from '../tree.ts';
import { writtenAt } from './starting-point.ts';

/** More new files than this in one ignored folder were made by a tool. */
const MOST_HANDWRITTEN = 100;
const LARGEST_HANDWRITTEN_BYTES = 2 ** 20;

const INSTALLED =
  /(^|\/)(node_modules|bower_components|(site|context)-packages|__pycache__|[^/]+\.(egg|dist)-info|\.git)(\/|$)/;
/** Files by which a tool marks a folder as its own. */
const TOOL_MARKERS = ['CACHEDIR.TAG', 'pyvenv.cfg', 'CMakeCache.txt', 'conda-meta', '.git'];
/** Hidden folders, and names that mean output or scratch wherever they are. */
const OUTPUT_ANYWHERE = /(^|\/)(\.[^/]+|dist|_build|_site|_*generated_*|htmlcov|te?mp|scratch|vendor|Pods)\//;
/** Names that mean output beside a build file, and may well be source deeper down, as in src/commands/build. */
const OUTPUT_OF_A_PACKAGE =
  /^(build|out|output|target|obj|coverage|gen|deps|cache|esm?|cjs|umd|site|docs?|public|storybook-static|reports?|[\w-]+-(report|results))$/;
const BUILD_FILE =
  /^(package\.json|[tj]sconfig.*\.json|.*\.config\.\w+|(GNU)?[Mm]akefile|[Jj]ustfile|(build|gen|generate|codegen|gulpfile)(\.\w+)+|pyproject\.toml|setup\.(py|cfg)|Cargo\.toml|go\.mod|pom\.xml|CMakeLists\.txt|mix\.exs|.*\.csproj)$/;
const SOURCE =
  /\.([cm]?[jt]sx?|vue|svelte|astro|pyi?|rb|go|rs|java|kts?|scala|swift|[ch](pp|c)?|mm?|cs|fs|php|exs?|erl|hs|ml|clj|dart|lua|p[lm]|r|jl|zig|(ba)?sh|sql|proto|graphql|tf|s?css|less)$/i;
const COMPILED = /\.([cm]?js|d\.[cm]?ts|css)(\.map)?$/;
const COMPILES = /\.([cm]?tsx?|jsx|coffee|vue|svelte|s[ac]ss|less)$/;
const SAYS_GENERATED =
  /@generated|\b(auto-?|code |file (is |was |has been )?(automatically )?)generated\b|\bgenerated (by|from|with)\b|do not (edit|modify)|not be edited/i;

export interface IgnoredWorkRequest {
  tree: Tree;
  base: string;
  /** Whether the worker says that it wrote this file. */
  isClaimed(path: RawPath): boolean;
  /** Files changed up to this time are setup's. */
  sinceMs: number;
  leaveOut(path: RawPath): boolean;
}

const stemOf = (raw: RawPath): string => path.basename(raw).replace(/(?<=.)\..*/, '');

/** A claim may be decorated with quotes, line numbers or notes, and be absolute or relative to the working directory. */
export function claimMatcher(claims: string[], root: string, workingDirectory: string): (raw: RawPath) => boolean {
  const words = claims.flatMap((claim) => [claim, ...claim.split(/[\s`"'()[\]:,#]+/)]);
  const files = words.flatMap((word) => ['.', workingDirectory].map((from) => path.resolve(root, from, word)));
  const claimed = new Set(files.map((file) => rawPath(path.relative(root, file))));
  return (raw) => claimed.has(raw);
}

/** The regular files at or under `raw` that changed after setup, outside the folders of tools. */
function newFiles(request: IgnoredWorkRequest, raw: RawPath): RawPath[] {
  const at = (name = '') => onDisk(request.tree.dir, path.join(raw, name));
  if (INSTALLED.test(raw) || request.leaveOut(raw)) return [];
  try {
    const stats = lstatSync(at());
    if (!stats.isDirectory()) return stats.isFile() && writtenAt(stats) > request.sinceMs ? [raw] : [];
    if (TOOL_MARKERS.some((marker) => existsSync(at(marker)))) return [];
    return readdirSync(at(), 'latin1').flatMap((name) => newFiles(request, `${raw}/${name}`));
  } catch {
    // What cannot be read cannot be saved either.
    return [];
  }
}

/** Whether the ignored file or folder `root` is a place for output, by its name or because the base's build names it. */
async function isOutput({ tree, base }: IgnoredWorkRequest, root: RawPath, tracked: RawPath[]): Promise<boolean> {
  const builds = tracked.filter((raw) => BUILD_FILE.test(path.basename(raw)));
  const parent = path.dirname(root);
  const besideBuild = parent === '.' || builds.some((raw) => path.dirname(raw) === parent);
  if (besideBuild && OUTPUT_OF_A_PACKAGE.test(path.basename(root))) return true;
  for (const build of builds) {
    const folder = path.dirname(build).replace(/(^|\/)(scripts|tools)$/, '');
    const relative = path.relative(folder, root);
    if (relative.startsWith('..')) continue;
    const text = (await tree.store.read(base, shownPath(build)))?.toString('latin1') ?? '';
    // Without keys, such as tsconfig's "lib".
    const words = text.replace(/"[^"\n]*"\s*:/g, '').split(/[\s"'`=,;:()[\]]+/);
    if (words.some((word) => `${word.replace(/^(\.*\/)+/, '')}/`.startsWith(`${relative}/`))) return true;
  }
  return false;
}

/** Binary, minified, marked as generated, or a copy or translation of one of its tracked `namesakes`. */
function isDerived(tree: Tree, raw: RawPath, namesakes: RawPath[]): boolean {
  const read = (file: RawPath) =>
    orElse(() => {
      const stats = lstatSync(onDisk(tree.dir, file));
      const fits = stats.isFile() && stats.size <= LARGEST_HANDWRITTEN_BYTES;
      return fits ? readFileSync(onDisk(tree.dir, file), 'latin1') : null;
    }, null);
  const text = read(raw);
  if (text === null || text.includes('\0') || text.split('\n').some((line) => line.length > 5000)) return true;
  if (SAYS_GENERATED.test(text.slice(0, 500)) || /^\/[/*]# sourceMappingURL=/m.test(text)) return true;
  return namesakes.some(
    (other) => (COMPILED.test(raw) && COMPILES.test(other)) || (text !== '' && read(other) === text),
  );
}

/**
 * An ignored file is work when it is not derived from another, and the worker either claims it or wrote it as source
 * outside the places for output. The other files of the same ignored folder then go with it.
 */
export async function findIgnoredWork(request: IgnoredWorkRequest): Promise<RawPath[]> {
  const { tree, isClaimed } = request;
  const listed = await tree.list('--others', '--ignored', '--exclude-standard', '--directory');
  // Git also lists a folder that merely holds nothing but ignored things, just before them.
  const roots = listed.filter((raw, index) => !(raw.endsWith('/') && listed[index + 1]?.startsWith(raw)));
  const work: RawPath[] = [];
  let tracked: RawPath[] | undefined;
  for (const root of roots.map((raw) => raw.replace(/\/$/, ''))) {
    const files = newFiles(request, root);
    const unclaimedSource = (raw: RawPath) =>
      files.length <= MOST_HANDWRITTEN && SOURCE.test(raw) && !OUTPUT_ANYWHERE.test(raw);
    if (!files.some((raw) => isClaimed(raw) || unclaimedSource(raw))) continue;

    tracked ??= await tree.list();
    const all = tracked;
    const output = OUTPUT_ANYWHERE.test(`${root}/`) || (await isOutput(request, root, all));
    const written = (output || files.length > MOST_HANDWRITTEN ? files.filter(isClaimed) : files).filter((raw) => {
      const stem = stemOf(raw);
      const namesakes = all.filter((other) => other.includes(stem) && stemOf(other) === stem);
      return !(output && namesakes.length > 0) && !isDerived(tree, raw, namesakes);
    });
    if (written.some((raw) => isClaimed(raw) || unclaimedSource(raw))) work.push(...written);
  }
  return work;
}
