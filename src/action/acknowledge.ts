import { announceJudging } from '../publish/judged.ts';
import { acknowledge } from '../publish/sticky.ts';
import type { Target } from '../publish/target.ts';
import type { Settings } from '../settings/table.ts';
import { messageOf } from '../system/errors.ts';
import type { Verdict } from '../verdict/schema.ts';
import type { Step } from './step.ts';

/** By the names of a run's steps. */
const STAGE_WORDS: Record<string, string> = {
  baseline: 'checking the base',
  worker: 'the worker is at work',
  verify: 'checking the patch',
};

type Announcement = [step: Step, settings: Settings, run: Verdict['run'], target?: Target, stage?: string];

/** Says what the run is doing, in the place where the verdict will go. False when it has no such place. */
export async function announceStage(...[step, settings, run, target, stage = '']: Announcement): Promise<boolean> {
  const number = settings.commentOn ?? target?.number;
  const isWanted = settings.publish !== 'none' && (!target?.judged || target.judged.askedBy === 'comment');
  if (!step.access || !number || !isWanted) return false;
  const place: Target = number === target?.number ? target : { number, kind: 'issue' };
  if (await acknowledge(step.access, place, run, STAGE_WORDS[stage])) return true;
  const remedy = 'The token needs "issues: write" or "pull-requests: write".';
  step.progress.warn(`Could not comment on number ${number}. ${remedy}`);
  return false;
}

export async function announceStart(...announcement: Announcement): Promise<boolean> {
  const [step, settings, , target] = announcement;
  if (step.access && settings.publish !== 'none' && target?.judged) {
    await announceJudging(step.access, settings, target.judged).catch((error) =>
      step.progress.warn(`Could not mark the commit as pending, or switch auto-merge off (${messageOf(error)}).`),
    );
  }
  return announceStage(...announcement);
}

/** For a run in one step: acknowledges it, and follows its stages. `settled` must come before the verdict. */
export function followStages(step: Step, target?: Target) {
  let announce: ((stage: string) => Promise<unknown>) | undefined;
  let [current, latest]: [string, Promise<unknown>] = ['', Promise.resolve()];
  return {
    async onAdmitted(settings: Settings, run: Verdict['run']) {
      const isAcknowledged = await announceStart(step, settings, run, target);
      if (isAcknowledged) announce = (stage) => announceStage(step, settings, run, target, stage);
      return null;
    },
    progress: {
      ...step.progress,
      step(name: string, detail?: string) {
        step.progress.step(name, detail);
        if (name === current || !STAGE_WORDS[name]) return;
        current = name;
        latest = latest.then(() => name === current && announce?.(name));
      },
    },
    settled: () => latest,
  };
}
