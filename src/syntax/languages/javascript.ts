import type { Language } from '../language.ts';
import { childOf, isPunctuationOrKeyword, isString, type Node, walk } from '../tree.ts';

const DECLARES_TEST =
  /^(?:(?:Deno|QUnit|tap|t)\.test|[fx]?(?:it|test)|specify)(?:\.(?:only|skip\w*|todo\w*|ignore|each|for|concurrent|serial|sequential|fail\w*|fixme|runIf|if|prop|cb))*$/;

/** `test.skip.each` for `test.skip.each([1, 2])`. */
function calleeOf(call: Node): string {
  const names: string[] = [];
  for (let node = childOf(call, 'function'); node; node = childOf(node, 'object') ?? childOf(node, 'function')) {
    if (node.type !== 'call_expression') names.push((childOf(node, 'property') ?? node).text);
  }
  return names.reverse().join('.');
}

function titleOf(node: Node): Node | undefined {
  if (node.type !== 'call_expression' || node.field === 'function' || !DECLARES_TEST.test(calleeOf(node))) return;
  const [first, ...rest] = childOf(node, 'arguments')?.children.filter((child) => !isPunctuationOrKeyword(child)) ?? [];
  if (!first) return;
  // Deno.test({ name: 'adds', fn() {} })
  if (first.type === 'object') return [...walk(first)].find((value) => isString(value) && value.field === 'value');
  if (first.type === 'function_expression') return childOf(first, 'name');
  // test.skip(isSlow, 'why') skips the test that it is in.
  return rest.some((argument) => !isString(argument)) || (rest.length > 0 && isString(first)) ? first : undefined;
}

export const javascript: Language = {
  files: /\.(?:[cm]?js|jsx)$/,
  grammar: 'tree-sitter-javascript/tree-sitter-javascript.wasm',
  validator: [process.execPath, '--input-type=module', '--check'],
  titleOf,
};

export const typescript: Language = {
  files: /\.[cm]?ts$/,
  grammar: 'tree-sitter-typescript/tree-sitter-typescript.wasm',
  titleOf,
};

export const tsx: Language = { files: /\.tsx$/, grammar: 'tree-sitter-typescript/tree-sitter-tsx.wasm', titleOf };
