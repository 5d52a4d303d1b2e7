/** What is known of one language. */
export interface Language {
  files: RegExp;
  /** The grammar's file in its npm package. */
  grammar: string;
}
