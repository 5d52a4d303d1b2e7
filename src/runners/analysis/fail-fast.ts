import { type Doubt, doubt } from '../../verdict/reading.ts';
import { runnerNamed } from '../index.ts';
import type { Runner, Setting } from '../runner.ts';
import { operands, optionValues, programOf, toolOf } from './programs.ts';

const STOP_OPTION = /^--?(?:bail|fail-?fast|exitfirst|maxfail|stepwise|sw|nx-bail|stop-on-failure|test-bail)(?:=|$)/;

/** Task runners that stop at the first package that fails. */
const KEEP_GOING: Record<string, Runner['keepGoing']> = {
  turbo: { option: '--continue' },
  lerna: { option: '--no-bail' },
  pnpm: { option: '--no-bail' },
};

/** Gives the text by which a file in the step's folder has this setting. */
export type FindSetting = (setting: Setting | undefined) => Promise<string | undefined>;

/** The option, if any, that makes this command stop at a failing test. Those before `lifted` are overridden. */
export function stopOption(words: string[], lifted = -1): string | undefined {
  const own = runnerNamed(toolOf(words))?.failFast?.option;
  return words.find((word, index) => {
    // No later option switches off pytest's stepwise mode.
    if (index <= lifted) return /^--(?:sw|stepwise)$/.test(word);
    if (!STOP_OPTION.test(word)) return own?.test(word);
    return !/^(?:0|false)$/.test(optionValues(words, [word.split('=')[0] ?? ''])[0] ?? '');
  });
}

/** Why a failure would keep this command from running all its tests. */
export async function whyItStops(words: string[], fansOut: boolean, findSetting: FindSetting): Promise<Doubt | null> {
  const shown = `\`${words.join(' ')}\``;
  const runner = runnerNamed(toolOf(words));
  const lifted = runner?.noFailFast ? words.lastIndexOf(runner.noFailFast) : -1;
  const stopsBy = stopOption(words, lifted) ?? (lifted < 0 && (await findSetting(runner?.failFast?.setting)));
  if (stopsBy) return doubt('fail-fast', shown, stopsBy);

  const keepGoing = fansOut ? KEEP_GOING[programOf(words)] : runner?.keepGoing;
  if (!keepGoing) return null;
  const { option, given, needless } = keepGoing;
  if (words.some((word) => (option && word.startsWith(option)) || given?.test(word))) return null;
  const goals = operands(words.slice(1), []).filter((word) => !word.includes('='));
  if (needless && goals.every((goal) => needless.goals.test(goal)) && !(await findSetting(needless.parts))) return null;
  return doubt('stops-by-default', shown, option);
}
