import * as z from 'zod/mini';
import type { Usage } from '../verdict/schema.ts';
import { usageFrom } from './usage.ts';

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

const refusalSchema = z.object({ error: z.object({ message: z.string() }) });

/** Codex passes on the body of a refused request as it came. */
function inWords(message: string): string {
  try {
    return `The model's service answered: ${refusalSchema.parse(JSON.parse(message)).error.message}`;
  } catch {
    return message;
  }
}

export function parseEvent(line: string): CodexEvent | null {
  let event: z.infer<typeof lineSchema>;
  try {
    if (!line.startsWith('{')) return null;
    event = lineSchema.parse(JSON.parse(line));
  } catch {
    return null;
  }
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
