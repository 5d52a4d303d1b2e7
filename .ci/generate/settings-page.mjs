import { OUTPUTS } from '../../src/action/runner/outputs.ts';
import { DEFINITIONS } from '../../src/settings/table.ts';
import { CHECKOUT_TOKEN, PUBLIC_OUTPUTS, RUNNER_INPUTS, SECRETS } from './common.mjs';

const HEADINGS = {
  task: 'The task',
  checks: 'Checks',
  worker: 'The worker',
  environment: 'Environment',
  access: 'Who may start a run',
  delivery: 'Delivery',
  batch: 'Batches',
  action: 'Action only',
};

const code = (text) => (text === undefined ? '' : `\`${text}\``);
const row = (cells) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
const table = (head, rows) => [head, head.map(() => '---'), ...rows].map(row).join('\n');

function kindOf({ kind: { shape, choices }, secret }) {
  if (secret) return 'secret';
  if (shape === 'list') return choices ? 'list of outcomes' : 'list';
  return choices?.map(code).join(', ') ?? shape;
}

function section([group, heading]) {
  const rows = DEFINITIONS.filter((definition) => definition.group === group).map((definition) => [
    code(definition.name),
    kindOf(definition),
    code(definition.default),
    definition.description,
  ]);
  return `## ${heading}\n\n${table(['Setting', 'Value', 'Default', 'Meaning'], rows)}`;
}

const runnerRows = Object.entries(RUNNER_INPUTS).map(([name, input]) => [
  code(name),
  code(input.default),
  input.description,
]);
const outputRows = PUBLIC_OUTPUTS.map((name) => [code(name), OUTPUTS[name].description]);

export const settingsPage = () => `<!-- Written by "npm run generate" from src/settings/table.ts. -->

# Settings

Each setting has one name: as an input of the action and the reusable workflows, as a flag of the CLI (\`--name\`), and
as a key in a task file.

- A list has one item a line. Lists of words and globs also take commas. On the command line, repeat the flag.
- A duration carries its unit: \`90s\`, \`30m\`, \`2h\`.
- An empty value is unset. A task's own value beats its file's \`defaults\`, which beat flags and inputs, which
  beat the \`config\` file.
- Every problem with the settings is reported at once, before anything is spent.

${Object.entries(HEADINGS).map(section).join('\n\n')}

## Reusable workflows only

They take these under \`secrets:\`, not \`with:\`: ${SECRETS.map(({ name }) => code(name)).join(', ')}.

${table(['Secret', 'Meaning'], [[code(CHECKOUT_TOKEN.name), CHECKOUT_TOKEN.description]])}

${table(['Input', 'Default', 'Meaning'], runnerRows)}

## Outputs

\`task.yml\` has the same outputs as the action, except for the two paths, \`handover\`, \`proceed\` and \`baseline\`.

${table(['Output', 'Meaning'], outputRows)}
`;
