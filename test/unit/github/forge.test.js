import { expect, test } from 'vitest';
import { createClient } from '../../../src/github/client.ts';
import { compareUrl, forgeAccess } from '../../../src/github/forge.ts';
import { isLoopback } from '../../../src/github/retrying.ts';
import { makeDeliveryWorld } from '../../support/github-delivery.js';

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

test('the client repeats a read after a 502, and never a POST', async () => {
  const { github, access } = await makeDeliveryWorld();
  const issue = { owner: 'acme', repo: 'app', issue_number: github.addIssue().number };
  const { issues } = createClient(access).rest;
  github.fail('issues/get');
  github.fail('issues/create-comment', { when: 'after' });
  await issues.get(issue);
  await expect(issues.createComment({ ...issue, body: 'Once.' })).rejects.toMatchObject({ status: 502 });
  expect(github.requests).toEqual(['issues/get', 'issues/get', 'issues/create-comment']);
});

test.each([
  ['an unknown field', { body: 'Text.', draft: true }],
  ['a wrong type', { body: 5 }],
  ['a missing field', {}],
  ['a long body', { body: 'x'.repeat(65_537) }],
])('the stand-in refuses %s', async (_name, fields) => {
  const { github, access } = await makeDeliveryWorld();
  const request = { owner: 'acme', repo: 'app', issue_number: github.addIssue().number, ...fields };
  await expect(createClient(access).rest.issues.createComment(request)).rejects.toMatchObject({ status: 422 });
  expect(github.violations.splice(0)).toHaveLength(1);
});
