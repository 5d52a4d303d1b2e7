// A strict GitHub on loopback, for what Gitea does not do as GitHub does. It needs no test runner.
//
//   const github = await startGitHub({ from: repo });  // copies that repository's branches
//   spawn(command, { env: { ...env, ...github.env } }); // never spawnSync: the server is in this process
//   github.pulls, github.comments, github.git('rev-parse', 'main');
//   await github.close();                               // throws if a request broke GitHub's description
import { generateKeyPairSync } from 'node:crypto';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import os from 'node:os';
import path from 'node:path';
import { buffer } from 'node:stream/consumers';
import { apiOf, isAppJwt, newToken, Refused, userOf } from './github-api.js';
import { makeBareRepository } from './github-git.js';
import { checkRequest } from './github-openapi.js';

const JOB_PERMISSIONS = ['contents', 'pull-requests', 'issues', 'statuses', 'checks'];
const API_PATH = '/api/v3';

/** Replies for `fail`. `dropped` closes the connection without one. */
export const FAILURES = {
  badGateway: { status: 502, json: { message: 'Server Error' } },
  dropped: { dropped: true },
  expiredToken: { status: 401, json: { message: 'Bad credentials' } },
  secondaryLimit: {
    status: 403,
    headers: { 'retry-after': '1' },
    json: { message: 'You have exceeded a secondary rate limit.' },
  },
  hourlyLimit: {
    status: 403,
    headers: { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': String(Math.floor(Date.now() / 1000) + 3600) },
    json: { message: 'API rate limit exceeded for installation.' },
  },
};

let appKeys;

function makeState(url, owner, repo, bare) {
  const repository = { id: 1, name: repo, full_name: `${owner}/${repo}`, owner: { login: owner }, fork: false };
  const fork = { id: 2, name: repo, full_name: `outsider/${repo}`, owner: { login: 'outsider' }, fork: true };
  const home = `${url}/${owner}/${repo}`;
  let lastId = 1000;
  const add = (list, item) => list[list.push(item) - 1];
  const issueOf = (kind, { title = 'A title', body = null, author = 'maintainer', state = 'open' }) => {
    const number = github.pulls.length + github.issues.length + 1;
    const html_url = `${home}/${kind}/${number}`;
    return {
      number,
      node_id: `N_${number}`,
      html_url,
      state,
      title,
      body,
      user: userOf(author),
      labels: [],
      assignees: [],
    };
  };
  const commentOf = (number, author, body) => {
    const id = ++lastId;
    const created_at = new Date(Date.UTC(2025, 0, 1) + id * 1000).toISOString();
    return { id, number, html_url: `${home}/issues/${number}#comment-${id}`, user: userOf(author), body, created_at };
  };
  const side = (ref, from) => ({ ref, label: `${from.owner.login}:${ref}`, sha: bare.resolve(ref), repo: from });

  const github = {
    ...bare,
    url,
    repository,
    /** Change these at any time. `protectedBranches` holds shell patterns. */
    rules: {
      actionsMayOpenPulls: true,
      drafts: true,
      appInstalled: true,
      protectedBranches: [],
      largestPage: 100,
      workflowCheckTimeouts: 0,
      autoMergeAllowed: true,
      requiredApprovals: 0,
      mergeQueue: false,
    },
    collaborators: { maintainer: 'admin', writer: 'write', reader: 'read' },
    tokens: new Map(),
    pulls: [],
    issues: [],
    /** Comments of both kinds carry the `number` of their issue or pull request. */
    comments: [],
    reviewComments: [],
    reviews: [],
    reactions: [],
    /** Oldest first, each with the `sha` of its commit. */
    statuses: [],
    checkRuns: [],
    /** The account of a commit's author, by the commit's id. */
    authors: {},
    /** The labels that exist. */
    labels: [],
    /** Of GitHub Actions. */
    runs: [],
    jobs: [],
    /** How to cancel each workflow run that is going on, by its id. */
    running: new Map(),
    /** Replies for paths that need no token, such as an attachment's. */
    files: new Map(),
    /** Commits that GitHub would show as verified. */
    signed: new Set(),
    /** The operation id of each request so far; git's are `git/refs`, `git/fetch` and `git/push`. */
    requests: [],
    violations: [],

    /** A login that ends in `[bot]` gets an installation token. `write` may also hold `workflows`, and `actions` to read CI. */
    addToken(login, write = JOB_PERMISSIONS) {
      const token = newToken(login);
      github.tokens.set(token, { token, login, write });
      return token;
    },
    statusOf: (ref, name = 'codex-verdict') =>
      github.statuses.findLast(({ sha, context }) => sha === bare.resolve(ref) && context === name),
    addIssue: (fields = {}) => add(github.issues, issueOf('issues', fields)),
    /** `head` is a branch, such as one made by `github.commit(branch, files)`. */
    addPull: ({ head, base = 'main', draft = false, fromFork = false, ...fields }) =>
      add(github.pulls, {
        ...issueOf('pull', fields),
        draft,
        merged_at: null,
        auto_merge: null,
        head: side(head, fromFork ? fork : repository),
        base: side(base, repository),
        requested_reviewers: [],
        requested_teams: [],
      }),
    addComment: (number, author, body) => add(github.comments, commentOf(number, author, body)),
    /** `place` is `{ path, line, diff_hunk, in_reply_to_id, resolved }`. */
    addReviewComment: (number, author, body, place = {}) =>
      add(github.reviewComments, { ...commentOf(number, author, body), ...place }),
    addReview(number, author, text, state = 'CHANGES_REQUESTED') {
      const { created_at, ...review } = commentOf(number, author, text);
      const commit_id = bare.resolve(github.pulls.find((pull) => pull.number === number).head.ref);
      return add(github.reviews, { ...review, state, commit_id, submitted_at: created_at });
    },
    /** A finished workflow run on a branch's tip. `logs` has the log of each job that failed, by the job's name. */
    addRun(branch, logs, fields = {}) {
      const id = ++lastId;
      github.jobs.push({ id: ++lastId, run_id: id, name: 'green', conclusion: 'success', log: 'All is well.' });
      for (const [name, log] of Object.entries(logs)) {
        github.jobs.push({ id: ++lastId, run_id: id, name, conclusion: 'failure', log });
      }
      const pulls = github.pulls.filter(({ head, state }) => head.ref === branch && state === 'open');
      return add(github.runs, {
        ...{
          id,
          name: 'CI',
          workflow_id: 1,
          event: 'pull_request',
          head_branch: branch,
          head_sha: bare.resolve(branch),
        },
        conclusion: Object.keys(logs).length ? 'failure' : 'success',
        pull_requests: pulls.map(({ number, head, base }) => ({ number, head, base })),
        ...{ repository, head_repository: repository, ...fields },
      });
    },
    /** A GitHub App on this repository. Its `id` and `privateKey` are the settings. */
    get app() {
      appKeys ??= generateKeyPairSync('rsa', { modulusLength: 2048 });
      return { id: '42', ...appKeys, privateKey: appKeys.privateKey.export({ type: 'pkcs1', format: 'pem' }) };
    },
  };
  return github;
}

function pageOf(items, url, { per_page = 30, page = 1 }, largest) {
  const size = Math.min(per_page, largest);
  const next = new URL(url);
  next.searchParams.set('page', page + 1);
  const headers = page * size < items.length ? { link: `<${next}>; rel="next"` } : {};
  return { headers, json: items.slice((page - 1) * size, page * size) };
}

function gitCall(github, request, url, body) {
  const [, pathInfo, service] =
    new RegExp(`^/${github.repository.full_name}(?:\\.git)?(/info/refs|/git-(upload|receive)-pack)$`).exec(
      url.pathname,
    ) ?? [];
  const answer = () => {
    const credential = Buffer.from(request.headers.authorization?.replace(/^basic /i, '') ?? '', 'base64').toString();
    const caller = github.tokens.get(credential.split(':')[1]);
    if (!caller) return { status: 401, headers: { 'www-authenticate': 'Basic realm="GitHub"' }, body: '' };
    if (!pathInfo) return { status: 404, body: '' };
    if (url.href.endsWith('receive-pack') && !caller.write.includes('contents')) {
      const text = `Permission to ${github.repository.full_name}.git denied to ${caller.login}.\n`;
      return { status: 403, headers: { 'content-type': 'text/plain' }, body: text };
    }
    const env = {
      PROTECTED: github.rules.protectedBranches.join(' '),
      TIMES_OUT: url.pathname.endsWith('receive-pack') && github.rules.workflowCheckTimeouts-- > 0 ? 'yes' : '',
      MAY_PUSH_WORKFLOWS: caller.write.includes('workflows') ? 'yes' : '',
    };
    return github.serve(request, { pathInfo, query: url.search.slice(1), body, env });
  };
  return { id: `git/${{ upload: 'fetch', receive: 'push' }[service] ?? 'refs'}`, answer };
}

function apiCall(github, request, url, raw) {
  const body = raw.length ? JSON.parse(raw) : undefined;
  const route = new URL(url.href.replace(API_PATH, ''));
  const isGraphql = request.method === 'POST' && url.pathname === '/api/graphql';
  const operation = isGraphql
    ? { id: 'graphql', status: 200, params: body, problems: [] }
    : checkRequest(request.method, route, body);
  const id = operation?.id ?? `${request.method} ${url.pathname}`;
  const answer = () => {
    const problems = operation?.problems ?? ['there is no such route in the extract'];
    github.violations.push(...problems.map((problem) => `${id}: ${problem}`));
    if (problems.length) throw new Refused(operation ? 422 : 404, 'Validation Failed', problems.join('; '));

    const { params, status } = operation;
    const token = request.headers.authorization?.split(' ')[1] ?? '';
    const asApp = /^apps\/(get|create)/.test(id);
    const caller = asApp ? isAppJwt(token, github.app) : github.tokens.get(token);
    if (!caller) throw new Refused(401, 'Bad credentials');
    if (params.repo && `${params.owner}/${params.repo}` !== github.repository.full_name)
      throw new Refused(404, 'Not Found');
    const result = apiOf(github)[id](params, caller);
    if (status === 302) return { status, headers: result };
    if (Array.isArray(result)) return { status, ...pageOf(result, url, params, github.rules.largestPage) };
    return { status, json: result?.unpaged ?? result };
  };
  return { id, answer };
}

export async function startGitHub({ from, owner = 'acme', repo = 'app' } = {}) {
  const dir = fs.mkdtempSync(path.join(os.tmpdir(), 'github-stand-in-'));
  const server = http.createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const url = `http://127.0.0.1:${server.address().port}`;
  const github = makeState(url, owner, repo, makeBareRepository(dir, from));
  let faults = [];

  async function replyTo(request) {
    const address = new URL(request.url, url);
    const job = github.jobs.find(({ id }) => address.pathname === `/logs/${id}`);
    if (job) return { status: 200, headers: { 'content-type': 'text/plain' }, body: job.log };
    if (github.files.has(address.pathname)) {
      github.requests.push(request.url);
      if (request.headers.authorization) github.violations.push(`${request.url} was sent a token`);
      return { status: 200, ...github.files.get(address.pathname) };
    }
    const call = address.pathname.startsWith('/api/') ? apiCall : gitCall;
    const { id, answer } = call(github, request, address, await buffer(request));
    const position = github.requests.push(id);
    github.onRequest?.(id);
    const fault = faults.find(({ at, times }) => times > 0 && (typeof at === 'number' ? position >= at : at === id));
    if (fault) fault.times--;
    if (fault?.when === 'before') return fault.reply;
    const reply = await (async () => answer())().catch((error) => error.reply ?? Promise.reject(error));
    return fault?.reply ?? reply;
  }

  server.on('request', async (request, response) => {
    const reply = await replyTo(request).catch((error) => {
      // A client that was killed in mid-request has done nothing wrong.
      if (request.complete) github.violations.push(`the stand-in failed: ${error.stack}`);
      return FAILURES.dropped;
    });
    if (reply.dropped) return request.socket.destroy();
    response.writeHead(reply.status, { ...(reply.json && { 'content-type': 'application/json' }), ...reply.headers });
    response.end(reply.json ? JSON.stringify(reply.json) : reply.body);
  });

  const token = github.addToken('github-actions[bot]');
  return Object.assign(github, {
    /** A job's own token, with write access to contents, pull requests, issues, statuses and checks. */
    token,
    env: {
      GITHUB_TOKEN: token,
      GITHUB_REPOSITORY: `${owner}/${repo}`,
      GITHUB_SERVER_URL: url,
      GITHUB_API_URL: url + API_PATH,
    },
    /** Set it to act, as someone else, just before a request is served. It is given the operation's id. */
    onRequest: null,
    /**
     * Fails a request, `before` or `after` it has had its effect. `at` is an operation's id, or a number: 1 is the next
     * request of any kind. With `times: Infinity` a number is an outage from there on.
     */
    fail(at, { when = 'before', reply = FAILURES.badGateway, times = 1 } = {}) {
      faults.push({ at: typeof at === 'number' ? github.requests.length + at : at, when, reply, times });
    },
    /** Ends every failure that `fail` arranged. */
    heal() {
      faults = [];
    },
    async close() {
      server.closeAllConnections();
      await once(server.close(), 'close');
      fs.rmSync(dir, { recursive: true, force: true, maxRetries: 5 });
      if (github.violations.length) throw new Error(`GitHub would refuse:\n${github.violations.join('\n')}`);
    },
  });
}
