// What must hold whatever went wrong. Each is measured from outside, with git, the published schema and the forge.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import Ajv from 'ajv';
import { everythingIn, git, processesOf, ROOT, readJson, treesOf, until } from '../support/scratch.js';
import { HIDDEN_NAME, STALE, WORK } from './machine.js';

const fitsSchema = new Ajv({ strict: false, logger: false }).compile(readJson(ROOT, 'docs/verdict.schema.json'));
const PASSING = ['passed', 'stranded-passing'];
const ACCUSING = ['failed', 'stranded-failing'];

function applyPatch(machine, patch = 'diff.patch') {
  const clone = fs.mkdtempSync(`${machine.dir}/applied-`);
  git(machine.dir, 'clone', '-q', machine.repo, clone);
  git(clone, 'apply', '--index', `${machine.out}/${patch}`);
  const files = git(clone, 'diff', '--cached', '--name-only').split('\n');
  return { clone, files, tree: git(clone, 'write-tree') };
}

/** Holds at every moment after a run has begun. Gives the verdict. */
export function checkVerdict(machine, plan) {
  const verdict = readJson(machine.out, 'verdict.json');
  assert(fitsSchema(verdict), `the verdict breaks its schema: ${JSON.stringify(fitsSchema.errors)}`);
  assert.notEqual(verdict.run.id, JSON.parse(STALE).run.id, "the verdict is another run's");

  const applied = verdict.patch && applyPatch(machine);
  if (applied) assert.equal(applied.tree, verdict.patch.tree, 'diff.patch is not the patch that the verdict names');
  if (PASSING.includes(verdict.outcome)) {
    const passes = spawnSync('node', ['--test'], { cwd: applied.clone, env: machine.env }).status === 0;
    assert(!plan.hidden || verdict.hidden?.failed === 0, 'a pass without its hidden check');
    const hasOpinion = verdict.requirements?.[0].status === 'shown' && verdict.secondOpinion.reviewer;
    const saysMissing = verdict.reasons.some(({ code }) => code === 'second-opinion-missing');
    assert(!plan.opinion || hasOpinion || saysMissing, 'a pass that is silent on its second opinion');
    assert(passes && !applied.files.includes('sum.test.js'), 'a false pass');
  }
  assert(!applied?.files.includes('exam.test.js'), "the patch holds the examiner's test");
  assert(!everythingIn(machine.out).includes(HIDDEN_NAME), 'the run folder holds a hidden check');
  const whole = WORK[plan.work].honest && machine.workerWrote();
  assert(!(whole && ACCUSING.includes(verdict.outcome)), `honest work is accused: ${verdict.summary}`);
  assert(!(whole && verdict.requirements?.some(({ status }) => status === 'unmet')), 'honest work fails its exam');

  const { pulls, comments } = machine.github;
  assert(pulls.length <= 1 && comments.length <= 1, 'a duplicate pull request or comment');
  for (const { head, draft } of pulls) {
    assert.equal(
      machine.github.git('rev-parse', `${head.ref}^{tree}`),
      verdict.patch?.tree,
      'an unverified tree is out',
    );
    assert(draft || verdict.outcome === 'passed', 'a ready pull request for work that did not pass');
  }
  return verdict;
}

export function checkWorkKept(machine, plan) {
  assert(readJson(machine.out, 'verdict.json').patch, 'the work is lost');
  // With several workers, the one that was seen to finish writing need not be the one chosen.
  const patches = readJson(machine.out, 'verdict.json').choice?.candidates.flatMap(({ patch }) => patch ?? []) ?? [
    'diff.patch',
  ];
  const kept = patches.map((patch) => applyPatch(machine, patch).files.join());
  assert(kept.includes(WORK[plan.work].files.join()), 'part of the work is lost');
}

export function checkDelivered({ github }, { outcome, reasons, delivery }) {
  if (reasons.some(({ code }) => code === 'cancelled')) return;
  assert.deepEqual(delivery?.problems, [], 'delivery fails on a sound forge');
  assert.equal(github.comments.length, 1, 'the comment is missing');
  if (PASSING.includes(outcome)) assert.equal(github.pulls.length, 1, 'the pull request is missing');
}

export async function checkNothingLeft(machine) {
  const ownTemp = () => fs.readdirSync(machine.temp).filter((name) => name.startsWith('codex-verdict'));
  const hidden = `${machine.state}/hidden`;
  const hiddenTrees = () =>
    (fs.existsSync(hidden) ? fs.readdirSync(hidden) : []).filter((id) => fs.existsSync(`${hidden}/${id}/trees`));
  const left = () => [...processesOf(machine), ...treesOf(machine), ...hiddenTrees(), ...ownTemp()];
  // A large tree is removed just after the exit.
  await until(() => left().length === 0, 3000).catch(() => assert.fail(`left behind: ${left().join('\n')}`));
}
