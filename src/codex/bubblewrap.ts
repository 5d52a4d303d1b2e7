// Under an allow-list, Codex's sandbox on Linux cannot write to /tmp, /dev/shm or ~/.config, as many tests and build
// tools do. Listing the machine's would share them with every other program, so bubblewrap is given private mounts.
import { mkdirSync } from 'node:fs';
import path from 'node:path';
import { type Environment, searchPathOf, shellWord } from '../system/environment.ts';
import { isInside, writeAtomically } from '../system/files.ts';
import type { SandboxPolicy } from './policy.ts';

export interface PrivateTemp {
  bwrap: string;
  /** A folder that no command can write to. */
  scriptDir: string;
  /** What commands see as /tmp. They must not be able to write to its parent. */
  temp: string;
}

/** `env` with a `bwrap` first on PATH, where Codex looks for one, that adds the mounts. */
export function withPrivateTemp(
  env: Environment,
  { bwrap, scriptDir, temp }: PrivateTemp,
  { readable = [], writable }: SandboxPolicy,
): Environment {
  // Bubblewrap would make their mount points in `temp`, through any link that a command had left there.
  const mountsBelow = [...readable, ...writable].some((root) => isInside('/tmp', root));
  const tmp = mountsBelow ? '--tmpfs /tmp' : '--bind "$private_temp" /tmp';
  // There are hundreds of arguments, so they are named by number and not copied one by one.
  const script = `#!/bin/sh
private_temp=${shellWord(temp)} config=${shellWord(path.resolve(env.HOME ?? '/', '.config'))}
mounts='--tmpfs /dev/shm --tmpfs "$config" ${tmp}' number=0 words= last=
for word do
  words="$words \\"\\\${$((number += 1))}\\""
  if [ "$last $word" = '--dev /dev' ]; then words="$words $mounts" mounts=; fi
  last=$word
done
eval "set -- $words"
exec ${shellWord(bwrap)} "$@"
`;
  for (const folder of [scriptDir, temp]) mkdirSync(folder, { recursive: true });
  writeAtomically(path.join(scriptDir, 'bwrap'), script, 0o755);
  return { ...env, PATH: [scriptDir, ...searchPathOf(env)].join(path.delimiter) };
}
