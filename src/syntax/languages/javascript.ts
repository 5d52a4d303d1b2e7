import type { Language } from '../language.ts';

export const javascript: Language = {
  files: /\.(?:[cm]?js|jsx)$/,
  grammar: 'tree-sitter-javascript/tree-sitter-javascript.wasm',
};

export const typescript: Language = {
  ...javascript,
  files: /\.[cm]?ts$/,
  grammar: 'tree-sitter-typescript/tree-sitter-typescript.wasm',
};

export const tsx: Language = { ...javascript, files: /\.tsx$/, grammar: 'tree-sitter-typescript/tree-sitter-tsx.wasm' };
