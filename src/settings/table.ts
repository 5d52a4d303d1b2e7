import * as kinds from './kinds.ts';
import { OUTCOMES } from './outcome-names.ts';

export type Group = 'task' | 'checks' | 'worker' | 'environment' | 'access' | 'delivery' | 'batch' | 'action';

export interface Definition<T = unknown> {
  group: Group;
  kind: kinds.Kind<T>;
  /** As a user would type it. */
  default?: string;
  /** Never stored, shown or taken from a task file. */
  secret?: true;
  description: string;
}

const { text, lines, words, commands, globs, variables, boolean, integer, duration, oneOf, someOf, matching } = kinds;

/** The one definition of every setting: the action's inputs, the CLI's flags, a task file's keys and the manual. */
export const TABLE = {
  config: {
    group: 'task',
    kind: text,
    description: 'The config file. By default `.github/codex-verdict.yml`, if it exists. `none` reads no file.',
  },
  prompt: { group: 'task', kind: text, description: 'The task, in words.' },
  promptFile: {
    group: 'task',
    kind: text,
    description: "A file that holds the task. A relative path starts at the repository's root.",
  },
  taskId: {
    group: 'task',
    kind: matching(
      /^(?!.*(\.\.|\.lock$|\.$))\w[\w.-]{0,99}$/,
      'up to 100 letters, digits, dots, dashes or underscores',
    ),
    description:
      'A stable name for the branch, comment and artifact. By default it comes from the prompt and who asked.',
  },
  base: {
    group: 'task',
    kind: matching(/^[^-\s]\S*$/, 'a branch, tag or commit'),
    description: 'The branch, tag or commit to start from, pinned at the start. By default, the checked-out commit.',
  },
  continueFrom: {
    group: 'task',
    kind: text,
    description:
      'An earlier run, by folder or id. The worker starts from its patch, and takes its task unless you give one. In a workflow, also the number or address of a workflow run, or the address of its artifact.',
  },
  workingDirectory: {
    group: 'task',
    kind: kinds.folder,
    default: '.',
    description: 'Where the worker, setup and checks run, inside each tree.',
  },
  scope: { group: 'task', kind: globs, description: 'Globs that the patch may touch. By default, everything.' },
  protectedPaths: {
    group: 'task',
    kind: globs,
    default:
      '.github/workflows/, .github/actions/, **/action.{yml,yaml}, **/CODEOWNERS, **/AGENTS{,.override}.md, **/.codex/',
    description: 'Globs. A patch that touches one needs review.',
  },
  excludePaths: {
    group: 'task',
    kind: globs,
    description: 'Globs of stray files to leave out of the patch. The verdict lists them.',
  },
  expectFiles: {
    group: 'task',
    kind: globs,
    description: 'Globs that must each match a non-empty file that the worker added or changed.',
  },
  expectText: {
    group: 'task',
    kind: kinds.regularExpression,
    description: 'A regular expression that every expected file must hold.',
  },
  allowNoChanges: { group: 'task', kind: boolean, default: 'false', description: 'Count an empty patch as success.' },

  install: {
    group: 'checks',
    kind: commands,
    description:
      'Commands that install dependencies, such as `npm ci`. They run before `setup`, and their result is reused.',
  },
  installInputs: {
    group: 'checks',
    kind: globs,
    description:
      'Globs of files that `install` depends on, beside the usual manifests, lockfiles and their configuration.',
  },
  setup: {
    group: 'checks',
    kind: commands,
    description: 'Commands run in every fresh copy of the project, such as a build.',
  },
  setupOnce: {
    group: 'checks',
    kind: commands,
    description: 'Commands run once a job, before anything else, such as starting a database.',
  },
  verify: {
    group: 'checks',
    kind: kinds.checks,
    description: 'The checks: one command a line, each run on its own under `bash -eo pipefail`.',
  },
  autofix: {
    group: 'checks',
    kind: commands,
    description:
      "Commands run on the worker's files before they are captured, such as a formatter. Only changes to the patch's own files are kept.",
  },
  secondOpinion: {
    group: 'checks',
    kind: someOf(['tests', 'review']),
    description:
      'Asks the model whether the task was done: `tests` written without seeing the patch, a `review` of the diff, or both.',
  },
  hiddenVerify: {
    group: 'checks',
    kind: kinds.checks,
    description: 'Checks that the worker never hears of. Each must be green with the patch.',
  },
  hiddenFiles: {
    group: 'checks',
    kind: text,
    description:
      'Files that only `hidden-verify` gets: a folder outside the checkout, or `branch:<name>` on the remote.',
  },
  baseline: {
    group: 'checks',
    kind: oneOf(['before', 'on-failure', 'never']),
    default: 'before',
    description: 'When the checks run on the base: before the worker, only after a failure, or never.',
  },
  testReport: {
    group: 'checks',
    kind: globs,
    description: 'Globs of JUnit XML or TRX files that the checks write. Without it, their output is read.',
  },
  keepFiles: {
    group: 'checks',
    kind: globs,
    default: '**/test-results/, **/playwright-report/, **/cypress/{screenshots,videos}/',
    description: 'Globs of files that the checks write, copied into the run folder: up to 200 files and 50 MiB.',
  },
  mustPass: {
    group: 'checks',
    kind: lines,
    description: 'Patterns of test ids that must be green. `*` matches anything.',
  },
  knownFailures: {
    group: 'checks',
    kind: lines,
    description: 'Patterns of test ids that may stay red if they are red on the base.',
  },
  allowTestEdits: {
    group: 'checks',
    kind: globs,
    description: 'Globs of existing tests that the task may change or remove.',
  },
  verifySandbox: {
    group: 'checks',
    kind: boolean,
    description:
      "Run the checks and their setup inside Codex's sandbox, with the network on. On by default wherever a sandboxed worker's patch could otherwise reach the model's key or a write token.",
  },
  flakyRetries: {
    group: 'checks',
    kind: integer(0, 20),
    default: '1',
    description: 'Re-runs of a check that shows a new failure.',
  },
  maxParallelChecks: {
    group: 'checks',
    kind: integer(1, 256),
    default: '1',
    description: 'Tasks or candidates whose checks may run at one time on one machine. Workers still overlap.',
  },
  verifyTimeout: {
    group: 'checks',
    kind: duration,
    default: '20m',
    description: 'The time limit of each setup or check command.',
  },

  openaiApiKey: {
    group: 'worker',
    kind: text,
    secret: true,
    description: "The model's key. The CLI reads `OPENAI_API_KEY`, and without one uses your Codex login.",
  },
  responsesApiEndpoint: {
    group: 'worker',
    kind: matching(/^https?:\/\/[^\s/?]+[^\s?]*\/responses(\?\S*)?$/, 'a full URL ending in /responses'),
    description: 'Another Responses API: a full URL ending in `/responses`.',
  },
  model: { group: 'worker', kind: text, description: "The model. By default, Codex's own." },
  effort: { group: 'worker', kind: text, description: 'The reasoning effort, such as `low` or `high`.' },
  sandbox: {
    group: 'worker',
    kind: oneOf(['workspace-write', 'read-only', 'danger-full-access']),
    default: 'workspace-write',
    description: "Codex's sandbox mode.",
  },
  network: {
    group: 'worker',
    kind: oneOf(['local', 'none', 'full']),
    default: 'local',
    description:
      "The network inside the worker's sandbox. `local` has loopback and reaches nothing outside. `none` also breaks loopback and Node's child processes.",
  },
  allowDomains: {
    group: 'worker',
    kind: words,
    description: 'Hosts that a `local` worker may also reach, such as a package registry.',
  },
  dropSudo: {
    group: 'worker',
    kind: boolean,
    default: 'false',
    description:
      "On a GitHub-hosted runner, take `sudo` from the runner's user before the worker starts, for the rest of the job.",
  },
  readablePaths: {
    group: 'worker',
    kind: words,
    description: 'More files and folders that sandboxed commands may read.',
  },
  writablePaths: { group: 'worker', kind: words, description: 'More folders that the worker may write to.' },
  attempts: {
    group: 'worker',
    kind: integer(1, 20),
    default: '1',
    description: 'How many turns the worker may have. Before each further one, it is told what went wrong.',
  },
  candidates: {
    group: 'worker',
    kind: integer(1, 8),
    default: '1',
    description:
      'How many workers try the task independently. The best patch is kept. A `worker-command` gets its number in `$VERDICT_CANDIDATE`.',
  },
  timeout: { group: 'worker', kind: duration, default: '45m', description: "The worker's time over all its turns." },
  idleTimeout: {
    group: 'worker',
    kind: duration,
    default: '10m',
    description: 'How long the worker may go without printing, thinking, waiting for a command or changing a file.',
  },
  maxTokens: {
    group: 'worker',
    kind: integer(1),
    description:
      "Stops the run's model turns, even midway, once their input and output tokens reach this number. Unset, there is no cap.",
  },
  codexVersion: {
    group: 'worker',
    kind: matching(/^\w[\w.+-]*$/, 'a version or tag of @openai/codex, such as 0.177.3'),
    description: 'The Codex to install from npm. By default the `codex` on PATH, else the pinned version.',
  },
  codexArgs: {
    group: 'worker',
    kind: lines,
    description: 'More arguments for `codex exec`, as a JSON array or as shell words.',
  },
  codexHome: {
    group: 'worker',
    kind: text,
    description: 'A `CODEX_HOME` to use. By default a fresh one, or yours when Codex runs on your login.',
  },
  workerCommand: {
    group: 'worker',
    kind: text,
    description:
      'Another agent in place of Codex: a shell command, unsandboxed, with the brief on stdin. It may write a report to `$VERDICT_REPORT_FILE`.',
  },

  env: {
    group: 'environment',
    kind: variables,
    description:
      'Variables for every command, as `NAME=value` lines. A bare `NAME` passes on one of yours that looks secret, and would otherwise be withheld.',
  },
  setupEnv: { group: 'environment', kind: variables, description: 'Like `env`, for setup only.' },
  verifyEnv: { group: 'environment', kind: variables, description: 'Like `env`, for checks only.' },
  setupSecrets: {
    group: 'environment',
    kind: variables,
    secret: true,
    description:
      'Like `setup-env`, and every value is redacted. A patch that changes what `install` or `setup` runs does not get them.',
  },
  verifySecrets: {
    group: 'environment',
    kind: variables,
    secret: true,
    description: 'Like `verify-env`, and every value is redacted.',
  },

  allowUsers: {
    group: 'access',
    kind: words,
    description: 'Users who may start a run without write access. `*` is everyone.',
  },
  triggerLabel: {
    group: 'access',
    kind: text,
    default: 'codex',
    description: 'Adding this label to an issue starts a task for it.',
  },
  allowBots: {
    group: 'access',
    kind: boolean,
    default: 'false',
    description: "Let GitHub's own `github-actions[bot]` start a run.",
  },
  allowBotUsers: { group: 'access', kind: words, description: 'Other bots that may start a run, by name.' },

  publish: {
    group: 'delivery',
    kind: oneOf(['auto', 'pr', 'comment', 'push', 'none']),
    default: 'auto',
    description:
      "How the result is delivered. `auto` opens a pull request. When you ask on a person's pull request, `auto` opens one into its branch, and `push` commits to that branch. The CLI's default is `none`.",
  },
  publishOn: {
    group: 'delivery',
    kind: someOf(OUTCOMES),
    default: 'passed, stranded-passing, needs-review, unverified',
    description: 'Outcomes whose patch is pushed. Only `passed` gives a ready pull request; the others give a draft.',
  },
  token: {
    group: 'delivery',
    kind: text,
    secret: true,
    description: "The GitHub token. The action's default is the job's; the CLI reads `GITHUB_TOKEN`.",
  },
  appId: { group: 'delivery', kind: text, description: 'A GitHub App from which to mint the publishing token.' },
  appPrivateKey: { group: 'delivery', kind: text, secret: true, description: "That App's private key." },
  branch: {
    group: 'delivery',
    kind: kinds.branchName,
    description: "The pull request's branch. By default `codex-verdict/<task-id>`.",
  },
  title: { group: 'delivery', kind: text, description: "The pull request's title. By default the task's first line." },
  labels: { group: 'delivery', kind: words, description: 'Labels for the pull request.' },
  reviewers: { group: 'delivery', kind: words, description: 'Users, or `org/team` names, asked to review it.' },
  assignees: { group: 'delivery', kind: words, description: 'Users assigned to it.' },
  draft: {
    group: 'delivery',
    kind: { ...oneOf(['false', 'true', 'always-true']), shape: 'boolean' },
    default: 'false',
    description: '`true` opens even passed work as a draft; `always-true` also returns it to draft on each update.',
  },
  commitMessage: { group: 'delivery', kind: text, description: "The commit's message. By default the title." },
  signCommits: {
    group: 'delivery',
    kind: boolean,
    default: 'false',
    description: "Make the commit through GitHub's API, which signs it for bots and Apps.",
  },
  ifPrOpen: {
    group: 'delivery',
    kind: oneOf(['update', 'skip']),
    default: 'update',
    description: 'What to do when the task already has an open pull request. In a batch the default is `skip`.',
  },
  statusName: {
    group: 'delivery',
    kind: text,
    default: 'codex-verdict',
    description: 'The name of the commit status that carries the verdict. `none` posts none.',
  },
  autoMerge: {
    group: 'delivery',
    kind: globs,
    description: "Globs. Passed work that touches nothing else is merged once the branch's own rules allow it.",
  },
  commentOn: {
    group: 'delivery',
    kind: integer(1),
    description: "The pull request or issue that gets the summary. By default the event's.",
  },

  tasksFile: { group: 'batch', kind: text, description: 'The YAML task file of a batch.' },
  only: { group: 'batch', kind: words, description: 'Run only the tasks with these ids.' },
  maxParallel: { group: 'batch', kind: integer(1, 256), default: '4', description: 'Tasks that run at one time.' },
  maxTotalTokens: {
    group: 'batch',
    kind: integer(1),
    description: 'Start no more tasks once the batch has used this many tokens.',
  },
  maxOpenPrs: {
    group: 'batch',
    kind: integer(1),
    description: "Start no more tasks once this many of the batch's pull requests are open.",
  },
  verifyTogether: {
    group: 'batch',
    kind: boolean,
    default: 'true',
    description: 'After a batch, merge the passing patches and run their checks on the result.',
  },
  togetherTimeout: {
    group: 'batch',
    kind: duration,
    default: '1h',
    description: 'The time limit of `verify-together`.',
  },

  failOn: {
    group: 'action',
    kind: someOf(OUTCOMES),
    default: 'failed, stranded-failing, worker-failed, no-changes, error',
    description: 'Outcomes that fail the step, after its outputs and artifact are out. `none` never fails it.',
  },
  stage: {
    group: 'action',
    kind: oneOf(['all', 'plan', 'baseline', 'work', 'verify', 'publish', 'together', 'report', 'judge']),
    default: 'all',
    description: "The part to run. `judge` takes the checkout's changes as the work.",
  },
  checkoutPath: {
    group: 'action',
    kind: text,
    description: 'The `path` that was given to actions/checkout, if any.',
  },
  needs: {
    group: 'action',
    kind: text,
    description:
      'For a stage in a job of its own, pass the expression `toJSON(needs)`. It gives the `handover` outputs of the jobs named `plan`, `baseline`, `work` and `verify`.',
  },
} as const satisfies Record<string, Definition>;

type Table = typeof TABLE;
type Value<D> = D extends { kind: { read(text: string): infer T } }
  ? D extends { default: string }
    ? T
    : T extends unknown[]
      ? T
      : T | undefined
  : never;

export type SettingKey = keyof Table;
/** Durations are in milliseconds, and an unset list is empty. */
export type Settings = { -readonly [K in SettingKey]: Value<Table[K]> } & {
  /** The globs of each check that runs only for some paths. */
  verifyPaths: Map<string, string[]>;
};

export interface NamedDefinition extends Definition {
  key: SettingKey;
  /** As users write it: `prompt-file`. */
  name: string;
}

export const DEFINITIONS: NamedDefinition[] = Object.entries(TABLE).map(([key, definition]) => ({
  ...definition,
  key: key as SettingKey,
  name: key.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`),
}));
