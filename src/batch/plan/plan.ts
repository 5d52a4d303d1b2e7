import { realpath } from 'node:fs/promises';
import path from 'node:path';
import { describeFinding, type FileProblem, inOrder } from '../../settings/file/finding.ts';
import { NotUtf8, readTextWithin } from '../../settings/file/prompts.ts';
import { parseTaskFile, type TaskFile } from '../../settings/file/task-file.ts';
import { type Layer, mergeLayers, resolveSettings, suggestion } from '../../settings/resolve.ts';
import type { Settings } from '../../settings/table.ts';
import { messageOf } from '../../system/errors.ts';
import { isInside } from '../../system/files.ts';
import type { Remote } from '../../system/git.ts';
import { invalidSettings, Refusal } from '../../verdict/reasons.ts';
import { type Base, openSource, type Source } from '../../workspace/source.ts';
import { withTempStore } from '../../workspace/store.ts';
import { clashesOf } from './clashes.ts';
import type { Limits, Plan, PlannedTask } from './plan-schema.ts';
import { type CheckedTask, checkTask, lineOfProblem } from './plan-task.ts';
import { BaseFiles, checkScope, overlapWarnings } from './scopes.ts';

export interface PlanRequest {
  /** The task file. A relative path starts at the repository's root. */
  file: string;
  /** The config file, then flags or inputs. A task runs with `[...layers, task.layer]` and `baseRef: plan.base.ref`. */
  layers: Layer[];
  repo: string;
  /** Where to fetch a base that the checkout lacks. */
  remote?: Remote;
  /** The base of the earlier batch that this one continues. */
  keptBase?: Base;
}

export interface PlanResult {
  /** Null when there are problems. */
  plan: Plan | null;
  /** The file's tasks that `only` left out. */
  leftOut: PlannedTask[];
  /** The name to show in front of a finding's line; see `describeFinding`. */
  file: string;
  problems: FileProblem[];
  warnings: FileProblem[];
}

type Findings = Pick<PlanResult, 'problems' | 'warnings'>;

const LARGEST_FILE_BYTES = 4 * 2 ** 20;
const MOST_PLAN_CHARACTERS = 32 * 2 ** 20;

/** A limit that stands both in the file and in a flag or input is kept at the lower value. */
function limitsOf(settings: Settings, [, ...layers]: Layer[]): Limits {
  const callers = resolveSettings(layers, 'deliver').settings;
  const lower = (a?: number, b?: number) => (a && b ? Math.min(a, b) : (a ?? b ?? null));
  return {
    maxParallel: Math.min(settings.maxParallel, mergeLayers(layers)['max-parallel'] ? callers.maxParallel : Infinity),
    maxTotalTokens: lower(settings.maxTotalTokens, callers.maxTotalTokens),
    maxOpenPrs: lower(settings.maxOpenPrs, callers.maxOpenPrs),
  };
}

async function checkTasks(taskFile: TaskFile, layers: Layer[], file: string, source: Source): Promise<CheckedTask[]> {
  const context = { layers, defaults: taskFile.defaults, folder: path.dirname(file), repositoryRoot: source.root };
  const checked: CheckedTask[] = [];
  let characters = 0;
  for (const section of taskFile.tasks) {
    const next = await checkTask(section, context);
    checked.push(next);
    characters += JSON.stringify(next.task).length;
    if (characters > MOST_PLAN_CHARACTERS) {
      const message =
        'Up to here, the tasks with their prompts and defaults are over the limit of 32 MiB. Split the file.';
      next.problems.push({ line: section.line, message });
      break;
    }
  }
  return checked;
}

function checkAgainstBase(tasks: CheckedTask[], files: string[]): Findings {
  const base = new BaseFiles(files);
  const scoped = tasks.map(({ task, settings, lineOf }) => ({ id: task.id, line: lineOf('scope'), settings }));
  const scopes = scoped.map((task) => checkScope(task, base));
  // A submodule is listed as a file.
  const isThere = (folder: string) =>
    base.isFolder(folder) || files.some((file) => `${folder}/`.startsWith(`${file}/`));
  const lost = tasks
    .filter(({ settings }) => !isThere(path.posix.normalize(settings.workingDirectory)))
    .map(({ settings, lineOf }) => ({
      line: lineOf('working-directory'),
      message: `working-directory ${settings.workingDirectory} is not in the base. Check its spelling, or commit it first.`,
    }));
  return {
    problems: [...lost, ...scopes.flatMap(({ problems }) => problems)],
    warnings: [...scopes.flatMap(({ warnings }) => warnings), ...overlapWarnings(scoped, base)],
  };
}

/** The commit that `name` means now, and its paths. Throws a Refusal when there is none. */
export function pinBase(source: Source, name: string, remote?: Remote): Promise<{ base: Base; files: string[] }> {
  return withTempStore(source, process.env, async (store) => {
    const base = await store.pin(name, remote);
    const listing = await store.text(['ls-tree', '-r', '-z', '--name-only', base.sha]);
    return { base, files: listing.split('\0').filter(Boolean) };
  });
}

