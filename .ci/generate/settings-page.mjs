import { OUTPUTS } from '../../src/action/runner/outputs.ts';
import { DEFINITIONS } from '../../src/settings/table.ts';
import { CHECKOUT_TOKEN, describe, PUBLIC_OUTPUTS, RUNNER_INPUTS, SECRETS } from './common.mjs';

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

const FORMS = { list: 'list', boolean: 'boolean', integer: 'number' };

/** What the setting takes, where neither its default nor its being text says so. */
function formOf({ kind: { shape, choices }, secret, default: fallback }) {
  if (secret) return 'secret';
  if (shape !== 'list' && choices) return choices.map(code).join(', ');
  return fallback && shape !== 'list' ? undefined : FORMS[shape];
}

const nameOf = (name, form) => (form ? `${code(name)} (${form})` : code(name));

function section([group, heading]) {
  const rows = DEFINITIONS.filter((definition) => definition.group === group).map((definition) => [
    nameOf(definition.name, formOf(definition)),
    describe(definition),
  ]);
  return `## ${heading}\n\n${table(['Setting', 'Meaning'], rows)}`;
}

const runnerRows = Object.entries(RUNNER_INPUTS).map(([name, input]) => [
  code(name),
  code(input.default),
  input.description,
]);
const outputRows = PUBLIC_OUTPUTS.map((name) => [code(name), OUTPUTS[name].description]);

export const settingsPage = () => `<!-- Written by "npm run generate" from src/settings/table.ts. -->

# Settings

This page lists every setting. Each has the same name everywhere: \`attempts: 2\` in the
[config file](cli.md#the-config-file), a [task file](batches.md#the-task-file) or a workflow's \`with:\` is \`--attempts 2\` on
the command line.

- A task's own value comes first, then its file's \`defaults\`, then flags and inputs, then the config file. An empty value is unset.
- A list has one item a line. Lists of words and globs also take commas. On the command line, repeat the flag.
- Globs start at the repository's root, whatever \`working-directory\` is.
- A duration needs its unit: \`90s\`, \`30m\`, \`2h\`.
- Every problem with the settings is reported at once, before anything is spent.

${Object.entries(HEADINGS).map(section).join('\n\n')}

## Reusable workflows only

They take these under \`secrets:\`, not \`with:\`: ${SECRETS.map(({ name }) => code(name)).join(', ')}.

${code(CHECKOUT_TOKEN.name)}: ${CHECKOUT_TOKEN.description}

${table(['Input', 'Default', 'Meaning'], runnerRows)}

## Outputs

\`task.yml\` has the same outputs as the action, except for the two paths, \`handover\`, \`proceed\` and \`baseline\`.

${table(['Output', 'Meaning'], outputRows)}
`;
