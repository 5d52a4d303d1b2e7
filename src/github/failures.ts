import { messageOf } from '../system/errors.ts';
import { GitError } from '../system/git.ts';

/** A line of `delivery.problems` or `delivery.notes`. */
export interface Notice {
  code: string;
  message: string;
}

interface HttpFailure {
  status?: number;
  response?: { headers?: Record<string, string | undefined> };
}

/** The HTTP status of an API failure. Octokit gives 500 to a request that got no answer. */
export const statusOf = (error: unknown): number | undefined => (error as HttpFailure | null)?.status;

const GIT_TRANSIENT =
  /error: 5\d\d|HTTP 5\d\d|RPC failed(?!; HTTP 4)|hung up|unexpected disconnect|early EOF|Empty reply|Failed to connect|Could not resolve|Connection (reset|refused)|Recv failure|timed out|too slow|due to timeout|Internal Server Error/i;

/** An outage rather than a refusal: the same request may work in a moment. */
export function isTransient(error: unknown): boolean {
  if (!(error instanceof GitError)) return (statusOf(error) ?? 0) >= 500;
  return GIT_TRANSIENT.test(error.stderr) && !/HTTP 4\d\d/.test(error.stderr);
}

/** For `.catch`: what the forge does not have is null. */
export function nullIfNotFound(error: unknown): null {
  if (statusOf(error) === 404) return null;
  throw error;
}

const AGAIN = 're-run the job that publishes, or run "codex-verdict publish" on the run folder';

const REFUSALS = [
  {
    code: 'pull-requests-forbidden',
    sign: /not permitted to create or approve pull requests/i,
    remedy:
      'Turn on "Allow GitHub Actions to create and approve pull requests" under Settings, Actions, General, or set token or app-id.',
  },
  {
    code: 'workflow-files-refused',
    sign: /refusing to allow .* to create or update workflow/i,
    remedy:
      "The job's own token can never push workflow files. Apply the patch by hand, or set token or app-id to one with the workflows permission.",
  },
  {
    code: 'push-protection',
    sign: /push cannot contain secrets/i,
    remedy: "GitHub's push protection found a secret in the patch. Remove it and apply the rest by hand.",
  },
  {
    code: 'branch-protected',
    sign: /GH006|GH013|protected branch|repository rule violations/i,
    remedy:
      'Exempt the branch from the rule, set branch to a name outside it, or set sign-commits if it asks for that.',
  },
  {
    code: 'not-a-reviewer',
    sign: /reviews? (may only|cannot) be requested/i,
    remedy: "Name only collaborators and teams in reviewers, and not the token's own user.",
  },
  {
    code: 'team-not-visible',
    sign: /Could not resolve to a node with the global id/i,
    remedy:
      "The job's own token cannot see teams. Set token or app-id to one that may read the organisation's members, or name people in reviewers.",
  },
  {
    code: 'label-missing',
    sign: /permission to create labels/i,
    remedy: 'Create the label in the repository, or grant "issues: write".',
  },
  {
    code: 'rate-limited',
    sign: /rate limit|error: 429|HTTP 429|^429 /i,
    remedy: `Wait for the limit to reset, then ${AGAIN}.`,
  },
  {
    code: 'token-rejected',
    sign: /^401 |HTTP 401|Authentication failed|could not read Username/i,
    remedy: `The token is wrong or has expired (an App's lasts an hour; app-id mints one when it is needed). With a fresh one, ${AGAIN}.`,
  },
  {
    code: 'permission-denied',
    sign: /^40[34] |error: 403|HTTP 403|not accessible|permission.* denied|repository .*not found/i,
    remedy:
      'Give the token access: "contents: write" to push, "pull-requests: write" for a pull request or a comment on one, "issues: write" for a comment on an issue.',
  },
] as const;

/** What the server or git said, on one line. */
export function wordsOf(error: unknown): string {
  if (!(error instanceof GitError)) {
    return `${statusOf(error) ?? ''} ${messageOf(error).replace(/ - https:\/\/\S+$/, '')}`.trim();
  }
  const telling = error.stderr.split('\n').filter((line) => !/^(To |hint:|error: failed to push)/.test(line));
  return telling.join(' ').replaceAll('remote:', '').replace(/\s+/g, ' ').trim();
}

function diagnose(error: unknown) {
  const words = wordsOf(error);
  const refusal = REFUSALS.find(({ sign }) => sign.test(words));
  if (refusal) return refusal;
  if (isTransient(error))
    return { code: 'forge-unavailable', remedy: `Once the server answers again, ${AGAIN}.` } as const;
  return { code: 'delivery-failed', remedy: `Mend that, then ${AGAIN}.` } as const;
}

export const failureCode = (error: unknown) => diagnose(error).code;

/** For `.catch`: what the token may not read or do gives `fallback`. */
export const ifDenied =
  <T>(fallback: T) =>
  (error: unknown): T => {
    if (failureCode(error) === 'permission-denied') return fallback;
    throw error;
  };

/** `attempt` completes "Could not …". */
export function explainFailure(attempt: string, error: unknown): Notice {
  const { code, remedy } = diagnose(error);
  const reset = Number((error as HttpFailure | null)?.response?.headers?.['x-ratelimit-reset']);
  const until = code === 'rate-limited' && reset ? ` It resets at ${new Date(reset * 1000).toISOString()}.` : '';
  return { code, message: `Could not ${attempt} (${wordsOf(error).slice(0, 300)}). ${remedy}${until}` };
}
