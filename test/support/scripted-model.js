// The scripted model for programs that run outside the test runner.
import { importSource } from './source.js';

export const { roleOf, startScriptedModel } = await importSource('demo/scripted-model.ts');
