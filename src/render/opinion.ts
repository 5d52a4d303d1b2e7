// The second opinion, as blocks of Markdown. The examiner's and the reviewer's words are as untrusted as the worker's.
import { counted } from '../verdict/reasons.ts';
import type { Requirement, Verdict } from '../verdict/schema.ts';
import { checklistOf } from './findings.ts';
import { fileLink, placeLink, runFolderLink, type SummaryLinks } from './links.ts';
import { bullets, code, fence, fit, folded, foldedList, LONGEST_BODY, prose } from './markdown.ts';
import { quoted } from './quote.ts';

const STATUSES: Record<Requirement['status'], { icon: string; words: string }> = {
  shown: { icon: '✅', words: 'shown by a test' },
  met: { icon: '☑️', words: 'met, says the reviewer' },
  unmet: { icon: '❌', words: 'unmet' },
  unknown: { icon: '❔', words: 'unknown' },
};

const IN_VIEW = 8;
const MOST_LISTED = 40;

function requirementLine({ text, stated, status, failingTest, disputed }: Requirement): string {
  const { icon, words } = STATUSES[status];
  const remarks = [
    status === 'unmet' ? `${words}, ${failingTest ? 'a test fails' : 'says the reviewer'}` : words,
    !stated && 'the task only implies it',
    disputed && 'the worker disputes it',
  ];
  return `${status === 'unmet' && !stated ? '⚠️' : icon} ${prose(text, 300)} · <i>${remarks.filter(Boolean).join('; ')}</i>`;
}

export function checklist(verdict: Verdict): string[] {
  const all = checklistOf(verdict);
  const rest = all.slice(IN_VIEW);
  return [
    all.slice(0, IN_VIEW).map(requirementLine).join('<br>'),
    foldedList(counted(rest.length, 'more requirement'), rest, requirementLine, MOST_LISTED),
  ];
}

const languageOf = (path: string): string => /\.([cm]?[jt]sx?|py|go|rs|rb|java|php|cs|sh)$/.exec(path)?.[1] ?? 'text';

/** Enough to decide whether the test or the patch is wrong. A file that several tests share is shown once. */
export function failingTests({ requirements = [] }: Verdict): string {
  const failing = requirements.flatMap(({ failingTest, ...rest }) =>
    failingTest ? [{ ...rest, ...failingTest }] : [],
  );
  const shownFiles = new Set<string>();
  const source = ({ path, text }: { path: string; text: string }) => {
    if (shownFiles.has(path)) return `${code(path)} is shown above.`;
    shownFiles.add(path);
    return `${code(path)}:\n\n${fence(text, languageOf(path), 6000)}`;
  };
  const folds = failing.slice(0, MOST_LISTED).map(({ text, disputed, command, files, output }, index) => {
    const parts = [
      `<b>${prose(text, 300)}</b>`,
      disputed && `The worker disputes this test:\n\n${quoted(disputed, 3000)}`,
      ...files.slice(0, 2).map(source),
      files.length > 2 && `\`verdict.json\` has ${counted(files.length - 2, 'more file')} of this test.`,
      `With the patch, ${code(command)} prints:\n\n${fence(output.slice(-3000))}`,
    ];
    const which = failing.length > 1 ? ` (${index + 1} of ${failing.length})` : '';
    return folded(`The examiner's failing test${which}`, parts.filter(Boolean).join('\n\n'));
  });
  return fit(folds, LONGEST_BODY / 3).trimEnd();
}

export function reviewRemarks(verdict: Verdict, links: SummaryLinks): string {
  const remarks = verdict.secondOpinion?.remarks ?? [];
  const lines = bullets(remarks, (remark) => `${placeLink(remark, verdict, links)}: ${prose(remark.message)}`, 20);
  return folded(`${counted(remarks.length, 'remark')} by the reviewer, not blocking`, lines);
}

export function testsToAdopt({ secondOpinion }: Verdict, links: SummaryLinks): string {
  const patch = secondOpinion?.testsPatch;
  if (!patch) return '';
  const how = `They are not part of the change. To keep them, take ${fileLink(patch, links)} from ${runFolderLink(links)} and \`git apply\` it on top.`;
  return folded("Adopt the examiner's passing tests", how);
}
