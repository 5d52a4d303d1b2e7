import { accessSync, constants, mkdirSync, mkdtempSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { archiveOf, moveRunFiles, occupantsOf, PAGES } from '../state/earlier-run.ts';
import { lockFolder } from '../state/locks.ts';
import { Registry } from '../state/registry.ts';
import { FILES, spareName } from '../state/run-folder.ts';
import { messageOf } from '../system/errors.ts';
import type { Lock } from '../system/lock.ts';
import { orElse } from '../system/or-else.ts';
import { stateFolderProblem } from '../system/state-dirs.ts';
import { invalidSettings, listed, Refusal } from '../verdict/reasons.ts';

export interface Claim {
  out: string;
  lock?: Lock;
  /** Why the run cannot be made in the folder that was asked for. */
  refusal?: Refusal;
  /** Moves an earlier run's files to the state folder, once the new verdict stands. Gives their place. */
  makeRoom?(): string | null;
}

const occupied = (out: string, names: string[]): Refusal =>
  invalidSettings(
    `${out} holds files that a run would overwrite and no run made: ${listed(names)}. Move them, or choose another --out.`,
  );

function claim(wanted: string, env: NodeJS.ProcessEnv): Claim {
  try {
    mkdirSync(wanted, { recursive: true });
    accessSync(wanted, constants.W_OK);
  } catch (error) {
    throw invalidSettings(`The run folder cannot be written (${messageOf(error)}). Choose another --out.`);
  }
  const out = realpathSync(wanted);
  // Undefined when the state folder is unusable, which registering reports once there is a verdict to say it in.
  const lock = orElse(() => lockFolder(env, out), undefined);
  if (lock === null)
    throw new Refusal('already-running', `A live run is writing to ${wanted}. Wait for it, or choose another --out.`);

  const { runId, ours, theirs } = occupantsOf(out);
  const clashes = theirs.filter((name) => !PAGES.includes(name));
  const needed: string[] = [FILES.verdict, FILES.run, ...PAGES.map(spareName)];
  if (clashes.some((name) => needed.includes(name))) {
    lock?.release();
    throw occupied(out, clashes);
  }
  const spares = PAGES.filter((name) => theirs.includes(name)).map(spareName);
  // The new run's first act is to write these.
  const first: string[] = [FILES.verdict, FILES.run, FILES.summary, ...spares];
  const replaced = new Map(
    ours.filter((name) => first.includes(name)).map((name) => [name, readFileSync(path.join(out, name))]),
  );
  for (const name of spares) writeFileSync(path.join(out, name), '');
  return {
    out,
    lock,
    refusal: clashes.length > 0 ? occupied(out, clashes) : undefined,
    makeRoom() {
      if (ours.length === 0) return null;
      const archive = archiveOf(runId, out, new Registry(env));
      moveRunFiles(out, ours, archive, replaced);
      return archive;
    },
  };
}

/**
 * Takes a run folder. When the one asked for cannot hold a verdict, the refusal goes in the state folder; and
 * when that cannot either, in a temporary folder.
 */
export function claimFolder(wanted: string | undefined, runId: string, env: NodeJS.ProcessEnv): Claim {
  const usual = new Registry(env).path('runs', runId);
  let refusal: Refusal | undefined;
  try {
    if (wanted) return claim(path.resolve(wanted), env);
  } catch (error) {
    refusal = error instanceof Refusal ? error : invalidSettings(`${messageOf(error)}. Choose another --out.`);
  }
  try {
    mkdirSync(usual, { recursive: true });
    return { ...claim(usual, env), refusal };
  } catch (error) {
    const out = orElse(() => mkdtempSync(path.join(tmpdir(), 'codex-verdict-run-')), usual);
    return { out, refusal: refusal ?? new Refusal('internal', stateFolderProblem(env, error)) };
  }
}
