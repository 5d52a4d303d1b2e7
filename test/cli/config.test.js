import fs from 'node:fs';
import { expect, test } from 'vitest';
import { readConfig } from '../../src/run/config.ts';
import { COUNT, COUNTER, makeFlows } from '../run/direct.js';
import { flags, readJson, writeFiles } from '../support/scratch.js';
import { makeWorld } from '../support/world.js';

const CONFIG = '.github/codex-verdict.yml';
const CHECKS = 'verify: grep -q 1 count.txt\n';

function read(text, layer = {}) {
  const { repo, env } = makeFlows({ [CONFIG]: text });
  return readConfig({ layers: [layer], repo, env });
}

test.each([
  [
    'as Windows saves it',
    '\ufeff# Checks\r\n\r\nverify:\r\n  - npm test\r\nattempts: 2\r\n',
    { verify: ['npm test'], attempts: '2' },
  ],
  ['with nothing in it', '# To come\n', {}],
])('a config file %s is read', async (_, text, layer) => {
  expect(await read(text)).toEqual({ layer, problems: [] });
});

test.each([
  ['verfy: x', /yml:1: verfy is not a setting\. Did you mean verify/],
  ['\ntimeout: 5', /yml:2: timeout: .*with its unit/],
  ['defaults:\n  verify: x', /no defaults section/],
  ['token: abc', /is a secret/],
  ['allow-users: "*"', /belongs to whoever starts the run/],
  ['- verify', /holds settings/],
])('%j is refused with its line and remedy', async (text, problem) => {
  expect((await read(text)).problems).toEqual([expect.stringMatching(problem)]);
});

test.each([[undefined], ['HEAD']])('a file that is misspelt, or not UTF-8, is named as such at %s', async (commit) => {
  const problemsWith = async (files) => (await readConfig({ ...makeFlows(files), layers: [], commit })).problems;
  expect(await problemsWith({ '.github/codex-verdict.yaml': CHECKS })).toEqual([
    expect.stringContaining('spelt .github/codex-verdict.yaml'),
  ]);
  expect(await problemsWith({ [CONFIG]: Buffer.from('title: Gr\xf6\xdfe', 'latin1') })).toEqual([
    expect.stringContaining('is not UTF-8'),
  ]);
});

test('an uncommitted file and a link are explained', async () => {
  const flows = makeFlows({ '.github/real.yml': CHECKS });
  const readAt = (commit) => readConfig({ ...flows, layers: [], commit });
  fs.symlinkSync('real.yml', `${flows.repo}/${CONFIG}`);
  expect(await readAt('HEAD')).toEqual({
    layer: {},
    problems: [],
    warning: expect.stringContaining('Commit it first'),
  });
  flows.commit({});
  expect(Object.keys((await readAt()).layer)).toEqual(['verify']);
  expect((await readAt('HEAD')).problems).toEqual([expect.stringContaining('is a link to real.yml')]);
  fs.rmSync(`${flows.repo}/.github/real.yml`);
  expect((await readAt()).problems).toEqual([expect.stringContaining('real.yml, which does not exist')]);
});

test('none ignores the file, and a named file must exist', async () => {
  expect(await read('nonsense', { config: 'None' })).toEqual({ layer: {}, problems: [] });
  expect((await read('', { config: 'other.yml' })).problems).toEqual([
    expect.stringContaining('other.yml does not exist'),
  ]);
});

test('it is below flags and task files, and a patch to it asks for review', async () => {
  const world = await makeWorld({ ...COUNTER, [CONFIG]: `${CHECKS}scope: docs/\nprotected-paths: secret/\n` });
  const settings = { verify: [], 'worker-command': `${COUNT}; echo >> ${CONFIG}`, scope: '**' };
  expect((await world.run(settings)).codes).toEqual(['protected-path']);
  writeFiles(world.dir, {
    'tasks.yml': `tasks:\n  - { id: a, prompt: A, scope: count.txt, worker-command: "${COUNT}" }\n`,
  });
  await world.cli(['batch', '../tasks.yml', '--out', '../night']).done;
  expect(readJson(world.dir, 'night/a/verdict.json')).toMatchObject({
    outcome: 'passed',
    verification: { proof: 'fix-shown' },
  });
});

test('judge takes it from the base, not from the work', async () => {
  const world = await makeWorld({ ...COUNTER, 'count.txt': '1\n', [CONFIG]: CHECKS });
  writeFiles(world.repo, { 'count.txt': '2\n', [CONFIG]: 'verify: "true"\n' });
  expect((await world.result(world.cli(['judge', ...flags({ out: world.out })]))).codes).toEqual([
    'checks-failed',
    'protected-path',
  ]);
});
