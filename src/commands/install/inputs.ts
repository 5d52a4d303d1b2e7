import path from 'node:path';
import { matchGlobs } from '../../settings/globs.ts';
import { digestOf } from '../../system/files.ts';
import { foldersAbove, GITLINK, type RawPath, shownPath, splitRecords } from '../../workspace/changes.ts';
import type { Store } from '../../workspace/store.ts';
import type { Footprint } from './footprint.ts';

const USUAL_INPUTS = [
  '{package,package-lock,npm-shrinkwrap,deno,composer,vcpkg,vcpkg-configuration,global,packages.lock}.json',
  '{pyproject,poetry,uv,pdm,pixi,bunfig,mise,Cargo,rust-toolchain,*.versions}.toml',
  '{pnpm-lock,pnpm-workspace,pubspec,environment}.{yaml,yml}',
  '*.{lock,lockb,gyp,gemspec,gradle,gradle.kts,csproj,fsproj}',
  '.{npmrc,nvmrc,yarnrc,yarnrc.yml,pnpmfile.*,node-version,python-version,ruby-version,tool-versions}',
  '{.yarn,.cargo,.bundle,.mvn,gradle,patches,requirements}/**',
  '{requirements,constraints}*.{txt,in}',
  '{Pipfile,setup.py,setup.cfg,go.mod,go.sum,go.work,go.work.sum,Gemfile,pom.xml,mix.exs,rust-toolchain,conanfile.*}',
].map((glob) => `**/${glob}`);

/** Whether a file is a usual manifest, or among `install-inputs`. */
export const matchInputs = (installInputs: string[]) => matchGlobs([...USUAL_INPUTS, ...installInputs]);

/** A commit's files, each with its mode and id. */
export type Listing = Map<RawPath, string>;

export async function listFiles(store: Store, commit: string): Promise<Listing> {
  const records = splitRecords((await store.git(['ls-tree', '-r', '-z', commit])).stdout);
  return new Map(records.map((record) => [record.slice(record.indexOf('\t') + 1), record.split('\t', 1).join()]));
}

/**
 * Gives a function that digests all of a commit that could change the install's result: its inputs, the files that it
 * read, the names in the folders that it listed, the paths that it may have looked for, and whatever lies where it wrote.
 */
export function fingerprinter({ used, made }: Footprint, installInputs: string[]): (files: Listing) => string {
  const matches = matchInputs(installInputs);
  const [read, listed, words] = [new Set(used?.files), new Set(used?.folders), new Set(used?.words)];
  const isSpelt = (file: RawPath) =>
    file.split('/').every((name) => words.has(name) || words.has(path.parse(name).name));
  // Where reads cannot be seen, only the user can say that a file does not matter.
  const isInput = (file: RawPath) => (!used && installInputs.length === 0) || matches(shownPath(file));
  const [written, above] = [new Set(made), new Set(made.flatMap((file) => [file, ...foldersAbove(file)]))];
  return (files) => {
    const facts = new Set<string>();
    for (const [file, entry] of files) {
      const chain = [file, ...foldersAbove(file)];
      const collides = above.has(file) || chain.some((at) => written.has(at));
      const matters = used?.history || read.has(file) || entry.startsWith(GITLINK) || collides || isInput(file);
      if (matters) facts.add(`${entry} ${file}`);
      for (const at of chain) if (!facts.has(at) && (listed.has(path.dirname(at)) || isSpelt(at))) facts.add(at);
    }
    return digestOf([...facts].join('\0'));
  };
}
