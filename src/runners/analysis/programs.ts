import { posix } from 'node:path';
import { ASSIGNMENT } from '../../shell/words.ts';
import { isTestFile } from '../../verdict/test-files.ts';
import { RUNNERS, runnerNamed } from '../index.ts';

const WRAPPER = /^(?:env|exec|time|nice|sudo|timeout|xvfb-run|cross-env|dotenv|corepack|npx|bunx|uvx|c8|nyc)$/;
const WRAPPER_WITH_VERB = /^(?:(?:uv|poetry|pipenv|pdm|coverage) run|bundle exec)$/;
const COVERAGE_OPTIONS = ['-r', '--reporter', '--include', '--exclude', '--lines', '--branches', '--functions'];
/** Wrappers only start another program. These of their options take a value. */
const VALUED: Record<string, string[]> = {
  env: ['-u'],
  nice: ['-n'],
  sudo: ['-u'],
  timeout: ['-k', '-s'],
  'xvfb-run': ['-s'],
  dotenv: ['-e'],
  npx: ['-p', '--package'],
  uvx: ['--with', '--from'],
  c8: COVERAGE_OPTIONS,
  nyc: COVERAGE_OPTIONS,
  uv: ['--with', '--group', '--extra', '--python', '-p', '--package'],
  coverage: ['--source', '--rcfile'],
};

const PYTHON = /^python[\d.]*$/;
const NODE = /^(?:node|tsx|ts-node)$/;
const TOOLS = new Map(RUNNERS.flatMap(({ name, commands }) => commands.map((command) => [command, name])));

export function isTestRunner(tool: string | null): boolean {
  const runner = runnerNamed(tool);
  return runner !== undefined && !runner.isLinter;
}

export const programOf = (words: string[]) => posix.basename(words[0] ?? '');

/** The command that really runs: `CI=1 npx vitest run` gives `vitest run`. */
export function unwrap(command: string[]): string[] {
  const first = command.findIndex((word) => !ASSIGNMENT.test(word));
  const words = command.slice(Math.max(0, first));
  const program = programOf(words);
  if (PYTHON.test(program) && words.includes('-m')) return unwrap(words.slice(words.indexOf('-m') + 1));
  let start = WRAPPER.test(program) ? 1 : WRAPPER_WITH_VERB.test(`${program} ${words[1]}`) ? 2 : 0;
  if (start === 0) return words;
  while (words[start]?.startsWith('-')) start += VALUED[program]?.includes(words[start] ?? '') ? 2 : 1;
  if (program === 'timeout') start++;
  return start < words.length ? unwrap(words.slice(start)) : words;
}

/** The file that an interpreter is told to run, if any. */
export function interpretedFile(words: string[]): string | undefined {
  const program = programOf(words);
  if (program === 'deno' && words[1] === 'run') return operands(words.slice(2), ['-c', '--config'])[0];
  if (!NODE.test(program) && !PYTHON.test(program) && !/^(?:ruby|perl|php|bun|zx)$/.test(program)) return undefined;
  for (let index = 1; index < words.length; index++) {
    const word = words[index] ?? '';
    if (/^(?:-[cep]|--eval|--print|--test|--check)$/.test(word)) return undefined;
    if (/^(?:-[rWX]|--require|--import|--loader|--env-file|--test-reporter)$/.test(word)) index++;
    else if (!word.startsWith('-')) return word;
  }
  return undefined;
}

/** The name under which the readers report this command's output, or null for a command they do not know. */
export function toolOf(words: string[]): string | null {
  const program = programOf(words);
  if (NODE.test(program)) {
    const file = interpretedFile(words);
    if (file?.includes('node_modules/')) return toolOf([posix.parse(file).name]);
    return words.includes('--test') || isTestFile(file ?? '') ? 'node:test' : null;
  }
  if (program === 'ruby' && /_test\.rb$|\btest_\w+\.rb$/.test(interpretedFile(words) ?? '')) return 'minitest';
  if (program === 'php' && /phpunit/.test(words[1] ?? '')) return toolOf(words.slice(1));
  const verb = words.slice(1).find((word) => !/^[-+]/.test(word));
  return TOOLS.get(program) ?? TOOLS.get(`${program} ${verb}`) ?? null;
}

const STARTS_PROGRAMS =
  /\b(?:subprocess|execa|shelljs|zx|invoke|plumbum|concurrently|npm-run-all|system|popen|execSync)\b|spawn\w*\s*\(|\$`/;

/** Whether a script in some other language may start another program. Importing the means is not using them. */
export function startsPrograms(source: string): boolean {
  let code = source.replace(/^\s*(?:#|\/\/).*|^import [\w., ]+\r?$/gm, (line) =>
    /^import .* as /.test(line) ? line : '',
  );
  // Django's runner starts itself again, to bisect.
  if (/sys\.executable,\s*__file__/.test(code)) code = code.replace(/subprocess\.\w+\(\s*subprocess_args\b/g, '');
  return STARTS_PROGRAMS.test(code) || (code.includes('child_process') && /exec|spawn|fork/.test(code));
}

/** The values of an option, spelt `--name value` or `--name=value`. */
export function optionValues(words: string[], names: string[]): string[] {
  return words.flatMap((word, index) => {
    if (names.includes(word)) return words.slice(index + 1, index + 2);
    const name = names.find((candidate) => word.startsWith(`${candidate}=`));
    return name ? [word.slice(name.length + 1)] : [];
  });
}

/** The words that are neither options nor the values of the `valued` ones. */
export function operands(words: string[], valued: string[]): string[] {
  return words.filter((word, index) => !word.startsWith('-') && !valued.includes(words[index - 1] ?? ''));
}
