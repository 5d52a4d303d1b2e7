import { mkdtemp, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { downloadScreenshot, listScreenshots, MOST_SCREENSHOTS } from '../../github/conversation/screenshots.ts';
import { messageOf } from '../../system/errors.ts';
import type { Step } from '../step.ts';

/** The files have names of our own. One that cannot be had costs only itself. */
export async function saveScreenshots(
  { access, out, progress }: Step,
  number: number,
  asker: string,
): Promise<string[]> {
  const warn = (error: unknown) => void progress.warn(`A screenshot is left out (${messageOf(error)}).`);
  const urls = (access && (await listScreenshots(access, number, asker).catch(warn))) ?? [];
  if (urls.length > MOST_SCREENSHOTS) progress.warn(`The worker gets only the first ${MOST_SCREENSHOTS} screenshots.`);
  const files: string[] = [];
  let dir: string | undefined;
  for (const url of urls.slice(0, MOST_SCREENSHOTS)) {
    const image = await downloadScreenshot(url).catch(warn);
    if (!image) continue;
    dir ??= await mkdtemp(`${out}-screenshots-`);
    const file = path.join(dir, `screenshot-${files.length + 1}.${image.extension}`);
    await writeFile(file, image.bytes);
    files.push(file);
  }
  return files;
}
