# One task in separate jobs, so that no job both runs the repository's code and can write to it.
# `npm run generate` writes what lies between "generated" marks.
name: codex-verdict task

on:
  workflow_call:
    # generated: task-interface
    inputs:
      config:
        description: The config file. By default `.github/codex-verdict.yml`, if it exists. `none` reads no file.
        type: string
      prompt:
        description: The task, in words.
        type: string
      prompt-file:
        description: A file that holds the task. A relative path starts at the repository's root.
        type: string
      task-id:
        description: A stable name for the branch, comment and artifact. By default it comes from the prompt and who asked.
        type: string
      base:
        description: The branch, tag or commit to start from, pinned at the start. By default, the checked-out commit.
        type: string
      continue-from:
        description: An earlier run, by folder or id. The worker starts from its patch, and takes its task unless you give one. In a workflow, also the number or address of a workflow run, or the address of its artifact.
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
      exclude-paths:
        description: Globs of stray files to leave out of the patch. The verdict lists them.
        type: string
      expect-files:
        description: Globs that must each match a non-empty file that the worker added or changed.
        type: string
      expect-text:
        description: A regular expression that every expected file must hold.
        type: string
      allow-no-changes:
        description: "Count an empty patch as success. Default: `false`."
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
      autofix:
        description: Commands run on the worker's patch before it is checked, such as a formatter. Only changes to the patch's own files are kept.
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
      sandbox:
        description: "Codex's sandbox mode. Default: `workspace-write`."
        type: string
      network:
        description: "The network inside the worker's sandbox. `local` has loopback and reaches nothing outside. `none` also breaks loopback and Node's child processes. Default: `local`."
        type: string
      allow-domains:
        description: Hosts that a `local` worker may also reach, such as a package registry.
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
      attempts:
        description: "How many turns the worker may have. Before each further one, it is told what went wrong. Default: `1`."
        type: string
      candidates:
        description: "How many workers try the task independently. The best patch is kept. A `worker-command` gets its number in `$VERDICT_CANDIDATE`. Default: `1`."
        type: string
      timeout:
        description: "The worker's time over all its turns. Default: `45m`."
        type: string
      idle-timeout:
        description: "How long the worker may go without printing, thinking, waiting for a command or changing a file. Default: `10m`."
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
      codex-home:
        description: A `CODEX_HOME` to use. By default a fresh one, or yours when Codex runs on your login.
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
      trigger-label:
        description: "Adding this label to an issue starts a task for it. Default: `codex`."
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
      publish-on:
        description: "Outcomes whose patch is pushed. Only `passed` gives a ready pull request; the others give a draft. Default: `passed, stranded-passing, needs-review, unverified`."
        type: string
      branch:
        description: The pull request's branch. By default `codex-verdict/<task-id>`.
        type: string
      title:
        description: The pull request's title. By default the task's first line.
        type: string
      labels:
        description: Labels for the pull request.
        type: string
      reviewers:
        description: Users, or `org/team` names, asked to review it.
        type: string
      assignees:
        description: Users assigned to it.
        type: string
      draft:
        description: "`true` opens even passed work as a draft; `always-true` also returns it to draft on each update. Default: `false`."
        type: string
      commit-message:
        description: The commit's message. By default the title.
        type: string
      sign-commits:
        description: "Make the commit through GitHub's API, which signs it for bots and Apps. Default: `false`."
        type: string
      if-pr-open:
        description: "What to do when the task already has an open pull request. In a batch the default is `skip`. Default: `update`."
        type: string
      status-name:
        description: "The name of the commit status that carries the verdict. `none` posts none. Default: `codex-verdict`."
        type: string
      auto-merge:
        description: Globs. Passed work that touches nothing else is merged once the branch's own rules allow it.
        type: string
      comment-on:
        description: The pull request or issue that gets the summary. By default the event's.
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
      batch:
        description: Set by batch.yml.
        type: string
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
      stranded:
        description: "`true` when the worker left a patch but did not finish, or said that it was blocked."
        value: ${{ jobs.publish.outputs.stranded || jobs.wrap-up.outputs.stranded || jobs.plan.outputs.stranded }}
      summary:
        description: "One sentence: what happened, what was shown, what to do."
        value: ${{ jobs.publish.outputs.summary || jobs.wrap-up.outputs.summary || jobs.plan.outputs.summary }}
      changed-files:
        description: The patch's paths, one a line, up to 150,000 characters.
        value: ${{ jobs.publish.outputs.changed-files || jobs.wrap-up.outputs.changed-files || jobs.plan.outputs.changed-files }}
      final-message:
        description: The worker's last message, up to 150,000 characters. Treat it as untrusted text.
        value: ${{ jobs.publish.outputs.final-message || jobs.wrap-up.outputs.final-message || jobs.plan.outputs.final-message }}
      artifact-name:
        description: The name of the artifact that holds the run folder.
        value: ${{ jobs.publish.outputs.artifact-name || jobs.wrap-up.outputs.artifact-name || jobs.plan.outputs.artifact-name }}
      artifact-url:
        description: That artifact's address.
        value: ${{ jobs.publish.outputs.artifact-url || jobs.wrap-up.outputs.artifact-url || jobs.plan.outputs.artifact-url }}
      pull-request-number:
        description: The number of the task's pull request.
        value: ${{ jobs.publish.outputs.pull-request-number || jobs.wrap-up.outputs.pull-request-number || jobs.plan.outputs.pull-request-number }}
      pull-request-url:
        description: Its address.
        value: ${{ jobs.publish.outputs.pull-request-url || jobs.wrap-up.outputs.pull-request-url || jobs.plan.outputs.pull-request-url }}
      pull-request-operation:
        description: "`created`, `updated` or `none`."
        value: ${{ jobs.publish.outputs.pull-request-operation || jobs.wrap-up.outputs.pull-request-operation || jobs.plan.outputs.pull-request-operation }}
      pull-request-branch:
        description: The branch that holds the patch.
        value: ${{ jobs.publish.outputs.pull-request-branch || jobs.wrap-up.outputs.pull-request-branch || jobs.plan.outputs.pull-request-branch }}
      comment-url:
        description: The address of the run's comment.
        value: ${{ jobs.publish.outputs.comment-url || jobs.wrap-up.outputs.comment-url || jobs.plan.outputs.comment-url }}
    # end generated

