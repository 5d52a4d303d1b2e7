let runs = 0;

export const planOf = (ids, more = {}) => ({
  file: 'tasks.yml',
  base: { ref: 'main', sha: 'a'.repeat(40) },
  limits: { maxParallel: 4, maxTotalTokens: null, maxOpenPrs: null },
  commentOn: null,
  failOn: ['failed', 'stranded-failing', 'worker-failed', 'no-changes', 'error'],
  ids,
  tasks: ids.map((id) => ({ id, title: `Task ${id}`, branch: id, fingerprint: 'f', settingsDigest: 'm', layer: {} })),
  warnings: [],
  ...more,
});

/** Each verdict begins a minute after the last and takes 30 seconds. `ending: null` means that there was no worker. */
export function verdictOf(task, outcome = 'passed', options = {}) {
  const {
    ending = 'completed',
    tokens = 100,
    codes = [],
    files = [],
    tests,
    checks = [],
    pull,
    problems,
    ...rest
  } = options;
  const start = Date.UTC(2025, 0, 1) + ++runs * 60_000;
  const [startedAt, finishedAt] = [start, start + 30_000].map((time) => new Date(time).toISOString());
  const pullRequest = pull ? { number: pull, url: `https://example.invalid/pull/${pull}`, draft: false } : null;
  return {
    final: true,
    outcome,
    summary: `${task} is ${outcome}.`,
    reasons: codes.map((code) => ({ code, message: code })),
    run: { id: `run-${runs}`, task, startedAt, finishedAt },
    worker: ending && { ending, usage: tokens === null ? null : { totalTokens: tokens }, history: [] },
    patch: files.length ? { files: files.map((path) => ({ path })) } : null,
    verification: { checks, tests: { fixed: [], preexisting: [], flaky: [], ...tests } },
    delivery: pull || problems ? { pullRequest, problems: problems ?? [], notes: [] } : null,
    ...rest,
  };
}
