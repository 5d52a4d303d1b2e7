# A task file: plan it, run each task through task.yml, check the passing patches together, and write one page about them all.
# `npm run generate` writes what lies between "generated" marks.
name: codex-verdict batch

# A night that runs long delays the next one; it is never cancelled by it.
concurrency:
  group: codex-verdict-batch-${{ inputs.tasks-file }}
  cancel-in-progress: false

on:
  workflow_call:
    # generated: batch-interface
    inputs:
      config:
        description: The config file. By default `.github/codex-verdict.yml`, if it exists. `none` reads no file.
        type: string
      base:
        description: The branch, tag or commit to start from, pinned at the start. By default, the checked-out commit.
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
      tasks-file:
        description: The YAML task file of a batch.
        type: string
        required: true
      only:
        description: Run only the tasks with these ids.
        type: string
      max-parallel:
        description: "Tasks that run at one time. Default: `4`."
        type: string
      max-total-tokens:
        description: Start no more tasks once the batch has used this many tokens.
        type: string
      max-open-prs:
        description: Start no more tasks once this many of the batch's pull requests are open.
        type: string
      verify-together:
        description: "After a batch, merge the passing patches and run their checks on the result. Default: `true`."
        type: string
      together-timeout:
        description: "The time limit of `verify-together`. Default: `1h`."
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
      summary:
        description: One sentence about the whole batch.
        value: ${{ jobs.report.outputs.summary }}
      artifact-name:
        description: The name of the artifact that holds `batch.json`.
        value: ${{ jobs.report.outputs.artifact-name }}
      artifact-url:
        description: That artifact's address.
        value: ${{ jobs.report.outputs.artifact-url }}
      comment-url:
        description: The address of the page on the tracking issue.
        value: ${{ jobs.report.outputs.comment-url }}
    # end generated

