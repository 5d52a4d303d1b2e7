import { type Doubt, doubt } from '../verdict/reading.ts';
import { type Allowance, copyOf } from './output/allowance.ts';
import type { Tree } from './output/place.ts';
import { countsOf, type Found, type Progress, type Reader, type Run, testRun } from './output/run.ts';

const TOOL = 'go test';
const RESULT = /^ *--- (PASS|FAIL|SKIP): (\S+) \(\d[\d.]*s\)$/;
const EVENT = /^=== (RUN|CONT|NAME|PAUSE) +(\S+)$/;
const PACKAGE = /^(ok {2}|FAIL|\? {3})\t(\S+)(?:[\t ](.*))?$/;
const STATUS = { PASS: 'passed', FAIL: 'failed', SKIP: 'skipped' } as const;

const ancestorsOf = (name: string) => [...name.matchAll(/\//g)].slice(0, 20).map(({ index }) => name.slice(0, index));

export class GoTestReader implements Reader {
  private readonly allowance: Allowance;
  private readonly tree: Tree;
  private readonly cases: Found[] = [];
  /** A package is named only after its results. */
  private results: Found[] = [];
  private logged: Found[] = [];
  private unlocated: string | undefined;
  private started = 0;
  private panicked = false;
  private packages = 0;
  private afterPackage = false;
  private namesPasses = true;
  private doubt: Doubt | null = null;

  constructor(allowance: Allowance, tree: Tree) {
    this.allowance = allowance;
    this.tree = tree;
  }

  private get inPackage(): boolean {
    return this.started > 0 || this.results.length > 0;
  }

  line(text: string): Progress {
    if (text === 'FAIL' && this.afterPackage) return 'ended';
    const summary = PACKAGE.exec(text);
    this.afterPackage = summary !== null;
    if (summary) this.endPackage(summary[1] ?? '', summary[2] ?? '', summary[3] ?? '');
    else this.packageLine(text);
    return this.inPackage ? 'running' : this.packages > 0 ? 'possible' : 'idle';
  }

  private packageLine(text: string): void {
    const [, word, name = ''] = RESULT.exec(text) ?? EVENT.exec(text) ?? [];
    if (word === 'PASS' || word === 'FAIL' || word === 'SKIP') {
      this.allowance.keep(this.results, { name, status: STATUS[word] });
    } else if (word === 'RUN') this.started++;
    if (word !== undefined) this.unlocated = name;
    else if (text.startsWith('panic: ') || text.startsWith('fatal error: ')) this.panicked = true;
    else if (this.unlocated !== undefined) {
      const [, file, line] = /^ +([^\s:]+_test\.go):(\d+): /.exec(text) ?? [];
      if (file === undefined) return;
      this.allowance.keep(this.logged, { name: this.unlocated, status: 'skipped', file, line: Number(line) });
      this.unlocated = undefined;
    }
  }

  private endPackage(word: string, name: string, note: string): void {
    const failed = word === 'FAIL';
    // A package that passed had no failures, whatever its tests printed.
    const results = failed ? this.results : this.results.filter(({ status }) => status !== 'failed');
    if (failed && /^\[(?:build|setup) failed\]/.test(note)) {
      this.allowance.keep(this.cases, { name, status: 'failed', placeholder: true });
    } else {
      if (this.started === 0 && !note.includes('[no test')) this.namesPasses = false;
      if (failed && (this.panicked || !results.some(({ status }) => status === 'failed'))) {
        this.doubt = doubt('crashed', `${TOOL} ${name}`);
      } else if (this.started > 0 && this.started !== results.length) {
        this.namesPasses = false;
        if (failed) this.doubt ??= doubt('miscounted', TOOL);
      }
    }
    this.addLeaves(results, name);
    this.packages++;
    this.results = [];
    this.logged = [];
    this.unlocated = undefined;
    this.started = 0;
    this.panicked = false;
  }

  private addLeaves(results: Found[], packageName: string): void {
    const prefix = copyOf(packageName);
    const parents = new Set(results.flatMap(({ name }) => ancestorsOf(name)));
    const explained = new Set(results.flatMap(({ name, status }) => (status === 'failed' ? ancestorsOf(name) : [])));
    const locations = new Map(this.logged.toReversed().map((found) => [found.name, found]));
    for (const found of results) {
      if (parents.has(found.name)) {
        if (found.status !== 'failed' || explained.has(found.name)) continue;
        found.placeholder = true;
      }
      const { file, line } = (found.status === 'failed' && locations.get(found.name)) || {};
      const folder = file && !file.startsWith('/') ? this.tree.goFolder(packageName) : undefined;
      if (file) this.allowance.locate(found, folder ? `${folder}/${file}` : file, line);
      found.name = `${prefix} > ${found.name}`;
      this.cases.push(found);
    }
  }

  finish(): Run {
    const { cases, namesPasses } = this;
    if (this.inPackage) return testRun(TOOL, { cases, doubt: doubt('no-summary', TOOL) });
    return testRun(TOOL, { cases, counts: namesPasses ? countsOf(cases) : null, namesPasses, doubt: this.doubt });
  }
}
