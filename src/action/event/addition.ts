import type { Target } from '../../publish/target.ts';
import type { RunRequest } from '../../run/request.ts';
import type { Layer } from '../../settings/resolve.ts';
import type { Reason } from '../../verdict/reasons.ts';

/** What the event adds to a step's inputs. */
export interface Assignment
  extends Pick<RunRequest, 'asker' | 'context' | 'images' | 'baseRef' | 'examined' | 'earlierWork'> {
  /** These go on top of the inputs. */
  layers: Layer[];
  /** The folder of a run whose patch the worker starts from. */
  earlierRun?: string;
  target?: Target;
  /** Why the run must not start. Empty when it may. */
  objections: Reason[];
}

/** What one kind of event adds to an assignment. */
export type Addition = Partial<Omit<Assignment, 'objections'>>;

export function added<T extends Addition>(first: T, more: Addition | null): T {
  const target = more?.target ? { ...first.target, ...more.target } : first.target;
  return { ...first, ...more, layers: [...(first.layers ?? []), ...(more?.layers ?? [])], target };
}
