import { expect, test } from 'vitest';
import { isLoopback } from '../../src/github/client.ts';
import { compareUrl, forgeAccess } from '../../src/github/forge.ts';

const ENV = { GITHUB_TOKEN: 'from-env', GITHUB_REPOSITORY: 'acme/app' };

test.each([
  [undefined, 'https://api.github.com'],
  ['https://acme.ghe.com/', 'https://api.acme.ghe.com'],
  ['https://git.example.invalid', 'https://git.example.invalid/api/v3'],
  ['https://localhost.example.invalid', 'https://localhost.example.invalid/api/v3'],
])('the token for server %s goes to %s, with its writes spaced', (server, apiUrl) => {
  const access = forgeAccess({ ...ENV, GITHUB_SERVER_URL: server }, {});
  expect([access.apiUrl, isLoopback(access)]).toEqual([apiUrl, false]);
});

test('access needs a repository, and a token or an App', () => {
  expect(forgeAccess(ENV, { token: 'from-settings' }).token).toBe('from-settings');
  expect(forgeAccess({ ...ENV, GITHUB_REPOSITORY: 'app' }, {})).toBeNull();
  expect(forgeAccess({ ...ENV, GITHUB_TOKEN: '' }, {})).toBeNull();
  expect(forgeAccess({ ...ENV, GITHUB_TOKEN: '' }, { appId: '1' }).token).toBe('');
});

test("links name the run's attempt, and survive an odd branch name", () => {
  const access = forgeAccess({ ...ENV, GITHUB_RUN_ID: '5', GITHUB_RUN_ATTEMPT: '2' }, {});
  expect(access.runUrl).toBe('https://github.com/acme/app/actions/runs/5/attempts/2');
  expect(compareUrl(access, 'main', 'fix/#1')).toBe('https://github.com/acme/app/compare/main...fix/%231?expand=1');
});
