import fs from 'node:fs';
import path from 'node:path';
import { Ajv2020 } from 'ajv/dist/2020.js';
import fc from 'fast-check';
import { afterAll, describe, expect, test } from 'vitest';
import { parse, stringify } from 'yaml';
import * as z from 'zod/mini';
import { loadPlan } from '../../src/batch/plan/plan.ts';
import { planSchema } from '../../src/batch/plan/plan-schema.ts';
import { describeFinding } from '../../src/settings/file/finding.ts';
import { parseTaskFile } from '../../src/settings/file/task-file.ts';
import { MOST_TASKS, taskFileSchema } from '../../src/settings/file/task-keys.ts';
import { resolveSettings } from '../../src/settings/resolve.ts';
import { checkProperty } from '../support/property.js';
import { git, makeScratch, ROOT, writeFiles } from '../support/scratch.js';

const scratch = makeScratch({
  'packages/api/src/a.js': '',
  'packages/web/src/b.js': '',
  'README.md': '',
  'night/prompts/a.md': '\uFEFFFrom a file.\r\n',
  'night/prompts/empty.md': '\n',
});
afterAll(scratch.remove);

async function load(text, flags = {}, more = {}) {
  writeFiles(scratch.repo, { 'night/tasks.yml': text });
  const result = await loadPlan({ file: 'night/tasks.yml', layers: [{}, flags], repo: scratch.repo, ...more });
  const show = (findings) => findings.map((finding) => describeFinding(result.file, finding));
  const settings = result.plan?.tasks.map(({ layer }) => resolveSettings([flags, layer], 'work').settings);
  return { ...result, settings, problems: show(result.problems), warnings: show(result.warnings) };
}
const oneTask = (...lines) => `tasks:\n  - id: a\n    prompt: Do it.\n${lines.map((line) => `    ${line}\n`).join('')}`;
const manyTasks = (count, more = () => '') =>
  `tasks:\n${Array.from({ length: count }, (_, n) => `  - id: t${n}\n    prompt: Task ${n}\n${more(n)}`).join('')}`;

describe('a plan', () => {
  test("puts a task's value over defaults over flags, on one pinned commit", async () => {
    const text =
      'defaults:\n  model: d\n  effort: d\n  verify: d\ntasks:\n  - {id: a, prompt: A, model: t, verify: []}\n';
    const { plan, settings } = await load(text, { model: 'f', effort: 'f', verify: 'f', timeout: '1m' });
    const sha = git(scratch.repo, 'rev-parse', 'HEAD');
    expect(plan.base).toEqual({ ref: 'main', sha });
    expect(settings[0]).toMatchObject({ model: 't', effort: 'd', verify: [], timeout: 60_000, base: sha, taskId: 'a' });
    expect(planSchema.parse(JSON.parse(JSON.stringify(plan)))).toEqual(plan);
  });

  test('holds no secret', async () => {
    const { plan } = await load(oneTask(), { token: 'made-up-token', 'openai-api-key': 'made-up-key' });
    expect(JSON.stringify(plan)).not.toContain('made-up');
  });

  test('skips an open pull request unless told otherwise', async () => {
    expect((await load(oneTask())).settings[0].ifPrOpen).toBe('skip');
    expect((await load(oneTask(), { 'if-pr-open': 'update' })).settings[0].ifPrOpen).toBe('update');
  });

  test("keeps the batch's comment-on for the page", async () => {
    const { plan, settings } = await load(`${oneTask()}  - {id: b, prompt: B, comment-on: 9}\n`, { 'comment-on': 5 });
    expect([plan.commentOn, ...settings.map(({ commentOn }) => commentOn)]).toEqual([5, undefined, 9]);
  });

  test('under publish: comment gives the page alone', async () => {
    const { plan, settings } = await load(oneTask(), { publish: 'comment', 'comment-on': 5 });
    expect([plan.commentOn, settings[0].publish]).toEqual([5, 'none']);
  });

  test('takes the lower of two limits', async () => {
    const text = `defaults: {max-parallel: 8, max-total-tokens: 500, max-open-prs: 2}\n${oneTask()}`;
    const { plan } = await load(text, { 'max-total-tokens': 100, 'max-open-prs': 5 });
    expect(plan.limits).toEqual({ maxParallel: 8, maxTotalTokens: 100, maxOpenPrs: 2 });
  });

  test('reads a prompt file from beside the task file', async () => {
    const { settings } = await load('tasks:\n  - {id: a, prompt-file: prompts/a.md}\n');
    expect(settings[0]).toMatchObject({ prompt: 'From a file.', promptFile: undefined });
  });

  test('may be empty', async () => {
    for (const text of ['tasks:\n', 'tasks: []\n']) expect((await load(text)).plan.tasks).toEqual([]);
  });

  test('runs only what only names', async () => {
    const { plan, leftOut } = await load(manyTasks(3), { only: 't2, t0' });
    expect([plan.tasks, leftOut].map((tasks) => tasks.map(({ id }) => id))).toEqual([['t0', 't2'], ['t1']]);
    expect((await load(manyTasks(1), { only: 't9' })).problems).toEqual([
      'only: night/tasks.yml has no task t9. Did you mean t0?',
    ]);
  });

  test('stays on the commit of the batch that it continues', async () => {
    const keptBase = { ref: 'main', sha: git(scratch.repo, 'rev-parse', 'HEAD') };
    git(scratch.repo, 'commit', '--allow-empty', '-qm', 'later');
    git(scratch.repo, 'branch', 'other');
    for (const flags of [{}, { base: 'main' }]) {
      expect((await load(oneTask(), flags, { keptBase })).plan.base).toEqual(keptBase);
    }
    expect((await load(oneTask(), { base: 'other' }, { keptBase })).problems).toEqual([
      expect.stringContaining('not where this batch began'),
    ]);
  });
});

