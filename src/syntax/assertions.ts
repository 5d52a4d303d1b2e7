// What a piece of test code asserts and calls. Patterns here match tokens that are joined by spaces.
import { codeOf, endOf, isPunctuationOrKeyword, isStatement, isString, type Node, tokensOf, walk } from './tree.ts';

export interface Body {
  /** Less those that cannot fail, or cannot be reached. */
  assertions: string[];
  /** What it calls outside its assertions, less logging. Any of that may assert in a way that is not known here. */
  calls: string[];
  /** What its assertions call to get their operands: `sum` in `expect(sum(1, 2)).toBe(3)`. */
  subjects: string[];
  /** Its names and literals. */
  words: string[];
  /** It asserts, or does something that may: throwing, or calling a function that is named like a check. */
  mayAssert: boolean;
}

const anyOf = (...patterns: RegExp[]) => new RegExp(`^(?:${patterns.map(({ source }) => source).join('|')})`);

const STARTS_ASSERTION = anyOf(
  /(?:debug_|prop_)?(?:[aA]ssert|refute)\w*(?<!Error|Exception)(?: (?!= )|$)/,
  /(?:expect(?:[A-Z]\w*)?|verify|raises|warns|fail|is_expected|(?:ASSERT|EXPECT|REQUIRE|CHECK)\w*) [.(<{]/,
  /(?:ok|equal|throws|rejects|(?:deep|strict|not)\w*Equal) \(/,
  /require \. [A-Z]|['"](?:node:)?assert[\w/]*['"] \) \./,
  /t \. (?!Run|test|Parallel|Helper|Cleanup|TempDir|Setenv|Name|Context|[lL]og|end|plan|[sS]kip|pass|after|teardown|timeout)\w+ \(/,
  /(?:[sS]hould(?:[A-Z_]\w*)?|must_\w+|wont_\w+) (?!=)/,
);
/** These follow what they assert about: `total.should.equal(3)`. */
const FOLLOWS_SUBJECT = /^(?:[sS]hould|must_|wont_)/;
const TRUE = '(?:true|True|1)';
const CANNOT_FAIL = anyOf(
  new RegExp(
    String.raw`(?:\w+ \. )?(?:assert|assertTrue|ok|[tT]rue|truthy)(?: !)?(?: \()?(?: t ,)? ${TRUE}(?: , "[^"]*")?(?: \))?$`,
  ),
  new RegExp(String.raw`(?:expect|assertThat) \( ${TRUE} \) \. (?:toBeTruthy|isTrue) \( \)$`),
  new RegExp(String.raw`(?:assert|assert \. ok|assertTrue) .* (?:or|\|\|) ${TRUE}(?: \))?$`),
);
const COMPARES_WITH_ITSELF =
  /^\w+(?: \. \w+| !)?(?: \()?(?: t ,)? ([^(),]{1,200}) (?:,|={2,3}|\) \. \w+ \() \1(?: \))?$/;

const NEVER_RUNS = /^(?:if|while)(?: \()? (?:false|False|0) [):{]| if false$/;
const SWALLOWS_FAILURE =
  /^try .* (?:catch(?: \( (?:\w+|(?:Throwable|AssertionError) \w+) \))? \{ \}|except(?: (?:Base)?Exception| AssertionError)?(?: as \w+)? : pass)$/s;
const LEAVES = /^(?:if(?: \()? (?:true|True|1)(?: \))?(?: [{:])? )?return\b/;
const NAMED_LIKE_CHECK =
  /assert|expect|check|verif|ensure|valid|should|must|test|same|equal|match|compare|snap|fail|fatal|errorf|panic|unwrap|wait|(?:get|find)(?:All)?By/i;
const MATCHER =
  /^(?:(?:to|is|be|has|not|no)(?:[A-Z_]\w*)?|ok|eql?|true|false|nil|throws|rejects)$|^(?:Error|Fatal|No[A-Z]|Nil|True|False)/;
/** The last two hand the test itself to a helper. */
const THROWS = /\b(?:throw|raise) |\) \? |\b(?:self|this) (?:\.|->) \w+ \(|\w \( (?:t|done) [,)]/;
const ASSERTS_NOTHING =
  /^(?:(?:log|print|debug|info|warn|skip)\w*|pass|end|done|require|function|async|func|if|for|while|catch)$/i;

/** Every test has these words, so they say nothing of one. */
const THE_TEST = /^(?:self|this|t|T|testing|done)$/;

/** The statements that cannot fail a test. */
function deadIn(root: Node): Set<Node> {
  const dead = new Set<Node>();
  for (const block of walk(root, (node) => !dead.has(node))) {
    let hasLeft = false;
    for (const statement of block.children.filter(isStatement)) {
      const code = /^(?:if|while|try|return)\b|false$/.test(statement.text) ? codeOf(tokensOf(statement)) : '';
      if (hasLeft || NEVER_RUNS.test(code) || SWALLOWS_FAILURE.test(code)) dead.add(statement);
      hasLeft ||= LEAVES.test(code);
    }
  }
  return dead;
}

function statementOf(token: Node, root: Node): Node {
  let node = token;
  while (node !== root && node.parent && !isStatement(node)) node = node.parent;
  return node;
}

/** Python takes `assert (a, "why")` for a tuple, which is always true. */
const assertsTuple = ({ parent }: Node): boolean =>
  parent?.type === 'assert_statement' && parent.children[1]?.type === 'tuple';

/** Ruby needs no brackets for a call. */
function isCalled(token: Node, next?: Node): boolean {
  const isBare = token.type === 'identifier' && isStatement(token) && /body/.test(token.parent?.type ?? '');
  return isName(token) && (next?.text === '(' || next?.text === '!' || token.field === 'method' || isBare);
}

const isName = (token: Node): boolean => !isString(token) && !isPunctuationOrKeyword(token);

/** Reads `root` from the offset `from`. An assertion runs to the end of its statement. */
export function readBody(root: Node, from = root.start): Body {
  const dead = deadIn(root);
  const tokens = tokensOf(root, (node) => !dead.has(node)).filter(({ start }) => start >= from);
  const body: Omit<Body, 'mayAssert'> = { assertions: [], calls: [], subjects: [], words: [] };
  let assertedUpTo = 0;
  for (const [index, token] of tokens.entries()) {
    const next = tokens.slice(index, index + 4).map(({ text }) => text);
    if (!STARTS_ASSERTION.test(next.join(' '))) {
      if (!isPunctuationOrKeyword(token) && !THE_TEST.test(token.text)) body.words.push(codeOf([token]));
      if (!isCalled(token, tokens[index + 1]) || ASSERTS_NOTHING.test(token.text)) continue;
      if (token.start >= assertedUpTo) body.calls.push(token.text);
      else if (!NAMED_LIKE_CHECK.test(token.text) && !MATCHER.test(token.text)) body.subjects.push(token.text);
    } else if (token.start >= assertedUpTo) {
      const statement = statementOf(token, root);
      const start = Math.max(from, FOLLOWS_SUBJECT.test(token.text) ? statement.start : token.start);
      const code = codeOf(tokensOf(statement).filter((part) => part.start >= start));
      if (!CANNOT_FAIL.test(code) && !COMPARES_WITH_ITSELF.test(code) && !assertsTuple(token))
        body.assertions.push(code);
      assertedUpTo = endOf(statement);
    }
  }
  const callsCheck = body.calls.some((name) => NAMED_LIKE_CHECK.test(name));
  return { ...body, mayAssert: body.assertions.length > 0 || callsCheck || THROWS.test(codeOf(tokens)) };
}
