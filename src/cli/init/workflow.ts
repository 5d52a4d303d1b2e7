import { stringify } from 'yaml';
import type { Suggestion } from './project.ts';

export interface Caller {
  /** `owner/repository`. */
  repository: string;
  ref: string;
  workingDirectory: string;
}

const expression = (text: string): string => `\${{ ${text} }}`;

function inputsOf(suggestions: Suggestion[], workingDirectory: string): string {
  const lines = (key: Exclude<keyof Suggestion, 'tool'>) =>
    suggestions.flatMap((suggestion) => suggestion[key]?.map((line) => `${line}\n`) ?? []).join('') || undefined;
  const inputs = {
    prompt: expression('inputs.prompt'),
    'working-directory': workingDirectory === '.' ? undefined : workingDirectory,
    'setup-once': lines('setupOnce'),
    setup: lines('setup'),
    verify: lines('verify'),
    'exclude-paths': lines('excludePaths'),
  };
  const reminder = inputs.verify
    ? ''
    : '# Without checks every result is unverified. Add one a line:\n# verify: make test\n';
  return `${stringify(inputs, { lineWidth: 0 })}${reminder}`.replace(/^(?=.)/gm, '      ');
}

export function callerWorkflow({ repository, ref, workingDirectory }: Caller, suggestions: Suggestion[]): string {
  return `name: Codex task

on:
  workflow_dispatch:
    inputs:
      prompt:
        description: What should be done?
        required: true

permissions: {}

jobs:
  task:
    uses: ${repository}/.github/workflows/task.yml@${ref}
    permissions:
      contents: write
      pull-requests: write
    with:
${inputsOf(suggestions, workingDirectory)}    secrets:
      openai-api-key: ${expression('secrets.OPENAI_API_KEY')}
`;
}
