import type { Language } from '../language.ts';
import { childOf, isPunctuationOrKeyword } from '../tree.ts';

const DECLARES_TEST = /^(?:[fx]?(?:it|specify|example|scenario)|its|test|should)$/;

export const ruby: Language = {
  files: /\.(?:rb|rake)$/,
  grammar: 'tree-sitter-ruby/tree-sitter-ruby.wasm',
  validator: ['ruby', '-c'],
  titleOf(node) {
    const name = childOf(node, node.type === 'method' ? 'name' : 'method');
    if (node.type === 'method') return name?.text.startsWith('test_') ? name : undefined;
    if (!name || !DECLARES_TEST.test(name.text) || childOf(node, 'receiver') || !childOf(node, 'block')) return;
    // `it { is_expected.to be_empty }` has no title.
    return childOf(node, 'arguments')?.children.find((child) => !isPunctuationOrKeyword(child)) ?? name;
  },
};
