// `doctor --run-checks`. It is no run: nothing is registered, and only a log that explains a failure is kept.
import { cpSync, existsSync, mkdirSync } from 'node:fs';
import path from 'node:path';
import type { Host } from '../codex/host.ts';
import type { RunContext } from '../commands/context.ts';
import { settingPath } from '../commands/paths.ts';
import { afterSetupOnce, stepVariables, storeDirOf } from '../run/context.ts';
import { childEnvOf } from '../run/lifecycle.ts';
import { knownSecrets } from '../settings/secrets.ts';
import type { Settings } from '../settings/table.ts';
import { newRunId, Registry } from '../state/registry.ts';
import { messageOf } from '../system/errors.ts';
import { stopMarked } from '../system/process/process-tree.ts';
import { Redactor } from '../system/redactor.ts';
import { SharedJob } from '../system/shared-job.ts';
import { withShortTemp } from '../worker/environment.ts';
import { type Rehearsal, rehearseChecks } from '../worker/rehearsal.ts';
import { openSource } from '../workspace/source.ts';
import { Store } from '../workspace/store.ts';

export async function rehearse(settings: Settings, repo: string, host: Host): Promise<Rehearsal[]> {
  const [source, job, caller] = [await openSource(repo), new SharedJob(), process.env];
  const writable = settings.writablePaths.map((given) => settingPath(given, source.root, caller.HOME));
  for (const folder of writable) mkdirSync(folder, { recursive: true });
  return withShortTemp(async (scratch) => {
    const store = await Store.create(source, storeDirOf(scratch), host.mark);
    const out = path.join(scratch, 'out');
    const context: RunContext = {
      ...{ ...host, settings, store, job, scratch, out, writable },
      base: (await store.pin(settings.base ?? 'HEAD')).sha,
      refs: await store.sharedRefs(),
      keptDir: out,
      installsDir: path.join(scratch, 'installs'),
      reusableDir: path.join(scratch, 'reusable'),
      unreadable: [out],
      role: 'worker',
      worker: 1,
      env: childEnvOf(settings, caller),
      ...stepVariables(settings, caller),
      redactor: new Redactor(knownSecrets(settings, caller)),
    };
    try {
      return await rehearseChecks(await afterSetupOnce(context));
    } catch (error) {
      if (!existsSync(out)) throw error;
      const kept = new Registry(caller).path('kept', newRunId());
      cpSync(out, kept, { recursive: true });
      throw new Error(`${messageOf(error)} The logs are in ${kept}.`);
    } finally {
      await Promise.all([stopMarked(host.mark, 1000), job.close()]);
    }
  });
}
