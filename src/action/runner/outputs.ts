import path from 'node:path';
import { FILES } from '../../state/run-folder.ts';
import type { Verdict } from '../../verdict/schema.ts';

interface Output {
  description: string;
  of?(verdict: Verdict, out: string): string | number | boolean | null | undefined;
}

/** A job's outputs may total 1 MB, counted as UTF-16; past that the job fails. */
const LONGEST_OUTPUT = 150_000;

export const OUTPUTS = {
  outcome: { description: "The verdict's outcome, such as `passed`.", of: (verdict) => verdict.outcome },
  stranded: {
    description: '`true` when the worker left a patch but did not finish, or said that it was blocked.',
    of: (verdict) => verdict.stranded,
  },
  summary: {
    description: 'One sentence: what happened, what was shown, what to do.',
    of: (verdict) => verdict.summary,
  },
  'verdict-file': { description: 'The path of `verdict.json`.', of: (_, out) => path.join(out, FILES.verdict) },
  'patch-file': {
    description: 'The path of `diff.patch`. Empty when there is no patch.',
    of: (verdict, out) => verdict.patch && path.join(out, FILES.patch),
  },
  'changed-files': {
    description: "The patch's paths, one a line, up to 150,000 characters.",
    of: (verdict) => verdict.patch?.files.map((file) => file.path.replace(/[\r\n]/g, ' ')).join('\n'),
  },
  'final-message': {
    description: "The worker's last message, up to 150,000 characters. Treat it as untrusted text.",
    of: (verdict) => verdict.worker?.finalMessage,
  },
  'artifact-name': { description: 'The name of the artifact that holds the run folder.' },
  'artifact-url': { description: "That artifact's address." },
  'pull-request-number': {
    description: "The number of the task's pull request.",
    of: ({ delivery }) => delivery?.pullRequest?.number,
  },
  'pull-request-url': { description: 'Its address.', of: ({ delivery }) => delivery?.pullRequest?.url },
  'pull-request-operation': {
    description: '`created`, `updated` or `none`.',
    of: ({ delivery }) => delivery?.pullRequest?.operation ?? 'none',
  },
  'pull-request-branch': { description: 'The branch that holds the patch.', of: ({ delivery }) => delivery?.branch },
  'comment-url': { description: "The address of the run's comment.", of: ({ delivery }) => delivery?.comment?.url },
  handover: { description: 'For a stage in a job of its own: make it an output of the job, under the same name.' },
  proceed: {
    description: 'From the stages `plan`, `baseline` and `work`: `false` when the next one has nothing to do.',
  },
  baseline: { description: 'From `stage: plan`: `true` when the checks should run on the base before the worker.' },
  judge: { description: 'From `stage: plan`: `true` when a pull request is judged as it is, and no worker runs.' },
  acknowledged: { description: 'From `stage: plan`: `true` when a comment says that the run has begun.' },
  'second-opinion': { description: "From `stage: plan`: `true` when `stage: judge` may be given the model's key." },
  waves: { description: 'From the plan of a batch: its task ids as JSON, in lists of up to 256.' },
  'task-count': { description: 'From the plan of a batch: how many tasks it holds.' },
  'max-parallel': { description: 'From the plan of a batch: how many tasks may run at one time.' },
  'together-minutes': { description: 'From the plan of a batch: the time limit of the together job, if it is to run.' },
} satisfies Record<string, Output>;

export type OutputName = keyof typeof OUTPUTS;

function shortened(text: string): string {
  if (text.length <= LONGEST_OUTPUT) return text;
  const lastBreak = text.lastIndexOf('\n', LONGEST_OUTPUT);
  return text.slice(0, lastBreak > 0 ? lastBreak : LONGEST_OUTPUT);
}

/** The outputs that a verdict decides. */
export function outputsOf({ verdict, out }: { verdict: Verdict; out: string }): [name: string, value: string][] {
  return Object.entries<Output>(OUTPUTS).flatMap(([name, { of }]) =>
    of ? [[name, shortened(String(of(verdict, out) ?? ''))]] : [],
  );
}
