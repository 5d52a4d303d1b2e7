// A verdict as a page: what to do, the checklist, the findings, the checks, and then the detail, folded.
import { counted } from '../verdict/reasons.ts';
import type { Delivery, Usage, Verdict, Worker } from '../verdict/schema.ts';
import { questionOf } from '../verdict/summary.ts';
import { adviceOf, conflictOf, labelOf, nextStep } from './advice.ts';
import { renderChoice } from './choice.ts';
import { changeOf, splitChange, titleOf } from './commit-message.ts';
import * as evidence from './evidence.ts';
import { formatCount, formatDuration } from './figures.ts';
import { findingsOf, leadOf } from './findings.ts';
import { commitLink, headOf, placeInWords, placeLink, runFolderLink, type SummaryLinks } from './links.ts';
import {
  type Block,
  bullets,
  code,
  defuseCode,
  fence,
  fit,
  folded,
  foldedList,
  LONGEST_BODY,
  link,
  prose,
  some,
  text,
} from './markdown.ts';
import * as opinion from './opinion.ts';
import { quoted } from './quote.ts';

export const LONGEST_INLINE_PATCH = 20_000;
const FINDINGS_IN_VIEW = 5;

function stillOpen({ openThreads = [] }: SummaryLinks): string {
  const threads = some(openThreads, (thread) => link(code(placeInWords(thread)), thread.url), 20);
  return threads && `**Threads still open:** ${threads}`;
}

/** What the change is. `description` is Markdown. */
function changeIn(verdict: Verdict): { title: string; description: string[] } {
  const change = changeOf(verdict);
  const words = verdict.patch ? splitChange(change).description : change;
  return { title: titleOf(verdict), description: [workerSays(words)] };
}

export const workerSays = (words: string): string => words && `The worker says:\n\n${quoted(words)}`;

function headline(verdict: Verdict, { acceptedBy }: SummaryLinks, title: string): string {
  const { icon, words } = adviceOf(verdict, acceptedBy);
  const lead = leadOf(verdict);
  return `${icon} <b>${text(words)}${title && `: ${prose(title, 120)}`}</b>${lead && `<br>${prose(lead, 1000)}`}`;
}

function tokensOf(usage: Usage | null): string {
  if (!usage) return 'tokens unknown';
  const cached = usage.cachedInputTokens > 0 ? ` (${formatCount(usage.cachedInputTokens)} cached)` : '';
  return `${formatCount(usage.totalTokens)} tokens${cached}`;
}

function usageByRole({ worker, secondOpinion }: Verdict): string[] {
  const { examiner, reviewer } = secondOpinion ?? {};
  const roles = Object.entries({ worker: worker?.attempts ? worker : undefined, examiner, reviewer });
  return roles.flatMap(([name, role]) => (role ? [`${secondOpinion ? `${name} ` : ''}${tokensOf(role.usage)}`] : []));
}

function codexOf({ version, model, effort }: NonNullable<Worker['codex']>): string {
  const parts = [`Codex ${version ?? ''}`.trim(), model, effort && `effort ${effort}`];
  return text(parts.filter(Boolean).join(', '), 120);
}

function footer(verdict: Verdict, links: SummaryLinks): string {
  const { run, base, worker } = verdict;
  const { runUrl, artifact } = links;
  const head = headOf(verdict, links);
  const commit = head ? ` for commit ${commitLink(head, links)}` : '';
  const elapsed = Date.parse(run.finishedAt ?? '') - Date.parse(run.startedAt);
  const facts = [
    `codex-verdict: <b>${labelOf(verdict)}</b>${commit}`,
    `task ${code(run.task, 100)}`,
    base.sha && `base ${code(base.sha.slice(0, 7))}${base.ref ? ` on ${code(base.ref, 80)}` : ''}`,
    worker && worker.attempts > 1 && counted(worker.attempts, 'attempt'),
    ...usageByRole(verdict),
    worker?.codex && codexOf(worker.codex),
    elapsed >= 0 && formatDuration(elapsed),
    runUrl && link('run', runUrl),
    artifact?.url && link('artifact', artifact.url),
  ];
  return `<sub>${facts.filter(Boolean).join(' · ')}</sub>`;
}

/** As many of the blocks as GitHub takes, and the footer. */
export function page(verdict: Verdict, links: SummaryLinks, blocks: Block[]): string {
  const closing = footer(verdict, links);
  return `${fit(blocks, LONGEST_BODY - closing.length - 2)}\n${closing}\n`;
}

function whereItWent({ pullRequest, branch, commit, compareUrl }: Delivery): string {
  if (pullRequest) {
    const name = `${pullRequest.draft ? 'Draft pull request' : 'Pull request'} #${pullRequest.number}`;
    return `**${link(name, pullRequest.url)}**${branch ? ` from ${code(branch)}` : ''}`;
  }
  if (!branch || !commit) return '';
  const offer = compareUrl ? ` ${link('Compare it and open a pull request', compareUrl)}.` : '';
  return `**Pushed** ${code(commit.slice(0, 7))} to ${code(branch)}.${offer}`;
}

function alert(kind: 'WARNING' | 'NOTE', notices: Delivery['notes']): string {
  const lines = notices.slice(0, 8).map(({ message }) => `> ${prose(message, 800)}`);
  return lines.length ? `> [!${kind}]\n${lines.join('\n>\n')}` : '';
}

export const problemAlert = ({ delivery }: Verdict): string => alert('WARNING', delivery?.problems ?? []);

