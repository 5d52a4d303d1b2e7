import { createReadStream } from 'node:fs';
import { StringDecoder } from 'node:string_decoder';

/** Unlike readline, it keeps only the first `longest` characters of a line, so endless output costs no memory. */
export function splitLines(onLine: (line: string) => void, longest: number) {
  const decoder = new StringDecoder();
  let open = '';
  return {
    push(chunk: Buffer) {
      const text = decoder.write(chunk);
      let start = 0;
      for (let end = text.indexOf('\n'); end >= 0; end = text.indexOf('\n', start)) {
        onLine(open + text.slice(start, Math.min(end, start + longest - open.length)));
        open = '';
        start = end + 1;
      }
      open += text.slice(start, start + longest - open.length);
    },
    end() {
      if (open) onLine(open);
      open = '';
    },
  };
}

export async function readLines(file: string, onLine: (line: string) => void, longest: number): Promise<void> {
  const lines = splitLines(onLine, longest);
  for await (const chunk of createReadStream(file)) lines.push(chunk);
  lines.end();
}
