import { expect, it } from 'vitest';
import { analyseCommand } from '../../../src/runners/analysis/analyse.ts';
import { cutShort } from '../../../src/runners/analysis/cut-short.ts';
import { wordsOf } from '../recordings.js';
import { runIn, tree, withScripts } from './tree.js';

const PROJECT = {
  ...withScripts({
    build: 'node scripts/build.js',
    lint: 'eslint .',
    unit: 'node --test',
    chain: 'node --test && npm run lint',
    test: 'node --test',
    posttest: 'eslint .',
  }),
  'pkg/package.json': { scripts: { test: 'node --test' } },
  'strict.sh': 'set -e\nnode --test\neslint .\n',
  'last.sh': 'set -e\n[ -d node_modules ] || npm ci\nnode --test\necho done\n',
  'lax.sh': 'npm run build\nnode --test\n',
  'all.sh': 'set -e\nnode --test || status=1\neslint . || status=1\nexit $status\n',
  'unread.sh': 'biome check || status=1\nnode --test || status=1\nexit $status\n',
  'loop.sh': 'set -e\nfor p in a b; do\n  node --test $p\ndone\n',
  Rakefile: 'Rake::TestTask.new\ntask default: :test\n',
  'spec/spec_helper.rb': '# config.fail_fast = true\n',
  'modules/pom.xml': '<modules><module>a</module></modules>',
  'modules/settings.gradle': "include 'a'",
  'modules/Rakefile': 'task test: %i[unit system]\ntask default: %i[test rubocop]\n',
  'modules/.rspec': '--color\n--fail-fast\n',
  'modules/.mocharc.yml': 'bail: true\n',
  'modules/phpunit.xml': '<phpunit stopOnFailure="true"/>',
  Makefile: 'check: test\n\teslint .\ntest:\n\tnode --test\nlint:\n\teslint .\n',
  'broken.sh': 'node --test\nif then\n',
  'runtests.py': 'import subprocess, unittest\n# No subprocess here.\nunittest.main()\n',
  'django.py':
    'import subprocess\nsubprocess_args = [sys.executable, __file__]\nsubprocess.run(subprocess_args + labels)\n',
  'chain.py': 'import subprocess, unittest\nif unittest.main(exit=False): subprocess.run(["smoke"])\n',
  'alias.py': 'import subprocess as sp\nsp.run(["smoke"])\n',
};

/** `seen` are the tools in the output, of which the last failed. */
async function verdictOn(command, seen) {
  const tools = seen.map((name, index) => ({ name, failed: index === seen.length - 1 }));
  return cutShort(await analyseCommand(command, '.', tree(PROJECT), runIn(PROJECT)), {
    tools,
    cases: [],
    counts: null,
    namesPasses: true,
    doubt: null,
  });
}

it.each([
  ['node --test', ['node:test']],
  ['cd pkg && npm test', ['node:test']],
  ['npm run build && vitest run', ['vitest']],
  ['npm run build && vitest run', ['junit']],
  ['npm run build && pnpm -r --no-bail test', ['vitest', 'jest']],
  ['node --test | tee log', ['node:test']],
  ['node --test 2>&1 | grep -v noise && echo ok', ['node:test']],
  ['node --test || exit 1', ['node:test']],
  ['node --test a && node --test b', ['node:test', 'node:test']],
  ['pytest -x && mypy .', ['pytest', 'mypy']],
  ['npm test', ['node:test', 'eslint']],
  ['bash last.sh', ['node:test']],
  ['bash lax.sh', ['node:test']],
  ['bash all.sh', ['node:test']],
  ['run-s -c unit lint', ['node:test']],
  ['make test', ['node:test']],
  ['make -j $(nproc) test', ['node:test']],
  ['echo a.js:1:1: x; exit 1', ['diagnostics']],
  ['make -k test lint', ['node:test']],
  ['python3 runtests.py', ['unittest']],
  ['python3 django.py', ['unittest']],
  ['cargo test --no-fail-fast', ['cargo test']],
  ['jest --bail=0', ['jest']],
  ['turbo run test', ['vitest']],
  ['python manage.py test', ['junit']],
  ['./gradlew check --continue', ['junit']],
  ['./gradlew test', ['gradle']],
  ['mvn -q clean test', ['maven']],
  ['bundle exec rake', ['minitest']],
  ['rspec', ['rspec']],
  ['eslint . && node test/sum.js', ['tap']],
  ['cmake -B build && cmake --build build && ctest --test-dir build', ['ctest']],
])('finds that all of %s ran, given %j', async (command, seen) => {
  expect(await verdictOn(command, seen)).toBeNull();
});

