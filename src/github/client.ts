import { setTimeout as sleep } from 'node:timers/promises';
import type { ThrottlingOptions } from '@octokit/plugin-throttling';
import type { RestEndpointMethodTypes as Methods, Octokit } from '@octokit/rest';
import { isTransient } from './failures.ts';
import { type ForgeAccess, repoOf } from './forge.ts';

const RETRIES = 2;
const REQUEST_TIMEOUT_MS = 30_000;
/** A longer wait would hold a runner for what a later `publish` does in seconds. */
const LONGEST_RATE_WAIT_S = 90;

const clients = new WeakMap<ForgeAccess, Octokit>();
const ignore = () => {};

/** A forge on this machine has no abuse limits to respect and no outage to wait for. */
export const isLoopback = ({ apiUrl }: ForgeAccess): boolean =>
  /^https?:\/\/(127(\.\d+){3}|\[::1\]|([\w-]+\.)*localhost)(:\d+)?(\/|$)/.test(apiUrl);

export const retryPauseMs = (access: ForgeAccess): number => (isLoopback(access) ? 10 : 1500);

/** A write whose answer was lost may have gone through, so `find` looks for its result before each repeat. */
export async function createOnce<T>(
  access: ForgeAccess,
  create: () => Promise<T>,
  find: () => Promise<T | undefined>,
): Promise<T> {
  for (let failures = 1; ; failures++) {
    try {
      return await create();
    } catch (error) {
      if (!isTransient(error)) throw error;
      await sleep(retryPauseMs(access) * failures ** 2, undefined, { signal: access.signal });
      const found = await find();
      if (found !== undefined) return found;
      if (failures > RETRIES) throw error;
    }
  }
}

/** For a POST or a git command that does no harm when it happens twice. */
export function repeatable<T>(access: ForgeAccess, act: () => Promise<T>): Promise<T> {
  return createOnce(access, act, async () => undefined);
}

/** Stands in for the plugin's queues, which keep writes 1 s and comments 3 s apart as GitHub asks. */
const NO_SPACING = { key: () => ({ schedule: async () => {} }) } as unknown as ThrottlingOptions['write'];

function boundedFetch(cancel: AbortSignal | undefined): typeof fetch {
  return (url, init) => {
    const signal = AbortSignal.any([AbortSignal.timeout(REQUEST_TIMEOUT_MS), ...(cancel ? [cancel] : [])]);
    return fetch(url, { ...init, signal });
  };
}

/**
 * One client for each access. It repeats what is safe to repeat; a POST is left to `createOnce`. Octokit is loaded only
 * now, since most local runs never ask a forge.
 */
export async function createClient(access: ForgeAccess): Promise<Octokit> {
  const { Octokit } = await import('@octokit/rest');
  const { retry } = await import('@octokit/plugin-retry');
  const { throttling } = await import('@octokit/plugin-throttling');
  const known = clients.get(access);
  if (known) return known;

  const waitOut = async (seconds: number, _request: unknown, _client: unknown, waits: number) =>
    seconds <= LONGEST_RATE_WAIT_S &&
    waits < 2 &&
    sleep(seconds * 1000, true, { signal: access.signal }).catch(() => false);
  const client = new (Octokit.plugin(retry, throttling))({
    auth: access.token || undefined,
    baseUrl: access.apiUrl,
    userAgent: 'codex-verdict',
    log: { debug: ignore, info: ignore, warn: ignore, error: ignore },
    request: { fetch: boundedFetch(access.signal) },
    retry: {
      retries: RETRIES,
      retryAfterBaseValue: retryPauseMs(access),
      doNotRetry: Array.from({ length: 100 }, (_, index) => 400 + index),
    },
    throttle: {
      onRateLimit: waitOut,
      onSecondaryRateLimit: waitOut,
      // The plugin's own wait cannot be cancelled, so it is zero and ours takes its place.
      retryAfterBaseValue: 0,
      ...(isLoopback(access) && { write: NO_SPACING, notifications: NO_SPACING }),
    },
  });
  client.hook.before('request', (options) => {
    access.signal?.throwIfAborted();
    if (options.method === 'POST') options.request = { ...options.request, retries: 0 };
  });
  clients.set(access, client);
  return client;
}

/** One of Octokit's methods, such as `pulls.get`. */
type Method = { [Group in keyof Methods]: `${Group}.${keyof Methods[Group] & string}` }[keyof Methods];
type Endpoint<M> = M extends `${infer Group extends keyof Methods}.${infer Name}`
  ? Methods[Group][Name & keyof Methods[Group]]
  : never;
export type Params<M> =
  Endpoint<M> extends { parameters: infer P } ? { [K in keyof P as Exclude<K, 'owner' | 'repo'>]: P[K] } : never;
export type Data<M> = Endpoint<M> extends { response: { data: infer D } } ? D : never;
/** Some listings wrap their items in an object with a count. */
type Items<D> = D extends unknown[] ? D : Extract<D[keyof D], unknown[]>;

function methodOf({ rest }: Octokit, method: Method) {
  const [group = '', name = ''] = method.split('.');
  return Reflect.get(rest, group)[name];
}

/** Calls a method on the repository. */
export async function call<M extends Method>(access: ForgeAccess, method: M, params: Params<M>): Promise<Data<M>> {
  return (await methodOf(await createClient(access), method)({ ...repoOf(access), ...params })).data;
}

/** For a POST that does no harm when it happens twice. */
export const repeatableCall: typeof call = (access, method, params) =>
  repeatable(access, () => call(access, method, params));

/** Every page of a listing. */
export async function listAll<M extends Method>(access: ForgeAccess, method: M, params: Params<M>) {
  const client = await createClient(access);
  const items = await client.paginate(methodOf(client, method), { ...repoOf(access), ...params, per_page: 100 });
  return items as Items<Data<M>>;
}

/** For a query, or a mutation that does no harm when it happens twice. */
export const graphql = <T>(access: ForgeAccess, query: string, variables?: Record<string, unknown>): Promise<T> =>
  repeatable(access, async () => (await createClient(access)).graphql<T>(query, variables));
