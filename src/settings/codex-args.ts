import { parse } from 'shell-quote';

/** Flags that would take the run out of our hands, or that `codex exec` rejects, with what to do instead. */
const REFUSED: [RegExp, string][] = [
  [/^--(experimental-)?json$/, 'it is always passed, so remove it'],
  [/^--output-schema$/, "the worker's final answer is its report, so remove it and use expect-files for a result file"],
  [/^(-o|--output-last-message)$/, 'remove it and read the final-message output'],
  [/^(-C|--cd)$/, 'set working-directory instead'],
  [/^--(worktree|cloud|remote)$/, 'the work must happen in the local worktree, so remove it'],
  [/^(--full-auto|-a|--ask-for-approval|--approve-for-me)$/, 'the worker never asks for approval, so remove it'],
  [/^(-h|--help|-V|--version)$/, 'Codex would do no work, so remove it'],
];
const TAKES_VALUE =
  /^(-[cimpsoCa]|--(config|enable|disable|env|image|model|local-provider|profile|sandbox|cd|add-dir|thread-source|output-schema|color|output-last-message|ask-for-approval|remote))$/;

interface CodexArgs {
  /** What is passed on. */
  rest: string[];
  /** Settings that the arguments spell another way, by name. */
  lifted: Record<string, string>;
  problems: string[];
}

function wordsOf(lines: string[]): string[] {
  if (lines[0]?.startsWith('[')) return (JSON.parse(lines.join('\n')) as unknown[]).map(String);
  return parse(lines.join(' '), (name) => `$${name}`).map((word) => {
    if (typeof word === 'string') return word;
    if ('pattern' in word) return word.pattern;
    throw new Error('it holds a shell operator or comment');
  });
}

function lift(flag: string, value: string): [string, string] | undefined {
  if (/^(-s|--sandbox)$/.test(flag)) return ['sandbox', value];
  if (/^(-m|--model)$/.test(flag)) return ['model', value];
  if (/^--(yolo|dangerously-bypass-approvals-and-sandbox)$/.test(flag)) return ['sandbox', 'danger-full-access'];
  const [key, setting] = configOf(flag, value);
  if (key === 'sandbox_mode') return ['sandbox', setting];
  if (key === 'sandbox_workspace_write.network_access') return ['network', setting === 'true' ? 'full' : 'none'];
  return undefined;
}

function configOf(flag: string, value: string): [string, string] {
  const [, key = '', setting = ''] =
    (/^(-c|--config)$/.test(flag) && /^(.*?)\s*=\s*["']?(.*?)["']?$/.exec(value)) || [];
  return [key, setting];
}

export function readCodexArgs(lines: string[]): CodexArgs {
  const result: CodexArgs = { rest: [], lifted: {}, problems: [] };
  let words: string[];
  try {
    words = wordsOf(lines);
  } catch (error) {
    const cause = (error as Error).message;
    return { ...result, problems: [`codex-args cannot be read (${cause}). Write a JSON array of strings.`] };
  }
  for (let word = words.shift(); word !== undefined; word = words.shift()) {
    const [, flag = word, attached] = /^(--[\w-]+)=(.*)$/s.exec(word) ?? /^(-[cimpsoCa])=?(.+)$/s.exec(word) ?? [];
    const value = attached ?? (TAKES_VALUE.test(flag) ? words.shift() : undefined);
    const [key, setting] = configOf(flag, value ?? '');
    const remedy =
      key === 'approval_policy' && setting !== 'never'
        ? 'nobody is there to approve, so remove approval_policy'
        : REFUSED.find(([pattern]) => pattern.test(flag))?.[1];
    const lifted = lift(flag, value ?? '');
    if (remedy) result.problems.push(`codex-args holds ${flag}: ${remedy}.`);
    else if (TAKES_VALUE.test(flag) && !value) result.problems.push(`codex-args: give ${flag} a value.`);
    else if (lifted) result.lifted[lifted[0]] = lifted[1];
    else result.rest.push(...(value === undefined ? [flag] : [flag, value]));
  }
  return result;
}

/** Folders that the arguments open for writing. Under a permission profile Codex would pass over them. */
export function writableIn(words: string[]): string[] {
  return words.flatMap((word, index) => {
    if (words[index - 1] === '--add-dir') return [word];
    const [key, setting] = configOf(words[index - 1] ?? '', word);
    if (key === 'sandbox_workspace_write.exclude_slash_tmp' && setting === 'false') return ['/tmp'];
    if (key !== 'sandbox_workspace_write.writable_roots') return [];
    return [...setting.matchAll(/(["'])(.+?)\1/g)].map(([, , folder = '']) => folder);
  });
}