jobs:
  # Runs none of the repository's code. Like publish it takes the caller's permissions, since naming any here would
  # force every caller to grant them.
  plan:
    runs-on: ${{ startsWith(inputs.runs-on, '[') && fromJSON(inputs.runs-on) || inputs.runs-on }}
    timeout-minutes: 30
    outputs:
      handover: ${{ steps.stage.outputs.handover }}
      proceed: ${{ steps.stage.outputs.proceed }}
      baseline: ${{ steps.stage.outputs.baseline }}
      judge: ${{ steps.stage.outputs.judge }}
      acknowledged: ${{ steps.stage.outputs.acknowledged }}
      second-opinion: ${{ steps.stage.outputs.second-opinion }}
      # generated: job-outputs
      outcome: ${{ steps.stage.outputs.outcome }}
      stranded: ${{ steps.stage.outputs.stranded }}
      summary: ${{ steps.stage.outputs.summary }}
      changed-files: ${{ steps.stage.outputs.changed-files }}
      final-message: ${{ steps.stage.outputs.final-message }}
      artifact-name: ${{ steps.stage.outputs.artifact-name }}
      artifact-url: ${{ steps.stage.outputs.artifact-url }}
      pull-request-number: ${{ steps.stage.outputs.pull-request-number }}
      pull-request-url: ${{ steps.stage.outputs.pull-request-url }}
      pull-request-operation: ${{ steps.stage.outputs.pull-request-operation }}
      pull-request-branch: ${{ steps.stage.outputs.pull-request-branch }}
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

  # The checks on the base, as the verify job will run them. It has no model key, and no worker has run yet.
  baseline:
    needs: plan
    if: needs.plan.outputs.baseline == 'true'
    runs-on: ${{ startsWith(inputs.runs-on, '[') && fromJSON(inputs.runs-on) || inputs.runs-on }}
    permissions:
      contents: read
    cache-mode: read
    outputs:
      handover: ${{ steps.stage.outputs.handover }}
      proceed: ${{ steps.stage.outputs.proceed }}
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
          stage: baseline
          needs: ${{ toJSON(needs) }}
          setup-secrets: ${{ secrets.setup-secrets }}
          verify-secrets: ${{ secrets.verify-secrets }}

  # It takes its settings from the plan, which leaves out the hidden checks.
  work:
    needs: [plan, baseline]
    if: ${{ !cancelled() && needs.plan.outputs.proceed == 'true' && needs.plan.outputs.judge != 'true' && (needs.plan.outputs.baseline != 'true' || needs.baseline.outputs.proceed == 'true') }}
    runs-on: ${{ startsWith(inputs.runs-on, '[') && fromJSON(inputs.runs-on) || inputs.runs-on }}
    permissions:
      contents: read
    cache-mode: read
    outputs:
      handover: ${{ steps.stage.outputs.handover }}
      proceed: ${{ steps.stage.outputs.proceed }}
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
          stage: work
          needs: ${{ toJSON(needs) }}
          openai-api-key: ${{ secrets.openai-api-key }}
          setup-secrets: ${{ secrets.setup-secrets }}

  # Also after a work job that failed or timed out, whose post step may have saved the patch. Never after a cancel.
  verify:
    needs: [plan, baseline, work]
    if: ${{ !cancelled() && needs.work.result != 'skipped' && needs.work.outputs.proceed != 'false' }}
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
          stage: verify
          inputs: ${{ toJSON(inputs) }}
          needs: ${{ toJSON(needs) }}
          setup-secrets: ${{ secrets.setup-secrets }}
          verify-secrets: ${{ secrets.verify-secrets }}

  # For "/codex judge", in place of the three jobs above. It is the job of that name in check.yml.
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

  # The jobs above may not comment, so these two tell the acknowledgement which has begun.
  say-working:
    needs: [plan, baseline]
    if: needs.plan.outputs.acknowledged == 'true' && needs.baseline.outputs.proceed == 'true'
    runs-on: ${{ startsWith(inputs.runs-on, '[') && fromJSON(inputs.runs-on) || inputs.runs-on }}
    timeout-minutes: 4
    continue-on-error: true
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: $/.github/actions/stage
        with:
          stage: plan
          reached: worker
          needs: ${{ toJSON(needs) }}
          token: ${{ secrets.token || github.token }}

  say-checking:
    needs: [plan, work, say-working]
    if: ${{ !cancelled() && needs.plan.outputs.acknowledged == 'true' && needs.work.outputs.proceed == 'true' }}
    runs-on: ${{ startsWith(inputs.runs-on, '[') && fromJSON(inputs.runs-on) || inputs.runs-on }}
    timeout-minutes: 4
    continue-on-error: true
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: $/.github/actions/stage
        with:
          stage: plan
          reached: verify
          needs: ${{ toJSON(needs) }}
          token: ${{ secrets.token || github.token }}

  # Runs none of the repository's code, and gives the verdict whichever earlier job was lost.
  publish:
    needs: [plan, baseline, work, verify, judge, say-checking]
    if: ${{ !cancelled() && needs.plan.outputs.proceed != 'false' }}
    runs-on: ${{ startsWith(inputs.runs-on, '[') && fromJSON(inputs.runs-on) || inputs.runs-on }}
    timeout-minutes: 30
    outputs:
      # generated: job-outputs
      outcome: ${{ steps.stage.outputs.outcome }}
      stranded: ${{ steps.stage.outputs.stranded }}
      summary: ${{ steps.stage.outputs.summary }}
      changed-files: ${{ steps.stage.outputs.changed-files }}
      final-message: ${{ steps.stage.outputs.final-message }}
      artifact-name: ${{ steps.stage.outputs.artifact-name }}
      artifact-url: ${{ steps.stage.outputs.artifact-url }}
      pull-request-number: ${{ steps.stage.outputs.pull-request-number }}
      pull-request-url: ${{ steps.stage.outputs.pull-request-url }}
      pull-request-operation: ${{ steps.stage.outputs.pull-request-operation }}
      pull-request-branch: ${{ steps.stage.outputs.pull-request-branch }}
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

  # When publish was cancelled or lost: saves the verdict, ends the "working" comment, and pushes nothing.
  wrap-up:
    needs: [plan, baseline, work, verify, judge, publish]
    if: always() && needs.plan.outputs.proceed == 'true' && !needs.publish.outputs.outcome
    runs-on: ${{ startsWith(inputs.runs-on, '[') && fromJSON(inputs.runs-on) || inputs.runs-on }}
    timeout-minutes: 4
    outputs:
      # generated: job-outputs
      outcome: ${{ steps.stage.outputs.outcome }}
      stranded: ${{ steps.stage.outputs.stranded }}
      summary: ${{ steps.stage.outputs.summary }}
      changed-files: ${{ steps.stage.outputs.changed-files }}
      final-message: ${{ steps.stage.outputs.final-message }}
      artifact-name: ${{ steps.stage.outputs.artifact-name }}
      artifact-url: ${{ steps.stage.outputs.artifact-url }}
      pull-request-number: ${{ steps.stage.outputs.pull-request-number }}
      pull-request-url: ${{ steps.stage.outputs.pull-request-url }}
      pull-request-operation: ${{ steps.stage.outputs.pull-request-operation }}
      pull-request-branch: ${{ steps.stage.outputs.pull-request-branch }}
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
