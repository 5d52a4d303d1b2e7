import { readBatch } from '../batch/local/finished.ts';
import { renderBatchResult } from '../render/batch-terminal.ts';
import { renderReport } from '../render/report.ts';
import { findBatch, findRun } from '../state/find-run.ts';
import { pageIn, readVerdict } from '../state/run-folder.ts';
import { BATCH_FILES } from '../verdict/batch.ts';
import { openSource } from '../workspace/source.ts';
import { paint, printJson } from './console.ts';
import type { Options } from './flags.ts';

const paintStdout: typeof paint = (style, text) => paint(style, text, process.stdout);

export async function showCommand(name: string | undefined, { repo = '.', json }: Options): Promise<number> {
  const dir = findBatch(name, process.env);
  if (dir) {
    const batch = await readBatch(dir);
    if (json) printJson(batch);
    else console.log(`${renderBatchResult(batch, paintStdout)}\nThe page is ${pageIn(dir, BATCH_FILES.summary)}`);
    return 0;
  }
  const out = findRun(name, name ? repo : (await openSource(repo)).root, process.env);
  const verdict = await readVerdict(out);
  if (json) printJson(verdict);
  else process.stdout.write(renderReport(verdict, out, paintStdout));
  return 0;
}
