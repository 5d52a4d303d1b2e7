import type { Command } from '../../github/conversation/command.ts';
import { type EventPull, isFromFork, type Trigger } from '../../github/conversation/event.ts';
import type { Target } from '../../publish/target.ts';
import type { Layer } from '../../settings/resolve.ts';
import { runGit } from '../../system/git.ts';
import { type Reason, Refusal } from '../../verdict/reasons.ts';
import { reasonsOf } from '../failure.ts';
import type { Step } from '../step.ts';
import { readTrigger, targetOf, whyForbidden, whyIgnored } from './trigger.ts';

/** What the event adds to a step's inputs. */
export interface Assignment {
  /** These go on top of the inputs. */
  layers: Layer[];
  asker?: string;
  context?: string;
  baseRef?: string;
  earlierWork?: { from: string; to: string; orAfresh?: boolean };
  target?: Target;
  /** Why the run must not start. Empty when it may. */
  objections: Reason[];
}

const NOT_FOR_A_QUESTION = [
  ...['expect-files', 'expect-text', 'network', 'writable-paths', 'attempts'],
  ...['setup', 'setup-once', 'verify', 'must-pass', 'known-failures', 'test-report'],
];

function layerOf({ kind, request }: Command, { settings }: Step): Layer {
  if (kind === 'task') return { prompt: request };
  return {
    ...Object.fromEntries(NOT_FOR_A_QUESTION.map((name) => [name, []])),
    prompt: request,
    sandbox: 'read-only',
    'allow-no-changes': true,
    publish: settings.publish === 'none' ? 'none' : 'comment',
  };
}

/** Null when the workflow gives the task itself. */
async function commandIn({ comment }: Trigger, { settings }: Step): Promise<Command | null> {
  if (!comment || settings.prompt || settings.promptFile || settings.stage === 'judge') return null;
  const { findCommand } = await import('../../github/conversation/command.ts');
  const command = findCommand(comment.body ?? '');
  if (!command)
    throw new Refusal('not-requested', 'No line of the comment begins with /codex, outside quotes and code.');
  return command;
}

async function pullOf({ topic, pull, comment }: Trigger, { access }: Step): Promise<EventPull | null> {
  if (topic?.kind !== 'pull' || !comment) return pull;
  if (!access)
    throw new Refusal('invalid-settings', 'There is no token with which to read the pull request. Set token.');
  const { currentPull } = await import('../../github/conversation/context.ts');
  return currentPull(access, topic.number);
}

type Start = { sha: string; ref?: string } | null;

function headOf(pull: EventPull): Start {
  if (isFromFork(pull)) {
    const why = `Pull request ${pull.number} comes from a fork, and its code would run beside this repository's secrets.`;
    throw new Refusal('pr-from-fork', `${why} Push it to a branch of this repository, and ask there.`);
  }
  if (pull.state !== 'open') {
    throw new Refusal('pr-closed', `Pull request ${pull.number} is closed. Reopen it, or ask on an issue.`);
  }
  return pull.head;
}

/** The event's commit, since the agent before us may have committed. It may also have checked out the pull request. */
async function judgedFrom(pull: EventPull | null, { env, repo }: Step): Promise<Start> {
  const isCheckedOut = (sha: string) =>
    runGit(['merge-base', '--is-ancestor', sha, 'HEAD'], { cwd: repo }).then(Boolean, () => false);
  const { GITHUB_SHA: sha, GITHUB_REF: ref = '' } = env;
  const onMergeCommit = sha && ref.startsWith('refs/pull/') && (await isCheckedOut(sha));
  if (pull && !onMergeCommit && (await isCheckedOut(pull.head.sha))) {
    return isFromFork(pull) ? { sha: pull.head.sha } : pull.head;
  }
  return sha ? { sha, ref: /^refs\/heads\/(.+)/.exec(ref)?.[1] } : null;
}

/** Null leaves the base to the inputs. */
async function startOf(trigger: Trigger, command: Command | null, step: Step): Promise<Start> {
  if (step.settings.base && !command) return null;
  const pull = await pullOf(trigger, step);
  if (step.settings.stage === 'judge') return judgedFrom(pull, step);
  // A workflow that reacts to the closing itself works on what it checked out.
  return pull && trigger.action !== 'closed' ? headOf(pull) : null;
}

/** Reads the event. Whatever goes wrong is an objection, so that the place to answer is still known. */
export async function assign(step: Step): Promise<Assignment> {
  const assignment: Assignment = { layers: [], objections: [] };
  try {
    const trigger = readTrigger(step);
    const { topic, comment } = trigger;
    assignment.target = targetOf(trigger);
    if (topic) assignment.asker = `${topic.kind === 'pull' ? 'pr' : 'issue'}-${topic.number}`;
    const ignored = whyIgnored(trigger, step);
    if (ignored) throw new Refusal('not-requested', ignored);

    const command = await commandIn(trigger, step);
    if (command) {
      // The same words twice are two requests, each with its own answer below it.
      assignment.asker += `-${comment?.id}`;
      assignment.layers.push(layerOf(command, step));
    }
    const forbidden = await whyForbidden(trigger, step);
    if (forbidden) throw new Refusal(forbidden.code, forbidden.message);
    if (command?.request === '') {
      throw new Refusal(
        'invalid-settings',
        'Say what to do, as in "/codex fix the failing test" or "/codex ask why?".',
      );
    }

    const start = await startOf(trigger, command, step);
    if (start) assignment.layers.push({ base: start.sha });
    assignment.baseRef = start?.ref;
    if (command) {
      const { contextOf } = await import('../../github/conversation/context.ts');
      assignment.context = await contextOf(step.access, trigger);
    }
  } catch (error) {
    assignment.objections = reasonsOf(error, step);
  }
  return assignment;
}
