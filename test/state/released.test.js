import { describe, expect, test } from 'vitest';
import { judgeRun } from '../../src/judge/choose.ts';
import { parseConfigFile } from '../../src/settings/file/task-file.ts';
import { resolveSettings } from '../../src/settings/resolve.ts';
import { readVerdict } from '../../src/state/run-folder.ts';
import { savedSettings } from '../../src/state/saved-settings.ts';
import { readRun } from '../../src/state/stored-run.ts';
import { APP, experiments } from '../fixtures/released/experiments.js';
import { readJson } from '../support/scratch.js';
import { recording, unpack } from './recordings.js';

describe('the evidence and settings of a70c86b', () => {
  const { files } = recording('a70c86b');
  const findings = ({ outcome, reasons, verification, hidden, choice, patch }) => ({
    outcome,
    codes: reasons.map(({ code }) => code).sort(),
    results: verification.checks.map(({ result, tries }) => [result, tries.length]),
    tests: verification.tests,
    hidden,
    choice,
    patch,
  });

  test.each([...Object.keys(experiments()), 'repaired', 'night/bad'])(
    '%s is judged from its folder as it was then',
    async (name) => {
      const out = `${(await unpack(files)).dir}/runs/${name}`;
      const [state, stored] = [await readRun(out), readJson(out, 'verdict.json')];
      expect(Object.keys(state.evidence)).toEqual(state.candidates.map(({ id }) => id));
      expect(await readVerdict(out)).toMatchObject(stored);
      expect(findings(judgeRun(state).verdict)).toMatchObject(findings(stored));
    },
  );

  test('its config file, and the settings that it saved from that, mean the same', async () => {
    const { env, dir } = await unpack(files);
    const { defaults, problems } = parseConfigFile(APP['.github/codex-verdict.yml']);
    expect(problems).toEqual([]);
    const saved = await savedSettings(env, readJson(dir, 'runs/proven/verdict.json').run.id);
    for (const layer of [defaults.layer, saved.given]) {
      expect(resolveSettings([layer], 'judge').settings).toMatchObject({
        verify: ['npm test'],
        knownFailures: ['*legacy*'],
        labels: ['bot'],
      });
    }
  });
});
