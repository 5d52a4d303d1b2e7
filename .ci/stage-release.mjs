import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';

const ROOT = path.resolve(import.meta.dirname, '..');

/** How the examples name this repository. */
export const REPOSITORY = 'OWNER/codex-verdict';

export function rewriteWorkflows(dir, rewrite) {
  const workflows = path.join(dir, '.github/workflows');
  for (const file of readdirSync(workflows).map((name) => path.join(workflows, name))) {
    writeFileSync(file, rewrite(readFileSync(file, 'utf8')));
  }
}

/** act, actionlint and zizmor know neither `uses: $/` nor `cache-mode`. */
export const withoutNewSyntax = (text) =>
  text.replace(/uses: \$\/(\S+)/g, `uses: ${REPOSITORY}/$1@v1`).replace(/^ *cache-mode: .*\n/gm, '');

/** Copies what a runner needs of this repository. */
export function stageRelease(dir) {
  for (const part of ['action.yml', 'package.json', 'dist', '.github']) {
    cpSync(path.join(ROOT, part), path.join(dir, part), { recursive: true });
  }
  rewriteWorkflows(dir, withoutNewSyntax);
}
