import type { Target } from '../publish/target.ts';
import type { Settings } from '../settings/table.ts';
import { messageOf } from '../system/errors.ts';
import type { Verdict } from '../verdict/schema.ts';
import type { Step } from './step.ts';

/** Says that work has begun, in the place where the verdict will go. */
export async function announceStart(
  step: Step,
  settings: Settings,
  run: Verdict['run'],
  target?: Target,
): Promise<void> {
  const number = settings.commentOn ?? target?.number;
  if (!step.access || settings.publish === 'none') return;
  if (target?.judged) {
    const { announceJudging } = await import('../publish/judged.ts');
    await announceJudging(step.access, settings, target.judged).catch((error) =>
      step.progress.warn(`Could not mark the commit as pending, or switch auto-merge off (${messageOf(error)}).`),
    );
    if (target.judged.askedBy !== 'comment') return;
  }
  if (!number) return;
  const { acknowledge } = await import('../publish/sticky.ts');
  const place: Target = number === target?.number ? target : { number, kind: 'issue' };
  if (!(await acknowledge(step.access, place, run))) {
    step.progress.warn(
      `Could not comment on number ${number}. The token needs "issues: write" or "pull-requests: write".`,
    );
  }
}
