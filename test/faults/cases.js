// What each run of the harness does. A seed and a number always give the same case, though not the same timing.
import fc from 'fast-check';

/** Each stage as the CLI names it, with about how long it lasts in milliseconds. */
const STAGES = {
  start: 250,
  base: 60,
  setup: 40,
  baseline: 250,
  worker: 500,
  capture: 80,
  verify: 400,
  publish: 600,
};
const NAMES = Object.keys(STAGES);

/** More than one delivery sends. */
const FORGE_REQUESTS = 12;

const ROTATION = [
  ...['SIGKILL', 'SIGTERM', 'SIGINT', 'forge', 'SIGKILL', 'full-disk'],
  ...['deleted-tree', 'forge', 'killed-recover', 'full-disk', 'flood'],
];

const choices = fc.record({
  agent: fc.constantFrom('codex', 'command'),
  work: fc.constantFrom('fix', 'fix', 'fix', 'break', 'bend'),
  ending: fc.constantFrom('done', 'dies'),
  attempts: fc.constantFrom(1, 1, 2),
  /** As Ctrl-C at a terminal does. */
  wholeGroup: fc.boolean(),
  tree: fc.constantFrom('worker', 'worker', 'check', 'all'),
  freeKib: fc.constantFrom(0, 0, 4, 16, 64),
  reply: fc.constantFrom('badGateway', 'dropped', 'expiredToken', 'secondaryLimit'),
  percent: fc.integer({ min: 0, max: 100 }),
});

/** Faults, stages and the forge's requests come in turn, so that none is left to luck. */
export function planCases(seed, count) {
  const turns = {};
  return fc.sample(choices, { seed, numRuns: count, unbiased: true }).map(({ percent, ...chosen }, number) => {
    const fault = ROTATION[number % ROTATION.length];
    turns[fault] = (turns[fault] ?? -1) + 1;
    const turn = turns[fault] + seed;
    const stages = fault === 'killed-recover' || fault === 'deleted-tree' ? NAMES.slice(2, -1) : NAMES;
    const stage = { forge: 'publish', flood: 'worker' }[fault] ?? stages[turn % stages.length];
    return {
      number,
      fault,
      stage,
      delayMs: Math.round((STAGES[stage] * percent) / 100),
      request: 1 + (turn % FORGE_REQUESTS),
      when: Math.floor(turn / FORGE_REQUESTS) % 2 ? 'before' : 'after',
      ...chosen,
      ...(fault === 'forge' && { work: 'fix' }),
    };
  });
}
