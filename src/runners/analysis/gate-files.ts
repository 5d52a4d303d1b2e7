// Which files configure which programs. A runner's own are in its descriptor.
import { RUNNERS, runnerNamed } from '../index.ts';
import { type Configuration, configFile, named, rcFile } from '../runner.ts';

const STYLE = '(?:prettier|stylelint)';
const STYLE_FILES = named(configFile(STYLE), rcFile(STYLE), String.raw`\.${STYLE}ignore`);

/** By the programs that read it. */
const CONFIGURATIONS: [RegExp, Configuration][] = [
  ...RUNNERS.map(({ name, commands, configuration = {} }): [RegExp, Configuration] => [
    new RegExp(`^(?:${[name, ...commands.map((command) => command.split(' ')[0])].join('|')})$`),
    configuration,
  ]),
  [/^(?:tox|nox|coverage)$/, runnerNamed('pytest')?.configuration ?? {}],
  [/^(?:cmake|make|ninja)$/, runnerNamed('ctest')?.configuration ?? {}],
  [/^cypress$/, { file: named(configFile('cypress')) }],
  [/^(?:c8|nyc|tap)$/, { file: named(rcFile('(?:c8|nyc)'), configFile('nyc')), packageKeys: ['c8', 'nyc'] }],
  [/^biome$/, { file: named(String.raw`\.?biome\.jsonc?`) }],
  [/^(?:biome|oxlint|prettier|ruff)$/, { file: named(String.raw`\.(?:git)?ignore`) }],
  [/^oxlint$/, { file: named(rcFile('oxlint')) }],
  [new RegExp(`^${STYLE}$`), { file: STYLE_FILES, packageKeys: ['prettier', 'stylelint'] }],
  [/^(?:tsc|jest|eslint|ts-node)$/, { file: named(String.raw`[jt]sconfig(?:\.[\w.-]+)?\.json`) }],
  [
    /^(?:npm|npx|pnpm|yarn|bun|turbo|nx|lerna)$/,
    { file: named(rcFile('npm'), rcFile('yarn'), String.raw`bunfig\.toml|\.pnpmfile\.cjs`), packageKeys: ['config'] },
  ],
  [
    /^workspaces$/,
    { file: named(String.raw`turbo\.jsonc?|(?:nx|lerna|project)\.json`), packageKeys: ['workspaces', 'nx'] },
  ],
  [/^pyright$/, { file: named(String.raw`pyrightconfig\.json`), pythonTools: ['pyright'] }],
  [
    /^(?:flake8|pylint|black|isort)$/,
    {
      file: named(String.raw`\.flake8|\.?pylintrc|\.isort\.cfg|tox\.ini`),
      pythonTools: ['flake8', 'pylint', 'black', 'isort'],
    },
  ],
  [/^pre-commit$/, { file: named(String.raw`\.pre-commit-config\.yaml`) }],
  [/^(?:just|task)$/, { file: named(String.raw`\.?[jJ]ustfile|Taskfile\.ya?ml`) }],
  [/^golangci-lint$/, { file: named(String.raw`\.golangci\.\w+`) }],
  [/^rubocop$/, { file: named(String.raw`\.rubocop(?:_todo)?\.yml`) }],
];

/** The configuration that these programs read. With null, any program may run. */
export function configurationOf(programs: string[] | null) {
  const used = CONFIGURATIONS.flatMap(([usedBy, configuration]) =>
    (programs?.some((program) => usedBy.test(program)) ?? true) ? [configuration] : [],
  );
  const all = (key: 'packageKeys' | 'pythonTools' | 'cargoKeys') => [...new Set(used.flatMap((one) => one[key] ?? []))];
  return {
    includes: (path: string) => used.some(({ file }) => file?.test(path)),
    isBuildFile: (path: string) => used.some(({ buildFile }) => buildFile?.test(path)),
    packageKeys: all('packageKeys'),
    pythonTools: all('pythonTools'),
    cargoKeys: all('cargoKeys'),
  };
}
