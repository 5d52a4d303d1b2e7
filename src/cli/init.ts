import { say } from './console.ts';
import { type InitOptions, initWorkflow } from './init/write.ts';

export async function initCommand(options: InitOptions): Promise<number> {
  const { workflow, advice } = await initWorkflow(options);
  if (options.print) process.stdout.write(workflow);
  for (const line of advice) say(line);
  return 0;
}
