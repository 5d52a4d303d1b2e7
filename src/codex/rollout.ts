import { createReadStream, existsSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import path from 'node:path';
import { splitLines } from '../system/lines.ts';
import { orElse } from '../system/or-else.ts';
import type { Usage } from '../verdict/schema.ts';
import { addUsage } from '../verdict/usage.ts';
import { usageFrom } from './events.ts';

const DAY_MS = 86_400_000;
const LONGEST_LINE = 200_000;

const field = (line: string, name: string): string | null =>
  new RegExp(`"${name}":"([^"]{1,200})"`).exec(line)?.[1] ?? null;

/**
 * Follows the file in which Codex records a thread. It has what the event stream lacks: the usage so far, the model,
 * and the calls that the stream leaves out, such as polls and those that the sandbox denied.
 */
export class Rollout {
  usage: Usage | null = null;
  version: string | null = null;
  model: string | null = null;
  effort: string | null = null;
  toolCalls = 0;
  /** Codex is waiting for a tool, such as a long command. */
  awaitsTool = false;
  /** When the last line was written. */
  writtenMs = 0;
  private lastTotal: Usage | null = null;
  private beforeOverflow: Usage | null = null;
  private file: string | undefined;
  private offset = 0;
  private reading: Promise<void> = Promise.resolve();
  private readonly lines = splitLines((line) => this.take(line), LONGEST_LINE);

  constructor(
    private readonly home: string,
    readonly thread: string,
    private readonly startedMs: number,
  ) {}

  async read(): Promise<this> {
    this.reading = this.reading.then(() => this.catchUp()).catch(() => {});
    await this.reading;
    return this;
  }

  private async catchUp(): Promise<void> {
    this.file ??= await this.find();
    for await (const chunk of this.file ? createReadStream(this.file, { start: this.offset }) : []) {
      this.offset += chunk.length;
      this.lines.push(chunk);
    }
  }

  /** The folders are named by the local date, which is within a day of UTC's. */
  private async find(): Promise<string | undefined> {
    for (const shift of [0, -DAY_MS, DAY_MS]) {
      const day = new Date(this.startedMs + shift).toISOString().slice(0, 10).replaceAll('-', '/');
      const folder = path.join(this.home, 'sessions', day);
      const name = existsSync(folder) && (await readdir(folder)).find((file) => file.endsWith(`${this.thread}.jsonl`));
      if (name) return path.join(folder, name);
    }
    return undefined;
  }

  /** A line may be cut at the limit, so only the short ones are parsed. */
  private take(line: string): void {
    const [, type, payload = ''] = /"type":"(\w+)","payload":\{(?:"type":"(\w+)")?/.exec(line) ?? [];
    this.writtenMs = Date.parse(field(line, 'timestamp') ?? '') || this.writtenMs;
    if (type === 'session_meta') this.version = field(line, 'cli_version');
    if (type === 'turn_context') [this.model, this.effort] = [field(line, 'model'), field(line, 'effort')];
    const isCall = /^(custom_tool|function)_call$/.test(payload);
    if (type === 'response_item') this.awaitsTool = isCall;
    if (isCall) this.toolCalls++;
    if (payload !== 'token_count') return;
    // The next count makes up for one that cannot be read.
    const info = orElse(() => JSON.parse(line).payload.info, null);
    if (info) this.count(usageFrom(info.total_token_usage));
  }

  /** After a context overflow Codex counts from zero again. */
  private count(total: Usage | null): void {
    if ((total?.totalTokens ?? 0) < (this.lastTotal?.totalTokens ?? 0)) this.beforeOverflow = this.usage;
    this.lastTotal = total;
    this.usage = addUsage(this.beforeOverflow, total);
  }
}
