// What does the patch do to tests, and to what runs them? This is read from its text.
import { editsSchema, type PatchEdits } from '../../verdict/measurements.ts';
import { newTestsNotRunReasons, weakenedReasons } from '../../verdict/rules/edits.ts';
import { removedTestReasons } from '../../verdict/rules/removed-tests.ts';
import type { Probe } from './probe.ts';

export const edits: Probe<PatchEdits> = {
  name: 'edits',
  schema: editsSchema,
  observe: async (lab, patch) => (await lab.partsOf(patch)).read,
  findings: (data, facts) => [
    ...removedTestReasons(facts.checks, facts),
    ...weakenedReasons(data.testChanges),
    ...newTestsNotRunReasons(facts.checks, data),
  ],
};
