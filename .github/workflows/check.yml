# A verdict on any pull request, as a status on its head. It pushes nothing and opens nothing.
# `npm run generate` writes what lies between "generated" marks.
name: codex-verdict check

on:
  workflow_call:
    # generated: check-interface
    inputs:
      config:
        description: The config file. By default `.github/codex-verdict.yml`, if it exists. `none` reads no file.
        type: string
      working-directory:
        description: "Where the worker, setup and checks run, inside each tree. Default: `.`."
        type: string
      scope:
        description: Globs that the patch may touch. By default, everything.
        type: string
      protected-paths:
        description: "Globs. A patch that touches one needs review. Default: `.github/workflows/, .github/actions/, **/action.{yml,yaml}, **/CODEOWNERS, **/AGENTS{,.override}.md, **/.codex/`."
        type: string
      install:
        description: Commands that install dependencies, such as `npm ci`. They run before `setup`, and their result is reused.
        type: string
      install-inputs:
        description: Globs of files that `install` depends on, beside the usual manifests, lockfiles and their configuration.
        type: string
      setup:
        description: Commands run in every fresh copy of the project, such as a build.
        type: string
      setup-once:
        description: Commands run once a job, before anything else, such as starting a database.
        type: string
      verify:
        description: "The checks: one command a line, each run on its own under `bash -eo pipefail`."
        type: string
      second-opinion:
        description: "Asks the model whether the task was done: `tests` written without seeing the patch, a `review` of the diff, or both."
        type: string
      hidden-verify:
        description: Checks that the worker never hears of. Each must be green with the patch.
        type: string
      hidden-files:
        description: "Files that only `hidden-verify` gets: a folder outside the checkout, or `branch:<name>` on the remote."
        type: string
      baseline:
        description: "When the checks run on the base: before the worker, only after a failure, or never. Default: `before`."
        type: string
      test-report:
        description: Globs of JUnit XML or TRX files that the checks write. Without it, their output is read.
        type: string
      keep-files:
        description: "Globs of files that the checks write, copied into the run folder: up to 200 files and 50 MiB. Default: `**/test-results/, **/playwright-report/, **/cypress/{screenshots,videos}/`."
        type: string
      must-pass:
        description: Patterns of test ids that must be green. `*` matches anything.
        type: string
      known-failures:
        description: Patterns of test ids that may stay red if they are red on the base.
        type: string
      allow-test-edits:
        description: Globs of existing tests that the task may change or remove.
        type: string
      verify-sandbox:
        description: Run the checks and their setup inside Codex's sandbox, with the network on. On by default wherever a sandboxed worker's patch could otherwise reach the model's key or a write token.
        type: string
      flaky-retries:
        description: "Re-runs of a check that shows a new failure. Default: `1`."
        type: string
      max-parallel-checks:
        description: "Tasks or candidates whose checks may run at one time on one machine. Workers still overlap. Default: `1`."
        type: string
      verify-timeout:
        description: "The time limit of each setup or check command. Default: `20m`."
        type: string
      responses-api-endpoint:
        description: "Another Responses API: a full URL ending in `/responses`."
        type: string
      model:
        description: The model. By default, Codex's own.
        type: string
      effort:
        description: The reasoning effort, such as `low` or `high`.
        type: string
      drop-sudo:
        description: "On a GitHub-hosted runner, take `sudo` from the runner's user before the worker starts, for the rest of the job. Default: `false`."
        type: string
      readable-paths:
        description: More files and folders that sandboxed commands may read.
        type: string
      writable-paths:
        description: More folders that the worker may write to.
        type: string
      timeout:
        description: "The worker's time over all its turns. Default: `45m`."
        type: string
      max-tokens:
        description: Stops the run's model turns, even midway, once their input and output tokens reach this number. Unset, there is no cap.
        type: string
      codex-version:
        description: The Codex to install from npm. By default the `codex` on PATH, else the pinned version.
        type: string
      codex-args:
        description: More arguments for `codex exec`, as a JSON array or as shell words.
        type: string
      worker-command:
        description: "Another agent in place of Codex: a shell command, unsandboxed, with the brief on stdin. It may write a report to `$VERDICT_REPORT_FILE`."
        type: string
      env:
        description: Variables for every command, as `NAME=value` lines. A bare `NAME` passes on one of yours that looks secret, and would otherwise be withheld.
        type: string
      setup-env:
        description: Like `env`, for setup only.
        type: string
      verify-env:
        description: Like `env`, for checks only.
        type: string
      allow-users:
        description: Users who may start a run without write access. `*` is everyone.
        type: string
      allow-bots:
        description: "Let GitHub's own `github-actions[bot]` start a run. Default: `false`."
        type: string
      allow-bot-users:
        description: Other bots that may start a run, by name.
        type: string
      publish:
        description: "How the result is delivered. `auto` opens a pull request. When you ask on a person's pull request, `auto` opens one into its branch, and `push` commits to that branch. The CLI's default is `none`. Default: `auto`."
        type: string
      draft:
        description: "`true` opens even passed work as a draft; `always-true` also returns it to draft on each update. Default: `false`."
        type: string
      status-name:
        description: "The name of the commit status that carries the verdict. `none` posts none. Default: `codex-verdict`."
        type: string
      fail-on:
        description: "Outcomes that fail the step, after its outputs and artifact are out. `none` never fails it. Default: `failed, stranded-failing, worker-failed, no-changes, error`."
        type: string
      runs-on:
        description: A runner label, or a JSON list of labels.
        type: string
        default: ubuntu-latest
      fetch-depth:
        description: Commits of history to check out; 0 is all of it.
        type: number
        default: 1
      lfs:
        description: Check out Git LFS content.
        type: boolean
        default: false
      submodules:
        description: "Check out submodules: `true` or `recursive`."
        type: string
        default: "false"
    secrets:
      openai-api-key:
        description: The model's key. The CLI reads `OPENAI_API_KEY`, and without one uses your Codex login.
        required: false
      setup-secrets:
        description: Like `setup-env`, and every value is redacted. A patch that changes what `install` or `setup` runs does not get them.
        required: false
      verify-secrets:
        description: Like `verify-env`, and every value is redacted.
        required: false
      token:
        description: The GitHub token. The action's default is the job's; the CLI reads `GITHUB_TOKEN`.
        required: false
      app-id:
        description: A GitHub App from which to mint the publishing token.
        required: false
      app-private-key:
        description: That App's private key.
        required: false
      checkout-token:
        description: A read-only token for private submodules. It must also read this repository. By default the job's.
        required: false
    outputs:
      outcome:
        description: The verdict's outcome, such as `passed`.
        value: ${{ jobs.publish.outputs.outcome || jobs.wrap-up.outputs.outcome || jobs.plan.outputs.outcome }}
      summary:
        description: "One sentence: what happened, what was shown, what to do."
        value: ${{ jobs.publish.outputs.summary || jobs.wrap-up.outputs.summary || jobs.plan.outputs.summary }}
      artifact-name:
        description: The name of the artifact that holds the run folder.
        value: ${{ jobs.publish.outputs.artifact-name || jobs.wrap-up.outputs.artifact-name || jobs.plan.outputs.artifact-name }}
      artifact-url:
        description: That artifact's address.
        value: ${{ jobs.publish.outputs.artifact-url || jobs.wrap-up.outputs.artifact-url || jobs.plan.outputs.artifact-url }}
      comment-url:
        description: The address of the run's comment.
        value: ${{ jobs.publish.outputs.comment-url || jobs.wrap-up.outputs.comment-url || jobs.plan.outputs.comment-url }}
    # end generated

