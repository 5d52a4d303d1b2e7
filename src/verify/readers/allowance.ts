import type { Found } from './run.ts';

const MAX_TEXT = 1000;
const MAX_BYTES = 36_000_000;
/** Passes stop being kept earlier than failures, which matter more. */
const MAX_BYTES_FOR_PASSES = 32_000_000;
const BYTES_PER_ITEM = 130;

export const TOO_MANY = 'There are more results than can be kept: split the check into several.';

/** V8 keeps a whole chunk of the log alive for as long as any slice of it is, so what is kept is copied. */
export const copyOf = (text: string) => Buffer.from(text.slice(0, MAX_TEXT)).toString();

/** Bounds the memory that one reading holds, however long the log. */
export class Allowance {
  exceeded = false;
  private bytes = 0;
  private lastFile = '';

  /** Whether there was room for one more item of this many characters. */
  take(characters: number, limit = MAX_BYTES): boolean {
    const cost = BYTES_PER_ITEM + characters;
    if (this.bytes + cost > limit) {
      this.exceeded = true;
      return false;
    }
    this.bytes += cost;
    return true;
  }

  /** Adds the case to the list if there is room. */
  keep<T extends Found>(list: T[], found: T): T {
    const size = Math.min(found.name.length, MAX_TEXT) + Math.min(found.file?.length ?? 0, MAX_TEXT);
    if (!this.take(size, found.status === 'failed' ? MAX_BYTES : MAX_BYTES_FOR_PASSES)) return found;
    found.name = copyOf(found.name);
    if (found.file !== undefined) this.locate(found, found.file, found.line);
    list.push(found);
    return found;
  }

  locate(found: Found, file: string, line: string | number | undefined): void {
    if (file !== this.lastFile) {
      if (found.file === undefined && !this.take(Math.min(file.length, MAX_TEXT))) return;
      this.lastFile = copyOf(file);
    }
    found.file = this.lastFile;
    if (line !== undefined) found.line = Number(line);
  }
}
