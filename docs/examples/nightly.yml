# A pnpm monorepo's task file, every night. Save nightly-tasks.yml as .github/codex-tasks.yml.
name: Codex nightly

on:
  schedule:
    - cron: "17 2 * * 1-5"
  workflow_dispatch:
    inputs:
      only:
        description: Task ids, with commas between them. Empty runs all.

permissions: {}

jobs:
  night:
    uses: OWNER/codex-verdict/.github/workflows/batch.yml@v1
    permissions:
      contents: write
      pull-requests: write
      statuses: write
      checks: write
      issues: write
    with:
      tasks-file: .github/codex-tasks.yml
      only: ${{ inputs.only }}
      comment-on: 1 # The issue that gets the morning page.
      max-parallel: 4
      max-total-tokens: 20000000
      max-open-prs: 10
    secrets:
      openai-api-key: ${{ secrets.OPENAI_API_KEY }}
      # With an App, CI starts on the pull requests without waiting for approval.
      app-id: ${{ secrets.CODEX_APP_ID }}
      app-private-key: ${{ secrets.CODEX_APP_PRIVATE_KEY }}
