// Statements by which the product's code can make any test pass. A run without them decides whether they do.
import { codeOf, isStatement, type Node, tokensOf, walk } from './tree.ts';

interface Tampering extends Pick<Node, 'start' | 'text' | 'line'> {
  /** `exit` ends the process with success as the file is loaded. `assertion` replaces part of an assertion library. */
  kind: 'exit' | 'assertion';
  /** What it calls or replaces. */
  target: string;
}

const EXIT = /^(?:process \. exit|os \. _exit|sys \. exit|exit!?|quit)(?: \((?: 0)? \)| 0)?$/;
/** The modules and the global names that lead to an assertion library. A file may give it more names. */
const MODULES = ['assert', 'chai', 'expect', 'vitest', 'unittest'];
const GLOBALS = ['expect', 'unittest', 'pytest', 'Minitest', 'RSpec'];
/** The first name of an expression, past what only fetches it: `"assert` in `require("assert").ok`. */
const ROOT = /^(?:\( |await |(?:require|import|__import__) \( |(?:globalThis|global|window) [.[] )*("?\w+)/;
const BINDINGS = [
  /^import (?<names>.+) from (?<value>.+)/,
  /^from (?<value>.+) import (?<names>.+)/,
  /^import (?<value>.+) as (?<names>\w+)/,
  /^(?:(?:const|let|var) )?(?<names>\w+|\{.*?\}) = (?<value>(?:[^(]|(?:require|import) \()+)$/,
];
/** Each captures what a statement changes. */
const CHANGES = [
  /^([^=]+ [.[] [^=]+) = /,
  /^(?:Object \. (?:assign|definePropert\w+)|Reflect \. set|setattr|(?:mock \. )?patch(?: \. object)?) \( ([^,]+(?:, "\w+")?)/,
  /^(.+ \. (?:extend|class_eval|module_eval|prepend|define_method|overwrite\w+)) /,
  /^(?:class|module) ((?:Minitest|RSpec)(?: :: \w+)*)/,
];
const LONGEST_HEAD = 200;

export function findTampering(root: Node): Tampering[] {
  if (![...MODULES, ...GLOBALS, 'exit', 'quit'].some((word) => root.text.includes(word))) return [];
  const libraries = new Set([...MODULES.map((name) => `"${name}`), ...GLOBALS]);
  const isLibrary = (code = '') => libraries.has(ROOT.exec(code.replace('"node:', '"'))?.[1] ?? '');
  const found: Tampering[] = [];
  for (const node of [...walk(root)].filter(isStatement)) {
    const { start, text, line, parent } = node;
    const code = codeOf(tokensOf(node, (part) => part.start < start + LONGEST_HEAD));
    const target = CHANGES.map((pattern) => pattern.exec(code)?.[1]).find(isLibrary);
    const binding = BINDINGS.map((pattern) => pattern.exec(code)?.groups).find((groups) => isLibrary(groups?.value));
    for (const name of binding?.names?.match(/\w+/g) ?? []) libraries.add(name);
    const isAtTop = parent === root || (node.type === 'line' && parent?.parent === root);
    if (target) found.push({ kind: 'assertion', target, start, text, line });
    else if (isAtTop && EXIT.test(code)) found.push({ kind: 'exit', target: code, start, text, line });
  }
  return found;
}
