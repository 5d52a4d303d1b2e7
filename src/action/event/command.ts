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
import { defaultTaskId, titleOf } from '../../settings/task-name.ts';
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

/** Judging again needs no worker. */
const NO_WORKER = { 'worker-command': 'true', attempts: 1 };

async function onIssue(step: Step, { topic, comment }: Asked, { words, allowances }: Request): Promise<Addition> {
  const background = new Background(step);
  const prompt = sections(words || PROMPTS.issue(topic.number), await background.description(topic));
  // However it is handed over, an issue has one pull request.
  const name = words ? {} : { 'task-id': step.settings.taskId ?? `issue-${topic.number}` };
  return {
    layers: [{ prompt, ...name, ...allowing(step, allowances) }],
    context: await background.conversation(topic, comment?.id),
    target: { closes: topic.number, fallbackTitle: topic.title, askedIn: comment?.id },
  };
}

async function onPull(step: Step, asked: Asked, pull: Pull, request: Request): Promise<Addition> {
  const { words, allowances } = request;
  const memory = step.access && (await ownMemory(step.access, step.settings, pull));
  const background = new Background(step);
  const { text, hasFeedback } = await background.ofPull(pull, asked);
  const red = await readCi(step, pull.headSha, { expected: mentionsCi(words) });
  const task: PullTask = { pull, memory, allowances, request: words, title: titleOf(words), background: text, red };

  if (asksToMerge(words, pull.baseRef)) return taskOnPull(step, { ...task, kind: 'merge', red: undefined });
  if (memory && asksToContinue(words)) {
    if (isBareContinue(words) && memory.outcome === 'passed') {
      throw new Refusal(
        'nothing-to-do',
        'The work on this pull request is finished. Say what to change, after /codex.',
      );
    }
    return taskOnPull(step, { ...task, kind: 'continue', title: PROMPTS.finish });
  }
  if (isBareContinue(words)) {
    throw new Refusal('nothing-to-do', 'This pull request holds no task of ours to continue. Say what to do.');
  }
  if (words) return taskOnPull(step, task);

  if (memory && Object.keys(allowances).length) {
    const { layers = [], ...rest } = await taskOnPull(step, { ...task, request: PROMPTS.judgeAgain, red: undefined });
    return { ...rest, layers: [...layers, NO_WORKER] };
  }
  if (hasFeedback) return taskOnPull(step, { ...task, request: PROMPTS.review, title: 'Address the review' });
  if (red?.ci.jobs.length) return taskOnPull(step, { ...task, request: PROMPTS.ci(memory), title: 'Fix CI' });
  if (memory && memory.outcome !== 'passed')
    return taskOnPull(step, { ...task, kind: 'continue', title: PROMPTS.finish });
  throw sayWhatToDo();
}

async function question(step: Step, asked: Asked, pull: Pull | null, words: string): Promise<Addition> {
  if (!words) throw sayWhatToDo();
  const background = new Background(step);
  const { topic, comment } = asked;
  if (!pull)
    return {
      context: sections(await background.description(topic), await background.conversation(topic, comment?.id)),
    };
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
  const name = { 'task-id': step.settings.taskId ?? defaultTaskId(command.request, asker) };
  return { ...rest, layers: [name, ...layers] };
}
