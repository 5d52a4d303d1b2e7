import * as z from 'zod/mini';
import { orElse } from '../system/or-else.ts';
import type { Usage } from '../verdict/schema.ts';

/** The events of `codex exec --json` that we act on. Codex adds others over time, and those are passed over. */
export type CodexEvent =
  | { kind: 'thread'; id: string }
  | { kind: 'command-started'; command: string }
  | { kind: 'command-ended'; command: string; exitCode: number | null }
  | { kind: 'edit'; paths: string[]; applied: boolean }
  | { kind: 'message'; text: string; final: boolean }
  /** A retry or a warning. Only `failed` ends a turn. */
  | { kind: 'notice'; text: string }
  | { kind: 'completed'; usage: Usage | null }
  | { kind: 'failed'; message: string };

/** Our own line among Codex's: the `thread.started` that follows goes on with the same attempt. */
export const RESUMED = '{"type":"verdict.resumed"}';

export const LONGEST_EVENT = 8 * 2 ** 20;

const text = z.catch(z.string(), '');
const lineSchema = z.object({
  type: z.string(),
  thread_id: text,
  message: text,
  usage: z.optional(z.unknown()),
  error: z.catch(z.object({ message: text }), { message: '' }),
  item: z.optional(
    z.object({
      type: text,
      text,
      phase: text,
      message: text,
      command: text,
      status: text,
      exit_code: z.catch(z.nullable(z.int()), null),
      changes: z.catch(z.array(z.object({ path: text })), []),
    }),
  ),
});

const count = z.int().check(z.nonnegative());
const codexUsage = z.object({ input_tokens: count, cached_input_tokens: z.catch(count, 0), output_tokens: count });

/** A service that reports no usage shows up as zeros, and unknown is not zero. */
export function usageFrom(value: unknown): Usage | null {
  const { data } = codexUsage.safeParse(value);
  const totalTokens = data ? data.input_tokens + data.output_tokens : 0;
  if (!data || totalTokens === 0) return null;
  const { input_tokens: inputTokens, cached_input_tokens: cachedInputTokens, output_tokens: outputTokens } = data;
  return { inputTokens, cachedInputTokens, outputTokens, totalTokens };
}

const refusalSchema = z.object({ error: z.object({ message: z.string() }) });

/** Codex passes on the body of a refused request as it came. */
function inWords(message: string): string {
  const { data } = refusalSchema.safeParse(orElse(() => JSON.parse(message), null));
  return data ? `The model's service answered: ${data.error.message}` : message;
}

export function parseEvent(line: string): CodexEvent | null {
  const event = line.startsWith('{') && orElse(() => lineSchema.parse(JSON.parse(line)), null);
  if (!event) return null;
  const { type, item } = event;
  if (type === 'thread.started') return { kind: 'thread', id: event.thread_id };
  if (type === 'turn.completed') return { kind: 'completed', usage: usageFrom(event.usage) };
  if (type === 'turn.failed') return { kind: 'failed', message: inWords(event.error.message) };
  if (type === 'error') return { kind: 'notice', text: inWords(event.message) };
  if (!item) return null;
  switch (`${type} ${item.type}`) {
    case 'item.started command_execution':
      return { kind: 'command-started', command: item.command };
    case 'item.completed command_execution':
      return { kind: 'command-ended', command: item.command, exitCode: item.exit_code };
    case 'item.completed file_change':
      return { kind: 'edit', paths: item.changes.map(({ path }) => path), applied: item.status === 'completed' };
    case 'item.completed agent_message':
      return { kind: 'message', text: item.text, final: item.phase !== 'commentary' };
    case 'item.completed error':
      return { kind: 'notice', text: item.message };
    default:
      return null;
  }
}
