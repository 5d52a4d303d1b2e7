import { homedir } from 'node:os';
import path from 'node:path';
import { type Secret, secretValue } from './redactor.ts';

export type Environment = Record<string, string>;

const RUNNER_ONLY = /^(INPUT_|ACTIONS_|STATE_)|^GITHUB_(OUTPUT|ENV|PATH|STATE|STEP_SUMMARY|ARTIFACTS(_LIST)?)$/;
/** Set by a git hook or a test runner that called us; they would aim a child at the caller's repository or runner. */
export const CALLER_ONLY =
  /^(GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|OBJECT_DIRECTORY|PREFIX|ASKPASS|CONFIG_(COUNT|PARAMETERS|(KEY|VALUE)_\d+))|NODE_TEST_CONTEXT|SSH_AUTH_SOCK)$/;
const SECRET_NAME =
  /(TOKEN|SECRET|PASSWORD|PASSWD|PASSPHRASE|CREDENTIAL|(API|ACCESS|PRIVATE|SECRET)KEY)S?($|[_-]|\d)|(^|[_-])(KEYS?|PAT|PASS|AUTH(ORIZATION)?|BEARER|JWT|DSN|WEBHOOK|COOKIE)($|[_-]|\d)|[_-]PWD?$|CONNECTION_?STRING/i;
export const SHORTEST_WITHHELD_SECRET = 16;

export const looksSecret = (name: string): boolean => SECRET_NAME.test(name);

export const homeOf = (env: Environment): string => env.HOME || homedir();

/** The folders on PATH, less those that depend on where a command runs. */
export const searchPathOf = (env: Environment): string[] =>
  (env.PATH ?? '').split(path.delimiter).filter(path.isAbsolute);

/** The variables of `after` that are new or changed. */
export const exportsOf = (before: Environment, after: Environment): Environment =>
  Object.fromEntries(Object.entries(after).filter(([name, value]) => before[name] !== value));

/** Any text as one word of a shell. */
export const shellWord = (text: string): string => `'${text.replaceAll("'", `'\\''`)}'`;

/** What workers, setup and checks inherit. */
export function childEnvironment(caller: NodeJS.ProcessEnv, secrets: Secret[]): Environment {
  const holdsSecret = (value: string) =>
    secrets.map(secretValue).some((secret) => secret.length >= SHORTEST_WITHHELD_SECRET && value.includes(secret));
  const kept = Object.entries(caller).filter(
    ([name, value]) =>
      value !== undefined &&
      !RUNNER_ONLY.test(name) &&
      !CALLER_ONLY.test(name) &&
      !looksSecret(name) &&
      !holdsSecret(value),
  );
  return Object.fromEntries(kept) as Environment;
}

/** Lines of `NAME=value`, or a bare `NAME` that takes the caller's value. */
export function resolveVariables(lines: string[], caller: NodeJS.ProcessEnv): Environment {
  const variables: Environment = {};
  for (const line of lines) {
    const [name = '', ...rest] = line.split('=');
    const value = rest.length ? rest.join('=') : caller[name];
    if (value !== undefined) variables[name] = value;
  }
  return variables;
}
