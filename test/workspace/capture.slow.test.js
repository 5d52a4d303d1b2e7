import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { BUGGY, DONE, FIX } from '../support/moves.js';
import { git, makeRepo, writeFiles } from '../support/scratch.js';
import { lacks } from '../support/tools.js';
import { makeWorld } from '../support/world.js';

const FILES = {
  '.gitignore': 'ignored/\n',
  'a.txt': 'one\ntwo\nthree\nfour\nfive\nsix\n',
  'dir/b.txt': 'b\n',
  'c.txt': 'c\n',
};

async function capture(world, command, settings = {}) {
  const result = await world.run({ 'worker-command': command, verify: 'true', ...settings });
  if (!result.verdict.patch) return result;
  const applied = world.applyPatch(result.verdict);
  expect(applied.tree).toBe(result.verdict.patch.tree);
  return { ...result, dir: applied.dir, read: (file) => fs.readFileSync(`${applied.dir}/${file}`, 'latin1') };
}

test('bytes, modes, links, renames and odd names survive', async () => {
  const world = await makeWorld(FILES);
  const { verdict, read, dir } = await capture(
    world,
    String.raw`printf '\0\377' > bin; printf 'caf\351\r\n' > latin1; : > empty; chmod +x c.txt; ln -s c.txt link; mv a.txt moved.txt; rm dir/b.txt
      for name in 'é ü' '-rf' '"q"' ':(glob)*' $'new\nline' $'not\xffutf8'; do echo x > "./$name"; done`,
  );
  expect(verdict.outcome).toBe('passed');
  expect(verdict.patch.files).toHaveLength(13);
  expect(verdict.patch.files).toContainEqual(
    expect.objectContaining({ path: 'moved.txt', status: 'renamed', from: 'a.txt' }),
  );
  expect([read('bin'), read('latin1'), read('new\nline')]).toEqual(['\0\xff', 'caf\xe9\r\n', 'x\n']);
  expect([fs.readlinkSync(`${dir}/link`), fs.statSync(`${dir}/c.txt`).mode & 0o100]).toEqual(['c.txt', 0o100]);
  expect(verdict.patch.sha256).toBe(
    createHash('sha256')
      .update(fs.readFileSync(`${world.out}/diff.patch`))
      .digest('hex'),
  );
});

test.each([
  ['a file that became a folder', 'rm c.txt; mkdir c.txt; echo other > c.txt/d', ['c.txt', 'c.txt/d']],
  [
    'a folder that became a link',
    'rm -r dir; mkdir real; echo other > real/b.txt; ln -s real dir',
    ['dir', 'dir/b.txt', 'real/b.txt'],
  ],
  ['an edit of the same size and time', 'touch -r c.txt ../t; echo d > c.txt; touch -r ../t c.txt', ['c.txt']],
  ['commits and what came after', 'echo 1 > x; git add x; git commit -qm x; echo 2 > y', ['x', 'y']],
  [
    'an ignored file that was committed',
    'mkdir ignored; echo 1 > ignored/x; echo 2 > ignored/y; git add -f ignored/x; git commit -qm x',
    ['ignored/x'],
  ],
  [
    'a branch that the worker left again',
    'git switch -qc work; echo 1 > x; git add x; git commit -qm x; git switch -q main',
    ['x'],
  ],
  ['a stash with new files', 'touch x; echo d > c.txt; git stash -qu', ['c.txt', 'x']],
  ['a stash', 'echo d > c.txt; git stash -q', ['c.txt']],
  [
    'edits hidden in the index',
    'git update-index --assume-unchanged c.txt; git update-index --skip-worktree a.txt; echo d | tee a.txt > c.txt',
    ['a.txt', 'c.txt'],
  ],
  [
    'a file hidden by excludes',
    'echo x >> "$(git rev-parse --git-path info/exclude)"; mkdir -p ~/.config/git; echo y > ~/.config/git/ignore; touch x y',
    ['x', 'y'],
  ],
  ['a worktree whose .git is gone', 'rm -r "$(git rev-parse --git-common-dir)" .git; echo d > c.txt', ['c.txt']],
  ['a stale index lock', 'touch "$(git rev-parse --git-path index.lock)"; echo d > c.txt', ['c.txt']],
  [
    'an attribute that no file fits',
    'echo "* working-tree-encoding=UTF-16" > .gitattributes; echo x > x',
    ['.gitattributes', 'x'],
  ],
])('%s', async (_, command, paths) => {
  const world = await makeWorld(FILES);
  expect(await capture(world, command)).toMatchObject({ outcome: 'passed', paths });
});

