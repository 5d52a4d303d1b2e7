// The events that ask for a verdict on a pull request as it is.

import { jobTokenLogin, ownLogin } from '../../github/access.ts';
import { asApp } from '../../github/app-token.ts';
import { findCommand } from '../../github/conversation/command.ts';
import { getIssue } from '../../github/conversation/discussion.ts';
import type { Trigger } from '../../github/conversation/event.ts';
import { ifDenied } from '../../github/failures.ts';
import type { ForgeAccess } from '../../github/forge.ts';
import { divergence, getPull, type Pull } from '../../github/pulls.ts';
import type { PullMemory } from '../../publish/markers.ts';
import { ownMemory } from '../../publish/memory.ts';
import { unsettled } from '../../publish/open-findings.ts';
import { markReady } from '../../publish/pull-request.ts';
import { followReviews, ownStatus } from '../../publish/status.ts';
import type { Judged, Target } from '../../publish/target.ts';
import type { Settings } from '../../settings/table.ts';
import { runGit } from '../../system/git.ts';
import { invalidSettings } from '../../verdict/reasons.ts';
import type { Verdict } from '../../verdict/schema.ts';
import type { Step } from '../step.ts';
import { ignore } from '../step.ts';
import type { Assignment } from './addition.ts';
import { Background, sections } from './background.ts';
import { PROMPTS } from './prompts.ts';
import { allowing, currentPull, openFindingsIn } from './pull.ts';
import { requireAccess, requireWorkable, whyForbidden } from './trigger.ts';

const CLOSES = /\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):?\s+#(\d+)/gi;
const MOST_ISSUES = 3;
/** These are about work that is yet to be made and delivered. */
const NOT_FOR_JUDGING = ['continue-from', 'if-pr-open', 'comment-on', 'title', 'allow-no-changes'];

/** check.yml sets this. Its reviews are approvals, where those of task.yml are requests. */
export const isCheckWorkflow = ({ env }: Step): boolean => env.CODEX_VERDICT_CHECK === 'true';

export const saysJudge = ({ comment, review }: Trigger): boolean =>
  findCommand((comment ?? review)?.body ?? '')?.kind === 'judge';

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
  const now = pull && (await currentPull(step, pull.number));
  return now?.headSha === checkedOut ? checkedOut : null;
}

type Judging = Pick<Judged, 'askedBy'> & { head?: string };

/** Null when the event asks for work. */
export async function judgingFor(step: Step, trigger: Trigger): Promise<Judging | null> {
  const { pull, queued, comment } = trigger;
  const { stage, prompt, promptFile } = step.settings;
  const askedBy = queued ? 'queue' : 'event';
  if (!comment && (pull || queued)) {
    if (isCheckWorkflow(step)) return { askedBy, head: pull?.headSha };
    // A missing checkout is for the run to report.
    const head = stage === 'judge' && (await untouchedHead(step, trigger).catch(() => null));
    if (head) return { askedBy, head };
  }
  return !prompt && !promptFile && saysJudge(trigger) ? { askedBy: 'comment' } : null;
}

/** Ours has its original task. For any other, the task is what it says of itself, and the issues that it closes. */
async function taskOf(access: ForgeAccess, pull: Pull, memory: PullMemory | null): Promise<string> {
  if (memory?.prompt) return memory.prompt;
  const numbers = new Set([...pull.body.matchAll(CLOSES)].map(([, number]) => Number(number)));
  const issues = await Promise.all(
    [...numbers].slice(0, MOST_ISSUES).map((number) => getIssue(access, number).catch(ifDenied(null))),
  );
  const background = new Background(access);
  const topics = [pull, ...issues.flatMap((issue) => issue ?? [])];
  return sections(pull.title, PROMPTS.judged, ...(await Promise.all(topics.map((one) => background.description(one)))));
}

/** Throws a Refusal when the head has its verdict already. A review then changes the status, and nothing is run. */
async function requireUnjudged(
  { settings, attempt }: Step,
  access: ForgeAccess,
  { review, retargeted }: Trigger,
  pull: Pull,
  memory: PullMemory | null,
): Promise<void> {
  const status = pull.fromFork ? null : await ownStatus(access, settings, pull.headSha);
  if (status && review) {
    const login = await followReviews(access, pull, status);
    if (login && memory && !memory.conflicts && settings.draft === 'false')
      await markReady(access, pull).catch(ifDenied(null));
    throw ignore(login ? `${login} has accepted this commit.` : 'No approval clears the verdict on this commit.');
  }
  // The task's own run knew more than this one could: its settings, and whether its worker finished.
  const isOwnPush = memory && status?.run === memory.run;
  if (isOwnPush && !retargeted && attempt === 1) throw ignore('The run that pushed this commit has judged it.');
}

