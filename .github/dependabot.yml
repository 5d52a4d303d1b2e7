version: 2
updates:
  # Most of these are bundled: run "npm run bundle" on the pull request and commit dist/.
  - package-ecosystem: npm
    directory: /
    schedule:
      interval: weekly
    cooldown:
      default-days: 7
    groups:
      libraries:
        update-types: [minor, patch]
        # The tests pin what Codex does, so it is updated on its own.
        exclude-patterns: ["@openai/codex"]
    ignore:
      # These types follow the oldest Node that is supported.
      - dependency-name: "@types/node"
        update-types: ["version-update:semver-major"]

  - package-ecosystem: github-actions
    directory: /
    schedule:
      interval: weekly
    cooldown:
      default-days: 7
    groups:
      actions:
        patterns: ["*"]
