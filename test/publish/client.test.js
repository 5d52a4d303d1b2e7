import { expect, test } from 'vitest';
import { createClient } from '../../src/github/client.ts';
import { makeDeliveryWorld } from '../support/github-delivery.js';

test('the client repeats a read after a 502, and never a POST', async () => {
  const { github, access } = await makeDeliveryWorld();
  const issue = { owner: 'acme', repo: 'app', issue_number: github.addIssue().number };
  const { issues } = (await createClient(access)).rest;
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
  const { issues } = (await createClient(access)).rest;
  await expect(issues.createComment(request)).rejects.toMatchObject({ status: 422 });
  expect(github.violations.splice(0)).toHaveLength(1);
});
