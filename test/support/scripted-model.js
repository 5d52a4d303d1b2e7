// The scripted model for programs that run outside the test runner. Node 20 cannot import TypeScript.
import { build } from 'esbuild';
import { ROOT } from './scratch.js';

const entryPoints = [`${ROOT}/src/demo/scripted-model.ts`];
const { outputFiles } = await build({ entryPoints, write: false, format: 'esm', platform: 'node' });

export const { roleOf, startScriptedModel } = await import(
  `data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`
);
