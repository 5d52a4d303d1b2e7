import { newestCommit } from '../github/commits.ts';
import { readConfig } from '../run/config.ts';
import { messageOf } from '../system/errors.ts';
import { isCheckWorkflow, saysJudge } from './event/judged.ts';
import { currentPull } from './event/pull.ts';
import { readTrigger } from './event/trigger.ts';
import { type Step, withDefaults } from './step.ts';

/** The branch that the event's pull request would merge into, when its settings are the ones that count. */
async function targetBranch(step: Step): Promise<string | undefined> {
  const trigger = readTrigger(step);
  const { pull, queued, topic } = trigger;
  // On a pull request's own events, the workflow comes from a merge commit that holds the work.
  if (pull && (step.env.GITHUB_REF?.startsWith('refs/pull/') || isCheckWorkflow(step))) return pull.baseRef;
  if (topic?.kind !== 'pull' || !saysJudge(trigger)) return queued?.baseRef;
  return (await currentPull(step, topic.number)).baseRef;
}

/** The commit that the workflow came from, unless that holds the work which is to be judged. */
async function trustedCommit(step: Step): Promise<string> {
  const { access, env, settings } = step;
  const branch = await targetBranch(step);
  if (!branch) return (settings.stage === 'judge' && settings.base) || env.GITHUB_SHA || 'HEAD';
  if (!access) return `refs/remotes/origin/${branch}`;
  // The event's `base.sha` stays behind while the branch moves.
  return (await newestCommit(access, branch)).sha;
}

/** The step with the repository's config file under its inputs. The problems count only if a run is asked for. */
export async function withConfig(step: Step): Promise<{ step: Step; problems: string[] }> {
  const { layer, problems } = await trustedCommit(step).then(
    (commit) => readConfig({ ...step, layers: [step.inputs], commit }),
    (error) => ({ layer: {}, problems: [`Could not look for the config file (${messageOf(error)}). Run it again.`] }),
  );
  // The work in a checkout was done on the event's commit, wherever new work would start.
  const own = step.settings.stage === 'judge' ? { ...layer, base: null } : layer;
  return { step: withDefaults(step, own), problems };
}