describe('YAML as people write it', () => {
  test('CRLF and a BOM change nothing', async () => {
    const text = 'tasks:\n  - id: a\n    prompt: |\n      One\n      Two\n    verify: |\n      a\n      b\n';
    expect((await load(`\uFEFF${text.replaceAll('\n', '\r\n')}`)).plan).toEqual((await load(text)).plan);
  });

  test('numbers keep their spelling', async () => {
    const ids = ['007', '1.10', '1e3', '0x1F', 'true', '12345678901234567890'];
    const { plan } = await load(`tasks:\n${ids.map((id) => `  - {id: ${id}, prompt: P}\n`).join('')}`);
    expect(plan.ids).toEqual(ids);
  });

  test('anchors, merge keys, shared lists and an env mapping are followed', async () => {
    const anchors =
      'x-checks: &checks [a, b]\nx-one: &one {model: one, effort: low}\nx-two: &two {model: two, attempts: 2}\n';
    const task = oneTask('effort: high', '<<: [*one, *two]', 'verify: [*checks, c]', 'env: {V: 1.10, HOME: }');
    expect((await load(anchors + task)).settings[0]).toMatchObject({
      model: 'one',
      effort: 'high',
      attempts: 2,
      verify: ['a', 'b', 'c'],
      env: ['V=1.10', 'HOME'],
    });
  });

  test('a string stands for a list', async () => {
    const { settings } = await load(oneTask('verify: npm test', 'labels: a, b'));
    expect(settings[0]).toMatchObject({ verify: ['npm test'], labels: ['a', 'b'] });
  });

  test('a prompt that a # cuts short is warned of', async () => {
    const { warnings } = await load('tasks:\n  - id: a # fine\n    prompt: Fix issue #12 today\n');
    expect(warnings).toEqual([expect.stringMatching(/:3: prompt ends before "#12 today"/)]);
  });

  test('any text that YAML can write comes back the same', () => {
    const property = fc.property(fc.string({ unit: 'grapheme', minLength: 1 }), (prompt) => {
      expect(parseTaskFile(stringify({ tasks: [{ id: 'a', prompt }] })).tasks[0].layer.prompt).toBe(prompt);
    });
    checkProperty(property, 200);
  });

  test('any mix of YAML pieces gives findings inside the file, and never throws', () => {
    const pieces = [
      'tasks:',
      'defaults:',
      '\n',
      '\n  ',
      '- ',
      'id: ',
      'env: ',
      '&a ',
      '*a',
      '<<: ',
      '[',
      ']',
      '{',
      '}',
    ];
    const piece = fc.constantFrom(...pieces, 'x', ', ', '"', '? ', '!', '|', 'verify: ', '__proto__: ', '---', ' #');
    const property = fc.property(fc.array(piece, { maxLength: 25, size: 'max' }), (parts) => {
      const text = parts.join('');
      for (const { line } of parseTaskFile(text).problems) {
        expect(line).toSatisfy((n) => n >= 1 && n <= text.split('\n').length);
      }
    });
    checkProperty(property, 2000);
  });
});

