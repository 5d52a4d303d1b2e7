// Tells an event that asks for a verdict on a pull request from one that asks for work.
import type { Trigger } from '../../github/conversation/event.ts';
import type { Judged } from '../../publish/target.ts';
import { runGit } from '../../system/git.ts';
import type { Step } from '../step.ts';

/** check.yml sets this. Its reviews are approvals, where those of task.yml are requests. */
export const isCheckWorkflow = ({ env }: Step): boolean => env.CODEX_VERDICT_CHECK === 'true';

export async function saysJudge({ comment, review }: Trigger): Promise<boolean> {
  const body = (comment ?? review)?.body;
  if (!body) return false;
  return (await import('../../github/conversation/command.ts')).findCommand(body)?.kind === 'judge';
}

/** The commit to judge under `stage: judge`. Null when an agent in this job was to make the work. */
async function untouchedHead(step: Step, { pull, queued }: Trigger): Promise<string | null> {
  const { repo, env, settings } = step;
  const subject = pull ?? queued;
  if (!subject) return null;
  const { base, prompt, promptFile } = settings;
  const namesTarget = [subject.baseRef, `origin/${subject.baseRef}`, pull?.baseSha].includes(base);
  if (base ? !namesTarget : prompt || promptFile) return null;

  const git = async (...args: string[]) => (await runGit(args, { cwd: repo, asUser: env })).stdout.toString().trim();
  if (await git('--no-optional-locks', 'status', '--porcelain')) return null;
  const checkedOut = await git('rev-parse', 'HEAD');
  const head = pull?.headSha ?? checkedOut;
  if ([env.GITHUB_SHA, head].includes(checkedOut)) return head;
  const now = pull && (await (await import('./pull.ts')).currentPull(step, pull.number));
  return now?.headSha === checkedOut ? checkedOut : null;
}

/** Null when the event asks for work. */
export async function judgingFor(
  step: Step,
  trigger: Trigger,
): Promise<(Pick<Judged, 'askedBy'> & { head?: string }) | null> {
  const { pull, queued, comment } = trigger;
  const { stage, prompt, promptFile } = step.settings;
  const askedBy = queued ? 'queue' : 'event';
  if (!comment && (pull || queued)) {
    if (isCheckWorkflow(step)) return { askedBy, head: pull?.headSha };
    // A missing checkout is for the run to report.
    const head = stage === 'judge' && (await untouchedHead(step, trigger).catch(() => null));
    if (head) return { askedBy, head };
  }
  return !prompt && !promptFile && (await saysJudge(trigger)) ? { askedBy: 'comment' } : null;
}
