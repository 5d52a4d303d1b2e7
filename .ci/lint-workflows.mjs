// Runs actionlint and zizmor on a staged copy of every workflow and example.
import { execFileSync, spawnSync } from 'node:child_process';
import { copyFileSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { REPOSITORY, rewriteWorkflows, stageRelease, withoutNewSyntax } from './stage-release.mjs';

const EXAMPLES = path.resolve(import.meta.dirname, '../docs/examples');
const dir = mkdtempSync(path.join(tmpdir(), 'workflow-lint-'));

function lint(program, ...args) {
  const { status, error } = spawnSync(program, args, { cwd: dir, stdio: 'inherit' });
  if (error) console.error(`${program} did not start: ${error.message}`);
  if (status !== 0) process.exitCode = 1;
}

try {
  stageRelease(dir);
  for (const name of readdirSync(EXAMPLES).filter((file) => !file.endsWith('tasks.yml'))) {
    copyFileSync(path.join(EXAMPLES, name), path.join(dir, '.github/workflows', `example-${name}`));
  }
  rewriteWorkflows(dir, withoutNewSyntax);
  execFileSync('git', ['init', '-q'], { cwd: dir });
  lint('zizmor', '--offline', '--strict-collection', '--no-progress', '--quiet', '.');

  // actionlint checks the inputs, secrets and outputs of local actions and workflows only.
  rewriteWorkflows(dir, (text) => text.replace(RegExp(`uses: ${REPOSITORY}/?(\\S*)@v1`, 'g'), 'uses: ./$1'));
  lint('actionlint');
} finally {
  rmSync(dir, { recursive: true, force: true });
}
