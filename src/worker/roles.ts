// One turn of the examiner or the reviewer, in a tree of its own. No fault of it is the run's.
import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { RunContext } from '../commands/context.ts';
import { messageOf } from '../system/errors.ts';
import { removeTree } from '../system/remove.ts';
import type { RoleTurn } from '../verdict/opinion.ts';
import type { Tree } from '../workspace/tree.ts';
import type { TurnRequest } from './agent.ts';
import { readyAgent } from './ready.ts';
import { Worktree } from './worktree.ts';

export interface RoleRequest extends Required<Pick<TurnRequest, 'isBudgetSpent'>> {
  task: string;
  /** Material that is not part of the task, such as a review's threads. */
  background?: string;
}

interface Question<T> extends RoleRequest {
  brief: string;
  /** Null when the text is no report. */
  read(text: string, tree: Tree): Promise<T | null>;
}

const OVER_BUDGET = 'max-tokens was reached';

export async function askRole<T>(
  context: RunContext,
  question: Question<T>,
): Promise<{ turn: RoleTurn; report: T | null }> {
  const { settings, progress, redactor, out, role } = context;
  const { brief, isBudgetSpent } = question;
  const unasked = (ending: RoleTurn['ending'], fault: string) => ({
    turn: { ending, fault, usage: null, durationMs: null },
    report: null,
  });
  if (isBudgetSpent(0)) return unasked('over-budget', OVER_BUDGET);

  const [worktree, startedMs] = [new Worktree(context), Date.now()];
  try {
    progress.step(role);
    mkdirSync(path.join(out, 'logs'), { recursive: true });
    writeFileSync(path.join(out, 'logs', `${role}-prompt.md`), redactor.text(brief));
    // A killed run may have left its tree here.
    await removeTree(worktree.layout.dir);
    await worktree.checkOut({});
    const { agent } = await readyAgent(context);
    const { env } = await worktree.setUp();
    const request = {
      brief: redactor.text(brief),
      repair: null,
      env,
      timeoutMs: settings.timeout,
      onActivity() {},
      isBudgetSpent,
    };
    const { ending, usage, reportText, fault } = await agent(request);
    const report = redactor.data(await question.read(reportText ?? '', worktree.tree));
    const stopped = ending === 'over-budget' ? OVER_BUDGET : (fault?.slice(0, 300) ?? ending);
    const unread = report ? null : 'its report could not be read';
    return {
      turn: { ending, fault: ending === 'completed' ? unread : stopped, usage, durationMs: Date.now() - startedMs },
      report,
    };
  } catch (error) {
    return unasked(context.signal.aborted ? 'cancelled' : 'not-started', messageOf(error).slice(0, 300));
  } finally {
    await worktree.stopServers();
    await removeTree(worktree.layout.dir, 0).catch(() => {});
  }
}
