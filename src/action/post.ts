import { pending, savedForPost } from './runner/pending.ts';
import { openStep, withDefaults } from './step.ts';

if (pending('salvage') || pending('comment') || pending('upload')) {
  const { finishPending } = await import('./stages/finish-pending.ts');
  const { out, defaults } = savedForPost();
  await finishPending(withDefaults(openStep(out, new AbortController().signal), defaults));
  process.stdout.write('', () => process.exit());
}
