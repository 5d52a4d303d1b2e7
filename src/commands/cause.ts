import { oneLine } from '../render/terminal.ts';

const LONGEST = 400;
/** npm begins every line with this, also those of its help. */
const LABEL = /^npm (error|ERR!) ?/;
const WARNING = /^\W*(npm )?(warn|warning|deprecation|notice)\b/i;
const EXCEPTION = /^[\w.]*[a-z](Error|Exception)\b[^(]*:|^Error( \[\w+\])?:/;
const ERROR =
  /(^|[\s[])(error|fatal|ERR_\w+|ERR!)([\s:\][]|$)|not found|no such file|permission denied|read-only file/i;
const AFTERWORD =
  /^(usage|options|hint|help|note|aliases):|^(clean install a project|a complete log|for more|run ".* help|to see a list|at .*:\d+)/i;

/** Finds why a command failed. Its output usually ends with help or a stack, so the first error is taken. */
export class Cause {
  private readonly quotes = [EXCEPTION, ERROR].map((start) => ({ start, text: '', isOpen: true }));

  add(raw: string): void {
    const line = oneLine(raw, LONGEST);
    const said = line.replace(LABEL, '');
    if (!said || WARNING.test(line)) return;
    for (const quote of this.quotes) {
      if (quote.text) quote.isOpen &&= quote.text.length < LONGEST && !AFTERWORD.test(said);
      if (quote.text ? quote.isOpen : quote.start.test(line) || quote.start.test(said)) quote.text += ` ${said}`;
    }
  }

  /** `tail` is the end of the output, for when no line looks like an error. */
  text(tail: string): string {
    return oneLine(this.quotes.find(({ text }) => text)?.text ?? tail.trimEnd().slice(-LONGEST), LONGEST);
  }
}
