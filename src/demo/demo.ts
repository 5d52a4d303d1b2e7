import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { PINNED_VERSION } from '../codex/install.ts';
import type { RunRequest, RunResult } from '../run/request.ts';
import { runTask } from '../run/run.ts';
import { newRunId } from '../state/registry.ts';
import { runGit } from '../system/git.ts';
import { removeTree } from '../system/remove.ts';
import { cacheDir } from '../system/state-dirs.ts';
import { type DemoCase, FILES } from './cases.ts';
import { byRole, startScriptedModel } from './scripted-model.ts';

async function makeRepository(repo: string): Promise<void> {
  mkdirSync(repo, { recursive: true });
  for (const [name, content] of Object.entries(FILES)) writeFileSync(path.join(repo, name), content);
  const config = { 'user.name': 'demo', 'user.email': 'demo@codex-verdict.invalid' };
  const git = (...args: string[]) => runGit(args, { cwd: repo, config });
  await git('init', '--initial-branch=main');
  await git('add', '.');
  await git('commit', '--message=Add the cart');
}

/** The whole job on a throwaway repository, with the real Codex and a scripted model. */
export async function runDemo(
  demo: DemoCase,
  request: Pick<RunRequest, 'env' | 'signal' | 'progress' | 'out'>,
): Promise<RunResult> {
  const repo = path.join(cacheDir(request.env), `demo-${newRunId()}`);
  const model = await startScriptedModel(byRole(demo.scripts));
  const settings = {
    ...demo.settings,
    verify: 'node --test',
    publish: 'none',
    'responses-api-endpoint': model.endpoint,
    'openai-api-key': 'sk-demo-not-a-real-key',
    // The script speaks the tool dialect of the pinned version's default model.
    'codex-version': PINNED_VERSION,
  };
  try {
    await makeRepository(repo);
    return await runTask({ ...request, stage: 'all', repo, layers: [settings] });
  } finally {
    await Promise.all([model.close(), removeTree(repo)]);
  }
}
