// A green baseline serves later runs on this machine, for as long as nothing that it could depend on is seen to change.
import { mkdirSync, readdirSync, rmSync, statSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { copyLog } from '../commands/command.ts';
import { installKey, stampOfFile } from '../commands/install/key.ts';
import { digestOf, readText, writeJson } from '../system/files.ts';
import { orElse } from '../system/or-else.ts';
import { isRed } from '../verdict/evidence/runs.ts';
import { type Round, roundSchema } from './baseline.ts';
import type { Lab } from './lab.ts';

const MOST_KEPT = 20;
const LONGEST_KEPT_MS = 7 * 24 * 3600_000;
const LARGEST_LOGS_BYTES = 20 * 2 ** 20;
const RECORD = 'round.json';

function folderOf({ context, checkTree }: Lab): string {
  const { settings, base, refs, verifyEnv, reusableDir } = context;
  const { setup, setupOnce, verify, testReport, verifyTimeout, readablePaths, writablePaths } = settings;
  // Another version of ours may read the same output otherwise.
  const ours = stampOfFile(fileURLToPath(import.meta.url));
  const tags = refs.split('\n').filter((line) => line.includes(' refs/tags/'));
  const install = [...settings.install, ...setup, ...verify];
  const programs = installKey({ ...context, settings: { ...settings, install } });
  const checks = [setupOnce, verify, verifyEnv, testReport, verifyTimeout];
  const sandbox = [checkTree.sandboxed, readablePaths, writablePaths];
  const facts = [ours, base, tags, programs, ...checks, ...sandbox];
  return path.join(reusableDir, `baseline-${digestOf(JSON.stringify(facts))}`);
}

const ageOf = (dir: string): number => Date.now() - orElse(() => statSync(path.join(dir, RECORD)).mtimeMs, 0);

/** Null unless one is kept that holds all of these checks. Its logs are copied into the run folder. */
export async function keptBaseline(lab: Lab, indexes: number[]): Promise<Round | null> {
  const { out, progress } = lab.context;
  const dir = folderOf(lab);
  if (ageOf(dir) > LONGEST_KEPT_MS) return null;
  const round = await readText(path.join(dir, RECORD))
    .then((text) => roundSchema.parse(JSON.parse(text)))
    .catch(() => null);
  if (!round || !indexes.every((index) => round.runs[index])) return null;
  for (const run of round.runs) if (run) await copyLog(run.log, dir, out);
  progress.step('baseline', 'green in an earlier run on this machine');
  return round;
}

/** A red one is never kept, since it would excuse failures. A fault in keeping it costs only the saving. */
export async function keepBaseline(lab: Lab, round: Round): Promise<void> {
  const { out, reusableDir, redactor } = lab.context;
  const runs = round.runs.filter((run) => run !== null);
  const bytes = runs.reduce((sum, { log }) => sum + orElse(() => statSync(path.join(out, log)).size, 0), 0);
  if (round.failure || runs.length === 0 || runs.some(isRed) || bytes > LARGEST_LOGS_BYTES) return;
  const dir = folderOf(lab);
  try {
    mkdirSync(dir, { recursive: true, mode: 0o700 });
    for (const { log } of runs) await copyLog(log, out, dir);
    writeJson(path.join(dir, RECORD), redactor.data(round));
    const all = readdirSync(reusableDir)
      .filter((name) => name.startsWith('baseline-'))
      .map((name) => path.join(reusableDir, name));
    for (const old of all.sort((a, b) => ageOf(a) - ageOf(b)).slice(MOST_KEPT))
      rmSync(old, { recursive: true, force: true });
  } catch {
    orElse(() => rmSync(dir, { recursive: true }), null);
  }
}
