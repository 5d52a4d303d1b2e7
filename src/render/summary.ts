import type { Outcome } from '../verdict/outcomes.ts';
import { counted } from '../verdict/reasons.ts';
import type { Delivery, Verdict, Worker } from '../verdict/schema.ts';
import { renderChoice } from './choice.ts';
import * as evidence from './evidence.ts';
import { formatCount, formatDuration } from './figures.ts';
import { bullets, code, defuseCode, fence, fit, folded, LONGEST_BODY, link, text } from './markdown.ts';

export interface SummaryLinks {
  runUrl?: string | null;
  artifact?: { name: string; url?: string | null };
  /** The text of diff.patch, shown when it was not pushed. */
  patchText?: string | null;
}

export const ICONS: Record<Outcome, string> = {
  passed: '✅',
  'stranded-passing': '🟡',
  'needs-review': '👀',
  unverified: '❔',
  failed: '❌',
  'stranded-failing': '❌',
  'no-changes': '⚪',
  'worker-failed': '❌',
  error: '🛑',
  skipped: '⏭️',
};

export const LONGEST_INLINE_PATCH = 20_000;

/** A pull request that conflicts is never called ready. */
export function headline({ outcome, summary, delivery }: Verdict): string {
  const conflict = outcome === 'passed' && delivery?.notes.find((note) => note.code === 'conflicts');
  return conflict ? `⚠️ <b>${text(conflict.message, 1000)}</b>` : `${ICONS[outcome]} <b>${text(summary, 1000)}</b>`;
}

function tokensOf({ usage }: Worker): string {
  if (!usage) return 'tokens unknown';
  const cached = usage.cachedInputTokens > 0 ? ` (${formatCount(usage.cachedInputTokens)} cached)` : '';
  return `${formatCount(usage.totalTokens)} tokens${cached}`;
}

function codexOf({ version, model, effort }: NonNullable<Worker['codex']>): string {
  const parts = [`Codex ${version ?? ''}`.trim(), model, effort && `effort ${effort}`];
  return text(parts.filter(Boolean).join(', '), 120);
}

export function footer({ outcome, run, base, worker }: Verdict, { runUrl, artifact }: SummaryLinks): string {
  const elapsed = Date.parse(run.finishedAt ?? '') - Date.parse(run.startedAt);
  const facts = [
    `codex-verdict: <b>${outcome}</b>`,
    `task ${code(run.task, 100)}`,
    base.sha && `base ${code(base.sha.slice(0, 7))}${base.ref ? ` on ${code(base.ref, 80)}` : ''}`,
    worker && worker.attempts > 1 && counted(worker.attempts, 'attempt'),
    worker?.attempts && tokensOf(worker),
    worker?.codex && codexOf(worker.codex),
    elapsed >= 0 && formatDuration(elapsed),
    runUrl && link('run', runUrl),
    artifact?.url && link('artifact', artifact.url),
  ];
  return `<sub>${facts.filter(Boolean).join(' · ')}</sub>`;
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
  const lines = notices.slice(0, 8).map(({ message }) => `> ${text(message, 800)}`);
  return lines.length ? `> [!${kind}]\n${lines.join('\n>\n')}` : '';
}

export const problemAlert = ({ delivery }: Verdict): string => alert('WARNING', delivery?.problems ?? []);

function reasonLists({ reasons, summary }: Verdict): string[] {
  const line = ({ code: name, message }: Verdict['reasons'][number]) => `${code(name, 40)} ${text(message, 600)}`;
  const untold = reasons.filter(({ message }) => !summary.includes(message));
  const rest = untold.slice(5);
  return [
    bullets(untold.slice(0, 5), line),
    rest.length ? folded(counted(rest.length, 'more reason'), bullets(rest, line, 20)) : '',
  ];
}

/** A patch that we would have to alter to show it would no longer apply. */
export const canShowPatch = (patchText: string | null | undefined): patchText is string =>
  Boolean(patchText && patchText.length <= LONGEST_INLINE_PATCH && defuseCode(patchText) === patchText);

function applyByHand({ patch, base, delivery, reasons }: Verdict, { artifact, patchText }: SummaryLinks): string {
  if (!patch || !base.sha || delivery?.commit || reasons.some(({ code }) => code === 'artifact-rejected')) return '';
  const home = artifact ? `the artifact ${link(code(artifact.name), artifact.url)}` : 'the run folder';
  const inline = canShowPatch(patchText);
  const steps = [
    `Copy \`diff.patch\` from ${home}${inline ? ', or from below,' : ''} to the root of your clone and run:`,
    fence(`git switch --detach ${base.sha} &&\n  git apply --index --whitespace=nowarn diff.patch`, 'sh'),
    ...(inline ? [fence(patchText, 'diff', LONGEST_INLINE_PATCH)] : []),
  ];
  return folded('Apply the patch by hand', steps.join('\n\n'));
}

/** One screen: the verdict, where the work went, checks before and after, claims beside measurements. */
export function renderSummary(verdict: Verdict, links: SummaryLinks = {}, lead: string[] = []): string {
  const { delivery, verification, claims, patch } = verdict;
  const closing = footer(verdict, links);
  const blocks = [
    headline(verdict),
    delivery && whereItWent(delivery),
    problemAlert(verdict),
    ...(lead.length > 0 ? lead : [evidence.workerSummary(verdict)]),
    ...reasonLists(verdict),
    ...evidence.checkTables(verification?.checks ?? []),
    verification && evidence.testLines(verification.tests),
    ...(claims ? evidence.claimTables(claims) : []),
    verdict.hidden &&
      `**Hidden checks:** ${verdict.hidden.total - verdict.hidden.failed} of ${verdict.hidden.total} green`,
    verdict.choice && renderChoice(verdict.choice),
    alert('NOTE', delivery?.notes ?? []),
    applyByHand(verdict, links),
    patch && evidence.changedFiles(patch),
    ...evidence.failureOutput(verification?.checks ?? []),
    verification && evidence.editsToReview(verification.edits),
    evidence.workerAccount(verdict, lead.length === 0),
    ...(verification ? evidence.longTestLists(verification.tests) : []),
    ...evidence.filesOutsidePatch(verdict),
  ];
  return `${fit(blocks, LONGEST_BODY - closing.length - 2)}\n${closing}\n`;
}

export function renderAcknowledgement(task: string, runUrl: string | null): string {
  const follow = runUrl ? ` ${link('Follow the run', runUrl)}.` : '';
  return `⏳ Working on ${code(task, 100)}. The verdict will replace this comment.${follow}\n`;
}
