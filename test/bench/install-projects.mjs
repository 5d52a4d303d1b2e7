// The projects of the install benchmark. In each, the worker adds a function to an existing file, and a test of it.
import { ROOT } from '../support/scratch.js';

const range = (count) => [...Array(count).keys()];
const append = (file, content) => `cat >> ${file} <<'END'\n${content}END`;

/** This repository, as committed. */
const self = () => ({
  repo: ROOT,
  rounds: 1,
  install: ['npm ci --prefer-offline --no-audit --no-fund'],
  verify: ['npm run lint', 'npm run test:unit'],
  worker: [
    append('src/render/figures.ts', '\nexport const doubled = (value: number): number => value * 2;\n'),
    append(
      'test/render/doubled.test.js',
      `import { expect, test } from 'vitest';
import { doubled } from '../../src/render/figures.ts';

test('doubles', () => {
  expect(doubled(2)).toBe(4);
});
`,
    ),
  ].join('\n'),
});

const rustModule = (n) => `use std::collections::BTreeMap;

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Default)]
pub struct Record { pub name: String, pub amounts: Vec<u64> }

pub fn summarise(text: &str) -> String {
    let mut records: BTreeMap<String, Record> = BTreeMap::new();
    for (name, amount) in text.lines().filter_map(|line| line.split_once(',')) {
        let record = records.entry(name.to_owned()).or_default();
        record.name = name.to_uppercase();
        record.amounts.push(amount.parse::<u64>().unwrap_or(0) + ${n});
    }
    let mut sorted: Vec<Record> = records.into_values().collect();
    sorted.sort();
    format!("{sorted:?}")
}
`;

function crate(dir, name, modules, dependencies) {
  const needs = dependencies.map((other) => `${other} = { path = "libs/${other}" }\n`).join('');
  const uses = dependencies.map((other) => `pub use ${other};\n`).join('');
  const tests = range(modules).map(
    (n) => `#[test]\nfn m${n}() { assert!(${name}::m${n}::summarise("a,1").contains('A')); }\n`,
  );
  return {
    [`${dir}Cargo.toml`]: `[package]\nname = "${name}"\nversion = "0.1.0"\nedition = "2021"\n\n[dependencies]\n${needs}`,
    [`${dir}src/lib.rs`]:
      uses +
      range(modules)
        .map((n) => `pub mod m${n};\n`)
        .join(''),
    ...Object.fromEntries(range(modules).map((n) => [`${dir}src/m${n}.rs`, rustModule(n)])),
    ...(!dir && { 'tests/all.rs': tests.join('') }),
  };
}

/** As in most crates, the dependencies are the larger part of a clean build. They are local, so no registry is needed. */
function cargo() {
  const libraries = range(10).map((n) => `lib${n}`);
  return {
    files: Object.assign(
      { '.gitignore': 'target\nCargo.lock\n', ...crate('', 'app', 12, libraries) },
      ...libraries.map((name) => crate(`libs/${name}/`, name, 15, [])),
    ),
    verify: ['cargo test --offline'],
    worker: [
      append('src/m0.rs', '\npub fn doubled(value: u64) -> u64 { value * 2 }\n'),
      append('tests/all.rs', '#[test]\nfn doubles() { assert_eq!(app::m0::doubled(2), 4); }\n'),
    ].join('\n'),
  };
}

const cppSource = (n) => `#include <algorithm>
#include <map>
#include <sstream>
#include <string>
#include <vector>

int distinct${n}(const char *text) {
  std::map<std::string, std::vector<int>> places;
  std::istringstream words(text);
  int place = 0;
  for (std::string word; words >> word;) places[word].push_back(place++);
  for (auto &[word, found] : places) std::sort(found.rbegin(), found.rend());
  return places.size();
}
`;

/** A C++ library of 24 files, with a test program for each file in test/. */
const cmake = () => ({
  files: {
    '.gitignore': 'build\n',
    'CMakeLists.txt': `cmake_minimum_required(VERSION 3.20)
project(words CXX)
set(CMAKE_CXX_STANDARD 17)
enable_testing()
file(GLOB sources src/*.cpp)
add_library(words \${sources})
file(GLOB tests test/*.cpp)
foreach(test \${tests})
  get_filename_component(name \${test} NAME_WE)
  add_executable(\${name} \${test})
  target_link_libraries(\${name} words)
  add_test(NAME \${name} COMMAND \${name})
endforeach()
`,
    ...Object.fromEntries(range(24).map((n) => [`src/distinct${n}.cpp`, cppSource(n)])),
    ...Object.fromEntries(
      range(6).map((n) => [
        `test/counts${n}.cpp`,
        `int distinct${n}(const char *);\nint main() { return distinct${n}("a b a") != 2; }\n`,
      ]),
    ),
  },
  verify: ['cmake -S . -B build && cmake --build build -j 2 && ctest --test-dir build'],
  worker: [
    append('src/distinct0.cpp', '\nint doubled(int value) { return value * 2; }\n'),
    append('test/doubles.cpp', 'int doubled(int);\nint main() { return doubled(2) != 4; }\n'),
  ].join('\n'),
});

export const PROJECTS = { self, cargo, cmake };
