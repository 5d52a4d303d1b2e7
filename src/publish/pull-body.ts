// A pull request's body: the verdict, what the change is, and in the marker what a follow-up needs to know.
import type { Pull } from '../github/pulls.ts';
import { bullets, cut, LONGEST_BODY, text } from '../render/markdown.ts';
import { renderSummary } from '../render/summary.ts';
import { hasReason, shortened } from '../verdict/reasons.ts';
import { doubtsOf, standing } from './doubts.ts';
import { type DeliveryJob, hasNote } from './job.ts';
import { orderOf, type PullMemory, pullMarker } from './markers.ts';
import { memoryOf } from './memory.ts';
import { changeOf, taskInWords } from './wording.ts';

const LONGEST_BODY_ON_GITHUB = 65_536;
const LONGEST_PROMPT_KEPT = 16_000;
const MOST_KEPT = 10;

function remember(job: DeliveryJob, branch: string, earlier: PullMemory | null): PullMemory {
  const { verdict, settings, target, redactor } = job;
  const { run } = verdict;
  const followUp = hasReason(verdict, 'started-afresh') ? undefined : target?.followUp;
  const prompt = taskInWords(settings);
  const first = { task: run.task, fingerprint: run.fingerprint, prompt, closes: target?.closes, changes: [] };
  const { changes = [], ...task } = (followUp && earlier) || first;
  const change = hasNote(job, 'unchanged') ? '' : shortened(changeOf(job), changes.length ? 500 : 2000);
  const doubts = [...standing(followUp?.doubts ?? [], verdict), ...doubtsOf(verdict, settings, followUp?.request)];
  const words = {
    prompt: task.prompt,
    changes: [...new Set([...changes, change])]
      .filter(Boolean)
      .filter((_, at, all) => !at || at > all.length - MOST_KEPT),
    doubts: doubts.slice(0, MOST_KEPT),
    allowances: { 'allow-test-edits': settings.allowTestEdits, 'known-failures': settings.knownFailures },
  };
  return {
    ...task,
    ...redactor.data(words),
    branch,
    run: run.id,
    order: orderOf(run.startedAt),
    outcome: verdict.outcome,
    conflicts: hasNote(job, 'conflicts'),
    completionUnknown: doubts.some(({ code, request }) => code === 'completion-unknown' && !request),
  };
}

function describe({ changes = [], closes, outcome }: PullMemory): string[] {
  const [first, ...later] = changes;
  return [
    first ? `> ${text(first.replace(/(?<![.:!?\s])\s*\n\n/, '. '), 2000)}` : '',
    later.length ? `Since then:\n\n${bullets(later, (change) => text(change))}` : '',
    closes ? `${outcome === 'passed' ? 'Closes' : 'Work towards'} #${closes}.` : '',
  ].filter(Boolean);
}

/** The summary comes first when room is short, then the doubts, then the task's words. */
function withMarker(summary: string, memory: PullMemory): string {
  for (let longest = LONGEST_PROMPT_KEPT; longest > 100; longest >>= 1) {
    const body = pullMarker.append(summary, { ...memory, prompt: memory.prompt && cut(memory.prompt, longest) });
    if (body.length <= LONGEST_BODY) return body;
  }
  const doubts = memory.doubts?.slice(0, 3).map(({ code }) => ({ code, message: code }));
  return pullMarker.append(summary, {
    ...memory,
    prompt: undefined,
    changes: undefined,
    allowances: undefined,
    doubts,
  });
}

/** Ours comes first. What a person or another tool wrote below it is kept. */
export function bodyFor(job: DeliveryJob, branch: string, pull?: Pull): string {
  const { verdict, delivery, links } = job;
  const memory = remember(job, branch, pull ? memoryOf(pull) : null);
  const notes = delivery.notes.filter(({ code }) => code !== 'unchanged' && code !== 'added-to-pull-request');
  const shown = { ...verdict, delivery: { ...delivery, notes, pullRequest: null, branch: null } };
  const ours = withMarker(renderSummary(shown, links, describe(memory)), memory);
  const theirs = (pullMarker.read(pull?.body ?? '')?.after ?? pull?.body ?? '').trim();
  return theirs ? `${ours}\n\n${theirs}`.slice(0, LONGEST_BODY_ON_GITHUB) : ours;
}
