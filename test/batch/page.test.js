import fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import { expect, test } from 'vitest';
import { buildBatch, refusedBatch } from '../../src/batch/report.ts';
import { LONGEST_JOB_SUMMARY, renderBatch } from '../../src/render/batch.ts';
import { LONGEST_BODY } from '../../src/render/markdown.ts';
import { checkProperty } from '../support/property.js';
import { planOf, verdictOf } from './samples.js';

const pageOf = (verdicts, lost = [], options = {}) =>
  renderBatch(buildBatch(planOf([...verdicts.map(({ run }) => run.task), ...lost]), verdicts), options);

test('those that need a person come first, and every task is there', () => {
  const page = pageOf(
    [
      verdictOf('idle', 'skipped', { ending: null, codes: ['pr-open'] }),
      verdictOf('good', 'passed', { pull: 4, tokens: 1500 }),
      verdictOf('stranded', 'stranded-passing', { tokens: null }),
    ],
    ['gone'],
  );
  expect([...page.matchAll(/^\| `(\w+)`/gm)].map(([, id]) => id)).toEqual(['gone', 'stranded', 'good', 'idle']);
  expect(page).toContain('4 tasks: 1 with a setup to mend, 1 to look at, 1 ready, 1 with nothing to do.');
  expect(page).toContain('[Pull request 4](https://example.invalid/pull/4)');
  expect(page).toContain('unknown usage in 2 runs');
  expect(page).toMatch(/`gone`.* lost .* unknown /);
});

test('a cause that many tasks share is told once', () => {
  const broken = ['a', 'b', 'c'].map((id) => verdictOf(id, 'error', { ending: null, summary: 'Setup fails.' }));
  const onRed = ['d', 'e'].map((id) =>
    verdictOf(id, 'passed', { files: ['x.js'], tests: { preexisting: ['legacy'] } }),
  );
  const page = pageOf([...broken, ...onRed]);
  expect(page.match(/Setup fails|legacy/g)).toEqual(['Setup fails', 'legacy']);
  expect(page).toContain('`a`, `b`, `c`');
  expect(page).toContain('`d`, `e` change `x.js`');
});

test('an empty plan and a refused one have a page', () => {
  expect(pageOf([])).toContain('There was no task to run.');
  expect(renderBatch(refusedBatch('tasks.yml', ['tasks.yml:3: Wrong.']))).toContain('- tasks.yml:3: Wrong.');
});

test('2,000 wordy tasks fit a comment and a job summary, and the one that failed is still shown', () => {
  const verdicts = Array.from({ length: 2000 }, (_, n) => {
    const words = `${n} ${'界'.repeat(900)}`;
    const tests = { preexisting: [words], flaky: [words] };
    const files = [`${n >> 1}/${'界'.repeat(200)}`];
    return verdictOf(`t${n}`, n === 1999 ? 'failed' : 'passed', { summary: words, tests, files });
  });
  const [comment, summary] = [pageOf(verdicts), pageOf(verdicts, [], { longest: LONGEST_JOB_SUMMARY })];
  expect(comment.length).toBeLessThanOrEqual(LONGEST_BODY);
  expect(Buffer.byteLength(summary)).toBeLessThan(2 ** 20);
  for (const page of [comment, summary]) {
    expect(page).toMatch(/`t1999`.*And \d+ more: `batch.json`.*The base is red.*Tested only apart.*Flaky/s);
  }
});

test("a worker's words make no link, tag, mention or row", () => {
  const pieces = [
    '|',
    '`',
    '\n',
    '<img src=x>',
    '<!--',
    '[a](http://b.invalid)',
    '@team',
    '\\',
    '</details>',
    '# ',
    'x',
  ];
  const words = fc.array(fc.constantFrom(...pieces), { minLength: 1 }).map((parts) => parts.join(''));
  const property = fc.property(words, (summary) => {
    const options = { summary, files: [summary], tests: { flaky: [summary] }, problems: [{ message: summary }] };
    const page = pageOf([verdictOf('a', 'passed', options), verdictOf('b', 'passed', options)]);
    const html = new MarkdownIt({ html: true }).render(page);
    expect(html.replace(/<code>.*?<\/code>/g, '')).not.toMatch(/<a |<img|<!--|<\/details|<h1|@team/);
    expect(html.match(/<td>100<\/td>/g)).toHaveLength(2);
  });
  checkProperty(property);
});
