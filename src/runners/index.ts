import { ava } from './ava.ts';
import { bunTest } from './bun-test.ts';
import { cargoTest } from './cargo-test.ts';
import { ctest } from './ctest.ts';
import { denoTest } from './deno-test.ts';
import { LINTERS } from './diagnostics.ts';
import { dotnetTest } from './dotnet-test.ts';
import { goTest } from './go-test.ts';
import { gradle } from './gradle.ts';
import { jest } from './jest.ts';
import { maven } from './maven.ts';
import { minitest } from './minitest.ts';
import { mocha } from './mocha.ts';
import { nextest } from './nextest.ts';
import { nodeTest } from './node-spec.ts';
import { phpunit } from './phpunit.ts';
import { playwright } from './playwright.ts';
import { pytest } from './pytest.ts';
import { rake } from './rake.ts';
import { rspec } from './rspec.ts';
import type { Runner } from './runner.ts';
import { tap } from './tap.ts';
import { testUnit } from './test-unit.ts';
import { unittest } from './unittest.ts';
import { uvu } from './uvu.ts';
import { vitest } from './vitest.ts';

/** Output is offered in this order: to runners that announce themselves, to those that do not, and to linters. */
export const RUNNERS: Runner[] = [
  tap,
  vitest,
  pytest,
  goTest,
  cargoTest,
  nextest,
  playwright,
  bunTest,
  denoTest,
  minitest,
  testUnit,
  phpunit,
  ctest,
  maven,
  dotnetTest,
  nodeTest,
  jest,
  mocha,
  ava,
  uvu,
  unittest,
  rspec,
  gradle,
  rake,
  ...LINTERS,
];

export const runnerNamed = (name: string | null) => RUNNERS.find((runner) => runner.name === name);
