import { stringify } from 'yaml';
import { OUTPUTS } from '../../src/action/runner/outputs.ts';
import { WORKFLOW_SECRETS } from '../../src/action/runner/workflow-inputs.ts';

export const expression = (text) => `\${{ ${text} }}`;
export const yaml = (value) => stringify(value, { lineWidth: 0, aliasDuplicateObjects: false });
export const mapOf = (items, entry) => Object.fromEntries(items.map(entry));

/** A default in YAML would reach us as if the user had given it, so defaults are only described. */
export const describe = ({ description, default: fallback }) =>
  fallback ? `${description} Default: \`${fallback}\`.` : description;

export const CHECKOUT_TOKEN = {
  name: 'checkout-token',
  description: "A read-only token for private submodules. It must also read this repository. By default the job's.",
};
export const SECRETS = [...WORKFLOW_SECRETS, CHECKOUT_TOKEN];

/** Passed on to actions/checkout, or to the jobs themselves. */
export const RUNNER_INPUTS = {
  'runs-on': { description: 'A runner label, or a JSON list of labels.', type: 'string', default: 'ubuntu-latest' },
  'fetch-depth': { description: 'Commits of history to check out; 0 is all of it.', type: 'number', default: 1 },
  lfs: { description: 'Check out Git LFS content.', type: 'boolean', default: false },
  submodules: { description: 'Check out submodules: `true` or `recursive`.', type: 'string', default: 'false' },
};

const BATCH_PLAN_OUTPUTS = ['waves', 'task-count', 'max-parallel', 'together-minutes'];
export const PUBLIC_OUTPUTS = Object.keys(OUTPUTS).filter((name) => !BATCH_PLAN_OUTPUTS.includes(name));
