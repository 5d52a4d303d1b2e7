import type { Node } from './tree.ts';

/** What is known of one language. */
export interface Language {
  files: RegExp;
  /** The grammar's file in its npm package. */
  grammar: string;
  /** The name or the title of a node that declares a test. */
  titleOf(node: Node): Node | undefined;
  /** Reshapes a new tree where the grammar's own shape is awkward. */
  prepare?(root: Node): void;
  /** The language's own parser. It reads a text on stdin, runs none of it, and fails if it is not valid. */
  validator?: string[];
}
