import { type Doubt, doubt, type Reading } from '../../verdict/reading.ts';
import type { CommandAnalysis, Invocation } from './analyse.ts';
import { isTestRunner, programOf } from './programs.ts';

const CONDITION = /^(?:\[+|test|command|which)$/;

const show = (step: Invocation) => `\`${step.words.join(' ')}\``;

function mayRunTests({ tool, words, opaque }: Invocation): boolean {
  if (tool !== null) return isTestRunner(tool);
  const text = words.join(' ');
  return /test|spec|check|verify/i.test(text) || (opaque && !/build|bundle|compile|gen|prepare|setup/.test(text));
}

/** Why a red run may have stopped before the end. Null when everything evidently ran. */
export function cutShort(analysis: CommandAnalysis, reading: Reading): Doubt | null {
  if (analysis.unsure) return analysis.unsure;
  const { steps } = analysis;
  const reached = steps.findLastIndex((_, index) => evidentlyRan(steps.slice(0, index + 1), reading));
  // Later steps that run regardless are fine, provided that their failures would be read.
  const unrun = steps.slice(Math.max(reached, 0) + 1).find((step) => step.conditional || step.tool === null);
  if (unrun) return doubt(unrun.repeated ? 'several-steps' : 'step-unreached', show(unrun));

  for (const [index, step] of steps.entries()) {
    const mayHaveFailed = index >= reached || (analysis.collectsFailures && !steps[index + 1]?.conditional);
    const problem = mayHaveFailed ? stopsEarly(step, reading, index < reached) : null;
    if (problem) return problem;
  }
  return null;
}

/** Whether the reading holds output that only the last of these steps can have made. */
function evidentlyRan(steps: Invocation[], { tools }: Reading): boolean {
  const step = steps.at(-1);
  const earlier = steps.slice(0, -1);
  if (!step) return false;
  // A runner may print in another's format, or start another: `ava --tap`, `rake test`.
  const isByName = tools.some(({ name }) => name === step.tool) || !isTestRunner(step.tool);
  if (step.tool !== null && isByName && !tools.some(({ name }) => name === 'junit')) {
    if (isTestRunner(step.tool) && earlier.some((other) => other.fanOut && mayRunTests(other))) return false;
    const runs = tools.filter(({ name }) => name === step.tool).length;
    return runs > earlier.filter(({ tool }) => tool === step.tool).length;
  }
  const testsRan = tools.some(({ name }) => name === 'junit' || isTestRunner(name));
  return testsRan && mayRunTests(step) && !earlier.some(mayRunTests);
}

function stopsEarly(step: Invocation, reading: Reading, isFollowed: boolean): Doubt | null {
  if (step.stops?.kind === 'fail-fast') return step.stops;
  const launches = step.tool === null && /^(?:xargs|find|just|task|tox|nox|rake)$/.test(programOf(step.words));
  if (step.repeated || (step.opaque && !step.standalone) || launches) return doubt('several-steps', show(step));
  const isUnread = step.tool === 'diagnostics' || (step.tool === null && !CONDITION.test(programOf(step.words)));
  if (isFollowed && isUnread) return doubt('step-unread', show(step));
  const runner = step.fanOut?.runner;
  if (runner === 'yarn' && step.words.includes('workspaces')) {
    return doubt('stops-by-default', show(step));
  }
  // Turborepo's own summary, which the output reader checks, says whether tasks were left.
  if (runner === 'turbo' && !reading.tools.some(({ name }) => name === 'junit')) return null;
  return step.stops;
}
