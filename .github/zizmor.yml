rules:
  unpinned-uses:
    config:
      policies:
        # What the reusable workflows run in other people's repositories is pinned to a commit.
        actions/checkout: hash-pin
        "*": ref-pin
  excessive-permissions:
    # A called workflow that names a permission forces every caller to grant it, so the jobs that comment and push
    # take the caller's. The jobs that run repository code name theirs, and a test holds them to it.
    ignore: [task.yml, check.yml, batch.yml]
  secrets-outside-env:
    # Whether secrets live in a deployment environment is the caller's choice.
    disable: true