test("no configuration of the worker's or the user's runs or changes the patch", async () => {
  const world = await makeWorld(FILES);
  const trap = `touch ${world.dir}/ran; cat`;
  const config = `[core]\nfsmonitor = "${trap}"\nautocrlf = true\n[filter "f"]\nclean = "${trap}"\nsmudge = "${trap}"\n[diff]\nexternal = "${trap}"\nnoprefix = true\n[diff "f"]\ntextconv = "${trap}"\n[color]\nui = always\n`;
  writeFiles(world.env.HOME, { '.gitconfig': config });
  fs.appendFileSync(`${world.repo}/.git/config`, config);
  Object.assign(world.env, { GIT_EXTERNAL_DIFF: trap, GIT_DIR: '/nowhere' });
  const { outcome, read } = await capture(
    world,
    `cat ~/.gitconfig >> ../repository.git/config; echo '* filter=f diff=f' > .gitattributes; printf 'd\\r\\n' > c.txt`,
  );
  expect([outcome, read('c.txt'), fs.existsSync(`${world.dir}/ran`)]).toEqual(['passed', 'd\r\n', false]);
});

test("what setup changed is not the worker's", async () => {
  const world = await makeWorld(FILES);
  const setup = 'sed -i.bak s/one/setup/ a.txt; echo setup > c.txt; mkdir ignored; touch ignored/dependency';
  const { paths, read } = await capture(world, 'perl -pi -e s/six/worker/ a.txt; : > .gitignore', { setup });
  expect(paths).toEqual(['.gitignore', 'a.txt']);
  expect(read('a.txt')).toBe('one\ntwo\nthree\nfour\nfive\nworker\n');
  expect((await capture(world, 'true', { setup })).outcome).toBe('no-changes');
});

test('line-ending rules give a one-line patch, and a base that breaks its own rules gives none', async () => {
  const world = await makeWorld({ 'stale.txt': 'x\r\n', 'run.bat': 'a\nb\n' });
  writeFiles(world.repo, { '.gitattributes': '*.txt text\n*.bat eol=crlf\n' });
  git(world.repo, 'add', '.gitattributes');
  git(world.repo, 'commit', '-qm', 'rules');
  const { verdict } = await capture(world, String.raw`printf 'c\r\n' >> run.bat`);
  expect(verdict.patch.files).toEqual([{ path: 'run.bat', status: 'modified', additions: 1, deletions: 0 }]);
});

test('litter is left out and listed', async () => {
  const world = await makeWorld(FILES);
  const { paths, verdict } = await capture(world, 'mkdir .tool; touch .tool/state x', { 'exclude-paths': '.tool' });
  expect([paths, verdict.excluded]).toEqual([['x'], ['.tool/state']]);
});

test.each([
  ['a stash beside other work', 'echo d > c.txt; git stash -q; touch x', ['x']],
  ['a nested repository', 'git init -q sub; echo x > sub/x', ['sub/x']],
  ['a file that became a pipe', 'rm c.txt; mkfifo c.txt; touch x', ['x']],
  ['a name that git refuses', 'mkdir GIT~1; touch GIT~1/x x', ['x']],
  ['a deleted worktree that had commits', 'touch x; git add x; git commit -qm x; rm -r "$PWD"', ['x']],
])('%s is never dropped silently', async (_, command, paths) => {
  const world = await makeWorld(FILES);
  expect(await capture(world, command)).toMatchObject({ outcome: 'needs-review', codes: ['patch-incomplete'], paths });
});

test('a file over the limit is kept beside a patch of the rest', async () => {
  const world = await makeWorld(FILES);
  const { verdict, codes, paths } = await capture(
    world,
    `touch x; node -e "fs.writeFileSync('huge', ''); fs.truncateSync('huge', 2 ** 30)"`,
  );
  expect([codes, paths]).toEqual([['patch-incomplete'], ['x']]);
  expect(fs.statSync(`${world.state}/kept/${verdict.run.id}/huge`).size).toBe(2 ** 30);
});

test('a git error or a deleted worktree is an error, not an empty patch, and recover can try again', async () => {
  const world = await makeWorld(FILES);
  expect(await capture(world, 'touch x; rm -r "$PWD"')).toMatchObject({ outcome: 'error', codes: ['internal'] });
  expect(await capture(world, 'touch x; mv ../../store.git/HEAD "$SCRATCH"')).toMatchObject({
    outcome: 'error',
    codes: ['internal'],
  });
  const kept = fs
    .readdirSync(`${world.state}/trees`)
    .find((id) => fs.existsSync(`${world.state}/trees/${id}/worker/tree/x`));
  fs.renameSync(`${world.dir}/HEAD`, `${world.state}/trees/${kept}/store.git/HEAD`);
  expect((await world.result(world.cli(['recover']))).paths).toEqual(['x']);
});