describe('is refused, with its line', () => {
  test.each([
    ['an unknown key', oneTask('verfy: x'), /:4: verfy is not a setting. Did you mean verify\?/],
    ['a key set twice', oneTask('prompt: Again'), /:4: prompt is already set on line 3/],
    ['a secret', oneTask('token: x'), /:4: token is a secret/],
    ['a base of its own', oneTask('base: main'), /:4: base holds for the whole batch/],
    ['a setting at the top', `verify: x\n${oneTask()}`, /:1: verify .* Move it under defaults/],
    ['a bad value', oneTask('timeout: 30'), /:4: timeout: "30" must be a length of time/],
    ['a bad default, once', `defaults:\n  timeout: 30\n${manyTasks(3)}`, /:2: timeout: "30"/],
    ['a conflict across layers', `defaults:\n  sandbox: read-only\n${oneTask('network: full')}`, /:6: A read-only/],
    ['a push to nowhere', oneTask('publish: push'), /:4: publish: push has nowhere to go/],
    ['no prompt', 'tasks:\n  - id: a\n', /:2: There is no task/],
    ['no id', 'tasks:\n  - prompt: P\n', /:2: This task has no id/],
    ['an id that is a path', 'tasks:\n  - {id: ../a, prompt: P}\n', /:2: id: "..\/a" must be/],
    ['a reserved id', 'tasks:\n  - {id: batch.json, prompt: P}\n', /:2: id batch.json is the name of/],
    ['ids that differ by case', `${oneTask()}  - {id: A, prompt: P}\n`, /:4: id A is already used on line 2, as a/],
    ['one branch for all', `defaults:\n  branch: x\n${manyTasks(3)}`, /:2: Several tasks would push to the branch x/],
    ['a branch above others', `${oneTask()}  - {id: b, prompt: P, branch: codex-verdict}\n`, /:4: git cannot hold/],
    ['a missing prompt file', 'tasks:\n  - {id: a, prompt-file: no.md}\n', /:2: prompt-file .*night\/no.md does not/],
    ['an empty prompt file', 'tasks:\n  - {id: a, prompt-file: prompts/empty.md}\n', /:2: prompt-file .* is empty/],
    ['a missing base', `defaults:\n  base: nope\n${oneTask()}`, /:2: base "nope" is not in the checkout/],
    ['a missing folder', oneTask('working-directory: nope'), /:4: working-directory nope is not in the base/],
    ['a command read as a mapping', oneTask('verify:', '  - echo a: b'), /:5: verify takes text .* quotes/],
    ['a glob read as an alias', oneTask('scope: *.js'), /:4: \*.js names no anchor/],
    ['a glob read as a tag', oneTask('scope:', '  - !docs'), /:5: .* quotes/],
    ['a tab', 'tasks:\n\t- id: a\n', /:2: .* Indent with spaces/],
    ['a Markdown fence', `\`\`\`yaml\n${oneTask()}\`\`\`\n`, /:1: .* Remove the ``` lines/],
    ['a no-break space', oneTask('verify:\u00a0x', 'model: m'), /:4: .* no-break space/],
    ['an empty file', '', /:1: A task file has "tasks:"/],
    ['UTF-16', Buffer.from(oneTask(), 'utf16le'), /:1: .* Save the file as UTF-8/],
    ['a cancelled scope', oneTask('scope: [packages/api/**, "!packages"]'), /:4: .* takes all of it out/],
    ['a scope with backslashes', oneTask('scope: packages\\api'), /:4: .* Write paths with \//],
    ['a scope in the wrong case', oneTask('scope: packages/API/**'), /:4: .* The base spells it api/],
    [
      'a scope from the working directory',
      oneTask('working-directory: packages/api', 'scope: src/**'),
      /:5: .* write "packages\/api\/src\/\*\*"/,
    ],
    ['too many tasks', manyTasks(MOST_TASKS + 1), /:1: 2001 tasks are over the limit of 2000/],
    ['too large a file', '#'.repeat(2 ** 22 + 1), /over the limit of 4 MiB/],
    ['deep nesting', `tasks: ${'['.repeat(20_000)}`, /:1: /],
    [
      'aliases that multiply',
      `x-a: &a [${'x,'.repeat(5000)}]\n${oneTask(`verify: [${'*a ,'.repeat(5000)}]`)}`,
      /over the limit of 32 MiB/,
    ],
  ])('%s', async (_name, text, problem) => {
    const { plan, problems } = await load(text);
    expect(problems).toEqual([expect.stringMatching(problem)]);
    expect(plan).toBeNull();
  });

  test('every problem at once', async () => {
    const { problems } = await load(`${oneTask('verfy: x', 'attempts: 0')}  - {id: a, prompt-file: no.md}\n`);
    expect(problems.map((problem) => problem.split(':')[1])).toEqual(['4', '5', '6', '6']);
  });
});

describe('scopes', () => {
  test('one for new files is allowed, with a warning unless the files are expected', async () => {
    const { plan, warnings } = await load(oneTask('scope: pakages/**'));
    expect(plan).not.toBeNull();
    expect(warnings).toEqual([expect.stringMatching(/:4: .* only new files. Did you mean packages\?/)]);
    expect((await load(oneTask('scope: docs/**', 'expect-files: docs/plan.md'))).warnings).toEqual([]);
  });

  test.each([
    ['packages', 'packages/api/**', 1],
    ['packages/api', 'packages/api', 1],
    ['[packages/api, packages/web/new.js]', 'packages/web', 1],
    ['packages/api', 'packages/web', 0],
    ['[packages, "!packages/web"]', 'packages/web', 0],
    ['"**/*.md"', '"**/*.js"', 0],
  ])('%s beside %s gives %i overlap warnings', async (a, b, count) => {
    const { warnings } = await load(`${oneTask(`scope: ${a}`)}  - {id: b, prompt: B, scope: ${b}}\n`);
    expect(warnings.filter((warning) => warning.includes('without the others'))).toHaveLength(count);
  });

  test('the most tasks allowed are planned, with few warnings', async () => {
    const { plan, warnings } = await load(manyTasks(MOST_TASKS, (n) => `    scope: [packages, "!t${n}"]\n`));
    expect([plan.tasks.length, warnings.length]).toEqual([MOST_TASKS, 21]);
  });
});

test("the editors' schema agrees with the reader", () => {
  const valid = new Ajv2020({ strict: false }).compile(z.toJSONSchema(taskFileSchema()));
  const good = `x-a: 1\ndefaults: {max-parallel: 2}\n${oneTask('verify: [a]', 'env: {A: 1}', 'draft: true', 'timeout: 5m')}`;
  expect(valid(parse(good))).toBe(true);
  for (const bad of [oneTask('verfy: x'), oneTask('token: x'), oneTask('base: x'), `task: 1\n${oneTask()}`]) {
    expect(valid(parse(bad))).toBe(false);
  }
  const manual = fs.readFileSync(path.join(ROOT, 'docs/batches.md'), 'utf8');
  const [, example] = /```yaml\n(.*?)```/s.exec(manual);
  expect([valid(parse(example)), parseTaskFile(example).problems]).toEqual([true, []]);
});
