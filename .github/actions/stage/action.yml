# Written by "npm run generate" from src/settings/table.ts and src/action/runner/outputs.ts.
name: codex-verdict stage
description: One job of task.yml, check.yml or batch.yml. Not for use in other workflows.
inputs:
  stage:
    description: "The part to run. `judge` takes the checkout's changes as the work. Default: `all`."
  needs:
    description: For a stage in a job of its own, pass the expression `toJSON(needs)`. It gives the `handover` outputs of the jobs named `plan`, `baseline`, `work` and `verify`.
  openai-api-key:
    description: The model's key. The CLI reads `OPENAI_API_KEY`, and without one uses your Codex login.
  setup-secrets:
    description: Like `setup-env`, and every value is redacted. A patch that changes what `install` or `setup` runs does not get them.
  verify-secrets:
    description: Like `verify-env`, and every value is redacted.
  token:
    description: The GitHub token. The action's default is the job's; the CLI reads `GITHUB_TOKEN`.
    default: ${{ github.token }}
  app-id:
    description: A GitHub App from which to mint the publishing token.
  app-private-key:
    description: That App's private key.
  inputs:
    description: The inputs of task.yml or check.yml, as JSON.
  batch-inputs:
    description: The inputs of batch.yml, as JSON.
  reached:
    description: "With `stage: plan`, only tells the acknowledgement that `worker` or `verify` has begun."
  publish-result:
    description: "For the job that stands in for `publish`: how that job ended."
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
  waves:
    description: "From the plan of a batch: its task ids as JSON, in lists of up to 256."
  task-count:
    description: "From the plan of a batch: how many tasks it holds."
  max-parallel:
    description: "From the plan of a batch: how many tasks may run at one time."
  together-minutes:
    description: "From the plan of a batch: the time limit of the together job, if it is to run."
runs:
  using: node24
  main: ../../../dist/action.js
  post: ../../../dist/post.js