jobs:
  plan:
    runs-on: ${{ startsWith(inputs.runs-on, '[') && fromJSON(inputs.runs-on) || inputs.runs-on }}
    timeout-minutes: 30
    outputs:
      handover: ${{ steps.stage.outputs.handover }}
      waves: ${{ steps.stage.outputs.waves }}
      task-count: ${{ steps.stage.outputs.task-count }}
      max-parallel: ${{ steps.stage.outputs.max-parallel }}
      together-minutes: ${{ steps.stage.outputs.together-minutes }}
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - id: stage
        uses: $/.github/actions/stage
        with:
          stage: plan
          batch-inputs: ${{ toJSON(inputs) }}
          token: ${{ secrets.token || github.token }}
          app-id: ${{ secrets.app-id }}
          app-private-key: ${{ secrets.app-private-key }}

  # A matrix holds 256 jobs and may not be empty, so the tasks go in waves and a wave without any is skipped.
  # generated: waves
  wave-1:
    name: ${{ matrix.task || 'wave-1' }}
    needs:
      - plan
    if: ${{ !cancelled() && fromJSON(needs.plan.outputs.task-count || '0') > 0 }}
    strategy:
      fail-fast: false
      max-parallel: ${{ fromJSON(needs.plan.outputs.max-parallel || '1') }}
      matrix:
        task: ${{ fromJSON(needs.plan.outputs.waves || '[]')[0] || fromJSON('[""]') }}
    uses: ./.github/workflows/task.yml
    with:
      batch: ${{ needs.plan.outputs.handover }}
      task-id: ${{ matrix.task }}
      runs-on: ${{ inputs.runs-on }}
      fetch-depth: ${{ inputs.fetch-depth }}
      lfs: ${{ inputs.lfs }}
      submodules: ${{ inputs.submodules }}
    secrets:
      openai-api-key: ${{ secrets.openai-api-key }}
      setup-secrets: ${{ secrets.setup-secrets }}
      verify-secrets: ${{ secrets.verify-secrets }}
      token: ${{ secrets.token }}
      app-id: ${{ secrets.app-id }}
      app-private-key: ${{ secrets.app-private-key }}
      checkout-token: ${{ secrets.checkout-token }}
  wave-2:
    name: ${{ matrix.task || 'wave-2' }}
    needs:
      - plan
      - wave-1
    if: ${{ !cancelled() && fromJSON(needs.plan.outputs.task-count || '0') > 256 }}
    strategy:
      fail-fast: false
      max-parallel: ${{ fromJSON(needs.plan.outputs.max-parallel || '1') }}
      matrix:
        task: ${{ fromJSON(needs.plan.outputs.waves || '[]')[1] || fromJSON('[""]') }}
    uses: ./.github/workflows/task.yml
    with:
      batch: ${{ needs.plan.outputs.handover }}
      task-id: ${{ matrix.task }}
      runs-on: ${{ inputs.runs-on }}
      fetch-depth: ${{ inputs.fetch-depth }}
      lfs: ${{ inputs.lfs }}
      submodules: ${{ inputs.submodules }}
    secrets:
      openai-api-key: ${{ secrets.openai-api-key }}
      setup-secrets: ${{ secrets.setup-secrets }}
      verify-secrets: ${{ secrets.verify-secrets }}
      token: ${{ secrets.token }}
      app-id: ${{ secrets.app-id }}
      app-private-key: ${{ secrets.app-private-key }}
      checkout-token: ${{ secrets.checkout-token }}
  wave-3:
    name: ${{ matrix.task || 'wave-3' }}
    needs:
      - plan
      - wave-2
    if: ${{ !cancelled() && fromJSON(needs.plan.outputs.task-count || '0') > 512 }}
    strategy:
      fail-fast: false
      max-parallel: ${{ fromJSON(needs.plan.outputs.max-parallel || '1') }}
      matrix:
        task: ${{ fromJSON(needs.plan.outputs.waves || '[]')[2] || fromJSON('[""]') }}
    uses: ./.github/workflows/task.yml
    with:
      batch: ${{ needs.plan.outputs.handover }}
      task-id: ${{ matrix.task }}
      runs-on: ${{ inputs.runs-on }}
      fetch-depth: ${{ inputs.fetch-depth }}
      lfs: ${{ inputs.lfs }}
      submodules: ${{ inputs.submodules }}
    secrets:
      openai-api-key: ${{ secrets.openai-api-key }}
      setup-secrets: ${{ secrets.setup-secrets }}
      verify-secrets: ${{ secrets.verify-secrets }}
      token: ${{ secrets.token }}
      app-id: ${{ secrets.app-id }}
      app-private-key: ${{ secrets.app-private-key }}
      checkout-token: ${{ secrets.checkout-token }}
  wave-4:
    name: ${{ matrix.task || 'wave-4' }}
    needs:
      - plan
      - wave-3
    if: ${{ !cancelled() && fromJSON(needs.plan.outputs.task-count || '0') > 768 }}
    strategy:
      fail-fast: false
      max-parallel: ${{ fromJSON(needs.plan.outputs.max-parallel || '1') }}
      matrix:
        task: ${{ fromJSON(needs.plan.outputs.waves || '[]')[3] || fromJSON('[""]') }}
    uses: ./.github/workflows/task.yml
    with:
      batch: ${{ needs.plan.outputs.handover }}
      task-id: ${{ matrix.task }}
      runs-on: ${{ inputs.runs-on }}
      fetch-depth: ${{ inputs.fetch-depth }}
      lfs: ${{ inputs.lfs }}
      submodules: ${{ inputs.submodules }}
    secrets:
      openai-api-key: ${{ secrets.openai-api-key }}
      setup-secrets: ${{ secrets.setup-secrets }}
      verify-secrets: ${{ secrets.verify-secrets }}
      token: ${{ secrets.token }}
      app-id: ${{ secrets.app-id }}
      app-private-key: ${{ secrets.app-private-key }}
      checkout-token: ${{ secrets.checkout-token }}
  wave-5:
    name: ${{ matrix.task || 'wave-5' }}
    needs:
      - plan
      - wave-4
    if: ${{ !cancelled() && fromJSON(needs.plan.outputs.task-count || '0') > 1024 }}
    strategy:
      fail-fast: false
      max-parallel: ${{ fromJSON(needs.plan.outputs.max-parallel || '1') }}
      matrix:
        task: ${{ fromJSON(needs.plan.outputs.waves || '[]')[4] || fromJSON('[""]') }}
    uses: ./.github/workflows/task.yml
    with:
      batch: ${{ needs.plan.outputs.handover }}
      task-id: ${{ matrix.task }}
      runs-on: ${{ inputs.runs-on }}
      fetch-depth: ${{ inputs.fetch-depth }}
      lfs: ${{ inputs.lfs }}
      submodules: ${{ inputs.submodules }}
    secrets:
      openai-api-key: ${{ secrets.openai-api-key }}
      setup-secrets: ${{ secrets.setup-secrets }}
      verify-secrets: ${{ secrets.verify-secrets }}
      token: ${{ secrets.token }}
      app-id: ${{ secrets.app-id }}
      app-private-key: ${{ secrets.app-private-key }}
      checkout-token: ${{ secrets.checkout-token }}
  wave-6:
    name: ${{ matrix.task || 'wave-6' }}
    needs:
      - plan
      - wave-5
    if: ${{ !cancelled() && fromJSON(needs.plan.outputs.task-count || '0') > 1280 }}
    strategy:
      fail-fast: false
      max-parallel: ${{ fromJSON(needs.plan.outputs.max-parallel || '1') }}
      matrix:
        task: ${{ fromJSON(needs.plan.outputs.waves || '[]')[5] || fromJSON('[""]') }}
    uses: ./.github/workflows/task.yml
    with:
      batch: ${{ needs.plan.outputs.handover }}
      task-id: ${{ matrix.task }}
      runs-on: ${{ inputs.runs-on }}
      fetch-depth: ${{ inputs.fetch-depth }}
      lfs: ${{ inputs.lfs }}
      submodules: ${{ inputs.submodules }}
    secrets:
      openai-api-key: ${{ secrets.openai-api-key }}
      setup-secrets: ${{ secrets.setup-secrets }}
      verify-secrets: ${{ secrets.verify-secrets }}
      token: ${{ secrets.token }}
      app-id: ${{ secrets.app-id }}
      app-private-key: ${{ secrets.app-private-key }}
      checkout-token: ${{ secrets.checkout-token }}
  wave-7:
    name: ${{ matrix.task || 'wave-7' }}
    needs:
      - plan
      - wave-6
    if: ${{ !cancelled() && fromJSON(needs.plan.outputs.task-count || '0') > 1536 }}
    strategy:
      fail-fast: false
      max-parallel: ${{ fromJSON(needs.plan.outputs.max-parallel || '1') }}
      matrix:
        task: ${{ fromJSON(needs.plan.outputs.waves || '[]')[6] || fromJSON('[""]') }}
    uses: ./.github/workflows/task.yml
    with:
      batch: ${{ needs.plan.outputs.handover }}
      task-id: ${{ matrix.task }}
      runs-on: ${{ inputs.runs-on }}
      fetch-depth: ${{ inputs.fetch-depth }}
      lfs: ${{ inputs.lfs }}
      submodules: ${{ inputs.submodules }}
    secrets:
      openai-api-key: ${{ secrets.openai-api-key }}
      setup-secrets: ${{ secrets.setup-secrets }}
      verify-secrets: ${{ secrets.verify-secrets }}
      token: ${{ secrets.token }}
      app-id: ${{ secrets.app-id }}
      app-private-key: ${{ secrets.app-private-key }}
      checkout-token: ${{ secrets.checkout-token }}
  wave-8:
    name: ${{ matrix.task || 'wave-8' }}
    needs:
      - plan
      - wave-7
    if: ${{ !cancelled() && fromJSON(needs.plan.outputs.task-count || '0') > 1792 }}
    strategy:
      fail-fast: false
      max-parallel: ${{ fromJSON(needs.plan.outputs.max-parallel || '1') }}
      matrix:
        task: ${{ fromJSON(needs.plan.outputs.waves || '[]')[7] || fromJSON('[""]') }}
    uses: ./.github/workflows/task.yml
    with:
      batch: ${{ needs.plan.outputs.handover }}
      task-id: ${{ matrix.task }}
      runs-on: ${{ inputs.runs-on }}
      fetch-depth: ${{ inputs.fetch-depth }}
      lfs: ${{ inputs.lfs }}
      submodules: ${{ inputs.submodules }}
    secrets:
      openai-api-key: ${{ secrets.openai-api-key }}
      setup-secrets: ${{ secrets.setup-secrets }}
      verify-secrets: ${{ secrets.verify-secrets }}
      token: ${{ secrets.token }}
      app-id: ${{ secrets.app-id }}
      app-private-key: ${{ secrets.app-private-key }}
      checkout-token: ${{ secrets.checkout-token }}
  # end generated

  # Runs the checks on the passing patches, merged. It holds neither the model's key nor a token that can write.
  together:
    # generated: together-needs
    needs:
      - plan
      - wave-1
      - wave-2
      - wave-3
      - wave-4
      - wave-5
      - wave-6
      - wave-7
      - wave-8
    # end generated
    if: ${{ !cancelled() && needs.plan.outputs.together-minutes != '' }}
    runs-on: ${{ startsWith(inputs.runs-on, '[') && fromJSON(inputs.runs-on) || inputs.runs-on }}
    timeout-minutes: ${{ fromJSON(needs.plan.outputs.together-minutes || '60') }}
    # The page says what went wrong here, and the tasks' own verdicts stand.
    continue-on-error: true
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
          stage: together
          needs: '{ "plan": { "outputs": { "handover": "${{ needs.plan.outputs.handover }}" } } }'
          setup-secrets: ${{ secrets.setup-secrets }}
          verify-secrets: ${{ secrets.verify-secrets }}

  report:
    # generated: report-needs
    needs:
      - plan
      - wave-1
      - wave-2
      - wave-3
      - wave-4
      - wave-5
      - wave-6
      - wave-7
      - wave-8
      - together
    # end generated
    if: always() && needs.plan.outputs.handover != ''
    runs-on: ${{ startsWith(inputs.runs-on, '[') && fromJSON(inputs.runs-on) || inputs.runs-on }}
    timeout-minutes: 30
    outputs:
      summary: ${{ steps.stage.outputs.summary }}
      artifact-name: ${{ steps.stage.outputs.artifact-name }}
      artifact-url: ${{ steps.stage.outputs.artifact-url }}
      comment-url: ${{ steps.stage.outputs.comment-url }}
    steps:
      - id: stage
        uses: $/.github/actions/stage
        with:
          stage: report
          batch-inputs: ${{ toJSON(inputs) }}
          # An input is an environment variable, which holds 128 KiB. All the jobs' outputs can be more than that.
          needs: '{ "plan": { "outputs": { "handover": "${{ needs.plan.outputs.handover }}" } }, "together": ${{ toJSON(needs.together) }} }'
          token: ${{ secrets.token || github.token }}
          app-id: ${{ secrets.app-id }}
          app-private-key: ${{ secrets.app-private-key }}
