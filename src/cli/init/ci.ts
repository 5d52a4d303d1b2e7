// Reads the checks, and what they need, from the repository's own GitHub workflows.
import { readdir } from 'node:fs/promises';
import path from 'node:path';
import { parse } from 'yaml';
import { checkProblem, commandLines } from '../../settings/command-lines.ts';
import { looksSecret } from '../../system/environment.ts';
import { isInside, nullIfMissing } from '../../system/files.ts';
import { listed } from '../../verdict/reasons.ts';
import { type CommandKind, kindOf, partsOf } from './commands.ts';
import type { Project } from './project.ts';

type Values = Record<string, string>;

export interface Step {
  name?: string;
  uses?: string;
  with?: Values;
  run?: string;
  shell?: string;
}

interface Scope {
  env?: Values;
  if?: string;
  'continue-on-error'?: string;
  defaults?: { run?: { 'working-directory'?: string } };
}

type CiStep = Step & Scope & { 'working-directory'?: string };

interface Job extends Scope {
  uses?: string;
  'runs-on'?: unknown;
  environment?: unknown;
  container?: unknown;
  services?: object;
  strategy?: { matrix?: Record<string, unknown> };
  steps?: CiStep[];
}

interface Workflow extends Scope {
  name?: string;
  on?: string | string[] | Record<string, { tags?: unknown; branches?: unknown } | ''>;
  jobs?: Record<string, Job>;
}

export interface CiCommand {
  kind: CommandKind;
  command: string;
}

export interface Ci {
  /** The names of the workflows that hold checks. */
  workflows: string[];
  commands: CiCommand[];
  env: string[];
  /** Steps that install a toolchain. */
  tools: Step[];
  /** What could not be carried over, a sentence each. */
  left: string[];
}

const FOLDER = '.github/workflows';
const SETS_UP = /\/setup-[\w-]+@/;
const NOT_NEEDED = /^actions\/(checkout|cache|upload-artifact)\b|^pnpm\/action-setup|rust-cache@|rust-toolchain@stable/;
const ONLY_FOR_CI = /COLOR|^CI$/;
const ONLY_SOMETIMES = /failure\(\)|github\.(ref|event)|== *'(windows|macos)/i;

