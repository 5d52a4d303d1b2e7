// Where work on a pull request starts, and what it remembers.
import { type Allowances, isBareContinue } from '../../github/conversation/request.ts';
import { divergence, getPull, type Pull } from '../../github/pulls.ts';
import type { PullMemory } from '../../publish/markers.ts';
import { type OpenFinding, unsettled } from '../../publish/open-findings.ts';
import type { RedCi } from '../../publish/target.ts';
import type { Layer } from '../../settings/resolve.ts';
import { invalidSettings, Refusal, shortened } from '../../verdict/reasons.ts';
import type { Step } from '../step.ts';
import type { Addition } from './addition.ts';
import { sections } from './background.ts';
import { PROMPTS } from './prompts.ts';

export interface PullTask {
  pull: Pull;
  /** Null on a person's pull request. */
  memory: PullMemory | null;
  /** `judge` measures the pull request again, with no worker. */
  kind?: 'merge' | 'continue' | 'judge';
  request: string;
  /** An earlier request whose work never reached the pull request in full. */
  openRequest?: string;
  /** For the commit, if the worker gives none. */
  title: string;
  allowances?: Allowances;
  background?: string;
  red?: { text: string; ci: RedCi };
}

export const FINISH = { kind: 'continue', title: 'Finish the task' } as const;

const NO_WORKER = { 'worker-command': 'true', attempts: 1, candidates: 1 };

/** The pull request as it is now; an event can be hours old by the time its job is re-run. */
export async function currentPull({ access }: Step, number: number): Promise<Pull> {
  if (!access) throw invalidSettings('There is no token with which to read the pull request. Set token.');
  const pull = await getPull(access, number);
  if (pull) return pull;
  throw new Refusal('launch-failed', `Could not read pull request ${number}. Grant "pull-requests: read".`);
}

/** The step's own allowances, and these. */
export function allowing({ settings }: Step, ...more: (Allowances | undefined)[]): Layer {
  const merged = (name: keyof Allowances, own: string[]) => [
    ...new Set([...own, ...more.flatMap((allowances) => allowances?.[name] ?? [])]),
  ];
  return {
    'allow-test-edits': merged('allow-test-edits', settings.allowTestEdits),
    'known-failures': settings.baseline === 'never' ? undefined : merged('known-failures', settings.knownFailures),
  };
}

/** A marker from an earlier version has only the outcome. */
export function openFindingsIn({ doubts, outcome, completionUnknown }: PullMemory): OpenFinding[] {
  const code = completionUnknown ? 'completion-unknown' : 'unfinished';
  return doubts ?? (outcome === 'passed' ? [] : [{ code, message: `Its verdict was ${outcome}.` }]);
}

/** What was done and why it stopped. A worker never hears of hidden checks. */
export function historyOf(memory: PullMemory): string {
  const list = (title: string, items: string[]) =>
    items.length ? `## ${title}\n\n${items.map((item) => `- ${item.replace(/\s+/g, ' ')}`).join('\n')}` : '';
  const doubts = openFindingsIn(memory).filter(({ code }) => !code.startsWith('hidden-'));
  const why = doubts.map(({ message }) => message);
  return sections(
    list('What earlier workers said they did', memory.changes ?? []),
    list('Why the earlier work stopped, or did not pass', why),
  );
}

/** What the worker is asked beyond the original task. "continue" takes up the requests that were left unfinished. */
function requestsIn({ memory, kind, request, openRequest }: PullTask): string {
  if (!memory || kind !== 'continue') return request;
  const earlier = openFindingsIn(memory).flatMap(({ request }) =>
    request && !openRequest?.includes(request) ? request : [],
  );
  return sections(...earlier, openRequest, !isBareContinue(request) && request);
}

/** The original task is part of every later one, so that the judge still holds the work to it. */
function promptFor(task: PullTask): string {
  const { pull, memory, kind } = task;
  const requests = requestsIn(task);
  const original = memory?.prompt ?? pull.title;
  if (kind === 'continue') return sections(original, requests && `This was asked too:\n\n${requests}`);
  const asked = kind === 'merge' ? sections(PROMPTS.merge(pull.baseRef), `The request was: ${requests}`) : requests;
  return sections(asked, memory && PROMPTS.followUp(original));
}

/**
 * On a person's pull request the work starts from its head, and is judged alone. On ours, and for a merge, it is the
 * whole pull request against its target, so that a small follow-up cannot pass for earlier doubtful work.
 */
export async function taskOnPull(step: Step, task: PullTask): Promise<Addition> {
  const { pull, memory, kind, red } = task;
  const layer = { prompt: promptFor(task), ...allowing(step, memory?.allowances, task.allowances) };
  const context = sections(
    kind === 'continue' && PROMPTS.continuing,
    memory && historyOf(memory),
    task.background,
    red?.text,
  );
  const target = { fallbackTitle: task.title, ci: red?.ci };
  if (!step.access || !(memory || kind === 'merge')) {
    return { layers: [{ ...layer, base: pull.headSha }], baseRef: pull.headRef, context, target };
  }

  const { tip, mergeBase } = await divergence(step.access, pull);
  if (kind === 'merge' && tip === mergeBase) {
    throw new Refusal('nothing-to-do', `The pull request already holds all of ${pull.baseRef}.`);
  }
  const excused = task.allowances?.['known-failures'] && 'nothing-fixed';
  const doubts = memory ? openFindingsIn(memory).filter(({ code }) => code !== excused) : [];
  const followUp = {
    number: pull.number,
    head: pull.headSha,
    mergeBase,
    ours: Boolean(memory),
    doubts: unsettled(doubts, step.settings, kind === 'continue'),
    request: shortened(requestsIn(task), 4000) || undefined,
  };
  return {
    layers: [{ ...layer, base: kind === 'merge' ? tip : mergeBase, ...(kind === 'judge' && NO_WORKER) }],
    baseRef: pull.baseRef,
    earlierWork: { from: mergeBase, to: pull.headSha },
    context,
    target: { ...target, followUp },
  };
}
