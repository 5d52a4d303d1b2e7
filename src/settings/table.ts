// The one definition of every setting: the action's inputs, the CLI's flags, a task file's keys and the manual.
import * as kinds from './kinds.ts';
import { OUTCOMES } from './outcome-names.ts';

interface Definition {
  kind: kinds.Kind<unknown>;
  /** As a user would type it. */
  default?: string;
  /** Never stored, shown or taken from a task file. */
  secret?: true;
  description: string;
}
type Definitions = Record<string, Definition>;

const { text, lines, words, commands, globs, variables, boolean, integer, duration, oneOf, someOf, matching } = kinds;

const task = {
  config: {
    kind: text,
    description: 'The config file. By default `.github/codex-verdict.yml`, if it exists. `none` reads no file.',
  },
  prompt: { kind: text, description: 'The task, in words.' },
  promptFile: {
    kind: text,
    description: "A file that holds the task. A relative path starts at the repository's root.",
  },
  taskId: {
    kind: matching(
      /^(?!.*(\.\.|\.lock$|\.$))\w[\w.-]{0,99}$/,
      'up to 100 letters, digits, dots, dashes or underscores',
    ),
    description:
      'A stable name for the branch, comment and artifact. By default it comes from the prompt and who asked.',
  },
  base: {
    kind: matching(/^[^-\s]\S*$/, 'a branch, tag or commit'),
    description: 'The branch, tag or commit to start from, pinned at the start. By default, the checked-out commit.',
  },
  continueFrom: {
    kind: text,
    description:
      'An earlier run, by folder or id. The worker starts from its patch, and takes its task unless you give one. In a workflow, also the number or address of a workflow run, or the address of its artifact.',
  },
  workingDirectory: {
    kind: kinds.folder,
    default: '.',
    description: 'Where the worker, setup and checks run, inside each tree.',
  },
  scope: { kind: globs, description: 'Globs that the patch may touch. By default, everything.' },
  protectedPaths: {
    kind: globs,
    default:
      '.github/workflows/, .github/actions/, **/action.{yml,yaml}, **/CODEOWNERS, **/AGENTS{,.override}.md, **/.codex/',
    description: 'Globs. A patch that touches one needs review.',
  },
  excludePaths: { kind: globs, description: 'Globs of stray files to leave out of the patch. The verdict lists them.' },
  expectFiles: {
    kind: globs,
    description: 'Globs that must each match a non-empty file that the worker added or changed.',
  },
  expectText: {
    kind: kinds.regularExpression,
    description: 'A regular expression that every expected file must hold.',
  },
  allowNoChanges: { kind: boolean, default: 'false', description: 'Count an empty patch as success.' },
} satisfies Definitions;

const checks = {
  install: {
    kind: commands,
    description:
      'Commands that install dependencies, such as `npm ci`. They run before `setup`, and their result is reused.',
  },
  installInputs: {
    kind: globs,
    description:
      'Globs of files that `install` depends on, beside the usual manifests, lockfiles and their configuration.',
  },
  setup: { kind: commands, description: 'Commands run in every fresh copy of the project, such as a build.' },
  setupOnce: {
    kind: commands,
    description: 'Commands run once a job, before anything else, such as starting a database.',
  },
  verify: {
    kind: kinds.checks,
    description: 'The checks: one command a line, each run on its own under `bash -eo pipefail`.',
  },
  autofix: {
    kind: commands,
    description:
      "Commands run on the worker's patch before it is checked, such as a formatter. Only changes to the patch's own files are kept.",
  },
  secondOpinion: {
    kind: someOf(['tests', 'review']),
    description:
      'Asks the model whether the task was done: `tests` written without seeing the patch, a `review` of the diff, or both.',
  },
  hiddenVerify: {
    kind: kinds.checks,
    description: 'Checks that the worker never hears of. Each must be green with the patch.',
  },
  hiddenFiles: {
    kind: text,
    description:
      'Files that only `hidden-verify` gets: a folder outside the checkout, or `branch:<name>` on the remote.',
  },
  baseline: {
    kind: oneOf(['before', 'on-failure', 'never']),
    default: 'before',
    description: 'When the checks run on the base: before the worker, only after a failure, or never.',
  },
  testReport: {
    kind: globs,
    description: 'Globs of JUnit XML or TRX files that the checks write. Without it, their output is read.',
  },
  keepFiles: {
    kind: globs,
    default: '**/test-results/, **/playwright-report/, **/cypress/{screenshots,videos}/',
    description: 'Globs of files that the checks write, copied into the run folder: up to 200 files and 50 MiB.',
  },
  mustPass: { kind: lines, description: 'Patterns of test ids that must be green. `*` matches anything.' },
  knownFailures: { kind: lines, description: 'Patterns of test ids that may stay red if they are red on the base.' },
  allowTestEdits: { kind: globs, description: 'Globs of existing tests that the task may change or remove.' },
  verifySandbox: {
    kind: boolean,
    description:
      "Run the checks and their setup inside Codex's sandbox, with the network on. On by default wherever a sandboxed worker's patch could otherwise reach the model's key or a write token.",
  },
  flakyRetries: { kind: integer(0, 20), default: '1', description: 'Re-runs of a check that shows a new failure.' },
  maxParallelChecks: {
    kind: integer(1, 256),
    default: '1',
    description: 'Tasks or candidates whose checks may run at one time on one machine. Workers still overlap.',
  },
  verifyTimeout: { kind: duration, default: '20m', description: 'The time limit of each setup or check command.' },
} satisfies Definitions;

