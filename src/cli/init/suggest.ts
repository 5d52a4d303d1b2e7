import { suggestJavaScript } from './javascript.ts';
import type { Project, Suggestion } from './project.ts';
import { suggestPython } from './python.ts';

function suggestGo(project: Project): Suggestion | null {
  if (!project.has('go.mod')) return null;
  // -v names the tests that pass, and -count=1 keeps cached results out.
  return { tool: 'go', install: ['go mod download'], verify: ['go vet ./...', 'go test -v -count=1 ./...'] };
}

function suggestRust(project: Project): Suggestion | null {
  if (!project.has('Cargo.toml')) return null;
  return {
    tool: 'cargo',
    install: [project.has('Cargo.lock') ? 'cargo fetch --locked' : 'cargo fetch'],
    verify: ['cargo test --workspace --no-fail-fast'],
  };
}

/** One suggestion for each toolchain that the folder shows. */
export async function suggest(project: Project): Promise<Suggestion[]> {
  const found = [
    await suggestJavaScript(project),
    await suggestPython(project),
    suggestGo(project),
    suggestRust(project),
  ];
  return found.filter((suggestion) => suggestion !== null);
}