/** Less those that the headline has told. */
const notesOf = (verdict: Verdict) =>
  verdict.delivery?.notes.filter((note) => note !== conflictOf(verdict) && note.code !== 'accepted') ?? [];

function findingLists(verdict: Verdict, links: SummaryLinks, findings: Verdict['reasons']): string[] {
  const line = ({ code: name, message, at = [] }: Verdict['reasons'][number]) => {
    const places = some(at, (place) => placeLink(place, verdict, links), 3);
    return `${[places, prose(message, 600)].filter(Boolean).join(': ')} <sub>${code(name, 40)}</sub>`;
  };
  const untold = findings.filter(({ message, at }) => message || at?.length);
  const rest = untold.slice(FINDINGS_IN_VIEW);
  const more = foldedList(counted(rest.length, 'more finding'), rest, line, 20);
  return [bullets(untold.slice(0, FINDINGS_IN_VIEW), line), more];
}

/** A patch that we would have to alter to show it would no longer apply. */
export const canShowPatch = (patchText: string | null | undefined): patchText is string =>
  Boolean(patchText && patchText.length <= LONGEST_INLINE_PATCH && defuseCode(patchText) === patchText);

function applyByHand(verdict: Verdict, links: SummaryLinks): string {
  const { patch, base, reasons } = verdict;
  if (!patch || !base.sha || headOf(verdict, links) || reasons.some(({ code }) => code === 'artifact-rejected'))
    return '';
  const { patchText } = links;
  const inline = canShowPatch(patchText);
  const steps = [
    `Copy \`diff.patch\` from ${runFolderLink(links)}${inline ? ', or from below,' : ''} to the root of your clone and run:`,
    fence(`git switch --detach ${base.sha} &&\n  git apply --index --whitespace=nowarn diff.patch`, 'sh'),
    ...(inline ? [fence(patchText, 'diff', LONGEST_INLINE_PATCH)] : []),
  ];
  return folded('Apply the patch by hand', steps.join('\n\n'));
}

/** The whole verdict. Without `links`, it is the run folder's own page. */
export function renderSummary(
  verdict: Verdict,
  links: SummaryLinks = { inRunFolder: true },
  { title, description } = changeIn(verdict),
): string {
  const { delivery, verification, claims, patch, hidden, choice } = verdict;
  const contradicted = evidence.contradictedClaims(claims);
  const findings = findingsOf(verdict).filter(({ code }) => !(contradicted && code === 'claim-contradicted'));
  return page(verdict, links, [
    headline(verdict, links, title),
    quoted(questionOf(verdict)),
    ...opinion.checklist(verdict),
    ...findingLists(verdict, links, findings),
    opinion.failingTests(verdict),
    evidence.newDependencies(verdict),
    stillOpen(links),
    nextStep(verdict, links),
    delivery && whereItWent(delivery),
    problemAlert(verdict),
    ...(verification ? evidence.checksAndTests(verification, links) : []),
    hidden && `**Hidden checks:** ${hidden.total - hidden.failed} of ${hidden.total} green`,
    contradicted,
    ...description,
    choice && renderChoice(choice),
    alert('NOTE', notesOf(verdict)),
    applyByHand(verdict, links),
    ...evidence.failureOutput(verification?.checks ?? []),
    verification && evidence.editsToReview(verification.edits),
    opinion.reviewRemarks(verdict, links),
    opinion.testsToAdopt(verdict, links),
    patch && evidence.changedFiles(patch),
    evidence.workerAccount(verdict),
    ...(verification ? evidence.longTestLists(verification.tests) : []),
    ...evidence.filesOutsidePatch(verdict),
  ]);
}

/**
 * The reply to a request on a pull request: a few lines and a link. `isInBody` says that the pull request's own body
 * has the whole verdict; otherwise the run's page has.
 */
export function renderFollowUp(verdict: Verdict, links: SummaryLinks, isInBody = false): string {
  const url = isInBody ? verdict.delivery?.pullRequest?.url : links.runUrl;
  if (!url) return renderSummary(verdict, links);
  const head = headOf(verdict, links);
  const unmet = verdict.requirements?.filter(({ status }) => status === 'unmet');
  const added = verdict.delivery?.notes.find(({ code }) => code === 'added-to-pull-request');
  const commit = added && head && commitLink(head, links);
  const notes = notesOf(verdict).filter((note) => note !== added && !(isInBody && note.code === 'ci-needs-approval'));
  const { title, description } = changeIn(verdict);
  return fit([
    headline(verdict, links, title),
    quoted(questionOf(verdict)),
    ...opinion.checklist({ ...verdict, requirements: unmet }),
    ...findingLists(verdict, links, findingsOf(verdict)),
    evidence.newDependencies(verdict),
    stillOpen(links),
    // With no commit to read, the worker's words are the reply.
    ...(added ? [] : description),
    nextStep(verdict, links),
    problemAlert(verdict),
    alert('NOTE', notes),
    `${commit ? `Added ${commit}. ` : ''}${link('The whole verdict', url)} covers all of the pull request.`,
  ]);
}

/** `stage` is what the run is doing, such as "running the checks". */
export function renderAcknowledgement(task: string, runUrl: string | null, stage?: string): string {
  const follow = runUrl ? ` ${link('Follow the run', runUrl)}.` : '';
  return `⏳ Working on ${code(task, 100)}${stage ? `: ${text(stage)}` : ''}. The verdict will replace this comment.${follow}\n`;
}
