import { stringify } from 'yaml';
import type { Config } from './config.ts';

export interface Caller {
  /** `owner/repository`. */
  repository: string;
  ref: string;
  /** The names of the repository's CI workflows. */
  ci: string[];
  /** Settings to give as inputs, where there is no config file. */
  inputs?: Config;
}

const expression = (text: string): string => `\${{ ${text} }}`;

export function callerWorkflow({ repository, ref, ci, inputs = {} }: Caller): string {
  const texts = Object.entries(inputs).map(([name, value]) => [
    name,
    Array.isArray(value) ? `${value.join('\n')}\n` : value,
  ]);
  const given = stringify({ prompt: expression('inputs.prompt'), ...Object.fromEntries(texts) }, { lineWidth: 0 });
  const onRedCi = `  workflow_run: # zizmor: ignore[dangerous-triggers] Runs from forks are ignored.
    workflows: ${JSON.stringify(ci)}
    types: [completed]
    branches: ["codex-verdict/**"] # Add branches whose red CI should get a fix unasked.
`;
  const conditions = [
    "github.event_name == 'workflow_dispatch'",
    "github.event.label.name == 'codex'",
    "contains(github.event.comment.body, '/codex')",
    "contains(github.event.review.body, '/codex')",
    ...(ci.length > 0 ? ["github.event.workflow_run.conclusion == 'failure'"] : []),
  ];
  return `# There is no concurrency group, so no request can cancel another's run.
name: Codex task

on:
  workflow_dispatch:
    inputs:
      prompt:
        description: What should be done?
        required: true
  issues:
    types: [labeled]
  issue_comment:
    types: [created]
  pull_request_review:
    types: [submitted]
  pull_request_review_comment:
    types: [created]
${ci.length > 0 ? onRedCi : ''}
permissions: {}

jobs:
  task:
    # This only saves a runner. The plan job reads the event and checks who caused it.
    if: >-
      ${conditions.join(' ||\n      ')}
    uses: ${repository}/.github/workflows/task.yml@${ref}
    permissions:
      contents: write
      pull-requests: write
      issues: write
      actions: read # For the logs of failed CI.
    with:
${given.replace(/^(?=.)/gm, '      ')}    secrets:
      openai-api-key: ${expression('secrets.OPENAI_API_KEY')}
`;
}
