// A pull request's body: the verdict, what the change is, and in the marker what a follow-up needs to know.
import type { Pull } from '../github/pulls.ts';
import { changeOf, splitChange } from '../render/commit-message.ts';
import { headOf } from '../render/links.ts';
import { bullets, code, cut, LONGEST_BODY, prose, some } from '../render/markdown.ts';
import { renderSummary, workerSays } from '../render/summary.ts';
import { fillTemplate } from '../render/template.ts';
import { hasReason, shortened } from '../verdict/reasons.ts';
import type { Work } from './job.ts';
import { type DeliveryJob, hasNote } from './job.ts';
import { orderOf, type PullMemory, pullMarker } from './markers.ts';
import { memoryOf } from './memory.ts';
import { openFindingsOf, standing } from './open-findings.ts';
import { taskInWords } from './wording.ts';

const LONGEST_BODY_ON_GITHUB = 65_536;
const LONGEST_PROMPT_KEPT = 16_000;
const MOST_KEPT = 10;
const TEMPLATE = /^pull_request_template(\.md|\.txt)?$/i;

function remember(job: DeliveryJob, branch: string, earlier: PullMemory | null): PullMemory {
  const { verdict, settings, target, redactor } = job;
  const { run } = verdict;
  const followUp = hasReason(verdict, 'started-afresh') ? undefined : target?.followUp;
  const prompt = taskInWords(settings);
  const first = { task: run.task, fingerprint: run.fingerprint, prompt, closes: target?.closes, changes: [] };
  const { changes = [], ...task } = (followUp && earlier) || first;
  const change = hasNote(job, 'unchanged') ? '' : shortened(changeOf(verdict), changes.length ? 500 : 2000);
  const doubts = [
    ...standing(followUp?.doubts ?? [], verdict),
    ...openFindingsOf(verdict, settings, followUp?.request),
  ];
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
    ...(!target?.judged && { workflowRun: job.access.runId ?? undefined, redCommit: target?.ci?.commit }),
    run: run.id,
    order: orderOf(run.startedAt),
    outcome: verdict.outcome,
    conflicts: hasNote(job, 'conflicts'),
    completionUnknown: doubts.some(({ code, request }) => code === 'completion-unknown' && !request),
  };
}

/** In a template's section the title is not at hand, so the description keeps it. */
const templateDescription = (memory: PullMemory | null): string => workerSays(memory?.changes?.[0] ?? '');

function laterChanges({ changes = [] }: PullMemory): string {
  const list = bullets(changes.slice(1), (change) => prose(splitChange(change).title || change));
  return list && `Since then:\n\n${list}`;
}

function issueLine(job: DeliveryJob, { closes, outcome }: PullMemory): string {
  const isDone = outcome === 'passed' || job.links.acceptedBy;
  return closes ? `${isDone ? 'Closes' : 'Work towards'} #${closes}.` : '';
}

/** The base's pull request template, from the first of the places where GitHub looks. */
export async function templateOf({ store, base }: Work): Promise<string | undefined> {
  const files = (await store.text(['ls-tree', '-z', '--name-only', base, '--', '.github/', '.', 'docs/'])).split('\0');
  const inFolder = (folder: string) =>
    files.filter((file) => file.startsWith(folder) && TEMPLATE.test(file.slice(folder.length)));
  const [file] = ['.github/', '', 'docs/'].flatMap(inFolder);
  const content = file ? await store.read(base, file) : null;
  return content ? new TextDecoder().decode(content) : undefined;
}

/** Its answers stay true whatever a later verdict says, since from then on the text is a person's to edit. */
function filledTemplate({ links, verdict }: DeliveryJob, memory: PullMemory): string {
  const checks = some(verdict.verification?.checks ?? [], ({ command }) => code(command), 10);
  return fillTemplate(links.template ?? '', {
    change: templateDescription(memory),
    checks: checks && `codex-verdict ran ${checks} in a clean clone. The latest results are above.`,
    issue: memory.closes ? `#${memory.closes}` : '',
  });
}

/** What stands below our marker. Of that, only a description that is still as we wrote it is ours to replace. */
function keptText(pull: Pull, memory: PullMemory): string {
  const theirs = (pullMarker.read(pull.body)?.after ?? pull.body).replaceAll('\r\n', '\n').trim();
  const outdated = templateDescription(memoryOf(pull));
  return outdated ? theirs.replace(outdated, () => templateDescription(memory)) : theirs;
}

/** The summary comes first when room is short, then the doubts, then the task's words. */
function withMarker(summary: string, memory: PullMemory): string {
  for (let longest = LONGEST_PROMPT_KEPT; longest > 100; longest >>= 1) {
    const body = pullMarker.append(summary, { ...memory, prompt: memory.prompt && cut(memory.prompt, longest) });
    if (body.length <= LONGEST_BODY) return body;
  }
  const doubts = memory.doubts?.slice(0, 3).map(({ code }) => ({ code, message: code }));
  const { prompt, changes, allowances, ...essentials } = memory;
  return pullMarker.append(summary, { ...essentials, doubts });
}

/** Ours comes first. Below it is the repository's template, and whatever a person or another tool has written. */
export function bodyFor(job: DeliveryJob, branch: string, pull?: Pull): string {
  const { verdict, delivery, links, target } = job;
  const memory = remember(job, branch, pull ? memoryOf(pull) : null);
  const below = pull ? keptText(pull, memory) : filledTemplate(job, memory);
  const { title, description } = splitChange(memory.changes?.[0] ?? '');
  const change = {
    // A follow-up's own title is that of its request, and not of the pull request.
    title: title || (target?.followUp ? '' : (verdict.run.title ?? '')),
    description: [
      below.includes(templateDescription(memory)) ? '' : workerSays(description),
      laterChanges(memory),
      issueLine(job, memory),
    ],
  };
  const notes = delivery.notes.filter(({ code }) => code !== 'unchanged' && code !== 'added-to-pull-request');
  const shown = { ...verdict, delivery: { ...delivery, notes, pullRequest: null, branch: null } };
  const ours = withMarker(renderSummary(shown, { ...links, head: headOf(shown, links) ?? undefined }, change), memory);
  return below ? `${ours}\n\n${below}`.slice(0, LONGEST_BODY_ON_GITHUB) : ours;
}
