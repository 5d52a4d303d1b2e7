export interface Rule {
  prerequisites: string[];
  recipe: string[];
}

export interface Makefile {
  /** In order of appearance, so that the first is the default goal. */
  rules: Map<string, Rule>;
  variables: Map<string, string>;
}

const MAX_EXPANSION = 10_000;
const fields = (text: string) => text.split(/\s+/).filter(Boolean);

/** Reads plain rules and variables. Both sides of a conditional are taken, and functions are not evaluated. */
export function parseMakefile(text: string): Makefile {
  const makefile: Makefile = { rules: new Map(), variables: new Map([['MAKE', 'make']]) };
  let current: Rule[] = [];
  for (const line of text.replace(/\\\r?\n/g, ' ').split(/\r?\n/)) {
    if (line.startsWith('\t')) {
      for (const rule of current) rule.recipe.push(line.trim());
      continue;
    }
    const [, name, operator, value = ''] = /^(?:export )?([\w.-]+)\s*(:*=|[?+]=)\s*([^#]*)/.exec(line) ?? [];
    if (name !== undefined) {
      const old = makefile.variables.get(name);
      if (operator === '+=') makefile.variables.set(name, `${old ?? ''} ${value}`.trim());
      else if (operator !== '?=' || old === undefined) makefile.variables.set(name, value.trim());
      continue;
    }
    const [, targets, prerequisites = '', inline] = /^([^:#=]+)::?([^;#=]*)(?:;(.*)|#.*)?$/.exec(line) ?? [];
    if (targets === undefined) continue;
    current = fields(expand(targets, makefile)).map((target) => {
      const rule = makefile.rules.get(target) ?? { prerequisites: [], recipe: [] };
      rule.prerequisites.push(...fields(expand(prerequisites, makefile)));
      if (inline) rule.recipe.push(inline.trim());
      makefile.rules.set(target, rule);
      return rule;
    });
  }
  return makefile;
}

export function includesOf(text: string): string[] {
  return [...text.matchAll(/^[-s]?include +([^#\n]+)/gm)].flatMap((match) => fields(match[1] ?? ''));
}

export function defaultGoal({ rules, variables }: Makefile): string | undefined {
  return variables.get('.DEFAULT_GOAL') ?? [...rules.keys()].find((target) => !/^\.|%/.test(target));
}

export function expand(text: string, { variables }: Makefile): string {
  let expanded = text;
  for (let depth = 0; depth < 5 && expanded.length < MAX_EXPANSION; depth++) {
    expanded = expanded.replace(/(?<!\$)\$[({]([\w.-]+)[)}]/g, (_, name) => variables.get(name) ?? '');
  }
  return expanded.replaceAll('$$', '$');
}
