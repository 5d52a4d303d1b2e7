// A run that takes up an earlier one must not look better merely because something is gone.
import { type Layer, mergeLayers, resolveSettings } from '../settings/resolve.ts';
import type { Settings } from '../settings/table.ts';
import { unsetVariables, withheldSettings } from '../state/saved-settings.ts';
import { isPassing } from '../verdict/ranking.ts';
import { listed, meaningOf, type Reason, reasonIf } from '../verdict/reasons.ts';
import type { Verdict } from '../verdict/schema.ts';
import type { Policy } from '../verdict/task.ts';
import type { EarlierRun } from './earlier-work.ts';
import type { RunRequest } from './request.ts';

type Demands = Pick<Policy, 'verify' | 'mustPass' | 'scope' | 'protectedPaths' | 'expectFiles' | 'expectText'>;

/** What could hold a verdict down, by setting. A run folder only says that there were hidden checks or an opinion. */
const demandsOf = (policy: Partial<Demands>, hidden: unknown, opinion: unknown): Record<string, string[]> => ({
  verify: policy.verify ?? [],
  'must-pass': policy.mustPass ?? [],
  scope: policy.scope ?? [],
  'protected-paths': policy.protectedPaths ?? [],
  'expect-files': policy.expectFiles ?? [],
  'expect-text': policy.expectText ? [policy.expectText] : [],
  'hidden-verify': hidden ? [''] : [],
  'second-opinion': opinion ? [''] : [],
});

const demandsIn = (s: Settings) => demandsOf(s, s.hiddenVerify.length, s.secondOpinion.length);

/** The demands that a run's folder tells of, that its config file did not make, and that nothing makes or replaces now. */
function lostDemands({ verdict, policy, defaults }: EarlierRun, settings: Settings, flags: Layer): string[] {
  const verify = policy?.verify.length ? policy.verify : verdict.verification?.checks.map(({ command }) => command);
  // The policy's last protected path is the config file, which every run adds.
  const protectedPaths = policy?.protectedPaths.slice(0, -1);
  const hidden = policy?.hiddenChecks || verdict.hidden;
  const then = demandsOf({ ...policy, verify, protectedPaths }, hidden, verdict.secondOpinion);
  const known = [settings, resolveSettings([defaults], 'judge').settings].map(demandsIn);
  return Object.entries(then).flatMap(([name, values]) => {
    const lost = values.filter((value) => !known.some((demands) => demands[name]?.includes(value)));
    if (flags[name] || lost.length === 0) return [];
    return lost[0] ? `${name} (${listed(lost)})` : name;
  });
}

/** What the earlier run had and this one lacks, each with its remedy. `request` has only the caller's own layers. */
export function whatIsGone(earlier: EarlierRun, settings: Settings, { layers, env, stage }: RunRequest): string[] {
  const { saved, verdict } = earlier;
  if (!saved) {
    const lost = isPassing(verdict) ? [] : lostDemands(earlier, settings, mergeLayers(layers.slice(1)));
    const problem = `That run ended as ${verdict.outcome} under settings that are not on this machine: ${lost.join('; ')}.`;
    return lost.length > 0 ? [`${problem} Give them again, or others in their place.`] : [];
  }
  const needsModel = stage !== 'judge' || settings.secondOpinion.length > 0;
  const variables = unsetVariables(saved, settings, env);
  const withheld = withheldSettings(settings, needsModel ? ['checks', 'worker'] : ['checks']);
  const unset = `Not set here: ${listed(variables, 20)}. That run had them, and secrets are never stored. Export them, and try again.`;
  return [
    ...(variables.length > 0 ? [unset] : []),
    ...withheld.map((name) => `That run's ${name} held a secret, and secrets are never stored. Give ${name} again.`),
  ];
}

/** The checks that failed a patch, and have since stopped testing what they tested: the base is worse, or tests skip. */
function dulledChecks(then: Verdict, now: Verdict): string[] {
  if (then.base.sha !== now.base.sha) return [];
  const dulled = now.verification?.checks.filter(({ command, result, base, counts }) => {
    const before = then.verification?.checks.find((check) => check.command === command);
    if (before?.result !== 'failed' || result === 'failed') return false;
    if (then.patch?.tree === now.patch?.tree && counts && before.counts && counts.skipped > before.counts.skipped)
      return true;
    if (!base || !before.base) return false;
    const passesFewer = base.counts && before.base.counts && base.counts.passed < before.base.counts.passed;
    return passesFewer || (before.base.exitCode === 0 && base.exitCode !== 0);
  });
  return dulled?.map(({ command }) => command) ?? [];
}

/** The reasons that still stand against `now`, though its own run could not find them. */
export function standingReasons({ verdict, first, candidate }: EarlierRun, now: Verdict): Reason[] {
  const dulled = listed([...new Set([verdict, first].flatMap((then) => dulledChecks(then, now)))]);
  const message = `Fewer tests work here than when ${dulled} failed this work, on the same base. A variable or a service may be missing. Restore it, and judge the earlier run again.`;
  // Without its candidate, only the verdict knows what the worker left undone or outside the patch.
  const wasContinued = !now.run.judgedFrom;
  const unknowable = verdict.reasons.filter((reason) =>
    reason.code === 'patch-incomplete'
      ? !candidate || (wasContinued && !candidate.capture.omissions)
      : !candidate && !wasContinued && meaningOf(reason).carriesOver === 'until-finished',
  );
  return [...reasonIf(dulled, 'environment-changed', message), ...(unknowable as Reason[])];
}
