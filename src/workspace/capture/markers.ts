import type { Capture } from '../../verdict/capture.ts';

const TODO = /(\/\/|\/\*|#|<!--|--|^\s*\*)\s*(TODO|FIXME|XXX)\b|^\s*(TODO|FIXME)\b/;
const SKIP =
  /^\s*((test|it|describe|suite)(\.\w+)?\.(skip|only|todo)\b|x(it|test|describe)\(|(t|this|self|pytest)\.(skip|Skip)\w*\(|@(pytest\.mark\.(skip|xfail)|unittest\.skip|Disabled|Ignore)|#\[ignore)|^\s*(test|it)\(.*\{\s*(skip|todo):/;

/** Fed a patch line by line, it finds the files that end up with more TODO or skip markers than they had. */
export function createMarkerFinder(): { line(text: string): void; found(): Capture['markers'] } {
  const gained = { todo: new Map<string, number>(), skip: new Map<string, number>() };
  let file = '';
  let inHunk = false;
  return {
    line(text) {
      if (text.startsWith('diff --git ')) inHunk = false;
      else if (text.startsWith('@@')) inHunk = true;
      else if (!inHunk) file = /^\+\+\+ "?b\/(.*?)"?\t?$/.exec(text)?.[1] ?? '';
      else if (text[0] === '+' || text[0] === '-') {
        const content = text.slice(1);
        const counts = SKIP.test(content) ? gained.skip : TODO.test(content) ? gained.todo : undefined;
        counts?.set(file, (counts.get(file) ?? 0) + (text[0] === '+' ? 1 : -1));
      }
    },
    found: () =>
      (['skip', 'todo'] as const).flatMap((kind) =>
        [...gained[kind]].filter(([, count]) => count > 0).map(([path]) => ({ path, kind })),
      ),
  };
}
