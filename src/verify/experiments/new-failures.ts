// Is a new failure the patch's? It may be a flake, or the machine may have changed since the baseline.
import type { Comparison } from '../../verdict/evidence/compare.ts';
import { byId, split } from '../../verdict/evidence/identity.ts';
import { casesOf, isTest } from '../../verdict/evidence/runs.ts';
import type { Trial } from './trial.ts';

export async function retryNewFailures(trial: Trial): Promise<void> {
  const wanted = ({ result, last }: Comparison) => result === 'failed' && !last.timedOut && !last.notFound;
  for (let retry = 0; retry < trial.context.settings.flakyRetries; retry++) {
    await trial.run({ name: 'retry', keep: 'tries', on: 'patch', wanted });
  }
}

export async function runBaseAgain(trial: Trial): Promise<void> {
  const changed = new Set(trial.patch.files.map(({ path }) => path));
  const baseCouldShareIt = ({ broken, evidence: { base } }: Comparison) => {
    if (!base[0] || base[0].notFound) return false;
    const unknownToBase = base[0].reading?.namesPasses ? split(broken, casesOf(base[0], 'passed'), byId).only : [];
    return ![...unknownToBase, ...broken.filter((test) => !isTest(test))].some(({ file = '' }) => changed.has(file));
  };
  const failed = ({ result }: Comparison) => result === 'failed';
  if (!trial.compare().filter(failed).every(baseCouldShareIt)) return;
  const stillFails = (check: Comparison) => failed(check) && check.evidence.baseAgain.length > 0;
  await trial.run({ name: 'base-again', keep: 'baseAgain', on: 'base', wanted: failed, enough: stillFails });
}
