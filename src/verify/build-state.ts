// Compilers' intermediate files, carried from one round to the next. Programs, libraries and settings are never kept.
import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import path from 'node:path';
import type { RunContext } from '../commands/context.ts';
import { treeCommands } from '../settings/command-lines.ts';
import { move } from '../system/move.ts';
import { orElse } from '../system/or-else.ts';
import { removeTree } from '../system/remove.ts';
import { walk } from '../system/walk.ts';
import { ABSENT, type Change, changesBetween, shownPath } from '../workspace/changes.ts';
import type { Tree } from '../workspace/tree.ts';

interface BuildTool {
  isUsed(commands: string, cwd: string): boolean;
  /** A file at the top of its build folder. */
  marker: string;
  keeps: RegExp;
  /** The changes that the tool itself is sure to notice. After any other, all is built again. */
  notices: RegExp;
  /** A file that is not kept, and without which the rest is unsafe. */
  spoils?(file: string, isOlderThanRound: boolean): boolean;
}

const TOOLS: BuildTool[] = [
  {
    isUsed: (commands, cwd) => /\bcargo\b/.test(commands) || existsSync(path.join(cwd, 'Cargo.toml')),
    marker: '.rustc_info.json',
    keeps: /(^|\/)(deps|incremental|\.fingerprint|build)\/|^(\.rustc_info\.json|CACHEDIR\.TAG)$/,
    // A build script leaves its old output behind, and a macro may read any other file without saying so.
    notices: /(?<!(^|\/)build)\.rs$|\.md$/,
  },
  {
    // `mkdir build` needs the folder gone, and a check that reads warnings needs every file compiled.
    isUsed: (commands) => /\bcmake .*(-B|--preset)/.test(commands) && !/\bmkdir (?!-p)|[^|][|>](?!\|)/.test(commands),
    marker: 'CMakeCache.txt',
    keeps: /CMakeFiles\/[^/]+\.dir\/(.*\.o(\.d)?|flags\.make|compiler_depend\.ts)$|^\.ninja_(log|deps)$/,
    notices: /\.([ch](pp|xx|c|h)?|inc|inl|ipp|cmake|md)$|(^|\/)CMakeLists\.txt$/,
    // Modules and coverage notes are written beside an object, and unpacked sources have their archive's times.
    spoils: (file, isOlderThanRound) => isOlderThanRound || /\.(mod|gcm|pcm|gcno|dwo)$/.test(file),
  },
];

/** As in `out/build/<preset>`. */
const DEEPEST = 2;
const CLOCK_SLACK_MS = 1000;

function foldersWith(marker: string, dir: string, depth = 0): string[] {
  const entries = orElse(() => readdirSync(dir, { withFileTypes: true }), []);
  if (entries.some(({ name }) => name === marker)) return [dir];
  const inner = entries.filter((entry) => depth < DEEPEST && entry.isDirectory());
  return inner.flatMap(({ name }) => foldersWith(marker, path.join(dir, name), depth + 1));
}

/** Removes all but what the tool keeps. False when nothing of it should be used. */
function prune(dir: string, { keeps, spoils }: BuildTool, roundStartMs: number): boolean {
  let isSafe = true;
  walk(dir, (file, stats, onDisk) => {
    if (stats.isDirectory() || keeps.test(file)) return true;
    if (spoils?.(file, stats.mtimeMs < roundStartMs - CLOCK_SLACK_MS)) isSafe = false;
    rmSync(onDisk);
    return false;
  });
  return isSafe;
}

/** A new header can take the place of one with the same name, and no dependency list shows that. */
function hidesHeader(dir: string, changes: Change[]): boolean {
  const added = changes.filter(({ before, path: file }) => before.mode === ABSENT && /\.(h\w*|in[cl]|ipp)$/.test(file));
  if (added.length === 0) return false;
  let hides = false;
  walk(dir, (file, _, onDisk) => {
    const listed = /\.o\.d$|\.ninja_deps$/.test(file) ? readFileSync(onDisk, 'latin1') : '';
    hides ||= added.some((change) => listed.includes(`/${path.basename(change.path)}`));
  });
  return hides;
}

/** Git gives each file that it changes a new time, which is all that these tools go by. */
export class BuildState {
  private round: { commit: string; startMs: number } | undefined;
  private kept: { commit: string; tool: BuildTool; place: string; waiting: string }[] = [];

  /** `builds` holds the build folders that are outside the tree, and `aside` what waits for the next round. */
  constructor(
    private readonly context: RunContext,
    private readonly tree: Tree,
    private readonly dirs: { builds: string; aside: string },
  ) {}

  /** Keeps nothing of this round: a compiler that was stopped may have left half a file. */
  spoil(): void {
    this.round = undefined;
  }

  /** Call it before the tree is cleaned. */
  async setAside(): Promise<void> {
    const { round, tree, dirs } = this;
    const { settings } = this.context;
    this.round = undefined;
    const commands = [...treeCommands(settings), ...settings.verify].join('\n');
    const tools = TOOLS.filter(({ isUsed }) => isUsed(commands, path.join(tree.dir, settings.workingDirectory)));
    if (round && tools.length > 0) {
      const untracked = (await tree.list('--others', '--directory').catch(() => [])).filter((raw) => raw.endsWith('/'));
      const roots = [dirs.builds, ...untracked.map((raw) => path.resolve(tree.dir, shownPath(raw)))];
      for (const tool of tools) {
        for (const place of roots.flatMap((root) => foldersWith(tool.marker, root))) {
          if (!orElse(() => prune(place, tool, round.startMs), false)) continue;
          const waiting = path.join(dirs.aside, String(this.kept.length));
          move(place, waiting);
          this.kept.push({ commit: round.commit, tool, place, waiting });
        }
      }
    }
    if (existsSync(dirs.builds)) await removeTree(dirs.builds);
  }

  /** Call it when the tree holds `commit`. `sameInstall` says that its dependencies are those of the last round. */
  async bringBack(commit: string, sameInstall: boolean): Promise<void> {
    const { store, base } = this.context;
    for (const { tool, place, waiting, ...built } of this.kept.splice(0)) {
      // Nothing that the worker's code has been near may answer for the base.
      if (!sameInstall || (commit === base && built.commit !== base) || existsSync(place)) continue;
      const changes = await changesBetween(store, built.commit, commit, false);
      const isNoticed = ({ path: file, after }: Change) => tool.notices.test(file) && /^(100|000)/.test(after.mode);
      if (changes.every(isNoticed) && !hidesHeader(waiting, changes)) move(waiting, place);
    }
    if (existsSync(this.dirs.aside)) await removeTree(this.dirs.aside);
    this.round = { commit, startMs: Date.now() };
  }
}
