import { existsSync, realpathSync } from 'node:fs';
import path from 'node:path';
import { folderLockKey } from '../run/begin.ts';
import { deliverRun } from '../run/deliver.ts';
import { recallDelivery } from '../run/delivery-settings.ts';
import { FILES, readVerdict } from '../run/run-folder.ts';
import { resolveSettings } from '../settings/resolve.ts';
import { acquireLock } from '../system/lock.ts';
import { Refusal } from '../verdict/reasons.ts';
import { cancelSignal, consoleProgress as progress } from './console.ts';
import { layersOf, type Options } from './flags.ts';
import { showResult } from './result.ts';

export async function publishCommand(dir: string, options: Options): Promise<number> {
  const { env } = process;
  if (!existsSync(path.join(dir, FILES.verdict))) {
    throw new Refusal(
      'invalid-settings',
      `${dir} holds no ${FILES.verdict}. "codex-verdict list" shows each run's folder.`,
    );
  }
  const out = realpathSync(dir);
  const stored = await readVerdict(out);
  const [defaults = {}, flags = {}] = layersOf(options, env);
  const own = await recallDelivery(env, stored.run);
  const { settings, problems } = resolveSettings([defaults, { publish: 'auto' }, own, flags], 'deliver');
  if (problems.length > 0) throw new Refusal('invalid-settings', ...problems);
  const lock = acquireLock(env, folderLockKey(out));
  if (!lock) throw new Refusal('already-running', `A live run is writing to ${dir}. Wait for it.`);
  try {
    if (!stored.final)
      throw new Refusal('interrupted', 'That run has no final verdict. Run "codex-verdict recover" first.');
    const verdict = await deliverRun({
      out,
      settings,
      repo: options.repo ?? '.',
      env,
      progress,
      signal: cancelSignal(),
    });
    return showResult(verdict, out, options.json);
  } finally {
    lock.release();
  }
}
