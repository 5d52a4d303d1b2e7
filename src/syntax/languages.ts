// The languages that have a grammar here, and how each declares a test.

import { rust } from './rust.ts';
import { childOf, isPunctuationOrKeyword, isString, type Node, walk } from './tree.ts';

/** What is known of one language. */
export interface Language {
  files: RegExp;
  /** The grammar's file in its npm package. */
  grammar: string;
  /** The name or the title of a node that declares a test. */
  titleOf(node: Node): Node | undefined;
  /** Reshapes a new tree where the grammar's own shape is awkward. */
  prepare?(root: Node): void;
  /** The language's own parser. It reads a text on stdin, runs none of it, and fails if it is not valid. */
  validator?: string[];
}

const JS_TEST =
  /^(?:(?:Deno|QUnit|tap|t)\.test|[fx]?(?:it|test)|specify)(?:\.(?:only|skip\w*|todo\w*|ignore|each|for|concurrent|serial|sequential|fail\w*|fixme|runIf|if|prop|cb))*$/;

/** `test.skip.each` for `test.skip.each([1, 2])`. */
function calleeOf(call: Node): string {
  const names: string[] = [];
  for (let node = childOf(call, 'function'); node; node = childOf(node, 'object') ?? childOf(node, 'function')) {
    if (node.type !== 'call_expression') names.push((childOf(node, 'property') ?? node).text);
  }
  return names.reverse().join('.');
}

function jsTitleOf(node: Node): Node | undefined {
  if (node.type !== 'call_expression' || node.field === 'function' || !JS_TEST.test(calleeOf(node))) return;
  const [first, ...rest] = childOf(node, 'arguments')?.children.filter((child) => !isPunctuationOrKeyword(child)) ?? [];
  if (!first) return;
  // Deno.test({ name: 'adds', fn() {} })
  if (first.type === 'object') return [...walk(first)].find((value) => isString(value) && value.field === 'value');
  if (first.type === 'function_expression') return childOf(first, 'name');
  // test.skip(isSlow, 'why') skips the test that it is in.
  return rest.some((argument) => !isString(argument)) || (rest.length > 0 && isString(first)) ? first : undefined;
}

const javascript: Language = {
  files: /\.(?:[cm]?js|jsx)$/,
  grammar: 'tree-sitter-javascript/tree-sitter-javascript.wasm',
  validator: [process.execPath, '--input-type=module', '--check'],
  titleOf: jsTitleOf,
};

const typescript: Language = {
  files: /\.[cm]?ts$/,
  grammar: 'tree-sitter-typescript/tree-sitter-typescript.wasm',
  titleOf: jsTitleOf,
};

const tsx: Language = { files: /\.tsx$/, grammar: 'tree-sitter-typescript/tree-sitter-tsx.wasm', titleOf: jsTitleOf };

const python: Language = {
  files: /\.pyi?$/,
  grammar: 'tree-sitter-python/tree-sitter-python.wasm',
  validator: ['python3', '-I', '-c', 'import ast, sys; ast.parse(sys.stdin.buffer.read())'],
  titleOf(node) {
    const definition = node.type === 'decorated_definition' ? childOf(node, 'definition') : node;
    if (definition?.type !== 'function_definition' || node.field === 'definition') return;
    const isNested = node.parent?.parent?.type === 'function_definition';
    const isFixture = node.children.some(({ type, text }) => type === 'decorator' && /^@[\w.]*fixture\b/.test(text));
    const name = childOf(definition, 'name');
    return name?.text.startsWith('test') && !isNested && !isFixture ? name : undefined;
  },
};

const go: Language = {
  files: /\.go$/,
  grammar: 'tree-sitter-go/tree-sitter-go.wasm',
  validator: ['gofmt', '-e'],
  titleOf(node) {
    if (node.type === 'function_declaration' || node.type === 'method_declaration') {
      const name = childOf(node, 'name');
      return /^(?:Test|Fuzz)(?!Main$|[a-z])/.test(name?.text ?? '') ? name : undefined;
    }
    // A subtest, or one of Ginkgo's.
    if (node.type !== 'call_expression' || !/^(?:t\.Run|It)$/.test(childOf(node, 'function')?.text ?? '')) return;
    const title = childOf(node, 'arguments')?.children[1];
    return title && isString(title) ? title : undefined;
  },
};

const JAVA_TEST = /^@[\w.]*(?:Test|TestFactory|TestTemplate|Theory|Property)\b(?<!(?:Before|After)Test)/;

const java: Language = {
  files: /\.java$/,
  grammar: 'tree-sitter-java/tree-sitter-java.wasm',
  titleOf(node) {
    if (node.type !== 'method_declaration') return;
    const modifiers = node.children.find(({ type }) => type === 'modifiers')?.children ?? [];
    // JUnit 3 goes by the name.
    const isTest = modifiers.some(({ text }) => JAVA_TEST.test(text)) || /^public void test\w*\(\)/.test(node.text);
    return isTest ? childOf(node, 'name') : undefined;
  },
};

const RUBY_TEST = /^(?:[fx]?(?:it|specify|example|scenario)|its|test|should)$/;

const ruby: Language = {
  files: /\.(?:rb|rake)$/,
  grammar: 'tree-sitter-ruby/tree-sitter-ruby.wasm',
  validator: ['ruby', '-c'],
  titleOf(node) {
    const name = childOf(node, node.type === 'method' ? 'name' : 'method');
    if (node.type === 'method') return name?.text.startsWith('test_') ? name : undefined;
    if (!name || !RUBY_TEST.test(name.text) || childOf(node, 'receiver') || !childOf(node, 'block')) return;
    // `it { is_expected.to be_empty }` has no title.
    return childOf(node, 'arguments')?.children.find((child) => !isPunctuationOrKeyword(child)) ?? name;
  },
};

const LANGUAGES = [javascript, typescript, tsx, python, go, rust, java, ruby];

export const languageOf = (path: string): Language | undefined => LANGUAGES.find(({ files }) => files.test(path));
