import { type Progress, Reader } from './output/reader.ts';
import { countsOf, distinct, type Found, type ToolRun, withStatus } from './output/run.ts';
import { named, type Runner } from './runner.ts';

const STARTED = /(?<=^|\.\.\. )(\w+) \(([A-Za-z_]\w*(?:\.\w+)+|__main__)\) \.\.\./g;
const HEADING = /^(?:FAIL|ERROR|UNEXPECTED SUCCESS): (\S+)(?: \(([\w.]*)\)(?: (.+))?)?$/;
const SKIP = /(?:skipped ['"].*['"]|expected failure)$/;
/** These fail, or skip, without counting as a test that ran. */
const HOOK = /\.(?:setUp|tearDown)(?:Class|Module)$/;
const NOT_LOADED = 'unittest.loader._FailedTest.';

/** Since Python 3.11 the parentheses hold the method too. */
const idOf = (name: string, owner = '') => (owner.endsWith(`.${name}`) ? owner : `${owner}.${name}`.replace(/^\./, ''));

class UnittestReader extends Reader {
  /** The headings of failures, of which one test can have several. */
  private headings = 0;
  private readonly subtests: Found[] = [];
  private skips = 0;
  private previous = '';
  private ran: number | undefined;

  line(text: string): Progress {
    const { previous } = this;
    this.previous = text;
    if (this.ran !== undefined && /^(?:OK|FAILED|NO TESTS RAN)(?: \([\w =,]+\))?$/.test(text)) return this.end(text);
    const ran = /^Ran (\d+) tests? in [\d.]+s$/.exec(text)?.[1];
    const heading = previous.endsWith('='.repeat(70)) || text.startsWith('UNEXPECTED') ? HEADING.exec(text) : null;
    if (ran !== undefined) this.ran = Number(ran);
    else if (heading) this.heading(idOf(heading[1] ?? '', heading[2]), heading[3]);
    else if (this.headings > 0) this.traceback(text);
    else this.progress(text, previous);
    if (this.headings > 0 || this.ran !== undefined) return 'running';
    return this.results.length > 0 ? 'possible' : 'idle';
  }

  /** A test's own output comes between its name and its result, so a test passed unless it is said not to have. */
  private progress(text: string, previous: string): void {
    if (text.includes(' ...')) {
      // The first line of a docstring comes between the name and the dots.
      const documented = /^\w+ \([\w.]+\)$/.test(previous) ? `${previous} ... ` : '';
      for (const [, name = '', owner] of `${documented}${text}`.matchAll(STARTED)) {
        const id = idOf(name, owner);
        if (id !== this.results.at(-1)?.name) this.add({ name: id, status: 'passed' });
      }
    }
    const last = this.results.at(-1);
    if (!last || !SKIP.test(text)) return;
    this.skips++;
    // An indented line is a subtest's.
    if (!text.startsWith('  ')) last.status = 'skipped';
  }

  private heading(id: string, subtest: string | undefined): void {
    this.headings++;
    const found = this.fail(id.replace(NOT_LOADED, ''));
    if (id.startsWith(NOT_LOADED) || HOOK.test(id)) found.placeholder = true;
    if (subtest === undefined) return;
    const name = `${id} ${subtest.replace(/0x[0-9a-f]{6,}/g, '0x')}`;
    this.memoryLimit.keep(this.subtests, { name, status: 'failed', placeholder: true });
  }

  private traceback(text: string): void {
    const last = this.failures.at(-1);
    if (!last) return;
    if (!last.error && /^[\w.]+(?:: |Error$)/.test(text)) this.memoryLimit.explain(last, text);
    const [, file, line] = /^ {2}File "(.+)\.py", line (\d+)/.exec(text) ?? [];
    if (!file || last.file || !`.${last.name}.`.includes(`.${file.split('/').at(-1)}.`)) return;
    this.memoryLimit.locate(last, `${file}.py`, line);
  }

  finish(): ToolRun | null {
    const { ran = 0, totals, subtests } = this;
    const failures = distinct(this.failures);
    if (!totals) return this.results.length + this.headings > 0 || ran ? this.unfinished(failures) : null;
    const total = (names: string) => {
      const found = totals.matchAll(new RegExp(`(?:\\(|, )(?:${names})=(\\d{1,9})`, 'g'));
      return [...found].reduce((sum, [, count]) => sum + Number(count), 0);
    };
    const failed = new Set(failures.map(({ name }) => name));
    const started = this.results.filter(({ name }) => !HOOK.test(name));
    const results = started.filter(({ name }) => !failed.has(name.replace(NOT_LOADED, '')));
    const skipped = total('skipped|expected failures');
    const passed = Math.max(0, ran - skipped - failures.filter(({ name }) => !HOOK.test(name)).length);
    // Python 3.12.1 leaves skipped tests out of its count.
    const isWhole = this.skips === skipped && [0, withStatus(results, 'skipped').length].includes(started.length - ran);
    const counts = { ...(isWhole ? countsOf(results) : { passed, skipped }), failed: failures.length };
    const addsUp = this.headings === total('failures|errors|unexpected successes');
    return this.tallied(counts, { addsUp }, [...failures, ...subtests], isWhole ? results : []);
  }
}

export const unittest: Runner = {
  name: 'unittest',
  commands: ['unittest'],
  reader: UnittestReader,
  opens: /^(?:Ran \d|UNEXPECTED|\w+ \([\w.]+\)$)|={70}$| \.\.\./,
  unannounced: true,
  naming: { options: ['-v'], unless: /^(?:-v$|--verbose$|python2)/ },
  configuration: { file: named(String.raw`(?:sitecustomize|unittest)\.py`) },
  failFast: { option: /^-[bcvq]*f[bcvq]*$/ },
};