env:
  CODEX_VERDICT_CHECK: "true"

jobs:
  # Runs none of the repository's code. Like publish it takes the caller's permissions, since naming any here would
  # force every caller to grant them.
  plan:
    runs-on: ${{ startsWith(inputs.runs-on, '[') && fromJSON(inputs.runs-on) || inputs.runs-on }}
    timeout-minutes: 30
    outputs:
      handover: ${{ steps.stage.outputs.handover }}
      proceed: ${{ steps.stage.outputs.proceed }}
      judge: ${{ steps.stage.outputs.judge }}
      second-opinion: ${{ steps.stage.outputs.second-opinion }}
      # generated: check-outputs
      outcome: ${{ steps.stage.outputs.outcome }}
      summary: ${{ steps.stage.outputs.summary }}
      artifact-name: ${{ steps.stage.outputs.artifact-name }}
      artifact-url: ${{ steps.stage.outputs.artifact-url }}
      comment-url: ${{ steps.stage.outputs.comment-url }}
      # end generated
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - id: stage
        uses: $/.github/actions/stage
        with:
          stage: plan
          inputs: ${{ toJSON(inputs) }}
          token: ${{ secrets.token || github.token }}
          app-id: ${{ secrets.app-id }}
          app-private-key: ${{ secrets.app-private-key }}

  # Runs the pull request's code, so it can only read. It gets the key only for those who may start a model.
  judge:
    needs: plan
    if: needs.plan.outputs.judge == 'true'
    runs-on: ${{ startsWith(inputs.runs-on, '[') && fromJSON(inputs.runs-on) || inputs.runs-on }}
    permissions:
      contents: read
    cache-mode: read
    outputs:
      handover: ${{ steps.stage.outputs.handover }}
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
          token: ${{ secrets.checkout-token || github.token }}
          fetch-depth: ${{ inputs.fetch-depth }}
          lfs: ${{ inputs.lfs }}
          submodules: ${{ inputs.submodules }}
      - if: hashFiles('.github/actions/codex-verdict-setup/action.yml', '.github/actions/codex-verdict-setup/action.yaml') != ''
        uses: ./.github/actions/codex-verdict-setup
      - id: stage
        uses: $/.github/actions/stage
        with:
          stage: judge
          inputs: ${{ toJSON(inputs) }}
          needs: ${{ toJSON(needs) }}
          openai-api-key: ${{ needs.plan.outputs.second-opinion == 'true' && secrets.openai-api-key || '' }}
          setup-secrets: ${{ secrets.setup-secrets }}
          verify-secrets: ${{ secrets.verify-secrets }}

  # Runs none of the repository's code, and gives the verdict whichever earlier job was lost.
  publish:
    needs: [plan, judge]
    if: ${{ !cancelled() && needs.plan.outputs.proceed != 'false' }}
    runs-on: ${{ startsWith(inputs.runs-on, '[') && fromJSON(inputs.runs-on) || inputs.runs-on }}
    timeout-minutes: 30
    outputs:
      # generated: check-outputs
      outcome: ${{ steps.stage.outputs.outcome }}
      summary: ${{ steps.stage.outputs.summary }}
      artifact-name: ${{ steps.stage.outputs.artifact-name }}
      artifact-url: ${{ steps.stage.outputs.artifact-url }}
      comment-url: ${{ steps.stage.outputs.comment-url }}
      # end generated
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - id: stage
        if: ${{ !cancelled() }}
        uses: $/.github/actions/stage
        with:
          stage: publish
          inputs: ${{ toJSON(inputs) }}
          needs: ${{ toJSON(needs) }}
          token: ${{ secrets.token || github.token }}
          app-id: ${{ secrets.app-id }}
          app-private-key: ${{ secrets.app-private-key }}

  # When publish was cancelled or lost: saves the verdict and ends the pending status.
  wrap-up:
    needs: [plan, judge, publish]
    if: always() && needs.plan.outputs.proceed == 'true' && !needs.publish.outputs.outcome
    runs-on: ${{ startsWith(inputs.runs-on, '[') && fromJSON(inputs.runs-on) || inputs.runs-on }}
    timeout-minutes: 4
    outputs:
      # generated: check-outputs
      outcome: ${{ steps.stage.outputs.outcome }}
      summary: ${{ steps.stage.outputs.summary }}
      artifact-name: ${{ steps.stage.outputs.artifact-name }}
      artifact-url: ${{ steps.stage.outputs.artifact-url }}
      comment-url: ${{ steps.stage.outputs.comment-url }}
      # end generated
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - id: stage
        uses: $/.github/actions/stage
        with:
          stage: publish
          publish-result: ${{ needs.publish.result || 'skipped' }}
          inputs: ${{ toJSON(inputs) }}
          needs: ${{ toJSON(needs) }}
          token: ${{ secrets.token || github.token }}
          app-id: ${{ secrets.app-id }}
          app-private-key: ${{ secrets.app-private-key }}
