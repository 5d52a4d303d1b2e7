import type { Settings } from '../settings/table.ts';
import { parseFileClaims, parseReport, type Testimony } from '../verdict/report.ts';

/** `root` is the worktree, whose path means nothing to a later stage. */
export function readTestimony(
  given: { reportText: string | null; reportFile: string | null },
  root: string,
  { sandbox }: Settings,
): Testimony {
  const report = parseReport(given.reportText ?? '');
  const fileClaims = parseFileClaims(given.reportFile ?? '');
  const prose = !report && given.reportText !== null && sandbox !== 'read-only';
  return {
    report: report && { ...report, files: report.files.map((file) => file.replaceAll(`${root}/`, '')) },
    unreadable: (prose || given.reportFile !== null) && !report && !fileClaims,
    fileClaims: fileClaims ?? [],
  };
}
