import fs from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { mergeLayers, resolveSettings } from '../../src/settings/resolve.ts';
import {
  layersIn,
  savedSettings,
  saveSettings,
  unsetVariables,
  withheldSettings,
} from '../../src/state/saved-settings.ts';
import { everythingIn } from '../support/scratch.js';

async function saveAndRead(layers, variables = {}) {
  const HOME = fs.mkdtempSync('/var/tmp/verdict-test-');
  onTestFinished(() => fs.rmSync(HOME, { recursive: true }));
  saveSettings({ HOME, ...variables }, 'run', layers);
  const saved = await savedSettings({ HOME }, 'run');
  return { saved, settings: resolveSettings(layersIn(saved), 'work').settings, onDisk: everythingIn(HOME) };
}

test('no secret is stored, and each that is missing later can be named', async () => {
  const given = {
    env: ['API_TOKEN=MadeUp1', 'TZ=UTC', 'FROM_SHELL', 'NEVER_SET'],
    'verify-env': 'DATABASE_URL=postgres://app:MadeUpPassw0rd@db.invalid/app',
    'setup-secrets': ['PLAIN=MadeUp0123456789', 'WORD=postgres'],
    install: 'pip install --token MadeUp0123456789',
    verify: 'psql -U postgres',
  };
  const { saved, settings, onDisk } = await saveAndRead([{ token: 'MadeUpToken0123' }, given], { FROM_SHELL: 'x' });
  expect(onDisk).not.toContain('MadeUp');
  expect(settings).toMatchObject({ env: ['API_TOKEN', 'TZ=UTC', 'FROM_SHELL'], verify: ['psql -U postgres'] });
  expect(unsetVariables(saved, settings, { WORD: '' })).toEqual(['API_TOKEN', 'FROM_SHELL', 'DATABASE_URL', 'PLAIN']);
  expect(withheldSettings(settings, ['checks'])).toEqual(['install']);
});

test("what was given, or cleared, stays above another day's config file", async () => {
  const config = { verify: 'old', scope: 'docs', attempts: 2, env: 'SECRET_KEY=test' };
  const { saved, settings } = await saveAndRead([config, { attempts: 2 }, { scope: [] }]);
  expect(settings).toMatchObject({ verify: ['old'], scope: [], env: ['SECRET_KEY=test'] });
  expect(mergeLayers([{ verify: 'new', scope: 'src', attempts: 5 }, saved.given])).toEqual({
    verify: 'new',
    attempts: '2',
  });
});
