import type { Notice } from '../github/failures.ts';
import { listed } from '../verdict/reasons.ts';
import { plainCommand } from '../verdict/rules/claims.ts';
import type { Verdict } from '../verdict/schema.ts';
import type { RedCi } from './target.ts';

/** Why we cannot say that CI's failure is fixed. We can only when we ran its command on its commit, and saw it fail. */
export function unconfirmedCi({ commit, jobs, unreadable }: RedCi, { base, verification }: Verdict): Notice[] {
  if (unreadable) {
    const message =
      'The results of CI could not be read, so the worker did not see them and we could not confirm a fix. Grant "actions: read".';
    return [{ code: 'ci-unreadable', message }];
  }
  if (jobs.length === 0) {
    const message = `No job of GitHub Actions failed on ${commit.slice(0, 7)}, so the worker saw no log and we could not confirm a fix of CI.`;
    return [{ code: 'ci-unconfirmed', message }];
  }
  const checkOf = ({ command }: RedCi['jobs'][number]) =>
    verification?.checks.find((check) => command !== null && plainCommand(check.command) === plainCommand(command));
  const seenFailing = (job: RedCi['jobs'][number]) => base.sha === commit && Boolean(checkOf(job)?.base?.exitCode);
  const about = (some: RedCi['jobs'], rest: string): Notice[] => {
    const names = some.map(({ name, command }) => (command ? `${name} (${command})` : name));
    return names.length ? [{ code: 'ci-unconfirmed', message: `CI failed in ${listed(names)}. ${rest}` }] : [];
  };
  const notOurs = jobs.filter((job) => !checkOf(job));
  const notSeen = jobs.filter((job) => checkOf(job) && !seenFailing(job));
  return [
    ...about(
      notOurs,
      'That is not among our checks, so we could not confirm the fix. Wait for CI, or add it to verify.',
    ),
    ...about(notSeen, 'We run that check too, but did not see it fail as CI did, so only CI can confirm the fix.'),
  ];
}
