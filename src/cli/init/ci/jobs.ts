// The repository's CI as flat jobs: what each would do for a pull request, with its expressions worked out and its
// local actions and called workflows opened.
import { readdir } from 'node:fs/promises';
import path from 'node:path';
import { isMapping, uniqueBy } from '../../../system/collections.ts';
import { nullIfMissing } from '../../../system/files.ts';
import type { Project } from '../project.ts';
import { holds, interpolate, type Lookup, UNKNOWN, type Value } from './expressions.ts';
import { type Combination, combinationsOf } from './matrix.ts';
import { pathsOfCondition, pathsOfTrigger } from './path-filters.ts';
import { parseCompositeAction, parseWorkflow, type Workflow, type WrittenJob, type WrittenStep } from './schema.ts';

export type Values = Record<string, string>;

export interface CiStep {
  uses?: string;
  with: Values;
  run?: string;
  shell: string;
  /** From the repository's root. */
  folder: string;
  /** Its own variables, beside the job's. */
  env: Values;
  /** It runs only when one of these changes. */
  paths: string[] | null;
  /** Its failure does not fail the job. */
  optional: boolean;
}

export interface Job {
  /** The file and the id of the job, or of its caller. */
  file: string;
  id: string;
  /** The name under which its runs appear. */
  workflow: string;
  event: (typeof EVENTS)[number];
  needs: string[];
  onLinux: boolean;
  deploys: boolean;
  env: Values;
  services: Record<string, unknown>;
  inContainer: boolean;
  steps: CiStep[];
}

/** What a job or step takes from around it. */
interface Inherited {
  event: Job['event'];
  inputs: Values;
  env: Values;
  matrix: Combination | null;
  paths: string[] | null;
  /** The files that are being opened, so that one which calls itself ends. */
  opened: string[];
}

export const WORKFLOWS = '.github/workflows';
const EVENTS = ['pull_request', 'merge_group', 'push', 'workflow_call'] as const;
const LOCAL = /^[.$]\//;

/** What holds for an ordinary change on a branch, built from nothing on Linux. */
const USUAL: [RegExp, Value][] = [
  [/^runner\.os$/, 'Linux'],
  [/^github\.ref$/, 'refs/heads/a-change'],
  [/^github\.ref_type$/, 'branch'],
  [/^github\.event\.(inputs\.|label\.|pull_request\.(draft|merged|labels))/, null],
  [/^steps\.[\w-]+\.outputs\.cache-hit$/, null],
];

function lookupIn({ event, inputs, env, matrix }: Inherited): Lookup {
  return (name) => {
    if (name === 'github.event_name') return event === 'workflow_call' ? 'pull_request' : event;
    const [context = '', ...keys] = name.split('.');
    const values = context === 'matrix' ? matrix : context === 'inputs' ? inputs : context === 'env' ? env : null;
    if (!values) return USUAL.find(([pattern]) => pattern.test(name))?.[1];
    const value = keys.reduce<unknown>((within, key) => (isMapping(within) ? within[key] : null), values);
    if (typeof value === 'string') return value.includes(UNKNOWN) ? undefined : value;
    // An earlier step may have exported the variable.
    return value || context === 'env' ? undefined : null;
  };
}

/** A mapping that is one expression has no known names, so it is kept as one unknown variable. */
function valuesOf(written: WrittenStep['env'] = {}, scope: Inherited): Values {
  const entries = typeof written === 'string' ? (written ? [['env', written]] : []) : Object.entries(written);
  return Object.fromEntries(entries.map(([name, value = '']) => [name, interpolate(value, lookupIn(scope))]));
}

function interpolated(written: unknown, lookup: Lookup): unknown {
  if (typeof written === 'string') return interpolate(written, lookup);
  if (Array.isArray(written)) return written.map((item) => interpolated(item, lookup));
  if (!isMapping(written)) return written;
  return Object.fromEntries(Object.entries(written).map(([key, value]) => [key, interpolated(value, lookup)]));
}

const defaultsOf = (inputs: Record<string, { default?: string } | undefined> = {}, scope: Inherited): Values =>
  valuesOf(Object.fromEntries(Object.entries(inputs).map(([name, input]) => [name, input?.default ?? ''])), scope);

const isSkipped = (written: WrittenStep | WrittenJob, scope: Inherited): boolean =>
  holds(written.if ?? 'true', lookupIn(scope)) === false;
const isOptional = (written: WrittenStep | WrittenJob, scope: Inherited): boolean =>
  holds(written['continue-on-error'] ?? 'false', lookupIn(scope)) === true;

async function stepsOf(root: Project, written: WrittenStep, outer: Inherited): Promise<CiStep[]> {
  const env = valuesOf(written.env, outer);
  const scope = { ...outer, env: { ...outer.env, ...env } };
  if (isSkipped(written, scope)) return [];
  const text = (value: string) => interpolate(value, lookupIn(scope));
  const step: CiStep = {
    uses: written.uses,
    with: valuesOf(written.with, scope),
    run: written.run && text(written.run),
    shell: text(written.shell ?? 'bash'),
    folder: path.normalize(text(written['working-directory'] ?? '.')).replace(/(?<=.)\/$/, ''),
    env,
    paths: scope.paths,
    optional: isOptional(written, scope),
  };
  if (!step.uses || !LOCAL.test(step.uses) || scope.opened.includes(step.uses)) return [step];

  const folder = step.uses.replace(LOCAL, '');
  const source = (await root.text(`${folder}/action.yml`)) || (await root.text(`${folder}/action.yaml`));
  const action = parseCompositeAction(source);
  if (!action) return [step];
  const inputs = { ...defaultsOf(action.inputs, scope), ...step.with };
  const within = { ...scope, inputs, opened: [...scope.opened, step.uses] };
  const steps = (await Promise.all(action.runs.steps.map((each) => stepsOf(root, each, within)))).flat();
  return steps.map((each) => ({ ...each, env: { ...env, ...each.env }, optional: step.optional || each.optional }));
}

