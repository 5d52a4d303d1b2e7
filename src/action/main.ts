import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { runStage } from './run-stage.ts';
import { openStep } from './step.ts';

// The runner signals only this process: SIGINT, SIGTERM after 7.5 seconds, and a kill 2.5 seconds later.
const cancel = new AbortController();
for (const name of ['SIGINT', 'SIGTERM']) process.on(name, () => cancel.abort());

const out = mkdtempSync(path.join(process.env.RUNNER_TEMP || tmpdir(), 'codex-verdict-'));
await runStage(openStep(out, cancel.signal));

// An idle connection must not keep the step open.
process.stdout.write('', () => process.exit());
