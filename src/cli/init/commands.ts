// What a command line of someone's CI is for. Only what is recognised is carried over, so a deployment never is.

export type CommandKind = 'install' | 'build' | 'test' | 'check' | 'shell-state' | 'noise' | 'other';

const QUOTED = /\\.|'[^']*'|"(?:\\.|[^"\\])*"/g;
const LAUNCHERS =
  /^(\w+=\S* +|(npx|bunx|uvx|pnpm exec|yarn exec|uv run|poetry run|pipenv run|bundle exec|xvfb-run|cross-env|coverage run|c8|nyc)( +--?[\w=-]+)* +|python[\d.]* -m +|(ba)?sh +|\S*bin\/)*/;
/** Programs whose arguments name the job, and scripts of the repository. */
const TASK_RUNNER =
  /^(npm|pnpm|yarn|bun|deno|node|python[\d.]*|make|just|task|turbo|nx|lerna|hatch|pdm|composer|rake|rails|mix|gradle|mvn|sbt|dotnet|cargo|go|swift|dart|flutter|playwright|\S*\/\S+)( |$)/;
const INSTALL =
  /^((npm|pnpm|bun) (ci|i|install)|yarn( install)?(?=$| --(frozen|immutable))|yarn install|(pip3?|uv pip|poetry|pipenv|bundle|composer) install|uv sync|go mod download|cargo fetch|dotnet restore|mix deps\.get)( |$)/;
const HAS_EFFECTS =
  /\b(deploy|publish|release(?<!--release)|upload|push|login|sudo|docker|audit|codecov|coveralls)\b|(--|:)(fix|write|watch(All)?|update(Snapshot)?)(\s|$)/;
const TEST_TOOL = /^(jest|vitest|mocha|ava|tap|pytest|unittest|tox|nox|rspec|phpunit|ctest|gotestsum)( |$)/;
const CHECK_TOOL =
  /^(eslint|oxlint|xo|standard|stylelint|markdownlint\S*|knip|tsd|svelte-check|biome (ci|check|lint)|ruff(?! format)|flake8|pylint|mypy|pyright|golangci-lint|staticcheck|rubocop|phpstan|shellcheck|actionlint)( |$)|^(vue-)?tsc .*--noEmit|^(prettier|black|isort|ruff) .*(--check|-c\b|--list-different)/;

const withoutQuoted = (line: string): string => line.replace(QUOTED, (quoted) => 'q'.repeat(quoted.length));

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
  if (/^(echo|printf|ls|cat|pwd|set)( [^>]*)?$|^\S+ (--)?version$/.test(code)) return 'noise';
  const bare = code.replace(LAUNCHERS, '');
  if (HAS_EFFECTS.test(bare) || /\|\||&$/.test(code) || /\$\{?(\{|GITHUB_|RUNNER_)/.test(command)) return 'other';
  if (INSTALL.test(bare)) return / (-g|--global|--system|--user)\b/.test(bare) ? 'other' : 'install';
  if (TEST_TOOL.test(bare)) return 'test';
  if (CHECK_TOOL.test(bare)) return 'check';
  if (/^(vue-)?tsc( |$)/.test(bare)) return 'build';
  const words = TASK_RUNNER.test(bare) && !/ (install|add|get)\b/.test(bare) ? bare.split(/[^a-zA-Z]+/) : [];
  const says = (pattern: RegExp) => words.some((word) => pattern.test(word));
  if (says(/^(build|compile|generate|codegen)$/) && !says(/^(test|no)$/))
    return /^(go|cargo) build/.test(bare) ? 'check' : 'build';
  if (says(/^(tests?|nextest|unit|spec|coverage|verify|ci)$/)) return 'test';
  return says(/^((es)?lint|checks?|typecheck|types|tsc|vet|clippy|analy[sz]e)$/) ? 'check' : 'other';
}
