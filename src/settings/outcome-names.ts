/** Best first. Here, below the verdict, because `publish-on` and `fail-on` take them. */
export const OUTCOMES = [
  'passed',
  'stranded-passing',
  'needs-review',
  'unverified',
  'failed',
  'stranded-failing',
  'no-changes',
  'worker-failed',
  'error',
  'skipped',
] as const;
