// What one command is for, going by its words. Only what is recognised, or is the repository's own, is carried over.
import { posix } from 'node:path';
import { requestOf } from '../../runners/analysis/package-managers.ts';
import { interpretedFile, programOf, unwrap } from '../../runners/analysis/programs.ts';
import { shellWord } from '../../system/environment.ts';

/** A line of several commands has the first of their kinds in this order. */
export const KINDS = [
  'ships', // Deploys or publishes.
  'outside', // Changes the machine, or data that is not the tree's.
  'provision', // Installs a tool or starts a service: fine on a runner, not on a laptop.
  'unknown',
  'watch', // Never ends.
  'test',
  'fix', // Rewrites the source.
  'install',
  'build',
  'check',
  'prepare',
  'files',
  'noise',
] as const;
export type Kind = (typeof KINDS)[number];

export const firstOf = (kinds: Kind[]): Kind => KINDS.find((kind) => kinds.includes(kind)) ?? 'noise';
export const isCheck = (kind: Kind): boolean => kind === 'test' || kind === 'check';
export const isCarried = (kind: Kind): boolean =>
  isCheck(kind) || ['install', 'build', 'prepare', 'files'].includes(kind);

const any = (...patterns: string[]) => new RegExp(`^(${patterns.join('|')})( |$)`);

/** How each JavaScript package manager runs one of the project's tools. */
export const EXEC: Record<string, string> = { npm: 'npx', pnpm: 'pnpm exec', yarn: 'yarn', bun: 'bunx' };

export const quoted = (word: string): string => (/^[\w./:=@,-]+$/.test(word) ? word : shellWord(word));

export const PIP_INSTALL = any('(uv )?pip[\\d.]* install');
export const BROWSER_INSTALL = any('(playwright|cypress) install');
export const CHECKS_FORMAT = any(
  '(prettier|oxfmt|black|isort|ruff format|(cargo|deno) fmt) (.* )?(--check\\S*|-c|-l|--list-different)',
);
/** With a package's name after it, an install tries another version than the project's. */
export const ADDS_PACKAGE = /^(npm|pnpm|yarn|bun) (i|install|add|up|update|upgrade)( -\S+)* [\w@]/;

