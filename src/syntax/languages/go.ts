import type { Language } from '../language.ts';
import { childOf, isString } from '../tree.ts';

export const go: Language = {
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
