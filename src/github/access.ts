// Who we are on the forge, who others are, and what they may do.
import type { Settings } from '../settings/table.ts';
import { messageOf } from '../system/errors.ts';
import { call, createClient, graphql } from './client.ts';
import { failureCode, nullIfNotFound } from './failures.ts';
import { type ForgeAccess, isGitea } from './forge.ts';

export interface Actor {
  login: string;
  isBot: boolean;
  id?: number | null;
}

/** An account that has been deleted has no name. */
export function actorOf(user?: { login: string; type?: string | null; id?: number | null } | null): Actor {
  const login = user?.login ?? '';
  return { login, id: user?.id, isBot: user?.type === 'Bot' || login.endsWith('[bot]') };
}

const bareName = (login: string): string => login.toLowerCase().replace(/\[bot\]$/, '');

/** A bot must be named: any App can comment on a public repository, so `*` in allow-users does not cover bots. */
export function isPermittedBot({ login }: Actor, { allowBots, allowBotUsers }: Settings): boolean {
  return [...allowBotUsers, ...(allowBots ? ['github-actions'] : [])].map(bareName).includes(bareName(login));
}

/** The author of whatever a job's own token writes. */
export const jobTokenLogin = (access: ForgeAccess): string =>
  isGitea(access) ? 'gitea-actions' : 'github-actions[bot]';

const logins = new WeakMap<ForgeAccess, string>();

async function askLogin(access: ForgeAccess): Promise<string> {
  try {
    return (await (await createClient(access)).rest.users.getAuthenticated()).data.login;
  } catch (error) {
    if (failureCode(error) !== 'permission-denied') throw error;
  }
  if (isGitea(access)) return jobTokenLogin(access);
  // An installation token is no user, yet GraphQL names its bot.
  const { viewer } = await graphql<{ viewer: { login: string } }>(access, 'query { viewer { login } }');
  return viewer.login.replace(/(\[bot\])?$/, '[bot]');
}

/** The name under which this token writes. */
export async function ownLogin(access: ForgeAccess): Promise<string> {
  const login = logins.get(access) ?? (await askLogin(access));
  logins.set(access, login);
  return login;
}

/** GitHub reports a maintainer as `write`; `owner` is Gitea's word. */
const MAY_WRITE = ['admin', 'write', 'owner'];

const lookups = new WeakMap<ForgeAccess, Map<string, Promise<boolean>>>();

/** Whether this is a person with write access. Each is looked up once. */
export function mayWrite(access: ForgeAccess, { login, isBot }: Actor): Promise<boolean> {
  const lookUp = async () => {
    if (isBot || !login) return false;
    const found = await call(access, 'repos.getCollaboratorPermissionLevel', { username: login }).catch(nullIfNotFound);
    return MAY_WRITE.includes(found?.permission ?? '');
  };
  const known = lookups.get(access) ?? new Map<string, Promise<boolean>>();
  const answer = known.get(login) ?? lookUp();
  lookups.set(access, known.set(login, answer));
  return answer;
}

/** Why this actor may not start a run, or null. What cannot be looked up is refused. */
export async function checkAccess(
  access: ForgeAccess | null,
  actor: Actor,
  settings: Settings,
): Promise<string | null> {
  const { login, isBot } = actor;
  const remedy = `To let it, add ${login} to allow-bot-users.`;
  if (isBot) return isPermittedBot(actor, settings) ? null : `A bot may not start a run. ${remedy}`;
  if (settings.allowUsers.some((name) => name === '*' || name.toLowerCase() === login.toLowerCase())) return null;
  if (!access) return `There is no token with which to check the access of ${login}. Set token, or allow-users.`;
  try {
    if (await mayWrite(access, actor)) return null;
    return `${login} has no write access to this repository. Ask someone who has, or to be added to allow-users.`;
  } catch (error) {
    return `Could not check the access of ${login} (${messageOf(error)}). Check the token, then try again.`;
  }
}
