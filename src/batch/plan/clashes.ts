import type { FileProblem } from '../../settings/file/finding.ts';
import { BATCH_FILES } from '../../verdict/batch.ts';
import type { CheckedTask } from './plan-task.ts';

/** Tasks that would share a folder or a branch. Letter case does not set names apart on every file system. */
export function clashesOf(tasks: CheckedTask[]): FileProblem[] {
  const problems: FileProblem[] = [];
  const ids = new Map<string, CheckedTask>();
  const branches = new Map<string, CheckedTask>();
  const branchLine = ({ lineOf }: CheckedTask) => lineOf('branch') ?? lineOf('id');

  for (const checked of tasks.filter(({ task }) => task.id)) {
    const { id, branch } = checked.task;
    const line = checked.lineOf('id');
    const namesake = ids.get(id.toLowerCase());
    const rival = branches.get(branch.toLowerCase());
    if (Object.values<string>(BATCH_FILES).includes(id.toLowerCase())) {
      problems.push({ line, message: `id ${id} is the name of one of the batch's own files. Choose another.` });
    } else if (namesake) {
      const spelling = namesake.task.id === id ? '' : `, as ${namesake.task.id}`;
      const message = `id ${id} is already used on line ${namesake.lineOf('id')}${spelling}. Give each task its own.`;
      problems.push({ line, message });
    } else if (rival) {
      const who = branchLine(rival) === branchLine(checked) ? 'Several tasks' : `${rival.task.id} and ${id}`;
      const message = `${who} would push to the branch ${branch}. Give each its own, or remove branch.`;
      problems.push({ line: branchLine(checked), message });
    }
    if (!namesake) ids.set(id.toLowerCase(), checked);
    if (!rival) branches.set(branch.toLowerCase(), checked);
  }

  for (const [branch, checked] of branches) {
    for (const { index } of branch.matchAll(/\//g)) {
      const parent = branches.get(branch.slice(0, index));
      const message = `git cannot hold a branch ${parent?.task.branch} and branches below it. Rename it.`;
      if (parent) problems.push({ line: branchLine(parent) ?? branchLine(checked), message });
    }
  }
  return problems;
}
