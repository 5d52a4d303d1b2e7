// Which settings each reusable workflow declares. The workflows are generated from this, and read no others.

import { MOST_TASKS } from '../../settings/file/task-keys.ts';
import { DEFINITIONS } from '../../settings/table.ts';

/** What they take as secrets and not as inputs. */
export const WORKFLOW_SECRETS = DEFINITIONS.filter(({ secret, name }) => secret || name === 'app-id');

const ONE_TASKS_OWN = ['prompt', 'prompt-file', 'task-id', 'branch', 'continue-from'];

const INPUTS = DEFINITIONS.filter(
  (definition) =>
    !WORKFLOW_SECRETS.includes(definition) && (definition.group !== 'action' || definition.name === 'fail-on'),
);

export const TASK_INPUTS = INPUTS.filter(({ group }) => group !== 'batch');
export const BATCH_INPUTS = INPUTS.filter(({ name }) => !ONE_TASKS_OWN.includes(name));

/** A check has no task of its own and no worker. The model's settings serve its second opinion. */
const FOR_A_CHECK = [
  ...['config', 'working-directory', 'scope', 'protected-paths', 'status-name', 'draft', 'publish', 'fail-on'],
  ...['responses-api-endpoint', 'model', 'effort', 'timeout', 'max-tokens', 'codex-version', 'codex-args'],
  ...['worker-command', 'readable-paths', 'writable-paths', 'drop-sudo'],
];
export const CHECK_INPUTS = TASK_INPUTS.filter(
  ({ name, group }) =>
    FOR_A_CHECK.includes(name) ||
    (['checks', 'environment', 'access'].includes(group) && !['autofix', 'trigger-label'].includes(name)),
);

/** GitHub's limit on the jobs of one matrix. */
export const WAVE_SIZE = 256;
export const MOST_WAVES = Math.ceil(MOST_TASKS / WAVE_SIZE);

export const inWaves = (ids: string[]): string[][] =>
  Array.from({ length: Math.ceil(ids.length / WAVE_SIZE) }, (_, wave) =>
    ids.slice(wave * WAVE_SIZE, (wave + 1) * WAVE_SIZE),
  );
