import type { Work } from './job.ts';

const FOLDERS = ['.github/', '', 'docs/'];
const NAME = /^pull_request_template(\.md|\.txt)?$/i;

/** The base's pull request template, from the first of the places where GitHub looks. */
export async function templateOf({ store, base }: Work): Promise<string | undefined> {
  const listing = await store.text([
    'ls-tree',
    '-z',
    '--name-only',
    base,
    '--',
    ...FOLDERS.map((folder) => folder || '.'),
  ]);
  const files = listing.split('\0');
  const inFolder = (folder: string) =>
    files.filter((file) => file.startsWith(folder) && NAME.test(file.slice(folder.length)));
  const [file] = FOLDERS.flatMap(inFolder);
  const content = file ? await store.read(base, file) : null;
  return content ? new TextDecoder().decode(content) : undefined;
}
