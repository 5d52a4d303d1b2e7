// A throwaway Gitea on loopback: a real git server with pull requests and comments.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { createServer } from 'node:net';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { git } from './scratch.js';

const NOBODY = { uid: 65534, gid: 65534 };

export async function freePort() {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

async function eventually(what, attempt) {
  for (const deadline = Date.now() + 90_000; !(await attempt().catch(() => false)); await sleep(100)) {
    if (Date.now() > deadline) throw new Error(what());
  }
}

const configOf = (dir, user, port) => `RUN_USER = ${user}
WORK_PATH = ${dir}
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = ${port}
ROOT_URL = http://127.0.0.1:${port}/
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
PATH = ${dir}/gitea.db
[security]
INSTALL_LOCK = true
[picture]
DISABLE_GRAVATAR = true
ENABLE_FEDERATED_AVATAR = false
[cron.update_checker]
ENABLED = false
[actions]
ENABLED = false
[indexer]
ISSUE_INDEXER_TYPE = db
[log]
LEVEL = Warn
`;

export async function startGitea() {
  const dir = fs.mkdtempSync(path.join(os.tmpdir(), 'gitea-'));
  const [config, log, program] = ['app.ini', 'web.log', 'gitea'].map((name) => path.join(dir, name));
  const port = await freePort();
  // Gitea refuses to run as root, and `nobody` may be unable to reach the folder where it is installed.
  const ids = process.getuid() === 0 ? NOBODY : {};
  const user = ids.uid ? 'nobody' : os.userInfo().username;
  fs.copyFileSync(execFileSync('which', ['gitea'], { encoding: 'utf8' }).trim(), program);
  fs.writeFileSync(config, configOf(dir, user, port));
  if (ids.uid) for (const file of [dir, config]) fs.chownSync(file, ids.uid, ids.gid);

  const options = { ...ids, cwd: dir, env: { PATH: process.env.PATH, HOME: dir, USER: user, GITEA_WORK_DIR: dir } };
  const cli = (words) => execFileSync(program, ['-c', config, ...words.split(' ')], { ...options, encoding: 'utf8' });
  cli('migrate');
  const addUser = (name) => {
    cli(
      `admin user create --username ${name} --email ${name}@example.invalid --random-password --must-change-password=false`,
    );
    return cli(`admin user generate-access-token --username ${name} --scopes all --raw`).trim().split('\n').at(-1);
  };
  const token = addUser('acme');

  const output = fs.openSync(log, 'a');
  const web = spawn(program, ['-c', config, 'web'], { ...options, stdio: ['ignore', output, output] });
  const exited = once(web, 'exit');
  const apiUrl = `http://127.0.0.1:${port}/api/v1`;

  async function api(route, body, { method = body ? 'POST' : 'GET', as = token } = {}) {
    const response = await fetch(`${apiUrl}${route}`, {
      method,
      headers: { authorization: `token ${as}`, 'content-type': 'application/json' },
      body: JSON.stringify(body),
    });
    if (!response.ok) throw new Error(`${route}: ${response.status} ${await response.text()}`);
    return response.status === 204 ? null : response.json();
  }

  async function stop() {
    web.kill('SIGKILL');
    await exited;
    fs.rmSync(dir, { recursive: true, force: true, maxRetries: 5 });
  }

  let hosted = 0;
  /** Pushes a local repository's main branch to a new repository. */
  async function host(repo) {
    const name = `app${++hosted}`;
    const repository = `acme/${name}`;
    const url = `http://acme:${token}@127.0.0.1:${port}/${repository}`;
    await api('/user/repos', { name });
    git(repo, 'push', '-q', url, 'main');
    await eventually(
      () => `${repository} stayed empty`,
      async () => !(await api(`/repos/${repository}`)).empty,
    );
    return {
      token,
      url,
      api: (route, body) => api(`/repos/${repository}${route}`, body),
      /** A new account with write access. Gives `api` as that account. */
      async addWriter(login) {
        const as = addUser(login);
        await api(`/repos/${repository}/collaborators/${login}`, { permission: 'write' }, { method: 'PUT' });
        return (route, body) => api(`/repos/${repository}${route}`, body, { as });
      },
      /** The tree of a branch on the server. */
      treeOf(branch) {
        git(repo, 'fetch', '-q', url, branch);
        return git(repo, 'rev-parse', 'FETCH_HEAD^{tree}');
      },
      // The artifact client works only for github.com and *.localhost, which git resolves and Node does not.
      env: {
        GITHUB_REPOSITORY: repository,
        GITHUB_SERVER_URL: `http://forge.localhost:${port}`,
        GITHUB_API_URL: apiUrl,
      },
    };
  }

  try {
    await eventually(
      () => `Gitea did not start:\n${fs.readFileSync(log, 'utf8')}`,
      () => api('/user'),
    );
  } catch (error) {
    await stop();
    throw error;
  }
  return { host, stop };
}
