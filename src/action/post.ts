import { leftover } from './leftovers.ts';
import { openStep } from './step.ts';

if (leftover('salvage') || leftover('comment') || leftover('upload')) {
  const { finishLeftovers } = await import('./finish-leftovers.ts');
  await finishLeftovers(openStep(leftover('out'), new AbortController().signal));
  process.stdout.write('', () => process.exit());
}
