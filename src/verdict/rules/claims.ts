import type { Comparison } from '../evidence/compare.ts';
import { isRed } from '../evidence/runs.ts';
import type { Facts } from '../facts.ts';
import type { Inspection } from '../measurements.ts';
import { listed, type Reason, reasonIf } from '../reasons.ts';
import type { Claims } from '../schema.ts';

type Item = Claims['items'][number];

const FILE_FINDINGS: Record<Inspection['claimedFiles'][number]['found'], Omit<Item, 'claim'>> = {
  changed: { finding: 'confirmed', measured: 'in the patch' },
  'left-out': { finding: 'confirmed', measured: 'written, and left out of the patch' },
  unchanged: { finding: 'contradicted', measured: 'the patch does not change it' },
  missing: { finding: 'contradicted', measured: 'no such file' },
};

export const plainCommand = (command: string): string =>
  command
    .replace(/\s+/g, ' ')
    .trim()
    .replace(/^(npm|pnpm|yarn) run /, '$1 ');

export const isSameCommand = (one: string, other: string): boolean => plainCommand(one) === plainCommand(other);

/** A claimed command is only ever compared with a check that we ran anyway. */
function weighCommand(claim: string, command: string, passed: boolean | null, comparisons: Comparison[]): Item {
  const check = comparisons.find(({ evidence }) => isSameCommand(evidence.command, command));
  if (!check) return { claim, finding: 'unchecked', measured: 'not one of the checks that ran' };
  const measured = check.last.timedOut ? 'timed out' : `exit code ${check.last.exitCode}`;
  if (passed === null) return { claim, finding: 'unchecked', measured };
  const agrees = check.evidence.tries.some((run) => isRed(run) !== passed);
  if (agrees || passed) return { claim, finding: agrees ? 'confirmed' : 'contradicted', measured };
  // The worker's sandbox forbids things that tests do, so its report of a failure may well be true.
  return { claim, finding: 'unchecked', measured: 'it passes here, so the cause may be where the worker ran it' };
}

function saysPassed(result: string): boolean | null {
  if (/(?<!\b0 |no )\b(fail(s|ed|ing|ures?)?|errors?|false|red|exit(ed)?( code)? [1-9]\d*)\b(?!:? 0)/i.test(result))
    return false;
  if (/\bnot\b/i.test(result)) return null;
  return /\b(pass(es|ed|ing)?|ok|success(ful)?|true|green|exit(ed)?( code)? 0)\b/i.test(result) ? true : null;
}

export function weighClaims({ testimony, inspection, checks: comparisons }: Facts): Claims | null {
  const { report, fileClaims } = testimony;
  if (!report && fileClaims.length === 0) return null;
  const files = (report?.files ?? []).map((file): Item => {
    const found = inspection?.claimedFiles.find(({ claim }) => claim === file)?.found;
    const weighed = found ? FILE_FINDINGS[found] : ({ finding: 'unchecked', measured: 'not looked for' } as const);
    return { claim: `Changed ${file}`, ...weighed };
  });
  return {
    status: report?.status ?? null,
    summary: report?.summary ?? null,
    notDone: report?.notDone ?? [],
    assumptions: report?.assumptions ?? [],
    ...(report?.replies && { replies: report.replies }),
    items: [
      ...(report?.checks ?? []).map(({ command, passed }) =>
        weighCommand(`${command} ${passed ? 'passes' : 'fails'}`, command, passed, comparisons),
      ),
      ...fileClaims.map(({ claim, command, result }) =>
        weighCommand(claim || `${command}: ${result}`, command, saysPassed(result), comparisons),
      ),
      ...files,
    ],
  };
}

export function claimReasons({ inspection }: Facts, claims: Claims | null): Reason[] {
  if (!claims) return [];
  const missing = inspection?.claimedFiles.filter(({ found }) => found === 'missing').map(({ claim }) => claim) ?? [];
  const contradicted = claims.items
    .filter(({ finding }) => finding === 'contradicted')
    .map(({ claim, measured }) => `"${claim}" (${measured})`);
  const absent = `The worker lists files that are in neither the base nor the patch: ${listed(missing)}.`;
  const untrue = `The worker's claims are not borne out: ${listed(contradicted)}.`;
  return [
    ...reasonIf(missing.length, 'claimed-file-missing', absent),
    ...reasonIf(contradicted.length, 'claim-contradicted', untrue),
  ];
}