/**
 * One run of the matrix is reproduced: on Linux, with the newest versions. Where the matrix names what is run, such
 * as a package or a script, so is one run for each of those.
 */
function runsOf(job: WrittenJob, outer: Inherited): (Inherited & { onLinux: boolean })[] {
  const runs = (combinationsOf(interpolated(job.strategy?.matrix, lookupIn(outer))) ?? [null]).flatMap((matrix) => {
    const scope = { ...outer, matrix };
    const runner = JSON.stringify(interpolated(job['runs-on'] ?? '', lookupIn(scope)));
    const gates = !isSkipped(job, scope) && !isOptional(job, scope);
    return gates && !/windows/i.test(runner) ? [{ ...scope, onLinux: !/macos/i.test(runner) }] : [];
  });
  const best = runs.some((run) => run.onLinux) ? runs.filter((run) => run.onLinux) : runs;
  const commands = JSON.stringify([
    job.defaults,
    job.with,
    job.steps.map((step) => [step.run, step['working-directory']]),
  ]);
  const names = (commands.match(/matrix\.[\w.-]+/g) ?? []).filter((name) => !/\b(os|target|platform|arch)$/.test(name));
  return uniqueBy(best, (run) => names.map((name) => String(lookupIn(run)(name)).replace(/.*\d.*/, '')).join());
}

type Origin = Pick<Job, 'file' | 'workflow'>;

async function jobsOf(root: Project, origin: Origin, workflow: Workflow, outer: Inherited): Promise<Job[]> {
  const jobs: Job[] = [];
  for (const [id, written] of Object.entries(workflow.jobs)) {
    const paths = pathsOfCondition(written.if ?? '', written, workflow) ?? outer.paths;
    for (const run of runsOf(written, { ...outer, paths, env: valuesOf(workflow.env, outer) })) {
      const scope = { ...run, env: { ...run.env, ...valuesOf(written.env, run) } };
      const file = written.uses && LOCAL.test(written.uses) ? written.uses.replace(LOCAL, '') : null;
      const called = file && !scope.opened.includes(file) && parseWorkflow(await root.text(file));
      if (called) {
        const inputs = { ...defaultsOf(called.on.workflow_call?.inputs, scope), ...valuesOf(written.with, scope) };
        const inner = await jobsOf(root, origin, called, { ...scope, inputs, opened: [...scope.opened, file] });
        const within = (name: string) => `${id}/${name}`;
        jobs.push(...inner.map((job) => ({ ...job, id: within(job.id), needs: job.needs.map(within) })));
        continue;
      }
      const defaults = { ...workflow.defaults?.run, ...written.defaults?.run };
      const steps = (written.uses ? [{ uses: written.uses }] : written.steps).map((step: WrittenStep) =>
        stepsOf(root, step.run ? { ...defaults, ...step } : step, {
          ...scope,
          paths: pathsOfCondition(step.if ?? '', written, workflow) ?? paths,
        }),
      );
      const services = interpolated(written.services, lookupIn(scope));
      jobs.push({
        ...{ ...origin, id, event: scope.event, env: scope.env, onLinux: run.onLinux },
        needs: written.needs ?? [],
        deploys: Boolean(written.environment),
        services: isMapping(services) ? services : services ? { services } : {},
        inContainer: Boolean(written.container),
        steps: (await Promise.all(steps)).flat(),
      });
    }
  }
  return jobs;
}

/** Pull requests and pushes to branches are where CI runs. A release runs on tags. */
const eventOf = ({ on }: Workflow) =>
  EVENTS.find((event) => on[event] && (event !== 'push' || on.push?.branches || !on.push?.tags));

/** `ignored` names workflow files to pass over. */
export async function readJobs(root: Project, ignored: string[]): Promise<{ jobs: Job[]; unreadable: string[] }> {
  const names = (await readdir(path.join(root.dir, WORKFLOWS)).catch(nullIfMissing)) ?? [];
  const files = names.filter((name) => /\.ya?ml$/.test(name) && !ignored.includes(`${WORKFLOWS}/${name}`)).sort();
  const workflows = await Promise.all(
    files.map(async (file) => parseWorkflow(await root.text(`${WORKFLOWS}/${file}`))),
  );
  const called = workflows.flatMap((workflow) => Object.values(workflow?.jobs ?? {}).map(({ uses }) => uses?.slice(2)));
  const jobs: Job[] = [];
  for (const [index, file] of files.entries()) {
    const [workflow, location] = [workflows[index], `${WORKFLOWS}/${file}`];
    const event = workflow && eventOf(workflow);
    // A workflow that another calls is read through its caller.
    if (!event || (event === 'workflow_call' && called.includes(location))) continue;
    const trigger = workflow.on[event] ?? {};
    const paths = pathsOfTrigger(trigger);
    const scope: Inherited = { event, inputs: {}, env: {}, matrix: {}, paths, opened: [location] };
    const inputs = defaultsOf(trigger.inputs, scope);
    jobs.push(...(await jobsOf(root, { file, workflow: workflow.name ?? location }, workflow, { ...scope, inputs })));
  }
  return { jobs, unreadable: files.filter((_, index) => !workflows[index]) };
}
