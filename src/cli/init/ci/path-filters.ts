// The paths whose change makes CI run a job or a step, as our globs. Null means any change.
import { parseFilters, type Trigger, type Workflow, type WrittenJob } from './schema.ts';

const FILTER_SAYS_YES = /\b(needs|steps)\.([\w-]+)\.outputs\.([\w-]+) *== *'true'/g;

function asGlobs(patterns: string[]): string[] | null {
  // GitHub reads ? and + as a regular expression does, and lets a later pattern undo an earlier `!`.
  const undone = patterns.some((pattern, index) => !pattern.startsWith('!') && patterns[index - 1]?.startsWith('!'));
  if (patterns.length === 0 || undone || patterns.some((pattern) => /[?+]|^!?\/|\.\.|\$\{\{/.test(pattern)))
    return null;
  return patterns.map((pattern) => pattern.replace(/\*\*(?=[^/])/g, '**/*').replace(/(?<=[^/!])\*\*$/, '*{,/**}'));
}

export function pathsOfTrigger({ paths, 'paths-ignore': ignored = [] }: Trigger): string[] | null {
  if (paths) return asGlobs(paths);
  return ignored.some((pattern) => pattern.startsWith('!')) ? null : asGlobs(ignored.map((pattern) => `!${pattern}`));
}

function filterIn(job: WrittenJob | undefined, stepId?: string, name = ''): string[] | undefined {
  const step = job?.steps.find(({ id, uses }) => id === stepId && uses?.startsWith('dorny/paths-filter@'));
  return typeof step?.with === 'object' ? parseFilters(step.with.filters ?? '')?.[name] : undefined;
}

/** For an `if` that asks dorny/paths-filter, in this job or in one that it needs. */
export function pathsOfCondition(condition: string, job: WrittenJob, { jobs }: Workflow): string[] | null {
  const filters = [...condition.matchAll(FILTER_SAYS_YES)].map(([, context, id = '', output = '']) => {
    if (context === 'steps') return filterIn(job, id, output);
    const [, stepId, name] = /steps\.([\w-]+)\.outputs\.([\w-]+)/.exec(jobs[id]?.outputs?.[output] ?? '') ?? [];
    return filterIn(jobs[id], stepId, name);
  });
  // Any other alternative, such as a label, could start it too.
  const isOnlyFilters = filters.length >= condition.split('||').length && filters.every((filter) => filter);
  return isOnlyFilters ? asGlobs(filters.flatMap((filter) => filter ?? [])) : null;
}