const worker = {
  openaiApiKey: {
    kind: text,
    secret: true,
    description: "The model's key. The CLI reads `OPENAI_API_KEY`, and without one uses your Codex login.",
  },
  responsesApiEndpoint: {
    kind: matching(/^https?:\/\/[^\s/?]+[^\s?]*\/responses(\?\S*)?$/, 'a full URL ending in /responses'),
    description: 'Another Responses API: a full URL ending in `/responses`.',
  },
  model: { kind: text, description: "The model. By default, Codex's own." },
  effort: { kind: text, description: 'The reasoning effort, such as `low` or `high`.' },
  sandbox: {
    kind: oneOf(['workspace-write', 'read-only', 'danger-full-access']),
    default: 'workspace-write',
    description: "Codex's sandbox mode.",
  },
  network: {
    kind: oneOf(['local', 'none', 'full']),
    default: 'local',
    description:
      "The network inside the worker's sandbox. `local` has loopback and reaches nothing outside. `none` also breaks loopback and Node's child processes.",
  },
  allowDomains: { kind: words, description: 'Hosts that a `local` worker may also reach, such as a package registry.' },
  dropSudo: {
    kind: boolean,
    default: 'false',
    description:
      "On a GitHub-hosted runner, take `sudo` from the runner's user before the worker starts, for the rest of the job.",
  },
  readablePaths: { kind: words, description: 'More files and folders that sandboxed commands may read.' },
  writablePaths: { kind: words, description: 'More folders that the worker may write to.' },
  attempts: {
    kind: integer(1, 20),
    default: '1',
    description: 'How many turns the worker may have. Before each further one, it is told what went wrong.',
  },
  candidates: {
    kind: integer(1, 8),
    default: '1',
    description:
      'How many workers try the task independently. The best patch is kept. A `worker-command` gets its number in `$VERDICT_CANDIDATE`.',
  },
  timeout: { kind: duration, default: '45m', description: "The worker's time over all its turns." },
  idleTimeout: {
    kind: duration,
    default: '10m',
    description: 'How long the worker may go without printing, thinking, waiting for a command or changing a file.',
  },
  maxTokens: {
    kind: integer(1),
    description:
      "Stops the run's model turns, even midway, once their input and output tokens reach this number. Unset, there is no cap.",
  },
  codexVersion: {
    kind: matching(/^\w[\w.+-]*$/, 'a version or tag of @openai/codex, such as 0.177.3'),
    description: 'The Codex to install from npm. By default the `codex` on PATH, else the pinned version.',
  },
  codexArgs: { kind: lines, description: 'More arguments for `codex exec`, as a JSON array or as shell words.' },
  codexHome: {
    kind: text,
    description: 'A `CODEX_HOME` to use. By default a fresh one, or yours when Codex runs on your login.',
  },
  workerCommand: {
    kind: text,
    description:
      'Another agent in place of Codex: a shell command, unsandboxed, with the brief on stdin. It may write a report to `$VERDICT_REPORT_FILE`.',
  },
} satisfies Definitions;

const environment = {
  env: {
    kind: variables,
    description:
      'Variables for every command, as `NAME=value` lines. A bare `NAME` passes on one of yours that looks secret, and would otherwise be withheld.',
  },
  setupEnv: { kind: variables, description: 'Like `env`, for setup only.' },
  verifyEnv: { kind: variables, description: 'Like `env`, for checks only.' },
  setupSecrets: {
    kind: variables,
    secret: true,
    description:
      'Like `setup-env`, and every value is redacted. A patch that changes what `install` or `setup` runs does not get them.',
  },
  verifySecrets: { kind: variables, secret: true, description: 'Like `verify-env`, and every value is redacted.' },
} satisfies Definitions;

const access = {
  allowUsers: { kind: words, description: 'Users who may start a run without write access. `*` is everyone.' },
  triggerLabel: { kind: text, default: 'codex', description: 'Adding this label to an issue starts a task for it.' },
  allowBots: { kind: boolean, default: 'false', description: "Let GitHub's own `github-actions[bot]` start a run." },
  allowBotUsers: { kind: words, description: 'Other bots that may start a run, by name.' },
} satisfies Definitions;

