import { createReadStream, existsSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import path from 'node:path';
import * as z from 'zod/mini';
import { splitLines } from '../system/lines.ts';
import type { Usage } from '../verdict/schema.ts';

const count = z.int().check(z.nonnegative());
const codexUsage = z.object({ input_tokens: count, cached_input_tokens: z.catch(count, 0), output_tokens: count });
const DAY_MS = 86_400_000;

/** A service that reports no usage shows up as zeros, and unknown is not zero. */
export function usageFrom(value: unknown): Usage | null {
  const { data } = codexUsage.safeParse(value);
  const totalTokens = data ? data.input_tokens + data.output_tokens : 0;
  if (!data || totalTokens === 0) return null;
  const { input_tokens: inputTokens, cached_input_tokens: cachedInputTokens, output_tokens: outputTokens } = data;
  return { inputTokens, cachedInputTokens, outputTokens, totalTokens };
}

/**
 * Follows a thread's running total in the file where Codex records it. The event stream gives usage only when a turn
 * completes, which is too late for a budget and never for a turn that dies.
 */
export class UsageMeter {
  /** The record also has the calls that the stream leaves out, such as those the sandbox denied. */
  sawToolCall = false;
  private file: string | undefined;
  private offset = 0;
  private total: Usage | null = null;
  private reading: Promise<void> = Promise.resolve();
  private readonly lines = splitLines((line) => this.take(line), 20_000);

  constructor(
    private readonly home: string,
    private readonly thread: string,
    private readonly startedMs: number,
  ) {}

  async read(): Promise<Usage | null> {
    this.reading = this.reading.then(() => this.catchUp()).catch(() => {});
    await this.reading;
    return this.total;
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

  private take(line: string): void {
    this.sawToolCall ||= /"payload":\{"type":"(custom_tool|function)_call"/.test(line);
    if (!line.includes('"type":"token_count"')) return;
    try {
      this.total = usageFrom(JSON.parse(line).payload?.info?.total_token_usage) ?? this.total;
    } catch {
      // A line cut at the limit holds no count.
    }
  }
}
