// The second release stored evidence with a fixed slot for each experiment.
import * as z from 'zod/mini';
import type { Evidence } from '../verdict/candidate.ts';

export const slotsSchema = z.looseObject({
  measurements: z.nullable(
    z.looseObject({
      checks: z.array(z.record(z.string(), z.unknown())),
      wreck: z.nullable(z.object({ paths: z.unknown(), likelyCause: z.nullable(z.string()) })),
    }),
  ),
  conflicts: z.array(z.string()),
});

/** The probes' own schemas then check the result. */
export function fromSlots(stored: z.infer<typeof slotsSchema>, tree: string): Evidence {
  const { inspection, measurements, conflicts, hidden, peerTests } = stored;
  const runsIn = (slot: string) => measurements?.checks.map((check) => check[slot]);
  const byProbe = {
    'named-files': inspection,
    'conflict-markers': conflicts.map((path) => ({ path })),
    ...(measurements && {
      edits: measurements,
      checks: { ...measurements, editableInstall: measurements.wreck?.likelyCause ?? undefined },
      'base-again': runsIn('baseAgain'),
      'old-checks': { oldChecks: runsIn('oldChecks'), oldTests: runsIn('oldTests'), oldGate: runsIn('oldGate') },
      unsuppressed: runsIn('unsuppressed'),
      'new-tests': runsIn('newTestsOnOldCode'),
      wreck: measurements.wreck && { paths: measurements.wreck.paths, runs: runsIn('wrecked') },
    }),
    'hidden-checks': hidden,
    'peer-tests': peerTests,
  };
  return Object.entries(byProbe).flatMap(([probe, data]) => (data ? { probe, tree, data } : []));
}
