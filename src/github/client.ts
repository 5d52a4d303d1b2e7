import { setTimeout as sleep } from 'node:timers/promises';
import { retry } from '@octokit/plugin-retry';
import { type ThrottlingOptions, throttling } from '@octokit/plugin-throttling';
import { Octokit } from '@octokit/rest';
import type { ForgeAccess } from './forge.ts';
import { isLoopback, RETRIES, retryPauseMs } from './retrying.ts';

export type Client = Octokit;

const REQUEST_TIMEOUT_MS = 30_000;
/** A longer wait would hold a runner for what a later `publish` does in seconds. */
const LONGEST_RATE_WAIT_S = 90;

const ResilientOctokit = Octokit.plugin(retry, throttling);
const clients = new WeakMap<ForgeAccess, Client>();
const ignore = () => {};

/** Stands in for the plugin's queues, which keep writes 1 s and comments 3 s apart as GitHub asks. */
const NO_SPACING = { key: () => ({ schedule: async () => {} }) } as unknown as ThrottlingOptions['write'];

function boundedFetch(cancel: AbortSignal | undefined): typeof fetch {
  return (url, init) => {
    const signal = AbortSignal.any([AbortSignal.timeout(REQUEST_TIMEOUT_MS), ...(cancel ? [cancel] : [])]);
    return fetch(url, { ...init, signal });
  };
}

/** One client for each access. It repeats what is safe to repeat; a POST is left to `createOnce`. */
export function createClient(access: ForgeAccess): Client {
  const known = clients.get(access);
  if (known) return known;

  const waitOut = async (seconds: number, _request: unknown, _client: unknown, waits: number) =>
    seconds <= LONGEST_RATE_WAIT_S &&
    waits < 2 &&
    sleep(seconds * 1000, true, { signal: access.signal }).catch(() => false);
  const client = new ResilientOctokit({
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
