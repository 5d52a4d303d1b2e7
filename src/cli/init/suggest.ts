import { posix } from 'node:path';
import { programOf, unwrap } from '../../runners/analysis/programs.ts';
import type { Line } from './ci/lines.ts';
import { isWithin } from './commands.ts';
import { managerByLockfile, suggestJavaScript } from './javascript.ts';
import { wordsOf } from './parts.ts';
import { Project, type Suggestion } from './project.ts';
import { suggestPython } from './python.ts';

export interface Toolchain extends Suggestion {
  /** Where its manifests are, from the repository's root. */
  folder: string;
  /** Where `install` runs. */
  workspace: string;
}

async function suggestDeno(project: Project): Promise<Suggestion | null> {
  const config = (await project.text('deno.json')) || (await project.text('deno.jsonc'));
  // Beside another manager's lockfile, the file is only there to publish the package.
  if (!config || managerByLockfile(project)) return null;
  return {
    tool: 'deno',
    programs: /^deno$/,
    install: [project.has('deno.lock') ? 'deno install --frozen' : 'deno install --no-lock'],
    lints: ['deno lint'],
    tests: [/"test"\s*:\s*("|\{[^}]*"command")/.test(config) ? 'deno task test' : 'deno test --allow-all'],
    autofix: ['deno fmt'],
    domains: ['jsr.io', 'npm.jsr.io', 'registry.npmjs.org', 'deno.land'],
  };
}

/** The toolchains that one file gives away. */
const BY_MANIFEST: Record<string, (project: Project) => Suggestion> = {
  'go.mod': () => ({
    tool: 'go',
    programs: /^(go|make)$/,
    install: ['go mod download'],
    lints: ['go vet ./...'],
    // -v names the tests that pass, and -count=1 keeps cached results out.
    tests: ['go test -v -count=1 ./...'],
    autofix: ['gofmt -w .'],
    domains: ['proxy.golang.org', 'sum.golang.org'],
  }),
  'Cargo.toml': (project) => ({
    tool: 'cargo',
    programs: /^(cargo|make)$/,
    install: [project.has('Cargo.lock') ? 'cargo fetch --locked' : 'cargo fetch'],
    tests: ['cargo test --workspace --no-fail-fast'],
    autofix: project.has('rustfmt.toml', '.rustfmt.toml') ? ['cargo fmt'] : [],
    domains: ['index.crates.io', 'static.crates.io'],
  }),
  '.pre-commit-config.yaml': () => ({
    tool: 'pre-commit',
    programs: /^pre-commit$/,
    managers: ['pipx install pre-commit'],
    install: ['pre-commit install-hooks'],
    lints: ['pre-commit run --all-files'],
    tests: [],
    domains: [],
  }),
};

/** A member of a workspace is installed from the folder that has the lockfile. */
function workspaceOf(root: Project, folder: string): string | null {
  if (managerByLockfile(new Project(posix.join(root.dir, folder)))) return folder;
  return folder === '.' ? null : workspaceOf(root, posix.dirname(folder));
}

/** One for each toolchain that the folder shows. */
export async function toolchainsIn(root: Project, folder: string): Promise<Toolchain[]> {
  const project = new Project(posix.join(root.dir, folder));
  const others = Object.entries(BY_MANIFEST).map(([file, suggest]) => project.has(file) && suggest(project));
  const found = await Promise.all([suggestDeno(project), suggestPython(project), ...others]);
  const workspace = project.has('package.json') ? (workspaceOf(root, folder) ?? folder) : folder;
  const javaScript = await suggestJavaScript(project, new Project(posix.join(root.dir, workspace)));
  return [
    ...(javaScript ? [{ ...javaScript, folder, workspace }] : []),
    ...found.flatMap((suggestion) => (suggestion ? [{ ...suggestion, folder, workspace: folder }] : [])),
  ];
}

/** The toolchains that these lines run. In `uv run pre-commit` that is uv's, which brings the other along. */
export function toolchainsOf(lines: Line[], toolchains: Toolchain[]): Toolchain[] {
  const used = lines.flatMap(({ text, leaves, folder }) =>
    [wordsOf(text), ...leaves].flatMap((command) => {
      const programs = command.slice(0, command.length - unwrap(command).length + 1).map((word) => programOf([word]));
      const around = toolchains.filter(({ workspace }) => isWithin(workspace, folder));
      const nearest = around.toSorted((a, b) => b.workspace.length - a.workspace.length);
      const first = programs.flatMap((program) => nearest.filter((each) => each.programs.test(program)))[0];
      return around.filter(({ tool, workspace }) => tool === first?.tool && workspace === first.workspace);
    }),
  );
  return toolchains.filter((toolchain) => used.includes(toolchain));
}
