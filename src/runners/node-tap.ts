import { type Doubt, doubt } from '../verdict/reading.ts';
import { type NodeResult, nodeRun, Totals } from './node-test.ts';
import type { MemoryLimit } from './output/memory-limit.ts';
import { Message } from './output/message.ts';
import { indentOf, Outline, type Progress, type Reader, type ToolRun } from './output/run.ts';

const RESULT = /^(not )?ok \d+ - (.*)$/;
const DIRECTIVE = / # (?:SKIP|TODO|EXPECTED FAILURE)\b/;
const unescaped = (name: string) => name.replace(/\\([#\\])/g, '$1');

/** node:test's TAP, in which whatever tests print is a comment. */
export class NodeTapReader implements Reader {
  private readonly memoryLimit: MemoryLimit;
  private readonly message: Message;
  private readonly entries: NodeResult[] = [];
  private readonly outline = new Outline();
  private readonly totals = new Totals();
  private started = false;
  private planned = false;
  private last: NodeResult | undefined;
  private lastDepth = 0;
  /** The indentation of the block of details being read. */
  private details: number | undefined;
  private crash: Doubt | null = null;

  constructor(memoryLimit: MemoryLimit) {
    this.memoryLimit = memoryLimit;
    this.message = new Message(memoryLimit);
  }

  line(text: string): Progress {
    if (!this.started) {
      this.started = text === 'TAP version 13';
      return this.started ? 'running' : 'idle';
    }
    const indent = indentOf(text);
    const content = text.slice(indent);
    if (this.details !== undefined && (text === '' || indent >= this.details)) {
      if (indent === this.details) this.detail(content);
      else this.message.line(content);
      return 'running';
    }
    this.details = content === '---' ? indent : undefined;
    if (this.planned) {
      if (!this.totals.read(text) && !text.startsWith('#')) return 'over';
      return this.totals.complete ? 'ended' : 'running';
    }
    if (content.startsWith('# Subtest: ')) this.outline.open(indent >> 2, unescaped(content.slice(11)));
    else if (/^1\.\.\d+$/.test(text)) this.planned = true;
    else if (/^# Error: .* generated asynchronous activity after the test ended/.test(text)) {
      this.crash = doubt('stray-error', 'node:test');
    } else this.result(indent >> 2, content);
    return 'running';
  }

  private result(depth: number, content: string): void {
    const [, not, title] = RESULT.exec(content) ?? [];
    if (title === undefined) return;
    const directive = DIRECTIVE.exec(title);
    const name = this.outline.path(depth, unescaped(title.slice(0, directive?.index)));
    const isSkipped = directive && !(not && directive[0].includes('EXPECTED'));
    const status = isSkipped ? 'skipped' : not ? 'failed' : 'passed';
    this.last = this.memoryLimit.keep(this.entries, {
      name,
      status,
      isParent: this.lastDepth > depth,
      failedItself: true,
    });
    this.lastDepth = depth;
  }

  private detail(content: string): void {
    const entry = this.last;
    this.message.open();
    if (content === '...') this.details = undefined;
    else if (entry && content === "type: 'suite'") entry.isParent = true;
    else if (entry?.status === 'failed') {
      const [, file, line] = /^location: ['"`](.+):(\d+):\d+['"`]$/.exec(content) ?? [];
      if (file !== undefined) this.memoryLimit.locate(entry, file, line);
      if (content.startsWith('error: |')) this.message.open([entry]);
      else if (content.startsWith('error: ')) this.memoryLimit.explain(entry, content.slice(8, -1));
      if (content === "failureType: 'subtestsFailed'") entry.failedItself = false;
      if (/^(?:signal: '|exitCode: (?![01]$)\d)/.test(content)) {
        this.crash = doubt('crashed', 'A test file');
      }
    }
  }

  finish(): ToolRun {
    const addsUp = this.entries.length === this.totals.sum('tests', 'suites');
    return nodeRun(this.entries, this.totals, this.crash ?? (addsUp ? null : doubt('miscounted', 'node:test')));
  }
}
