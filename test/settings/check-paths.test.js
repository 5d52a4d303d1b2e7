import { expect, test } from 'vitest';
import { checkPathsIn } from '../../src/settings/check-paths.ts';
import { parseConfigFile, parseTaskFile } from '../../src/settings/file/task-file.ts';
import { mergeLayers, resolveSettings } from '../../src/settings/resolve.ts';

/** As after a hand-over, when only text is left. */
function checksOf(...layers) {
  const merged = JSON.parse(JSON.stringify(mergeLayers(layers)));
  return [resolveSettings([merged], 'judge').settings.verify, Object.fromEntries(checkPathsIn(merged.verify))];
}

const CONFIG = `verify:
  - npm test
  - run: npm run e2e # slow
    paths: [web/**, '*.{css,html}', '!web/docs']
  - npm run lint
  - run: |
      go vet \\
        ./...
      go test ./...
    paths: api
  - { run: make }
`;

test.each([['\n'], ['\r\n']])('each check keeps its own globs, with lines that end in %j', (end) => {
  const { defaults, problems } = parseConfigFile(CONFIG.replaceAll('\n', end));
  const [verify, paths] = checksOf(defaults.layer);
  expect(problems).toEqual([]);
  expect(verify).toEqual([
    'npm test',
    'npm run e2e',
    'npm run lint',
    expect.stringMatching(/^go vet +\.\/\.\.\.$/),
    'go test ./...',
    'make',
  ]);
  expect(paths).toEqual({
    'npm run e2e': ['web/**', '*.{css,html}', '!web/docs'],
    [verify[3]]: ['api'],
    'go test ./...': ['api'],
  });
});

test('a higher layer replaces the globs with the checks', () => {
  expect(checksOf(parseConfigFile(CONFIG).defaults.layer, { verify: 'npm run e2e' })).toEqual([['npm run e2e'], {}]);
});

test('a task shares them by an alias, and one that lists a check plainly always runs it', () => {
  const { tasks } = parseTaskFile(`x-checks: &checks [{ run: a, paths: one }, { run: b, paths: two }]
tasks: [{ id: t, verify: [*checks, b, { run: a, paths: three }] }]`);
  expect(checksOf(tasks[0].layer)[1]).toEqual({ a: ['one', 'three'] });
});

test.each([
  ['{ paths: web }', /has no command/],
  ['{ run: a, path: web }', /takes run and paths, not path/],
  ['{ run: a, paths: [] }', /would never run/],
  ['{ run: a, paths: [/web] }', /not relative to the repository's root/],
  ['{ run: [a, b] }', /run takes text/],
  ['echo note: done', /Put quotes around/],
])('%s is refused with its line', (item, message) => {
  expect(parseConfigFile(`verify:\n  - ${item}\n`).problems).toEqual([
    { line: 2, message: expect.stringMatching(message) },
  ]);
});
