import { readFileSync } from 'node:fs';
import { readConfig } from '../run/config.ts';
import { type Step, withDefaults } from './step.ts';

/** The commit that the workflow came from, unless that holds the work which is to be judged. */
function trustedCommit({ env, settings }: Step): string {
  // On a pull request's own events that is its merge commit.
  const onPull = env.GITHUB_REF?.startsWith('refs/pull/') && env.GITHUB_EVENT_PATH;
  const target = onPull && JSON.parse(readFileSync(onPull, 'utf8')).pull_request?.base?.sha;
  return target || (settings.stage === 'judge' && settings.base) || env.GITHUB_SHA || 'HEAD';
}

/** The step with the repository's config file under its inputs. The problems count only if a run is asked for. */
export async function withConfig(step: Step): Promise<{ step: Step; problems: string[] }> {
  const { layer, problems } = await readConfig({ ...step, layers: [step.inputs], commit: trustedCommit(step) });
  // The work in a checkout was done on the event's commit, wherever new work would start.
  const own = step.settings.stage === 'judge' ? { ...layer, base: null } : layer;
  return { step: withDefaults(step, own), problems };
}
