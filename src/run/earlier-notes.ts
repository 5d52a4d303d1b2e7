import { listed, meaningOf, weightOf } from '../verdict/reasons.ts';
import type { Verdict } from '../verdict/schema.ts';
import { rawPath } from '../workspace/changes.ts';
import { isSetAside, type StagedMerge } from '../workspace/merge.ts';

export function describeEarlierRun({ patch, outcome, reasons, claims }: Verdict): string {
  const why = reasons
    .filter((reason) => meaningOf(reason).ofWorker || weightOf(reason) !== 'note')
    // No worker hears of the hidden checks.
    .map(({ code, message }) => (code === 'hidden-checks-failed' ? 'It does not solve the task in general.' : message));
  const changed = patch?.files.map((file) => file.path);
  return [
    changed && `An earlier worker changed ${listed(changed, 50)}.`,
    claims?.summary && `It said: ${claims.summary}`,
    claims?.notDone.length && `It had not done: ${listed(claims.notDone, 50)}.`,
    `Its run ended as ${outcome}.`,
    ...why.map((message) => `- ${message}`),
  ]
    .filter(Boolean)
    .join('\n');
}

/** How to resolve the conflicts that no marker shows. */
export function describeUnmarked(files: string[], { stages }: StagedMerge): string {
  const lines = files.slice(0, 50).map((file) => {
    const [ours, theirs] = ['2', '3'].map((wanted) =>
      stages.find(({ path: raw, stage }) => raw === rawPath(file) && stage === wanted),
    );
    if (isSetAside(file))
      return `- ${file} was moved out of the way of a folder or link. Give it a proper place, or delete it.`;
    if (ours && theirs)
      return `- ${file} is the newer version. \`git show ${theirs.id}\` gives that of the earlier work.`;
    if (ours) return `- ${file} has newer changes, and the earlier work deleted or renamed it.`;
    return theirs
      ? `- ${file} is the earlier work's, and has since been deleted or renamed.`
      : `- ${file} is still unresolved.`;
  });
  const rule =
    'These conflicts have no markers. Change or delete each file, or to keep it as it is, list it under `files` in your report:';
  return [rule, ...lines].join('\n');
}
