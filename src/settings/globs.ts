import picomatch from 'picomatch';

const plain = (glob: string): string => glob.replace(/^(\.\/)+/, '').replace(/\/+$/, '');

function compile(globs: string[]): (path: string) => boolean {
  const patterns = globs.map((glob) => (['', '.'].includes(plain(glob)) ? '**' : plain(glob)));
  const isMatch = picomatch(
    patterns.flatMap((pattern) => [pattern, `${pattern}/**`].slice(0, /\*$/.test(pattern) ? 1 : 2)),
    { dot: true, flags: 's' },
  );
  // A path such as app/[id]/ is also taken literally.
  return (path) => isMatch(path) || patterns.some((pattern) => path === pattern || path.startsWith(`${pattern}/`));
}

const compiled = new Map<string, (path: string) => boolean>();

/** The judge runs at every new fact, on the same few globs. */
function matcherOf(globs: string[]): (path: string) => boolean {
  const key = JSON.stringify(globs);
  const matcher = compiled.get(key) ?? compile(globs);
  compiled.set(key, matcher);
  return matcher;
}

/** Matches paths from the repository's root. A folder matches all that is in it, and `!glob` takes paths out again. */
export function matchGlobs(globs: string[]): (path: string) => boolean {
  if (globs.length === 0) return () => false;
  const wanted = globs.filter((glob) => !glob.startsWith('!'));
  const included = matcherOf(wanted.length ? wanted : ['**']);
  const excluded = matcherOf(globs.filter((glob) => glob.startsWith('!')).map((glob) => glob.slice(1)));
  return (path) => included(path) && !excluded(path);
}

export const matchScope = (scope: string[]): ((path: string) => boolean) => matchGlobs(scope.length ? scope : ['**']);

/** The folder or file before a glob's first wildcard; empty when it begins with one. */
export const fixedPartOf = (glob: string): string => picomatch.scan(plain(glob)).base.replace(/^\.$/, '');

export const isLiteral = (glob: string): boolean => !picomatch.scan(glob).isGlob;

/** False only when no path can match both. */
export function mayOverlap(a: string, b: string): boolean {
  const [first, second] = [fixedPartOf(a), fixedPartOf(b)];
  return !first || !second || `${first}/`.startsWith(`${second}/`) || `${second}/`.startsWith(`${first}/`);
}
