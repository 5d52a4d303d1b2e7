// Needs pnpm and Yarn on PATH.
import { expect, test } from 'vitest';
import { BUGGY, DONE, FIX } from '../support/moves.js';
import { makeWorld } from '../support/world.js';
import { outputsOf, runs, startRegistry } from './servers.js';

const PROJECT = {
  ...BUGGY,
  '.gitignore': 'node_modules/\n.yarn/\n.pnp.*\n',
  'package.json': '{ "name": "app", "dependencies": { "medlar": "1.0.0" } }\n',
  'yarn.lock': '',
};

test.each([
  ['pnpm', 'pnpm install --no-frozen-lockfile', 'node'],
  ['yarn', 'yarn install', 'yarn node'],
])('%s adds a package from an allowed registry to what setup installed', async (manager, setup, node) => {
  const use = `${node} -p "require('medlar') + ' and ' + require('quince')"`;
  const world = await makeWorld(PROJECT, [runs(`${manager} add quince && ${use}`), FIX, DONE]);
  const { url } = await startRegistry(world.dir, ['medlar', 'quince']);
  Object.assign(world.env, {
    npm_config_registry: url,
    npm_config_update_notifier: 'false',
    YARN_NPM_REGISTRY_SERVER: url,
    YARN_UNSAFE_HTTP_WHITELIST: '127.0.0.1',
    YARN_ENABLE_TELEMETRY: '0',
  });
  const { outcome, paths, output } = await world.run({ setup, 'allow-domains': '127.0.0.1' });
  expect([outcome, paths], output).toEqual(['passed', expect.arrayContaining(['package.json', 'sum.js'])]);
  expect(outputsOf(world)[0]).toMatch(/medlar and quince\n$/);
});
