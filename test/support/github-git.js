// The stand-in's repository: a real bare one, served by git's own HTTP backend.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { buffer } from 'node:stream/consumers';

const ENV = {
  PATH: process.env.PATH,
  GIT_CONFIG_GLOBAL: '/dev/null',
  GIT_CONFIG_NOSYSTEM: '1',
  GIT_AUTHOR_NAME: 'test',
  GIT_AUTHOR_EMAIL: 'test@example.invalid',
  GIT_COMMITTER_NAME: 'test',
  GIT_COMMITTER_EMAIL: 'test@example.invalid',
};

const PRE_RECEIVE = `#!/bin/sh
while read -r old new ref; do
  for branch in $PROTECTED; do
    case "$ref" in refs/heads/$branch)
      echo "error: GH006: Protected branch update failed for $ref." >&2; exit 1
    esac
  done
  [ -z "$MAY_PUSH_WORKFLOWS" ] || continue
  if [ -n "$TIMES_OUT" ]; then
    echo "Unable to determine if workflow can be created or updated due to timeout; \\\`workflows\\\` scope may be required." >&2
    exit 1
  fi
  # Each workflow file must be on some branch already, with the same path and content.
  known=$(git for-each-ref --format='%(objectname)' refs/heads | xargs -I TIP git ls-tree -r TIP .github/workflows)
  file=$(git ls-tree -r "$new" .github/workflows | grep -vxF "$known" | cut -f 2 | head -n 1)
  if [ -n "$file" ]; then
    echo "refusing to allow a GitHub App to create or update workflow \\\`$file\\\` without \\\`workflows\\\` permission" >&2
    exit 1
  fi
done
`;

export function makeBareRepository(dir, from) {
  const run = (args, { input, env } = {}) =>
    execFileSync('git', args, { cwd: dir, input, env: { ...ENV, ...env }, encoding: 'utf8', stdio: 'pipe' }).trim();
  const git = (...args) => run(args);
  git('init', '-q', '--bare', '--template=', '-b', 'main');
  git('config', 'http.receivepack', 'true');
  git('config', 'receive.autogc', 'false');
  if (from) git('fetch', '-q', from, 'refs/heads/*:refs/heads/*');
  fs.mkdirSync(path.join(dir, 'hooks'));
  fs.writeFileSync(path.join(dir, 'hooks/pre-receive'), PRE_RECEIVE, { mode: 0o755 });

  const writeBlob = (input) => run(['hash-object', '-w', '--stdin'], { input });
  /** Entries as the API takes them: `{ path, mode }` with a `sha` (null removes) or `content`. */
  function writeTree(base, entries) {
    const env = { GIT_INDEX_FILE: path.join(dir, 'scratch-index') };
    const records = entries.map(({ path: file, mode = '100644', sha, content }) =>
      sha === null ? `0 ${'0'.repeat(40)}\t${file}\0` : `${mode} ${sha ?? writeBlob(content)}\t${file}\0`,
    );
    run(['read-tree', base], { env });
    run(['update-index', '-z', '--index-info'], { env, input: records.join('') });
    return run(['write-tree'], { env });
  }
  const writeCommit = (tree, parents, input) =>
    run(['commit-tree', tree, ...parents.flatMap((parent) => ['-p', parent])], { input });

  /** The commit that a branch or id names, or null. */
  function resolve(name) {
    try {
      return git('rev-parse', '--verify', '-q', `${name}^{commit}`);
    } catch {
      return null;
    }
  }

  return {
    git,
    resolve,
    writeBlob,
    writeTree,
    writeCommit,
    branches: () => git('for-each-ref', '--format=%(refname:short)', 'refs/heads').split('\n'),
    /** Someone else's push: commits these files on top of `parent`, and points the branch there. */
    commit(branch, files, parent = resolve(branch) ?? resolve('main')) {
      const entries = Object.entries(files).map(([file, content]) => ({ path: file, content }));
      const sha = writeCommit(writeTree(parent, entries), [parent], 'A change by hand\n');
      git('update-ref', `refs/heads/${branch}`, sha);
      return sha;
    },
    async serve(request, { pathInfo, query, body, env }) {
      const backend = spawn('git', ['http-backend'], {
        stdio: ['pipe', 'pipe', 'ignore'],
        env: {
          ...ENV,
          ...env,
          GIT_PROJECT_ROOT: dir,
          GIT_HTTP_EXPORT_ALL: '1',
          GIT_PROTOCOL: request.headers['git-protocol'] ?? '',
          HTTP_CONTENT_ENCODING: request.headers['content-encoding'] ?? '',
          CONTENT_TYPE: request.headers['content-type'] ?? '',
          REQUEST_METHOD: request.method,
          PATH_INFO: pathInfo,
          QUERY_STRING: query,
        },
      });
      backend.stdin.on('error', () => {}).end(body);
      const [output] = await Promise.all([buffer(backend.stdout), once(backend, 'close')]);
      const split = output.indexOf('\r\n\r\n');
      const lines = output.toString('latin1', 0, split).split('\r\n');
      const { Status = '200', ...headers } = Object.fromEntries(lines.map((line) => line.split(': ')));
      return { status: Number.parseInt(Status, 10), headers, body: output.subarray(split + 4) };
    },
  };
}
