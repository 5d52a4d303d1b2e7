/** Which files configure which programs. A file that holds other things too lists the parts that do. */

interface Configuration {
  /** The programs that read it. */
  usedBy: RegExp;
  /** Matched against the end of a path. */
  file?: RegExp;
  packageKeys?: string[];
  /** Tables under `[tool]` in pyproject.toml, and the like-named sections of setup.cfg. */
  pythonTools?: string[];
  cargoKeys?: string[];
}

const named = (...patterns: string[]) => new RegExp(`(?:^|/)(?:${patterns.join('|')})$`);
const config = (tool: string) => String.raw`${tool}(?:\.[\w-]+)?\.config\.\w+`;
const rc = (tool: string) => String.raw`\.${tool}rc(?:\.\w+)?`;
const setup = (tool: string) => String.raw`${tool}[.-]setup\.\w+|setup[.-]?[tT]ests?\.\w+`;

const CONFIGURATIONS: Configuration[] = [
  {
    usedBy: /^vitest$/,
    file: named(config('vite(?:st)?'), setup('vitest'), String.raw`vitest\.(?:workspace|projects)\.\w+`),
  },
  {
    usedBy: /^jest$/,
    file: named(config('jest'), config('babel'), rc('babel'), rc('swc'), setup('jest')),
    packageKeys: ['jest', 'babel'],
  },
  { usedBy: /^mocha$/, file: named(rc('mocha'), String.raw`mocha\.opts`), packageKeys: ['mocha'] },
  { usedBy: /^node:test$/, file: named(String.raw`node\.config\.json`) },
  { usedBy: /^ava$/, file: named(config('ava')), packageKeys: ['ava'] },
  { usedBy: /^(?:playwright|cypress)$/, file: named(config('(?:playwright|cypress)')) },
  { usedBy: /^(?:c8|nyc)$/, file: named(rc('(?:c8|nyc)'), config('nyc')), packageKeys: ['c8', 'nyc'] },
  {
    usedBy: /^eslint$/,
    file: named(config('eslint'), rc('eslint'), String.raw`\.eslintignore|eslint-suppressions\.json`),
    packageKeys: ['eslintConfig', 'eslintIgnore'],
  },
  { usedBy: /^biome$/, file: named(String.raw`\.?biome\.jsonc?`) },
  { usedBy: /^(?:biome|oxlint|prettier|ruff)$/, file: named(String.raw`\.(?:git)?ignore`) },
  { usedBy: /^oxlint$/, file: named(rc('oxlint')) },
  {
    usedBy: /^(?:prettier|stylelint)$/,
    file: named(
      config('(?:prettier|stylelint)'),
      rc('(?:prettier|stylelint)'),
      String.raw`\.(?:prettier|stylelint)ignore`,
    ),
    packageKeys: ['prettier', 'stylelint'],
  },
  { usedBy: /^(?:tsc|jest|eslint|ts-node)$/, file: named(String.raw`[jt]sconfig(?:\.[\w.-]+)?\.json`) },
  {
    usedBy: /^(?:npm|npx|pnpm|yarn|bun|turbo|nx|lerna)$/,
    file: named(rc('npm'), rc('yarn'), String.raw`bunfig\.toml|\.pnpmfile\.cjs`),
    packageKeys: ['config'],
  },
  {
    usedBy: /^workspaces$/,
    file: named(String.raw`turbo\.jsonc?|(?:nx|lerna|project)\.json`),
    packageKeys: ['workspaces', 'nx'],
  },
  {
    usedBy: /^(?:pytest|tox|nox|coverage)$/,
    file: named(
      String.raw`\.?pytest\.(?:ini|toml)|(?:conftest|noxfile|sitecustomize|pytest)\.py|tox\.(?:ini|toml)`,
      rc('coverage'),
    ),
    pythonTools: ['pytest', 'coverage', 'tox'],
  },
  { usedBy: /^ruff$/, file: named(String.raw`\.?ruff\.toml`), pythonTools: ['ruff'] },
  { usedBy: /^mypy$/, file: named(String.raw`\.?mypy\.ini`), pythonTools: ['mypy'] },
  { usedBy: /^pyright$/, file: named(String.raw`pyrightconfig\.json`), pythonTools: ['pyright'] },
  {
    usedBy: /^(?:flake8|pylint|black|isort)$/,
    file: named(String.raw`\.flake8|\.?pylintrc|\.isort\.cfg|tox\.ini`),
    pythonTools: ['flake8', 'pylint', 'black', 'isort'],
  },
  { usedBy: /^pre-commit$/, file: named(String.raw`\.pre-commit-config\.yaml`) },
  { usedBy: /^(?:just|task|rake)$/, file: named(String.raw`\.?[jJ]ustfile|Taskfile\.ya?ml|Rakefile`) },
  { usedBy: /^golangci-lint$/, file: named(String.raw`\.golangci\.\w+`) },
  { usedBy: /^(?:rspec|rubocop|phpunit)$/, file: named(String.raw`\.rspec|\.rubocop\.yml|phpunit\.xml(?:\.dist)?`) },
  {
    usedBy: /^cargo$/,
    file: named(String.raw`\.cargo/config(?:\.toml)?|\.?(?:clippy|rustfmt)\.toml|\.config/nextest\.toml`),
    cargoKeys: [
      ...['package.autotests', 'lib.test', 'lib.doctest', 'lib.harness', 'test', 'profile.test', 'lints'],
      ...['workspace.default-members', 'workspace.exclude', 'workspace.lints'],
    ],
  },
];

/** The configuration that these programs read. With null, any program may run. */
export function configurationOf(programs: string[] | null) {
  const used = CONFIGURATIONS.filter(({ usedBy }) => programs?.some((program) => usedBy.test(program)) ?? true);
  return {
    includes: (path: string) => used.some(({ file }) => file?.test(path)),
    packageKeys: used.flatMap(({ packageKeys = [] }) => packageKeys),
    pythonTools: used.flatMap(({ pythonTools = [] }) => pythonTools),
    cargoKeys: used.flatMap(({ cargoKeys = [] }) => cargoKeys),
  };
}
