// What each run of the harness does. A seed and a number always give the same case, though not the same timing.
import fc from 'fast-check';

/** Each stage as the CLI names it, with about how long it lasts in milliseconds. */
const STAGES = {
  start: 250,
  base: 60,
  setup: 40,
  baseline: 250,
  worker: 500,
  examiner: 700,
  capture: 80,
  verify: 400,
  reviewer: 600,
  publish: 600,
  together: 900,
};
const ROLES = ['examiner', 'reviewer'];
const NAMES = Object.keys(STAGES).slice(0, -1);

/** More than one delivery sends. */
const FORGE_REQUESTS = 12;

const ROTATION = [
  ...['SIGKILL', 'SIGTERM', 'SIGINT', 'forge', 'SIGKILL', 'full-disk'],
  ...['deleted-tree', 'forge', 'killed-recover', 'full-disk', 'flood', 'killed-together', 'killed-role'],
];

const choices = fc.record({
  agent: fc.constantFrom('codex', 'command'),
  work: fc.constantFrom('fix', 'fix', 'fix', 'break', 'weaken'),
  ending: fc.constantFrom('done', 'dies'),
  attempts: fc.constantFrom(1, 1, 2),
  candidates: fc.constantFrom(1, 1, 1, 2),
  hidden: fc.constantFrom(false, false, true),
  opinion: fc.constantFrom(false, false, false, true),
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
    const stage =
      { forge: 'publish', flood: 'worker', 'killed-together': 'together', 'killed-role': ROLES[turn % 2] }[fault] ??
      stages[turn % stages.length];
    return {
      number,
      fault,
      stage,
      // Verifying also takes in a second candidate's checks and the hidden ones.
      delayMs: Math.round(
        (STAGES[stage] * (stage === 'verify' ? chosen.candidates + 2 * chosen.hidden : 1) * percent) / 100,
      ),
      request: 1 + (turn % FORGE_REQUESTS),
      when: Math.floor(turn / FORGE_REQUESTS) % 2 ? 'before' : 'after',
      ...chosen,
      ...(fault === 'forge' && { work: 'fix' }),
      // Failed work is not reviewed.
      ...(ROLES.includes(stage) && { opinion: true, work: 'fix' }),
    };
  });
}
