// The words that a command is given, as far as they can be told without running anything.
import type * as bash from 'unbash';

export type Word = bash.Word | bash.Assignment;

export const ASSIGNMENT = /^[A-Za-z_]\w*\+?=/;
/** Stands for the output of a command. */
export const OUTPUT = '$(…)';

export interface Known {
  /** The value of a variable. That of `@` is the script's arguments. */
  variable(name: string): string | string[] | undefined;
  /** What these commands would print, as in `$(a && b)`. */
  output(commands: string[][]): string | undefined;
}

/** Parts one word from the next. No argument can hold it. */
const BREAK = '\0';

/** Takes off quotes and fills in what is known. Anything else keeps a `$`, and globs stay as they are. */
export function expand(words: readonly Word[], known?: Known): string[] {
  return words.flatMap((word) => {
    if (word.type === 'Assignment') {
      const value = word.value.type === 'Word' ? joined(word.value, known) : `$${word.name}`;
      return `${word.name}${word.append ? '+' : ''}=${value}`;
    }
    if (!word.parts) return word.value;
    const fields = word.parts.map((part) => textOf(part, false, known)).join('');
    return /^(?:""|'')$/.test(word.text) ? '' : fields.split(BREAK).filter(Boolean);
  });
}

const joined = ({ parts, value }: bash.Word, known?: Known): string =>
  parts?.map((part) => textOf(part, true, known).replaceAll(BREAK, ' ')).join('') ?? value;

function textOf(part: bash.WordPart, isQuoted: boolean, known?: Known): string {
  const filled = (value: string | string[] | undefined) => {
    if (Array.isArray(value)) return value.join(BREAK);
    return isQuoted ? value : value?.replace(/\s+/g, BREAK);
  };
  switch (part.type) {
    case 'DoubleQuoted':
    case 'LocaleString':
      return part.parts.map((inner) => textOf(inner, true, known)).join('');
    case 'SimpleExpansion':
      return filled(known?.variable(part.text.slice(1))) ?? part.text;
    case 'ParameterExpansion':
      return (known && filled(parameterOf(part, known))) ?? part.text;
    case 'CommandExpansion':
      return known?.output(chainOf(part.script).map((words) => expand(words, known))) ?? OUTPUT;
    case 'ProcessSubstitution':
      return OUTPUT;
    default:
      return 'value' in part ? part.value : part.text;
  }
}

function parameterOf({ parameter, prefix, operation }: bash.ParameterExpansionPart, known: Known) {
  if (prefix) return undefined;
  const value = known.variable(parameter);
  if (!operation) return value;
  if (operation.type === 'Remove' && operation.operator === '%' && operation.operand.text === '/*') {
    return typeof value === 'string' ? value.replace(/\/[^/]*$/, '') : undefined;
  }
  const hasDefault = operation.type === 'Default' && /[-=]/.test(operation.operator);
  return hasDefault ? value || joined(operation.operand, known) : undefined;
}

/** The words of each command in `a && b; c`. Anything more involved has no words. */
function chainOf(script: bash.Script | undefined): Word[][] {
  const nodes = script?.commands.flatMap(({ command }) => (command.type === 'AndOr' ? command.commands : command));
  return nodes?.map((node) => (node.type === 'Command' && node.name ? [node.name, ...node.args] : [])) ?? [];
}
