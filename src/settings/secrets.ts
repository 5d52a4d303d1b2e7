import { existsSync } from 'node:fs';
import { unescape as percentDecoded } from 'node:querystring';
import { CALLER_ONLY, looksSecret, resolveVariables, SHORTEST_WITHHELD_SECRET } from '../system/environment.ts';
import { DEFINITIONS, type Settings } from './table.ts';

interface NamedSecret {
  name: string;
  value: string;
}

/** A name that says something about a secret without holding it, or that says it is public. */
const DESCRIBES =
  /[_-](HOST|DOMAIN|ORIGIN|PATH|FILE|DIR|NAME|USER(NAME)?|EMAIL|ISSUER|AUDIENCE|PROVIDER|METHOD|TYPE|SCOPES?|ALGORITHM)$|(^|[_-])(PUBLIC|PUBLISHABLE)[_-]/i;
const URL_START = /^[a-z][\w+.:-]*:\/\/([^/?#\s]*)/i;
const URL_LOGIN = /:\/\/([^\s/:@]*)(?::([^\s/]*))?@([^\s/:?@]*)/g;
const PARAMETER = /(?:^|[?&; ])(?:\w*(?:password|secret|token|api[_-]?key|accountkey)|pwd|sig)=([^&;\s]+)/gi;

/** Honest text does not hold such a value by chance. */
const isDistinctive = (text: string): boolean =>
  text.length >= 8 && /[a-z]/i.test(text) && (/\d/.test(text) || /[a-z][A-Z]/.test(text) || text.length >= 20);

/** The passwords and tokens inside a URL or a connection string. */
function credentialsIn(value: string): string[] {
  const logins = [...value.matchAll(URL_LOGIN)].flatMap(([, user = '', password, host = '']) => {
    if (!password) return user.length >= 20 && /\d/.test(user) ? [user] : [];
    if (isDistinctive(password)) return [password];
    // A simple password is recognised beside its host. That of a local service is a default, not a secret.
    return host.includes('.') && host !== '127.0.0.1' ? [`${password}@${host}`] : [];
  });
  const parameters = [...value.matchAll(PARAMETER)].map(([, given = '']) => given).filter(isDistinctive);
  return [...logins, ...parameters].flatMap((part) => [part, percentDecoded(part)]);
}

function isSecretAsAWhole(name: string, value: string): boolean {
  if (!looksSecret(name) || value.length < SHORTEST_WITHHELD_SECRET) return false;
  if (!URL_START.test(value)) return !DESCRIBES.test(name) && !(value.startsWith('/') && existsSync(value));
  // An address is a secret only when a token is part of it, as in a webhook's.
  const words = value.replace(URL_START, '').match(/WEBHOOK/i.test(name) ? /[\w-]{16,}/g : /\w{16,}/g);
  return words?.some((word) => /[\dA-Z]/.test(word)) ?? false;
}

/** `declared` variables are secrets whatever they look like. */
function secretsAmong(variables: NodeJS.ProcessEnv, declared = false): NamedSecret[] {
  return Object.entries(variables).flatMap(([name, value = '']) => {
    if (!declared && CALLER_ONLY.test(name)) return [];
    const whole = declared || isSecretAsAWhole(name, value) ? [value] : [];
    // The action's inputs include the prompt, whose examples are not this machine's credentials.
    const parts = name.startsWith('INPUT_') ? [] : credentialsIn(value);
    return [...whole, ...parts].map((part) => ({ name, value: part }));
  });
}

/** Those of the caller, and those given for setup and checks. */
function secretVariables(settings: Settings, env: NodeJS.ProcessEnv): NamedSecret[] {
  const { setupEnv, verifyEnv, setupSecrets, verifySecrets } = settings;
  return [
    ...secretsAmong(env),
    ...[setupEnv, verifyEnv].flatMap((lines) => secretsAmong(resolveVariables(lines, env))),
    ...[setupSecrets, verifySecrets].flatMap((lines) => secretsAmong(resolveVariables(lines, env), true)),
  ];
}

const MAY_HOLD_ADDRESSES =
  /^(install|setup|setup-once|verify|hidden-verify|autofix|codex-args|worker-command|responses-api-endpoint)$/;

/** A login in an address that a setting holds, as in `pip install -i https://user:password@host`. */
function secretsInSettings(settings: Settings): NamedSecret[] {
  return DEFINITIONS.filter(({ name }) => MAY_HOLD_ADDRESSES.test(name)).flatMap(({ name, key }) => {
    const text = [settings[key]].flat().join(' ');
    const credentials = (text.match(/\w:\/\/[^\s"']+/g) ?? []).flatMap(credentialsIn);
    // What a shell fills in is not the secret itself.
    return credentials.filter((value) => !/[$`]/.test(value)).map((value) => ({ name, value }));
  });
}

/** The key, the token, the secrets given for setup and checks, and what looks secret in any variable. */
export function knownSecrets(settings: Settings, env: NodeJS.ProcessEnv): NamedSecret[] {
  const token = settings.token ?? env.GITHUB_TOKEN;
  const given = [
    { name: 'openai-api-key', value: settings.openaiApiKey },
    { name: 'app-private-key', value: settings.appPrivateKey },
    { name: 'token', value: token },
    // As git sends it.
    { name: 'token', value: token && Buffer.from(`x-access-token:${token}`).toString('base64') },
  ];
  return [
    ...given.flatMap(({ name, value }) => (value ? [{ name, value }] : [])),
    ...secretVariables(settings, env),
    ...secretsAmong(resolveVariables(settings.env, env)),
    ...secretsInSettings(settings),
  ];
}

/** The variables that `recover` needs again in order to know the same secrets. */
export const secretNames = (settings: Settings, env: NodeJS.ProcessEnv): string[] => [
  ...new Set(secretVariables(settings, env).map(({ name }) => name)),
];
