import { OUTPUTS } from '../../src/action/runner/outputs.ts';
import { WORKFLOW_SECRETS } from '../../src/action/runner/workflow-inputs.ts';
import { DEFINITIONS } from '../../src/settings/table.ts';
import { describe, expression, mapOf, PUBLIC_OUTPUTS, yaml } from './common.mjs';

const NOTICE = '# Written by "npm run generate" from src/settings/table.ts and src/action/runner/outputs.ts.\n';

const inputsOf = (definitions) =>
  mapOf(definitions, (definition) => [
    definition.name,
    { description: describe(definition), ...(definition.name === 'token' && { default: expression('github.token') }) },
  ]);
const outputsOf = (names) => mapOf(names, (name) => [name, { description: OUTPUTS[name].description }]);
const runs = (root) => ({ using: 'node24', main: `${root}dist/action.js`, post: `${root}dist/post.js` });

export const publicAction = () =>
  NOTICE +
  yaml({
    name: 'Codex Verdict',
    // The Marketplace takes at most 125 characters.
    description: 'Runs Codex on a task, re-runs your checks on its patch, and opens a pull request with a verdict.',
    branding: { icon: 'check-circle', color: 'green' },
    inputs: inputsOf(DEFINITIONS),
    outputs: outputsOf(PUBLIC_OUTPUTS),
    runs: runs(''),
  });

/** `uses: $/` cannot name a repository's root, so the reusable workflows reach the same bundle through this. */
export const stageAction = () =>
  NOTICE +
  yaml({
    name: 'codex-verdict stage',
    description: 'One job of task.yml, check.yml or batch.yml. Not for use in other workflows.',
    inputs: {
      ...inputsOf([...DEFINITIONS.filter(({ name }) => ['stage', 'needs'].includes(name)), ...WORKFLOW_SECRETS]),
      inputs: { description: 'The inputs of task.yml or check.yml, as JSON.' },
      'batch-inputs': { description: 'The inputs of batch.yml, as JSON.' },
      reached: {
        description: 'With `stage: plan`, only tells the acknowledgement that `worker` or `verify` has begun.',
      },
      'publish-result': { description: 'For the job that stands in for `publish`: how that job ended.' },
    },
    outputs: outputsOf(Object.keys(OUTPUTS)),
    runs: runs('../../../'),
  });
