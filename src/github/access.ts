import type { Settings } from '../settings/table.ts';
import { messageOf } from '../system/errors.ts';
import type { Reason } from '../verdict/reasons.ts';
import { type Actor, isPermittedBot } from './access-bots.ts';
import { createClient } from './client.ts';
import { nullIfNotFound } from './failures.ts';
import { type ForgeAccess, repoOf } from './forge.ts';

/** GitHub reports a maintainer as `write`; `owner` is Gitea's word. */
const MAY_WRITE = ['admin', 'write', 'owner'];

const lookups = new WeakMap<ForgeAccess, Map<string, Promise<boolean>>>();

/** Whether this is a person with write access. Each is looked up once. */
export function mayWrite(access: ForgeAccess, { login, isBot }: Actor): Promise<boolean> {
  const lookUp = async () => {
    if (isBot || !login) return false;
    const found = await createClient(access)
      .rest.repos.getCollaboratorPermissionLevel({ ...repoOf(access), username: login })
      .catch(nullIfNotFound);
    return MAY_WRITE.includes(found?.data.permission ?? '');
  };
  const known = lookups.get(access) ?? new Map<string, Promise<boolean>>();
  const answer = known.get(login) ?? lookUp();
  lookups.set(access, known.set(login, answer));
  return answer;
}

const refuse = (message: string): Reason => ({ code: 'actor-not-allowed', message });

/** Why this actor may not start a run, or null. What cannot be looked up is refused. */
export async function checkAccess(
  access: ForgeAccess | null,
  actor: Actor,
  settings: Settings,
): Promise<Reason | null> {
  const { login } = actor;
  if (actor.isBot) {
    const remedy = `To let it, add ${login} to allow-bot-users.`;
    return isPermittedBot(actor, settings) ? null : refuse(`A bot may not start a run. ${remedy}`);
  }
  if (settings.allowUsers.some((name) => name === '*' || name.toLowerCase() === login.toLowerCase())) return null;
  if (!access)
    return refuse(`There is no token with which to check the access of ${login}. Set token, or allow-users.`);

  try {
    if (await mayWrite(access, actor)) return null;
    return refuse(
      `${login} has no write access to this repository. Ask someone who has, or to be added to allow-users.`,
    );
  } catch (error) {
    return refuse(`Could not check the access of ${login} (${messageOf(error)}). Check the token, then try again.`);
  }
}
