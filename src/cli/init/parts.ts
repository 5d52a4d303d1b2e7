// A script as lines that can each run on their own.
import { requestOf } from '../../runners/analysis/package-managers.ts';
import { type Block, commandsIn, type Item, parseShell } from '../../shell/parse.ts';
import { ASSIGNMENT } from '../../shell/words.ts';
import { BROWSER_INSTALL, bareText, EXEC, isCarried, isCheck, kindOfName } from './commands.ts';
import { type CommandKind, type CommandSite, packageScripts, readText } from './scripts.ts';

export type Part = CommandKind & { text: string };

const withoutSpace = (text: string): string => text.replace(/[\s\\]+/g, '');

function splitStatement({ kind, items, text }: Block): string[] {
  const joined = items.map((item, index) => (index > 0 ? item.operator : '') + item.text).join('');
  // What the items do not show, such as a `!`, would be lost.
  const isChain = kind === 'group' && withoutSpace(joined) === withoutSpace(text.replace(/;$/, ''));
  const isGuard = (item: Item) =>
    item.kind === 'command' && /^(test|\[\[?|grep|which|command)$/.test(item.words[0] ?? '');
  if (!isChain || items.some((item) => item.operator === '||' || isGuard(item))) return [text];
  const parts: string[] = [];
  for (const item of items) parts.push(item.operator === '|' ? `${parts.pop()} | ${item.text}` : item.text);
  return parts;
}

/** The commands of `a && b; c`, each on one line where it can be. A line with any other structure is one part. */
export function partsOf(script: string): string[] {
  const parts = parseShell(script)?.flatMap(splitStatement) ?? [script.trim()];
  // Every line stops at a failure anyway.
  return parts.map((part) =>
    part.replace(/ *\\\n\s*|(?<=&&|\|) *\n\s*/g, ' ').replace(/^(cd \S+) *\|\| *exit( \d+)?$/, '$1'),
  );
}

/** The words of a line that is one command. Empty for any other. */
export function wordsOf(line: string): string[] {
  const [only, ...others] = commandsIn(parseShell(line) ?? []);
  return only?.text === line && others.length === 0 ? only.words : [];
}

/** The parts of the package script that a line such as `npm test` runs, written to run outside it. */
async function partsOfScript(line: string, place: CommandSite): Promise<Part[]> {
  const words = wordsOf(line);
  const [request, exec] = [requestOf(words), EXEC[words[0] ?? '']];
  if (request?.kind !== 'script' || request.args.length > 0 || request.directory !== '.' || !exec) return [];
  const scripts = await packageScripts(place.root, place.folder);
  const hasHooks = scripts.has(`pre${request.name}`) || scripts.has(`post${request.name}`);
  if (hasHooks || kindOfName(request.name) === 'ships') return [];
  const within = [...place.within, request.name];
  const parts: Part[] = [];
  for (const text of partsOf(scripts.get(request.name) ?? '')) {
    const reading = await readText(text, { ...place, within });
    const [program = ''] = wordsOf(text);
    const standsAlone = program && program !== 'cd' && !ASSIGNMENT.test(program) && !text.includes('$npm_');
    if (!standsAlone && reading.kind !== 'ships') return [];
    const isOnPath = /^(npm|npx|pnpm|yarn|bunx?|node|deno|make|(ba)?sh|cp|rm|mkdir)$|\//.test(program);
    parts.push({ ...reading, text: isOnPath || !isCarried(reading.kind) ? text : `${exec} ${text}` });
  }
  return parts;
}

const installsBrowsers = ({ leaves }: Part): boolean => leaves.some((leaf) => BROWSER_INSTALL.test(bareText(leaf)));
const installsSystemPackages = ({ leaves }: Part): boolean => leaves.some((leaf) => leaf.includes('--with-deps'));

/** Playwright's `--with-deps` runs apt as root. The browsers are carried over without it. */
function withoutSystemPackages(part: Part): Part[] {
  if (!installsBrowsers(part) || !installsSystemPackages(part)) return [part];
  const browsers = part.leaves.flat().filter((word) => /^(chromium|firefox|webkit)$/.test(word));
  const command = ['npx playwright install-deps', ...browsers].join(' ');
  const packages: Part = { kind: 'provision', text: command, leaves: [] };
  const text = part.text.replace(/ --with-deps\b/, '');
  return text === part.text ? [{ ...part, kind: 'outside' }] : [packages, { ...part, text }];
}

/**
 * A line, or the parts of the package script that it runs: when that is a chain of checks, so that a failing linter
 * does not hide the tests, and when only some of its parts may run on a laptop.
 */
export async function readPart(text: string, place: CommandSite): Promise<Part[]> {
  const whole = { ...(await readText(text, place)), text };
  const parts = await partsOfScript(text, place);
  const isChainOfChecks = whole.kind === 'test' && parts.length > 1 && parts.every(({ kind }) => isCheck(kind));
  const isPartlyUnsafe =
    installsSystemPackages(whole) || (whole.kind === 'ships' && parts.some(({ kind }) => isCheck(kind)));
  return (parts.length > 0 && (isChainOfChecks || isPartlyUnsafe) ? parts : [whole]).flatMap(withoutSystemPackages);
}
