# A Python project with a virtual environment in each tree, and the Postgres that GitHub's Ubuntu image has installed.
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
      setup-once: |
        sudo systemctl start postgresql
        sudo -u postgres psql -c "CREATE ROLE app LOGIN CREATEDB PASSWORD 'app'" -c 'CREATE DATABASE app OWNER app'
      install: |
        python3 -m venv .venv
        .venv/bin/pip install -e '.[test]'
        echo "$PWD/.venv/bin" >> "$GITHUB_PATH"
      env: DATABASE_URL=postgresql://app:app@127.0.0.1/app
      network: full # The worker's own loopback does not reach the runner's database.
      verify: pytest --junitxml=junit.xml
      test-report: junit.xml
      exclude-paths: junit.xml, **/__pycache__/, **/*.egg-info/
    secrets:
      openai-api-key: ${{ secrets.OPENAI_API_KEY }}