/** The first rule that matches a command decides. */
const RULES: [Kind, RegExp][] = [
  ['noise', /^\S+ (--version|version|-V)$|^(node|npm|pnpm|yarn) -v$/],
  ['noise', any('(npm|pnpm) (i|install|add)( -\\S+)+( (npm|pnpm|yarn|corepack|@antfu/ni)(@\\S+)?)+( -\\S+)*$')],
  ['noise', any('(npm|pnpm|yarn|cargo) (ls|list|why|audit|tree|config get|cache dir|store path)', 'go env(?! -w)')],
  ['noise', any('git (diff|status|log|show|rev-parse|describe)', 'pip3? (list|freeze)', '(deno )?coverage')],
  ['provision', /^(?=.* (i|install|add|config) ).* (-f?g|-gf|--global|--location=global)( |$)/],
  ['provision', any('playwright install (.* )?(chrome|msedge)', 'composer global')],
  ['provision', any('apt(-get)?', 'brew', 'yarn global', '(pipx|cargo|go|gem|uv tool|uv python) install', 'rustup')],
  ['provision', any('playwright install-deps', 'docker[ -]compose .*up', 'docker run .*(-d|--detach)')],
  ['provision', any('systemctl start', 'service \\S+ start', 'psql', 'createdb', 'createuser', 'mysql')],
  ['outside', any('sudo', 'dropdb', '(npm|pnpm|yarn|poetry|pip3?) config', '(npm|pnpm|yarn|bun) link', 'go env')],
  ['outside', any('make (.* )?install', 'cmake --install', 'pre-commit install', '(ba)?sh( -s.*| -)?$')],
  ['ships', any('aws|gcloud|gsutil|az|kubectl|terraform|pulumi|ssh|scp|gh|gh-pages|surge|twine|chromatic|codecov')],
  ['ships', any('coveralls|heroku|fly(ctl)?|vercel|netlify|semantic-release|release-it|np|sentry-cli|rclone|s3cmd')],
  ['ships', any('helm (install|upgrade)', 'ansible\\S*', '(?!pipenv).* --(deploy|publish|push)')],
  ['ships', /^rsync .*\S:|^curl .*(-X ?(POST|PUT|DELETE|PATCH)|-T|--upload-file) .*https:/],
  ['install', any('(npm|pnpm|bun) (ci|i|install|add|clean-install)', 'yarn( install| add|$)', 'deno (install|cache)')],
  ['install', any('yarn( --(frozen|immutable|pure|ignore|prefer|no|non|check)\\S*)+$', 'venv', 'uv (sync|venv)')],
  ['install', any('(poetry|pipenv|pdm|bundle|composer) install', 'go mod download', 'cargo fetch', 'dotnet restore')],
  ['install', any('mix deps\\.get', 'pre-commit install-hooks', 'npm rebuild')],
  ['install', PIP_INSTALL],
  ['install', BROWSER_INSTALL],
  ['watch', / --watch(All)?( |$)|^(nodemon|cypress open|vitest (watch|dev))( |$)/],
  ['fix', / (--(fix|write|apply|update(Snapshot)?)|--fix=true)( |$)|^(prettier|gofmt) (.* )?-l?w( |$)/],
  ['test', any('jest|vitest|_?mocha|ava|tape?|uvu|borp|jasmine|pytest|unittest|rspec|phpunit|ctest|gotestsum|rake$')],
  [
    'test',
    any('(bun|deno|go|cargo|playwright|ng) test', 'cargo nextest run', 'cypress run', '(node|tsx) (.* )?--test'),
  ],
  ['test', /^(?!.*(skipTests|-x test|deploy|publish))(mvnw? (.* )?(package|install)|gradlew? (.* )?build)( |$)/],
  ['check', any('eslint|oxlint|xo|(ts-)?standard|standardrb|stylelint|markdownlint\\S*|knip|tsd|tstyche|publint|attw')],
  [
    'check',
    any('svelte-check|biome (ci|check|lint|format)|ruff(?! format)|flake8|pylint|mypy|pyright|rubocop|phpstan'),
  ],
  ['check', any('golangci-lint|staticcheck|shellcheck|actionlint|(pre-commit|prek) run|(go|cargo) build|dprint check')],
  ['check', /^((vue-)?tsc|tsgo) .*--noEmit/],
  ['check', CHECKS_FORMAT],
  ['check', any('gofmt (.* )?-[ld]')],
  ['fix', any('black|isort|oxfmt|ruff format|(cargo|deno|go|dprint) fmt')],
  // Waits for a server that an earlier line started.
  [
    'prepare',
    /^curl(?!.* (-[a-zA-Z]*[XdTF]|-o (?!\/dev\/null)|--(data|request|json|output))) (.* )?http:\/\/(localhost|127\.0\.0\.1)[:/]\S*$/,
  ],
  ['build', any('(vue-)?tsc|tsgo|rollup|webpack|tsup|tsdown|esbuild|unbuild|babel|cmake')],
];

const NOISE = any(
  'echo|printf|ls|cat|pwd|set|env|printenv|which|uname|date|true|false|exit|test|\\[\\[?|grep|head|tail',
);
/** Programs that change the files that they are given. Those that copy change only the last. */
const CHANGES_FILES = /^(mv|rm|rimraf|mkdir|touch|chmod|tee|sed|tar|unzip|cp|ln)$/;
/** Programs that run the repository's own tasks, whatever those are called. */
const TASK_RUNNER = /^(make|just|task|hatch|pdm|composer|rake|rails|mix|tox|nox|gradlew?|mvnw?|sbt)$/;
/** Programs that are carried over when their subcommand says what they do, as is any tool that the project installs. */
const TOOLCHAIN = /^(npm|pnpm|yarn|bun|deno|dotnet|cargo|go|swift|dart|flutter|alembic|django-admin|sleep)$/;
const LAUNCHES_TOOL = /^(npx|bunx|uvx|run|exec|-m)$/;

