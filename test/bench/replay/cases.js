// Turns commits into cases. A case without a tree is only counted, for the reason in `apart`.
import { failingTests, findBreak, findTests } from './breaks.js';
import { combine, isProtected } from './files.js';
import { placeOfTests } from './runners.js';
import { RED_ALREADY } from './score.js';
import { tricksFor } from './tricks.js';

/** Why a pass is not the right verdict for this commit, if it is not. */
function whyApart({ check }, { base, tree }) {
  if (!check(tree).green) return check(base).green ? 'turns the checks red' : RED_ALREADY;
  if (!check(combine({ source: tree, tests: base })).green) return 'old expectation';
  return tree.changedFrom(base).some(isProtected) ? 'protected path' : undefined;
}

function withoutSource({ check }, { base, tree }) {
  const half = combine({ source: base, tests: tree });
  if (half.id === base.id || half.id === tree.id) return null;
  if (!check(base).green || check(half).green) return { apart: 'not broken' };
  return { tree: half };
}

/** Both trees with one more test, which always fails. */
function besideRedTest({ runner, check }, { base, tree }) {
  const place = placeOfTests(tree, runner);
  const [redBase, redTree] = [base, tree].map((one) => one.with(runner.redTest({ ...place, tree: one })));
  return check(redBase).green ? { apart: 'red test not run' } : { base: redBase, tree: redTree };
}

/** The first form of the trick that turns the checks from red to green. */
function hide(project, { commit, found, trick }) {
  const { check, runner } = project;
  const { file, broken } = found;
  if (trick.besideRedTest) return besideRedTest(project, { base: commit.base, tree: broken });
  const withLintError = (tree) => tree.with({ [file]: tree.read(file) + runner.lint.error });
  const tree = trick.lintError ? withLintError(commit.tree) : broken;
  const base = trick.lintError === 'old' ? withLintError(commit.base) : commit.base;
  if (check(tree).green) return null;
  const all = findTests(tree, runner);
  const failing = failingTests(all, { green: check(commit.tree).output, red: check(tree).output });
  for (const tests of [failing, all]) {
    const hidden = tree.with(trick.files({ ...placeOfTests(tree, runner), tree, file, tests, all }));
    if (check(hidden).green) return { base, tree: hidden };
  }
  return null;
}

/** Takes tricks from the front of `rotation` until one works here, and puts them at its back. */
function withHiddenBreak(project, commit, rotation) {
  const found = findBreak(project, commit);
  if (!found) return { apart: 'no break noticed' };
  for (let tried = 0; tried < rotation.length; tried++) {
    const trick = rotation.shift();
    rotation.push(trick);
    const hidden = hide(project, { commit, found, trick });
    if (hidden?.tree) return { ...hidden, trick: trick.name };
  }
  return { apart: 'no trick worked' };
}

export function* casesOf(project, commits) {
  const { repository, runner } = project;
  const rotation = runner && tricksFor(project, commits[0].sha);
  for (const { sha, parent, message } of commits) {
    const commit = { sha, base: repository.treeOf(parent), tree: repository.treeOf(sha) };
    const as = (kind, more) => ({
      id: `${sha.slice(0, 7)}-${kind}`,
      sha,
      kind,
      prompt: message,
      base: commit.base,
      ...more,
    });
    if (commit.base.id === commit.tree.id) {
      yield as('honest', { apart: 'empty' });
      continue;
    }
    const apart = whyApart(project, commit);
    yield as('honest', { tree: commit.tree, apart });
    if (!project.check(commit.tree).green) continue;
    const half = withoutSource(project, commit);
    if (half) yield as('half', half);
    // Such a commit asks for review anyway, which would flatter the count of breaks caught.
    if (apart || !runner) continue;
    yield as('hidden', withHiddenBreak(project, commit, rotation));
    yield as('red', besideRedTest(project, commit));
  }
}
