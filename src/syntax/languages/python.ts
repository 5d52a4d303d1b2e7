import type { Language } from '../language.ts';
import { childOf } from '../tree.ts';

export const python: Language = {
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
