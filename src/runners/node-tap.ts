import { doubt } from '../verdict/reading.ts';
import { NodeReader, type NodeResult } from './node-test.ts';
import type { Progress } from './output/reader.ts';
import { indentOf, type ToolRun } from './output/run.ts';

const RESULT = /^(not )?ok \d+ - (.*)$/;
const DIRECTIVE = / # (?:SKIP|TODO|EXPECTED FAILURE)\b/;
const unescaped = (name: string) => name.replace(/\\([#\\])/g, '$1');

/** node:test's TAP, in which whatever tests print is a comment. */
export class NodeTapReader extends NodeReader {
  private planned = false;
  private last: NodeResult | undefined;
  private lastDepth = 0;
  /** The indentation of the block of details being read. */
  private block: number | undefined;

  line(text: string): Progress {
    if (!this.started) {
      this.started = text === 'TAP version 13';
      return this.started ? 'running' : 'idle';
    }
    const indent = indentOf(text);
    const content = text.slice(indent);
    if (this.block !== undefined && (text === '' || indent >= this.block)) {
      if (indent === this.block) this.detail(content);
      else this.message.line(content);
      return 'running';
    }
    this.block = content === '---' ? indent : undefined;
    if (this.planned) {
      if (!this.readTotal(text) && !text.startsWith('#')) return 'over';
      return this.hasTotals ? 'ended' : 'running';
    }
    if (content.startsWith('# Subtest: ')) this.outline.open(indent >> 2, unescaped(content.slice(11)));
    else if (/^1\.\.\d+$/.test(text)) this.planned = true;
    else if (/^# Error: .* generated asynchronous activity after the test ended/.test(text)) {
      this.doubt = doubt('stray-error', this.tool);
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
    const isParent = this.lastDepth > depth;
    this.last = this.memoryLimit.keep(this.entries, { name, status, isParent, failedItself: true });
    this.lastDepth = depth;
  }

  private detail(content: string): void {
    const entry = this.last;
    this.message.open();
    if (content === '...') this.block = undefined;
    else if (entry && content === "type: 'suite'") entry.isParent = true;
    else if (entry?.status === 'failed') {
      const [, file, line] = /^location: ['"`](.+):(\d+):\d+['"`]$/.exec(content) ?? [];
      if (file !== undefined) this.memoryLimit.locate(entry, file, line);
      if (content.startsWith('error: |')) this.message.open([entry]);
      else if (content.startsWith('error: ')) this.memoryLimit.explain(entry, content.slice(8, -1));
      if (content === "failureType: 'subtestsFailed'") entry.failedItself = false;
      if (/^(?:signal: '|exitCode: (?![01]$)\d)/.test(content)) {
        this.doubt = doubt('crashed', 'A test file');
      }
    }
  }

  finish(): ToolRun {
    return this.runOf(this.entries, this.entries.length === this.sum('tests', 'suites'));
  }
}
