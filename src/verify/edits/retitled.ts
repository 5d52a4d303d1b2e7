const TITLES = [
  /(?<=\b(?:test|it|describe|suite|context|t\.Run)\(\s{0,20})(['"`])(?<title>(?:\\.|(?!\1)[^\\\n]){1,500})\1/,
  /(?<=\bdef )(?<title>test\w*)/,
  /(?<=\b(?:class|func) )(?<title>Test\w*)/,
];

function splitTitle(line: string): { title?: string; rest: string } {
  const pattern = TITLES.find((candidate) => candidate.test(line));
  return { title: pattern?.exec(line)?.groups?.title, rest: pattern ? line.replace(pattern, '') : line };
}

/** The titles that a test file's hunks replace, provided that they take away nothing else. */
export function replacedTitles(hunks: string): string[] {
  const linesOf = (sign: string) =>
    hunks.split('\n').flatMap((line) => (line[0] === sign ? splitTitle(line.slice(1)) : []));
  const added = new Map<string, number>();
  for (const { rest } of linesOf('+')) added.set(rest, (added.get(rest) ?? 0) + 1);
  const titles: string[] = [];
  for (const { title, rest } of linesOf('-')) {
    const left = added.get(rest) ?? 0;
    if (!title || left === 0) return [];
    added.set(rest, left - 1);
    titles.push(title);
  }
  return titles;
}
