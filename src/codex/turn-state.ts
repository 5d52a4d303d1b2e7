import type { Ending, Usage } from '../verdict/schema.ts';
import type { CodexEvent } from './events.ts';

/** Codex gives no error codes. Each pattern is anchored, since the rest of a message is the server's or the model's. */
const QUOTA =
  /^(Quota exceeded|You.ve hit your usage limit|You hit your spend cap|Your API (key|project|organization) has reached|To use Codex with your ChatGPT plan|unexpected status 402|Your workspace is out of credits)/i;
/** For a code that Codex does not know inside a stream, it gives only the service's own words. */
const QUOTA_IN_STREAM = /^stream disconnected before completion: .*\b(usage|spend(ing)?) limit/i;
const UNAUTHORIZED =
  /^((unexpected status|exceeded retry limit, last status:) 40[13]\b|Your (access token|authentication session) could not be refreshed|Missing environment variable)/i;
const INTERRUPTIONS = [
  [
    'rate-limit',
    /^((unexpected status|exceeded retry limit, last status:) 429\b|rate limit exceeded|Flex capacity unavailable)/i,
  ],
  ['overflow', /^Codex ran out of room in the model.s context window/i],
  [
    'transient',
    /^(stream disconnected|exceeded retry limit|We.re currently experiencing high demand|Selected model is at capacity|unexpected status (5\d\d|408)|Connection failed|error sending request|request timed out|Error while reading the server response)/i,
  ],
] as const;

/** A fault after which the thread can go on. */
export type Interruption = (typeof INTERRUPTIONS)[number][0];

export const interruptionOf = (fault: string): Interruption | undefined =>
  INTERRUPTIONS.find(([, pattern]) => pattern.test(fault))?.[0];

/** What a turn's events add up to. */
export class TurnState {
  thread: string | undefined;
  usage: Usage | null = null;
  usedTools = false;
  /** The last thing said, unless more work followed it. */
  finalMessage: string | null = null;
  private terminal: Extract<CodexEvent, { kind: 'completed' | 'failed' }> | undefined;

  take(event: CodexEvent): void {
    if (event.kind === 'thread') this.thread = event.id;
    else if (event.kind === 'message') this.finalMessage = event.final ? event.text : this.finalMessage;
    else if (event.kind === 'completed' || event.kind === 'failed') this.terminal = event;
    else if (event.kind !== 'notice') this.usedTools = true;
    if (event.kind === 'command-started' || event.kind === 'edit') this.finalMessage = null;
    if (event.kind === 'completed') this.usage = event.usage;
  }

  /** Null while the stream has not said. `transient` marks a fault of the service that another try may not meet. */
  get ending(): { ending: Ending; fault: string | null; transient: boolean } | null {
    if (!this.terminal) return null;
    if (this.terminal.kind === 'completed') return { ending: 'completed', fault: null, transient: false };
    const fault = this.terminal.message;
    const isQuota = QUOTA.test(fault) || QUOTA_IN_STREAM.test(fault);
    const ending = isQuota ? 'quota' : UNAUTHORIZED.test(fault) ? 'unauthorized' : 'died';
    return { ending, fault, transient: ending === 'died' && Boolean(interruptionOf(fault)) };
  }
}
