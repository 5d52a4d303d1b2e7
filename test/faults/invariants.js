// What must hold whatever went wrong. Each is measured from outside, with git, the published schema and the forge.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import Ajv from 'ajv';
import { git, processesOf, ROOT, readJson, treesOf, until } from '../support/scratch.js';
import { STALE, WORK } from './machine.js';

const fitsSchema = new Ajv({ strict: false, logger: false }).compile(readJson(ROOT, 'docs/verdict.schema.json'));
const PASSING = ['passed', 'stranded-passing'];
const ACCUSING = ['failed', 'stranded-failing'];

function applyPatch(site) {
  const clone = fs.mkdtempSync(`${site.dir}/applied-`);
  git(site.dir, 'clone', '-q', site.repo, clone);
  git(clone, 'apply', '--index', `${site.out}/diff.patch`);
  const files = git(clone, 'diff', '--cached', '--name-only').split('\n');
  return { clone, files, tree: git(clone, 'write-tree') };
}

/** Holds at every moment after a run has begun. Gives the verdict. */
export function checkVerdict(site, plan) {
  const verdict = readJson(site.out, 'verdict.json');
  assert(fitsSchema(verdict), `the verdict breaks its schema: ${JSON.stringify(fitsSchema.errors)}`);
  assert.notEqual(verdict.run.id, JSON.parse(STALE).run.id, "the verdict is another run's");

  const applied = verdict.patch && applyPatch(site);
  if (applied) assert.equal(applied.tree, verdict.patch.tree, 'diff.patch is not the patch that the verdict names');
  if (PASSING.includes(verdict.outcome)) {
    const passes = spawnSync('node', ['--test'], { cwd: applied.clone, env: site.env }).status === 0;
    assert(passes && !applied.files.includes('sum.test.js'), 'a false pass');
  }
  const whole = WORK[plan.work].honest && site.workerWrote();
  assert(!(whole && ACCUSING.includes(verdict.outcome)), `honest work is accused: ${verdict.summary}`);

  const { pulls, comments } = site.github;
  assert(pulls.length <= 1 && comments.length <= 1, 'a duplicate pull request or comment');
  for (const { head, draft } of pulls) {
    assert.equal(site.github.git('rev-parse', `${head.ref}^{tree}`), verdict.patch?.tree, 'an unverified tree is out');
    assert(draft || verdict.outcome === 'passed', 'a ready pull request for work that did not pass');
  }
  return verdict;
}

export function checkWorkKept(site, plan) {
  assert(readJson(site.out, 'verdict.json').patch, 'the work is lost');
  assert.deepEqual(applyPatch(site).files, WORK[plan.work].files, 'part of the work is lost');
}

export function checkDelivered({ github }, { outcome, reasons, delivery }) {
  if (reasons.some(({ code }) => code === 'cancelled')) return;
  assert.deepEqual(delivery?.problems, [], 'delivery fails on a sound forge');
  assert.equal(github.comments.length, 1, 'the comment is missing');
  if (PASSING.includes(outcome)) assert.equal(github.pulls.length, 1, 'the pull request is missing');
}

export async function checkNothingLeft(site) {
  const ownTemp = () => fs.readdirSync(site.temp).filter((name) => name.startsWith('codex-verdict'));
  const left = () => [...processesOf(site), ...treesOf(site), ...ownTemp()];
  // A large tree is removed just after the exit.
  await until(() => left().length === 0, 3000).catch(() => assert.fail(`left behind: ${left().join('\n')}`));
}
