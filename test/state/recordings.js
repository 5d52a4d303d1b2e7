// The files that a released build stored.
import fs from 'node:fs';
import { FILES } from '../fixtures/released/project.js';
import { ROOT, readJson, writeFiles } from '../support/scratch.js';
import { makeWorld } from '../support/world.js';

export const recording = (commit) => readJson(ROOT, `test/fixtures/released/${commit}.json`);

export async function unpack(files) {
  const world = await makeWorld(FILES);
  for (const [name, content] of Object.entries(files)) {
    if (content === null) fs.mkdirSync(`${world.dir}/${name}`, { recursive: true });
    else
      writeFiles(world.dir, {
        [name]: content.base64 ? Buffer.from(content.base64, 'base64') : content.replaceAll('$DIR', world.dir),
      });
  }
  return world;
}
