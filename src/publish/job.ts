import type { ForgeAccess } from '../github/forge.ts';
import type { SummaryLinks } from '../render/links.ts';
import type { Settings } from '../settings/table.ts';
import type { Redactor } from '../system/redactor.ts';
import { hasReason } from '../verdict/reasons.ts';
import type { Delivery, Verdict } from '../verdict/schema.ts';
import type { Store } from '../workspace/store.ts';
import type { RemoteBranches } from './remote-branches.ts';
import type { Target } from './target.ts';

/** What every step of one delivery shares. */
export interface DeliveryJob {
  access: ForgeAccess;
  settings: Settings;
  /** Audited, and free of secrets. */
  verdict: Verdict;
  target?: Target;
  redactor: Redactor;
  links: SummaryLinks;
  /** The commit went onto a pull request, and was checked without the commits below it. */
  isOnTopOfPull?: boolean;
  /** Filled in as things happen, so that a failure leaves a true record of what came before it. */
  delivery: Delivery;
}

/** A patch that has been applied to its base, and gave the tree that was verified. */
export interface Work {
  store: Store;
  remote: RemoteBranches;
  base: string;
  tree: string;
}

export function note({ delivery }: DeliveryJob, code: string, message: string): void {
  delivery.notes.push({ code, message });
}

export const hasNote = ({ delivery }: DeliveryJob, code: string): boolean =>
  delivery.notes.some((found) => found.code === code);

export const wasCancelled = (verdict: Verdict): boolean =>
  verdict.worker?.ending === 'cancelled' || hasReason(verdict, 'cancelled');

export const noteUnchanged = (job: DeliveryJob): void =>
  note(job, 'unchanged', 'This run changed no file. Its verdict is on the pull request as it was.');
