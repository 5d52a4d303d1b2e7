# A verdict on every pull request, as the status "codex-verdict" on its head.
name: Codex verdict

on:
  pull_request:
    types: [opened, synchronize, reopened, edited]
  pull_request_review:
    types: [submitted, dismissed]
  merge_group:

permissions: {}

jobs:
  check:
    # An edit matters only when it changes the target branch.
    if: github.event.action != 'edited' || github.event.changes.base
    uses: OWNER/codex-verdict/.github/workflows/check.yml@v1
    permissions:
      contents: read
      statuses: write
      pull-requests: write
      issues: read
    with:
      install: npm ci
      verify: npm test
      second-opinion: tests, review
    secrets:
      openai-api-key: ${{ secrets.OPENAI_API_KEY }} # Only for the second opinion.
