// Real runners on a main that has an old failure, each started so that it would not name its passes by itself.
import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { write } from '../support/moves.js';
import { makeWorld } from '../support/world.js';

const MAVEN = 'mvn -o -q -Dmaven.repo.local=/usr/share/maven-repo test';
/** At the newest version that the system has installed. */
const plugin = (name) => {
  const versions = fs.readdirSync(`/usr/share/maven-repo/org/apache/maven/plugins/maven-${name}-plugin`);
  const version = versions.sort(new Intl.Collator('en', { numeric: true }).compare).at(-1);
  return `<plugin><artifactId>maven-${name}-plugin</artifactId><version>${version}</version></plugin>`;
};

/** In each, `lib` subtracts where it should add, `zero` passes and `legacy` always fails. */
const PROJECTS = {
  'go test behind make': {
    verify: 'make test',
    lib: 'sum.go',
    files: {
      Makefile: 'test:\n\tgo test ./...\n',
      'go.mod': 'module example.com/app\n\ngo 1.21\n',
      'sum.go': 'package app\n\nfunc Sum(a, b int) int { return a - b }\n',
      'sum_test.go': `package app

import ("os/exec"; "strings"; "testing")

func Test_adds(t *testing.T) { if Sum(2, 1) != 3 { t.Fail() } }
func Test_legacy(t *testing.T) { t.Fail() }
func Test_zero(t *testing.T) {
	out, _ := exec.Command("go", "test", "-run", "adds").CombinedOutput()
	if Sum(0, 0) != 0 || strings.Contains(string(out), "=== RUN") { t.Fail() }
}
`,
    },
  },
  'unittest behind npm': {
    verify: 'npm test',
    lib: 'lib.py',
    files: {
      '.gitignore': '__pycache__\n',
      'package.json': '{ "scripts": { "test": "python3 -m unittest" } }',
      'lib.py': 'def total(a, b):\n    return a - b\n',
      'test_all.py': `import unittest, lib

class All(unittest.TestCase):
    def test_adds(self): self.assertEqual(lib.total(2, 1), 3)
    def test_legacy(self): self.fail()
    def test_zero(self): self.assertEqual(lib.total(0, 0), 0)
`,
    },
  },
  'minitest behind rake': {
    verify: 'rake',
    lib: 'lib/sum.rb',
    files: {
      Rakefile:
        "require 'rake/testtask'\nRake::TestTask.new { |task| task.pattern = 'test/*_test.rb' }\ntask default: :test\n",
      'lib/sum.rb': 'def sum(a, b) = a - b\n',
      'test/all_test.rb': `require 'minitest/autorun'
require 'sum'

class AllTest < Minitest::Test
  def test_adds = assert_equal(3, sum(2, 1))
  def test_legacy = flunk
  def test_zero = assert_equal(0, sum(0, 0))
end
`,
    },
  },
  RSpec: {
    verify: 'rspec',
    lib: 'lib/sum.rb',
    files: {
      'lib/sum.rb': 'def sum(a, b) = a - b\n',
      'spec/all_spec.rb': `require 'sum'

RSpec.describe 'all' do
  it('adds') { expect(sum(2, 1)).to eq 3 }
  it('legacy') { raise 'long broken' }
  it('zero') { expect(sum(0, 0)).to eq 0 }
end
`,
    },
  },
  Maven: {
    verify: MAVEN,
    lib: 'src/main/java/Sum.java',
    files: {
      '.gitignore': 'target\n',
      'pom.xml': `<project><modelVersion>4.0.0</modelVersion><groupId>app</groupId><artifactId>app</artifactId><version>1</version>
<properties><maven.compiler.source>8</maven.compiler.source><maven.compiler.target>8</maven.compiler.target></properties>
<dependencies><dependency><groupId>junit</groupId><artifactId>junit</artifactId><version>4.x</version></dependency></dependencies>
<build><plugins>${['resources', 'compiler', 'surefire'].map(plugin).join('')}</plugins></build></project>`,
      'src/main/java/Sum.java': 'class Sum { static int of(int a, int b) { return a - b; } }\n',
      'src/test/java/AllTest.java': `import static org.junit.Assert.*;

public class AllTest {
  @org.junit.Test public void adds() { assertEquals(3, Sum.of(2, 1)); }
  @org.junit.Test public void legacy() { fail(); }
  @org.junit.Test public void zero() { assertEquals(0, Sum.of(0, 0)); }
}
`,
    },
  },
};

describe.each(Object.entries(PROJECTS))('%s', (_, { verify, lib, files }) => {
  const named = (name) => [expect.stringContaining(name)];
  async function judge(sum, settings) {
    const world = await makeWorld(files);
    const worker = write(lib, files[lib].replace('a - b', sum)).shell;
    const { verdict, codes } = await world.run({ 'worker-command': worker, verify, ...settings });
    return { outcome: verdict.outcome, codes, ...verdict.verification.tests };
  }

  test('a fix passes beside the old failure, and a test is seen to pass by name', async () => {
    expect(await judge('a + b', { 'must-pass': '*zero' })).toMatchObject({
      outcome: 'passed',
      fixed: named('adds'),
      preexisting: named('legacy'),
    });
  });

  test('a break fails, by name', async () => {
    expect(await judge('3')).toMatchObject({ outcome: 'failed', broken: named('zero') });
  });
});