it.each([
  ['node --test && npm run lint', ['node:test'], 'before `eslint .`'],
  ['node --test; eslint .', ['node:test'], 'before `eslint .`'],
  ['npm run chain', ['node:test'], 'before `eslint .`'],
  ['npm test', ['node:test'], 'before `eslint .`'],
  ['bash strict.sh', ['node:test'], 'before `eslint .`'],
  ['make', ['node:test'], 'before `eslint .`'],
  ['make -k check', ['node:test'], 'before `eslint .`'],
  ['make nothing', ['node:test'], 'cannot be told'],
  ['sh broken.sh', ['node:test'], 'What broken.sh runs cannot be told'],
  ['trap "node --test && smoke" EXIT', ['node:test'], 'What the check runs cannot be told'],
  ['node --test && out=$(smoke)', ['node:test'], 'before `smoke`'],
  ['if node --test; then eslint .; else exit 1; fi', ['node:test'], 'before `eslint .`'],
  ['lint() { eslint .; }; node --test && lint', ['node:test'], 'before `eslint .`'],
  ['if ! biome check; then echo no; s=1; fi; set +e; node --test', ['node:test'], 'would go unread'],
  ['python3 chain.py', ['unittest'], 'several commands'],
  ['python3 alias.py', ['unittest'], 'several commands'],
  ['$RUNNER a', ['node:test'], 'several commands'],
  ['run-s unit lint', ['node:test'], 'before `eslint .`'],
  ['node --test a && node --test b', ['node:test'], 'before `node --test b`'],
  ['tsc && vitest run', ['tsc'], 'before `vitest run`'],
  ['pytest a && pytest b', ['junit'], 'before `pytest b`'],
  ['node --test || true; ./lint', ['node:test'], 'failed there unread'],
  ['bash unread.sh', ['node:test'], 'would go unread'],
  ['bash loop.sh', ['node:test'], 'loop'],
  ['node scripts/check.js', ['node:test'], 'several commands'],
  ['run-p lint unit', ['node:test'], '`--continue-on-error`'],
  ['npm run unit -- --bail', ['node:test'], 'drop `--bail`'],
  ['python -m pytest -xq', ['pytest'], 'drop `-xq`'],
  ['pytest --maxfail=3', ['pytest'], 'drop `--maxfail=3`'],
  ['go test -failfast ./...', ['go test'], 'drop `-failfast`'],
  ['cargo test', ['cargo test'], '`--no-fail-fast`'],
  ['pnpm -r test', ['junit'], '`--no-bail`'],
  ['turbo run test', ['junit'], '`--continue`'],
  ['mvn verify', ['maven'], '`-Dmaven.test.failure.ignore`'],
  ['cd modules && mvn test', ['maven'], '`-Dmaven.test.failure.ignore`'],
  ['./gradlew check', ['gradle'], '`--continue`'],
  ['cd modules && gradle test', ['gradle'], '`--continue`'],
  ['rake test rubocop', ['minitest'], 'first part'],
  ['cd modules && rake test', ['minitest'], 'first part'],
  ['cd modules && rake', ['minitest'], 'several commands'],
  ['cd modules && rspec', ['rspec'], 'drop `--fail-fast`'],
  ['cd modules && mocha', ['mocha'], 'drop `bail: true`'],
  ['cd modules && vendor/bin/phpunit', ['phpunit'], 'stopOnFailure'],
  ['python3 -m unittest -vf', ['unittest'], 'drop `-vf`'],
  ['tape test/*.js && eslint .', ['tap'], 'before `eslint .`'],
])('finds that %s may have stopped early, given %j', async (command, seen, words) => {
  expect(wordsOf(await verdictOn(command, seen))).toContain(words);
});
