// The lines of `autofix`: the formatter that a check asks about, or else the one that the manifests show.
import { unwrap } from '../../runners/analysis/programs.ts';
import { type Line, linesIn } from './ci/lines.ts';
import { bareText, CHECKS_FORMAT, EXEC, quoted } from './commands.ts';
import { wordsOf } from './parts.ts';
import { type Toolchain, toolchainsOf } from './suggest.ts';

const ONLY_REPORTS = /^(--check(-only)?|-c|-l|--list-different|--diff|--)$/;

/** The command that mends what this one finds. */
function formatterFor(command: string[]): string[] | null {
  const bare = bareText(command);
  const program = command.slice(0, command.length - unwrap(command).length + 1);
  const given = command.slice(program.length).filter((word) => !ONLY_REPORTS.test(word));
  if (bare.includes('$')) return null;
  if (/^biome (ci|check|format)/.test(bare)) return [...program, 'format', '--write'];
  if (/^(pre-commit|prek) run/.test(bare)) return command;
  if (!CHECKS_FORMAT.test(bare)) return null;
  return [...program, ...(bare.startsWith('prettier') ? ['--write'] : []), ...given];
}

function formattersOf({ leaves, text, folder }: Line): Line[] {
  const exec = EXEC[wordsOf(text)[0] ?? ''];
  const texts = leaves.flatMap((leaf) => {
    const words = formatterFor(leaf);
    if (!words) return [];
    const line = (exec ? unwrap(words) : words).map(quoted).join(' ');
    // pre-commit fails whenever a hook changes a file. A package script finds the project's tools by itself.
    return words === leaf ? `${line} || true` : exec && /^(prettier|oxfmt|biome)/.test(line) ? `${exec} ${line}` : line;
  });
  return linesIn(folder, 'fix', texts);
}

export function autofixLines(checks: Line[], toolchains: Toolchain[]): Line[] {
  const ofFormat = checks.filter((check) => formattersOf(check).length > 0);
  const formatted = toolchainsOf(ofFormat, toolchains);
  const others = toolchains.filter((toolchain) => !formatted.includes(toolchain));
  return [...checks.flatMap(formattersOf), ...others.flatMap(({ folder, autofix }) => linesIn(folder, 'fix', autofix))];
}
