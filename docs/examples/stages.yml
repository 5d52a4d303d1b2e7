# The jobs of task.yml as plain steps, for services, containers or steps of your own.
# Keep the names plan, baseline, work and verify. Later jobs take the task, the base and the config file from plan.
name: Codex task

on:
  workflow_dispatch:
    inputs:
      prompt:
        description: What should be done?
        required: true

permissions: {}

env:
  INSTALL: npm ci
  VERIFY: npm test
  SCOPE: src/, test/
  REDIS_URL: redis://127.0.0.1:6379

jobs:
  plan:
    runs-on: ubuntu-latest
    permissions:
      contents: read
    outputs:
      handover: ${{ steps.stage.outputs.handover }}
      proceed: ${{ steps.stage.outputs.proceed }}
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - id: stage
        uses: OWNER/codex-verdict@v1
        with:
          stage: plan
          prompt: ${{ inputs.prompt }}

  baseline:
    needs: plan
    if: needs.plan.outputs.proceed == 'true'
    runs-on: ubuntu-latest
    permissions:
      contents: read
    cache-mode: read
    services:
      redis:
        image: redis:8
        ports: ["6379:6379"]
    outputs:
      handover: ${{ steps.stage.outputs.handover }}
      proceed: ${{ steps.stage.outputs.proceed }}
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - id: stage
        uses: OWNER/codex-verdict@v1
        with:
          stage: baseline
          needs: ${{ toJSON(needs) }}
          install: ${{ env.INSTALL }}
          verify: ${{ env.VERIFY }}

  work:
    needs: [plan, baseline]
    if: needs.baseline.outputs.proceed == 'true'
    runs-on: ubuntu-latest
    permissions:
      contents: read
    cache-mode: read
    services:
      redis:
        image: redis:8
        ports: ["6379:6379"]
    outputs:
      handover: ${{ steps.stage.outputs.handover }}
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - id: stage
        uses: OWNER/codex-verdict@v1
        with:
          stage: work
          needs: ${{ toJSON(needs) }}
          openai-api-key: ${{ secrets.OPENAI_API_KEY }}
          network: full
          install: ${{ env.INSTALL }}
          verify: ${{ env.VERIFY }}
          scope: ${{ env.SCOPE }}

  verify:
    needs: [plan, baseline, work]
    if: ${{ !cancelled() && needs.work.result != 'skipped' }}
    runs-on: ubuntu-latest
    permissions:
      contents: read
    cache-mode: read
    services:
      redis:
        image: redis:8
        ports: ["6379:6379"]
    outputs:
      handover: ${{ steps.stage.outputs.handover }}
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - id: stage
        uses: OWNER/codex-verdict@v1
        with:
          stage: verify
          needs: ${{ toJSON(needs) }}
          install: ${{ env.INSTALL }}
          verify: ${{ env.VERIFY }}
          scope: ${{ env.SCOPE }}

  publish:
    needs: [plan, baseline, work, verify]
    if: ${{ !cancelled() && needs.plan.outputs.proceed != 'false' }}
    runs-on: ubuntu-latest
    permissions:
      contents: write
      pull-requests: write
      statuses: write
      checks: write
    steps:
      - uses: OWNER/codex-verdict@v1
        with:
          stage: publish
          needs: ${{ toJSON(needs) }}
          scope: ${{ env.SCOPE }}