const isCheck = ({ kind }: CiCommand): boolean => kind === 'test' || kind === 'check';
const isLiteral = (value: unknown): boolean => typeof value === 'string' && !/\$\{\{|\n/.test(value);
const quoted = (text: string): string => (/^[\w./:=@,-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`);

/** Pull requests and pushes to branches are where CI runs. A release runs on tags. */
function runsOnChanges({ on = [] }: Workflow): boolean {
  if (typeof on === 'string' || Array.isArray(on))
    return [on].flat().some((event) => /^(push|pull_request)$/.test(event));
  const { tags, branches } = on.push || {};
  return (
    ['pull_request', 'merge_group', 'workflow_call'].some((event) => event in on) ||
    ('push' in on && Boolean(branches || !tags))
  );
}

/** The highest plain version, such as 3.13 beside 3.9, 3.14-dev and pypy3.10. */
export function newest(versions: unknown[]): string | undefined {
  const plain = versions.map(String).filter((version) => /^\d+(\.(\d+|x))*$/.test(version));
  return plain.sort((a, b) => b.localeCompare(a, 'en', { numeric: true }))[0];
}

function withMatrix(text: string, { strategy }: Job): string {
  return text.replace(
    /\$\{\{\s*matrix\.([\w-]+)\s*\}\}/g,
    (whole, key) => newest([strategy?.matrix?.[key]].flat()) ?? whole,
  );
}

/** Each command of a script on its own, behind the `cd` and `export` that it relied on. */
function commandsOf(script: string, state: string[], variables: string): CiCommand[] {
  const lines = commandLines(script.replace(/(&&|\|) *\n/g, '$1 '));
  if (lines.some((line) => !/^(cd|export|source|set|\.) |^\w+=/.test(line) && checkProblem(line))) {
    return [{ kind: 'other', command: `${lines[0]} ...` }];
  }
  return lines.flatMap(partsOf).flatMap((part) => {
    const kind = kindOf(part);
    if (kind === 'shell-state') state.push(part);
    if (kind === 'shell-state' || kind === 'noise') return [];
    const command = [...state, variables + part].join(' && ');
    return [{ kind: command.includes('${{') ? 'other' : kind, command }];
  });
}

function readJob(workflow: Workflow, job: Job, workingDirectory: string): Omit<Ci, 'workflows'> {
  const found: Omit<Ci, 'workflows'> = { commands: [], env: [], tools: [], left: [] };
  const literals = (env: Values = {}) =>
    Object.entries(env).filter(([name, value]) => {
      if (ONLY_FOR_CI.test(name)) return false;
      if (isLiteral(value) && !looksSecret(name)) return true;
      found.left.push(`the variable ${name}: give it in env or verify-secrets, if a check needs it`);
      return false;
    });
  found.env = literals(workflow.env).map(([name, value]) => `${name}=${value}`);
  if (job.services) found.left.push(`the services ${Object.keys(job.services).join(', ')}: start them in setup-once`);
  if (job.container) found.left.push("its container: install that image's tools in the setup action");

  for (const step of job.steps ?? []) {
    if (step.uses && SETS_UP.test(step.uses)) {
      const inputs = Object.entries(step.with ?? {}).map(([name, value]) => [name, withMatrix(value, job)]);
      found.tools.push({ uses: step.uses, with: Object.fromEntries(inputs.filter(([, value]) => isLiteral(value))) });
    } else if (step.uses && !NOT_NEEDED.test(step.uses)) found.left.push(`the action ${step.uses}`);
    if (!step.run) continue;

    const defaults = { ...workflow.defaults?.run, ...job.defaults?.run };
    const folder = path.join('.', step['working-directory'] ?? defaults['working-directory'] ?? '.');
    const relative = path.relative(workingDirectory, folder);
    const variables = literals({ ...job.env, ...step.env }).map(([name, value]) => `${name}=${quoted(value)} `);
    const optional = step['continue-on-error'] === 'true' || ONLY_SOMETIMES.test(step.if ?? '');
    const usable = !optional && isInside(workingDirectory, folder) && /^(ba)?sh\b/.test(step.shell ?? 'bash');
    for (const each of commandsOf(step.run, relative ? [`cd ${quoted(relative)}`] : [], variables.join(''))) {
      if (usable && each.kind !== 'other') found.commands.push(each);
      else found.left.push(`the command ${each.command}`);
    }
  }
  // A build that no check follows is a check itself.
  const lastCheck = found.commands.findLastIndex(isCheck);
  for (const later of found.commands.slice(lastCheck + 1)) if (later.kind === 'build') later.kind = 'check';
  return found;
}

function whyNotRead(job: Job): string | null {
  if (job.uses) return job.uses.startsWith('./') ? null : `it calls ${job.uses}`;
  if (job.environment) return 'it deploys';
  if (job['continue-on-error'] === 'true' || /refs\/|== *'push'/.test(job.if ?? '')) return 'it does not gate a change';
  return /^(windows|macos)/.test(String(job['runs-on'])) ? `it runs on ${job['runs-on']}` : null;
}

export async function readCi(root: Project, workingDirectory: string): Promise<Ci> {
  const ci: Ci = { workflows: [], commands: [], env: [], tools: [], left: [] };
  const names = (await readdir(path.join(root.dir, FOLDER)).catch(nullIfMissing)) ?? [];
  for (const name of names.filter((file) => /\.ya?ml$/.test(file)).sort()) {
    try {
      // Every scalar as text, so that Python 3.10 is not 3.1.
      const workflow: Workflow | null = parse(await root.text(`${FOLDER}/${name}`), { schema: 'failsafe' });
      if (!workflow || !runsOnChanges(workflow)) continue;
      for (const [id, job] of Object.entries(workflow.jobs ?? {})) {
        const skipped = whyNotRead(job);
        const found = skipped ? null : readJob(workflow, job, workingDirectory);
        if (found?.commands.some(isCheck)) {
          ci.workflows.push(workflow.name ?? `${FOLDER}/${name}`);
          ci.commands.push(...found.commands);
          ci.env.push(...found.env);
          ci.tools.push(...found.tools);
        }
        const left = [...new Set(found?.left ?? [`the whole job, since ${skipped}`])];
        // A job without checks gets one line.
        const lines = found?.commands.some(isCheck) || left.length === 0 ? left : [listed(left, 2)];
        ci.left.push(...lines.map((what) => `${name}, job ${id}: ${what}`));
      }
    } catch {
      ci.left.push(`${name}: it cannot be read as a workflow`);
    }
  }
  return { ...ci, workflows: [...new Set(ci.workflows)] };
}
