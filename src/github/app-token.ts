import type { Settings } from '../settings/table.ts';
import { createClient, repeatable } from './client.ts';
import { type ForgeAccess, repoOf } from './forge.ts';

type App = Pick<Settings, 'appId' | 'appPrivateKey'>;

/** `access` with a fresh token of the App's, good for this repository alone. Without an App, `access` itself. */
export async function withAppToken(access: ForgeAccess, { appId, appPrivateKey }: App): Promise<ForgeAccess> {
  if (!appId || !appPrivateKey) return access;
  const { createAppAuth } = await import('@octokit/auth-app');
  const signed = await createAppAuth({ appId, privateKey: appPrivateKey })({ type: 'app' });
  const { apps } = (await createClient({ ...access, token: signed.token })).rest;
  const installation = await apps.getRepoInstallation(repoOf(access));
  const minted = await repeatable(access, () =>
    apps.createInstallationAccessToken({ installation_id: installation.data.id, repositories: [access.repo] }),
  );
  return { ...access, token: minted.data.token };
}

/** A token that cannot be revoked expires within the hour, so a failure is of no consequence. */
export async function revokeAppToken(minted: ForgeAccess): Promise<void> {
  await (await createClient(minted)).rest.apps.revokeInstallationAccessToken().catch(() => {});
}

/** An App's token lasts an hour and a batch lasts longer, so each use mints its own and gives it back. */
export async function asApp<T>(plain: ForgeAccess, app: App, use: (access: ForgeAccess) => Promise<T>): Promise<T> {
  const access = await withAppToken(plain, app);
  try {
    return await use(access);
  } finally {
    if (access !== plain) await revokeAppToken(access);
  }
}
