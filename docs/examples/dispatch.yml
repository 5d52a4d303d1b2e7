# Start a task by hand, from the Actions tab or with: gh workflow run dispatch.yml -f prompt='...'
name: Codex task

on:
  workflow_dispatch:
    inputs:
      prompt:
        description: What should be done?
        required: true

permissions: {}

jobs:
  task:
    uses: OWNER/codex-verdict/.github/workflows/task.yml@v1
    permissions:
      contents: write
      pull-requests: write
      statuses: write
      checks: write
    with:
      prompt: ${{ inputs.prompt }}
      install: npm ci
      verify: |
        npm run lint
        npm test
    secrets:
      openai-api-key: ${{ secrets.OPENAI_API_KEY }}
