// GitHub's `${{ }}` expressions, as far as they can be worked out before a run.

/** Undefined is a value that only a real run knows, such as a secret. */
export type Value = string | number | boolean | null | undefined;

/** Gives the value of a name such as `matrix.os`. */
export type Lookup = (name: string) => Value;

const TOKEN = /'(?:[^']|'')*'|&&|\|\||[=!<>]=|[\w*-]+(?:\.[\w*-]+)*|\S/g;
const EXPRESSION = /\$\{\{((?:'[^']*'|[^'])*?)\}\}/g;

/** Marks, in a text, an expression whose value is not known. It is no special character to a shell. */
export const UNKNOWN = '‹';

/** Workflows are read with every scalar as text, so a matrix's `false` arrives as a word. */
const isTrue = (value: Value): boolean => Boolean(value) && value !== 'false';
const lower = (value: Value): string => String(value ?? '').toLowerCase();

const FUNCTIONS = new Map<string, (...values: Value[]) => Value>([
  ['success', () => true],
  ['always', () => true],
  ['failure', () => false],
  ['cancelled', () => false],
  ['contains', (text, part) => lower(text).includes(lower(part))],
  ['startswith', (text, part) => lower(text).startsWith(lower(part))],
  ['endswith', (text, part) => lower(text).endsWith(lower(part))],
  ['format', (text, ...values) => String(text).replace(/\{(\d+)\}/g, (_, index) => String(values[index] ?? ''))],
]);

const COMPARISONS = new Map<string, (left: Value, right: Value) => boolean>([
  ['==', (left, right) => lower(left) === lower(right)],
  ['!=', (left, right) => lower(left) !== lower(right)],
  ['<', (left, right) => Number(left) < Number(right)],
  ['<=', (left, right) => Number(left) <= Number(right)],
  ['>', (left, right) => Number(left) > Number(right)],
  ['>=', (left, right) => Number(left) >= Number(right)],
]);

export function evaluate(expression: string, lookup: Lookup): Value {
  const tokens: string[] = expression.match(TOKEN) ?? [];
  const take = (token: string): boolean => tokens[0] === token && Boolean(tokens.shift());

  function call(name: string): Value {
    const values: Value[] = [];
    while (tokens.length > 0 && !take(')')) if (!take(',')) values.push(either());
    return values.includes(undefined) ? undefined : FUNCTIONS.get(name.toLowerCase())?.(...values);
  }

  function operand(): Value {
    const token = tokens.shift() ?? '';
    if (token === '!') {
      const value = operand();
      return value === undefined ? undefined : !isTrue(value);
    }
    if (token === '(') {
      const value = either();
      return take(')') ? value : undefined;
    }
    if (token.startsWith("'")) return token.slice(1, -1).replaceAll("''", "'");
    if (/^-?\d/.test(token)) return Number(token);
    if (/^(true|false|null)$/.test(token)) return JSON.parse(token);
    return take('(') ? call(token) : lookup(token);
  }

  function comparison(): Value {
    const left = operand();
    const compare = COMPARISONS.get(tokens[0] ?? '');
    if (!compare) return left;
    tokens.shift();
    const right = operand();
    return left === undefined || right === undefined ? undefined : compare(left, right);
  }

  function both(): Value {
    const left = comparison();
    if (!take('&&')) return left;
    const right = both();
    if (left !== undefined) return isTrue(left) ? right : left;
    return right === undefined || isTrue(right) ? undefined : right;
  }

  function either(): Value {
    const left = both();
    if (!take('||')) return left;
    const right = either();
    return left === undefined || isTrue(left) ? left : right;
  }

  const value = either();
  return tokens.length === 0 ? value : undefined;
}

/** The text with each expression replaced by its value, or else by its names, as in `‹secrets.TOKEN›`. */
export function interpolate(text: string, lookup: Lookup): string {
  return text.replace(EXPRESSION, (_, expression: string) => {
    const value = evaluate(expression, lookup);
    return value === undefined ? `${UNKNOWN}${expression.trim().replace(/[^\w.-]+/g, '_')}›` : String(value ?? '');
  });
}

/** Whether an `if` holds, with or without its braces. Undefined when only a real run can tell. */
export function holds(condition: string, lookup: Lookup): boolean | undefined {
  const value = evaluate(condition.replace(EXPRESSION, '($1)'), lookup);
  return value === undefined ? undefined : isTrue(value);
}

/** Puts back the expressions that any workflow of the repository can work out. */
export const withExpressions = (text: string): string =>
  text.replace(/‹((?:secrets|vars|github)\.\w+)›/g, (_, name) => `\${{ ${name} }}`);
