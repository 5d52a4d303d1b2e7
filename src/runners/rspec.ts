import { doubt } from '../verdict/reading.ts';
import { copyOf } from './output/memory-limit.ts';
import { type Progress, Reader } from './output/reader.ts';
import { type Found, indentOf, numberOf, outOf, type ToolRun } from './output/run.ts';
import { named, type Runner } from './runner.ts';

const TOTALS = /^\d+ examples?, \d+ failures?(?:, \d+ pending)?(?:, \d+ errors? occurred outside of examples)?$/;
const RERUN = /^rspec '?([^\s:[']+)(?::(\d+)|\[[\d:,]+\])'? # (.*)$/;
const MARK = / \((FAILED - \d+|PENDING: .*)\)$/;
const MAX_TREE = 1_000_000;

/** RSpec puts no space between a class and a method of it, which the tree cannot show. */
const idOf = (description: string) => description.replace(/ (?=[#.]|::)/g, '').trim();

/** The examples of the documentation format, which marks no pass: the last `count` leaves, if they begin a group. */
function examplesIn(tree: string[], count: number): Found[] {
  const titles: string[] = [];
  const leaves: Found[] = [];
  const groupStarts = new Set<number>();
  let root: string | undefined;
  for (const [index, text] of tree.entries()) {
    const depth = indentOf(text) / 2;
    // A group follows a blank line, which tells it from what tests print.
    if (depth === 0 && text !== '' && !tree[index - 1]) root = text;
    if (depth === 0) continue;
    if (root !== undefined && depth === 1) {
      titles.splice(0, titles.length, root);
      groupStarts.add(leaves.length);
    }
    root = undefined;
    titles.splice(depth, titles.length, text.trim());
    let next = index + 1;
    while (tree[next] && indentOf(tree[next] ?? '') === 0) next++;
    if (indentOf(tree[next] ?? '') > depth * 2) continue;
    const mark = MARK.exec(text)?.[1];
    const status = mark === undefined ? 'passed' : mark.startsWith('FAILED') ? 'failed' : 'skipped';
    leaves.push({ name: copyOf(idOf(titles.join(' ').replace(MARK, ''))), status });
  }
  return groupStarts.has(leaves.length - count) ? leaves.slice(-count) : [];
}

class RspecReader extends Reader {
  /** Any output may turn out to be the tree, so it has a limit of its own. */
  private readonly lines: string[] = [];
  private size = 0;
  private afterTree = false;

  line(text: string): Progress {
    const [, file, line, description] = RERUN.exec(text) ?? [];
    if (description !== undefined) this.fail(idOf(description), file, line);
    else if (TOTALS.test(text)) this.totals = text;
    else if (this.totals !== '' && this.failures.length > 0) return 'over';
    if (this.totals !== '') return this.failures.length >= numberOf(this.totals, 'failures?') ? 'ended' : 'running';
    this.afterTree ||= /^(?:Failures:$|Pending: \(|Top \d+ slowest|Finished in .*files took)/.test(text);
    if (!this.afterTree && this.size < MAX_TREE) {
      this.size += 30 + text.length;
      this.lines.push(copyOf(text));
    }
    this.started ||= description !== undefined || / \(FAILED - \d+\)$|^ {5}Failure\/Error: /.test(text);
    return this.started ? 'possible' : 'idle';
  }

  finish(): ToolRun {
    const { totals } = this;
    if (!totals) return this.unfinished();
    const total = numberOf(totals, 'examples?');
    const counts = outOf(total, numberOf(totals, 'failures?'), numberOf(totals, 'pending'));
    // pnpm drops blank lines, without which the groups cannot be found.
    const results = this.size < MAX_TREE && this.lines.at(-1) === '' ? examplesIn(this.lines, total) : [];
    const stray = totals.includes('outside') ? { counts: null, doubt: doubt('stray-error', this.tool) } : {};
    return this.tallied(counts, stray, this.failures, results);
  }
}

export const rspec: Runner = {
  name: 'rspec',
  commands: ['rspec'],
  reader: RspecReader,
  unannounced: true,
  warningSigns: [[/^(?:Line |Branch )?[Cc]overage .{0,30}is below the expected minimum/, doubt('coverage-threshold')]],
  naming: {
    options: ['--format', 'documentation'],
    unless: /^(?:-f|--format|-o$|--out)/,
    unlessSet: { files: ['.rspec'], pattern: /(?:^|\s)(?:-o|--out)\b/ },
  },
  configuration: { file: named(String.raw`\.rspec(?:-local)?|\.simplecov`) },
  noFailFast: '--no-fail-fast',
  failFast: {
    setting: {
      files: ['.rspec', 'spec/spec_helper.rb', 'spec/rails_helper.rb'],
      pattern: /(?<=^[^#\n]{0,200})(?:--fail-fast|fail_fast *= *(?:true|[1-9]))/m,
    },
  },
};
