import { describe, expect, test } from 'vitest';
import { bodyFor } from '../../src/publish/pull-body.ts';
import { fillTemplate } from '../../src/render/template.ts';
import { Redactor } from '../../src/system/redactor.ts';
import { claimsOf, delivered, HEAD, sample } from '../support/sample-verdicts.js';

describe('a template', () => {
  const answers = { change: 'CHANGE', checks: 'CHECKS', issue: 'ISSUE' };
  const template = [
    '<!--\n## Summary\n-->',
    '## Type of change\n- [ ] Fix',
    'What does it do?\n---\n<!-- Say why. -->',
    '**Which issue does this change fix?**\nFixes #',
    '### How was it tested?',
    '## More tests',
  ].join('\n\n');

  test('has each answer once, below the heading that asks for it, and keeps every line', () => {
    const filled = fillTemplate(template, answers);
    expect(filled).toMatch(/do\?\n---\n\nCHANGE\n\n.*fix\?\*\*\n\nISSUE\n\n.*tested\?\n\nCHECKS\n\n/s);
    expect(filled.replace(/\n\n(CHANGE|ISSUE|CHECKS)\n/g, '')).toBe(template);
    expect(filled.match(/CHANGE|ISSUE|CHECKS/g)).toHaveLength(3);
  });

  test('gives the same with a BOM and CRLF', () => {
    expect(fillTemplate(`\ufeff${template.replaceAll('\n', '\r\n')}\r\n`, answers)).toBe(
      fillTemplate(template, answers),
    );
  });
});

describe("a pull request's body", () => {
  const settings = { prompt: 'Expire coupons.', verify: ['npm test'], allowTestEdits: [], knownFailures: [] };
  const followUp = { number: 128, doubts: [] };
  const bodyOf = (summary, { body, target = { closes: 7 }, links = {}, notes } = {}) => {
    const verdict = sample({ claims: summary && claimsOf(summary) });
    const delivery = delivered(false, notes);
    const job = { verdict, settings, target, links, delivery, access: {}, redactor: new Redactor([]) };
    return bodyFor(job, 'codex-verdict/coupons', body && { body });
  };
  const FIRST = 'Reject expired coupons\n\nOne paragraph.\n\n- a list';
  const links = { template: '## Description\n\n## Testing\n\n- [ ] I read the guide' };

  test("keeps the worker's paragraphs, and names the commit that it vouches for", () => {
    expect(bodyOf(FIRST)).toMatch(/<p>One paragraph\.<\/p>\n<ul>\n<li>a list.*\nCloses #7\.\n.*for commit `9b2e41d`/s);
  });

  test('fills in the template, and then leaves it to people', () => {
    const opened = bodyOf(FIRST, { links });
    expect(opened).toMatch(
      /## Description.*One paragraph.*## Testing\n\ncodex-verdict ran `npm test`.*- \[ \] I read/s,
    );
    expect(bodyOf(FIRST, { links, body: opened })).toBe(opened);

    const edited = opened.replace('[ ]', '[x]').replaceAll('\n', '\r\n');
    const later = bodyOf('Mind the time zone\n\nDetail.', { body: edited, links, target: { followUp } });
    expect(later).toMatch(
      /^✅ <b>Ready to merge: Reject expired coupons.*- Mind the time zone\n.*- \[x\] I read the guide$/s,
    );
    expect(later.match(/<p>One paragraph|## Description/g)).toEqual(['## Description', '<p>One paragraph']);
  });

  test('describes new work in the place of the work that it replaces', () => {
    const again = bodyOf('Try another way\n\nIt costs $& less.', { body: bodyOf(FIRST, { links }) });
    expect(again).toMatch(/## Description.*It costs \$&amp; less/s);
    expect(again).not.toContain('One paragraph');
  });

  test('keeps its description, and names the new head, when a later push is judged', () => {
    const notes = [{ code: 'unchanged', message: '' }];
    const judged = bodyOf(null, { body: bodyOf(FIRST), target: { followUp }, notes, links: { head: 'c'.repeat(40) } });
    expect(judged).toMatch(/<p>One paragraph.*for commit `ccccccc`/s);
    expect(judged).not.toContain(HEAD.slice(0, 7));
  });
});
