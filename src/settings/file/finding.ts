/** A problem or a warning about a batch. `line` is null when it concerns the whole file, a flag or an input. */
export interface FileProblem {
  line: number | null;
  message: string;
}

export const describeFinding = (file: string, { line, message }: FileProblem): string =>
  line === null ? message : `${file}:${line}: ${message}`;

/** In the file's order, and once each: a fault in `defaults` or behind an anchor is met again by every task. */
export function inOrder(findings: FileProblem[]): FileProblem[] {
  const distinct = new Map(findings.map((finding) => [`${finding.line} ${finding.message}`, finding]));
  return [...distinct.values()].sort((a, b) => (a.line ?? 0) - (b.line ?? 0));
}
