import type { Settings } from '../settings/table.ts';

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
