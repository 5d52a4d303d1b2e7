import { closeSync, mkdirSync, openSync, writeFileSync } from 'node:fs';
import path from 'node:path';

const LOG_HEAD_BYTES = 16 * 2 ** 20;
const LOG_TAIL_BYTES = 2 ** 20;

/** A log that keeps the start and the end of its input. Failing to write one never stops a run. */
export class LogFile {
  private descriptor: number | null = null;
  private size = 0;
  private recent: Buffer[] = [];
  private recentSize = 0;

  constructor(file: string) {
    try {
      mkdirSync(path.dirname(file), { recursive: true });
      this.descriptor = openSync(file, 'a');
    } catch {}
  }

  write(chunk: Buffer): void {
    if (this.size < LOG_HEAD_BYTES) this.append(chunk.subarray(0, LOG_HEAD_BYTES - this.size));
    this.size += chunk.length;
    this.recent.push(chunk);
    this.recentSize += chunk.length;
    if (this.recentSize > 2 * LOG_TAIL_BYTES || this.recent.length > 4096) {
      this.recent = [this.last(LOG_TAIL_BYTES)];
      this.recentSize = this.recent[0]?.length ?? 0;
    }
  }

  tail(bytes: number): string {
    return this.last(bytes).toString();
  }

  close(): void {
    const unwritten = this.size - LOG_HEAD_BYTES;
    if (unwritten > LOG_TAIL_BYTES) this.append(`\n[${unwritten - LOG_TAIL_BYTES} bytes left out of this log]\n`);
    if (unwritten > 0) this.append(this.last(Math.min(unwritten, LOG_TAIL_BYTES)));
    if (this.descriptor !== null) closeSync(this.descriptor);
    this.descriptor = null;
  }

  private last(bytes: number): Buffer {
    return Buffer.concat(this.recent).subarray(-bytes);
  }

  private append(data: Buffer | string): void {
    try {
      if (this.descriptor !== null) writeFileSync(this.descriptor, data);
    } catch {}
  }
}
