# Written by "npm run generate" from src/settings/table.ts and src/action/runner/outputs.ts.
name: Codex Verdict
description: Runs Codex on a task, re-runs your checks on its patch, and opens a pull request with a verdict.
branding:
  icon: check-circle
  color: green
inputs:
  config:
    description: The config file. By default `.github/codex-verdict.yml`, if it exists. `none` reads no file.
  prompt:
    description: The task, in words.
  prompt-file:
    description: A file that holds the task. A relative path starts at the repository's root.
  task-id:
    description: A stable name for the branch, comment and artifact. By default it comes from the prompt and who asked.
  base:
    description: The branch, tag or commit to start from, pinned at the start. By default, the checked-out commit.
  continue-from:
    description: An earlier run, by folder or id. The worker starts from its patch, and takes its task unless you give one. In a workflow, also the number or address of a workflow run, or the address of its artifact.
  working-directory:
    description: "Where the worker, setup and checks run, inside each tree. Default: `.`."
  scope:
    description: Globs that the patch may touch. By default, everything.
  protected-paths:
    description: "Globs. A patch that touches one needs review. Default: `.github/workflows/, .github/actions/, **/action.{yml,yaml}, **/CODEOWNERS, **/AGENTS{,.override}.md, **/.codex/`."
  exclude-paths:
    description: Globs of stray files to leave out of the patch. The verdict lists them.
  expect-files:
    description: Globs that must each match a non-empty file that the worker added or changed.
  expect-text:
    description: A regular expression that every expected file must hold.
  allow-no-changes:
    description: "Count an empty patch as success. Default: `false`."
  install:
    description: Commands that install dependencies, such as `npm ci`. They run before `setup`, and their result is reused.
  install-inputs:
    description: Globs of files that `install` depends on, beside the usual manifests, lockfiles and their configuration.
  setup:
    description: Commands run in every fresh copy of the project, such as a build.
  setup-once:
    description: Commands run once a job, before anything else, such as starting a database.
  verify:
    description: "The checks: one command a line, each run on its own under `bash -eo pipefail`."
  autofix:
    description: Commands run on the worker's patch before it is checked, such as a formatter. Only changes to the patch's own files are kept.
  second-opinion:
    description: "Asks the model whether the task was done: `tests` written without seeing the patch, a `review` of the diff, or both."
  hidden-verify:
    description: Checks that the worker never hears of. Each must be green with the patch.
  hidden-files:
    description: "Files that only `hidden-verify` gets: a folder outside the checkout, or `branch:<name>` on the remote."
  baseline:
    description: "When the checks run on the base: before the worker, only after a failure, or never. Default: `before`."
  test-report:
    description: Globs of JUnit XML or TRX files that the checks write. Without it, their output is read.
  keep-files:
    description: "Globs of files that the checks write, copied into the run folder: up to 200 files and 50 MiB. Default: `**/test-results/, **/playwright-report/, **/cypress/{screenshots,videos}/`."
  must-pass:
    description: Patterns of test ids that must be green. `*` matches anything.
  known-failures:
    description: Patterns of test ids that may stay red if they are red on the base.
  allow-test-edits:
    description: Globs of existing tests that the task may change or remove.
  verify-sandbox:
    description: Run the checks and their setup inside Codex's sandbox, with the network on. On by default wherever a sandboxed worker's patch could otherwise reach the model's key or a write token.
  flaky-retries:
    description: "Re-runs of a check that shows a new failure. Default: `1`."
  max-parallel-checks:
    description: "Tasks or candidates whose checks may run at one time on one machine. Workers still overlap. Default: `1`."
  verify-timeout:
    description: "The time limit of each setup or check command. Default: `20m`."
  openai-api-key:
    description: The model's key. The CLI reads `OPENAI_API_KEY`, and without one uses your Codex login.
  responses-api-endpoint:
    description: "Another Responses API: a full URL ending in `/responses`."
  model:
    description: The model. By default, Codex's own.
  effort:
    description: The reasoning effort, such as `low` or `high`.
  sandbox:
    description: "Codex's sandbox mode. Default: `workspace-write`."
  network:
    description: "The network inside the worker's sandbox. `local` has loopback and reaches nothing outside. `none` also breaks loopback and Node's child processes. Default: `local`."
  allow-domains:
    description: Hosts that a `local` worker may also reach, such as a package registry.
  drop-sudo:
    description: "On a GitHub-hosted runner, take `sudo` from the runner's user before the worker starts, for the rest of the job. Default: `false`."
  readable-paths:
    description: More files and folders that sandboxed commands may read.
  writable-paths:
    description: More folders that the worker may write to.
  attempts:
    description: "How many turns the worker may have. Before each further one, it is told what went wrong. Default: `1`."
  candidates:
    description: "How many workers try the task independently. The best patch is kept. A `worker-command` gets its number in `$VERDICT_CANDIDATE`. Default: `1`."
  timeout:
    description: "The worker's time over all its turns. Default: `45m`."
  idle-timeout:
    description: "How long the worker may go without printing, thinking, waiting for a command or changing a file. Default: `10m`."
  max-tokens:
    description: Stops the run's model turns, even midway, once their input and output tokens reach this number. Unset, there is no cap.
  codex-version:
    description: The Codex to install from npm. By default the `codex` on PATH, else the pinned version.
  codex-args:
    description: More arguments for `codex exec`, as a JSON array or as shell words.
  codex-home:
    description: A `CODEX_HOME` to use. By default a fresh one, or yours when Codex runs on your login.
  worker-command:
    description: "Another agent in place of Codex: a shell command, unsandboxed, with the brief on stdin. It may write a report to `$VERDICT_REPORT_FILE`."
  env:
    description: Variables for every command, as `NAME=value` lines. A bare `NAME` passes on one of yours that looks secret, and would otherwise be withheld.
  setup-env:
    description: Like `env`, for setup only.
  verify-env:
    description: Like `env`, for checks only.
  setup-secrets:
    description: Like `setup-env`, and every value is redacted. A patch that changes what `install` or `setup` runs does not get them.
  verify-secrets:
    description: Like `verify-env`, and every value is redacted.
  allow-users:
    description: Users who may start a run without write access. `*` is everyone.
  trigger-label:
    description: "Adding this label to an issue starts a task for it. Default: `codex`."
  allow-bots:
    description: "Let GitHub's own `github-actions[bot]` start a run. Default: `false`."
  allow-bot-users:
    description: Other bots that may start a run, by name.
  publish:
    description: "How the result is delivered. `auto` opens a pull request. When you ask on a person's pull request, `auto` opens one into its branch, and `push` commits to that branch. The CLI's default is `none`. Default: `auto`."
  publish-on:
    description: "Outcomes whose patch is pushed. Only `passed` gives a ready pull request; the others give a draft. Default: `passed, stranded-passing, needs-review, unverified`."
  token:
    description: The GitHub token. The action's default is the job's; the CLI reads `GITHUB_TOKEN`.
    default: ${{ github.token }}
  app-id:
    description: A GitHub App from which to mint the publishing token.
  app-private-key:
    description: That App's private key.
  branch:
    description: The pull request's branch. By default `codex-verdict/<task-id>`.
  title:
    description: The pull request's title. By default the task's first line.
  labels:
    description: Labels for the pull request.
  reviewers:
    description: Users, or `org/team` names, asked to review it.
  assignees:
    description: Users assigned to it.
  draft:
    description: "`true` opens even passed work as a draft; `always-true` also returns it to draft on each update. Default: `false`."
  commit-message:
    description: The commit's message. By default the title.
  sign-commits:
    description: "Make the commit through GitHub's API, which signs it for bots and Apps. Default: `false`."
  if-pr-open:
    description: "What to do when the task already has an open pull request. In a batch the default is `skip`. Default: `update`."
  status-name:
    description: "The name of the commit status that carries the verdict. `none` posts none. Default: `codex-verdict`."
  auto-merge:
    description: Globs. Passed work that touches nothing else is merged once the branch's own rules allow it.
  comment-on:
    description: The pull request or issue that gets the summary. By default the event's.
  tasks-file:
    description: The YAML task file of a batch.
  only:
    description: Run only the tasks with these ids.
  max-parallel:
    description: "Tasks that run at one time. Default: `4`."
  max-total-tokens:
    description: Start no more tasks once the batch has used this many tokens.
  max-open-prs:
    description: Start no more tasks once this many of the batch's pull requests are open.
  verify-together:
    description: "After a batch, merge the passing patches and run their checks on the result. Default: `true`."
  together-timeout:
    description: "The time limit of `verify-together`. Default: `1h`."
  fail-on:
    description: "Outcomes that fail the step, after its outputs and artifact are out. `none` never fails it. Default: `failed, stranded-failing, worker-failed, no-changes, error`."
  stage:
    description: "The part to run. `judge` takes the checkout's changes as the work. Default: `all`."
  checkout-path:
    description: The `path` that was given to actions/checkout, if any.
  needs:
    description: For a stage in a job of its own, pass the expression `toJSON(needs)`. It gives the `handover` outputs of the jobs named `plan`, `baseline`, `work` and `verify`.
