# From an issue to a merged pull request: the label "codex", "/codex" in comments and reviews, and red CI.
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
    # Two failures on one commit wait in turn, and start one fix. No request waits for another, or cancels it.
    concurrency: codex-verdict-${{ github.event.workflow_run.head_sha || github.run_id }}
    uses: OWNER/codex-verdict/.github/workflows/task.yml@v1
    permissions:
      contents: write # With "publish: comment", read is enough.
      pull-requests: write
      statuses: write
      checks: write
      issues: write
      actions: write # For "/codex stop". Read is enough for CI's logs and for unpushed work.
    with:
      install: npm ci
      verify: npm test
      # publish: push # Commits passed work to a person's pull request too, instead of stacking one on it.
    secrets:
      openai-api-key: ${{ secrets.OPENAI_API_KEY }}
