import { call } from '../github/client.ts';
import { explainFailure, failureCode } from '../github/failures.ts';
import { isGitea } from '../github/forge.ts';
import { singleLine, text } from '../render/markdown.ts';
import { weightOf } from '../verdict/reasons.ts';
import type { Verdict } from '../verdict/schema.ts';
import { type DeliveryJob, note } from './job.ts';
import { lacksPermission, postsStatus } from './status.ts';

/** GitHub's limit for one request. */
const MOST_ANNOTATIONS = 50;

function levelOf(reason: { code: string }): 'notice' | 'warning' | 'failure' {
  const weight = weightOf(reason);
  return weight === 'note' ? 'notice' : weight === 'failed' ? 'failure' : 'warning';
}

/** One for each place of each finding, the gravest first. A finding on a whole file goes on its first line. */
export function annotationsOf({ reasons, secondOpinion }: Verdict) {
  const remarks = (secondOpinion?.remarks ?? []).map(({ message, ...at }) => ({ code: 'review', message, at: [at] }));
  const all = [...reasons, ...remarks].flatMap((finding) => {
    const words = { title: singleLine(finding.code, 100), message: singleLine(finding.message, 1000) };
    const level = levelOf(finding);
    return (finding.at ?? []).map(({ path, line = 1 }) => ({ path, line: Math.max(line, 1), level, ...words }));
  });
  return all.slice(0, MOST_ANNOTATIONS);
}

/** For a job that does not run on `sha`, and whose own annotations would land on another commit. */
export async function annotate(job: DeliveryJob, sha: string): Promise<void> {
  const { access, settings, verdict } = job;
  const annotations = annotationsOf(verdict).map(({ line, level, ...rest }) => ({
    ...rest,
    start_line: line,
    end_line: line,
    annotation_level: level,
  }));
  if (annotations.length === 0 || isGitea(access) || !postsStatus(settings)) return;
  // Under the status's own name, a rule would require this check run too.
  const name = `${settings.statusName} findings`;
  const output = { title: name, summary: text(verdict.summary, 1000), annotations };
  // A neutral check run holds back no merge.
  await call(access, 'checks.create', { name, head_sha: sha, conclusion: 'neutral', output }).catch((error) => {
    const remedy = 'For findings on their lines, grant "checks: write". A personal token cannot have it.';
    if (failureCode(error) === 'permission-denied') lacksPermission(job, 'no-annotations', remedy);
    else note(job, 'no-annotations', explainFailure('put the findings on their lines', error).message);
  });
}