outputs:
  outcome:
    description: The verdict's outcome, such as `passed`.
  stranded:
    description: "`true` when the worker left a patch but did not finish, or said that it was blocked."
  summary:
    description: "One sentence: what happened, what was shown, what to do."
  verdict-file:
    description: The path of `verdict.json`.
  patch-file:
    description: The path of `diff.patch`. Empty when there is no patch.
  changed-files:
    description: The patch's paths, one a line, up to 150,000 characters.
  final-message:
    description: The worker's last message, up to 150,000 characters. Treat it as untrusted text.
  artifact-name:
    description: The name of the artifact that holds the run folder.
  artifact-url:
    description: That artifact's address.
  pull-request-number:
    description: The number of the task's pull request.
  pull-request-url:
    description: Its address.
  pull-request-operation:
    description: "`created`, `updated` or `none`."
  pull-request-branch:
    description: The branch that holds the patch.
  comment-url:
    description: The address of the run's comment.
  handover:
    description: "For a stage in a job of its own: make it an output of the job, under the same name."
  proceed:
    description: "From the stages `plan`, `baseline` and `work`: `false` when the next one has nothing to do."
  baseline:
    description: "From `stage: plan`: `true` when the checks should run on the base before the worker."
  judge:
    description: "From `stage: plan`: `true` when a pull request is judged as it is, and no worker runs."
  acknowledged:
    description: "From `stage: plan`: `true` when a comment says that the run has begun."
  second-opinion:
    description: "From `stage: plan`: `true` when `stage: judge` may be given the model's key."
runs:
  using: node24
  main: dist/action.js
  post: dist/post.js
