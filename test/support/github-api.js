// What the stand-in does for each operation, by its id in GitHub's description. Replies hold only the fields in use.
import { randomBytes, verify } from 'node:crypto';

export class Refused extends Error {
  constructor(status, message, detail) {
    super(message);
    this.reply = { status, json: { message, ...(detail && { errors: [{ code: 'custom', message: detail }] }) } };
  }
}

const refuse = (...reply) => {
  throw new Refused(...reply);
};
const invalid = (detail) => refuse(422, 'Validation Failed', detail);
const found = (item) => item ?? refuse(404, 'Not Found');
const byId = (items, id) => found(items.find((item) => item.id === Number(id)));
const NO_DRAFTS = 'Draft pull requests are not supported in this repository.';

export const userOf = (login) => ({ login, id: 100 + login.length, type: login.endsWith('[bot]') ? 'Bot' : 'User' });

export function apiOf(github) {
  const { rules, pulls, issues, comments, reviewComments } = github;
  const pullAt = (number) => found(pulls.find((pull) => pull.number === Number(number)));
  const issueAt = (number) => found([...pulls, ...issues].find((item) => item.number === Number(number)));
  const need = (caller, permission) =>
    caller.write.includes(permission) || refuse(403, 'Resource not accessible by integration');
  const mayComment = (caller, number) => need(caller, issueAt(number).head ? 'pull-requests' : 'issues');
  const live = (side) => ({ ...side, sha: github.resolve(`refs/heads/${side.ref}`) ?? side.sha });
  // As on GitHub, `base.sha` does not follow the branch.
  const shown = (pull) => ({ ...pull, merged: Boolean(pull.merged_at), head: live(pull.head) });
  const commitsBetween = (base, head) => Number(github.git('rev-list', '--count', `${base}..${head}`));
  const isCollaborator = (login) => (github.collaborators[login] ?? 'none') !== 'none';

  function react(list, { comment_id, content }, caller) {
    const reaction = { commentId: byId(list, comment_id).id, content, user: userOf(caller.login) };
    return { id: github.reactions.push(reaction), ...reaction };
  }

  function edit(list, { comment_id, body }, caller) {
    const comment = byId(list, comment_id);
    mayComment(caller, comment.number);
    return Object.assign(comment, { body });
  }

  /** A thread is resolved when its first comment has `resolved`. */
  function threadStates({ number, cursor }) {
    const firsts = reviewComments.filter((comment) => comment.number === number && !comment.in_reply_to_id);
    const start = Number(cursor ?? 0);
    const end = start + rules.largestPage;
    const nodes = firsts.slice(start, end).map(({ id, resolved = false }) => ({
      id: `T_${id}`,
      isResolved: resolved,
      comments: { nodes: [{ fullDatabaseId: `${id}` }] },
    }));
    const pageInfo = { hasNextPage: end < firsts.length, endCursor: `${end}` };
    return { data: { repository: { pullRequest: { reviewThreads: { pageInfo, nodes } } } } };
  }

  function mergeState(pull) {
    const approvals = github.reviews.filter(({ number, state }) => number === pull.number && state === 'APPROVED');
    return approvals.length < rules.requiredApprovals ? 'BLOCKED' : 'CLEAN';
  }

  /** Each gives GitHub's words when it refuses. */
  const merging = {
    mergePullRequest(pull, { head }) {
      if (head !== live(pull.head).sha) return 'Head branch was modified. Review and try the merge again.';
      if (mergeState(pull) !== 'CLEAN')
        return 'At least 1 approving review is required by reviewers with write access.';
      github.git('update-ref', `refs/heads/${pull.base.ref}`, head);
      Object.assign(pull, { state: 'closed', merged_at: new Date().toISOString() });
    },
    enablePullRequestAutoMerge(pull, { head }, caller) {
      if (head !== live(pull.head).sha) return 'Head branch was modified.';
      if (!rules.autoMergeAllowed) return 'Auto merge is not allowed for this repository';
      if (pull.draft) return 'Pull request is a draft';
      if (mergeState(pull) === 'CLEAN' && !rules.mergeQueue) return 'Pull request is in clean status';
      pull.auto_merge = { enabled_by: userOf(caller.login) };
    },
    disablePullRequestAutoMerge(pull) {
      pull.auto_merge = null;
    },
  };

  function mergeRules({ number }) {
    const pullRequest = { mergeStateStatus: mergeState(pullAt(number)), isMergeQueueEnabled: rules.mergeQueue };
    const { autoMergeAllowed } = rules;
    return { data: { repository: { autoMergeAllowed, viewerDefaultMergeMethod: 'MERGE', pullRequest } } };
  }

  function graphql({ query, variables }, caller) {
    if (/reviewThreads\(first: 100, after: \$cursor\)/.test(query)) return threadStates(variables);
    if (/^query \{ viewer \{ login \} \}$/.test(query)) return { data: { viewer: { login: caller.login } } };
    const [, mutation] =
      /^mutation \(\$id: ID!\) \{ (convertPullRequestToDraft|markPullRequestReadyForReview)\(input: \{ pullRequestId: \$id \}\)/.exec(
        query,
      ) ?? [];
    const pull = pulls.find(({ node_id }) => node_id === variables?.id);
    const failure = (message) => ({ data: null, errors: [{ message }] });
    if (query.includes(' resolveReviewThread(input: { threadId: $id })')) {
      if (!caller.write.includes('contents')) return failure('Resource not accessible by integration');
      byId(reviewComments, variables.id.slice('T_'.length)).resolved = true;
      return { data: { resolveReviewThread: { clientMutationId: null } } };
    }
    if (query.includes('mergeStateStatus')) return mergeRules(variables);
    const aboutMerging = Object.keys(merging).find((name) => query.includes(` ${name}(input: { pullRequestId: $id`));
    if (aboutMerging && pull) {
      const permission = aboutMerging.startsWith('disable') ? 'pull-requests' : 'contents';
      if (!caller.write.includes(permission)) return failure('Resource not accessible by integration');
      const refusal = merging[aboutMerging](pull, variables, caller);
      return refusal ? failure(refusal) : { data: { [aboutMerging]: { clientMutationId: null } } };
    }
    if (!mutation || !pull) {
      github.violations.push(`graphql: ${query}`);
      return failure('Could not resolve the query.');
    }
    if (!caller.write.includes('pull-requests')) return failure('Resource not accessible by integration');
    const draft = mutation === 'convertPullRequestToDraft';
    if (draft && !rules.drafts) return failure(NO_DRAFTS);
    pull.draft = draft;
    return { data: { [mutation]: { pullRequest: { isDraft: draft } } } };
  }

  return {
    graphql,
    'users/get-authenticated': (_, { login }) =>
      userOf(login).type === 'User' ? userOf(login) : refuse(403, 'Resource not accessible by integration'),
    'repos/get': () => ({ ...github.repository, default_branch: github.git('symbolic-ref', '--short', 'HEAD') }),
    'repos/get-collaborator-permission-level': ({ username }) => {
      const role = github.collaborators[username] ?? 'none';
      return {
        permission: { maintain: 'write', triage: 'read' }[role] ?? role,
        role_name: role,
        user: userOf(username),
      };
    },
    'repos/compare-commits': ({ base, head }) => ({
      total_commits: commitsBetween(found(github.resolve(base)), found(github.resolve(head))),
      base_commit: { sha: github.resolve(base) },
      merge_base_commit: { sha: github.git('merge-base', base, head) },
    }),

    'repos/list-commits': ({ sha: ref }) => {
      const sha = found(github.resolve(ref));
      return [{ sha, author: github.authors[sha] ? userOf(github.authors[sha]) : null }];
    },
    'repos/list-commit-statuses-for-ref': ({ ref }) => github.statuses.filter(({ sha }) => sha === ref).toReversed(),
    'repos/create-commit-status': ({ sha, state, context, description, target_url }, caller) => {
      need(caller, 'statuses');
      if (!github.resolve(sha)) invalid(`No commit found for SHA: ${sha}`);
      const status = { id: github.statuses.length + 1, sha, state, context, description, target_url };
      return github.statuses.push(status) && status;
    },
    'checks/list-for-ref': ({ ref }) => {
      const check_runs = github.checkRuns.filter(({ head_sha }) => head_sha === ref);
      return { total_count: check_runs.length, check_runs };
    },
    'checks/create': (run, caller) => {
      if (userOf(caller.login).type !== 'Bot') refuse(403, 'You must authenticate via a GitHub App.');
      need(caller, 'checks');
      return { id: github.checkRuns.push(run) };
    },

    'actions/list-workflow-runs-for-repo': ({ head_sha }, caller) => {
      const runs = need(caller, 'actions') && github.runs.filter((run) => run.head_sha === head_sha);
      return { total_count: runs.length, workflow_runs: runs.toReversed() };
    },
    'actions/cancel-workflow-run': ({ run_id }, caller) => {
      need(caller, 'actions');
      const cancel = github.running.get(run_id) ?? refuse(409, 'Cannot cancel a workflow run that is completed.');
      github.running.delete(run_id);
      cancel();
      return {};
    },
    'actions/list-jobs-for-workflow-run': ({ run_id }, caller) => {
      const jobs = need(caller, 'actions') && github.jobs.filter((job) => job.run_id === byId(github.runs, run_id).id);
      return { total_count: jobs.length, jobs: jobs.map(({ log: _log, ...job }) => job) };
    },
    'actions/download-job-logs-for-workflow-run': ({ job_id }, caller) =>
      need(caller, 'actions') &&
      (byId(github.jobs, job_id).log ? { location: `${github.url}/logs/${job_id}` } : refuse(410, 'Gone')),

    'apps/get-repo-installation': () => (rules.appInstalled ? { id: 1 } : refuse(404, 'Not Found')),
    'apps/create-installation-access-token': ({ repositories }) => {
      if (repositories?.some((name) => name !== github.repository.name)) invalid('There is no such repository.');
      const token = github.addToken('verdict-app[bot]', [
        'contents',
        'pull-requests',
        'issues',
        'workflows',
        'statuses',
        'checks',
      ]);
      return { token, expires_at: new Date(Date.now() + 3_600_000).toISOString() };
    },
    'apps/revoke-installation-access-token': (_, { token }) => void github.tokens.delete(token),

    'git/create-blob': ({ content, encoding }, caller) =>
      need(caller, 'contents') && { sha: github.writeBlob(Buffer.from(content, encoding)) },
    'git/create-tree': ({ base_tree, tree }, caller) => {
      need(caller, 'contents');
      if (tree.some(({ path }) => path.startsWith('.github/workflows/'))) need(caller, 'workflows');
      if (tree.some((entry) => 'sha' in entry === 'content' in entry))
        invalid('Must supply either tree.sha or tree.content.');
      return { sha: github.writeTree(base_tree, tree) };
    },
    'git/create-commit': ({ tree, parents = [], message, author, committer }, caller) => {
      need(caller, 'contents');
      const sha = github.writeCommit(tree, parents, message);
      const verified = userOf(caller.login).type === 'Bot' && !author && !committer;
      if (verified) github.signed.add(sha);
      return { sha, tree: { sha: tree }, verification: { verified, reason: verified ? 'valid' : 'unsigned' } };
    },

    'git/get-commit': ({ commit_sha }) => ({
      message: github.git('log', '-1', '--format=%B', found(github.resolve(commit_sha))),
    }),

    'pulls/get': ({ pull_number }) => shown(pullAt(pull_number)),
    'pulls/list': ({ state = 'open', head, base }) =>
      pulls
        .filter((pull) => [pull.state, 'all'].includes(state) && (!base || pull.base.ref === base))
        .filter((pull) => !head?.includes(':') || pull.head.label === head)
        .toReversed()
        .map(shown),
    'pulls/create': ({ head, base, title, body, draft }, caller) => {
      need(caller, 'pull-requests');
      if (!rules.actionsMayOpenPulls && caller.login === 'github-actions[bot]') {
        refuse(403, 'GitHub Actions is not permitted to create or approve pull requests.');
      }
      const [from, onto] = [head, base].map(
        (ref) => github.resolve(`refs/heads/${ref}`) ?? invalid(`${ref} is invalid`),
      );
      if (!title) invalid('title is missing');
      if (
        pulls.some(
          (pull) =>
            pull.state === 'open' &&
            pull.head.ref === head &&
            pull.base.ref === base &&
            pull.head.repo.id === pull.base.repo.id,
        )
      ) {
        invalid(`A pull request already exists for ${github.repository.owner.login}:${head}.`);
      }
      if (commitsBetween(onto, from) === 0) invalid(`No commits between ${base} and ${head}`);
      if (draft && !rules.drafts) invalid(NO_DRAFTS);
      return shown(github.addPull({ head, base, title, body, draft, author: caller.login }));
    },
    'pulls/update': ({ pull_number, title, body, state, base }, caller) => {
      need(caller, 'pull-requests');
      const pull = pullAt(pull_number);
      Object.assign(pull, { title: title ?? pull.title, body: body ?? pull.body, state: state ?? pull.state });
      pull.base.ref = base ?? pull.base.ref;
      return shown(pull);
    },
    'pulls/request-reviewers': ({ pull_number, reviewers = [], team_reviewers = [] }, caller) => {
      need(caller, 'pull-requests');
      const pull = pullAt(pull_number);
      if (reviewers.includes(pull.user.login)) refuse(422, 'Review cannot be requested from pull request author.');
      if (!reviewers.every(isCollaborator)) refuse(422, 'Reviews may only be requested from collaborators.');
      if (team_reviewers.length && caller.login === 'github-actions[bot]') {
        refuse(422, "Could not resolve to a node with the global id of 'T_1'.");
      }
      pull.requested_reviewers = union(pull.requested_reviewers, 'login', reviewers);
      pull.requested_teams = union(pull.requested_teams, 'slug', team_reviewers);
      return shown(pull);
    },

    'pulls/list-reviews': ({ pull_number }) =>
      github.reviews.filter(({ number }) => number === pullAt(pull_number).number),
    'pulls/list-review-comments': ({ pull_number }) =>
      reviewComments.filter(({ number }) => number === pullAt(pull_number).number),
    'pulls/get-review-comment': ({ comment_id }) => byId(reviewComments, comment_id),
    'pulls/update-review-comment': (params, caller) => edit(reviewComments, params, caller),
    'pulls/create-reply-for-review-comment': ({ pull_number, comment_id, body }, caller) => {
      need(caller, 'pull-requests');
      const { id, path, line, diff_hunk, in_reply_to_id } = byId(reviewComments, comment_id);
      if (in_reply_to_id) invalid('Replies to replies are not supported.');
      const place = { path, line, diff_hunk, in_reply_to_id: id };
      return github.addReviewComment(pullAt(pull_number).number, caller.login, body, place);
    },

    'issues/get': ({ issue_number }) => {
      const { head, base: _base, ...issue } = issueAt(issue_number);
      return { ...issue, ...(head && { pull_request: { html_url: issue.html_url } }) };
    },
    'issues/list-comments': ({ issue_number }) =>
      comments.filter(({ number }) => number === issueAt(issue_number).number),
    'issues/get-comment': ({ comment_id }) => byId(comments, comment_id),
    'issues/update-comment': (params, caller) => edit(comments, params, caller),
    'issues/create-comment': ({ issue_number, body }, caller) =>
      mayComment(caller, issue_number) && github.addComment(Number(issue_number), caller.login, body),
    'issues/add-labels': ({ issue_number, labels }, caller) => {
      mayComment(caller, issue_number);
      const issue = issueAt(issue_number);
      if (!caller.write.includes('issues') && labels.some((label) => !github.labels.includes(label))) {
        refuse(403, 'You do not have permission to create labels on this repository.');
      }
      issue.labels = union(issue.labels, 'name', labels);
      return { unpaged: issue.labels };
    },
    'issues/add-assignees': ({ issue_number, assignees }, caller) => {
      mayComment(caller, issue_number);
      const issue = issueAt(issue_number);
      return Object.assign(issue, { assignees: union(issue.assignees, 'login', assignees.filter(isCollaborator)) });
    },

    'reactions/create-for-issue-comment': (params, caller) => react(comments, params, caller),
    'reactions/create-for-pull-request-review-comment': (params, caller) => react(reviewComments, params, caller),
  };
}

function union(items, key, names) {
  return [...new Set([...items.map((item) => item[key]), ...names])].map((name) => ({ [key]: name }));
}

export const newToken = (login) => `${login.endsWith('[bot]') ? 'ghs' : 'ghp'}_${randomBytes(18).toString('hex')}`;

/** Whether this is a live JWT that the App signed. */
export function isAppJwt(jwt, { id, publicKey }) {
  const [header, payload, signature] = jwt.split('.');
  if (!signature) return false;
  const { iss, exp } = JSON.parse(Buffer.from(payload, 'base64url'));
  const signed = verify('sha256', Buffer.from(`${header}.${payload}`), publicKey, Buffer.from(signature, 'base64url'));
  return signed && String(iss) === id && exp * 1000 > Date.now();
}
