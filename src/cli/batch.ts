import path from 'node:path';
import { runBatch } from '../batch/local/run-batch.ts';
import { renderBatchResult } from '../render/batch-terminal.ts';
import { newRunId, Registry } from '../state/registry.ts';
import { pageIn } from '../state/run-folder.ts';
import { BATCH_FILES } from '../verdict/batch.ts';
import { EXIT_CODES } from '../verdict/outcomes.ts';
import { BatchDisplay } from './batch-display.ts';
import { cancelSignal, paint, printJson, say } from './console.ts';
import { configuredLayers, type Options } from './flags.ts';

export async function batchCommand(argument: string | undefined, options: Options): Promise<number> {
  const { env } = process;
  const file = argument ?? options.tasksFile;
  if (!file) throw new Error('Name the task file: codex-verdict batch tasks.yml');
  const out = path.resolve(options.out ?? new Registry(env).path('batches', newRunId()));
  const observer = new BatchDisplay(process.stderr, env, paint);
  // The table must be gone before anything else writes to the terminal.
  for (const name of ['SIGINT', 'SIGTERM'] as const) process.once(name, () => observer.close());
  const signal = cancelSignal();
  const { layers, problems } = await configuredLayers(options);
  const batch = await runBatch({
    file: path.resolve(file),
    repo: options.repo ?? '.',
    layers: [...layers, { 'tasks-file': path.resolve(file) }],
    problems,
    out,
    env,
    signal,
    observer,
  });
  observer.close();

  if (batch.tasks.length === 0 && batch.problems.length > 0)
    for (const warning of batch.warnings) observer.warn(warning);
  say(renderBatchResult(batch, paint));
  if (batch.tasks.length > 0) say(`The page is ${pageIn(out, BATCH_FILES.summary)}`);
  if (!batch.final) say(`To finish the batch, run it again with --out ${out}`);
  if (options.json) printJson(batch);
  if (batch.problems.length > 0) return EXIT_CODES.error;
  return batch.mustAct ? EXIT_CODES.failed : 0;
}
