import { parse } from 'smol-toml';
import type { Project, Suggestion } from './project.ts';

interface PyProject {
  project?: { 'optional-dependencies'?: object };
  'build-system'?: object;
  'dependency-groups'?: object;
}

export const MAKE_VENV = 'python3 -m venv .venv';
export const ACTIVATE = 'echo "$PWD/.venv/bin" >> "$GITHUB_PATH"';

const PYTEST_CONFIGS = ['pyproject.toml', 'pytest.ini', 'setup.cfg', 'tox.ini'];
const REQUIREMENTS = ['', '-dev', '_dev', '-test', '/dev', '/test'].map((suffix) => `requirements${suffix}.txt`);
const STOPS_EARLY = /^addopts\s*=\s*(\[[^\]]*|.*(\n[ \t]+.*)*)[\s"'=](-[qv]*x[qv]*|--exitfirst|--maxfail)\b/m;

const testGroupIn = (groups: object = {}) => ['test', 'tests', 'testing', 'dev'].find((name) => name in groups);

function installOf(project: Project, manifest: PyProject | null) {
  const extra = testGroupIn(manifest?.project?.['optional-dependencies']);
  const group = testGroupIn(manifest?.['dependency-groups']);
  if (project.has('uv.lock')) {
    const options = `${extra ? ` --extra ${extra}` : ''}${group ? ` --group ${group}` : ''}`;
    return { managers: ['pipx install uv'], install: [`uv sync --locked${options}`] };
  }
  if (project.has('poetry.lock')) {
    return { managers: ['pipx install poetry'], install: ['POETRY_VIRTUALENVS_IN_PROJECT=true poetry install'] };
  }
  const isPackage = manifest?.project || manifest?.['build-system'] || project.has('setup.py');
  const targets = [
    ...REQUIREMENTS.filter((file) => project.has(file)).map((file) => `-r ${file}`),
    ...(isPackage ? [extra ? `-e '.[${extra}]'` : '-e .'] : []),
    ...(group ? [`--group ${group}`] : []),
  ];
  // Dependency groups need a newer pip than most Pythons bring.
  const upgrade = group ? ['.venv/bin/pip install --upgrade pip'] : [];
  return { install: [MAKE_VENV, ...upgrade, ['.venv/bin/pip install', ...targets, 'pytest'].join(' ')] };
}

/**
 * A line of CI's that installs packages, aimed at the tree's environment, or with no `venv` at the one that CI makes.
 * The project itself is installed as editable, or the checks would test a copy made before the patch.
 */
export function intoVenv(line: string, venv: string | null): string {
  const [, pip = '', given] = /^((?:python[\d.]* -m |uv )?pip[\d.]*) install(.*)/.exec(line) ?? [];
  if (!given) return line.replace(/^poetry install/, 'POETRY_VIRTUALENVS_IN_PROJECT=true $&');
  const targets = given
    .replace(/ --(user|system)\b/g, '')
    .replace(/(?<! -e| --editable) (?=['"]?\.(\[|['"]?( |$)))/, ' -e ');
  return `${venv ? `${venv}/bin/pip` : pip} install${targets}`;
}

export async function suggestPython(project: Project): Promise<Suggestion | null> {
  if (!project.has('pyproject.toml', 'setup.py', 'pytest.ini', 'conftest.py', ...REQUIREMENTS)) return null;
  const install = installOf(project, await project.parsed<PyProject>('pyproject.toml', parse));
  const configs = await Promise.all(PYTEST_CONFIGS.map((name) => project.text(name)));
  const goOn = configs.some((config) => STOPS_EARLY.test(config)) ? ' --maxfail=0' : '';
  return {
    tool: 'pytest',
    programs: /^(python[\d.]*|pip[\d.]*|uv|poetry|pipenv|pdm|pytest|tox|nox|ruff|mypy|venv)$/,
    ...install,
    tests: [`python -m pytest -rA --continue-on-collection-errors${goOn}`],
    domains: ['pypi.org', 'files.pythonhosted.org'],
    excludePaths: ['**/.venv/', '**/__pycache__/', '**/*.egg-info/'],
  };
}
