// The two workflows: one that takes tasks, and one that judges every pull request.
import { stringify } from 'yaml';
import type { Values } from './ci/jobs.ts';

export interface Caller {
  /** `owner/repository`. */
  repository: string;
  ref: string;
  /** The name of the workflow whose failure asks for a fix. */
  ci?: string;
  /** How CI checks out, where that is not the default: `submodules`, `lfs` and `fetch-depth`. */
  checkout: Record<string, string | number | boolean>;
  services: Record<string, unknown>;
  /** Settings to give as inputs, where there is no config file. */
  inputs?: Record<string, string | number>;
}

export const SETUP_ACTION = '.github/actions/codex-verdict-setup';

const expression = (text: string): string => `\${{ ${text} }}`;
const KEY = { 'openai-api-key': expression('secrets.OPENAI_API_KEY') };
const PROMPT = { prompt: expression('inputs.prompt') };

const TASK_PERMISSIONS: Values = {
  contents: 'write',
  'pull-requests': 'write',
  issues: 'write',
  statuses: 'write',
  checks: 'write',
  actions: 'write',
};
const CONCURRENCY = `codex-verdict-${expression('github.event.workflow_run.head_sha || github.run_id')}`;
const CHECK_PERMISSIONS: Values = { contents: 'read', statuses: 'write', 'pull-requests': 'write', issues: 'read' };

function fileOf(head: string, jobs: Record<string, object>): string {
  const written = Object.entries(jobs).map(([id, job]) =>
    stringify({ [id]: job }, { lineWidth: 0, aliasDuplicateObjects: false }).replace(/^(?=.)/gm, '  '),
  );
  return `${head}\npermissions: {}\n\njobs:\n${written.join('\n')}`;
}

function call({ repository, ref, checkout }: Caller, file: string, permissions: Values, inputs: object = {}) {
  const given = { ...inputs, ...checkout };
  const uses = `${repository}/.github/workflows/${file}@${ref}`;
  return { uses, permissions, ...(Object.keys(given).length > 0 && { with: given }), secrets: KEY };
}

interface Stage {
  needs?: string[];
  if: string;
  concurrency?: string;
  /** Without any, the job runs the project's code: it gets the services and the tools, and can only read. */
  permissions?: Values;
  outputs?: string[];
  with?: object;
}

/** A reusable workflow cannot be given services, so its jobs are written out, each with one stage of the action. */
function stageJobs(caller: Caller, stages: Record<string, Stage>, env?: Values): Record<string, object> {
  const jobs = Object.entries(stages).map(([stage, { needs, permissions, outputs, ...rest }]) => {
    const checkout = { 'persist-credentials': false, ...(!permissions && caller.checkout) };
    const inputs = { stage, ...(needs && { needs: expression('toJSON(needs)') }), ...rest.with, ...caller.inputs };
    const job = {
      needs,
      if: rest.if,
      concurrency: rest.concurrency,
      'runs-on': 'ubuntu-latest',
      permissions: permissions ?? { contents: 'read' },
      ...(!permissions && { 'cache-mode': 'read', services: caller.services }),
      outputs: outputs && Object.fromEntries(outputs.map((name) => [name, expression(`steps.stage.outputs.${name}`)])),
      steps: [
        { uses: 'actions/checkout@v7', with: checkout },
        ...(permissions ? [] : [{ if: `hashFiles('${SETUP_ACTION}/action.y*ml') != ''`, uses: `./${SETUP_ACTION}` }]),
        { id: 'stage', uses: `${caller.repository}@${caller.ref}`, env, with: inputs },
      ],
    };
    return [stage, job];
  });
  return Object.fromEntries(jobs);
}

const JUDGE: Stage = {
  needs: ['plan'],
  if: "needs.plan.outputs.judge == 'true'",
  outputs: ['handover'],
  with: { 'openai-api-key': expression("needs.plan.outputs.second-opinion == 'true' && secrets.OPENAI_API_KEY || ''") },
};
const PLANNED = "needs.plan.result != 'skipped' && needs.plan.outputs.proceed != 'false'";
const PLAN_OUTPUTS = ['handover', 'proceed', 'judge', 'second-opinion'];

