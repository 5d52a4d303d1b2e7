import { OUTPUTS } from '../../src/action/runner/outputs.ts';
import {
  BATCH_INPUTS,
  CHECK_INPUTS,
  MOST_WAVES,
  TASK_INPUTS,
  WAVE_SIZE,
} from '../../src/action/runner/workflow-inputs.ts';
import { describe, expression, mapOf, PUBLIC_OUTPUTS, RUNNER_INPUTS, SECRETS, yaml } from './common.mjs';

const JOB_ONLY = [
  'verdict-file',
  'patch-file',
  'handover',
  'proceed',
  'baseline',
  'judge',
  'acknowledged',
  'second-opinion',
];
const TASK_OUTPUTS = PUBLIC_OUTPUTS.filter((name) => !JOB_ONLY.includes(name));
const BATCH_OUTPUTS = {
  summary: 'One sentence about the whole batch.',
  'artifact-name': 'The name of the artifact that holds `batch.json`.',
  'artifact-url': "That artifact's address.",
  'comment-url': 'The address of the page on the tracking issue.',
};
/** All are strings, since an unset number or boolean would arrive as 0 or false. GitHub converts what callers pass. */
const inputsOf = (definitions) => ({
  ...mapOf(definitions, (definition) => [definition.name, { description: describe(definition), type: 'string' }]),
  ...RUNNER_INPUTS,
});

const secrets = mapOf(SECRETS, ({ name, description }) => [name, { description, required: false }]);

const CHECK_OUTPUTS = ['outcome', 'summary', 'artifact-name', 'artifact-url', 'comment-url'];

/** Each comes from the job that gave the verdict. */
const verdictOutputs = (names) =>
  mapOf(names, (name) => [
    name,
    {
      description: OUTPUTS[name].description,
      value: expression(['publish', 'wrap-up', 'plan'].map((job) => `jobs.${job}.outputs.${name}`).join(' || ')),
    },
  ]);
const jobOutputs = (names) => mapOf(names, (name) => [name, expression(`steps.stage.outputs.${name}`)]);

function taskInterface() {
  const batch = { description: 'Set by batch.yml.', type: 'string' };
  return { inputs: { ...inputsOf(TASK_INPUTS), batch }, secrets, outputs: verdictOutputs(TASK_OUTPUTS) };
}

function batchInterface() {
  const inputs = inputsOf(BATCH_INPUTS);
  inputs['tasks-file'].required = true;
  const outputs = mapOf(Object.entries(BATCH_OUTPUTS), ([name, description]) => [
    name,
    { description, value: expression(`jobs.report.outputs.${name}`) },
  ]);
  return { inputs, secrets, outputs };
}

const WAVES = Array.from({ length: MOST_WAVES }, (_, index) => `wave-${index + 1}`);

const wave = (index) => ({
  name: expression(`matrix.task || '${WAVES[index]}'`),
  needs: ['plan', ...(index ? [WAVES[index - 1]] : [])],
  if: expression(`!cancelled() && fromJSON(needs.plan.outputs.task-count || '0') > ${index * WAVE_SIZE}`),
  strategy: {
    'fail-fast': false,
    'max-parallel': expression("fromJSON(needs.plan.outputs.max-parallel || '1')"),
    matrix: { task: expression(`fromJSON(needs.plan.outputs.waves || '[]')[${index}] || fromJSON('[""]')`) },
  },
  // For a workflow, unlike an action, ./ is this repository at this commit.
  uses: './.github/workflows/task.yml',
  with: {
    batch: expression('needs.plan.outputs.handover'),
    'task-id': expression('matrix.task'),
    ...mapOf(Object.keys(RUNNER_INPUTS), (name) => [name, expression(`inputs.${name}`)]),
  },
  secrets: mapOf(SECRETS, ({ name }) => [name, expression(`secrets.${name}`)]),
});

const BLOCKS = {
  'task-interface': taskInterface,
  'batch-interface': batchInterface,
  'check-interface': () => ({ inputs: inputsOf(CHECK_INPUTS), secrets, outputs: verdictOutputs(CHECK_OUTPUTS) }),
  'job-outputs': () => jobOutputs(TASK_OUTPUTS),
  'check-outputs': () => jobOutputs(CHECK_OUTPUTS),
  waves: () => mapOf(WAVES, (name, index) => [name, wave(index)]),
  'together-needs': () => ({ needs: ['plan', ...WAVES] }),
  'report-needs': () => ({ needs: ['plan', ...WAVES, 'together'] }),
};

export const fillWorkflow = (text) =>
  text.replace(/^( *)# generated: (\S+)\n[\s\S]*?^ *# end generated$/gm, (_, indent, name) =>
    `# generated: ${name}\n${yaml(BLOCKS[name]())}# end generated`.replace(/^/gm, indent),
  );
