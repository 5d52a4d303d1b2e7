import { parse } from 'smol-toml';
import type { Project, Suggestion } from './project.ts';

interface PyProject {
  project?: { 'optional-dependencies'?: object };
  'build-system'?: object;
  'dependency-groups'?: object;
}

const PYTEST_CONFIGS = ['pyproject.toml', 'pytest.ini', 'setup.cfg', 'tox.ini'];
const REQUIREMENTS = ['', '-dev', '_dev', '-test', '/dev', '/test'].map((suffix) => `requirements${suffix}.txt`);
const STOPS_EARLY = /^addopts\s*=\s*(\[[^\]]*|.*(\n[ \t]+.*)*)[\s"'=](-[qv]*x[qv]*|--exitfirst|--maxfail)\b/m;

const testGroupIn = (groups: object = {}) => ['test', 'tests', 'testing', 'dev'].find((name) => name in groups);

function pipInstall(project: Project, manifest: PyProject | null): string[] {
  const extra = testGroupIn(manifest?.project?.['optional-dependencies']);
  const group = testGroupIn(manifest?.['dependency-groups']);
  const isPackage = manifest?.project || manifest?.['build-system'] || project.has('setup.py');
  const targets = [
    ...REQUIREMENTS.filter((file) => project.has(file)).map((file) => `-r ${file}`),
    ...(isPackage ? [extra ? `-e '.[${extra}]'` : '-e .'] : []),
    ...(group ? [`--group ${group}`] : []),
  ];
  // Dependency groups need a newer pip than most Pythons bring.
  const upgrade = group ? ['.venv/bin/pip install --upgrade pip'] : [];
  return ['python3 -m venv .venv', ...upgrade, ['.venv/bin/pip install', ...targets, 'pytest'].join(' ')];
}

function installOf(project: Project, manifest: PyProject | null) {
  if (project.has('uv.lock')) {
    const extra = testGroupIn(manifest?.project?.['optional-dependencies']);
    const group = testGroupIn(manifest?.['dependency-groups']);
    const options = `${extra ? ` --extra ${extra}` : ''}${group ? ` --group ${group}` : ''}`;
    return { managers: ['pipx install uv'], install: [`uv sync --locked${options}`] };
  }
  if (project.has('poetry.lock')) {
    return { managers: ['pipx install poetry'], install: ['POETRY_VIRTUALENVS_IN_PROJECT=true poetry install'] };
  }
  return { install: pipInstall(project, manifest) };
}

export async function suggestPython(project: Project): Promise<Suggestion | null> {
  if (!project.has('pyproject.toml', 'setup.py', 'pytest.ini', 'conftest.py', ...REQUIREMENTS)) return null;
  const install = installOf(project, await project.parsed<PyProject>('pyproject.toml', parse));
  const configs = await Promise.all(PYTEST_CONFIGS.map((name) => project.text(name)));
  const goOn = configs.some((config) => STOPS_EARLY.test(config)) ? ' --maxfail=0' : '';
  return {
    tool: 'pytest',
    ...install,
    setup: ['echo "$PWD/.venv/bin" >> "$GITHUB_PATH"'],
    verify: [`python -m pytest -rA --continue-on-collection-errors${goOn}`],
    excludePaths: ['**/.venv/', '**/__pycache__/', '**/*.egg-info/'],
  };
}
