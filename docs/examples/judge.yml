# Another agent does the work in the checkout; its changes get the same verdict and pull request.
name: Judge an agent

on:
  workflow_dispatch:
    inputs:
      prompt:
        description: What should be done?
        required: true

permissions: {}

jobs:
  task:
    runs-on: ubuntu-latest
    permissions:
      contents: write
      pull-requests: write
      statuses: write
      checks: write
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - run: npm ci
      - uses: openai/codex-action@v1
        with:
          openai-api-key: ${{ secrets.OPENAI_API_KEY }}
          prompt: ${{ inputs.prompt }}
          sandbox: workspace-write
      # Also after an agent that failed: it may have finished first.
      - if: ${{ !cancelled() }}
        uses: OWNER/codex-verdict@v1
        with:
          stage: judge
          prompt: ${{ inputs.prompt }} # Only names the branch and the pull request.
          install: npm ci
          verify: npm test
          verify-sandbox: true # This job holds a write token.
