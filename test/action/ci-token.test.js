import { expect, test } from 'vitest';
import { readCi } from '../../src/action/event/red-ci.ts';
import { makeDeliveryWorld, QUIET, settingsOf } from '../support/github-delivery.js';
import { jobLog } from '../support/github-verdicts.js';

test("an installation token with dots is taken out of CI's log whole", async () => {
  const { github, access } = await makeDeliveryWorld();
  const leaked = `ghs_42_${'h'.repeat(36)}.${'payload'.repeat(50)}.${'signature'.repeat(15)}`;
  const { head_sha } = github.addRun('main', { lint: jobLog('npm run lint', [`token ${leaked} was used`]) });
  const token = github.addToken('github-actions[bot]', ['actions']);
  const { text } = await readCi(
    { access: { ...access, token }, settings: settingsOf(), env: {}, progress: QUIET },
    head_sha,
  );
  expect(text).toContain('token [redacted] was used');
});
