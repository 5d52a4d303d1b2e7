// Which jobs of a repository's CI to reproduce.
import { listed } from '../../../verdict/reasons.ts';
import { ADDS_PACKAGE, isCarried, isCheck, isWithin } from '../commands.ts';
import type { Project } from '../project.ts';
import type { Job } from './jobs.ts';
import { type Line, linesOf } from './lines.ts';

/** A job with its lines, as far as the last check. */
export interface ReadJob extends Job {
  /** As `--job` takes it. */
  name: string;
  lines: Line[];
  /** The lines that follow the last check. */
  after: Line[];
}

/** Words in the name of a job or its file that mark it as beside the main one. */
const SIDELINE =
  /e2e|integration|browser|playwright|cypress|storybook|legacy|compat|nightly|canary|bench|smoke|msrv|example|release|(\b|_)(old|min|minimal|docs|perf|size)(\b|_)/i;
const RESTORES_FILES = /^actions\/(cache|download-artifact)\b/;

export const hasTests = ({ lines }: ReadJob): boolean => lines.some(({ kind }) => kind === 'test');
export const hasChecks = ({ lines }: ReadJob): boolean => lines.some(({ kind }) => isCheck(kind));
const gapsOf = ({ lines }: ReadJob): Line[] => lines.filter(({ kind }) => !isCarried(kind));
const isSideline = ({ file, id }: ReadJob): boolean => SIDELINE.test(`${file} ${id}`);
const isFiltered = ({ lines }: ReadJob): boolean =>
  lines.every(({ kind, paths }) => !isCheck(kind) || paths?.some((glob) => !glob.startsWith('!')));

/** It tests something other than the project as committed, such as an older version of a dependency. */
const isVariant = ({ lines }: ReadJob): boolean =>
  lines.some(({ kind, text }) => (kind !== 'provision' && ADDS_PACKAGE.test(text)) || text.startsWith('sed -i'));

/** The weightiest drawback first. */
const drawbacksOf = (job: ReadJob): number[] =>
  [
    job.event === 'workflow_call',
    job.event !== 'pull_request',
    isVariant(job),
    isSideline(job),
    !job.onLinux || job.inContainer,
    isFiltered(job),
    !/^(tests?|ci|main|build)$|unit/i.test(job.id),
    gapsOf(job).length,
  ].map(Number);

function bestFirst(a: ReadJob, b: ReadJob): number {
  const theirs = drawbacksOf(b);
  return drawbacksOf(a).reduce((order, drawback, index) => order || drawback - (theirs[index] ?? 0), 0);
}

/** What an earlier job built and handed over has to be built here, once the job has installed. */
async function withEarlierBuilds(job: Job, all: Job[], root: Project): Promise<Line[]> {
  const lines = await linesOf(job, root);
  if (!job.steps.some(({ uses = '' }) => RESTORES_FILES.test(uses))) return lines;
  const earlier = all.filter(({ file, id }) => file === job.file && job.needs.includes(id));
  const theirs = (await Promise.all(earlier.map((each) => linesOf(each, root)))).flat();
  // A command that is not recognised may make what is handed over, as `npm pack` does.
  const builds = theirs.filter(({ kind, leaves }) => kind === 'build' || (kind === 'unknown' && leaves.length > 0));
  const firstCheck = lines.findIndex(({ kind }) => isCheck(kind));
  const installed = lines.slice(0, firstCheck).findLastIndex(({ kind }) => kind === 'install') + 1;
  return firstCheck < 0 ? lines : lines.toSpliced(installed, 0, ...builds);
}

async function readJob(job: Job, all: Job[], root: Project, here: string): Promise<ReadJob> {
  const lines = (await withEarlierBuilds(job, all, root)).filter(
    ({ kind, folder }) => kind === 'outside' || isWithin(here, folder) || (!isCheck(kind) && isWithin(folder, here)),
  );
  const end = lines.findLastIndex(({ kind }) => isCheck(kind) || kind === 'build') + 1;
  const isShared = all.some(({ file, id }) => id === job.id && file !== job.file);
  const name = isShared ? `${job.file}:${job.id}` : job.id;
  return { ...job, name, lines: lines.slice(0, end), after: lines.slice(end) };
}

/** Tests in another folder, or behind another path filter, are those of another part of a monorepo. */
function testsAnotherPart(job: ReadJob, taken: ReadJob[]): boolean {
  const partsOf = (each: ReadJob) =>
    each.lines
      .filter(({ kind }) => kind === 'test')
      .map(({ folder, paths }) => `${folder} ${isFiltered(each) && paths}`);
  const isWhole = (each: ReadJob) => partsOf(each).includes('. false');
  const covered = taken.flatMap(partsOf);
  return (
    !isVariant(job) && !isSideline(job) && !taken.some(isWhole) && !partsOf(job).some((part) => covered.includes(part))
  );
}

/** A job that lints joins in when it needs nothing more than those already taken. */
function comesFree(job: ReadJob, taken: ReadJob[]): boolean {
  // A command that was left out would be missed as much here. An action has no leaves.
  const provided = taken.flatMap(gapsOf).filter(({ kind, leaves }) => kind === 'provision' || leaves.length === 0);
  const services = taken.flatMap((each) => Object.keys(each.services));
  const needsMore =
    gapsOf(job).some((gap) => !provided.some(({ text }) => text === gap.text)) ||
    Object.keys(job.services).some((name) => !services.includes(name));
  return hasChecks(job) && !needsMore && !isVariant(job) && !isSideline(job) && job.event === taken[0]?.event;
}

function byDefault(jobs: ReadJob[]): ReadJob[] {
  const ranked = jobs.filter((job) => !job.deploys && job.lines.length > 0).sort(bestFirst);
  // Without tests a job that lints will do, and without that, one that builds a pull request.
  const plain = ranked.filter((job) => !isSideline(job));
  const main = ranked.find(hasTests) ?? plain.find(hasChecks) ?? plain.find(({ event }) => event === 'pull_request');
  const taken = ranked.filter(({ name }) => name === main?.name);
  for (const job of ranked) {
    if (!taken.includes(job) && (hasTests(job) ? testsAnotherPart(job, taken) : comesFree(job, taken))) taken.push(job);
  }
  return taken;
}

function named(jobs: ReadJob[], name: string): ReadJob[] {
  const isMeant = (id: string, file: string) => [id, `${file}:${id}`].includes(name);
  const found = jobs.filter(({ id, file }) => [id, ...id.split('/')].some((part) => isMeant(part, file)));
  const choices = (some: ReadJob[]) => listed([...new Set(some.map((job) => job.name))], 20);
  if (new Set(found.map(({ file }) => file)).size > 1) {
    throw new Error(`--job "${name}" is in several workflows. Choose from ${choices(found)}.`);
  }
  if (found.some(({ lines }) => lines.length > 0)) return found;
  const others = choices(jobs.filter(hasChecks));
  const fault = found.length > 0 ? 'has no check that init can carry over' : 'is no job that runs on a change';
  throw new Error(`--job "${name}" ${fault}. ${others ? `Choose from ${others}.` : 'Leave --job out.'}`);
}

export interface Choice {
  /** The main one first. */
  chosen: ReadJob[];
  others: ReadJob[];
}

export async function chooseJobs(root: Project, jobs: Job[], here: string, names: string[] = []): Promise<Choice> {
  const read = await Promise.all(jobs.map((job) => readJob(job, jobs, root, here)));
  const chosen = names.length > 0 ? names.flatMap((name) => named(read, name)) : byDefault(read);
  return { chosen, others: read.filter((job) => !chosen.includes(job) && !job.deploys) };
}
