import type { Settings } from '../settings/table.ts';
import type { Remote } from '../system/git.ts';

/** Where the repository lives and what opens it. */
export interface ForgeAccess {
  serverUrl: string;
  apiUrl: string;
  owner: string;
  repo: string;
  /** Empty when there is only a GitHub App, until `withAppToken` has minted one. */
  token: string;
  /** The workflow run that we are part of. */
  runUrl: string | null;
  runId: string | null;
  runAttempt: number | null;
  /** Stops requests in flight. */
  signal?: AbortSignal;
}

export const NO_FORGE =
  'There is nowhere to publish. Set GITHUB_TOKEN and GITHUB_REPOSITORY (owner/name), or publish: none.';

const withoutSlash = (url: string): string => url.replace(/\/+$/, '');

function defaultApiUrl(serverUrl: string): string {
  const hostedByGitHub = /^https:\/\/(github\.com|[^/]+\.ghe\.com)$/.test(serverUrl);
  return hostedByGitHub ? serverUrl.replace('//', '//api.') : `${serverUrl}/api/v3`;
}

/** Null without a repository, or with neither a token nor an App. */
export function forgeAccess(
  env: NodeJS.ProcessEnv,
  settings: Partial<Pick<Settings, 'token' | 'appId'>>,
): ForgeAccess | null {
  const token = settings.token || env.GITHUB_TOKEN || '';
  const [, owner, repo] = /^([\w.-]+)\/([\w.-]+)$/.exec(env.GITHUB_REPOSITORY ?? '') ?? [];
  if (!owner || !repo || !(token || settings.appId)) return null;

  const serverUrl = withoutSlash(env.GITHUB_SERVER_URL || 'https://github.com');
  const apiUrl = withoutSlash(env.GITHUB_API_URL || defaultApiUrl(serverUrl));
  const runId = env.GITHUB_RUN_ID || null;
  const runAttempt = Number(env.GITHUB_RUN_ATTEMPT) || null;
  const attemptPath = runAttempt && runAttempt > 1 ? `/attempts/${runAttempt}` : '';
  const runUrl = runId && `${serverUrl}/${owner}/${repo}/actions/runs/${runId}${attemptPath}`;
  return { serverUrl, apiUrl, owner, repo, token, runUrl, runId, runAttempt };
}

export const repositoryUrl = ({ serverUrl, owner, repo }: ForgeAccess): string => `${serverUrl}/${owner}/${repo}`;

export const remoteOf = (access: ForgeAccess): Remote => ({ url: repositoryUrl(access), token: access.token });

/** The parameters that every repository endpoint takes. */
export const repoOf = ({ owner, repo }: ForgeAccess): { owner: string; repo: string } => ({ owner, repo });

/** Gitea and Forgejo serve most of GitHub's API, under this path. */
export const isGitea = ({ apiUrl }: ForgeAccess): boolean => apiUrl.endsWith('/api/v1');

/** The page that shows what `head` adds to `base`, with the form for a pull request open. */
export function compareUrl(access: ForgeAccess, base: string, head: string): string {
  const inUrl = (branch: string) => branch.split('/').map(encodeURIComponent).join('/');
  return `${repositoryUrl(access)}/compare/${inUrl(base)}...${inUrl(head)}?expand=1`;
}
