// Turns /codex, or the label, into a task.
import { mayWrite } from '../../github/access.ts';
import type { Command } from '../../github/conversation/command.ts';
import type { Topic } from '../../github/conversation/event.ts';
import {
  asksToContinue,
  asksToMerge,
  isBareContinue,
  mentionsCi,
  type Request,
  readRequest,
} from '../../github/conversation/request.ts';
import { saveScreenshots } from '../../github/conversation/screenshots.ts';
import { explainFailure, ifDenied, statusOf } from '../../github/failures.ts';
import { listPulls, type Pull } from '../../github/pulls.ts';
import { memoryOf, ownMemory } from '../../publish/memory.ts';
import { nameTask } from '../../run/naming.ts';
import { titleOf } from '../../settings/task-name.ts';
import { invalidSettings, Refusal } from '../../verdict/reasons.ts';
import type { Step } from '../step.ts';
import { type Addition, added } from './addition.ts';
import { Background, sections } from './background.ts';
import { continueOurs, otherRuns, stopRuns, takeUp } from './other-runs.ts';
import { PROMPTS } from './prompts.ts';
import { allowing, currentPull, FINISH, type PullTask, taskOnPull } from './pull.ts';
import { readCi } from './red-ci.ts';
import { type Asked, requireWorkable } from './trigger.ts';

const issueTask = ({ settings }: Step, { number }: Topic): string => settings.taskId ?? `issue-${number}`;

const sayWhatToDo = (): Refusal =>
  invalidSettings('Say what to do, as in "/codex fix the failing test" or "/codex ask why?".');

async function onIssue(step: Step, asked: Asked, { words, allowances }: Request): Promise<Addition> {
  const { topic, comment } = asked;
  const resumed = await takeUp(step, asked, null, words);
  if (!resumed && isBareContinue(words)) {
    throw new Refusal('nothing-to-do', 'This issue has no work of ours to continue. To start, comment "/codex".');
  }
  const background = new Background(step.access);
  const prompt = sections(words || PROMPTS.issue(topic.number), await background.description(topic, true));
  const name = words ? {} : { 'task-id': issueTask(step, topic) };
  const task = {
    layers: [{ prompt, ...name, ...allowing(step, allowances) }],
    context: await background.conversation(topic.number, comment?.id),
    target: { closes: topic.number, fallbackTitle: topic.title, askedIn: comment?.id },
  };
  return added(task, resumed);
}

/** What the words ask for. A bare request means the first thing that the pull request needs. */
function meaningOf(task: PullTask, hasFeedback: boolean): Partial<PullTask> {
  const { pull, memory, request: words, allowances = {}, red } = task;
  const merge = { kind: 'merge', request: words || 'merge', red: undefined } as const;
  const finish = memory ? FINISH : { request: PROMPTS.finishTheirs };
  const didNotPass = memory !== null && memory.outcome !== 'passed';

  if (asksToMerge(words, pull.baseRef)) return merge;
  if (isBareContinue(words) && memory && !didNotPass) {
    throw new Refusal('nothing-to-do', 'The work on this pull request is finished. Say what to change, after /codex.');
  }
  if (memory ? asksToContinue(words) : isBareContinue(words)) return finish;
  if (words) return {};

  const fixCi = Boolean(red?.ci.jobs.length) && PROMPTS.ci(memory !== null);
  if (didNotPass && Object.keys(allowances).length)
    return { kind: 'judge', request: 'Change nothing.', red: undefined };
  if (hasFeedback) return { request: sections(PROMPTS.review, fixCi), title: 'Address the review' };
  if (fixCi) return { request: fixCi, title: 'Fix CI' };
  if (memory?.conflicts) return merge;
  if (didNotPass) return finish;
  throw sayWhatToDo();
}

async function onPull(step: Step, asked: Asked, pull: Pull, { words, allowances }: Request): Promise<Addition> {
  const memory = step.access && (await ownMemory(step.access, step.settings, pull));
  const reader = new Background(step.access);
  const { text, hasFeedback, threads } = await reader.ofPull(pull, asked);
  // The original task quotes its issue, but not the discussion there.
  const background = sections(memory?.closes ? await reader.conversation(memory.closes, asked.comment?.id) : '', text);
  const red = await readCi(step, pull.headSha, { expected: mentionsCi(words) });
  const task: PullTask = { pull, memory, allowances, request: words, title: titleOf(words), background, red };
  const addition =
    (memory && (await continueOurs(step, asked, { ...task, memory }))) ??
    added(
      await taskOnPull(step, { ...task, ...meaningOf(task, hasFeedback) }),
      memory ? null : await takeUp(step, asked, pull, words),
    );
  const isTask = asked.onLine || (!words && Object.keys(allowances).length === 0);
  return added(addition, threads.length > 0 ? { target: { review: { number: pull.number, isTask, threads } } } : null);
}

async function question(step: Step, asked: Asked, pull: Pull | null, words: string): Promise<Addition> {
  if (!words) throw sayWhatToDo();
  const background = new Background(step.access);
  const { topic, comment } = asked;
  if (!pull) {
    const description = await background.description(topic);
    return { context: sections(description, await background.conversation(topic.number, comment?.id)) };
  }
  const context = sections((await background.ofPull(pull, asked)).text, (await readCi(step, pull.headSha))?.text);
  return { layers: [{ base: pull.headSha }], baseRef: pull.headRef, context };
}

/** An issue has one pull request of ours, and requests go there. Handing it over again runs its own task again. */
async function pullOf(step: Step, { topic }: Asked, { kind, request }: Command): Promise<Pull | null> {
  if (topic.kind === 'pull') return currentPull(step, topic.number);
  if (kind === 'ask' || !step.access) return null;
  for (const pull of await listPulls(step.access, 'open').catch(ifDenied([]))) {
    const memory = memoryOf(pull)?.closes === topic.number && (await ownMemory(step.access, step.settings, pull));
    if (memory) return kind === 'task' && !request && memory.task === issueTask(step, topic) ? null : pull;
  }
  return null;
}

async function taskOf(step: Step, asked: Asked, command: Command): Promise<Addition> {
  const pull = await pullOf(step, asked, command);
  if (command.kind === 'stop') return stopRuns(step, await otherRuns(step, asked.topic.number, pull));
  if (pull) requireWorkable(pull);
  if (command.kind === 'ask') return question(step, asked, pull, command.request);

  const request = readRequest(command.request);
  const [allowance] = Object.keys(request.allowances);
  if (allowance && !(step.access && (await mayWrite(step.access, asked.actor)))) {
    throw new Refusal('actor-not-allowed', `Only a person with write access may set ${allowance} from a comment.`);
  }
  return pull ? onPull(step, asked, pull, request) : onIssue(step, asked, request);
}

export async function assignCommand(step: Step, asked: Asked, command: Command, asker?: string): Promise<Addition> {
  const { layers = [], ...rest } = await taskOf(step, asked, command).catch((error) => {
    if (!statusOf(error)) throw error;
    throw new Refusal('launch-failed', explainFailure(`read number ${asked.topic.number}`, error).message);
  });
  // The prompt quotes what others can edit, so the request alone names the task.
  const name = { 'task-id': nameTask(command.request, step.settings, { env: step.env, asker }).task };
  const images = await saveScreenshots(step, asked.topic.number, asked.actor.login);
  return { ...rest, images, layers: [name, ...layers] };
}
