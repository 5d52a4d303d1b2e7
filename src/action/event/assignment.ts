import type { Command } from '../../github/conversation/command.ts';
import { findCommand } from '../../github/conversation/command.ts';
import type { EventComment, PullHead, Trigger } from '../../github/conversation/event.ts';
import { isGitea } from '../../github/forge.ts';
import type { Target } from '../../publish/target.ts';
import type { Layer } from '../../settings/resolve.ts';
import { runGit } from '../../system/git.ts';
import type { Step } from '../step.ts';
import { ignore, reasonsOf } from '../step.ts';
import { type Addition, type Assignment, added } from './addition.ts';
import { assignCommand } from './command.ts';
import { assignJudging, isCheckWorkflow, judgingFor } from './judged.ts';
import { currentPull } from './pull.ts';
import { afterWorkflowRun } from './red-ci.ts';
import { resumeDraft } from './resume.ts';
import { readTrigger, requireAccess, requireWorkable, targetOf, whyIgnored } from './trigger.ts';

const NOT_FOR_A_QUESTION = [
  ...['expect-files', 'expect-text', 'network', 'allow-domains', 'writable-paths', 'attempts'],
  ...['install', 'install-inputs', 'setup', 'setup-once', 'verify', 'must-pass', 'known-failures', 'test-report'],
  ...['hidden-verify', 'hidden-files', 'candidates', 'continue-from'],
];

function layerOf({ kind, request }: Command, { settings }: Step): Layer {
  if (kind === 'task' || kind === 'stop') return { prompt: request };
  return {
    ...Object.fromEntries(NOT_FOR_A_QUESTION.map((name) => [name, []])),
    prompt: request,
    sandbox: 'read-only',
    'allow-no-changes': true,
    publish: settings.publish === 'none' ? 'none' : 'comment',
  };
}

/** What the event asks for, in a workflow that gives no task of its own. The label is a bare `/codex`. */
function commandIn({ name, label }: Trigger, said: EventComment | null, step: Step): Command | null {
  if (said) {
    const command = findCommand(said.body ?? '');
    if (command) return command;
    throw ignore('No line of the comment begins with /codex, outside quotes and code.');
  }
  if (name !== 'issues' && !label) return null;
  const wanted = step.settings.triggerLabel;
  if (label && label.toLowerCase() === wanted?.toLowerCase()) return { kind: 'task', request: '' };
  throw ignore(`Only adding the label ${wanted} hands an issue over.`);
}

const startAt = (sha: string, baseRef?: string): Addition => ({ layers: [{ base: sha }], baseRef });

/** The event's commit, since the agent before us may have committed. It may also have checked out the pull request. */
async function judgedFrom(pull: PullHead | null, { env, repo }: Step): Promise<Addition> {
  const isCheckedOut = (sha: string) =>
    runGit(['merge-base', '--is-ancestor', sha, 'HEAD'], { cwd: repo }).then(Boolean, () => false);
  const { GITHUB_SHA: sha, GITHUB_REF: ref = '' } = env;
  const onMergeCommit = sha && ref.startsWith('refs/pull/') && (await isCheckedOut(sha));
  if (pull && !onMergeCommit && (await isCheckedOut(pull.headSha))) {
    return startAt(pull.headSha, pull.fromFork ? undefined : pull.headRef);
  }
  return sha ? startAt(sha, /^refs\/heads\/(.+)/.exec(ref)?.[1]) : {};
}

/** Where a task that the workflow gives starts. */
async function startOf({ topic, comment, action, pull: inEvent }: Trigger, step: Step): Promise<Addition> {
  if (step.settings.base) return {};
  const pull = topic?.kind === 'pull' && comment ? await currentPull(step, topic.number) : inEvent;
  if (step.settings.stage === 'judge') return judgedFrom(pull, step);
  // A workflow that reacts to the closing itself works on what it checked out.
  if (!pull || action === 'closed') return {};
  requireWorkable(pull);
  return startAt(pull.headSha, pull.headRef);
}

/** The person who asked for work, by the address that GitHub credits to their account. A push asks for none. */
function coAuthorOf({ name, actor: { login, id, isBot } }: Trigger, { access }: Step): Target['coAuthor'] {
  const isRequest = /^(workflow_dispatch|issues|issue_comment|pull_request_review)/.test(name);
  if (!isRequest || !id || isBot || !access || isGitea(access)) return undefined;
  return { name: login, email: `${id}+${login}@users.noreply.${new URL(access.serverUrl).hostname}` };
}

/** Fills in `assignment` as it goes, so that a refusal still has a name and a place to answer. */
async function readEvent(step: Step, assignment: Assignment): Promise<Addition> {
  const trigger = readTrigger(step);
  const { topic, run } = trigger;
  const { prompt, promptFile, stage } = step.settings;
  const hasTask = Boolean(prompt || promptFile || stage === 'judge');
  const judging = await judgingFor(step, trigger);
  if (!judging && isCheckWorkflow(step)) throw ignore('This event asks for no verdict.');
  if (run && stage !== 'judge') return afterWorkflowRun(step, trigger, run, assignment);

  if (topic) {
    assignment.target = targetOf(trigger);
    assignment.asker = `${topic.kind === 'pull' ? 'pr' : 'issue'}-${topic.number}`;
  }
  const takesReview = judging ? judging.askedBy === 'comment' : !hasTask;
  const said = trigger.comment ?? (takesReview ? trigger.review : null);
  const ignored = said && whyIgnored(said, trigger, step);
  if (ignored) throw ignore(ignored);
  if (judging) return assignJudging(step, trigger, assignment, judging);

  const command = hasTask ? null : commandIn(trigger, said, step);
  if (command) assignment.layers.push(layerOf(command, step));
  // The same words twice are two requests, each with its own answer below it.
  if (command && said) assignment.asker += `-${said.id}`;
  await requireAccess(trigger, step);
  const addition =
    command && topic
      ? await assignCommand(step, { ...trigger, topic }, command, assignment.asker)
      : await startOf(trigger, step);
  const coAuthor = coAuthorOf(trigger, step);
  return coAuthor ? added(addition, { target: { coAuthor } }) : addition;
}

/** Reads the event. Whatever goes wrong is an objection, so that the place to answer is still known. */
export async function assign(step: Step): Promise<Assignment> {
  const assignment: Assignment = { layers: [], objections: [] };
  try {
    return await resumeDraft(step, added(assignment, await readEvent(step, assignment)));
  } catch (error) {
    return { ...assignment, objections: reasonsOf(error, step) };
  }
}
