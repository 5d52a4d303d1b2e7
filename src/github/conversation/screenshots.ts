import { mkdtemp, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { messageOf } from '../../system/errors.ts';
import type { Progress } from '../../system/progress.ts';
import { call, listAll } from '../client.ts';
import { type ForgeAccess, isGitea } from '../forge.ts';

const MOST_SCREENSHOTS = 5;
const LARGEST_SCREENSHOT = 5 * 2 ** 20;
const DOWNLOAD_TIMEOUT_MS = 30_000;

/** By their first bytes. Codex says nothing about a file that it cannot show. */
const FORMATS = { png: /^\x89PNG/, jpg: /^\xff\xd8\xff/, gif: /^GIF8/, webp: /^RIFF.{4}WEBP/s };

export function isAttachment({ serverUrl, apiUrl }: Pick<ForgeAccess, 'serverUrl' | 'apiUrl'>, url: string): boolean {
  if (!URL.canParse(url)) return false;
  const { origin, pathname } = new URL(url);
  if (serverUrl === 'https://github.com')
    return /^https:\/\/(private-)?user-images\.githubusercontent\.com$/.test(origin);
  const isOwn = [serverUrl, apiUrl].some((own) => new URL(own).origin === origin);
  return isOwn && /^\/(user-attachments\/assets|storage\/user)\//.test(pathname);
}

/**
 * Those in the description, and in comments by its author or by `asker`. The forge's own HTML leaves out what is hidden
 * or in code, and signs each address, so that a download needs no token.
 */
async function listScreenshots(access: ForgeAccess, number: number, asker: string): Promise<string[]> {
  if (isGitea(access)) return [];
  const request = { issue_number: number, mediaType: { format: 'html' } };
  const issue = await call(access, 'issues.get', request);
  const comments = await listAll(access, 'issues.listComments', request);
  const urls = [issue, ...comments.filter(({ user }) => user?.login === asker || user?.login === issue.user?.login)]
    .flatMap(({ body_html }) => [...(body_html ?? '').matchAll(/<img\b[^>]*? src="([^"]+)"/g)])
    .map(([, url = '']) => url.replaceAll('&amp;', '&'));
  return [...new Set(urls)].filter((url) => isAttachment(access, url));
}

/** A redirect could lead to any host, so it is a failure. */
async function downloadScreenshot(url: string): Promise<{ bytes: Buffer; extension: string }> {
  const response = await fetch(url, { redirect: 'error', signal: AbortSignal.timeout(DOWNLOAD_TIMEOUT_MS) });
  if (!response.ok || !response.body) throw new Error(`HTTP ${response.status}`);
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of response.body) {
    size += chunk.length;
    if (size > LARGEST_SCREENSHOT) throw new Error('it is larger than 5 MiB');
    chunks.push(chunk);
  }
  const bytes = Buffer.concat(chunks);
  const [extension] = Object.entries(FORMATS).find(([, start]) => start.test(bytes.toString('latin1', 0, 12))) ?? [];
  if (!extension) throw new Error('it is not a PNG, JPEG, GIF or WebP image');
  return { bytes, extension };
}

/** The files go into a new folder next to `out`. */
type Saving = { access: ForgeAccess | null; out: string; progress: Progress };

/** The files have names of our own. One that cannot be had costs only itself. */
export async function saveScreenshots({ access, out, progress }: Saving, number: number, asker: string) {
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
