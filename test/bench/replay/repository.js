// A private clone of the project, in which every variant is a git tree.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

const FIXED_COMMITS = Object.fromEntries(
  ['AUTHOR', 'COMMITTER'].flatMap((role) => [
    [`GIT_${role}_NAME`, 'replay'],
    [`GIT_${role}_EMAIL`, 'replay@example.invalid'],
    [`GIT_${role}_DATE`, '2020-01-01T00:00:00Z'],
  ]),
);

export class Repository {
  #texts = new Map();

  constructor(source, dir) {
    Object.assign(this, { source, dir });
    if (fs.existsSync(path.join(dir, '.git'))) return;
    fs.mkdirSync(dir, { recursive: true });
    this.git(['clone', '-q', '--shared', '--no-checkout', source, '.']);
  }

  git(args, { input, env, encoding = 'utf8' } = {}) {
    return execFileSync('git', ['-c', 'gc.auto=0', ...args], {
      cwd: this.dir,
      input,
      encoding,
      stdio: 'pipe',
      maxBuffer: 2 ** 28,
      env: { ...process.env, GIT_CONFIG_GLOBAL: '/dev/null', ...FIXED_COMMITS, ...env },
    });
  }

  /** Oldest first. A merge counts as one commit, against its first parent. */
  history(head, count) {
    const log = ['-C', this.source, 'log', '-z', '--first-parent', `-${count}`, '--format=%H %P%n%B', head, '--'];
    const commits = this.git(log)
      .split('\0')
      .map((entry) => {
        const [ids, ...message] = entry.split('\n');
        const [sha, parent] = ids.split(' ');
        return { sha, parent, message: message.join('\n').trim() };
      });
    return commits.filter(({ parent }) => parent).reverse();
  }

  treeOf(commit) {
    const rows = this.git(['ls-tree', '-rz', commit]).split('\0').filter(Boolean);
    return new Tree(this, new Map(rows.map((row) => row.split(/\t(.*)/s, 2).reverse())));
  }

  text(entry) {
    if (!this.#texts.has(entry)) this.#texts.set(entry, this.git(['cat-file', 'blob', entry.split(' ')[2]]));
    return this.#texts.get(entry);
  }

  commit(tree) {
    return this.git(['commit-tree', '-m', 'base', tree.id]).trim();
  }

  /** Leaves the clone holding exactly this tree. */
  checkOut(tree) {
    this.git(['checkout', '-qf', '-B', 'replay', this.commit(tree)]);
    this.git(['clean', '-qffdx']);
  }
}

class Tree {
  #id;

  /** `entries` maps each path to its "mode type id". */
  constructor(repository, entries) {
    Object.assign(this, { repository, entries, paths: [...entries.keys()].sort() });
  }

  get id() {
    if (this.#id) return this.#id;
    const env = { GIT_INDEX_FILE: path.join(this.repository.dir, '.git/variant-index') };
    fs.rmSync(env.GIT_INDEX_FILE, { force: true });
    const input = [...this.entries].map(([name, entry]) => `${entry}\t${name}\0`).join('');
    this.repository.git(['update-index', '-z', '--index-info'], { input, env });
    this.#id = this.repository.git(['write-tree'], { env }).trim();
    return this.#id;
  }

  /** A missing file reads as empty. */
  read(name) {
    return this.entries.has(name) ? this.repository.text(this.entries.get(name)) : '';
  }

  /** A copy with these texts, by path. */
  with(files) {
    const entries = new Map(this.entries);
    for (const [name, input] of Object.entries(files)) {
      if (input === this.read(name)) continue;
      const id = this.repository.git(['hash-object', '-w', '--stdin'], { input }).trim();
      entries.set(name, `${entries.get(name)?.split(' ')[0] ?? '100644'} blob ${id}`);
    }
    return new Tree(this.repository, entries);
  }

  /** A copy in which the paths that `chosen` accepts are as in `other`. */
  taking(other, chosen) {
    const kept = [...this.entries].filter(([name]) => !chosen(name));
    return new Tree(this.repository, new Map([...kept, ...[...other.entries].filter(([name]) => chosen(name))]));
  }

  changedFrom(other) {
    const names = new Set([...this.paths, ...other.paths]);
    return [...names].filter((name) => this.entries.get(name) !== other.entries.get(name));
  }
}
