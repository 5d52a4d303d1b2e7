import type { Language } from '../language.ts';

export const java: Language = {
  files: /\.java$/,
  grammar: 'tree-sitter-java/tree-sitter-java.wasm',
};
