import { existsSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import path from 'node:path';
import { folder } from '../../settings/kinds.ts';
import { writeAtomically } from '../../system/files.ts';
import { openSource } from '../../workspace/source.ts';
import { Project } from './project.ts';
import { suggest } from './suggest.ts';
import { callerWorkflow } from './workflow.ts';

export interface InitOptions {
  repo?: string;
  /** `owner/repository@ref`. */
  from?: string;
  workingDirectory?: string;
  force?: boolean;
  /** Give the workflow back and write nothing. */
  print?: boolean;
}

const WORKFLOW_FILE = '.github/workflows/codex-task.yml';
const PLACEHOLDER = 'OWNER/codex-verdict';

function sourceOf(from: string): { repository: string; ref: string } {
  const [, owner, name = 'codex-verdict', ref = 'v1'] = /^([\w-]+)(?:\/([\w.-]+))?(?:@(\w[\w./-]*))?$/.exec(from) ?? [];
  if (!owner) throw new Error(`--from "${from}" must be OWNER, OWNER/REPOSITORY or OWNER/REPOSITORY@REF.`);
  return { repository: `${owner}/${name}`, ref };
}

/** Gives the workflow and what to tell the user. Throws an Error with a remedy, having written nothing. */
export async function initWorkflow(options: InitOptions): Promise<{ workflow: string; advice: string[] }> {
  const source = sourceOf(options.from ?? PLACEHOLDER);
  const workingDirectory = folder.read(options.workingDirectory ?? '.');
  const { root } = await openSource(options.repo ?? '.');
  const [dir, file] = [path.join(root, workingDirectory), path.join(root, WORKFLOW_FILE)];
  if (!existsSync(dir)) throw new Error(`${dir} does not exist. --working-directory starts at the repository's root.`);
  const suggestions = await suggest(new Project(dir));
  const workflow = callerWorkflow({ ...source, workingDirectory }, suggestions);
  if (options.print) return { workflow, advice: [] };

  if (existsSync(file) && !options.force) {
    throw new Error(`${WORKFLOW_FILE} exists. Use --force to replace it, or --print to see the new one.`);
  }
  await mkdir(path.dirname(file), { recursive: true });
  writeAtomically(file, workflow);
  const hasChecks = suggestions.some(({ verify }) => verify.length);
  const steps = [
    options.from
      ? ''
      : `Replace OWNER with the account that hosts codex-verdict, or run init again with --from and --force.`,
    hasChecks ? 'Check that setup and verify are what your CI runs.' : 'Fill in verify: no checks were found.',
    'Add the repository secret OPENAI_API_KEY.',
    'Under Settings > Actions > General, allow GitHub Actions to create pull requests.',
    'Commit the file to the default branch, then run "Codex task" from the Actions tab.',
  ].filter(Boolean);
  const tools = suggestions.length ? ` for ${suggestions.map(({ tool }) => tool).join(', ')}` : '';
  return {
    workflow,
    advice: [`Wrote ${WORKFLOW_FILE}${tools}. Next:`, ...steps.map((step, n) => `  ${n + 1}. ${step}`)],
  };
}
