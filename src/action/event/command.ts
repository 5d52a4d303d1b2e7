// Turns /codex, or the label, into a task.
import { mayWrite } from '../../github/access.ts';
import type { Command } from '../../github/conversation/command.ts';
import type { Topic, Trigger } from '../../github/conversation/event.ts';
import {
  asksToContinue,
  asksToMerge,
  isBareContinue,
  mentionsCi,
  type Request,
  readRequest,
} from '../../github/conversation/request.ts';
import { explainFailure, statusOf } from '../../github/failures.ts';
import { listPulls, type Pull } from '../../github/pulls.ts';
import { memoryOf, ownMemory } from '../../publish/memory.ts';
import { nameTask } from '../../run/naming.ts';
import { titleOf } from '../../settings/task-name.ts';
import { Refusal } from '../../verdict/reasons.ts';
import type { Step } from '../step.ts';
import type { Addition } from './assignment.ts';
import { Background, sections } from './background.ts';
import { PROMPTS } from './prompts.ts';
import { allowing, currentPull, type PullTask, taskOnPull } from './pull.ts';
import { readCi } from './red-ci.ts';
import { requireWorkable } from './trigger.ts';

type Asked = Trigger & { topic: Topic };

const sayWhatToDo = (): Refusal =>
  new Refusal('invalid-settings', 'Say what to do, as in "/codex fix the failing test" or "/codex ask why?".');

async function onIssue(step: Step, { topic, comment }: Asked, { words, allowances }: Request): Promise<Addition> {
  const background = new Background(step);
  const prompt = sections(words || PROMPTS.issue(topic.number), await background.description(topic));
  // However it is handed over, an issue has one pull request.
  const name = words ? {} : { 'task-id': step.settings.taskId ?? `issue-${topic.number}` };
  return {
    layers: [{ prompt, ...name, ...allowing(step, allowances) }],
    context: await background.conversation(topic.number, comment?.id),
    target: { closes: topic.number, fallbackTitle: topic.title, askedIn: comment?.id },
  };
}

/** What the words ask for. A bare request means the first thing that the pull request needs. */
function meaningOf(task: PullTask, hasFeedback: boolean): Partial<PullTask> {
  const { pull, memory, request: words, allowances = {}, red } = task;
  const merge = { kind: 'merge', request: words || 'merge', red: undefined } as const;
  const finish = memory ? ({ kind: 'continue', title: 'Finish the task' } as const) : { request: PROMPTS.finishTheirs };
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
  const reader = new Background(step);
  const { text, hasFeedback } = await reader.ofPull(pull, asked);
  // The original task quotes its issue, but not the discussion there.
  const background = sections(memory?.closes ? await reader.conversation(memory.closes, asked.comment?.id) : '', text);
  const red = await readCi(step, pull.headSha, { expected: mentionsCi(words) });
  const task: PullTask = { pull, memory, allowances, request: words, title: titleOf(words), background, red };
  return taskOnPull(step, { ...task, ...meaningOf(task, hasFeedback) });
}

async function question(step: Step, asked: Asked, pull: Pull | null, words: string): Promise<Addition> {
  if (!words) throw sayWhatToDo();
  const background = new Background(step);
  const { topic, comment } = asked;
  if (!pull) {
    const description = await background.description(topic);
    return { context: sections(description, await background.conversation(topic.number, comment?.id)) };
  }
  const context = sections((await background.ofPull(pull, asked)).text, (await readCi(step, pull.headSha))?.text);
  return { layers: [{ base: pull.headSha }], baseRef: pull.headRef, context };
}

/** On an issue, "continue" means its open pull request. */
async function pullOf(step: Step, { topic }: Asked, { kind, request }: Command): Promise<Pull | null> {
  if (topic.kind === 'pull') return currentPull(step, topic.number);
  if (kind === 'ask' || !asksToContinue(request) || !step.access) return null;
  for (const pull of await listPulls(step.access, 'open')) {
    if (memoryOf(pull)?.closes === topic.number && (await ownMemory(step.access, step.settings, pull))) return pull;
  }
  if (!isBareContinue(request)) return null;
  throw new Refusal('nothing-to-do', 'This issue has no open pull request of ours. To start one, comment "/codex".');
}

async function taskOf(step: Step, asked: Asked, command: Command): Promise<Addition> {
  const pull = await pullOf(step, asked, command);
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
  return { ...rest, layers: [name, ...layers] };
}
