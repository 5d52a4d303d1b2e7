import type { MemoryLimit } from './memory-limit.ts';
import type { Found } from './run.ts';

const LINES = 3;
/** The start of a stack trace, or of an excerpt of source. */
const TRACE = /^(?:at |❯ |>? *\d+ ?\||Require stack:|note: run with|stack backtrace:|Call log:|\/.+:\d+$)/;

/** Gathers the first lines that a runner prints below the heading of a failure. */
export class Message {
  private cases: Found[] = [];
  private lines = 0;

  constructor(private readonly memoryLimit: MemoryLimit) {}

  /** The lines that follow belong to these cases, or to none. */
  open(cases: Found[] = []): void {
    this.cases = cases;
    this.lines = 0;
  }

  line(text: string): void {
    const content = this.cases.length > 0 ? text.trim() : '';
    if (content === '') return;
    if (++this.lines > LINES || TRACE.test(content)) this.open();
    for (const found of this.cases) this.memoryLimit.explain(found, content);
  }
}

const UNSTEADY: [RegExp, string][] = [
  [/(?:file:\/\/)?(?<![\w.])(?:\/[^\s/'"`:()]+){2,}|\S+\.\w+(?=:\d)/g, '<path>'],
  [/(?<=<path>)(?::\d+)+|(?<=\bline) \d+/g, ''],
  [/\d{4}-\d\d-\d\d(?:[T ][\d:.]+Z?)?|\d\d:\d\d:\d\d[\d.]*|\b\d[\d.]* ?(?:[mµn]?s|seconds)\b/g, '<time>'],
  [/(?<=localhost|127\.0\.0\.1|::1\]?):\d+/g, ''],
  [/\b(?:0x[\da-f]+|(?=[a-f-]*\d)[\da-f][\da-f-]{7,})\b/gi, '<id>'],
  [/\s+/g, ' '],
];

/** A failure's message without what differs from run to run, or from tree to tree. */
export const steady = (message: string): string =>
  UNSTEADY.reduce((text, [pattern, name]) => text.replace(pattern, name), message).slice(0, 200);
