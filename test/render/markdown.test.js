import fc from 'fast-check';
import markdownIt from 'markdown-it';
import { describe, expect, test } from 'vitest';
import { commentMarker, pullMarker } from '../../src/publish/markers.ts';
import { renderAnswer } from '../../src/render/answer.ts';
import { bullets, code, cut, fence, fit, LONGEST_BODY, link, prose, table, text } from '../../src/render/markdown.ts';
import { quoted } from '../../src/render/quote.ts';
import { renderSummary } from '../../src/render/summary.ts';
import { checkOf, checkRun, verdictOf, verificationOf, workerOf } from '../support/github-verdicts.js';
import { checkProperty } from '../support/property.js';

const parser = markdownIt({ html: true, linkify: true });
parser.linkify.set({ fuzzyLink: false, fuzzyEmail: false });
const check = (property, numRuns = 500) => checkProperty(property, numRuns);

const PIECES = [
  ...'`*_~|\\[]()<>&#@$!-+=:. \t\n\r\u2028\u202e\ud83d😀1a',
  ...[
    '```',
    '\n\n',
    '\n    ',
    '~~~',
    '---',
    '1. ',
    '&#64;',
    '&lt;',
    '\u001b[31m',
    '</details>',
    '</code>',
    '<!--',
    '-->',
  ],
  ...['@someone', '@acme/core', 'Fixes ', 'closes: ', '#12', 'acme/app#3', 'GH-4', '/codex ', '[!NOTE]', '<img src=x>'],
  ...['https://example.invalid/issues/1', 'www.example.invalid', '[a](http://example.invalid)', '![a](x)'],
  `\n${commentMarker.append('', { key: 'k', order: '9', pending: false })}\n`,
];
const hostile = fc.array(fc.constantFrom(...PIECES), { maxLength: 14 }).map((pieces) => pieces.join(''));

const tagsOf = (html) => html.match(/(?<=<)[^\s>]+/g) ?? [];
const tagsBesideCode = (html) => tagsOf(html.replace(/<code>[^<]*<\/code>/g, ''));
const wordsOf = (html) => parser.utils.unescapeAll(html.replace(/<[^>]*>/g, '').replaceAll('\\', '\\\\'));

