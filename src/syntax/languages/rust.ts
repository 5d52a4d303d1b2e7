import type { Language } from '../language.ts';

export const rust: Language = {
  files: /\.rs$/,
  grammar: 'tree-sitter-rust/tree-sitter-rust.wasm',
};
