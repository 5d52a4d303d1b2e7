// Verdicts to render and to deliver.

export function verdictOf({ run, ...fields } = {}) {
  return {
    schemaVersion: 1,
    final: true,
    outcome: 'passed',
    stranded: false,
    summary: 'Passed: the patch fixes 1 test and breaks none.',
    reasons: [],
    run: {
      id: 'run-1',
      task: 'fix-sum',
      title: 'Make sum add',
      fingerprint: 'f1',
      startedAt: '2025-01-01T00:00:00.000Z',
      finishedAt: '2025-01-01T00:04:12.000Z',
      ...run,
    },
    base: { ref: 'main', sha: '4f1c9a7e2b6d8053c1a9e7f42d6b8a0c3e5f7192' },
    worker: workerOf(),
    patch: null,
    excluded: [],
    saved: [],
    claims: null,
    verification: null,
    delivery: null,
    ...fields,
  };
}

export function workerOf(fields) {
  const usage = { inputTokens: 181_200, cachedInputTokens: 150_000, outputTokens: 3150, totalTokens: 184_350 };
  return {
    ending: 'completed',
    exitCode: 0,
    attempts: 1,
    usage,
    durationMs: 200_000,
    finalMessage: null,
    history: [],
    ...fields,
  };
}

export const checkRun = (exitCode, counts = null, durationMs = 8200) => ({
  exitCode,
  timedOut: false,
  durationMs,
  log: 'logs/check-1.log',
  counts: counts && { passed: 0, failed: 0, skipped: 0, ...counts },
});

export const checkOf = (command, base, run, fields) => ({
  ...run,
  command,
  result: run.exitCode === 0 ? 'passed' : 'failed',
  base,
  tries: [run],
  tail: null,
  ...fields,
});

export const verificationOf = (checks, tests, edits = []) => ({
  proof: tests?.fixed?.length ? 'fix-shown' : 'none',
  checks,
  tests: { fixed: [], broken: [], preexisting: [], flaky: [], missing: [], ...tests },
  edits,
});

export const STRANDED = {
  outcome: 'stranded-passing',
  stranded: true,
  summary: 'The worker died, but its patch fixes 1 test and breaks none. Review the draft.',
  reasons: [{ code: 'worker-died', message: 'The worker died.' }],
};

export const FAILED = {
  outcome: 'failed',
  summary: 'Failed: the patch breaks 1 test.',
  reasons: [{ code: 'checks-failed', message: 'node --test fails.' }],
};

/** The log of a job of GitHub Actions in which `command` printed these lines and failed. */
export const jobLog = (command, output) =>
  [
    ...['##[group]Run npm ci', 'npm ci', '##[endgroup]', 'added 1 package'],
    ...[`##[group]Run ${command}`, command, 'shell: /usr/bin/bash -e {0}', 'env:', '  REGION: north', '##[endgroup]'],
    ...[...output, '##[error]Process completed with exit code 1.', 'Post job cleanup.', 'Cleaning up orphan processes'],
  ]
    .map((line) => `2025-01-01T00:00:00.0000000Z ${line}`)
    .join('\n');
