# "/codex <request>" and "/codex ask <question>" on issues, pull requests and lines of a diff.
# There is no concurrency group, so no comment can cancel another's run.
name: Codex command

on:
  issue_comment:
    types: [created]
  pull_request_review_comment:
    types: [created]

permissions: {}

jobs:
  task:
    # This only saves a runner. The plan job reads the comment and checks its author.
    if: contains(github.event.comment.body, '/codex')
    uses: OWNER/codex-verdict/.github/workflows/task.yml@v1
    permissions:
      contents: write # With "publish: comment", read is enough.
      pull-requests: write
      issues: write
    with:
      setup: npm ci
      verify: npm test
      # publish: push # Commits passed work to the pull request's own branch.
    secrets:
      openai-api-key: ${{ secrets.OPENAI_API_KEY }}
