// The git layer on a real repository, without a run around it.
import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { onTestFinished } from 'vitest';
import { Redactor } from '../../src/system/redactor.ts';
import { captureCheckout } from '../../src/workspace/capture/caller-checkout.ts';
import { captureWork } from '../../src/workspace/capture/capture.ts';
import { recordStartingPoint } from '../../src/workspace/capture/starting-point.ts';
import { checkOut } from '../../src/workspace/checkout.ts';
import { openSource } from '../../src/workspace/source.ts';
import { Store } from '../../src/workspace/store.ts';
import { Tree } from '../../src/workspace/tree.ts';
import { makeScratch } from '../support/scratch.js';

const SETTINGS = { excludePaths: [], expectFiles: [], workingDirectory: '.' };
const IDENTITY = { GIT_AUTHOR_NAME: 't', GIT_COMMITTER_NAME: 't', EMAIL: 't@example.invalid' };

export function makeBench(files) {
  const scratch = makeScratch(files);
  onTestFinished(scratch.remove);
  const at = (name) => path.join(scratch.dir, name);
  const env = { ...scratch.env, ...IDENTITY, EDITOR: 'vi', GIT_PAGER: 'cat', GIT_SSH_COMMAND: 'ssh' };
  const sh = (script, cwd = scratch.repo) =>
    execFileSync('bash', ['--norc', '-ec', script], { cwd, env, encoding: 'utf8', stdio: 'pipe' });
  const keeping = {
    out: scratch.out,
    patchFile: at('out/diff.patch'),
    keptDir: at('kept'),
    redactor: new Redactor([]),
  };
  const summary = ({ capture }) => ({ ...capture, paths: capture.patch?.files.map((file) => file.path) ?? [] });

  async function open(repo = scratch.repo) {
    const store = await Store.create(await openSource(repo), at('store.git'));
    return { store, base: (await store.pin('HEAD')).sha };
  }
  async function worktree({ store, base }, name = 'worker') {
    const [tree, repository] = [new Tree(store, at(`${name}/tree`), name), at(`${name}/repository.git`)];
    await checkOut(tree, { commit: base, repository });
    return { tree, repository, base };
  }
  return {
    ...scratch,
    ...{ at, sh, open, worktree },
    /** Runs `script` as a worker would, and captures its tree. */
    async work(script, { setup = '', opened, name, ...request } = {}) {
      const made = await worktree(opened ?? (await open()), name);
      sh(setup, made.tree.dir);
      const start = await recordStartingPoint(made.tree, made.base, { ...SETTINGS, setupRan: setup !== '' });
      sh(script, made.tree.dir);
      return summary(await captureWork({ ...keeping, ...made, start, settings: SETTINGS, ...request }));
    },
    async judge({ repo, ...settings } = {}) {
      const context = { ...keeping, ...(await open(repo)), env, settings: { ...SETTINGS, ...settings } };
      return summary(await captureCheckout(context, { ...keeping, ours: [] }));
    },
  };
}