const delivery = {
  publish: {
    kind: oneOf(['auto', 'pr', 'comment', 'push', 'none']),
    default: 'auto',
    description:
      "How the result is delivered. `auto` opens a pull request. When you ask on a person's pull request, `auto` opens one into its branch, and `push` commits to that branch. The CLI's default is `none`.",
  },
  publishOn: {
    kind: someOf(OUTCOMES),
    default: 'passed, stranded-passing, needs-review, unverified',
    description: 'Outcomes whose patch is pushed. Only `passed` gives a ready pull request; the others give a draft.',
  },
  token: {
    kind: text,
    secret: true,
    description: "The GitHub token. The action's default is the job's; the CLI reads `GITHUB_TOKEN`.",
  },
  appId: { kind: text, description: 'A GitHub App from which to mint the publishing token.' },
  appPrivateKey: { kind: text, secret: true, description: "That App's private key." },
  branch: { kind: kinds.branchName, description: "The pull request's branch. By default `codex-verdict/<task-id>`." },
  title: { kind: text, description: "The pull request's title. By default the task's first line." },
  labels: { kind: words, description: 'Labels for the pull request.' },
  reviewers: { kind: words, description: 'Users, or `org/team` names, asked to review it.' },
  assignees: { kind: words, description: 'Users assigned to it.' },
  draft: {
    kind: { ...oneOf(['false', 'true', 'always-true']), shape: 'boolean' },
    default: 'false',
    description: '`true` opens even passed work as a draft; `always-true` also returns it to draft on each update.',
  },
  commitMessage: { kind: text, description: "The commit's message. By default the title." },
  signCommits: {
    kind: boolean,
    default: 'false',
    description: "Make the commit through GitHub's API, which signs it for bots and Apps.",
  },
  ifPrOpen: {
    kind: oneOf(['update', 'skip']),
    default: 'update',
    description: 'What to do when the task already has an open pull request. In a batch the default is `skip`.',
  },
  statusName: {
    kind: text,
    default: 'codex-verdict',
    description: 'The name of the commit status that carries the verdict. `none` posts none.',
  },
  autoMerge: {
    kind: globs,
    description: "Globs. Passed work that touches nothing else is merged once the branch's own rules allow it.",
  },
  commentOn: {
    kind: integer(1),
    description: "The pull request or issue that gets the summary. By default the event's.",
  },
} satisfies Definitions;

const batch = {
  tasksFile: { kind: text, description: 'The YAML task file of a batch.' },
  only: { kind: words, description: 'Run only the tasks with these ids.' },
  maxParallel: { kind: integer(1, 256), default: '4', description: 'Tasks that run at one time.' },
  maxTotalTokens: { kind: integer(1), description: 'Start no more tasks once the batch has used this many tokens.' },
  maxOpenPrs: {
    kind: integer(1),
    description: "Start no more tasks once this many of the batch's pull requests are open.",
  },
  verifyTogether: {
    kind: boolean,
    default: 'true',
    description: 'After a batch, merge the passing patches and run their checks on the result.',
  },
  togetherTimeout: { kind: duration, default: '1h', description: 'The time limit of `verify-together`.' },
} satisfies Definitions;

const action = {
  failOn: {
    kind: someOf(OUTCOMES),
    default: 'failed, stranded-failing, worker-failed, no-changes, error',
    description: 'Outcomes that fail the step, after its outputs and artifact are out. `none` never fails it.',
  },
  stage: {
    kind: oneOf(['all', 'plan', 'baseline', 'work', 'verify', 'publish', 'together', 'report', 'judge']),
    default: 'all',
    description: "The part to run. `judge` takes the checkout's changes as the work.",
  },
  checkoutPath: { kind: text, description: 'The `path` that was given to actions/checkout, if any.' },
  needs: {
    kind: text,
    description:
      'For a stage in a job of its own, pass the expression `toJSON(needs)`. It gives the `handover` outputs of the jobs named `plan`, `baseline`, `work` and `verify`.',
  },
} satisfies Definitions;

const GROUPS = { task, checks, worker, environment, access, delivery, batch, action };
export type Group = keyof typeof GROUPS;

export const TABLE = { ...task, ...checks, ...worker, ...environment, ...access, ...delivery, ...batch, ...action };

type Table = typeof TABLE;
type Value<D> = D extends { kind: { read(text: string): infer T } }
  ? D extends { default: string }
    ? T
    : T extends unknown[]
      ? T
      : T | undefined
  : never;

type SettingKey = keyof Table;
/** Durations are in milliseconds, and an unset list is empty. */
export type Settings = { [K in SettingKey]: Value<Table[K]> } & {
  /** The globs of each check that runs only for some paths. */
  verifyPaths: Map<string, string[]>;
};

export interface NamedDefinition extends Definition {
  group: Group;
  key: SettingKey;
  /** As users write it: `prompt-file`. */
  name: string;
}

export const DEFINITIONS: NamedDefinition[] = Object.entries<Definitions>(GROUPS).flatMap(([group, definitions]) =>
  Object.entries(definitions).map(([key, definition]) => ({
    ...definition,
    group: group as Group,
    key: key as SettingKey,
    name: key.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`),
  })),
);
