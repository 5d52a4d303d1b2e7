// What a command line of someone's CI is for. Only what is recognised is carried over, so a deployment never is.

export type CommandKind = 'install' | 'build' | 'test' | 'check' | 'shell-state' | 'noise' | 'other';

const QUOTED = /\\.|'[^']*'|"(?:\\.|[^"\\])*"/g;
const LAUNCHERS =
  /^(\w+=\S* +|(npx|bunx|uvx|pnpm exec|yarn exec|uv run|poetry run|pipenv run|bundle exec|xvfb-run|cross-env|coverage run|c8|nyc)( +--(group|extra|with|python) \S+| +--?[\w=-]+)* +|python[\d.]* -m +|(ba)?sh +|\S*bin\/)*/;
/** Programs whose arguments name the job. */
const TASK_RUNNER =
  /^(npm|pnpm|yarn|bun|deno|node|python[\d.]*|make|just|task|turbo|nx|lerna|hatch|pdm|composer|rake|rails|mix|gradle|mvn|sbt|dotnet|cargo|go|swift|dart|flutter|playwright|tox|nox|\.\/(gradlew|mvnw))( |$)/;
/** A script of the repository counts only when its whole name says what it does. */
const SCRIPT = /^\S*\/((run[-_])?(tests?|lint|checks?|typecheck|ci|verify|build)(\.\w+)?( |$))/;
const INSTALL =
  /^((npm|pnpm|bun) (ci|i|install)|yarn( install)?(?=$| --(frozen|immutable))|yarn install|(pip3?|uv pip|poetry|pipenv|bundle|composer) install|uv sync|go mod download|cargo fetch|dotnet restore|mix deps\.get)( |$)/;
const HAS_EFFECTS =
  /\b(deploy|publish|release(?<!--release)|upload|push|login|sudo|docker|audit|codecov|coveralls)\b|(--|:)(fix|write|watch(All)?|update(Snapshot)?)(\s|$)/;
const TEST_TOOL = /^(jest|vitest|mocha|ava|tap|pytest|unittest|rspec|phpunit|ctest|gotestsum)( |$)|^rake$/;
const CHECK_TOOL =
  /^(eslint|oxlint|xo|standard|stylelint|markdownlint\S*|knip|tsd|svelte-check|biome (ci|check|lint)|ruff(?! format)|flake8|pylint|mypy|pyright|golangci-lint|staticcheck|rubocop|phpstan|shellcheck|actionlint)( |$)|^(vue-)?tsc .*--noEmit|^(prettier|black|isort|ruff) .*(--check|-c\b|--list-different)/;

const withoutQuoted = (line: string): string => line.replace(QUOTED, (quoted) => 'q'.repeat(quoted.length));

/** The same for `pytest`, `python -m pytest` and `coverage run -m pytest`. */
export const withoutLaunchers = (command: string): string => command.replace(LAUNCHERS, '');

/** The commands of `a && b`. A line with any other structure is one part. */
export function partsOf(line: string): string[] {
  const code = withoutQuoted(line).replace(/\s#.*/, '');
  if (/\|\||[;(`{]/.test(code)) return [line];
  return [...code.matchAll(/(?<=^|&&)(?:(?!&&).)+/g)].map(({ index, 0: part }) =>
    line.slice(index, index + part.length).trim(),
  );
}

export function kindOf(command: string): CommandKind {
  const code = withoutQuoted(command);
  if (/^(cd|export|source|\.) [^;&|]*$|^\w+=\S*$/.test(code)) return 'shell-state';
  if (/^(echo|printf|ls|cat|pwd|set)( [^>]*)?$|^\S+ (--version|version|-V)$|^corepack enable$/.test(code))
    return 'noise';
  const bare = withoutLaunchers(code);
  if (HAS_EFFECTS.test(bare) || /\|\||&$/.test(code) || /\$\{?(\{|GITHUB_|RUNNER_)/.test(command)) return 'other';
  if (INSTALL.test(bare)) return / (-\w*g\w*|--global|--system|--user)\b/.test(bare) ? 'other' : 'install';
  if (TEST_TOOL.test(bare)) return 'test';
  if (CHECK_TOOL.test(bare)) return 'check';
  if (/^(vue-)?tsc( |$)/.test(bare)) return 'build';
  const job = TASK_RUNNER.test(bare) && !/ (install|add|get)\b/.test(bare) ? bare : SCRIPT.exec(bare)?.[1];
  const words = job?.split(/[^a-zA-Z]+/) ?? [];
  const says = (pattern: RegExp) => words.some((word) => pattern.test(word));
  if (says(/^(build|compile|generate|codegen)$/) && !says(/^(test|no)$/))
    return /^(go|cargo) build/.test(bare) ? 'check' : 'build';
  if (says(/^(tests?|nextest|vitest|jest|pytest|unit|spec|coverage|verify|ci)$/)) return 'test';
  return says(/^((es)?lint|checks?|typecheck|types|typing|mypy|tsc|vet|clippy|analy[sz]e)$/) ? 'check' : 'other';
}
