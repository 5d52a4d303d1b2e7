// Cargo, Go and Maven download into one store in the home folder, which a sandbox can only read. A patch that changes
// their dependencies gets a store of its own, made of links to what the user's already has.
import { existsSync, lstatSync, mkdirSync, renameSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import type { Environment } from '../system/environment.ts';
import { walk } from '../system/walk.ts';

interface Store {
  name: string;
  manifest: RegExp;
  shared(env: Environment, home: string): string;
  /** The parts that hold downloads. */
  parts: RegExp;
  variables(own: string, env: Environment): Environment;
}

const STORES: Store[] = [
  {
    name: 'cargo',
    manifest: /(^|\/)Cargo\.(toml|lock)$/,
    shared: (env, home) => env.CARGO_HOME ?? path.join(home, '.cargo'),
    parts: /^(config\.toml|registry|registry\/(index|cache)(\/.*)?|git|git\/db(\/.*)?)$/,
    variables: (own) => ({ CARGO_HOME: own }),
  },
  {
    name: 'go',
    manifest: /(^|\/)go\.(mod|sum|work)$/,
    shared: (env, home) => env.GOMODCACHE ?? path.join(env.GOPATH?.split(':')[0] ?? path.join(home, 'go'), 'pkg/mod'),
    parts: /^cache(\/download(\/(?!sumdb).*)?)?$/,
    variables: (own) => ({ GOMODCACHE: own }),
  },
  {
    name: 'maven',
    manifest: /(^|\/)pom\.xml$/,
    shared: (_, home) => path.join(home, '.m2/repository'),
    parts: /./,
    variables: (own, env) => ({ MAVEN_OPTS: `${env.MAVEN_OPTS ?? ''} -Dmaven.repo.local=${own}` }),
  },
];

/** A tool writes to these, which it could not do through a link. */
const REWRITTEN = /(^|\/)(list|FETCH_HEAD|maven-metadata.*|resolver-status\.properties)$|\.(lock|lastUpdated)$/;

function linkInto(own: string, shared: string, parts: RegExp): void {
  mkdirSync(own, { recursive: true });
  if (!existsSync(shared)) return;
  walk(shared, (file, stats, onDisk) => {
    if (!parts.test(file) || REWRITTEN.test(file)) return false;
    if (stats.isDirectory()) mkdirSync(path.join(own, file));
    else symlinkSync(onDisk, path.join(own, file));
  });
}

/** The variables for the stores that the `changed` files concern. They lie in `dir`/cache, and last as long. */
export function privateStores(dir: string, env: Environment, changed: string[]): Environment {
  const variables: Environment = {};
  for (const store of STORES.filter(({ manifest }) => changed.some((file) => manifest.test(file)))) {
    const own = path.join(dir, 'cache', `${store.name}-store`);
    if (!lstatSync(own, { throwIfNoEntry: false })) {
      // Made where no command can have left a link.
      const draft = path.join(dir, `${store.name}-store`);
      linkInto(draft, store.shared(env, env.HOME ?? dir), store.parts);
      renameSync(draft, own);
    }
    Object.assign(variables, store.variables(own, env));
  }
  return variables;
}