/** GitHub acts on the text outside code; a squash merge, and our own reader of markers, on the raw body. */
function expectInert(body) {
  const prose = wordsOf(parser.render(body).replace(/<code.*?<\/code>/gs, ' '));
  expect(prose).not.toMatch(/@\w|#\d|GH-\d|:\/\/|www\./i);
  expect(body).not.toMatch(/(fixes|closes):?\s+([\w/]*#\d|GH-\d|https:\/\/)|<!-- codex-verdict/i);
  expect([commentMarker.read(body), pullMarker.read(body), body.isWellFormed()]).toEqual([null, null, true]);
}

describe('untrusted words', () => {
  test('add no element to a paragraph, a list or a table', () => {
    const places = [(cell) => cell, (cell) => bullets([cell], String), (cell) => table(['a', 'b'], [[cell, 'end']])];
    check(
      fc.property(hostile, fc.constantFrom(text, code), fc.constantFrom(...places), (words, show, place) => {
        const body = place(show(`${words}x`));
        expect(tagsOf(parser.render(body))).toEqual(tagsOf(parser.render(place(show('x')))));
        expectInert(body);
      }),
      2000,
    );
  });

  test('as prose, add only code, and keep a web address whole', () => {
    let withCode = 0;
    const sentence = fc.array(fc.oneof(hostile, fc.constantFrom(' `a @b` ', ' https://example.invalid/#1 ')), {
      maxLength: 4,
    });
    check(
      fc.property(sentence, (parts) => {
        const body = table(['a', 'b'], [[prose(`${parts.join('')}x`), 'end']]);
        const html = parser.render(body);
        if (html.includes('<code>')) withCode++;
        expect(tagsBesideCode(html)).toEqual(tagsOf(parser.render(table(['a', 'b'], [['x', 'end']]))));
        expectInert(body);
      }),
      1000,
    );
    expect(withCode).toBeGreaterThan(300);
    expect(prose('Call `a_b*` (https://example.invalid/a_b).')).toBe('Call `a_b*` (`https://example.invalid/a_b`).');
  });

  test('still read the same', () => {
    const plain = hostile.map((words) => `${words.replace(/[^!-~]+/g, ' ').trim()}x`);
    check(
      fc.property(plain, fc.constantFrom(text, code), (words, show) => {
        expect(wordsOf(parser.renderInline(show(words, 5000))).replaceAll('\u200b', '')).toBe(words);
      }),
    );
  });

  test('cannot close their code block', () => {
    check(
      fc.property(hostile, (words) => {
        const body = `${fence(words)}\n\nafter`;
        expect(tagsOf(parser.render(body))).toEqual(['pre', 'code', '/code', '/pre', 'p', '/p']);
        expectInert(body);
      }),
    );
  });

  test('are cut between characters', () => {
    check(
      fc.property(fc.string({ unit: 'binary' }), fc.integer({ min: 1, max: 12 }), (words, longest) => {
        expect(cut(words, longest).length).toBeLessThanOrEqual(longest);
        expect(cut(words, longest).isWellFormed()).toBe(true);
      }),
    );
  });

  test('link only to the web, and cannot leave the address', () => {
    expect(link('run', 'javascript:alert(1)')).toBe('run');
    expect(parser.renderInline(link('run', 'https://example.invalid/a)b'))).toBe(
      '<a href="https://example.invalid/a%29b">run</a>',
    );
  });
});

test('blocks that do not fit are left out whole, and that is said', () => {
  expect(fit(['first', 'x'.repeat(200), null, 'last'], 150)).toMatch(/^first\n\nlast\n\n_Some detail is left out/);
});

function verdictFullOf(words, count) {
  const many = (item) => Array.from({ length: count }, () => item);
  const notices = many({ code: words, message: `${words}.`, at: [{ path: words, line: 1 }] });
  const tests = Object.fromEntries(
    ['fixed', 'broken', 'preexisting', 'flaky', 'missing'].map((group) => [group, many(words)]),
  );
  const file = { path: words, from: words, status: 'renamed', additions: 1, deletions: 0 };
  return verdictOf({
    summary: words,
    reasons: notices,
    run: { task: words, title: words },
    requirements: many({
      text: words,
      stated: true,
      status: 'unmet',
      failingTest: { command: words, files: [{ path: words, text: words }], output: words },
      disputed: words,
    }),
    secondOpinion: { remarks: many({ message: words, path: words }), testsPatch: words },
    newDependencies: many({ name: words, path: words }),
    base: { ref: words, sha: 'a'.repeat(40) },
    worker: workerOf({ finalMessage: words }),
    patch: { sha256: '', tree: '', additions: 1, deletions: 0, files: many(file) },
    excluded: many(words),
    saved: many(words),
    claims: {
      status: 'done',
      summary: words,
      notDone: many(words),
      assumptions: many(words),
      items: many({ claim: words, finding: 'contradicted', measured: words }),
    },
    verification: {
      ...verificationOf(
        many(checkOf(words, null, checkRun(1), { tail: words, log: words })),
        tests,
        many({ kind: 'tests', path: words, diff: words }),
      ),
      notRun: many(words),
      keptFiles: many(words),
    },
    delivery: { pullRequest: null, branch: words, commit: null, comment: null, problems: notices, notes: notices },
  });
}

describe('a summary', () => {
  test('has the same elements whatever its texts hold', () => {
    // The worker's own paragraphs are quoted, and what a quote may hold is tested below.
    const elementsOf = (body) =>
      tagsBesideCode(parser.render(body.replace(/^(The worker says:\n\n)?<blockquote>\n.*?<\/blockquote>\n\n/gms, '')));
    const expected = elementsOf(renderSummary(verdictFullOf('x', 2)));
    check(
      fc.property(hostile, (words) => {
        const body = renderSummary(verdictFullOf(`${words}x`, 2));
        expect(elementsOf(body)).toEqual(expected);
        expectInert(body);
      }),
      100,
    );
  });

  test.each(['&', '`', '|@a', '😀'])(
    "stays within GitHub's limit when flooded with %s, and keeps its first and last line",
    (flood) => {
      const body = renderSummary(verdictFullOf(flood.repeat(100_000), 5000), { patchText: '+'.repeat(19_000) });
      expect(body.length).toBeLessThanOrEqual(LONGEST_BODY);
      expect(body).toMatch(/^✅ .*<sub>codex-verdict.*<\/sub>\n$/s);
      expect(body.split('<details>').length).toBe(body.split('</details>').length);
    },
  );
});

describe('an answer', () => {
  test('keeps its structure and code, and shows where a link leads', () => {
    const html = parser.render(
      quoted('## Why\n\n- see [the docs](https://example.invalid/a)\n\n```js\na\n\n@b < c\n```'),
    );
    expect(html).toContain('<h2>Why</h2>');
    expect(html).toContain(
      '<li>see \u200bthe docs (<a href="https://example.invalid/a"><code>https://example.invalid/a</code></a>)</li>',
    );
    expect(wordsOf(html)).toContain('a\n\n@b < c');
  });

  test('keeps a bare address whole, and links to no issue and no script', () => {
    const url = 'https://example.invalid/@a/b#1';
    expect(quoted(`See ${url}.`)).toContain(`<p>See <a href="${url}"><code>${url}</code></a>.</p>`);
    expect(quoted('Fixes https://example.invalid/a/b/%69ssues/1, [a](mailto:b), ![c](/d)')).not.toMatch(/<a |<img/);
  });

  test('is one block of harmless elements', () => {
    const harmless = /^\/?(blockquote|a|p|h\d|[uo]l|li|em|strong|s|code|pre|br|hr|t(able|head|body|r|h|d))$/;
    check(
      fc.property(hostile, (words) => {
        const body = quoted(`${words}x`);
        expect(parser.parse(body, {}).map(({ type }) => type)).toEqual(['html_block']);
        expect(tagsOf(body).filter((tag) => !harmless.test(tag))).toEqual([]);
        expect(body.replace(/<a href="(https?:[^"]*)"><code>\1<\/code><\/a>/g, '')).not.toContain('<a ');
        expect(body).not.toMatch(/^\s*\/codex/m);
        expectInert(body);
      }),
      2000,
    );
  });

  test('is cut to fit, not dropped', () => {
    const body = renderAnswer(verdictOf(), `First words. ${'<'.repeat(200_000)}`, {});
    expect(body.length).toBeLessThanOrEqual(LONGEST_BODY);
    expect(body).toContain('First words.');
  });
});
