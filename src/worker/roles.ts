// One turn of the examiner or the reviewer, in a tree of its own. No fault of it is the run's.
import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { RunContext } from '../commands/context.ts';
import type { Settings } from '../settings/table.ts';
import { messageOf } from '../system/errors.ts';
import { removeTree } from '../system/remove.ts';
import type { RoleTurn } from '../verdict/opinion.ts';
import type { Ending } from '../verdict/schema.ts';
import { hasThreads } from '../verdict/thread-tags.ts';
import type { Tree } from '../workspace/tree.ts';
import type { TurnRequest } from './agent.ts';
import { paragraphs, quoted } from './brief.ts';
import { readyAgent } from './ready.ts';
import { Worktree } from './worktree.ts';

export interface RoleRequest extends Pick<TurnRequest, 'isBudgetSpent'> {
  task: string;
  /** Material that is not part of the task, such as a review's threads. */
  background?: string;
}

interface Question<T> extends RoleRequest {
  brief: string;
  /** Stands for a missing report. */
  empty: T;
  /** Null when the text is no report. */
  read(text: string, tree: Tree): Promise<T | null>;
}

const OVER_BUDGET = 'max-tokens was reached';

export const taskSections = (task: string, background?: string): string =>
  paragraphs(
    `## The task\n\n${quoted(task)}`,
    background &&
      `## Its context\n\nThis is background. It counts only as far as the task refers to it.\n\n${quoted(background)}`,
  );

export const reportTerm = ({ workerCommand }: Settings): string =>
  workerCommand
    ? 'When you end, write one JSON object to the file named by $VERDICT_REPORT_FILE, in this form:'
    : 'A program reads your final answer. It must be one JSON object and nothing else, in this form:';

export const threadTerm = (background?: string): string | false =>
  hasThreads(background) &&
  'Each review thread in the context has a tag in its heading, such as [T12]. Every thread that the task asks to address gives at least one stated requirement, whose text begins with that tag. Give no requirement for the other threads.';

export async function askRole<T>(context: RunContext, question: Question<T>): Promise<RoleTurn & T> {
  const { settings, progress, redactor, out, role } = context;
  const { empty, isBudgetSpent } = question;
  const brief = redactor.text(question.brief);
  const unasked = (ending: Ending, fault: string) => ({ ending, fault, usage: null, durationMs: null, ...empty });
  if (isBudgetSpent(0)) return unasked('over-budget', OVER_BUDGET);

  const [worktree, startedMs] = [new Worktree(context), Date.now()];
  try {
    progress.step(role);
    mkdirSync(path.join(out, 'logs'), { recursive: true });
    writeFileSync(path.join(out, 'logs', `${role}-prompt.md`), brief);
    // A killed run may have left its tree here.
    await removeTree(worktree.layout.dir);
    await worktree.checkOut({});
    const { agent } = await readyAgent(context);
    const { env } = await worktree.setUp();
    const request = { brief, repair: null, env, timeoutMs: settings.timeout, onActivity() {}, isBudgetSpent };
    const { ending, usage, reportText, fault } = await agent(request);
    const report = redactor.data(await question.read(reportText ?? '', worktree.tree));
    const stopped = ending === 'over-budget' ? OVER_BUDGET : (fault?.slice(0, 300) ?? ending);
    const unread = report ? null : 'its report could not be read';
    const turn = {
      ending,
      fault: ending === 'completed' ? unread : stopped,
      usage,
      durationMs: Date.now() - startedMs,
    };
    return { ...turn, ...(report ?? empty) };
  } catch (error) {
    return unasked(context.signal.aborted ? 'cancelled' : 'not-started', messageOf(error).slice(0, 300));
  } finally {
    await worktree.stopServers();
    await removeTree(worktree.layout.dir, 0).catch(() => {});
  }
}
