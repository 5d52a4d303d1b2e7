import { renderReport } from '../render/report.ts';
import { findRun } from '../state/find-run.ts';
import { readVerdict } from '../state/run-folder.ts';
import { openSource } from '../workspace/source.ts';
import { paint, printJson } from './console.ts';
import type { Options } from './flags.ts';

export async function showCommand(name: string | undefined, options: Options): Promise<number> {
  const root = name ? '' : (await openSource(options.repo ?? '.')).root;
  const out = findRun(name, root, process.env);
  const verdict = await readVerdict(out);
  if (options.json) printJson(verdict);
  else process.stdout.write(renderReport(verdict, out, (style, text) => paint(style, text, process.stdout)));
  return 0;
}
