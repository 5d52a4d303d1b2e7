// Each kind of page, as the real renderer writes it.
import { buildBatch } from '../../src/batch/report.ts';
import { renderAnswer } from '../../src/render/answer.ts';
import { renderBatch } from '../../src/render/batch.ts';
import { renderFollowUp, renderSummary } from '../../src/render/summary.ts';
import { planOf } from '../../test/batch/samples.js';
import { delivered, LINKS, SAMPLES, sample } from '../../test/support/sample-verdicts.js';

const tasks = Object.entries(SAMPLES).map(([task, verdict]) => ({
  ...verdict,
  run: { ...verdict.run, id: task, task },
}));
const added = delivered(false, [{ code: 'added-to-pull-request', message: '' }]);

export const PAGES = {
  ...Object.fromEntries(Object.entries(SAMPLES).map(([name, verdict]) => [name, renderSummary(verdict, LINKS)])),
  followUp: renderFollowUp(sample({ delivery: added }), LINKS, true),
  answer: renderAnswer(sample({ outcome: 'no-changes', patch: null }), 'Nothing reads `expiresAt`.', LINKS),
  batch: renderBatch(buildBatch(planOf(Object.keys(SAMPLES)), tasks)),
};
