import type { Language } from '../language.ts';

export const ruby: Language = {
  files: /\.(?:rb|rake)$/,
  grammar: 'tree-sitter-ruby/tree-sitter-ruby.wasm',
};