/** Any bot can paste a marker into its own pull request, so only ours and a person's may excuse anything. */
async function allowancesOf({ settings }: Step, access: ForgeAccess, { author }: Pull, memory: PullMemory | null) {
  if (!memory) return undefined;
  const isTrusted =
    !author.isBot ||
    author.login === jobTokenLogin(access) ||
    author.login === (await asApp(access, settings, ownLogin));
  return isTrusted ? memory.allowances : undefined;
}

/** Sets `assignment.target.judged` once the commit is owed a status. */
export async function assignJudging(step: Step, trigger: Trigger, assignment: Assignment, judging: Judging) {
  const { askedBy, head: pinned } = judging;
  const { queued, topic, action, retargeted } = trigger;
  const number = queued?.pull ?? topic?.number;
  if (!number || topic?.kind === 'issue') throw invalidSettings('Only a pull request can be judged.');
  if (action === 'edited' && !retargeted) throw ignore('An edit is judged only when it changes the target branch.');
  if (askedBy === 'comment') await requireAccess(trigger, step);
  const now = await currentPull(step, number);
  // Just after a push, the API can still give the head before it.
  const pull = { ...now, headSha: pinned ?? now.headSha };
  if (pull.state !== 'open' && askedBy !== 'comment') throw ignore('The pull request is closed.');
  // Only a fork's own events run without this repository's secrets.
  if (askedBy === 'comment' || trigger.name === 'pull_request_target') requireWorkable(pull);

  const access = step.access as ForgeAccess;
  const head = queued?.head ?? pull.headSha;
  const judged = { head, number, askedBy, fromFork: pull.fromFork && !queued };
  const name = queued ? `queue-${number}` : `pr-${number}`;
  assignment.target = { ...assignment.target, askedIn: trigger.comment?.id, judged };
  assignment.layers.push({
    ...Object.fromEntries(NOT_FOR_JUDGING.map((setting) => [setting, []])),
    'task-id': step.settings.taskId ?? name,
    publish: step.settings.publish === 'none' ? 'none' : 'auto',
  });
  const memory = await ownMemory(access, step.settings, pull);
  if (askedBy === 'event')
    await asApp(access, step.settings, (app) => requireUnjudged(step, app, trigger, pull, memory));

  const base = queued?.base ?? (await divergence(access, pull)).mergeBase;
  const mayAskModel =
    step.settings.secondOpinion.length > 0 && !queued && !pull.fromFork && !(await whyForbidden(trigger, step));
  const layer = {
    base,
    prompt: await taskOf(access, pull, memory),
    ...allowing(step, await allowancesOf(step, access, pull, memory)),
    ...(!mayAskModel && { 'second-opinion': [] }),
  };
  return { layers: [layer], baseRef: pull.baseRef, earlierWork: { from: base, to: head } };
}

/**
 * On our own pull request, adds what earlier runs hold against the work. That is read now and not when the run began,
 * since the run that pushed the commit may not have written the body by then.
 */
export async function withOpenFindings(
  { access }: Step,
  settings: Settings,
  target: Target | undefined,
  { base, outcome, secondOpinion }: Verdict,
): Promise<Target | undefined> {
  if (!target?.judged) return target;
  const { number, head } = target.judged;
  // An error needs only its status, and gets that even if the pull request cannot be read.
  const pull =
    access && (await getPull(access, number).catch((error) => (outcome === 'error' ? null : Promise.reject(error))));
  const memory = access && pull && (await ownMemory(access, settings, pull));
  if (!memory || !base.sha) return target;
  // Without a key nobody was asked, and so nothing that the second opinion found is settled.
  const used = { ...settings, secondOpinion: secondOpinion ? settings.secondOpinion : [] };
  const doubts = unsettled(openFindingsIn(memory), used, false);
  return { ...target, followUp: { number, head, mergeBase: base.sha, ours: true, doubts } };
}
