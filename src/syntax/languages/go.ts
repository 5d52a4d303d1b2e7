import type { Language } from '../language.ts';

export const go: Language = {
  files: /\.go$/,
  grammar: 'tree-sitter-go/tree-sitter-go.wasm',
};
