// Keeps what was given for install and setup from the code that comes after them.
import { chmodSync, closeSync, constants, existsSync, lstatSync, openSync, readFileSync, writeSync } from 'node:fs';
import path from 'node:path';
import { type Environment, resolveVariables } from '../system/environment.ts';
import { isPlainWord } from '../system/redactor.ts';
import type { RunContext } from './context.ts';
import { filesHolding } from './search.ts';

export function withoutSetupSecrets(context: RunContext): RunContext {
  const { setupEnv, settings } = context;
  const secrets = resolveVariables(settings.setupSecrets, setupEnv);
  return { ...context, setupEnv: Object.fromEntries(Object.entries(setupEnv).filter(([name]) => !(name in secrets))) };
}

/** The known secrets that `texts` hold. */
export const secretsIn = ({ redactor }: RunContext, texts: string[]): string[] =>
  redactor.needles.filter((needle) => !isPlainWord(needle) && texts.some((text) => text.includes(needle)));

/** In place and at the same length, so that a binary file stays whole, and never through a link. */
function blankOut(file: string, secrets: string[]): void {
  chmodSync(file, lstatSync(file).mode | 0o200);
  const descriptor = openSync(file, constants.O_RDWR | constants.O_NOFOLLOW);
  try {
    const content = readFileSync(descriptor);
    for (const secret of secrets) {
      const blank = 'x'.repeat(Buffer.byteLength(secret));
      for (let at = content.indexOf(secret); at >= 0; at = content.indexOf(secret, at + blank.length)) {
        writeSync(descriptor, blank, at);
      }
    }
  } finally {
    closeSync(descriptor);
  }
}

/**
 * Blanks setup's secrets where it wrote them, as into an .npmrc, and gives `env` without the exports that hold one.
 * What comes next has the variables `given` anyway.
 */
export async function removeSetupSecrets(
  context: RunContext,
  { root, cache, commit, env }: { root: string; cache: string; commit: string; env: Environment },
  given: Environment,
): Promise<Environment> {
  const shared = secretsIn(context, Object.values({ ...context.env, ...given }));
  const secrets = secretsIn(context, Object.values(context.setupEnv)).filter((secret) => !shared.includes(secret));
  for (const dir of [root, cache].filter(existsSync)) {
    for (const file of await filesHolding(dir, secrets, context)) {
      // A test's password may be committed too.
      const committed = dir === root ? await context.store.read(commit, file) : null;
      const written = secrets.filter((secret) => !committed?.includes(secret));
      blankOut(path.join(dir, file), written);
    }
  }
  return Object.fromEntries(Object.entries(env).filter(([, value]) => !secrets.some((one) => value.includes(one))));
}