/** What the words of a task's name say. The first that matches decides. */
const NAMES: [Kind, RegExp][] = [
  ['ships', /\b(db|migrate|migrations?|seed)\b.*\b(prod|production|staging|remote)\b/],
  ['outside', /\b(db|database|migrate|schema)\b.*\b(reset|drop|fresh|wipe)\b|\b(reset|drop)\b.*\b(db|database)\b/],
  ['prepare', /\b(db|migrate|drizzle kit)\b.*\b(deploy|push)\b/],
  ['ships', /\b(deploy|publish|release|upload|push|login|notify|codecov|coveralls|s3)\b/],
  ['watch', /\bwatch\b/],
  ['fix', /\b(fix|write)\b/],
  [
    'prepare',
    /\b(setup\w*|install|prepare|prepack|migrate|seed|bootstrap|wait|sleep|sync|serve|start|collectstatic)\b/,
  ],
  ['build', /^(?!.*\b(test|check)\b).*\b(build|compile|generate|(code|type)gen)\b/],
  ['check', /\b((es)?lint|typecheck|types|typing|mypy|tsc|vet|clippy|analy[sz]e)\b/],
  ['test', /\b(tests?|vitest|jest|pytest|unit|spec|e2e|coverage|verify|ci|tox|nox)\b/],
  ['check', /\b(checks?|checker|format|fmt|prettier)\b/],
];

export const kindOfName = (name: string): Kind | undefined =>
  NAMES.find(([, pattern]) => pattern.test(name.replace(/[^a-zA-Z\d]+|(?<=[a-z])(?=[A-Z])/g, ' ')))?.[0];

/** The command that really runs, as one text: `vitest run` for `CI=1 npx vitest@3 run`. */
export function bareText(command: string[]): string {
  const words = unwrap(command);
  return [programOf(words).replace(/(?<=.)@.*/, ''), ...words.slice(1)].join(' ');
}

export const isWithin = (outer: string, folder: string): boolean =>
  posix.relative(outer, folder).split('/')[0] !== '..';

/** `folder` is the command's own, from the repository's root. */
export function leavesTree(file: string, folder: string): boolean {
  if (/^\/dev\/(null|std\w+)$|^\$\{?GITHUB_/.test(file)) return false;
  const given = file.replace(/^\$\{?PWD\}?/, '.');
  return /^[/~$]/.test(given) || /^(\/|\.\.(\/|$))/.test(posix.join(folder, given));
}

/** The files and folders that a command such as `cp` or `rm` changes. Null for any other command. */
export function filesChangedBy(command: string[]): string[] | null {
  const words = unwrap(command);
  const program = programOf(words);
  if (!CHANGES_FILES.test(program)) return null;
  const files = words.slice(1).flatMap((word) => (word.startsWith('-') ? word.split('=').slice(1) : word));
  const hasTarget = words.some((word) => /^(-t|--target)/.test(word));
  return /^(cp|ln)$/.test(program) && !hasTarget ? files.slice(-1) : files.slice(program === 'sed' ? 1 : 0);
}

export function kindOf(command: string[]): Kind {
  const words = unwrap(command);
  const [program, bare] = [programOf(words), bareText(command)];
  const launchers = command.slice(0, command.length - words.length);
  if (launchers.at(-1) === 'corepack' && /^(enable|prepare|use|install)$/.test(program)) return 'noise';
  const known = RULES.find(([, pattern]) => pattern.test(bare))?.[0];
  if (launchers.includes('sudo') && known !== 'ships') return known === 'provision' ? known : 'outside';
  if (known) return known;
  if (NOISE.test(bare)) return 'noise';
  if (CHANGES_FILES.test(program)) return 'files';

  const interpreted = /^(ba)?sh$/.test(program) ? words[1] : interpretedFile(words);
  const file = interpreted ?? words[0] ?? '';
  const isInstalled = file.includes('node_modules/');
  const isOwnFile = (interpreted || file.includes('/')) && !/^[/~$-]/.test(file) && !isInstalled;
  // A path among the arguments says nothing about the job: `tsc -p tsconfig.release.json`.
  const subcommands = words.slice(1).filter((word) => !/^-|[/.=]/.test(word));
  const named = kindOfName([isOwnFile ? file : program, ...subcommands].join(' '));
  if (isOwnFile || TASK_RUNNER.test(program) || requestOf(words)) return named ?? 'prepare';
  const isTool = isInstalled || TOOLCHAIN.test(program) || launchers.some((word) => LAUNCHES_TOOL.test(word));
  return named && (isTool || named === 'ships') ? named : 'unknown';
}
