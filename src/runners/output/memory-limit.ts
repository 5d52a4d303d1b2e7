import type { Found } from './run.ts';

const MAX_TEXT = 1000;
const MAX_BYTES = 30_000_000;
const BYTES_PER_ITEM = 130;
const MAX_MESSAGES = 2000;

/** V8 keeps a whole chunk of the log alive for as long as any slice of it is, so what is kept is copied. */
export const copyOf = (text: string) => Buffer.from(text.slice(0, MAX_TEXT)).toString();

/** One character beyond Latin-1 doubles the size of a string. */
const sizeOf = (text: string) => text.length * (/[\u0100-\uffff]/.test(text) ? 2 : 1);

/** Bounds the memory that one reading holds, however long the log. */
export class MemoryLimit {
  exceeded = false;
  private bytes = 0;
  private messages = 0;
  private lastFile = '';

  /** Whether there was room for one more item of this size. */
  take(bytes: number): boolean {
    this.bytes += BYTES_PER_ITEM + bytes;
    this.exceeded = this.bytes > MAX_BYTES;
    return !this.exceeded;
  }

  /** Adds the case to the list if there is room. */
  keep<T extends Found>(list: T[], found: T): T {
    found.name = copyOf(found.name);
    if (found.file !== undefined) this.locate(found, found.file, found.line);
    // The file is counted for each case, since most ids repeat it.
    if (this.take(sizeOf(found.name) + sizeOf(found.file ?? ''))) list.push(found);
    return found;
  }

  /** Adds to the message of a failure. Messages have a limit of their own, so that they crowd out no case. */
  explain(found: Found, text: string): void {
    if (found.error !== undefined) found.error = copyOf(`${found.error} ${text}`);
    else if (this.messages++ < MAX_MESSAGES) found.error = copyOf(text);
  }

  locate(found: Found, file: string, line: string | number | undefined): void {
    if (file !== this.lastFile) {
      this.lastFile = copyOf(file);
      if (found.file === undefined) this.take(sizeOf(this.lastFile));
    }
    found.file = this.lastFile;
    if (line !== undefined) found.line = Number(line);
  }
}
