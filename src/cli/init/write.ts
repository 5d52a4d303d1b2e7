import { existsSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import path from 'node:path';
import { stringify } from 'yaml';
import { folder } from '../../settings/kinds.ts';
import { writeAtomically } from '../../system/files.ts';
import { openSource } from '../../workspace/source.ts';
import { readCi } from './ci.ts';
import { type Config, settingsFor } from './config.ts';
import { Project } from './project.ts';
import { setupAction } from './setup-action.ts';
import { suggest } from './suggest.ts';
import { callerWorkflow } from './workflow.ts';

export interface InitOptions {
  repo?: string;
  /** `owner/repository@ref`. */
  from?: string;
  workingDirectory?: string;
  force?: boolean;
  /** Give back a workflow that stands alone, and write nothing. */
  print?: boolean;
}

const WORKFLOW_FILE = '.github/workflows/codex-task.yml';
const CONFIG_FILE = '.github/codex-verdict.yml';
const ACTION_FILE = '.github/actions/codex-verdict-setup/action.yml';
const PLACEHOLDER = 'OWNER/codex-verdict';

function sourceOf(from: string): { repository: string; ref: string } {
  const [, owner, name = 'codex-verdict', ref = 'v1'] = /^([\w-]+)(?:\/([\w.-]+))?(?:@(\w[\w./-]*))?$/.exec(from) ?? [];
  if (!owner) throw new Error(`--from "${from}" must be OWNER, OWNER/REPOSITORY or OWNER/REPOSITORY@REF.`);
  return { repository: `${owner}/${name}`, ref };
}

function configText(settings: Config): string {
  const given = Object.keys(settings).length > 0 ? stringify(settings, { lineWidth: 0 }) : '';
  const reminder = '# Without checks every result is unverified. Add one a line:\n# verify:\n#   - make test\n';
  return `# Settings for every codex-verdict run in this repository. Flags and inputs override them.\n${given}${settings.verify ? '' : reminder}`;
}

const listing = (heading: string, items: string[]): string[] =>
  items.length > 0 ? [heading, ...items.map((item) => `  ${item}`)] : [];

function nextSteps(options: InitOptions, hasChecks: boolean): string[] {
  return [
    ...(options.from ? [] : [`Replace OWNER in ${WORKFLOW_FILE} with the account that hosts codex-verdict.`]),
    hasChecks
      ? `Check that ${CONFIG_FILE} says what your CI runs.`
      : `Fill in verify in ${CONFIG_FILE}: no checks were found.`,
    'Try it here: codex-verdict doctor, then codex-verdict run --prompt "...".',
    'Add the repository secret OPENAI_API_KEY.',
    'Under Settings > Actions > General, allow GitHub Actions to create pull requests.',
    'Commit the files to the default branch. Then label an issue "codex", comment /codex, or use the Actions tab.',
  ].map((step, index) => `${index + 1}. ${step}`);
}

/** Gives the workflow and what to tell the user. Throws an Error with a remedy, having written nothing. */
export async function initWorkflow(options: InitOptions): Promise<{ workflow: string; advice: string[] }> {
  const source = sourceOf(options.from ?? PLACEHOLDER);
  const workingDirectory = folder.read(options.workingDirectory ?? '.');
  const root = new Project((await openSource(options.repo ?? '.')).root);
  const dir = path.join(root.dir, workingDirectory);
  if (!existsSync(dir)) throw new Error(`${dir} does not exist. --working-directory starts at the repository's root.`);
  const [suggestions, ci] = await Promise.all([suggest(new Project(dir)), readCi(root, workingDirectory)]);
  const { settings, unused } = settingsFor(suggestions, ci, workingDirectory);
  const left = listing('Not carried over from your CI:', [
    ...ci.left,
    ...unused.map((command) => `the command ${command}`),
  ]);
  const caller = { ...source, ci: ci.workflows };
  if (options.print) {
    // Printed alone, it has neither the config file nor the setup action beside it.
    const managers = suggestions.flatMap((suggestion) => suggestion.managers ?? []);
    const inputs = root.has(CONFIG_FILE) ? {} : { ...(managers.length > 0 && { 'setup-once': managers }), ...settings };
    return { workflow: callerWorkflow({ ...caller, inputs }), advice: left };
  }

  if (root.has(WORKFLOW_FILE) && !options.force) {
    throw new Error(`${WORKFLOW_FILE} exists. Use --force to replace it, or --print to see the new one.`);
  }
  const workflow = callerWorkflow(caller);
  const action = await setupAction(root, workingDirectory, suggestions, ci);
  const files = {
    [CONFIG_FILE]: configText(settings),
    [WORKFLOW_FILE]: workflow,
    ...(action && { [ACTION_FILE]: action }),
  };
  const advice: string[] = [];
  for (const [name, text] of Object.entries(files)) {
    const file = path.join(root.dir, name);
    if (!options.force && root.has(name, name.replace('action.yml', 'action.yaml'))) {
      advice.push(`Kept your ${name}. --force replaces it.`);
      continue;
    }
    await mkdir(path.dirname(file), { recursive: true });
    writeAtomically(file, text);
    advice.push(`Wrote ${name}.`);
  }
  const checks = [settings.verify ?? []].flat();
  advice.push(
    ...listing('Suggested checks:', checks),
    ...left,
    ...listing('Next:', nextSteps(options, checks.length > 0)),
  );
  return { workflow, advice };
}
