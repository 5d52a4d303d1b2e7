import { existsSync, realpathSync } from 'node:fs';
import path from 'node:path';
import { deliverRun } from '../run/deliver.ts';
import { resolveSettings } from '../settings/resolve.ts';
import { lockFolder } from '../state/locks.ts';
import { FILES, readVerdict } from '../state/run-folder.ts';
import { savedDelivery } from '../state/saved-settings.ts';
import { invalidSettings, Refusal } from '../verdict/reasons.ts';
import { cancelSignal, consoleProgress as progress } from './console.ts';
import { layersOf, type Options } from './flags.ts';
import { showResult } from './result.ts';

export async function publishCommand(dir: string, options: Options): Promise<number> {
  const { env } = process;
  const { repo = '.', json } = options;
  if (!existsSync(path.join(dir, FILES.verdict))) {
    throw invalidSettings(`${dir} holds no ${FILES.verdict}. "codex-verdict list" shows each run's folder.`);
  }
  const out = realpathSync(dir);
  const stored = await readVerdict(out);
  const [defaults = {}, flags = {}] = layersOf(options, env);
  const own = await savedDelivery(env, stored.run.id);
  const { settings, problems } = resolveSettings([defaults, { publish: 'auto' }, own, flags], 'deliver');
  if (problems.length > 0) throw invalidSettings(...problems);
  const lock = lockFolder(env, out);
  if (!lock) throw new Refusal('already-running', `A live run is writing to ${dir}. Wait for it.`);
  try {
    if (!stored.final)
      throw new Refusal('interrupted', 'That run has no final verdict. Run "codex-verdict recover" first.');
    const verdict = await deliverRun({ out, settings, repo, env, progress, signal: cancelSignal() });
    return showResult(verdict, out, json);
  } finally {
    lock.release();
  }
}
