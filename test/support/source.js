// Modules of src/ for programs that run outside the test runner. Node 20 cannot import TypeScript.
import { build } from 'esbuild';
import { ROOT } from './scratch.js';

export async function importSource(file) {
  const entryPoints = [`${ROOT}/src/${file}`];
  const { outputFiles } = await build({ entryPoints, bundle: true, write: false, format: 'esm', platform: 'node' });
  return import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
}
