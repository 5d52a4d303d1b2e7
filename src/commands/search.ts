import { type Launch, supervise } from '../system/process/supervise.ts';

export type Runner = Pick<Launch, 'env' | 'mark' | 'signal'>;

/** The files below `dir` that hold one of `texts`, relative to it. Links, and files that cannot be read, are left out. */
export async function filesHolding(dir: string, texts: string[], { env, mark, signal }: Runner): Promise<string[]> {
  if (texts.length === 0) return [];
  const chunks: Buffer[] = [];
  const { code, launchError, stoppedBy } = await supervise({
    argv: ['grep', '-rlsF', '--null', '-D', 'skip', '-f', '-', '--', dir],
    input: texts.join('\n'),
    ...{ cwd: '/', env: { ...env, LC_ALL: 'C' }, mark, signal },
    onOutput: (chunk, stream) => void (stream === 'stdout' && chunks.push(chunk)),
  });
  if (code === null) throw new Error(`${dir} could not be searched (${launchError ?? stoppedBy ?? 'killed'}).`);
  const files = Buffer.concat(chunks).toString().split('\0').filter(Boolean);
  return files.map((file) => file.slice(dir.length + 1));
}