function taskStages(condition: string): Record<string, Stage> {
  const { checks: _, ...acknowledging } = TASK_PERMISSIONS;
  const isTask = "needs.plan.outputs.proceed == 'true' && needs.plan.outputs.judge != 'true'";
  return {
    plan: {
      if: condition,
      concurrency: CONCURRENCY,
      permissions: { ...acknowledging, contents: 'read' },
      outputs: PLAN_OUTPUTS,
      with: PROMPT,
    },
    baseline: { needs: ['plan'], if: isTask, outputs: ['handover', 'proceed'] },
    work: {
      needs: ['plan', 'baseline'],
      if: "needs.baseline.outputs.proceed == 'true'",
      outputs: ['handover', 'proceed'],
      with: KEY,
    },
    verify: {
      needs: ['plan', 'baseline', 'work'],
      if: expression("!cancelled() && needs.work.result != 'skipped' && needs.work.outputs.proceed != 'false'"),
      outputs: ['handover'],
    },
    judge: JUDGE,
    publish: {
      needs: ['plan', 'baseline', 'work', 'verify', 'judge'],
      if: expression(`(!cancelled() || ${JUDGE.if}) && ${PLANNED}`),
      permissions: TASK_PERMISSIONS,
    },
  };
}

const hasServices = ({ services }: Caller): boolean => Object.keys(services).length > 0;

export function taskWorkflow(caller: Caller): string {
  // GitHub reads these names as patterns.
  const name = caller.ci?.replace(/[*?+[\]!\\]/g, '\\$&') ?? '';
  const onRedCi = `  workflow_run: # zizmor: ignore[dangerous-triggers] Runs from forks are ignored.
    workflows:
      - ${stringify(name, { lineWidth: 0 }) === `${name}\n` ? name : JSON.stringify(name)}
    types: [completed]
    branches:
      - codex-verdict/** # Add branches whose red CI should get a fix unasked.
`;
  const head = `# Two failures of CI on one commit wait in turn, and start one fix. No request waits for another, or cancels it.
# The first job's "if" only saves a runner. The plan stage reads the event and checks who caused it.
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
${caller.ci ? onRedCi : ''}`;
  const condition = [
    "github.event_name == 'workflow_dispatch'",
    "github.event.label.name == 'codex'",
    "contains(github.event.comment.body, '/codex')",
    "contains(github.event.review.body, '/codex')",
    ...(caller.ci ? ["github.event.workflow_run.conclusion == 'failure'"] : []),
  ].join(' ||\n');
  if (hasServices(caller)) return fileOf(head, stageJobs(caller, taskStages(condition)));
  const inputs = { ...PROMPT, ...caller.inputs };
  return fileOf(head, {
    task: { if: condition, concurrency: CONCURRENCY, ...call(caller, 'task.yml', TASK_PERMISSIONS, inputs) },
  });
}

export function checkWorkflow(caller: Caller): string {
  const head = `# A verdict on every pull request. The key is optional, and gives the second opinion.
# An edit to a pull request matters only when it changes the target branch.
name: Codex verdict

on:
  pull_request:
    types: [opened, synchronize, reopened, edited]
  pull_request_review:
    types: [submitted, dismissed]
  merge_group:
`;
  const condition = "github.event.action != 'edited' || github.event.changes.base";
  if (!hasServices(caller))
    return fileOf(head, { check: { if: condition, ...call(caller, 'check.yml', CHECK_PERMISSIONS) } });
  const stages = {
    plan: { if: condition, permissions: CHECK_PERMISSIONS, outputs: PLAN_OUTPUTS },
    judge: JUDGE,
    // Even after a cancel, to end the pending status.
    publish: {
      needs: ['plan', 'judge'],
      if: `always() && ${PLANNED}`,
      permissions: CHECK_PERMISSIONS,
    },
  };
  return fileOf(head, stageJobs(caller, stages, { CODEX_VERDICT_CHECK: 'true' }));
}
