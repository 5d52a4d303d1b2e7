import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';

/**
 * One answer of the model. `repeat` gives it to every later request too, since Codex retries most failures.
 * For `thinkMs` before it, only keep-alives are sent.
 */
export type ModelReply = { repeat?: boolean; thinkMs?: number } & (
  | { shell: string; args?: object }
  | { patch: string }
  | { message: unknown }
  | { http: number; error: object }
  | { cut: true }
  | { hang: true }
);

export interface ModelRequest {
  headers: IncomingHttpHeaders;
  body: { input: { role?: string; content?: { text?: string }[] }[] };
}

/** A list of steps to play in order, or a function that is asked for each. */
export type Script = ModelReply[] | ((request: ModelRequest) => ModelReply | undefined);

const USAGE = { input_tokens: 100, input_tokens_details: { cached_tokens: 40 }, output_tokens: 20, total_tokens: 120 };
const KEEP_ALIVE_MS = 200;
const OUT_OF_STEPS: ModelReply = { http: 400, error: { message: 'The script has no more steps.' } };

/** Codex's default model calls tools by writing JavaScript for one tool named `exec`. */
function itemOf(step: ModelReply, id: string): object {
  const call = (tool: string, argument: unknown) => ({
    type: 'custom_tool_call',
    call_id: id,
    name: 'exec',
    input: `text(await tools.${tool}(${JSON.stringify(argument)}));`,
  });
  if ('shell' in step) return call('exec_command', { cmd: step.shell, ...step.args });
  if ('patch' in step) return call('apply_patch', step.patch);
  const message = 'message' in step ? step.message : '';
  const text = typeof message === 'string' ? message : JSON.stringify(message);
  return { type: 'message', role: 'assistant', content: [{ type: 'output_text', text }] };
}

async function answer(step: ModelReply, id: string, response: ServerResponse): Promise<void> {
  if ('hang' in step) return;
  if ('http' in step) {
    response.writeHead(step.http, { 'content-type': 'application/json' }).end(JSON.stringify({ error: step.error }));
    return;
  }
  const events = [
    { type: 'response.created', response: { id } },
    { type: 'response.output_item.done', item: itemOf(step, id) },
    { type: 'response.completed', response: { id, usage: USAGE } },
  ].slice(0, 'cut' in step ? 1 : undefined);
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  for (let left = step.thinkMs ?? 0; left > 0; left -= KEEP_ALIVE_MS) {
    response.write(': keep-alive\n\n');
    await sleep(KEEP_ALIVE_MS);
  }
  response.end(events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join(''));
}

function playerOf(script: Script): (request: ModelRequest) => ModelReply | undefined {
  if (!Array.isArray(script)) return script;
  const queue = [...script];
  return () => (queue[0]?.repeat ? queue[0] : queue.shift());
}

const BRIEF_OPENINGS = { worker: '# Task', examiner: '# Examine', reviewer: '# Review' };
type Role = keyof typeof BRIEF_OPENINGS;
export type Scripts = Partial<Record<Role, Script>>;

/** Whose turn a request belongs to. Codex puts user messages of its own before the brief. */
export function roleOf({ body }: ModelRequest): Role | undefined {
  const roles = Object.keys(BRIEF_OPENINGS) as Role[];
  return body.input
    .flatMap(({ role, content = [] }) => (role === 'user' ? content : []))
    .flatMap(({ text }) => roles.filter((role) => text?.startsWith(BRIEF_OPENINGS[role])))[0];
}

/** A script for each role, so that turns which run at the same time do not take one another's steps. */
export function byRole(scripts: Scripts): Script {
  const players = new Map(Object.entries(scripts).map(([role, script]) => [role, playerOf(script)]));
  return (request) => players.get(roleOf(request) ?? '')?.(request);
}

/** A Responses API on loopback that plays a script. Its `endpoint` is the value for `responses-api-endpoint`. */
export async function startScriptedModel(script: Script) {
  const next = playerOf(script);
  const requests: ModelRequest[] = [];
  const server = createServer(async (incoming, response) => {
    const body = (await json(incoming).catch(() => null)) as ModelRequest['body'] | null;
    if (!body) return void response.writeHead(400).end();
    const request = { headers: incoming.headers, body };
    await answer(next(request) ?? OUT_OF_STEPS, `step_${requests.push(request)}`, response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    endpoint: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1/responses`,
    requests,
    close: () => new Promise<void>((resolve) => server.close(() => resolve()).closeAllConnections()),
  };
}
