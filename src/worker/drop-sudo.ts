import { userInfo } from 'node:os';
import { type Host, runTrusted } from '../codex/host.ts';
import type { RunContext } from '../commands/context.ts';
import { Refusal } from '../verdict/reasons.ts';

/** sudo reads this folder in order, and the last rule that matches wins. */
const RULE_FILE = '/etc/sudoers.d/zzz-codex-verdict';
/** Root's sockets that a group may use, such as Docker's. A running process would keep a group that was taken away. */
const CLOSE_SOCKETS = 'find /run -ignore_readdir_race -xdev -type s -user root ! -group root -exec chmod g-rw {} +';

async function drop(host: Host): Promise<void> {
  const sudoWorks = async () => (await runTrusted(['sudo', '-n', 'true'], host)).ok;
  const refuse = (why: string) =>
    new Refusal('launch-failed', `sudo could not be dropped (${why}). Use task.yml without drop-sudo instead.`);
  // An earlier step of the job may have dropped it.
  if (!(await sudoWorks())) return;
  const steps = [
    ...(process.platform === 'linux' ? [['sudo', '-n', ...CLOSE_SOCKETS.split(' ')]] : []),
    ['sh', '-c', `echo "$0 ALL=(ALL:ALL) !ALL" | sudo -n tee ${RULE_FILE}`, userInfo().username],
  ];
  for (const argv of steps) {
    const { ok, output } = await runTrusted(argv, host);
    if (!ok) throw refuse(output);
  }
  if (await sudoWorks()) throw refuse('it still works');
  host.progress.info('sudo is dropped for the rest of the job.');
}

/** It cannot be undone, so it is only for a machine that is thrown away after the job. */
export async function dropSudo(context: RunContext): Promise<void> {
  if (!context.settings.dropSudo) return;
  await context.job.once(['drop-sudo'], context.signal, async () => {
    if (context.env.RUNNER_ENVIRONMENT === 'github-hosted') await drop(context);
    else context.progress.warn('drop-sudo is only for GitHub-hosted runners, so sudo is left as it is.');
  });
}
