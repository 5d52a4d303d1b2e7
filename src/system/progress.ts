/** Where a run says what it is doing. The text may hold a worker's words, so whoever prints it makes it inert. */
export interface Progress {
  /** A step begins: `baseline`, `worker`, `verify` and so on. */
  step(name: string, detail?: string): void;
  info(text: string): void;
  warn(text: string): void;
}

/** Passes every text through `reword`. */
export const reworded = (progress: Progress, reword: (text: string) => string): Progress => ({
  step: (name, detail = '') => progress.step(name, reword(detail)),
  info: (text) => progress.info(reword(text)),
  warn: (text) => progress.warn(reword(text)),
});
