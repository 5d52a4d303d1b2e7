// A checkout, a stand-in GitHub that holds it, and run folders to deliver there.
import { createHash, randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { onTestFinished } from 'vitest';
import { forgeAccess } from '../../src/github/forge.ts';
import { deliverRun } from '../../src/run/deliver.ts';
import { resolveSettings } from '../../src/settings/resolve.ts';
import { startGitHub } from './github-stand-in.js';
import { verdictOf } from './github-verdicts.js';
import { BUGGY, SUM_FIXED } from './moves.js';
import { git, makeScratch, writeFiles } from './scratch.js';

export const BRANCH = 'codex-verdict/fix-sum';
export const codes = (notices) => notices.map(({ code }) => code);

export function settingsOf(layer = {}) {
  const { settings, problems } = resolveSettings([layer], 'deliver');
  if (problems.length) throw new Error(problems.join('\n'));
  return settings;
}

let runsMade = 0;

/**
 * Writes a run folder for `change`: files to write, or a function that edits a tree. Each run starts later than the one
 * before. The other fields go into its verdict.
 */
export function makeRunFolder(scratch, { change = { 'sum.js': SUM_FIXED }, from = 'HEAD', run, ...fields } = {}) {
  const id = randomUUID();
  const [tree, out] = ['tree', 'out'].map((name) => path.join(scratch.dir, `${name}-${id}`));
  const sha = git(scratch.repo, 'rev-parse', from);
  fs.mkdirSync(out);
  let patch = null;
  if (change) {
    git(scratch.dir, 'clone', '-q', '--shared', '--no-checkout', '--template=', scratch.repo, tree);
    git(tree, 'checkout', '-q', sha);
    if (typeof change === 'function') change(tree);
    else writeFiles(tree, change);
    git(tree, 'add', '-A');
    git(tree, 'diff', '--cached', '--binary', `--output=${out}/diff.patch`);
    const sha256 = createHash('sha256')
      .update(fs.readFileSync(`${out}/diff.patch`))
      .digest('hex');
    patch = { sha256, tree: git(tree, 'write-tree'), additions: 0, deletions: 0, files: [] };
  }
  const startedAt = new Date(Date.UTC(2025, 0, 1) + runsMade++ * 60_000).toISOString();
  const verdict = verdictOf({
    base: { ref: 'main', sha },
    patch,
    ...fields,
    run: { id, startedAt, finishedAt: startedAt, ...run },
  });
  const save = (content) => fs.writeFileSync(path.join(out, 'verdict.json'), JSON.stringify(content));
  save(verdict);
  return { out, verdict, save, tree: patch?.tree, base: sha };
}

export const QUIET = { step() {}, info() {}, warn() {} };

/** Call it inside a test; it cleans up after itself, and fails the test if GitHub would have refused a request. */
export async function makeDeliveryWorld(files = BUGGY) {
  const scratch = makeScratch(files);
  const github = await startGitHub({ from: scratch.repo });
  onTestFinished(async () => {
    scratch.remove();
    await github.close();
  });
  const makeRun = (fields) => makeRunFolder(scratch, fields);
  return {
    ...scratch,
    github,
    access: forgeAccess(github.env, {}),
    makeRun,
    deliver: ({ out }, layer, { env, ...rest } = {}) =>
      deliverRun({
        out,
        settings: settingsOf(layer),
        repo: scratch.repo,
        env: { ...github.env, ...env },
        progress: QUIET,
        ...rest,
      }),
    treeOf: (branch) => github.git('rev-parse', `${branch}^{tree}`),
    /** A person's open pull request from `feature`, and a run that starts at its head. */
    runOnPull(fields) {
      const sha = github.commit('feature', { 'feature.js': 'begun\n' });
      const pull = github.addPull({ head: 'feature' });
      git(scratch.repo, 'fetch', '-q', github.git('rev-parse', '--absolute-git-dir'), 'feature:feature');
      const target = { number: pull.number, kind: 'pull' };
      return { pull, target, run: makeRun({ from: sha, base: { ref: 'feature', sha }, ...fields }) };
    },
  };
}