test('a shallow, detached checkout works, and has history as far as it goes', async () => {
  const world = await makeWorld(FILES);
  git(world.repo, 'commit', '--allow-empty', '-qm', 'second');
  git(world.dir, 'clone', '-q', '--depth=1', `file://${world.repo}`, 'shallow');
  git(`${world.dir}/shallow`, 'checkout', '-q', '--detach');
  const { verdict, read } = await capture(world, 'git log --format=%s > log', {
    repo: `${world.dir}/shallow`,
    verify: 'git log',
  });
  expect([verdict.outcome, verdict.base.ref, read('log')]).toEqual(['passed', null, 'second\n']);
});

test("submodules come from the caller's checkout, and edits inside one are saved", async () => {
  const world = await makeWorld(FILES);
  makeRepo(`${world.dir}/library`, { 'lib.txt': 'lib\n' });
  git(world.repo, '-c', 'protocol.file.allow=always', 'submodule', 'add', '-q', `${world.dir}/library`, 'vendor/lib');
  git(world.repo, 'commit', '-qm', 'submodule');
  fs.rmSync(`${world.dir}/library`, { recursive: true });
  const verify = 'grep -qx lib vendor/lib/lib.txt';
  expect(await capture(world, 'cp vendor/lib/lib.txt x', { verify })).toMatchObject({
    outcome: 'passed',
    paths: ['x'],
  });

  for (const more of ['', '; git -C vendor/lib commit -qam edit']) {
    const edited = await capture(world, `touch x; echo edited > vendor/lib/lib.txt${more}`, { verify });
    expect(edited).toMatchObject({ outcome: 'needs-review', codes: ['patch-incomplete'], paths: ['x'] });
    expect(fs.readFileSync(`${world.out}/${edited.verdict.saved[0]}`, 'utf8')).toContain('+edited');
  }
});

test.skipIf(lacks('git-lfs'))(
  "LFS content comes from the caller's checkout, and a change to it is flagged",
  async () => {
    const world = await makeWorld(FILES);
    git(world.repo, 'lfs', 'install', '--local');
    git(world.repo, 'lfs', 'track', '*.dat');
    writeFiles(world.repo, { 'model.dat': 'weights\n' });
    git(world.repo, 'add', '-A');
    git(world.repo, 'commit', '-qm', 'lfs');
    expect(git(world.repo, 'show', 'HEAD:model.dat')).toContain('git-lfs');
    const verify = 'grep -q weights model.dat && test -z "$(git status --porcelain)"';
    const used = await capture(world, 'cp model.dat x', { verify });
    expect([used.outcome, used.codes, used.paths, used.read('x')]).toEqual(['passed', [], ['x'], 'weights\n']);
    const changed = await capture(world, 'echo more >> model.dat', { verify });
    expect([changed.codes, changed.read('model.dat')]).toEqual([['patch-incomplete'], 'weights\nmore\n']);
    expect((await world.result(world.cli(['judge', '--out', world.out, '--verify', verify]))).outcome).toBe(
      'no-changes',
    );
  },
);

test('a commit that the worker undid stays undone', async () => {
  const world = await makeWorld(FILES);
  const { outcome } = await capture(world, 'echo d > c.txt; git commit -qam try; git checkout -q HEAD~ -- .');
  expect(outcome).toBe('no-changes');
});

test('what the baseline wrote reaches neither the worker nor the patch', async () => {
  const world = await makeWorld({ ...BUGGY, 'note.txt': 'old' }, [
    { shell: 'cat note.txt generated/* > seen' },
    FIX,
    DONE,
  ]);
  const { verdict, paths, codes } = await world.run({
    verify: 'grep old note.txt; printf new > note.txt; mkdir generated; echo x > generated/x; node --test',
  });
  expect([paths, codes]).toEqual([['seen', 'sum.js'], ['checks-changed-files']]);
  expect(fs.readFileSync(`${world.applyPatch(verdict).dir}/seen`, 'utf8')).toBe('old');
});

test('an ignored file that the checks make too is build output', async () => {
  const world = await makeWorld(FILES);
  const build = 'mkdir -p ignored; echo made > ignored/made.js';
  const { codes, verdict } = await capture(world, `${build}; echo mine > ignored/mine.js; touch x`, { verify: build });
  expect(codes).toEqual(['patch-incomplete']);
  expect(verdict.reasons[0].message).toContain('saved/ignored/mine.js');
  expect(verdict.reasons[0].message).not.toContain('made.js');
});
