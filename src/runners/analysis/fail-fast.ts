import { optionValues, programOf, toolOf } from './programs.ts';

const STOP_OPTION = /^--?(?:bail|fail-?fast|exitfirst|maxfail|stepwise|sw|nx-bail|stop-on-failure|test-bail)(?:=|$)/;
const SHORT_STOP_OPTION = new Map([
  ['pytest', /^-[qvsl]*x[qvsl]*$/],
  ['jest', /^-b$/],
  ['mocha', /^-b$/],
]);

/** The option, if any, that makes this command stop at a failing test. */
export function stopOption(words: string[]): string | undefined {
  const short = SHORT_STOP_OPTION.get(toolOf(words) ?? '');
  return words.find((word) => {
    if (!STOP_OPTION.test(word)) return short?.test(word);
    return !/^(?:0|false)$/.test(optionValues(words, [word.split('=')[0] ?? ''])[0] ?? '');
  });
}

/** The option that this command lacks to go on after a failure, for those that stop unless told. */
export function missingContinueOption(words: string[]): string | undefined {
  const program = programOf(words);
  const lacks = (option: string, pattern = new RegExp(`^${option}`)) =>
    words.some((word) => pattern.test(word)) ? undefined : option;
  if (program === 'cargo' && (words.includes('test') || words.includes('nextest'))) return lacks('--no-fail-fast');
  if (/^mvnw?$/.test(program))
    return lacks('--fail-at-end', /^(?:-fae|-fn|--fail-(?:at-end|never)|-Dmaven\.test\.failure\.ignore)/);
  if (/^(?:gradlew?|turbo)$/.test(program)) return lacks('--continue');
  if (/^(?:lerna|pnpm)$/.test(program)) return lacks('--no-bail');
  return undefined;
}
