import type { Language } from '../language.ts';
import { childOf } from '../tree.ts';

const MARKS_TEST = /^@[\w.]*(?:Test|TestFactory|TestTemplate|Theory|Property)\b(?<!(?:Before|After)Test)/;

export const java: Language = {
  files: /\.java$/,
  grammar: 'tree-sitter-java/tree-sitter-java.wasm',
  titleOf(node) {
    if (node.type !== 'method_declaration') return;
    const modifiers = node.children.find(({ type }) => type === 'modifiers')?.children ?? [];
    // JUnit 3 goes by the name.
    const isTest = modifiers.some(({ text }) => MARKS_TEST.test(text)) || /^public void test\w*\(\)/.test(node.text);
    return isTest ? childOf(node, 'name') : undefined;
  },
};
