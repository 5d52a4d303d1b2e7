import { mkdir } from 'node:fs/promises';
import path from 'node:path';
import { stringify } from 'yaml';
import { folder } from '../../settings/kinds.ts';
import { writeAtomically } from '../../system/files.ts';
import { openSource } from '../../workspace/source.ts';
import { describeChoice, listing } from './advice.ts';
import { chooseJobs, type ReadJob } from './ci/choose.ts';
import { withExpressions } from './ci/expressions.ts';
import { readJobs, WORKFLOWS } from './ci/jobs.ts';
import { type Config, commandsOf, configFor } from './config.ts';
import { yamlStyleOf } from './javascript.ts';
import { Project } from './project.ts';
import { setupAction } from './setup-action.ts';
import { type Caller, checkWorkflow, SETUP_ACTION, taskWorkflow } from './workflow.ts';

export interface InitOptions {
  repo?: string;
  /** `owner/repository@ref`. */
  from?: string;
  workingDirectory?: string;
  job?: string[];
  force?: boolean;
  /** Give back a workflow that stands alone, and write nothing. */
  print?: boolean;
}

const TASK_FILE = `${WORKFLOWS}/codex-task.yml`;
const CHECK_FILE = `${WORKFLOWS}/codex-check.yml`;
const CONFIG_FILE = '.github/codex-verdict.yml';
const PLACEHOLDER = 'OWNER/codex-verdict';

function sourceOf(from: string): { repository: string; ref: string } {
  const [, owner, name = 'codex-verdict', ref = 'v1'] = /^([\w-]+)(?:\/([\w.-]+))?(?:@(\w[\w./-]*))?$/.exec(from) ?? [];
  if (!owner) throw new Error(`--from "${from}" must be OWNER, OWNER/REPOSITORY or OWNER/REPOSITORY@REF.`);
  return { repository: `${owner}/${name}`, ref };
}

async function configText(config: Config, root: Project): Promise<string> {
  const given = stringify(config, await yamlStyleOf(root));
  const reminder = '# Without checks every result is unverified. Add one a line:\n# verify:\n#   - make test\n';
  return `# Settings for every codex-verdict run in this repository. Flags and inputs override them.\n${given}${config.verify ? '' : reminder}`;
}

/** Printed alone, a workflow has neither the config file nor the setup action beside it. */
function asInputs(config: Config, managers: string[]): Caller['inputs'] {
  const settings = Object.entries({ 'setup-once': [...new Set(managers)], ...config, verify: commandsOf(config) });
  const texts = settings.map(([name, value]) => [
    name,
    Array.isArray(value) ? value.map((line) => `${line}\n`).join('') : String(value),
  ]);
  return Object.fromEntries(texts.filter(([, text]) => text));
}

/** What the workflows take over from the chosen jobs. */
function fromJobs(jobs: ReadJob[]): Pick<Caller, 'ci' | 'checkout' | 'services'> {
  const given = jobs[0]?.steps.find(({ uses }) => uses?.startsWith('actions/checkout@'))?.with ?? {};
  const services = JSON.stringify(Object.assign({}, ...jobs.map((job) => job.services).reverse()));
  return {
    ci: jobs[0]?.event === 'workflow_call' ? undefined : jobs[0]?.workflow,
    checkout: {
      ...(/^(true|recursive)$/.test(given.submodules ?? '') && { submodules: given.submodules }),
      ...(given.lfs === 'true' && { lfs: true }),
      ...(given['fetch-depth'] === '0' && { 'fetch-depth': 0 }),
    },
    services: JSON.parse(withExpressions(services)),
  };
}

function nextSteps(options: InitOptions, { repository, ref }: Caller, hasChecks: boolean): string[] {
  const host = `${repository} needs the tag ${ref} and, if it is private, to allow access under Settings > Actions > General.`;
  return [
    options.from ? host : `Replace OWNER in both workflows with the account that hosts codex-verdict. ${host}`,
    hasChecks
      ? `Check that ${CONFIG_FILE} says what your CI runs.`
      : `Fill in verify in ${CONFIG_FILE}: no checks were found.`,
    'Add the repository secret OPENAI_API_KEY.',
    'Under Settings > Actions > General, allow GitHub Actions to create pull requests.',
    'Commit the files to the default branch. Then label an issue "codex", comment /codex, or use the Actions tab.',
    "Once a pull request has had its verdict, require the status codex-verdict in the branch's rules.",
  ].map((step, index) => `${index + 1}. ${step}`);
}

async function writeFiles(root: Project, files: Record<string, string>, force = false): Promise<string[]> {
  const said: string[] = [];
  for (const [name, text] of Object.entries(files)) {
    const file = path.join(root.dir, name);
    if (!force && root.has(name, name.replace('action.yml', 'action.yaml'))) {
      said.push(`Kept your ${name}. --force replaces it.`);
      continue;
    }
    await mkdir(path.dirname(file), { recursive: true });
    writeAtomically(file, text);
    said.push(`Wrote ${name}.`);
  }
  return said;
}

/** Gives the task workflow and what to tell the user. Throws an Error with a remedy, having written nothing. */
export async function initWorkflow(options: InitOptions) {
  const source = sourceOf(options.from ?? PLACEHOLDER);
  const here = folder.read(options.workingDirectory ?? '.');
  const root = new Project((await openSource(options.repo ?? '.')).root);
  if (!root.has(here)) {
    throw new Error(
      `${path.join(root.dir, here)} does not exist. --working-directory starts at the repository's root.`,
    );
  }
  const { jobs, unreadable } = await readJobs(root, [TASK_FILE, CHECK_FILE]);
  const choice = await chooseJobs(root, jobs, here, options.job);
  const { config, toolchains } = await configFor(root, here, choice.chosen);
  const caller: Caller = { ...source, ...fromJobs(choice.chosen) };
  const checks = commandsOf(config);
  const described = describeChoice(choice, unreadable);
  if (options.print) {
    const managers = toolchains.flatMap((toolchain) => toolchain.managers ?? []);
    const inputs = root.has(CONFIG_FILE) ? {} : asInputs(config, managers);
    return { workflow: taskWorkflow({ ...caller, inputs }), advice: described, checks };
  }

  if (root.has(TASK_FILE) && !options.force) {
    throw new Error(`${TASK_FILE} exists. Use --force to replace it, or --print to see the new one.`);
  }
  const workflow = taskWorkflow(caller);
  const action = await setupAction(root, toolchains, choice.chosen);
  const files = {
    [CONFIG_FILE]: await configText(config, root),
    [TASK_FILE]: workflow,
    [CHECK_FILE]: checkWorkflow(caller),
    ...(action && { [`${SETUP_ACTION}/action.yml`]: action }),
  };
  const advice = [
    ...(await writeFiles(root, files, options.force)),
    ...listing('Checks:', checks),
    ...described,
    ...listing('Next:', nextSteps(options, caller, checks.length > 0)),
  ];
  return { workflow, advice, checks };
}
