import { createOnce, repeatable } from '../github/client.ts';
import { type ForgeAccess, remoteOf } from '../github/forge.ts';
import { messageOf } from '../system/errors.ts';
import { remoteEnv } from '../system/git.ts';
import type { Store } from '../workspace/store.ts';

export type Commit = Awaited<ReturnType<RemoteBranches['commit']>>;

/** Git gives up on a transfer that has been silent for this many seconds. */
const STALL = { 'http.lowSpeedLimit': '1', 'http.lowSpeedTime': '120' };

/** The forge's side of git, seen from our own store. */
export class RemoteBranches {
  constructor(
    private readonly store: Store,
    private readonly access: ForgeAccess,
  ) {}

  private talk(command: string[], ...refs: string[]): Promise<string> {
    const remote = remoteOf(this.access);
    const options = { env: remoteEnv(remote), config: STALL, signal: this.access.signal };
    return this.store.text([...command, remote.url, ...refs], options);
  }

  private fetch(depth: string, sha: string): Promise<string> {
    return repeatable(this.access, () => this.talk(['fetch', '--no-tags', depth], sha));
  }

  /** Null when there is no such branch. */
  async tip(branch: string): Promise<string | null> {
    const ref = `refs/heads/${branch}`;
    const listing = await repeatable(this.access, () => this.talk(['ls-remote', '--heads'], ref));
    const rows = listing.split('\n').map((row) => row.split('\t'));
    return rows.find(([, name]) => name === ref)?.[0] ?? null;
  }

  /** Fetches it, without its history, unless it is here already. */
  async commit(sha: string) {
    // With its parent, or a commit that is on no branch yet could not be pushed to one.
    if (!(await this.store.has(`${sha}^{commit}`))) await this.fetch('--depth=2', sha);
    // The raw object names its parents even at the edge of a shallow history.
    const [header = '', ...paragraphs] = (await this.store.text(['cat-file', 'commit', sha])).split('\n\n');
    const field = (name: string): string[] => header.match(new RegExp(`(?<=^${name} )\\w+$`, 'gm')) ?? [];
    return { sha, tree: field('tree')[0] ?? '', parents: field('parent'), message: paragraphs.join('\n\n') };
  }

  /** Moves the branch only if it is still at `from` (null: absent). False when someone got there first. */
  async move(branch: string, from: string | null, to: string): Promise<boolean> {
    const ref = `refs/heads/${branch}`;
    const push = async () => {
      const send = () => this.talk(['push', `--force-with-lease=${ref}:${from ?? ''}`], `${to}:${ref}`);
      await send().catch(async (error) => {
        if (!/shallow update not allowed/.test(messageOf(error))) throw error;
        // Our history ends at a commit that a rewrite has left on no branch, so git wants the rest of it.
        await this.fetch('--unshallow', (await this.commit(to)).parents[0] ?? to);
        await send();
      });
      return true;
    };
    try {
      return await createOnce(this.access, push, async () => (await this.tip(branch)) === to || undefined);
    } catch (error) {
      const now = await this.tip(branch).catch(() => from);
      if (now === from) throw error;
      return now === to;
    }
  }
}
