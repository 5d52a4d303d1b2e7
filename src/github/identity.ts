import { createClient } from './client.ts';
import { failureCode } from './failures.ts';
import { type ForgeAccess, isGitea } from './forge.ts';
import { repeatable } from './retrying.ts';

/** The author of whatever a job's own token writes. */
export const jobTokenLogin = (access: ForgeAccess): string =>
  isGitea(access) ? 'gitea-actions' : 'github-actions[bot]';

const logins = new WeakMap<ForgeAccess, string>();

async function askLogin(access: ForgeAccess): Promise<string> {
  const client = createClient(access);
  try {
    return (await client.rest.users.getAuthenticated()).data.login;
  } catch (error) {
    if (failureCode(error) !== 'permission-denied') throw error;
  }
  if (isGitea(access)) return jobTokenLogin(access);
  // An installation token is no user, yet GraphQL names its bot.
  const { viewer } = await repeatable(access, () =>
    client.graphql<{ viewer: { login: string } }>('query { viewer { login } }'),
  );
  return viewer.login.replace(/(\[bot\])?$/, '[bot]');
}

/** The name under which this token writes. */
export async function ownLogin(access: ForgeAccess): Promise<string> {
  const login = logins.get(access) ?? (await askLogin(access));
  logins.set(access, login);
  return login;
}