/** A batch that is continued stays on its commit when the branch has moved, and refuses another branch. */
async function chooseBase(source: Source, name: string | undefined, { remote, keptBase }: PlanRequest) {
  const asked = await pinBase(source, name ?? keptBase?.sha ?? 'HEAD', remote);
  if (!keptBase) return asked;
  if (asked.base.sha === keptBase.sha) return { ...asked, base: keptBase };
  if (asked.base.ref && asked.base.ref === keptBase.ref) {
    return { ...(await pinBase(source, keptBase.sha, remote)), base: keptBase };
  }
  const problem = `base ${name} is not where this batch began (${keptBase.sha.slice(0, 12)}). Remove base, or use a new folder.`;
  throw invalidSettings(problem);
}

async function planFrom(source: Source, file: string, text: string, request: PlanRequest): Promise<PlanResult> {
  const { layers } = request;
  const real = path.join(await realpath(path.dirname(file)), path.basename(file));
  const shown = isInside(source.root, real) ? path.relative(source.root, real) : file;
  const taskFile = parseTaskFile(text);
  const { defaults } = taskFile;
  const { settings, problems: shared } = resolveSettings([...layers, defaults.layer], 'deliver');
  const checked = await checkTasks(taskFile, layers, file, source);
  const ids = checked.map(({ task }) => task.id);
  const isWanted = ({ id }: PlannedTask) => settings.only.length === 0 || settings.only.includes(id);
  const wanted = checked.filter(({ task }) => isWanted(task));
  const limits = limitsOf(settings, layers);

  const pinned = await chooseBase(source, settings.base, request).catch((error) => {
    if (error instanceof Refusal) return error;
    throw error;
  });
  const againstBase: Findings =
    pinned instanceof Refusal
      ? { problems: [{ line: defaults.lines.base ?? null, message: pinned.message }], warnings: [] }
      : checkAgainstBase(wanted, pinned.files);
  const unknownIds = taskFile.problems.length ? [] : settings.only.filter((id) => !ids.includes(id));
  const problems = inOrder([
    ...taskFile.problems,
    ...shared.map((message) => ({ line: lineOfProblem(message, [defaults]), message })),
    ...checked.flatMap((task) => task.problems),
    ...clashesOf(checked),
    ...unknownIds.map((id) => ({ line: null, message: `only: ${shown} has no task ${id}.${suggestion(id, ids)}` })),
    ...againstBase.problems,
  ]);
  const unmetered = wanted.filter((task) => limits.maxTotalTokens && task.settings.workerCommand);
  const warnings = inOrder([
    ...taskFile.warnings,
    ...againstBase.warnings,
    ...(settings.commentOn && settings.publish === 'none'
      ? [{ line: defaults.lines['comment-on'] ?? null, message: 'comment-on has no effect under publish: none.' }]
      : []),
    ...unmetered.map(({ lineOf }) => ({
      line: lineOf('worker-command'),
      message: 'A worker-command reports no usage, so max-total-tokens may stop the batch after one such task.',
    })),
  ]);
  if (problems.length || pinned instanceof Refusal) return { plan: null, leftOut: [], file: shown, problems, warnings };

  const { base } = pinned;
  const tasks = checked.map(({ task }) => ({ ...task, layer: { ...task.layer, base: base.sha } }));
  const plan: Plan = {
    file: shown,
    base,
    limits,
    togetherTimeout: settings.verifyTogether ? settings.togetherTimeout : null,
    commentOn: settings.publish === 'none' ? null : (settings.commentOn ?? null),
    failOn: settings.failOn,
    ids,
    tasks: tasks.filter(isWanted),
    warnings: warnings.map((warning) => describeFinding(shown, warning)),
  };
  return { plan, leftOut: tasks.filter((task) => !isWanted(task)), file: shown, problems, warnings };
}

/** Reads and checks a whole task file and pins its base. Spends nothing, and gives every problem at once. */
export async function loadPlan(request: PlanRequest): Promise<PlanResult> {
  try {
    const source = await openSource(request.repo);
    const file = path.resolve(source.root, request.file);
    const text = await readTextWithin(file, LARGEST_FILE_BYTES, '4 MiB').catch((error) => {
      if (error instanceof NotUtf8) throw error;
      const remedy = 'Name a YAML file of tasks, with long prompts in files of their own.';
      throw invalidSettings(`The task file ${file} ${messageOf(error)}. ${remedy}`);
    });
    return await planFrom(source, file, text, request);
  } catch (error) {
    if (!(error instanceof Refusal || error instanceof NotUtf8)) throw error;
    const problem =
      error instanceof Refusal
        ? { line: null, message: error.message }
        : { line: 1, message: 'This is not UTF-8 text. Save the file as UTF-8.' };
    return { plan: null, leftOut: [], file: request.file, problems: [problem], warnings: [] };
  }
}
