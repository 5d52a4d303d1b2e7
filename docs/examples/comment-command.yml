# From an issue to a merged pull request: the label "codex", "/codex" in comments and reviews, and red CI.
# There is no concurrency group, so no request can cancel another's run.
name: Codex

on:
  issues:
    types: [labeled]
  issue_comment:
    types: [created]
  pull_request_review:
    types: [submitted]
  pull_request_review_comment:
    types: [created]
  workflow_run: # zizmor: ignore[dangerous-triggers] Runs from forks are ignored.
    workflows: [CI] # The name of your CI workflow.
    types: [completed]
    branches: ["codex-verdict/**"] # Add branches whose red CI should get a fix unasked.

permissions: {}

jobs:
  task:
    # This only saves a runner. The plan job reads the event and checks who caused it.
    if: >-
      github.event.label.name == 'codex' ||
      contains(github.event.comment.body, '/codex') ||
      contains(github.event.review.body, '/codex') ||
      github.event.workflow_run.conclusion == 'failure'
    uses: OWNER/codex-verdict/.github/workflows/task.yml@v1
    permissions:
      contents: write # With "publish: comment", read is enough.
      pull-requests: write
      statuses: write
      checks: write
      issues: write
      actions: read # For the logs of failed CI.
    with:
      install: npm ci
      verify: npm test
      # publish: push # Commits passed work to a person's pull request too, instead of stacking one on it.
    secrets:
      openai-api-key: ${{ secrets.OPENAI_API_KEY }}
