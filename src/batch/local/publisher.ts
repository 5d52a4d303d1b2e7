// All that a local batch asks of GitHub. It is loaded only when something is published.
import { asApp } from '../../github/app-token.ts';
import { explainFailure } from '../../github/failures.ts';
import type { ForgeAccess } from '../../github/forge.ts';
import { openTaskPulls } from '../../publish/memory.ts';
import { deliverRun } from '../../run/deliver.ts';
import type { Settings } from '../../settings/table.ts';
import type { Batch } from '../../verdict/batch.ts';
import { Refusal } from '../../verdict/reasons.ts';
import { commentOnBatch } from '../tracking-issue.ts';

export class Publisher {
  readonly deliver = deliverRun;

  constructor(
    private readonly access: ForgeAccess,
    private readonly settings: Settings,
  ) {}

  /** Also shows, before anything is spent, that the token opens the repository. */
  async openPulls(ids: string[]): Promise<{ task: string; number: number }[]> {
    try {
      return (await asApp(this.access, this.settings, openTaskPulls)).filter(({ task }) => ids.includes(task));
    } catch (error) {
      throw new Refusal('launch-failed', explainFailure('list the open pull requests', error).message);
    }
  }

  comment(batch: Batch, issue: number, startedAt: number) {
    return commentOnBatch(this.access, this.settings, { batch, issue, startedAt });
  }
}
