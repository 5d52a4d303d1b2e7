import type { Language } from '../language.ts';

export const python: Language = {
  files: /\.pyi?$/,
  grammar: 'tree-sitter-python/tree-sitter-python.wasm',
};
