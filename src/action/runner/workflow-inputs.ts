// Which settings each reusable workflow declares. The workflows are generated from this, and read no others.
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
