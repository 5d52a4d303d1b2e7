# yaml-language-server: $schema=https://raw.githubusercontent.com/OWNER/codex-verdict/v1/docs/tasks.schema.json
defaults:
  setup-once: npm install --global pnpm@10
  install: pnpm install --frozen-lockfile
  attempts: 2
  timeout: 30m
  labels: codex

tasks:
  - id: api-strict-types
    prompt: Turn on noUncheckedIndexedAccess in packages/api and mend what it finds, without casts.
    scope: packages/api/
    verify:
      - pnpm --filter ./packages/api typecheck
      - pnpm --filter ./packages/api test

  - id: web-date-tests
    prompt: Add tests for the time zone handling in packages/web/src/dates.ts. Change no source.
    scope: packages/web/test/
    expect-files: packages/web/test/dates.test.ts
    verify: pnpm --filter ./packages/web test

  - id: shared-dead-code
    prompt: Remove the exports of packages/shared that no package uses. If there are none, change nothing.
    scope: packages/shared/
    allow-no-changes: true
    verify:
      - pnpm --recursive --no-bail typecheck
      - pnpm --recursive --no-bail test
