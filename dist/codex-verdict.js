import { createRequire as __createRequire } from 'node:module';
const require = __createRequire(import.meta.url);
var __create = Object.create;
var __defProp = Object.defineProperty;
var __getOwnPropDesc = Object.getOwnPropertyDescriptor;
var __getOwnPropNames = Object.getOwnPropertyNames;
var __getProtoOf = Object.getPrototypeOf;
var __hasOwnProp = Object.prototype.hasOwnProperty;
var __require = /* @__PURE__ */ ((x) => typeof require !== "undefined" ? require : typeof Proxy !== "undefined" ? new Proxy(x, {
  get: (a, b) => (typeof require !== "undefined" ? require : a)[b]
}) : x)(function(x) {
  if (typeof require !== "undefined") return require.apply(this, arguments);
  throw Error('Dynamic require of "' + x + '" is not supported');
});
var __esm = (fn, res, err) => function __init() {
  if (err) throw err[0];
  try {
    return fn && (res = (0, fn[__getOwnPropNames(fn)[0]])(fn = 0)), res;
  } catch (e) {
    throw err = [e], e;
  }
};
var __commonJS = (cb, mod) => function __require2() {
  try {
    return mod || (0, cb[__getOwnPropNames(cb)[0]])((mod = { exports: {} }).exports, mod), mod.exports;
  } catch (e) {
    throw mod = 0, e;
  }
};
var __export = (target, all) => {
  for (var name in all)
    __defProp(target, name, { get: all[name], enumerable: true });
};
var __copyProps = (to, from, except, desc) => {
  if (from && typeof from === "object" || typeof from === "function") {
    for (let key of __getOwnPropNames(from))
      if (!__hasOwnProp.call(to, key) && key !== except)
        __defProp(to, key, { get: () => from[key], enumerable: !(desc = __getOwnPropDesc(from, key)) || desc.enumerable });
  }
  return to;
};
var __reExport = (target, mod, secondTarget) => (__copyProps(target, mod, "default"), secondTarget && __copyProps(secondTarget, mod, "default"));
var __toESM = (mod, isNodeMode, target) => (target = mod != null ? __create(__getProtoOf(mod)) : {}, __copyProps(
  // If the importer is in node compatibility mode or this is not an ESM
  // file that has been converted to a CommonJS file using a Babel-
  // compatible transform (i.e. "__esModule" has not been set), then set
  // "default" to the CommonJS "module.exports" for node compatibility.
  isNodeMode || !mod || !mod.__esModule ? __defProp(target, "default", { value: mod, enumerable: true }) : target,
  mod
));

// require:commander
var require_commander = __commonJS({
  "require:commander"(exports, module) {
    module.exports = __require("./vendor/commander.cjs");
  }
});

// library:commander
var commander_exports = {};
__export(commander_exports, {
  default: () => import_commander.default
});
var import_commander;
var init_commander = __esm({
  "library:commander"() {
    __reExport(commander_exports, __toESM(require_commander()));
    import_commander = __toESM(require_commander());
  }
});

// package.json
var version;
var init_package = __esm({
  "package.json"() {
    version = "0.1.0";
  }
});

// src/render/terminal.ts
import { stripVTControlCharacters } from "node:util";
function inert(text5) {
  return stripVTControlCharacters(text5).replace(/\r\n?|[\u0085\u2028\u2029]/g, "\n").replace(/[^\P{Cc}\n\t]/gu, "").replace(/^(\s*):(?=:)/gm, "$1: ").replaceAll("##[", "## [");
}
function oneLine(text5, longest = 200) {
  const line = inert(text5.slice(0, longest * 4)).replace(/\s+/g, " ").trim();
  return line.length > longest ? `${line.slice(0, longest - 1)}\u2026` : line;
}
var init_terminal = __esm({
  "src/render/terminal.ts"() {
    "use strict";
  }
});

// src/system/errors.ts
function messageOf(error2) {
  return error2 instanceof Error ? error2.message : String(error2);
}
var init_errors = __esm({
  "src/system/errors.ts"() {
    "use strict";
  }
});

// src/settings/outcome-names.ts
var OUTCOMES;
var init_outcome_names = __esm({
  "src/settings/outcome-names.ts"() {
    "use strict";
    OUTCOMES = [
      "passed",
      "stranded-passing",
      "needs-review",
      "unverified",
      "failed",
      "stranded-failing",
      "no-changes",
      "worker-failed",
      "error",
      "skipped"
    ];
  }
});

// src/verdict/outcomes.ts
function isAllowedNoChange(verdict) {
  return verdict.outcome === "no-changes" && verdict.reasons.some(({ code: code2 }) => code2 === "no-changes-allowed");
}
function exitCodeOf(verdict) {
  const code2 = isAllowedNoChange(verdict) ? 0 : EXIT_CODES[verdict.outcome];
  return code2 === 0 && verdict.delivery?.problems.length ? EXIT_CODES.error : code2;
}
var EXIT_CODES;
var init_outcomes = __esm({
  "src/verdict/outcomes.ts"() {
    "use strict";
    init_outcome_names();
    EXIT_CODES = {
      passed: 0,
      "stranded-passing": 10,
      "needs-review": 12,
      unverified: 13,
      failed: 1,
      "stranded-failing": 11,
      "no-changes": 14,
      "worker-failed": 15,
      error: 2,
      skipped: 0
    };
  }
});

// src/verdict/reasons.ts
function shortened(text5, longest) {
  if (text5.length <= longest) return text5;
  const space = text5.lastIndexOf(" ", longest - 1);
  return `${text5.slice(0, space > longest / 2 ? space : longest - 1)}\u2026`;
}
function listed(items, most = 5) {
  const shown = items.slice(0, most).map((item) => shortened(item, 200));
  return shown.join(", ") + (items.length > most ? ` and ${items.length - most} more` : "");
}
var WEIGHTS, Refusal, hasReason, counted;
var init_reasons = __esm({
  "src/verdict/reasons.ts"() {
    "use strict";
    WEIGHTS = {
      "pr-open": "skipped",
      "pr-declined": "skipped",
      "pr-closed": "skipped",
      "quota-exhausted": "skipped",
      "budget-exhausted": "skipped",
      "not-requested": "skipped",
      "nothing-to-do": "skipped",
      "ci-fix-limit": "skipped",
      "invalid-settings": "error",
      "actor-not-allowed": "error",
      "pr-from-fork": "error",
      "already-running": "error",
      "sandbox-dead": "error",
      "check-not-found": "error",
      "launch-failed": "error",
      interrupted: "error",
      "artifact-rejected": "error",
      internal: "error",
      "checks-failed": "failed",
      /** On the base it stops the run, and so is an error. */
      "setup-failed": "failed",
      "expected-file-missing": "failed",
      "out-of-scope": "failed",
      "secret-in-patch": "failed",
      "conflicts-remain": "failed",
      "hidden-checks-failed": "failed",
      "no-checks": "unverified",
      "no-tests-ran": "unverified",
      "base-red-unreadable": "unverified",
      "must-pass-unseen": "unverified",
      "checks-blind": "unverified",
      "environment-changed": "unverified",
      "test-report-unreadable": "unverified",
      cancelled: "unverified",
      "tests-removed": "needs-review",
      "tests-edited": "needs-review",
      "tests-weakened": "needs-review",
      "gate-edited": "needs-review",
      "errors-silenced": "needs-review",
      "nothing-fixed": "needs-review",
      "protected-path": "needs-review",
      "claimed-file-missing": "needs-review",
      "patch-incomplete": "needs-review",
      "worker-incomplete": "needs-review",
      "earlier-doubt": "needs-review",
      "worker-died": "note",
      "worker-timed-out": "note",
      "worker-quota": "note",
      "worker-unauthorized": "note",
      "worker-over-budget": "note",
      "worker-blocked": "note",
      "commit-blocked": "note",
      "no-commands": "note",
      "no-changes-allowed": "note",
      "preexisting-failures": "note",
      flaky: "note",
      "new-tests-not-run": "note",
      "claim-contradicted": "note",
      "report-unreadable": "note",
      "checks-changed-files": "note",
      "checkout-modified": "note",
      "sandbox-inconclusive": "note",
      "network-restricted": "note",
      "install-left-behind": "note",
      "hidden-checks-exposed": "note",
      "started-afresh": "note",
      "todo-added": "note",
      "completion-unknown": "note"
    };
    Refusal = class extends Error {
      reasons;
      constructor(code2, ...messages) {
        super(messages.join(" "));
        this.reasons = messages.map((message) => ({ code: code2, message }));
      }
    };
    hasReason = ({ reasons }, ...codes) => reasons.some(({ code: code2 }) => codes.includes(code2));
    counted = (count4, noun) => `${count4} ${noun}${count4 === 1 ? "" : "s"}`;
  }
});

// src/cli/console.ts
import { styleText } from "node:util";
function paint(style, text5, stream = process.stderr) {
  const coloured = stream.isTTY && !process.env.NO_COLOR && process.env.TERM !== "dumb";
  return coloured ? styleText(style, text5, { validateStream: false }) : text5;
}
function say(text5) {
  process.stderr.write(`${text5}
`);
}
function printJson(value) {
  process.stdout.write(`${JSON.stringify(value, null, 2).replaceAll("##[", "#\\u0023[")}
`);
}
function cancelSignal() {
  const controller = new AbortController();
  for (const name of ["SIGINT", "SIGTERM", "SIGHUP"]) {
    process.on(name, () => {
      if (!controller.signal.aborted) say("Stopping, and saving the work so far.");
      controller.abort();
    });
  }
  return controller.signal;
}
var LABEL_WIDTH, consoleProgress;
var init_console = __esm({
  "src/cli/console.ts"() {
    "use strict";
    init_terminal();
    LABEL_WIDTH = 9;
    consoleProgress = {
      step: (name, detail = "") => say(`${paint("cyan", name.padEnd(LABEL_WIDTH))} ${inert(detail)}`.trimEnd()),
      info: (text5) => say(`${" ".repeat(LABEL_WIDTH)} ${paint("dim", inert(text5))}`),
      warn: (text5) => say(`${paint("yellow", "warning".padEnd(LABEL_WIDTH))} ${inert(text5)}`)
    };
  }
});

// require:ms
var require_ms = __commonJS({
  "require:ms"(exports, module) {
    module.exports = __require("./vendor/ms.cjs");
  }
});

// library:ms
var ms_exports = {};
__export(ms_exports, {
  default: () => import_ms.default
});
var import_ms;
var init_ms = __esm({
  "library:ms"() {
    __reExport(ms_exports, __toESM(require_ms()));
    import_ms = __toESM(require_ms());
  }
});

// src/settings/command-lines.ts
import { spawnSync } from "node:child_process";
function commandLines(text5) {
  const commands3 = [];
  for (const line of text5.split("\n").map((raw) => raw.trim())) {
    const last = commands3.at(-1) ?? "";
    if (continues(last)) commands3[commands3.length - 1] = `${last.slice(0, -1)} ${line}`.trim();
    else commands3.push(line);
  }
  return commands3.filter((line) => line && !line.startsWith("#"));
}
function isIncomplete(line) {
  if (PLAIN.test(line) && !KEYWORD.test(line)) return false;
  const { stderr } = spawnSync("bash", ["--norc", "-n", "-c", "--", line], {
    env: { PATH: process.env.PATH },
    stdio: ["ignore", "ignore", "pipe"]
  });
  return /syntax error|unexpected|here-document/.test(String(stderr));
}
function onlyChangesShell(line) {
  const code2 = codeOf(line);
  if (/:\?/.test(line) || /\$\(|`/.test(line) && /(^|[;&|]\s*)\w+=/.test(code2)) return false;
  const commands3 = code2.replace(/\$\([^()]*\)/g, "q").split(/&&|\|\||;/).map((command) => command.trim());
  const changes = (command) => CHANGES_SHELL.test(command) && !/[|&]/.test(command.replaceAll(">&", ""));
  return commands3.some(changes) && commands3.every((command) => changes(command) || /^(exit( \d+)?)?$/.test(command));
}
function checkProblem(line) {
  if (isIncomplete(line)) {
    return "is not a whole command, and each line runs on its own. Write it on one line (if a; then b; fi), end its lines with \\, or move it to a script";
  }
  if (onlyChangesShell(line)) {
    const setting = /^(cd|pushd) /.test(line) ? "working-directory" : "verify-env";
    return `only changes its own shell, and each line runs in a new one. Join it to its check (${line} && ...), or use ${setting}`;
  }
  if (/[^&]&$/.test(codeOf(line).trim())) {
    return "ends in the background, so it cannot fail and is stopped at once. Start a server in setup";
  }
  return null;
}
var QUOTED, codeOf, continues, PLAIN, KEYWORD, CHANGES_SHELL;
var init_command_lines = __esm({
  "src/settings/command-lines.ts"() {
    "use strict";
    QUOTED = /\\.|'[^']*'|"(?:\\.|[^"\\])*"/g;
    codeOf = (line) => line.replace(QUOTED, (quoted) => /^.[\w$./~-]+.$/.test(quoted) ? quoted.slice(1, -1) : "q").replace(/(^|\s)#.*/, "");
    continues = (line) => line.endsWith("\\") && codeOf(line).endsWith("\\");
    PLAIN = /^[\w ./=:@,+*-]*$/;
    KEYWORD = /^(if|then|elif|else|fi|for|select|while|until|do|done|case|esac|in|function|coproc)( |$)/;
    CHANGES_SHELL = /^((cd|pushd|popd|export|unset|set|shopt|alias|umask|ulimit|declare|readonly|trap)( |$)|(source|\.) \S*(activate|\.env(\.\w+)?|\.\w*rc|profile|nvm\.sh|\/env)$|(nvm use|(conda|mamba|micromamba) activate)( |$)|(\w+\+?=\S*( |$))+$)/;
  }
});

// src/settings/kinds.ts
var kinds_exports = {};
__export(kinds_exports, {
  anyDuration: () => anyDuration,
  boolean: () => boolean,
  branchName: () => branchName,
  checks: () => checks,
  commands: () => commands,
  duration: () => duration,
  folder: () => folder,
  globs: () => globs,
  integer: () => integer,
  lines: () => lines,
  matching: () => matching,
  oneOf: () => oneOf,
  regularExpression: () => regularExpression,
  someOf: () => someOf,
  text: () => text,
  variables: () => variables,
  words: () => words
});
function refuse(message) {
  throw new Error(message);
}
var LONGEST_TIMER_MS, linesOf, wordsOf, text, lines, words, commands, checks, insideRepository, globs, folder, variables, boolean, integer, anyDuration, duration, oneOf, someOf, matching, regularExpression, branchName;
var init_kinds = __esm({
  "src/settings/kinds.ts"() {
    "use strict";
    init_ms();
    init_command_lines();
    LONGEST_TIMER_MS = 2 ** 31 - 1;
    linesOf = (text5) => text5.split("\n").map((line) => line.trim()).filter(Boolean);
    wordsOf = (text5) => linesOf(text5.replace(/\{[^{}\n]*\}|,/g, (m) => m === "," ? "\n" : m));
    text = { shape: "text", read: (value) => value };
    lines = { shape: "list", read: linesOf };
    words = { shape: "list", read: wordsOf };
    commands = { shape: "list", read: commandLines };
    checks = {
      shape: "list",
      read: (value) => commandLines(value).map((line) => {
        const problem = checkProblem(line);
        return problem ? refuse(`"${line}" ${problem}`) : line;
      })
    };
    insideRepository = (path87) => /^!?\/|(^|\/)\.\.(\/|$)/.test(path87) ? refuse(`"${path87}" is not relative to the repository's root. Write it without a leading / or any ..`) : path87;
    globs = { shape: "list", read: (value) => wordsOf(value).map(insideRepository) };
    folder = {
      shape: "text",
      read: (value) => insideRepository(value).replace(/^(\.\/)+|\/+$/g, "") || "."
    };
    variables = {
      shape: "list",
      read: (value) => commands.read(value).map(
        (line, index) => /^[A-Za-z_]\w*(=|$)/.test(line) ? line : refuse(`line ${index + 1} must be NAME=value, or a bare NAME`)
      )
    };
    boolean = {
      shape: "boolean",
      read: (value) => /^(true|false)$/i.test(value) ? /true/i.test(value) : refuse(`"${value}" must be true or false`)
    };
    integer = (least, most = Number.MAX_SAFE_INTEGER) => ({
      shape: "integer",
      read: (value) => {
        const range = most === Number.MAX_SAFE_INTEGER ? `of at least ${least}` : `from ${least} to ${most}`;
        const number3 = /^\d[\d_]*$/.test(value) ? Number(value.replaceAll("_", "")) : Number.NaN;
        return number3 >= least && number3 <= most ? number3 : refuse(`"${value}" must be a whole number ${range}`);
      }
    });
    anyDuration = {
      shape: "duration",
      read: (value) => {
        const length = /^.{0,50}[a-z]$/i.test(value) ? (0, import_ms.default)(value) : 0;
        return length > 0 ? length : refuse(`"${value}" must be a length of time with its unit, such as 90s, 30m or 2h`);
      }
    };
    duration = {
      shape: "duration",
      read: (value) => anyDuration.read(value) <= LONGEST_TIMER_MS ? anyDuration.read(value) : refuse(`"${value}" must be at most 24d`)
    };
    oneOf = (choices) => ({
      shape: "text",
      choices,
      read: (value) => choices.find((choice) => choice === value.toLowerCase()) ?? refuse(`"${value}" must be one of ${choices.join(", ")}`)
    });
    someOf = (choices) => ({
      shape: "list",
      choices,
      read: (value) => value.toLowerCase() === "none" ? [] : wordsOf(value).map(oneOf(choices).read)
    });
    matching = (pattern, expected) => ({
      shape: "text",
      read: (value) => pattern.test(value) ? value : refuse(`"${value}" must be ${expected}`)
    });
    regularExpression = {
      shape: "text",
      read: (value) => {
        try {
          RegExp(value);
          return value;
        } catch {
          return refuse(`"${value}" is not a regular expression. Put \\ before each of ()[]*+? that is meant literally`);
        }
      }
    };
    branchName = matching(
      /^(?![-/.])(?!.*(\.\.|\/\/|\/\.|@\{|\.lock(\/|$)|[./]$))[^\s~^:?*[\\\p{Cc}]{1,240}$/u,
      "a name that git accepts for a branch, such as codex/fix-login"
    );
  }
});

// src/settings/table.ts
var text2, lines2, words2, commands2, globs2, variables2, boolean2, integer2, duration2, oneOf2, someOf2, matching2, TABLE, DEFINITIONS;
var init_table = __esm({
  "src/settings/table.ts"() {
    "use strict";
    init_kinds();
    init_outcome_names();
    ({ text: text2, lines: lines2, words: words2, commands: commands2, globs: globs2, variables: variables2, boolean: boolean2, integer: integer2, duration: duration2, oneOf: oneOf2, someOf: someOf2, matching: matching2 } = kinds_exports);
    TABLE = {
      prompt: { group: "task", kind: text2, description: "The task, in words." },
      promptFile: {
        group: "task",
        kind: text2,
        description: "A file that holds the task. A relative path starts at the repository's root."
      },
      taskId: {
        group: "task",
        kind: matching2(
          /^(?!.*(\.\.|\.lock$|\.$))\w[\w.-]{0,99}$/,
          "up to 100 letters, digits, dots, dashes or underscores"
        ),
        description: "A stable name for the branch, comment and artifact. By default it comes from the prompt and who asked."
      },
      base: {
        group: "task",
        kind: matching2(/^[^-\s]\S*$/, "a branch, tag or commit"),
        description: "The branch, tag or commit to start from, pinned at the start. By default, the checked-out commit."
      },
      workingDirectory: {
        group: "task",
        kind: folder,
        default: ".",
        description: "Where the worker, setup and checks run, inside each tree."
      },
      scope: { group: "task", kind: globs2, description: "Globs that the patch may touch. By default, everything." },
      protectedPaths: {
        group: "task",
        kind: globs2,
        default: ".github/workflows/, .github/actions/, **/action.{yml,yaml}, **/CODEOWNERS, **/AGENTS{,.override}.md, **/.codex/",
        description: "Globs whose change asks for review."
      },
      excludePaths: {
        group: "task",
        kind: globs2,
        description: "Globs of tooling litter, left out of the patch and listed in the verdict."
      },
      expectFiles: {
        group: "task",
        kind: globs2,
        description: "Globs that must each match a non-empty file that the worker added or changed."
      },
      expectText: {
        group: "task",
        kind: regularExpression,
        description: "A regular expression that every expected file must hold."
      },
      allowNoChanges: { group: "task", kind: boolean2, default: "false", description: "An empty patch is a good answer." },
      install: {
        group: "checks",
        kind: commands2,
        description: "Commands that install dependencies, such as `npm ci`. They run before `setup`, and their result is reused while `install-inputs` stay the same."
      },
      installInputs: {
        group: "checks",
        kind: globs2,
        description: "Globs of the files that `install` depends on. By default the usual manifests, lockfiles and their configuration."
      },
      setup: {
        group: "checks",
        kind: commands2,
        description: "Commands that make a fresh tree usable, such as a build. One a line, run in every tree."
      },
      setupOnce: {
        group: "checks",
        kind: commands2,
        description: "Commands run once a job, before anything else, such as starting a database."
      },
      verify: {
        group: "checks",
        kind: commands2,
        description: "The checks: one command a line, each run on its own under `bash -eo pipefail`."
      },
      baseline: {
        group: "checks",
        kind: oneOf2(["before", "on-failure", "never"]),
        default: "before",
        description: "When the checks run on the base: before the worker, only after a failure, or never."
      },
      testReport: {
        group: "checks",
        kind: globs2,
        description: "Globs of JUnit XML files that the checks write. Without it, their output is read."
      },
      mustPass: {
        group: "checks",
        kind: lines2,
        description: "Patterns of test ids that must be green. `*` matches anything."
      },
      knownFailures: {
        group: "checks",
        kind: lines2,
        description: "Patterns of test ids that may stay red if they are red on the base."
      },
      allowTestEdits: {
        group: "checks",
        kind: globs2,
        description: "Globs of existing tests that the task may change or remove."
      },
      verifySandbox: {
        group: "checks",
        kind: boolean2,
        default: "false",
        description: "Run the checks and their setup inside Codex's sandbox, with the network on."
      },
      flakyRetries: {
        group: "checks",
        kind: integer2(0, 20),
        default: "1",
        description: "Re-runs of a check that shows a new failure."
      },
      maxParallelChecks: {
        group: "checks",
        kind: integer2(1, 256),
        default: "1",
        description: "Tasks or candidates whose checks may run at one time on one machine. Workers still overlap."
      },
      verifyTimeout: {
        group: "checks",
        kind: duration2,
        default: "20m",
        description: "The time limit of each setup or check command."
      },
      openaiApiKey: {
        group: "worker",
        kind: text2,
        secret: true,
        description: "The model's key. The CLI reads `OPENAI_API_KEY`, and without one uses your Codex login."
      },
      responsesApiEndpoint: {
        group: "worker",
        kind: matching2(/^https?:\/\/[^\s/?]+[^\s?]*\/responses(\?\S*)?$/, "a full URL ending in /responses"),
        description: "Another Responses API: a full URL ending in `/responses`."
      },
      model: { group: "worker", kind: text2, description: "The model. By default, Codex's own." },
      effort: { group: "worker", kind: text2, description: "The reasoning effort, such as `low` or `high`." },
      sandbox: {
        group: "worker",
        kind: oneOf2(["workspace-write", "read-only", "danger-full-access"]),
        default: "workspace-write",
        description: "Codex's sandbox mode."
      },
      network: {
        group: "worker",
        kind: oneOf2(["local", "none", "full"]),
        default: "local",
        description: "The network inside the worker's sandbox. `local` has loopback and reaches nothing outside. `none` also breaks loopback and Node's child processes."
      },
      allowDomains: {
        group: "worker",
        kind: words2,
        description: "Hosts that a `local` worker may also reach, such as a package registry."
      },
      dropSudo: {
        group: "worker",
        kind: boolean2,
        default: "false",
        description: "On a GitHub-hosted runner, take `sudo` from the runner's user before the worker starts, for the rest of the job."
      },
      writablePaths: { group: "worker", kind: words2, description: "More folders that the worker may write to." },
      attempts: {
        group: "worker",
        kind: integer2(1, 20),
        default: "1",
        description: "Worker turns. Each further one resumes the thread with what went wrong."
      },
      timeout: { group: "worker", kind: duration2, default: "45m", description: "The worker's time over all its turns." },
      idleTimeout: { group: "worker", kind: duration2, default: "10m", description: "How long the worker may stay silent." },
      maxTokens: {
        group: "worker",
        kind: integer2(1),
        description: "Stops the worker, even mid-turn, once its input and output tokens reach this number."
      },
      codexVersion: {
        group: "worker",
        kind: matching2(/^\w[\w.+-]*$/, "a version or tag of @openai/codex, such as 0.177.3"),
        description: "The Codex to install from npm. By default the `codex` on PATH, else the pinned version."
      },
      codexArgs: {
        group: "worker",
        kind: lines2,
        description: "More arguments for `codex exec`, as a JSON array or as shell words."
      },
      codexHome: {
        group: "worker",
        kind: text2,
        description: "A `CODEX_HOME` to use. By default a fresh one, or yours when Codex runs on your login."
      },
      workerCommand: {
        group: "worker",
        kind: text2,
        description: "Another agent in place of Codex: a shell command, unsandboxed, with the brief on stdin. It may write a report to `$VERDICT_REPORT_FILE`."
      },
      env: {
        group: "environment",
        kind: variables2,
        description: "Lines of `NAME=value`, or a bare `NAME` to let a withheld variable through, for every command."
      },
      setupEnv: { group: "environment", kind: variables2, description: "Like `env`, for setup only." },
      verifyEnv: { group: "environment", kind: variables2, description: "Like `env`, for checks only." },
      setupSecrets: {
        group: "environment",
        kind: variables2,
        secret: true,
        description: "Like `setup-env`, and every value is redacted."
      },
      verifySecrets: {
        group: "environment",
        kind: variables2,
        secret: true,
        description: "Like `verify-env`, and every value is redacted."
      },
      allowUsers: {
        group: "access",
        kind: words2,
        description: "Users who may start a run without write access. `*` is everyone."
      },
      triggerLabel: {
        group: "access",
        kind: text2,
        default: "codex",
        description: "Labelling an issue with it hands the issue over."
      },
      allowBots: {
        group: "access",
        kind: boolean2,
        default: "false",
        description: "Let GitHub's own `github-actions[bot]` start a run."
      },
      allowBotUsers: { group: "access", kind: words2, description: "Other bots that may start a run, by name." },
      publish: {
        group: "delivery",
        kind: oneOf2(["auto", "pr", "comment", "push", "none"]),
        default: "auto",
        description: "How the result is delivered. `auto` opens a pull request; on a pull request it comments and stacks one on it. `push` commits to that pull request's branch. The CLI's default is `none`."
      },
      publishOn: {
        group: "delivery",
        kind: someOf2(OUTCOMES),
        default: "passed, stranded-passing, needs-review, unverified",
        description: "Outcomes whose patch is pushed. Only `passed` gives a ready pull request; the others give a draft."
      },
      token: {
        group: "delivery",
        kind: text2,
        secret: true,
        description: "The GitHub token. The action's default is the job's; the CLI reads `GITHUB_TOKEN`."
      },
      appId: { group: "delivery", kind: text2, description: "A GitHub App from which to mint the publishing token." },
      appPrivateKey: { group: "delivery", kind: text2, secret: true, description: "That App's private key." },
      branch: {
        group: "delivery",
        kind: branchName,
        description: "The pull request's branch. By default `codex-verdict/<task-id>`."
      },
      title: { group: "delivery", kind: text2, description: "The pull request's title. By default the task's first line." },
      labels: { group: "delivery", kind: words2, description: "Labels for the pull request." },
      reviewers: { group: "delivery", kind: words2, description: "Users, or `org/team` names, asked to review it." },
      assignees: { group: "delivery", kind: words2, description: "Users assigned to it." },
      draft: {
        group: "delivery",
        kind: { ...oneOf2(["false", "true", "always-true"]), shape: "boolean" },
        default: "false",
        description: "`true` opens even passed work as a draft; `always-true` also returns it to draft on each update."
      },
      commitMessage: { group: "delivery", kind: text2, description: "The commit's message. By default the title." },
      signCommits: {
        group: "delivery",
        kind: boolean2,
        default: "false",
        description: "Make the commit through GitHub's API, which signs it for bots and Apps."
      },
      ifPrOpen: {
        group: "delivery",
        kind: oneOf2(["update", "skip"]),
        default: "update",
        description: "What to do when the task already has an open pull request. In a batch the default is `skip`."
      },
      commentOn: {
        group: "delivery",
        kind: integer2(1),
        description: "The pull request or issue that gets the summary. By default the event's."
      },
      tasksFile: { group: "batch", kind: text2, description: "The YAML task file of a batch." },
      only: { group: "batch", kind: words2, description: "Run only the tasks with these ids." },
      maxParallel: { group: "batch", kind: integer2(1, 256), default: "4", description: "Tasks that run at one time." },
      maxTotalTokens: {
        group: "batch",
        kind: integer2(1),
        description: "Start no more tasks once the batch has used this many tokens."
      },
      maxOpenPrs: {
        group: "batch",
        kind: integer2(1),
        description: "Start no more tasks once this many of the batch's pull requests are open."
      },
      failOn: {
        group: "action",
        kind: someOf2(OUTCOMES),
        default: "failed, stranded-failing, worker-failed, no-changes, error",
        description: "Outcomes that fail the step, after its outputs and artifact are out. `none` never fails it."
      },
      stage: {
        group: "action",
        kind: oneOf2(["all", "plan", "work", "verify", "publish", "report", "judge"]),
        default: "all",
        description: "The part to run. `judge` takes the checkout's changes as the work."
      },
      checkoutPath: {
        group: "action",
        kind: text2,
        description: "The `path` that was given to actions/checkout, if any."
      },
      needs: {
        group: "action",
        kind: text2,
        description: "For a stage in a job of its own: `toJSON(needs)` as an expression, through which it finds the `handover` of the jobs named `plan`, `work` and `verify`."
      }
    };
    DEFINITIONS = Object.entries(TABLE).map(([key, definition]) => ({
      ...definition,
      key,
      name: key.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)
    }));
  }
});

// src/cli/flags.ts
function optionOf({ name, kind, description, group, default: fallback }) {
  const usual = name === "publish" ? void 0 : fallback;
  const notes = [
    kind.shape === "text" && kind.choices?.join("|"),
    kind.shape === "list" && "repeatable",
    usual && `default: ${usual}`
  ];
  const note = notes.filter(Boolean).join("; ");
  const option = new commander_exports.Option(`--${name} ${PLACEHOLDERS[kind.shape]}`, note ? `${description} (${note})` : description);
  option.helpGroup(`${group[0]?.toUpperCase()}${group.slice(1)} settings:`);
  return kind.shape === "list" ? option.argParser((item, items = []) => [...items, item]) : option;
}
function addSettingFlags(command, groups) {
  for (const definition of DEFINITIONS.filter(({ group }) => group !== "action")) {
    command.addOption(optionOf(definition).hideHelp(!groups.includes(definition.group)));
  }
  return command;
}
function addPlaceFlags(command, out2 = "The run folder. By default a new one in the state folder.") {
  return command.option("--repo <dir>", "The git checkout. By default the current folder.").option("--out <dir>", out2).option("--json", "Print the result as JSON on stdout.");
}
function completeSwitches(argv) {
  const switches = new Set(DEFINITIONS.filter(({ kind }) => kind.shape === "boolean").map(({ name }) => `--${name}`));
  const takesValue = new Set(DEFINITIONS.map(({ name }) => `--${name}`).filter((flag) => !switches.has(flag)));
  return argv.map((word, index) => {
    const bare = switches.has(word) && !/^(true|false|always-true)$/i.test(argv[index + 1] ?? "");
    return bare && !takesValue.has(argv[index - 1] ?? "") ? `${word}=true` : word;
  });
}
function danglingFlag(argv) {
  const [previous, last] = argv.slice(-2).map((word) => DEFINITIONS.find(({ name }) => word === `--${name}`));
  return ["run", "judge"].includes(argv[2] ?? "") && last && last.kind.shape !== "boolean" && !previous ? argv.at(-1) : void 0;
}
function layersOf(options, env) {
  const flags = Object.fromEntries(DEFINITIONS.map(({ name, key }) => [name, options[key]]));
  return [{ publish: "none", "openai-api-key": env.OPENAI_API_KEY, token: env.GITHUB_TOKEN }, flags];
}
var CHECK_GROUPS, TASK_GROUPS, PLACEHOLDERS;
var init_flags = __esm({
  "src/cli/flags.ts"() {
    "use strict";
    init_commander();
    init_table();
    CHECK_GROUPS = ["task", "checks", "environment", "delivery"];
    TASK_GROUPS = [...CHECK_GROUPS, "worker"];
    PLACEHOLDERS = { text: "<text>", list: "<item>", boolean: "[true|false]", integer: "<n>", duration: "<time>" };
  }
});

// src/github/forge.ts
function defaultApiUrl(serverUrl) {
  const hostedByGitHub = /^https:\/\/(github\.com|[^/]+\.ghe\.com)$/.test(serverUrl);
  return hostedByGitHub ? serverUrl.replace("//", "//api.") : `${serverUrl}/api/v3`;
}
function forgeAccess(env, settings) {
  const token = settings.token || env.GITHUB_TOKEN || "";
  const [, owner, repo] = /^([\w.-]+)\/([\w.-]+)$/.exec(env.GITHUB_REPOSITORY ?? "") ?? [];
  if (!owner || !repo || !(token || settings.appId)) return null;
  const serverUrl = withoutSlash(env.GITHUB_SERVER_URL || "https://github.com");
  const apiUrl = withoutSlash(env.GITHUB_API_URL || defaultApiUrl(serverUrl));
  const runId = env.GITHUB_RUN_ID || null;
  const runAttempt = Number(env.GITHUB_RUN_ATTEMPT) || null;
  const attemptPath = runAttempt && runAttempt > 1 ? `/attempts/${runAttempt}` : "";
  const runUrl = runId && `${serverUrl}/${owner}/${repo}/actions/runs/${runId}${attemptPath}`;
  return { serverUrl, apiUrl, owner, repo, token, runUrl, runId, runAttempt };
}
function compareUrl(access, base, head) {
  const inUrl = (branch) => branch.split("/").map(encodeURIComponent).join("/");
  return `${repositoryUrl(access)}/compare/${inUrl(base)}...${inUrl(head)}?expand=1`;
}
var NO_FORGE, withoutSlash, repositoryUrl, remoteOf, repoOf, isGitea;
var init_forge = __esm({
  "src/github/forge.ts"() {
    "use strict";
    NO_FORGE = "There is nowhere to publish. Set GITHUB_TOKEN and GITHUB_REPOSITORY (owner/name), or publish: none.";
    withoutSlash = (url) => url.replace(/\/+$/, "");
    repositoryUrl = ({ serverUrl, owner, repo }) => `${serverUrl}/${owner}/${repo}`;
    remoteOf = (access) => ({ url: repositoryUrl(access), token: access.token });
    repoOf = ({ owner, repo }) => ({ owner, repo });
    isGitea = ({ apiUrl }) => apiUrl.endsWith("/api/v1");
  }
});

// node_modules/zod/v4/core/util.js
var util_exports = {};
__export(util_exports, {
  BIGINT_FORMAT_RANGES: () => BIGINT_FORMAT_RANGES,
  CONSTANT_CATCH: () => CONSTANT_CATCH,
  Class: () => Class,
  NUMBER_FORMAT_RANGES: () => NUMBER_FORMAT_RANGES,
  aborted: () => aborted,
  allowsEval: () => allowsEval,
  assert: () => assert,
  assertEqual: () => assertEqual,
  assertIs: () => assertIs,
  assertNever: () => assertNever,
  assertNotEqual: () => assertNotEqual,
  assignProp: () => assignProp,
  attachSchema: () => attachSchema,
  base64ToUint8Array: () => base64ToUint8Array,
  base64urlToUint8Array: () => base64urlToUint8Array,
  cached: () => cached,
  captureStackTrace: () => captureStackTrace,
  cleanEnum: () => cleanEnum,
  cleanRegex: () => cleanRegex,
  clone: () => clone,
  cloneDef: () => cloneDef,
  codePointLength: () => codePointLength,
  constantCatch: () => constantCatch,
  createTransparentProxy: () => createTransparentProxy,
  defineLazy: () => defineLazy,
  defineLazyInternal: () => defineLazyInternal,
  derived: () => derived,
  esc: () => esc,
  escapeRegex: () => escapeRegex,
  explicitlyAborted: () => explicitlyAborted,
  extend: () => extend,
  finalizeIssue: () => finalizeIssue,
  floatSafeRemainder: () => floatSafeRemainder,
  getElementAtPath: () => getElementAtPath,
  getEnumValues: () => getEnumValues,
  getLengthableOrigin: () => getLengthableOrigin,
  getParsedType: () => getParsedType,
  getSizableOrigin: () => getSizableOrigin,
  hexToUint8Array: () => hexToUint8Array,
  hide: () => hide,
  installLazyProp: () => installLazyProp,
  isObject: () => isObject,
  isPlainObject: () => isPlainObject,
  issue: () => issue,
  joinValues: () => joinValues,
  jsonStringifyReplacer: () => jsonStringifyReplacer,
  members: () => members,
  merge: () => merge,
  mergeDefs: () => mergeDefs,
  normalizeParams: () => normalizeParams,
  nullish: () => nullish,
  numKeys: () => numKeys,
  objectClone: () => objectClone,
  omit: () => omit,
  optionalKeys: () => optionalKeys,
  own: () => own,
  parsedType: () => parsedType,
  partial: () => partial,
  pick: () => pick,
  prefixIssues: () => prefixIssues,
  primitiveTypes: () => primitiveTypes,
  promiseAllObject: () => promiseAllObject,
  propertyKeyTypes: () => propertyKeyTypes,
  randomString: () => randomString,
  rawShape: () => rawShape,
  required: () => required,
  safeExtend: () => safeExtend,
  shallowClone: () => shallowClone,
  sizeCaps: () => sizeCaps,
  slugify: () => slugify,
  stringifyPrimitive: () => stringifyPrimitive,
  toZod: () => toZod,
  uint8ArrayToBase64: () => uint8ArrayToBase64,
  uint8ArrayToBase64url: () => uint8ArrayToBase64url,
  uint8ArrayToHex: () => uint8ArrayToHex,
  unwrapMessage: () => unwrapMessage
});
function assertEqual(val) {
  return val;
}
function assertNotEqual(val) {
  return val;
}
function toZod() {
  return (schema) => schema;
}
function assertIs(_arg) {
}
function assertNever(_x) {
  throw new Error("Unexpected value in exhaustive check");
}
function assert(_) {
}
function getEnumValues(entries) {
  const numericValues = Object.values(entries).filter((v) => typeof v === "number");
  const values = Object.entries(entries).filter(([k, _]) => numericValues.indexOf(+k) === -1).map(([_, v]) => v);
  return values;
}
function joinValues(array2, separator = "|") {
  return array2.map((val) => stringifyPrimitive(val)).join(separator);
}
function jsonStringifyReplacer(_, value) {
  if (typeof value === "bigint")
    return value.toString();
  return value;
}
function cached(getter) {
  return new Cached(getter);
}
function nullish(input) {
  return input === null || input === void 0;
}
function cleanRegex(source) {
  const start = source.startsWith("^") ? 1 : 0;
  const end = source.endsWith("$") ? source.length - 1 : source.length;
  return source.slice(start, end);
}
function floatSafeRemainder(val, step) {
  const ratio = val / step;
  const roundedRatio = Math.round(ratio);
  const tolerance = 4 * Number.EPSILON * Math.max(Math.abs(ratio), 1);
  if (Math.abs(ratio - roundedRatio) < tolerance)
    return 0;
  return ratio - roundedRatio;
}
function defineLazy(object2, key, getter) {
  let value = void 0;
  Object.defineProperty(object2, key, {
    get() {
      if (value === EVALUATING) {
        return void 0;
      }
      if (value === void 0) {
        value = EVALUATING;
        value = getter();
      }
      return value;
    },
    set(v) {
      Object.defineProperty(object2, key, {
        value: v
        // configurable: true,
      });
    },
    configurable: true
  });
}
function objectClone(obj) {
  return Object.create(Object.getPrototypeOf(obj), Object.getOwnPropertyDescriptors(obj));
}
function assignProp(target, prop, value) {
  Object.defineProperty(target, prop, {
    value,
    writable: true,
    enumerable: true,
    configurable: true
  });
}
function rawShape(def) {
  const desc = Object.getOwnPropertyDescriptor(def, "shape");
  return desc?.get ? desc.get.raw : desc?.value;
}
function sourceShape(schema) {
  return rawShape(schema._zod.def) ?? schema._zod.def.shape;
}
function deferProp(target, key, getter) {
  Object.defineProperty(target, key, {
    get() {
      const value = getter();
      assignProp(this, key, value);
      return value;
    },
    enumerable: true,
    configurable: true
  });
}
function putProp(target, key, value) {
  if (key in target)
    assignProp(target, key, value);
  else
    target[key] = value;
}
function mirrorShape(target, source, keys, wrap) {
  const raw = sourceShape(source);
  for (const key of keys) {
    const desc = Object.getOwnPropertyDescriptor(raw, key);
    if (!desc.enumerable)
      continue;
    if (desc.get) {
      deferProp(target, key, () => {
        const value = source._zod.def.shape[key];
        return wrap ? wrap(value, key) : value;
      });
    } else
      putProp(target, key, wrap ? wrap(desc.value, key) : desc.value);
  }
}
function mirrorProps(target, source) {
  for (const key of Reflect.ownKeys(source)) {
    const desc = Object.getOwnPropertyDescriptor(source, key);
    if (!desc.enumerable)
      continue;
    if (desc.get)
      deferProp(target, key, () => source[key]);
    else
      putProp(target, key, desc.value);
  }
}
function mergeDefs(...defs) {
  const mergedDescriptors = {};
  for (const def of defs) {
    const descriptors = Object.getOwnPropertyDescriptors(def);
    Object.assign(mergedDescriptors, descriptors);
  }
  return Object.defineProperties({}, mergedDescriptors);
}
function cloneDef(schema) {
  return mergeDefs(schema._zod.def);
}
function getElementAtPath(obj, path87) {
  if (!path87)
    return obj;
  return path87.reduce((acc, key) => acc?.[key], obj);
}
function promiseAllObject(promisesObj) {
  const keys = Object.keys(promisesObj);
  const promises = keys.map((key) => promisesObj[key]);
  return Promise.all(promises).then((results) => {
    const resolvedObj = {};
    for (let i = 0; i < keys.length; i++) {
      resolvedObj[keys[i]] = results[i];
    }
    return resolvedObj;
  });
}
function randomString(length = 10) {
  const chars = "abcdefghijklmnopqrstuvwxyz";
  let str = "";
  for (let i = 0; i < length; i++) {
    str += chars[Math.floor(Math.random() * chars.length)];
  }
  return str;
}
function esc(str) {
  return JSON.stringify(str);
}
function slugify(input) {
  return input.toLowerCase().trim().replace(/[^\w\s-]/g, "").replace(/[\s_-]+/g, "-").replace(/^-+|-+$/g, "");
}
function isObject(data) {
  return typeof data === "object" && data !== null && !Array.isArray(data);
}
function isPlainObject(o) {
  if (isObject(o) === false)
    return false;
  const ctor = o.constructor;
  if (ctor === void 0)
    return true;
  if (typeof ctor !== "function")
    return true;
  const prot = ctor.prototype;
  if (isObject(prot) === false)
    return false;
  if (Object.prototype.hasOwnProperty.call(prot, "isPrototypeOf") === false) {
    return false;
  }
  return true;
}
function shallowClone(o) {
  if (isPlainObject(o))
    return { ...o };
  if (Array.isArray(o))
    return [...o];
  if (o instanceof Map)
    return new Map(o);
  if (o instanceof Set)
    return new Set(o);
  return o;
}
function numKeys(data) {
  let keyCount = 0;
  for (const key in data) {
    if (Object.prototype.hasOwnProperty.call(data, key)) {
      keyCount++;
    }
  }
  return keyCount;
}
function escapeRegex(str) {
  return str.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");
}
function clone(inst, def, params) {
  const cl = new inst._zod.constr(def ?? inst._zod.def);
  if (!def || params?.parent)
    cl._zod.parent = inst;
  return cl;
}
function normalizeParams(_params) {
  const params = _params;
  if (!params)
    return {};
  if (typeof params === "string")
    return { error: () => params };
  if (params?.message !== void 0) {
    if (params?.error !== void 0)
      throw new Error("Cannot specify both `message` and `error` params");
    params.error = params.message;
  }
  delete params.message;
  if (typeof params.error === "string")
    return { ...params, error: () => params.error };
  return params;
}
function createTransparentProxy(getter) {
  let target;
  return new Proxy({}, {
    get(_, prop, receiver) {
      target ?? (target = getter());
      return Reflect.get(target, prop, receiver);
    },
    set(_, prop, value, receiver) {
      target ?? (target = getter());
      return Reflect.set(target, prop, value, receiver);
    },
    has(_, prop) {
      target ?? (target = getter());
      return Reflect.has(target, prop);
    },
    deleteProperty(_, prop) {
      target ?? (target = getter());
      return Reflect.deleteProperty(target, prop);
    },
    ownKeys(_) {
      target ?? (target = getter());
      return Reflect.ownKeys(target);
    },
    getOwnPropertyDescriptor(_, prop) {
      target ?? (target = getter());
      return Reflect.getOwnPropertyDescriptor(target, prop);
    },
    defineProperty(_, prop, descriptor) {
      target ?? (target = getter());
      return Reflect.defineProperty(target, prop, descriptor);
    }
  });
}
function stringifyPrimitive(value) {
  if (typeof value === "bigint")
    return value.toString() + "n";
  if (typeof value === "string")
    return `"${value}"`;
  return `${value}`;
}
function optionalKeys(shape) {
  return Object.keys(shape).filter((k) => {
    return shape[k]._zod.optin !== void 0 && shape[k]._zod.optout === "optional";
  });
}
function pick(schema, mask) {
  const currDef = schema._zod.def;
  const checks2 = currDef.checks;
  const hasChecks = checks2 && checks2.length > 0;
  if (hasChecks) {
    throw new Error(".pick() cannot be used on object schemas containing refinements");
  }
  const newShape = {};
  mirrorShape(newShape, schema, maskedKeys(schema, mask));
  return clone(schema, mergeDefs(currDef, { shape: newShape, checks: [] }));
}
function maskedKeys(schema, mask) {
  const raw = sourceShape(schema);
  const keys = [];
  for (const key of Reflect.ownKeys(mask)) {
    if (!Object.getOwnPropertyDescriptor(raw, key)?.enumerable) {
      throw new Error(`Unrecognized key: "${String(key)}"`);
    }
    if (mask[key])
      keys.push(key);
  }
  return keys;
}
function omit(schema, mask) {
  const currDef = schema._zod.def;
  const checks2 = currDef.checks;
  const hasChecks = checks2 && checks2.length > 0;
  if (hasChecks) {
    throw new Error(".omit() cannot be used on object schemas containing refinements");
  }
  const omitted = new Set(maskedKeys(schema, mask));
  const newShape = {};
  mirrorShape(newShape, schema, Reflect.ownKeys(sourceShape(schema)).filter((key) => !omitted.has(key)));
  return clone(schema, mergeDefs(currDef, { shape: newShape, checks: [] }));
}
function extend(schema, shape) {
  if (!isPlainObject(shape)) {
    throw new Error("Invalid input to extend: expected a plain object");
  }
  const checks2 = schema._zod.def.checks;
  const hasChecks = checks2 && checks2.length > 0;
  if (hasChecks) {
    const existingShape = sourceShape(schema);
    for (const key of Reflect.ownKeys(shape)) {
      if (Object.getOwnPropertyDescriptor(existingShape, key) !== void 0) {
        throw new Error("Cannot overwrite keys on object schemas containing refinements. Use `.safeExtend()` instead.");
      }
    }
  }
  return clone(schema, mergeDefs(schema._zod.def, { shape: extended(schema, shape) }));
}
function extended(schema, shape) {
  const newShape = {};
  mirrorShape(newShape, schema, Reflect.ownKeys(sourceShape(schema)));
  mirrorProps(newShape, shape);
  return newShape;
}
function safeExtend(schema, shape) {
  if (!isPlainObject(shape)) {
    throw new Error("Invalid input to safeExtend: expected a plain object");
  }
  return clone(schema, mergeDefs(schema._zod.def, { shape: extended(schema, shape) }));
}
function merge(a, b) {
  if (!b?._zod?.def) {
    throw new Error("Invalid input to merge: expected an object schema. To merge a plain shape, use `.extend()`.");
  }
  if (a._zod.def.checks?.length) {
    throw new Error(".merge() cannot be used on object schemas containing refinements. Use .safeExtend() instead.");
  }
  const newShape = {};
  mirrorShape(newShape, a, Reflect.ownKeys(sourceShape(a)));
  mirrorShape(newShape, b, Reflect.ownKeys(sourceShape(b)));
  const def = mergeDefs(a._zod.def, {
    shape: newShape,
    get catchall() {
      return b._zod.def.catchall;
    },
    checks: b._zod.def.checks ?? []
  });
  return clone(a, def);
}
function partial(Class2, schema, mask, name = "partial") {
  const currDef = schema._zod.def;
  const checks2 = currDef.checks;
  const hasChecks = checks2 && checks2.length > 0;
  if (hasChecks) {
    throw new Error(`.${name}() cannot be used on object schemas containing refinements`);
  }
  const selected = mask ? new Set(maskedKeys(schema, mask)) : void 0;
  const newShape = {};
  mirrorShape(newShape, schema, Reflect.ownKeys(sourceShape(schema)), Class2 && ((value, key) => selected && !selected.has(key) ? value : new Class2({ type: "optional", innerType: value })));
  return clone(schema, mergeDefs(schema._zod.def, { shape: newShape, checks: [] }));
}
function required(Class2, schema, mask) {
  const selected = mask ? new Set(maskedKeys(schema, mask)) : void 0;
  const newShape = {};
  mirrorShape(newShape, schema, Reflect.ownKeys(sourceShape(schema)), (value, key) => (
    // overwrite with non-optional
    selected && !selected.has(key) ? value : new Class2({ type: "nonoptional", innerType: value })
  ));
  return clone(schema, mergeDefs(schema._zod.def, { shape: newShape }));
}
function aborted(x, startIndex = 0) {
  if (x.aborted === true)
    return true;
  for (let i = startIndex; i < x.issues.length; i++) {
    if (x.issues[i]?.continue !== true) {
      return true;
    }
  }
  return false;
}
function explicitlyAborted(x, startIndex = 0) {
  if (x.aborted === true)
    return true;
  for (let i = startIndex; i < x.issues.length; i++) {
    if (x.issues[i]?.continue === false) {
      return true;
    }
  }
  return false;
}
function prefixIssues(path87, issues) {
  return issues.map((iss) => {
    var _a3;
    (_a3 = iss).path ?? (_a3.path = []);
    iss.path.unshift(path87);
    return iss;
  });
}
function unwrapMessage(message) {
  return typeof message === "string" ? message : message?.message;
}
function sizeCaps(defChecks) {
  const caps = [];
  for (const ch of defChecks ?? []) {
    const d = ch._zod.def;
    if (!/_(length|size)$|_equals$/.test(d.check))
      break;
    const max = d.maximum ?? d.length ?? d.size;
    if (max >= 0)
      caps.push([max, ch]);
  }
  return caps;
}
function attachSchema(issues, start, inst) {
  var _a3;
  for (let i = start; i < issues.length; i++) {
    (_a3 = issues[i]).schema ?? (_a3.schema = inst);
  }
}
function finalizeIssue(iss, ctx, config3) {
  var _a3;
  const traits = iss.inst?._zod?.traits;
  if (traits?.has("$ZodType")) {
    if (traits.has("$ZodCheck"))
      (_a3 = iss).schema ?? (_a3.schema = iss.inst);
    else
      iss.schema = iss.inst;
  }
  const schemaError = iss.schema !== iss.inst ? iss.schema?._zod.def?.error : void 0;
  const message = iss.message ? iss.message : unwrapMessage(iss.inst?._zod.def?.error?.(iss)) ?? unwrapMessage(schemaError?.(iss)) ?? unwrapMessage(ctx?.error?.(iss)) ?? unwrapMessage(config3.customError?.(iss)) ?? unwrapMessage(config3.localeError?.(iss)) ?? "Invalid input";
  const full = {};
  for (const k of Object.keys(iss)) {
    if (k === "inst" || k === "schema" || k === "continue" || k === "input" || k === "__proto__")
      continue;
    full[k] = iss[k];
  }
  full.path ?? (full.path = []);
  full.message = message;
  if (ctx?.reportInput) {
    full.input = iss.input;
  }
  return full;
}
function getSizableOrigin(input) {
  if (input instanceof Set)
    return "set";
  if (input instanceof Map)
    return "map";
  if (input instanceof File)
    return "file";
  return "unknown";
}
function codePointLength(str) {
  const units = str.length;
  if (!highSurrogate.test(str))
    return units;
  let count4 = units;
  for (let i = 0; i < units - 1; i++) {
    if ((str.charCodeAt(i) & 64512) === 55296 && (str.charCodeAt(i + 1) & 64512) === 56320) {
      count4--;
      i++;
    }
  }
  return count4;
}
function getLengthableOrigin(input) {
  if (Array.isArray(input))
    return "array";
  if (typeof input === "string")
    return "string";
  return "unknown";
}
function parsedType(data) {
  const t = typeof data;
  switch (t) {
    case "number": {
      return Number.isNaN(data) ? "nan" : "number";
    }
    case "object": {
      if (data === null) {
        return "null";
      }
      if (Array.isArray(data)) {
        return "array";
      }
      const obj = data;
      if (obj && Object.getPrototypeOf(obj) !== Object.prototype && "constructor" in obj && obj.constructor) {
        return obj.constructor.name;
      }
    }
  }
  return t;
}
function issue(...args) {
  const [iss, input, inst] = args;
  if (typeof iss === "string") {
    return {
      message: iss,
      code: "custom",
      input,
      inst
    };
  }
  return { ...iss };
}
function cleanEnum(obj) {
  return Object.entries(obj).filter(([k, _]) => {
    return Number.isNaN(Number.parseInt(k, 10));
  }).map((el) => el[1]);
}
function base64ToUint8Array(base64) {
  const binaryString = atob(base64);
  const bytes = new Uint8Array(binaryString.length);
  for (let i = 0; i < binaryString.length; i++) {
    bytes[i] = binaryString.charCodeAt(i);
  }
  return bytes;
}
function uint8ArrayToBase64(bytes) {
  let binaryString = "";
  for (let i = 0; i < bytes.length; i++) {
    binaryString += String.fromCharCode(bytes[i]);
  }
  return btoa(binaryString);
}
function base64urlToUint8Array(base64url) {
  const base64 = base64url.replace(/-/g, "+").replace(/_/g, "/");
  const padding = "=".repeat((4 - base64.length % 4) % 4);
  return base64ToUint8Array(base64 + padding);
}
function uint8ArrayToBase64url(bytes) {
  return uint8ArrayToBase64(bytes).replace(/\+/g, "-").replace(/\//g, "_").replace(/=/g, "");
}
function hexToUint8Array(hex) {
  const cleanHex = hex.replace(/^0x/, "");
  if (cleanHex.length % 2 !== 0) {
    throw new Error("Invalid hex string length");
  }
  const bytes = new Uint8Array(cleanHex.length / 2);
  for (let i = 0; i < cleanHex.length; i += 2) {
    bytes[i / 2] = Number.parseInt(cleanHex.slice(i, i + 2), 16);
  }
  return bytes;
}
function uint8ArrayToHex(bytes) {
  return Array.from(bytes).map((b) => b.toString(16).padStart(2, "0")).join("");
}
function members(proto, table2) {
  for (const key in table2) {
    const desc = Object.getOwnPropertyDescriptor(table2, key);
    if (desc.get)
      Object.defineProperty(proto, key, { ...desc, enumerable: false });
    else
      defineBound(proto, key, desc.value);
  }
}
function own(inst, key, value, enumerable = true) {
  Object.defineProperty(inst, key, { configurable: true, writable: true, enumerable, value });
  return value;
}
function hide(inst, key, value) {
  return own(inst, key, value, false);
}
// @__NO_SIDE_EFFECTS__
function derived(computes, table2) {
  for (const key in computes) {
    const compute = computes[key];
    Object.defineProperty(table2, key, {
      configurable: true,
      enumerable: true,
      get() {
        return own(this, key, compute(this));
      },
      set(value) {
        own(this, key, value);
      }
    });
  }
  return table2;
}
function defineBound(proto, key, fn) {
  Object.defineProperty(proto, key, {
    configurable: true,
    get() {
      return this == null ? fn : own(this, key, fn.bind(this));
    },
    set(value) {
      own(this, key, value);
    }
  });
}
function claim(inst, sentinel) {
  const proto = Object.getPrototypeOf(inst);
  return sentinel in proto ? void 0 : proto;
}
function defineLazyInternal(inst, key, compute) {
  const proto = Object.getPrototypeOf(inst._zod);
  if (key in proto && installing !== inst._zod) {
    installing = void 0;
    return;
  }
  installing = inst._zod;
  Object.defineProperty(proto, key, {
    configurable: true,
    get() {
      Object.defineProperty(this, key, breaker);
      const outer = broke;
      broke = false;
      try {
        const value = compute(this);
        if (broke)
          delete this[key];
        else
          Object.defineProperty(this, key, { configurable: true, writable: true, value });
        broke = broke || outer;
        return value;
      } catch (err) {
        delete this[key];
        broke = broke || outer;
        throw err;
      }
    },
    set(value) {
      Object.defineProperty(this, key, { configurable: true, writable: true, value });
    }
  });
}
function installLazyProp(inst, key, make, enumerable) {
  const proto = claim(inst, key);
  if (!proto)
    return;
  Object.defineProperty(proto, key, {
    configurable: true,
    get() {
      const desc = { configurable: true, writable: true, enumerable, value: void 0 };
      Object.defineProperty(this, key, desc);
      desc.value = make(this);
      Object.defineProperty(this, key, desc);
      return desc.value;
    },
    set(value) {
      Object.defineProperty(this, key, { configurable: true, writable: true, enumerable, value });
    }
  });
}
function constantCatch(value) {
  const fn = () => value;
  fn[CONSTANT_CATCH] = true;
  return fn;
}
var Cached, EVALUATING, captureStackTrace, allowsEval, getParsedType, propertyKeyTypes, primitiveTypes, NUMBER_FORMAT_RANGES, BIGINT_FORMAT_RANGES, highSurrogate, Class, installing, broke, breaker, CONSTANT_CATCH;
var init_util = __esm({
  "node_modules/zod/v4/core/util.js"() {
    init_core();
    Cached = class {
      constructor(getter) {
        this._getter = getter;
        this._value = void 0;
      }
      get value() {
        const getter = this._getter;
        if (getter !== void 0) {
          this._value = getter();
          this._getter = void 0;
        }
        return this._value;
      }
    };
    EVALUATING = /* @__PURE__ */ Symbol("evaluating");
    captureStackTrace = "captureStackTrace" in Error ? Error.captureStackTrace : (..._args) => {
    };
    allowsEval = /* @__PURE__ */ cached(() => {
      if (globalConfig.jitless) {
        return false;
      }
      if (typeof navigator !== "undefined" && navigator?.userAgent?.includes("Cloudflare")) {
        return false;
      }
      try {
        const F = Function;
        new F("");
        return true;
      } catch (_) {
        return false;
      }
    });
    getParsedType = (data) => {
      const t = typeof data;
      switch (t) {
        case "undefined":
          return "undefined";
        case "string":
          return "string";
        case "number":
          return Number.isNaN(data) ? "nan" : "number";
        case "boolean":
          return "boolean";
        case "function":
          return "function";
        case "bigint":
          return "bigint";
        case "symbol":
          return "symbol";
        case "object":
          if (Array.isArray(data)) {
            return "array";
          }
          if (data === null) {
            return "null";
          }
          if (data.then && typeof data.then === "function" && data.catch && typeof data.catch === "function") {
            return "promise";
          }
          if (typeof Map !== "undefined" && data instanceof Map) {
            return "map";
          }
          if (typeof Set !== "undefined" && data instanceof Set) {
            return "set";
          }
          if (typeof Date !== "undefined" && data instanceof Date) {
            return "date";
          }
          if (typeof File !== "undefined" && data instanceof File) {
            return "file";
          }
          return "object";
        default:
          throw new Error(`Unknown data type: ${t}`);
      }
    };
    propertyKeyTypes = /* @__PURE__ */ new Set(["string", "number", "symbol"]);
    primitiveTypes = /* @__PURE__ */ new Set([
      "string",
      "number",
      "bigint",
      "boolean",
      "symbol",
      "undefined"
    ]);
    NUMBER_FORMAT_RANGES = /* @__PURE__ */ (() => ({
      safeint: [Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER],
      int32: [-2147483648, 2147483647],
      uint32: [0, 4294967295],
      float32: [-34028234663852886e22, 34028234663852886e22],
      float64: [-Number.MAX_VALUE, Number.MAX_VALUE]
    }))();
    BIGINT_FORMAT_RANGES = {
      int64: [/* @__PURE__ */ BigInt("-9223372036854775808"), /* @__PURE__ */ BigInt("9223372036854775807")],
      uint64: [/* @__PURE__ */ BigInt(0), /* @__PURE__ */ BigInt("18446744073709551615")]
    };
    highSurrogate = /[\uD800-\uDBFF]/;
    Class = class {
      constructor(..._args) {
      }
    };
    broke = false;
    breaker = {
      configurable: true,
      get() {
        broke = true;
        return void 0;
      }
    };
    CONSTANT_CATCH = "~constantCatch";
  }
});

// node_modules/zod/v4/core/core.js
function newError(Definition) {
  const E = _E;
  if (E) {
    const saved = E.stackTraceLimit;
    if (typeof saved === "number") {
      try {
        E.stackTraceLimit = 0;
      } catch {
        _E = null;
        return new Definition();
      }
      try {
        return new Definition();
      } finally {
        E.stackTraceLimit = saved;
      }
    }
  }
  return new Definition();
}
// @__NO_SIDE_EFFECTS__
function $constructor(name, initializer2, proto, params) {
  const zodProto = {};
  function Internals(def) {
    this.def = def;
    this.constr = _;
    this.traits = /* @__PURE__ */ new Set();
  }
  Internals.prototype = zodProto;
  const protoMembers = proto;
  const initialized = protoMembers && /* @__PURE__ */ new WeakSet();
  function init(inst, def) {
    if (!inst._zod) {
      _zodDesc.value = new Internals(def);
      try {
        Object.defineProperty(inst, "_zod", _zodDesc);
      } finally {
        _zodDesc.value = void 0;
      }
    } else if (inst._zod.traits.has(name)) {
      return;
    }
    inst._zod.traits.add(name);
    initializer2(inst, def);
    if (initialized) {
      const own3 = Object.getPrototypeOf(inst);
      const ctorProto = inst._zod.constr.prototype;
      let up = own3;
      while (up && up !== ctorProto)
        up = Object.getPrototypeOf(up);
      const target = up ?? own3;
      if (!initialized.has(target)) {
        initialized.add(target);
        members(target, protoMembers);
      }
    }
    const proto2 = _.prototype;
    for (const k in proto2) {
      if (!Object.prototype.hasOwnProperty.call(proto2, k))
        continue;
      if (!(k in inst)) {
        inst[k] = proto2[k].bind(inst);
      }
    }
  }
  const Parent = params?.Parent ?? Object;
  class Definition extends Parent {
  }
  Object.defineProperty(Definition, "name", { value: name });
  function _(def) {
    const inst = params?.Parent ? newError(Definition) : this;
    init(inst, def);
    const deferred = inst._zod.deferred;
    if (deferred) {
      for (const fn of deferred) {
        fn();
      }
      inst._zod.deferred = void 0;
    }
    const pp = globalThis.__zod_globalConfig?.postProcessor;
    if (pp)
      pp(inst);
    return inst;
  }
  Object.defineProperty(_, "init", { value: init });
  Object.defineProperty(_, Symbol.hasInstance, {
    value: (inst) => {
      if (params?.Parent && inst instanceof params.Parent)
        return true;
      return inst?._zod?.traits?.has(name);
    }
  });
  Object.defineProperty(_, "name", { value: name });
  return _;
}
function config(newConfig) {
  if (newConfig)
    Object.assign(globalConfig, newConfig);
  return globalConfig;
}
var _a, _zodDesc, _E, $ZodAsyncError, globalConfig;
var init_core = __esm({
  "node_modules/zod/v4/core/core.js"() {
    init_util();
    _zodDesc = { value: void 0, enumerable: false };
    _E = "captureStackTrace" in Error ? Error : null;
    $ZodAsyncError = class extends Error {
      constructor() {
        super(`Encountered Promise during synchronous parse. Use .parseAsync() instead.`);
      }
    };
    (_a = globalThis).__zod_globalConfig ?? (_a.__zod_globalConfig = {});
    globalConfig = globalThis.__zod_globalConfig;
  }
});

// node_modules/zod/v4/core/errors.js
function _getMessage() {
  const internals = this._zod;
  internals.message ?? (internals.message = JSON.stringify(internals.def, jsonStringifyReplacer, 2));
  return internals.message;
}
function _setMessage(value) {
  this._zod.message = value;
}
var _messageDesc, _issuesDesc, _installedToString, initializer, $ZodError, $ZodRealError;
var init_errors2 = __esm({
  "node_modules/zod/v4/core/errors.js"() {
    init_core();
    init_util();
    _messageDesc = {
      get: _getMessage,
      set: _setMessage,
      enumerable: true,
      configurable: true
    };
    _issuesDesc = { value: void 0, enumerable: false };
    _installedToString = /* @__PURE__ */ new WeakSet([Object.prototype, Error.prototype]);
    initializer = (inst, def) => {
      inst.name = "$ZodError";
      _issuesDesc.value = def;
      Object.defineProperty(inst, "issues", _issuesDesc);
      _issuesDesc.value = void 0;
      Object.defineProperty(inst, "message", _messageDesc);
      const proto = Object.getPrototypeOf(inst);
      if (!_installedToString.has(proto)) {
        _installedToString.add(proto);
        Object.defineProperty(proto, "toString", {
          configurable: true,
          enumerable: false,
          get() {
            const value = () => this.message;
            Object.defineProperty(this, "toString", { value, configurable: true, writable: true });
            return value;
          },
          set(value) {
            Object.defineProperty(this, "toString", { value, configurable: true, writable: true });
          }
        });
      }
    };
    $ZodError = $constructor("$ZodError", initializer);
    $ZodRealError = $constructor("$ZodError", initializer, void 0, {
      Parent: Error
    });
  }
});

// node_modules/zod/v4/core/parse.js
function failure(Err, issues, ctx) {
  let error2;
  return {
    success: false,
    get error() {
      if (!error2) {
        error2 = new Err(issues.map((iss) => finalizeIssue(iss, ctx, config())));
        issues = void 0;
        ctx = void 0;
      }
      return error2;
    },
    set error(e) {
      error2 = e;
      issues = void 0;
      ctx = void 0;
    }
  };
}
var _parse, parse, _parseAsync, parseAsync, _safeParse, safeParse, _safeParseAsync, safeParseAsync;
var init_parse = __esm({
  "node_modules/zod/v4/core/parse.js"() {
    init_core();
    init_errors2();
    init_util();
    _parse = (_Err) => {
      const fn = (schema, value, _ctx, _params) => {
        const ctx = _ctx ? { ..._ctx, async: false } : { async: false };
        const result = schema._zod.run({ value, issues: [] }, ctx);
        if (result instanceof Promise) {
          throw new $ZodAsyncError();
        }
        if (result.issues.length) {
          const e = new (_params?.Err ?? _Err)(result.issues.map((iss) => finalizeIssue(iss, ctx, config())));
          captureStackTrace(e, _params?.callee ?? fn);
          throw e;
        }
        return result.value;
      };
      return fn;
    };
    parse = /* @__PURE__ */ _parse($ZodRealError);
    _parseAsync = (_Err) => {
      const fn = async (schema, value, _ctx, params) => {
        const ctx = _ctx ? { ..._ctx, async: true } : { async: true };
        let result = schema._zod.run({ value, issues: [] }, ctx);
        if (result instanceof Promise)
          result = await result;
        if (result.issues.length) {
          const e = new (params?.Err ?? _Err)(result.issues.map((iss) => finalizeIssue(iss, ctx, config())));
          captureStackTrace(e, params?.callee ?? fn);
          throw e;
        }
        return result.value;
      };
      return fn;
    };
    parseAsync = /* @__PURE__ */ _parseAsync($ZodRealError);
    _safeParse = (_Err) => (schema, value, _ctx) => {
      const ctx = _ctx ? { ..._ctx, async: false } : { async: false };
      const result = schema._zod.run({ value, issues: [] }, ctx);
      if (result instanceof Promise) {
        throw new $ZodAsyncError();
      }
      return result.issues.length ? failure(_Err, result.issues, ctx) : { success: true, data: result.value };
    };
    safeParse = /* @__PURE__ */ _safeParse($ZodRealError);
    _safeParseAsync = (_Err) => async (schema, value, _ctx) => {
      const ctx = _ctx ? { ..._ctx, async: true } : { async: true };
      let result = schema._zod.run({ value, issues: [] }, ctx);
      if (result instanceof Promise)
        result = await result;
      return result.issues.length ? failure(_Err, result.issues, ctx) : { success: true, data: result.value };
    };
    safeParseAsync = /* @__PURE__ */ _safeParseAsync($ZodRealError);
  }
});

// node_modules/zod/v4/core/regexes.js
var anyString, number, boolean3;
var init_regexes = __esm({
  "node_modules/zod/v4/core/regexes.js"() {
    anyString = /^[\s\S]{0,}$/;
    number = /^-?\d+(?:\.\d+)?$/;
    boolean3 = /^(?:true|false)$/i;
  }
});

// node_modules/zod/v4/core/checks.js
var $ZodCheck, numericOriginMap, $ZodCheckGreaterThan, $ZodCheckNumberFormat, $ZodCheckStringFormat, $ZodCheckRegex;
var init_checks = __esm({
  "node_modules/zod/v4/core/checks.js"() {
    init_core();
    init_util();
    $ZodCheck = /* @__PURE__ */ $constructor("$ZodCheck", (inst, def) => {
      var _a3;
      inst._zod ?? (inst._zod = {});
      inst._zod.def = def;
      (_a3 = inst._zod).onattach ?? (_a3.onattach = []);
    });
    numericOriginMap = {
      number: "number",
      bigint: "bigint",
      object: "date"
    };
    $ZodCheckGreaterThan = /* @__PURE__ */ $constructor("$ZodCheckGreaterThan", (inst, def) => {
      $ZodCheck.init(inst, def);
      const origin = numericOriginMap[typeof def.value];
      inst._zod.check = (payload) => {
        if (def.inclusive ? payload.value >= def.value : payload.value > def.value) {
          return;
        }
        payload.issues.push({
          origin: numericOriginMap[typeof payload.value] ?? origin,
          code: "too_small",
          minimum: typeof def.value === "object" ? def.value.getTime() : def.value,
          input: payload.value,
          inclusive: def.inclusive,
          inst,
          continue: !def.abort
        });
      };
    });
    $ZodCheckNumberFormat = /* @__PURE__ */ $constructor("$ZodCheckNumberFormat", (inst, def) => {
      $ZodCheck.init(inst, def);
      def.format = def.format || "float64";
      const isInt = def.format?.includes("int");
      const origin = isInt ? "int" : "number";
      const [minimum, maximum] = NUMBER_FORMAT_RANGES[def.format];
      inst._zod.check = (payload) => {
        const input = payload.value;
        if (isInt) {
          if (!Number.isInteger(input)) {
            payload.issues.push({
              expected: origin,
              format: def.format,
              code: "invalid_type",
              continue: false,
              input,
              inst
            });
            return;
          }
          if (!Number.isSafeInteger(input)) {
            if (input > 0) {
              payload.issues.push({
                input,
                code: "too_big",
                maximum: Number.MAX_SAFE_INTEGER,
                note: "Integers must be within the safe integer range.",
                inst,
                origin,
                inclusive: true,
                continue: !def.abort
              });
            } else {
              payload.issues.push({
                input,
                code: "too_small",
                minimum: Number.MIN_SAFE_INTEGER,
                note: "Integers must be within the safe integer range.",
                inst,
                origin,
                inclusive: true,
                continue: !def.abort
              });
            }
            return;
          }
        }
        if (input < minimum) {
          payload.issues.push({
            origin: "number",
            input,
            code: "too_small",
            minimum,
            inclusive: true,
            inst,
            continue: !def.abort
          });
        }
        if (input > maximum) {
          payload.issues.push({
            origin: "number",
            input,
            code: "too_big",
            maximum,
            inclusive: true,
            inst,
            continue: !def.abort
          });
        }
      };
    });
    $ZodCheckStringFormat = /* @__PURE__ */ $constructor("$ZodCheckStringFormat", (inst, def) => {
      var _a3, _b;
      $ZodCheck.init(inst, def);
      if (def.pattern)
        (_a3 = inst._zod).check ?? (_a3.check = (payload) => {
          def.pattern.lastIndex = 0;
          if (def.pattern.test(payload.value))
            return;
          payload.issues.push({
            origin: "string",
            code: "invalid_format",
            format: def.format,
            input: payload.value,
            ...def.pattern ? { pattern: def.pattern.toString() } : {},
            inst,
            continue: !def.abort
          });
        });
      else
        (_b = inst._zod).check ?? (_b.check = () => {
        });
    });
    $ZodCheckRegex = /* @__PURE__ */ $constructor("$ZodCheckRegex", (inst, def) => {
      $ZodCheckStringFormat.init(inst, def);
      inst._zod.check = (payload) => {
        def.pattern.lastIndex = 0;
        if (def.pattern.test(payload.value))
          return;
        payload.issues.push({
          origin: "string",
          code: "invalid_format",
          format: "regex",
          input: payload.value,
          pattern: def.pattern.toString(),
          inst,
          continue: !def.abort
        });
      };
    });
  }
});

// node_modules/zod/v4/core/doc.js
var init_doc = __esm({
  "node_modules/zod/v4/core/doc.js"() {
  }
});

// node_modules/zod/v4/core/versions.js
var version2;
var init_versions = __esm({
  "node_modules/zod/v4/core/versions.js"() {
    version2 = {
      major: 4,
      minor: 6,
      patch: 7
    };
  }
});

// node_modules/zod/v4/core/schemas.js
async function validateAsync(inst, value) {
  const ctx = { async: true };
  return toStandardResult(await inst._zod.run({ value, issues: [] }, ctx), ctx);
}
function standardProps(inst) {
  return {
    validate: (value) => {
      const ctx = { async: false };
      try {
        const r = inst._zod.run({ value, issues: [] }, ctx);
        if (!(r instanceof Promise))
          return toStandardResult(r, ctx);
      } catch (_) {
      }
      return validateAsync(inst, value);
    },
    vendor: "zod",
    version: 1
  };
}
function capSize(inst, size) {
  const caps = sizeCaps(inst._zod.def.checks);
  if (!caps.length)
    return;
  const cap = Math.min(...caps.map((c) => c[0]));
  const parse8 = inst._zod.parse;
  inst._zod.parse = (payload, ctx) => {
    const n = size(payload.value);
    if (n > cap && !ctx?.skipChecks && ctx?.direction !== "backward") {
      for (const [max, ch] of sizeCaps(inst._zod.def.checks)) {
        if (n > max && ch._zod.def.when(payload)) {
          const start = payload.issues.length;
          ch._zod.check(payload);
          payload.issues[start].continue = false;
          attachSchema(payload.issues, start, inst);
          return payload;
        }
      }
    }
    return parse8(payload, ctx);
  };
}
function handleArrayResult(result, final, index) {
  if (result.issues.length) {
    final.issues.push(...prefixIssues(index, result.issues));
  }
  final.value[index] = result.value;
}
function handlePropertyResult(result, final, key, input, optin, optout) {
  const isPresent = key in input;
  const isOptionalOut = optout === "optional";
  if (!isPresent && isOptionalOut && optin === "optional") {
    return;
  }
  if (result.issues.length) {
    if (optin !== void 0 && isOptionalOut && !isPresent) {
      return;
    }
    final.issues.push(...prefixIssues(key, result.issues));
  }
  if (!isPresent && optin === void 0) {
    if (!result.issues.length) {
      final.issues.push({
        code: "invalid_type",
        expected: "nonoptional",
        input: void 0,
        path: [key]
      });
    }
    return;
  }
  if (result.value === void 0) {
    if (isPresent || optin === "defaulted" && !isOptionalOut) {
      final.value[key] = void 0;
    }
  } else {
    final.value[key] = result.value;
  }
}
function normalizeDef(def) {
  const keys = Object.keys(def.shape);
  const ownSymbols = Object.getOwnPropertySymbols(def.shape);
  const symbolKeys = ownSymbols.length ? ownSymbols : NO_SYMBOL_KEYS;
  const allKeys = symbolKeys.length ? [...keys, ...symbolKeys] : keys;
  for (const k of allKeys) {
    if (!def.shape?.[k]?._zod?.traits?.has("$ZodType")) {
      throw new Error(`Invalid element at key "${String(k)}": expected a Zod schema`);
    }
  }
  const okeys = optionalKeys(def.shape);
  return {
    ...def,
    allKeys,
    symbolKeys,
    // string-only: handleCatchall matches it against `for...in`, which never yields a symbol
    keySet: new Set(keys),
    numKeys: keys.length,
    optionalKeys: new Set(okeys)
  };
}
function handleCatchall(proms, input, payload, ctx, def, inst, abortEarly) {
  const unrecognized = [];
  const keySet = def.keySet;
  const _catchall = def.catchall._zod;
  const t = _catchall.def.type;
  const optin = _catchall.optin;
  const optout = _catchall.optout;
  let seen = 0;
  for (const key in input) {
    if (abortEarly && payload.issues.length !== seen) {
      if (aborted(payload, seen))
        break;
      seen = payload.issues.length;
    }
    if (keySet.has(key))
      continue;
    if (key === "__proto__") {
      if (t === "never")
        unrecognized.push(key);
      continue;
    }
    if (t === "never") {
      unrecognized.push(key);
      continue;
    }
    const r = _catchall.run({ value: input[key], issues: [] }, ctx);
    if (r instanceof Promise) {
      proms.push(r.then((r2) => handlePropertyResult(r2, payload, key, input, optin, optout)));
    } else {
      handlePropertyResult(r, payload, key, input, optin, optout);
    }
  }
  if (unrecognized.length) {
    payload.issues.push({
      code: "unrecognized_keys",
      keys: unrecognized,
      input,
      inst,
      // Describes the shape of the input, not the validity of the parsed value, so it never aborts. The parse still fails; the schema's own checks just get to run first, and an enclosing intersection can reconcile the key against a sibling operand.
      continue: true
    });
  }
  if (!proms.length)
    return payload;
  return Promise.all(proms).then(() => {
    return payload;
  });
}
function handleUnionResults(results, final, inst, ctx) {
  for (const result of results) {
    if (result.issues.length === 0) {
      final.value = result.value;
      return final;
    }
  }
  const nonaborted = results.filter((r) => !aborted(r));
  if (nonaborted.length === 1) {
    final.value = nonaborted[0].value;
    return nonaborted[0];
  }
  final.issues.push({
    code: "invalid_union",
    input: final.value,
    inst,
    errors: results.map((result) => result.issues.map((iss) => finalizeIssue(iss, ctx, config())))
  });
  return final;
}
function handleOptionalResult(payload, result) {
  payload.value = result.issues.length ? void 0 : result.value;
  return payload;
}
function handleCatchResult(payload, result, def, ctx) {
  if (!result.issues.length) {
    payload.value = result.value;
    if (result.memo)
      payload.memo = true;
    return payload;
  }
  payload.value = def.catchValue({
    ...result,
    value: payload.value,
    error: {
      issues: result.issues.map((iss) => finalizeIssue(iss, ctx, config()))
    },
    input: payload.value
  });
  return payload;
}
var $ZodType, toStandardResult, $ZodString, $ZodNumber, $ZodNumberFormat, $ZodBoolean, $ZodUnknown, $ZodNever, arraySize, $ZodArray, NO_SYMBOL_KEYS, $ZodObject, $ZodUnion, $ZodRecord, $ZodEnum, $ZodLiteral, $ZodOptional, $ZodNullable, $ZodCatch;
var init_schemas = __esm({
  "node_modules/zod/v4/core/schemas.js"() {
    init_checks();
    init_core();
    init_regexes();
    init_util();
    init_versions();
    init_util();
    $ZodType = /* @__PURE__ */ $constructor("$ZodType", (inst, def) => {
      var _a3;
      inst ?? (inst = {});
      inst._zod.def = def;
      inst._zod.bag = inst._zod.bag || {};
      inst._zod.version = version2;
      const defChecks = inst._zod.def.checks;
      const checks2 = inst._zod.traits.has("$ZodCheck") ? [inst, ...defChecks ?? []] : defChecks?.length ? [...defChecks] : [];
      for (const ch of checks2) {
        for (const fn of ch._zod.onattach) {
          fn(inst);
        }
      }
      if (checks2.length === 0) {
        (_a3 = inst._zod).deferred ?? (_a3.deferred = []);
        inst._zod.deferred?.push(() => {
          inst._zod.run = inst._zod.parse;
        });
      } else {
        const runChecks = (payload, checks3, ctx) => {
          if (payload.memo)
            return payload;
          let isAborted = aborted(payload);
          let asyncResult;
          for (const ch of checks3) {
            if (ch._zod.def.when) {
              if (explicitlyAborted(payload))
                continue;
              const shouldRun = ch._zod.def.when(payload);
              if (!shouldRun)
                continue;
            } else if (isAborted) {
              continue;
            }
            const currLen = payload.issues.length;
            const _ = ch._zod.check(payload);
            if (_ instanceof Promise && ctx?.async === false) {
              throw new $ZodAsyncError();
            }
            if (asyncResult || _ instanceof Promise) {
              asyncResult = (asyncResult ?? Promise.resolve()).then(async () => {
                await _;
                const nextLen = payload.issues.length;
                if (nextLen === currLen)
                  return;
                attachSchema(payload.issues, currLen, inst);
                if (!isAborted)
                  isAborted = aborted(payload, currLen);
              });
            } else {
              const nextLen = payload.issues.length;
              if (nextLen === currLen)
                continue;
              attachSchema(payload.issues, currLen, inst);
              if (!isAborted)
                isAborted = aborted(payload, currLen);
            }
          }
          if (asyncResult) {
            return asyncResult.then(() => {
              return payload;
            });
          }
          return payload;
        };
        const handleCanaryResult = (canary, payload, ctx) => {
          if (aborted(canary)) {
            canary.aborted = true;
            return canary;
          }
          const checkResult = runChecks(payload, checks2, ctx);
          if (checkResult instanceof Promise) {
            if (ctx.async === false)
              throw new $ZodAsyncError();
            return checkResult.then((checkResult2) => inst._zod.parse(checkResult2, ctx));
          }
          return inst._zod.parse(checkResult, ctx);
        };
        inst._zod.run = (payload, ctx) => {
          if (ctx.skipChecks) {
            return inst._zod.parse(payload, ctx);
          }
          if (ctx.direction === "backward") {
            const canary = inst._zod.parse({ value: payload.value, issues: [] }, { ...ctx, skipChecks: true });
            if (canary instanceof Promise) {
              return canary.then((canary2) => {
                return handleCanaryResult(canary2, payload, ctx);
              });
            }
            return handleCanaryResult(canary, payload, ctx);
          }
          const result = inst._zod.parse(payload, ctx);
          if (result instanceof Promise) {
            if (ctx.async === false)
              throw new $ZodAsyncError();
            return result.then((result2) => runChecks(result2, checks2, ctx));
          }
          return runChecks(result, checks2, ctx);
        };
      }
    }, {
      // Wrappers extend this by installing a richer factory over it; reading it eagerly would defeat the laziness.
      get "~standard"() {
        return hide(this, "~standard", standardProps(this));
      },
      set "~standard"(value) {
        own(this, "~standard", value);
      }
    });
    toStandardResult = (r, ctx) => r.issues.length ? { issues: r.issues.map((iss) => finalizeIssue(iss, ctx, config())) } : { value: r.value };
    $ZodString = /* @__PURE__ */ $constructor("$ZodString", (inst, def) => {
      $ZodType.init(inst, def);
      inst._zod.pattern = def.pattern ?? anyString;
      inst._zod.parse = (payload, _) => {
        if (def.coerce)
          try {
            payload.value = String(payload.value);
          } catch (_2) {
          }
        if (typeof payload.value === "string")
          return payload;
        payload.issues.push({
          expected: "string",
          code: "invalid_type",
          input: payload.value,
          inst
        });
        return payload;
      };
    });
    $ZodNumber = /* @__PURE__ */ $constructor("$ZodNumber", (inst, def) => {
      $ZodType.init(inst, def);
      inst._zod.pattern = number;
      inst._zod.parse = (payload, _ctx) => {
        if (def.coerce)
          try {
            payload.value = Number(payload.value);
          } catch (_) {
          }
        const input = payload.value;
        if (typeof input === "number" && !Number.isNaN(input) && Number.isFinite(input)) {
          return payload;
        }
        const received = typeof input === "number" ? Number.isNaN(input) ? "NaN" : !Number.isFinite(input) ? String(input) : void 0 : void 0;
        payload.issues.push({
          expected: "number",
          code: "invalid_type",
          input,
          inst,
          ...received ? { received } : {}
        });
        return payload;
      };
    });
    $ZodNumberFormat = /* @__PURE__ */ $constructor("$ZodNumberFormat", (inst, def) => {
      $ZodCheckNumberFormat.init(inst, def);
      $ZodNumber.init(inst, def);
    });
    $ZodBoolean = /* @__PURE__ */ $constructor("$ZodBoolean", (inst, def) => {
      $ZodType.init(inst, def);
      inst._zod.pattern = boolean3;
      inst._zod.parse = (payload, _ctx) => {
        if (def.coerce)
          try {
            payload.value = Boolean(payload.value);
          } catch (_) {
          }
        const input = payload.value;
        if (typeof input === "boolean")
          return payload;
        payload.issues.push({
          expected: "boolean",
          code: "invalid_type",
          input,
          inst
        });
        return payload;
      };
    });
    $ZodUnknown = /* @__PURE__ */ $constructor("$ZodUnknown", (inst, def) => {
      $ZodType.init(inst, def);
      inst._zod.parse = (payload) => payload;
    });
    $ZodNever = /* @__PURE__ */ $constructor("$ZodNever", (inst, def) => {
      $ZodType.init(inst, def);
      inst._zod.parse = (payload, _ctx) => {
        payload.issues.push({
          expected: "never",
          code: "invalid_type",
          input: payload.value,
          inst
        });
        return payload;
      };
    });
    arraySize = (input) => Array.isArray(input) ? input.length : -1;
    $ZodArray = /* @__PURE__ */ $constructor("$ZodArray", (inst, def) => {
      $ZodType.init(inst, def);
      const memo = globalConfig.memoizer;
      memo?.attach(inst);
      inst._zod.parse = (payload, ctx) => {
        const input = payload.value;
        if (!Array.isArray(input)) {
          payload.issues.push({
            expected: "array",
            code: "invalid_type",
            input,
            inst
          });
          return payload;
        }
        payload.value = memo ? memo.alloc(inst, payload, Array(input.length), ctx) : Array(input.length);
        const proms = [];
        const abortEarly = ctx?.abortEarly;
        for (let i = 0; i < input.length; i++) {
          const item = input[i];
          const result = def.element._zod.run({
            value: item,
            issues: []
          }, ctx);
          if (result instanceof Promise) {
            proms.push(result.then((result2) => handleArrayResult(result2, payload, i)));
          } else {
            handleArrayResult(result, payload, i);
            if (abortEarly && result.issues.length !== 0 && aborted(result))
              break;
          }
        }
        if (proms.length) {
          return Promise.all(proms).then(() => payload);
        }
        return payload;
      };
      capSize(inst, arraySize);
    });
    NO_SYMBOL_KEYS = [];
    $ZodObject = /* @__PURE__ */ $constructor("$ZodObject", (inst, def) => {
      $ZodType.init(inst, def);
      const desc = Object.getOwnPropertyDescriptor(def, "shape");
      const sh = desc?.get ? desc.get.raw : def.shape ?? {};
      if (sh) {
        const get = () => {
          const newSh = { ...sh };
          Object.defineProperty(def, "shape", { value: newSh });
          get.raw = newSh;
          return newSh;
        };
        get.raw = sh;
        Object.defineProperty(def, "shape", { get });
      }
      const _normalized = cached(() => normalizeDef(def));
      defineLazyInternal(inst, "propValues", (zod) => {
        const shape = zod.def.shape;
        const propValues = {};
        for (const key in shape) {
          const field2 = shape[key]._zod;
          if (field2.values) {
            if (!Object.prototype.hasOwnProperty.call(propValues, key)) {
              assignProp(propValues, key, /* @__PURE__ */ new Set());
            }
            for (const v of field2.values)
              propValues[key].add(v);
            if (field2.optin !== void 0)
              propValues[key].add(void 0);
          }
        }
        return propValues;
      });
      const isObject2 = isObject;
      const catchall = def.catchall;
      let value;
      const memo = globalConfig.memoizer;
      memo?.attach(inst);
      inst._zod.parse = (payload, ctx) => {
        value ?? (value = _normalized.value);
        const input = payload.value;
        if (!isObject2(input)) {
          payload.issues.push({
            expected: "object",
            code: "invalid_type",
            input,
            inst
          });
          return payload;
        }
        payload.value = memo ? memo.alloc(inst, payload, {}, ctx) : {};
        const proms = [];
        const shape = value.shape;
        const abortEarly = ctx?.abortEarly;
        let seen = payload.issues.length;
        for (const key of value.allKeys) {
          if (abortEarly && payload.issues.length !== seen) {
            if (aborted(payload, seen))
              break;
            seen = payload.issues.length;
          }
          if (key === "__proto__")
            continue;
          const el = shape[key];
          const optin = el._zod.optin;
          const optout = el._zod.optout;
          const r = el._zod.run({ value: input[key], issues: [] }, ctx);
          if (r instanceof Promise) {
            proms.push(r.then((r2) => handlePropertyResult(r2, payload, key, input, optin, optout)));
          } else {
            handlePropertyResult(r, payload, key, input, optin, optout);
          }
        }
        if (!catchall) {
          return proms.length ? Promise.all(proms).then(() => payload) : payload;
        }
        return handleCatchall(proms, input, payload, ctx, _normalized.value, inst, abortEarly === true);
      };
    });
    $ZodUnion = /* @__PURE__ */ $constructor("$ZodUnion", (inst, def) => {
      $ZodType.init(inst, def);
      defineLazyInternal(inst, "optin", (zod) => zod.def.options.some((o) => o._zod.optin === "defaulted") ? "defaulted" : zod.def.options.some((o) => o._zod.optin !== void 0) ? "optional" : void 0);
      defineLazyInternal(inst, "optout", (zod) => zod.def.options.some((o) => o._zod.optout === "optional") ? "optional" : void 0);
      defineLazyInternal(inst, "values", (zod) => {
        if (zod.def.options.every((o) => o._zod.values)) {
          return new Set(zod.def.options.flatMap((option) => Array.from(option._zod.values)));
        }
        return void 0;
      });
      defineLazyInternal(inst, "pattern", (zod) => {
        if (zod.def.options.every((o) => o._zod.pattern)) {
          const patterns = zod.def.options.map((o) => o._zod.pattern);
          return new RegExp(`^(${patterns.map((p) => cleanRegex(p.source)).join("|")})$`);
        }
        return void 0;
      });
      const first = def.options.length === 1 ? def.options[0]._zod.run : null;
      inst._zod.parse = (payload, ctx) => {
        if (first) {
          return first(payload, ctx);
        }
        let async = false;
        const results = [];
        for (const option of def.options) {
          const result = option._zod.run({
            value: payload.value,
            issues: []
          }, ctx);
          if (result instanceof Promise) {
            results.push(result);
            async = true;
          } else {
            if (result.issues.length === 0)
              return result;
            results.push(result);
          }
        }
        if (!async)
          return handleUnionResults(results, payload, inst, ctx);
        return Promise.all(results).then((results2) => {
          return handleUnionResults(results2, payload, inst, ctx);
        });
      };
    });
    $ZodRecord = /* @__PURE__ */ $constructor("$ZodRecord", (inst, def) => {
      $ZodType.init(inst, def);
      const memo = globalConfig.memoizer;
      memo?.attach(inst);
      inst._zod.parse = (payload, ctx) => {
        const input = payload.value;
        if (!isPlainObject(input)) {
          payload.issues.push({
            expected: "record",
            code: "invalid_type",
            input,
            inst
          });
          return payload;
        }
        const proms = [];
        const values = def.keyType._zod.values;
        if (values && !def.partial) {
          payload.value = memo ? memo.alloc(inst, payload, {}, ctx) : {};
          const recordKeys = /* @__PURE__ */ new Set();
          for (const key of values) {
            if (typeof key === "string" || typeof key === "number" || typeof key === "symbol") {
              recordKeys.add(typeof key === "number" ? key.toString() : key);
              if (key === "__proto__")
                continue;
              const keyResult = def.keyType._zod.run({ value: key, issues: [] }, ctx);
              if (keyResult instanceof Promise) {
                throw new Error("Async schemas not supported in object keys currently");
              }
              if (keyResult.issues.length) {
                payload.issues.push({
                  code: "invalid_key",
                  origin: "record",
                  issues: keyResult.issues.map((iss) => finalizeIssue(iss, ctx, config())),
                  input: key,
                  path: [key],
                  inst
                });
                continue;
              }
              const outKey = keyResult.value;
              if (outKey === "__proto__")
                continue;
              const result = def.valueType._zod.run({ value: input[key], issues: [] }, ctx);
              if (result instanceof Promise) {
                proms.push(result.then((result2) => {
                  if (result2.issues.length) {
                    payload.issues.push(...prefixIssues(key, result2.issues));
                  }
                  payload.value[outKey] = result2.value;
                }));
              } else {
                if (result.issues.length) {
                  payload.issues.push(...prefixIssues(key, result.issues));
                }
                payload.value[outKey] = result.value;
              }
            }
          }
          let unrecognized;
          for (const key in input) {
            if (!recordKeys.has(key)) {
              if (def.mode === "loose") {
                if (key === "__proto__")
                  continue;
                payload.value[key] = input[key];
              } else {
                unrecognized = unrecognized ?? [];
                unrecognized.push(key);
              }
            }
          }
          if (unrecognized && unrecognized.length > 0) {
            payload.issues.push({
              code: "unrecognized_keys",
              input,
              inst,
              keys: unrecognized,
              continue: true
            });
          }
        } else {
          payload.value = memo ? memo.alloc(inst, payload, {}, ctx) : {};
          let unrecognized;
          for (const key of Reflect.ownKeys(input)) {
            if (key === "__proto__")
              continue;
            if (!Object.prototype.propertyIsEnumerable.call(input, key))
              continue;
            let keyResult = def.keyType._zod.run({ value: key, issues: [] }, ctx);
            if (keyResult instanceof Promise) {
              throw new Error("Async schemas not supported in object keys currently");
            }
            const checkNumericKey = typeof key === "string" && number.test(key) && keyResult.issues.length;
            if (checkNumericKey) {
              const retryResult = def.keyType._zod.run({ value: Number(key), issues: [] }, ctx);
              if (retryResult instanceof Promise) {
                throw new Error("Async schemas not supported in object keys currently");
              }
              if (retryResult.issues.length === 0) {
                keyResult = retryResult;
              }
            }
            if (keyResult.issues.length) {
              if (def.mode === "loose") {
                payload.value[key] = input[key];
              } else if (values) {
                unrecognized = unrecognized ?? [];
                unrecognized.push(key);
              } else {
                payload.issues.push({
                  code: "invalid_key",
                  origin: "record",
                  issues: keyResult.issues.map((iss) => finalizeIssue(iss, ctx, config())),
                  input: key,
                  path: [key],
                  inst
                });
              }
              continue;
            }
            const outKey = keyResult.value;
            if (outKey === "__proto__")
              continue;
            const result = def.valueType._zod.run({ value: input[key], issues: [] }, ctx);
            if (result instanceof Promise) {
              proms.push(result.then((result2) => {
                if (result2.issues.length) {
                  payload.issues.push(...prefixIssues(key, result2.issues));
                }
                payload.value[outKey] = result2.value;
              }));
            } else {
              if (result.issues.length) {
                payload.issues.push(...prefixIssues(key, result.issues));
              }
              payload.value[outKey] = result.value;
            }
          }
          if (unrecognized && unrecognized.length > 0) {
            payload.issues.push({
              code: "unrecognized_keys",
              input,
              inst,
              keys: unrecognized,
              continue: true
            });
          }
        }
        if (proms.length) {
          return Promise.all(proms).then(() => payload);
        }
        return payload;
      };
    });
    $ZodEnum = /* @__PURE__ */ $constructor("$ZodEnum", (inst, def) => {
      $ZodType.init(inst, def);
      const values = getEnumValues(def.entries);
      const valuesSet = new Set(values);
      inst._zod.values = valuesSet;
      defineLazyInternal(inst, "pattern", (zod) => {
        const patternValues = getEnumValues(zod.def.entries).filter((k) => propertyKeyTypes.has(typeof k));
        return new RegExp(patternValues.length ? `^(${patternValues.map((o) => escapeRegex(o.toString())).join("|")})$` : "^[^\\s\\S]$");
      });
      inst._zod.parse = (payload, _ctx) => {
        const input = payload.value;
        if (valuesSet.has(input)) {
          return payload;
        }
        payload.issues.push({
          code: "invalid_value",
          values,
          input,
          inst
        });
        return payload;
      };
    });
    $ZodLiteral = /* @__PURE__ */ $constructor("$ZodLiteral", (inst, def) => {
      $ZodType.init(inst, def);
      const values = new Set(def.values);
      inst._zod.values = values;
      defineLazyInternal(inst, "pattern", (zod) => {
        const vals = zod.def.values;
        return new RegExp(vals.length ? `^(${vals.map((o) => typeof o === "string" ? escapeRegex(o) : o ? escapeRegex(o.toString()) : String(o)).join("|")})$` : "^[^\\s\\S]$");
      });
      inst._zod.parse = (payload, _ctx) => {
        const input = payload.value;
        if (values.has(input)) {
          return payload;
        }
        payload.issues.push({
          code: "invalid_value",
          values: def.values,
          input,
          inst
        });
        return payload;
      };
    });
    $ZodOptional = /* @__PURE__ */ $constructor("$ZodOptional", (inst, def) => {
      $ZodType.init(inst, def);
      defineLazyInternal(inst, "optin", (zod) => zod.def.innerType._zod.optin === "defaulted" ? "defaulted" : "optional");
      inst._zod.optout = "optional";
      defineLazyInternal(inst, "values", (zod) => {
        const values = zod.def.innerType._zod.values;
        return values ? /* @__PURE__ */ new Set([...values, void 0]) : void 0;
      });
      defineLazyInternal(inst, "pattern", (zod) => {
        const pattern = zod.def.innerType._zod.pattern;
        return pattern ? new RegExp(`^(${cleanRegex(pattern.source)})?$`) : void 0;
      });
      inst._zod.parse = (payload, ctx) => {
        if (payload.value === void 0) {
          if (def.innerType._zod.optin !== "defaulted")
            return payload;
          const result = def.innerType._zod.run({ value: payload.value, issues: [] }, ctx);
          if (result instanceof Promise)
            return result.then((result2) => handleOptionalResult(payload, result2));
          return handleOptionalResult(payload, result);
        }
        return def.innerType._zod.run(payload, ctx);
      };
    });
    $ZodNullable = /* @__PURE__ */ $constructor("$ZodNullable", (inst, def) => {
      $ZodType.init(inst, def);
      defineLazyInternal(inst, "optin", (zod) => zod.def.innerType._zod.optin);
      defineLazyInternal(inst, "optout", (zod) => zod.def.innerType._zod.optout);
      defineLazyInternal(inst, "pattern", (zod) => {
        const pattern = zod.def.innerType._zod.pattern;
        return pattern ? new RegExp(`^(${cleanRegex(pattern.source)}|null)$`) : void 0;
      });
      defineLazyInternal(inst, "values", (zod) => {
        return zod.def.innerType._zod.values ? /* @__PURE__ */ new Set([...zod.def.innerType._zod.values, null]) : void 0;
      });
      inst._zod.parse = (payload, ctx) => {
        if (payload.value === null)
          return payload;
        return def.innerType._zod.run(payload, ctx);
      };
    });
    $ZodCatch = /* @__PURE__ */ $constructor("$ZodCatch", (inst, def) => {
      $ZodType.init(inst, def);
      defineLazyInternal(inst, "optin", (zod) => zod.def.innerType._zod.optin === "defaulted" ? "defaulted" : "optional");
      defineLazyInternal(inst, "optout", (zod) => zod.def.innerType._zod.optout);
      defineLazyInternal(inst, "values", (zod) => zod.def.innerType._zod.values);
      inst._zod.parse = (payload, ctx) => {
        if (ctx.direction === "backward") {
          return def.innerType._zod.run(payload, ctx);
        }
        const result = def.innerType._zod.run({ value: payload.value, issues: [] }, ctx);
        if (result instanceof Promise) {
          return result.then((result2) => handleCatchResult(payload, result2, def, ctx));
        }
        return handleCatchResult(payload, result, def, ctx);
      };
    });
  }
});

// node_modules/zod/v4/core/memoizer.js
var init_memoizer = __esm({
  "node_modules/zod/v4/core/memoizer.js"() {
  }
});

// node_modules/zod/v4/locales/index.js
var init_locales = __esm({
  "node_modules/zod/v4/locales/index.js"() {
  }
});

// node_modules/zod/v4/core/registries.js
function registry() {
  return new $ZodRegistry();
}
var _a2, $ZodRegistry, globalRegistry;
var init_registries = __esm({
  "node_modules/zod/v4/core/registries.js"() {
    $ZodRegistry = class {
      constructor() {
        this._map = /* @__PURE__ */ new WeakMap();
        this._idmap = /* @__PURE__ */ new Map();
      }
      add(schema, ..._meta) {
        const meta2 = _meta[0];
        this._map.set(schema, meta2);
        if (meta2 && typeof meta2 === "object" && "id" in meta2) {
          this._idmap.set(meta2.id, schema);
        }
        return this;
      }
      clear() {
        this._map = /* @__PURE__ */ new WeakMap();
        this._idmap = /* @__PURE__ */ new Map();
        return this;
      }
      remove(schema) {
        const meta2 = this._map.get(schema);
        if (meta2 && typeof meta2 === "object" && "id" in meta2) {
          this._idmap.delete(meta2.id);
        }
        this._map.delete(schema);
        return this;
      }
      get(schema) {
        const p = schema._zod.parent;
        if (p) {
          const pm = { ...this.get(p) ?? {} };
          delete pm.id;
          const f = { ...pm, ...this._map.get(schema) };
          return Object.keys(f).length ? f : void 0;
        }
        return this._map.get(schema);
      }
      has(schema) {
        return this._map.has(schema);
      }
    };
    (_a2 = globalThis).__zod_globalRegistry ?? (_a2.__zod_globalRegistry = registry());
    globalRegistry = globalThis.__zod_globalRegistry;
  }
});

// node_modules/zod/v4/core/compile.js
var init_compile = __esm({
  "node_modules/zod/v4/core/compile.js"() {
  }
});

// node_modules/zod/v4/core/api.js
function snapshotChecks(def) {
  if (def.checks)
    def.checks = [...def.checks];
  return def;
}
// @__NO_SIDE_EFFECTS__
function _string(Class2, params) {
  return new Class2(snapshotChecks({ type: "string", ...normalizeParams(params) }));
}
// @__NO_SIDE_EFFECTS__
function _number(Class2, params) {
  return new Class2(snapshotChecks({ type: "number", checks: [], ...normalizeParams(params) }));
}
// @__NO_SIDE_EFFECTS__
function _int(Class2, params) {
  return new Class2({
    type: "number",
    check: "number_format",
    abort: false,
    format: "safeint",
    ...normalizeParams(params)
  });
}
// @__NO_SIDE_EFFECTS__
function _boolean(Class2, params) {
  return new Class2({
    type: "boolean",
    ...normalizeParams(params)
  });
}
// @__NO_SIDE_EFFECTS__
function _unknown(Class2) {
  return new Class2({
    type: "unknown"
  });
}
// @__NO_SIDE_EFFECTS__
function _never(Class2, params) {
  return new Class2({
    type: "never",
    ...normalizeParams(params)
  });
}
// @__NO_SIDE_EFFECTS__
function _gte(value, params) {
  return new $ZodCheckGreaterThan({
    check: "greater_than",
    ...normalizeParams(params),
    value,
    inclusive: true
  });
}
// @__NO_SIDE_EFFECTS__
function _nonnegative(params) {
  return /* @__PURE__ */ _gte(0, params);
}
// @__NO_SIDE_EFFECTS__
function _regex(pattern, params) {
  return new $ZodCheckRegex({
    check: "string_format",
    format: "regex",
    ...normalizeParams(params),
    pattern
  });
}
var init_api = __esm({
  "node_modules/zod/v4/core/api.js"() {
    init_checks();
    init_util();
  }
});

// node_modules/zod/v4/core/to-json-schema.js
var init_to_json_schema = __esm({
  "node_modules/zod/v4/core/to-json-schema.js"() {
  }
});

// node_modules/zod/v4/core/json-schema.js
var init_json_schema = __esm({
  "node_modules/zod/v4/core/json-schema.js"() {
  }
});

// node_modules/zod/v4/core/index.js
var init_core2 = __esm({
  "node_modules/zod/v4/core/index.js"() {
    init_core();
    init_parse();
    init_errors2();
    init_schemas();
    init_memoizer();
    init_checks();
    init_versions();
    init_util();
    init_regexes();
    init_locales();
    init_registries();
    init_doc();
    init_compile();
    init_api();
    init_to_json_schema();
    init_json_schema();
  }
});

// node_modules/zod/v4/mini/parse.js
var init_parse2 = __esm({
  "node_modules/zod/v4/mini/parse.js"() {
    init_core2();
  }
});

// node_modules/zod/v4/mini/schemas.js
// @__NO_SIDE_EFFECTS__
function string2(params) {
  return _string(ZodMiniString, params);
}
// @__NO_SIDE_EFFECTS__
function number2(params) {
  return _number(ZodMiniNumber, params);
}
function int(params) {
  return _int(ZodMiniNumberFormat, params);
}
// @__NO_SIDE_EFFECTS__
function boolean4(params) {
  return _boolean(ZodMiniBoolean, params);
}
// @__NO_SIDE_EFFECTS__
function unknown() {
  return _unknown(ZodMiniUnknown);
}
// @__NO_SIDE_EFFECTS__
function never(params) {
  return _never(ZodMiniNever, params);
}
// @__NO_SIDE_EFFECTS__
function array(element, params) {
  return new ZodMiniArray({
    type: "array",
    element,
    ...normalizeParams(params)
  });
}
// @__NO_SIDE_EFFECTS__
function object(shape, params) {
  const def = {
    type: "object",
    shape: shape ?? {},
    ...normalizeParams(params)
  };
  return new ZodMiniObject(def);
}
// @__NO_SIDE_EFFECTS__
function strictObject(shape, params) {
  return new ZodMiniObject({
    type: "object",
    shape,
    catchall: /* @__PURE__ */ never(),
    ...normalizeParams(params)
  });
}
// @__NO_SIDE_EFFECTS__
function extend2(schema, shape) {
  return extend(schema, shape);
}
// @__NO_SIDE_EFFECTS__
function union(options, params) {
  return new ZodMiniUnion({
    type: "union",
    options,
    ...normalizeParams(params)
  });
}
// @__NO_SIDE_EFFECTS__
function record(keyType, valueType, params) {
  if (!valueType || !valueType._zod) {
    return new ZodMiniRecord({
      type: "record",
      keyType: /* @__PURE__ */ string2(),
      valueType: keyType,
      ...normalizeParams(valueType)
    });
  }
  return new ZodMiniRecord({
    type: "record",
    keyType,
    valueType,
    ...normalizeParams(params)
  });
}
// @__NO_SIDE_EFFECTS__
function partialRecord(keyType, valueType, params) {
  return new ZodMiniRecord({
    type: "record",
    keyType,
    valueType,
    ...normalizeParams(params),
    partial: true
  });
}
// @__NO_SIDE_EFFECTS__
function _enum(values, params) {
  const entries = Array.isArray(values) ? Object.fromEntries(values.map((v) => [v, v])) : values;
  return new ZodMiniEnum({
    type: "enum",
    entries,
    ...normalizeParams(params)
  });
}
// @__NO_SIDE_EFFECTS__
function literal(value, params) {
  return new ZodMiniLiteral({
    type: "literal",
    values: Array.isArray(value) ? value : [value],
    ...normalizeParams(params)
  });
}
// @__NO_SIDE_EFFECTS__
function optional(innerType) {
  return new ZodMiniOptional({
    type: "optional",
    innerType
  });
}
// @__NO_SIDE_EFFECTS__
function nullable(innerType) {
  return new ZodMiniNullable({
    type: "nullable",
    innerType
  });
}
// @__NO_SIDE_EFFECTS__
function nullish2(innerType) {
  return /* @__PURE__ */ optional(/* @__PURE__ */ nullable(innerType));
}
// @__NO_SIDE_EFFECTS__
function _catch(innerType, catchValue) {
  return new ZodMiniCatch({
    type: "catch",
    innerType,
    catchValue: typeof catchValue === "function" ? catchValue : util_exports.constantCatch(catchValue)
  });
}
var ZodMiniType, ZodMiniString, ZodMiniNumber, ZodMiniNumberFormat, ZodMiniBoolean, ZodMiniUnknown, ZodMiniNever, ZodMiniArray, ZodMiniObject, ZodMiniUnion, ZodMiniRecord, ZodMiniEnum, ZodMiniLiteral, ZodMiniOptional, ZodMiniNullable, ZodMiniCatch;
var init_schemas2 = __esm({
  "node_modules/zod/v4/mini/schemas.js"() {
    init_core2();
    init_util();
    init_parse2();
    ZodMiniType = /* @__PURE__ */ $constructor("ZodMiniType", (inst, def) => {
      if (!inst._zod)
        throw new Error("Uninitialized schema in ZodMiniType.");
      $ZodType.init(inst, def);
      inst.def = def;
      inst.type = def.type;
    }, {
      // `with` is an alias for `check`: the same function object, not a wrapper.
      get with() {
        return this.check;
      },
      set with(value) {
        own(this, "with", value);
      },
      parse(data, params) {
        return parse(this, data, params, { callee: this.parse });
      },
      parseAsync(data, params) {
        return parseAsync(this, data, params, { callee: this.parseAsync });
      },
      safeParse(data, params) {
        return safeParse(this, data, params);
      },
      safeParseAsync(data, params) {
        return safeParseAsync(this, data, params);
      },
      check(...checks2) {
        const def = this.def;
        return this.clone({
          ...def,
          checks: [
            ...def.checks ?? [],
            ...checks2.map((ch) => typeof ch === "function" ? { _zod: { check: ch, def: { check: "custom" }, onattach: [] } } : ch)
          ]
        }, { parent: true });
      },
      clone(_def, params) {
        return clone(this, _def, params);
      },
      brand() {
        return this;
      },
      register(reg, meta2) {
        reg.add(this, meta2);
        return this;
      },
      apply(fn, ...args) {
        return args.length === 0 ? fn(this) : fn(this, ...args);
      }
    });
    ZodMiniString = /* @__PURE__ */ $constructor("ZodMiniString", (inst, def) => {
      $ZodString.init(inst, def);
      ZodMiniType.init(inst, def);
    });
    ZodMiniNumber = /* @__PURE__ */ $constructor("ZodMiniNumber", (inst, def) => {
      $ZodNumber.init(inst, def);
      ZodMiniType.init(inst, def);
    });
    ZodMiniNumberFormat = /* @__PURE__ */ $constructor("ZodMiniNumberFormat", (inst, def) => {
      $ZodNumberFormat.init(inst, def);
      ZodMiniNumber.init(inst, def);
    });
    ZodMiniBoolean = /* @__PURE__ */ $constructor("ZodMiniBoolean", (inst, def) => {
      $ZodBoolean.init(inst, def);
      ZodMiniType.init(inst, def);
    });
    ZodMiniUnknown = /* @__PURE__ */ $constructor("ZodMiniUnknown", (inst, def) => {
      $ZodUnknown.init(inst, def);
      ZodMiniType.init(inst, def);
    });
    ZodMiniNever = /* @__PURE__ */ $constructor("ZodMiniNever", (inst, def) => {
      $ZodNever.init(inst, def);
      ZodMiniType.init(inst, def);
    });
    ZodMiniArray = /* @__PURE__ */ $constructor("ZodMiniArray", (inst, def) => {
      $ZodArray.init(inst, def);
      ZodMiniType.init(inst, def);
    });
    ZodMiniObject = /* @__PURE__ */ $constructor("ZodMiniObject", (inst, def) => {
      $ZodObject.init(inst, def);
      ZodMiniType.init(inst, def);
      installLazyProp(inst, "shape", (self) => self._zod.def.shape, false);
    });
    ZodMiniUnion = /* @__PURE__ */ $constructor("ZodMiniUnion", (inst, def) => {
      $ZodUnion.init(inst, def);
      ZodMiniType.init(inst, def);
    });
    ZodMiniRecord = /* @__PURE__ */ $constructor("ZodMiniRecord", (inst, def) => {
      $ZodRecord.init(inst, def);
      ZodMiniType.init(inst, def);
    });
    ZodMiniEnum = /* @__PURE__ */ $constructor("ZodMiniEnum", (inst, def) => {
      $ZodEnum.init(inst, def);
      ZodMiniType.init(inst, def);
      inst.options = [...inst._zod.values];
    });
    ZodMiniLiteral = /* @__PURE__ */ $constructor("ZodMiniLiteral", (inst, def) => {
      $ZodLiteral.init(inst, def);
      ZodMiniType.init(inst, def);
    });
    ZodMiniOptional = /* @__PURE__ */ $constructor("ZodMiniOptional", (inst, def) => {
      $ZodOptional.init(inst, def);
      ZodMiniType.init(inst, def);
    });
    ZodMiniNullable = /* @__PURE__ */ $constructor("ZodMiniNullable", (inst, def) => {
      $ZodNullable.init(inst, def);
      ZodMiniType.init(inst, def);
    });
    ZodMiniCatch = /* @__PURE__ */ $constructor("ZodMiniCatch", (inst, def) => {
      $ZodCatch.init(inst, def);
      ZodMiniType.init(inst, def);
    });
  }
});

// node_modules/zod/v4/mini/checks.js
var init_checks2 = __esm({
  "node_modules/zod/v4/mini/checks.js"() {
    init_core2();
  }
});

// node_modules/zod/v4/mini/iso.js
var init_iso = __esm({
  "node_modules/zod/v4/mini/iso.js"() {
  }
});

// node_modules/zod/v4/mini/coerce.js
var init_coerce = __esm({
  "node_modules/zod/v4/mini/coerce.js"() {
  }
});

// node_modules/zod/v4/mini/external.js
var init_external = __esm({
  "node_modules/zod/v4/mini/external.js"() {
    init_core2();
    init_parse2();
    init_schemas2();
    init_checks2();
    init_locales();
    init_iso();
    init_coerce();
  }
});

// node_modules/zod/mini/index.js
var init_mini = __esm({
  "node_modules/zod/mini/index.js"() {
    init_external();
  }
});

// require:fastest-levenshtein
var require_fastest_levenshtein = __commonJS({
  "require:fastest-levenshtein"(exports, module) {
    module.exports = __require("./vendor/fastest-levenshtein.cjs");
  }
});

// library:fastest-levenshtein
var fastest_levenshtein_exports = {};
__export(fastest_levenshtein_exports, {
  default: () => import_fastest_levenshtein.default
});
var import_fastest_levenshtein;
var init_fastest_levenshtein = __esm({
  "library:fastest-levenshtein"() {
    __reExport(fastest_levenshtein_exports, __toESM(require_fastest_levenshtein()));
    import_fastest_levenshtein = __toESM(require_fastest_levenshtein());
  }
});

// require:shell-quote
var require_shell_quote = __commonJS({
  "require:shell-quote"(exports, module) {
    module.exports = __require("./vendor/shell-quote.cjs");
  }
});

// library:shell-quote
var shell_quote_exports = {};
__export(shell_quote_exports, {
  default: () => import_shell_quote.default
});
var import_shell_quote;
var init_shell_quote = __esm({
  "library:shell-quote"() {
    __reExport(shell_quote_exports, __toESM(require_shell_quote()));
    import_shell_quote = __toESM(require_shell_quote());
  }
});

// src/settings/codex-args.ts
function wordsOf2(lines3) {
  if (lines3[0]?.startsWith("[")) return JSON.parse(lines3.join("\n")).map(String);
  return (0, shell_quote_exports.parse)(lines3.join(" "), (name) => `$${name}`).map((word) => {
    if (typeof word === "string") return word;
    if ("pattern" in word) return word.pattern;
    throw new Error("it holds a shell operator or comment");
  });
}
function lift(flag, value) {
  if (/^(-s|--sandbox)$/.test(flag)) return ["sandbox", value];
  if (/^(-m|--model)$/.test(flag)) return ["model", value];
  if (/^--(yolo|dangerously-bypass-approvals-and-sandbox)$/.test(flag)) return ["sandbox", "danger-full-access"];
  const [key, setting] = configOf(flag, value);
  if (key === "sandbox_mode") return ["sandbox", setting];
  if (key === "sandbox_workspace_write.network_access") return ["network", setting === "true" ? "full" : "none"];
  return void 0;
}
function configOf(flag, value) {
  const [, key = "", setting = ""] = /^(-c|--config)$/.test(flag) && /^(.*?)\s*=\s*["']?(.*?)["']?$/.exec(value) || [];
  return [key, setting];
}
function readCodexArgs(lines3) {
  const result = { rest: [], lifted: {}, problems: [] };
  let words3;
  try {
    words3 = wordsOf2(lines3);
  } catch (error2) {
    const cause = error2.message;
    return { ...result, problems: [`codex-args cannot be read (${cause}). Write a JSON array of strings.`] };
  }
  for (let word = words3.shift(); word !== void 0; word = words3.shift()) {
    const [, flag = word, attached] = /^(--[\w-]+)=(.*)$/s.exec(word) ?? /^(-[cimpsoCa])=?(.+)$/s.exec(word) ?? [];
    const value = attached ?? (TAKES_VALUE.test(flag) ? words3.shift() : void 0);
    const [key, setting] = configOf(flag, value ?? "");
    const remedy = key === "approval_policy" && setting !== "never" ? "nobody is there to approve, so remove approval_policy" : REFUSED.find(([pattern]) => pattern.test(flag))?.[1];
    const lifted = lift(flag, value ?? "");
    if (remedy) result.problems.push(`codex-args holds ${flag}: ${remedy}.`);
    else if (TAKES_VALUE.test(flag) && !value) result.problems.push(`codex-args: give ${flag} a value.`);
    else if (lifted) result.lifted[lifted[0]] = lifted[1];
    else result.rest.push(...value === void 0 ? [flag] : [flag, value]);
  }
  return result;
}
function writableIn(words3) {
  return words3.flatMap((word, index) => {
    if (words3[index - 1] === "--add-dir") return [word];
    const [key, setting] = configOf(words3[index - 1] ?? "", word);
    if (key === "sandbox_workspace_write.exclude_slash_tmp" && setting === "false") return ["/tmp"];
    if (key !== "sandbox_workspace_write.writable_roots") return [];
    return [...setting.matchAll(/(["'])(.+?)\1/g)].map(([, , folder2 = ""]) => folder2);
  });
}
var REFUSED, TAKES_VALUE;
var init_codex_args = __esm({
  "src/settings/codex-args.ts"() {
    "use strict";
    init_shell_quote();
    REFUSED = [
      [/^--(experimental-)?json$/, "it is always passed, so remove it"],
      [/^--output-schema$/, "the worker's final answer is its report, so remove it and use expect-files for a result file"],
      [/^(-o|--output-last-message)$/, "remove it and read the final-message output"],
      [/^(-C|--cd)$/, "set working-directory instead"],
      [/^--(worktree|cloud|remote)$/, "the work must happen in the local worktree, so remove it"],
      [/^(--full-auto|-a|--ask-for-approval|--approve-for-me)$/, "the worker never asks for approval, so remove it"],
      [/^(-h|--help|-V|--version)$/, "Codex would do no work, so remove it"]
    ];
    TAKES_VALUE = /^(-[cimpsoCa]|--(config|enable|disable|env|image|model|local-provider|profile|sandbox|cd|add-dir|thread-source|output-schema|color|output-last-message|ask-for-approval|remote))$/;
  }
});

// require:picomatch
var require_picomatch = __commonJS({
  "require:picomatch"(exports, module) {
    module.exports = __require("./vendor/picomatch.cjs");
  }
});

// library:picomatch
var picomatch_exports = {};
__export(picomatch_exports, {
  default: () => import_picomatch.default
});
var import_picomatch;
var init_picomatch = __esm({
  "library:picomatch"() {
    __reExport(picomatch_exports, __toESM(require_picomatch()));
    import_picomatch = __toESM(require_picomatch());
  }
});

// src/settings/globs.ts
function compile(globs3) {
  const patterns = globs3.map((glob) => ["", "."].includes(plain(glob)) ? "**" : plain(glob));
  const isMatch = (0, import_picomatch.default)(
    patterns.flatMap((pattern) => [pattern, `${pattern}/**`].slice(0, /\*$/.test(pattern) ? 1 : 2)),
    { dot: true, flags: "s" }
  );
  return (path87) => isMatch(path87) || patterns.some((pattern) => path87 === pattern || path87.startsWith(`${pattern}/`));
}
function matcherOf(globs3) {
  const key = JSON.stringify(globs3);
  const matcher = compiled.get(key) ?? compile(globs3);
  compiled.set(key, matcher);
  return matcher;
}
function matchGlobs(globs3) {
  if (globs3.length === 0) return () => false;
  const wanted = globs3.filter((glob) => !glob.startsWith("!"));
  const included = matcherOf(wanted.length ? wanted : ["**"]);
  const excluded = matcherOf(globs3.filter((glob) => glob.startsWith("!")).map((glob) => glob.slice(1)));
  return (path87) => included(path87) && !excluded(path87);
}
function mayOverlap(a, b) {
  const [first, second] = [fixedPartOf(a), fixedPartOf(b)];
  return !first || !second || `${first}/`.startsWith(`${second}/`) || `${second}/`.startsWith(`${first}/`);
}
var plain, compiled, matchScope, fixedPartOf, isLiteral;
var init_globs = __esm({
  "src/settings/globs.ts"() {
    "use strict";
    init_picomatch();
    plain = (glob) => glob.replace(/^(\.\/)+/, "").replace(/\/+$/, "");
    compiled = /* @__PURE__ */ new Map();
    matchScope = (scope) => matchGlobs(scope.length ? scope : ["**"]);
    fixedPartOf = (glob) => import_picomatch.default.scan(plain(glob)).base.replace(/^\.$/, "");
    isLiteral = (glob) => !import_picomatch.default.scan(glob).isGlob;
  }
});

// src/settings/conflicts.ts
function taskRules(s) {
  return [
    [!s.prompt && !s.promptFile, "There is no task. Set prompt or prompt-file."],
    [s.prompt && s.promptFile, "prompt and prompt-file are both set. Remove one."],
    [
      (s.prompt?.length ?? 0) > LONGEST_PROMPT,
      `prompt is over the limit of ${LONGEST_PROMPT} characters. Commit the material as a file and name it in the prompt.`
    ]
  ];
}
function codexRules(s, given2) {
  const readOnly = s.sandbox === "read-only";
  const toWrite = "Use sandbox: workspace-write (and no other sandbox in codex-args)";
  const ephemeral = s.codexArgs.includes("--ephemeral");
  const ownProvider = s.codexArgs.some((word) => /^(--oss$|model_provider\s*=)/.test(word));
  return [
    [readOnly && s.expectFiles.length, `A read-only worker cannot write expect-files. ${toWrite}, or remove them.`],
    [readOnly && s.writablePaths.length, `A read-only worker has no writable-paths. ${toWrite}, or remove them.`],
    [readOnly && s.network === "full", `A read-only worker has no network. ${toWrite}, or remove network.`],
    [
      s.sandbox === "danger-full-access" && given2.has("network") && s.network !== "full",
      `network: ${s.network} needs a sandbox. ${toWrite}, or remove network.`
    ],
    [
      /[^!-~]/.test(s.openaiApiKey ?? ""),
      "openai-api-key holds a space, a line break or another character that no key has. Copy it again."
    ],
    [s.network === "none" && s.allowDomains.length, "allow-domains needs network: local. Set that, or remove it."],
    ...s.allowDomains.map(
      (host) => [
        !HOST.test(host),
        `allow-domains "${host}" is not a host. Write a name or an address, such as registry.npmjs.org or *.example.com; for every host, set network: full.`
      ]
    ),
    [
      s.maxTokens && s.codexArgs.some((word) => /^agents\.enabled\s*=\s*true$/.test(word)),
      "max-tokens cannot count sub-agents' tokens. Remove agents.enabled from codex-args, or remove max-tokens."
    ],
    [
      ephemeral && s.attempts > 1,
      "An --ephemeral thread cannot be resumed. Remove it from codex-args, or set attempts: 1."
    ],
    [
      ephemeral && s.maxTokens,
      "An --ephemeral thread records no usage. Remove it from codex-args, or remove max-tokens."
    ],
    [
      ownProvider && s.responsesApiEndpoint,
      "codex-args and responses-api-endpoint both choose the model provider. Remove one."
    ]
  ];
}
function checkRules(s) {
  const inScope = matchScope(s.scope);
  const excluded = matchGlobs(s.excludePaths);
  const outOfScope = (glob) => isLiteral(glob) && /\.\w+$/.test(glob) ? !inScope(glob.replace(/^\.\//, "")) : s.scope.length > 0 && !s.scope.some((allowed) => allowed.startsWith("!") || mayOverlap(allowed, glob));
  const needingChecks = { "must-pass": s.mustPass, "test-report": s.testReport };
  return [
    [s.expectText && !s.expectFiles.length, "expect-text has no file to look in. Set expect-files, or remove it."],
    [
      s.knownFailures.length && s.baseline === "never",
      "known-failures excuses only what is red on the base. Set baseline to before or on-failure, or remove it."
    ],
    ...Object.entries(needingChecks).map(
      ([name, value]) => [value.length && !s.verify.length, `${name} needs checks. Set verify, or remove it.`]
    ),
    ...s.expectFiles.flatMap((glob) => [
      [outOfScope(glob), `expect-files "${glob}" lies outside scope. Add it to scope.`],
      [excluded(glob), `expect-files "${glob}" is left out by exclude-paths. Add "!${glob}" to exclude-paths.`]
    ])
  ];
}
function deliveryRules(s) {
  return [
    [Boolean(s.appId) !== Boolean(s.appPrivateKey), "app-id and app-private-key go together. Set both, or neither."]
  ];
}
function conflictsOf(settings, purpose, given2) {
  return [
    ...purpose === "work" ? taskRules(settings) : [],
    ...purpose === "work" && !settings.workerCommand ? codexRules(settings, given2) : [],
    ...purpose === "deliver" ? [] : checkRules(settings),
    ...deliveryRules(settings)
  ].flatMap(([applies, problem]) => applies ? [problem] : []);
}
var LONGEST_PROMPT, HOST;
var init_conflicts = __esm({
  "src/settings/conflicts.ts"() {
    "use strict";
    init_globs();
    LONGEST_PROMPT = 5e5;
    HOST = /^((\*\*?\.)?[\w-]+(\.[\w-]+)*(:\d+)?|[\da-f]*:[\da-f]*:[\da-f:]*)$/i;
  }
});

// src/settings/resolve.ts
function suggestion(word, names2 = NAMES) {
  const typed = word.toLowerCase().replaceAll("_", "-");
  const near = (0, fastest_levenshtein_exports.closest)(typed, names2);
  return near && (0, fastest_levenshtein_exports.distance)(typed, near) <= Math.max(2, typed.length / 3) ? ` Did you mean ${near}?` : "";
}
function readSetting({ kind, default: fallback }, value) {
  const text5 = textOf(value) || fallback;
  return text5 === void 0 && kind.shape !== "list" ? void 0 : kind.read(text5 ?? "");
}
function mergeLayers(layers) {
  const merged = {};
  for (const layer of layers) {
    if (textOf(layer.prompt) || textOf(layer["prompt-file"])) {
      delete merged.prompt;
      delete merged["prompt-file"];
    }
    for (const [name, value] of Object.entries(layer)) {
      if (textOf(value)) merged[name] = textOf(value);
      else if (Array.isArray(value)) delete merged[name];
    }
  }
  return merged;
}
function resolveSettings(layers, purpose) {
  const merged = mergeLayers(layers);
  const problems = Object.keys(merged).filter((name) => !NAMES.includes(name)).map((name) => `${name} is not a setting.${suggestion(name)}`);
  if (merged["worker-command"] || purpose !== "work") {
    const sandboxesChecks = /true/i.test(merged["verify-sandbox"] ?? "");
    const ignored = (name) => CODEX_ONLY.test(name) && !(sandboxesChecks && name === "codex-version");
    for (const name of NAMES.filter(ignored)) delete merged[name];
  }
  const codexArgs = readCodexArgs(merged["codex-args"]?.split("\n") ?? []);
  problems.push(...codexArgs.problems);
  for (const [name, value] of Object.entries(codexArgs.lifted)) {
    if ((merged[name] ?? value).toLowerCase() === value.toLowerCase()) merged[name] = value;
    else problems.push(`codex-args asks for ${name} ${value}, but ${name} is ${merged[name]}. Remove one.`);
  }
  const entries = DEFINITIONS.map((definition) => {
    try {
      return [definition.key, readSetting(definition, merged[definition.name])];
    } catch (error2) {
      problems.push(`${definition.name}: ${error2.message}.`);
      return [definition.key, readSetting(definition, void 0)];
    }
  });
  const settings = { ...Object.fromEntries(entries), codexArgs: codexArgs.rest };
  return { settings, problems: [...problems, ...conflictsOf(settings, purpose, new Set(Object.keys(merged)))] };
}
var NAMES, CODEX_ONLY, textOf;
var init_resolve = __esm({
  "src/settings/resolve.ts"() {
    "use strict";
    init_fastest_levenshtein();
    init_codex_args();
    init_conflicts();
    init_table();
    NAMES = DEFINITIONS.map(({ name }) => name);
    CODEX_ONLY = /^(responses-api-endpoint|sandbox|network|allow-domains|max-tokens|codex-.*)$/;
    textOf = (value) => [value ?? ""].flat().join("\n").replace(/\r\n?/g, "\n").trim();
  }
});

// src/system/files.ts
import { renameSync, rmSync, writeFileSync } from "node:fs";
import { lstat, readFile } from "node:fs/promises";
import path from "node:path";
function writeAtomically(file, content, mode) {
  const draft = `${file}.${process.pid}.part`;
  try {
    writeFileSync(draft, content, { mode });
    renameSync(draft, file);
  } finally {
    rmSync(draft, { force: true });
  }
}
function writeJson(file, value, mode) {
  writeAtomically(file, `${JSON.stringify(value, null, 2)}
`, mode);
}
async function readText(file) {
  return new TextDecoder().decode(await readFile(file));
}
function nullIfMissing(error2) {
  if (["ENOENT", "ENOTDIR"].includes(error2.code ?? "")) return null;
  throw error2;
}
function isInside(parent, child) {
  const relative = path.relative(parent, child);
  return relative !== ".." && !relative.startsWith("../");
}
async function readSmallFile(file) {
  const stats = await lstat(file).catch(nullIfMissing);
  return stats && (stats.isFile() && stats.size <= SMALL_BYTES ? readText(file) : "");
}
var SMALL_BYTES;
var init_files = __esm({
  "src/system/files.ts"() {
    "use strict";
    SMALL_BYTES = 2 ** 20;
  }
});

// src/system/or-else.ts
function orElse(read, fallback) {
  try {
    return read();
  } catch {
    return fallback;
  }
}
var init_or_else = __esm({
  "src/system/or-else.ts"() {
    "use strict";
  }
});

// src/system/process/liveness.ts
import { execFileSync } from "node:child_process";
import { readFileSync, readlinkSync, utimesSync } from "node:fs";
import { hostname } from "node:os";
function startOf(pid) {
  return orElse(() => {
    if (process.platform !== "linux") {
      const env = { PATH: "/bin:/usr/bin", LC_ALL: "C", TZ: "UTC" };
      return execFileSync("ps", ["-o", "lstart=", "-p", String(pid)], { encoding: "utf8", env }).trim();
    }
    const stat4 = readFileSync(`/proc/${pid}/stat`, "latin1");
    const fields2 = stat4.slice(stat4.lastIndexOf(")") + 2).split(" ");
    return fields2[0] === "Z" ? "ended" : fields2[19] ?? null;
  }, null);
}
function exists(pid) {
  try {
    return process.kill(pid, 0);
  } catch (error2) {
    return error2.code === "EPERM";
  }
}
function ownIdentity() {
  own2 ??= {
    pid: process.pid,
    started: startOf(process.pid),
    space: process.platform === "linux" ? `${hostname()} ${orElse(() => readlinkSync("/proc/self/ns/pid"), "")}` : hostname(),
    boot: orElse(() => readFileSync("/proc/sys/kernel/random/boot_id", "utf8").trim(), "")
  };
  return own2;
}
function isAlive(owner, heartbeatMs) {
  const here = ownIdentity();
  if (owner.space === here.space) {
    if (owner.boot !== here.boot || !exists(owner.pid)) return false;
    const started = startOf(owner.pid);
    if (started !== null && owner.started !== null) return started === owner.started;
  }
  return Date.now() - heartbeatMs < SILENCE_MEANS_DEAD_MS;
}
function startHeartbeat(file) {
  const timer = setInterval(
    () => orElse(() => utimesSync(file, /* @__PURE__ */ new Date(), /* @__PURE__ */ new Date()), void 0),
    HEARTBEAT_MS
  ).unref();
  return () => clearInterval(timer);
}
var HEARTBEAT_MS, SILENCE_MEANS_DEAD_MS, own2;
var init_liveness = __esm({
  "src/system/process/liveness.ts"() {
    "use strict";
    init_or_else();
    HEARTBEAT_MS = 5e3;
    SILENCE_MEANS_DEAD_MS = 10 * 6e4;
  }
});

// src/system/state-dirs.ts
import { homedir } from "node:os";
import path2 from "node:path";
function stateDir(env) {
  return path2.resolve(env.XDG_STATE_HOME || path2.join(env.HOME || homedir(), ".local/state"), "codex-verdict");
}
function cacheDir(env) {
  const root = env.RUNNER_TOOL_CACHE || env.XDG_CACHE_HOME || path2.join(env.HOME || homedir(), ".cache");
  return path2.resolve(root, "codex-verdict");
}
var init_state_dirs = __esm({
  "src/system/state-dirs.ts"() {
    "use strict";
  }
});

// src/state/registry.ts
import { existsSync, mkdirSync, readdirSync, readFileSync as readFileSync2, rmSync as rmSync2, statSync } from "node:fs";
import path3 from "node:path";
var Registry;
var init_registry = __esm({
  "src/state/registry.ts"() {
    "use strict";
    init_files();
    init_liveness();
    init_state_dirs();
    Registry = class {
      dir;
      constructor(env) {
        this.dir = stateDir(env);
      }
      path(kind, id = "") {
        return path3.join(this.dir, kind, id);
      }
      recordFile(shelf, id) {
        return path3.join(this.dir, shelf, `${id}.json`);
      }
      write(shelf, record2) {
        mkdirSync(path3.join(this.dir, shelf), { recursive: true, mode: 448 });
        writeJson(this.recordFile(shelf, record2.id), record2);
        if (shelf === "finished") rmSync2(this.recordFile("active", record2.id), { force: true });
      }
      /** Notes that a run's folder has moved. */
      relocate(id, out2) {
        for (const file of [this.recordFile("active", id), this.recordFile("finished", id)].filter(existsSync)) {
          writeJson(file, { ...JSON.parse(readFileSync2(file, "utf8")), out: out2 });
        }
      }
      unfinished() {
        return this.read(
          "active",
          (record2, file) => isAlive(record2.owner, statSync(file).mtimeMs) ? "running" : "abandoned"
        );
      }
      abandoned() {
        return this.unfinished().filter(({ state }) => state === "abandoned");
      }
      finished() {
        return this.read("finished", () => "finished");
      }
      names(kind) {
        try {
          return readdirSync(path3.join(this.dir, kind)).sort();
        } catch {
          return [];
        }
      }
      read(shelf, stateOf) {
        return this.names(shelf).flatMap((name) => {
          const file = path3.join(this.dir, shelf, name);
          try {
            const record2 = JSON.parse(readFileSync2(file, "utf8"));
            return name.endsWith(".json") ? [{ ...record2, state: stateOf(record2, file) }] : [];
          } catch {
            return [];
          }
        });
      }
    };
  }
});

// src/render/figures.ts
function formatDuration(milliseconds) {
  const seconds = Math.round(milliseconds / 1e3);
  if (milliseconds < 9950) return `${(milliseconds / 1e3).toFixed(1)}s`;
  if (seconds < 60) return `${seconds}s`;
  if (seconds < 3600) return `${Math.floor(seconds / 60)}m ${seconds % 60}s`;
  return `${Math.floor(seconds / 3600)}h ${Math.floor(seconds % 3600 / 60)}m`;
}
var formatCount;
var init_figures = __esm({
  "src/render/figures.ts"() {
    "use strict";
    formatCount = (count4) => String(count4).replace(/\B(?=(\d{3})+$)/g, ",");
  }
});

// src/render/markdown.ts
import { stripVTControlCharacters as stripVTControlCharacters2 } from "node:util";
function cut(text5, longest) {
  if (text5.length <= longest) return text5;
  return `${text5.slice(0, longest - 1).replace(/[\ud800-\udbff]$/, "")}\u2026`;
}
function printable(text5) {
  return stripVTControlCharacters2(text5).replace(/\r\n?|[\u0085\u2028\u2029]/g, "\n").replace(/[^\P{Cc}\n\t]|[\p{Cs}\u202a-\u202e\u2066-\u2069]/gu, "");
}
function defuseCode(text5) {
  return printable(text5).replace(/(<!--\s*codex)(?=-verdict)/g, `$1${GAP}`).replace(CLOSING_KEYWORD, `$1${GAP}`);
}
function defuse(text5) {
  return defuseCode(text5).replace(/@(?=[\w-])|#(?=\d)|gh-(?=\d)|:(?=\/\/)|www(?=\.)|(?<!\S)\/(?=codex)/gi, `$&${GAP}`);
}
function escapeMarkdown(line) {
  return line.replace(/[\\`*[\]~$]|(?<![a-z\d])_|_(?![a-z\d])|^[-+#=]/gi, "\\$&").replace(/^(\d+)([.)])(?= |$)/, "$1\\$2").replace(/[&<>|]/g, (character) => ENTITIES[character] ?? character);
}
function code(words3, longest = 200) {
  const line = singleLine(words3, longest);
  return /^[^`|\\<]+$/.test(line) ? `\`${defuseCode(line)}\`` : `<code>${escapeMarkdown(defuse(line))}</code>`;
}
function fence(lines3, language2 = "text", longest = 4e3) {
  const content = cut(defuseCode(lines3), longest).replace(/\n$/, "");
  const longestRun = (content.match(/`+/g) ?? []).reduce((most, run2) => Math.max(most, run2.length), 2);
  const bar = "`".repeat(longestRun + 1);
  return `${bar}${language2}
${content}
${bar}`;
}
function link(label, url) {
  if (!url || !/^https?:\/\/[!-~]{1,2000}$/.test(url)) return label;
  return `[${label}](${url.replace(/[()<>\\|`"]/g, (character) => `%${character.charCodeAt(0).toString(16)}`)})`;
}
function table(head, rows) {
  return [head, head.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}
function bullets(items, render, most = 50) {
  const rest = items.length > most ? [`and ${items.length - most} more`] : [];
  return [...items.slice(0, most).map(render), ...rest].map((line) => `- ${line}`).join("\n");
}
function fit(blocks, longest = LONGEST_BODY) {
  const notice = "_Some detail is left out for length. The run folder has all of it._";
  const wanted = blocks.filter((block) => Boolean(block));
  let room = longest - notice.length - 1;
  const kept = wanted.filter((block) => {
    const fits = block.length + 2 <= room;
    if (fits) room -= block.length + 2;
    return fits;
  });
  return `${[...kept, ...kept.length < wanted.length ? [notice] : []].join("\n\n")}
`;
}
var LONGEST_BODY, GAP, CLOSING_KEYWORD, singleLine, ENTITIES, text3, folded;
var init_markdown = __esm({
  "src/render/markdown.ts"() {
    "use strict";
    LONGEST_BODY = 64e3;
    GAP = "\u200B";
    CLOSING_KEYWORD = /(clos|fi|resolv)(?=(?:e[sd]?|x|xe[sd])[\s:]+(?:[\w./-]{0,200}#\d|gh-\d|https?:))/gi;
    singleLine = (text5, longest) => cut(
      printable(text5.slice(0, longest * 8)).replace(/\s+/g, " ").trim(),
      longest
    );
    ENTITIES = { "&": "&amp;", "<": "&lt;", ">": "&gt;", "|": "&vert;" };
    text3 = (words3, longest = 500) => escapeMarkdown(defuse(singleLine(words3, longest)));
    folded = (title, body) => `<details><summary>${title}</summary>

${body}

</details>`;
  }
});

// src/render/evidence.ts
function rowsInView(head, rows, total, noun) {
  if (rows.length === 0) return [];
  const unlisted = total > rows.length ? `

and ${total - rows.length} more` : "";
  const rest = rows.slice(IN_VIEW);
  return [
    table(head, rows.slice(0, IN_VIEW)),
    rest.length ? folded(counted(total - IN_VIEW, `more ${noun}`), table(head, rest) + unlisted) : ""
  ];
}
function measured({ exitCode, timedOut, counts }) {
  if (timedOut) return "timed out";
  const tally2 = ["failed", "passed", "skipped"].flatMap(
    (kind) => counts?.[kind] ? [`${counts[kind]} ${kind}`] : []
  );
  if (exitCode === 0) return tally2.join(", ") || (counts ? "no tests ran" : "passed");
  const ending = exitCode === null ? "killed" : `exit ${exitCode}`;
  return (counts?.failed ? tally2 : [ending, ...tally2]).join(", ");
}
function checkTables(checks2) {
  const ordered = checks2.length > IN_VIEW ? checks2.toSorted((a, b) => Number(a.result === "passed") - Number(b.result === "passed")) : checks2;
  const rows = ordered.slice(0, MOST_ROWS).map((check2) => {
    const { base, result } = check2;
    return [
      code(check2.command, 80),
      base ? `${base.exitCode === 0 && !base.timedOut ? "\u2705" : "\u274C"} ${measured(base)}` : "not run",
      `${RESULTS[result].icon} ${measured(check2)}${RESULTS[result].remark}`,
      formatDuration(check2.durationMs)
    ];
  });
  return rowsInView(["Check", "Before", "With the patch", "Time"], rows, checks2.length, "check");
}
function testLines(tests) {
  return TEST_GROUPS.flatMap(([group, title]) => {
    const ids = tests[group];
    const shown = ids.slice(0, TESTS_IN_VIEW).map((id) => code(id, 100));
    const rest = ids.length > TESTS_IN_VIEW ? ` and ${ids.length - TESTS_IN_VIEW} more` : "";
    return ids.length ? [`**${title}:** ${shown.join(", ")}${rest}`] : [];
  }).join("<br>");
}
function longTestLists(tests) {
  return TEST_GROUPS.filter(([group]) => tests[group].length > TESTS_IN_VIEW).map(
    ([group, title]) => folded(
      `${title}: ${counted(tests[group].length, "test")}`,
      bullets(tests[group], (id) => code(id))
    )
  );
}
function claimTables({ items }) {
  const rows = Object.keys(FINDINGS).flatMap((finding) => items.filter((item) => item.finding === finding)).slice(0, MOST_ROWS).map((item) => [text3(item.claim, 160), `${FINDINGS[item.finding]} ${text3(item.measured || item.finding, 160)}`]);
  return rowsInView(["The worker claimed", "We measured"], rows, items.length, "claim");
}
function failureOutput(checks2) {
  const longest = 3e3;
  return checks2.filter((check2) => check2.tail).slice(0, IN_VIEW).map(
    ({ command, tail, log }, index, all) => folded(
      all.length > 1 ? `Output of red check ${index + 1}` : "Output of the red check",
      `${code(command)}, from the end of ${code(log)}:

${fence((tail ?? "").slice(-longest), "text", 2 * longest)}`
    )
  );
}
function editsToReview(edits) {
  if (edits.length === 0) return "";
  const shown = edits.slice(0, IN_VIEW).map(({ path: path87, diff }) => `${code(path87)}

${fence(diff, "diff", 2e3)}`);
  const rest = edits.length > IN_VIEW ? [`and ${edits.length - IN_VIEW} more`] : [];
  return folded(`${counted(edits.length, "edit")} to tests or to what runs them`, [...shown, ...rest].join("\n\n"));
}
function fileLine({ path: path87, from, status, additions, deletions }) {
  const name = from ? `${code(from)} \u2192 ${code(path87)}` : code(path87);
  return `${name} ${status}, ${additions === null ? "binary" : `+${additions} \u2212${deletions}`}`;
}
function changedFiles({ files, additions, deletions }) {
  return folded(`${counted(files.length, "file")} changed, +${additions} \u2212${deletions}`, bullets(files, fileLine, 100));
}
function filesOutsidePatch({ excluded, saved }) {
  const list = (title, paths) => paths.length ? folded(
    `${counted(paths.length, "path")} ${title}`,
    bullets(paths, (path87) => code(path87), 30)
  ) : "";
  return [list("left out of the patch", excluded), list("saved in the run folder", saved)];
}
function workerAccount({ claims, worker }) {
  const list = (title, items = []) => items.length ? `**${title}**

${bullets(items, (item) => text3(item, 300), 20)}` : "";
  const words3 = claims?.summary ? `> ${text3(claims.summary, 2e3)}` : worker?.finalMessage && fence(worker.finalMessage);
  const parts = [words3, list("Not done", claims?.notDone), list("Assumed", claims?.assumptions)].filter(Boolean);
  return parts.length ? folded("What the worker said", parts.join("\n\n")) : "";
}
var IN_VIEW, MOST_ROWS, RESULTS, TEST_GROUPS, TESTS_IN_VIEW, FINDINGS;
var init_evidence = __esm({
  "src/render/evidence.ts"() {
    "use strict";
    init_reasons();
    init_figures();
    init_markdown();
    IN_VIEW = 6;
    MOST_ROWS = 60;
    RESULTS = {
      passed: { icon: "\u2705", remark: "" },
      flaky: { icon: "\u26A0\uFE0F", remark: " (flaky)" },
      "old-failures": { icon: "\u26A0\uFE0F", remark: " (nothing new)" },
      unreadable: { icon: "\u2754", remark: " (cause unknown)" },
      failed: { icon: "\u274C", remark: "" }
    };
    TEST_GROUPS = [
      ["broken", "Broken"],
      ["missing", "No longer run"],
      ["fixed", "Fixed"],
      ["flaky", "Flaky"],
      ["preexisting", "Already failing"]
    ];
    TESTS_IN_VIEW = 3;
    FINDINGS = { contradicted: "\u274C", confirmed: "\u2705", unchecked: "\u2754" };
  }
});

// src/render/summary.ts
function headline({ outcome, summary: summary2, delivery }) {
  const conflict = outcome === "passed" && delivery?.notes.find((note) => note.code === "conflicts");
  return conflict ? `\u26A0\uFE0F <b>${text3(conflict.message, 1e3)}</b>` : `${ICONS[outcome]} <b>${text3(summary2, 1e3)}</b>`;
}
function footer({ outcome, run: run2, base, worker }, { runUrl, artifact }) {
  const elapsed = Date.parse(run2.finishedAt ?? "") - Date.parse(run2.startedAt);
  const facts = [
    `codex-verdict: <b>${outcome}</b>`,
    `task ${code(run2.task, 100)}`,
    base.sha && `base ${code(base.sha.slice(0, 7))}${base.ref ? ` on ${code(base.ref, 80)}` : ""}`,
    worker && worker.attempts > 1 && counted(worker.attempts, "attempt"),
    worker?.attempts && (worker.usage ? `${formatCount(worker.usage.totalTokens)} tokens` : "tokens unknown"),
    elapsed >= 0 && formatDuration(elapsed),
    runUrl && link("run", runUrl),
    artifact?.url && link("artifact", artifact.url)
  ];
  return `<sub>${facts.filter(Boolean).join(" \xB7 ")}</sub>`;
}
function whereItWent({ pullRequest, branch, commit, compareUrl: compareUrl2 }) {
  if (pullRequest) {
    const name = `${pullRequest.draft ? "Draft pull request" : "Pull request"} #${pullRequest.number}`;
    return `**${link(name, pullRequest.url)}**${branch ? ` from ${code(branch)}` : ""}`;
  }
  if (!branch || !commit) return "";
  const offer = compareUrl2 ? ` ${link("Compare it and open a pull request", compareUrl2)}.` : "";
  return `**Pushed** ${code(commit.slice(0, 7))} to ${code(branch)}.${offer}`;
}
function alert(kind, notices) {
  const lines3 = notices.slice(0, 8).map(({ message }) => `> ${text3(message, 800)}`);
  return lines3.length ? `> [!${kind}]
${lines3.join("\n>\n")}` : "";
}
function reasonLists({ reasons, summary: summary2 }) {
  const line = ({ code: name, message }) => `${code(name, 40)} ${text3(message, 600)}`;
  const untold = reasons.filter(({ message }) => !summary2.includes(message));
  const rest = untold.slice(5);
  return [
    bullets(untold.slice(0, 5), line),
    rest.length ? folded(counted(rest.length, "more reason"), bullets(rest, line, 20)) : ""
  ];
}
function applyByHand({ patch, base, delivery, reasons }, { artifact, patchText }) {
  if (!patch || !base.sha || delivery?.commit || reasons.some(({ code: code2 }) => code2 === "artifact-rejected")) return "";
  const home = artifact ? `the artifact ${link(code(artifact.name), artifact.url)}` : "the run folder";
  const inline2 = canShowPatch(patchText);
  const steps = [
    `Copy \`diff.patch\` from ${home}${inline2 ? ", or from below," : ""} to the root of your clone and run:`,
    fence(`git switch --detach ${base.sha} &&
  git apply --index --whitespace=nowarn diff.patch`, "sh"),
    ...inline2 ? [fence(patchText, "diff", LONGEST_INLINE_PATCH)] : []
  ];
  return folded("Apply the patch by hand", steps.join("\n\n"));
}
function renderSummary(verdict, links = {}, lead = []) {
  const { delivery, verification, claims, patch } = verdict;
  const closing = footer(verdict, links);
  const blocks = [
    headline(verdict),
    delivery && whereItWent(delivery),
    problemAlert(verdict),
    ...lead,
    ...reasonLists(verdict),
    ...checkTables(verification?.checks ?? []),
    verification && testLines(verification.tests),
    ...claims ? claimTables(claims) : [],
    alert("NOTE", delivery?.notes ?? []),
    applyByHand(verdict, links),
    patch && changedFiles(patch),
    ...failureOutput(verification?.checks ?? []),
    verification && editsToReview(verification.edits),
    workerAccount(verdict),
    ...verification ? longTestLists(verification.tests) : [],
    ...filesOutsidePatch(verdict)
  ];
  return `${fit(blocks, LONGEST_BODY - closing.length - 2)}
${closing}
`;
}
function renderAcknowledgement(task, runUrl) {
  const follow = runUrl ? ` ${link("Follow the run", runUrl)}.` : "";
  return `\u23F3 Working on ${code(task, 100)}. The verdict will replace this comment.${follow}
`;
}
var ICONS, LONGEST_INLINE_PATCH, problemAlert, canShowPatch;
var init_summary = __esm({
  "src/render/summary.ts"() {
    "use strict";
    init_reasons();
    init_evidence();
    init_figures();
    init_markdown();
    ICONS = {
      passed: "\u2705",
      "stranded-passing": "\u{1F7E1}",
      "needs-review": "\u{1F440}",
      unverified: "\u2754",
      failed: "\u274C",
      "stranded-failing": "\u274C",
      "no-changes": "\u26AA",
      "worker-failed": "\u274C",
      error: "\u{1F6D1}",
      skipped: "\u23ED\uFE0F"
    };
    LONGEST_INLINE_PATCH = 2e4;
    problemAlert = ({ delivery }) => alert("WARNING", delivery?.problems ?? []);
    canShowPatch = (patchText) => Boolean(patchText && patchText.length <= LONGEST_INLINE_PATCH && defuseCode(patchText) === patchText);
  }
});

// src/verdict/schema.ts
var objectId, count, strings, maybeText, reasonSchema, usageSchema, endingSchema, workerSchema, fileChangeSchema, patchSchema, claimsSchema, checkRunSchema, checkSchema, verificationSchema, deliverySchema, runSchema, baseSchema, verdictSchema;
var init_schema = __esm({
  "src/verdict/schema.ts"() {
    "use strict";
    init_mini();
    init_outcomes();
    objectId = string2().check(_regex(/^([0-9a-f]{40}|[0-9a-f]{64})$/));
    count = int().check(_nonnegative());
    strings = array(string2());
    maybeText = nullable(string2());
    reasonSchema = object({ code: string2(), message: string2() });
    usageSchema = object({
      inputTokens: count,
      cachedInputTokens: count,
      outputTokens: count,
      /** Input and output; cached tokens are part of the input. */
      totalTokens: count
    });
    endingSchema = _enum([
      "completed",
      "died",
      "timed-out",
      "quota",
      "unauthorized",
      "over-budget",
      "cancelled",
      "not-started"
    ]);
    workerSchema = object({
      ending: endingSchema,
      exitCode: nullable(int()),
      attempts: count,
      usage: nullable(usageSchema),
      durationMs: nullable(count),
      finalMessage: maybeText,
      /** What ran, where the worker was Codex. */
      codex: optional(object({ version: maybeText, model: maybeText, effort: maybeText })),
      /** Every attempt in order. `kept` marks the one that this verdict is about. */
      history: array(
        object({ ending: endingSchema, outcome: nullable(_enum(OUTCOMES)), patch: maybeText, kept: boolean4() })
      )
    });
    fileChangeSchema = object({
      path: string2(),
      status: _enum(["added", "modified", "deleted", "renamed"]),
      from: optional(string2()),
      /** Null for a binary file. */
      additions: nullable(count),
      deletions: nullable(count)
    });
    patchSchema = object({
      sha256: string2().check(_regex(/^[0-9a-f]{64}$/)),
      tree: objectId,
      additions: count,
      deletions: count,
      files: array(fileChangeSchema)
    });
    claimsSchema = object({
      status: nullable(_enum(["done", "partial", "blocked"])),
      summary: maybeText,
      notDone: strings,
      assumptions: strings,
      items: array(
        object({ claim: string2(), finding: _enum(["confirmed", "contradicted", "unchecked"]), measured: string2() })
      )
    });
    checkRunSchema = object({
      exitCode: nullable(int()),
      timedOut: boolean4(),
      durationMs: count,
      log: string2(),
      counts: nullable(object({ passed: count, failed: count, skipped: count }))
    });
    checkSchema = extend2(checkRunSchema, {
      command: string2(),
      /** `old-failures`: red, and only with what is red on the base too. `unreadable`: red before and after, cause unknown. */
      result: _enum(["passed", "flaky", "old-failures", "unreadable", "failed"]),
      base: nullable(checkRunSchema),
      /** Every run on the patched tree. The fields above repeat the last. */
      tries: array(checkRunSchema),
      /** The end of the output of a red check. */
      tail: maybeText
    });
    verificationSchema = object({
      proof: _enum(["fix-shown", "no-regressions", "none"]),
      checks: array(checkSchema),
      tests: object({ fixed: strings, broken: strings, preexisting: strings, flaky: strings, missing: strings }),
      /** The hunks behind `tests-edited` and `gate-edited`. */
      edits: array(object({ kind: _enum(["tests", "gate"]), path: string2(), diff: string2() }))
    });
    deliverySchema = object({
      pullRequest: nullable(
        object({
          number: int(),
          url: string2(),
          operation: _enum(["created", "updated", "none"]),
          draft: boolean4()
        })
      ),
      branch: maybeText,
      commit: nullable(objectId),
      /** Where to see the branch against its base, and open a pull request by hand. */
      compareUrl: optional(string2()),
      comment: nullable(object({ url: string2() })),
      /** What was asked for and could not be done, each with its remedy. Any of these fails the step. */
      problems: array(reasonSchema),
      /** What a reader should know: a fallback that was taken, a base that has moved. */
      notes: array(reasonSchema)
    });
    runSchema = object({
      id: string2(),
      task: string2(),
      title: maybeText,
      /** A digest of what the task asks for. */
      fingerprint: maybeText,
      startedAt: string2(),
      finishedAt: maybeText
    });
    baseSchema = object({ ref: maybeText, sha: nullable(objectId) });
    verdictSchema = object({
      schemaVersion: literal(1),
      final: boolean4(),
      outcome: _enum(OUTCOMES),
      stranded: boolean4(),
      summary: string2(),
      reasons: array(reasonSchema),
      run: runSchema,
      base: baseSchema,
      worker: nullable(workerSchema),
      patch: nullable(patchSchema),
      /** Paths that `exclude-paths` kept out of the patch. */
      excluded: strings,
      /** Work that the patch cannot hold, by its place in the run folder. */
      saved: strings,
      claims: nullable(claimsSchema),
      verification: nullable(verificationSchema),
      delivery: nullable(deliverySchema)
    });
  }
});

// src/run/run-folder.ts
import { stat } from "node:fs/promises";
import path4 from "node:path";
async function readChecked(file, schema) {
  if ((await stat(file)).size > LARGEST_JSON_BYTES) throw new Error(`${file} is over the limit of 64 MiB.`);
  const text5 = await readText(file);
  let data;
  try {
    data = JSON.parse(text5);
  } catch {
    throw new Error(`${file} is not JSON.`);
  }
  const result = schema.safeParse(data);
  if (result.success) return result.data;
  throw new Error(`${file} does not fit its schema at "${result.error.issues[0]?.path.join(".")}".`);
}
function readVerdict(out2) {
  return readChecked(path4.join(out2, FILES.verdict), verdictSchema);
}
function writeVerdict(out2, verdict) {
  writeJson(path4.join(out2, FILES.verdict), verdict);
  writeAtomically(path4.join(out2, FILES.summary), renderSummary(verdict));
}
var FILES, LARGEST_JSON_BYTES;
var init_run_folder = __esm({
  "src/run/run-folder.ts"() {
    "use strict";
    init_summary();
    init_files();
    init_schema();
    FILES = {
      verdict: "verdict.json",
      patch: "diff.patch",
      claims: "claims.json",
      summary: "summary.md",
      prompt: "prompt.md",
      events: "events.jsonl",
      /** What the work stage found, for the verify stage and for `recover`. */
      work: "work.json",
      logs: "logs",
      attempts: "attempts",
      saved: "saved"
    };
    LARGEST_JSON_BYTES = 64 * 2 ** 20;
  }
});

// src/run/delivery-settings.ts
import { mkdirSync as mkdirSync2 } from "node:fs";
import path5 from "node:path";
function rememberDelivery(env, run2, layers) {
  const kept = Object.entries(mergeLayers(layers)).filter(
    ([name, value]) => KEPT.includes(name) && !(name === "publish" && value.toLowerCase() === "none")
  );
  if (kept.length === 0) return;
  try {
    const file = fileOf(env, run2);
    mkdirSync2(path5.dirname(file), { recursive: true, mode: 448 });
    writeJson(file, Object.fromEntries(kept));
  } catch {
  }
}
async function recallDelivery(env, run2) {
  return await readChecked(fileOf(env, run2), record(string2(), string2())).catch(nullIfMissing) ?? {};
}
var KEPT, fileOf;
var init_delivery_settings = __esm({
  "src/run/delivery-settings.ts"() {
    "use strict";
    init_mini();
    init_resolve();
    init_table();
    init_registry();
    init_files();
    init_run_folder();
    KEPT = [
      ...DEFINITIONS.filter(({ group, secret, name }) => group === "delivery" && !secret && name !== "app-id").map(
        ({ name }) => name
      ),
      "scope",
      "protected-paths"
    ];
    fileOf = (env, { id }) => new Registry(env).path("deliveries", `${encodeURIComponent(id)}.json`);
  }
});

// src/system/environment.ts
function childEnvironment(caller, secrets) {
  const holdsSecret = (value) => secrets.some((secret) => secret.length >= SHORTEST_WITHHELD_SECRET && value.includes(secret));
  const kept = Object.entries(caller).filter(
    ([name, value]) => value !== void 0 && !RUNNER_ONLY.test(name) && !CALLER_ONLY.test(name) && !looksSecret(name) && !holdsSecret(value)
  );
  return Object.fromEntries(kept);
}
function resolveVariables(lines3, caller) {
  const variables3 = {};
  for (const line of lines3) {
    const [name = "", ...rest] = line.split("=");
    const value = rest.length ? rest.join("=") : caller[name];
    if (value !== void 0) variables3[name] = value;
  }
  return variables3;
}
function secretValues(variables3) {
  return Object.entries(variables3).flatMap(
    ([name, value = ""]) => looksSecret(name) && !CALLER_ONLY.test(name) && value.length >= SHORTEST_WITHHELD_SECRET ? [value] : []
  );
}
var RUNNER_ONLY, CALLER_ONLY, SECRET_NAME, SHORTEST_WITHHELD_SECRET, looksSecret;
var init_environment = __esm({
  "src/system/environment.ts"() {
    "use strict";
    RUNNER_ONLY = /^(INPUT_|ACTIONS_|STATE_)|^GITHUB_(OUTPUT|ENV|PATH|STATE|STEP_SUMMARY|ARTIFACTS(_LIST)?)$/;
    CALLER_ONLY = /^(GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|OBJECT_DIRECTORY|PREFIX|ASKPASS|CONFIG_(COUNT|PARAMETERS|(KEY|VALUE)_\d+))|NODE_TEST_CONTEXT|SSH_AUTH_SOCK)$/;
    SECRET_NAME = /(TOKEN|SECRET|PASSWORD|PASSWD|PASSPHRASE|CREDENTIAL|(API|ACCESS|PRIVATE|SECRET)KEY)S?($|[_-]|\d)|(^|[_-])(KEYS?|PAT|PASS|AUTH(ORIZATION)?|BEARER|JWT|DSN|WEBHOOK|COOKIE)($|[_-]|\d)|[_-]PWD?$|CONNECTION_?STRING/i;
    SHORTEST_WITHHELD_SECRET = 16;
    looksSecret = (name) => SECRET_NAME.test(name);
  }
});

// src/system/process/process-tree.ts
import { execFileSync as execFileSync2 } from "node:child_process";
import { createHash } from "node:crypto";
import { readdirSync as readdirSync2, readFileSync as readFileSync3 } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
function markDigits(mark) {
  const hash = (text5) => createHash("sha256").update(text5).digest().readUIntBE(0, 6);
  const [owner = "", ...parts] = mark.slice(MARK_PREFIX.length).split("_").filter(Boolean);
  const digitsOf = (part) => /^\d+$/.test(part) ? Number(part) % 5e3 : 5e3 + hash(part) % 5e3;
  const rest = parts.map((part) => String(digitsOf(part)).padStart(4, "0"));
  return `1${String(hash(owner) % 1e10).padStart(10, "0")}${rest.join("")}`;
}
function linuxProcesses(mark) {
  const digits = markDigits(mark);
  return readdirSync2("/proc").flatMap((name) => {
    if (!/^\d+$/.test(name)) return [];
    return orElse(() => {
      const stat4 = readFileSync3(`/proc/${name}/stat`, "utf8");
      const [state, parent, group, , , , flags] = stat4.slice(stat4.lastIndexOf(")") + 2).split(" ");
      if (state === "Z" || Number(flags) & KERNEL_THREAD) return [];
      process.kill(Number(name), 0);
      const environment = orElse(() => readFileSync3(`/proc/${name}/environ`, "utf8"), "");
      const marked = environment.includes(mark) || lockLimitOf(name).startsWith(digits);
      return [{ pid: Number(name), parent: Number(parent), group: Number(group), marked }];
    }, []);
  });
}
function macProcesses(mark) {
  const columns = "pid=,ppid=,pgid=,command=";
  const table2 = execFileSync2("ps", ["-axEww", "-o", columns], { encoding: "utf8", maxBuffer: 2 ** 28 });
  return table2.split("\n").flatMap((row) => {
    const [, pid, parent, group] = /^\s*(\d+)\s+(\d+)\s+(\d+)/.exec(row) ?? [];
    return pid ? [{ pid: Number(pid), parent: Number(parent), group: Number(group), marked: row.includes(mark) }] : [];
  });
}
function findMarked(mark) {
  if (process.platform === "win32") return [];
  const all = (process.platform === "linux" ? linuxProcesses : macProcesses)(mark);
  for (const kept of keptGroups.keys()) {
    const members2 = all.filter(({ group }) => group === kept);
    if (members2.length === 0 || members2.some(({ pid }) => pid === kept)) keptGroups.delete(kept);
  }
  const isOurs = ({ pid, group, marked }) => pid !== process.pid && (marked || keptGroups.get(group)?.startsWith(mark));
  const found = new Set(all.filter(isOurs).map(({ pid }) => pid));
  for (const pid of found) for (const entry of all) if (entry.parent === pid) found.add(entry.pid);
  return [...found];
}
function send(pid, signal) {
  try {
    process.kill(pid, signal);
  } catch {
  }
}
async function stopMarked(mark, graceMs, group) {
  const signalAll = (signal) => {
    const pids = findMarked(mark);
    for (const pid of group ? [-group, ...pids] : pids) send(pid, signal);
    return pids.length;
  };
  if (graceMs > 0 && signalAll("SIGTERM") > 0) {
    const deadline2 = Date.now() + graceMs;
    do
      await sleep(POLL_MS);
    while (Date.now() < deadline2 && findMarked(mark).length > 0);
  }
  const deadline = Date.now() + KILL_WAIT_MS;
  while (signalAll("SIGKILL") > 0 && Date.now() < deadline) await sleep(POLL_MS);
}
var MARK_PREFIX, KERNEL_THREAD, POLL_MS, KILL_WAIT_MS, markOf, lockLimitOf, keptGroups, keepGroup;
var init_process_tree = __esm({
  "src/system/process/process-tree.ts"() {
    "use strict";
    init_or_else();
    MARK_PREFIX = "CODEX_VERDICT_MARK_";
    KERNEL_THREAD = 2097152;
    POLL_MS = 5;
    KILL_WAIT_MS = 1e3;
    markOf = (owner) => `${MARK_PREFIX}${owner.replace(/\W/g, "")}_`;
    lockLimitOf = (pid) => orElse(() => /^Max file locks +(\d+)/m.exec(readFileSync3(`/proc/${pid}/limits`, "latin1"))?.[1], "") ?? "";
    keptGroups = /* @__PURE__ */ new Map();
    keepGroup = (group, mark) => void keptGroups.set(group, mark);
  }
});

// src/system/disk.ts
import { statfsSync } from "node:fs";
function isDiskFull(dir) {
  try {
    const { bavail, blocks, bsize } = statfsSync(dir);
    return blocks > 0 && bavail * bsize < LEAST_FREE_BYTES;
  } catch {
    return false;
  }
}
var LEAST_FREE_BYTES, saysDiskFull;
var init_disk = __esm({
  "src/system/disk.ts"() {
    "use strict";
    LEAST_FREE_BYTES = 2 ** 20;
    saysDiskFull = (text5) => /ENOSPC|No space left|Out of diskspace|quota exceeded/i.test(text5);
  }
});

// src/system/lines.ts
import { StringDecoder } from "node:string_decoder";
function splitLines(onLine, longest) {
  const decoder = new StringDecoder();
  let open = "";
  return {
    push(chunk) {
      const text5 = decoder.write(chunk);
      let start = 0;
      for (let end = text5.indexOf("\n"); end >= 0; end = text5.indexOf("\n", start)) {
        onLine(open + text5.slice(start, Math.min(end, start + longest - open.length)));
        open = "";
        start = end + 1;
      }
      open += text5.slice(start, start + longest - open.length);
    },
    end() {
      if (open) onLine(open);
      open = "";
    }
  };
}
var init_lines = __esm({
  "src/system/lines.ts"() {
    "use strict";
  }
});

// src/system/log-file.ts
import { closeSync, mkdirSync as mkdirSync3, openSync, writeFileSync as writeFileSync2 } from "node:fs";
import path6 from "node:path";
var LOG_HEAD_BYTES, LOG_TAIL_BYTES, LogFile;
var init_log_file = __esm({
  "src/system/log-file.ts"() {
    "use strict";
    LOG_HEAD_BYTES = 16 * 2 ** 20;
    LOG_TAIL_BYTES = 2 ** 20;
    LogFile = class {
      descriptor = null;
      size = 0;
      recent = [];
      recentSize = 0;
      constructor(file) {
        try {
          mkdirSync3(path6.dirname(file), { recursive: true });
          this.descriptor = openSync(file, "a");
        } catch {
        }
      }
      write(chunk) {
        if (this.size < LOG_HEAD_BYTES) this.append(chunk.subarray(0, LOG_HEAD_BYTES - this.size));
        this.size += chunk.length;
        this.recent.push(chunk);
        this.recentSize += chunk.length;
        if (this.recentSize > 2 * LOG_TAIL_BYTES || this.recent.length > 4096) {
          this.recent = [this.last(LOG_TAIL_BYTES)];
          this.recentSize = this.recent[0]?.length ?? 0;
        }
      }
      tail(bytes) {
        return this.last(bytes).toString();
      }
      close() {
        const unwritten = this.size - LOG_HEAD_BYTES;
        if (unwritten > LOG_TAIL_BYTES) this.append(`
[${unwritten - LOG_TAIL_BYTES} bytes left out of this log]
`);
        if (unwritten > 0) this.append(this.last(Math.min(unwritten, LOG_TAIL_BYTES)));
        if (this.descriptor !== null) closeSync(this.descriptor);
        this.descriptor = null;
      }
      last(bytes) {
        return Buffer.concat(this.recent).subarray(-bytes);
      }
      append(data) {
        try {
          if (this.descriptor !== null) writeFileSync2(this.descriptor, data);
        } catch {
        }
      }
    };
  }
});

// src/system/process/supervise.ts
import { spawn } from "node:child_process";
import { setFlagsFromString } from "node:v8";
function noteOutput(bytes) {
  if (bytesUntilFlood > 0 && bytes >= bytesUntilFlood) setFlagsFromString("--semi-space-growth-factor=1");
  bytesUntilFlood -= bytes;
}
async function supervise(launch2) {
  const started = Date.now();
  const exit = { code: null, signal: null, stoppedBy: null, launchError: null, durationMs: 0 };
  if (launch2.signal?.aborted) return { ...exit, stoppedBy: "abort" };
  const mark = `${launch2.mark}${++launches}_`;
  const [program = "", ...args] = launch2.argv;
  let child;
  function start() {
    return spawn(program, args, {
      cwd: launch2.cwd,
      env: { ...launch2.env, [mark]: "1", CODEX_VERDICT_LIMIT: markDigits(mark).slice(0, 19) },
      detached: true
    });
  }
  try {
    child = start();
  } catch (error2) {
    return { ...exit, launchError: String(error2) };
  }
  let stopping;
  const stop = (cause) => {
    exit.stoppedBy ??= cause;
    stopping ??= stopMarked(mark, TERM_GRACE_MS, child.pid);
  };
  const timer = (ms, cause) => ms === void 0 ? void 0 : setTimeout(stop, ms, cause);
  const [total, idle] = [timer(launch2.timeoutMs, "timeout"), timer(launch2.idleMs, "idle")];
  const onAbort = () => stop("abort");
  launch2.signal?.addEventListener("abort", onAbort);
  let listening = true;
  for (const stream of ["stdout", "stderr"]) {
    child[stream].on("data", (chunk) => {
      idle?.refresh();
      noteOutput(chunk.length);
      if (listening) launch2.onOutput(chunk, stream);
    });
  }
  child.stdin.on("error", () => {
  }).end(launch2.input);
  const closed = new Promise((resolve2) => child.once("close", resolve2));
  await new Promise((resolve2) => {
    child.once("error", (error2) => resolve2(void Object.assign(exit, { launchError: error2.message })));
    child.once("exit", (code2, signal) => resolve2(void Object.assign(exit, { code: code2, signal })));
  });
  exit.durationMs = Date.now() - started;
  clearTimeout(total);
  clearTimeout(idle);
  launch2.signal?.removeEventListener("abort", onAbort);
  await new Promise((resolve2) => {
    const drain = setTimeout(() => setImmediate(resolve2), DRAIN_MS);
    void closed.then(() => resolve2(clearTimeout(drain)));
  });
  await (stopping ?? (launch2.keepDescendants ? null : stopMarked(mark, 0, child.pid)));
  if (launch2.keepDescendants && child.pid) keepGroup(child.pid, mark);
  listening = false;
  for (const pipe of [child.stdout, child.stderr]) pipe.unref();
  return exit;
}
async function collect(launch2) {
  let output = "";
  const exit = await supervise({ ...launch2, onOutput: (chunk) => output = (output + chunk).slice(-8e3) });
  return { ...exit, output: exit.launchError ?? output.trim() };
}
var TERM_GRACE_MS, DRAIN_MS, launches, bytesUntilFlood, inBash, withOneStream;
var init_supervise = __esm({
  "src/system/process/supervise.ts"() {
    "use strict";
    init_process_tree();
    TERM_GRACE_MS = 1500;
    DRAIN_MS = 500;
    launches = 0;
    bytesUntilFlood = 2 ** 20;
    inBash = (script) => ["bash", "-eo", "pipefail", "-c", script];
    withOneStream = (argv) => [
      ...[
        "bash",
        "-c",
        'ulimit -Sx "$CODEX_VERDICT_LIMIT" 2>/dev/null; exec > >(exec cat) 2>&1; exec "$@"',
        "codex-verdict"
      ],
      ...argv
    ];
  }
});

// src/commands/command.ts
import { existsSync as existsSync2 } from "node:fs";
import path7 from "node:path";
function freshLog(out2, name) {
  for (let count4 = 1; ; count4++) {
    const log = `logs/${name}${count4 > 1 ? `-${count4}` : ""}.log`;
    if (!existsSync2(path7.join(out2, log))) return log;
  }
}
function locatedEnv(env, root, cwd) {
  return { ...env, PWD: cwd, ...env.GITHUB_WORKSPACE && { GITHUB_WORKSPACE: root } };
}
function refuseUnsoundMachine(root, command) {
  if (!existsSync2(root)) {
    throw new Error(`The tree was deleted while "${command}" ran in it.`);
  }
  if (isDiskFull(root)) throw new Error(`No space left on the disk for "${command}".`);
}
async function runCommand(context, shell, command, options) {
  const cwd = path7.join(shell.root, context.settings.workingDirectory);
  const log = freshLog(context.out, options.logName);
  const file = new LogFile(path7.join(context.out, log));
  const redacted = context.redactor.chunks();
  const lines3 = options.onLine && splitLines(options.onLine, LONGEST_LINE);
  const record2 = (chunk) => {
    file.write(chunk);
    lines3?.push(chunk);
  };
  const exit = await supervise({
    argv: withOneStream(shell.wrap?.(inBash(command)) ?? inBash(command)),
    cwd,
    env: locatedEnv({ ...shell.env, ...options.env }, shell.root, cwd),
    mark: shell.mark,
    timeoutMs: context.settings.verifyTimeout,
    signal: context.signal,
    keepDescendants: options.keepDescendants,
    onOutput: (chunk) => record2(redacted.push(chunk))
  });
  record2(redacted.flush());
  if (exit.launchError)
    record2(Buffer.from(`It could not be started in ${context.settings.workingDirectory}: ${exit.launchError}
`));
  lines3?.end();
  file.close();
  context.signal.throwIfAborted();
  if (exit.code !== 0) refuseUnsoundMachine(shell.root, command);
  return { ...exit, log, tail: file.tail(TAIL_BYTES) };
}
var LONGEST_LINE, TAIL_BYTES;
var init_command = __esm({
  "src/commands/command.ts"() {
    "use strict";
    init_disk();
    init_lines();
    init_log_file();
    init_supervise();
    LONGEST_LINE = 16 * 1024;
    TAIL_BYTES = 4e3;
  }
});

// src/commands/expected-files.ts
import path8 from "node:path";
function namesExpectedFile(words3, { expectFiles, workingDirectory }) {
  const expected = matchGlobs(expectFiles);
  return words3.some((word) => expected(path8.join(workingDirectory, word)));
}
var wordsOf3;
var init_expected_files = __esm({
  "src/commands/expected-files.ts"() {
    "use strict";
    init_globs();
    wordsOf3 = (text5) => text5.split(/[\s"'`=;:&|()]+/).filter(Boolean);
  }
});

// src/commands/setup.ts
import { mkdirSync as mkdirSync4, writeFileSync as writeFileSync3 } from "node:fs";
import path9 from "node:path";
function parseEnvFile(text5) {
  const variables3 = {};
  const lines3 = text5.split(/\r?\n/);
  for (let index = 0; index < lines3.length; index++) {
    const [, name, operator, rest = ""] = /^([^=<\s]+)(=|<<)(.*)$/.exec(lines3[index] ?? "") ?? [];
    const end = operator === "<<" ? lines3.indexOf(rest, index + 1) : index;
    if (!name || end < 0) continue;
    variables3[name] = operator === "=" ? rest : lines3.slice(index + 1, end).join("\n");
    index = end;
  }
  return variables3;
}
async function runSetup(context, shell, { commands: commands3, name, filesDir }) {
  const files = { GITHUB_ENV: path9.join(filesDir, "github-env"), GITHUB_PATH: path9.join(filesDir, "github-path") };
  let { env } = shell;
  for (const command of commands3) {
    context.progress.step("setup", `${name}: ${command}`);
    mkdirSync4(filesDir, { recursive: true });
    for (const file of Object.values(files)) writeFileSync3(file, "");
    const { code: code2, stoppedBy, log, tail } = await runCommand(context, { ...shell, env }, command, {
      logName: `setup-${name}`,
      env: { ...context.setupEnv, ...files },
      keepDescendants: true
    });
    if (code2 !== 0 || stoppedBy) {
      const how = stoppedBy ? "ran out of time (verify-timeout)" : `failed with exit code ${code2 ?? "unknown"}`;
      const said = oneLine(tail.trimEnd().slice(-400), 400);
      return { env, failure: { command, message: `setup "${command}" ${how}. See ${log}${said ? `: ${said}` : "."}` } };
    }
    const added = (await readSmallFile(files.GITHUB_PATH) ?? "").split(/\r?\n/).filter(Boolean).reverse();
    env = { ...env, ...parseEnvFile(await readSmallFile(files.GITHUB_ENV) ?? "") };
    env.PATH = [...added, env.PATH].join(path9.delimiter);
  }
  return { env, failure: null };
}
function refuseBrokenSetup(failure2, settings) {
  if (failure2 && !namesExpectedFile(wordsOf3(failure2.command), settings)) {
    throw new Refusal("setup-failed", `On the base, ${failure2.message}`);
  }
}
var init_setup = __esm({
  "src/commands/setup.ts"() {
    "use strict";
    init_terminal();
    init_files();
    init_reasons();
    init_command();
    init_expected_files();
  }
});

// src/commands/setup-once.ts
import { createHash as createHash2 } from "node:crypto";
import path10 from "node:path";
async function runAndExport(context, mark) {
  const shell = { root: context.store.source.root, env: context.env, mark };
  const commands3 = context.settings.setupOnce;
  const { env, failure: failure2 } = await runSetup(context, shell, { commands: commands3, name: "once", filesDir: context.scratch });
  if (failure2) throw new Refusal("setup-failed", `Before any tree was made, ${failure2.message}`);
  return Object.fromEntries(Object.entries(env).filter(([name, value]) => context.env[name] !== value));
}
async function runSetupOnce(context, jobDir) {
  const { settings, store, job, signal, env, setupEnv } = context;
  if (settings.setupOnce.length === 0) return {};
  const key = ["setup-once", settings.setupOnce, store.source.root, settings.workingDirectory, setupEnv];
  if (!jobDir) return job.once([...key, env], signal, () => runAndExport(context, job.startsProcesses()));
  const named2 = resolveVariables(settings.env, env);
  const digest2 = createHash2("sha256").update(JSON.stringify([...key, named2])).digest("hex");
  const record2 = path10.join(jobDir, `codex-verdict-once-${digest2}.json`);
  const earlier = await readText(record2).catch(nullIfMissing);
  if (earlier) return JSON.parse(earlier);
  const exported = await runAndExport(context, markOf(digest2));
  writeJson(record2, exported, 384);
  return exported;
}
var init_setup_once = __esm({
  "src/commands/setup-once.ts"() {
    "use strict";
    init_environment();
    init_files();
    init_process_tree();
    init_reasons();
    init_setup();
  }
});

// src/settings/secrets.ts
function knownSecrets(settings, env) {
  const { openaiApiKey, token, appPrivateKey } = settings;
  const githubToken = token ?? env.GITHUB_TOKEN;
  return [
    ...[openaiApiKey, githubToken, appPrivateKey].flatMap((secret) => secret ?? []),
    // As git sends it.
    ...githubToken ? [Buffer.from(`x-access-token:${githubToken}`).toString("base64")] : [],
    ...secretValues(env),
    ...[settings.env, settings.setupEnv, settings.verifyEnv].flatMap(
      (lines3) => secretValues(resolveVariables(lines3, env))
    ),
    ...[settings.setupSecrets, settings.verifySecrets].flatMap((lines3) => Object.values(resolveVariables(lines3, env)))
  ];
}
function secretNames(settings, env) {
  const forChecks = resolveVariables([...settings.setupEnv, ...settings.verifyEnv], env);
  const holdsSecret = ([name, value]) => secretValues({ [name]: value }).length > 0;
  return [
    ...Object.entries({ ...env, ...forChecks }).filter(holdsSecret).map(([name]) => name),
    ...Object.keys(resolveVariables([...settings.setupSecrets, ...settings.verifySecrets], env))
  ];
}
var init_secrets = __esm({
  "src/settings/secrets.ts"() {
    "use strict";
    init_environment();
  }
});

// src/system/lock.ts
import { createHash as createHash3 } from "node:crypto";
import { lstatSync, mkdirSync as mkdirSync5, readdirSync as readdirSync3, readFileSync as readFileSync4, rmdirSync, rmSync as rmSync3, writeFileSync as writeFileSync4 } from "node:fs";
import path11 from "node:path";
function isHeld(file) {
  const { mtimeMs } = lstatSync(file);
  const text5 = readFileSync4(file, "utf8");
  return text5 ? isAlive(JSON.parse(text5), mtimeMs) : Date.now() - mtimeMs < WRITING_TAKES_MS;
}
function acquireLock(env, key) {
  const dir = path11.join(stateDir(env), "locks", createHash3("sha256").update(key).digest("hex").slice(0, 32));
  for (let tries = 1; ; tries++) {
    try {
      mkdirSync5(dir, { recursive: true });
      const latest = Math.max(0, ...readdirSync3(dir).map(Number).filter(Number.isInteger));
      if (latest > 0 && isHeld(path11.join(dir, String(latest)))) return null;
      const file = path11.join(dir, String(latest + 1));
      writeFileSync4(file, JSON.stringify(ownIdentity()), { flag: "wx" });
      const stopHeartbeat = startHeartbeat(file);
      return { release: () => release(dir, latest + 1, stopHeartbeat) };
    } catch (error2) {
      if (tries > 50 || !["EEXIST", "ENOENT"].includes(error2.code ?? "")) throw error2;
    }
  }
}
function release(dir, own3, stopHeartbeat) {
  stopHeartbeat();
  try {
    for (let number3 = 1; number3 <= own3; number3++) rmSync3(path11.join(dir, String(number3)), { force: true });
    rmdirSync(dir);
  } catch {
  }
}
var WRITING_TAKES_MS;
var init_lock = __esm({
  "src/system/lock.ts"() {
    "use strict";
    init_liveness();
    init_state_dirs();
    WRITING_TAKES_MS = 2e3;
  }
});

// src/system/shared-job.ts
import { randomUUID } from "node:crypto";
var ABANDONED, SharedJob;
var init_shared_job = __esm({
  "src/system/shared-job.ts"() {
    "use strict";
    init_process_tree();
    ABANDONED = /* @__PURE__ */ Symbol("abandoned");
    SharedJob = class {
      results = /* @__PURE__ */ new Map();
      hasProcesses = false;
      mark = markOf(`JOB${randomUUID()}`);
      /** `signal` is that of the run that offers to do the work. If that run ends first, the next to ask does it again. */
      async once(key, signal, work3) {
        const name = JSON.stringify(key);
        for (; ; ) {
          signal.throwIfAborted();
          const shared = this.results.get(name) ?? this.start(name, signal, work3);
          const result = await shared;
          if (result !== ABANDONED) return result;
        }
      }
      start(name, signal, work3) {
        const abandon = () => this.results.delete(name) && ABANDONED;
        const result = work3().then(
          (value) => signal.aborted ? abandon() : value,
          (error2) => signal.aborted ? abandon() : Promise.reject(error2)
        );
        this.results.set(name, result);
        return result;
      }
      /** For processes, such as a database, that live until the job closes. */
      startsProcesses() {
        this.hasProcesses = true;
        return this.mark;
      }
      async close() {
        if (this.hasProcesses) await stopMarked(this.mark, 2e3);
      }
    };
  }
});

// src/verdict/capture.ts
var strings2, captureSchema, NOTHING_CAPTURED;
var init_capture = __esm({
  "src/verdict/capture.ts"() {
    "use strict";
    init_mini();
    init_schema();
    strings2 = array(string2());
    captureSchema = object({
      patch: nullable(patchSchema),
      excluded: strings2,
      /** What the patch could not carry, a phrase each. */
      incomplete: strings2,
      holdsSecret: boolean4(),
      /** Files in the run folder that hold work outside the patch. */
      saved: strings2,
      /** Expected files that git ignores. */
      ignoredExpected: array(object({ path: string2(), holdsText: boolean4() })),
      /** Files that gained a TODO or a skip marker. */
      markers: array(object({ path: string2(), kind: _enum(["todo", "skip"]) }))
    });
    NOTHING_CAPTURED = {
      patch: null,
      excluded: [],
      incomplete: [],
      holdsSecret: false,
      saved: [],
      ignoredExpected: [],
      markers: []
    };
  }
});

// src/verdict/report.ts
function objectIn(text5) {
  const fenced = text5.split(/^```\w*\s*$/m).at(-2) ?? "";
  for (const candidate of [
    fenced,
    text5.slice(text5.indexOf("{"), text5.lastIndexOf("}") + 1),
    text5.slice(text5.lastIndexOf("\n{"))
  ]) {
    try {
      return fieldsOf(JSON.parse(candidate));
    } catch {
    }
  }
  return {};
}
function parseReport(text5) {
  const fields2 = objectIn(text5);
  const status = STATUSES.find((known) => known === textOf2(fields2.status).trim().toLowerCase());
  if (!status) return null;
  const blocker = textOf2(fields2.blocker).trim().toLowerCase();
  return {
    status,
    blocker: BLOCKERS.find((known) => known === blocker) ?? (status === "blocked" ? "other" : null),
    summary: textOf2(fields2.summary),
    files: textsOf(fields2.files),
    checks: itemsOf(fields2.checks).map(fieldsOf).flatMap(({ command, passed }) => typeof passed === "boolean" ? [{ command: textOf2(command), passed }] : []),
    notDone: textsOf(fields2.notDone),
    assumptions: textsOf(fields2.assumptions)
  };
}
function parseFileClaims(text5) {
  const { claims } = objectIn(text5);
  if (!Array.isArray(claims)) return null;
  return itemsOf(claims).map(fieldsOf).map(({ claim: claim2, command, result }) => ({ claim: textOf2(claim2), command: textOf2(command), result: textOf2(result) })).filter(({ claim: claim2, command }) => claim2 || command);
}
var STATUSES, BLOCKERS, MOST_ITEMS, LONGEST_ITEM, reportSchema, fileClaimSchema, testimonySchema, NO_TESTIMONY, fieldsOf, itemsOf, textOf2, textsOf;
var init_report = __esm({
  "src/verdict/report.ts"() {
    "use strict";
    init_mini();
    STATUSES = ["done", "partial", "blocked"];
    BLOCKERS = ["commit", "existing-failures", "environment", "other"];
    MOST_ITEMS = 1e3;
    LONGEST_ITEM = 4e3;
    reportSchema = strictObject({
      status: _enum(STATUSES),
      blocker: nullable(_enum(BLOCKERS)),
      summary: string2(),
      files: array(string2()),
      checks: array(strictObject({ command: string2(), passed: boolean4() })),
      notDone: array(string2()),
      assumptions: array(string2())
    });
    fileClaimSchema = object({ claim: string2(), command: string2(), result: string2() });
    testimonySchema = object({
      report: nullable(reportSchema),
      /** The worker answered, and the answer was no report. */
      unreadable: boolean4(),
      /** From `worker-report.json`. */
      fileClaims: array(fileClaimSchema)
    });
    NO_TESTIMONY = { report: null, unreadable: false, fileClaims: [] };
    fieldsOf = (value) => typeof value === "object" && value ? value : {};
    itemsOf = (value) => [value ?? []].flat().slice(0, MOST_ITEMS);
    textOf2 = (value) => typeof value === "object" ? "" : `${value ?? ""}`.slice(0, LONGEST_ITEM);
    textsOf = (value) => itemsOf(value).map(textOf2).filter(Boolean);
  }
});

// src/verdict/facts.ts
var workSchema;
var init_facts = __esm({
  "src/verdict/facts.ts"() {
    "use strict";
    init_mini();
    init_capture();
    init_report();
    init_schema();
    workSchema = object({
      run: runSchema,
      base: baseSchema,
      notes: array(reasonSchema),
      worker: nullable(workerSchema),
      /** Why the worker did not complete, in its own error's words. */
      workerFault: nullable(string2()),
      /** A read-only worker answered without running a command. */
      answeredBlind: boolean4(),
      testimony: testimonySchema,
      capture: nullable(captureSchema)
    });
  }
});

// src/worker/agent.ts
function endingOfExit({ stoppedBy, signal, code: code2, launchError }, wasIdle) {
  if (stoppedBy && wasIdle) return { ending: "timed-out", fault: "it was idle for its idle-timeout", passing: true };
  if (stoppedBy === "abort") return { ending: "cancelled", fault: null, passing: false };
  if (stoppedBy === "timeout") return { ending: "timed-out", fault: "it reached its timeout", passing: false };
  return {
    ending: "died",
    fault: launchError ?? (signal ? `killed by ${signal}` : `exit code ${code2}`),
    passing: false
  };
}
var isSandboxed;
var init_agent = __esm({
  "src/worker/agent.ts"() {
    "use strict";
    isSandboxed = ({ workerCommand, sandbox }) => !workerCommand && sandbox !== "danger-full-access";
  }
});

// require:simple-git
var require_simple_git = __commonJS({
  "require:simple-git"(exports, module) {
    module.exports = __require("./vendor/simple-git.cjs");
  }
});

// library:simple-git
var simple_git_exports = {};
__export(simple_git_exports, {
  default: () => import_simple_git.default
});
var import_simple_git;
var init_simple_git = __esm({
  "library:simple-git"() {
    __reExport(simple_git_exports, __toESM(require_simple_git()));
    import_simple_git = __toESM(require_simple_git());
  }
});

// src/system/git.ts
async function runGit(args, options) {
  const env = { PATH: process.env.PATH ?? "", ...NEUTRAL_ENV, ...options.env };
  const config3 = { ...NEUTRAL_CONFIG, ...options.config };
  let result;
  await (0, simple_git_exports.simpleGit)({
    baseDir: options.cwd,
    abort: options.signal,
    config: Object.entries(config3).map(([key, value]) => `${key}=${value}`),
    allowConfig: [...Object.keys(config3), "http.*"],
    allowEnvironment: Object.keys(env),
    unsafe: { allowUnsafeTemplateDir: true },
    completion: { onClose: true, onExit: false },
    input: () => options.input,
    errors: (error2, { exitCode, stdOut, stdErr }) => {
      if (options.signal?.aborted) return error2;
      result = { exitCode, stdout: Buffer.concat(stdOut.splice(0)), stderr: Buffer.concat(stdErr).toString() };
      return void 0;
    }
  }).env(env).outputHandler((_command, _stdout, stderr) => stderr.once("end", () => stderr.emit("data", Buffer.alloc(0)))).raw(args);
  if (!result) throw new GitError(args, "it was interrupted");
  if (result.exitCode !== 0 && !options.allowExit?.includes(result.exitCode)) {
    throw new GitError(args, result.stderr || `exit code ${result.exitCode}`);
  }
  return result;
}
async function gitText(args, options) {
  return (await runGit(args, options)).stdout.toString().trimEnd();
}
function remoteEnv({ url, token }) {
  const network = Object.entries(process.env).filter(([name]) => NETWORK_VARIABLES.test(name));
  const credential = token && {
    GIT_CONFIG_COUNT: "1",
    GIT_CONFIG_KEY_0: `http.${url}.extraheader`,
    GIT_CONFIG_VALUE_0: `AUTHORIZATION: basic ${btoa(`x-access-token:${token}`)}`
  };
  return { ...Object.fromEntries(network), ...credential };
}
var GitError, NEUTRAL_ENV, NEUTRAL_CONFIG, NETWORK_VARIABLES;
var init_git = __esm({
  "src/system/git.ts"() {
    "use strict";
    init_simple_git();
    GitError = class extends Error {
      constructor(args, stderr) {
        super(`git ${args[0]} failed: ${stderr.trim().slice(-2e3)}`);
        this.stderr = stderr;
      }
      stderr;
    };
    NEUTRAL_ENV = {
      GIT_CONFIG_NOSYSTEM: "1",
      GIT_CONFIG_GLOBAL: "/dev/null",
      GIT_ATTR_NOSYSTEM: "1",
      GIT_NO_REPLACE_OBJECTS: "1",
      GIT_NO_LAZY_FETCH: "1",
      GIT_TERMINAL_PROMPT: "0",
      GIT_OPTIONAL_LOCKS: "0",
      LC_ALL: "C"
    };
    NEUTRAL_CONFIG = {
      "core.hooksPath": "/dev/null",
      "core.fsmonitor": "false",
      "core.excludesFile": "/dev/null",
      "core.attributesFile": "/dev/null",
      "core.safecrlf": "false",
      "gc.auto": "0",
      "maintenance.auto": "false",
      "safe.directory": "*"
    };
    NETWORK_VARIABLES = /^((https?|all|no)_proxy|GIT_SSL_CA(INFO|PATH)|SSL_CERT_(FILE|DIR)|CURL_CA_BUNDLE)$/i;
  }
});

// src/workspace/source.ts
import { existsSync as existsSync3 } from "node:fs";
async function openSource(dir) {
  const remedy = "Run inside a git checkout (in a workflow, after actions/checkout), or point --repo at one.";
  if (!existsSync3(dir)) throw new Refusal("invalid-settings", `${dir} does not exist. ${remedy}`);
  try {
    const asked = ["--show-toplevel", "--git-common-dir", "--absolute-git-dir", "--show-object-format"];
    const answer3 = await gitText(["rev-parse", "--path-format=absolute", ...asked], { cwd: dir });
    const [root = "", commonDir = "", gitDir = "", objectFormat = ""] = answer3.split("\n");
    return { root, commonDir, gitDir, objectFormat };
  } catch (error2) {
    if (!(error2 instanceof GitError)) throw error2;
    if (/ENOENT/.test(error2.stderr)) throw new Refusal("launch-failed", "git was not found. Install it, on PATH.");
    throw new Refusal("invalid-settings", `${dir} is not a git checkout (${error2.stderr.trim()}). ${remedy}`);
  }
}
async function findCommit(source, name) {
  for (const candidate of [name, `origin/${name}`]) {
    const args = ["rev-parse", `${candidate}^{commit}`, "--symbolic-full-name", candidate, "--"];
    const { stdout, exitCode } = await runGit(args, { cwd: source.root, allowExit: [1, 128] });
    const [sha = "", fullName = ""] = stdout.toString().split("\n");
    if (exitCode === 0) return { sha, ref: /^refs\/(?:heads|remotes\/[^/]+)\/(.+)$/.exec(fullName)?.[1] ?? null };
  }
  return null;
}
function sharedRefs(source) {
  return gitText(["for-each-ref", "--format=%(objectname) %(refname)", "refs/tags", "refs/remotes"], {
    cwd: source.root
  });
}
var init_source = __esm({
  "src/workspace/source.ts"() {
    "use strict";
    init_git();
    init_reasons();
  }
});

// src/workspace/store.ts
import { randomUUID as randomUUID2 } from "node:crypto";
import { existsSync as existsSync4 } from "node:fs";
import { appendFile, copyFile, mkdir, readFile as readFile2, rm } from "node:fs/promises";
import path12 from "node:path";
async function borrowObjects(gitDir, lender) {
  await mkdir(path12.join(gitDir, "objects/info"), { recursive: true });
  await appendFile(path12.join(gitDir, "objects/info/alternates"), `${path12.join(lender, "objects")}
`);
  await copyFile(path12.join(lender, "shallow"), path12.join(gitDir, "shallow")).catch(nullIfMissing);
}
var IDENTITY, Store;
var init_store = __esm({
  "src/workspace/store.ts"() {
    "use strict";
    init_files();
    init_git();
    init_reasons();
    init_source();
    IDENTITY = { name: "codex-verdict", email: "noreply@codex-verdict.invalid" };
    Store = class _Store {
      constructor(source, dir, mark) {
        this.source = source;
        this.dir = dir;
        this.mark = mark;
      }
      source;
      dir;
      mark;
      trees = /* @__PURE__ */ new Map();
      refs;
      submodules = /* @__PURE__ */ new Map();
      static async create(source, dir, mark) {
        await mkdir(dir, { recursive: true });
        await runGit(["init", "--bare", "--template=", `--object-format=${source.objectFormat}`], { cwd: dir });
        await borrowObjects(dir, source.commonDir);
        return new _Store(source, dir, mark);
      }
      /** Made once, since two trees are checked out at a time and neither may meet it half made. */
      ofSubmodule(folder2) {
        const create = async () => {
          const root = path12.join(this.source.root, folder2);
          const source = existsSync4(path12.join(root, ".git")) ? await openSource(root) : { ...this.source, root };
          return _Store.create(source, path12.join(this.dir, "modules", encodeURIComponent(folder2)), this.mark);
        };
        const store = this.submodules.get(folder2) ?? create();
        this.submodules.set(folder2, store);
        return store;
      }
      sharedRefs() {
        this.refs ??= sharedRefs(this.source);
        return this.refs;
      }
      git(args, options = {}) {
        const config3 = { "core.compression": "1", ...options.config };
        return runGit(args, {
          cwd: this.dir,
          ...options,
          config: config3,
          env: { GIT_DIR: this.dir, ...this.mark && { [this.mark]: "1" }, ...options.env }
        });
      }
      async text(args, options) {
        return (await this.git(args, options)).stdout.toString().trimEnd();
      }
      /** The commit that `name` means in the checkout, or else on the remote. */
      async pin(name, remote, signal) {
        const found = await findCommit(this.source, name) ?? (remote && await this.fetchBase(name, remote, signal));
        if (found) return found;
        const problem = name === "HEAD" ? "The repository has no commit. Commit something first." : `base "${name}" is not in the checkout. Check its spelling, or fetch it first.`;
        throw new Refusal("invalid-settings", problem);
      }
      async fetchBase(name, remote, signal) {
        try {
          await this.git(["fetch", "--no-tags", "--depth=1", remote.url, name], { env: remoteEnv(remote), signal });
        } catch (error2) {
          if (!(error2 instanceof GitError)) throw error2;
          const problem = `base "${name}" is not in the checkout and could not be fetched (${error2.stderr.trim()}).`;
          throw new Refusal("invalid-settings", `${problem} Check its spelling and the token's access.`);
        }
        const fetched = await readFile2(path12.join(this.dir, "FETCH_HEAD"), "utf8");
        const sha = await this.text(["rev-parse", "FETCH_HEAD^{commit}"]);
        return { sha, ref: /\tbranch '(.+)' of /.exec(fetched)?.[1] ?? null };
      }
      async has(commit) {
        return (await this.git(["cat-file", "-e", commit], { allowExit: [1, 128] })).exitCode === 0;
      }
      emptyTree() {
        return this.text(["hash-object", "-w", "-t", "tree", "/dev/null"]);
      }
      treeOf(commit) {
        const tree = this.trees.get(commit) ?? this.text(["rev-parse", `${commit}^{tree}`]);
        this.trees.set(commit, tree);
        return tree;
      }
      /** Null when the tree has no such file. */
      async read(tree, file) {
        const { stdout, exitCode } = await this.git(["cat-file", "blob", `${tree}:${file}`], { allowExit: [128] });
        return exitCode === 0 ? stdout : null;
      }
      async writeBlob(content) {
        const from = content.length ? "--stdin" : "/dev/null";
        return this.text(["hash-object", "-w", "--no-filters", from], { input: content });
      }
      /** The tree that results from running one index-changing git command on `tree`. */
      async derive(tree, args, input) {
        const env = { GIT_INDEX_FILE: path12.join(this.dir, `index-${randomUUID2()}`) };
        try {
          await this.git(["read-tree", tree], { env });
          await this.git(args, { env, input });
          return await this.text(["write-tree"], { env });
        } finally {
          await rm(env.GIT_INDEX_FILE, { force: true });
        }
      }
      /** The tree of `base` plus a patch file. Throws a GitError when it does not apply. */
      applyPatch(base, patchFile) {
        return this.derive(base, ["apply", "--cached", "--whitespace=nowarn", patchFile]);
      }
      commit(tree, parents, message, who = IDENTITY) {
        return this.text(["commit-tree", tree, ...parents.flatMap((parent) => ["-p", parent])], {
          input: `${message}
`,
          env: {
            GIT_AUTHOR_NAME: who.name,
            GIT_AUTHOR_EMAIL: who.email,
            GIT_COMMITTER_NAME: who.name,
            GIT_COMMITTER_EMAIL: who.email
          }
        });
      }
    };
  }
});

// src/system/redactor.ts
function needlesOf(secret) {
  const lines3 = secret.split(/\r?\n/).map((line) => line.trim());
  const parts = lines3.filter(Boolean);
  const telling = parts.length === 1 ? parts.filter((part) => part.length >= SHORTEST_SECRET) : parts.filter((part) => part.length >= SHORTEST_LINE && !part.startsWith("-----"));
  return [...new Set(telling.flatMap((part) => [part, JSON.stringify(part).slice(1, -1)]))];
}
var REDACTED, SHORTEST_SECRET, SHORTEST_LINE, Redactor;
var init_redactor = __esm({
  "src/system/redactor.ts"() {
    "use strict";
    REDACTED = "[redacted]";
    SHORTEST_SECRET = 8;
    SHORTEST_LINE = 16;
    Redactor = class {
      needles;
      byteNeedles;
      constructor(secrets) {
        this.needles = [...new Set(secrets.flatMap(needlesOf))].sort((a, b) => b.length - a.length);
        this.byteNeedles = this.needles.map((needle) => Buffer.from(needle));
      }
      text(text5) {
        return this.needles.reduce((clean2, needle) => clean2.replaceAll(needle, REDACTED), text5);
      }
      /** Every string in plain data. */
      data(value) {
        if (this.needles.length === 0) return value;
        return JSON.parse(JSON.stringify(value, (_key, item) => typeof item === "string" ? this.text(item) : item));
      }
      bytes(bytes) {
        return this.byteNeedles.reduce(
          (clean2, needle) => clean2.includes(needle) ? Buffer.from(clean2.toString("latin1").replaceAll(needle.toString("latin1"), REDACTED), "latin1") : clean2,
          bytes
        );
      }
      /** For a stream, where a secret may straddle two chunks. No needle spans lines, so only the last line is held back. */
      chunks() {
        const longest = Math.max(0, ...this.byteNeedles.map((needle) => needle.length));
        let held = Buffer.alloc(0);
        return {
          push: (chunk) => {
            const clean2 = this.bytes(held.length ? Buffer.concat([held, chunk]) : chunk);
            const cut3 = Math.max(clean2.length - longest, clean2.lastIndexOf(10) + 1);
            held = clean2.subarray(cut3);
            return clean2.subarray(0, cut3);
          },
          flush: () => held
        };
      }
    };
  }
});

// src/system/remove.ts
import { spawn as spawn2 } from "node:child_process";
function removeTree(dir, patienceMs) {
  return new Promise((resolve2) => {
    const env = { PATH: "/usr/bin:/bin" };
    const child = spawn2("/bin/sh", ["-c", SCRIPT, "remove", dir], { env, detached: true, stdio: "ignore" });
    const timer = patienceMs === void 0 ? void 0 : setTimeout(done, patienceMs);
    function done() {
      clearTimeout(timer);
      child.unref();
      resolve2();
    }
    child.once("exit", done).once("error", done);
  });
}
var SCRIPT;
var init_remove = __esm({
  "src/system/remove.ts"() {
    "use strict";
    SCRIPT = 'nice rm -rf -- "$1" || { chmod -R u+rwX -- "$1"; rm -rf -- "$1"; }';
  }
});

// src/verdict/doubts.ts
function describeNotFound(command, { kind, subject }) {
  let why = `there is no ${kind} \`${subject}\``;
  if (kind === "permission") why = "a program in it is not executable";
  if (kind === "program") why = `${subject ? `\`${subject}\`` : "a program in it"} was not found`;
  return `\`${command}\` cannot run: ${why}. Correct \`verify\`, or provide it in \`setup\`.`;
}
var SPLIT, WORDS, describeDoubt;
var init_doubts = __esm({
  "src/verdict/doubts.ts"() {
    "use strict";
    SPLIT = "give each command its own line in `verify`";
    WORDS = {
      "timed-out": () => "It ran out of time. Raise verify-timeout.",
      killed: () => "It was killed by a signal.",
      "unread-output": () => "Its output names no failing test. Have it write JUnit XML and set test-report, or make it green.",
      "too-many-results": () => "There are more results than can be kept: split the check into several.",
      "no-summary": (tool) => `${tool} started but printed no summary, so it may have crashed: fix that, or set \`test-report\`.`,
      crashed: (tool) => `${tool} crashed or was interrupted, so some tests may not have run: fix the cause.`,
      "stray-error": (tool) => `${tool} met an error outside any test, which may hide failures: fix that error.`,
      blocked: (tool) => `${tool} stopped at a blocking error and checked no further: fix that error.`,
      miscounted: (tool, option) => `The results that ${tool} names do not add up to its own count: ${option ? `add \`${option}\`, or ` : ""}set \`test-report\`.`,
      "unnamed-failure": (part) => `${part} failed without naming a failure: fix it, or give it its own line in \`verify\`.`,
      "coverage-threshold": () => "Coverage is below its threshold: check it in a command of its own.",
      "warning-limit": (tool) => `${tool} failed on its number of warnings: fix them, or make them errors.`,
      "unread-report": (file) => `${file} is in a format that cannot be read: have the check write JUnit XML, or narrow \`test-report\`.`,
      "malformed-report": (file) => `${file} is not whole, well-formed XML: make sure that the runner finishes writing it.`,
      "miscounted-report": (file) => `${file} counts more failures than it names: look for a failing hook or a crash.`,
      "unreported-failures": () => "Its output counts more failures than its reports name. Have test-report match them all.",
      "fail-fast": (tool, option) => `${tool} stops at a failure and leaves tests unrun: drop \`${option}\`.`,
      "stops-by-default": (tool, option) => `${tool} stops at the first part that fails: ${option ? `add \`${option}\`` : SPLIT}.`,
      "step-unreached": (step) => `The check may have stopped before ${step}, or failed there unread: ${SPLIT}.`,
      "step-unread": (step) => `A failure of ${step} would go unread: ${SPLIT}.`,
      "several-steps": (step) => `${step} may run several commands, or in a loop, and stop at the first failure: ${SPLIT}.`,
      "too-deep": () => "The scripts call each other too deeply to follow: list the commands in `verify`."
    };
    describeDoubt = ({ kind, subject, option }) => WORDS[kind](subject, option);
  }
});

// src/verdict/reading.ts
var doubtSchema, notFoundSchema, testCaseSchema, countsSchema, readingSchema, checkRunSchema2, doubt;
var init_reading = __esm({
  "src/verdict/reading.ts"() {
    "use strict";
    init_mini();
    doubtSchema = object({
      kind: _enum([
        // The process.
        "timed-out",
        "killed",
        "unread-output",
        "too-many-results",
        // A tool's output.
        "no-summary",
        "crashed",
        "stray-error",
        "blocked",
        "miscounted",
        "unnamed-failure",
        // A limit that fails a check although no test does.
        "coverage-threshold",
        "warning-limit",
        // The files of `test-report`.
        "unread-report",
        "malformed-report",
        "miscounted-report",
        "unreported-failures",
        // The command.
        "fail-fast",
        "stops-by-default",
        "step-unreached",
        "step-unread",
        "several-steps",
        "too-deep"
      ]),
      /** The tool, step, package or file in question. Empty for the check as a whole. */
      subject: string2(),
      /** The option whose removal (`fail-fast`) or addition (other kinds) is the remedy. */
      option: optional(string2())
    });
    notFoundSchema = object({
      kind: _enum(["program", "permission", "command", "script", "target", "task", "module", "file", "folder"]),
      /** Empty when the output does not name it. */
      subject: string2()
    });
    testCaseSchema = object({
      /** The same in every tree and whether the test passes or fails. Same-named tests repeat the id. */
      id: string2(),
      status: _enum(["passed", "failed", "skipped"]),
      /** A compiler's or linter's error is a failed case whose id leaves out the line. */
      kind: _enum(["test", "diagnostic"]),
      /** Relative to the repository's root where the output allows, else as the tool printed it. */
      file: optional(string2()),
      line: optional(number2()),
      /** The runner's own retry passed after a failure. */
      flaky: optional(boolean4()),
      /** The failure of a file, suite or hook rather than of one test. Once fixed it is gone, not passed. */
      placeholder: optional(boolean4())
    });
    countsSchema = object({ passed: number2(), failed: number2(), skipped: number2() });
    readingSchema = object({
      /** One entry for each run of a tool seen in the output, in order. */
      tools: array(object({ name: string2(), failed: boolean4() })),
      cases: array(testCaseSchema),
      /** The runners' own totals, summed. Null when no test runner gave any, as with diagnostics alone. */
      counts: nullable(countsSchema),
      /** Every passing test is in `cases`. False when some runner names only its failures. */
      namesPasses: boolean4(),
      /** Why the named failures may not be all of them: they do not add up, a crash, a stop at the first. */
      doubt: nullable(doubtSchema)
    });
    checkRunSchema2 = object({
      exitCode: nullable(int()),
      timedOut: boolean4(),
      durationMs: number2(),
      log: string2(),
      tail: string2(),
      reading: nullable(readingSchema),
      /** Why later steps of the command may never have run. */
      cutShort: nullable(doubtSchema),
      /** Why the command itself seems mistyped or missing. */
      notFound: nullable(notFoundSchema),
      /** A file of `test-report` that the check wrote in a format that is not read. It may hold failures, even if green. */
      unreadReport: optional(doubtSchema)
    });
    doubt = (kind, subject = "", option) => ({
      kind,
      subject,
      ...option && { option }
    });
  }
});

// src/verdict/evidence/runs.ts
function isRed(run2) {
  const isTallied = run2.reading?.doubt === null || Boolean(run2.reading?.counts?.failed);
  return run2.exitCode !== 0 || run2.timedOut || isTallied && casesOf(run2, "failed").some(isTest);
}
function testsRun(run2) {
  const counts = run2.reading?.counts;
  return counts ? counts.passed + counts.failed : null;
}
function findDoubt(run2) {
  if (!isRed(run2)) return null;
  if (run2.timedOut) return doubt("timed-out");
  if (run2.exitCode === null || run2.exitCode > 255 || [134, 137, 139].includes(run2.exitCode)) return doubt("killed");
  const unnamed = casesOf(run2, "failed").length === 0 ? doubt("unread-output") : null;
  return run2.unreadReport ?? run2.reading?.doubt ?? unnamed ?? run2.cutShort;
}
function doubtOf(run2) {
  const found = findDoubt(run2);
  return found && describeDoubt(found);
}
var casesOf, isTest, ranNoTests;
var init_runs = __esm({
  "src/verdict/evidence/runs.ts"() {
    "use strict";
    init_doubts();
    init_reading();
    casesOf = (run2, status) => run2?.reading?.cases.filter((test) => test.status === status) ?? [];
    isTest = (test) => test.kind === "test";
    ranNoTests = (run2) => testsRun(run2) === 0 && casesOf(run2, "failed").length === 0;
  }
});

// src/verdict/evidence/identity.ts
function tally(tests, keyOf) {
  const counts = /* @__PURE__ */ new Map();
  for (const test of tests) counts.set(keyOf(test), (counts.get(keyOf(test)) ?? 0) + 1);
  return counts;
}
function split(tests, others, keyOf) {
  const left = tally(others, keyOf);
  const [shared, only] = [[], []];
  for (const test of tests) {
    const count4 = left.get(keyOf(test)) ?? 0;
    left.set(keyOf(test), count4 - 1);
    (count4 > 0 ? shared : only).push(test);
  }
  return { shared, only };
}
function alwaysFailing(runs2, keyOf) {
  return runs2.slice(1).reduce((kept, run2) => split(kept, casesOf(run2, "failed"), keyOf).shared, casesOf(runs2[0], "failed"));
}
function failureKey(runs2, files) {
  const changed = new Set(files.map(({ path: path87 }) => path87));
  const repeated = /* @__PURE__ */ new Set();
  for (const run2 of runs2) {
    for (const [id, count4] of tally(run2.reading?.cases.filter(isTest) ?? [], byId)) if (count4 > 1) repeated.add(id);
  }
  return ({ id, file = "", line }) => repeated.has(id) ? `${id}\0${file}\0${changed.has(file) ? "" : line}` : id;
}
function renameIn(id, from, to) {
  for (let start = 0; to.startsWith(from.slice(0, start)); start = from.indexOf("/", start) + 1) {
    if (id.includes(from.slice(start))) return id.replace(from.slice(start), () => to.slice(start));
    if (!from.includes("/", start)) break;
  }
  return id;
}
function followRenames(run2, files) {
  const renames = new Map(files.flatMap(({ from, path: path87 }) => from ? [[from, path87]] : []));
  if (!run2.reading || renames.size === 0) return run2;
  const cases = run2.reading.cases.map((test) => {
    const file = renames.get(test.file ?? "");
    return file ? { ...test, file, id: renameIn(test.id, test.file ?? "", file) } : test;
  });
  return { ...run2, reading: { ...run2.reading, cases } };
}
function matchTests(pattern) {
  const [first = "", ...parts] = pattern.split("*");
  const last = parts.pop();
  const matches = (text5) => {
    if (last === void 0) return text5 === first;
    let position = text5.startsWith(first) ? first.length : Number.POSITIVE_INFINITY;
    for (const part of parts) {
      const found = text5.indexOf(part, position);
      position = found < 0 || position > text5.length ? Number.POSITIVE_INFINITY : found + part.length;
    }
    return position + last.length <= text5.length && text5.endsWith(last);
  };
  return ({ id, file }) => matches(id) || file !== void 0 && (matches(file) || matches(`${file} > ${id}`));
}
var byId;
var init_identity = __esm({
  "src/verdict/evidence/identity.ts"() {
    "use strict";
    init_runs();
    byId = (test) => test.id;
  }
});

// src/verdict/evidence/failures.ts
function provenNew(broken, base, last) {
  const wholeUpToTheCut = (run2) => findDoubt(run2) === run2.cutShort && run2.reading?.tools.length === last.reading?.tools.length;
  if (base.every((run2) => doubtOf(run2) === null || ranNoTests(run2) || wholeUpToTheCut(run2))) return broken;
  const passedOnBase = base.flatMap((run2) => casesOf(run2, "passed"));
  return split(broken, passedOnBase, byId).shared;
}
function gotWorse(base, last) {
  if (last.timedOut) return !base.timedOut;
  return doubtOf(base) === null && (!last.reading || (testsRun(last) ?? 0) < (testsRun(base) ?? 0));
}
function sortFailures(base, tries, last, keyOf) {
  const old = isSteadilyRed(base) ? alwaysFailing(base, keyOf) : [];
  const fresh = (run2) => split(casesOf(run2, "failed"), old, keyOf).only;
  const preexisting = isRed(last) ? split(casesOf(last, "failed"), old, keyOf).shared : [];
  const everFresh = [...new Map(tries.flatMap(fresh).map((test) => [keyOf(test), test])).values()];
  const alwaysFresh = split(alwaysFailing(tries, keyOf), old, keyOf).only;
  const found = { old, preexisting, broken: [], flaky: [], doubt: null };
  const excusable = doubtOf(last) === null && (preexisting.length === 0 || base.every((run2) => !doubtOf(run2)));
  if (excusable && (!isRed(last) || alwaysFresh.length === 0)) {
    const flaky = tries.length > 1 ? everFresh : [];
    const passed = tries.flatMap((run2) => casesOf(run2, "passed"));
    const unproven = [
      ...split(isRed(last) ? fresh(last) : [], passed, byId).only,
      ...split(split(flaky, passed, byId).only, casesOf(last, "skipped"), byId).shared
    ];
    if (unproven.length > 0) return { ...found, result: "failed", broken: unproven };
    return { ...found, flaky, result: preexisting.length ? "old-failures" : tries.length > 1 ? "flaky" : "passed" };
  }
  const [first] = base;
  if (!first || !isSteadilyRed(base)) return { ...found, result: "failed", broken: fresh(last) };
  const broken = provenNew(alwaysFresh, base, last);
  if (broken.length > 0 || gotWorse(first, last)) return { ...found, result: "failed", broken };
  const doubt2 = [last, ...base].map(doubtOf).find(Boolean) ?? null;
  return { ...found, result: "unreadable", doubt: doubt2 };
}
var isSteadilyRed;
var init_failures = __esm({
  "src/verdict/evidence/failures.ts"() {
    "use strict";
    init_identity();
    init_runs();
    isSteadilyRed = (base) => base.length > 1 && base.every(isRed);
  }
});

// src/verdict/evidence/missing.ts
function findMissing(before, after, edits) {
  const lostCount = Math.max(0, (testsRun(before) ?? 0) - (testsRun(after) ?? (after.reading ? Infinity : 0)));
  const skipped2 = split(casesOf(after, "skipped"), casesOf(before, "skipped"), byId).only;
  const namedTests = !before.reading?.doubt || before.reading.counts?.failed === casesOf(before, "failed").length;
  const gone = split(namedTests ? ran(before) : casesOf(before, "passed"), ran(after), byId).only;
  const { shared: nowSkipped, only: absent } = split(gone, skipped2, byId);
  const namesAll = after.reading === null || after.reading.namesPasses;
  const appeared = split(ran(after), ran(before), byId).only;
  const oldTitles = new Set(lostCount === 0 ? edits.flatMap((edit) => edit.oldTitles ?? []) : []);
  const isRetitled = ({ id }) => [...id.split(" > "), ...id.split(/ > |::|[[/]/)].some((part) => oldTitles.has(part));
  const unexplained = [
    ...absent.filter(({ status }) => status === "failed"),
    ...split(
      absent.filter(({ status }) => status === "passed"),
      appeared,
      byShape
    ).only
  ].filter((test) => !isRetitled(test));
  const tests = [...nowSkipped, ...namesAll ? unexplained : []];
  const allNamed = namesAll && before.reading?.namesPasses;
  return { tests, unnamed: allNamed ? 0 : Math.max(0, lostCount - tests.length) };
}
var byShape, ran;
var init_missing = __esm({
  "src/verdict/evidence/missing.ts"() {
    "use strict";
    init_identity();
    init_runs();
    byShape = ({ id }) => id.replace(/[0-9a-f]*\d[0-9a-f]*/gi, "#");
    ran = (run2) => [...casesOf(run2, "failed").filter((test) => !test.placeholder), ...casesOf(run2, "passed")].filter(isTest);
  }
});

// src/verdict/evidence/weakened.ts
function mayHideFailure(unedited, edits, use) {
  const wantsMoreTests = unedited.reading?.doubt === null && Boolean(testsRun(unedited));
  const harmless2 = ({ kind, effect }) => effect === "layout" && !unedited.reading || effect === "indentation" && use === "only-reads" || kind === "tests" && effect === "new-file" || kind === "tests" && effect === "addition" && (use === "only-reads" || wantsMoreTests);
  return !edits.every(harmless2);
}
function failsOnlyUnedited(runs2, last, edits, use, keyOf) {
  const latest = runs2.at(-1);
  if (!latest || !runs2.every(isRed)) return null;
  const linted = new Set(use === "runs-edited-file" ? [] : edits.map(({ path: path87 }) => path87));
  const tests = split(alwaysFailing(runs2, keyOf), casesOf(last, "failed"), keyOf).only.filter(
    (test) => isTest(test) || !linted.has(test.file ?? "")
  );
  if (tests.length > 0) return tests;
  return doubtOf(latest) !== null && doubtOf(last) === null && mayHideFailure(latest, edits, use) ? [] : null;
}
function findBends(evidence, last, edits, keyOf) {
  const all = failsOnlyUnedited(evidence.oldChecks, last, edits, evidence.use, keyOf);
  if (!all) return [];
  const kinds = [...new Set(edits.map(({ kind }) => kind))];
  if (kinds.length === 1 || evidence.oldTests.length === 0) return kinds.map((kind) => ({ kind, tests: all }));
  const ofTests = failsOnlyUnedited(evidence.oldTests, last, edits, evidence.use, keyOf);
  const ofGate = split(all, ofTests ?? [], keyOf).only;
  return [
    ...ofTests ? [{ kind: "tests", tests: ofTests }] : [],
    ...!ofTests || ofGate.length ? [{ kind: "gate", tests: ofGate }] : []
  ];
}
var init_weakened = __esm({
  "src/verdict/evidence/weakened.ts"() {
    "use strict";
    init_identity();
    init_runs();
  }
});

// src/verdict/evidence/compare.ts
function nowPassing(failures, before, last, missing) {
  if (doubtOf(last) !== null || ranNoTests(last)) return [];
  const newlyPassed = split(casesOf(last, "passed"), casesOf(before, "passed"), byId).only;
  const seenToPass = new Set(split(failures, newlyPassed, byId).shared);
  const nothingVanished = last.reading !== null && missing.tests.length === 0 && missing.unnamed === 0;
  const morePass = (last.reading?.counts?.passed ?? Infinity) > (before.reading?.counts?.passed ?? 0);
  return failures.filter((test) => {
    if (!isTest(test) || seenToPass.has(test)) return true;
    return nothingVanished && morePass && (test.placeholder || !last.reading?.namesPasses);
  });
}
function findFixes(redRuns, evidence, last, missing, keyOf) {
  const [before] = redRuns;
  if (!before || ranNoTests(before)) return [];
  const stillSeen = evidence.tries.flatMap((run2) => casesOf(run2, "failed"));
  const named2 = nowPassing(split(alwaysFailing(redRuns, keyOf), stillSeen, keyOf).only, before, last, missing);
  const wholeCheck = redRuns.every((run2) => casesOf(run2, "failed").length === 0 || run2.reading?.doubt) && !evidence.tries.some(isRed) && testsRun(last) !== 0 && missing.tests.length + missing.unnamed === 0;
  return named2.length || !wholeCheck ? named2 : [{ id: evidence.command, status: "failed", kind: "test" }];
}
function compareCheck(measured2, last, files, edits) {
  const renamed = (runs2) => runs2.filter((run2) => !run2.notFound).map((run2) => followRenames(run2, files));
  const base = renamed(measured2.base);
  const evidence = { ...measured2, oldChecks: renamed(measured2.oldChecks), oldTests: renamed(measured2.oldTests) };
  const keyOf = failureKey([...base, ...evidence.tries], files);
  const failures = sortFailures(base, evidence.tries, last, keyOf);
  const reference = base[0] ?? evidence.oldChecks[0];
  const missing = reference && doubtOf(last) === null ? findMissing(reference, last, edits) : NOTHING_MISSING;
  const bends = findBends(evidence, last, edits, keyOf);
  const failedOnBase = base.flatMap((run2) => casesOf(run2, "failed"));
  const steady = new Set(failures.old.map(keyOf));
  const flakyOnBase = base.length > 1 ? failedOnBase.filter((test) => !steady.has(keyOf(test))) : [];
  const unsteady = new Set(flakyOnBase.map(byId));
  const fixes = [isSteadilyRed(base) ? base : [], evidence.newTestsOnOldCode.filter(isRed)].flatMap((redRuns) => findFixes(redRuns, evidence, last, missing, keyOf)).filter(({ id }) => !unsteady.has(id));
  const bentTests = bends.flatMap(({ tests }) => tests);
  const fixed = bends.some(({ tests }) => tests.length === 0) ? [] : split(fixes, bentTests, byId).only;
  return { ...failures, evidence, last, missing, bends, fixed, flakyOnBase };
}
function compareChecks(checks2, files, edits) {
  return checks2.flatMap((evidence) => {
    const last = evidence.tries.at(-1);
    return last ? [compareCheck(evidence, last, files, edits)] : [];
  });
}
var NOTHING_MISSING;
var init_compare = __esm({
  "src/verdict/evidence/compare.ts"() {
    "use strict";
    init_failures();
    init_identity();
    init_missing();
    init_runs();
    init_weakened();
    NOTHING_MISSING = { tests: [], unnamed: 0 };
  }
});

// src/verdict/rules/claims.ts
function weighCommand(claim2, command, passed, comparisons) {
  const check2 = comparisons.find(({ evidence }) => plain2(evidence.command) === plain2(command));
  if (!check2) return { claim: claim2, finding: "unchecked", measured: "not one of the checks that ran" };
  const measured2 = check2.last.timedOut ? "timed out" : `exit code ${check2.last.exitCode}`;
  if (passed === null) return { claim: claim2, finding: "unchecked", measured: measured2 };
  const agrees = check2.evidence.tries.some((run2) => isRed(run2) !== passed);
  return { claim: claim2, finding: agrees ? "confirmed" : "contradicted", measured: measured2 };
}
function saysPassed(result) {
  if (/(?<!\b0 |no )\b(fail(s|ed|ing|ures?)?|errors?|false|red|exit(ed)?( code)? [1-9]\d*)\b(?!:? 0)/i.test(result))
    return false;
  if (/\bnot\b/i.test(result)) return null;
  return /\b(pass(es|ed|ing)?|ok|success(ful)?|true|green|exit(ed)?( code)? 0)\b/i.test(result) ? true : null;
}
function weighClaims({ testimony, inspection }, comparisons) {
  const { report, fileClaims } = testimony;
  if (!report && fileClaims.length === 0) return null;
  const files = (report?.files ?? []).map((file) => {
    const found = inspection?.claimedFiles.find(({ claim: claim2 }) => claim2 === file)?.found;
    const weighed = found ? FILE_FINDINGS[found] : { finding: "unchecked", measured: "not looked for" };
    return { claim: `Changed ${file}`, ...weighed };
  });
  return {
    status: report?.status ?? null,
    summary: report?.summary ?? null,
    notDone: report?.notDone ?? [],
    assumptions: report?.assumptions ?? [],
    items: [
      ...(report?.checks ?? []).map(
        ({ command, passed }) => weighCommand(`${command} ${passed ? "passes" : "fails"}`, command, passed, comparisons)
      ),
      ...fileClaims.map(
        ({ claim: claim2, command, result }) => weighCommand(claim2 || `${command}: ${result}`, command, saysPassed(result), comparisons)
      ),
      ...files
    ]
  };
}
function claimReasons({ inspection }, claims) {
  const missing = inspection?.claimedFiles.filter(({ found }) => found === "missing").map(({ claim: claim2 }) => claim2) ?? [];
  const contradicted = claims?.items.filter(({ finding }) => finding === "contradicted") ?? [];
  const reasons = [];
  if (missing.length > 0) {
    const message = `The worker lists files that are in neither the base nor the patch: ${listed(missing)}.`;
    reasons.push({ code: "claimed-file-missing", message });
  }
  if (contradicted.length > 0) {
    const items = contradicted.map(({ claim: claim2, measured: measured2 }) => `"${claim2}" (${measured2})`);
    reasons.push({ code: "claim-contradicted", message: `The worker's claims are not borne out: ${listed(items)}.` });
  }
  return reasons;
}
var FILE_FINDINGS, plain2;
var init_claims = __esm({
  "src/verdict/rules/claims.ts"() {
    "use strict";
    init_runs();
    init_reasons();
    FILE_FINDINGS = {
      changed: { finding: "confirmed", measured: "in the patch" },
      "left-out": { finding: "confirmed", measured: "written, and left out of the patch" },
      unchanged: { finding: "contradicted", measured: "the patch does not change it" },
      missing: { finding: "contradicted", measured: "no such file" }
    };
    plain2 = (command) => command.replace(/\s+/g, " ").trim().replace(/^(npm|pnpm|yarn) run /, "$1 ");
  }
});

// src/verdict/rules/patch.ts
function about(code2, items, message) {
  return items.length ? [{ code: code2, message: message(listed(items, 10)) }] : [];
}
function pathReasons(files, policy) {
  if (files.length === 0) return [];
  const paths = files.flatMap(({ path: path87, from }) => from ? [from, path87] : [path87]);
  const inScope = matchScope(policy.scope);
  return [
    ...about(
      "out-of-scope",
      paths.filter((path87) => !inScope(path87)),
      (items) => `Changed outside scope (${listed(policy.scope)}): ${items}.`
    ),
    ...about(
      "protected-path",
      paths.filter(matchGlobs(policy.protectedPaths)),
      (items) => `The patch touches protected paths: ${items}.`
    )
  ];
}
function captureReasons(capture) {
  const secret = "The patch held a known secret, so it is stored redacted and never pushed. Replace that secret.";
  return [
    ...capture.holdsSecret ? [{ code: "secret-in-patch", message: secret }] : [],
    ...about("patch-incomplete", capture.incomplete, (items) => `The patch cannot carry everything: ${items}.`),
    ...about(
      "todo-added",
      [...new Set(capture.markers.map(({ path: path87 }) => path87))],
      (items) => `TODO or skip markers were added in ${items}.`
    )
  ];
}
function expectedFileReasons({ expected }, policy) {
  const exceptions = policy.expectFiles.filter((glob) => glob.startsWith("!"));
  const unmatched = policy.expectFiles.filter((glob) => {
    const matches = matchGlobs([glob, ...exceptions]);
    return !exceptions.includes(glob) && !expected.some(({ path: path87 }) => matches(path87));
  });
  return [
    ...about("expected-file-missing", unmatched, (items) => `No non-empty file was added or changed at ${items}.`),
    ...about(
      "expected-file-missing",
      expected.filter(({ holdsText: holdsText2 }) => !holdsText2).map(({ path: path87 }) => path87),
      (items) => `The expected text "${policy.expectText}" is not in ${items}.`
    )
  ];
}
var init_patch = __esm({
  "src/verdict/rules/patch.ts"() {
    "use strict";
    init_globs();
    init_reasons();
  }
});

// src/verdict/rules/checks.ts
function failureOf({ broken, last }) {
  if (last.timedOut) return "ran out of time (verify-timeout)";
  return broken.length ? `fails: ${listed(idsOf(broken))}` : `fails with exit code ${last.exitCode ?? "unknown"}`;
}
function flakyIds({ flaky, flakyOnBase, last, evidence, result }) {
  const named2 = idsOf([...flaky, ...flakyOnBase, ...casesOf(last, "passed").filter((test) => test.flaky)]);
  const recovered = evidence.tries.length > 1 && ["flaky", "old-failures"].includes(result);
  const baseDisagreed = new Set(evidence.base.map(isRed)).size > 1;
  return named2.length === 0 && (recovered || baseDisagreed) ? [evidence.command] : named2;
}
function checkReasons(comparison, edits) {
  const { result, last, evidence, doubt: doubt2, bends } = comparison;
  const check2 = `"${evidence.command}"`;
  const reasons = [];
  const noTests = ranNoTests(last) && !last.timedOut;
  if (noTests && (!isRed(last) || evidence.base.every((run2) => ranNoTests(run2) && isRed(run2)))) {
    reasons.push({ code: "no-tests-ran", message: `${check2} ran no tests. Point it at the tests, or add some.` });
  } else if (result === "failed") {
    reasons.push({ code: "checks-failed", message: `${check2} ${failureOf(comparison)}.` });
  } else if (result === "unreadable") {
    const message = `${check2} is red before and after the patch, and a new failure could hide there. ${doubt2 ?? ""}`;
    reasons.push({ code: "base-red-unreadable", message: message.trim() });
  }
  for (const { kind, tests } of bends) {
    const paths = listed(edits.filter((edit) => edit.kind === kind).map(({ path: path87 }) => path87));
    const without = tests.length ? ` Without them these fail: ${listed(idsOf(tests))}.` : "";
    reasons.push({
      code: kind === "tests" ? "tests-edited" : "gate-edited",
      message: `${check2} passes only with the patch's own edits to ${paths}.${without}`
    });
  }
  const flaky = flakyIds(comparison);
  if (flaky.length > 0) reasons.push({ code: "flaky", message: `Both failed and passed: ${listed(flaky)}.` });
  return reasons;
}
function mustPassReasons(comparisons, patterns) {
  const seen = comparisons.flatMap(({ last, fixed, flaky }) => [
    ...(last.reading?.cases ?? []).filter((test) => !flaky.some(({ id }) => id === test.id)),
    ...[...fixed, ...flaky].map((test) => ({ ...test, status: "passed" }))
  ]);
  const listings = comparisons.filter(
    ({ last }) => last.reading?.cases.some(({ kind }) => kind === "test") || last.reading?.counts
  );
  const allNamed = listings.length > 0 && listings.every(({ last }) => last.reading?.namesPasses && !doubtOf(last));
  return patterns.flatMap((pattern) => {
    const matching3 = seen.filter(matchTests(pattern));
    const notGreen = idsOf(matching3.filter(({ status }) => status !== "passed"));
    const setting = `must-pass "${pattern}"`;
    if (notGreen.length) return [{ code: "checks-failed", message: `${setting} is not green: ${listed(notGreen)}.` }];
    if (matching3.length) return [];
    const namesFile = /\.\w+\b|\//.test(pattern) && seen.some(({ file }) => !file);
    if (allNamed && !namesFile) return [{ code: "checks-failed", message: `${setting} matches no test that ran.` }];
    const remedy = "Give the id as the runner prints it, use a verbose reporter, or set test-report.";
    return [{ code: "must-pass-unseen", message: `No check names a passing test that matches ${setting}. ${remedy}` }];
  });
}
var idsOf;
var init_checks3 = __esm({
  "src/verdict/rules/checks.ts"() {
    "use strict";
    init_identity();
    init_runs();
    init_reasons();
    idsOf = (tests) => [...new Set(tests.map(({ id }) => id))];
  }
});

// src/verdict/test-files.ts
import { posix } from "node:path";
function isTestFile(path87) {
  if (!CODE.test(path87)) return false;
  const stem = stemOf(path87);
  const folders = foldersOf(path87);
  if (folders.some((folder2) => /^(?:_*fixtures_*|testdata)$/.test(folder2))) return false;
  if (path87.endsWith(".go")) return stem.endsWith("_test");
  if (path87.endsWith(".py")) return /^test_|_test$|^tests$/.test(stem);
  if (/\.(?:java|kt|scala|groovy|cs|php|swift)$/.test(path87)) return /[a-z0-9](?:Tests?|Spec|IT)$|^Test[A-Z]/.test(stem);
  if (path87.endsWith(".sh")) return /[._]test$|^test_/.test(stem);
  if (/[._-](?:test|spec|cy|test-d)$/.test(stem) || path87.endsWith(".bats")) return true;
  if (SUPPORT_NAME.test(stem) || folders.some((folder2) => SUPPORT_FOLDER.test(folder2))) return false;
  if (folders.some((folder2) => /^(?:scripts?|tools|bin)$/.test(folder2))) return false;
  if (/^tests?$|^test[_-]/.test(stem)) return true;
  const takesAll = SCRIPT2.test(path87) || path87.endsWith(".rs");
  return takesAll && folders.some((folder2) => /^(?:tests?|__tests__)$/.test(folder2));
}
function isTestSupport(path87) {
  if (isTestFile(path87) || posix.basename(path87) === "conftest.py") return false;
  return SUPPORT_FILE.test(path87) || foldersOf(path87).some((folder2) => TEST_FOLDER.test(folder2));
}
function namedAfter(testPath, sourcePath) {
  if (CODE.test(sourcePath) && language(testPath) !== language(sourcePath)) return false;
  const stem = stemOf(testPath);
  const affix = TEST_AFFIXES.find((pattern) => pattern.test(stem));
  const subject = simplify(affix ? stem.replace(affix, "") : stem);
  const source = simplify(stemOf(sourcePath));
  if (!ANONYMOUS.has(source)) return subject === source || subject.startsWith(`${source}.`);
  const folder2 = subjectFolder(sourcePath);
  return subject === folder2.at(-1) || subject === source && subjectFolder(testPath).at(-1) === folder2.at(-1);
}
var CODE, SCRIPT2, TEST_FOLDER, SUPPORT_FOLDER, SUPPORT_FILE, SUPPORT_NAME, LAYOUT_FOLDER, ANONYMOUS, TEST_AFFIXES, stemOf, foldersOf, simplify, language, subjectFolder;
var init_test_files = __esm({
  "src/verdict/test-files.ts"() {
    "use strict";
    CODE = /\.(?:[cm]?[jt]sx?|py|go|rs|rb|java|kt|scala|groovy|cs|php|swift|exs?|dart|c|cc|cpp|lua|sh|bats)$/;
    SCRIPT2 = /\.[cm]?[jt]sx?$/;
    TEST_FOLDER = /^(?:tests?|__tests__|specs?|e2e|testdata|fixtures?|__(?:mocks|snapshots|fixtures)__|test[-_](?:data|utils?|helpers?|support|fixtures?|cases|files))$/i;
    SUPPORT_FOLDER = /^_*(?:helpers?|fixtures?|support|utils?|mocks|snapshots|testdata|common|setup)_*$/;
    SUPPORT_FILE = /\.(?:snap|snapshot|golden|ambr)$|(?:^|\/)(?:(?:test|spec)s?[-_.]?(?:utils?|helpers?|setup|data|cases)|setup[-_]?tests?|expected)\.\w+$/i;
    SUPPORT_NAME = /^_|(?:^|[-_.])(?:helpers?|fixtures?|utils?|setup|teardown|common|mod|config)$/i;
    LAYOUT_FOLDER = /^(?:\.|src|lib|main|java|kotlin|unit|integration)$/;
    ANONYMOUS = /* @__PURE__ */ new Set(["index", "main", "init", "mod", "lib"]);
    TEST_AFFIXES = [
      /[._-](?:test|spec|e2e-spec|cy|test-d)$/,
      /^test[_-]/,
      /(?<=[a-z0-9])(?:Tests?|Spec|IT|TestCase)$/,
      /^Test(?=[A-Z])/
    ];
    stemOf = (path87) => posix.basename(path87, posix.extname(path87));
    foldersOf = (path87) => posix.dirname(path87).split("/");
    simplify = (name) => name.toLowerCase().replace(/[-_]/g, "");
    language = (path87) => /\.(?:[cm]?[jt]sx?|vue|svelte)$/.test(path87) ? ".js" : posix.extname(path87);
    subjectFolder = (path87) => foldersOf(path87).filter((folder2) => !TEST_FOLDER.test(folder2) && !LAYOUT_FOLDER.test(folder2)).map(simplify);
  }
});

// src/verdict/rules/old-failures.ts
function isEvidentTarget({ id, file }, files) {
  const names2 = file ? [file] : id.split(/ > |::|\./);
  return files.some(({ path: path87 }) => {
    const extension = file ? "" : path87.slice(path87.lastIndexOf("."));
    return path87 === file || names2.some((name) => namedAfter(name + extension, path87));
  });
}
function unexcused(comparisons, files, policy) {
  const known = policy.knownFailures.map(matchTests);
  const fixShown = comparisons.some(({ fixed }) => fixed.length > 0);
  return comparisons.flatMap(({ result, preexisting, fixed, last, evidence }) => {
    if (result === "unreadable" || last.exitCode === 0 && evidence.base[0]?.exitCode === 0) return [];
    const mayBeTarget = (test) => isTest(test) || fixed.some((other) => !isTest(other));
    return preexisting.filter(
      (test) => !known.some((matches) => matches(test)) && (!fixShown || mayBeTarget(test) && isEvidentTarget(test, files))
    );
  });
}
function oldFailureReasons(comparisons, remaining) {
  const ids = [...new Set(remaining.map(({ id }) => id))];
  const blocking = new Set(remaining);
  const excused = comparisons.flatMap(({ result, preexisting }) => result === "unreadable" ? [] : preexisting).filter((test) => !blocking.has(test));
  const reasons = [];
  if (ids.length > 0) {
    const toPaste = ids.length === 1 ? `known-failures: ${JSON.stringify(ids[0])}` : `known-failures: ${JSON.stringify(ids.slice(0, MOST_LINES_TO_PASTE).join("\n"))}`;
    reasons.push({
      code: "nothing-fixed",
      message: `Red on the base and still red: ${listed(ids)}. If that is not this task's job, add ${toPaste}`
    });
  }
  if (excused.length > 0) {
    reasons.push({
      code: "preexisting-failures",
      message: `${counted(excused.length, "failure")} also on the base, not held against the patch: ${listed(excused.map(({ id }) => id))}.`
    });
  }
  return reasons;
}
var MOST_LINES_TO_PASTE;
var init_old_failures = __esm({
  "src/verdict/rules/old-failures.ts"() {
    "use strict";
    init_identity();
    init_runs();
    init_reasons();
    init_test_files();
    MOST_LINES_TO_PASTE = 20;
  }
});

// src/verdict/rules/removed-tests.ts
function removedTestReasons(comparisons, facts) {
  const files = facts.capture?.patch?.files ?? [];
  const allowed = matchGlobs(facts.policy.allowTestEdits);
  const existing = files.filter(({ status }) => status !== "added");
  const edited = new Set(facts.measurements?.edits.map(({ path: path87 }) => path87));
  const skipsAdded = new Set(facts.capture?.markers.filter(({ kind }) => kind === "skip").map(({ path: path87 }) => path87));
  const onlyAllowedEdits = existing.some(({ path: path87, from }) => allowed(from ?? path87)) && !existing.some(({ path: path87, deletions }) => edited.has(path87) && (deletions !== 0 || skipsAdded.has(path87)));
  const allowedText = facts.measurements?.allowedText ?? "";
  const isAllowed = ({ id, file }) => file ? allowed(file) : allowedText.includes(id.split(/ > |::/).at(-1) ?? id) || onlyAllowedEdits && MAKES_NAMES.test(allowedText);
  const lost = comparisons.filter(({ result }) => result !== "failed").flatMap(({ missing, evidence }) => [
    ...missing.tests.filter((test) => !isAllowed(test)).map(({ id }) => id),
    ...missing.unnamed && !onlyAllowedEdits ? [`${counted(missing.unnamed, "test")} of "${evidence.command}"`] : []
  ]);
  const everyTestIsNamed = comparisons.every(
    ({ evidence, last }) => evidence.use === "only-reads" || evidence.base[0] && last.reading?.namesPasses
  );
  const deleted = existing.filter(({ status, path: path87 }) => status === "deleted" && isTestFile(path87) && !allowed(path87));
  if (!everyTestIsNamed) lost.push(...deleted.map(({ path: path87 }) => path87));
  if (lost.length === 0) return [];
  const remedy = "If the task calls for that, list their files in allow-test-edits.";
  return [{ code: "tests-removed", message: `Deleted, skipped or no longer reached: ${listed(lost)}. ${remedy}` }];
}
var MAKES_NAMES;
var init_removed_tests = __esm({
  "src/verdict/rules/removed-tests.ts"() {
    "use strict";
    init_globs();
    init_reasons();
    init_test_files();
    MAKES_NAMES = /\b(test|it)(\.each\b|\(\s*(?!(['"])[^'"\\]*\3\s*,))/;
  }
});

// src/verdict/rules/verification.ts
function describeRun({ exitCode, timedOut, durationMs, log, reading }) {
  return { exitCode, timedOut, durationMs, log, counts: reading?.counts ?? null };
}
function describeCheck({ evidence, last, result }) {
  return {
    command: evidence.command,
    ...describeRun(last),
    result,
    base: evidence.base[0] ? describeRun(evidence.base[0]) : null,
    tries: evidence.tries.map(describeRun),
    tail: isRed(last) ? last.tail : null
  };
}
function proofOf(comparisons, reasons) {
  if (comparisons.some(({ fixed }) => fixed.length > 0)) return "fix-shown";
  const passedAnyway = ({ evidence: { base }, result }) => result === "old-failures" || base.some((run2) => !isRed(run2));
  const clean2 = reasons.every(({ code: code2 }) => WEIGHTS[code2] === "note");
  return clean2 && comparisons.length > 0 && comparisons.every(passedAnyway) ? "no-regressions" : "none";
}
function weighMeasurements(facts, { setupFailure, edits, changedByChecks }, comparisons) {
  const files = facts.capture?.patch?.files ?? [];
  const reasons = [
    ...comparisons.flatMap((comparison) => checkReasons(comparison, edits)),
    ...mustPassReasons(comparisons, setupFailure ? [] : facts.policy.mustPass),
    ...removedTestReasons(comparisons, facts),
    ...oldFailureReasons(comparisons, unexcused(comparisons, files, facts.policy))
  ];
  if (setupFailure) reasons.unshift({ code: "setup-failed", message: `With the patch, ${setupFailure}` });
  if (changedByChecks.length > 0) {
    const message = `The checks themselves changed ${listed(changedByChecks)}. Those changes are not in the patch.`;
    reasons.push({ code: "checks-changed-files", message });
  }
  const all = (pick2) => [...new Set(comparisons.flatMap(pick2))].slice(0, MOST_TESTS_LISTED);
  const bent = new Set(comparisons.flatMap(({ bends }) => bends.map(({ kind }) => kind)));
  const verification = {
    proof: proofOf(comparisons, reasons),
    checks: comparisons.map(describeCheck),
    tests: {
      fixed: all(({ fixed }) => idsOf(fixed)),
      broken: all(({ broken }) => idsOf(broken)),
      preexisting: all(({ preexisting }) => idsOf(preexisting)),
      flaky: all(flakyIds),
      missing: all(({ missing, evidence }) => [
        ...idsOf(missing.tests),
        ...missing.unnamed ? [`${counted(missing.unnamed, "unnamed test")} of ${evidence.command}`] : []
      ])
    },
    edits: edits.filter(({ kind }) => bent.has(kind)).map(({ kind, path: path87, diff }) => ({ kind, path: path87, diff }))
  };
  return { verification, reasons };
}
var MOST_TESTS_LISTED;
var init_verification = __esm({
  "src/verdict/rules/verification.ts"() {
    "use strict";
    init_runs();
    init_reasons();
    init_checks3();
    init_old_failures();
    init_removed_tests();
    MOST_TESTS_LISTED = 5e3;
  }
});

// src/verdict/rules/worker.ts
function workerReasons({ worker, workerFault, answeredBlind, testimony, policy, capture }) {
  const { report } = testimony;
  const reasons = [];
  const add2 = (code2, message) => reasons.push({ code: code2, message });
  const ending = worker && ENDINGS[worker.ending];
  if (ending) add2(ending[0], withDetail(ending[1], workerFault));
  if (answeredBlind) add2("no-commands", "The worker answered without running a command, so it read nothing.");
  if (testimony.unreadable) add2("report-unreadable", "What the worker gave as its report could not be read as one.");
  if (report?.status === "blocked") {
    if (report.blocker === "commit") add2("commit-blocked", "The worker could not commit, which it never needed to do.");
    add2("worker-blocked", withDetail(`The worker says it is blocked (${report.blocker ?? "other"})`, report.summary));
  }
  if (report?.status === "partial" || report?.status === "blocked" && (report.blocker ?? "other") === "other") {
    add2("worker-incomplete", withDetail("The worker says it did not finish", listed(report.notDone) || report.summary));
  } else if (worker && capture?.patch && !policy.verify.length && policy.expectFiles.length && report?.status !== "done") {
    add2("worker-incomplete", "The expected files are the only evidence, and the worker did not report them done.");
  }
  return reasons;
}
function claimsCompletion({ testimony: { report } }) {
  if (report?.status === "blocked") return report.blocker === "commit" || report.blocker === "existing-failures";
  return report?.status === "done";
}
var ENDINGS, describeEnding, withDetail;
var init_worker = __esm({
  "src/verdict/rules/worker.ts"() {
    "use strict";
    init_reasons();
    ENDINGS = {
      died: ["worker-died", "The worker died"],
      "timed-out": ["worker-timed-out", "The worker ran out of time"],
      quota: ["worker-quota", "The model's quota ran out"],
      unauthorized: ["worker-unauthorized", "The model's service refused the key or login"],
      "over-budget": ["worker-over-budget", "The worker reached max-tokens"]
    };
    describeEnding = (ending) => ENDINGS[ending]?.[1];
    withDetail = (text5, detail) => detail ? `${text5}: ${detail.slice(0, 500).replace(/[.\s]+$/, "")}.` : `${text5}.`;
  }
});

// src/verdict/summary.ts
function decidingClause({ reasons }) {
  const message = reasons.find(({ code: code2 }) => WEIGHTS[code2] !== "note")?.message ?? "";
  const [sentence = ""] = message.replace(/\s+/g, " ").split(/\.(?: (?=[A-Z])|$)/);
  return lowerFirst(sentence.length > 300 ? `${sentence.slice(0, 299)}\u2026` : sentence);
}
function whatHappened(verdict) {
  const { worker, patch, claims } = verdict;
  const files = counted(patch?.files.length ?? 0, "file");
  if (!worker) return patch ? `The checkout changes ${files}` : "The checkout holds no changes";
  const ending = describeEnding(worker.ending) ?? (worker.ending === "cancelled" ? "The worker was stopped" : null) ?? (claims?.status === "blocked" ? "The worker said it was blocked" : null);
  if (ending) return patch ? `${ending} after changing ${files}` : `${ending} with nothing changed`;
  return patch ? `The worker changed ${files}` : "The worker finished with no patch";
}
function whatWasShown({ verification }) {
  if (!verification?.checks.length) return "the expected files are there";
  const { fixed, preexisting } = verification.tests;
  const state = preexisting.length ? `nothing new fails (${counted(preexisting.length, "old failure")} left)` : "the checks pass in a clean clone";
  return fixed.length ? `${state}, with ${fixed.length} fixed that failed before` : state;
}
function nextStepWithoutPatch(verdict) {
  if (has(verdict, "worker-quota")) return "restore the quota and run it again";
  if (has(verdict, "worker-unauthorized")) return "check the key or login and run it again";
  if (has(verdict, "worker-over-budget")) return "raise max-tokens or narrow the task";
  if (has(verdict, "worker-timed-out")) return "raise the time limit or narrow the task";
  if (has(verdict, "no-commands")) return "it ran no command, so do not trust its answer";
  return "read the reasons, then run it again";
}
function summarize(verdict) {
  const happened = whatHappened(verdict);
  switch (verdict.outcome) {
    case "skipped":
    case "error": {
      const [first] = verdict.reasons;
      const more = verdict.reasons.filter(({ code: code2 }) => code2 === first?.code).length - 1;
      const message = (first?.message ?? "").replace(/\s+/g, " ").slice(0, 500);
      return [
        verdict.outcome === "skipped" ? "Skipped:" : "The run could not be completed:",
        message,
        more > 0 ? `(${counted(more, "more problem")} below.)` : "",
        verdict.patch ? "The work so far is in diff.patch." : ""
      ].filter(Boolean).join(" ");
    }
    case "worker-failed":
      return `${happened}; ${nextStepWithoutPatch(verdict)}.`;
    case "no-changes":
      if (verdict.saved.length) return `${happened}; what git cannot carry is in the run folder: ${verdict.saved[0]}.`;
      if (has(verdict, "no-changes-allowed")) return `${happened}, which this task allows; there is nothing to merge.`;
      return `${happened}; make the task more specific, or set allow-no-changes if that is a good answer.`;
    case "passed":
      return `${happened} and ${whatWasShown(verdict)}; it is ready for review.`;
    case "stranded-passing":
      return has(verdict, "completion-unknown") ? `${happened}, and ${whatWasShown(verdict)}, but the work may be half done; check that it is complete.` : `${happened}, yet ${whatWasShown(verdict)}; review the patch and keep it.`;
    default: {
      const halfDone = has(verdict, "completion-unknown") ? ", as the work may be half done" : "";
      return `${happened}, but ${decidingClause(verdict)}; ${NEXT_STEPS[verdict.outcome]}${halfDone}.`;
    }
  }
}
var has, lowerFirst, NEXT_STEPS;
var init_summary2 = __esm({
  "src/verdict/summary.ts"() {
    "use strict";
    init_reasons();
    init_worker();
    has = (verdict, code2) => verdict.reasons.some((reason) => reason.code === code2);
    lowerFirst = (text5) => text5.replace(/^[A-Z](?=[a-z ])/, (letter) => letter.toLowerCase());
    NEXT_STEPS = {
      failed: "do not merge it as it is",
      "stranded-failing": "finish it from diff.patch, or run it again",
      unverified: "check the patch yourself",
      "needs-review": "look at that before merging"
    };
  }
});

// src/verdict/judge.ts
function stopsOf(facts) {
  const { final, stops, cancelled, capture, measurements, inspection, policy } = facts;
  if (stops.length > 0) return stops;
  if (!final) return [{ code: "interrupted", message: UNFINISHED }];
  if (!capture) return [{ code: "interrupted", message: "It was stopped before the work began. Run it again." }];
  const measured2 = Boolean(measurements?.setupFailure) || policy.verify.every((_, index) => measurements?.checks[index]?.tries.length);
  if (!capture.patch || cancelled || capture.holdsSecret || measured2 && inspection) return [];
  return [{ code: "interrupted", message: "The patch was never checked. Run it again." }];
}
function outcomeOf(facts, stops, reasons, derailed) {
  if (stops.length > 0) return stops.some((stop) => weightOf(stop) === "skipped") ? "skipped" : "error";
  if (!facts.capture?.patch) return derailed || facts.answeredBlind ? "worker-failed" : "no-changes";
  const weights = new Set(reasons.map(weightOf));
  if (weights.has("failed")) return derailed ? "stranded-failing" : "failed";
  if (weights.has("unverified")) return "unverified";
  if (weights.has("needs-review")) return "needs-review";
  return derailed ? "stranded-passing" : "passed";
}
function judge(facts) {
  const { worker, capture, inspection, measurements, policy } = facts;
  const patch = capture?.patch ?? null;
  const derailed = worker !== null && (worker.ending !== "completed" || facts.testimony.report?.status === "blocked");
  const stranded = patch !== null && derailed;
  const comparisons = compareChecks(measurements?.checks ?? [], patch?.files ?? [], measurements?.edits ?? []);
  const measured2 = measurements && weighMeasurements(facts, measurements, comparisons);
  const claims = weighClaims(facts, comparisons);
  const stops = stopsOf(facts);
  const reasons = [
    ...workerReasons(facts),
    ...measured2?.reasons ?? [],
    ...inspection ? expectedFileReasons(inspection, policy) : [],
    ...pathReasons(patch?.files ?? [], policy),
    ...capture ? captureReasons(capture) : [],
    ...claimReasons(facts, claims),
    ...facts.notes.filter((note) => weightOf(note) === "note")
  ];
  const add2 = (code2, message) => reasons.push({ code: code2, message });
  if (facts.cancelled) add2("cancelled", "The run was cancelled before its checks finished. It publishes nothing.");
  if (patch && !policy.verify.length && !policy.expectFiles.length) {
    add2("no-checks", "There are no checks to run. Set verify or expect-files.");
  }
  if (stranded && !claimsCompletion(facts) && measured2?.verification.proof !== "fix-shown") {
    add2("completion-unknown", "Nothing says that the worker had finished, so the work may be half done.");
  }
  const outcome = outcomeOf(facts, stops, reasons, derailed);
  if (outcome === "no-changes" && policy.allowNoChanges) add2("no-changes-allowed", "The task allows an empty patch.");
  reasons.sort((a, b) => ORDER.indexOf(weightOf(a)) - ORDER.indexOf(weightOf(b)));
  const details = {
    reasons: [...stops, ...reasons],
    run: facts.run,
    base: facts.base,
    worker,
    patch,
    excluded: capture?.excluded ?? [],
    saved: capture?.saved ?? [],
    claims,
    verification: measured2?.verification ?? null,
    delivery: null
  };
  const head = { schemaVersion: 1, final: facts.final, outcome, stranded };
  return { ...head, summary: summarize({ ...head, ...details }), ...details };
}
var ORDER, UNFINISHED, weightOf;
var init_judge = __esm({
  "src/verdict/judge.ts"() {
    "use strict";
    init_compare();
    init_reasons();
    init_claims();
    init_patch();
    init_verification();
    init_worker();
    init_summary2();
    ORDER = ["skipped", "error", "failed", "unverified", "needs-review", "note"];
    UNFINISHED = 'It ended before it could finish its verdict. On that machine, "codex-verdict recover" finishes it.';
    weightOf = ({ code: code2 }) => WEIGHTS[code2] ?? "note";
  }
});

// src/worker/layout.ts
import path13 from "node:path";
function workerLayout({ scratch, out: out2, worker }) {
  const suffix = worker > 1 ? `-${worker}` : "";
  const name = `worker${suffix}`;
  const dir = path13.join(scratch, name);
  return {
    name,
    dir,
    aside: `${dir}-aside`,
    tree: path13.join(dir, "tree"),
    repository: path13.join(dir, "repository.git"),
    cache: path13.join(dir, "cache"),
    codexHome: path13.join(dir, "codex"),
    reportFile: path13.join(dir, "report.json"),
    events: path13.join(out2, `events${suffix}.jsonl`),
    log: path13.join(out2, "logs", `${name}.log`)
  };
}
var init_layout = __esm({
  "src/worker/layout.ts"() {
    "use strict";
  }
});

// src/run/checkpoint.ts
import path14 from "node:path";
function storableLayer(layers) {
  const merged = mergeLayers(layers);
  const nameOnly = (text5, all) => text5.replace(/^\s*(\w+)=.*$/gm, (line, name) => all || looksSecret(name) ? name : line);
  const entries = DEFINITIONS.flatMap(({ name, group, secret }) => {
    const value = merged[name];
    if (value === void 0) return [];
    return group === "environment" && name !== "env" ? [[name, nameOnly(value, Boolean(secret))]] : secret ? [] : [[name, value]];
  });
  return Object.fromEntries(entries);
}
function writeCheckpoint(scratch, checkpoint) {
  writeJson(checkpointFile(scratch), checkpoint, 384);
}
async function readCheckpoint(scratch) {
  return JSON.parse(await readText(checkpointFile(scratch)).catch(nullIfMissing) ?? "null");
}
var checkpointFile;
var init_checkpoint = __esm({
  "src/run/checkpoint.ts"() {
    "use strict";
    init_resolve();
    init_table();
    init_environment();
    init_files();
    checkpointFile = (scratch) => path14.join(scratch, "checkpoint.json");
  }
});

// src/run/active-run.ts
import { existsSync as existsSync5, rmSync as rmSync4 } from "node:fs";
import path15 from "node:path";
var REMOVAL_PATIENCE_MS, UNSAVED, storeDirOf, ActiveRun;
var init_active_run = __esm({
  "src/run/active-run.ts"() {
    "use strict";
    init_secrets();
    init_disk();
    init_environment();
    init_errors();
    init_files();
    init_liveness();
    init_process_tree();
    init_redactor();
    init_remove();
    init_facts();
    init_judge();
    init_reasons();
    init_layout();
    init_checkpoint();
    init_run_folder();
    REMOVAL_PATIENCE_MS = 300;
    UNSAVED = 'The verdict could not be written. Free some disk space, then run "codex-verdict recover".';
    storeDirOf = (scratch) => path15.join(scratch, "store.git");
    ActiveRun = class {
      constructor(registry2, record2, settings, facts, around) {
        this.registry = registry2;
        this.record = record2;
        this.settings = settings;
        this.facts = facts;
        this.around = around;
        this.scratch = registry2.path("trees", record2.id);
        this.mark = markOf(record2.id);
        const credentials = [settings.openaiApiKey, settings.token ?? around.env.GITHUB_TOKEN].flatMap(
          (given2) => given2 ?? []
        );
        this.env = { ...childEnvironment(around.env, credentials), ...resolveVariables(settings.env, around.env) };
        const redactor = new Redactor(knownSecrets(settings, around.env));
        this.redactor = redactor;
        this.signal = AbortSignal.any([around.signal, this.ending.signal]);
        this.progress = {
          step: (name, detail) => around.progress.step(name, detail && redactor.text(detail)),
          info: (text5) => around.progress.info(redactor.text(text5)),
          warn: (text5) => around.progress.warn(redactor.text(text5))
        };
        this.verdict = this.judged();
      }
      registry;
      record;
      settings;
      facts;
      around;
      scratch;
      mark;
      /** What every child inherits. */
      env;
      redactor;
      progress;
      /** Fires on cancel, and when the run ends for any reason, so that no step outlives it. */
      signal;
      locks = [];
      verdict;
      checkpoint = null;
      ending = new AbortController();
      steps = [];
      stopHeartbeat = () => {
      };
      get out() {
        return this.record.out;
      }
      register() {
        this.stopHeartbeat();
        this.registry.write("active", { ...this.record, run: this.verdict.run });
        this.stopHeartbeat = startHeartbeat(this.registry.recordFile("active", this.record.id));
      }
      /** Records new facts, and rewrites the verdict from all that is known. */
      update(facts) {
        this.facts = { ...this.facts, ...facts };
        this.verdict = this.judged();
        if (this.facts.base.sha) {
          const work3 = this.redactor.data(workSchema.parse(this.facts));
          writeJson(path15.join(this.out, FILES.work), work3);
        }
        writeVerdict(this.out, this.verdict);
        const { report, fileClaims } = this.facts.testimony;
        if (this.facts.capture)
          writeJson(path15.join(this.out, FILES.claims), this.redactor.data({ report, claims: fileClaims }));
      }
      saveCheckpoint(checkpoint) {
        writeCheckpoint(this.scratch, checkpoint);
        this.checkpoint = checkpoint;
      }
      /** For a step that runs beside others: the run does not clean up under it. */
      track(step) {
        this.steps.push(step.catch(() => {
        }));
        return step;
      }
      /** Runs the stages. However they end, the verdict is written and nothing is left running. */
      async conduct(stages, { awaitRemoval }) {
        let last;
        let diskFull = false;
        try {
          last = await stages();
        } catch (error2) {
          diskFull = !(error2 instanceof Refusal) && (saysDiskFull(messageOf(error2)) || [this.scratch, this.out].some(isDiskFull));
          last = { final: true, ...this.explain(error2, diskFull) };
        }
        this.ending.abort();
        const run2 = { ...this.facts.run, finishedAt: last.final ? (/* @__PURE__ */ new Date()).toISOString() : null };
        const saved = this.attempt(() => this.update({ ...last, run: run2 }));
        if (!saved) {
          this.facts = { ...this.facts, stops: [{ code: "internal", message: UNSAVED }] };
          this.verdict = this.judged();
        }
        await Promise.all([stopMarked(this.mark, 0), ...this.steps]);
        const uncaptured = Boolean(this.checkpoint?.turn) && existsSync5(workerLayout({ scratch: this.scratch, out: this.out, worker: 1 }).tree);
        const unchecked = diskFull && this.facts.capture?.patch;
        if (uncaptured) {
          this.progress.warn(`The work is still in ${this.scratch}. Mend the fault, then run "codex-verdict recover".`);
        } else if (unchecked) {
          this.progress.warn('The patch is saved. Free some disk space, then run "codex-verdict recover" to check it.');
        } else if (saved) {
          this.attempt(() => rmSync4(checkpointFile(this.scratch), { force: true }));
          if (existsSync5(this.scratch)) await removeTree(this.scratch, awaitRemoval ? void 0 : REMOVAL_PATIENCE_MS);
          const { run: run3, outcome, final } = this.verdict;
          this.attempt(() => this.registry.write("finished", { ...this.record, run: run3, outcome: final ? outcome : null }));
        }
        this.stopHeartbeat();
        for (const lock of this.locks) lock.release();
      }
      judged() {
        return this.redactor.data(judge(this.facts));
      }
      explain(error2, diskFull) {
        const lostWork = Boolean(this.checkpoint?.turn);
        if (this.around.signal.aborted && !lostWork) return { cancelled: true };
        if (error2 instanceof Refusal) return { stops: error2.reasons };
        return {
          stops: [
            {
              code: "internal",
              message: `${messageOf(error2).replace(/\.?$/, ".")}${diskFull ? " Free some disk space." : ""}`
            }
          ]
        };
      }
      attempt(action2) {
        try {
          action2();
          return true;
        } catch (error2) {
          this.progress.warn(`Could not write the run's files: ${messageOf(error2)}`);
          return false;
        }
      }
    };
  }
});

// src/settings/task-name.ts
import { createHash as createHash4 } from "node:crypto";
function slugOf(text5, longest) {
  const slug = text5.slice(0, 500).normalize("NFKD").replace(new RegExp("\\p{M}", "gu"), "").toLowerCase().replace(/[^a-z0-9]+/g, "-");
  return slug.slice(0, longest).replace(/^-|-$/g, "");
}
function defaultTaskId(prompt, asker) {
  const name = [slugOf(asker ?? "", 40), slugOf(prompt, 40)].filter(Boolean).join("-") || "task";
  return `${name}-${digest([tidy(prompt), asker ?? ""]).slice(0, 8)}`;
}
function titleOf(prompt) {
  const [firstLine = ""] = tidy(prompt).split("\n", 1);
  const characters = [...firstLine.slice(0, 500).replace(/^#+\s*/, "")];
  return characters.length > 100 ? `${characters.slice(0, 99).join("")}\u2026` : characters.join("");
}
function fingerprintOf(prompt, s) {
  return digest([tidy(prompt), s.workingDirectory, s.scope, s.expectFiles, s.expectText, s.verify, s.mustPass]).slice(
    0,
    16
  );
}
var digest, tidy;
var init_task_name = __esm({
  "src/settings/task-name.ts"() {
    "use strict";
    digest = (value) => createHash4("sha256").update(JSON.stringify(value)).digest("hex");
    tidy = (prompt) => prompt.normalize().split(/\r\n?|\n/).map((line) => line.replaceAll("\xA0", " ").trimEnd()).join("\n").trim();
  }
});

// src/run/task.ts
import { statSync as statSync2 } from "node:fs";
import path16 from "node:path";
async function readPromptFile(name, repoRoot) {
  const file = path16.resolve(repoRoot, name);
  const refusal = (problem) => new Refusal("invalid-settings", `prompt-file "${name}" ${problem}`);
  const tooLong = `is over the limit of ${LONGEST_PROMPT} characters. Commit the material and name it in a shorter prompt.`;
  const stats = statSync2(file, { throwIfNoEntry: false });
  if (!stats || stats.isDirectory())
    throw refusal(`is not a file (looked at ${file}). A relative path starts at the repository's root.`);
  if (stats.size > LONGEST_PROMPT * 4) throw refusal(tooLong);
  const prompt = (await readText(file)).replace(/\r\n?/g, "\n").trim();
  if (prompt.length > LONGEST_PROMPT) throw refusal(tooLong);
  if (prompt.includes("\0")) throw refusal("is not UTF-8 text. Save it as UTF-8.");
  if (!prompt) throw refusal("is empty. Write the task in it.");
  return prompt;
}
function provisionalName(settings, asker, prompt = settings.prompt ?? "") {
  return {
    prompt,
    task: settings.taskId ?? defaultTaskId(prompt || (settings.promptFile ?? "changes"), asker),
    title: settings.title ?? (titleOf(prompt) || null),
    fingerprint: fingerprintOf(prompt, settings)
  };
}
async function nameTask(settings, repoRoot, asker) {
  const prompt = settings.promptFile ? await readPromptFile(settings.promptFile, repoRoot) : void 0;
  return provisionalName(settings, asker, prompt);
}
var init_task = __esm({
  "src/run/task.ts"() {
    "use strict";
    init_conflicts();
    init_task_name();
    init_files();
    init_reasons();
  }
});

// src/run/first-facts.ts
import { randomBytes } from "node:crypto";
function newRunId() {
  const time2 = (/* @__PURE__ */ new Date()).toISOString().replace(/\D/g, "");
  return `${time2.slice(0, 8)}-${time2.slice(8, 14)}-${randomBytes(4).toString("hex")}`;
}
function newRun(settings, asker) {
  const { task, title } = provisionalName(settings, asker);
  return { id: newRunId(), task, title, fingerprint: null, startedAt: (/* @__PURE__ */ new Date()).toISOString(), finishedAt: null };
}
function firstFacts(run2, settings, worker = NOT_STARTED) {
  return {
    final: false,
    run: run2,
    base: { ref: null, sha: null },
    policy: settings,
    prompt: settings.prompt ?? "",
    stops: [],
    notes: [],
    cancelled: false,
    worker,
    workerFault: null,
    answeredBlind: false,
    testimony: NO_TESTIMONY,
    capture: null,
    inspection: null,
    measurements: null
  };
}
var NOT_STARTED;
var init_first_facts = __esm({
  "src/run/first-facts.ts"() {
    "use strict";
    init_report();
    init_task();
    NOT_STARTED = {
      ending: "not-started",
      exitCode: null,
      attempts: 0,
      usage: null,
      durationMs: null,
      finalMessage: null,
      history: []
    };
  }
});

// src/run/earlier-run.ts
import { cpSync, existsSync as existsSync6, mkdirSync as mkdirSync6, readFileSync as readFileSync5, rmSync as rmSync5, writeFileSync as writeFileSync5 } from "node:fs";
import path17 from "node:path";
function peek(out2) {
  try {
    return JSON.parse(readFileSync5(path17.join(out2, FILES.verdict), "utf8"));
  } catch {
    return void 0;
  }
}
function folderOf({ out: out2, run: run2 }, registry2) {
  const holder = peek(out2)?.run?.id;
  const moved = registry2.path("runs", run2.id);
  return holder === run2.id || holder === void 0 && !existsSync6(moved) ? out2 : moved;
}
function readEarlierVerdict(out2) {
  const file = path17.join(out2, FILES.verdict);
  return existsSync6(file) ? { id: peek(out2)?.run?.id, content: readFileSync5(file) } : null;
}
function makeRoom(out2, earlier, registry2) {
  const { verdict, summary: _, ...files } = FILES;
  const ours = earlier ? Object.values(files) : [FILES.patch, FILES.claims, FILES.events, FILES.work];
  const names2 = ours.filter((name) => existsSync6(path17.join(out2, name)));
  if (names2.length === 0 && !earlier) return null;
  const archive = registry2.path("runs", earlier?.id && /^\w[\w-]*$/.test(earlier.id) ? earlier.id : newRunId());
  const target = archive === out2 ? `${archive}-earlier` : archive;
  mkdirSync6(target, { recursive: true });
  if (earlier) writeFileSync5(path17.join(target, verdict), earlier.content);
  for (const name of names2) cpSync(path17.join(out2, name), path17.join(target, name), { recursive: true });
  for (const name of names2) rmSync5(path17.join(out2, name), { recursive: true });
  return names2.includes(FILES.patch) ? target : null;
}
var init_earlier_run = __esm({
  "src/run/earlier-run.ts"() {
    "use strict";
    init_first_facts();
    init_run_folder();
  }
});

// src/run/begin.ts
import { mkdirSync as mkdirSync7, realpathSync, rmSync as rmSync6 } from "node:fs";
import path18 from "node:path";
function claimFolder(out2, env) {
  let real;
  try {
    mkdirSync7(out2, { recursive: true });
    real = realpathSync(out2);
  } catch (error2) {
    throw new Refusal("invalid-settings", `The run folder cannot be made (${messageOf(error2)}). Choose another --out.`);
  }
  let lock;
  try {
    lock = acquireLock(env, folderLockKey(real));
  } catch {
    return { out: real, lock: null };
  }
  if (!lock)
    throw new Refusal("already-running", `A live run is writing to ${out2}. Wait for it, or choose another --out.`);
  return { out: real, lock };
}
function begin(request, settings, jobMark) {
  const registry2 = new Registry(request.env);
  const identity = newRun(settings, request.asker);
  const fallback = registry2.path("runs", identity.id);
  let refusal;
  let claimed = { out: fallback, lock: null };
  for (const candidate of request.out ? [path18.resolve(request.out), fallback] : [fallback]) {
    try {
      claimed = claimFolder(candidate, request.env);
      break;
    } catch (error2) {
      refusal ??= error2;
    }
  }
  const { out: out2, lock } = claimed;
  const record2 = {
    id: identity.id,
    run: identity,
    out: out2,
    repo: path18.resolve(request.repo),
    owner: ownIdentity(),
    jobMark,
    outcome: null
  };
  const facts = firstFacts(identity, settings, request.stage === "judge" ? null : void 0);
  const run2 = new ActiveRun(registry2, record2, settings, facts, request);
  if (lock) run2.locks.push(lock);
  return { run: run2, refusal };
}
function announce(run2) {
  const earlier = readEarlierVerdict(run2.out);
  try {
    run2.update({});
  } catch {
    for (const name of [FILES.verdict, FILES.summary]) rmSync6(path18.join(run2.out, name), { force: true });
    run2.update({});
  }
  let movedTo;
  try {
    run2.register();
    movedTo = makeRoom(run2.out, earlier, run2.registry);
  } catch (error2) {
    const remedy = "Free some space, or point XDG_STATE_HOME at a writable folder.";
    throw new Refusal(
      "internal",
      `The state folder ${run2.registry.dir} cannot be written (${messageOf(error2)}). ${remedy}`
    );
  }
  if (movedTo) run2.progress.info(`the earlier run in this folder has moved to ${movedTo}`);
  const abandoned = run2.registry.abandoned().map(({ run: run3 }) => run3.task);
  if (abandoned.length > 0) {
    const runs2 = `${counted(abandoned.length, "abandoned run")} (${abandoned.slice(0, 3).join(", ")})`;
    run2.progress.warn(`This machine has ${runs2}. "codex-verdict recover" saves the work and finishes the verdicts.`);
  }
}
var folderLockKey;
var init_begin = __esm({
  "src/run/begin.ts"() {
    "use strict";
    init_registry();
    init_errors();
    init_lock();
    init_liveness();
    init_reasons();
    init_active_run();
    init_earlier_run();
    init_first_facts();
    init_run_folder();
    folderLockKey = (out2) => `folder ${out2}`;
  }
});

// require:@actions/exec
var require_exec = __commonJS({
  "require:@actions/exec"(exports, module) {
    module.exports = __require("./vendor/actions-exec.cjs");
  }
});

// library:@actions/exec
var exec_exports = {};
__export(exec_exports, {
  default: () => import_exec.default
});
var import_exec;
var init_exec = __esm({
  "library:@actions/exec"() {
    __reExport(exec_exports, __toESM(require_exec()));
    import_exec = __toESM(require_exec());
  }
});

// src/codex/host.ts
async function runTrusted([program = "", ...args], host, { input = "", timeoutMs = 2e4 } = {}) {
  const { getExecOutput } = await Promise.resolve().then(() => (init_exec(), exec_exports));
  const mark = `${host.mark}TRUSTED${++launches2}_`;
  const stop = () => void stopMarked(mark, 0);
  const timer = setTimeout(stop, timeoutMs);
  host.signal.addEventListener("abort", stop);
  try {
    host.signal.throwIfAborted();
    const env = { ...host.env, [mark]: "1" };
    const options = { cwd: "/", env, input: Buffer.from(input), silent: true, ignoreReturnCode: true };
    const { exitCode, stdout, stderr } = await getExecOutput(`"${program.replaceAll('"', '\\"')}"`, args, options);
    return { ok: exitCode === 0, stdout: stdout.trim(), output: (stdout + stderr).trim().slice(-500) };
  } catch (error2) {
    return { ok: false, stdout: "", output: messageOf(error2) };
  } finally {
    clearTimeout(timer);
    host.signal.removeEventListener("abort", stop);
  }
}
var launches2;
var init_host = __esm({
  "src/codex/host.ts"() {
    "use strict";
    init_errors();
    init_process_tree();
    launches2 = 0;
  }
});

// src/codex/install.ts
import { accessSync, constants, existsSync as existsSync7, readdirSync as readdirSync4, realpathSync as realpathSync2 } from "node:fs";
import { mkdir as mkdir2, mkdtemp, rename } from "node:fs/promises";
import { createRequire } from "node:module";
import path19 from "node:path";
function onPath(name, env) {
  const folders = (env.PATH ?? "").split(path19.delimiter).filter(path19.isAbsolute);
  return folders.map((folder2) => path19.join(folder2, name)).find((file) => {
    try {
      accessSync(file, constants.X_OK);
      return true;
    } catch {
      return false;
    }
  });
}
function nativeBinary(program) {
  const script = realpathSync2(program);
  if (!script.endsWith("/@openai/codex/bin/codex.js")) return program;
  try {
    const manifest = createRequire(script).resolve(`@openai/codex-${process.platform}-${process.arch}/package.json`);
    const vendor = path19.join(path19.dirname(manifest), "vendor");
    const binaries = readdirSync4(vendor).map((target) => path19.join(vendor, target, "bin/codex"));
    return binaries.find(existsSync7) ?? program;
  } catch {
    return program;
  }
}
async function npm(args, host) {
  const exit = await runTrusted(["npm", ...args], host, { timeoutMs: INSTALL_TIMEOUT_MS });
  if (exit.ok) return exit.stdout;
  const remedy = "Check codex-version and the npm registry, or put codex on PATH.";
  throw new Refusal("launch-failed", `Codex could not be installed (${exit.output}). ${remedy}`);
}
async function install(wanted, host) {
  const isExact = /^\d+\.\d+\.\d+/.test(wanted);
  const version3 = isExact ? wanted : await npm(["view", "--silent", `@openai/codex@${wanted}`, "version"], host);
  const dir = path19.join(cacheDir(host.env), `codex-${encodeURIComponent(version3)}`);
  const program = path19.join(dir, "node_modules/.bin/codex");
  if (existsSync7(program)) return program;
  host.progress.step("install", `Codex ${version3}, into ${dir}`);
  await mkdir2(path19.dirname(dir), { recursive: true });
  const draft = await mkdtemp(`${dir}.part-`);
  try {
    await npm(["install", "--prefix", draft, "--ignore-scripts", "--no-audit", `@openai/codex@${version3}`], host);
    await rename(draft, dir).catch((error2) => existsSync7(program) || Promise.reject(error2));
  } finally {
    await removeTree(draft);
  }
  return program;
}
async function versionOf(program, host) {
  const { stdout } = await runTrusted([program, "--version"], host);
  return /^codex\S* (\S+)$/m.exec(stdout)?.[1];
}
async function findCodex(version3, host) {
  const wanted = version3?.replace(/^v(?=\d)/, "");
  const found = onPath("codex", host.env);
  if (found && (!wanted || await versionOf(found, host) === wanted)) return nativeBinary(found);
  return nativeBinary(await install(wanted ?? PINNED_VERSION, host));
}
async function defaultEfforts(codex, host) {
  try {
    const { stdout } = await runTrusted([codex, "debug", "models", "--bundled"], host);
    const models = JSON.parse(stdout).models;
    return new Map(models.map((model) => [model.slug, model.default_reasoning_level]));
  } catch {
    return /* @__PURE__ */ new Map();
  }
}
var PINNED_VERSION, INSTALL_TIMEOUT_MS, isFromNpm;
var init_install = __esm({
  "src/codex/install.ts"() {
    "use strict";
    init_remove();
    init_state_dirs();
    init_reasons();
    init_host();
    PINNED_VERSION = "0.177.3";
    INSTALL_TIMEOUT_MS = 10 * 6e4;
    isFromNpm = (codex) => /\/@openai\/codex[^/]*\/vendor\//.test(codex);
  }
});

// src/codex/toml.ts
function inline(value) {
  if (typeof value !== "object" || Array.isArray(value)) return JSON.stringify(value);
  const pairs = Object.entries(value).map(([key, inner]) => `${JSON.stringify(key)}=${inline(inner)}`);
  return `{${pairs.join(",")}}`;
}
var overrides;
var init_toml = __esm({
  "src/codex/toml.ts"() {
    "use strict";
    overrides = (config3) => Object.entries(config3).flatMap(([key, value]) => ["-c", `${key}=${inline(value)}`]);
  }
});

// src/codex/policy.ts
import { realpathSync as realpathSync3 } from "node:fs";
import path20 from "node:path";
function realPath(file) {
  try {
    return realpathSync3(file);
  } catch {
    return path20.join(realPath(path20.dirname(file)), path20.basename(file));
  }
}
function outermost(paths) {
  const real = [...new Set(paths.map(realPath))];
  return real.filter((file) => !real.some((other) => other !== file && isInside(other, file)));
}
function profileConfig({ network, domains = [], writable, readOnly = [], unreadable = [] }) {
  const all = (keys, value) => Object.fromEntries(keys.map((key) => [key, value]));
  const local = network === "local";
  return {
    default_permissions: PROFILE,
    "features.network_proxy": local,
    [`permissions.${PROFILE}`]: {
      filesystem: {
        ...all([":root", ...readOnly], "read"),
        ...all(outermost(unreadable), "deny"),
        ...all(writable, "write")
      },
      network: { enabled: network !== "none", ...local && { allow_local_binding: true, domains: all(domains, "allow") } }
    }
  };
}
function modeConfig({ mode, network, writable }) {
  return {
    sandbox_mode: mode,
    "sandbox_workspace_write.network_access": network === "full",
    "sandbox_workspace_write.writable_roots": writable,
    "sandbox_workspace_write.exclude_slash_tmp": true,
    "sandbox_workspace_write.exclude_tmpdir_env_var": true
  };
}
function sandboxArgs(policy) {
  return overrides({
    ...usesProfile(policy) ? profileConfig(policy) : modeConfig(policy),
    // We have already withheld what must be, and what is left was let through on purpose.
    "shell_environment_policy.inherit": "all",
    "shell_environment_policy.ignore_default_excludes": true
  });
}
var PROFILE, usesProfile, inSandbox;
var init_policy = __esm({
  "src/codex/policy.ts"() {
    "use strict";
    init_files();
    init_toml();
    PROFILE = "codex-verdict";
    usesProfile = ({ profiles, mode }) => profiles && mode !== "danger-full-access";
    inSandbox = (codex, policy, argv) => [
      codex,
      "sandbox",
      ...sandboxArgs(policy),
      "--",
      ...argv
    ];
  }
});

// src/codex/sandbox.ts
import { once } from "node:events";
import { mkdirSync as mkdirSync8, readFileSync as readFileSync6, writeFileSync as writeFileSync6 } from "node:fs";
import { createServer } from "node:net";
import path21 from "node:path";
function kernelSetting(name) {
  try {
    return readFileSync6(`/proc/sys/kernel/${name}`, "utf8").trim();
  } catch {
    return void 0;
  }
}
async function allowUserNamespaces(host) {
  if (process.platform !== "linux" || host.env.RUNNER_ENVIRONMENT !== "github-hosted") return;
  for (const [name, wanted] of Object.entries(NAMESPACE_SWITCHES)) {
    if ((kernelSetting(name) ?? wanted) === wanted) continue;
    const { ok: ok2 } = await runTrusted(["sudo", "-n", "sysctl", "-w", `kernel.${name}=${wanted}`], host);
    if (!ok2) host.progress.warn(`Could not set kernel.${name}=${wanted}, which Codex's sandbox may need.`);
  }
}
async function tryForm(codex, form, dir, host) {
  const [cwd, home, denied] = [path21.join(dir, "work"), path21.join(dir, "home"), path21.join(dir, "denied")];
  for (const folder2 of [cwd, home]) mkdirSync8(folder2, { recursive: true });
  writeFileSync6(denied, "denied-file-was-read\n");
  let connections = 0;
  const listener = createServer((socket) => {
    connections++;
    socket.destroy();
  });
  await once(listener.listen(0, "127.0.0.1"), "listening");
  const port = String(listener.address().port);
  const policy = { ...form, mode: "workspace-write", writable: [cwd], unreadable: [denied] };
  const exit = await collect({
    ...host,
    argv: inSandbox(codex, policy, ["bash", "-c", SCRIPT3, "probe", denied, port]),
    cwd,
    env: { ...host.env, CODEX_HOME: home },
    timeoutMs: PROBE_TIMEOUT_MS
  });
  listener.close();
  return { ...exit, reached: connections > 0 || exit.output.includes("listener-was-reached") };
}
async function probeSandbox(codex, dir, host) {
  await allowUserNamespaces(host);
  let [said, stopped] = ["", false];
  for (const form of FORMS) {
    const { code: code2, output, stoppedBy, reached } = await tryForm(codex, form, dir, host);
    if (code2 === 0 && output.includes("sandbox-is-alive")) {
      const profiles = form.profiles && !output.includes("denied-file-was-read");
      const works = profiles && output.includes("loopback-works");
      return { state: "alive", message: "", profiles, local: reached ? "leaks" : works ? "holds" : "unavailable" };
    }
    stopped = Boolean(stoppedBy);
    said = output.replace(/^WARNING.*\n?/gm, "").slice(0, 500) || (stopped ? "no answer" : `exit code ${code2}`);
    if (stopped) break;
  }
  const unknown2 = { profiles: stopped, local: "unavailable" };
  return SANDBOX_FAULT.test(said) && !stopped ? { ...unknown2, state: "dead", message: `Codex's sandbox cannot run commands here (${said}). ${REMEDY}` } : { ...unknown2, state: "inconclusive", message: `The sandbox probe gave no clear answer (${said}).` };
}
var PROBE_TIMEOUT_MS, SANDBOX_FAULT, REMEDY, NAMESPACE_SWITCHES, FORMS, SCRIPT3, inSandbox2;
var init_sandbox = __esm({
  "src/codex/sandbox.ts"() {
    "use strict";
    init_supervise();
    init_host();
    init_policy();
    PROBE_TIMEOUT_MS = 3e4;
    SANDBOX_FAULT = /bwrap|bubblewrap|sandbox-exec|sandbox_apply|seatbelt|namespace|landlock|seccomp|read-only file/i;
    REMEDY = "On Linux, allow user namespaces (sudo sysctl -w kernel.unprivileged_userns_clone=1 kernel.apparmor_restrict_unprivileged_userns=0; in a container, also its seccomp and AppArmor profiles). Only on a machine that is itself disposable, set sandbox: danger-full-access.";
    NAMESPACE_SWITCHES = { unprivileged_userns_clone: "1", apparmor_restrict_unprivileged_userns: "0" };
    FORMS = [
      { profiles: true, network: "local" },
      { profiles: true, network: "none" },
      { profiles: false, network: "none" }
    ];
    SCRIPT3 = String.raw`
echo x > probe || exit
echo sandbox-is-alive
exec 2> /dev/null
read -r line < "$1" && echo "$line"
echo > "/dev/tcp/127.0.0.1/$2" && echo listener-was-reached
[[ $CODEX_NETWORK_PROXY_ACTIVE && $HTTP_PROXY =~ [0-9]+$ ]] && {
  echo loopback-works
  printf 'CONNECT 127.0.0.1:%s HTTP/1.1\r\nHost: 127.0.0.1:%s\r\n\r\n' "$2" "$2" >&3
  read -rt 5 line <&3
} 3<> "/dev/tcp/127.0.0.1/$BASH_REMATCH"
exit 0`;
    inSandbox2 = (codex, old, argv) => {
      const writable = old.sharedTemp ? [...old.writable, "/tmp"] : old.writable;
      return inSandbox(codex, { mode: old.mode, network: "full", writable, profiles: true }, argv);
    };
  }
});

// src/codex/config.ts
function providerConfig(endpoint, { proxied, settings }) {
  const url = new URL(endpoint);
  return {
    model_provider: "verdict",
    "model_providers.verdict": {
      name: "codex-verdict",
      base_url: url.origin + url.pathname.replace(/\/responses$/, ""),
      query_params: Object.fromEntries(url.searchParams),
      // Reconnecting throws away what the model has thought so far.
      stream_idle_timeout_ms: Math.max(CODEX_STREAM_IDLE_MS, Math.round(settings.idleTimeout - TIME_TO_RECONNECT_MS)),
      ...proxied && { env_key: PROXY_PASSWORD }
    },
    ...proxied && { "shell_environment_policy.exclude": [PROXY_PASSWORD] }
  };
}
function execArgs(options) {
  const { settings, sandbox, cwd, endpoint, freshHome, mcpServers = [], thread } = options;
  const sandboxed = sandbox.mode !== "danger-full-access";
  return [
    ...["exec", "--json", "--color", "never", "--cd", cwd],
    // --sandbox would cancel the profile. A saved rule runs its command outside the sandbox.
    ...usesProfile(sandbox) ? ["--ignore-rules"] : ["--sandbox", sandbox.mode],
    ...overrides({
      ...UNATTENDED,
      ...freshHome && QUIET,
      ...(freshHome || sandboxed) && withoutExtensions(mcpServers),
      ...sandboxed && sandbox.network !== "full" && { web_search: "disabled" },
      // A sub-agent's tokens are in nobody's usage.
      ...sandbox.profiles && { "agents.enabled": false },
      ...endpoint && providerConfig(endpoint, options),
      ...settings.effort && { model_reasoning_effort: settings.effort }
    }),
    ...sandboxArgs(sandbox),
    ...settings.model ? ["--model", settings.model] : [],
    ...settings.codexArgs,
    ...thread ? ["resume", thread] : [],
    "-"
  ];
}
var PROXY_PASSWORD, CODEX_STREAM_IDLE_MS, TIME_TO_RECONNECT_MS, UNATTENDED, QUIET, withoutExtensions;
var init_config = __esm({
  "src/codex/config.ts"() {
    "use strict";
    init_policy();
    init_toml();
    PROXY_PASSWORD = "CODEX_VERDICT_PROXY_PASSWORD";
    CODEX_STREAM_IDLE_MS = 3e5;
    TIME_TO_RECONNECT_MS = 3e4;
    UNATTENDED = {
      approval_policy: "never",
      // A login shell would replace the PATH that setup built.
      allow_login_shell: false,
      check_for_update_on_startup: false,
      "features.unbounded_connection_retries": false
    };
    QUIET = {
      "analytics.enabled": false,
      "feedback.enabled": false,
      "otel.exporter": "none",
      "otel.metrics_exporter": "none",
      "otel.trace_exporter": "none"
    };
    withoutExtensions = (mcpServers) => ({
      "features.plugins": false,
      "features.apps": false,
      "features.hooks": false,
      notify: [],
      mcp_servers: Object.fromEntries(mcpServers.map((name) => [name, { enabled: false }]))
    });
  }
});

// src/codex/warm-up.ts
import { mkdirSync as mkdirSync9 } from "node:fs";
async function warmUp(codex, home, host) {
  if (!isFromNpm(codex)) return;
  mkdirSync9(home, { recursive: true });
  const args = execArgs({
    settings: { model: void 0, effort: void 0, codexArgs: [], idleTimeout: 0 },
    sandbox: { mode: "read-only", network: "none", writable: [], profiles: false },
    cwd: home,
    endpoint: NOWHERE,
    freshHome: true
  });
  const env = { ...host.env, CODEX_HOME: home };
  await collect({ ...host, argv: [codex, ...args], cwd: home, env, timeoutMs: TIMEOUT_MS });
}
var TIMEOUT_MS, NOWHERE;
var init_warm_up = __esm({
  "src/codex/warm-up.ts"() {
    "use strict";
    init_supervise();
    init_config();
    init_install();
    TIMEOUT_MS = 5e3;
    NOWHERE = "http://127.0.0.1:0/responses";
  }
});

// src/codex/usage.ts
function usageFrom(value) {
  const { data } = codexUsage.safeParse(value);
  const totalTokens = data ? data.input_tokens + data.output_tokens : 0;
  if (!data || totalTokens === 0) return null;
  const { input_tokens: inputTokens, cached_input_tokens: cachedInputTokens, output_tokens: outputTokens } = data;
  return { inputTokens, cachedInputTokens, outputTokens, totalTokens };
}
var count2, codexUsage;
var init_usage = __esm({
  "src/codex/usage.ts"() {
    "use strict";
    init_mini();
    count2 = int().check(_nonnegative());
    codexUsage = object({ input_tokens: count2, cached_input_tokens: _catch(count2, 0), output_tokens: count2 });
  }
});

// src/codex/events.ts
function inWords(message) {
  try {
    return `The model's service answered: ${refusalSchema.parse(JSON.parse(message)).error.message}`;
  } catch {
    return message;
  }
}
function parseEvent(line) {
  let event;
  try {
    if (!line.startsWith("{")) return null;
    event = lineSchema.parse(JSON.parse(line));
  } catch {
    return null;
  }
  const { type, item } = event;
  if (type === "thread.started") return { kind: "thread", id: event.thread_id };
  if (type === "turn.completed") return { kind: "completed", usage: usageFrom(event.usage) };
  if (type === "turn.failed") return { kind: "failed", message: inWords(event.error.message) };
  if (type === "error") return { kind: "notice", text: inWords(event.message) };
  if (!item) return null;
  switch (`${type} ${item.type}`) {
    case "item.started command_execution":
      return { kind: "command-started", command: item.command };
    case "item.completed command_execution":
      return { kind: "command-ended", command: item.command, exitCode: item.exit_code };
    case "item.completed file_change":
      return { kind: "edit", paths: item.changes.map(({ path: path87 }) => path87), applied: item.status === "completed" };
    case "item.completed agent_message":
      return { kind: "message", text: item.text, final: item.phase !== "commentary" };
    case "item.completed error":
      return { kind: "notice", text: item.message };
    default:
      return null;
  }
}
var RESUMED, LONGEST_EVENT, text4, lineSchema, refusalSchema;
var init_events = __esm({
  "src/codex/events.ts"() {
    "use strict";
    init_mini();
    init_usage();
    RESUMED = '{"type":"verdict.resumed"}';
    LONGEST_EVENT = 8 * 2 ** 20;
    text4 = _catch(string2(), "");
    lineSchema = object({
      type: string2(),
      thread_id: text4,
      message: text4,
      usage: optional(unknown()),
      error: _catch(object({ message: text4 }), { message: "" }),
      item: optional(
        object({
          type: text4,
          text: text4,
          phase: text4,
          message: text4,
          command: text4,
          status: text4,
          exit_code: _catch(nullable(int()), null),
          changes: _catch(array(object({ path: text4 })), [])
        })
      )
    });
    refusalSchema = object({ error: object({ message: string2() }) });
  }
});

// require:smol-toml
var require_smol_toml = __commonJS({
  "require:smol-toml"(exports, module) {
    module.exports = __require("./vendor/smol-toml.cjs");
  }
});

// library:smol-toml
var smol_toml_exports = {};
__export(smol_toml_exports, {
  default: () => import_smol_toml.default
});
var import_smol_toml;
var init_smol_toml = __esm({
  "library:smol-toml"() {
    __reExport(smol_toml_exports, __toESM(require_smol_toml()));
    import_smol_toml = __toESM(require_smol_toml());
  }
});

// src/codex/home.ts
import { existsSync as existsSync8 } from "node:fs";
import { homedir as homedir2 } from "node:os";
import path22 from "node:path";
async function canReachModel(codex, home, host) {
  if (["auth.json", "config.toml"].some((file) => existsSync8(path22.join(home, file)))) return true;
  if (!existsSync8(home)) return false;
  const { output } = await runTrusted([codex, "login", "status"], { ...host, env: { ...host.env, CODEX_HOME: home } });
  return !/not logged in/i.test(output);
}
async function mcpServersOf(home, codexArgs) {
  const profiles = codexArgs.filter((_, index) => /^(-p|--profile)$/.test(codexArgs[index - 1] ?? ""));
  const files = ["config.toml", ...profiles.map((name) => `${name}.config.toml`)].map((name) => path22.join(home, name));
  const serversIn = async (file) => {
    const { parse: parse8 } = await Promise.resolve().then(() => (init_smol_toml(), smol_toml_exports));
    return Object.keys(parse8(await readText(file), { integersAsBigInt: true }).mcp_servers ?? {});
  };
  return (await Promise.all(files.filter(existsSync8).map((file) => serversIn(file).catch(() => [])))).flat();
}
var PRIVATE, defaultHome, usersHome, privateFilesOf;
var init_home = __esm({
  "src/codex/home.ts"() {
    "use strict";
    init_files();
    init_host();
    PRIVATE = ["auth.json", ".credentials.json", ".env", "secrets", "config.toml", "sessions", "history.jsonl"];
    defaultHome = ({ env }) => path22.join(env.HOME || homedir2(), ".codex");
    usersHome = (host) => path22.resolve(host.env.CODEX_HOME || defaultHome(host));
    privateFilesOf = (home) => PRIVATE.map((name) => path22.join(home, name));
  }
});

// require:@actions/http-client
var require_http_client = __commonJS({
  "require:@actions/http-client"(exports, module) {
    module.exports = __require("./vendor/actions-http-client.cjs");
  }
});

// library:@actions/http-client
var http_client_exports = {};
__export(http_client_exports, {
  default: () => import_http_client.default
});
var import_http_client;
var init_http_client = __esm({
  "library:@actions/http-client"() {
    __reExport(http_client_exports, __toESM(require_http_client()));
    import_http_client = __toESM(require_http_client());
  }
});

// src/codex/proxy.ts
import { randomUUID as randomUUID3 } from "node:crypto";
import { once as once2 } from "node:events";
import { existsSync as existsSync9, readFileSync as readFileSync7 } from "node:fs";
import http from "node:http";
import { pipeline } from "node:stream";
async function trustedCertificates() {
  const tls = await import("node:tls");
  const { CODEX_CA_CERTIFICATE, SSL_CERT_FILE, NODE_EXTRA_CA_CERTS } = process.env;
  const files = [CODEX_CA_CERTIFICATE, SSL_CERT_FILE, NODE_EXTRA_CA_CERTS, "/etc/ssl/certs/ca-certificates.crt"];
  return [
    ...tls.rootCertificates,
    ...tls.getCACertificates?.("system") ?? [],
    ...files.flatMap((file) => file && existsSync9(file) ? [readFileSync7(file, "utf8")] : [])
  ];
}
async function agentFor(url) {
  if (url.protocol === "http:" && !process.env.http_proxy && !process.env.HTTP_PROXY) return new http.Agent();
  const { HttpClient } = await Promise.resolve().then(() => (init_http_client(), http_client_exports));
  const agent = new HttpClient().getAgent(url.href);
  Object.assign(agent.options, { ca: await trustedCertificates() });
  return agent;
}
function refuse2(response, status, message) {
  if (response.headersSent) response.destroy();
  else response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify({ error: { message } }));
}
async function startProxy({ key, upstream = OPENAI, onData }) {
  const [url, password] = [new URL(upstream), randomUUID3()];
  const agent = await agentFor(url);
  const { request: send2 } = url.protocol === "https:" ? await import("node:https") : http;
  const server = http.createServer((request, response) => {
    const { authorization, host: _host, connection: _connection, ...passed } = request.headers;
    if (authorization !== `Bearer ${password}` || request.method !== "POST" || request.url !== PATH) {
      return refuse2(response, 403, "The key proxy serves only its worker's requests for a response.");
    }
    const headers = { ...passed, authorization: `Bearer ${key}` };
    const forwarded = send2(url, { method: "POST", agent, headers }, (answer3) => {
      response.writeHead(answer3.statusCode ?? 502, answer3.headers).flushHeaders();
      pipeline(answer3.on("data", onData), response, () => {
      });
    });
    forwarded.on(
      "error",
      (error2) => refuse2(response, 502, `${url.host} did not answer: ${error2.message || error2.code}`)
    );
    response.on("close", () => forwarded.destroy());
    request.pipe(forwarded);
  });
  await once2(server.listen(0, "127.0.0.1"), "listening");
  return {
    endpoint: `http://127.0.0.1:${server.address().port}${PATH}`,
    password,
    close: () => server.close().closeAllConnections()
  };
}
var OPENAI, PATH;
var init_proxy = __esm({
  "src/codex/proxy.ts"() {
    "use strict";
    OPENAI = "https://api.openai.com/v1/responses";
    PATH = "/v1/responses";
  }
});

// src/codex/proxy-variables.ts
import { writeFileSync as writeFileSync7 } from "node:fs";
import path23 from "node:path";
function throughProxy(domains) {
  const own3 = LOOPBACK.filter((host) => !domains.includes(host));
  const lines3 = BYPASS.split(" ").map((name) => `export ${name}=${own3.join(",")}`);
  return [...lines3, ...own3.length < LOOPBACK.length ? ["unset NODE_USE_ENV_PROXY"] : []].join("\n");
}
function correctProxyVariables(dir, domains, env) {
  const restore = (name) => env[name] ? `export ${name}=${(0, shell_quote_exports.quote)([env[name]])}` : `unset ${name}`;
  const lines3 = [
    'if [ -n "$CODEX_NETWORK_PROXY_ACTIVE" ]; then',
    domains.length ? throughProxy(domains) : WITHOUT_PROXY,
    ...["BASH_ENV", "ZDOTDIR"].map(restore),
    ...env.BASH_ENV ? ['. "$BASH_ENV"'] : [],
    "fi\n"
  ];
  const file = path23.join(dir, ".zshenv");
  writeFileSync7(file, lines3.join("\n"));
  return { BASH_ENV: file, ZDOTDIR: dir };
}
var LOOPBACK, BYPASS, WITHOUT_PROXY;
var init_proxy_variables = __esm({
  "src/codex/proxy-variables.ts"() {
    "use strict";
    init_shell_quote();
    LOOPBACK = ["localhost", "127.0.0.1", "::1"];
    BYPASS = "no_proxy NO_PROXY npm_config_noproxy NPM_CONFIG_NOPROXY BUNDLE_NO_PROXY";
    WITHOUT_PROXY = `unset $(env | LC_ALL=C sed -nE 's/^([A-Za-z_]*_(proxy|PROXY))=.*/\\1/p')`;
  }
});

// src/codex/rollout.ts
import { createReadStream, existsSync as existsSync10 } from "node:fs";
import { readdir } from "node:fs/promises";
import path24 from "node:path";
var DAY_MS, LONGEST_LINE2, field, Rollout;
var init_rollout = __esm({
  "src/codex/rollout.ts"() {
    "use strict";
    init_lines();
    init_usage();
    DAY_MS = 864e5;
    LONGEST_LINE2 = 2e5;
    field = (line, name) => new RegExp(`"${name}":"([^"]{1,200})"`).exec(line)?.[1] ?? null;
    Rollout = class {
      constructor(home, thread, startedMs) {
        this.home = home;
        this.thread = thread;
        this.startedMs = startedMs;
      }
      home;
      thread;
      startedMs;
      usage = null;
      version = null;
      model = null;
      effort = null;
      toolCalls = 0;
      /** Codex is waiting for a tool, such as a long command. */
      awaitsTool = false;
      /** When the last line was written. */
      writtenMs = 0;
      file;
      offset = 0;
      reading = Promise.resolve();
      lines = splitLines((line) => this.take(line), LONGEST_LINE2);
      async read() {
        this.reading = this.reading.then(() => this.catchUp()).catch(() => {
        });
        await this.reading;
        return this;
      }
      async catchUp() {
        this.file ??= await this.find();
        for await (const chunk of this.file ? createReadStream(this.file, { start: this.offset }) : []) {
          this.offset += chunk.length;
          this.lines.push(chunk);
        }
      }
      /** The folders are named by the local date, which is within a day of UTC's. */
      async find() {
        for (const shift of [0, -DAY_MS, DAY_MS]) {
          const day = new Date(this.startedMs + shift).toISOString().slice(0, 10).replaceAll("-", "/");
          const folder2 = path24.join(this.home, "sessions", day);
          const name = existsSync10(folder2) && (await readdir(folder2)).find((file) => file.endsWith(`${this.thread}.jsonl`));
          if (name) return path24.join(folder2, name);
        }
        return void 0;
      }
      /** A line may be cut at the limit, so only the short ones are parsed. */
      take(line) {
        const [, type, payload = ""] = /"type":"(\w+)","payload":\{(?:"type":"(\w+)")?/.exec(line) ?? [];
        this.writtenMs = Date.parse(field(line, "timestamp") ?? "") || this.writtenMs;
        if (type === "session_meta") this.version = field(line, "cli_version");
        if (type === "turn_context") [this.model, this.effort] = [field(line, "model"), field(line, "effort")];
        const isCall = /^(custom_tool|function)_call$/.test(payload);
        if (type === "response_item") this.awaitsTool = isCall;
        if (isCall) this.toolCalls++;
        if (payload !== "token_count") return;
        try {
          this.usage = usageFrom(JSON.parse(line).payload.info?.total_token_usage) ?? this.usage;
        } catch {
        }
      }
    };
  }
});

// src/codex/turn-state.ts
var QUOTA, UNAUTHORIZED, INTERRUPTIONS, interruptionOf, TurnState;
var init_turn_state = __esm({
  "src/codex/turn-state.ts"() {
    "use strict";
    QUOTA = /^(Quota exceeded|You.ve hit your usage limit|You hit your spend cap|Your (API key|project|organization) has reached its spend limit|To use Codex with your ChatGPT plan|unexpected status 402|Your workspace is out of credits)/i;
    UNAUTHORIZED = /^((unexpected status|exceeded retry limit, last status:) 40[13]\b|Your (access token|authentication session) could not be refreshed|Missing environment variable)/i;
    INTERRUPTIONS = [
      ["rate-limit", /^((unexpected status|exceeded retry limit, last status:) 429\b|rate limit exceeded)/i],
      ["overflow", /^Codex ran out of room in the model.s context window/i],
      [
        "transient",
        /^(stream disconnected|exceeded retry limit|We.re currently experiencing high demand|Selected model is at capacity|unexpected status (5\d\d|408)|Connection failed|error sending request|request timed out|Error while reading the server response)/i
      ]
    ];
    interruptionOf = (fault) => INTERRUPTIONS.find(([, pattern]) => pattern.test(fault))?.[0];
    TurnState = class {
      thread;
      usage = null;
      usedTools = false;
      /** The last thing said, unless more work followed it. */
      finalMessage = null;
      terminal;
      take(event) {
        if (event.kind === "thread") this.thread = event.id;
        else if (event.kind === "message") this.finalMessage = event.final ? event.text : this.finalMessage;
        else if (event.kind === "completed" || event.kind === "failed") this.terminal = event;
        else if (event.kind !== "notice") this.usedTools = true;
        if (event.kind === "command-started" || event.kind === "edit") this.finalMessage = null;
        if (event.kind === "completed") this.usage = event.usage;
      }
      /** Null while the stream has not said. `passing` marks a fault of the service that another try may not meet. */
      get ending() {
        if (!this.terminal) return null;
        if (this.terminal.kind === "completed") return { ending: "completed", fault: null, passing: false };
        const fault = this.terminal.message;
        const ending = QUOTA.test(fault) ? "quota" : UNAUTHORIZED.test(fault) ? "unauthorized" : "died";
        return { ending, fault, passing: ending === "died" && Boolean(interruptionOf(fault)) };
      }
    };
  }
});

// src/commands/caches.ts
import { existsSync as existsSync11, mkdirSync as mkdirSync10 } from "node:fs";
import path25 from "node:path";
function privateCaches(dir, env, root = dir) {
  mkdirSync10(path25.join(dir, "tmp"), { recursive: true });
  const shared = env.XDG_CACHE_HOME ?? path25.join(env.HOME ?? "", ".cache");
  const downloads = process.platform === "linux" && {
    COREPACK_HOME: env.COREPACK_HOME ?? path25.join(shared, "node/corepack"),
    PLAYWRIGHT_BROWSERS_PATH: env.PLAYWRIGHT_BROWSERS_PATH ?? path25.join(shared, "ms-playwright")
  };
  const caches = Object.entries(TOOL_CACHES).map(([name, folder2]) => [name, path25.join(dir, folder2)]);
  const usesNpm = existsSync11(path25.join(root, "package-lock.json")) && !existsSync11(path25.join(root, "pnpm-lock.yaml"));
  return {
    ...downloads,
    ...Object.fromEntries(caches),
    pnpm_config_store_dir: pnpmStoreIn(dir),
    ...!usesNpm && { npm_config_store_dir: pnpmStoreIn(dir) },
    // The user's is unreadable, and git would say so on every call.
    GIT_CONFIG_GLOBAL: "/dev/null"
  };
}
function ownTaskCaches(dir) {
  return {
    TURBO_CACHE_DIR: path25.join(dir, "turbo"),
    NX_CACHE_DIRECTORY: path25.join(dir, "nx"),
    NX_WORKSPACE_DATA_DIRECTORY: path25.join(dir, "nx-data"),
    NX_DAEMON: "false"
  };
}
var TOOL_CACHES, pnpmStoreIn, NO_REPLAY;
var init_caches = __esm({
  "src/commands/caches.ts"() {
    "use strict";
    TOOL_CACHES = {
      XDG_CACHE_HOME: "xdg",
      npm_config_cache: "npm",
      PIP_CACHE_DIR: "pip",
      UV_CACHE_DIR: "uv",
      GOCACHE: "go-build",
      CCACHE_DIR: "ccache",
      YARN_GLOBAL_FOLDER: "yarn",
      TMPDIR: "tmp"
    };
    pnpmStoreIn = (dir) => path25.join(dir, "pnpm-store");
    NO_REPLAY = { TURBO_FORCE: "true", NX_SKIP_NX_CACHE: "true", NX_SKIP_REMOTE_CACHE: "true" };
  }
});

// src/commands/unreadable.ts
import { existsSync as existsSync12, readdirSync as readdirSync5, readFileSync as readFileSync8, realpathSync as realpathSync4, statSync as statSync3 } from "node:fs";
import { homedir as homedir3 } from "node:os";
import path26 from "node:path";
function chosenCodexHome({ settings, store, env }) {
  const home = settings.codexHome?.replace(/^~(?=\/|$)/, env.HOME ?? "~");
  return home && path26.resolve(store.source.root, home);
}
function submoduleConfigs(dir) {
  if (existsSync12(path26.join(dir, "HEAD"))) return [path26.join(dir, "config"), ...submoduleConfigs(path26.join(dir, "modules"))];
  return statSync3(dir, { throwIfNoEntry: false })?.isDirectory() ? entriesOf(dir).flatMap(submoduleConfigs) : [];
}
async function gitConfiguration({ store: { source }, env }) {
  const HOME = env.HOME || homedir3();
  const xdg = path26.join(env.XDG_CONFIG_HOME || path26.join(HOME, ".config"), "git");
  const global = [path26.join(HOME, ".gitconfig"), path26.join(xdg, "config"), env.GIT_CONFIG_GLOBAL ?? ""].filter(existsSync12);
  const { stdout } = await runGit(["config", "--list", "--show-origin", "--name-only", "-z"], {
    cwd: source.root,
    env: { HOME, ...global.length > 0 && { GIT_CONFIG_GLOBAL: global[0] } },
    allowExit: [128]
  });
  const origins = stdout.toString().split("\0").filter((word) => word.startsWith("file:"));
  return [
    ...global,
    ...origins.map((origin) => path26.resolve(source.root, origin.slice("file:".length))),
    ...submoduleConfigs(source.commonDir),
    path26.join(source.gitDir, "FETCH_HEAD"),
    path26.join(HOME, ".git-credentials"),
    path26.join(xdg, "credentials")
  ];
}
async function privateFiles(context) {
  const homes = [defaultHome(context), usersHome(context), chosenCodexHome(context) ?? []].flat();
  const stored = ["runs", "kept", "batches", "deliveries", "installs"].map((name) => path26.join(stateDir(context.env), name));
  const files = [...homes.flatMap(privateFilesOf), ...await gitConfiguration(context)];
  return [...files.filter((file) => existsSync12(file) && !file.startsWith("/dev/")), ...stored];
}
function hostSockets(writable) {
  const table2 = existsSync12("/proc/net/unix") ? readFileSync8("/proc/net/unix", "utf8") : "";
  const listening = [...table2.matchAll(/^\S+ \S+ \S+ 00010000 \S+ \S+ +\d+ (\/.*)$/gm)].map(([, file = ""]) => file);
  return [...listening, "/var/run/docker.sock"].filter((file) => existsSync12(file) && !NAME_SERVICES.test(file)).map((file) => realpathSync4(file)).filter((file) => !writable.some((folder2) => isInside(folder2, file)));
}
var NAME_SERVICES, entriesOf;
var init_unreadable = __esm({
  "src/commands/unreadable.ts"() {
    "use strict";
    init_home();
    init_files();
    init_git();
    init_state_dirs();
    NAME_SERVICES = /\/run\/(systemd\/resolve|nscd)\//;
    entriesOf = (dir) => existsSync12(dir) ? readdirSync5(dir).map((name) => path26.join(dir, name)) : [];
  }
});

// src/commands/sandbox.ts
import path27 from "node:path";
function codexFor(run2, job) {
  const version3 = run2.settings.codexVersion;
  return job.once(["codex", version3], run2.signal, () => findCodex(version3, run2));
}
async function probeFor(run2, job) {
  const codex = await codexFor(run2, job);
  return job.once(["probe", codex], run2.signal, () => probeSandbox(codex, path27.join(run2.scratch, "probe"), run2));
}
var init_sandbox2 = __esm({
  "src/commands/sandbox.ts"() {
    "use strict";
    init_install();
    init_policy();
    init_sandbox();
    init_files();
    init_reasons();
    init_caches();
    init_unreadable();
  }
});

// src/worker/codex-home.ts
var usesOwnProvider, hasFreshHome, codexHomeOf;
var init_codex_home = __esm({
  "src/worker/codex-home.ts"() {
    "use strict";
    init_home();
    init_unreadable();
    init_layout();
    usesOwnProvider = (settings) => Boolean(settings.openaiApiKey || settings.responsesApiEndpoint);
    hasFreshHome = (settings) => !settings.workerCommand && !settings.codexHome && usesOwnProvider(settings);
    codexHomeOf = (context) => chosenCodexHome(context) ?? (usesOwnProvider(context.settings) ? workerLayout(context).codexHome : usersHome(context));
  }
});

// src/system/temp-folder.ts
import { existsSync as existsSync13, lstatSync as lstatSync2, mkdtempSync, readdirSync as readdirSync6, readFileSync as readFileSync9, rmSync as rmSync7 } from "node:fs";
import { tmpdir } from "node:os";
import path28 from "node:path";
async function withTempFolder(env, use) {
  const dir = mkdtempSync(path28.join(parentOf(env), PREFIX));
  const stopHeartbeat = startHeartbeat(dir);
  try {
    writeJson(path28.join(dir, OWNER), ownIdentity());
    return await use(dir, markOf(path28.basename(dir)));
  } finally {
    stopHeartbeat();
    rmSync7(dir, { recursive: true, force: true, maxRetries: 3 });
  }
}
function isLeftOver(dir) {
  const stats = lstatSync2(dir, { throwIfNoEntry: false });
  if (!stats?.isDirectory() || stats.uid !== process.getuid?.()) return false;
  try {
    return !isAlive(JSON.parse(readFileSync9(path28.join(dir, OWNER), "utf8")), stats.mtimeMs);
  } catch {
    return Date.now() - stats.mtimeMs > NAMING_TAKES_MS;
  }
}
async function leftOverTempFolders(env) {
  const parent = parentOf(env);
  if (!existsSync13(parent)) return [];
  const names2 = readdirSync6(parent).filter((name) => name.startsWith(PREFIX) && isLeftOver(path28.join(parent, name)));
  for (const name of names2) await stopMarked(markOf(name), 0);
  return names2.map((name) => path28.join(parent, name));
}
var PREFIX, OWNER, NAMING_TAKES_MS, parentOf;
var init_temp_folder = __esm({
  "src/system/temp-folder.ts"() {
    "use strict";
    init_files();
    init_liveness();
    init_process_tree();
    PREFIX = "codex-verdict-scratch-";
    OWNER = "owner.json";
    NAMING_TAKES_MS = 2e3;
    parentOf = (env) => env.RUNNER_TEMP || tmpdir();
  }
});

// src/worker/environment.ts
import { lstatSync as lstatSync3, mkdirSync as mkdirSync11, readFileSync as readFileSync10, realpathSync as realpathSync5 } from "node:fs";
import { tmpdir as tmpdir2 } from "node:os";
import path29 from "node:path";
function shortParent() {
  const usual = process.env.RUNNER_TEMP || tmpdir2();
  return realpathSync5(usual.length <= LONGEST_PARENT ? usual : "/tmp");
}
function withShortTemp(use) {
  return withTempFolder({ RUNNER_TEMP: shortParent() }, (outer) => {
    const temp = path29.join(outer, "t");
    mkdirSync11(temp);
    return use(temp, outer);
  });
}
var LONGEST_PARENT;
var init_environment2 = __esm({
  "src/worker/environment.ts"() {
    "use strict";
    init_caches();
    init_files();
    init_temp_folder();
    init_agent();
    init_layout();
    LONGEST_PARENT = 24;
  }
});

// src/worker/idle.ts
import { lstat as lstat2, readdir as readdir2 } from "node:fs/promises";
import path30 from "node:path";
async function lastChangeIn(file) {
  const stats = await lstat2(file).catch(() => null);
  let latest = stats?.ctimeMs ?? 0;
  for (const name of stats?.isDirectory() ? await readdir2(file).catch(() => []) : []) {
    latest = Math.max(latest, await lastChangeIn(path30.join(file, name)));
  }
  return latest;
}
function watchIdleness(limitMs, signs) {
  const idle = new AbortController();
  let [activeMs, stopped] = [Date.now(), false];
  let timer = setTimeout(look, limitMs);
  async function look() {
    const reachedMs = Date.now();
    const leftMs = () => activeMs + limitMs - reachedMs;
    for (const sign of signs) {
      const seenMs = leftMs() > 0 || stopped ? 0 : await sign();
      activeMs = Math.max(activeMs, Math.min(seenMs, Date.now()));
    }
    if (stopped) return;
    if (leftMs() > 0) timer = setTimeout(look, activeMs + limitMs - Date.now());
    else idle.abort();
  }
  return {
    signal: idle.signal,
    noteActivity() {
      activeMs = Date.now();
    },
    stop() {
      stopped = true;
      clearTimeout(timer);
    }
  };
}
var init_idle = __esm({
  "src/worker/idle.ts"() {
    "use strict";
  }
});

// src/worker/narrator.ts
import path31 from "node:path";
function createNarrator(progress2) {
  let [second, shown] = [0, 0];
  return (text5) => {
    const now = Math.floor(Date.now() / 1e3);
    if (now !== second) [second, shown] = [now, 0];
    if (++shown <= LINES_A_SECOND && text5.trim()) progress2.info(oneLine(text5, 300));
  };
}
function describeEvent(event, root) {
  const command = (line) => line.replace(/^\S*sh -l?c (?:'(.*)'|"(.*)"|(.*))$/s, "$1$2$3");
  switch (event.kind) {
    case "command-started":
      return `$ ${command(event.command)}`;
    case "command-ended":
      return event.exitCode ? `exit code ${event.exitCode}` : "";
    case "edit":
      return `${event.applied ? "edited" : "could not edit"} ${event.paths.map((file) => path31.relative(root, file)).join(", ")}`;
    case "message":
      return `says: ${parseReport(event.text)?.summary ?? event.text}`;
    case "notice":
      return `Codex: ${event.text}`;
    default:
      return "";
  }
}
var LINES_A_SECOND;
var init_narrator = __esm({
  "src/worker/narrator.ts"() {
    "use strict";
    init_terminal();
    init_report();
    LINES_A_SECOND = 50;
  }
});

// src/workspace/changes.ts
async function changesBetween(store, from, to, detailed = true) {
  const args = [...DIFF, "-z", "--raw", ...detailed ? ["-M", "--numstat"] : ["--no-renames"], from, to];
  const records = splitRecords((await store.git(args)).stdout).reverse();
  const next = () => records.pop() ?? "";
  const changes = [];
  while (records.at(-1)?.startsWith(":")) {
    const [oldMode = "", mode = "", oldId = "", id = "", status = ""] = next().slice(1).split(" ");
    const oldPath = next();
    const path87 = status.startsWith("R") ? next() : oldPath;
    const sides = { before: { mode: oldMode, id: oldId }, after: { mode, id } };
    changes.push({ path: path87, oldPath, ...sides, additions: null, deletions: null });
  }
  for (const change of detailed ? changes : []) {
    const [added, deleted] = next().split("	");
    if (change.path !== change.oldPath) records.length -= 2;
    if (added !== "-") Object.assign(change, { additions: Number(added), deletions: Number(deleted) });
  }
  return changes;
}
function describeChange({ path: path87, oldPath, before, after, additions, deletions }) {
  if (path87 !== oldPath)
    return { path: shownPath(path87), status: "renamed", from: shownPath(oldPath), additions, deletions };
  const status = before.mode === ABSENT ? "added" : after.mode === ABSENT ? "deleted" : "modified";
  return { path: shownPath(path87), status, additions, deletions };
}
async function withEntries(store, tree, entries) {
  if (entries.length === 0) return tree;
  const records = entries.map(([path87, { mode, id }]) => `${mode} ${id}	${path87}`);
  return store.derive(tree, ["update-index", "--replace", "-z", "--index-info"], joinRecords(records));
}
var shownPath, rawPath, onDisk, splitRecords, joinRecords, GITLINK, ABSENT, DIFF;
var init_changes = __esm({
  "src/workspace/changes.ts"() {
    "use strict";
    shownPath = (raw) => Buffer.from(raw, "latin1").toString();
    rawPath = (shown) => Buffer.from(shown).toString("latin1");
    onDisk = (dir, raw) => Buffer.from(`${rawPath(dir)}/${raw}`, "latin1");
    splitRecords = (output) => output.toString("latin1").split("\0").slice(0, -1);
    joinRecords = (records) => Buffer.from(records.map((r) => `${r}\0`).join(""), "latin1");
    GITLINK = "160000";
    ABSENT = "000000";
    DIFF = ["diff-tree", "-r", "--no-ext-diff", "--no-textconv", "--ignore-submodules=none"];
  }
});

// src/workspace/lfs.ts
import { createHash as createHash5 } from "node:crypto";
import { createReadStream as createReadStream2, existsSync as existsSync14, lstatSync as lstatSync4 } from "node:fs";
import { chmod, copyFile as copyFile2, readFile as readFile3 } from "node:fs/promises";
import path32 from "node:path";
async function fillInLfs(tree) {
  const objects = path32.join(tree.store.source.commonDir, "lfs/objects");
  if (!existsSync14(objects)) return [];
  const filled = [];
  for (const raw of await tree.list("--", TRACKED)) {
    const file = onDisk(tree.dir, raw);
    const stats = lstatSync4(file);
    if (!stats.isFile() || stats.size > LARGEST_POINTER) continue;
    const oid = /^oid sha256:([0-9a-f]{64})\r?$/m.exec(await readFile3(file, "latin1"))?.[1];
    const content = oid && path32.join(objects, oid.slice(0, 2), oid.slice(2, 4), oid);
    if (!content || !existsSync14(content)) continue;
    await copyFile2(content, file);
    await chmod(file, stats.mode);
    filled.push(raw);
  }
  return filled;
}
async function pointerIdOf(file, objectFormat) {
  const content = createHash5("sha256");
  for await (const chunk of createReadStream2(file)) content.update(chunk);
  const oid = content.digest("hex");
  const pointer = `version https://git-lfs.github.com/spec/v1
oid sha256:${oid}
size ${lstatSync4(file).size}
`;
  return createHash5(objectFormat).update(`blob ${pointer.length}\0${pointer}`).digest("hex");
}
async function lfsPaths(tree, paths) {
  if (paths.length === 0) return [];
  const { stdout } = await tree.git(["check-attr", "-z", "--stdin", "filter"], { input: joinRecords(paths) });
  const records = splitRecords(stdout);
  return paths.filter((_, index) => records[index * 3 + 2] === "lfs");
}
async function merelyFilledIn(tree, paths) {
  const same = /* @__PURE__ */ new Set();
  if (paths.length === 0) return same;
  const ids = new Map((await tree.entries(TRACKED)).map(([, id, raw]) => [raw, id]));
  for (const raw of paths) {
    const file = onDisk(tree.dir, raw);
    if (!ids.has(raw) || !lstatSync4(file).isFile()) continue;
    if (ids.get(raw) === await pointerIdOf(file, tree.store.source.objectFormat)) same.add(raw);
  }
  return same;
}
var TRACKED, LARGEST_POINTER;
var init_lfs = __esm({
  "src/workspace/lfs.ts"() {
    "use strict";
    init_changes();
    TRACKED = ":(attr:filter=lfs)";
    LARGEST_POINTER = 1024;
  }
});

// src/workspace/checkout.ts
import {
  copyFileSync,
  existsSync as existsSync15,
  mkdirSync as mkdirSync12,
  readFileSync as readFileSync11,
  renameSync as renameSync2,
  rmSync as rmSync8,
  statSync as statSync4,
  utimesSync as utimesSync2,
  writeFileSync as writeFileSync8
} from "node:fs";
import { availableParallelism } from "node:os";
import path33 from "node:path";
function writeFiles(dir, files) {
  mkdirSync12(dir, { recursive: true });
  for (const [name, content] of Object.entries(files)) writeFileSync8(path33.join(dir, name), content);
}
async function plantRepository(tree, options, lfsFiles) {
  const dotGit = path33.join(tree.dir, ".git");
  const repository = options.repository ?? dotGit;
  const gitDir = options.repository ? worktreeGitDir(repository) : dotGit;
  const HEAD3 = `${options.commit}
`;
  const config3 = readFileSync11(path33.join(tree.store.dir, "config"), "utf8").replace("bare = true", "bare = false");
  rmSync8(dotGit, { recursive: true, force: true });
  mkdirSync12(path33.join(repository, "refs/heads"), { recursive: true });
  writeFiles(repository, {
    HEAD: HEAD3,
    config: `${config3}[user]
	name = worker
	email = worker@codex-verdict.invalid
`,
    "packed-refs": options.refs ? `${options.refs}
` : ""
  });
  writeFiles(path33.join(repository, "info"), { exclude: "" });
  mkdirSync12(path33.join(repository, "hooks"));
  await borrowObjects(repository, tree.store.dir);
  if (options.repository) {
    writeFiles(gitDir, { HEAD: HEAD3, commondir: "../..\n", gitdir: `${dotGit}
` });
    writeFileSync8(dotGit, `gitdir: ${gitDir}
`);
  }
  const index = path33.join(gitDir, "index");
  const { atime, mtime } = statSync4(tree.index);
  copyFileSync(tree.index, index);
  utimesSync2(index, atime, mtime);
  if (lfsFiles.length > 0) {
    const input = joinRecords(lfsFiles);
    await tree.git(["update-index", "--assume-unchanged", "-z", "--stdin"], { input, env: { GIT_INDEX_FILE: index } });
  }
}
async function discard(tree) {
  await removeTree(tree.dir);
  rmSync8(tree.index, { force: true });
}
async function writeTree(tree, { commit, pristine, inBackground, signal }) {
  const reused = existsSync15(tree.index) && existsSync15(tree.dir);
  if (!reused) rmSync8(tree.index, { force: true });
  mkdirSync12(tree.dir, { recursive: true });
  const workers = Math.min(MOST_WORKERS, Math.ceil(availableParallelism() * (inBackground ? 0.5 : 2)));
  const options = { config: { "checkout.workers": String(workers) }, signal };
  if (reused && pristine) {
    if (pristine !== commit) await tree.git(["read-tree", "-m", "-u", pristine, commit], options);
    return;
  }
  await tree.git(["read-tree", "--reset", "-u", commit], options);
  if (reused) await tree.git(["clean", "-ffdxq"], { signal });
}
function moveFiles(from, to) {
  mkdirSync12(path33.dirname(to.dir), { recursive: true });
  renameSync2(from.dir, to.dir);
  renameSync2(from.index, to.index);
}
async function checkOut(tree, options) {
  try {
    await writeTree(tree, options);
  } catch (error2) {
    if (options.signal?.aborted || !existsSync15(tree.index)) throw error2;
    await discard(tree);
    await writeTree(tree, options);
  }
  for (const { tree: inner, commit } of await tree.submodules()) {
    await discard(inner);
    mkdirSync12(inner.dir, { recursive: true });
    if (await inner.store.has(commit)) await checkOut(inner, { commit, signal: options.signal });
  }
  await plantRepository(tree, options, await fillInLfs(tree));
}
var MOST_WORKERS, worktreeGitDir;
var init_checkout = __esm({
  "src/workspace/checkout.ts"() {
    "use strict";
    init_remove();
    init_changes();
    init_lfs();
    init_store();
    MOST_WORKERS = 8;
    worktreeGitDir = (repository) => path33.join(repository, "worktrees/work");
  }
});

// src/worker/policy.ts
import path34 from "node:path";
function networkOf({ sandbox, network }, { local }) {
  if (sandbox === "danger-full-access") return "full";
  return sandbox === "read-only" || network === "local" && local !== "holds" ? "none" : network;
}
function othersTrees(context) {
  const { scratch, settings } = context;
  const numbers = Array.from({ length: settings.candidates ?? 1 }, (_, index) => index + 1);
  const workers = numbers.filter((worker) => worker !== context.worker).map((worker) => workerLayout({ ...context, worker }));
  return [
    ...workers.flatMap(({ dir, aside }) => [dir, aside]),
    ...numbers.map((number3) => path34.join(scratch, number3 > 1 ? `check-${number3}` : "check")),
    ...entriesOf(path34.dirname(scratch)).filter((dir) => dir !== scratch)
  ];
}
function gitAccess(repository) {
  const gitDir = worktreeGitDir(repository);
  return {
    writable: [repository, gitDir],
    readOnly: [
      ...["config", "hooks", "objects/info", "worktrees"].map((name) => path34.join(repository, name)),
      ...["commondir", "gitdir"].map((name) => path34.join(gitDir, name))
    ]
  };
}
function workerPolicy(context, { abilities, privateFiles: privateFiles2, temp }) {
  const { settings } = context;
  const { tree, cache, repository } = workerLayout(context);
  const network = networkOf(settings, abilities);
  const git = abilities.profiles ? gitAccess(repository) : { writable: [], readOnly: [] };
  const added = writableIn(settings.codexArgs).map((folder2) => path34.resolve(tree, settings.workingDirectory, folder2));
  const writable = [tree, cache, temp, ...git.writable, ...context.writable, ...added];
  return {
    mode: settings.sandbox,
    network,
    domains: domainsOf(settings),
    writable: settings.sandbox === "read-only" ? [] : writable,
    readOnly: git.readOnly,
    unreadable: [
      ...context.unreadable,
      ...privateFiles2,
      ...othersTrees(context),
      ...network === "full" ? hostSockets(writable) : []
    ],
    profiles: abilities.profiles
  };
}
var domainsOf;
var init_policy2 = __esm({
  "src/worker/policy.ts"() {
    "use strict";
    init_unreadable();
    init_codex_args();
    init_checkout();
    init_layout();
    domainsOf = ({ allowDomains }) => allowDomains.map((host) => host.toLowerCase().replace(/^([^:]+):\d+$/, "$1"));
  }
});

// src/worker/resume.ts
function waitBeforeResume(interruption, resumesInARow, leftMs) {
  const waitMs = (WAITS[interruption][resumesInARow] ?? Infinity) * 1e3;
  return waitMs + 1e3 < leftMs ? waitMs : null;
}
var WAITS, GO_ON;
var init_resume = __esm({
  "src/worker/resume.ts"() {
    "use strict";
    WAITS = {
      "rate-limit": [2, 5, 10, 20, 30, 60, 60, 60, 120, 120, 120, 300, 300],
      transient: [1, 5, 15, 30, 60],
      overflow: [0, 0]
    };
    GO_ON = "You were cut off by a fault of the model's service. Your changes are still in the worktree; commands that were running have ended. Go on from where you were, under the same terms.\n";
  }
});

// src/worker/codex-agent.ts
import { mkdirSync as mkdirSync13 } from "node:fs";
import path35 from "node:path";
import { setTimeout as sleep2 } from "node:timers/promises";
async function prepareCodexAgent(context, codex) {
  const { settings } = context;
  const home = codexHomeOf(context);
  const chosenByArgs = settings.codexArgs.some((word) => /^(--oss$|model_provider\s*=)/.test(word));
  if (!usesOwnProvider(settings) && !chosenByArgs && !await canReachModel(codex, home, context)) {
    const remedy = 'Set openai-api-key (OPENAI_API_KEY for the CLI), or run "codex login".';
    throw new Refusal("invalid-settings", `Codex has no key and no login. ${remedy}`);
  }
  for (const dir of [home, workerLayout(context).cache]) mkdirSync13(dir, { recursive: true });
  const sandboxed = isSandboxed(settings);
  const [abilities, files, mcpServers] = await Promise.all([
    sandboxed ? probeFor(context, context.job) : { profiles: true, local: "unavailable" },
    sandboxed ? privateFiles(context) : [],
    mcpServersOf(home, settings.codexArgs)
  ]);
  const agent = new CodexAgent(context, { codex, abilities, privateFiles: files, mcpServers });
  return (request) => agent.turn(request);
}
var GRACE_AFTER_TURN_MS, BUDGET_POLL_MS, LONGEST_FAULT, CodexAgent;
var init_codex_agent = __esm({
  "src/worker/codex-agent.ts"() {
    "use strict";
    init_config();
    init_events();
    init_home();
    init_install();
    init_proxy();
    init_proxy_variables();
    init_rollout();
    init_turn_state();
    init_sandbox2();
    init_unreadable();
    init_lines();
    init_log_file();
    init_supervise();
    init_reasons();
    init_agent();
    init_codex_home();
    init_environment2();
    init_idle();
    init_layout();
    init_narrator();
    init_policy2();
    init_resume();
    GRACE_AFTER_TURN_MS = 5e3;
    BUDGET_POLL_MS = 50;
    LONGEST_FAULT = 1e3;
    CodexAgent = class {
      constructor(context, installation) {
        this.context = context;
        this.installation = installation;
        this.home = codexHomeOf(context);
        this.layout = workerLayout(context);
      }
      context;
      installation;
      home;
      layout;
      /** Of the thread, once there is one. */
      rollout;
      get resumableThread() {
        return this.context.settings.codexArgs.includes("--ephemeral") ? void 0 : this.rollout?.thread;
      }
      async turn(request) {
        const { settings, job, signal } = this.context;
        const { codex } = this.installation;
        const efforts = !settings.effort && isFromNpm(codex) ? job.once(["efforts", codex], signal, () => defaultEfforts(codex, this.context)).catch(() => null) : null;
        const turn = await withShortTemp((temp, outer) => this.execUntilEnded(request, { temp, outer }));
        const model = this.rollout?.model ?? settings.model ?? null;
        const effort = this.rollout?.effort ?? settings.effort ?? (await efforts)?.get(model ?? "") ?? null;
        return { ...turn, codex: { version: this.rollout?.version ?? null, model, effort } };
      }
      async execUntilEnded(request, folders) {
        const { signal, progress: progress2 } = this.context;
        const deadline = Date.now() + request.timeoutMs;
        const whole = [request.brief, request.repair].filter(Boolean).join("\n");
        let input = this.resumableThread && request.repair || whole;
        for (let inARow = 0; ; inARow++) {
          const callsBefore = this.rollout?.toolCalls ?? 0;
          const turn = await this.exec({ ...request, ...folders, input, timeoutMs: deadline - Date.now() });
          if ((this.rollout?.toolCalls ?? 0) > callsBefore) inARow = 0;
          const interruption = turn.ending === "died" && turn.passing ? interruptionOf(turn.fault ?? "") : void 0;
          const waitMs = interruption ? waitBeforeResume(interruption, inARow, deadline - Date.now()) : null;
          if (waitMs === null) return turn;
          progress2.info(`Resuming in ${waitMs / 1e3}s, after: ${turn.fault?.slice(0, 300)}`);
          await sleep2(waitMs, void 0, { signal }).catch(() => {
          });
          if (signal.aborted) return { ...turn, ending: "cancelled", fault: null, passing: false };
          if (this.isBudgetSpent(request)) return { ...turn, ending: "over-budget", fault: null, passing: false };
          this.markResume();
          input = this.resumableThread ? GO_ON : `${whole}
${GO_ON}`;
        }
      }
      markResume() {
        const events = new LogFile(this.layout.events);
        events.write(Buffer.from(`${RESUMED}
`));
        events.close();
      }
      isBudgetSpent({ isBudgetSpent }) {
        const { maxTokens } = this.context.settings;
        const total = this.rollout?.usage?.totalTokens ?? 0;
        return maxTokens !== void 0 && (isBudgetSpent?.(total) ?? total >= maxTokens);
      }
      /** The key's proxy lives no longer than the Codex that it serves. */
      async exec(exec) {
        const { context, installation, layout } = this;
        const { settings } = context;
        const { openaiApiKey: key, responsesApiEndpoint: upstream } = settings;
        const idle = watchIdleness(settings.idleTimeout, [
          async () => (await this.rollout?.read())?.awaitsTool ? Date.now() : this.rollout?.writtenMs ?? 0,
          () => lastChangeIn(layout.tree)
        ]);
        const proxy = key ? await startProxy({ key, upstream, onData: idle.noteActivity }) : void 0;
        try {
          const sandbox = workerPolicy(context, { ...installation, temp: exec.temp });
          const options = {
            settings,
            sandbox,
            cwd: path35.join(layout.tree, settings.workingDirectory),
            endpoint: proxy?.endpoint ?? upstream,
            proxied: Boolean(proxy),
            freshHome: hasFreshHome(settings),
            mcpServers: installation.mcpServers,
            thread: this.resumableThread
          };
          const env = {
            ...exec.env,
            ...sandbox.network === "local" && correctProxyVariables(exec.outer, sandbox.domains ?? [], exec.env),
            ...proxy && { [PROXY_PASSWORD]: proxy.password },
            TMPDIR: exec.temp,
            CODEX_HOME: this.home
          };
          return await this.follow({ ...exec, env }, options, idle);
        } finally {
          idle.stop();
          proxy?.close();
        }
      }
      async follow(exec, options, idle) {
        const { context, layout } = this;
        const { redactor } = context;
        const state = new TurnState();
        const stop = new AbortController();
        const narrate = createNarrator(context.progress);
        let grace;
        const lines3 = splitLines((line) => {
          const event = parseEvent(line);
          if (!event) return;
          state.take(event);
          narrate(describeEvent(event, layout.tree));
          if (event.kind === "thread" && event.id !== this.rollout?.thread) {
            this.rollout = new Rollout(this.home, event.id, Date.now());
          }
          if (event.kind === "edit" || event.kind === "command-ended") exec.onActivity();
          if (state.ending) grace ??= setTimeout(() => stop.abort(), GRACE_AFTER_TURN_MS);
        }, LONGEST_EVENT);
        let overBudget = false;
        const watchBudget = async () => {
          await this.rollout?.read();
          overBudget = this.isBudgetSpent(exec) || overBudget;
          if (overBudget && !state.ending && state.finalMessage === null) stop.abort();
        };
        const budget = context.settings.maxTokens ? setInterval(watchBudget, BUDGET_POLL_MS) : void 0;
        const [events, errors] = [new LogFile(layout.events), new LogFile(layout.log)];
        const streams = { stdout: redactor.chunks(), stderr: redactor.chunks() };
        const exit = await supervise({
          argv: [this.installation.codex, ...execArgs(options)],
          cwd: options.cwd,
          env: exec.env,
          mark: context.mark,
          input: exec.input,
          timeoutMs: exec.timeoutMs,
          signal: AbortSignal.any([context.signal, stop.signal, idle.signal]),
          onOutput(chunk, stream) {
            idle.noteActivity();
            const clean2 = streams[stream].push(chunk);
            (stream === "stdout" ? events : errors).write(clean2);
            if (stream === "stdout") lines3.push(clean2);
          }
        });
        lines3.push(streams.stdout.flush());
        lines3.end();
        errors.write(streams.stderr.flush());
        clearTimeout(grace);
        clearInterval(budget);
        for (const log of [events, errors]) log.close();
        await this.rollout?.read();
        this.isBudgetSpent(exec);
        const launchFailed = !state.thread && !exit.stoppedBy;
        const stoppedForBudget = overBudget && exit.stoppedBy === "abort" && !context.signal.aborted;
        const stopped = endingOfExit(exit, idle.signal.aborted);
        const ending = state.ending ?? { ...stopped, ending: stoppedForBudget ? "over-budget" : stopped.ending };
        const complaint = launchFailed ? errors.tail(LONGEST_FAULT).replace(/^WARNING.*\n?/gm, "") : "";
        return {
          ...ending,
          fault: complaint.trim() || ending.fault,
          exitCode: exit.code,
          launchFailed,
          usage: state.usage ?? this.rollout?.usage ?? null,
          finalMessage: state.finalMessage,
          reportText: state.finalMessage ?? (ending.ending === "completed" ? "" : null),
          usedTools: state.usedTools || Boolean(this.rollout?.toolCalls)
        };
      }
    };
  }
});

// src/run/codex-for-run.ts
import path36 from "node:path";
function codexFor2(run2, job) {
  const version3 = run2.settings.codexVersion;
  return job.once(["codex", version3], run2.signal, () => findCodex(version3, run2));
}
async function probeFor2(run2, job) {
  const codex = await codexFor2(run2, job);
  return job.once(["probe", codex], run2.signal, () => probeSandbox(codex, path36.join(run2.scratch, "probe"), run2));
}
async function warmHomeFor(run2, job) {
  if (!hasFreshHome(run2.settings)) return;
  const [codex, home] = [
    await codexFor2(run2, job),
    workerLayout({ scratch: run2.scratch, out: run2.out, worker: 1 }).codexHome
  ];
  await job.once(["home", home], run2.signal, () => warmUp(codex, home, run2));
}
async function requireSandbox(run2, job) {
  const { state, message } = await probeFor2(run2, job);
  if (state === "dead") throw new Refusal("sandbox-dead", message);
  if (state === "inconclusive") {
    run2.progress.warn(message);
    run2.update({ notes: [...run2.facts.notes, { code: "sandbox-inconclusive", message }] });
  }
}
var init_codex_for_run = __esm({
  "src/run/codex-for-run.ts"() {
    "use strict";
    init_install();
    init_sandbox();
    init_warm_up();
    init_reasons();
    init_codex_agent();
    init_layout();
  }
});

// src/worker/testimony.ts
function readTestimony(given2, root, { sandbox }) {
  const report = parseReport(given2.reportText ?? "");
  const fileClaims = parseFileClaims(given2.reportFile ?? "");
  const prose = !report && given2.reportText !== null && sandbox !== "read-only";
  return {
    report: report && { ...report, files: report.files.map((file) => file.replaceAll(`${root}/`, "")) },
    unreadable: (prose || given2.reportFile !== null) && !report && !fileClaims,
    fileClaims: fileClaims ?? []
  };
}
var init_testimony = __esm({
  "src/worker/testimony.ts"() {
    "use strict";
    init_report();
  }
});

// src/workspace/tree.ts
import { existsSync as existsSync16 } from "node:fs";
import path37 from "node:path";
var LISTING_TIMEOUT_MS, Tree;
var init_tree = __esm({
  "src/workspace/tree.ts"() {
    "use strict";
    init_changes();
    LISTING_TIMEOUT_MS = 12e4;
    Tree = class _Tree {
      constructor(store, dir, name) {
        this.store = store;
        this.dir = dir;
        this.name = name;
        this.index = path37.join(store.dir, `${name}.index`);
      }
      store;
      dir;
      name;
      index;
      git(args, options = {}) {
        const env = { GIT_WORK_TREE: this.dir, GIT_INDEX_FILE: this.index, ...options.env };
        return this.store.git(args, { cwd: this.dir, ...options, env });
      }
      /** `git ls-files`, which unlike `status` and `add` never starts git inside a nested repository. */
      async list(...args) {
        const { stdout } = await this.git(["ls-files", "-z", ...args], { signal: AbortSignal.timeout(LISTING_TIMEOUT_MS) });
        return [...new Set(splitRecords(stdout))];
      }
      /** Paths that differ from the index, less the new ones that are ignored. A nested repository ends in a slash. */
      pending() {
        return this.list("--modified", "--others", "--exclude-standard");
      }
      /** The index's entries as `[mode, id, path]`. */
      async entries(...pathspecs) {
        return (await this.list("--stage", "--", ...pathspecs)).map((record2) => {
          const [mode = "", id = ""] = record2.split(" ", 2);
          return [mode, id, record2.slice(record2.indexOf("	") + 1)];
        });
      }
      async submodules() {
        if (!existsSync16(path37.join(this.dir, ".gitmodules"))) return [];
        const submodules = [];
        for (const [mode, commit, raw] of await this.entries()) {
          if (mode !== GITLINK) continue;
          const folder2 = shownPath(raw);
          const store = await this.store.ofSubmodule(folder2);
          submodules.push({ path: raw, commit, tree: new _Tree(store, path37.join(this.dir, folder2), this.name) });
        }
        return submodules;
      }
    };
  }
});

// src/workspace/capture/caller-checkout.ts
import { lstatSync as lstatSync5 } from "node:fs";
import path38 from "node:path";
async function listInCheckout(store, ...args) {
  const { root, gitDir } = store.source;
  const env = { GIT_INDEX_FILE: path38.join(gitDir, "index") };
  const { stdout } = await new Tree(store, root, "caller").git(["ls-files", "-z", ...args], { env, allowExit: [128] });
  return splitRecords(stdout);
}
async function uncommittedFiles(store) {
  const pending = await listInCheckout(store, "--modified", "--others", "--exclude-standard");
  const stamp = (raw) => {
    try {
      return String(lstatSync5(onDisk(store.source.root, raw)).ctimeMs);
    } catch {
      return "absent";
    }
  };
  return new Map(pending.map((raw) => [shownPath(raw), stamp(raw)]));
}
async function outsideSparseCheckout(store) {
  const tagged = await listInCheckout(store, "-t");
  return new Set(tagged.filter((record2) => record2.startsWith("S ")).map((record2) => record2.slice(2)));
}
var forceAdded;
var init_caller_checkout = __esm({
  "src/workspace/capture/caller-checkout.ts"() {
    "use strict";
    init_changes();
    init_tree();
    forceAdded = (store) => listInCheckout(store, "--cached", "--ignored", "--exclude-standard");
  }
});

// src/workspace/capture/markers.ts
function createMarkerFinder() {
  const gained = { todo: /* @__PURE__ */ new Map(), skip: /* @__PURE__ */ new Map() };
  let file = "";
  let inHunk = false;
  return {
    line(text5) {
      if (text5.startsWith("diff --git ")) inHunk = false;
      else if (text5.startsWith("@@")) inHunk = true;
      else if (!inHunk) file = /^\+\+\+ "?b\/(.*?)"?\t?$/.exec(text5)?.[1] ?? "";
      else if (text5[0] === "+" || text5[0] === "-") {
        const content = text5.slice(1);
        const counts = SKIP.test(content) ? gained.skip : TODO.test(content) ? gained.todo : void 0;
        counts?.set(file, (counts.get(file) ?? 0) + (text5[0] === "+" ? 1 : -1));
      }
    },
    found: () => ["skip", "todo"].flatMap(
      (kind) => [...gained[kind]].filter(([, count4]) => count4 > 0).map(([path87]) => ({ path: path87, kind }))
    )
  };
}
var TODO, SKIP;
var init_markers = __esm({
  "src/workspace/capture/markers.ts"() {
    "use strict";
    TODO = /(\/\/|\/\*|#|<!--|--|^\s*\*)\s*(TODO|FIXME|XXX)\b|^\s*(TODO|FIXME)\b/;
    SKIP = /^\s*((test|it|describe|suite)(\.\w+)?\.(skip|only|todo)\b|x(it|test|describe)\(|(t|this|self|pytest)\.(skip|Skip)\w*\(|@(pytest\.mark\.(skip|xfail)|unittest\.skip|Disabled|Ignore)|#\[ignore)|^\s*(test|it)\(.*\{\s*(skip|todo):/;
  }
});

// src/workspace/patch-file.ts
import { createHash as createHash6 } from "node:crypto";
import { createReadStream as createReadStream3, createWriteStream } from "node:fs";
import { mkdir as mkdir3, rename as rename2, rm as rm2 } from "node:fs/promises";
import path39 from "node:path";
import { pipeline as pipeline2 } from "node:stream/promises";
function describePatch(changes, tree, sha256) {
  const sum2 = (side) => changes.reduce((total, change) => total + (change[side] ?? 0), 0);
  return { sha256, tree, additions: sum2("additions"), deletions: sum2("deletions"), files: changes.map(describeChange) };
}
async function diffInto(file, store, from, to) {
  const args = [...DIFF, "-p", "-M", "--binary", "--full-index", `--output=${file}`, from, to];
  await store.git(args, { config: { "core.quotePath": "false" } });
}
async function needlesIn(file, needles) {
  const found = /* @__PURE__ */ new Set();
  const overlap = Math.max(0, ...needles.map((needle) => Buffer.byteLength(needle)));
  let carried = Buffer.alloc(0);
  for await (const chunk of needles.length ? createReadStream3(file) : []) {
    const window = Buffer.concat([carried, chunk]);
    for (const needle of needles) if (window.includes(needle)) found.add(needle);
    carried = window.subarray(-overlap);
  }
  return [...found];
}
async function heldBy(store, tree, needles) {
  const held = [];
  for (const needle of needles) {
    const args = ["grep", "--quiet", "--fixed-strings", "-f", "-", tree];
    if ((await store.git(args, { input: needle, allowExit: [1] })).exitCode === 0) held.push(needle);
  }
  return held;
}
async function secretsInBinaries(store, binaries, needles) {
  if (binaries.length === 0 || needles.length === 0) return [];
  const empty = await store.emptyTree();
  const only = await withEntries(
    store,
    empty,
    binaries.map(({ path: path87, after }) => [path87, after])
  );
  return heldBy(store, only, needles);
}
async function redactBinaries(store, tree, binaries, redactor) {
  const entries = [];
  for (const { path: path87, after } of binaries) {
    const content = redactor.bytes((await store.git(["cat-file", "blob", after.id])).stdout);
    entries.push([path87, { mode: after.mode, id: await store.writeBlob(content) }]);
  }
  return withEntries(store, tree, entries);
}
async function copyRedacted(from, to, redactor) {
  const [hash, chunks, markers] = [createHash6("sha256"), redactor.chunks(), createMarkerFinder()];
  const lines3 = splitLines(markers.line, 1e3);
  const seen = (chunk) => {
    hash.update(chunk);
    lines3.push(chunk);
    return chunk;
  };
  await mkdir3(path39.dirname(to), { recursive: true });
  const draft = `${to}.part`;
  try {
    await pipeline2(async function* () {
      for await (const chunk of createReadStream3(from)) yield seen(chunks.push(chunk));
      yield seen(chunks.flush());
    }, createWriteStream(draft));
    await rename2(draft, to);
  } finally {
    await rm2(draft, { force: true });
  }
  return { sha256: hash.digest("hex"), markers: markers.found() };
}
async function storePatch(store, { base, tree, file, redactor }) {
  const raw = path39.join(store.dir, "captured.patch");
  const [changes] = await Promise.all([changesBetween(store, base, tree), diffInto(raw, store, base, tree)]);
  const binaries = changes.filter(({ additions, after }) => additions === null && after.mode.startsWith("100"));
  const inBinaries = await secretsInBinaries(store, binaries, redactor.needles);
  const seen = [.../* @__PURE__ */ new Set([...await needlesIn(raw, redactor.needles), ...inBinaries])];
  const inBase = await heldBy(store, base, seen);
  const leaked = new Redactor(seen.filter((needle) => !inBase.includes(needle)));
  const holdsSecret = leaked.needles.length > 0;
  if (holdsSecret && inBinaries.length)
    await diffInto(raw, store, base, await redactBinaries(store, tree, binaries, leaked));
  const { sha256, markers } = await copyRedacted(raw, file, leaked);
  await rm2(raw);
  const storedTree = holdsSecret ? await store.applyPatch(base, file).catch(() => tree) : tree;
  return { patch: describePatch(changes, storedTree, sha256), holdsSecret, markers };
}
var init_patch_file = __esm({
  "src/workspace/patch-file.ts"() {
    "use strict";
    init_lines();
    init_redactor();
    init_markers();
    init_changes();
  }
});

// src/workspace/capture/snapshot.ts
import { accessSync as accessSync2, constants as constants2, existsSync as existsSync17, lstatSync as lstatSync6, mkdirSync as mkdirSync14, rmSync as rmSync9, writeFileSync as writeFileSync9 } from "node:fs";
import path40 from "node:path";
function statter(dir) {
  const folders = /* @__PURE__ */ new Map([[".", true]]);
  const stat4 = (raw) => {
    const parent = path40.dirname(raw);
    if (!folders.has(parent)) folders.set(parent, stat4(parent)?.isDirectory() ?? false);
    return folders.get(parent) ? lstatSync6(onDisk(dir, raw), { throwIfNoEntry: false }) : void 0;
  };
  return stat4;
}
function isReadable(file) {
  try {
    accessSync2(file, constants2.R_OK);
    return true;
  } catch {
    return false;
  }
}
async function listThroughNested(tree, snapshot, options) {
  for (const opened = /* @__PURE__ */ new Set(); ; ) {
    const pending = await tree.pending();
    const nested = pending.filter((raw) => raw.endsWith("/") && !opened.has(raw));
    if (nested.length === 0) return pending.filter((raw) => !raw.endsWith("/"));
    const blob = await tree.store.writeBlob("");
    for (const raw of nested) {
      opened.add(raw);
      if (options.leaveOut(raw.slice(0, -1), void 0)) snapshot.leftOut.push(raw);
      else {
        snapshot.troubles.push({
          path: raw,
          why: "is a git repository: its files are in the patch, its history is not"
        });
        const input = joinRecords([`100644 ${blob}	${raw}${PLACEHOLDER}`]);
        await tree.git(["update-index", "--replace", "-z", "--index-info"], { input });
      }
    }
  }
}
async function add(tree, paths) {
  const run2 = async () => {
    const args = ["update-index", "--add", "--remove", "--replace", "-z", "--stdin"];
    return (await tree.git(args, { input: joinRecords(paths) })).stderr;
  };
  try {
    return await run2();
  } catch (error2) {
    if (!(error2 instanceof GitError && /encod|BOM/.test(error2.stderr))) throw error2;
    const overrides2 = path40.join(tree.store.dir, "info/attributes");
    mkdirSync14(path40.dirname(overrides2), { recursive: true });
    writeFileSync9(overrides2, "* !working-tree-encoding\n");
    return run2();
  }
}
async function takeSnapshot(tree, options) {
  rmSync9(`${tree.index}.lock`, { force: true });
  const snapshot = { tree: "", leftOut: [], troubles: [], oversize: [] };
  const stat4 = statter(tree.dir);
  const pending = /* @__PURE__ */ new Set([...await listThroughNested(tree, snapshot, options), ...options.forced ?? []]);
  const removed = [];
  const present = /* @__PURE__ */ new Map();
  for (const raw of pending) {
    const stats = stat4(raw);
    const isRepository = stats?.isDirectory() && existsSync17(onDisk(tree.dir, `${raw}/.git`));
    if (!raw.endsWith(PLACEHOLDER) && options.leaveOut(raw, stats)) snapshot.leftOut.push(raw);
    else if (!stats || stats.isDirectory() && !isRepository) removed.push(raw);
    else if (stats.isSymbolicLink() || isRepository) present.set(raw, 0);
    else if (stats.isFile() && isReadable(onDisk(tree.dir, raw))) present.set(raw, stats.size);
    else snapshot.troubles.push({ path: raw, why: "is not a readable file" });
  }
  const inLfs = await lfsPaths(tree, [...present.keys()]);
  const unchanged = await merelyFilledIn(tree, inLfs);
  for (const raw of inLfs) {
    if (unchanged.has(raw)) present.delete(raw);
    else snapshot.troubles.push({ path: raw, why: "belongs in Git LFS, and is in the patch as an ordinary file" });
  }
  let room = options.largestBytes ?? Number.POSITIVE_INFINITY;
  for (const [raw, size] of [...present].sort((a, b) => a[1] - b[1])) {
    room -= size;
    if (room < 0 && present.delete(raw)) snapshot.oversize.push(raw);
  }
  if (removed.length)
    await tree.git(["update-index", "--force-remove", "-z", "--stdin"], { input: joinRecords(removed) });
  const complaints = present.size ? await add(tree, [...present.keys()]) : "";
  for (const raw of complaints ? present.keys() : []) {
    if (complaints.includes(`Ignoring path ${shownPath(raw)}
`)) {
      snapshot.troubles.push({ path: raw, why: "has a name that git refuses" });
    }
  }
  return { ...snapshot, tree: (await tree.git(["write-tree"])).stdout.toString().trim() };
}
var LARGEST_PATCH_BYTES, PLACEHOLDER;
var init_snapshot = __esm({
  "src/workspace/capture/snapshot.ts"() {
    "use strict";
    init_git();
    init_changes();
    init_lfs();
    LARGEST_PATCH_BYTES = 200 * 2 ** 20;
    PLACEHOLDER = ".codex-verdict-placeholder";
  }
});

// src/workspace/capture/starting-point.ts
import { existsSync as existsSync18, lstatSync as lstatSync7, statSync as statSync5, writeFileSync as writeFileSync10 } from "node:fs";
import path41 from "node:path";
async function ignoredMatches(tree, globs3) {
  if (globs3.length === 0) return {};
  const folders = globs3.map((glob) => `:(literal)${fixedPartOf(glob) || "."}`);
  const matches = matchGlobs(globs3);
  const found = (await tree.list("--others", "--ignored", "--exclude-standard", "--", ...folders)).filter(
    (raw) => !raw.endsWith("/") && !INSTALLED.test(raw) && matches(shownPath(raw))
  );
  return Object.fromEntries(found.map((raw) => [raw, lstatSync7(onDisk(tree.dir, raw)).ctimeMs]));
}
async function submoduleTrees(tree, prefix) {
  const trees = {};
  for (const { path: raw, tree: inner } of await tree.submodules()) {
    trees[prefix + raw] = (await takeSnapshot(inner, EVERYTHING)).tree;
    Object.assign(trees, await submoduleTrees(inner, `${prefix}${raw}/`));
  }
  return trees;
}
async function recordStartingPoint(tree, base, options) {
  if (!options.setupRan && !existsSync18(path41.join(tree.dir, ".gitattributes"))) {
    return untouched(await tree.store.treeOf(base));
  }
  const excluded = matchGlobs(options.excludePaths);
  const snapshot = await takeSnapshot(tree, { leaveOut: (raw) => excluded(shownPath(raw)) });
  const stamp = `${tree.index}.started`;
  writeFileSync10(stamp, "");
  return {
    tree: snapshot.tree,
    timeMs: statSync5(stamp).ctimeMs,
    ignored: await tree.list("--others", "--ignored", "--exclude-standard", "--directory"),
    expected: await ignoredMatches(tree, options.expectFiles),
    submodules: await submoduleTrees(tree, "")
  };
}
var untouched, EVERYTHING, INSTALLED;
var init_starting_point = __esm({
  "src/workspace/capture/starting-point.ts"() {
    "use strict";
    init_globs();
    init_changes();
    init_snapshot();
    untouched = (tree) => ({
      tree,
      timeMs: 0,
      ignored: [],
      expected: {},
      submodules: {}
    });
    EVERYTHING = { leaveOut: () => false };
    INSTALLED = /(^|\/)(node_modules|context-packages)\//;
  }
});

// src/workspace/capture/outside-patch.ts
import { existsSync as existsSync19, lstatSync as lstatSync8 } from "node:fs";
import { copyFile as copyFile3, link as link2, mkdir as mkdir4, readFile as readFile4, rm as rm3, writeFile } from "node:fs/promises";
import path42 from "node:path";
async function saveIgnoredExpected(tree, { expectFiles, expectText }, { out: out2, redactor, start }) {
  const result = {
    ignoredExpected: [],
    saved: [],
    incomplete: []
  };
  let room = LARGEST_SAVED_BYTES;
  for (const [raw, changedAt] of Object.entries(await ignoredMatches(tree, expectFiles))) {
    const stats = lstatSync8(onDisk(tree.dir, raw));
    if (start.expected[raw] === changedAt || !stats.isFile() || stats.size === 0) continue;
    if (stats.size > room) {
      result.incomplete.push(`${shownPath(raw)} is ignored by git and too large to save`);
      continue;
    }
    room -= stats.size;
    const content = await readFile4(onDisk(tree.dir, raw));
    const name = path42.join(SAVED, redactor.text(shownPath(raw)));
    await mkdir4(path42.dirname(path42.join(out2, name)), { recursive: true });
    await writeFile(path42.join(out2, name), redactor.bytes(content));
    result.saved.push(name);
    result.ignoredExpected.push({ path: shownPath(raw), holdsText: holdsText(content, expectText) });
  }
  return result;
}
async function keepOversize(tree, paths, { keptDir }) {
  for (const raw of paths) {
    const [from, to] = [onDisk(tree.dir, raw), onDisk(keptDir, raw)];
    await mkdir4(onDisk(keptDir, path42.dirname(raw)), { recursive: true });
    await rm3(to, { force: true });
    await link2(from, to).catch(() => copyFile3(from, to));
  }
  return paths.map((raw) => `${shownPath(raw)} is over the patch limit of 200 MiB and is kept in ${keptDir}`);
}
async function saveSubmoduleWork(tree, base, keeping, prefix = "") {
  const work3 = { saved: [], incomplete: [], dangling: [] };
  for (const { path: raw, commit, tree: inner } of await tree.submodules()) {
    if (!existsSync19(inner.dir)) continue;
    const name = shownPath(prefix + raw);
    const pinned = await tree.store.text(["rev-parse", "-q", "--verify", `${base}:${shownPath(raw)}`], {
      allowExit: [1]
    });
    const known = await inner.store.has(commit);
    if (!known && commit !== pinned) work3.dangling.push(raw);
    const populated = existsSync19(path42.join(inner.dir, ".git"));
    const at = known ? commit : pinned;
    const usable = populated && at !== "" && await inner.store.has(at);
    const committed = usable ? await inner.store.treeOf(at) : await inner.store.emptyTree();
    const before = at === pinned && keeping.start.submodules[prefix + raw] || committed;
    if (!existsSync19(inner.index)) await inner.git(["read-tree", before]);
    const after = (await takeSnapshot(inner, EVERYTHING)).tree;
    if (after !== before) {
      const saved = path42.join(SAVED, `${name}.patch`);
      const file = path42.join(keeping.out, saved);
      await storePatch(inner.store, { base: before, tree: after, file, redactor: keeping.redactor });
      work3.saved.push(saved);
      work3.incomplete.push(`changes inside the submodule ${name} are in ${saved}`);
    } else if (work3.dangling.includes(raw)) work3.incomplete.push(`the submodule ${name} has commits of its own`);
    const nested = await saveSubmoduleWork(inner, committed, keeping, `${prefix}${raw}/`);
    work3.saved.push(...nested.saved);
    work3.incomplete.push(...nested.incomplete);
  }
  return work3;
}
var SAVED, LARGEST_SAVED_BYTES, holdsText;
var init_outside_patch = __esm({
  "src/workspace/capture/outside-patch.ts"() {
    "use strict";
    init_changes();
    init_patch_file();
    init_snapshot();
    init_starting_point();
    SAVED = "saved";
    LARGEST_SAVED_BYTES = 100 * 2 ** 20;
    holdsText = (content, pattern) => pattern === void 0 || new RegExp(pattern, "m").test(new TextDecoder().decode(content));
  }
});

// src/workspace/capture/without-setup.ts
import { rm as rm4, writeFile as writeFile2 } from "node:fs/promises";
import path43 from "node:path";
async function carryOver(store, inBase, { before, after }) {
  if (![inBase, before, after].every(isFile)) return after;
  const files = ["base", "start", "end"].map((name) => path43.join(store.dir, `merge-${name}`));
  try {
    for (const [index, { id }] of [inBase, before, after].entries()) {
      await writeFile2(files[index] ?? "", (await store.git(["cat-file", "blob", id])).stdout);
    }
    const merged = await store.git(["merge-file", "--stdout", ...files], { allowExit: MERGE_FAILURES });
    const mode = before.mode === after.mode ? inBase.mode : after.mode;
    return merged.exitCode === 0 ? { mode, id: await store.writeBlob(merged.stdout) } : after;
  } finally {
    await Promise.all(files.map((file) => rm4(file, { force: true })));
  }
}
async function withoutSetup(store, base, start, end) {
  if (start === base) return end;
  const bySetup = new Map((await changesBetween(store, base, start, false)).map((change) => [change.path, change]));
  const entries = [];
  for (const change of await changesBetween(store, start, end, false)) {
    const inBase = bySetup.get(change.path)?.before;
    entries.push([
      change.path,
      inBase && inBase.mode !== ABSENT ? await carryOver(store, inBase, change) : change.after
    ]);
  }
  return withEntries(store, base, entries);
}
var isFile, MERGE_FAILURES;
var init_without_setup = __esm({
  "src/workspace/capture/without-setup.ts"() {
    "use strict";
    init_changes();
    isFile = ({ mode }) => mode.startsWith("100");
    MERGE_FAILURES = [...Array.from({ length: 127 }, (_, index) => index + 1), 255];
  }
});

// src/workspace/capture/worker-commits.ts
import { existsSync as existsSync20, readdirSync as readdirSync7 } from "node:fs";
import path44 from "node:path";
async function treeWithNewFiles(store, commit) {
  const tree = await store.treeOf(commit);
  if (!await store.has(`${commit}^3`)) return tree;
  const newFiles = await changesBetween(store, await store.emptyTree(), `${commit}^3`, false);
  return withEntries(
    store,
    tree,
    newFiles.map(({ path: path87, after }) => [path87, after])
  );
}
async function findWorkerCommits(store, repository, base) {
  const objects = path44.join(repository, "objects");
  const gitDir = worktreeGitDir(repository);
  const wroteObjects = existsSync20(objects) && readdirSync7(objects).some((name) => name !== "info");
  if (!wroteObjects || !existsSync20(path44.join(gitDir, "HEAD"))) return NONE;
  const ask = async (args) => (await runGit(args, { cwd: store.dir, env: { GIT_DIR: gitDir }, allowExit: [1, 128, 129] })).stdout.toString().trim();
  const latest = (revisions, known) => ask(["rev-list", "-1", "--topo-order", ...revisions, "--not", base, "--remotes", ...known, "--"]);
  const head = await latest(["HEAD"], []);
  const stray = await latest(["--branches", "--glob=refs/stas[h]"], head ? [head] : []);
  if (!head && !stray) return NONE;
  const env = { GIT_ALTERNATE_OBJECT_DIRECTORIES: objects };
  const input = [stray, head, `^${base}`].filter(Boolean).join("\n");
  await store.git(["pack-objects", "--revs", "--quiet", "objects/pack/pack"], { env, input: `${input}
` });
  const changes = head ? await changesBetween(store, base, head, false) : [];
  return {
    added: changes.filter(({ before, after }) => before.mode === ABSENT && after.mode !== GITLINK).map((c) => c.path),
    headTree: head ? await store.treeOf(head) : null,
    strayTree: stray ? await treeWithNewFiles(store, stray) : null
  };
}
var NONE;
var init_worker_commits = __esm({
  "src/workspace/capture/worker-commits.ts"() {
    "use strict";
    init_git();
    init_changes();
    init_checkout();
    NONE = { added: [], headTree: null, strayTree: null };
  }
});

// src/workspace/capture/capture.ts
import { existsSync as existsSync21 } from "node:fs";
import path45 from "node:path";
function madeBySetup({ ignored, timeMs }) {
  return (raw, stats) => stats !== void 0 && stats.ctimeMs <= timeMs && ignored.some((entry) => entry.endsWith("/") ? raw.startsWith(entry) : raw === entry);
}
async function reverting({ tree: { store }, base }, changed, chosen) {
  const changes = (await changesBetween(store, base, changed, false)).filter((change) => chosen(change.path));
  return withEntries(
    store,
    changed,
    changes.map((change) => [change.path, change.before])
  );
}
async function captureWork(request) {
  const { tree, base, start, settings, repository } = request;
  const { store } = tree;
  const [baseTree, reportIsTracked, commits] = await Promise.all([
    store.treeOf(base),
    existsSync21(path45.join(tree.dir, REPORT_FILE)) && store.has(`${base}:${REPORT_FILE}`),
    repository ? findWorkerCommits(store, repository, base) : null
  ]);
  const matchesExcluded = matchGlobs(settings.excludePaths);
  const excluded = (raw) => matchesExcluded(shownPath(raw)) || raw === REPORT_FILE && !reportIsTracked;
  const bySetup = madeBySetup(start);
  const capture = { ...NOTHING_CAPTURED };
  let result = baseTree;
  if (existsSync21(tree.dir)) {
    const snapshot = await takeSnapshot(tree, {
      leaveOut: (raw, stats) => excluded(raw) || bySetup(raw, stats) || Boolean(request.unrelated?.(raw, stats)),
      forced: commits?.added ?? request.forced,
      largestBytes: LARGEST_PATCH_BYTES
    });
    const submodules = await saveSubmoduleWork(tree, base, request);
    const ignored = await saveIgnoredExpected(tree, settings, request);
    result = await withoutSetup(store, baseTree, start.tree, snapshot.tree);
    if (submodules.dangling.length)
      result = await reverting(request, result, (raw) => submodules.dangling.includes(raw));
    capture.excluded = snapshot.leftOut.filter(excluded).slice(0, MOST_EXCLUDED_LISTED).map(shownPath);
    capture.saved = [...submodules.saved, ...ignored.saved];
    capture.ignoredExpected = ignored.ignoredExpected;
    capture.incomplete = [
      ...snapshot.troubles.map(({ path: path87, why }) => `${shownPath(path87)} ${why}`),
      ...await keepOversize(tree, snapshot.oversize, request),
      ...submodules.incomplete,
      ...ignored.incomplete
    ];
  } else if (commits?.headTree || commits?.strayTree) {
    capture.incomplete = ["the worktree was deleted, so only what the worker had committed is there"];
    result = await reverting(request, commits.headTree ?? baseTree, excluded);
  } else {
    throw new Error("The worktree was deleted before its changes could be captured.");
  }
  const stray = commits?.strayTree && await reverting(request, commits.strayTree, excluded);
  if (stray && result === baseTree) result = stray;
  else if (stray && stray !== result && stray !== baseTree) {
    await storePatch(store, {
      base,
      tree: stray,
      file: path45.join(request.out, STRAY_PATCH),
      redactor: request.redactor
    });
    capture.saved = [...capture.saved, STRAY_PATCH];
    capture.incomplete = [...capture.incomplete, `work left in a stash or on another branch is in ${STRAY_PATCH}`];
  }
  if (result !== baseTree) {
    const { patchFile: file, redactor } = request;
    Object.assign(capture, await storePatch(store, { base, tree: result, file, redactor }));
  }
  return { capture, reportFile: reportIsTracked ? null : await readSmallFile(path45.join(tree.dir, REPORT_FILE)) };
}
var REPORT_FILE, STRAY_PATCH, MOST_EXCLUDED_LISTED;
var init_capture2 = __esm({
  "src/workspace/capture/capture.ts"() {
    "use strict";
    init_globs();
    init_files();
    init_capture();
    init_changes();
    init_patch_file();
    init_outside_patch();
    init_snapshot();
    init_without_setup();
    init_worker_commits();
    REPORT_FILE = "worker-report.json";
    STRAY_PATCH = "saved/left-behind.patch";
    MOST_EXCLUDED_LISTED = 1e3;
  }
});

// src/run/judge-stage.ts
import path46 from "node:path";
async function forkPoint(store, base) {
  const head = await findCommit(store.source, "HEAD");
  const sha = head && await store.text(["merge-base", base.sha, head.sha], { allowExit: [1] });
  return { ...base, sha: sha || base.sha };
}
async function captureCheckout(run2, context) {
  const { store, base, settings, out: out2, redactor } = context;
  const { root } = store.source;
  context.progress.step("capture", root);
  const tree = new Tree(store, root, "checkout");
  await tree.git(["read-tree", (await findCommit(store.source, "HEAD"))?.sha ?? base]);
  const sparse = await outsideSparseCheckout(store);
  const ours = [run2.registry.dir, ...Object.values(FILES).map((name) => path46.join(out2, name))].filter(
    (own3) => isInside(root, own3)
  );
  const { capture, reportFile } = await captureWork({
    ...{ tree, base, settings, out: out2, redactor },
    start: untouched(await store.treeOf(base)),
    forced: await forceAdded(store),
    patchFile: path46.join(out2, FILES.patch),
    keptDir: run2.registry.path("kept", run2.record.id),
    unrelated: (raw, stats) => !stats && sparse.has(raw) || ours.some((own3) => isInside(own3, path46.join(root, shownPath(raw))))
  });
  run2.update({ capture, testimony: readTestimony(redactor.data({ reportText: null, reportFile }), root, settings) });
}
var init_judge_stage = __esm({
  "src/run/judge-stage.ts"() {
    "use strict";
    init_files();
    init_testimony();
    init_caller_checkout();
    init_capture2();
    init_starting_point();
    init_changes();
    init_source();
    init_tree();
    init_run_folder();
  }
});

// src/run/open-context.ts
import { mkdirSync as mkdirSync15, realpathSync as realpathSync6 } from "node:fs";
import path47 from "node:path";
function writableFolders({ settings, out: out2, scratch, around }, root) {
  return settings.writablePaths.map((given2) => {
    const folder2 = path47.resolve(root, given2.replace(/^~(?=\/|$)/, around.env.HOME ?? "~"));
    if ([out2, scratch].some((guarded) => isInside(folder2, guarded) || isInside(guarded, folder2))) {
      const problem = `writable-paths "${given2}" would let the worker write to the run's own files (${out2}, ${scratch}).`;
      throw new Refusal("invalid-settings", `${problem} Name a narrower folder.`);
    }
    mkdirSync15(folder2, { recursive: true });
    return realpathSync6(folder2);
  });
}
async function openContext(run2, store, base, job) {
  const { settings, out: out2, redactor, mark, signal, progress: progress2 } = run2;
  const caller = run2.around.env;
  const { workingDirectory } = settings;
  if (workingDirectory !== "." && !await store.has(`${base.sha}:${workingDirectory}/`)) {
    const problem = `working-directory "${workingDirectory}" is not a folder in the base.`;
    throw new Refusal("invalid-settings", `${problem} Give a committed folder, from the repository's root.`);
  }
  void run2.track(store.treeOf(base.sha));
  const branch = base.ref && `${base.sha} refs/heads/${base.ref}`;
  return {
    settings,
    store,
    base: base.sha,
    refs: [branch, await store.sharedRefs()].filter(Boolean).join("\n"),
    out: out2,
    // Codex refuses edits to a worktree that it was given through a link.
    scratch: realpathSync6(run2.scratch),
    writable: writableFolders(run2, store.source.root),
    unreadable: [out2],
    worker: 1,
    env: { ...run2.env },
    setupEnv: resolveVariables([...settings.setupEnv, ...settings.setupSecrets], caller),
    verifyEnv: resolveVariables([...settings.verifyEnv, ...settings.verifySecrets], caller),
    redactor,
    mark,
    job,
    signal,
    progress: progress2
  };
}
var init_open_context = __esm({
  "src/run/open-context.ts"() {
    "use strict";
    init_environment();
    init_files();
    init_reasons();
  }
});

// src/verify/check-tree.ts
import { existsSync as existsSync22, mkdirSync as mkdirSync16, rmSync as rmSync10 } from "node:fs";
import path48 from "node:path";
var CheckTree;
var init_check_tree = __esm({
  "src/verify/check-tree.ts"() {
    "use strict";
    init_sandbox();
    init_caches();
    init_setup();
    init_files();
    init_process_tree();
    init_changes();
    init_checkout();
    init_tree();
    CheckTree = class {
      /** With `codex`, everything runs in its sandbox. */
      constructor(context, codex) {
        this.context = context;
        this.codex = codex;
        this.tree = new Tree(context.store, path48.join(context.scratch, "check"), "check");
        this.cache = path48.join(context.scratch, "check-cache");
        this.mark = `${context.mark}CHECKS_`;
      }
      context;
      codex;
      tree;
      cache;
      mark;
      pristine;
      get sandboxed() {
        return this.codex !== null;
      }
      /** Setup, line-ending rules and LFS content can each leave a fresh tree differing from its commit. */
      get mayDifferAfterSetup() {
        return this.context.settings.setup.length > 0 || existsSync22(path48.join(this.tree.dir, ".gitattributes"));
      }
      /** Stops what setup left running, such as a server that holds a port. */
      async leave() {
        if (this.context.settings.setup.length > 0) await stopMarked(this.mark, 1e3);
      }
      /** Cleans the tree ahead of the next switch. Only for a time in which nothing can write to it. */
      tidy() {
        const { base: commit, refs, signal } = this.context;
        this.pristine = checkOut(this.tree, { commit, refs, signal, inBackground: true }).then(
          () => commit,
          () => void 0
        );
        return this.pristine;
      }
      /** Parts with its files, cleaned, if it has any. Gives the commit that they are of. */
      async giveFilesTo(other) {
        const commit = existsSync22(this.tree.dir) ? await this.tidy() : void 0;
        this.pristine = void 0;
        if (commit) moveFiles(this.tree, other);
        return commit;
      }
      async switchTo(commit, name) {
        const { context, tree, cache } = this;
        await this.leave();
        const pristine = await this.pristine;
        this.pristine = void 0;
        await checkOut(tree, { commit, pristine, refs: context.refs, signal: context.signal });
        const tasks = path48.join(cache, "tasks");
        rmSync10(tasks, { recursive: true, force: true });
        const shell = {
          root: tree.dir,
          mark: this.mark,
          env: { ...context.env, ...ownTaskCaches(tasks), ...NO_REPLAY }
        };
        if (this.codex) this.confine(shell, this.codex);
        const { env, failure: failure2 } = await runSetup(context, shell, {
          commands: context.settings.setup,
          name,
          filesDir: cache
        });
        return { shell: { ...shell, env }, failure: failure2 };
      }
      /** Files that differ from the commit and are not ignored. */
      async changedFiles() {
        return (await this.tree.pending()).map(shownPath);
      }
      confine(shell, codex) {
        const { context, cache } = this;
        const home = path48.join(context.scratch, "check-codex");
        mkdirSync16(home, { recursive: true });
        Object.assign(shell.env, privateCaches(cache, context.env), { CODEX_HOME: home });
        const guarded = [context.out, context.scratch, context.store.source.root];
        const sharedTemp = !guarded.some((dir) => isInside("/tmp", dir) || isInside("/private/tmp", dir));
        const writable = [shell.root, cache, ...context.writable];
        shell.wrap = (argv) => inSandbox2(codex, { mode: "workspace-write", network: true, writable, sharedTemp }, argv);
      }
    };
  }
});

// src/verdict/measurements.ts
var strings3, maybeText2, inspectionSchema, runs, checkEvidenceSchema, editSchema, measurementsSchema, NOTHING_MEASURED;
var init_measurements = __esm({
  "src/verdict/measurements.ts"() {
    "use strict";
    init_mini();
    init_reading();
    strings3 = array(string2());
    maybeText2 = nullable(string2());
    inspectionSchema = object({
      /** Non-empty files that the worker added or changed and that some `expect-files` glob matches. */
      expected: array(object({ path: string2(), holdsText: boolean4() })),
      claimedFiles: array(
        object({ claim: string2(), found: _enum(["changed", "unchanged", "left-out", "missing"]) })
      )
    });
    runs = array(checkRunSchema2);
    checkEvidenceSchema = object({
      command: string2(),
      /** What it does with the files that the patch edits. */
      use: _enum(["runs-edited-file", "runs-code", "only-reads"]),
      /** The baseline and, when that was red, its confirmation. */
      base: runs,
      tries: runs,
      /** The base's tests and gate on the new code. */
      oldChecks: runs,
      /** The base's tests under the new gate; run only to tell which of the two edits mattered. */
      oldTests: runs,
      newTestsOnOldCode: runs
    });
    editSchema = object({
      kind: _enum(["tests", "gate"]),
      path: string2(),
      diff: string2(),
      /** `indentation` is a change of layout in a language where layout has meaning. `addition` removes no line. */
      effect: _enum(["layout", "indentation", "addition", "new-file", "change"]),
      /** Names of tests and suites that it replaced, when it took away nothing else. */
      oldTitles: optional(strings3)
    });
    measurementsSchema = object({
      setupFailure: maybeText2,
      checks: array(checkEvidenceSchema),
      /** Changes to tests, less `allow-test-edits`, and to what runs them. */
      edits: array(editSchema),
      /** The base's text of the files that `allow-test-edits` let the patch change. */
      allowedText: string2(),
      changedByChecks: strings3
    });
    NOTHING_MEASURED = {
      setupFailure: null,
      checks: [],
      edits: [],
      allowedText: "",
      changedByChecks: []
    };
  }
});

// src/verify/baseline.ts
function spellingsOfMissing(command, { notFound, tail }) {
  if (!notFound?.subject) return [];
  if (notFound.kind === "script" || notFound.kind === "target") return ["package.json", "Makefile"];
  return wordsOf3(`${command} ${tail}`).filter((word) => word.endsWith(notFound.subject));
}
function refuseMissingChecks(runs2, settings) {
  const remedy = "If the task is to write that script, name it in expect-files.";
  const problems = settings.verify.flatMap((command, index) => {
    const run2 = runs2[index];
    if (!run2?.notFound || namesExpectedFile(spellingsOfMissing(command, run2), settings)) return [];
    return [`On the base, ${describeNotFound(command, run2.notFound)} ${remedy}`];
  });
  if (problems.length > 0) throw new Refusal("check-not-found", ...problems);
}
function warnOfRedBase({ runs: runs2 }, { settings, progress: progress2 }) {
  for (const [index, run2] of runs2.entries()) {
    if (!isRed(run2) || run2.notFound || ranNoTests(run2)) continue;
    const doubt2 = findDoubt(run2);
    if (!doubt2) progress2.info(`already failing: ${listed(casesOf(run2, "failed").map(({ id }) => id))}`);
    else {
      const check2 = `"${settings.verify[index]}" is red on the base`;
      progress2.warn(
        `${check2}, and unless the patch makes it green the run will be unverified. ${describeDoubt(doubt2)}`
      );
    }
  }
}
var init_baseline = __esm({
  "src/verify/baseline.ts"() {
    "use strict";
    init_expected_files();
    init_doubts();
    init_runs();
    init_reasons();
  }
});

// src/verify/edits/retitled.ts
function splitTitle(line) {
  const pattern = TITLES.find((candidate) => candidate.test(line));
  return { title: pattern?.exec(line)?.groups?.title, rest: pattern ? line.replace(pattern, "") : line };
}
function replacedTitles(hunks) {
  const linesOf2 = (sign) => hunks.split("\n").flatMap((line) => line[0] === sign ? splitTitle(line.slice(1)) : []);
  const added = /* @__PURE__ */ new Map();
  for (const { rest } of linesOf2("+")) added.set(rest, (added.get(rest) ?? 0) + 1);
  const titles = [];
  for (const { title, rest } of linesOf2("-")) {
    const left = added.get(rest) ?? 0;
    if (!title || left === 0) return [];
    added.set(rest, left - 1);
    titles.push(title);
  }
  return titles;
}
var TITLES;
var init_retitled = __esm({
  "src/verify/edits/retitled.ts"() {
    "use strict";
    TITLES = [
      /(?<=\b(?:test|it|describe|suite|context|t\.Run)\(\s{0,20})(['"`])(?<title>(?:\\.|(?!\1)[^\\\n]){1,500})\1/,
      /(?<=\bdef )(?<title>test\w*)/,
      /(?<=\b(?:class|func) )(?<title>Test\w*)/
    ];
  }
});

// src/verify/edits/edit-effect.ts
function effectOf({ before, after, deletions, path: path87 }, diff) {
  if (before.mode === ABSENT) return "new-file";
  const hunks = hunksOf(diff);
  if (!hunks || after.mode === ABSENT) return "change";
  const side = (sign) => withoutLayout(
    hunks.split("\n").filter((line) => line[0] === " " || line[0] === sign).map((line) => line.slice(1)).join("\n")
  );
  if (side("-") === side("+")) return LAYOUT_MATTERS.test(path87) ? "indentation" : "layout";
  return deletions === 0 ? "addition" : "change";
}
async function describeEdits(context, tree, kind, changes) {
  const edits = [];
  for (const [index, change] of changes.entries()) {
    const paths = [change.oldPath, change.path].map((raw) => `:(literal)${shownPath(raw)}`);
    const diff = index < MOST_EDITS_SHOWN ? await context.store.text([...DIFF, "-p", "-M", context.base, tree, "--", ...paths]) : "";
    const shown = diff.length > LONGEST_DIFF ? `${context.redactor.text(diff).slice(0, LONGEST_DIFF)}
\u2026` : diff;
    const oldTitles = replacedTitles(hunksOf(diff));
    edits.push({ kind, path: shownPath(change.path), diff: shown, effect: effectOf(change, diff), oldTitles });
  }
  return edits;
}
var MOST_EDITS_SHOWN, LONGEST_DIFF, LAYOUT_MATTERS, withoutLayout, hunksOf;
var init_edit_effect = __esm({
  "src/verify/edits/edit-effect.ts"() {
    "use strict";
    init_changes();
    init_retitled();
    MOST_EDITS_SHOWN = 20;
    LONGEST_DIFF = 6e3;
    LAYOUT_MATTERS = /\.(py|sh|bats|ya?ml|mk|rb|snap|txt|golden)$|(^|\/)[^./]+$/;
    withoutLayout = (text5) => text5.replace(
      /(["'])((?:\\.|(?!\1)[^\\\n]){0,2000})\1|,(?=\s*[)\]}])|[\s;]+/g,
      (_, quote4, inside) => quote4 ? `"${inside}"` : ""
    );
    hunksOf = (diff) => /\n@@.*/s.exec(diff)?.[0] ?? "";
  }
});

// src/runners/analysis/makefile.ts
function parseMakefile(text5) {
  const makefile = { rules: /* @__PURE__ */ new Map(), variables: /* @__PURE__ */ new Map([["MAKE", "make"]]) };
  let current = [];
  for (const line of text5.replace(/\\\r?\n/g, " ").split(/\r?\n/)) {
    if (line.startsWith("	")) {
      for (const rule of current) rule.recipe.push(line.trim());
      continue;
    }
    const [, name, operator, value = ""] = /^(?:export )?([\w.-]+)\s*(:*=|[?+]=)\s*([^#]*)/.exec(line) ?? [];
    if (name !== void 0) {
      const old = makefile.variables.get(name);
      if (operator === "+=") makefile.variables.set(name, `${old ?? ""} ${value}`.trim());
      else if (operator !== "?=" || old === void 0) makefile.variables.set(name, value.trim());
      continue;
    }
    const [, targets, prerequisites = "", inline2] = /^([^:#=]+)::?([^;#=]*)(?:;(.*)|#.*)?$/.exec(line) ?? [];
    if (targets === void 0) continue;
    current = fields(expand(targets, makefile)).map((target) => {
      const rule = makefile.rules.get(target) ?? { prerequisites: [], recipe: [] };
      rule.prerequisites.push(...fields(expand(prerequisites, makefile)));
      if (inline2) rule.recipe.push(inline2.trim());
      makefile.rules.set(target, rule);
      return rule;
    });
  }
  return makefile;
}
function includesOf(text5) {
  return [...text5.matchAll(/^[-s]?include +([^#\n]+)/gm)].flatMap((match) => fields(match[1] ?? ""));
}
function defaultGoal({ rules: rules2, variables: variables3 }) {
  return variables3.get(".DEFAULT_GOAL") ?? [...rules2.keys()].find((target) => !/^\.|%/.test(target));
}
function expand(text5, { variables: variables3 }) {
  let expanded = text5;
  for (let depth = 0; depth < 5 && expanded.length < MAX_EXPANSION; depth++) {
    expanded = expanded.replace(/(?<!\$)\$[({]([\w.-]+)[)}]/g, (_, name) => variables3.get(name) ?? "");
  }
  return expanded.replaceAll("$$", "$");
}
var MAX_EXPANSION, fields;
var init_makefile = __esm({
  "src/runners/analysis/makefile.ts"() {
    "use strict";
    MAX_EXPANSION = 1e4;
    fields = (text5) => text5.split(/\s+/).filter(Boolean);
  }
});

// src/runners/analysis/programs.ts
import { posix as posix2 } from "node:path";
function unwrap(command) {
  const words3 = command.slice(
    Math.max(
      0,
      command.findIndex((word) => !ASSIGNMENT.test(word))
    )
  );
  const program = programOf(words3);
  if (PYTHON.test(program) && words3.includes("-m")) return unwrap(words3.slice(words3.indexOf("-m") + 1));
  const wrapper = WRAPPERS.find(([[name, verb]]) => name === program && (verb === void 0 || verb === words3[1]));
  if (!wrapper) return words3;
  const [prefix, valued] = wrapper;
  let start = prefix.length;
  while (words3[start]?.startsWith("-")) start += valued.includes(words3[start] ?? "") ? 2 : 1;
  if (program === "timeout") start++;
  return start < words3.length ? unwrap(words3.slice(start)) : words3;
}
function interpretedFile(words3) {
  const program = programOf(words3);
  if (!NODE.test(program) && !PYTHON.test(program) && !/^(?:ruby|perl|php|bun|zx)$/.test(program)) return void 0;
  for (let index = 1; index < words3.length; index++) {
    const word = words3[index] ?? "";
    if (/^(?:-[cep]|--eval|--print|--test|--check)$/.test(word)) return void 0;
    if (/^(?:-[rWX]|--require|--import|--loader|--env-file|--test-reporter)$/.test(word)) index++;
    else if (!word.startsWith("-")) return word;
  }
  return void 0;
}
function toolOf(words3) {
  const program = programOf(words3);
  if (NODE.test(program)) {
    const file = interpretedFile(words3);
    if (file?.includes("node_modules/")) return toolOf([posix2.parse(file).name]);
    return words3.includes("--test") || isTestFile(file ?? "") ? "node:test" : null;
  }
  const verb = words3.slice(1).find((word) => !/^[-+]/.test(word));
  return SAME_NAME.has(program) ? program : ALIASES.get(program) ?? ALIASES.get(`${program} ${verb}`) ?? null;
}
function optionValues(words3, names2) {
  return words3.flatMap((word, index) => {
    if (names2.includes(word)) return words3.slice(index + 1, index + 2);
    const name = names2.find((candidate) => word.startsWith(`${candidate}=`));
    return name ? [word.slice(name.length + 1)] : [];
  });
}
function operands(words3, valued) {
  return words3.filter((word, index) => !word.startsWith("-") && !valued.includes(words3[index - 1] ?? ""));
}
var ASSIGNMENT, WRAPPERS, PYTHON, NODE, SAME_NAME, ALIASES, TEST_RUNNERS, isTestRunner, programOf;
var init_programs = __esm({
  "src/runners/analysis/programs.ts"() {
    "use strict";
    init_test_files();
    ASSIGNMENT = /^[A-Za-z_]\w*\+?=/;
    WRAPPERS = [
      [["env"], ["-u"]],
      [["exec"], []],
      [["time"], []],
      [["nice"], ["-n"]],
      [["sudo"], ["-u"]],
      [["timeout"], ["-k", "-s"]],
      [["xvfb-run"], ["-s"]],
      [["cross-env"], []],
      [["dotenv"], ["-e"]],
      [["corepack"], []],
      [["npx"], ["-p", "--package"]],
      [["bunx"], []],
      [["uvx"], ["--with", "--from"]],
      [["c8"], ["-r", "--reporter", "--include", "--exclude", "--lines", "--branches", "--functions"]],
      [["nyc"], ["-r", "--reporter", "--include", "--exclude", "--lines", "--branches", "--functions"]],
      [
        ["uv", "run"],
        ["--with", "--group", "--extra", "--python", "-p", "--package"]
      ],
      [["poetry", "run"], []],
      [["pipenv", "run"], []],
      [["pdm", "run"], []],
      [["bundle", "exec"], []],
      [
        ["coverage", "run"],
        ["--source", "--rcfile"]
      ]
    ];
    PYTHON = /^python[\d.]*$/;
    NODE = /^(?:node|tsx|ts-node)$/;
    SAME_NAME = /* @__PURE__ */ new Set(["vitest", "jest", "mocha", "pytest", "tsc", "eslint", "mypy", "ruff"]);
    ALIASES = /* @__PURE__ */ new Map([
      ["_mocha", "mocha"],
      ["py.test", "pytest"],
      ["vue-tsc", "tsc"],
      ["tsgo", "tsc"],
      ["react-scripts test", "jest"],
      ["go test", "go test"],
      ["go vet", "diagnostics"],
      ["flake8", "diagnostics"],
      ["cargo test", "cargo test"]
    ]);
    TEST_RUNNERS = /* @__PURE__ */ new Set(["node:test", "vitest", "jest", "mocha", "pytest", "go test", "cargo test"]);
    isTestRunner = (tool) => tool !== null && TEST_RUNNERS.has(tool);
    programOf = (words3) => posix2.basename(words3[0] ?? "");
  }
});

// src/runners/analysis/package-managers.ts
function requestOf(words3) {
  const program = programOf(words3);
  const rest = words3.slice(1);
  const fanOut = (scripts) => ({ kind: "fan-out", runner: program, scripts });
  switch (program) {
    case "npm":
    case "pnpm":
    case "yarn":
      return managerRequest(program, rest);
    case "bun":
      return rest[0] === "run" ? managerRequest(program, rest) : null;
    case "node":
      return rest[0] === "--run" ? managerRequest("npm", ["run", ...rest.slice(1)]) : null;
    case "turbo":
    case "lerna":
      return fanOut(
        operands(beforeDashes(rest), VALUED).filter((word) => word !== "run").map((task) => task.slice(task.indexOf("#") + 1))
      );
    case "nx":
      return fanOut(
        [
          ...operands(rest, ["-p", "--projects"]),
          ...optionValues(
            rest.filter((word) => word.includes("=")),
            ["--target", "--targets"]
          )
        ].filter((word) => !/^(?:run|run-many|affected)$/.test(word)).flatMap((word) => word.slice(word.indexOf(":") + 1).split(","))
      );
    default:
      return null;
  }
}
function managerRequest(manager, words3) {
  const selection = manager === "npm" ? [...SELECTION, "-w"] : SELECTION;
  const [verb, second, ...others] = operands(words3, [...VALUED, ...selection]);
  if (verb === void 0 || BUILT_IN.test(verb)) return null;
  const isExec = /^(?:exec|dlx|x)$/.test(verb);
  const isRun = /^(?:run|run-script)$/.test(verb);
  const subject = isExec || isRun ? second : verb;
  if (subject === void 0) return null;
  const after = words3.slice(words3.indexOf(subject) + 1);
  const own3 = manager === "npm" ? beforeDashes(words3) : words3.slice(0, words3.indexOf(subject));
  const name = /^(?:t|tst)$/.test(subject) ? "test" : subject;
  if (/^workspaces?$/.test(verb)) {
    const scripts = [second ?? "", ...others].filter((word) => !/^(?:run|foreach)$/.test(word));
    return { kind: "fan-out", runner: manager, scripts: verb === "workspace" ? scripts.slice(1) : scripts };
  }
  if (own3.some((word) => /^(?:-r|--recursive|--workspaces|-ws)$/.test(word)) || optionValues(own3, selection).length) {
    return { kind: "fan-out", runner: manager, scripts: isExec ? [] : [name] };
  }
  const directory = optionValues(own3, DIRECTORY).at(-1) ?? ".";
  const args = after.filter((word) => word !== "--");
  if (isExec) return { kind: "program", words: [subject, ...args], directory };
  if (manager !== "npm") return { kind: "script", name, args, directory, orProgram: true };
  if (!isRun && !/^(?:test|start)$/.test(name)) return null;
  const passed = [...operands(beforeDashes(after), VALUED), ...after.slice(beforeDashes(after).length + 1)];
  return { kind: "script", name, args: passed, directory, orProgram: false };
}
function scriptsIn(manifest) {
  try {
    const entries = Object.entries(JSON.parse(manifest.replace(/^\uFEFF/, "")).scripts ?? {});
    return new Map(entries.filter((entry) => typeof entry[1] === "string"));
  } catch {
    return /* @__PURE__ */ new Map();
  }
}
var DIRECTORY, SELECTION, VALUED, BUILT_IN, beforeDashes;
var init_package_managers = __esm({
  "src/runners/analysis/package-managers.ts"() {
    "use strict";
    init_programs();
    DIRECTORY = ["--prefix", "-C", "--dir", "--cwd"];
    SELECTION = ["--filter", "-F", "--workspace", "--scope"];
    VALUED = [...DIRECTORY, ...SELECTION, "--workspace-concurrency", "--concurrency", "--loglevel", "--reporter"];
    BUILT_IN = /^(?:install|i|ci|add|audit|pack|publish|ls|list|outdated|dedupe|rebuild|config|version|why)$/;
    beforeDashes = (words3) => words3.includes("--") ? words3.slice(0, words3.indexOf("--")) : words3;
  }
});

// src/runners/analysis/shell.ts
function logicalLines(script) {
  const lines3 = [];
  let terminator;
  for (const line of script.replace(/\\\r?\n/g, " ").split(/\r?\n/)) {
    if (terminator !== void 0) {
      if (line.trim() === terminator) terminator = void 0;
    } else if (line.trim() !== "" && !line.trimStart().startsWith("#")) {
      terminator = /(?<!<)<<-? ?['"]?([A-Za-z_]\w*)/.exec(line)?.[1];
      lines3.push(line);
    }
  }
  return lines3;
}
function parseLine(line, variables3 = /* @__PURE__ */ new Map()) {
  const items = [];
  let words3 = [];
  let isTarget = false;
  for (const entry of tokenise(line, variables3)) {
    if (typeof entry !== "string" && "comment" in entry) break;
    if (typeof entry === "string" || entry.op === "glob") {
      if (!isTarget) words3.push(typeof entry === "string" ? entry : entry.pattern);
      isTarget = false;
    } else if (REDIRECTION.test(entry.op)) {
      if (/^\d$/.test(words3.at(-1) ?? "")) words3.pop();
      isTarget = true;
    } else {
      if (words3.length > 0) items.push({ words: words3 });
      items.push({ operator: entry.op });
      words3 = [];
    }
  }
  return words3.length > 0 ? [...items, { words: words3 }] : items;
}
function tokenise(line, variables3) {
  let text5 = line.replaceAll("&>", ">").replace(/(?<=\w)#/g, "\\#");
  for (let depth = 0; depth < 3; depth++) text5 = text5.replace(/\$\(\([^()]*\)\)|\$\([^()]*\)|`[^`]*`/g, "$_output");
  try {
    return (0, shell_quote_exports.parse)(text5, (name) => variables3.get(name) ?? `$${name}`);
  } catch {
    return [line.trim()];
  }
}
var REDIRECTION;
var init_shell = __esm({
  "src/runners/analysis/shell.ts"() {
    "use strict";
    init_shell_quote();
    REDIRECTION = /^[<>]/;
  }
});

// src/runners/analysis/analyse.ts
import { posix as posix3 } from "node:path";
async function analyseCommand(command, workingDirectory, read) {
  const walk = new Walk(read);
  await walk.shell(command, { directory: posix3.normalize(workingDirectory), repeated: false, callers: [] }, true);
  return walk.analysis;
}
function resolve(directory, path87) {
  const joined = path87.startsWith(ROOT) ? posix3.join(".", path87.slice(ROOT.length)) : posix3.join(directory, path87);
  const isOutside = path87.startsWith("/") && !path87.startsWith(ROOT) || /^\.\.(?:\/|$)/.test(joined);
  return isOutside || /[$*~]/.test(joined) ? null : joined.replace(/(?<=.)\/$/, "");
}
function withKnownValues(script, file, args) {
  return script.replace(
    /\$\(dirname (?:-- )?"?\$(?:0|\{0\}|\{?BASH_SOURCE(?:\[0\])?\}?)"?\)/g,
    () => `${ROOT}/${posix3.dirname(file)}`
  ).replace(/\$\(cd (?:-- )?"?([^"\s()]+)"?[^()\n]{0,30}&& pwd(?: -P)?\)/g, "$1").replaceAll("$(git rev-parse --show-toplevel)", ROOT).replace(/"\$@"|\$[@*]/g, () => (0, shell_quote_exports.quote)(args));
}
function errexitAfter(options, before) {
  if (options.some((option) => /^\+[a-z]*e/.test(option))) return false;
  return before || options.some((option) => /^-[a-z]*e|^errexit$/.test(option));
}
function addOnce(list, item) {
  if (!list.includes(item)) list.push(item);
}
var MAX_DEPTH, MAX_COMMANDS, ROOT, KEYWORD2, HOUSEKEEPING, KEEPS_STATUS, SOURCE_FOLDER, STARTS_PROGRAMS, CONFIG_OPTIONS, within, Walk;
var init_analyse = __esm({
  "src/runners/analysis/analyse.ts"() {
    "use strict";
    init_picomatch();
    init_shell_quote();
    init_reading();
    init_test_files();
    init_makefile();
    init_package_managers();
    init_programs();
    init_shell();
    MAX_DEPTH = 20;
    MAX_COMMANDS = 5e3;
    ROOT = "/@root";
    KEYWORD2 = /^(?:if|then|elif|else|fi|do|done|while|until|esac|[{}!])$/;
    HOUSEKEEPING = /^(?:echo|printf|true|:|exit|return|export|local|readonly|declare|unset|shift|trap|shopt|ulimit|umask|for|case|mkdir|rm|cp|mv|touch|chmod|cat|tee|tail|head|ls|pwd|date|sleep|wait|kill|popd|rimraf)$/;
    KEEPS_STATUS = /\$\?|(?:\|\||then|else)[ {(]{0,9}\w+(?:\+\+|\+?=)|\bwait\b/;
    SOURCE_FOLDER = /(?:^|\/)(?:src|lib|dist|build|node_modules|\.?venv)\//;
    STARTS_PROGRAMS = /child_process|subprocess|\b(?:execa|shelljs|zx|invoke|plumbum|concurrently|npm-run-all)\b|spawn|\b(?:system|popen|execSync)\b|\$`/;
    CONFIG_OPTIONS = ["--config", "--config-file", "--rcfile", "--ignore-path", "--require", "--import"];
    within = (scope, path87) => ({ ...scope, directory: resolve(scope.directory, path87) ?? "$" });
    Walk = class {
      analysis = {
        steps: [],
        files: [],
        scripts: [],
        programs: [],
        collectsFailures: false,
        unsure: null
      };
      read;
      commands = 0;
      /** Whether a failure of the latest step would keep the next from running. */
      stops = false;
      constructor(read) {
        this.read = read;
      }
      async shell(script, outer, errexit) {
        const variables3 = /* @__PURE__ */ new Map();
        const subshells = [];
        let scope = outer;
        let exitsOnError = errexit;
        let loops = 0;
        let operator = ";";
        let stepsBeforePipeline = this.analysis.steps.length;
        this.analysis.collectsFailures ||= KEEPS_STATUS.test(script);
        for (const line of logicalLines(script)) {
          for (const item of parseLine(line, variables3)) {
            if ("operator" in item) {
              if (item.operator === "(") subshells.push(scope);
              else if (item.operator === ")") scope = subshells.pop() ?? scope;
              else operator = item.operator;
              continue;
            }
            const start = item.words.findIndex((word) => !KEYWORD2.test(word));
            const words3 = start < 0 ? [] : item.words.slice(start);
            const [program = ":", ...args] = words3;
            if (item.words[0] === "do") loops++;
            if (item.words[0] === "done") loops--;
            if (operator === "&&" || program === "exit") this.stops = true;
            else if (operator === "||") this.stops = false;
            const isFilter = operator.startsWith("|") && operator !== "||" && this.analysis.steps.length > stepsBeforePipeline;
            if (!isFilter) stepsBeforePipeline = this.analysis.steps.length;
            operator = ";";
            if (program === "cd" || program === "pushd") scope = within(scope, operands(args, [])[0] ?? "~");
            else if (program === "set") exitsOnError = errexitAfter(args, exitsOnError);
            else if (words3.every((word) => ASSIGNMENT.test(word))) {
              for (const word of words3) variables3.set(word.split("=", 1)[0] ?? "", word.slice(word.indexOf("=") + 1));
            } else if (!HOUSEKEEPING.test(program) && !(start > 0 && /^(?:\[+|test|command)$/.test(program))) {
              await this.command(words3, { ...scope, repeated: scope.repeated || loops > 0 });
              if (isFilter) this.analysis.steps.length = stepsBeforePipeline + 1;
              this.stops = exitsOnError;
            }
          }
        }
      }
      async command(wrapped, scope) {
        if (++this.commands > MAX_COMMANDS) return this.giveUp();
        const words3 = unwrap(wrapped);
        const program = programOf(words3);
        for (const name of [programOf(wrapped), program]) addOnce(this.analysis.programs, name);
        const request = requestOf(words3);
        if (request) return this.request(request, words3, scope);
        if (/^g?make$/.test(program)) return this.make(words3, scope);
        if (/^(?:npm-run-all2?|run-[sp]|concurrently)$/.test(program)) return this.runAll(words3, scope);
        if (/^(?:bash|sh|dash|zsh|source|\.)$/.test(program)) return this.shellProgram(words3, scope);
        const path87 = words3[0]?.includes("/") ? resolve(scope.directory, words3[0]) : null;
        if (path87 !== null && toolOf(words3) === null && !/(?:^|\/)(?:node_modules|\.?venv)\//.test(path87)) {
          return this.scriptFile(path87, words3, scope, false);
        }
        await this.leaf(words3, scope);
      }
      async leaf(words3, scope, more = {}) {
        const tool = toolOf(words3);
        const script = resolve(scope.directory, interpretedFile(words3) ?? "$");
        const short2 = tool === "tsc" ? ["-p", "--project"] : tool === "node:test" || tool === "mocha" ? ["-r"] : ["-c"];
        const named2 = optionValues(words3, [...CONFIG_OPTIONS, ...short2]).filter((value) => /^[\w./@-]*\.\w+$/.test(value));
        for (const path87 of [script, ...named2.map((value) => resolve(scope.directory, value))]) {
          if (path87 !== null && !isTestFile(path87) && !SOURCE_FOLDER.test(path87)) addOnce(this.analysis.files, path87);
        }
        const opaque = tool === null && script !== null && posix3.basename(script) !== "manage.py";
        const source = (opaque || more.opaque) && await this.read(script ?? resolve(scope.directory, words3[0] ?? "") ?? "");
        const standalone = typeof source === "string" && !STARTS_PROGRAMS.test(source);
        const { directory, repeated } = scope;
        this.analysis.steps.push({
          words: words3,
          directory,
          tool,
          conditional: this.stops,
          repeated,
          opaque,
          standalone,
          ...more
        });
      }
      enter(scope, name) {
        if (!scope.callers.includes(name) && scope.callers.length < MAX_DEPTH && this.commands <= MAX_COMMANDS) {
          return { ...scope, callers: [...scope.callers, name] };
        }
        this.giveUp();
        return null;
      }
      giveUp() {
        this.analysis.unsure ??= doubt("too-deep");
      }
      async shellProgram(words3, scope) {
        const [subject] = operands(
          words3.slice(1),
          words3.filter((word) => /^-\w*o$/.test(word))
        );
        if (subject === void 0) return this.leaf(words3, scope, { opaque: true });
        const options = words3.slice(1, words3.indexOf(subject, 1));
        const errexit = errexitAfter(options, /^(?:source|\.)$/.test(words3[0] ?? ""));
        if (options.some((option) => /^-[a-z]*c$/.test(option))) return this.shell(subject, scope, errexit);
        const path87 = resolve(scope.directory, subject);
        if (path87?.endsWith("bin/activate")) return;
        if (path87 === null) return this.leaf(words3, scope, { opaque: true });
        return this.scriptFile(path87, words3.slice(words3.indexOf(subject, 1)), scope, errexit, true);
      }
      async scriptFile(path87, words3, scope, errexit, isShell = false) {
        const text5 = await this.read(path87);
        const shebang = /^#!.*/.exec(text5 ?? "")?.[0];
        const readable = isShell || (shebang ? /\b(?:ba|da|z)?sh\b/.test(shebang) : path87.endsWith(".sh"));
        if (readable || !SOURCE_FOLDER.test(path87)) addOnce(this.analysis.files, path87);
        if (/^(?:gradlew|mvnw)$/.test(posix3.basename(path87))) return this.leaf(words3, scope);
        if (text5 === null || !readable) return this.leaf(words3, scope, { opaque: true });
        const inner = this.enter(scope, path87);
        const script = withKnownValues(text5, path87, words3.slice(1));
        if (inner) await this.shell(script, inner, errexitAfter(shebang?.split(" ") ?? [], errexit));
      }
      async request(request, words3, outer) {
        if (request.kind === "fan-out") {
          return this.leaf(words3, outer, { fanOut: { runner: request.runner, scripts: request.scripts } });
        }
        const scope = within(outer, request.directory);
        if (request.kind === "program") return this.command(request.words, scope);
        const { file, scripts } = await this.nearestManifest(scope.directory);
        if (!scripts.has(request.name)) {
          this.noteScript(file, request.name);
          if (request.orProgram) return this.command([request.name, ...request.args], scope);
          return this.leaf(words3, scope, { opaque: true });
        }
        for (const name of [`pre${request.name}`, request.name, `post${request.name}`]) {
          const script = scripts.get(name);
          const inner = script !== void 0 && this.enter(scope, `${file}#${name}`);
          if (!inner) continue;
          this.noteScript(file, name);
          const args = name === request.name ? (0, shell_quote_exports.quote)(request.args) : "";
          await this.shell(`${script} ${args}`, { ...inner, directory: posix3.dirname(file) }, false);
          this.stops = true;
        }
      }
      noteScript(file, name) {
        const { scripts } = this.analysis;
        if (!scripts.some((script) => script.file === file && script.name === name)) scripts.push({ file, name });
      }
      async nearestManifest(directory) {
        const file = posix3.join(directory, "package.json");
        const text5 = directory.includes("$") ? "" : await this.read(file);
        if (text5 === null && posix3.dirname(directory) !== directory) return this.nearestManifest(posix3.dirname(directory));
        return { file, scripts: scriptsIn(text5 ?? "") };
      }
      async runAll(words3, scope) {
        const has2 = (pattern) => words3.some((word) => pattern.test(word));
        const program = programOf(words3);
        const isConcurrently = program === "concurrently";
        const continues2 = isConcurrently ? !has2(/^(?:-k|--kill-others.*)$/) : has2(/^(?:-[a-z]*c[a-z]*|--continue-on-error)$/);
        if (!continues2 && (isConcurrently || program === "run-p" || has2(/^(?:-p|--parallel)$/))) {
          this.analysis.unsure ??= isConcurrently ? doubt("fail-fast", program, "--kill-others") : doubt("stops-by-default", program, "--continue-on-error");
        }
        this.analysis.collectsFailures ||= continues2;
        const names2 = [...(await this.nearestManifest(scope.directory)).scripts.keys()];
        const asPath = (name) => name.replaceAll(":", "/");
        for (const task of operands(words3.slice(1), isConcurrently ? ["-n", "--names", "-c"] : ["--max-parallel"])) {
          const [pattern, ...args] = task.replace(/^(?:npm|pnpm|yarn):/, "").split(" ");
          if (isConcurrently && !/^\w+:/.test(task)) await this.shell(task, scope, false);
          else if (pattern) {
            for (const name of names2.filter((candidate) => import_picomatch.default.isMatch(asPath(candidate), asPath(pattern)))) {
              await this.command(["npm", "run", name, ...args], scope);
              this.stops = !continues2;
            }
          }
          this.stops = !continues2;
        }
      }
      async make(words3, outer) {
        const scope = within(outer, optionValues(words3, ["-C", "--directory"]).at(-1) ?? ".");
        const named2 = optionValues(words3, ["-f", "--file"]);
        const text5 = await this.makefileText(named2.length > 0 ? named2 : ["GNUmakefile", "makefile", "Makefile"], scope);
        const makefile = parseMakefile(text5);
        const args = operands(words3.slice(1), ["-C", "--directory", "-f", "--file"]).filter((word) => !/^\d+$/.test(word));
        for (const [name = "", ...value] of args.filter((word) => word.includes("=")).map((word) => word.split("="))) {
          makefile.variables.set(name, value.join("="));
        }
        const keepsGoing = words3.includes("-k") || words3.includes("--keep-going");
        this.analysis.collectsFailures ||= keepsGoing;
        const made = /* @__PURE__ */ new Set();
        const build = async (target, from) => {
          const rule = makefile.rules.get(target);
          const inner = rule && !made.has(target) && this.enter(from, `${scope.directory}#make ${target}`);
          if (!inner) return;
          made.add(target);
          for (const prerequisite of rule.prerequisites) await build(prerequisite, inner);
          for (const line of rule.recipe) {
            if (!keepsGoing || line !== rule.recipe[0] || rule.prerequisites.length > 0) this.stops = true;
            await this.shell(expand(line, makefile).replace(/^[@+\s-]+/, ""), inner, false);
          }
        };
        const goals = args.filter((word) => !word.includes("="));
        for (const goal of goals.length > 0 ? goals : [defaultGoal(makefile) ?? ""]) {
          if (makefile.rules.has(goal)) await build(goal, scope);
          else await this.leaf(words3, scope, { opaque: true });
        }
      }
      /** The first of the candidates that exists, after the files it includes. */
      async makefileText(candidates, scope) {
        for (const candidate of candidates) {
          const path87 = resolve(scope.directory, candidate);
          const text5 = path87 === null || ++this.commands > MAX_COMMANDS ? null : await this.read(path87);
          const inner = text5 !== null && this.enter(scope, `include ${path87}`);
          if (path87 === null || !inner) continue;
          addOnce(this.analysis.files, path87);
          let included = "";
          for (const name of includesOf(text5)) included += `${await this.makefileText([name], inner)}
`;
          return included + text5;
        }
        return "";
      }
    };
  }
});

// src/runners/analysis/fail-fast.ts
function stopOption(words3) {
  const short2 = SHORT_STOP_OPTION.get(toolOf(words3) ?? "");
  return words3.find((word) => {
    if (!STOP_OPTION.test(word)) return short2?.test(word);
    return !/^(?:0|false)$/.test(optionValues(words3, [word.split("=")[0] ?? ""])[0] ?? "");
  });
}
function missingContinueOption(words3) {
  const program = programOf(words3);
  const lacks = (option, pattern = new RegExp(`^${option}`)) => words3.some((word) => pattern.test(word)) ? void 0 : option;
  if (program === "cargo" && (words3.includes("test") || words3.includes("nextest"))) return lacks("--no-fail-fast");
  if (/^mvnw?$/.test(program))
    return lacks("--fail-at-end", /^(?:-fae|-fn|--fail-(?:at-end|never)|-Dmaven\.test\.failure\.ignore)/);
  if (/^(?:gradlew?|turbo)$/.test(program)) return lacks("--continue");
  if (/^(?:lerna|pnpm)$/.test(program)) return lacks("--no-bail");
  return void 0;
}
var STOP_OPTION, SHORT_STOP_OPTION;
var init_fail_fast = __esm({
  "src/runners/analysis/fail-fast.ts"() {
    "use strict";
    init_programs();
    STOP_OPTION = /^--?(?:bail|fail-?fast|exitfirst|maxfail|stepwise|sw|nx-bail|stop-on-failure|test-bail)(?:=|$)/;
    SHORT_STOP_OPTION = /* @__PURE__ */ new Map([
      ["pytest", /^-[qvsl]*x[qvsl]*$/],
      ["jest", /^-b$/],
      ["mocha", /^-b$/]
    ]);
  }
});

// src/runners/analysis/cut-short.ts
function mayRunTests({ tool, words: words3, opaque }) {
  if (tool !== null) return isTestRunner(tool);
  const text5 = words3.join(" ");
  return /test|spec|check|verify/i.test(text5) || opaque && !/build|bundle|compile|gen|prepare|setup/.test(text5);
}
function cutShort(analysis, reading) {
  if (analysis.unsure) return analysis.unsure;
  const { steps } = analysis;
  const reached = steps.findLastIndex((_, index) => evidentlyRan(steps.slice(0, index + 1), reading));
  const unrun2 = steps.slice(Math.max(reached, 0) + 1).find((step) => step.conditional || step.tool === null);
  if (unrun2) return doubt("step-unreached", show(unrun2));
  for (const [index, step] of steps.entries()) {
    const mayHaveFailed = index >= reached || analysis.collectsFailures && !steps[index + 1]?.conditional;
    const problem = mayHaveFailed ? stopsEarly(step, reading, index < reached) : null;
    if (problem) return problem;
  }
  return null;
}
function evidentlyRan(steps, { tools }) {
  const step = steps.at(-1);
  const earlier = steps.slice(0, -1);
  if (!step) return false;
  if (step.tool !== null && !tools.some(({ name }) => name === "junit")) {
    if (isTestRunner(step.tool) && earlier.some((other) => other.fanOut && mayRunTests(other))) return false;
    const runs2 = tools.filter(({ name }) => name === step.tool).length;
    return runs2 > earlier.filter(({ tool }) => tool === step.tool).length;
  }
  const testsRan = tools.some(({ name }) => name === "junit" || isTestRunner(name));
  return testsRan && mayRunTests(step) && !earlier.some(mayRunTests);
}
function stopsEarly(step, reading, isFollowed) {
  const option = stopOption(step.words);
  if (option) return doubt("fail-fast", show(step), option);
  if (step.repeated || step.opaque && !step.standalone || /^(?:xargs|find|just|task|tox|nox|rake)$/.test(programOf(step.words))) {
    return doubt("several-steps", show(step));
  }
  const isUnread = step.tool === "diagnostics" || step.tool === null && !CONDITION.test(programOf(step.words));
  if (isFollowed && isUnread) return doubt("step-unread", show(step));
  const runner = step.fanOut?.runner;
  if (runner === "yarn" && step.words.includes("workspaces")) {
    return doubt("stops-by-default", show(step));
  }
  if (runner === "turbo" && !reading.tools.some(({ name }) => name === "junit")) return null;
  const missing = runner || programOf(step.words) !== "pnpm" ? missingContinueOption(step.words) : void 0;
  return missing ? doubt("stops-by-default", show(step), missing) : null;
}
var CONDITION, show;
var init_cut_short = __esm({
  "src/runners/analysis/cut-short.ts"() {
    "use strict";
    init_reading();
    init_fail_fast();
    init_programs();
    CONDITION = /^(?:\[+|test|command|which)$/;
    show = (step) => `\`${step.words.join(" ")}\``;
  }
});

// src/runners/analysis/not-found.ts
import { posix as posix4 } from "node:path";
import { stripVTControlCharacters as stripVTControlCharacters3 } from "node:util";
function commandNotFound(command, exitCode, outputTail) {
  if (exitCode === 0 || exitCode === null) return null;
  const output = stripVTControlCharacters3(outputTail).replaceAll("\r", "");
  const lastLines = output.trimEnd().split("\n").slice(-12).join("\n");
  if (exitCode === 126) return { kind: "permission", subject: "" };
  if (exitCode === 127 || /^g?make(?:\[\d+\])?: \*\*\* .* Error 127$/m.test(lastLines)) {
    const program = /: ([^\s:]+): (?:(?:command )?not found|No such file or directory)$/m.exec(lastLines)?.[1];
    return { kind: "program", subject: program ?? "" };
  }
  if (TESTS_FAILED.test(output)) return null;
  const commands3 = [command, ...output.match(/^> .*/gm) ?? []].join("\n");
  for (const sign of [...ALWAYS, ...IF_NAMED]) {
    const name = sign[0].exec(output)?.[1];
    if (name !== void 0 && (ALWAYS.includes(sign) || commands3.includes(posix4.basename(name)))) {
      return { kind: sign[1], subject: name.startsWith("/") ? posix4.basename(name) : name };
    }
  }
  return null;
}
var TESTS_FAILED, ALWAYS, IF_NAMED;
var init_not_found = __esm({
  "src/runners/analysis/not-found.ts"() {
    "use strict";
    TESTS_FAILED = /^(?:[#ℹ] fail [1-9]|test at | *Tests:? +\d+ failed| ?FAIL\b| {2}\d+(?: failing|\) )|test result: FAILED|FAILED |=* ?\d+ (?:failed|errors?)\b)/m;
    ALWAYS = [
      [/^npm (?:error|ERR!) Missing script: "?([^"\n]+)/m, "script"],
      [/^npm (?:error|ERR!) enoent Could not read (package\.json)/m, "file"],
      [/^Unknown command: "([^"\n]+)"/m, "command"],
      [/^[^\w\n]*ERR_PNPM_NO_SCRIPT\W+Missing script: (\S+)/m, "script"],
      [/^[^\w\n]*ERR_PNPM_RECURSIVE_RUN_NO_SCRIPT\W+None of the [a-z ]+ "([^"\n]+)"/m, "script"],
      [/^(?:error|[^\w\n]*ERR_PNPM_\w+)\W+Command "([^"\n]+)" not found/m, "script"],
      [/^Usage Error: Couldn't find a script named "([^"\n]+)"/m, "script"],
      [/^g?make(?:\[\d+\])?: \*\*\* No rule to make target [`']([^'\n]+)'\. /m, "target"],
      [/^g?make(?:\[\d+\])?: \*\*\* No targets specified and no (makefile) found/m, "file"],
      [/^Could not find '([^'\n]+)'$/m, "file"],
      [/^\S*python[\d.]*: can't open file '([^'\n]+)'/m, "file"],
      [/^\S*python[\d.]*: No module named (\S+)/m, "module"],
      [/^ERROR: (?:file or directory )?not found: (.+)/m, "file"],
      [/^error: no such (?:sub)?command:? `([^`\n]+)`/m, "command"],
      [/^go (\S+): unknown command/m, "command"]
    ];
    IF_NAMED = [
      [/^Error: Cannot find module '(\/[^'\n]+)'\n(?!Require stack)/m, "file"],
      [/^(?:bash|sh): (?:line )?\d+: cd: ([^:\n]+): No such file or directory/m, "folder"],
      [/^sh: \d+: cannot open ([^:\n]+): No such file/m, "file"]
    ];
  }
});

// src/runners/output/allowance.ts
var MAX_TEXT, MAX_BYTES, BYTES_PER_ITEM, copyOf, sizeOf, Allowance;
var init_allowance = __esm({
  "src/runners/output/allowance.ts"() {
    "use strict";
    MAX_TEXT = 1e3;
    MAX_BYTES = 3e7;
    BYTES_PER_ITEM = 130;
    copyOf = (text5) => Buffer.from(text5.slice(0, MAX_TEXT)).toString();
    sizeOf = (text5) => text5.length * (/[\u0100-\uffff]/.test(text5) ? 2 : 1);
    Allowance = class {
      exceeded = false;
      bytes = 0;
      lastFile = "";
      /** Whether there was room for one more item of this size. */
      take(bytes) {
        this.bytes += BYTES_PER_ITEM + bytes;
        this.exceeded = this.bytes > MAX_BYTES;
        return !this.exceeded;
      }
      /** Adds the case to the list if there is room. */
      keep(list, found) {
        found.name = copyOf(found.name);
        if (found.file !== void 0) this.locate(found, found.file, found.line);
        if (this.take(sizeOf(found.name) + sizeOf(found.file ?? ""))) list.push(found);
        return found;
      }
      locate(found, file, line) {
        if (file !== this.lastFile) {
          this.lastFile = copyOf(file);
          if (found.file === void 0) this.take(sizeOf(this.lastFile));
        }
        found.file = this.lastFile;
        if (line !== void 0) found.line = Number(line);
      }
    };
  }
});

// src/runners/output/place.ts
import { readFileSync as readFileSync12, realpathSync as realpathSync7 } from "node:fs";
import { posix as posix5 } from "node:path";
import { fileURLToPath } from "node:url";
function attempt(act) {
  try {
    return act();
  } catch {
    return void 0;
  }
}
function frameOf(text5) {
  const frame = /^ +at (?:[^(]{1,300} \()?(.{1,1000}):(\d{1,9}):\d{1,9}\)?$/.exec(text5);
  const [, file = "", line = ""] = frame ?? [];
  return frame && !/^node:|node_modules\//.test(file) ? { file, line } : void 0;
}
var Tree2;
var init_place = __esm({
  "src/runners/output/place.ts"() {
    "use strict";
    Tree2 = class {
      workingDirectory;
      root;
      /** Tools print the root as given, with its links resolved, or as a URL. */
      spellings;
      texts = /* @__PURE__ */ new Map();
      constructor({ root, workingDirectory }) {
        this.root = posix5.resolve(root);
        this.workingDirectory = posix5.join(workingDirectory, ".");
        const paths = /* @__PURE__ */ new Set([this.root, attempt(() => realpathSync7(root)) ?? this.root]);
        this.spellings = [...paths].sort((a, b) => b.length - a.length).filter((path87) => path87 !== "/");
      }
      withoutRoot(text5) {
        return this.spellings.reduce(
          (rest, root) => rest.includes(root) ? rest.replaceAll(`${root}/`, "").replaceAll(root, ".") : rest,
          text5
        );
      }
      /** A printed path from the root, if it is absolute and inside the tree. */
      inside(printed) {
        const path87 = printed.startsWith("file://") ? attempt(() => fileURLToPath(printed)) ?? printed : printed;
        const root = this.spellings.find((spelling) => `${path87}/`.startsWith(`${spelling}/`));
        return root === void 0 ? void 0 : posix5.join(".", path87.slice(root.length));
      }
      /** A path printed by a tool that ran in `directory`. Without one, a relative path stays as printed. */
      resolve(printed, directory) {
        if (printed.startsWith("/") || printed.startsWith("file://")) return this.inside(printed) ?? printed;
        return posix5.join(directory ?? ".", printed);
      }
      /** The name of the npm package that the check starts in. */
      packageName() {
        const name = attempt(() => JSON.parse(this.nearest("package.json")?.text ?? "").name);
        return typeof name === "string" ? name : void 0;
      }
      /** The absolute folder of a Go package, which `go test` names only by its import path. */
      goFolder(importPath) {
        const found = this.nearest("go.mod");
        const module = /^module\s+"?([^\s"]+)/m.exec(found?.text ?? "")?.[1];
        if (!found || !module || !`${importPath}/`.startsWith(`${module}/`)) return void 0;
        return posix5.join(this.root, found.directory, importPath.slice(module.length));
      }
      nearest(name, directory = this.workingDirectory) {
        const path87 = posix5.join(this.root, directory, name);
        const text5 = this.texts.get(path87) ?? attempt(() => readFileSync12(path87, "utf8")) ?? "";
        this.texts.set(path87, text5);
        if (text5 !== "") return { directory, text: text5 };
        return posix5.dirname(directory) === directory ? void 0 : this.nearest(name, posix5.dirname(directory));
      }
    };
  }
});

// src/runners/output/run.ts
function numberOf(summary2, ...words3) {
  const pattern = new RegExp(`(?<!\\d)(\\d{1,9}) (?:${words3.join("|")})\\b`, "g");
  return [...summary2.matchAll(pattern)].reduce((sum2, match) => sum2 + Number(match[1]), 0);
}
function confirmed(named2, counts) {
  const seen = countsOf(named2);
  return {
    cases: named2.filter(({ status }) => status !== "failed" && seen[status] === counts[status]),
    namesPasses: seen.passed === counts.passed && named2.length > 0
  };
}
function failuresAddingUpTo(count4, headings, results) {
  const key = (found) => `${found.file}${found.name}`;
  const distinct = new Map(headings.toReversed().map((found) => [key(found), found]));
  const located = results.map((found) => distinct.get(key(found)) ?? found);
  const exact = located.length === count4 && distinct.size < headings.length && headings.length !== count4;
  return [exact ? located : headings, located, [...distinct.values()].reverse()].find((list) => list.length === count4);
}
var NO_TESTS, withStatus, countsOf, testRun, emptyRun, indentOf, Outline;
var init_run = __esm({
  "src/runners/output/run.ts"() {
    "use strict";
    NO_TESTS = { passed: 0, failed: 0, skipped: 0 };
    withStatus = (cases, status) => cases.filter((found) => found.status === status);
    countsOf = (cases) => {
      const counts = { ...NO_TESTS };
      for (const { status } of cases) counts[status]++;
      return counts;
    };
    testRun = (tool, run2) => ({
      tool,
      kind: "test",
      cases: [],
      counts: null,
      namesPasses: false,
      doubt: null,
      ...run2
    });
    emptyRun = (tool) => testRun(tool, { counts: NO_TESTS, namesPasses: true });
    indentOf = (text5) => text5.length - text5.trimStart().length;
    Outline = class {
      titles = [];
      open(depth, title) {
        if (depth > Math.min(this.titles.length, 100)) return;
        this.titles.length = depth;
        this.titles.push(title);
      }
      close(depth) {
        this.titles.length = Math.min(depth, this.titles.length);
      }
      at(depth) {
        return this.titles[depth];
      }
      path(depth, title) {
        return [...this.titles.slice(0, depth), title].join(" > ");
      }
    };
  }
});

// src/runners/cargo-test.ts
var TOOL, TARGET, RESULT, DOC_TEST, CargoTestReader;
var init_cargo_test = __esm({
  "src/runners/cargo-test.ts"() {
    "use strict";
    init_reading();
    init_allowance();
    init_run();
    TOOL = "cargo test";
    TARGET = /^ +Running (unittests )?(\S+) \(\S*\/([\w-]+)-[0-9a-f]{16}\)$/;
    RESULT = /^test (.+) \.\.\. (ok$|ignored)/;
    DOC_TEST = /^(\S+) - (.*)\(line (\d+)\)/;
    CargoTestReader = class {
      allowance;
      cases = [];
      counts = { ...NO_TESTS };
      phase = "idle";
      target = { prefix: "" };
      results = [];
      /** The latest list under `failures:`. Earlier ones are captured output. */
      listed = [];
      panics = [];
      captured;
      failedTargets = 0;
      reportedTargets = 0;
      wentOn = false;
      /** Any script might print `running 3 tests`, so more is needed. */
      isCertain = false;
      namesPasses = true;
      doubt = null;
      constructor(allowance) {
        this.allowance = allowance;
      }
      line(text5) {
        this.isCertain ||= this.phase !== "idle" && /^(?:test .* \.\.\. |test result: |failures:$)/.test(text5);
        if (/^error: (?:doc)?test failed, to rerun pass/.test(text5)) {
          this.isCertain = true;
          if (this.phase !== "between") this.doubt = doubt("no-summary", "A cargo test target");
          this.reportedTargets++;
          this.phase = "between";
        } else if (this.phase === "tests" || this.phase === "failures") this.targetLine(text5);
        else if (/^running \d+ tests?$/.test(text5)) this.phase = "tests";
        else if (this.phase === "between" && /^error: \d+ targets? failed:$/.test(text5)) {
          this.wentOn = true;
          return "ended";
        } else if (this.phase === "between" && /^ +Finished .*target\(s\) in/.test(text5)) return "over";
        else this.announce(text5);
        if (this.phase === "idle") return "idle";
        return this.isCertain && this.phase !== "between" ? "running" : "possible";
      }
      announce(text5) {
        const [, unit, file, binary] = TARGET.exec(text5) ?? [];
        if (file !== void 0) this.target = unit ? { prefix: `${file} (${binary}) > ` } : { prefix: `${file} > `, file };
      }
      caseOf(title, status) {
        const [, file, item = "", line] = DOC_TEST.exec(title) ?? [];
        if (file !== void 0) return { name: ` > ${item}(doc)`, status, file, line: Number(line), byFile: true };
        return { name: `${this.target.prefix}${title.replace(/ - should panic$/, "")}`, status };
      }
      targetLine(text5) {
        if (text5 === "failures:") {
          this.phase = "failures";
          this.listed = [];
          this.captured = void 0;
        } else if (/^test result: (?:ok|FAILED)\. \d+ passed; /.test(text5)) this.endTarget(text5);
        else if (this.phase === "tests") {
          const [, title, word] = RESULT.exec(text5) ?? [];
          if (title !== void 0)
            this.allowance.keep(this.results, this.caseOf(title, word === "ok" ? "passed" : "skipped"));
        } else if (text5.startsWith("---- ") && text5.endsWith(" stdout ----")) this.captured = text5.slice(5, -12);
        else if (this.captured === void 0) {
          if (/^ {4}\S/.test(text5) && this.allowance.take(text5.length)) this.listed.push(copyOf(text5.slice(4)));
        } else {
          const [, file, line] = /^thread '[^']*' (?:\(\d+\) )?panicked at ([^\s/][^\s:]*):(\d+):\d+:$/.exec(text5) ?? [];
          if (file) this.allowance.keep(this.panics, { name: this.captured, status: "failed", file, line: Number(line) });
        }
      }
      endTarget(text5) {
        const counts = {
          passed: numberOf(text5, "passed"),
          failed: numberOf(text5, "failed"),
          skipped: numberOf(text5, "ignored")
        };
        const { cases, namesPasses } = confirmed(this.results, counts);
        const panics = new Map(this.panics.map((found) => [found.name, found]));
        for (const found of cases) this.cases.push(found);
        for (const title of this.listed) {
          const found = this.caseOf(title, "failed");
          const panic = panics.get(title);
          const file = this.target.file ?? panic?.file;
          if (!found.byFile && file) Object.assign(found, { file, line: panic?.file === file ? panic.line : void 0 });
          this.allowance.keep(this.cases, found);
        }
        for (const status of ["passed", "failed", "skipped"]) this.counts[status] += counts[status];
        if (!namesPasses && counts.passed > 0) this.namesPasses = false;
        if (this.listed.length !== counts.failed) this.doubt ??= doubt("miscounted", TOOL);
        if (counts.failed > 0) this.failedTargets++;
        this.phase = "between";
        this.target = { prefix: "" };
        this.results = [];
        this.listed = [];
        this.panics = [];
      }
      finish() {
        if (!this.isCertain) return null;
        const { cases, counts, namesPasses, failedTargets, reportedTargets } = this;
        if (this.phase !== "between") return testRun(TOOL, { cases, doubt: doubt("no-summary", TOOL) });
        const unread = reportedTargets > failedTargets ? doubt("unnamed-failure", "A cargo test target") : null;
        const stopped = failedTargets > 0 && !this.wentOn ? doubt("stops-by-default", TOOL, "--no-fail-fast") : null;
        return testRun(TOOL, {
          cases,
          counts: unread ? null : counts,
          namesPasses: namesPasses && !unread,
          doubt: this.doubt ?? unread ?? stopped
        });
      }
    };
  }
});

// src/runners/diagnostics.ts
var DiagnosticReader, TSC, TSC_STOPS, TscReader, EslintReader, LOCATED, HEADLINE, NOT_AN_ERROR, LocatedReader;
var init_diagnostics = __esm({
  "src/runners/diagnostics.ts"() {
    "use strict";
    init_reading();
    DiagnosticReader = class {
      tool = "diagnostics";
      total;
      printsTotal = false;
      doubt = null;
      errors = [];
      allowance;
      constructor(allowance) {
        this.allowance = allowance;
      }
      get progress() {
        return this.total !== void 0 ? "ended" : this.errors.length > 0 ? "possible" : "idle";
      }
      add(file, line, message) {
        const steady = message.replace(/\b(lines?|column|col) \d+/gi, "$1 N").replace(/(\.\w{1,4}):\d+(?::\d+)?/g, "$1");
        const name = `: ${steady.replace(/ {2,}/g, " ")}`;
        this.allowance.keep(this.errors, {
          name,
          status: "failed",
          file,
          line: line ? Number(line) : void 0,
          byFile: true
        });
      }
      finish() {
        const { tool, errors, total = this.printsTotal ? void 0 : errors.length } = this;
        const miscounted = total === errors.length ? null : doubt("miscounted", tool);
        return {
          tool,
          kind: "diagnostic",
          cases: errors,
          counts: null,
          namesPasses: true,
          doubt: this.doubt ?? miscounted
        };
      }
    };
    TSC = /^(?:(\S.{0,1000}?)(?:\((\d+),\d+\):|:(\d+):\d+ -) )?error (TS\d+: .*)$/;
    TSC_STOPS = /^TS(?:10(?:0\d|1[0-2])|1109|1110|112[6-9]|113\d|116[01]|5\d{3}|6053|18003|2688):/;
    TscReader = class extends DiagnosticReader {
      tool = "tsc";
      line(text5) {
        const [, file = "tsc", plainLine, prettyLine, message] = text5.includes("error TS") && TSC.exec(text5) || [];
        if (message !== void 0) {
          this.add(file, plainLine ?? prettyLine, message);
          this.printsTotal ||= prettyLine !== void 0;
          if (TSC_STOPS.test(message)) this.doubt = doubt("blocked", "tsc");
        } else if (this.errors.length > 0) {
          const total = /^Found (\d+) errors?\b/.exec(text5)?.[1];
          if (total !== void 0) this.total = Number(total);
        }
        return this.progress;
      }
    };
    EslintReader = class extends DiagnosticReader {
      tool = "eslint";
      printsTotal = true;
      file;
      line(text5) {
        if (text5.startsWith("/")) this.file = text5;
        else if (this.file !== void 0) {
          const [, line, message] = /^ +(\d+):\d+ +error +(\S.*)$/.exec(text5) ?? [];
          if (message !== void 0) this.add(this.file, line, message);
          const total = /^✖ \d+ problems? \((\d+) errors?, \d+ warnings?\)$/.exec(text5)?.[1];
          if (total !== void 0) this.total = Number(total);
        }
        return this.progress;
      }
    };
    LOCATED = /^(?:vet: )?([^\s:]+\.[A-Za-z]\w*):(\d+)(:\d+)?(?::\d+:\d+)?: (.+)$/;
    HEADLINE = /^(?:[A-Z]{1,5}\d{3,4} |invalid-syntax: |error(?:\[[\w-]+\])?: )/;
    NOT_AN_ERROR = /^(?:warning|note|info|hint|help)\b|^\w*Warning: |\[Warning(?:\/[^\]]*)?\]$/i;
    LocatedReader = class extends DiagnosticReader {
      headline;
      line(text5) {
        const { headline: headline2 } = this;
        this.headline = HEADLINE.test(text5) ? text5 : void 0;
        const [, file, line, column, message = ""] = LOCATED.exec(text5) ?? [];
        if (file !== void 0) {
          const isError = column === void 0 ? /^(?:(?:fatal )?error[:[]|[A-Z]{1,5}\d{3,4}\b)/.test(message) : !NOT_AN_ERROR.test(message);
          if (isError) this.error(file, line, message);
        } else if (headline2 !== void 0) {
          const [, arrowFile, arrowLine] = /^ *--> (.+):(\d+):\d+$/.exec(text5) ?? [];
          if (arrowFile !== void 0) this.error(arrowFile, arrowLine, headline2);
        }
        if (this.errors.length > 0 && text5.startsWith("Found ")) this.summary(text5);
        return this.progress;
      }
      error(file, line, message) {
        this.add(file, line, message.replace(/^error: /, "").replace(" [*] ", " "));
      }
      summary(text5) {
        const [, total, mypy, remaining] = /^Found (\d+) errors?(?:( in \d+ files? \()|\.$| \(\d+ fixed, (\d+) remaining)/.exec(text5) ?? [];
        if (total === void 0) return;
        this.tool = mypy ? "mypy" : "ruff";
        this.total = Number(remaining ?? total);
        if (text5.includes("prevented further checking")) this.doubt = doubt("blocked", "mypy");
      }
    };
  }
});

// src/runners/go-test.ts
var TOOL2, RESULT2, EVENT, PACKAGE, STATUS, ancestorsOf, GoTestReader;
var init_go_test = __esm({
  "src/runners/go-test.ts"() {
    "use strict";
    init_reading();
    init_allowance();
    init_run();
    TOOL2 = "go test";
    RESULT2 = /^ *--- (PASS|FAIL|SKIP): (\S+) \(\d[\d.]*s\)$/;
    EVENT = /^=== (RUN|CONT|NAME|PAUSE) +(\S+)$/;
    PACKAGE = /^(ok {2}|FAIL|\? {3})\t(\S+)(?:[\t ](.*))?$/;
    STATUS = { PASS: "passed", FAIL: "failed", SKIP: "skipped" };
    ancestorsOf = (name) => [...name.matchAll(/\//g)].slice(0, 20).map(({ index }) => name.slice(0, index));
    GoTestReader = class {
      allowance;
      tree;
      cases = [];
      /** A package is named only after its results. */
      results = [];
      logged = [];
      unlocated;
      started = 0;
      panicked = false;
      packages = 0;
      afterPackage = false;
      namesPasses = true;
      doubt = null;
      constructor(allowance, tree) {
        this.allowance = allowance;
        this.tree = tree;
      }
      get inPackage() {
        return this.started > 0 || this.results.length > 0;
      }
      line(text5) {
        if (text5 === "FAIL" && this.afterPackage) return "ended";
        const summary2 = PACKAGE.exec(text5);
        this.afterPackage = summary2 !== null;
        if (summary2) this.endPackage(summary2[1] ?? "", summary2[2] ?? "", summary2[3] ?? "");
        else this.packageLine(text5);
        return this.inPackage ? "running" : this.packages > 0 ? "possible" : "idle";
      }
      packageLine(text5) {
        const [, word, name = ""] = RESULT2.exec(text5) ?? EVENT.exec(text5) ?? [];
        if (word === "PASS" || word === "FAIL" || word === "SKIP") {
          this.allowance.keep(this.results, { name, status: STATUS[word] });
        } else if (word === "RUN") this.started++;
        if (word !== void 0) this.unlocated = name;
        else if (text5.startsWith("panic: ") || text5.startsWith("fatal error: ")) this.panicked = true;
        else if (this.unlocated !== void 0) {
          const [, file, line] = /^ +([^\s:]+_test\.go):(\d+): /.exec(text5) ?? [];
          if (file === void 0) return;
          this.allowance.keep(this.logged, { name: this.unlocated, status: "skipped", file, line: Number(line) });
          this.unlocated = void 0;
        }
      }
      endPackage(word, name, note) {
        const failed2 = word === "FAIL";
        const results = failed2 ? this.results : this.results.filter(({ status }) => status !== "failed");
        if (failed2 && /^\[(?:build|setup) failed\]/.test(note)) {
          this.allowance.keep(this.cases, { name, status: "failed", placeholder: true });
        } else {
          if (this.started === 0 && !note.includes("[no test")) this.namesPasses = false;
          if (failed2 && (this.panicked || !results.some(({ status }) => status === "failed"))) {
            this.doubt = doubt("crashed", `${TOOL2} ${name}`);
          } else if (this.started > 0 && this.started !== results.length) {
            this.namesPasses = false;
            if (failed2) this.doubt ??= doubt("miscounted", TOOL2);
          }
        }
        this.addLeaves(results, name);
        this.packages++;
        this.results = [];
        this.logged = [];
        this.unlocated = void 0;
        this.started = 0;
        this.panicked = false;
      }
      addLeaves(results, packageName) {
        const prefix = copyOf(packageName);
        const parents = new Set(results.flatMap(({ name }) => ancestorsOf(name)));
        const explained = new Set(results.flatMap(({ name, status }) => status === "failed" ? ancestorsOf(name) : []));
        const locations = new Map(this.logged.toReversed().map((found) => [found.name, found]));
        for (const found of results) {
          if (parents.has(found.name)) {
            if (found.status !== "failed" || explained.has(found.name)) continue;
            found.placeholder = true;
          }
          const { file, line } = found.status === "failed" && locations.get(found.name) || {};
          const folder2 = file && !file.startsWith("/") ? this.tree.goFolder(packageName) : void 0;
          if (file) this.allowance.locate(found, folder2 ? `${folder2}/${file}` : file, line);
          found.name = `${prefix} > ${found.name}`;
          this.cases.push(found);
        }
      }
      finish() {
        const { cases, namesPasses } = this;
        if (this.inPackage) return testRun(TOOL2, { cases, doubt: doubt("no-summary", TOOL2) });
        return testRun(TOOL2, { cases, counts: namesPasses ? countsOf(cases) : null, namesPasses, doubt: this.doubt });
      }
    };
  }
});

// src/runners/jest.ts
var TOOL3, FILE, RESULT3, JestReader;
var init_jest = __esm({
  "src/runners/jest.ts"() {
    "use strict";
    init_reading();
    init_place();
    init_run();
    TOOL3 = "jest";
    FILE = /^ ?(?:PASS|FAIL) (.*\.\w+)(?: \(\d[^()]*\))?$/;
    RESULT3 = /^(✓|✕|○ skipped|✎ todo) (.*)$/;
    JestReader = class {
      allowance;
      /** The verbose reporter's line for each test. */
      results = [];
      failedTests = [];
      failedFiles = [];
      outline = new Outline();
      file;
      project = "";
      inTree = false;
      isRepeating = false;
      isEmpty = false;
      unlocated;
      suites;
      tests;
      constructor(allowance) {
        this.allowance = allowance;
      }
      line(text5) {
        if (this.file === void 0 && text5.startsWith("No tests found, exiting with code")) {
          this.isEmpty = true;
          return "ended";
        }
        if (text5.startsWith("Test Suites: ")) this.suites = text5;
        else if (this.suites !== void 0 && /^Tests: +\d/.test(text5)) {
          this.tests = text5;
          return "ended";
        } else if (text5 === "Summary of all failing tests") this.isRepeating = true;
        else if (!this.isRepeating) this.report(text5);
        if (this.inTree && text5.startsWith("  ")) return "running";
        return this.file === void 0 && this.suites === void 0 ? "idle" : "possible";
      }
      report(text5) {
        const heading = FILE.exec(text5)?.[1];
        if (heading !== void 0) {
          const words3 = heading.split(" ").filter(Boolean);
          const start = words3.findIndex((word) => word.includes("/"));
          this.file = words3.splice(start).join(" ");
          this.project = words3.length > 0 ? ` [${words3.join(" ")}]` : "";
          this.inTree = true;
          this.unlocated = void 0;
          this.outline.close(0);
        } else if (this.file === void 0) return;
        else if (/^ {2}● \S/.test(text5)) this.failure(text5.slice(4));
        else if (!text5.startsWith("  ") || text5.startsWith("  console.")) this.inTree = false;
        else if (this.inTree) this.treeLine(text5);
        else if (this.unlocated) {
          const frame = frameOf(text5);
          if (!frame || !this.file.endsWith(frame.file)) return;
          this.unlocated.line = Number(frame.line);
          this.unlocated = void 0;
        }
      }
      caseOf(path87, status) {
        const name = path87 === "" ? "" : ` > ${path87.replaceAll(" \u203A ", " > ")}`;
        return { name: `${name}${this.project}`, status, file: this.file, byFile: true };
      }
      failure(title) {
        this.inTree = false;
        this.unlocated = void 0;
        if (title === "Test suite failed to run") {
          const last = this.failedFiles.at(-1);
          if (last?.file === this.file && last?.name === this.project) return;
          this.allowance.keep(this.failedFiles, { ...this.caseOf("", "failed"), placeholder: true });
        } else if (title !== "Console")
          this.unlocated = this.allowance.keep(this.failedTests, this.caseOf(title, "failed"));
      }
      treeLine(text5) {
        const depth = (indentOf(text5) >> 1) - 1;
        const [, mark, title = ""] = RESULT3.exec(text5.trimStart()) ?? [];
        if (mark === void 0) {
          this.outline.open(depth, text5.trimStart());
          return;
        }
        const status = mark === "\u2713" ? "passed" : mark === "\u2715" ? "failed" : "skipped";
        const path87 = this.outline.path(depth, status === "skipped" ? title : title.replace(/ \(\d[\d.]* ?m?s\)$/, ""));
        this.allowance.keep(this.results, this.caseOf(path87, status));
      }
      finish() {
        if (this.isEmpty) return emptyRun(TOOL3);
        const { tests, suites = "", failedFiles } = this;
        if (tests === void 0) {
          const cases2 = [...failedFiles, ...this.failedTests];
          return cases2.length > 0 ? testRun(TOOL3, { cases: cases2, doubt: doubt("no-summary", TOOL3) }) : null;
        }
        const counts = {
          passed: numberOf(tests, "passed"),
          failed: numberOf(tests, "failed"),
          skipped: numberOf(tests, "skipped", "todo")
        };
        const failures = failuresAddingUpTo(counts.failed, this.failedTests, withStatus(this.results, "failed"));
        const failed2 = [...failedFiles, ...failures ?? this.failedTests];
        const named2 = new Set(failed2.map(({ file, name }) => `${file}${/ \[[^[]*\]$/.exec(name)?.[0] ?? ""}`));
        const addsUp = failures && named2.size >= numberOf(suites, "failed");
        const isWhole = numberOf(suites, "failed", "passed", "skipped") >= numberOf(suites, "total");
        const { cases, namesPasses } = confirmed(this.results, counts);
        return testRun(TOOL3, {
          cases: [...cases, ...failed2],
          counts: { ...counts, failed: counts.failed + failedFiles.length },
          namesPasses,
          doubt: isWhole ? addsUp ? null : doubt("miscounted", TOOL3) : doubt("fail-fast", TOOL3, "--bail")
        });
      }
    };
  }
});

// src/runners/mocha.ts
var TOOL4, RESULT4, ABORTED, MochaReader;
var init_mocha = __esm({
  "src/runners/mocha.ts"() {
    "use strict";
    init_reading();
    init_test_files();
    init_place();
    init_run();
    TOOL4 = "mocha";
    RESULT4 = /^([✔✓-]|\d+\)) (.*)$/;
    ABORTED = doubt("stray-error", TOOL4);
    MochaReader = class {
      allowance;
      results = [];
      failures = [];
      outline = new Outline();
      counts = { ...NO_TESTS };
      phase = "idle";
      previous;
      /** pnpm drops blank lines, so they can be relied on only once one has been seen. */
      hasBlankLines = false;
      inPrintedObject = false;
      number = 0;
      titles = [];
      failure;
      hasStack = false;
      doubt = null;
      constructor(allowance) {
        this.allowance = allowance;
      }
      line(text5) {
        const progress2 = this.phase === "totals" || this.phase === "failures" ? this.epilogue(text5) : this.report(text5);
        this.previous = text5;
        return progress2;
      }
      report(text5) {
        if (text5 === "") this.hasBlankLines = true;
        else if (!text5.startsWith("  ")) {
          this.inPrintedObject = text5.endsWith("{") || text5.endsWith("[");
          if (text5.startsWith(" Exception during run: ")) this.doubt = ABORTED;
          else if (this.phase === "idle" && text5.startsWith("Error: No test files found")) this.phase = "empty";
          if (this.doubt || this.phase === "empty") return "ended";
        } else {
          const passing = /^ {2}(\d+) passing \(\d+\w+\)$/.exec(text5);
          if (passing) {
            this.counts.passed = Number(passing[1]);
            this.phase = "totals";
            return "running";
          }
          this.treeLine(text5);
        }
        return this.phase === "idle" ? "idle" : "possible";
      }
      treeLine(text5) {
        const indent = indentOf(text5);
        if (indent % 2 === 1) return;
        const depth = indent / 2 - 1;
        const content = text5.slice(indent);
        const [, mark, title = ""] = RESULT4.exec(content) ?? [];
        if (mark === void 0) {
          const isMidSuite = depth === 0 && this.hasBlankLines && this.previous !== "" && this.outline.at(0) !== void 0;
          if (!isMidSuite && !this.inPrintedObject && !content.startsWith("at ")) this.outline.open(depth, content);
          return;
        }
        this.inPrintedObject = false;
        if (depth === 0 && mark !== "-") this.outline.close(0);
        if (/\.\d+ms\)$/.test(title) || mark === "-" && this.phase === "idle" && this.results.length > 1e3) return;
        if (mark !== "-") this.phase = "tests";
        if (mark.endsWith(")")) return;
        const name = this.outline.path(depth, title.replace(/ \(\d+ms\)$/, ""));
        this.allowance.keep(this.results, { name, status: mark === "-" ? "skipped" : "passed" });
      }
      epilogue(text5) {
        if (this.titles.length > 0) {
          if (indentOf(text5) === 5 + 2 * this.titles.length && this.titles.length < 100) {
            this.titles.push(text5.trimStart());
            return "running";
          }
          this.endTitle();
        }
        const heading = `  ${this.number + 1}) `;
        if ((this.number < this.counts.failed || this.phase === "totals") && text5.startsWith(heading)) {
          this.number++;
          this.titles = [text5.slice(heading.length)];
          this.phase = "failures";
        } else if (this.phase === "totals") {
          const [, count4, word] = /^ {2}(\d+) (pending|failing)$/.exec(text5) ?? [];
          if (word) this.counts[word === "pending" ? "skipped" : "failed"] = Number(count4);
          else if (text5 !== "") {
            if (this.hasBlankLines && this.previous !== "") this.doubt ??= doubt("miscounted", TOOL4);
            return "over";
          }
        } else if (/^ +at /.test(text5)) this.locate(text5);
        else if (this.number === this.counts.failed && (this.hasStack || text5 === "" && this.previous === ""))
          return "over";
        return "running";
      }
      endTitle() {
        const titles = this.titles.splice(0);
        const title = titles.at(-1) ?? "";
        const isHook = /^"(?:before|after) (?:all|each)" hook/.test(title);
        if (isHook && titles.length === 1 || title.startsWith("Uncaught error outside test suite")) this.doubt = ABORTED;
        const found = { name: titles.join(" > ").replace(/:$/, ""), status: "failed" };
        this.failure = this.allowance.keep(this.failures, isHook ? { ...found, placeholder: true } : found);
        this.hasStack = false;
      }
      /** The first frame in a test file, or else the outermost one. */
      locate(text5) {
        this.hasStack = true;
        const frame = frameOf(text5);
        if (frame && this.failure && !isTestFile(this.failure.file ?? ""))
          this.allowance.locate(this.failure, frame.file, frame.line);
      }
      finish() {
        if (this.phase === "empty") return emptyRun(TOOL4);
        if (this.phase === "idle" || this.phase === "tests")
          return this.doubt ? testRun(TOOL4, { doubt: this.doubt }) : null;
        const isCut = this.titles.length > 0 || this.phase === "totals" && /^ {2}\d+ p/.test(this.previous ?? "");
        if (this.titles.length > 0) this.endTitle();
        const { counts, failures } = this;
        const { cases, namesPasses } = confirmed(this.results, counts);
        return testRun(TOOL4, {
          cases: [...cases, ...failures],
          counts,
          namesPasses: namesPasses || counts.passed === 0,
          doubt: this.doubt ?? (failures.length === counts.failed && !isCut ? null : doubt("miscounted", TOOL4))
        });
      }
    };
  }
});

// src/runners/node-test.ts
function namesAFile(name) {
  if (!/\.[cm]?[jt]sx?$/.test(name)) return false;
  return name.startsWith("/") ? !name.includes(" > ") && name.includes("/", 1) : !name.includes(" ") && (isTestFile(name) || isTestSupport(name));
}
function nodeRun(entries, totals, ownDoubt) {
  const cases = [];
  let emptyFiles = 0;
  let failedParents = 0;
  for (const entry of entries) {
    const failed3 = entry.status === "failed";
    if (entry.isParent) {
      if (failed3) failedParents++;
      if (failed3 && entry.failedItself) cases.push({ ...entry, placeholder: true });
    } else if (failed3 && isWholeFile(entry)) {
      cases.push({ name: "", status: "failed", file: entry.file ?? entry.name, byFile: true, placeholder: true });
    } else if (!failed3 && namesAFile(entry.name)) emptyFiles++;
    else cases.push(entry);
  }
  if (!totals.complete) return testRun(TOOL5, { cases, doubt: doubt("no-summary", TOOL5) });
  const failures = cases.filter(({ status }) => status === "failed");
  if (totals.sum("tests") === emptyFiles && failures.length === 0) return emptyRun(TOOL5);
  const failedLeaves = entries.filter((entry) => entry.status === "failed" && !entry.isParent).length;
  const failed2 = totals.sum("fail", "cancelled");
  const failuresAddUp = failedLeaves <= failed2 && failed2 <= failedLeaves + failedParents;
  const expected = totals.sum("tests", "suites");
  const found = ownDoubt ?? (failuresAddUp ? null : doubt("miscounted", TOOL5));
  if (entries.length === expected)
    return testRun(TOOL5, { cases, counts: countsOf(cases), namesPasses: true, doubt: found });
  const passedParents = entries.filter((entry) => entry.isParent).length - totals.sum("suites") - (failed2 - failedLeaves);
  const passed = Math.max(0, totals.sum("pass") - emptyFiles - Math.max(0, passedParents));
  const counts = { passed, failed: failuresAddUp ? failures.length : failed2, skipped: totals.sum("skipped", "todo") };
  return testRun(TOOL5, { cases: failures, counts, doubt: found });
}
var TOOL5, TOTAL, isWholeFile, Totals;
var init_node_test = __esm({
  "src/runners/node-test.ts"() {
    "use strict";
    init_reading();
    init_test_files();
    init_run();
    TOOL5 = "node:test";
    TOTAL = /^[#ℹ] (tests|suites|pass|fail|cancelled|skipped|todo|duration_ms) (\d[\d.]*)$/;
    isWholeFile = ({ name, file, line = 1 }) => line === 1 && (file === name || namesAFile(name));
    Totals = class {
      values = /* @__PURE__ */ new Map();
      /** Whether the line was one of the totals. */
      read(text5) {
        const [, name, value] = TOTAL.exec(text5) ?? [];
        if (name === "tests") this.values.clear();
        if (name !== void 0) this.values.set(name, Number(value));
        return name !== void 0;
      }
      get complete() {
        return ["tests", "pass", "fail", "duration_ms"].every((name) => this.values.has(name));
      }
      sum(...names2) {
        return names2.reduce((sum2, name) => sum2 + (this.values.get(name) ?? 0), 0);
      }
    };
  }
});

// src/runners/node-spec.ts
function parse4(mark, rest) {
  const duration4 = DURATION.exec(rest);
  const title = rest.slice(0, duration4?.index);
  const isSkipped = mark === "\uFE63" || mark === "\u26A0" || duration4?.[2] !== void 0;
  const status = isSkipped ? "skipped" : mark === "\u2716" ? "failed" : "passed";
  return { title, status, hasDuration: duration4 !== null, isTimed: duration4?.[1] !== void 0 };
}
function isExplained(entry, index, failed2) {
  return Boolean(entry.failedItself || entry.isParent && failed2[index - 1]?.name.startsWith(entry.name));
}
var RESULT5, DURATION, NodeSpecReader;
var init_node_spec = __esm({
  "src/runners/node-spec.ts"() {
    "use strict";
    init_reading();
    init_node_test();
    init_run();
    RESULT5 = /^( *)([✔✖﹣⚠▶]) (.+)$/;
    DURATION = / \(\d+(\.\d+)?ms\)(?: # (.*))?$/;
    NodeSpecReader = class {
      allowance;
      entries = [];
      /** The list of failures after the totals, which has their locations but not their suites. */
      listed = [];
      outline = new Outline();
      totals = new Totals();
      started = false;
      inList = false;
      /** Locations in the list that no name has followed. */
      unnamed = 0;
      location = null;
      constructor(allowance) {
        this.allowance = allowance;
      }
      line(text5) {
        if (this.totals.complete) return this.afterTotals(text5);
        const [, indent, mark = "", rest = ""] = RESULT5.exec(text5) ?? [];
        if (indent !== void 0) this.result(indent.length >> 1, mark, rest);
        else if (text5.startsWith("\u2139 ") && this.totals.read(text5)) this.started = true;
        if (this.totals.complete) return "running";
        return this.started ? "possible" : "idle";
      }
      result(depth, mark, rest) {
        const { title, status, hasDuration, isTimed } = parse4(mark, rest);
        if (mark === "\u25B6" && !hasDuration) {
          this.outline.open(depth, title);
          return;
        }
        if (!hasDuration && (mark === "\u2714" || !this.started && this.outline.at(0) === void 0)) return;
        if (!isTimed && !this.started && mark === "\u2714") return;
        const isParent = this.outline.at(depth) === title;
        this.allowance.keep(this.entries, { name: this.outline.path(depth, title), status, isParent, isTimed });
        if (isParent) this.outline.close(depth);
        this.started ||= isTimed;
      }
      afterTotals(text5) {
        if (text5 === "" || text5.startsWith("\u2139 ") || this.inList && text5.startsWith(" ")) return "running";
        if (text5 === "\u2716 failing tests:") {
          this.inList = true;
          return "running";
        }
        const { location } = this;
        this.location = this.inList ? /^test at (.+):(\d+):\d+$/.exec(text5) : null;
        if (this.location) {
          this.unnamed++;
          return "running";
        }
        const [, , mark, rest = ""] = RESULT5.exec(text5) ?? [];
        if (!location || mark === void 0) return "over";
        this.unnamed--;
        const { title, status } = parse4(mark, rest);
        if (status === "failed") {
          this.allowance.keep(this.listed, { name: title, status, file: location[1], line: Number(location[2]) });
        }
        return "running";
      }
      /** Pairs the list with the results, which come in the same order. Tells whether all of it was paired. */
      locateFailures() {
        let next = 0;
        const failed2 = this.entries.filter(({ status }) => status === "failed");
        const isNamed = (entry, title) => entry?.name === title || entry?.name.endsWith(` > ${title}`);
        for (const [index, entry] of failed2.entries()) {
          const listed2 = this.listed[next];
          if (!listed2 || !isNamed(entry, listed2.name)) continue;
          const isRepeated = this.listed[next + 1]?.name === listed2.name;
          if (entry.isParent && !isRepeated && !failed2[index + 1]?.isParent && isNamed(failed2[index + 1], listed2.name))
            continue;
          Object.assign(entry, { file: listed2.file, line: listed2.line, failedItself: true });
          next++;
        }
        return next === this.listed.length && this.unnamed === 0;
      }
      finish() {
        if (!this.totals.complete && !this.entries.some(({ status, isTimed }) => isTimed && status === "failed"))
          return null;
        const isPaired = this.locateFailures();
        const expected = this.totals.sum("tests", "suites");
        let entries = this.entries;
        if (this.totals.complete && entries.length > expected) {
          entries = entries.filter((entry) => entry.isTimed || entry.isParent || entry.failedItself);
        }
        const isWhole = isPaired && entries.filter(({ status }) => status === "failed").every(isExplained);
        return nodeRun(entries, this.totals, isWhole ? null : doubt("miscounted", "node:test"));
      }
    };
  }
});

// src/runners/node-tap.ts
var RESULT6, DIRECTIVE, unescaped, NodeTapReader;
var init_node_tap = __esm({
  "src/runners/node-tap.ts"() {
    "use strict";
    init_reading();
    init_node_test();
    init_run();
    RESULT6 = /^(not )?ok \d+ - (.*)$/;
    DIRECTIVE = / # (?:SKIP|TODO|EXPECTED FAILURE)\b/;
    unescaped = (name) => name.replace(/\\([#\\])/g, "$1");
    NodeTapReader = class {
      allowance;
      entries = [];
      outline = new Outline();
      totals = new Totals();
      started = false;
      planned = false;
      last;
      lastDepth = 0;
      /** The indentation of the block of details being read. */
      details;
      crash = null;
      constructor(allowance) {
        this.allowance = allowance;
      }
      line(text5) {
        if (!this.started) {
          this.started = text5 === "TAP version 13";
          return this.started ? "running" : "idle";
        }
        const indent = indentOf(text5);
        const content = text5.slice(indent);
        if (this.details !== void 0 && (text5 === "" || indent >= this.details)) {
          if (indent === this.details) this.detail(content);
          return "running";
        }
        this.details = content === "---" ? indent : void 0;
        if (this.planned) {
          if (!this.totals.read(text5) && !text5.startsWith("#")) return "over";
          return this.totals.complete ? "ended" : "running";
        }
        if (content.startsWith("# Subtest: ")) this.outline.open(indent >> 2, unescaped(content.slice(11)));
        else if (/^1\.\.\d+$/.test(text5)) this.planned = true;
        else if (/^# Error: .* generated asynchronous activity after the test ended/.test(text5)) {
          this.crash = doubt("stray-error", "node:test");
        } else this.result(indent >> 2, content);
        return "running";
      }
      result(depth, content) {
        const [, not, title] = RESULT6.exec(content) ?? [];
        if (title === void 0) return;
        const directive = DIRECTIVE.exec(title);
        const name = this.outline.path(depth, unescaped(title.slice(0, directive?.index)));
        const isSkipped = directive && !(not && directive[0].includes("EXPECTED"));
        const status = isSkipped ? "skipped" : not ? "failed" : "passed";
        this.last = this.allowance.keep(this.entries, {
          name,
          status,
          isParent: this.lastDepth > depth,
          failedItself: true
        });
        this.lastDepth = depth;
      }
      detail(content) {
        const entry = this.last;
        if (content === "...") this.details = void 0;
        else if (entry && content === "type: 'suite'") entry.isParent = true;
        else if (entry?.status === "failed") {
          const [, file, line] = /^location: ['"`](.+):(\d+):\d+['"`]$/.exec(content) ?? [];
          if (file !== void 0) this.allowance.locate(entry, file, line);
          if (content === "failureType: 'subtestsFailed'") entry.failedItself = false;
          if (/^(?:signal: '|exitCode: (?![01]$)\d)/.test(content)) {
            this.crash = doubt("crashed", "A test file");
          }
        }
      }
      finish() {
        if (this.planned && !this.totals.complete && this.outline.at(0) === void 0) return null;
        const addsUp = this.entries.length === this.totals.sum("tests", "suites");
        return nodeRun(this.entries, this.totals, this.crash ?? (addsUp ? null : doubt("miscounted", "node:test")));
      }
    };
  }
});

// src/runners/pytest.ts
function withoutMessage(text5) {
  const dash = text5.indexOf(" - ");
  const bracket = text5.indexOf("[", text5.indexOf("::"));
  if (dash < 0) return text5;
  if (bracket < 0 || bracket > dash) return text5.slice(0, dash);
  const end = text5.indexOf("] - ", bracket);
  return end < 0 ? text5 : text5.slice(0, end + 1);
}
function caseOf(id, word) {
  const status = /^X?PASS/.test(word) ? "passed" : /^(?:FAILED|ERROR)$/.test(word) ? "failed" : "skipped";
  const split2 = id.indexOf("::");
  if (split2 < 0) return { name: "", status, file: id, byFile: true, placeholder: true };
  return { name: id.slice(split2), status, file: id.slice(0, split2), byFile: true };
}
var TOOL6, SECTION, OPENING, QUIET_PROGRESS, TOTALS, OUTCOME, WORDS2, VERBOSE, WORKER, SUMMARY, SUBTEST, idOf, PytestReader;
var init_pytest = __esm({
  "src/runners/pytest.ts"() {
    "use strict";
    init_reading();
    init_allowance();
    init_run();
    TOOL6 = "pytest";
    SECTION = /^=+ ([^=]+) =+$/;
    OPENING = /^(?:test session starts|ERRORS|FAILURES|short test summary info)$/;
    QUIET_PROGRESS = /^[.FEsxXRu]+ +\[ *\d+%\]$/;
    TOTALS = /^(?:=+ )?((?:\d+ [a-z][a-z ]{2,20}, ){0,12}\d+ [a-z][a-z ]{2,20}|no tests ran) in \d[\d.]*s(?: \([\d:]+\))?(?: =+)?$/;
    OUTCOME = /\b(?:passed|failed|errors?|skipped|xfailed|xpassed|deselected|warnings?|no tests ran)\b/;
    WORDS2 = "PASSED|FAILED|ERROR|SKIPPED|XFAIL|XPASS|RERUN";
    VERBOSE = new RegExp(` (${WORDS2})(?= \\(| +\\[ *\\d|$)`);
    WORKER = new RegExp(`^\\[gw\\d+\\] (?:\\[[^\\]]{1,20}\\] )?(${WORDS2}) (.+)$`);
    SUMMARY = /^(PASSED|FAILED|ERROR|XPASS) (.+)$/;
    SUBTEST = /^SUBFAIL(?:ED)? ?([[(].{0,500}?[\])]) (\S+::.+)$/;
    idOf = (found) => `${found.file}${found.name}`;
    PytestReader = class {
      allowance;
      verbose = [];
      summary = [];
      subtests = [];
      reruns = [];
      phase = "idle";
      /** Sessions that a test started and whose output it captured. */
      nested = 0;
      teardownErrors = 0;
      rootdir;
      totals;
      doubt = null;
      constructor(allowance) {
        this.allowance = allowance;
      }
      line(text5) {
        const totals = TOTALS.exec(text5)?.[1];
        const section2 = text5.startsWith("=") ? SECTION.exec(text5)?.[1] : void 0;
        if (totals !== void 0 && OUTCOME.test(totals)) {
          if (this.nested-- > 0) return "running";
          this.totals = totals;
          return "ended";
        }
        if (this.phase === "idle") {
          if (!OPENING.test(section2 ?? "") && !QUIET_PROGRESS.test(text5)) return "idle";
          this.phase = "tests";
        } else if (section2 === "test session starts") this.nested++;
        if (this.nested > 0) return "running";
        if (section2 === "short test summary info") {
          this.phase = "summary";
          this.summary.length = 0;
        } else if (section2 !== void 0 && section2 !== "test session starts") {
          if (this.phase !== "tests" || /^(?:ERRORS|X?FAILURES|X?PASSES|warnings summary)$/.test(section2))
            this.phase = "details";
        } else if (/^(?:!{3,} |INTERNALERROR>|Fatal Python error|\[gw\d+\] node down)/.test(text5)) this.interrupt(text5);
        else if (this.phase === "tests") this.progress(text5);
        else if (this.phase === "summary") this.summarise(text5);
        else if (/^_+ ERROR at teardown of /.test(text5)) this.teardownErrors++;
        return "running";
      }
      interrupt(text5) {
        if (text5.includes("during collection")) {
          this.doubt = doubt("stops-by-default", TOOL6, "--continue-on-collection-errors");
        } else if (text5.includes("stopping after"))
          this.doubt = doubt("fail-fast", TOOL6, text5.includes("after 1 ") ? "-x" : "--maxfail");
        else if (!text5.startsWith("!") || /Interrupt|Exit/.test(text5)) this.doubt ??= doubt("crashed", TOOL6);
      }
      progress(text5) {
        if (text5.startsWith("rootdir: ")) this.rootdir ??= copyOf(text5.slice(9).split(", ")[0] ?? "");
        if (!text5.includes("::")) return;
        const worker = WORKER.exec(text5);
        const result = worker ?? VERBOSE.exec(text5);
        if (!result) return;
        const id = (worker?.[2] ?? text5.slice(0, result.index)).split(" <- ")[0] ?? "";
        const word = result[1] ?? "";
        this.allowance.keep(word === "RERUN" ? this.reruns : this.verbose, caseOf(id, word));
      }
      summarise(text5) {
        const [, word = "", rest] = SUMMARY.exec(text5) ?? [];
        if (rest !== void 0) {
          const found = caseOf(withoutMessage(rest), word);
          if (found.status === "failed" || this.verbose.length === 0) this.allowance.keep(this.summary, found);
          return;
        }
        const [, label, test] = SUBTEST.exec(text5) ?? [];
        if (test === void 0) return;
        this.allowance.keep(this.subtests, { ...caseOf(`${withoutMessage(test)} ${label}`, "FAILED"), placeholder: true });
      }
      finish() {
        const { totals, subtests } = this;
        const lists = [this.summary, this.verbose].map((list) => withStatus(list, "failed"));
        const failedCount = numberOf(totals ?? "", "failed", "errors?") - subtests.length;
        const exact = lists.find((list) => list.length === failedCount);
        const named2 = exact && totals !== void 0 ? exact : lists.find((list) => list.length > 0) ?? [];
        const failures = new Map(named2.map((found) => [idOf(found), found]));
        const failed2 = [...failures.values(), ...subtests];
        if (totals === void 0) return testRun(TOOL6, { cases: failed2, doubt: this.doubt ?? doubt("no-summary", TOOL6) });
        const own3 = {
          passed: numberOf(totals, "passed", "xpassed"),
          failed: failedCount,
          skipped: numberOf(totals, "skipped", "xfailed")
        };
        if (own3.passed + own3.skipped + own3.failed + failed2.length === 0 && !this.doubt) return emptyRun(TOOL6);
        const { cases, namesPasses } = confirmed(
          this.verbose.length > 0 ? this.verbose : withStatus(this.summary, "passed"),
          own3
        );
        const retried = new Set(this.reruns.map(idOf));
        for (const found of cases) if (retried.size > 0 && retried.has(idOf(found))) found.flaky = true;
        const repeated = named2.length - failures.size;
        const passed = Math.max(0, own3.passed - Math.max(0, this.teardownErrors - repeated));
        return testRun(TOOL6, {
          cases: [...cases.filter((found) => failures.size === 0 || !failures.has(idOf(found))), ...failed2],
          counts: { ...own3, passed, failed: Math.max(0, own3.failed - repeated) },
          namesPasses,
          projectRoot: this.rootdir,
          doubt: this.doubt ?? (exact ? null : doubt("miscounted", TOOL6, "-ra"))
        });
      }
    };
  }
});

// src/runners/vitest.ts
function caseOf2(title, status) {
  const [, barred, coloured, file, rest = ""] = TITLE.exec(title) ?? [];
  const project = barred ?? coloured;
  if (file === void 0) return void 0;
  return { name: `${rest.startsWith(" >") ? rest : ""}${project ? ` [${project}]` : ""}`, status, file, byFile: true };
}
var TOOL7, START, SECTION2, RESULT7, TITLE, NOTES, STATUS2, VitestReader;
var init_vitest = __esm({
  "src/runners/vitest.ts"() {
    "use strict";
    init_reading();
    init_allowance();
    init_run();
    TOOL7 = "vitest";
    START = /^ RUN +v\d\S* (.+)$/;
    SECTION2 = /^⎯+ (Failed Suites|Failed Tests|Unhandled Errors?|Startup Error) (?:(\d+) )?⎯+$/;
    RESULT7 = /^ ([✓×↓□]) (.+)$/;
    TITLE = /^(?:\|([^|]+)\| | (\S[^>]{0,100}?) {2})?([^>]+?\.\w+)( > .*| \[ .* \])?$/;
    NOTES = /(?: \d+ms)?(?: \(retry x\d+\))?(?: \(repeat x\d+\))?(?: \d+ MB heap used)?$/;
    STATUS2 = { "\u2713": "passed", "\xD7": "failed" };
    VitestReader = class {
      allowance;
      /** The verbose reporter's line for each test. */
      results = [];
      failedTests = [];
      failedSuites = [];
      section;
      /** Headings that share the error below them. */
      unlocated = [];
      afterHeading = false;
      started = false;
      isEmpty = false;
      directory;
      suiteCount = 0;
      files;
      tests;
      doubt = null;
      constructor(allowance) {
        this.allowance = allowance;
      }
      line(text5) {
        const section2 = text5.startsWith("\u23AF") ? SECTION2.exec(text5) : null;
        if (!this.started) {
          const directory = START.exec(text5)?.[1];
          if (directory === void 0 && !section2 && !text5.startsWith(" Test Files  ")) return "idle";
          this.started = true;
          this.directory = directory && copyOf(directory);
        }
        if (section2) this.enter(section2[1] ?? "", Number(section2[2]));
        else if (text5.startsWith(" Test Files  ")) this.files = text5;
        else if (this.files !== void 0 && text5.startsWith("      Tests  ")) {
          this.tests = text5;
          return "ended";
        } else if (text5.startsWith("No test files found, exiting") && this.results.length === 0) {
          this.isEmpty = true;
          return "ended";
        } else if (this.section) this.failure(text5, this.section);
        else this.result(text5);
        return "running";
      }
      enter(section2, count4) {
        if (section2 === "Failed Suites") {
          this.section = this.failedSuites;
          this.suiteCount = count4;
        } else if (section2 === "Failed Tests") this.section = this.failedTests;
        else this.doubt = doubt("stray-error", TOOL7);
      }
      result(text5) {
        const [, mark = "", title] = RESULT7.exec(text5) ?? [];
        if (!title?.includes(" > ")) return;
        const status = mark === "\u2713" || mark === "\xD7" ? STATUS2[mark] : "skipped";
        const found = caseOf2(
          status === "skipped" ? title.replace(/ \d+ms(?: \[[^[]*\])?$/, "") : title.replace(NOTES, ""),
          status
        );
        if (found && status === "passed" && title.includes(" (retry x")) found.flaky = true;
        if (found) this.allowance.keep(this.results, found);
      }
      failure(text5, list) {
        const found = text5.startsWith(" FAIL  ") ? caseOf2(text5.slice(7), "failed") : void 0;
        if (found) {
          if (!this.afterHeading) this.unlocated = [];
          this.unlocated.push(this.allowance.keep(list, found));
        } else if (text5.startsWith(" \u276F ")) {
          const frame = /:(\d{1,9}):\d{1,9}$/.exec(text5);
          const file = this.unlocated[0]?.file;
          if (frame && file && text5.slice(0, frame.index).endsWith(file)) {
            for (const heading of this.unlocated.splice(0)) if (heading.file === file) heading.line = Number(frame[1]);
          }
        }
        this.afterHeading = found !== void 0;
      }
      finish() {
        if (this.isEmpty) return emptyRun(TOOL7);
        const { directory, tests, files = "" } = this;
        const suites = (failuresAddingUpTo(this.suiteCount, this.failedSuites, []) ?? this.failedSuites).map((found) => ({
          ...found,
          placeholder: true
        }));
        const failedResults = withStatus(this.results, "failed");
        const named2 = this.failedTests.length > 0 ? this.failedTests : failedResults;
        if (tests === void 0)
          return testRun(TOOL7, { cases: [...suites, ...named2], directory, doubt: this.doubt ?? doubt("no-summary", TOOL7) });
        const counts = {
          passed: numberOf(tests, "passed", "expected fail"),
          failed: numberOf(tests, "failed"),
          skipped: numberOf(tests, "skipped", "todo")
        };
        const failures = failuresAddingUpTo(counts.failed, this.failedTests, failedResults);
        const failed2 = [...suites, ...failures ?? named2];
        const failedFiles = new Set(failed2.map(({ file, name }) => `${file}${/ \[[^[]*\]$/.exec(name)?.[0] ?? ""}`));
        const addsUp = failures && suites.length === this.suiteCount && failedFiles.size >= numberOf(files, "failed");
        const isWhole = (summary2) => numberOf(summary2, "passed", "expected fail", "failed", "skipped", "todo") >= Number(/\((\d+)\)$/.exec(summary2)?.[1] ?? 0);
        const stopped = isWhole(tests) && isWhole(files) ? null : doubt("fail-fast", TOOL7, "--bail");
        const { cases, namesPasses } = confirmed(this.results, counts);
        return testRun(TOOL7, {
          cases: [...cases, ...failed2],
          counts: { ...counts, failed: counts.failed + suites.length },
          namesPasses,
          directory,
          doubt: this.doubt ?? stopped ?? (addsUp ? null : doubt("miscounted", TOOL7))
        });
      }
    };
  }
});

// src/runners/output/stream.ts
var UNANNOUNCED, ANNOUNCED, LINTERS, MISHAPS, ANY_MISHAP, BYTES_PER_RUN, Stream;
var init_stream = __esm({
  "src/runners/output/stream.ts"() {
    "use strict";
    init_reading();
    init_cargo_test();
    init_diagnostics();
    init_go_test();
    init_jest();
    init_mocha();
    init_node_spec();
    init_node_tap();
    init_pytest();
    init_vitest();
    UNANNOUNCED = [NodeSpecReader, JestReader, MochaReader];
    ANNOUNCED = [NodeTapReader, VitestReader, PytestReader, GoTestReader, CargoTestReader];
    LINTERS = [TscReader, EslintReader, LocatedReader];
    MISHAPS = [
      [
        /^(?:Jest: .{0,200}threshold|ERROR: Coverage for |FAIL Required test coverage|Coverage failure: total of)/,
        doubt("coverage-threshold")
      ],
      [/^[#ℹ] Error: [\d.]+% \w+ coverage does not meet threshold/, doubt("coverage-threshold")],
      [/^ESLint found too many warnings/, doubt("warning-limit", "ESLint")],
      [/^error: could not compile /, doubt("blocked", "The compiler")],
      [/^(?:FATAL ERROR: .{0,200}heap|Oops! Something went wrong|Segmentation fault)/, doubt("crashed", "A tool")]
    ];
    ANY_MISHAP = new RegExp(MISHAPS.map(([pattern]) => pattern.source).join("|"));
    BYTES_PER_RUN = 500;
    Stream = class {
      /** Stamped on the runs that start from now on. */
      scope;
      runs = [];
      /** Doubts that belong to no run. */
      mishaps = /* @__PURE__ */ new Set();
      allowance;
      tree;
      slots;
      owner;
      lines = 0;
      constructor(scope, allowance, tree) {
        this.scope = scope;
        this.allowance = allowance;
        this.tree = tree;
        this.slots = [...ANNOUNCED, ...UNANNOUNCED, ...LINTERS].map((kind) => ({
          kind,
          reader: new kind(allowance, tree)
        }));
      }
      /** Whether a tool is certainly running, so that the output is its own or its tests'. */
      get isBusy() {
        return this.owner !== void 0;
      }
      line(text5) {
        this.lines++;
        if (ANY_MISHAP.test(text5)) {
          for (const [pattern, mishap] of MISHAPS) if (pattern.test(text5)) this.mishaps.add(mishap);
        }
        const { owner } = this;
        if (owner && this.claims(owner, text5)) return;
        for (const slot of this.slots) if (slot !== owner && this.claims(slot, text5)) return;
      }
      claims(slot, text5) {
        let progress2 = this.offer(slot, text5);
        if (progress2 === "over") progress2 = this.offer(slot, text5);
        return progress2 === "running" || progress2 === "ended";
      }
      offer(slot, text5) {
        const progress2 = slot.reader.line(text5);
        if (progress2 === "idle") return progress2;
        slot.start ??= { line: this.lines, scope: this.scope };
        this.owner = progress2 === "running" ? slot : void 0;
        if (progress2 === "ended" || progress2 === "over") this.close(slot, true);
        return progress2;
      }
      close(slot, reachedEnd) {
        const { start, reader, kind } = slot;
        this.reset(slot);
        if (!start) return;
        const run2 = reader.finish();
        if (!run2) {
          const wasFollowed = this.runs.some((later) => later.line > start.line && later.run.tool !== "diagnostics");
          if (!reachedEnd && !wasFollowed) this.mishaps.add(doubt("no-summary", "A test runner"));
          return;
        }
        if (UNANNOUNCED.includes(kind) && run2.counts) this.forgetTestOutput(start.line);
        this.allowance.take(BYTES_PER_RUN);
        this.runs.push({ run: run2, ...start });
      }
      reset(slot) {
        slot.reader = new slot.kind(this.allowance, this.tree);
        slot.start = void 0;
      }
      /** What looked like another tool while a runner was under way was printed by its tests. */
      forgetTestOutput(since) {
        for (const slot of this.slots) {
          if (slot.kind === MochaReader && !slot.start) this.reset(slot);
          if (!slot.start || ANNOUNCED.includes(slot.kind)) continue;
          const isSuspect = slot.start.line >= since || slot.kind === LocatedReader;
          if (isSuspect && slot.reader.finish()?.kind !== "test") this.reset(slot);
        }
        const firstSuspect = this.runs.findLastIndex(({ line }) => line < since) + 1;
        for (const later of this.runs.splice(firstSuspect)) if (later.run.kind === "test") this.runs.push(later);
      }
      /** Ends the runs of linters, which may print no last line, so that the next package's errors are its own. */
      endLinters() {
        for (const slot of this.slots) if (slot.start && LINTERS.includes(slot.kind)) this.close(slot, true);
      }
      end() {
        if (this.owner) this.close(this.owner, false);
        this.owner = void 0;
        this.endLinters();
        for (const slot of this.slots) this.close(slot, false);
        this.runs.sort((a, b) => a.line - b.line);
      }
    };
  }
});

// src/runners/output/workspaces.ts
function doubtAbout(scope, runs2) {
  const { scripts } = scope;
  const label = scope.label || (scope.revealed ?? "A workspace");
  if (!runs2.some(({ cases }) => cases.some(({ status }) => status === "failed"))) {
    return doubt("unnamed-failure", label);
  }
  for (const script of scripts.values()) {
    const commands3 = parseLine(script.split(" | ")[0] ?? "").flatMap((item) => "words" in item ? [unwrap(item.words)] : []).filter((words3) => !/^(?:echo|cd|exit)$/.test(programOf(words3)));
    const option = commands3.map(stopOption).find(Boolean);
    if (option) return doubt("fail-fast", label, option);
    const last = commands3.at(-1) ?? [];
    const request = requestOf(last);
    const tool = toolOf(last);
    const expected = commands3.filter((words3) => toolOf(words3) === tool).length;
    const ran2 = request?.kind === "script" ? scripts.has(request.name) : runs2.filter((run2) => run2.tool === tool).length >= expected;
    if (commands3.length > 1 && !ran2) {
      return doubt("step-unreached", `\`${last.join(" ")}\` in ${label}`);
    }
  }
  return null;
}
var BANNER, NAMELESS_BANNER, PNPM_START, TURBO_START, MAX_SCRIPTS, BYTES_PER_SCOPE, BYTES_PER_STREAM, Workspaces;
var init_workspaces = __esm({
  "src/runners/output/workspaces.ts"() {
    "use strict";
    init_reading();
    init_fail_fast();
    init_package_managers();
    init_programs();
    init_shell();
    init_allowance();
    init_stream();
    BANNER = /^> (@?[^\s@]+)@\S* (\S+)(?: (\/.*))?$/;
    NAMELESS_BANNER = /^> ([\w:.-]+)$/;
    PNPM_START = /^(\S+) (\S+)\$ (.+)$/;
    TURBO_START = /^(?:([^\s:]+):(\S+): )?cache (?:miss|hit|bypass)\b/;
    MAX_SCRIPTS = 100;
    BYTES_PER_SCOPE = 2e3;
    BYTES_PER_STREAM = 1e4;
    Workspaces = class {
      /** Some package's output was withheld, so its passes are unknown. */
      isPartial = false;
      allowance;
      tree;
      home;
      main;
      scopes = /* @__PURE__ */ new Map();
      nameless = [];
      streams = /* @__PURE__ */ new Map();
      turboTasks = /* @__PURE__ */ new Map();
      /** Turborepo's task under way, when it groups output instead of prefixing it, as on GitHub Actions. */
      group;
      previous = "";
      announced;
      homeName;
      turboWentOn = false;
      turboUnaccounted = 0;
      stop = null;
      constructor(allowance, tree) {
        this.allowance = allowance;
        this.tree = tree;
        this.home = { label: "", directory: tree.workingDirectory, scripts: /* @__PURE__ */ new Map() };
        this.main = new Stream(this.home, allowance, tree);
      }
      line(text5) {
        if (!this.routeByPrefix(text5) && (this.main.isBusy || !this.readOwnLine(text5))) {
          if (this.group) this.packageLine(this.group, text5);
          else {
            this.main.line(text5);
            if (!this.main.isBusy) this.readBanner(text5);
          }
        }
        this.previous = text5;
      }
      routeByPrefix(text5) {
        if (this.streams.size === 0) return false;
        const colon = text5.indexOf(": ");
        const end = colon < 0 && text5.endsWith(":") ? text5.length - 1 : colon;
        const stream = end > 0 && end < 300 ? this.streams.get(text5.slice(0, end)) : void 0;
        if (stream) this.packageLine(stream, text5.slice(end + 2));
        return stream !== void 0;
      }
      packageLine(stream, text5) {
        const { scope } = stream;
        if (text5 === "Failed" && scope.label === scope.directory) scope.failed = true;
        if (text5.includes("command finished with error, but continuing")) this.turboWentOn = true;
        stream.line(text5);
        if (stream.isBusy) return;
        this.readNpmError(text5, scope);
        if (!text5.startsWith("> ")) return;
        const [, , script, path87] = BANNER.exec(text5) ?? [];
        if (path87 !== void 0) scope.revealed ??= this.tree.inside(copyOf(path87));
        this.noteScript(scope, script, text5);
      }
      /** A banner is two lines: the script's name, then its command. */
      noteScript(scope, script, text5) {
        if (script === void 0 && this.announced?.scope === scope && scope.scripts.size < MAX_SCRIPTS && this.allowance.take(BYTES_PER_SCOPE)) {
          scope.scripts.set(this.announced.script, copyOf(text5.slice(2)));
        }
        this.announced = script === void 0 ? void 0 : { scope, script: copyOf(script) };
      }
      readBanner(text5) {
        this.readNpmError(text5, this.main.scope);
        if (!text5.startsWith("> ")) return;
        const nameless = NAMELESS_BANNER.exec(this.previous)?.[1];
        if (nameless !== void 0 && !this.announced && this.allowance.take(BYTES_PER_SCOPE)) {
          this.main.endLinters();
          this.main.scope = { label: "", directory: this.home.directory, scripts: /* @__PURE__ */ new Map() };
          this.nameless.push(this.main.scope);
          this.noteScript(this.main.scope, nameless, this.previous);
        }
        const [, name, script, path87] = BANNER.exec(text5) ?? [];
        if (name !== void 0) {
          this.main.endLinters();
          this.homeName ??= this.tree.packageName() ?? copyOf(name);
          const directory = path87 && this.tree.inside(copyOf(path87));
          const isHome = directory ? `${this.tree.workingDirectory}/`.startsWith(`${directory}/`) || directory === "." : name === this.homeName;
          this.main.scope = isHome ? this.home : this.scopeOf(directory || name, directory);
        }
        this.noteScript(this.main.scope, script, text5);
      }
      scopeOf(label, directory) {
        const scope = this.scopes.get(label) ?? { label: copyOf(label), directory, scripts: /* @__PURE__ */ new Map() };
        if (!this.scopes.has(label) && this.allowance.take(BYTES_PER_SCOPE)) this.scopes.set(scope.label, scope);
        return scope;
      }
      open(prefix, scope) {
        if (!this.streams.has(prefix) && this.allowance.take(BYTES_PER_STREAM)) {
          this.streams.set(copyOf(prefix), new Stream(scope, this.allowance, this.tree));
        }
        return this.streams.get(prefix);
      }
      /** Whether the line was a package manager's or Turborepo's own, and needs no more reading. */
      readOwnLine(text5) {
        const [, folder2, script = "", command = ""] = text5.includes("$ ") && !this.group && PNPM_START.exec(text5) || [];
        if (folder2 !== void 0) {
          const directory = this.tree.resolve(copyOf(folder2), this.tree.workingDirectory);
          const scope = this.scopeOf(directory, directory);
          if (this.open(`${folder2} ${script}`, scope) && scope.scripts.size < MAX_SCRIPTS)
            scope.scripts.set(copyOf(script), copyOf(command));
          return true;
        }
        if (text5.includes("cache ") && this.startTurboTask(text5)) return true;
        if (this.turboTasks.size > 0 || text5.startsWith(" Tasks: ")) this.readTurboLine(text5);
        if (text5.includes("ERR")) this.readPnpmError(text5);
        return false;
      }
      startTurboTask(text5) {
        const start = TURBO_START.exec(text5);
        const [, name, task] = (start && !start[1] ? /^(?:::group::)?([^\s:]+):(\S+)$/.exec(this.previous) : start) ?? [];
        if (name === void 0) return false;
        const scope = { label: copyOf(name), scripts: /* @__PURE__ */ new Map() };
        const stream = this.open(`${name}:${task}`, scope);
        if (stream) this.turboTasks.set(copyOf(`${name}#${task}`), stream.scope);
        if (text5.includes("suppressing logs")) this.isPartial = true;
        this.group = start?.[1] ? void 0 : stream;
        return true;
      }
      readTurboLine(text5) {
        if (text5.includes("command finished with error, but continuing")) this.turboWentOn = true;
        const [, successful, total] = /^ Tasks: +(\d+) successful, (\d+) total$/.exec(text5) ?? [];
        if (text5 === "::endgroup::" || total !== void 0) this.group = void 0;
        if (total !== void 0) {
          this.turboUnaccounted = Number(total) - Number(successful);
          this.isPartial ||= Number(total) > this.turboTasks.size;
        } else if (this.turboUnaccounted > 0 && text5.startsWith("Failed: ")) {
          for (const task of text5.slice(8).trim().split(", ")) {
            const scope = this.turboTasks.get(task);
            if (!scope) continue;
            scope.failed = true;
            this.turboUnaccounted--;
          }
        }
      }
      readNpmError(text5, scope) {
        const folder2 = /^npm (?:error|ERR!) (?: *at )?location:? (\/.*)$/.exec(text5)?.[1];
        if (folder2 === void 0) return;
        scope.failed = true;
        scope.revealed ??= this.tree.inside(copyOf(folder2));
      }
      readPnpmError(text5) {
        if (/^\s?ERR_PNPM_RECURSIVE_(?:RUN|EXEC)_FIRST_FAIL/.test(text5)) {
          this.stop = doubt("stops-by-default", "pnpm", "--no-bail");
        }
        const directory = /^\s?ERROR\s/.test(text5) && this.previous.endsWith(":") && this.tree.inside(this.previous.slice(0, -1));
        if (directory && directory !== this.tree.workingDirectory) this.scopeOf(directory).failed = true;
      }
      end() {
        const streams = [this.main, ...this.streams.values()];
        for (const stream of streams) stream.end();
        const runs2 = streams.flatMap((stream) => stream.runs);
        const tasks = [...this.turboTasks.values()];
        if (this.turboUnaccounted > 0 || !this.turboWentOn && tasks.some(({ failed: failed2 }) => failed2)) {
          this.stop ??= doubt("stops-by-default", "Turborepo", "--continue");
        }
        let found = this.stop;
        for (const scope of [...this.scopes.values(), ...this.nameless, ...tasks].filter(({ failed: failed2 }) => failed2)) {
          found ??= doubtAbout(
            scope,
            runs2.flatMap((other) => other.scope === scope ? other.run : [])
          );
        }
        return { runs: runs2, doubt: found, mishaps: streams.flatMap(({ mishaps }) => [...mishaps]) };
      }
    };
  }
});

// src/runners/output/output.ts
import { posix as posix6 } from "node:path";
import { stripVTControlCharacters as stripVTControlCharacters4 } from "node:util";
function createOutputReader(place) {
  const tree = new Tree2(place);
  const allowance = new Allowance();
  const workspaces = new Workspaces(allowance, tree);
  return {
    line(text5) {
      if (!allowance.exceeded) workspaces.line(plain3(text5));
    },
    end(reported) {
      const { runs: runs2, doubt: stop, mishaps } = workspaces.end();
      if (runs2.length === 0 && !allowance.exceeded && !reported) return null;
      const tools = runs2.map(({ run: run2 }) => ({ name: run2.tool, failed: hasFailure(run2) }));
      const testRuns = runs2.map(({ run: run2 }) => run2).filter(({ kind }) => kind === "test");
      const isPartial = workspaces.isPartial || allowance.exceeded;
      const cases = runs2.flatMap(({ run: run2, scope }) => casesOf2(run2, scope, tree));
      const counts = isPartial ? null : totalOf(testRuns);
      const isMended = (run2) => reported && run2.kind === "test" && run2.doubt?.kind === "miscounted";
      const hasFailed = [...tools, ...reported?.tools ?? []].some(({ failed: failed2 }) => failed2);
      const isLimit = ({ kind }) => kind === "coverage-threshold" || kind === "warning-limit";
      const doubts = [
        allowance.exceeded && doubt("too-many-results"),
        reported?.doubt,
        stop,
        ...runs2.map(({ run: run2 }) => !isMended(run2) && run2.doubt),
        (counts?.failed ?? 0) > (reported?.counts?.failed ?? Infinity) && doubt("unreported-failures"),
        ...mishaps.filter((mishap) => hasFailed && !isLimit(mishap)),
        ...mishaps.filter(isLimit)
      ];
      const found = doubts.find(Boolean) || null;
      const namesPasses = !isPartial && testRuns.every((run2) => run2.namesPasses);
      if (!reported) return { tools, cases, counts, namesPasses, doubt: found };
      return {
        ...reported,
        tools: tools.length > 0 ? tools : reported.tools,
        cases: [...reported.cases, ...cases.filter(({ kind }) => kind === "diagnostic")],
        doubt: found
      };
    }
  };
}
function plain3(line) {
  const text5 = (line.includes("\x1B") ? stripVTControlCharacters4(line) : line).trimEnd();
  const shown = text5.includes("\r") ? text5.slice(text5.lastIndexOf("\r") + 1) : text5;
  return shown.length > HEAD + TAIL ? shown.slice(0, HEAD) + shown.slice(-TAIL) : shown;
}
function totalOf(runs2) {
  const total = { passed: 0, failed: 0, skipped: 0 };
  for (const { counts } of runs2) {
    if (!counts) return null;
    total.passed += counts.passed;
    total.failed += counts.failed;
    total.skipped += counts.skipped;
  }
  return runs2.length > 0 ? total : null;
}
function directoryOf(run2, scope, tree) {
  const project = run2.projectRoot && tree.inside(run2.projectRoot);
  const below = project && posix6.relative(`/${scope.directory ?? "."}`, `/${project}`);
  if (below && !below.startsWith("..") && !run2.cases.some(({ file }) => file?.startsWith(`${below}/`))) return project;
  return run2.directory && tree.inside(run2.directory);
}
function casesOf2(run2, scope, tree) {
  const directory = directoryOf(run2, scope, tree);
  const label = scope.label === "" ? "" : `${scope.label} > `;
  let last;
  return run2.cases.map(({ name, status, file: printed, line, byFile, flaky, placeholder }) => {
    if (printed !== void 0 && printed !== last?.printed) {
      const file = tree.resolve(printed, directory ?? scope.revealed ?? scope.directory);
      const stem = scope.directory ? tree.resolve(printed, directory ?? scope.directory) : label + tree.resolve(printed, void 0);
      last = { printed, file, stem };
    }
    const found = { id: `${byFile ? last?.stem : label}${tree.withoutRoot(name)}`, status, kind: run2.kind };
    if (printed !== void 0) found.file = last?.file;
    if (line !== void 0) found.line = line;
    if (flaky) found.flaky = true;
    if (placeholder) found.placeholder = true;
    return found;
  });
}
var HEAD, TAIL, hasFailure;
var init_output = __esm({
  "src/runners/output/output.ts"() {
    "use strict";
    init_reading();
    init_allowance();
    init_place();
    init_workspaces();
    HEAD = 1500;
    TAIL = 200;
    hasFailure = (run2) => Boolean(run2.counts?.failed) || run2.cases.some(({ status }) => status === "failed");
  }
});

// src/verify/test-reports.ts
import { closeSync as closeSync2, lstatSync as lstatSync9, openSync as openSync2, readSync, rmSync as rmSync11 } from "node:fs";
import path49 from "node:path";
function isReport(file) {
  const [descriptor, head] = [openSync2(file, "r"), Buffer.alloc(8192)];
  readSync(descriptor, head);
  closeSync2(descriptor);
  return /<test(?:suite|case)/.test(head.toString(head[0] === 255 ? "utf16le" : "utf8"));
}
async function listMatches(tree, { testReport, workingDirectory }) {
  if (testReport.length === 0) return [];
  const globs3 = fromBoth(testReport, workingDirectory);
  const folders = globs3.map((glob) => `:(literal)${fixedPartOf(glob) || "."}`);
  const names2 = (await tree.list("--cached", "--others", "--", ...folders)).map(shownPath).filter(matchGlobs(globs3));
  return names2.flatMap((name) => {
    const file = path49.join(tree.dir, name);
    const stats = lstatSync9(file, { throwIfNoEntry: false });
    return stats?.isFile() ? [{ name, file, changedAt: stats.ctimeMs, isReport: isReport(file) }] : [];
  });
}
async function awaitReports(tree, settings) {
  const before = await listMatches(tree, settings);
  for (const { file, isReport: isReport2 } of before) if (isReport2) rmSync11(file, { force: true });
  const changedAt = new Map(before.map((match) => [match.name, match.changedAt]));
  return async () => {
    const written = (await listMatches(tree, settings)).filter(
      (match) => match.changedAt !== changedAt.get(match.name)
    );
    const [unread] = settings.testReport.flatMap((glob) => {
      const matches = matchGlobs(fromBoth([glob], settings.workingDirectory));
      const own3 = glob.startsWith("!") ? [] : written.filter(({ name }) => matches(name));
      return own3.some(({ isReport: isReport2 }) => isReport2) ? [] : own3;
    });
    return {
      files: written.filter(({ isReport: isReport2 }) => isReport2).map(({ file }) => file),
      unread: unread && doubt("unread-report", unread.name)
    };
  };
}
var fromBoth;
var init_test_reports = __esm({
  "src/verify/test-reports.ts"() {
    "use strict";
    init_globs();
    init_reading();
    init_changes();
    fromBoth = (globs3, folder2) => [
      ...globs3,
      ...globs3.map((glob) => glob.replace(/^(!?)(\.\/)*/, `$1${folder2}/`))
    ];
  }
});

// require:saxes
var require_saxes = __commonJS({
  "require:saxes"(exports, module) {
    module.exports = __require("./vendor/saxes.cjs");
  }
});

// library:saxes
var saxes_exports = {};
__export(saxes_exports, {
  default: () => import_saxes.default
});
var import_saxes;
var init_saxes = __esm({
  "library:saxes"() {
    __reExport(saxes_exports, __toESM(require_saxes()));
    import_saxes = __toESM(require_saxes());
  }
});

// src/runners/junit.ts
var junit_exports = {};
__export(junit_exports, {
  readJunit: () => readJunit
});
import { createReadStream as createReadStream4 } from "node:fs";
import { basename } from "node:path";
async function readJunit(files, place) {
  const tree = new Tree2(place);
  const allowance = new Allowance();
  const cases = [];
  let found = null;
  for (const file of files) {
    const report = new Report(allowance, tree);
    try {
      await report.read(file);
    } catch {
      report.problem = "malformed-report";
    }
    if (report.problem) found ??= doubt(report.problem, tree.inside(file) ?? basename(file));
    for (const { name, ...rest } of report.cases()) cases.push({ id: name, kind: "test", ...rest });
  }
  const counts = countsOf(cases);
  return {
    tools: [{ name: "junit", failed: counts.failed > 0 }],
    cases,
    counts: allowance.exceeded ? null : counts,
    namesPasses: !allowance.exceeded,
    doubt: allowance.exceeded ? doubt("too-many-results") : found
  };
}
function pythonFile(classname) {
  const parts = classname.split(".");
  const module = parts.findLastIndex((part) => /^[a-z_]/.test(part));
  return module < 0 ? void 0 : `${parts.slice(0, module + 1).join("/")}.py`;
}
var HARMLESS, SOURCE_FILE, Report;
var init_junit = __esm({
  "src/runners/junit.ts"() {
    "use strict";
    init_saxes();
    init_reading();
    init_test_files();
    init_node_test();
    init_allowance();
    init_place();
    init_run();
    HARMLESS = /disallowed character\.$|malformed character entity\.$/;
    SOURCE_FILE = /^[^\s:]*[^\s:./]\.(?:[cm]?[jt]sx?|py|rb|php|go|rs)$/;
    Report = class {
      problem = null;
      allowance;
      tree;
      parser = new saxes_exports.SaxesParser();
      found = [];
      suites = [];
      current;
      isTodo = false;
      isNodeTest = false;
      isPytest = false;
      hasRoot = false;
      /** Elements that name a failure, of which a test can have several. */
      failures = 0;
      failedSuites = 0;
      constructor(allowance, tree) {
        this.allowance = allowance;
        this.tree = tree;
      }
      async read(file) {
        const { parser: parser2 } = this;
        parser2.on("opentag", ({ name, attributes }) => this.open(name, attributes));
        parser2.on("closetag", ({ name }) => this.close(name));
        parser2.on("comment", (text5) => this.comment(text5));
        parser2.on("error", (error2) => {
          if (!HARMLESS.test(error2.message)) throw error2;
        });
        let decoder;
        for await (const chunk of createReadStream4(file)) {
          if (this.allowance.exceeded) return;
          decoder ??= new TextDecoder(chunk[0] === 255 ? "utf-16le" : "utf-8");
          parser2.write(decoder.decode(chunk, { stream: true }));
        }
        parser2.close();
        if (!this.hasRoot) this.problem = "unread-report";
      }
      open(tag, attributes) {
        const { current } = this;
        if (tag === "testsuite" || tag === "testsuites") {
          this.hasRoot = true;
          this.isPytest ||= attributes.name === "pytest";
          const claimed = (Number(attributes.failures) || 0) + (Number(attributes.errors) || 0);
          const name = tag === "testsuite" ? attributes.name ?? "" : "";
          this.suites.push({ name, file: attributes.file ?? attributes.filepath, claimed, failuresBefore: this.failures });
        } else if (tag === "testcase") this.startCase(attributes);
        else if (tag === "failure" || tag === "error") {
          if (current) current.status = "failed";
          else this.failSuite();
          if (current && current.file === void 0) this.listenForStack(true);
          this.failures++;
        } else if (current && tag === "skipped") {
          this.isTodo = attributes.type === "todo";
          if (current.status === "passed") current.status = "skipped";
        } else if (current && /^(?:flaky(?:Failure|Error)|rerun(?:Failure|Error)?)$/.test(tag)) current.flaky = true;
      }
      startCase({ name = "", classname = "", file, line, status }) {
        this.isNodeTest = classname === "test" && this.suites[0]?.name === "";
        const suites = this.suites.map((suite) => suite.name).filter(Boolean);
        const suiteFile = suites.findLast((suite) => SOURCE_FILE.test(suite));
        const parents = this.isNodeTest || classname === "" ? this.isPytest ? [] : suites : [suiteFile, classname];
        const printed = file ?? [classname, suiteFile, this.suites.at(-1)?.file].find((path88) => SOURCE_FILE.test(path88 ?? "")) ?? (this.isPytest ? pythonFile(classname) : void 0);
        const isFile2 = name === classname ? SOURCE_FILE.test(name) : this.isNodeTest && suites.length === 0 && namesAFile(name);
        const path87 = isFile2 ? name : printed;
        const found = {
          name: this.tree.withoutRoot([.../* @__PURE__ */ new Set([...parents, name])].filter(Boolean).join(" > ")),
          status: "passed"
        };
        if (path87 !== void 0) found.file = this.tree.resolve(path87.replaceAll("\\", "/"), this.tree.workingDirectory);
        if (Number(line) > 0) found.line = Number(line);
        if (isFile2 || classname === "Test suite failed to run" || this.isPytest && classname === "")
          found.placeholder = true;
        if (/^(?:notrun|skipped|disabled)$/.test(status ?? "")) found.status = "skipped";
        this.current = found;
        this.isTodo = false;
      }
      /** The parser gathers text only while someone listens, and a test's output can be huge. */
      listenForStack(listening) {
        for (const event of ["text", "cdata"]) {
          if (listening) this.parser.on(event, (text5) => this.locateBy(text5));
          else this.parser.off(event);
        }
      }
      /** Where a report names no file, the stack of the failure tells same-named tests apart. */
      locateBy(stack) {
        const frames = stack.split("\n", 200).flatMap((line) => frameOf(line.replace(/^\s+/, " ").replace(/ \{$/, "")) ?? []);
        const inTree = frames.flatMap(({ file: file2 }) => this.tree.inside(file2) ?? []);
        const file = inTree.findLast(isTestFile) ?? inTree.at(-1);
        if (this.current && file) this.current.file ??= file;
      }
      failSuite() {
        const name = this.tree.withoutRoot(this.suites.at(-1)?.name ?? "");
        this.allowance.keep(this.found, { name, status: "failed", placeholder: true });
      }
      close(tag) {
        const { current } = this;
        if (tag === "failure" || tag === "error") this.listenForStack(false);
        if (tag === "testcase" && current) {
          if (this.isTodo) current.status = "skipped";
          if (current.status !== "passed") delete current.flaky;
          const isEmptyFile = this.isNodeTest && current.placeholder && current.status === "passed";
          if (current.status !== "failed") delete current.placeholder;
          if (!isEmptyFile) this.allowance.keep(this.found, current);
          this.current = void 0;
        } else if (tag === "testsuite" || tag === "testsuites") {
          const suite = this.suites.pop();
          const named2 = this.failures - (suite?.failuresBefore ?? 0);
          if (suite && suite.claimed > named2) this.claimsMore();
          if (tag === "testsuite" && named2 > 0) this.failedSuites++;
        }
      }
      /** Node puts its totals in comments, and counts in them a parent that failed by itself. */
      comment(text5) {
        if (Number(/^ (?:fail|cancelled) (\d+) $/.exec(text5)?.[1]) > this.failures + this.failedSuites) this.claimsMore();
      }
      claimsMore() {
        this.problem ??= "miscounted-report";
      }
      /** pytest's ids are unique, so a repeated one is the same test: a retry, or an error in its teardown. */
      cases() {
        if (!this.isPytest) return this.found;
        const merged = /* @__PURE__ */ new Map();
        for (const found of this.found) {
          const earlier = merged.get(found.name);
          if (earlier?.status === "failed") continue;
          merged.set(found.name, earlier && found.status === "passed" ? { ...found, flaky: true } : found);
        }
        return [...merged.values()];
      }
    };
  }
});

// src/verify/run-check.ts
function describe2(run2) {
  const counts = run2.reading?.counts;
  const state = run2.timedOut ? "timed out" : isRed(run2) ? `red, exit code ${run2.exitCode}` : "green";
  const tally2 = counts ? `, ${counts.passed} passed, ${counts.failed} failed` : "";
  return `${state}${tally2} (${(run2.durationMs / 1e3).toFixed(1)}s)`;
}
async function runCheck(context, { tree, shell, commit, index, name }) {
  const { settings, progress: progress2 } = context;
  const command = settings.verify[index] ?? "";
  const where = { root: tree.dir, workingDirectory: settings.workingDirectory };
  progress2.step(name === "base" ? "baseline" : "verify", name === "base" ? command : `${name}: ${command}`);
  const findReports = await awaitReports(tree, settings);
  const reader = createOutputReader(where);
  const { code: code2, stoppedBy, durationMs, log, tail } = await runCommand(context, shell, command, {
    logName: `check-${index + 1}-${name}`,
    env: context.verifyEnv,
    onLine: reader.line
  });
  const { files, unread } = await findReports();
  const reported = files.length > 0 ? await (await Promise.resolve().then(() => (init_junit(), junit_exports))).readJunit(files, where) : void 0;
  const reading = reader.end(reported && context.redactor.data(reported));
  const timedOut = stoppedBy === "timeout";
  const run2 = { exitCode: code2, timedOut, durationMs, log, tail, reading, cutShort: null, notFound: null };
  if (unread) run2.unreadReport = unread;
  if (code2 !== 0 && !timedOut && !testsRun(run2) && casesOf(run2, "failed").length === 0) {
    run2.notFound = commandNotFound(command, code2, tail);
  }
  if (code2 !== 0 && reading) {
    run2.cutShort = cutShort(
      await analyseCommand(command, settings.workingDirectory, readerOf(context.store, commit)),
      reading
    );
  }
  progress2.info(describe2(run2));
  return run2;
}
var readerOf;
var init_run_check = __esm({
  "src/verify/run-check.ts"() {
    "use strict";
    init_command();
    init_analyse();
    init_cut_short();
    init_not_found();
    init_output();
    init_runs();
    init_test_reports();
    readerOf = (store, tree) => async (file) => {
      const content = await store.read(tree, file);
      return content && new TextDecoder().decode(content);
    };
  }
});

// src/runners/analysis/gate-files.ts
function configurationOf(programs) {
  const used = CONFIGURATIONS.filter(({ usedBy }) => programs?.some((program) => usedBy.test(program)) ?? true);
  return {
    includes: (path87) => used.some(({ file }) => file?.test(path87)),
    packageKeys: used.flatMap(({ packageKeys = [] }) => packageKeys),
    pythonTools: used.flatMap(({ pythonTools = [] }) => pythonTools),
    cargoKeys: used.flatMap(({ cargoKeys = [] }) => cargoKeys)
  };
}
var named, config2, rc, setup, CONFIGURATIONS;
var init_gate_files = __esm({
  "src/runners/analysis/gate-files.ts"() {
    "use strict";
    named = (...patterns) => new RegExp(`(?:^|/)(?:${patterns.join("|")})$`);
    config2 = (tool) => String.raw`${tool}(?:\.[\w-]+)?\.config\.\w+`;
    rc = (tool) => String.raw`\.${tool}rc(?:\.\w+)?`;
    setup = (tool) => String.raw`${tool}[.-]setup\.\w+|setup[.-]?[tT]ests?\.\w+`;
    CONFIGURATIONS = [
      {
        usedBy: /^vitest$/,
        file: named(config2("vite(?:st)?"), setup("vitest"), String.raw`vitest\.(?:workspace|projects)\.\w+`)
      },
      {
        usedBy: /^jest$/,
        file: named(config2("jest"), config2("babel"), rc("babel"), rc("swc"), setup("jest")),
        packageKeys: ["jest", "babel"]
      },
      { usedBy: /^mocha$/, file: named(rc("mocha"), String.raw`mocha\.opts`), packageKeys: ["mocha"] },
      { usedBy: /^node:test$/, file: named(String.raw`node\.config\.json`) },
      { usedBy: /^ava$/, file: named(config2("ava")), packageKeys: ["ava"] },
      { usedBy: /^(?:playwright|cypress)$/, file: named(config2("(?:playwright|cypress)")) },
      { usedBy: /^(?:c8|nyc)$/, file: named(rc("(?:c8|nyc)"), config2("nyc")), packageKeys: ["c8", "nyc"] },
      {
        usedBy: /^eslint$/,
        file: named(config2("eslint"), rc("eslint"), String.raw`\.eslintignore|eslint-suppressions\.json`),
        packageKeys: ["eslintConfig", "eslintIgnore"]
      },
      { usedBy: /^biome$/, file: named(String.raw`\.?biome\.jsonc?`) },
      { usedBy: /^(?:biome|oxlint|prettier|ruff)$/, file: named(String.raw`\.(?:git)?ignore`) },
      { usedBy: /^oxlint$/, file: named(rc("oxlint")) },
      {
        usedBy: /^(?:prettier|stylelint)$/,
        file: named(
          config2("(?:prettier|stylelint)"),
          rc("(?:prettier|stylelint)"),
          String.raw`\.(?:prettier|stylelint)ignore`
        ),
        packageKeys: ["prettier", "stylelint"]
      },
      { usedBy: /^(?:tsc|jest|eslint|ts-node)$/, file: named(String.raw`[jt]sconfig(?:\.[\w.-]+)?\.json`) },
      {
        usedBy: /^(?:npm|npx|pnpm|yarn|bun|turbo|nx|lerna)$/,
        file: named(rc("npm"), rc("yarn"), String.raw`bunfig\.toml|\.pnpmfile\.cjs`),
        packageKeys: ["config"]
      },
      {
        usedBy: /^workspaces$/,
        file: named(String.raw`turbo\.jsonc?|(?:nx|lerna|project)\.json`),
        packageKeys: ["workspaces", "nx"]
      },
      {
        usedBy: /^(?:pytest|tox|nox|coverage)$/,
        file: named(
          String.raw`\.?pytest\.(?:ini|toml)|(?:conftest|noxfile|sitecustomize|pytest)\.py|tox\.(?:ini|toml)`,
          rc("coverage")
        ),
        pythonTools: ["pytest", "coverage", "tox"]
      },
      { usedBy: /^ruff$/, file: named(String.raw`\.?ruff\.toml`), pythonTools: ["ruff"] },
      { usedBy: /^mypy$/, file: named(String.raw`\.?mypy\.ini`), pythonTools: ["mypy"] },
      { usedBy: /^pyright$/, file: named(String.raw`pyrightconfig\.json`), pythonTools: ["pyright"] },
      {
        usedBy: /^(?:flake8|pylint|black|isort)$/,
        file: named(String.raw`\.flake8|\.?pylintrc|\.isort\.cfg|tox\.ini`),
        pythonTools: ["flake8", "pylint", "black", "isort"]
      },
      { usedBy: /^pre-commit$/, file: named(String.raw`\.pre-commit-config\.yaml`) },
      { usedBy: /^(?:just|task|rake)$/, file: named(String.raw`\.?[jJ]ustfile|Taskfile\.ya?ml|Rakefile`) },
      { usedBy: /^golangci-lint$/, file: named(String.raw`\.golangci\.\w+`) },
      { usedBy: /^(?:rspec|rubocop|phpunit)$/, file: named(String.raw`\.rspec|\.rubocop\.yml|phpunit\.xml(?:\.dist)?`) },
      {
        usedBy: /^cargo$/,
        file: named(String.raw`\.cargo/config(?:\.toml)?|\.?(?:clippy|rustfmt)\.toml|\.config/nextest\.toml`),
        cargoKeys: [
          ...["package.autotests", "lib.test", "lib.doctest", "lib.harness", "test", "profile.test", "lints"],
          ...["workspace.default-members", "workspace.exclude", "workspace.lints"]
        ]
      }
    ];
  }
});

// require:yaml
var require_yaml = __commonJS({
  "require:yaml"(exports, module) {
    module.exports = __require("./vendor/yaml.cjs");
  }
});

// library:yaml
var yaml_exports = {};
__export(yaml_exports, {
  default: () => import_yaml.default
});
var import_yaml;
var init_yaml = __esm({
  "library:yaml"() {
    __reExport(yaml_exports, __toESM(require_yaml()));
    import_yaml = __toESM(require_yaml());
  }
});

// src/verify/edits/restore.ts
var restore_exports = {};
__export(restore_exports, {
  restoreFile: () => restoreFile,
  restoreKeys: () => restoreKeys,
  restoreSections: () => restoreSections
});
import { isDeepStrictEqual } from "node:util";
function withValue(table2, [key = "", ...rest], value) {
  const inner = rest.length > 0 ? withValue(valueAt(table2, [key]), rest, value) : value;
  const copy = { ...isTable(table2) ? table2 : {}, [key]: inner };
  if (inner === void 0) delete copy[key];
  return copy;
}
function formatOf(path87) {
  if (path87.endsWith(".json")) {
    return {
      parse: (text5) => JSON.parse(text5.replace(/^\uFEFF/, "") || "{}"),
      print: (value) => `${JSON.stringify(value, null, 2)}
`
    };
  }
  if (path87.endsWith(".toml")) {
    return {
      parse: (text5) => smol_toml_exports.parse(text5, { integersAsBigInt: true }),
      print: (value) => `${smol_toml_exports.stringify(value, { numbersAsFloat: true })}
`
    };
  }
  return /\.ya?ml$/.test(path87) ? { parse: (text5) => yaml_exports.parse(text5, { logLevel: "error" }), print: yaml_exports.stringify } : null;
}
function restoreKeys(path87, base, patched, keys) {
  const format = formatOf(path87);
  if (!format) return base;
  try {
    const [before, after] = [format.parse(base ?? ""), format.parse(patched)];
    const changed = keys.filter((key) => !isDeepStrictEqual(valueAt(before, key), valueAt(after, key)));
    if (changed.length === 0) return patched;
    return format.print(changed.reduce((table2, key) => withValue(table2, key, valueAt(before, key)), after));
  } catch {
    return base;
  }
}
function restoreSections(base, patched, tools) {
  const sections = (text5) => text5.split(/^(?=\[)/m).map((section2) => `${section2.trimEnd()}

`);
  const isGate = (section2) => tools.includes(/^\[(?:tool:)?(\w+)/.exec(section2)?.[1] ?? "");
  const old = sections(base ?? "").filter(isGate);
  if (isDeepStrictEqual(old, sections(patched).filter(isGate))) return patched;
  return [...sections(patched).filter((section2) => !isGate(section2)), ...old].join("");
}
function restoreFile(path87, base, patched) {
  const format = formatOf(path87);
  try {
    return format && base !== null && isDeepStrictEqual(format.parse(base), format.parse(patched)) ? patched : base;
  } catch {
    return base;
  }
}
var isTable, valueAt;
var init_restore = __esm({
  "src/verify/edits/restore.ts"() {
    "use strict";
    init_smol_toml();
    init_yaml();
    isTable = (value) => typeof value === "object" && value !== null;
    valueAt = (table2, path87) => path87.reduce((value, key) => isTable(value) && Object.hasOwn(value, key) ? value[key] : void 0, table2);
  }
});

// src/verify/edits/gate.ts
import { posix as posix7 } from "node:path";
async function oldGate(changedPaths, reaches, readBase, readPatched) {
  const all = [...reaches, ...await workspaceReaches(changedPaths, reaches, readBase, readPatched)];
  const added = reaches.some(({ steps }) => steps.some((step) => step.fanOut)) ? await newWorkspaces(changedPaths, readBase) : [];
  const gate = [];
  for (const path87 of changedPaths) {
    const restore = restorerOf(path87, all);
    if (!restore || added.some((folder2) => path87.startsWith(`${folder2}/`))) continue;
    const [base, patched] = await Promise.all([readBase(path87), readPatched(path87)]);
    const content = patched === null ? base : await restore(base, patched);
    if (content !== patched) gate.push({ path: path87, content });
  }
  return gate;
}
function foldersAround(path87) {
  const folder2 = posix7.dirname(path87);
  return /^[./]$/.test(folder2) ? [] : [folder2, ...foldersAround(folder2)];
}
async function newWorkspaces(paths, readBase) {
  const found = [];
  for (const path87 of paths.filter((changed) => changed.endsWith("/package.json"))) {
    const manifests = await Promise.all(foldersAround(path87).map((folder2) => readBase(`${folder2}/package.json`)));
    if (manifests.every((manifest) => manifest === null)) found.push(posix7.dirname(path87));
  }
  return found;
}
async function workspaceReaches(paths, reaches, readBase, readPatched) {
  const names2 = new Set(reaches.flatMap(({ steps }) => steps.flatMap((step) => step.fanOut?.scripts ?? [])));
  if (names2.size === 0) return [];
  const folders = new Set(paths.flatMap(foldersAround));
  const found = [];
  for (const folder2 of folders) {
    if (await readBase(`${folder2}/package.json`) === null) continue;
    for (const name of names2) {
      for (const read of [readBase, readPatched])
        found.push(await analyseCommand((0, shell_quote_exports.quote)(["npm", "run", name]), folder2, read));
    }
  }
  return found;
}
function programsIn(reaches) {
  const steps = reaches.flatMap((reach) => reach.steps);
  const hidesPrograms = (step) => step.opaque || step.fanOut || LAUNCHER.test(programOf(step.words));
  if (steps.some(hidesPrograms) || reaches.some((reach) => reach.unsure)) return null;
  return [...reaches.flatMap((reach) => reach.programs), ...steps.flatMap((step) => step.tool ?? [])];
}
function restorerOf(path87, reaches) {
  const isNamed = reaches.some(({ files }) => files.includes(path87));
  const scripts = reaches.flatMap((reach) => reach.scripts).filter(({ file }) => file === path87);
  if (FIXTURE.test(path87) && !isNamed && scripts.length === 0) return null;
  const programs = programsIn(reaches);
  const configuration = configurationOf(programs);
  const keys = (list) => list.length > 0 ? async (base, patched) => (await restoring()).restoreKeys(path87, base, patched, list) : null;
  switch (posix7.basename(path87)) {
    case "package.json":
      return keys([...scripts.map(({ name }) => ["scripts", name]), ...configuration.packageKeys.map((key) => [key])]);
    case "pnpm-workspace.yaml":
      return keys(
        programs?.includes("pnpm") === false ? [] : [["packages"], ["scriptShell"], ["nodeOptions"], ["bail"]]
      );
    case "pyproject.toml":
      return keys(configuration.pythonTools.map((tool) => ["tool", tool]));
    case "Cargo.toml":
      return keys(configuration.cargoKeys.map((key) => key.split(".")));
    case "setup.cfg":
      return async (base, patched) => (await restoring()).restoreSections(base, patched, configuration.pythonTools);
    default:
      return isNamed || configuration.includes(path87) ? async (base, patched) => (await restoring()).restoreFile(path87, base, patched) : null;
  }
}
var LAUNCHER, FIXTURE, restoring;
var init_gate = __esm({
  "src/verify/edits/gate.ts"() {
    "use strict";
    init_shell_quote();
    init_analyse();
    init_gate_files();
    init_programs();
    LAUNCHER = /^(?:xargs|find|just|task|tox|nox|rake|hatch|pre-commit|nx|docker|react-scripts|ng|next|.*\$.*)$/;
    FIXTURE = /(?:^|\/)(?:_*fixtures?_*|testdata|node_modules)\//;
    restoring = () => Promise.resolve().then(() => (init_restore(), restore_exports));
  }
});

// src/verify/edits/gate-edits.ts
import path50 from "node:path";
function isSubject(file, commands3) {
  const name = path50.basename(file);
  const isJudged = (command) => {
    const [before = "", after] = command.split(name);
    return after !== void 0 && (/\$\([^)]*$/.test(before) || /^[^;&|]*\|\s*(grep|diff|cmp|jq)\b/.test(after));
  };
  const mentions = commands3.filter((command) => command.includes(name));
  return !CHECK_LIKE.test(file) && mentions.length > 0 && mentions.every(isJudged);
}
async function findGate({ settings, store, base }, tree, paths) {
  const [readBase, readPatched] = [readerOf(store, base), readerOf(store, tree)];
  const inBothTrees = (commands3) => Promise.all(
    [readPatched, readBase].flatMap(
      (read) => commands3.map((line) => analyseCommand(line, settings.workingDirectory, read))
    )
  );
  const reaches = await inBothTrees(settings.verify);
  const setup2 = [...settings.setup, ...settings.setup.some((line) => INSTALLS.test(line)) ? INSTALL_SCRIPTS : []];
  const ofSetup = (await inBothTrees(setup2)).map((reach) => ({
    ...reach,
    steps: [],
    programs: [],
    unsure: null,
    scripts: reach.scripts.flatMap(
      ({ file, name }) => ["", "pre", "post"].map((when) => ({ file, name: when + name }))
    )
  }));
  const changed = (await oldGate(paths, [...reaches, ...ofSetup], readBase, readPatched)).filter(
    (file) => !isSubject(file.path, settings.verify)
  );
  const [allowed, expected] = [matchGlobs(settings.allowTestEdits), matchGlobs(settings.expectFiles)];
  return {
    reaches: reaches.slice(0, settings.verify.length),
    changed,
    restored: changed.filter(({ path: path87, content }) => !allowed(path87) && !(content === null && expected(path87)))
  };
}
function useOf({ steps }, edited) {
  const onlyReads = ({ tool, words: words3 }) => tool === null ? ONLY_READS.test(programOf(words3)) || words3[1] === "fmt" : !isTestRunner(tool);
  const runsEdited = (step) => step.words.some((word) => edited.includes(path50.join(step.directory, word)));
  const running = steps.filter((step) => !onlyReads(step));
  return running.some(runsEdited) ? "runs-edited-file" : running.length > 0 ? "runs-code" : "only-reads";
}
var INSTALLS, INSTALL_SCRIPTS, CHECK_LIKE, ONLY_READS;
var init_gate_edits = __esm({
  "src/verify/edits/gate-edits.ts"() {
    "use strict";
    init_analyse();
    init_programs();
    init_globs();
    init_run_check();
    init_gate();
    INSTALLS = /\b(npm (ci|i|install)|pnpm (i|install)|bun install|yarn( install| --|$))/;
    INSTALL_SCRIPTS = ["npm run install", "npm run prepare"];
    CHECK_LIKE = /test|check|verify|lint|gate|\bci\b/i;
    ONLY_READS = /^([ef]?grep|rg|test|\[+|wc|diff|cmp|prettier|biome|dprint|black|isort|yapf|gofmt|rustfmt|shfmt|clang-format)$/;
  }
});

// src/verify/edits/inline-tests.ts
async function restoreInlineTests({ store, base }, tree, changes) {
  const restored = [];
  for (const change of changes) {
    if (!change.path.endsWith(".rs") || [change.before.mode, change.after.mode].includes(ABSENT)) continue;
    const old = (await store.read(base, shownPath(change.oldPath)))?.toString() ?? "";
    const modules = new Map([...old.matchAll(TEST_MODULE)].map(([text5, name]) => [name, text5]));
    if (modules.size === 0) continue;
    const patched = (await store.read(tree, shownPath(change.path)))?.toString() ?? "";
    const content = patched.replace(TEST_MODULE, (text5, name) => modules.get(name) ?? text5);
    if (content !== patched) restored.push([change, { mode: change.after.mode, id: await store.writeBlob(content) }]);
  }
  return restored;
}
var TEST_MODULE;
var init_inline_tests = __esm({
  "src/verify/edits/inline-tests.ts"() {
    "use strict";
    init_changes();
    TEST_MODULE = /^#\[cfg\(test\)\]\s*(?:#\[.*\]\s*)*(?:pub\S* )?mod (\w+)\s*\{\s*$[\s\S]*?^\}\r?$/gm;
  }
});

// src/verify/edits/edits.ts
async function dissect(context, tree, changes) {
  const { settings, store } = context;
  const allowed = matchGlobs(settings.allowTestEdits);
  const paths = [...new Set(changes.flatMap(({ path: path87, oldPath }) => [oldPath, path87].map(shownPath)))];
  const { reaches, changed, restored } = await findGate(context, tree, paths);
  const gate = new Set(changed.map(({ path: path87 }) => rawPath(path87)));
  const absent = { mode: ABSENT, id: "0".repeat(context.base.length) };
  const isTestPath = (raw) => !gate.has(raw) && (isTestFile(shownPath(raw)) || isTestSupport(shownPath(raw)));
  const testChanges = changes.filter(({ path: path87, oldPath }) => isTestPath(oldPath) || isTestPath(path87));
  const edited = testChanges.filter(
    ({ before, oldPath }) => before.mode !== ABSENT && isTestPath(oldPath) && !allowed(shownPath(oldPath))
  );
  const namedByACheck = (raw) => settings.verify.some((line) => line.includes(shownPath(raw).replace(/.*\//, "")));
  const added = testChanges.filter(
    ({ before, path: path87 }) => before.mode === ABSENT && isTestFile(shownPath(path87)) && !namedByACheck(path87)
  );
  const oldGateEntries = [];
  const gateChanges = [];
  for (const { path: path87, content } of restored) {
    const raw = rawPath(path87);
    const change = changes.find((candidate) => candidate.path === raw || candidate.oldPath === raw);
    if (!change) continue;
    const mode = change.before.mode === ABSENT ? change.after.mode : change.before.mode;
    oldGateEntries.push([raw, content === null ? absent : { mode, id: await store.writeBlob(content) }]);
    gateChanges.push(change);
  }
  const sources = changes.filter(
    ({ path: path87, oldPath }) => !gate.has(path87) && !isTestPath(oldPath) && !allowed(shownPath(oldPath))
  );
  const inline2 = await restoreInlineTests(context, tree, sources);
  const edits = [
    ...await describeEdits(context, tree, "tests", [...edited, ...inline2.map(([change]) => change), ...added]),
    ...await describeEdits(context, tree, "gate", [...new Set(gateChanges)])
  ];
  let allowedText = "";
  for (const { oldPath } of changes.filter(
    ({ oldPath: oldPath2, before }) => before.mode !== ABSENT && allowed(shownPath(oldPath2))
  )) {
    allowedText += await store.read(context.base, shownPath(oldPath)) ?? "";
  }
  const notCode = changes.filter(({ path: path87 }) => isTestPath(path87) || gate.has(path87) || MANIFEST.test(path87));
  const bringsTests = testChanges.some(({ after }) => after.mode !== ABSENT) && notCode.length < changes.length;
  return {
    edits,
    uses: reaches.map(
      (reach) => useOf(
        reach,
        edits.map(({ path: path87 }) => path87)
      )
    ),
    allowedText,
    oldTests: [
      ...[...added, ...edited].map(({ path: path87 }) => [path87, absent]),
      ...edited.map(({ oldPath, before }) => [oldPath, before]),
      ...inline2.map(([{ path: path87 }, entry]) => [path87, entry])
    ],
    oldGate: oldGateEntries,
    newTests: (bringsTests ? notCode : []).flatMap(
      ({ path: path87, oldPath, after }) => [
        [oldPath, absent],
        [path87, after]
      ]
    )
  };
}
var MANIFEST;
var init_edits = __esm({
  "src/verify/edits/edits.ts"() {
    "use strict";
    init_globs();
    init_test_files();
    init_changes();
    init_edit_effect();
    init_gate_edits();
    init_inline_tests();
    MANIFEST = /(^|\/)(package(-lock)?\.json|pnpm-(lock|workspace)\.yaml|yarn\.lock|bun\.lockb?|pyproject\.toml|requirements[^/]*\.txt|(uv|poetry|Cargo|Gemfile)\.lock|go\.(mod|sum)|Cargo\.toml|Gemfile|pom\.xml)$/;
  }
});

// src/verify/verifier.ts
import { copyFile as copyFile4, mkdir as mkdir5 } from "node:fs/promises";
import path51 from "node:path";
function unrun(tail) {
  return { exitCode: 1, timedOut: false, durationMs: 0, log: "", tail, reading: null, cutShort: null, notFound: null };
}
var Verifier;
var init_verifier = __esm({
  "src/verify/verifier.ts"() {
    "use strict";
    init_setup();
    init_globs();
    init_compare();
    init_runs();
    init_measurements();
    init_changes();
    init_baseline();
    init_edits();
    init_run_check();
    Verifier = class {
      constructor(context, checkTree) {
        this.context = context;
        this.checkTree = checkTree;
        this.base = context.settings.verify.map(() => []);
      }
      context;
      checkTree;
      base;
      baseRound;
      confirmed = false;
      /** The checks on the base, measured once for all the runs of a job that would measure the same. */
      async baseline() {
        if (this.baseRound) return this.baseRound;
        const { settings: s, base, out: out2, job, env, setupEnv, verifyEnv } = this.context;
        const key = [base, s.verify, s.setup, s.workingDirectory, s.testReport, s.verifyTimeout, env, setupEnv, verifyEnv];
        const shared = await job.once(["baseline", this.checkTree.sandboxed, ...key], this.context.signal, async () => ({
          out: out2,
          round: await this.round(base, "base", s.verify.length)
        }));
        for (const [index, run2] of shared.round.runs.entries()) {
          this.base[index]?.push(run2);
          if (shared.out === out2) continue;
          await mkdir5(path51.dirname(path51.join(out2, run2.log)), { recursive: true });
          await copyFile4(path51.join(shared.out, run2.log), path51.join(out2, run2.log)).catch(() => {
          });
        }
        this.baseRound = shared.round;
        return shared.round;
      }
      /** Takes the base's first round from another job. */
      adoptBaseline(round) {
        this.baseRound = round;
        for (const [index, run2] of round.runs.entries()) this.base[index]?.push(run2);
      }
      async verify(tree, changes) {
        const { settings } = this.context;
        if (settings.verify.length === 0) return NOTHING_MEASURED;
        const [parts, commit] = await Promise.all([dissect(this.context, tree, changes), this.commitOf(tree)]);
        const checks2 = settings.verify.map((command, index) => {
          return {
            command,
            use: parts.uses[index] ?? "runs-code",
            base: this.base[index] ?? [],
            tries: [],
            oldChecks: [],
            oldTests: [],
            newTestsOnOldCode: []
          };
        });
        const files = changes.map(describeChange);
        const patch = { tree, parts, checks: checks2, compare: () => compareChecks(checks2, files, parts.edits) };
        if (settings.baseline === "before") await this.confirmBase();
        let changedByChecks = [];
        const first = await this.round(commit, "patched", checks2.length, (changed) => changedByChecks = changed);
        for (const [index, run2] of first.runs.entries()) checks2[index]?.tries.push(run2);
        if (settings.baseline === "on-failure" && (first.failure || first.runs.some(isRed))) await this.confirmBase();
        if (first.failure) refuseBrokenSetup(this.baseRound?.failure ?? null, settings);
        refuseMissingChecks(
          first.runs.map((run2, index) => run2.notFound ? this.base[index]?.[0] : void 0),
          settings
        );
        if (!first.failure) {
          await this.retryNewFailures(patch, commit);
          await this.runOldChecks(patch);
          await this.runNewTestsOnOldCode(patch);
        }
        await this.checkTree.leave();
        return {
          setupFailure: first.failure?.message ?? null,
          checks: checks2,
          edits: parts.edits,
          allowedText: parts.allowedText,
          changedByChecks
        };
      }
      /** A failure on the base must show twice before it excuses anything or counts as fixed. */
      async confirmBase() {
        const { runs: runs2 } = await this.baseline();
        if (this.confirmed) return;
        const red = runs2.map((run2) => isRed(run2) && !run2.notFound);
        const again = await this.round(this.context.base, "base", red.lastIndexOf(true) + 1);
        for (const [index, run2] of again.runs.entries()) if (red[index]) this.base[index]?.push(run2);
        this.confirmed = true;
      }
      async retryNewFailures(patch, commit) {
        for (let retry2 = 0; retry2 < this.context.settings.flakyRetries; retry2++) {
          await this.record(
            patch,
            "tries",
            "retry",
            commit,
            ({ result, last }) => result === "failed" && !last.timedOut && !last.notFound
          );
        }
      }
      /** The base's tests and gate on the new code, for each check that the patch might have bent. */
      async runOldChecks(patch) {
        const { edits, oldTests, oldGate: oldGate2 } = patch.parts;
        if (edits.length === 0) return;
        const { store, settings } = this.context;
        const onlyNewTests = edits.every(({ kind, effect }) => kind === "tests" && effect === "new-file");
        const looksGood = ({ result, evidence, old, preexisting }) => !["failed", "unreadable"].includes(result) && !evidence.base[0]?.notFound && (!onlyNewTests || old.length > preexisting.length);
        if (!patch.compare().some(looksGood)) return;
        const isBent = ({ bends }) => bends.length > 0;
        const unedited = await this.commitOf(await withEntries(store, patch.tree, [...oldTests, ...oldGate2]));
        await this.record(patch, "oldChecks", "old-checks", unedited, looksGood);
        for (let retry2 = 0; retry2 < settings.flakyRetries; retry2++) {
          await this.record(patch, "oldChecks", "old-checks", unedited, isBent);
        }
        if (new Set(edits.map(({ kind }) => kind)).size > 1 && patch.compare().some(isBent)) {
          await this.record(
            patch,
            "oldTests",
            "old-tests",
            await this.commitOf(await withEntries(store, patch.tree, oldTests)),
            isBent
          );
        }
      }
      /** Only when nothing else shows a fix, and the work could still pass. */
      async runNewTestsOnOldCode(patch) {
        const settled = ({ fixed, result, bends }) => fixed.length > 0 || result === "failed" || bends.length > 0;
        if (patch.parts.newTests.length === 0 || patch.compare().some(settled)) return;
        const commit = await this.commitOf(await withEntries(this.context.store, this.context.base, patch.parts.newTests));
        const named2 = patch.compare().some(({ last }) => last.reading?.counts);
        await this.record(
          patch,
          "newTestsOnOldCode",
          "new-tests",
          commit,
          ({ result, last }) => result !== "unreadable" && !ranNoTests(last) && (!named2 || Boolean(last.reading?.counts))
        );
      }
      /** Adds a run on `commit` to each check that `wanted` picks. */
      async record(patch, slot, name, commit, wanted) {
        const picked = patch.compare().map(wanted);
        const { runs: runs2, failure: failure2 } = await this.round(commit, name, picked.lastIndexOf(true) + 1);
        for (const [index, check2] of patch.checks.entries()) {
          const run2 = runs2[index] ?? (failure2 && slot.startsWith("old") ? unrun(failure2.message) : void 0);
          if (run2 && picked[index]) check2[slot].push(run2);
        }
      }
      /** A fresh tree and its first `count` checks: a later check may need what an earlier one builds. */
      async round(commit, name, count4, onChanged) {
        if (count4 === 0) return { failure: null, runs: [] };
        const { context, checkTree } = this;
        const { shell, failure: failure2 } = await checkTree.switchTo(commit, name);
        if (failure2) return { failure: failure2, runs: [] };
        const bySetup = new Set(onChanged && checkTree.mayDifferAfterSetup ? await checkTree.changedFiles() : []);
        const runs2 = [];
        for (let index = 0; index < count4; index++) {
          runs2.push(await runCheck(context, { tree: checkTree.tree, shell, commit, index, name }));
        }
        if (onChanged) {
          const litter = matchGlobs([...context.settings.testReport, ...context.settings.excludePaths]);
          onChanged((await checkTree.changedFiles()).filter((file) => !bySetup.has(file) && !litter(file)));
        }
        return { failure: failure2, runs: runs2 };
      }
      /** Checks see the work as CI would: committed, in a clean tree. */
      commitOf(tree) {
        return this.context.store.commit(tree, [this.context.base], "The work under verification");
      }
    };
  }
});

// src/verify/inspect.ts
import path52 from "node:path";
function spellingsOf(claim2, workingDirectory) {
  const bare = claim2.trim().replace(/^(?:[-*] |[AMDR] +|(?:added|modified|deleted|new|updated|created):? +)/i, "");
  const forms = [claim2, bare, /`([^`]+)`/.exec(bare)?.[1], .../^\[(.+)\]\((.+)\)/.exec(bare)?.slice(1) ?? []].flatMap(
    (form) => form ? [form, form.split(/ (?:->|=>|→) /).at(-1) ?? "", form.split(/ \(| [-–—] |: /)[0] ?? ""] : []
  ).flatMap((form) => [form, form.replace(/^["'`<]+|["'`>.,]+$/g, "").replace(/(:\d+([-:]\d+)?|#L\d+(-L?\d+)?)$/, "")]).flatMap((form) => [form, form.replaceAll("\\", "/").replace(/^(file:\/\/)?\/*([ab]\/)?/, "")]);
  const paths = forms.flatMap((form) => [path52.join(".", form), path52.join(workingDirectory, form)]);
  return [...new Set(paths.map((form) => form.replace(/\/$/, "")))];
}
function finderIn(files) {
  const known = /* @__PURE__ */ new Set();
  for (const file of files) {
    for (let part = folded2(file); part !== "." && !known.has(part); part = path52.dirname(part)) known.add(part);
  }
  const globs3 = (spellings) => spellings.filter((form) => /^[^!].*[*{]|^[*{]/.test(form) && form.length < 200);
  return (spellings) => spellings.some((form) => known.has(folded2(form))) || files.some(matchGlobs(globs3(spellings)));
}
async function findClaimedFiles(context, claims, capture) {
  const changed = finderIn(capture.patch?.files.flatMap(({ path: path87, from }) => from ? [path87, from] : [path87]) ?? []);
  const leftOut = finderIn([...capture.excluded, ...capture.ignoredExpected.map(({ path: path87 }) => path87)]);
  const excluded = matchGlobs(context.settings.excludePaths);
  let inBase;
  const found = [];
  for (const claim2 of claims) {
    const spellings = spellingsOf(claim2, context.settings.workingDirectory);
    const inTrouble = capture.incomplete.some(
      (phrase) => spellings.some((form) => phrase.includes(`${form.split("/")[0]} `))
    );
    if (changed(spellings)) found.push({ claim: claim2, found: "changed" });
    else if (leftOut(spellings) || spellings.some(excluded) || inTrouble) found.push({ claim: claim2, found: "left-out" });
    else {
      const listing = ["ls-tree", "-r", "-z", "--name-only", context.base];
      inBase ??= finderIn(splitRecords((await context.store.git(listing)).stdout).map(shownPath));
      found.push({ claim: claim2, found: inBase(spellings) ? "unchanged" : "missing" });
    }
  }
  return found;
}
async function inspect(context, changes, capture, { report }) {
  const { expectFiles, expectText } = context.settings;
  const matches = matchGlobs(expectFiles);
  const expected = [...capture.ignoredExpected];
  for (const { path: raw, oldPath, before, after } of changes) {
    const written = after.mode.startsWith("100") && (before.mode === ABSENT || raw !== oldPath || before.id !== after.id);
    if (!written || !matches(shownPath(raw))) continue;
    const content = (await context.store.git(["cat-file", "blob", after.id])).stdout;
    const blank = content.length < 1e3 && new TextDecoder().decode(content).trim() === "";
    if (!blank) expected.push({ path: shownPath(raw), holdsText: holdsText(content, expectText) });
  }
  return { expected, claimedFiles: await findClaimedFiles(context, report?.files ?? [], capture) };
}
var folded2;
var init_inspect = __esm({
  "src/verify/inspect.ts"() {
    "use strict";
    init_globs();
    init_outside_patch();
    init_changes();
    folded2 = (file) => file.normalize("NFC").toLowerCase();
  }
});

// src/run/attempts.ts
import { copyFileSync as copyFileSync2, renameSync as renameSync3, rmSync as rmSync12 } from "node:fs";
import path53 from "node:path";
function demerits({ outcome, reasons, verification, stranded }) {
  return [
    BEST_FIRST.findIndex((outcomes) => outcomes.includes(outcome)),
    reasons.filter(({ code: code2 }) => WEIGHTS[code2] !== "note").length,
    verification?.tests.broken.length ?? 0,
    -(verification?.tests.fixed.length ?? 0),
    Number(stranded)
  ];
}
function isWorse(a, b) {
  const [first, second] = [demerits(a), demerits(b)];
  return (first.map((value, index) => value - (second[index] ?? 0)).find(Boolean) ?? 0) > 0;
}
var BEST_FIRST, Attempts;
var init_attempts = __esm({
  "src/run/attempts.ts"() {
    "use strict";
    init_judge();
    init_measurements();
    init_reasons();
    init_inspect();
    init_changes();
    init_patch_file();
    init_run_folder();
    BEST_FIRST = [
      ["passed"],
      ["stranded-passing"],
      ["needs-review"],
      ["unverified"],
      ["failed", "stranded-failing"],
      // Work that was never checked is still better than none.
      ["error"],
      ["no-changes"],
      ["worker-failed"]
    ];
    Attempts = class {
      constructor(run2, context) {
        this.run = run2;
        this.context = context;
      }
      run;
      context;
      all = [];
      shown;
      adopted;
      earlier = [];
      /** Where attempt `number` stores its patch. A single attempt needs no second copy. */
      patchFileOf(number3) {
        return this.context.settings.attempts > 1 ? `${FILES.attempts}/${number3}.patch` : FILES.patch;
      }
      get isEmpty() {
        return this.all.length === 0;
      }
      /** Takes over the attempt that an earlier process stored. */
      adopt(capture) {
        const { worker, workerFault, answeredBlind, testimony } = this.run.facts;
        this.earlier = worker?.history ?? [];
        const patchFile = FILES.patch;
        this.shown = {
          worker,
          workerFault,
          answeredBlind,
          testimony,
          capture,
          patchFile,
          inspection: null,
          measurements: null
        };
        this.adopted = this.shown;
        this.all.push(this.shown);
        return this.shown;
      }
      add(attempt2) {
        this.all.push(attempt2);
        this.show(this.shown?.capture.patch ? this.shown : attempt2);
      }
      factsOf({ patchFile: _, ...attempt2 }) {
        return {
          ...this.run.facts,
          ...attempt2,
          final: true,
          cancelled: this.context.signal.aborted && !attempt2.inspection
        };
      }
      /** Rebuilds the tree from the stored patch, so that what is checked is what the file gives. */
      async verify(attempt2, verifier) {
        const { context } = this;
        const { capture, patchFile, testimony } = attempt2;
        if (capture.holdsSecret) return;
        const tree = capture.patch?.tree;
        const rebuild = async () => {
          if (tree && tree !== await context.store.applyPatch(context.base, path53.join(context.out, patchFile))) {
            throw new Refusal("artifact-rejected", `The base plus ${patchFile} is not the tree that was captured.`);
          }
        };
        const rebuilt = this.run.track(rebuild());
        if (attempt2 === this.adopted) await rebuilt;
        const changes = tree ? await changesBetween(context.store, context.base, tree) : [];
        capture.patch &&= describePatch(changes, capture.patch.tree, capture.patch.sha256);
        const inspection = await inspect(context, changes, capture, testimony);
        const measurements = tree ? await (verifier?.verify(tree, changes) ?? NOTHING_MEASURED) : null;
        await rebuilt;
        attempt2.measurements = measurements;
        attempt2.inspection = inspection;
      }
      /** Makes the best attempt the run's. Of equals, the later wins. */
      keepBest() {
        const restated = ({ capture }, index) => this.all.slice(index + 1).some(
          (later) => later.inspection && later.testimony.report && later.capture.patch?.tree === capture.patch?.tree
        );
        const judged = this.all.filter((attempt2, index) => !restated(attempt2, index)).map((attempt2) => ({ attempt: attempt2, verdict: judge(this.factsOf(attempt2)) }));
        const [first, ...rest] = judged;
        if (first)
          this.show(rest.reduce((best, next) => isWorse(next.verdict, best.verdict) ? best : next, first).attempt);
      }
      show(attempt2) {
        const { out: out2 } = this.context;
        const target = path53.join(out2, FILES.patch);
        if (attempt2 !== this.shown && attempt2.patchFile !== FILES.patch) {
          if (!attempt2.capture.patch) rmSync12(target, { force: true });
          else {
            copyFileSync2(path53.join(out2, attempt2.patchFile), `${target}.part`);
            renameSync3(`${target}.part`, target);
          }
        }
        this.shown = attempt2;
        const { patchFile: _, ...facts } = attempt2;
        this.run.update({ ...facts, worker: attempt2.worker && this.describeWorker(attempt2, attempt2.worker) });
      }
      /** The ending is the kept attempt's; the costs are those of all. */
      describeWorker(kept, worker) {
        const latest = this.all.at(-1)?.worker ?? worker;
        const usage = this.all.reduce((known, attempt2) => attempt2.worker?.usage ?? known, null);
        const own3 = this.all.slice(this.earlier.length ? 1 : 0).map((attempt2) => ({
          ending: attempt2.worker?.ending ?? worker.ending,
          outcome: attempt2.inspection && judge(this.factsOf(attempt2)).outcome,
          patch: attempt2.capture.patch ? attempt2.patchFile : null,
          kept: attempt2 === kept
        }));
        const adopted = this.earlier.map((entry) => ({ ...entry, kept: entry.kept && kept === this.all[0] }));
        const history = [...adopted, ...own3].map(
          (entry) => entry.outcome === "error" ? { ...entry, outcome: null } : entry
        );
        return { ...worker, attempts: latest.attempts, durationMs: latest.durationMs, usage, history };
      }
    };
  }
});

// src/run/verify-stage.ts
import { createHash as createHash7 } from "node:crypto";
import { createReadStream as createReadStream5 } from "node:fs";
import path54 from "node:path";
import { pipeline as pipeline3 } from "node:stream/promises";
async function openVerifier(run2, context, confined) {
  const codex = confined && context.settings.verify.length > 0 ? await codexFor2(run2, context.job) : null;
  if (codex) await requireSandbox(run2, context.job);
  return new Verifier(context, new CheckTree(context, codex));
}
async function holdsStoredPatch(out2, { patch }) {
  if (!patch) return true;
  const hash = createHash7("sha256");
  return pipeline3(createReadStream5(path54.join(out2, FILES.patch)), hash).then(
    () => hash.digest("hex") === patch.sha256,
    () => false
  );
}
async function verifyStored(run2, context, confined) {
  const { capture } = run2.facts;
  if (!capture) throw new Refusal("interrupted", "The work stage ended before it stored a patch. Run it again.");
  const rejection2 = (why) => new Refusal("artifact-rejected", `${FILES.patch} ${why}. Run the work stage again.`);
  if (!await holdsStoredPatch(context.out, capture))
    throw rejection2("is missing, or is not the patch that was captured");
  const attempts = new Attempts(run2, context);
  try {
    await attempts.verify(attempts.adopt(capture), await openVerifier(run2, context, confined));
  } catch (error2) {
    throw error2 instanceof GitError && error2.message.startsWith("git apply") ? rejection2("does not apply to the base") : error2;
  }
  attempts.keepBest();
}
var init_verify_stage = __esm({
  "src/run/verify-stage.ts"() {
    "use strict";
    init_git();
    init_reasons();
    init_check_tree();
    init_verifier();
    init_attempts();
    init_codex_for_run();
    init_run_folder();
  }
});

// src/worker/brief.ts
function alreadyFailing(settings, baseline) {
  return baseline.flatMap((run2, index) => {
    const names2 = listed(
      casesOf(run2, "failed").map(({ id }) => id),
      MOST_FAILURES_NAMED
    );
    return isRed(run2) ? [`${settings.verify[index]}: ${names2 || `exit code ${run2.exitCode}`}`] : [];
  });
}
function networkTerms({ network, allowDomains }) {
  const outside = "Do not change code or tests to work around this: the checks are run outside the sandbox afterwards.";
  if (network === "full") return ["You have the network, but not this machine's Unix sockets, such as Docker's."];
  if (network === "none") {
    const broken = "Servers on loopback, Unix sockets, Node's child processes and Python's asyncio threads fail or hang too";
    return [`Your sandbox has no network. ${broken}, so a check may fail here for that reason alone. ${outside}`];
  }
  const reach = allowDomains.length ? `Through the proxy in your environment you can reach ${allowDomains.join(", ")}. A request for any other host ends the whole command and loses its output.` : "Nothing outside it can be reached, so you cannot download packages.";
  return [
    `Servers on loopback and child processes work in your sandbox. ${reach}`,
    `Each command has a loopback of its own: start a server and its client in one command. Services that were started for you, such as a database, are out of reach. Unix sockets fail, which breaks Docker, the tsx command (node --import tsx works) and Python's multiprocessing.Manager. A check may fail here for those reasons alone. ${outside}`
  ];
}
function workingTerms(s, baseline) {
  const failing = alreadyFailing(s, baseline);
  const where = s.workingDirectory === "." ? "" : ` from ${s.workingDirectory}`;
  return [
    s.verify.length ? `When you end, your changes are applied to a clean clone and these checks are run${where}. They count, and no others do:${sublist(s.verify)}` : "No checks will be run on your changes, so take care that they are right.",
    failing.length && `These fail before you start. Fix those that the task is about and leave the rest; they are no reason to stop:${sublist(failing)}`,
    s.mustPass.length && `These tests must pass:${sublist(s.mustPass)}`,
    s.verify.length && "Do not delete, skip or weaken a test, add suppression comments or exemptions, or change how the checks run, to get a check to pass: the originals are run on your code too. When the task removes or changes a behaviour, remove or update the tests of that behaviour too, and say so in your report. New tests are welcome.",
    s.allowTestEdits.length && `You may change or remove these tests:${sublist(s.allowTestEdits)}`,
    s.scope.length && `Change only paths that match these, from the repository's root:${sublist(s.scope)}`,
    s.expectFiles.length && `Each of these must match a non-empty file that you add or change. Create them early, and improve them as you go:${sublist(s.expectFiles)}`,
    s.expectText && `Each of those files must, once finished, hold text that matches: ${s.expectText}`,
    "Do not commit, push or make branches. git restore, mv, rm and diff work. Leave your changes in the working tree; files that git ignores are not kept.",
    `Write only inside this worktree${s.writablePaths.length ? ` and ${s.writablePaths.join(", ")}` : ""}. Use $TMPDIR for scratch files.`,
    ...isSandboxed(s) ? networkTerms(s) : [],
    "Nobody can answer questions. Make a reasonable assumption and report it. If the task cannot be done, stop and say why: giving up with a reason is acceptable, and a false claim is not.",
    s.workerCommand ? `When you end, you may write a JSON report to the file named by $VERDICT_REPORT_FILE, with these keys:${sublist(REPORT_FORM)}` : `A program reads your final answer. It must be one JSON object and nothing else, with these keys:${sublist(REPORT_FORM)}`
  ];
}
function writeBrief(prompt, context, settings, baseline) {
  const terms = settings.sandbox === "read-only" ? READING_TERMS : workingTerms(settings, baseline);
  const background = context ? `# Context

This is background. Act on it only as far as the task says to.

${context}

` : "";
  return `# Task

${prompt}

${background}# Terms

${bullets2(terms)}
`;
}
var MOST_FAILURES_NAMED, REPORT_FORM, bullets2, sublist, READING_TERMS;
var init_brief = __esm({
  "src/worker/brief.ts"() {
    "use strict";
    init_runs();
    init_reasons();
    init_agent();
    MOST_FAILURES_NAMED = 50;
    REPORT_FORM = [
      '"status": "done", "partial" or "blocked"',
      '"blocker": "commit", "existing-failures", "environment", "other", or null',
      `"summary": a string. Its first line is a title for the change, like a commit's subject; then a blank line, and what changed and why`,
      '"files": the paths that you changed',
      '"checks": [{"command": "...", "passed": true}] for each that you really ran. It passed only if it exited 0; leave out one that your surroundings kept from running',
      '"notDone" and "assumptions": lists of strings'
    ];
    bullets2 = (items) => items.filter(Boolean).map((item) => `- ${item}`).join("\n");
    sublist = (items) => items.map((item) => `
  - ${item}`).join("");
    READING_TERMS = [
      "You can read the repository and cannot change it. Look at the code before you answer.",
      "Nobody can answer questions. If you cannot tell, say so and say why.",
      "Your final message is the answer, in Markdown."
    ];
  }
});

// src/worker/repair.ts
function afterNoOp({ expectFiles }) {
  const firstAct = expectFiles.length ? `Your first act must be to create ${expectFiles.join(", ")}, even as a draft. Then do the rest.` : "Make the change now, or report that you are blocked and why.";
  return `Your last turn changed no file. ${firstAct}`;
}
function stillRedTargets({ measurements, capture, policy }) {
  const files = capture?.patch?.files ?? [];
  const comparisons = compareChecks(measurements?.checks ?? [], files, measurements?.edits ?? []);
  return unexcused(comparisons, files, policy).filter((test) => isEvidentTarget(test, files)).map(({ id }) => id);
}
function faultsOf(verdict, facts) {
  const targets = stillRedTargets(facts);
  const failing = verdict.verification?.checks.filter(({ result }) => result === "failed" || targets.length) ?? [];
  const broken = verdict.verification?.tests.broken ?? [];
  const faults = [
    ...verdict.reasons.filter(({ code: code2 }) => REPAIRABLE.includes(code2)).map(({ message }) => message),
    ...broken.length > 5 ? [`All that newly fail: ${listed(broken, 100)}.`] : [],
    ...targets.length ? [`Still failing, in the code that you changed: ${listed(targets, 100)}.`] : []
  ];
  const outputs = failing.flatMap(
    ({ command, tail }) => tail ? [`The end of the output of "${command}":
${tail}`] : []
  );
  return faults.length ? [...faults, ...outputs] : [];
}
function writeRepair(verdict, facts, turn, settings) {
  if (NEVER_RETRIED.includes(turn.ending) || turn.launchFailed) return null;
  const idle = verdict.outcome === "no-changes" && !verdict.saved.length && settings.sandbox !== "read-only";
  const wanted = !settings.allowNoChanges || settings.expectFiles.length > 0;
  const points = [
    ...turn.passing ? ["Your last turn was cut off by a fault of the model's service. Go on from where you were."] : [],
    ...idle && wanted ? [afterNoOp(settings)] : [],
    ...verdict.patch ? faultsOf(verdict, facts) : []
  ];
  if (points.length === 0) return null;
  const closing = "Your changes so far are still in the worktree. The same terms hold, and you end with the same report.";
  return `# The task is not finished

${points.join("\n\n")}

${closing}
`;
}
var REPAIRABLE, NEVER_RETRIED;
var init_repair = __esm({
  "src/worker/repair.ts"() {
    "use strict";
    init_compare();
    init_reasons();
    init_old_failures();
    REPAIRABLE = ["checks-failed", "setup-failed", "expected-file-missing", "out-of-scope"];
    NEVER_RETRIED = ["quota", "unauthorized", "over-budget", "cancelled"];
  }
});

// src/worker/scope-watch.ts
async function watchScope(tree, { settings, progress: progress2 }) {
  if (settings.scope.length === 0) return { look() {
  }, async stop() {
  } };
  const [inScope, harmless2] = [matchScope(settings.scope), matchGlobs([...settings.excludePaths, REPORT_FILE])];
  const known = new Set(await tree.pending());
  let scans = Promise.resolve();
  let queued = false;
  async function scan() {
    queued = false;
    const fresh = (await tree.pending()).filter((raw) => !known.has(raw));
    for (const raw of fresh) known.add(raw);
    const outside = fresh.map(shownPath).filter((file) => !inScope(file) && !harmless2(file));
    if (outside.length > 0) progress2.warn(`The worker changed files outside the scope: ${listed(outside)}.`);
  }
  function look() {
    if (!queued) scans = scans.then(scan).catch(() => {
    });
    queued = true;
  }
  const timer = setInterval(look, POLL_MS2);
  return {
    look,
    stop() {
      clearInterval(timer);
      look();
      return scans;
    }
  };
}
var POLL_MS2;
var init_scope_watch = __esm({
  "src/worker/scope-watch.ts"() {
    "use strict";
    init_globs();
    init_reasons();
    init_capture2();
    init_changes();
    POLL_MS2 = 2e3;
  }
});

// src/worker/worktree.ts
import { existsSync as existsSync23, mkdirSync as mkdirSync17, renameSync as renameSync4 } from "node:fs";
import path55 from "node:path";
var Worktree;
var init_worktree = __esm({
  "src/worker/worktree.ts"() {
    "use strict";
    init_caches();
    init_command();
    init_setup();
    init_process_tree();
    init_starting_point();
    init_checkout();
    init_tree();
    init_agent();
    init_layout();
    Worktree = class {
      constructor(context) {
        this.context = context;
        this.layout = workerLayout(context);
        this.tree = new Tree(context.store, this.layout.tree, this.layout.name);
        this.mark = `${context.mark}WORKTREE${context.worker}_`;
      }
      context;
      tree;
      layout;
      mark;
      checkOut(how) {
        const { base: commit, refs, signal } = this.context;
        return checkOut(this.tree, { ...how, commit, refs, signal, repository: this.layout.repository });
      }
      /** Runs setup, and gives the worker's environment and what it will find. */
      async setUp() {
        const { context, tree, layout } = this;
        const { settings } = context;
        const shell = { root: tree.dir, env: { ...context.env, ...ownTaskCaches(layout.cache) }, mark: this.mark };
        const { env, failure: failure2 } = await runSetup(context, shell, {
          commands: settings.setup,
          name: layout.name,
          filesDir: layout.dir
        });
        refuseBrokenSetup(failure2, settings);
        const temp = path55.join(layout.cache, "tmp");
        mkdirSync17(temp, { recursive: true });
        const caches = isSandboxed(settings) ? privateCaches(layout.cache, env) : { TMPDIR: temp };
        return {
          env: locatedEnv({ ...env, ...caches }, tree.dir, path55.join(tree.dir, settings.workingDirectory)),
          start: await recordStartingPoint(tree, context.base, { ...settings, setupRan: settings.setup.length > 0 })
        };
      }
      /** So that no link or absolute path in the patch can lead a check to the worker's files. */
      async setAside() {
        if (this.context.settings.setup.length > 0) await stopMarked(this.mark, 1e3);
        if (existsSync23(this.layout.dir)) renameSync4(this.layout.dir, this.layout.aside);
      }
      bringBack() {
        renameSync4(this.layout.aside, this.layout.dir);
      }
    };
  }
});

// src/run/capture-turn.ts
import path56 from "node:path";
function workerFacts({ turn, number: number3, durationMs }) {
  const { ending, exitCode, usage, fault, codex } = turn;
  const finalMessage = turn.finalMessage?.slice(0, LONGEST_MESSAGE) ?? null;
  return {
    worker: { ending, exitCode, attempts: number3, usage, durationMs, finalMessage, codex, history: [] },
    workerFault: fault?.slice(0, LONGEST_MESSAGE) ?? null
  };
}
async function captureTurn(run2, context, worktree, ended) {
  const { settings, base, out: out2, redactor } = context;
  const { turn, start, patchFile } = ended;
  context.progress.step("capture");
  const { capture, reportFile } = await captureWork({
    tree: worktree.tree,
    repository: worktree.layout.repository,
    patchFile: path56.join(out2, patchFile),
    keptDir: run2.registry.path("kept", run2.record.id),
    ...{ base, start, settings, out: out2, redactor }
  });
  return {
    ...workerFacts(ended),
    answeredBlind: settings.sandbox === "read-only" && turn.ending === "completed" && turn.usedTools === false,
    testimony: readTestimony(redactor.data({ reportText: turn.reportText, reportFile }), worktree.tree.dir, settings),
    capture,
    patchFile,
    inspection: null,
    measurements: null
  };
}
var LONGEST_MESSAGE;
var init_capture_turn = __esm({
  "src/run/capture-turn.ts"() {
    "use strict";
    init_testimony();
    init_capture2();
    LONGEST_MESSAGE = 6e4;
  }
});

// src/run/checkout-watch.ts
import path57 from "node:path";
async function stampsOf(run2, { store }) {
  const isOurs = (file) => [run2.out, run2.registry.dir].some((dir) => isInside(dir, path57.join(store.source.root, file)));
  return new Map([...await uncommittedFiles(store)].filter(([file]) => !isOurs(file)));
}
async function lookAtCheckout(run2, context) {
  const stamps = await stampsOf(run2, context);
  if (stamps.size > 0)
    context.progress.info(`uncommitted in the checkout, so not in the base: ${listed([...stamps.keys()], 3)}`);
  return stamps;
}
async function noteCheckoutChanges(run2, context, before) {
  const after = await stampsOf(run2, context);
  const changed = [.../* @__PURE__ */ new Set([...before.keys(), ...after.keys()])].filter(
    (file) => before.get(file) !== after.get(file)
  );
  if (changed.length === 0) return;
  const message = `The caller's checkout changed while the worker ran: ${listed(changed)}. That is not in the patch.`;
  const notes = run2.facts.notes.filter(({ code: code2 }) => code2 !== "checkout-modified");
  run2.update({ notes: [...notes, { code: "checkout-modified", message }] });
}
var init_checkout_watch = __esm({
  "src/run/checkout-watch.ts"() {
    "use strict";
    init_files();
    init_reasons();
    init_caller_checkout();
  }
});

// src/worker/command-agent.ts
import { rmSync as rmSync13 } from "node:fs";
import path58 from "node:path";
function commandAgent(context, command) {
  const { tree, reportFile } = workerLayout(context);
  return async ({ brief, repair, env, timeoutMs }) => {
    rmSync13(reportFile, { recursive: true, force: true });
    const log = new LogFile(workerLayout(context).log);
    const redacted = context.redactor.chunks();
    const lines3 = splitLines(createNarrator(context.progress), 1e3);
    const record2 = (chunk) => {
      log.write(chunk);
      lines3.push(chunk);
    };
    const idle = watchIdleness(context.settings.idleTimeout, [() => lastChangeIn(tree)]);
    const exit = await withShortTemp((TMPDIR) => supervise({
      argv: withOneStream(["bash", "-c", command]),
      cwd: path58.join(tree, context.settings.workingDirectory),
      env: { ...env, TMPDIR, VERDICT_REPORT_FILE: reportFile, VERDICT_CANDIDATE: String(context.worker) },
      mark: context.mark,
      input: [brief, repair].filter(Boolean).join("\n"),
      timeoutMs,
      signal: AbortSignal.any([context.signal, idle.signal]),
      onOutput(chunk) {
        idle.noteActivity();
        record2(redacted.push(chunk));
      }
    })).finally(idle.stop);
    record2(redacted.flush());
    lines3.end();
    log.close();
    const said = log.tail(LONGEST_MESSAGE2).trim();
    const completed = exit.code === 0 && !exit.stoppedBy;
    const launchFailed = exit.launchError !== null || CANNOT_RUN.includes(exit.code ?? 0);
    return {
      ...completed ? { ending: "completed", fault: null, passing: false } : endingOfExit(exit, idle.signal.aborted),
      ...launchFailed && said && { fault: said.slice(-500) },
      exitCode: exit.code,
      launchFailed,
      usage: null,
      finalMessage: said || null,
      reportText: await readSmallFile(reportFile),
      usedTools: null
    };
  };
}
var LONGEST_MESSAGE2, CANNOT_RUN;
var init_command_agent = __esm({
  "src/worker/command-agent.ts"() {
    "use strict";
    init_files();
    init_lines();
    init_log_file();
    init_supervise();
    init_agent();
    init_environment2();
    init_idle();
    init_layout();
    init_narrator();
    LONGEST_MESSAGE2 = 4e3;
    CANNOT_RUN = [126, 127];
  }
});

// src/run/preparation.ts
async function measureBaseline(context, verifier, handsOn) {
  const { settings } = context;
  if (settings.baseline !== "before" || settings.sandbox === "read-only") return { verifier, baseline: [] };
  const round = await verifier.baseline();
  await verifier.checkTree.leave();
  if (handsOn && verifier.checkTree.sandboxed && !settings.verifySandbox && round.failure) {
    context.progress.warn(
      `In the sandbox, ${round.failure.message} No check will steer the worker; the verify job runs them.`
    );
    return { verifier: null, baseline: [] };
  }
  refuseBrokenSetup(round.failure, settings);
  refuseMissingChecks(round.runs, settings);
  warnOfRedBase(round, context);
  return { verifier, baseline: round.runs };
}
async function prepare(run2, context, worktree, confined, handsOn) {
  const { workerCommand, setup: setup2 } = context.settings;
  const inherits = isSandboxed(context.settings) && setup2.length === 0;
  const checkedOut = inherits ? null : run2.track(worktree.checkOut({ inBackground: true }));
  const codex = !workerCommand || confined ? await codexFor2(run2, context.job) : "";
  const probed = run2.track(
    confined || isSandboxed(context.settings) ? requireSandbox(run2, context.job) : Promise.resolve()
  );
  const verifier = new Verifier(context, new CheckTree(context, confined ? codex : null));
  const measure = async () => {
    if (confined) await probed;
    const measured3 = await measureBaseline(context, verifier, handsOn);
    if (inherits) await worktree.checkOut({ pristine: await verifier.checkTree.giveFilesTo(worktree.tree) });
    return measured3;
  };
  const [agent, measured2] = await Promise.all([
    workerCommand ? commandAgent(context, workerCommand) : run2.track(prepareCodexAgent(context, codex)),
    run2.track(measure()),
    warmHomeFor(run2, context.job),
    probed,
    checkedOut
  ]);
  return { agent, ...measured2 };
}
var init_preparation = __esm({
  "src/run/preparation.ts"() {
    "use strict";
    init_setup();
    init_baseline();
    init_check_tree();
    init_verifier();
    init_agent();
    init_codex_agent();
    init_command_agent();
    init_codex_for_run();
  }
});

// src/run/work-stage.ts
import { appendFileSync } from "node:fs";
import path59 from "node:path";
async function work(run2, context, checkpoint, assignment) {
  const { settings, progress: progress2 } = context;
  const { handsOn } = assignment;
  const worktree = new Worktree(context);
  const { agent, verifier, baseline } = await prepare(run2, context, worktree, checkpoint.confined, handsOn);
  const { env, start } = await worktree.setUp();
  const looked = run2.track(lookAtCheckout(run2, context));
  const checkoutBefore = isSandboxed(settings) && context.writable.length === 0 ? null : await looked;
  const brief = writeBrief(assignment.prompt, assignment.context, settings, baseline);
  const attempts = new Attempts(run2, context);
  let [repair, durationMs] = [null, 0];
  for (let number3 = 1; ; number3++) {
    context.signal.throwIfAborted();
    appendFileSync(path59.join(context.out, FILES.prompt), context.redactor.text(repair ? `
${repair}` : brief));
    const startedMs = Date.now();
    run2.saveCheckpoint({ ...checkpoint, turn: { number: number3, start, startedMs } });
    progress2.step("worker", settings.attempts > 1 ? `attempt ${number3} of ${settings.attempts}` : void 0);
    if (verifier && isSandboxed(settings) && settings.verify.length > 0) void run2.track(verifier.checkTree.tidy());
    const scope = await watchScope(worktree.tree, context);
    const turn = await agent({ brief, repair, env, timeoutMs: settings.timeout - durationMs, onActivity: scope.look });
    await scope.stop();
    durationMs += Date.now() - startedMs;
    progress2.info(turn.fault ? `${turn.ending}: ${turn.fault.slice(0, 300)}` : turn.ending);
    const ended = { turn, number: number3, durationMs, start, patchFile: attempts.patchFileOf(number3) };
    if (attempts.isEmpty) run2.facts = { ...run2.facts, ...workerFacts(ended) };
    let attempt2;
    try {
      const capture = () => captureTurn(run2, context, worktree, ended);
      attempt2 = await capture().catch(capture);
    } catch (error2) {
      if (!run2.facts.capture?.patch) throw error2;
      return progress2.warn(`Attempt ${number3} could not be captured, so an earlier one stands: ${messageOf(error2)}`);
    }
    attempts.add(attempt2);
    run2.saveCheckpoint({ ...checkpoint, unweighed: number3 > 1 ? context.redactor.data(attempt2) : void 0 });
    if (checkoutBefore) await noteCheckoutChanges(run2, context, checkoutBefore);
    if (turn.launchFailed && !run2.facts.capture?.patch) {
      throw new Refusal("launch-failed", `The worker could not be started: ${turn.fault}`);
    }
    const spent = (turn.usage?.totalTokens ?? 0) >= (settings.maxTokens ?? Infinity);
    const isLast = number3 === settings.attempts || durationMs >= settings.timeout || spent;
    await worktree.setAside();
    if (isLast) void run2.track(removeTree(worktree.layout.aside, 0));
    try {
      context.signal.throwIfAborted();
      await attempts.verify(attempt2, handsOn && isLast && number3 === 1 ? null : verifier);
    } finally {
      attempts.keepBest();
    }
    const facts = attempts.factsOf(attempt2);
    repair = isLast ? null : writeRepair(judge(facts), facts, turn, settings);
    if (!repair) return;
    worktree.bringBack();
  }
}
var init_work_stage = __esm({
  "src/run/work-stage.ts"() {
    "use strict";
    init_errors();
    init_remove();
    init_judge();
    init_reasons();
    init_agent();
    init_brief();
    init_repair();
    init_scope_watch();
    init_worktree();
    init_attempts();
    init_capture_turn();
    init_checkout_watch();
    init_preparation();
    init_run_folder();
  }
});

// src/run/run.ts
import { mkdirSync as mkdirSync18 } from "node:fs";
import path60 from "node:path";
async function admit(run2, request, problems) {
  if (process.platform === "win32") throw new Refusal("invalid-settings", WINDOWS);
  const asProblem = (error2) => {
    if (!(error2 instanceof Refusal && error2.reasons[0]?.code === "invalid-settings")) throw error2;
    problems.push(error2.message);
  };
  const source = await openSource(path60.resolve(request.repo)).catch(asProblem);
  const named2 = request.stage === "verify" ? null : await nameTask(run2.settings, source?.root ?? request.repo, request.asker).catch(asProblem);
  if (named2) {
    const { prompt, ...name } = named2;
    run2.update({ prompt, run: { ...run2.facts.run, ...name } });
    run2.register();
  }
  if (!source || problems.length > 0) throw new Refusal("invalid-settings", ...problems);
  const reason = await request.admit?.(run2.settings, run2.facts.run);
  if (reason) throw new Refusal(reason.code, reason.message);
  if (hasWorker(request.stage)) {
    const { task } = run2.facts.run;
    const lock = acquireLock(request.env, `task ${source.commonDir} ${task}`);
    if (!lock)
      throw new Refusal(
        "already-running",
        `The task ${task} is already running here. Wait for it, or give this one another task-id.`
      );
    run2.locks.push(lock);
  }
  return { source, prompt: named2?.prompt ?? "" };
}
async function takeOver(run2) {
  try {
    run2.update(await readChecked(path60.join(run2.out, FILES.work), workSchema));
  } catch (error2) {
    throw new Refusal("artifact-rejected", `The work stage left nothing to verify: ${messageOf(error2)}`);
  }
  run2.register();
}
async function runStages(run2, request, job, problems) {
  const { stage, env } = request;
  const { settings } = run2;
  if (stage === "verify") await takeOver(run2);
  else announce(run2);
  const { source, prompt } = await admit(run2, request, problems);
  mkdirSync18(run2.scratch, { recursive: true, mode: 448 });
  if (hasWorker(stage)) void run2.track(warmHomeFor(run2, job));
  if (hasWorker(stage) && isSandboxed(settings)) void run2.track(probeFor2(run2, job));
  const store = await Store.create(source, storeDirOf(run2.scratch), run2.mark);
  void run2.track(store.sharedRefs());
  const pinned = await store.pin(run2.facts.base.sha ?? settings.base ?? "HEAD", request.remote, run2.signal);
  const ref = run2.facts.base.ref ?? pinned.ref ?? request.baseRef ?? null;
  const base = { ...stage === "judge" ? await forkPoint(store, pinned) : pinned, ref };
  run2.update({ base });
  run2.progress.step("base", `${ref ?? "detached"} at ${base.sha.slice(0, 12)}`);
  const context = await openContext(run2, store, base, job);
  const confined = settings.verifySandbox || stage === "work" && isSandboxed(settings);
  const checkpoint = {
    layer: storableLayer(request.layers),
    confined,
    secretNames: secretNames(settings, env),
    turn: null
  };
  run2.saveCheckpoint(checkpoint);
  if (stage === "judge") await captureCheckout(run2, context);
  Object.assign(
    context.env,
    await runSetupOnce(context, stage === "work" || stage === "verify" ? env.RUNNER_TEMP : void 0)
  );
  if (stage === "judge" || stage === "verify") await verifyStored(run2, context, confined);
  else await work(run2, context, checkpoint, { prompt, context: request.context, handsOn: stage === "work" });
  const { capture } = run2.facts;
  if (stage !== "work" || !capture?.patch || capture.holdsSecret) return { final: true };
  run2.update({ measurements: null });
  return { final: false };
}
async function runTask(request) {
  const { settings, problems } = resolveSettings(request.layers, hasWorker(request.stage) ? "work" : "judge");
  if (request.stage === "verify" && request.out) {
    const verdict = await readVerdict(request.out).catch(() => null);
    if (verdict?.final) return { verdict, out: path60.resolve(request.out), settings };
  }
  const job = request.job ?? new SharedJob();
  const { run: run2, refusal } = begin(request, settings, job.mark);
  await run2.conduct(
    () => refusal ? Promise.reject(refusal) : runStages(run2, request, job, [...request.problems ?? [], ...problems]),
    // A batch goes on to other tasks, and ends with every tree gone.
    { awaitRemoval: Boolean(request.job) }
  );
  if (!request.job) await job.close();
  return { verdict: run2.verdict, out: run2.out, settings };
}
var WINDOWS, hasWorker;
var init_run2 = __esm({
  "src/run/run.ts"() {
    "use strict";
    init_setup_once();
    init_resolve();
    init_secrets();
    init_errors();
    init_lock();
    init_shared_job();
    init_facts();
    init_reasons();
    init_agent();
    init_source();
    init_store();
    init_active_run();
    init_begin();
    init_checkpoint();
    init_codex_for_run();
    init_judge_stage();
    init_open_context();
    init_run_folder();
    init_task();
    init_verify_stage();
    init_work_stage();
    WINDOWS = "codex-verdict runs on Linux and macOS. On Windows, use WSL or a Linux runner such as ubuntu-latest.";
    hasWorker = (stage) => stage === "all" || stage === "work";
  }
});

// src/cli/result.ts
function colourOf(outcome) {
  if (outcome === "passed" || outcome === "stranded-passing") return "green";
  return ["needs-review", "unverified", "no-changes", "skipped"].includes(outcome) ? "yellow" : "red";
}
function describeResult({ outcome, summary: summary2, reasons, patch, delivery, worker }, out2) {
  const remarks = [...reasons, ...delivery?.notes ?? [], ...delivery?.problems ?? []];
  const answer3 = outcome === "no-changes" && !worker?.finalMessage?.startsWith("{") && worker?.finalMessage;
  return [
    "",
    ...answer3 ? [inert(answer3), ""] : [],
    `${paint(["bold", colourOf(outcome)], outcome)}  ${oneLine(summary2, 1e3)}`,
    ...remarks.map(({ code: code2, message }) => `  ${paint("bold", oneLine(code2))}: ${oneLine(message, 1500)}`),
    ...delivery?.pullRequest ? [`pull request: ${oneLine(delivery.pullRequest.url)}`] : [],
    ...delivery?.comment ? [`comment: ${oneLine(delivery.comment.url)}`] : [],
    `verdict: ${out2}/verdict.json`,
    ...patch ? [`patch:   ${out2}/diff.patch (+${patch.additions} -${patch.deletions})`] : []
  ].join("\n");
}
function showResult(verdict, out2, json2) {
  say(describeResult(verdict, out2));
  if (json2) printJson(verdict);
  return exitCodeOf(verdict);
}
var init_result = __esm({
  "src/cli/result.ts"() {
    "use strict";
    init_terminal();
    init_outcomes();
    init_console();
  }
});

// require:@octokit/auth-app
var require_auth_app = __commonJS({
  "require:@octokit/auth-app"(exports, module) {
    module.exports = __require("./vendor/octokit-auth-app.cjs");
  }
});

// library:@octokit/auth-app
var auth_app_exports = {};
__export(auth_app_exports, {
  default: () => import_auth_app.default
});
var import_auth_app;
var init_auth_app = __esm({
  "library:@octokit/auth-app"() {
    __reExport(auth_app_exports, __toESM(require_auth_app()));
    import_auth_app = __toESM(require_auth_app());
  }
});

// require:@octokit/plugin-retry
var require_plugin_retry = __commonJS({
  "require:@octokit/plugin-retry"(exports, module) {
    module.exports = __require("./vendor/octokit-plugin-retry.cjs");
  }
});

// library:@octokit/plugin-retry
var plugin_retry_exports = {};
__export(plugin_retry_exports, {
  default: () => import_plugin_retry.default
});
var import_plugin_retry;
var init_plugin_retry = __esm({
  "library:@octokit/plugin-retry"() {
    __reExport(plugin_retry_exports, __toESM(require_plugin_retry()));
    import_plugin_retry = __toESM(require_plugin_retry());
  }
});

// require:@octokit/plugin-throttling
var require_plugin_throttling = __commonJS({
  "require:@octokit/plugin-throttling"(exports, module) {
    module.exports = __require("./vendor/octokit-plugin-throttling.cjs");
  }
});

// library:@octokit/plugin-throttling
var plugin_throttling_exports = {};
__export(plugin_throttling_exports, {
  default: () => import_plugin_throttling.default
});
var import_plugin_throttling;
var init_plugin_throttling = __esm({
  "library:@octokit/plugin-throttling"() {
    __reExport(plugin_throttling_exports, __toESM(require_plugin_throttling()));
    import_plugin_throttling = __toESM(require_plugin_throttling());
  }
});

// require:@octokit/rest
var require_rest = __commonJS({
  "require:@octokit/rest"(exports, module) {
    module.exports = __require("./vendor/octokit-rest.cjs");
  }
});

// library:@octokit/rest
var rest_exports = {};
__export(rest_exports, {
  default: () => import_rest.default
});
var import_rest;
var init_rest = __esm({
  "library:@octokit/rest"() {
    __reExport(rest_exports, __toESM(require_rest()));
    import_rest = __toESM(require_rest());
  }
});

// src/github/failures.ts
function isTransient(error2) {
  if (!(error2 instanceof GitError)) return (statusOf(error2) ?? 0) >= 500;
  return GIT_TRANSIENT.test(error2.stderr) && !/HTTP 4\d\d/.test(error2.stderr);
}
function nullIfNotFound(error2) {
  if (statusOf(error2) === 404) return null;
  throw error2;
}
function wordsOf4(error2) {
  if (!(error2 instanceof GitError)) {
    return `${statusOf(error2) ?? ""} ${messageOf(error2).replace(/ - https:\/\/\S+$/, "")}`.trim();
  }
  const telling = error2.stderr.split("\n").filter((line) => !/^(To |hint:|error: failed to push)/.test(line));
  return telling.join(" ").replaceAll("remote:", "").replace(/\s+/g, " ").trim();
}
function diagnose(error2) {
  const words3 = wordsOf4(error2);
  const refusal = REFUSALS.find(({ sign }) => sign.test(words3));
  if (refusal) return refusal;
  if (isTransient(error2)) return { code: "forge-unavailable", remedy: `Once the server answers again, ${AGAIN}.` };
  return { code: "delivery-failed", remedy: `Mend that, then ${AGAIN}.` };
}
function explainFailure(attempt2, error2) {
  const { code: code2, remedy } = diagnose(error2);
  const reset = Number(error2?.response?.headers?.["x-ratelimit-reset"]);
  const until = code2 === "rate-limited" && reset ? ` It resets at ${new Date(reset * 1e3).toISOString()}.` : "";
  return { code: code2, message: `Could not ${attempt2} (${wordsOf4(error2).slice(0, 300)}). ${remedy}${until}` };
}
var statusOf, GIT_TRANSIENT, AGAIN, REFUSALS, failureCode;
var init_failures2 = __esm({
  "src/github/failures.ts"() {
    "use strict";
    init_errors();
    init_git();
    statusOf = (error2) => error2?.status;
    GIT_TRANSIENT = /error: 5\d\d|HTTP 5\d\d|RPC failed(?!; HTTP 4)|hung up|unexpected disconnect|early EOF|Empty reply|Failed to connect|Could not resolve|Connection (reset|refused)|Recv failure|timed out|too slow|Internal Server Error/i;
    AGAIN = 're-run the job that publishes, or run "codex-verdict publish" on the run folder';
    REFUSALS = [
      {
        code: "pull-requests-forbidden",
        sign: /not permitted to create or approve pull requests/i,
        remedy: 'Turn on "Allow GitHub Actions to create and approve pull requests" under Settings, Actions, General, or set token or app-id.'
      },
      {
        code: "workflow-files-refused",
        sign: /refusing to allow .* to create or update workflow/i,
        remedy: "The job's own token can never push workflow files. Apply the patch by hand, or set token or app-id to one with the workflows permission."
      },
      {
        code: "push-protection",
        sign: /push cannot contain secrets/i,
        remedy: "GitHub's push protection found a secret in the patch. Remove it and apply the rest by hand."
      },
      {
        code: "branch-protected",
        sign: /GH006|GH013|protected branch|repository rule violations/i,
        remedy: "Exempt the branch from the rule, set branch to a name outside it, or set sign-commits if it asks for that."
      },
      {
        code: "not-a-reviewer",
        sign: /reviews? (may only|cannot) be requested/i,
        remedy: "Name only collaborators and teams in reviewers, and not the token's own user."
      },
      {
        code: "rate-limited",
        sign: /rate limit|error: 429|HTTP 429|^429 /i,
        remedy: `Wait for the limit to reset, then ${AGAIN}.`
      },
      {
        code: "token-rejected",
        sign: /^401 |HTTP 401|Authentication failed|could not read Username/i,
        remedy: `The token is wrong or has expired (an App's lasts an hour; app-id mints one when it is needed). With a fresh one, ${AGAIN}.`
      },
      {
        code: "permission-denied",
        sign: /^40[34] |error: 403|HTTP 403|not accessible|permission.* denied|repository .*not found/i,
        remedy: 'Give the token access: "contents: write" to push, "pull-requests: write" for a pull request or a comment on one, "issues: write" for a comment on an issue.'
      }
    ];
    failureCode = (error2) => diagnose(error2).code;
  }
});

// src/github/retrying.ts
import { setTimeout as sleep3 } from "node:timers/promises";
async function createOnce(access, create, find) {
  for (let failures = 1; ; failures++) {
    try {
      return await create();
    } catch (error2) {
      if (!isTransient(error2)) throw error2;
      await sleep3(retryPauseMs(access) * failures ** 2, void 0, { signal: access.signal });
      const found = await find();
      if (found !== void 0) return found;
      if (failures > RETRIES) throw error2;
    }
  }
}
function repeatable(access, act) {
  return createOnce(access, act, async () => void 0);
}
var RETRIES, isLoopback, retryPauseMs;
var init_retrying = __esm({
  "src/github/retrying.ts"() {
    "use strict";
    init_failures2();
    RETRIES = 2;
    isLoopback = ({ apiUrl }) => /^https?:\/\/(127(\.\d+){3}|\[::1\]|([\w-]+\.)*localhost)(:\d+)?(\/|$)/.test(apiUrl);
    retryPauseMs = (access) => isLoopback(access) ? 10 : 1500;
  }
});

// src/github/client.ts
import { setTimeout as sleep4 } from "node:timers/promises";
function boundedFetch(cancel2) {
  return (url, init) => {
    const signal = AbortSignal.any([AbortSignal.timeout(REQUEST_TIMEOUT_MS), ...cancel2 ? [cancel2] : []]);
    return fetch(url, { ...init, signal });
  };
}
function createClient(access) {
  const known = clients.get(access);
  if (known) return known;
  const waitOut = async (seconds, _request, _client, waits) => seconds <= LONGEST_RATE_WAIT_S && waits < 2 && sleep4(seconds * 1e3, true, { signal: access.signal }).catch(() => false);
  const client2 = new ResilientOctokit({
    auth: access.token || void 0,
    baseUrl: access.apiUrl,
    userAgent: "codex-verdict",
    log: { debug: ignore, info: ignore, warn: ignore, error: ignore },
    request: { fetch: boundedFetch(access.signal) },
    retry: {
      retries: RETRIES,
      retryAfterBaseValue: retryPauseMs(access),
      doNotRetry: Array.from({ length: 100 }, (_, index) => 400 + index)
    },
    throttle: {
      onRateLimit: waitOut,
      onSecondaryRateLimit: waitOut,
      // The plugin's own wait cannot be cancelled, so it is zero and ours takes its place.
      retryAfterBaseValue: 0,
      ...isLoopback(access) && { write: NO_SPACING, notifications: NO_SPACING }
    }
  });
  client2.hook.before("request", (options) => {
    access.signal?.throwIfAborted();
    if (options.method === "POST") options.request = { ...options.request, retries: 0 };
  });
  clients.set(access, client2);
  return client2;
}
var REQUEST_TIMEOUT_MS, LONGEST_RATE_WAIT_S, ResilientOctokit, clients, ignore, NO_SPACING;
var init_client = __esm({
  "src/github/client.ts"() {
    "use strict";
    init_plugin_retry();
    init_plugin_throttling();
    init_rest();
    init_retrying();
    REQUEST_TIMEOUT_MS = 3e4;
    LONGEST_RATE_WAIT_S = 90;
    ResilientOctokit = rest_exports.Octokit.plugin(plugin_retry_exports.retry, plugin_throttling_exports.throttling);
    clients = /* @__PURE__ */ new WeakMap();
    ignore = () => {
    };
    NO_SPACING = { key: () => ({ schedule: async () => {
    } }) };
  }
});

// src/github/app-token.ts
async function withAppToken(access, { appId, appPrivateKey }) {
  if (!appId || !appPrivateKey) return access;
  const signed = await (0, auth_app_exports.createAppAuth)({ appId, privateKey: appPrivateKey })({ type: "app" });
  const { apps } = createClient({ ...access, token: signed.token }).rest;
  const installation = await apps.getRepoInstallation(repoOf(access));
  const minted = await repeatable(
    access,
    () => apps.createInstallationAccessToken({ installation_id: installation.data.id, repositories: [access.repo] })
  );
  return { ...access, token: minted.data.token };
}
async function revokeAppToken(minted) {
  await createClient(minted).rest.apps.revokeInstallationAccessToken().catch(() => {
  });
}
async function asApp(plain4, app, use) {
  const access = await withAppToken(plain4, app);
  try {
    return await use(access);
  } finally {
    if (access !== plain4) await revokeAppToken(access);
  }
}
var init_app_token = __esm({
  "src/github/app-token.ts"() {
    "use strict";
    init_auth_app();
    init_client();
    init_forge();
    init_retrying();
  }
});

// src/github/pulls.ts
function pullOf(data) {
  return {
    number: data.number,
    nodeId: data.node_id,
    url: data.html_url,
    state: data.state === "open" ? "open" : data.merged_at ? "merged" : "closed",
    draft: data.draft ?? false,
    title: data.title,
    body: data.body ?? "",
    baseRef: data.base.ref,
    // Once a branch is deleted Gitea keeps its name only in the label.
    headRef: data.head.ref.startsWith("refs/pull/") ? data.head.label : data.head.ref,
    fromFork: data.head.repo?.id !== data.base.repo.id
  };
}
async function getPull(access, number3) {
  const { pulls } = createClient(access).rest;
  const response = await pulls.get({ ...repoOf(access), pull_number: number3 }).catch(nullIfNotFound);
  return response && pullOf(response.data);
}
async function listPulls(access, state, branch) {
  const { paginate, rest } = createClient(access);
  const filter = branch ? { head: `${access.owner}:${branch}` } : {};
  const pulls = (await paginate(rest.pulls.list, { ...repoOf(access), state, ...filter, per_page: 100 })).map(pullOf);
  return pulls.filter((pull) => !pull.fromFork && (!branch || pull.headRef === branch)).sort((a, b) => b.number - a.number);
}
async function createPull(access, fields2) {
  return pullOf((await createClient(access).rest.pulls.create({ ...repoOf(access), ...fields2 })).data);
}
async function editPull(access, { number: number3 }, fields2) {
  return pullOf(
    (await createClient(access).rest.pulls.update({ ...repoOf(access), pull_number: number3, ...fields2 })).data
  );
}
async function setDraft(access, pull, draft) {
  const mutation = draft ? "convertPullRequestToDraft" : "markPullRequestReadyForReview";
  const query = `mutation ($id: ID!) { ${mutation}(input: { pullRequestId: $id }) { pullRequest { isDraft } } }`;
  await repeatable(access, () => createClient(access).graphql(query, { id: pull.nodeId }));
  return { ...pull, draft };
}
async function addLabels(access, { number: number3 }, labels) {
  const { issues } = createClient(access).rest;
  await repeatable(access, () => issues.addLabels({ ...repoOf(access), issue_number: number3, labels }));
}
async function addAssignees(access, { number: number3 }, assignees) {
  const { issues } = createClient(access).rest;
  const request = { ...repoOf(access), issue_number: number3, assignees };
  const { data } = await (isGitea(access) ? issues.update(request) : repeatable(access, () => issues.addAssignees(request)));
  const assigned = new Set(data.assignees?.map(({ login }) => login.toLowerCase()));
  return assignees.filter((name) => !assigned.has(name.toLowerCase()));
}
async function requestReviews(access, { number: number3 }, names2) {
  const { pulls } = createClient(access).rest;
  const reviewers = names2.filter((name) => !name.includes("/"));
  const teams = names2.flatMap((name) => name.split("/").slice(1));
  await repeatable(
    access,
    () => pulls.requestReviewers({ ...repoOf(access), pull_number: number3, reviewers, team_reviewers: teams })
  );
}
var init_pulls = __esm({
  "src/github/pulls.ts"() {
    "use strict";
    init_client();
    init_failures2();
    init_forge();
    init_retrying();
  }
});

// src/publish/markers.ts
function marker(kind, schema) {
  const pattern = new RegExp(`^<!-- codex-verdict:${kind} (\\{[^\\n]*?\\}) -->`, "m");
  const hide2 = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return {
    append: (body, data) => `${body.trimEnd()}

<!-- codex-verdict:${kind} ${JSON.stringify(data).replace(/[<>@#\u2028\u2029]|-(?=-)/g, hide2)} -->`,
    read(body) {
      const match = pattern.exec(body);
      if (!match) return null;
      try {
        return { data: schema.parse(JSON.parse(match[1] ?? "")), after: body.slice(match.index + match[0].length) };
      } catch {
        return null;
      }
    }
  };
}
function orderOf(startedAt) {
  return new Date(Math.min(new Date(startedAt).getTime() || 0, Date.now())).toISOString();
}
var commentMarker, pullMemory, pullMarker;
var init_markers2 = __esm({
  "src/publish/markers.ts"() {
    "use strict";
    init_mini();
    commentMarker = marker("comment", object({ key: string2(), order: string2(), pending: boolean4() }));
    pullMemory = object({
      task: string2(),
      run: string2(),
      order: string2(),
      fingerprint: nullable(string2()),
      outcome: string2(),
      completionUnknown: boolean4()
    });
    pullMarker = marker("pull", pullMemory);
  }
});

// src/publish/memory.ts
var memory_exports = {};
__export(memory_exports, {
  memoryOf: () => memoryOf,
  openTaskPulls: () => openTaskPulls,
  priorWork: () => priorWork,
  pullsFromTaskBranches: () => pullsFromTaskBranches,
  taskBranches: () => taskBranches
});
function taskBranches(settings, task) {
  const branch = settings.branch ?? `codex-verdict/${task}`;
  return [branch, `${branch}--side`];
}
async function pullsFromTaskBranches(access, settings, task) {
  const pulls = [];
  for (const branch of taskBranches(settings, task)) pulls.push(...await listPulls(access, "all", branch));
  return pulls.sort((a, b) => b.number - a.number);
}
function reasonToSkip(pulls, run2) {
  const open = pulls.find((pull) => pull.state === "open" && (memoryOf(pull)?.task ?? run2.task) === run2.task);
  const latest = open ?? pulls.find((pull) => memoryOf(pull)?.task === run2.task);
  const memory = latest && memoryOf(latest);
  if (!latest || memory?.completionUnknown) return null;
  if (open) {
    const message2 = `The task already has an open pull request, ${open.url}. Merge or close it, or set if-pr-open: update.`;
    return { code: "pr-open", message: message2 };
  }
  if (latest.state === "merged" || !run2.fingerprint || memory?.fingerprint !== run2.fingerprint) return null;
  const message = `The task's pull request, ${latest.url}, was closed unmerged. Change the task, or set if-pr-open: update, to try again.`;
  return { code: "pr-declined", message };
}
async function priorWork(access, settings, run2) {
  if (settings.ifPrOpen !== "skip" || settings.publish === "none") return null;
  try {
    const read = (reader) => pullsFromTaskBranches(reader, settings, run2.task);
    return reasonToSkip(await (access.token ? read(access) : asApp(access, settings, read)), run2);
  } catch (error2) {
    throw new Refusal("launch-failed", explainFailure("look for the task's earlier pull requests", error2).message);
  }
}
async function openTaskPulls(access) {
  return (await listPulls(access, "open")).flatMap((pull) => {
    const memory = memoryOf(pull);
    return memory ? [{ task: memory.task, number: pull.number, url: pull.url }] : [];
  });
}
var memoryOf;
var init_memory = __esm({
  "src/publish/memory.ts"() {
    "use strict";
    init_app_token();
    init_failures2();
    init_pulls();
    init_reasons();
    init_markers2();
    memoryOf = (pull) => pullMarker.read(pull.body)?.data ?? null;
  }
});

// src/publish/audit.ts
import { createHash as createHash8 } from "node:crypto";
import { createReadStream as createReadStream6 } from "node:fs";
import { lstat as lstat3 } from "node:fs/promises";
import { pipeline as pipeline4 } from "node:stream/promises";
function accepts(kind, value) {
  try {
    kind.read(value);
    return true;
  } catch {
    return false;
  }
}
function auditNames({ run: run2, base, patch, outcome }, settings, expectedBase) {
  if (!isTaskId(run2.task)) throw rejection("its task id cannot name a branch");
  if (settings.taskId && run2.task !== settings.taskId)
    throw rejection(`it is for task ${run2.task}, not ${settings.taskId}`);
  if (run2.id.length > 200 || (run2.fingerprint?.length ?? 0) > 200)
    throw rejection("its run's id or fingerprint is too long");
  if (!patch) {
    if (OUTCOMES_WITH_PATCH.includes(outcome)) throw rejection(`it says ${outcome} and has no patch`);
    return;
  }
  if (!base.sha) throw rejection("its patch has no base");
  if (expectedBase && base.sha !== expectedBase) throw rejection(`its base is ${base.sha}, not ${expectedBase}`);
  if (base.ref !== null && !accepts(TABLE.branch.kind, base.ref)) throw rejection("its base's ref is no branch name");
}
async function sha256Of(file) {
  const hash = createHash8("sha256");
  await pipeline4(createReadStream6(file), hash);
  return hash.digest("hex");
}
async function auditPatchFile(file, patch) {
  const found = await lstat3(file).catch(nullIfMissing);
  if (!found?.isFile()) throw rejection("diff.patch is missing, or is not a plain file");
  if (found.size > LARGEST_PATCH_BYTES2) throw rejection("diff.patch is over the limit of 512 MiB");
  if (await sha256Of(file) !== patch.sha256) throw rejection("diff.patch is not the patch that was verified");
}
async function auditTree(store, base, file, patch) {
  const tree = await store.applyPatch(base, file).catch((error2) => {
    const ourFault = !(error2 instanceof GitError) || /No space left|(unable|failed) to (read|write|create)/i.test(error2.stderr);
    throw ourFault ? error2 : rejection("diff.patch does not apply to its base");
  });
  if (tree !== patch.tree) throw rejection(`its base plus diff.patch is tree ${tree}, not the verified ${patch.tree}`);
  return { store, base, tree };
}
var LARGEST_PATCH_BYTES2, OUTCOMES_WITH_PATCH, rejection, isTaskId;
var init_audit = __esm({
  "src/publish/audit.ts"() {
    "use strict";
    init_table();
    init_files();
    init_git();
    init_reasons();
    LARGEST_PATCH_BYTES2 = 512 * 2 ** 20;
    OUTCOMES_WITH_PATCH = ["passed", "stranded-passing", "needs-review"];
    rejection = (fault) => new Refusal(
      "artifact-rejected",
      `The run folder was not published: ${fault.replace(/\.$/, "")}. Run the task again.`
    );
    isTaskId = (task) => accepts(TABLE.taskId.kind, task);
  }
});

// src/publish/lower.ts
function floorOf(code2, stranded) {
  const weight = WEIGHTS[code2];
  if (weight === "failed") return stranded ? "stranded-failing" : "failed";
  return weight === "error" || weight === "unverified" || weight === "needs-review" ? weight : null;
}
function isLower(outcome, than) {
  if (outcome === "error") return than !== "error";
  const rank = (name) => RANKS.includes(name) ? RANKS.indexOf(name) : RANKS.length;
  return rank(outcome) > rank(than);
}
function lower(verdict, found) {
  const added = found.filter(({ code: code2 }) => !verdict.reasons.some((reason) => reason.code === code2));
  let result = { ...verdict, reasons: [...added, ...verdict.reasons] };
  const lowerTo = (outcome, why) => {
    if (outcome && isLower(outcome, result.outcome))
      result = { ...result, outcome, summary: `${OPENINGS[outcome]}: ${why}` };
  };
  if (verdict.stranded) lowerTo("stranded-passing", "The worker did not finish its turn. Review the patch.");
  if (!verdict.final) lowerTo("error", "The run ended before it reached a verdict. Run the task again.");
  for (const { code: code2, message } of result.reasons) lowerTo(floorOf(code2, verdict.stranded), message);
  return result;
}
var RANKS, OPENINGS;
var init_lower = __esm({
  "src/publish/lower.ts"() {
    "use strict";
    init_reasons();
    RANKS = ["passed", "stranded-passing", "needs-review", "unverified"];
    OPENINGS = {
      "stranded-passing": "Stranded, with passing checks",
      "needs-review": "Needs review",
      unverified: "Unverified",
      failed: "Failed",
      "stranded-failing": "Stranded and failing",
      error: "Error"
    };
  }
});

// src/publish/redact.ts
function redactVerdict(verdict, redactor) {
  const { outcome, base, patch, run: run2 } = verdict;
  return {
    ...redactor.data(verdict),
    outcome,
    base,
    patch: patch && { ...patch, files: redactor.data(patch.files) },
    run: { ...run2, title: run2.title && redactor.text(run2.title) }
  };
}
var init_redact = __esm({
  "src/publish/redact.ts"() {
    "use strict";
  }
});

// src/publish/remote-branches.ts
async function hasCommit(store, sha) {
  return (await store.git(["cat-file", "-e", `${sha}^{commit}`], { allowExit: [1, 128] })).exitCode === 0;
}
var STALL, RemoteBranches;
var init_remote_branches = __esm({
  "src/publish/remote-branches.ts"() {
    "use strict";
    init_forge();
    init_retrying();
    init_errors();
    init_git();
    STALL = { "http.lowSpeedLimit": "1", "http.lowSpeedTime": "120" };
    RemoteBranches = class {
      constructor(store, access) {
        this.store = store;
        this.access = access;
      }
      store;
      access;
      talk(command, ...refs) {
        const remote = remoteOf(this.access);
        const options = { env: remoteEnv(remote), config: STALL, signal: this.access.signal };
        return this.store.text([...command, remote.url, ...refs], options);
      }
      fetch(depth, sha) {
        return repeatable(this.access, () => this.talk(["fetch", "--no-tags", depth], sha));
      }
      /** Null when there is no such branch. */
      async tip(branch) {
        const ref = `refs/heads/${branch}`;
        const listing = await repeatable(this.access, () => this.talk(["ls-remote", "--heads"], ref));
        const rows = listing.split("\n").map((row) => row.split("	"));
        return rows.find(([, name]) => name === ref)?.[0] ?? null;
      }
      /** Fetches it, without its history, unless it is here already. */
      async commit(sha) {
        if (!await hasCommit(this.store, sha)) {
          await this.fetch("--depth=2", sha);
        }
        const [header = "", ...paragraphs] = (await this.store.text(["cat-file", "commit", sha])).split("\n\n");
        const field2 = (name) => header.match(new RegExp(`(?<=^${name} )\\w+$`, "gm")) ?? [];
        return { sha, tree: field2("tree")[0] ?? "", parents: field2("parent"), message: paragraphs.join("\n\n") };
      }
      /** Moves the branch only if it is still at `from` (null: absent). False when someone got there first. */
      async move(branch, from, to) {
        const ref = `refs/heads/${branch}`;
        const push = async () => {
          const send2 = () => this.talk(["push", `--force-with-lease=${ref}:${from ?? ""}`], `${to}:${ref}`);
          await send2().catch(async (error2) => {
            if (!/shallow update not allowed/.test(messageOf(error2))) throw error2;
            await this.fetch("--unshallow", (await this.commit(to)).parents[0] ?? to);
            await send2();
          });
          return true;
        };
        try {
          return await createOnce(this.access, push, async () => await this.tip(branch) === to || void 0);
        } catch (error2) {
          const now = await this.tip(branch).catch(() => from);
          if (now === from) throw error2;
          return now === to;
        }
      }
    };
  }
});

// src/publish/inspect.ts
import { isUtf8 } from "node:buffer";
import { copyFile as copyFile5, mkdir as mkdir6, readFile as readFile5, stat as stat2 } from "node:fs/promises";
import path61 from "node:path";
async function openStore({ repo, scratch, mark }) {
  const source = await openSource(repo).catch(async () => {
    const empty = path61.join(scratch, "empty");
    await mkdir6(empty);
    await runGit(["init", "--template="], { cwd: empty });
    return openSource(empty);
  });
  return Store.create(source, path61.join(scratch, "store"), mark);
}
async function shortText(file, redactor) {
  if ((await stat2(file)).size > LONGEST_INLINE_PATCH) return void 0;
  const bytes = await readFile5(file);
  return isUtf8(bytes) && redactor.bytes(bytes).equals(bytes) ? bytes.toString() : void 0;
}
async function audit(request) {
  const { verdict, patchFile, settings, access, redactor } = request;
  auditNames(verdict, settings, request.expectedBase);
  const base = verdict.base.sha;
  if (!verdict.patch || !base || hasReason(verdict, "secret-in-patch")) return { verdict };
  await auditPatchFile(patchFile, verdict.patch);
  const store = await openStore(request);
  if (access) await new RemoteBranches(store, access).commit(base);
  else if (!await hasCommit(store, base)) throw new Error(`the checkout lacks the base, ${base}`);
  const work3 = await auditTree(store, base, patchFile, verdict.patch);
  const file = path61.join(request.scratch, "again.patch");
  const { patch, holdsSecret } = await storePatch(store, { base, tree: work3.tree, file, redactor });
  if (patch.files.length === 0) throw rejection("diff.patch changes nothing");
  const reasons = pathReasons(patch.files, settings);
  if (holdsSecret) {
    await copyFile5(file, patchFile);
    return { verdict: redactVerdict(lower({ ...verdict, patch }, [SECRET_IN_PATCH, ...reasons]), redactor) };
  }
  const described = { ...verdict, patch: { ...patch, sha256: verdict.patch.sha256 } };
  return { verdict: lower(described, reasons), work: work3, patchText: await shortText(patchFile, redactor) };
}
async function inspect2(request) {
  const verdict = lower(request.verdict, []);
  try {
    return await audit({ ...request, verdict });
  } catch (error2) {
    if (error2 instanceof Refusal) return { verdict: lower(verdict, error2.reasons) };
    return { verdict, problem: explainFailure("check the patch against its base, so it was not pushed", error2) };
  }
}
var SECRET_IN_PATCH;
var init_inspect2 = __esm({
  "src/publish/inspect.ts"() {
    "use strict";
    init_failures2();
    init_summary();
    init_git();
    init_reasons();
    init_patch();
    init_patch_file();
    init_source();
    init_store();
    init_audit();
    init_lower();
    init_redact();
    init_remote_branches();
    SECRET_IN_PATCH = {
      code: "secret-in-patch",
      message: "The patch holds a known secret, so it is stored redacted and never pushed. Replace that secret."
    };
  }
});

// require:markdown-it
var require_markdown_it = __commonJS({
  "require:markdown-it"(exports, module) {
    module.exports = __require("./vendor/markdown-it.cjs");
  }
});

// library:markdown-it
var markdown_it_exports = {};
__export(markdown_it_exports, {
  default: () => import_markdown_it.default
});
var import_markdown_it;
var init_markdown_it = __esm({
  "library:markdown-it"() {
    __reExport(markdown_it_exports, __toESM(require_markdown_it()));
    import_markdown_it = __toESM(require_markdown_it());
  }
});

// src/render/answer.ts
function inertMarkdown(source) {
  for (let longest = LONGEST_ANSWER; ; longest = Math.floor(longest * 0.7)) {
    const rendered = parser.render(cut(source, longest)).replace(/\n\s*\n/g, "\n");
    if (rendered.length <= LONGEST_ANSWER) return `<blockquote>
${rendered}</blockquote>`;
  }
}
function renderAnswer(verdict, answer3, links) {
  return fit([headline(verdict), problemAlert(verdict), inertMarkdown(answer3), footer(verdict, links)]);
}
var LONGEST_ANSWER, parser, rules, html, address;
var init_answer = __esm({
  "src/render/answer.ts"() {
    "use strict";
    init_markdown_it();
    init_markdown();
    init_summary();
    LONGEST_ANSWER = 48e3;
    parser = (0, import_markdown_it.default)({ html: false, linkify: false });
    ({ rules } = parser.renderer);
    html = (content) => parser.utils.escapeHtml(content).replaceAll("\n", "&#x0A;");
    address = (url) => ` (<code>${html(defuseCode(String(url ?? "")))}</code>)`;
    rules.text = (tokens, at) => html(defuse(tokens[at]?.content ?? ""));
    rules.code_inline = (tokens, at) => `<code>${html(defuseCode(tokens[at]?.content ?? ""))}</code>`;
    rules.fence = (tokens, at) => {
      const language2 = /^[\w+-]{1,20}$/.exec(tokens[at]?.info.trim() ?? "")?.[0] ?? "text";
      return `<pre lang="${language2}"><code>${html(defuseCode(tokens[at]?.content ?? ""))}</code></pre>
`;
    };
    rules.code_block = rules.fence;
    rules.link_open = () => GAP;
    rules.link_close = (tokens, at) => {
      const opening = tokens.findLast((token, index) => index < at && token.type === "link_open");
      return opening?.markup === "autolink" ? GAP : address(opening?.attrGet("href"));
    };
    rules.image = (tokens, at) => GAP + html(defuse(tokens[at]?.content ?? "")) + address(tokens[at]?.attrGet("src"));
  }
});

// src/github/comments.ts
function commentOf(data) {
  return { id: data.id, url: data.html_url, author: data.user?.login ?? "", body: data.body ?? "" };
}
function conversation(access, number3) {
  const { paginate, rest } = createClient(access);
  const issue2 = { ...repoOf(access), issue_number: number3 };
  return {
    list: async () => (await paginate(rest.issues.listComments, { ...issue2, per_page: 100 })).map(commentOf),
    add: async (body) => commentOf((await rest.issues.createComment({ ...issue2, body })).data),
    edit: async (id, body) => commentOf((await rest.issues.updateComment({ ...repoOf(access), comment_id: id, body })).data)
  };
}
async function reviewThread(access, number3, commentId) {
  const { paginate, rest } = createClient(access);
  const pull = { ...repoOf(access), pull_number: number3 };
  const { data: asked } = await rest.pulls.getReviewComment({ ...repoOf(access), comment_id: commentId });
  const first = asked.in_reply_to_id ?? asked.id;
  return {
    list: async () => (await paginate(rest.pulls.listReviewComments, { ...pull, per_page: 100 })).filter((comment) => comment.in_reply_to_id === first).map(commentOf),
    add: async (body) => commentOf((await rest.pulls.createReplyForReviewComment({ ...pull, comment_id: first, body })).data),
    edit: async (id, body) => commentOf((await rest.pulls.updateReviewComment({ ...repoOf(access), comment_id: id, body })).data)
  };
}
var init_comments = __esm({
  "src/github/comments.ts"() {
    "use strict";
    init_client();
    init_forge();
  }
});

// src/github/identity.ts
async function askLogin(access) {
  const client2 = createClient(access);
  try {
    return (await client2.rest.users.getAuthenticated()).data.login;
  } catch (error2) {
    if (failureCode(error2) !== "permission-denied") throw error2;
  }
  if (isGitea(access)) return jobTokenLogin(access);
  const { viewer } = await repeatable(
    access,
    () => client2.graphql("query { viewer { login } }")
  );
  return viewer.login.replace(/(\[bot\])?$/, "[bot]");
}
async function ownLogin(access) {
  const login = logins.get(access) ?? await askLogin(access);
  logins.set(access, login);
  return login;
}
var jobTokenLogin, logins;
var init_identity2 = __esm({
  "src/github/identity.ts"() {
    "use strict";
    init_client();
    init_failures2();
    init_forge();
    init_retrying();
    jobTokenLogin = (access) => isGitea(access) ? "gitea-actions" : "github-actions[bot]";
    logins = /* @__PURE__ */ new WeakMap();
  }
});

// src/publish/sticky.ts
var sticky_exports = {};
__export(sticky_exports, {
  acknowledge: () => acknowledge,
  isPending: () => isPending,
  taskKey: () => taskKey,
  upsertSticky: () => upsertSticky
});
async function threadOf(access, { number: number3, reviewCommentId }) {
  const onLine = reviewCommentId && !isGitea(access) && await reviewThread(access, number3, reviewCommentId).catch(nullIfNotFound);
  return onLine || conversation(access, number3);
}
async function findOurs(access, thread, key) {
  const marked = (await thread.list()).flatMap((comment) => {
    const marker2 = commentMarker.read(comment.body)?.data;
    return marker2?.key === key ? [{ ...comment, ...marker2 }] : [];
  });
  if (marked.length === 0) return void 0;
  const us = [await ownLogin(access), jobTokenLogin(access)];
  return marked.findLast(({ author }) => us.includes(author));
}
function editIfAllowed(thread, id, body) {
  return thread.edit(id, body).catch((error2) => {
    if (failureCode(error2) === "permission-denied") return null;
    throw error2;
  });
}
async function upsertSticky(access, sticky) {
  const { key, pending = false } = sticky;
  const order = orderOf(sticky.order);
  const body = commentMarker.append(sticky.body, { key, order, pending });
  const thread = await threadOf(access, sticky);
  const existing = await findOurs(access, thread, key);
  if (existing) {
    const alreadyAnswered = pending && !existing.pending && existing.order === order;
    if (existing.order > order || alreadyAnswered) return { url: existing.url, operation: "superseded" };
    if (existing.body === body) return { url: existing.url, operation: "none" };
    const edited = await editIfAllowed(thread, existing.id, body);
    if (edited) return { url: edited.url, operation: "updated" };
  }
  const created = await createOnce(
    access,
    () => thread.add(body),
    async () => {
      const found = await findOurs(access, thread, key);
      return found?.id === existing?.id ? void 0 : found;
    }
  );
  return { url: created.url, operation: "created" };
}
async function isPending(access, place) {
  return (await findOurs(access, await threadOf(access, place), place.key))?.pending ?? false;
}
function acknowledge(access, { number: number3, reviewCommentId }, run2) {
  const body = renderAcknowledgement(run2.task, access.runUrl);
  const sticky = { number: number3, reviewCommentId, key: taskKey(run2.task), order: run2.startedAt, body, pending: true };
  return upsertSticky(access, sticky).catch(() => null);
}
var taskKey;
var init_sticky = __esm({
  "src/publish/sticky.ts"() {
    "use strict";
    init_comments();
    init_failures2();
    init_forge();
    init_identity2();
    init_retrying();
    init_summary();
    init_markers2();
    taskKey = (task) => `task:${task}`;
  }
});

// src/publish/comment.ts
function commentPlace({ settings, target, verdict }, fallback) {
  const number3 = settings.commentOn ?? target?.number ?? fallback;
  const reviewCommentId = number3 === target?.number ? target?.reviewCommentId : void 0;
  return number3 ? { number: number3, reviewCommentId, key: taskKey(verdict.run.task) } : null;
}
function answerOf({ verdict, settings }) {
  const asked = settings.sandbox === "read-only" || isAllowedNoChange(verdict);
  if (verdict.outcome !== "no-changes" || !asked) return null;
  const message = verdict.worker?.finalMessage ?? "";
  const isReport2 = /^\s*\{/.test(message) && verdict.claims?.summary;
  return isReport2 || message.trim() || null;
}
async function postComment(job, place, onlyIfPending) {
  const { access, delivery, links } = job;
  try {
    if (onlyIfPending && !await isPending(access, place)) return;
    if (job.verdict.patch && !delivery.commit && !links.artifact && access.runUrl && !canShowPatch(links.patchText)) {
      const message = "No artifact holds the patch and it cannot be shown here, so it is only in the run folder on the runner. To keep it, upload the patch-file output in a later step.";
      delivery.notes.push({ code: "no-artifact", message });
    }
    const verdict = { ...job.verdict, delivery };
    const answer3 = answerOf(job);
    const body = answer3 ? renderAnswer(verdict, answer3, links) : renderSummary(verdict, links);
    const { url, operation } = await upsertSticky(access, { ...place, order: verdict.run.startedAt, body });
    delivery.comment = { url };
    if (operation === "superseded") {
      delivery.notes.push({ code: "superseded", message: "The comment is a newer run's, and was left as it is." });
    }
  } catch (error2) {
    delivery.problems.push(explainFailure(`comment on number ${place.number}`, error2));
  }
}
var init_comment = __esm({
  "src/publish/comment.ts"() {
    "use strict";
    init_failures2();
    init_answer();
    init_summary();
    init_outcomes();
    init_sticky();
  }
});

// src/github/commits.ts
async function defaultBranch(access) {
  return (await createClient(access).rest.repos.get(repoOf(access))).data.default_branch;
}
async function ancestry(access, commit, tip) {
  if (commit === tip) return "contained";
  const comparison = await createClient(access).rest.repos.compareCommitsWithBasehead({ ...repoOf(access), basehead: `${tip}...${commit}`, per_page: 1 }).catch(nullIfNotFound);
  if (!comparison) return "unknown";
  return comparison.data.total_commits === 0 ? "contained" : "diverged";
}
async function createBlob(access, bytes) {
  const request = { ...repoOf(access), content: bytes.toString("base64"), encoding: "base64" };
  return (await repeatable(access, () => createClient(access).rest.git.createBlob(request))).data.sha;
}
async function createTree(access, baseTree, entries) {
  const tree = entries.map((entry) => ({
    ...entry,
    mode: entry.mode,
    type: entry.mode === "160000" ? "commit" : "blob"
  }));
  const request = { ...repoOf(access), base_tree: baseTree, tree };
  return (await repeatable(access, () => createClient(access).rest.git.createTree(request))).data.sha;
}
async function createCommit(access, commit) {
  const { git } = createClient(access).rest;
  const { data } = await repeatable(access, () => git.createCommit({ ...repoOf(access), ...commit }));
  return { sha: data.sha, signed: data.verification.verified };
}
var init_commits = __esm({
  "src/github/commits.ts"() {
    "use strict";
    init_client();
    init_failures2();
    init_forge();
    init_retrying();
  }
});

// src/publish/signing.ts
import { isUtf8 as isUtf82 } from "node:buffer";
async function entryOf(access, { store }, { path: path87, before, after }) {
  if (after.mode === ABSENT) return { path: shownPath(path87), mode: before.mode, sha: null };
  const place = { path: shownPath(path87), mode: after.mode };
  if (after.mode === GITLINK || after.id === before.id) return { ...place, sha: after.id };
  const { stdout: bytes } = await store.git(["cat-file", "blob", after.id]);
  const inline2 = bytes.length > 0 && bytes.length <= LARGEST_INLINE_BYTES && isUtf82(bytes) && !bytes.includes(0);
  return inline2 ? { ...place, content: bytes.toString() } : { ...place, sha: await createBlob(access, bytes) };
}
async function commitThroughApi(access, work3, message) {
  const changes = (await changesBetween(work3.store, work3.base, work3.tree, false)).sort(
    (a, b) => Number(b.after.mode === ABSENT) - Number(a.after.mode === ABSENT)
  );
  let tree = await work3.store.text(["rev-parse", `${work3.base}^{tree}`]);
  for (let start = 0; start < changes.length; start += ENTRIES_A_REQUEST) {
    const entries = [];
    for (const change of changes.slice(start, start + ENTRIES_A_REQUEST)) {
      entries.push(await entryOf(access, work3, change));
    }
    tree = await createTree(access, tree, entries);
  }
  if (tree !== work3.tree) throw new Error(`the API built tree ${tree}, not the verified ${work3.tree}`);
  return createCommit(access, { message, tree, parents: [work3.base] });
}
var ENTRIES_A_REQUEST, LARGEST_INLINE_BYTES;
var init_signing = __esm({
  "src/publish/signing.ts"() {
    "use strict";
    init_commits();
    init_changes();
    ENTRIES_A_REQUEST = 100;
    LARGEST_INLINE_BYTES = 5e4;
  }
});

// src/publish/wording.ts
function harmless(words3, longest) {
  return singleLine(
    defuse(singleLine(words3, longest)).replace(/\[(?=skip |no ci|ci skip|actions skip)/gi, "[\u200B"),
    longest
  );
}
function titleFor({ run: run2 }, settings) {
  return singleLine(settings.title ?? "", LONGEST_TITLE) || harmless(run2.title ?? "", LONGEST_TITLE) || run2.task;
}
function commitMessageFor(verdict, settings) {
  return settings.commitMessage ?? `${titleFor(verdict, settings)}

${harmless(verdict.summary, 1e3)}`.trimEnd();
}
var LONGEST_TITLE;
var init_wording = __esm({
  "src/publish/wording.ts"() {
    "use strict";
    init_markdown();
    LONGEST_TITLE = 240;
  }
});

// src/publish/commit.ts
async function signedCommit({ access }, work3, remote, message) {
  if (isGitea(access)) throw new Error("this server cannot make commits through its API");
  const { sha, signed } = await commitThroughApi(access, work3, message);
  const made = await remote.commit(sha);
  if (made.tree !== work3.tree || made.parents.join() !== work3.base) throw new Error("the API made another commit");
  const why = "GitHub did not sign the commit. It signs only for the job's own token and for Apps: use one of those.";
  return { sha, problems: signed ? [] : unsigned(why) };
}
async function makeCommit(job, work3, remote, sealed) {
  const words3 = commitMessageFor(job.verdict, job.settings);
  const endsInTrailers = /\n(\n[\w-]+: .+)+$/.test(job.settings.commitMessage ?? "");
  const trailer = `${endsInTrailers ? "\n" : "\n\n"}${seal(job.verdict.run.task, [work3.base], work3.tree)}`;
  const message = sealed ? words3 + trailer : words3;
  let problems = [];
  if (job.settings.signCommits) {
    try {
      return await signedCommit(job, work3, remote, message);
    } catch (error2) {
      if (["forge-unavailable", "rate-limited", "token-rejected"].includes(failureCode(error2))) throw error2;
      problems = unsigned(
        `The commit could not be signed (${wordsOf4(error2)}). Sign it by hand, or remove sign-commits.`
      );
    }
  }
  return { sha: await work3.store.commit(work3.tree, [work3.base], message), problems };
}
var seal, isReplaceable, unsigned;
var init_commit = __esm({
  "src/publish/commit.ts"() {
    "use strict";
    init_failures2();
    init_forge();
    init_signing();
    init_wording();
    seal = (task, parents, tree) => `Codex-Verdict: task=${task} base=${parents.join(",")} tree=${tree}`;
    isReplaceable = (commit, task) => commit.message.split("\n").includes(seal(task, commit.parents, commit.tree));
    unsigned = (message) => [{ code: "commit-unsigned", message }];
  }
});

// src/publish/pull-request.ts
function noteNoDrafts({ delivery }) {
  const message = `This repository has no draft pull requests, so the title begins with "${WIP.trim()}" instead. Review it before merging.`;
  delivery.notes.push({ code: "drafts-unavailable", message });
}
function bodyFor({ verdict, delivery, links }, earlier = "") {
  const { run: run2, outcome } = verdict;
  const summary2 = renderSummary({ ...verdict, delivery: { ...delivery, pullRequest: null, branch: null } }, links);
  const ours = pullMarker.append(summary2, {
    task: run2.task,
    run: run2.id,
    order: orderOf(run2.startedAt),
    fingerprint: run2.fingerprint,
    outcome,
    completionUnknown: hasReason(verdict, "completion-unknown")
  });
  const theirs = (pullMarker.read(earlier)?.after ?? earlier).trim();
  return theirs ? `${ours}

${theirs}`.slice(0, LONGEST_BODY_ON_GITHUB) : ours;
}
function recordPull({ delivery }, pull, operation) {
  delivery.pullRequest = { number: pull.number, url: pull.url, operation, draft: pull.draft };
}
async function noteWaitingCi({ access, delivery }) {
  if (isGitea(access) || await ownLogin(access) !== jobTokenLogin(access)) return;
  const message = "CI on this commit waits until someone with write access approves it, because the job's own token pushed it. Set token or app-id to start CI unattended.";
  delivery.notes.push({ code: "ci-needs-approval", message });
}
async function holdIfNeeded(job, pull, newPatch) {
  const { access, settings, verdict } = job;
  const news = newPatch || memoryOf(pull)?.outcome !== verdict.outcome;
  const wanted = verdict.outcome !== "passed" || settings.draft === "always-true";
  if (!news || !wanted || isHeld2(pull)) return pull;
  if (!isGitea(access)) {
    try {
      return await setDraft(access, pull, true);
    } catch (error2) {
      if (!lacksDrafts(error2) && failureCode(error2) !== "permission-denied") throw error2;
      noteNoDrafts(job);
    }
  }
  return editPull(access, pull, { title: WIP + pull.title });
}
async function releaseIfPassed({ access, settings, verdict, delivery }, pull) {
  const heldByVerdict = isHeld2(pull) && (memoryOf(pull)?.outcome ?? "passed") !== "passed";
  if (!heldByVerdict || verdict.outcome !== "passed" || settings.draft !== "false") return pull;
  if (pull.title.startsWith(WIP)) return editPull(access, pull, { title: withoutWip(pull.title) });
  return setDraft(access, pull, false).catch((error2) => {
    if (failureCode(error2) !== "permission-denied") throw error2;
    const message = "This token may not take a pull request out of draft. Mark it ready for review yourself.";
    delivery.notes.push({ code: "still-draft", message });
    return pull;
  });
}
async function decorate({ access, settings, delivery }, pull) {
  const attempt2 = async (what, names2, act) => {
    if (names2.length === 0) return;
    await act(access, pull, names2).catch((error2) => delivery.problems.push(explainFailure(what, error2)));
  };
  await attempt2("add the labels", settings.labels, addLabels);
  await attempt2("ask the reviewers", settings.reviewers, requestReviews);
  await attempt2("add the assignees", settings.assignees, async (...request) => {
    const dropped = await addAssignees(...request);
    const message = `${dropped.join(", ")} could not be assigned. Give them access to the repository, or change assignees.`;
    if (dropped.length) delivery.problems.push({ code: "not-assignable", message });
  });
}
async function updatePull(job, found, base, pushed) {
  recordPull(job, found, pushed ? "updated" : "none");
  let pull = await releaseIfPassed(job, found);
  const title = job.settings.title ? (pull.title.startsWith(WIP) ? WIP : "") + titleFor(job.verdict, job.settings) : pull.title;
  const body = bodyFor(job, pull.body);
  if (title !== pull.title || body !== pull.body || base !== pull.baseRef) {
    pull = await editPull(job.access, pull, { title, body, ...base !== pull.baseRef && { base } });
  }
  recordPull(job, pull, pushed ? "updated" : "none");
  await decorate(job, pull);
}
async function openPull(job, head, base) {
  const { access, settings, verdict } = job;
  const draft = verdict.outcome !== "passed" || settings.draft !== "false";
  const title = titleFor(verdict, settings);
  const find = async () => (await listPulls(access, "open", head))[0];
  const create = (fields2) => createOnce(access, () => createPull(access, { head, base, body: bodyFor(job), ...fields2 }), find);
  const markedByTitle = { title: WIP + title, draft: false };
  let pull;
  try {
    pull = await create(draft && isGitea(access) ? markedByTitle : { title, draft });
  } catch (error2) {
    const rival = /already exists/i.test(messageOf(error2)) && await find();
    if (rival) return updatePull(job, await holdIfNeeded(job, rival, true), base, true);
    if (!lacksDrafts(error2)) throw error2;
    noteNoDrafts(job);
    pull = await create(markedByTitle);
  }
  recordPull(job, pull, "created");
  await decorate(job, pull);
}
var WIP, LONGEST_BODY_ON_GITHUB, isHeld2, lacksDrafts, withoutWip;
var init_pull_request = __esm({
  "src/publish/pull-request.ts"() {
    "use strict";
    init_failures2();
    init_forge();
    init_identity2();
    init_pulls();
    init_retrying();
    init_summary();
    init_errors();
    init_reasons();
    init_markers2();
    init_memory();
    init_wording();
    WIP = "WIP: ";
    LONGEST_BODY_ON_GITHUB = 65536;
    isHeld2 = (pull) => pull.draft || pull.title.startsWith(WIP);
    lacksDrafts = (error2) => /draft pull requests are not supported/i.test(messageOf(error2));
    withoutWip = (title) => title.startsWith(WIP) ? title.slice(WIP.length) : title;
  }
});

// src/publish/target-branch.ts
async function findTargetBranch({ access, verdict }, remote, base, asker) {
  const against = async (branch) => {
    const tip = await remote.tip(branch);
    return { branch, tip, base: tip ? await ancestry(access, base, tip) : "unknown" };
  };
  const named2 = verdict.base.ref ? await against(verdict.base.ref) : null;
  if (named2?.tip) return named2;
  const stacked = asker?.state === "open" && !asker.fromFork ? await against(asker.headRef) : null;
  if (stacked?.base === "contained") return stacked;
  const trunk = await against(await defaultBranch(access));
  return trunk.base !== "contained" && stacked?.tip ? stacked : trunk;
}
var init_target_branch = __esm({
  "src/publish/target-branch.ts"() {
    "use strict";
    init_commits();
  }
});

// src/publish/publish-patch.ts
async function publishPatch(job, work3) {
  const publisher = new PatchPublisher(job, work3);
  try {
    await publisher.publish();
  } catch (error2) {
    job.delivery.problems.push(explainFailure(publisher.attempt, error2));
  }
  return publisher.bypassed;
}
var short, PatchPublisher;
var init_publish_patch = __esm({
  "src/publish/publish-patch.ts"() {
    "use strict";
    init_failures2();
    init_forge();
    init_pulls();
    init_commit();
    init_markers2();
    init_memory();
    init_pull_request();
    init_remote_branches();
    init_target_branch();
    short = (sha) => sha?.slice(0, 7) ?? "nothing";
    PatchPublisher = class {
      constructor(job, work3) {
        this.job = job;
        this.work = work3;
        this.remote = new RemoteBranches(work3.store, job.access);
      }
      job;
      work;
      /** What we are doing, to complete "Could not …". */
      attempt = "read the repository";
      /** The task's open pull request, when the patch had to go past it. */
      bypassed = null;
      remote;
      sealedCommit;
      note(code2, message) {
        this.job.delivery.notes.push({ code: code2, message });
      }
      /** False when the branch is no longer at `from`. */
      async push(branch, from, commit) {
        if (!await this.remote.move(branch, from, commit.sha)) return false;
        Object.assign(this.job.delivery, { branch, commit: commit.sha });
        this.job.delivery.problems.push(...commit.problems);
        return true;
      }
      async publish() {
        const { access, settings, verdict, target } = this.job;
        const number3 = target ? target.kind === "pull" && target.number : settings.commentOn;
        const asker = number3 ? await getPull(access, number3) : null;
        if (settings.publish === "push" && await this.pushOnto(asker)) return;
        const pulls = await pullsFromTaskBranches(access, settings, verdict.run.task);
        if (this.isSettled(pulls)) return;
        const into = await findTargetBranch(this.job, this.remote, this.work.base, asker);
        if (into.base !== "unknown") return this.propose(into, pulls);
        this.job.delivery.problems.push({
          code: "base-not-pushed",
          message: `The base commit ${short(this.work.base)} is not on the server, and pushing the patch would publish it too. Push it yourself, then run "codex-verdict publish" on the run folder.`
        });
      }
      /** `publish: push`. False, with a note that says why, when the patch has to be proposed instead. */
      async pushOnto(asker) {
        const decline = (code2, why) => {
          this.note(code2, `${why}, so the patch is offered on a branch of its own.`);
          return false;
        };
        if (asker?.state !== "open" || asker.fromFork) {
          return decline("not-pushed", "publish: push needs an open pull request from a branch of this repository");
        }
        if (this.job.verdict.outcome !== "passed")
          return decline("not-pushed", "Only passed work is pushed to a pull request");
        const { base, tree } = this.work;
        const branch = asker.headRef;
        const moved = `${branch} is no longer at ${short(base)}, where the checks ran`;
        const tip = await this.remote.tip(branch);
        if (tip === base) {
          this.attempt = `push to ${branch}`;
          const commit = await makeCommit(this.job, this.work, this.remote, false);
          try {
            if (!await this.push(branch, base, commit)) return decline("head-moved", moved);
          } catch (error2) {
            if (failureCode(error2) !== "branch-protected") throw error2;
            return decline("branch-protected", `${branch} is protected`);
          }
        } else if (tip && (await this.remote.commit(tip)).tree === tree) {
          Object.assign(this.job.delivery, { branch, commit: tip });
        } else {
          return decline("head-moved", moved);
        }
        this.attempt = "ask whose token this is";
        await noteWaitingCi(this.job);
        return true;
      }
      /** Whether a newer run has spoken, or this run's pull request has already been merged or closed. */
      isSettled(pulls) {
        const { run: run2 } = this.job.verdict;
        for (const pull of pulls) {
          const memory = memoryOf(pull);
          if (memory?.task !== run2.task) continue;
          if (memory.run === run2.id && pull.state !== "open") {
            this.note("already-delivered", `This run's pull request has been ${pull.state}, so nothing was pushed.`);
            recordPull(this.job, pull, "none");
            return true;
          }
          if (memory.run !== run2.id && memory.order > orderOf(run2.startedAt)) {
            this.note("superseded", `A newer run of this task made pull request ${pull.number}, so nothing was pushed.`);
            return true;
          }
        }
        return false;
      }
      async propose(into, pulls) {
        const { access, settings, verdict, delivery } = this.job;
        const { task } = verdict.run;
        const [first, side] = taskBranches(settings, task);
        const spare = `${first}--${this.work.tree.slice(0, 8)}`;
        const open = pulls.filter((pull) => pull.state === "open");
        const own3 = open.find((pull) => memoryOf(pull)?.task === task && pull.headRef !== into.branch);
        const mergeable = into.base === "contained";
        const branches = !mergeable ? [spare] : own3 ? [own3.headRef, spare] : [first, side, spare];
        for (const branch of branches.filter((name) => name !== into.branch)) {
          const placed = await this.place(
            branch,
            open.find((pull) => pull.headRef === branch),
            branch === spare
          );
          if (!placed) continue;
          delivery.compareUrl = compareUrl(access, into.branch, branch);
          if (own3 && own3.headRef !== branch) this.bypassed = own3;
          if (!mergeable) {
            const message2 = `${into.branch} does not hold ${short(this.work.base)}, where the checks ran, so a pull request would bring other commits with it. The patch is on ${branch}, untested with ${into.branch}. Run the task again, or set base to a branch that holds that commit.`;
            delivery.problems.push({ code: "base-diverged", message: message2 });
            return;
          }
          if (into.tip !== this.work.base) {
            const message2 = `${into.branch} has moved to ${short(into.tip)}. The checks ran on ${short(this.work.base)} plus the patch; the two together are untested.`;
            this.note("base-moved", message2);
          }
          if (this.bypassed) return;
          this.attempt = `${placed.pull ? "update" : "open"} the pull request`;
          await noteWaitingCi(this.job);
          return placed.pull ? updatePull(this.job, placed.pull, into.branch, placed.pushed) : openPull(this.job, branch, into.branch);
        }
        const message = `${branches.join(", ")}: each holds commits that are not this task's. Delete one, or set branch.`;
        delivery.problems.push({ code: "branch-taken", message });
      }
      /** Makes `branch` hold the verified tree. Null, with a note that says why, when the next branch should be tried. */
      async place(branch, found, lastResort) {
        const { task } = this.job.verdict.run;
        const leave2 = (code2, why) => {
          this.note(code2, `${branch} ${why}, so it was left as it is and the patch goes to a side branch.`);
          return null;
        };
        this.attempt = `push to ${branch}`;
        const tip = await this.remote.tip(branch);
        const held = tip ? await this.remote.commit(tip) : null;
        const pushed = held?.tree !== this.work.tree;
        const anotherTasks = found && (memoryOf(found)?.task ?? task) !== task;
        if (anotherTasks || held && pushed && !isReplaceable(held, task)) {
          return leave2("branch-taken", "holds commits that are not this task's");
        }
        const pull = found && await holdIfNeeded(this.job, found, pushed);
        if (pushed) {
          this.sealedCommit ??= await makeCommit(this.job, this.work, this.remote, true);
          try {
            if (!await this.push(branch, tip, this.sealedCommit)) return leave2("branch-taken", "has just moved");
          } catch (error2) {
            if (lastResort || failureCode(error2) !== "branch-protected") throw error2;
            this.note("branch-protected", `${branch} is protected, and refused the push.`);
            return null;
          }
        } else {
          Object.assign(this.job.delivery, { branch, commit: tip });
        }
        return { pull, pushed };
      }
    };
  }
});

// src/publish/publish.ts
function mayPush({ verdict, settings }) {
  if (!verdict.final || wasCancelled(verdict) || hasReason(verdict, "secret-in-patch", "artifact-rejected"))
    return false;
  return settings.publish !== "comment" && settings.publishOn.includes(verdict.outcome);
}
async function publish(job, work3) {
  const bypassed = work3 && mayPush(job) ? await publishPatch(job, work3) : null;
  const place = commentPlace(job, bypassed?.number);
  if (place) return postComment(job, place, wasCancelled(job.verdict));
  if (job.settings.publish === "comment" && !wasCancelled(job.verdict)) {
    const message = "publish: comment has no pull request or issue to comment on. Set comment-on.";
    job.delivery.problems.push({ code: "no-target", message });
  }
}
var wasCancelled;
var init_publish = __esm({
  "src/publish/publish.ts"() {
    "use strict";
    init_reasons();
    init_comment();
    init_publish_patch();
    wasCancelled = (verdict) => verdict.worker?.ending === "cancelled" || hasReason(verdict, "cancelled");
  }
});

// src/run/stopped.ts
import { mkdirSync as mkdirSync19 } from "node:fs";
function writeStoppedRun(out2, { settings, asker, reasons, from }) {
  const run2 = { ...from?.run ?? newRun(settings, asker), finishedAt: (/* @__PURE__ */ new Date()).toISOString() };
  const holdsSecret = from?.reasons.some(({ code: code2 }) => code2 === "secret-in-patch") ?? false;
  const verdict = judge({
    ...firstFacts(run2, settings, from?.worker),
    ...from && {
      base: from.base,
      capture: { ...NOTHING_CAPTURED, patch: from.patch, excluded: from.excluded, saved: from.saved, holdsSecret }
    },
    final: true,
    stops: reasons
  });
  mkdirSync19(out2, { recursive: true });
  writeVerdict(out2, { ...verdict, claims: from?.claims ?? null });
  return { ...verdict, claims: from?.claims ?? null };
}
var init_stopped = __esm({
  "src/run/stopped.ts"() {
    "use strict";
    init_capture();
    init_judge();
    init_first_facts();
    init_run_folder();
  }
});

// src/run/deliver.ts
var deliver_exports = {};
__export(deliver_exports, {
  deliverRun: () => deliverRun
});
import { rename as rename3 } from "node:fs/promises";
import path62 from "node:path";
async function loadVerdict({ out: out2, settings }) {
  try {
    return await readVerdict(out2);
  } catch (error2) {
    await rename3(path62.join(out2, FILES.verdict), path62.join(out2, "verdict.rejected.json")).catch(nullIfMissing);
    const { reasons } = rejection(messageOf(error2).replaceAll(path62.join(out2, path62.sep), ""));
    const named2 = { ...settings, taskId: settings.taskId ?? "unknown" };
    return { ...writeStoppedRun(out2, { settings: named2, reasons }), worker: null };
  }
}
async function signIn(plain4, settings, delivery) {
  try {
    return await withAppToken(plain4, settings);
  } catch (error2) {
    const remedy = "Check app-id and app-private-key, and that the App is installed on this repository.";
    delivery.problems.push({
      code: "app-token-failed",
      message: `Could not mint the App's token (${wordsOf4(error2)}). ${remedy}`
    });
    return plain4.token ? plain4 : null;
  }
}
function forShow(verdict, { taskId }, redactor) {
  const task = taskId ?? (isTaskId(verdict.run.task) ? verdict.run.task : "unknown");
  return redactVerdict({ ...verdict, run: { ...verdict.run, task } }, redactor);
}
function announce2({ pullRequest, branch, comment, notes, problems }, progress2) {
  if (pullRequest) progress2.info(`${pullRequest.draft ? "Draft pull request" : "Pull request"}: ${pullRequest.url}`);
  else if (branch) progress2.info(`Branch: ${branch}`);
  if (comment) progress2.info(`Comment: ${comment.url}`);
  for (const { message } of notes) progress2.info(message);
  for (const { message } of problems) progress2.warn(message);
}
async function deliverRun(request) {
  const { out: out2, settings, env, progress: progress2, signal, target, artifact, expectedBase, repo } = request;
  const stored = await loadVerdict(request);
  const publishing = settings.publish !== "none" && !hasReason(stored, "not-requested");
  if (signal?.aborted || !(publishing || expectedBase)) {
    writeVerdict(out2, stored);
    return stored;
  }
  progress2.step("publish");
  const delivery = { pullRequest: null, branch: null, commit: null, comment: null, problems: [], notes: [] };
  const found = forgeAccess(env, settings);
  const plain4 = found && { ...found, signal };
  if (!plain4) delivery.problems.push({ code: "no-forge", message: NO_FORGE });
  const access = plain4 && await signIn(plain4, settings, delivery);
  try {
    return await withTempFolder(env, async (scratch, mark) => {
      const redactor = new Redactor([...knownSecrets(settings, env), access?.token ?? ""]);
      const patchFile = path62.resolve(out2, FILES.patch);
      const audited = await inspect2({
        verdict: stored,
        patchFile,
        settings,
        redactor,
        expectedBase,
        repo,
        scratch,
        mark,
        access
      });
      if (audited.problem) delivery.problems.push(audited.problem);
      if (access && publishing) {
        const links = { runUrl: access.runUrl, artifact, patchText: audited.patchText };
        const verdict2 = forShow(audited.verdict, settings, redactor);
        await publish({ access, settings, verdict: verdict2, target, links, delivery }, audited.work ?? null);
      }
      const cancelled = {
        code: "cancelled",
        message: 'Delivery was cancelled part-way. Run "codex-verdict publish" on the run folder to finish it.'
      };
      const problems = signal?.aborted && delivery.problems.length ? [cancelled] : redactor.data(delivery.problems);
      const record2 = { ...delivery, problems };
      const verdict = { ...audited.verdict, delivery: publishing || audited.problem ? record2 : null };
      writeVerdict(out2, verdict);
      if (verdict.delivery) announce2(verdict.delivery, progress2);
      return verdict;
    });
  } finally {
    if (access && access !== plain4) await revokeAppToken(access);
  }
}
var init_deliver = __esm({
  "src/run/deliver.ts"() {
    "use strict";
    init_app_token();
    init_failures2();
    init_forge();
    init_audit();
    init_inspect2();
    init_publish();
    init_redact();
    init_secrets();
    init_errors();
    init_files();
    init_redactor();
    init_temp_folder();
    init_reasons();
    init_run_folder();
    init_stopped();
  }
});

// src/cli/run.ts
var run_exports = {};
__export(run_exports, {
  runCommand: () => runCommand2
});
function strayWords(words3) {
  const flags = words3.filter((word) => /^--?[a-z]/i.test(word)).map((word) => word.replace(/=.*/s, ""));
  if (flags.length > 0) return flags.map((flag) => `${flag} is not a flag.${suggestion(flag.replace(/^-+/, ""))}`);
  return words3.length ? [
    "There are words that belong to no flag. Put quotes around a value that has spaces, and give the task with --prompt."
  ] : [];
}
async function whyNot(settings, run2) {
  if (settings.publish === "none") return null;
  const access = forgeAccess(process.env, settings);
  if (!access) {
    const remedy = "Set GITHUB_TOKEN and GITHUB_REPOSITORY (owner/name), or leave out --publish.";
    return { code: "invalid-settings", message: `publish: ${settings.publish} has nowhere to publish. ${remedy}` };
  }
  if ((settings.publish === "comment" || settings.publish === "push") && !settings.commentOn) {
    return {
      code: "invalid-settings",
      message: `publish: ${settings.publish} needs a pull request or issue. Set comment-on to its number.`
    };
  }
  if (settings.ifPrOpen !== "skip") return null;
  return (await Promise.resolve().then(() => (init_memory(), memory_exports))).priorWork(access, settings, run2);
}
async function runCommand2(stage, options, stray, dangling) {
  const { env } = process;
  const [signal, repo] = [cancelSignal(), options.repo ?? "."];
  const access = forgeAccess(env, { token: options.token });
  const layers = layersOf(options, env);
  const { verdict, out: out2, settings } = await runTask({
    ...{ stage, repo, env, signal, progress: consoleProgress, layers },
    out: options.out,
    problems: [...strayWords(stray), ...dangling ? [`${dangling} needs a value.`] : []],
    remote: access ? remoteOf(access) : void 0,
    admit(settings2, run2) {
      rememberDelivery(env, run2, layers);
      return whyNot(settings2, run2);
    }
  });
  const refused = hasReason(verdict, "invalid-settings", "already-running");
  if (settings.publish === "none" || refused) return showResult(verdict, out2, options.json);
  const { deliverRun: deliverRun2 } = await Promise.resolve().then(() => (init_deliver(), deliver_exports));
  try {
    return showResult(await deliverRun2({ out: out2, settings, repo, env, progress: consoleProgress, signal }), out2, options.json);
  } catch (error2) {
    consoleProgress.warn(`Delivery broke off (${messageOf(error2)}). Mend that, then run "codex-verdict publish ${out2}".`);
    return showResult(verdict, out2, options.json) || EXIT_CODES.error;
  }
}
var init_run3 = __esm({
  "src/cli/run.ts"() {
    "use strict";
    init_forge();
    init_delivery_settings();
    init_run2();
    init_resolve();
    init_errors();
    init_outcomes();
    init_reasons();
    init_console();
    init_flags();
    init_result();
  }
});

// src/state/batch-lock.ts
import { realpathSync as realpathSync8 } from "node:fs";
var lockBatch;
var init_batch_lock = __esm({
  "src/state/batch-lock.ts"() {
    "use strict";
    init_lock();
    lockBatch = (env, dir) => acquireLock(env, `batch ${realpathSync8(dir)}`);
  }
});

// src/batch/plan/finding.ts
function inOrder(findings) {
  const distinct = new Map(findings.map((finding) => [`${finding.line} ${finding.message}`, finding]));
  return [...distinct.values()].sort((a, b) => (a.line ?? 0) - (b.line ?? 0));
}
var describeFinding;
var init_finding = __esm({
  "src/batch/plan/finding.ts"() {
    "use strict";
    describeFinding = (file, { line, message }) => line === null ? message : `${file}:${line}: ${message}`;
  }
});

// src/batch/plan/base.ts
import path63 from "node:path";
function pinBase(source, name, remote) {
  return withTempFolder(process.env, async (dir, mark) => {
    const store = await Store.create(source, path63.join(dir, "store"), mark);
    const base = await store.pin(name, remote);
    const listing = await store.text(["ls-tree", "-r", "-z", "--name-only", base.sha]);
    return { base, files: listing.split("\0").filter(Boolean) };
  });
}
var init_base = __esm({
  "src/batch/plan/base.ts"() {
    "use strict";
    init_temp_folder();
    init_store();
  }
});

// src/verdict/batch.ts
var BATCH_FILES, count3, strings4, rowSchema, batchSchema;
var init_batch = __esm({
  "src/verdict/batch.ts"() {
    "use strict";
    init_mini();
    init_outcomes();
    init_schema();
    BATCH_FILES = { batch: "batch.json", summary: "summary.md" };
    count3 = int().check(_nonnegative());
    strings4 = array(string2());
    rowSchema = object({
      id: string2(),
      title: string2(),
      /** `error` until the task has a final verdict. */
      outcome: _enum(OUTCOMES),
      /** `waiting`: not started. `unfinished`: its verdict is not final. `lost`: the batch is over and it has none. */
      state: _enum(["finished", "unfinished", "waiting", "lost"]),
      /** What a person does next. */
      next: _enum(["act", "review", "merge", "nothing"]),
      summary: string2(),
      reasons: array(reasonSchema),
      runId: nullable(string2()),
      changedFiles: nullable(count3),
      /** Earlier runs of the task that left a patch. */
      earlierPatches: strings4,
      pullRequest: nullable(object({ number: int(), url: string2(), draft: boolean4() })),
      deliveryProblems: array(reasonSchema),
      /** Of the latest attempt. */
      tokens: nullable(count3),
      durationMs: nullable(count3)
    });
    batchSchema = object({
      schemaVersion: literal(1),
      /** False while the batch runs, and after it was stopped. */
      final: boolean4(),
      /** Someone must act: the run is red. */
      mustAct: boolean4(),
      file: string2(),
      base: baseSchema,
      totals: object({
        outcomes: partialRecord(_enum(OUTCOMES), count3),
        /** Over every attempt whose usage is known. */
        tokens: count3,
        runsWithUnknownUsage: count3,
        /** The attempts' times added up. */
        durationMs: count3
      }),
      tasks: array(rowSchema),
      /** What is red on the base commit and stays red with some patch. */
      redBase: object({ checks: strings4, tests: array(object({ id: string2(), fixedBy: strings4 })) }),
      flaky: array(object({ id: string2(), tasks: strings4 })),
      /** Patches that change the same files, and so were tested only apart. */
      overlaps: array(object({ tasks: strings4, files: strings4 })),
      /** Faults of the batch itself: those that kept it from starting, or a page that could not be posted. */
      problems: strings4,
      warnings: strings4
    });
  }
});

// src/batch/plan/clashes.ts
function clashesOf(tasks) {
  const problems = [];
  const ids = /* @__PURE__ */ new Map();
  const branches = /* @__PURE__ */ new Map();
  const branchLine = ({ lineOf }) => lineOf("branch") ?? lineOf("id");
  for (const checked of tasks.filter(({ task }) => task.id)) {
    const { id, branch } = checked.task;
    const line = checked.lineOf("id");
    const namesake = ids.get(id.toLowerCase());
    const rival = branches.get(branch.toLowerCase());
    if (Object.values(BATCH_FILES).includes(id.toLowerCase())) {
      problems.push({ line, message: `id ${id} is the name of one of the batch's own files. Choose another.` });
    } else if (namesake) {
      const spelling = namesake.task.id === id ? "" : `, as ${namesake.task.id}`;
      const message = `id ${id} is already used on line ${namesake.lineOf("id")}${spelling}. Give each task its own.`;
      problems.push({ line, message });
    } else if (rival) {
      const who = branchLine(rival) === branchLine(checked) ? "Several tasks" : `${rival.task.id} and ${id}`;
      const message = `${who} would push to the branch ${branch}. Give each its own, or remove branch.`;
      problems.push({ line: branchLine(checked), message });
    }
    if (!namesake) ids.set(id.toLowerCase(), checked);
    if (!rival) branches.set(branch.toLowerCase(), checked);
  }
  for (const [branch, checked] of branches) {
    for (const { index } of branch.matchAll(/\//g)) {
      const parent = branches.get(branch.slice(0, index));
      const message = `git cannot hold a branch ${parent?.task.branch} and branches below it. Rename it.`;
      if (parent) problems.push({ line: branchLine(parent) ?? branchLine(checked), message });
    }
  }
  return problems;
}
var init_clashes = __esm({
  "src/batch/plan/clashes.ts"() {
    "use strict";
    init_batch();
  }
});

// src/batch/plan/prompts.ts
import { stat as stat3 } from "node:fs/promises";
import path64 from "node:path";
async function readSmallFile2(file, mostBytes, limit) {
  const found = await stat3(file).catch(nullIfMissing);
  if (!found) throw new Error("does not exist");
  if (!found.isFile()) throw new Error("is not a file");
  if (found.size > mostBytes) throw new Error(`is over the limit of ${limit}`);
  return readText(file).catch((error2) => {
    throw new Error(`cannot be read (${messageOf(error2)})`);
  });
}
async function readPrompt(name, folder2, origin) {
  const file = path64.resolve(folder2, name);
  const limit = `${LONGEST_PROMPT} characters`;
  try {
    const text5 = (await readSmallFile2(file, LONGEST_PROMPT * 4, limit)).replace(/\r\n?/g, "\n").trim();
    if (text5.length > LONGEST_PROMPT) throw new Error(`is over the limit of ${limit}`);
    if (text5.includes("\0")) throw new Error("is not UTF-8 text");
    if (!text5) throw new Error("is empty");
    return text5;
  } catch (error2) {
    return {
      problem: `prompt-file ${file} ${messageOf(error2)}. Name a text file that holds the task; a relative path starts at ${origin}.`
    };
  }
}
var init_prompts = __esm({
  "src/batch/plan/prompts.ts"() {
    "use strict";
    init_conflicts();
    init_errors();
    init_files();
  }
});

// src/batch/plan/plan-task.ts
import { createHash as createHash9 } from "node:crypto";
import path65 from "node:path";
function methodOf(settings) {
  const values = JSON.stringify(METHOD.map(({ key }) => settings[key]));
  return createHash9("sha256").update(values).digest("hex").slice(0, 16);
}
function lineOfProblem(message, sections) {
  const names2 = /^([a-z-]+): "|^([a-z-]+): line /.exec(message)?.slice(1) ?? message.match(/[a-z][a-z-]*/g) ?? [];
  return sections.flatMap(({ lines: lines3 }) => names2.flatMap((name) => Object.hasOwn(lines3, name) ? lines3[name] : []))[0] ?? null;
}
async function checkTask(section2, context) {
  const { layers, defaults } = context;
  const { id: typedId = "", ...own3 } = section2.layer;
  const id = String(typedId).trim();
  const lineOf = (name) => section2.lines[name] ?? defaults.lines[name] ?? null;
  const stack = [{ "if-pr-open": "skip" }, ...layers, defaults.layer, own3, { "task-id": id }];
  const resolved = resolveSettings(stack, "work");
  const { settings } = resolved;
  const problems = resolved.problems.map((message) => {
    if (message.startsWith("task-id: ")) return { line: lineOf("id"), message: message.replace("task-", "") };
    const isTaskless = message.startsWith("There is no task");
    return { line: isTaskless ? section2.line : lineOfProblem(message, [section2, defaults]), message };
  });
  if (!id) problems.push({ line: section2.line, message: 'This task has no id. Give it one, such as "id: fix-login".' });
  let prompt = settings.prompt ?? "";
  if (settings.promptFile && !prompt) {
    const line = lineOf("prompt-file");
    const read = line ? await readPrompt(settings.promptFile, path65.resolve(context.folder), "the task file's folder") : await readPrompt(settings.promptFile, context.repositoryRoot, "the repository's root");
    if (typeof read === "string") prompt = read;
    else problems.push({ line, message: read.problem });
  }
  const lacksTarget = ["comment", "push"].includes(settings.publish) && !own3["comment-on"];
  const pageOnly = lacksTarget && settings.publish === "comment" && settings.commentOn !== void 0;
  if (lacksTarget && !pageOnly) {
    const where = settings.publish === "push" ? "on each task, to its pull request" : "to an issue or pull request";
    problems.push({
      line: lineOf("publish"),
      message: `publish: ${settings.publish} has nowhere to go. Set comment-on ${where}.`
    });
  }
  const fromFile = mergeLayers([defaults.layer, own3]);
  const names2 = Object.keys({ ...defaults.layer, ...own3 });
  const cleared = names2.filter((name) => Array.isArray(own3[name]) || Array.isArray(defaults.layer[name]));
  const layer = {
    ...Object.fromEntries(cleared.map((name) => [name, []])),
    ...fromFile,
    "task-id": id,
    prompt,
    "prompt-file": [],
    "if-pr-open": settings.ifPrOpen,
    // The batch's own issue gets the page, not a comment from every task.
    "comment-on": own3["comment-on"] || [],
    ...pageOnly && { publish: "none" }
  };
  const task = {
    id,
    title: settings.title ?? titleOf(prompt),
    branch: settings.branch ?? `codex-verdict/${id}`,
    fingerprint: fingerprintOf(prompt, settings),
    method: methodOf(settings),
    layer
  };
  return { task, settings, problems, lineOf };
}
var METHOD;
var init_plan_task = __esm({
  "src/batch/plan/plan-task.ts"() {
    "use strict";
    init_resolve();
    init_table();
    init_task_name();
    init_prompts();
    METHOD = DEFINITIONS.filter(
      ({ group, name, secret }) => ["task", "checks", "worker", "environment"].includes(group) && !secret && !["base", "prompt", "prompt-file", "responses-api-endpoint"].includes(name)
    );
  }
});

// src/batch/plan/scopes.ts
function impossibility(glob, scope) {
  if (/\\[\w*]/.test(glob)) return "Write paths with /, not \\.";
  const fixed = fixedPartOf(glob);
  if (fixed.split("/").includes(".git")) return "A patch cannot hold .git. Remove it.";
  const takenOut = scope.filter((other) => other.startsWith("!")).map((other) => other.slice(1));
  const anythingBelow = [ANY, `${ANY}/${ANY}`].map((rest) => fixed ? `${fixed}/${rest}` : rest);
  const cancelled = takenOut.includes(glob) || anythingBelow.every(matchGlobs(takenOut));
  return cancelled ? "A glob that begins with ! takes all of it out again. Remove one." : null;
}
function checkScope({ line, settings }, base) {
  const problems = [];
  const warnings = [];
  for (const glob of settings.scope.length ? wantedBy(settings.scope) : []) {
    const refuse4 = (why) => problems.push({ line, message: `scope "${glob}" matches nothing. ${why}` });
    const impossible = impossibility(glob, settings.scope);
    if (impossible) refuse4(impossible);
    if (impossible || base.matching(glob).length) continue;
    if (settings.expectFiles.some((expected) => mayOverlap(expected, glob))) continue;
    const ifNew = "If the task creates it, name a new file in expect-files.";
    const fromFolder = `${settings.workingDirectory}/${glob.replace(/^\.\//, "")}`;
    const fixed = fixedPartOf(glob);
    const { name, neighbours } = base.firstMissing(fixed);
    const otherCase = neighbours.find((other) => other !== name && other.toLowerCase() === name.toLowerCase());
    if (base.matching(fromFolder).length)
      refuse4(`A scope starts at the repository's root: write "${fromFolder}". ${ifNew}`);
    else if (otherCase) refuse4(`The base spells it ${otherCase}. ${ifNew}`);
    else {
      const near = name && !neighbours.includes(name) ? suggestion(name, neighbours) : "";
      warnings.push({
        line,
        message: `scope "${glob}" matches nothing in the base, so it allows only new files.${near}`
      });
    }
  }
  return { problems, warnings };
}
function overlapWarnings(tasks, base) {
  const byScope = /* @__PURE__ */ new Map();
  for (const task of tasks.filter(({ settings }) => settings.scope.length)) {
    const key = task.settings.scope.toSorted().join("\n");
    if (!byScope.get(key)?.push(task)) byScope.set(key, [task]);
  }
  const consequence = "Each patch is tested without the others.";
  const warnings = [];
  const owners = /* @__PURE__ */ new Map();
  const newPaths = [...byScope.values()].flatMap(([{ settings }]) => wantedBy(settings.scope)).filter((glob) => base.matching(glob).length === 0).map((glob) => isLiteral(glob) ? fixedPartOf(glob) : glob);
  const future = new BaseFiles(newPaths);
  for (const sharers of byScope.values()) {
    const [task] = sharers;
    const { scope } = task.settings;
    if (sharers.length > 1) {
      const message = `${listed(sharers.map(({ id }) => id))} have the same scope. ${consequence}`;
      warnings.push({ line: task.line, message });
    }
    const met = /* @__PURE__ */ new Set([task]);
    const files = wantedBy(scope).flatMap((glob) => [base.matching(glob), future.matching(glob)].flat());
    for (const file of files.filter(matchScope(scope))) {
      const owner = owners.get(file) ?? task;
      owners.set(file, owner);
      if (met.has(owner)) continue;
      met.add(owner);
      const message = `The scopes of ${owner.id} and ${task.id} overlap, as in ${file}. ${consequence}`;
      warnings.push({ line: task.line, message });
    }
    if (warnings.length > MOST_OVERLAPS) {
      return [...warnings.slice(0, MOST_OVERLAPS), { line: task.line, message: "More scopes overlap from here on." }];
    }
  }
  return warnings;
}
var MOST_OVERLAPS, ANY, wantedBy, foldersAbove, BaseFiles;
var init_scopes = __esm({
  "src/batch/plan/scopes.ts"() {
    "use strict";
    init_globs();
    init_resolve();
    init_reasons();
    MOST_OVERLAPS = 20;
    ANY = "";
    wantedBy = (scope) => {
      const wanted = scope.filter((glob) => !glob.startsWith("!"));
      return wanted.length ? wanted : ["**"];
    };
    foldersAbove = (file) => [...file.matchAll(/\//g)].map(({ index }) => file.slice(0, index));
    BaseFiles = class {
      files;
      byFolder = /* @__PURE__ */ new Map();
      matches = /* @__PURE__ */ new Map();
      constructor(files) {
        this.files = new Set(files);
        for (const file of files) {
          for (const folder2 of ["", ...foldersAbove(file)]) {
            const below = this.byFolder.get(folder2) ?? [];
            below.push(file);
            this.byFolder.set(folder2, below);
          }
        }
      }
      isFolder = (name) => name === "." || this.byFolder.has(name);
      matching(glob) {
        const fixed = fixedPartOf(glob);
        const candidates = this.files.has(fixed) ? [fixed] : this.byFolder.get(fixed) ?? [];
        const found = this.matches.get(glob) ?? candidates.filter(matchGlobs([glob]));
        this.matches.set(glob, found);
        return found;
      }
      /** The first part of a path that the base lacks, and what its folder holds instead. */
      firstMissing(target) {
        const folder2 = foldersAbove(target).findLast(this.isFolder) ?? "";
        const nameIn = (file) => file.slice(folder2 ? folder2.length + 1 : 0).split("/", 1)[0] ?? "";
        return { name: nameIn(target), neighbours: [...new Set(this.byFolder.get(folder2)?.map(nameIn))] };
      }
    };
  }
});

// src/batch/plan/located-yaml.ts
function pasteRemedy(line = "") {
  if (line.startsWith("```")) return "Remove the ``` lines.";
  return line.includes("\xA0") ? "This line holds a no-break space. Replace it with a plain one." : void 0;
}
var MOST_CHARACTERS_READ, COST_OF_A_NODE, QUOTE, SYNTAX_REMEDIES, TooLarge, LocatedYaml;
var init_located_yaml = __esm({
  "src/batch/plan/located-yaml.ts"() {
    "use strict";
    init_yaml();
    MOST_CHARACTERS_READ = 32 * 2 ** 20;
    COST_OF_A_NODE = 64;
    QUOTE = 'Put quotes around a value that holds ": " or begins with one of * ! & { [ @ ` %.';
    SYNTAX_REMEDIES = {
      TAB_AS_INDENT: "Indent with spaces.",
      BAD_INDENT: "Line up the keys of a task, and close every bracket.",
      MISSING_CHAR: "Check the quotes, brackets and indentation here.",
      MULTIPLE_DOCS: "Remove the --- between them."
    };
    TooLarge = class extends Error {
    };
    LocatedYaml = class {
      problems = [];
      root;
      lines = new yaml_exports.LineCounter();
      targets = /* @__PURE__ */ new Map();
      merged = /* @__PURE__ */ new Map();
      charactersRead = 0;
      constructor(source) {
        const document = (0, yaml_exports.parseDocument)(source, { lineCounter: this.lines, prettyErrors: false, uniqueKeys: false });
        const unknownTags = document.warnings.filter(({ code: code2 }) => code2 === "TAG_RESOLVE_FAILED");
        for (const { code: code2, message, pos } of [...document.errors.slice(0, 1), ...unknownTags]) {
          const { line } = this.lines.linePos(pos[0]);
          const remedy = pasteRemedy(source.slice(this.lines.lineStarts[line - 1], this.lines.lineStarts[line])) ?? SYNTAX_REMEDIES[code2] ?? QUOTE;
          this.problems.push({
            line,
            message: `This is not valid YAML (${message.split(/[;\n]/)[0]?.slice(0, 200)}). ${remedy}`
          });
        }
        this.root = document.errors.length ? null : document.contents;
        if (this.root) this.linkAliases(this.root);
      }
      linkAliases(root) {
        const anchors = /* @__PURE__ */ new Map();
        (0, yaml_exports.visit)(root, {
          Value: (_key, node) => void (node.anchor && anchors.set(node.anchor, node)),
          Alias: (_key, alias) => {
            const target = anchors.get(alias.source);
            if (target) this.targets.set(alias, target);
            else this.complain(alias, `*${alias.source} names no anchor above it. If it is a glob, put quotes around it.`);
          }
        });
      }
      count(characters) {
        this.charactersRead += characters + COST_OF_A_NODE;
        if (this.charactersRead > MOST_CHARACTERS_READ) throw new TooLarge();
      }
      lineOf(node) {
        return this.lines.linePos(node.range?.[0] ?? 0).line;
      }
      complain(node, message) {
        this.problems.push({ line: this.lineOf(node), message });
      }
      /** What an alias stands for. Null for an empty value. */
      follow(value) {
        this.count(0);
        const node = (0, yaml_exports.isAlias)(value) ? this.targets.get(value) : value;
        return (0, yaml_exports.isMap)(node) || (0, yaml_exports.isSeq)(node) || (0, yaml_exports.isScalar)(node) && node.value !== null ? node : null;
      }
      /** A scalar as it was typed, so that 007 and 1.10 are not numbers. Null for anything else. */
      textOf(node) {
        if (!(0, yaml_exports.isScalar)(node)) return null;
        const text5 = node.source ?? String(node.value);
        this.count(text5.length);
        return text5;
      }
      /** A list's items, or the value itself as the only one. */
      itemsOf(node) {
        return ((0, yaml_exports.isSeq)(node) ? node.items.map((item) => this.follow(item)) : [node]).filter((item) => item !== null);
      }
      /** A mapping's own keys, then those that `<<` brings in. */
      membersOf(map) {
        const known = this.merged.get(map);
        if (known) return known;
        const members2 = /* @__PURE__ */ new Map();
        this.merged.set(map, members2);
        const parents = [];
        for (const pair of map.items) {
          const key = this.follow(pair.key);
          const name = this.textOf(key);
          const value = this.follow(pair.value);
          const first = members2.get(name ?? "");
          if (!key || name === null) this.complain(key ?? map, `A key must be a plain name. ${QUOTE}`);
          else if (name === "<<") parents.push(...this.itemsOf(value));
          else if (first)
            this.complain(key, `${name} is already set on line ${first.line}. Remove one, or begin a new task with "- ".`);
          else members2.set(name, { line: this.lineOf(key), value });
        }
        for (const parent of parents) {
          if (!(0, yaml_exports.isMap)(parent)) this.complain(map, "<< takes a mapping, such as <<: *common.");
          for (const [name, member] of (0, yaml_exports.isMap)(parent) ? this.membersOf(parent) : []) {
            this.count(0);
            if (!members2.has(name)) members2.set(name, member);
          }
        }
        return members2;
      }
    };
  }
});

// src/batch/plan/task-keys.ts
function objectionTo({ name, group, secret }, place) {
  if (secret) return `${name} is a secret and may not stand in a file. Pass it as a secret or in the environment.`;
  if (name === "task-id") return "task-id is called id here, and each task has its own.";
  if (group === "access" || group === "action" || CALLERS_OWN.includes(name)) {
    return `${name} belongs to whoever starts the batch. Give it as a flag or an input.`;
  }
  return place === "task" && WHOLE_BATCH.includes(name) ? `${name} holds for the whole batch. Move it to defaults.` : null;
}
function keyProblem(name, place) {
  if (name === "id") return place === "task" ? null : "id names one task. Move it to that task.";
  const definition = definitionOf(name);
  if (definition) return objectionTo(definition, place);
  const names2 = [...place === "task" ? ["id"] : [], ...definitionsFor(place).map((allowed) => allowed.name)];
  const remedy = suggestion(name, names2) || (name === "name" ? " Use id or title." : " See docs/settings.md.");
  return `${name} is not a setting.${remedy}`;
}
var MOST_TASKS, WHOLE_BATCH, CALLERS_OWN, definitionsFor, definitionOf, scalar;
var init_task_keys = __esm({
  "src/batch/plan/task-keys.ts"() {
    "use strict";
    init_mini();
    init_resolve();
    init_table();
    MOST_TASKS = 2e3;
    WHOLE_BATCH = ["base", "max-parallel", "max-total-tokens", "max-open-prs"];
    CALLERS_OWN = ["tasks-file", "only", "app-id"];
    definitionsFor = (place) => DEFINITIONS.filter((definition) => !objectionTo(definition, place));
    definitionOf = (name) => DEFINITIONS.find((definition) => definition.name === name);
    scalar = union([string2(), number2(), boolean4()]);
  }
});

// src/batch/plan/task-file.ts
function parseTaskFile(source) {
  const refusal = (message) => ({
    defaults: emptySection(1),
    tasks: [],
    problems: [{ line: 1, message }],
    warnings: []
  });
  if (source.includes("\0")) return refusal("This is not UTF-8 text. Save the file as UTF-8.");
  try {
    const yaml = new LocatedYaml(source.replace(/\r\n?/g, "\n"));
    const reader = new Reader(yaml);
    return { ...reader.file(), problems: yaml.problems, warnings: reader.warnings };
  } catch (error2) {
    if (error2 instanceof RangeError) return refusal(`The file is nested too deeply. ${SHAPE}`);
    if (!(error2 instanceof TooLarge)) throw error2;
    return refusal("With its aliases written out, the file is over the limit of 32 MiB. Split it.");
  }
}
var SHAPE, emptySection, Reader;
var init_task_file = __esm({
  "src/batch/plan/task-file.ts"() {
    "use strict";
    init_yaml();
    init_resolve();
    init_located_yaml();
    init_task_keys();
    SHAPE = 'A task file has "tasks:", a list in which each task has an id and a prompt, and may have "defaults:".';
    emptySection = (line) => ({ line, layer: {}, lines: {} });
    Reader = class {
      constructor(yaml) {
        this.yaml = yaml;
      }
      yaml;
      warnings = [];
      complain(line, message) {
        this.yaml.problems.push({ line, message });
      }
      text(name, node) {
        const text5 = this.yaml.textOf(node);
        if (text5 === null) {
          const remedy = (0, yaml_exports.isMap)(node) ? 'Put quotes around a value that holds ": ".' : "For several lines, write | and indent them.";
          this.yaml.complain(node, `${name} takes text here, not a ${(0, yaml_exports.isMap)(node) ? "mapping" : "list"}. ${remedy}`);
        } else if ((0, yaml_exports.isScalar)(node) && node.type === "PLAIN" && /^\S/.test(node.comment ?? "")) {
          const message = `${name} ends before "#${node.comment?.split("\n")[0]}", which YAML reads as a comment. Put quotes around the value to keep it.`;
          this.warnings.push({ line: this.yaml.lineOf(node), message });
        }
        return text5 ?? "";
      }
      value(name, node) {
        const definition = definitionOf(name);
        if (definition?.group === "environment" && (0, yaml_exports.isMap)(node)) {
          return [...this.yaml.membersOf(node)].map(
            ([variable, { value }]) => value ? `${variable}=${this.text(name, value)}` : variable
          );
        }
        if (!(0, yaml_exports.isSeq)(node) || definition?.kind.shape !== "list" && node.items.length > 0) return this.text(name, node);
        const items = this.yaml.itemsOf(node).flatMap((item) => this.yaml.itemsOf(item));
        return items.map((item) => this.text(name, item));
      }
      section(map, place) {
        const section2 = emptySection(this.yaml.lineOf(map));
        for (const [name, { line, value }] of this.yaml.membersOf(map)) {
          const problem = keyProblem(name.slice(0, 100), place);
          if (problem) this.complain(line, problem);
          else if (value) {
            section2.layer[name] = this.value(name, value);
            section2.lines[name] = line;
          }
        }
        return section2;
      }
      defaults(member) {
        if ((0, yaml_exports.isMap)(member?.value)) return this.section(member.value, "defaults");
        if (member?.value) this.complain(member.line, 'defaults takes settings, such as "verify: npm test", one a line.');
        return emptySection(member?.line ?? 1);
      }
      tasks({ line, value }) {
        if (value && !(0, yaml_exports.isSeq)(value)) {
          this.complain(line, 'tasks takes a list. Begin each task with "- id:".');
          return [];
        }
        const items = this.yaml.itemsOf(value);
        if (items.length > MOST_TASKS) {
          this.complain(line, `${items.length} tasks are over the limit of ${MOST_TASKS}. Split the file.`);
          return [];
        }
        return items.flatMap((item) => {
          if ((0, yaml_exports.isMap)(item)) return [this.section(item, "task")];
          this.yaml.complain(item, 'A task takes an id and settings. Write "- id: \u2026", and "prompt: \u2026" below it.');
          return [];
        });
      }
      file() {
        const { root } = this.yaml;
        const members2 = (0, yaml_exports.isMap)(root) ? this.yaml.membersOf(root) : /* @__PURE__ */ new Map();
        for (const [name, { line }] of members2) {
          if (/^(defaults$|tasks$|x-)/.test(name)) continue;
          const shown = name.slice(0, 100);
          const remedy = keyProblem(shown, "defaults") ? suggestion(shown, ["defaults", "tasks"]) || " To hold anchors, begin its name with x-." : " Move it under defaults.";
          this.complain(line, `${shown} is not a section of a task file.${remedy}`);
        }
        const tasks = members2.get("tasks");
        if (!tasks && this.yaml.problems.length === 0) this.complain(1, SHAPE);
        return { defaults: this.defaults(members2.get("defaults")), tasks: tasks ? this.tasks(tasks) : [] };
      }
    };
  }
});

// src/batch/plan/plan.ts
import { realpath } from "node:fs/promises";
import path66 from "node:path";
function limitsOf(settings, layers) {
  const callers = resolveSettings(layers, "deliver").settings;
  const lower2 = (a, b) => a && b ? Math.min(a, b) : a ?? b ?? null;
  return {
    maxParallel: Math.min(settings.maxParallel, mergeLayers(layers)["max-parallel"] ? callers.maxParallel : Infinity),
    maxTotalTokens: lower2(settings.maxTotalTokens, callers.maxTotalTokens),
    maxOpenPrs: lower2(settings.maxOpenPrs, callers.maxOpenPrs)
  };
}
async function checkTasks(taskFile, layers, file, source) {
  const context = { layers, defaults: taskFile.defaults, folder: path66.dirname(file), repositoryRoot: source.root };
  const checked = [];
  let characters = 0;
  for (const section2 of taskFile.tasks) {
    const next = await checkTask(section2, context);
    checked.push(next);
    characters += JSON.stringify(next.task).length;
    if (characters > MOST_PLAN_CHARACTERS) {
      const message = "Up to here, the tasks with their prompts and defaults are over the limit of 32 MiB. Split the file.";
      next.problems.push({ line: section2.line, message });
      break;
    }
  }
  return checked;
}
function checkAgainstBase(tasks, files) {
  const base = new BaseFiles(files);
  const scoped = tasks.map(({ task, settings, lineOf }) => ({ id: task.id, line: lineOf("scope"), settings }));
  const scopes = scoped.map((task) => checkScope(task, base));
  const isThere = (folder2) => base.isFolder(folder2) || files.some((file) => `${folder2}/`.startsWith(`${file}/`));
  const lost = tasks.filter(({ settings }) => !isThere(path66.posix.normalize(settings.workingDirectory))).map(({ settings, lineOf }) => ({
    line: lineOf("working-directory"),
    message: `working-directory ${settings.workingDirectory} is not in the base. Check its spelling, or commit it first.`
  }));
  return {
    problems: [...lost, ...scopes.flatMap(({ problems }) => problems)],
    warnings: [...scopes.flatMap(({ warnings }) => warnings), ...overlapWarnings(scoped, base)]
  };
}
async function chooseBase(source, name, { remote, keptBase, baseRef }) {
  const asked = await pinBase(source, name ?? keptBase?.sha ?? "HEAD", remote);
  if (!keptBase) return { ...asked, base: { sha: asked.base.sha, ref: asked.base.ref ?? baseRef ?? null } };
  if (asked.base.sha === keptBase.sha) return { ...asked, base: keptBase };
  if (asked.base.ref && asked.base.ref === keptBase.ref) {
    return { ...await pinBase(source, keptBase.sha, remote), base: keptBase };
  }
  const problem = `base ${name} is not where this batch began (${keptBase.sha.slice(0, 12)}). Remove base, or use a new folder.`;
  throw new Refusal("invalid-settings", problem);
}
async function planFrom(source, file, text5, request) {
  const { layers } = request;
  const real = path66.join(await realpath(path66.dirname(file)), path66.basename(file));
  const shown = isInside(source.root, real) ? path66.relative(source.root, real) : file;
  const taskFile = parseTaskFile(text5);
  const { defaults } = taskFile;
  const { settings, problems: shared } = resolveSettings([...layers, defaults.layer], "deliver");
  const checked = await checkTasks(taskFile, layers, file, source);
  const ids = checked.map(({ task }) => task.id);
  const isWanted = ({ id }) => settings.only.length === 0 || settings.only.includes(id);
  const wanted = checked.filter(({ task }) => isWanted(task));
  const limits = limitsOf(settings, layers);
  const pinned = await chooseBase(source, settings.base, request).catch((error2) => {
    if (error2 instanceof Refusal) return error2;
    throw error2;
  });
  const againstBase = pinned instanceof Refusal ? { problems: [{ line: defaults.lines.base ?? null, message: pinned.message }], warnings: [] } : checkAgainstBase(wanted, pinned.files);
  const unknownIds = taskFile.problems.length ? [] : settings.only.filter((id) => !ids.includes(id));
  const problems = inOrder([
    ...taskFile.problems,
    ...shared.map((message) => ({ line: lineOfProblem(message, [defaults]), message })),
    ...checked.flatMap((task) => task.problems),
    ...clashesOf(checked),
    ...unknownIds.map((id) => ({ line: null, message: `only: ${shown} has no task ${id}.${suggestion(id, ids)}` })),
    ...againstBase.problems
  ]);
  const unmetered = wanted.filter((task) => limits.maxTotalTokens && task.settings.workerCommand);
  const warnings = inOrder([
    ...taskFile.warnings,
    ...againstBase.warnings,
    ...settings.commentOn && settings.publish === "none" ? [{ line: defaults.lines["comment-on"] ?? null, message: "comment-on has no effect under publish: none." }] : [],
    ...unmetered.map(({ lineOf }) => ({
      line: lineOf("worker-command"),
      message: "A worker-command reports no usage, so max-total-tokens may stop the batch after one such task."
    }))
  ]);
  if (problems.length || pinned instanceof Refusal) return { plan: null, leftOut: [], file: shown, problems, warnings };
  const { base } = pinned;
  const tasks = checked.map(({ task }) => ({ ...task, layer: { ...task.layer, base: base.sha } }));
  const plan = {
    file: shown,
    base,
    limits,
    commentOn: settings.publish === "none" ? null : settings.commentOn ?? null,
    failOn: settings.failOn,
    ids,
    tasks: tasks.filter(isWanted),
    warnings: warnings.map((warning4) => describeFinding(shown, warning4))
  };
  return { plan, leftOut: tasks.filter((task) => !isWanted(task)), file: shown, problems, warnings };
}
async function loadPlan(request) {
  try {
    const source = await openSource(request.repo);
    const file = path66.resolve(source.root, request.file);
    const text5 = await readSmallFile2(file, LARGEST_FILE_BYTES, "4 MiB").catch((error2) => {
      const remedy = "Name a YAML file of tasks, with long prompts in files of their own.";
      throw new Refusal("invalid-settings", `The task file ${file} ${messageOf(error2)}. ${remedy}`);
    });
    return await planFrom(source, file, text5, request);
  } catch (error2) {
    if (!(error2 instanceof Refusal)) throw error2;
    return {
      plan: null,
      leftOut: [],
      file: request.file,
      problems: [{ line: null, message: error2.message }],
      warnings: []
    };
  }
}
var LARGEST_FILE_BYTES, MOST_PLAN_CHARACTERS;
var init_plan = __esm({
  "src/batch/plan/plan.ts"() {
    "use strict";
    init_resolve();
    init_errors();
    init_files();
    init_reasons();
    init_source();
    init_base();
    init_clashes();
    init_finding();
    init_plan_task();
    init_prompts();
    init_scopes();
    init_task_file();
    LARGEST_FILE_BYTES = 4 * 2 ** 20;
    MOST_PLAN_CHARACTERS = 32 * 2 ** 20;
  }
});

// src/batch/usage.ts
function distinctRuns(verdicts) {
  const runs2 = /* @__PURE__ */ new Map();
  for (const verdict of verdicts) {
    const other = runs2.get(verdict.run.id);
    if (!other || progressOf(verdict) >= progressOf(other)) runs2.set(verdict.run.id, verdict);
  }
  return [...runs2.values()].sort((a, b) => Date.parse(a.run.startedAt) - Date.parse(b.run.startedAt));
}
function tokensOf({ worker, outcome }) {
  if (worker?.usage) return worker.usage.totalTokens;
  return worker?.ending === "not-started" || outcome === "skipped" ? 0 : null;
}
function durationOf({ run: run2 }) {
  const duration4 = Date.parse(run2.finishedAt ?? "") - Date.parse(run2.startedAt);
  return duration4 >= 0 ? duration4 : null;
}
var progressOf, sum;
var init_usage2 = __esm({
  "src/batch/usage.ts"() {
    "use strict";
    progressOf = ({ final, worker, delivery }) => Number(worker !== null) + Number(final) * 2 + Number(delivery !== null) * 4;
    sum = (numbers) => numbers.reduce((total, n) => total + (n ?? 0), 0);
  }
});

// src/batch/report.ts
function nextFor(verdict) {
  if (!verdict.final || verdict.delivery?.problems.length) return "act";
  if (hasReason(verdict, "quota-exhausted", "cancelled")) return "act";
  return isAllowedNoChange(verdict) ? "nothing" : NEXT[verdict.outcome];
}
function silentRow({ id, title }, state) {
  const summary2 = state === "lost" ? "No verdict arrived: its runner was lost, or its job was cancelled or never ran. Run the task again." : "Not started yet.";
  return {
    id,
    title,
    outcome: "error",
    state,
    next: "act",
    summary: summary2,
    reasons: [{ code: "interrupted", message: summary2 }],
    runId: null,
    changedFiles: null,
    earlierPatches: [],
    pullRequest: null,
    deliveryProblems: [],
    tokens: state === "lost" ? null : 0,
    durationMs: null
  };
}
function rowOf({ id, title }, verdict, earlier) {
  const pull = verdict.delivery?.pullRequest;
  return {
    id,
    title,
    outcome: verdict.final ? verdict.outcome : "error",
    state: verdict.final ? "finished" : "unfinished",
    next: nextFor(verdict),
    summary: verdict.summary,
    reasons: verdict.reasons,
    runId: verdict.run.id,
    changedFiles: verdict.patch?.files.length ?? (verdict.final ? 0 : null),
    earlierPatches: earlier.filter(({ patch }) => patch).map(({ run: run2 }) => run2.id),
    pullRequest: pull ? { number: pull.number, url: pull.url, draft: pull.draft } : null,
    deliveryProblems: verdict.delivery?.problems ?? [],
    tokens: tokensOf(verdict),
    durationMs: durationOf(verdict)
  };
}
function turnsRed(row, failOn) {
  if (row.deliveryProblems.length) return true;
  if (hasReason(row, "quota-exhausted", "cancelled")) return failOn.includes("error");
  return failOn.includes(row.outcome) && !isAllowedNoChange(row);
}
function tasksBy(verdicts, namesIn) {
  const tasks = /* @__PURE__ */ new Map();
  for (const verdict of verdicts) {
    for (const name of new Set(namesIn(verdict))) {
      if (!tasks.get(name)?.push(verdict.run.task)) tasks.set(name, [verdict.run.task]);
    }
  }
  return tasks;
}
function redBaseOf(verdicts) {
  const fixers = tasksBy(verdicts, ({ verification }) => verification?.tests.fixed);
  const tests = tasksBy(verdicts, ({ verification }) => verification?.tests.preexisting);
  const checks2 = tasksBy(
    verdicts,
    ({ verification }) => verification?.checks.filter(({ result }) => result === "old-failures" || result === "unreadable").map(({ command }) => command)
  );
  return { checks: [...checks2.keys()], tests: [...tests.keys()].map((id) => ({ id, fixedBy: fixers.get(id) ?? [] })) };
}
function flakyOf(verdicts) {
  const flaky = tasksBy(
    verdicts,
    ({ verification }) => verification?.tests.flaky.length ? verification.tests.flaky : verification?.checks.filter(({ result }) => result === "flaky").map(({ command }) => command)
  );
  return [...flaky].map(([id, tasks]) => ({ id, tasks }));
}
function overlapsOf(verdicts) {
  const candidates = verdicts.filter(({ outcome, delivery }) => NEXT[outcome] !== "act" || delivery?.pullRequest);
  const changers = tasksBy(candidates, ({ patch }) => patch?.files.flatMap(({ path: path87, from }) => [path87, from ?? path87]));
  const overlaps = /* @__PURE__ */ new Map();
  for (const [file, tasks] of changers) {
    const key = tasks.join(" ");
    if (tasks.length > 1 && !overlaps.get(key)?.files.push(file)) overlaps.set(key, { tasks, files: [file] });
  }
  return [...overlaps.values()];
}
function buildBatch(plan, verdicts, { final = true, pending = /* @__PURE__ */ new Set() } = {}) {
  const planned = new Set(plan.tasks.map(({ id }) => id));
  const runs2 = distinctRuns(verdicts.filter(({ run: run2 }) => planned.has(run2.task)));
  const attempts = new Map(plan.tasks.map(({ id }) => [id, []]));
  for (const verdict of runs2) attempts.get(verdict.run.task)?.push(verdict);
  const tasks = plan.tasks.map((task) => {
    if (pending.has(task.id)) return silentRow(task, "waiting");
    const [latest, ...earlier] = attempts.get(task.id)?.toReversed() ?? [];
    return latest ? rowOf(task, latest, earlier) : silentRow(task, final ? "lost" : "waiting");
  });
  const shown = plan.tasks.flatMap(({ id }) => pending.has(id) ? [] : attempts.get(id)?.slice(-1) ?? []);
  const usages = [...runs2.map(tokensOf), ...tasks.filter(({ state }) => state === "lost").map(() => null)];
  const tally2 = OUTCOMES.map((outcome) => [outcome, tasks.filter((row) => row.outcome === outcome).length]);
  return {
    schemaVersion: 1,
    final,
    mustAct: tasks.some((row) => turnsRed(row, plan.failOn)),
    file: plan.file,
    base: plan.base,
    totals: {
      outcomes: Object.fromEntries(tally2.filter(([, count4]) => count4 > 0)),
      tokens: sum(usages),
      runsWithUnknownUsage: usages.filter((tokens) => tokens === null).length,
      durationMs: sum(runs2.map(durationOf))
    },
    tasks,
    redBase: redBaseOf(shown),
    flaky: flakyOf(shown),
    overlaps: overlapsOf(shown),
    problems: [],
    warnings: plan.warnings
  };
}
function refusedBatch(file, problems, warnings = []) {
  return {
    schemaVersion: 1,
    final: true,
    mustAct: true,
    file,
    base: { ref: null, sha: null },
    totals: { outcomes: {}, tokens: 0, runsWithUnknownUsage: 0, durationMs: 0 },
    tasks: [],
    redBase: { checks: [], tests: [] },
    flaky: [],
    overlaps: [],
    problems,
    warnings
  };
}
var NEXT;
var init_report2 = __esm({
  "src/batch/report.ts"() {
    "use strict";
    init_outcomes();
    init_reasons();
    init_usage2();
    NEXT = {
      passed: "merge",
      "stranded-passing": "review",
      "needs-review": "review",
      unverified: "review",
      failed: "act",
      "stranded-failing": "act",
      "no-changes": "act",
      "worker-failed": "act",
      error: "act",
      skipped: "nothing"
    };
  }
});

// src/render/batch.ts
function batchHeadline({ tasks, problems, final }) {
  if (problems.length && tasks.length === 0)
    return `No task was started: ${counted(problems.length, "problem")} to mend first.`;
  if (tasks.length === 0) return final ? "There was no task to run." : "The batch has not been planned yet.";
  const words3 = { act: "to act on", review: "to look at", merge: "ready", nothing: "with nothing to do" };
  const isOpen = ({ state }) => !final && state !== "finished";
  const tally2 = [
    ...Object.entries(words3).map(([next, said]) => [
      tasks.filter((row) => row.next === next && !isOpen(row)).length,
      said
    ]),
    [tasks.filter(isOpen).length, "not finished"]
  ];
  const parts = tally2.filter(([count4]) => count4).map((part) => part.join(" "));
  return `${counted(tasks.length, "task")}: ${parts.join(", ")}.`;
}
function batchCost({ totals }) {
  const unknown2 = totals.runsWithUnknownUsage;
  const tokens = `${formatCount(totals.tokens)} tokens${unknown2 ? `, and unknown usage in ${counted(unknown2, "run")}` : ""}`;
  return `${unknown2 && !totals.tokens ? "tokens unknown" : tokens} \xB7 ${formatDuration(totals.durationMs)} of task time`;
}
function names(items, most, longest = 100) {
  const shown = items.slice(0, most).map((item) => code(item, longest));
  return shown.join(", ") + (items.length > most ? ` and ${items.length - most} more` : "");
}
function sharingALine(rows) {
  const lines3 = /* @__PURE__ */ new Map();
  for (const row of rows) {
    const isBare = ["error", "skipped"].includes(row.outcome) && !row.changedFiles && !row.tokens;
    const key = isBare && !row.earlierPatches.length && !row.deliveryProblems.length ? `${row.state} ${row.summary}` : row.id;
    if (!lines3.get(key)?.push(row)) lines3.set(key, [row]);
  }
  return [...lines3.values()];
}
function cellsOf(rows) {
  const [row] = rows;
  const { pullRequest, changedFiles: changedFiles2, earlierPatches, tokens, durationMs } = row;
  const story = [
    pullRequest && `**${link(`${pullRequest.draft ? "Draft" : "Pull request"} ${pullRequest.number}`, pullRequest.url)}**`,
    text3(row.summary, 400),
    ...row.deliveryProblems.slice(0, 2).map(({ message }) => `**Not delivered:** ${text3(message, 300)}`),
    !changedFiles2 && earlierPatches.length && `An earlier run left a patch: ${names(earlierPatches, 2)}.`
  ];
  const isAlone = rows.length === 1;
  return [
    isAlone ? `${code(row.id, 100)}<br>${text3(row.title, 80)}` : names(
      rows.map(({ id }) => id),
      50
    ),
    `${ICONS[row.outcome]} ${labelOf(row)}`,
    story.filter(Boolean).join("<br>"),
    tokens === null ? "unknown" : formatCount(tokens),
    isAlone && durationMs !== null ? formatDuration(durationMs) : ""
  ];
}
function section(title, rows, room) {
  const lines3 = [];
  let [left, hidden] = [room - ROOM_FOR_A_HEADING, rows.length];
  for (const group of sharingALine(rows)) {
    const cells = cellsOf(group);
    left -= cells.join(" | ").length + 5;
    if (left < 0) break;
    lines3.push(cells);
    hidden -= group.length;
  }
  const rest = hidden && `And ${hidden} more: \`batch.json\` has every task.`;
  return [`### ${title} (${rows.length})`, lines3.length && table(HEAD2, lines3), rest].filter(Boolean).join("\n\n");
}
function sharedFindings({ redBase, overlaps, flaky, warnings }) {
  const redChecks = redBase.checks.length ? `Red before any patch: ${names(redBase.checks, 5, 200)}.

` : "";
  const redTest = ({ id, fixedBy }) => `${code(id)}${fixedBy.length ? `, fixed by ${names(fixedBy, 3)}` : ""}`;
  const overlap = ({ tasks, files }) => `${names(tasks, 8)} change ${names(files, 3)}`;
  const flake = ({ id, tasks }) => `${code(id)} in ${names(tasks, 3)}`;
  const advice = "These patches touch the same files. After merging one, run the checks on the others again.";
  return [
    (redChecks || redBase.tests.length) && `### The base is red

${redChecks}${bullets(redBase.tests, redTest, 15)}`,
    overlaps.length && `### Tested only apart

${advice}

${bullets(overlaps, overlap, 10)}`,
    flaky.length && `### Flaky tests

${bullets(flaky, flake, 15)}`,
    warnings.length && folded(
      `${counted(warnings.length, "warning")} about the task file`,
      bullets(warnings, (line) => text3(line, 300), 10)
    )
  ].filter((block) => typeof block === "string");
}
function renderBatch(batch, { runUrl, longest = LONGEST_BODY } = {}) {
  const { file, base, tasks, problems, final, mustAct } = batch;
  const icon = mustAct ? ICONS.failed : tasks.some(({ next }) => next === "act" || next === "review") ? ICONS["needs-review"] : ICONS.passed;
  const facts = [
    `codex-verdict batch ${code(file)}`,
    base.sha && `base ${code(base.sha.slice(0, 7))}${base.ref ? ` on ${code(base.ref, 80)}` : ""}`,
    tasks.length && batchCost(batch),
    runUrl && link("run", runUrl)
  ];
  const opening = [
    `## ${icon} ${batchHeadline(batch)}`,
    facts.filter(Boolean).join(" \xB7 "),
    final ? "" : "The batch is still running, or was stopped. Running it again finishes what is left.",
    bullets(problems, (problem) => text3(problem, 400), 25)
  ];
  const findings = sharedFindings(batch);
  const taken = [...opening, ...findings].join("\n\n").length;
  let room = longest - Math.min(taken, longest / 2) - ROOM_FOR_A_HEADING * 5;
  const [act, review, merge2, nothing] = Object.entries(SECTIONS).map(([next, title]) => {
    const rows = tasks.filter((row) => row.next === next);
    const block = rows.length ? section(title, rows, room) : "";
    room -= block.length;
    return block;
  });
  return fit([...opening, act, review, merge2, ...findings, nothing], longest);
}
var LONGEST_JOB_SUMMARY, SECTIONS, HEAD2, ROOM_FOR_A_HEADING, labelOf;
var init_batch2 = __esm({
  "src/render/batch.ts"() {
    "use strict";
    init_reasons();
    init_figures();
    init_markdown();
    init_summary();
    LONGEST_JOB_SUMMARY = 34e4;
    SECTIONS = {
      act: "Needs action",
      review: "Needs a look",
      merge: "Ready",
      nothing: "Nothing to do"
    };
    HEAD2 = ["Task", "Outcome", "What happened", "Tokens", "Time"];
    ROOM_FOR_A_HEADING = 400;
    labelOf = ({ state, outcome }) => state === "finished" ? outcome : state;
  }
});

// src/batch/plan/plan-schema.ts
var plannedTaskSchema, planSchema;
var init_plan_schema = __esm({
  "src/batch/plan/plan-schema.ts"() {
    "use strict";
    init_mini();
    init_outcomes();
    plannedTaskSchema = object({
      id: string2(),
      title: string2(),
      branch: string2(),
      /** As in the task's verdict: a digest of what it asks for. */
      fingerprint: string2(),
      /** A digest of how it is worked on and checked. */
      method: string2(),
      /** Goes on top of the flags or inputs. It holds the id, the pinned base and the prompt's text, and no secret. */
      layer: record(string2(), union([string2(), array(string2())]))
    });
    planSchema = object({
      /** The task file, from the repository's root when it lies inside. */
      file: string2(),
      base: object({ ref: nullable(string2()), sha: string2() }),
      limits: object({ maxParallel: int(), maxTotalTokens: nullable(int()), maxOpenPrs: nullable(int()) }),
      /** The issue that gets the page. */
      commentOn: nullable(int()),
      failOn: array(_enum(OUTCOMES)),
      /** Every id in the file, whatever `only` says. Their pull requests count toward `max-open-prs`. */
      ids: array(string2()),
      tasks: array(plannedTaskSchema),
      warnings: array(string2())
    });
  }
});

// src/batch/local/folder.ts
import { existsSync as existsSync24 } from "node:fs";
import { mkdir as mkdir7, readdir as readdir3, realpath as realpath2, rename as rename4 } from "node:fs/promises";
import path67 from "node:path";
var STATE, EARLIER, stateSchema, BatchFolder;
var init_folder = __esm({
  "src/batch/local/folder.ts"() {
    "use strict";
    init_mini();
    init_batch2();
    init_begin();
    init_run_folder();
    init_registry();
    init_errors();
    init_files();
    init_lock();
    init_batch();
    init_reasons();
    init_plan_schema();
    STATE = ".state.json";
    EARLIER = ".earlier";
    stateSchema = object({
      base: planSchema.shape.base,
      /** What each task's folder is an answer to. */
      versions: array(object({ id: string2(), fingerprint: string2(), method: string2() }))
    });
    BatchFolder = class {
      constructor(dir, env) {
        this.dir = dir;
        this.env = env;
      }
      dir;
      env;
      runFolder(id) {
        return path67.join(this.dir, id);
      }
      /** A folder that only shares a task's name is the user's, and is never moved. */
      holdsRun(id) {
        return existsSync24(path67.join(this.runFolder(id), FILES.verdict));
      }
      /** Null for a new batch. */
      readState() {
        return readChecked(path67.join(this.dir, STATE), stateSchema).catch(nullIfMissing).catch((error2) => {
          throw new Refusal(
            "invalid-settings",
            `${messageOf(error2)} Use a new --out, or delete that file to redo every task.`
          );
        });
      }
      writeState(state) {
        writeJson(path67.join(this.dir, STATE), state);
      }
      /** Null when the task has no readable verdict. */
      verdictOf(id) {
        return readVerdict(this.runFolder(id)).catch(() => null);
      }
      async earlierVerdicts() {
        const verdicts = [];
        for (const name of await readdir3(path67.join(this.dir, EARLIER)).catch(nullIfMissing) ?? []) {
          const verdict = await this.verdictOf(path67.join(EARLIER, name));
          if (verdict) verdicts.push(verdict);
        }
        return verdicts;
      }
      /** Moves a run that is about to be replaced to where its patch is safe, and gives that place. */
      async setAside(id, verdict) {
        const name = path67.join(this.dir, EARLIER, encodeURIComponent(verdict?.run.id ?? id));
        const place = verdict && !existsSync24(name) ? name : `${name}-${Date.now()}`;
        await mkdir7(path67.dirname(place), { recursive: true });
        const lock = acquireLock(this.env, folderLockKey(await realpath2(this.runFolder(id))));
        if (!lock)
          throw new Error(`Another process is writing to ${this.runFolder(id)}. Run the batch again once it has ended.`);
        await rename4(this.runFolder(id), place).finally(lock.release);
        if (verdict) new Registry(this.env).relocate(encodeURIComponent(verdict.run.id), await realpath2(place));
        return place;
      }
      write(batch) {
        writeJson(path67.join(this.dir, BATCH_FILES.batch), batch);
        writeAtomically(path67.join(this.dir, BATCH_FILES.summary), renderBatch(batch, { longest: LONGEST_JOB_SUMMARY }));
      }
    };
  }
});

// src/batch/local/redo.ts
function isUnfinished(verdict) {
  const { final, outcome, worker } = verdict;
  if (!final || outcome === "skipped" || outcome === "error") return true;
  if (hasReason(verdict, "cancelled", "completion-unknown")) return true;
  return ["worker-failed", "stranded-failing", "no-changes"].includes(outcome) && worker?.ending !== "completed";
}
function stillStands(verdict, then, now) {
  if (isUnfinished(verdict) || then?.fingerprint !== now.fingerprint) return false;
  return then.method === now.method || verdict.outcome === "passed" || verdict.outcome === "stranded-passing";
}
var init_redo = __esm({
  "src/batch/local/redo.ts"() {
    "use strict";
    init_reasons();
  }
});

// src/batch/local/ledger.ts
var Ledger;
var init_ledger = __esm({
  "src/batch/local/ledger.ts"() {
    "use strict";
    init_report2();
    init_redo();
    Ledger = class _Ledger {
      constructor(folder2, plan, state) {
        this.folder = folder2;
        this.plan = plan;
        this.versions = new Map(state?.versions.map((version3) => [version3.id, version3]));
      }
      folder;
      plan;
      current = /* @__PURE__ */ new Map();
      versions;
      replaced = [];
      shown = [];
      /** Tasks that `only` leaves out keep the rows that they have earned. */
      static async open(folder2, plan, leftOut, state) {
        const ledger = new _Ledger(folder2, plan, state);
        for (const { id } of [...plan.tasks, ...leftOut]) {
          const verdict = ledger.versions.has(id) ? await folder2.verdictOf(id) : null;
          if (verdict?.run.task === id) ledger.current.set(id, verdict);
        }
        ledger.replaced = await folder2.earlierVerdicts();
        const answered = leftOut.filter((task) => ledger.current.has(task.id) && ledger.asksTheSame(task));
        const byId2 = new Map([...plan.tasks, ...answered].map((task) => [task.id, task]));
        ledger.shown = plan.ids.flatMap((id) => byId2.get(id) ?? []);
        return ledger;
      }
      asksTheSame({ id, fingerprint }) {
        return this.versions.get(id)?.fingerprint === fingerprint;
      }
      get verdicts() {
        return [...this.replaced, ...this.current.values()];
      }
      verdictOf(id) {
        return this.current.get(id);
      }
      record(id, verdict) {
        this.current.set(id, verdict);
      }
      /** The task's verdict, if it needs no new run. */
      standing(task) {
        const verdict = this.current.get(task.id);
        return verdict && stillStands(verdict, this.versions.get(task.id), task) ? verdict : void 0;
      }
      /** Empties the task's folder for a new run. Gives the new place of a patch that was there. */
      async makeWay({ id, fingerprint, method }) {
        const verdict = this.current.get(id) ?? null;
        const place = this.folder.holdsRun(id) ? await this.folder.setAside(id, verdict) : null;
        if (verdict) this.replaced.push(verdict);
        this.current.delete(id);
        this.versions.set(id, { id, fingerprint, method });
        this.folder.writeState({ base: this.plan.base, versions: [...this.versions.values()] });
        return verdict?.patch ? place : null;
      }
      /** `pending` names the tasks that have yet to start: what an earlier run said of them is no longer the answer. */
      result(pending, final) {
        return buildBatch({ ...this.plan, tasks: this.shown }, this.verdicts, { final, pending });
      }
    };
  }
});

// require:p-limit
var require_p_limit = __commonJS({
  "require:p-limit"(exports, module) {
    module.exports = __require("./vendor/p-limit.cjs");
  }
});

// library:p-limit
var p_limit_exports = {};
__export(p_limit_exports, {
  default: () => import_p_limit.default
});
var import_p_limit;
var init_p_limit = __esm({
  "library:p-limit"() {
    __reExport(p_limit_exports, __toESM(require_p_limit()));
    import_p_limit = __toESM(require_p_limit());
  }
});

// src/worker/last-turn.ts
import { createReadStream as createReadStream7, existsSync as existsSync25 } from "node:fs";
async function lastTurnOf(context, { number: number3, startedMs }) {
  const turns = [];
  let resuming = false;
  const lines3 = splitLines((line) => {
    if (line === RESUMED) resuming = true;
    const event = parseEvent(line);
    if (event?.kind === "thread") {
      if (resuming) turns.pop();
      turns.push(new TurnState());
      resuming = false;
    }
    if (event) turns.at(-1)?.take(event);
  }, LONGEST_EVENT);
  const events = workerLayout(context).events;
  for await (const chunk of existsSync25(events) ? createReadStream7(events) : []) lines3.push(chunk);
  const layout = workerLayout(context);
  const state = turns[number3 - 1] ?? new TurnState();
  const home = existsSync25(layout.codexHome) ? layout.codexHome : codexHomeOf(context);
  const thread = turns.at(-1)?.thread;
  const rollout = thread ? await new Rollout(home, thread, startedMs).read() : null;
  return {
    ...state.ending ?? { ending: "died", fault: "the run that supervised it was killed", passing: false },
    exitCode: null,
    launchFailed: false,
    usage: state.usage ?? rollout?.usage ?? null,
    finalMessage: state.finalMessage,
    reportText: state.finalMessage ?? await readSmallFile(layout.reportFile),
    usedTools: null,
    ...rollout && { codex: { version: rollout.version, model: rollout.model, effort: rollout.effort } }
  };
}
var init_last_turn = __esm({
  "src/worker/last-turn.ts"() {
    "use strict";
    init_events();
    init_rollout();
    init_turn_state();
    init_files();
    init_lines();
    init_codex_home();
    init_layout();
  }
});

// src/run/recover.ts
import { existsSync as existsSync26, mkdirSync as mkdirSync20, realpathSync as realpathSync9, rmSync as rmSync14 } from "node:fs";
import path68 from "node:path";
async function resume(run2, checkpoint, job, check2) {
  const { sha, ref } = run2.facts.base;
  if (!sha) return { final: true };
  const store = new Store(await openSource(run2.record.repo), storeDirOf(run2.scratch), run2.mark);
  const context = await openContext(run2, store, { sha, ref }, job);
  const attempts = new Attempts(run2, context);
  const stored = run2.facts.capture;
  const found = stored && await holdsStoredPatch(run2.out, stored) ? [attempts.adopt(stored)] : [];
  if (found.length === 0) run2.update({ capture: null });
  const unknown2 = checkpoint.secretNames.filter((name) => !run2.around.env[name]);
  if (unknown2.length > 0) {
    context.progress.warn(
      `Not set here, so neither given to checks nor redacted from the patch: ${unknown2.join(", ")}.`
    );
  }
  const { turn, unweighed } = checkpoint;
  if (unweighed && unweighed.capture.patch?.sha256 !== found[0]?.capture.patch?.sha256) {
    found.push(unweighed);
    attempts.add(unweighed);
  }
  const worktree = new Worktree(context);
  if (turn && (found.length === 0 || (run2.facts.worker?.attempts ?? 0) < turn.number && existsSync26(worktree.tree.dir))) {
    const patchFile = attempts.patchFileOf(turn.number);
    const ended = { ...turn, turn: await lastTurnOf(context, turn), durationMs: null, patchFile };
    found.push(await captureTurn(run2, context, worktree, ended));
    attempts.add(found.at(-1));
  }
  run2.saveCheckpoint({ ...checkpoint, turn: null, unweighed: found[1] && context.redactor.data(found[1]) });
  if (!check2) return { final: true, cancelled: true };
  await worktree.setAside();
  await removeTree(path68.join(context.scratch, "check"));
  rmSync14(path68.join(store.dir, "check.index.lock"), { force: true });
  if (found.some(({ capture }) => capture.patch)) Object.assign(context.env, await runSetupOnce(context, void 0));
  const verifier = await openVerifier(run2, context, checkpoint.confined);
  for (const attempt2 of found) await attempts.verify(attempt2, verifier);
  attempts.keepBest();
  return { final: true };
}
async function recoverRun(listed2, around, check2 = true) {
  const registry2 = new Registry(around.env);
  const claim2 = acquireLock(around.env, `recover ${listed2.id}`);
  if (!claim2) return null;
  const job = new SharedJob();
  try {
    if (!registry2.abandoned().some(({ id }) => id === listed2.id)) return null;
    await Promise.all([stopMarked(markOf(listed2.id), 1e3), stopMarked(listed2.jobMark, 1e3)]);
    const out2 = folderOf(listed2, registry2);
    mkdirSync20(out2, { recursive: true });
    const lock = acquireLock(around.env, folderLockKey(realpathSync9(out2)));
    if (!lock) return null;
    const scratch = registry2.path("trees", listed2.id);
    const checkpoint = await readCheckpoint(scratch);
    const { settings } = resolveSettings(
      [{ "openai-api-key": around.env.OPENAI_API_KEY }, checkpoint?.layer ?? {}],
      "work"
    );
    const { state: _, ...record2 } = listed2;
    const verdict = await readVerdict(out2).catch(() => null);
    if (verdict?.final && verdict.run.id === record2.run.id && !checkpoint?.turn && (!checkpoint || verdict.outcome !== "error")) {
      await removeTree(scratch);
      registry2.write("finished", { ...record2, out: out2, run: verdict.run, outcome: verdict.outcome });
      lock.release();
      return { verdict, out: out2, settings };
    }
    const work3 = await readChecked(path68.join(out2, FILES.work), workSchema).catch(() => null);
    const facts = { ...firstFacts(record2.run, settings, verdict?.worker), ...work3?.run.id === record2.run.id && work3 };
    const run2 = new ActiveRun(
      registry2,
      { ...record2, out: out2, owner: ownIdentity(), jobMark: job.mark },
      settings,
      facts,
      around
    );
    run2.locks.push(lock);
    run2.checkpoint = checkpoint;
    await run2.conduct(
      async () => {
        run2.register();
        return checkpoint ? resume(run2, checkpoint, job, check2) : { final: true };
      },
      { awaitRemoval: true }
    );
    return { verdict: run2.verdict, out: out2, settings };
  } finally {
    await job.close();
    claim2.release();
  }
}
async function recoverFolder(out2, around, check2 = true) {
  const registry2 = new Registry(around.env);
  const folder2 = existsSync26(out2) && realpathSync9(out2);
  const listed2 = registry2.abandoned().find((run2) => folderOf(run2, registry2) === folder2);
  return listed2 ? recoverRun(listed2, around, check2) : null;
}
function salvageRun(out2, env, progress2) {
  return recoverFolder(out2, { env, progress: progress2, signal: new AbortController().signal }, false);
}
var init_recover = __esm({
  "src/run/recover.ts"() {
    "use strict";
    init_setup_once();
    init_resolve();
    init_registry();
    init_lock();
    init_liveness();
    init_process_tree();
    init_remove();
    init_shared_job();
    init_facts();
    init_last_turn();
    init_worktree();
    init_source();
    init_store();
    init_active_run();
    init_attempts();
    init_begin();
    init_capture_turn();
    init_checkpoint();
    init_earlier_run();
    init_first_facts();
    init_open_context();
    init_run_folder();
    init_verify_stage();
  }
});

// src/batch/limits.ts
function accessLimit(verdicts) {
  const refused = verdicts.find(
    ({ worker }) => [worker, ...worker?.history ?? []].some((turn) => turn?.ending === "quota" || turn?.ending === "unauthorized")
  );
  if (!refused?.worker) return null;
  const message = [refused.worker, ...refused.worker.history].some(({ ending }) => ending === "unauthorized") ? `The model refused the sign-in of task ${refused.run.task}. Renew the key or the login, then run the batch again.` : `The model's quota ran out in task ${refused.run.task}. Run the batch again once it is back.`;
  return { code: "quota-exhausted", message };
}
function tokenLimit(limit, verdicts) {
  const usages = distinctRuns(verdicts).map(tokensOf);
  const unknown2 = usages.filter((tokens) => tokens === null).length;
  const dearest = usages.reduce((most, tokens) => Math.max(most, tokens ?? 0), 0);
  const known = sum(usages);
  if (known + unknown2 * dearest < limit && (unknown2 === 0 || dearest > 0)) return null;
  const message = known >= limit ? `The batch has used ${known} tokens, and max-total-tokens is ${limit}.` : `The batch has used ${known} tokens and an unknown number in ${counted(unknown2, "run")}, so max-total-tokens (${limit}) may be reached.`;
  return { code: "budget-exhausted", message: `${message} Raise it to run more.` };
}
function countOpenPrs({ verdicts, openPrs = [] }) {
  return (/* @__PURE__ */ new Set([...openPrs, ...verdicts.flatMap(({ delivery }) => delivery?.pullRequest?.number ?? [])])).size;
}
function reviewLimit(limit, spending) {
  const open = countOpenPrs(spending);
  if (open < limit || spending.mayOpenPr === false) return null;
  const message = `The batch has ${counted(open, "open pull request")}, and max-open-prs is ${limit}. Merge or close one to run more.`;
  return { code: "budget-exhausted", message };
}
function limitReached({ maxTotalTokens, maxOpenPrs }, spending) {
  const { verdicts, earlier = [] } = spending;
  return accessLimit(verdicts) ?? (maxTotalTokens ? tokenLimit(maxTotalTokens, [...earlier, ...verdicts]) : null) ?? (maxOpenPrs ? reviewLimit(maxOpenPrs, spending) : null);
}
var init_limits = __esm({
  "src/batch/limits.ts"() {
    "use strict";
    init_reasons();
    init_usage2();
  }
});

// src/batch/local/limiter.ts
var Limiter;
var init_limiter = __esm({
  "src/batch/local/limiter.ts"() {
    "use strict";
    init_limits();
    Limiter = class {
      constructor(limits, { earlier, openPrs }) {
        this.limits = limits;
        this.earlier = earlier.map((verdict) => ({ ...verdict, delivery: null }));
        this.openPrs = [...openPrs];
      }
      limits;
      ended = /* @__PURE__ */ new Map();
      earlier;
      openPrs;
      holders = /* @__PURE__ */ new Set();
      /** `isEarlier`: the worker ran before this start of the batch. */
      record(verdict, isEarlier = false) {
        if (isEarlier) this.earlier.push(verdict);
        else this.ended.set(verdict.run.id, verdict);
        if (verdict.delivery?.pullRequest) this.openPrs.push(verdict.delivery.pullRequest.number);
      }
      /** `spends` is false for a delivery alone, which only `max-open-prs` stops. */
      async enter({ mayOpenPr, spends }) {
        const places = mayOpenPr && this.limits.maxOpenPrs || Number.POSITIVE_INFINITY;
        for (; ; ) {
          const { earlier, openPrs } = this;
          const spending = {
            verdicts: [],
            openPrs,
            mayOpenPr,
            ...spends && { verdicts: [...this.ended.values()], earlier }
          };
          const stop = limitReached(this.limits, spending);
          if (stop || !mayOpenPr) return { stop, leave: () => {
          } };
          if (countOpenPrs(spending) + this.holders.size < places) return { stop: null, leave: this.hold() };
          await Promise.race(this.holders);
        }
      }
      hold() {
        let release2 = () => {
        };
        const held = new Promise((resolve2) => {
          release2 = resolve2;
        });
        this.holders.add(held);
        return () => {
          this.holders.delete(held);
          release2();
        };
      }
    };
  }
});

// src/batch/local/run-tasks.ts
var TaskRunner;
var init_run_tasks = __esm({
  "src/batch/local/run-tasks.ts"() {
    "use strict";
    init_p_limit();
    init_delivery_settings();
    init_recover();
    init_run2();
    init_resolve();
    init_errors();
    init_shared_job();
    init_limiter();
    TaskRunner = class {
      constructor(context) {
        this.context = context;
        const { plan, ledger, openPulls: openPulls2 } = context;
        this.limiter = new Limiter(plan.limits, {
          earlier: ledger.verdicts,
          openPrs: openPulls2.map(({ number: number3 }) => number3)
        });
        const isAbandoned = (id) => ledger.verdictOf(id)?.final === false;
        this.pending = new Set(
          plan.tasks.filter((task) => !ledger.standing(task) && !isAbandoned(task.id)).map(({ id }) => id)
        );
      }
      context;
      job = new SharedJob();
      limiter;
      pending;
      async run() {
        const { plan, ledger, folder: folder2, signal } = this.context;
        folder2.write(ledger.result(this.pending, false));
        const limit = (0, import_p_limit.default)(plan.limits.maxParallel);
        try {
          await limit.map(plan.tasks, (task) => this.guarded(task, () => this.recover(task)));
          await limit.map(plan.tasks, (task) => this.guarded(task, () => this.settle(task)));
        } finally {
          await this.job.close();
        }
        return ledger.result(this.pending, !signal.aborted);
      }
      /** One task's failure stops no other. */
      async guarded({ id }, step) {
        const { signal, observer } = this.context;
        if (signal.aborted) return;
        try {
          await step();
        } catch (error2) {
          observer.progressOf(id).warn(messageOf(error2));
          observer.ended(id, void 0, false);
        }
      }
      record(id, verdict) {
        const { ledger, folder: folder2, observer } = this.context;
        ledger.record(id, verdict);
        this.pending.delete(id);
        try {
          folder2.write(ledger.result(this.pending, false));
        } catch (error2) {
          observer.warn(`The batch's result could not be brought up to date (${messageOf(error2)}).`);
        }
      }
      async recover(task) {
        const { ledger, folder: folder2, env, signal, observer } = this.context;
        if (ledger.verdictOf(task.id)?.final !== false) return;
        await recoverFolder(folder2.runFolder(task.id), { env, signal, progress: observer.progressOf(task.id) });
        observer.paused(task.id);
        const verdict = await folder2.verdictOf(task.id);
        if (!verdict) return;
        this.limiter.record(verdict, true);
        this.record(task.id, verdict);
        if (!ledger.standing(task)) this.pending.add(task.id);
      }
      async settle(task) {
        const { layers, ledger, observer, openPulls: openPulls2 } = this.context;
        const { settings } = resolveSettings([...layers, task.layer], "work");
        const mayOpenPr = ["auto", "pr"].includes(settings.publish) && !openPulls2.some((pull) => pull.task === task.id);
        const kept = ledger.standing(task);
        if (kept) await this.deliverKept(task, kept, settings, mayOpenPr);
        else await this.work(task, settings, mayOpenPr);
        if (!this.pending.has(task.id)) observer.ended(task.id, ledger.verdictOf(task.id), Boolean(kept));
      }
      async work(task, settings, mayOpenPr) {
        const { plan, layers, repo, env, signal, remote, folder: folder2, ledger, observer, publisher } = this.context;
        const { stop, leave: leave2 } = await this.limiter.enter({ mayOpenPr, spends: true });
        try {
          if (signal.aborted) return;
          const progress2 = observer.progressOf(task.id);
          const earlierPatch = await ledger.makeWay(task);
          if (earlierPatch) observer.info(`The earlier patch of ${task.id} is kept in ${earlierPatch}`);
          const { verdict } = await runTask({
            stage: "all",
            layers: [...layers, task.layer],
            out: folder2.runFolder(task.id),
            baseRef: plan.base.ref ?? void 0,
            job: this.job,
            repo,
            env,
            signal,
            remote,
            progress: progress2,
            admit: async (merged, run2) => {
              rememberDelivery(env, run2, [...layers, task.layer]);
              const reason = await publisher?.priorWork(merged, run2) ?? stop;
              const provisional = reason ? null : await folder2.verdictOf(task.id);
              if (provisional) this.record(task.id, provisional);
              return reason;
            }
          });
          this.limiter.record(verdict);
          this.record(task.id, verdict);
          if (verdict.outcome !== "skipped") await this.deliver(task, settings);
        } finally {
          leave2();
        }
      }
      /** Finished work whose delivery failed, was cut off, or was not asked for at the time. */
      async deliverKept(task, { delivery, patch, outcome }, settings, mayOpenPr) {
        if (settings.publish === "none" || delivery?.problems.length === 0) return;
        const opensPr = mayOpenPr && patch !== null && settings.publishOn.includes(outcome);
        const { stop, leave: leave2 } = await this.limiter.enter({ mayOpenPr: opensPr, spends: false });
        try {
          if (stop) this.context.observer.progressOf(task.id).warn(`Not delivered yet. ${stop.message}`);
          else await this.deliver(task, settings);
        } finally {
          leave2();
        }
      }
      async deliver({ id }, settings) {
        const { publisher, folder: folder2, repo, env, signal, observer } = this.context;
        if (!publisher || settings.publish === "none" || signal.aborted) return;
        const progress2 = observer.progressOf(id);
        const verdict = await publisher.deliver({ out: folder2.runFolder(id), settings, repo, env, signal, progress: progress2 });
        this.limiter.record(verdict, true);
        this.record(id, verdict);
      }
    };
  }
});

// src/batch/tracking-issue.ts
var tracking_issue_exports = {};
__export(tracking_issue_exports, {
  commentOnBatch: () => commentOnBatch
});
async function commentOnBatch(access, settings, { batch, issue: issue2, startedAt }) {
  const body = renderBatch(batch, { runUrl: access.runUrl });
  const page = { number: issue2, key: `batch:${batch.file}`, order: startedAt, body };
  try {
    return { url: (await asApp(access, settings, (writer) => upsertSticky(writer, page))).url };
  } catch (error2) {
    return { problem: explainFailure(`put the batch's page on issue ${issue2}`, error2).message };
  }
}
var init_tracking_issue = __esm({
  "src/batch/tracking-issue.ts"() {
    "use strict";
    init_app_token();
    init_failures2();
    init_sticky();
    init_batch2();
  }
});

// src/batch/local/publisher.ts
var publisher_exports = {};
__export(publisher_exports, {
  Publisher: () => Publisher
});
var Publisher;
var init_publisher = __esm({
  "src/batch/local/publisher.ts"() {
    "use strict";
    init_app_token();
    init_failures2();
    init_memory();
    init_deliver();
    init_reasons();
    init_tracking_issue();
    Publisher = class {
      constructor(access, settings) {
        this.access = access;
        this.settings = settings;
      }
      access;
      settings;
      deliver = deliverRun;
      /** Also shows, before anything is spent, that the token opens the repository. */
      async openPulls(ids) {
        try {
          return (await asApp(this.access, this.settings, openTaskPulls)).filter(({ task }) => ids.includes(task));
        } catch (error2) {
          throw new Refusal("launch-failed", explainFailure("list the open pull requests", error2).message);
        }
      }
      priorWork(settings, run2) {
        return priorWork(this.access, settings, run2);
      }
      comment(batch, issue2, startedAt) {
        return commentOnBatch(this.access, this.settings, { batch, issue: issue2, startedAt });
      }
    };
  }
});

// src/batch/local/run-batch.ts
import { mkdir as mkdir8 } from "node:fs/promises";
async function planAndRun(request, folder2) {
  const { layers, repo, env, observer, signal } = request;
  const startedAt = Date.now();
  const { settings } = resolveSettings(layers, "deliver");
  const access = forgeAccess(env, settings);
  const remote = access?.token ? remoteOf(access) : void 0;
  const state = await folder2.readState();
  const { plan, leftOut, file, ...found } = await loadPlan({
    file: request.file,
    layers,
    repo,
    remote,
    keptBase: state?.base
  });
  const describe3 = (findings) => findings.map((finding) => describeFinding(file, finding));
  const taskPublishes = ({ layer }) => resolveSettings([...layers, layer], "deliver").settings.publish !== "none";
  const publishes = Boolean(plan?.commentOn || plan?.tasks.some(taskPublishes));
  const problems = [...describe3(found.problems), ...publishes && !access ? [NO_FORGE] : []];
  if (!plan || problems.length) return refusedBatch(file, problems, describe3(found.warnings));
  const publisher = publishes && access ? new (await Promise.resolve().then(() => (init_publisher(), publisher_exports))).Publisher({ ...access, signal }, settings) : null;
  const openPulls2 = await publisher?.openPulls(plan.ids) ?? [];
  observer.planned(plan);
  const ledger = await Ledger.open(folder2, plan, leftOut, state);
  const batch = await new TaskRunner({ ...request, plan, remote, folder: folder2, ledger, publisher, openPulls: openPulls2 }).run();
  if (!plan.commentOn || !publisher || signal.aborted) return batch;
  const comment = await publisher.comment(batch, plan.commentOn, startedAt);
  if ("problem" in comment) return { ...batch, mustAct: true, problems: [comment.problem] };
  observer.info(`Comment: ${comment.url}`);
  return batch;
}
async function runBatch(request) {
  const { file, out: out2, env } = request;
  const refused = (error2) => refusedBatch(file, [messageOf(error2)]);
  try {
    await mkdir8(out2, { recursive: true }).catch((error2) => {
      throw new Refusal("invalid-settings", `${out2} cannot be made (${messageOf(error2)}). Give another --out.`);
    });
    const lock = lockBatch(env, out2);
    if (!lock) return refused(`Another batch is running in ${out2}. Wait for it, or give another --out.`);
    try {
      const folder2 = new BatchFolder(out2, env);
      folder2.write({ ...refusedBatch(file, []), final: false });
      const batch = await planAndRun(request, folder2).catch(refused);
      folder2.write(batch);
      return batch;
    } finally {
      lock.release();
    }
  } catch (error2) {
    return refused(error2);
  }
}
var init_run_batch = __esm({
  "src/batch/local/run-batch.ts"() {
    "use strict";
    init_forge();
    init_resolve();
    init_batch_lock();
    init_errors();
    init_reasons();
    init_finding();
    init_plan();
    init_report2();
    init_folder();
    init_ledger();
    init_run_tasks();
  }
});

// src/render/batch-terminal.ts
function renderActivity(running, { total, ended, idWidth }, { columns, rows }) {
  const lines3 = running.slice(0, Math.max(rows - 3, 1)).map(({ id, step, detail, elapsedMs }) => {
    const time2 = formatDuration(Math.floor(elapsedMs / 1e3) * 1e3).replace(".0", "");
    return `${id.padEnd(idWidth)}  ${oneLine(step).padEnd(16)}  ${time2.padStart(7)}  ${oneLine(detail)}`;
  });
  const tally2 = `${ended} of ${total} done, ${running.length} running, ${total - ended - running.length} waiting`;
  return ["", ...lines3, tally2].map((line) => line.slice(0, columns - 1).trimEnd()).join("\n");
}
function rowLine(row, idWidth, paint2) {
  const tokens = row.tokens === null ? "?" : formatCount(row.tokens);
  const time2 = row.durationMs === null ? "" : formatDuration(row.durationMs);
  const note = row.deliveryProblems.length ? "not delivered" : row.pullRequest?.url ?? row.reasons.map(({ code: code2 }) => code2).join(", ");
  const outcome = paint2(COLOURS[row.next], labelOf(row).padEnd(16));
  return `${row.id.padEnd(idWidth)}  ${outcome}  ${tokens.padStart(10)}  ${time2.padStart(7)}  ${oneLine(note)}`.trimEnd();
}
function renderBatchResult(batch, paint2) {
  const { tasks, problems } = batch;
  const idWidth = idWidthOf(["task", ...tasks.map(({ id }) => id)]);
  const rows = Object.keys(COLOURS).toReversed().flatMap((next) => tasks.filter((row) => row.next === next));
  const head = `${"task".padEnd(idWidth)}  ${"outcome".padEnd(16)}  ${"tokens".padStart(10)}  ${"time".padStart(7)}`;
  return [
    ...tasks.length ? ["", paint2("dim", head), ...rows.map((row) => rowLine(row, idWidth, paint2)), ""] : [],
    ...problems.map(inert),
    paint2("bold", batchHeadline(batch)) + (tasks.length ? ` ${batchCost(batch)}` : "")
  ].join("\n");
}
var COLOURS, WIDEST_ID, idWidthOf;
var init_batch_terminal = __esm({
  "src/render/batch-terminal.ts"() {
    "use strict";
    init_batch2();
    init_figures();
    init_terminal();
    COLOURS = { act: "red", review: "yellow", merge: "green", nothing: "dim" };
    WIDEST_ID = 32;
    idWidthOf = (ids) => Math.min(WIDEST_ID, Math.max(0, ...ids.map((id) => id.length)));
  }
});

// require:log-update
var require_log_update = __commonJS({
  "require:log-update"(exports, module) {
    module.exports = __require("./vendor/log-update.cjs");
  }
});

// library:log-update
var log_update_exports = {};
__export(log_update_exports, {
  default: () => import_log_update.default
});
var import_log_update;
var init_log_update = __esm({
  "library:log-update"() {
    __reExport(log_update_exports, __toESM(require_log_update()));
    import_log_update = __toESM(require_log_update());
  }
});

// src/cli/batch-display.ts
var REDRAW_MS, LONGEST_LINE3, BatchDisplay;
var init_batch_display = __esm({
  "src/cli/batch-display.ts"() {
    "use strict";
    init_log_update();
    init_batch_terminal();
    init_terminal();
    init_reasons();
    REDRAW_MS = 250;
    LONGEST_LINE3 = 1e3;
    BatchDisplay = class {
      constructor(stream, env, paint2) {
        this.stream = stream;
        this.paint = paint2;
        this.live = stream.isTTY && env.TERM !== "dumb" && !env.CI ? (0, log_update_exports.createLogUpdate)(stream, { showCursor: true }) : null;
      }
      stream;
      paint;
      running = /* @__PURE__ */ new Map();
      live;
      counts = { total: 0, ended: 0, idWidth: 0 };
      timer;
      print(line) {
        this.live?.clear();
        this.stream.write(`${line}
`);
        if (this.timer) this.redraw();
      }
      redraw() {
        const now = Date.now();
        const running = [...this.running].map(([id, { since, ...rest }]) => ({ id, ...rest, elapsedMs: now - since }));
        this.live?.(
          renderActivity(running, this.counts, { columns: this.stream.columns || 80, rows: this.stream.rows || 24 })
        );
      }
      about(id, text5) {
        this.print(`${id.padEnd(this.counts.idWidth)}  ${text5}`);
      }
      info(text5) {
        this.print(oneLine(text5, LONGEST_LINE3));
      }
      warn(text5) {
        this.print(`${this.paint("yellow", "warning:")} ${oneLine(text5, LONGEST_LINE3)}`);
      }
      planned({ tasks, base, limits, warnings }) {
        for (const warning4 of warnings) this.warn(warning4);
        Object.assign(this.counts, { total: tasks.length, idWidth: idWidthOf(tasks.map(({ id }) => id)) });
        const start = `${base.sha.slice(0, 7)}${base.ref ? ` (${base.ref})` : ""}`;
        this.info(`${counted(tasks.length, "task")} from ${start}, ${limits.maxParallel} at a time`);
        if (this.live) this.timer = setInterval(() => this.redraw(), REDRAW_MS).unref();
      }
      progressOf(id) {
        const show2 = (detail, step = this.running.get(id)?.step ?? "start") => this.running.set(id, { step, detail, since: this.running.get(id)?.since ?? Date.now() });
        return {
          step: (name, detail = "") => this.live ? show2(detail, name) : this.about(id, oneLine(`${name} ${detail}`)),
          info: (text5) => this.live ? show2(text5) : this.about(id, oneLine(text5, LONGEST_LINE3)),
          warn: (text5) => this.about(id, `${this.paint("yellow", "warning:")} ${oneLine(text5, LONGEST_LINE3)}`)
        };
      }
      paused(id) {
        this.running.delete(id);
      }
      ended(id, verdict, kept) {
        this.running.delete(id);
        this.counts.ended++;
        const summary2 = oneLine(verdict?.summary ?? "It has no verdict.", LONGEST_LINE3);
        this.about(id, kept ? this.paint("dim", `(kept) ${summary2}`) : summary2);
      }
      /** Removes the table. Whatever follows is printed as plain lines. */
      close() {
        clearInterval(this.timer);
        this.live?.clear();
        this.live = null;
      }
    };
  }
});

// src/cli/batch.ts
var batch_exports = {};
__export(batch_exports, {
  batchCommand: () => batchCommand
});
import path69 from "node:path";
async function batchCommand(argument, options) {
  const { env } = process;
  const file = argument ?? options.tasksFile;
  if (!file) throw new Error("Name the task file: codex-verdict batch tasks.yml");
  const out2 = path69.resolve(options.out ?? new Registry(env).path("batches", newRunId()));
  const observer = new BatchDisplay(process.stderr, env, paint);
  for (const name of ["SIGINT", "SIGTERM"]) process.once(name, () => observer.close());
  const signal = cancelSignal();
  const layers = layersOf(options, env);
  const batch = await runBatch({
    file: path69.resolve(file),
    repo: options.repo ?? ".",
    layers,
    out: out2,
    env,
    signal,
    observer
  });
  observer.close();
  if (batch.tasks.length === 0 && batch.problems.length > 0)
    for (const warning4 of batch.warnings) observer.warn(warning4);
  say(renderBatchResult(batch, paint));
  if (batch.tasks.length > 0) say(`The page is ${path69.join(out2, BATCH_FILES.summary)}`);
  if (!batch.final) say(`To finish the batch, run it again with --out ${out2}`);
  if (options.json) printJson(batch);
  if (batch.problems.length > 0) return EXIT_CODES.error;
  return batch.mustAct ? EXIT_CODES.failed : 0;
}
var init_batch3 = __esm({
  "src/cli/batch.ts"() {
    "use strict";
    init_run_batch();
    init_batch_terminal();
    init_first_facts();
    init_registry();
    init_batch();
    init_outcomes();
    init_batch_display();
    init_console();
    init_flags();
  }
});

// src/cli/publish.ts
var publish_exports = {};
__export(publish_exports, {
  publishCommand: () => publishCommand
});
import { existsSync as existsSync27, realpathSync as realpathSync10 } from "node:fs";
import path70 from "node:path";
async function publishCommand(dir, options) {
  const { env } = process;
  if (!existsSync27(path70.join(dir, FILES.verdict))) {
    throw new Refusal(
      "invalid-settings",
      `${dir} holds no ${FILES.verdict}. "codex-verdict list" shows each run's folder.`
    );
  }
  const out2 = realpathSync10(dir);
  const stored = await readVerdict(out2);
  const [defaults = {}, flags = {}] = layersOf(options, env);
  const own3 = await recallDelivery(env, stored.run);
  const { settings, problems } = resolveSettings([defaults, { publish: "auto" }, own3, flags], "deliver");
  if (problems.length > 0) throw new Refusal("invalid-settings", ...problems);
  const lock = acquireLock(env, folderLockKey(out2));
  if (!lock) throw new Refusal("already-running", `A live run is writing to ${dir}. Wait for it.`);
  try {
    if (!stored.final)
      throw new Refusal("interrupted", 'That run has no final verdict. Run "codex-verdict recover" first.');
    const verdict = await deliverRun({
      out: out2,
      settings,
      repo: options.repo ?? ".",
      env,
      progress: consoleProgress,
      signal: cancelSignal()
    });
    return showResult(verdict, out2, options.json);
  } finally {
    lock.release();
  }
}
var init_publish2 = __esm({
  "src/cli/publish.ts"() {
    "use strict";
    init_begin();
    init_deliver();
    init_delivery_settings();
    init_run_folder();
    init_resolve();
    init_lock();
    init_reasons();
    init_console();
    init_flags();
    init_result();
  }
});

// src/state/clean.ts
import { existsSync as existsSync28, lstatSync as lstatSync10, readdirSync as readdirSync8, realpathSync as realpathSync11, rmSync as rmSync15 } from "node:fs";
import path71 from "node:path";
function sizeOf2(file) {
  try {
    const stats = lstatSync10(file);
    const inside = stats.isDirectory() ? readdirSync8(file).map((name) => sizeOf2(path71.join(file, name))) : [];
    return inside.reduce((total, size) => total + size, stats.blocks * 512);
  } catch {
    return 0;
  }
}
async function ownerless(env) {
  const registry2 = new Registry(env);
  const trees = registry2.names("trees");
  const held = heldIds(registry2);
  const unheld = trees.filter((id) => !held.has(id)).map((id) => registry2.path("trees", id));
  return [...unheld, ...await leftOverTempFolders(env)];
}
async function clean(env, retentionMs, dryRun) {
  const registry2 = new Registry(env);
  const folders = registry2.names("runs");
  const held = heldIds(registry2);
  const unfinished = registry2.unfinished();
  const inUse = new Set(unfinished.flatMap(({ out: out2, run: run2 }) => [path71.basename(out2), run2.id]));
  const isOld = (file) => existsSync28(file) && Date.now() - lstatSync10(file).mtimeMs >= retentionMs;
  const unfinishedIn = (dir) => registry2.unfinished().some(({ out: out2 }) => isInside(realpathSync11(dir), out2));
  const batches = registry2.names("batches").flatMap((name) => {
    const dir = registry2.path("batches", name);
    const lock = isOld(dir) && lockBatch(env, dir);
    return lock ? [{ dir, lock }] : [];
  });
  const removed = [
    ...batches.map(({ dir }) => dir).filter((dir) => !unfinishedIn(dir)),
    ...await ownerless(env),
    ...folders.filter((id) => !held.has(id) && !inUse.has(id)).map((id) => registry2.path("runs", id)).filter(isOld)
  ];
  const freedBytes = removed.reduce((total, folder2) => total + sizeOf2(folder2), 0);
  if (!dryRun) {
    for (const folder2 of removed) await removeTree(folder2);
    const records = registry2.finished().map(({ id }) => registry2.recordFile("finished", id));
    const deliveries = registry2.names("deliveries").filter((name) => !held.has(path71.basename(name, ".json")));
    const notes = [...records, ...deliveries.map((name) => registry2.path("deliveries", name))];
    for (const file of notes.filter(isOld)) rmSync15(file, { force: true });
  }
  for (const { lock } of batches) lock.release();
  const running = unfinished.filter(({ state }) => state === "running").length;
  return { removed, freedBytes, running, abandoned: unfinished.length - running };
}
var heldIds;
var init_clean = __esm({
  "src/state/clean.ts"() {
    "use strict";
    init_files();
    init_remove();
    init_temp_folder();
    init_batch_lock();
    init_registry();
    heldIds = (registry2) => new Set(registry2.names("active").map((name) => name.replace(/\.json.*/, "")));
  }
});

// src/cli/runs.ts
var runs_exports = {};
__export(runs_exports, {
  cleanCommand: () => cleanCommand,
  listCommand: () => listCommand,
  recoverCommand: () => recoverCommand
});
function listCommand(options) {
  const registry2 = new Registry(process.env);
  const runs2 = [...registry2.unfinished(), ...registry2.finished()].sort((a, b) => b.run.startedAt.localeCompare(a.run.startedAt)).map((listed2) => {
    const { id, state, outcome, repo, run: run2 } = listed2;
    return { id, state, outcome, task: run2.task, startedAt: run2.startedAt, repo, out: folderOf(listed2, registry2) };
  });
  if (options.json) printJson(runs2);
  else if (runs2.length === 0) say("No runs are registered on this machine.");
  else {
    const rows = [
      ["RUN", "STATE", "OUTCOME", "TASK", "FOLDER"],
      ...runs2.map(
        ({ id, state, outcome, task, out: out2 }) => [id, state, outcome ?? "-", task, out2].map((cell) => oneLine(cell, 500))
      )
    ];
    const widths = [0, 1, 2, 3].map(
      (column) => rows.reduce((most, row) => Math.max(most, row[column]?.length ?? 0), 0)
    );
    for (const row of rows) console.log(row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join("  "));
  }
  return 0;
}
async function recoverCommand(wanted, options) {
  const { env } = process;
  const registry2 = new Registry(env);
  const abandoned = registry2.abandoned();
  const unknown2 = wanted.filter((name) => !abandoned.some(({ id }) => id === name));
  if (unknown2.length > 0) {
    throw new Refusal(
      "invalid-settings",
      `No abandoned run is named ${unknown2.join(", ")}. "codex-verdict list" shows the runs.`
    );
  }
  const signal = cancelSignal();
  const results = [];
  for (const listed2 of abandoned.filter(({ id }) => wanted.length === 0 || wanted.includes(id))) {
    if (signal.aborted) break;
    consoleProgress.step("recover", `${listed2.run.task} (${listed2.id})`);
    const result = await recoverRun(listed2, { env, signal, progress: consoleProgress });
    say(result ? describeResult(result.verdict, result.out) : "Another process has taken it.");
    if (!result) continue;
    results.push({ out: result.out, verdict: result.verdict });
    if ((await recallDelivery(env, result.verdict.run)).publish)
      say(`To deliver it: codex-verdict publish ${result.out}`);
  }
  for (const folder2 of await ownerless(env)) await removeTree(folder2);
  if (abandoned.length === 0) say("No run is abandoned.");
  if (options.json) printJson(results);
  const stuck = new Set(registry2.names("active"));
  return results.some(({ verdict }) => stuck.has(`${verdict.run.id}.json`)) ? EXIT_CODES.error : 0;
}
async function cleanCommand(options) {
  let retentionMs;
  try {
    retentionMs = /^0[a-z]*$/.test(options.olderThan) ? 0 : anyDuration.read(options.olderThan);
  } catch (error2) {
    throw new Refusal("invalid-settings", `--older-than: ${error2.message}.`);
  }
  const cleaning = await clean(process.env, retentionMs, Boolean(options.dryRun));
  const { removed, freedBytes, running, abandoned } = cleaning;
  const [verb, size] = [options.dryRun ? "Would free" : "Freed", `${(freedBytes / 2 ** 20).toFixed(1)} MiB`];
  say(`${verb} ${size} in ${counted(removed.length, "folder")}.`);
  if (running > 0) say(`Left ${counted(running, "live run")} alone.`);
  if (abandoned > 0) say(`Left ${counted(abandoned, "abandoned run")} alone; "codex-verdict recover" saves the work.`);
  if (options.json) printJson(cleaning);
  return 0;
}
var init_runs2 = __esm({
  "src/cli/runs.ts"() {
    "use strict";
    init_terminal();
    init_delivery_settings();
    init_earlier_run();
    init_recover();
    init_kinds();
    init_clean();
    init_registry();
    init_remove();
    init_outcomes();
    init_reasons();
    init_console();
    init_result();
  }
});

// src/cli/init/project.ts
import { existsSync as existsSync29 } from "node:fs";
import path72 from "node:path";
var Project;
var init_project = __esm({
  "src/cli/init/project.ts"() {
    "use strict";
    init_errors();
    init_files();
    Project = class {
      constructor(dir) {
        this.dir = dir;
      }
      dir;
      has(...names2) {
        return names2.some((name) => existsSync29(path72.join(this.dir, name)));
      }
      /** Empty for a file that is not there. */
      async text(name) {
        return await readText(path72.join(this.dir, name)).catch(nullIfMissing) ?? "";
      }
      /** Null for a file that is missing or empty. */
      async parsed(name, parse8) {
        try {
          const text5 = await this.text(name);
          return text5.trim() ? parse8(text5) : null;
        } catch (error2) {
          throw new Error(`${name} cannot be read (${messageOf(error2).split("\n")[0]}). Mend it, then run init again.`);
        }
      }
    };
  }
});

// src/cli/init/javascript.ts
async function installOf(project, manager, version3) {
  if (manager === "pnpm") {
    const lockfile = /^lockfileVersion: '?(\d+)/m.exec(await project.text("pnpm-lock.yaml"))?.[1];
    return {
      setupOnce: [`npm install --global pnpm@${version3 ?? PNPM_FOR_LOCKFILE[lockfile ?? ""] ?? "10"}`],
      setup: [`pnpm install ${project.has("pnpm-lock.yaml") ? "--frozen-lockfile" : "--no-lockfile"}`]
    };
  }
  if (manager === "yarn") {
    const isModern = version3 ? !version3.startsWith("1.") : project.has(".yarnrc.yml");
    return isModern ? { setupOnce: ["corepack enable"], setup: ["yarn install --immutable"] } : { setup: ["yarn install --frozen-lockfile"] };
  }
  return {
    setup: [project.has("package-lock.json", "npm-shrinkwrap.json") ? "npm ci" : "npm install --no-package-lock"]
  };
}
function testCommands(manager, script, isWorkspace) {
  const acrossWorkspaces = {
    npm: ["npm test --workspaces --if-present"],
    pnpm: ["pnpm --recursive --no-bail test"],
    yarn: []
  }[manager];
  if (!script) return isWorkspace ? acrossWorkspaces : [];
  if (manager === "pnpm" && /^pnpm (run )?(-r|--recursive) (run )?test$/.test(script)) return acrossWorkspaces;
  const parts = script.split("&&").map((part) => part.trim());
  if (parts.length > 1 && parts.every((part) => /^(npm run|pnpm( run)?|yarn( run)?) [\w:-]+$/.test(part))) return parts;
  const goOn = /^turbo [^&|;]*$/.test(script) && !script.includes("--continue");
  return [`${manager} test${goOn ? `${manager === "npm" ? " --" : ""} --continue` : ""}`];
}
async function suggestJavaScript(project) {
  const manifest = await project.parsed("package.json", JSON.parse);
  if (!manifest) return null;
  const [, declared, version3] = /^(npm|pnpm|yarn)@(\d+\.\d+\.\d+)/.exec(String(manifest.packageManager)) ?? [];
  const byFile = project.has("pnpm-lock.yaml", "pnpm-workspace.yaml") ? "pnpm" : project.has("yarn.lock") ? "yarn" : "npm";
  const manager = declared ?? byFile;
  const scriptOf = (name) => {
    const script = manifest.scripts?.[name];
    return typeof script === "string" && !NOT_A_CHECK.test(script) ? script.trim() : void 0;
  };
  const isWorkspace = Boolean(manifest.workspaces) || /^packages:/m.test(await project.text("pnpm-workspace.yaml"));
  const tests = testCommands(manager, scriptOf("test"), isWorkspace);
  const statics = STATIC_CHECKS.filter(
    (name) => scriptOf(name) && !tests.some((command) => command.endsWith(` ${name}`))
  ).map((name) => `${manager} run ${name}`);
  return { tool: manager, ...await installOf(project, manager, version3), verify: [...statics, ...tests] };
}
var PNPM_FOR_LOCKFILE, STATIC_CHECKS, NOT_A_CHECK;
var init_javascript = __esm({
  "src/cli/init/javascript.ts"() {
    "use strict";
    PNPM_FOR_LOCKFILE = { 5: "7", 6: "8", 9: "10" };
    STATIC_CHECKS = ["typecheck", "type-check", "check-types", "lint"];
    NOT_A_CHECK = /no test specified|--(fix|write|watch(All)?)(\s|$)/;
  }
});

// src/cli/init/python.ts
function pipInstall(project, manifest) {
  const extra = testGroupIn(manifest?.project?.["optional-dependencies"]);
  const group = testGroupIn(manifest?.["dependency-groups"]);
  const isPackage = manifest?.project || manifest?.["build-system"] || project.has("setup.py");
  const targets = [
    ...REQUIREMENTS.filter((file) => project.has(file)).map((file) => `-r ${file}`),
    ...isPackage ? [extra ? `-e '.[${extra}]'` : "-e ."] : [],
    ...group ? [`--group ${group}`] : []
  ];
  const upgrade = group ? [".venv/bin/pip install --upgrade pip"] : [];
  return ["python3 -m venv .venv", ...upgrade, [".venv/bin/pip install", ...targets, "pytest"].join(" ")];
}
function installOf2(project, manifest) {
  if (project.has("uv.lock")) {
    const extra = testGroupIn(manifest?.project?.["optional-dependencies"]);
    const group = testGroupIn(manifest?.["dependency-groups"]);
    const options = `${extra ? ` --extra ${extra}` : ""}${group ? ` --group ${group}` : ""}`;
    return { setupOnce: ["pipx install uv"], setup: [`uv sync --locked${options}`] };
  }
  if (project.has("poetry.lock")) {
    return { setupOnce: ["pipx install poetry"], setup: ["POETRY_VIRTUALENVS_IN_PROJECT=true poetry install"] };
  }
  return { setup: pipInstall(project, manifest) };
}
async function suggestPython(project) {
  if (!project.has("pyproject.toml", "setup.py", "pytest.ini", "conftest.py", ...REQUIREMENTS)) return null;
  const install2 = installOf2(project, await project.parsed("pyproject.toml", smol_toml_exports.parse));
  const configs = await Promise.all(PYTEST_CONFIGS.map((name) => project.text(name)));
  const goOn = configs.some((config3) => STOPS_EARLY.test(config3)) ? " --maxfail=0" : "";
  return {
    tool: "pytest",
    ...install2,
    setup: [...install2.setup, 'echo "$PWD/.venv/bin" >> "$GITHUB_PATH"'],
    verify: [`python -m pytest -rA --continue-on-collection-errors${goOn}`],
    excludePaths: ["**/.venv/", "**/__pycache__/", "**/*.egg-info/"]
  };
}
var PYTEST_CONFIGS, REQUIREMENTS, STOPS_EARLY, testGroupIn;
var init_python = __esm({
  "src/cli/init/python.ts"() {
    "use strict";
    init_smol_toml();
    PYTEST_CONFIGS = ["pyproject.toml", "pytest.ini", "setup.cfg", "tox.ini"];
    REQUIREMENTS = ["", "-dev", "_dev", "-test", "/dev", "/test"].map((suffix) => `requirements${suffix}.txt`);
    STOPS_EARLY = /^addopts\s*=\s*(\[[^\]]*|.*(\n[ \t]+.*)*)[\s"'=](-[qv]*x[qv]*|--exitfirst|--maxfail)\b/m;
    testGroupIn = (groups = {}) => ["test", "tests", "testing", "dev"].find((name) => name in groups);
  }
});

// src/cli/init/suggest.ts
function suggestGo(project) {
  if (!project.has("go.mod")) return null;
  return { tool: "go", setup: ["go mod download"], verify: ["go vet ./...", "go test -v -count=1 ./..."] };
}
function suggestRust(project) {
  if (!project.has("Cargo.toml")) return null;
  return {
    tool: "cargo",
    setup: [project.has("Cargo.lock") ? "cargo fetch --locked" : "cargo fetch"],
    verify: ["cargo test --workspace --no-fail-fast"]
  };
}
async function suggest(project) {
  const found = [
    await suggestJavaScript(project),
    await suggestPython(project),
    suggestGo(project),
    suggestRust(project)
  ];
  return found.filter((suggestion2) => suggestion2 !== null);
}
var init_suggest = __esm({
  "src/cli/init/suggest.ts"() {
    "use strict";
    init_javascript();
    init_python();
  }
});

// src/cli/init/workflow.ts
function inputsOf(suggestions, workingDirectory) {
  const lines3 = (key) => suggestions.flatMap((suggestion2) => suggestion2[key]?.map((line) => `${line}
`) ?? []).join("") || void 0;
  const inputs = {
    prompt: expression("inputs.prompt"),
    "working-directory": workingDirectory === "." ? void 0 : workingDirectory,
    "setup-once": lines3("setupOnce"),
    setup: lines3("setup"),
    verify: lines3("verify"),
    "exclude-paths": lines3("excludePaths")
  };
  const reminder = inputs.verify ? "" : "# Without checks every result is unverified. Add one a line:\n# verify: make test\n";
  return `${(0, yaml_exports.stringify)(inputs, { lineWidth: 0 })}${reminder}`.replace(/^(?=.)/gm, "      ");
}
function callerWorkflow({ repository, ref, workingDirectory }, suggestions) {
  return `name: Codex task

on:
  workflow_dispatch:
    inputs:
      prompt:
        description: What should be done?
        required: true

permissions: {}

jobs:
  task:
    uses: ${repository}/.github/workflows/task.yml@${ref}
    permissions:
      contents: write
      pull-requests: write
    with:
${inputsOf(suggestions, workingDirectory)}    secrets:
      openai-api-key: ${expression("secrets.OPENAI_API_KEY")}
`;
}
var expression;
var init_workflow = __esm({
  "src/cli/init/workflow.ts"() {
    "use strict";
    init_yaml();
    expression = (text5) => `\${{ ${text5} }}`;
  }
});

// src/cli/init/write.ts
import { existsSync as existsSync30 } from "node:fs";
import { mkdir as mkdir9 } from "node:fs/promises";
import path73 from "node:path";
function sourceOf(from) {
  const [, owner, name = "codex-verdict", ref = "v1"] = /^([\w-]+)(?:\/([\w.-]+))?(?:@(\w[\w./-]*))?$/.exec(from) ?? [];
  if (!owner) throw new Error(`--from "${from}" must be OWNER, OWNER/REPOSITORY or OWNER/REPOSITORY@REF.`);
  return { repository: `${owner}/${name}`, ref };
}
async function initWorkflow(options) {
  const source = sourceOf(options.from ?? PLACEHOLDER2);
  const workingDirectory = folder.read(options.workingDirectory ?? ".");
  const { root } = await openSource(options.repo ?? ".");
  const [dir, file] = [path73.join(root, workingDirectory), path73.join(root, WORKFLOW_FILE)];
  if (!existsSync30(dir)) throw new Error(`${dir} does not exist. --working-directory starts at the repository's root.`);
  const suggestions = await suggest(new Project(dir));
  const workflow = callerWorkflow({ ...source, workingDirectory }, suggestions);
  if (options.print) return { workflow, advice: [] };
  if (existsSync30(file) && !options.force) {
    throw new Error(`${WORKFLOW_FILE} exists. Use --force to replace it, or --print to see the new one.`);
  }
  await mkdir9(path73.dirname(file), { recursive: true });
  writeAtomically(file, workflow);
  const hasChecks = suggestions.some(({ verify: verify2 }) => verify2.length);
  const steps = [
    options.from ? "" : `Replace OWNER with the account that hosts codex-verdict, or run init again with --from and --force.`,
    hasChecks ? "Check that setup and verify are what your CI runs." : "Fill in verify: no checks were found.",
    "Add the repository secret OPENAI_API_KEY.",
    "Under Settings > Actions > General, allow GitHub Actions to create pull requests.",
    'Commit the file to the default branch, then run "Codex task" from the Actions tab.'
  ].filter(Boolean);
  const tools = suggestions.length ? ` for ${suggestions.map(({ tool }) => tool).join(", ")}` : "";
  return {
    workflow,
    advice: [`Wrote ${WORKFLOW_FILE}${tools}. Next:`, ...steps.map((step, n) => `  ${n + 1}. ${step}`)]
  };
}
var WORKFLOW_FILE, PLACEHOLDER2;
var init_write = __esm({
  "src/cli/init/write.ts"() {
    "use strict";
    init_kinds();
    init_files();
    init_source();
    init_project();
    init_suggest();
    init_workflow();
    WORKFLOW_FILE = ".github/workflows/codex-task.yml";
    PLACEHOLDER2 = "OWNER/codex-verdict";
  }
});

// src/cli/init.ts
var init_exports = {};
__export(init_exports, {
  initCommand: () => initCommand
});
async function initCommand(options) {
  const { workflow, advice } = await initWorkflow(options);
  if (options.print) process.stdout.write(workflow);
  for (const line of advice) say(line);
  return 0;
}
var init_init = __esm({
  "src/cli/init.ts"() {
    "use strict";
    init_console();
    init_write();
  }
});

// src/cli/doctor.ts
var doctor_exports = {};
__export(doctor_exports, {
  doctorCommand: () => doctorCommand
});
import { mkdir as mkdir10, mkdtemp as mkdtemp2 } from "node:fs/promises";
import path74 from "node:path";
async function check(name, find) {
  const results = await find().catch((error2) => failed(messageOf(error2)));
  return [results].flat().map((result) => ({ name, ...result }));
}
async function checkGit(repo, { base = "HEAD" }) {
  const source = await openSource(repo);
  const version3 = await gitText(["--version"], { cwd: source.root });
  const commit = await findCommit(source, base);
  if (commit) return ok(`${version3}; ${base} is ${commit.sha.slice(0, 12)}`);
  const remedy = base === "HEAD" ? "Commit something first." : "Check its spelling, or fetch it first.";
  return failed(`${base} names no commit in ${source.root}. ${remedy}`);
}
async function checkSettings(layers, repo) {
  const given2 = mergeLayers(layers);
  const stack = given2.prompt || given2["prompt-file"] ? layers : [...layers, { prompt: "Any task." }];
  const { settings, problems } = resolveSettings(stack, "work");
  const root = (await openSource(repo).catch(() => null))?.root ?? repo;
  await nameTask(settings, root).catch((error2) => problems.push(messageOf(error2)));
  if (problems.length > 0) return problems.map(failed);
  if (settings.verify.length || settings.expectFiles.length) return [ok("They can work together.")];
  return [
    warning("With neither verify nor expect-files, every result is unverified. Give a run its checks with --verify.")
  ];
}
async function checkTaskFile(file, layers, repo) {
  const loaded = await loadPlan({ file: path74.resolve(file), layers, repo });
  const results = [
    ...loaded.problems.map((finding) => failed(describeFinding(loaded.file, finding))),
    ...loaded.warnings.map((finding) => warning(describeFinding(loaded.file, finding))),
    ...loaded.plan ? [ok(`${loaded.file} plans ${counted(loaded.plan.tasks.length, "task")}.`)] : []
  ];
  const tasks = loaded.plan?.tasks.map(({ layer }) => resolveSettings([...layers, layer], "work").settings) ?? [];
  return { results, tasks };
}
async function checkSignIn(codex, settings, repo, host) {
  if (settings.openaiApiKey) return ok("A key is set. It was not tried.");
  if (settings.responsesApiEndpoint)
    return warning("The endpoint will be called without a key. If it needs one, set OPENAI_API_KEY.");
  const home = settings.codexHome ? path74.resolve(repo, settings.codexHome) : usersHome(host);
  return await canReachModel(codex, home, host) ? ok(`Codex will use the login or provider in ${home}. It was not tried.`) : failed('Codex has no key and no login. Set OPENAI_API_KEY, or run "codex login".');
}
async function checkSandbox(codex, host) {
  const parent = stateDir(host.env);
  await mkdir10(parent, { recursive: true });
  const dir = await mkdtemp2(path74.join(parent, "probe-"));
  const { state, message } = await probeSandbox(codex, dir, host).finally(() => removeTree(dir));
  if (state === "alive") return ok("It runs commands.");
  return state === "dead" ? failed(message) : warning(message.replace(", so the run went on", ""));
}
async function checkCodex(tasks, repo, host) {
  const worker = tasks.find(({ workerCommand }) => !workerCommand);
  const sandboxed = tasks.find(
    (task) => task.verifySandbox || !task.workerCommand && task.sandbox !== "danger-full-access"
  );
  const user = worker ?? sandboxed;
  let codex;
  const found = await check("codex", async () => {
    if (!user) return skipped("worker-command takes its place.");
    const program = await findCodex(user.codexVersion, host);
    const version3 = await versionOf(program, host);
    if (!version3) return failed(`${program} does not run. Install it again, or set codex-version: ${PINNED_VERSION}.`);
    codex = program;
    const where = `Codex ${version3} at ${program}`;
    return version3 === PINNED_VERSION ? ok(where) : warning(`${where}. If it misbehaves, set codex-version: ${PINNED_VERSION}, which is tested.`);
  });
  const without = skipped(user && !codex ? "It needs a working Codex." : "These settings do not use it.");
  return [
    ...found,
    ...await check("sandbox", async () => codex && sandboxed ? checkSandbox(codex, host) : without),
    ...await check("sign-in", async () => codex && worker ? checkSignIn(codex, worker, repo, host) : without)
  ];
}
async function checkForge(tasks, env) {
  const publisher = tasks.find(({ publish: publish3 }) => publish3 !== "none");
  if (!publisher) return skipped("Nothing is published.");
  const access = forgeAccess(env, publisher);
  if (!access) return failed("There is nowhere to publish. Set GITHUB_TOKEN and GITHUB_REPOSITORY (owner/name).");
  await new (await Promise.resolve().then(() => (init_publisher(), publisher_exports))).Publisher(access, publisher).openPulls([]);
  return ok(`The token reads ${access.owner}/${access.repo}. Writing was not tried.`);
}
async function doctorCommand(options) {
  const { env } = process;
  const [repo, layers] = [options.repo ?? ".", layersOf(options, env)];
  const { settings } = resolveSettings(layers, "work");
  const host = {
    env: childEnvironment(env, knownSecrets(settings, env)),
    mark: markOf(newRunId()),
    signal: cancelSignal(),
    progress: consoleProgress
  };
  let tasks = [settings];
  const checks2 = [
    ...await check("git", () => checkGit(repo, settings)),
    ...await check("settings", async () => {
      if (!settings.tasksFile) return checkSettings(layers, repo);
      const planned = await checkTaskFile(settings.tasksFile, layers, repo);
      if (planned.tasks.length > 0) tasks = planned.tasks;
      return planned.results;
    }),
    ...await checkCodex(tasks, repo, host),
    ...await check("github", () => checkForge(tasks, env))
  ];
  const healthy = checks2.every(({ status }) => status !== "failed");
  const lineOf = ({ name, status, message }) => `${paint(COLOURS2[status], status.padEnd(8), process.stdout)} ${name.padEnd(9)} ${inert(message)}
`;
  if (options.json) printJson({ ok: healthy, checks: checks2 });
  else process.stdout.write(checks2.map(lineOf).join(""));
  return healthy ? 0 : EXIT_CODES.error;
}
var COLOURS2, ok, warning, failed, skipped;
var init_doctor = __esm({
  "src/cli/doctor.ts"() {
    "use strict";
    init_finding();
    init_plan();
    init_install();
    init_home();
    init_sandbox();
    init_forge();
    init_terminal();
    init_first_facts();
    init_task();
    init_resolve();
    init_secrets();
    init_environment();
    init_errors();
    init_git();
    init_process_tree();
    init_remove();
    init_state_dirs();
    init_outcomes();
    init_reasons();
    init_source();
    init_console();
    init_flags();
    COLOURS2 = { ok: "green", warning: "yellow", failed: "red", skipped: "dim" };
    ok = (message) => ({ status: "ok", message });
    warning = (message) => ({ status: "warning", message });
    failed = (message) => ({ status: "failed", message });
    skipped = (message) => ({ status: "skipped", message });
  }
});

// src/demo/scripted-model.ts
import { once as once3 } from "node:events";
import { createServer as createServer2 } from "node:http";
import { json } from "node:stream/consumers";
import { setTimeout as sleep5 } from "node:timers/promises";
function itemOf(step, id) {
  const call = (tool, argument) => ({
    type: "custom_tool_call",
    call_id: id,
    name: "exec",
    input: `text(await tools.${tool}(${JSON.stringify(argument)}));`
  });
  if ("shell" in step) return call("exec_command", { cmd: step.shell, ...step.args });
  if ("patch" in step) return call("apply_patch", step.patch);
  const message = "message" in step ? step.message : "";
  const text5 = typeof message === "string" ? message : JSON.stringify(message);
  return { type: "message", role: "assistant", content: [{ type: "output_text", text: text5 }] };
}
async function answer(step, id, response) {
  if ("hang" in step) return;
  if ("http" in step) {
    response.writeHead(step.http, { "content-type": "application/json" }).end(JSON.stringify({ error: step.error }));
    return;
  }
  const events = [
    { type: "response.created", response: { id } },
    { type: "response.output_item.done", item: itemOf(step, id) },
    { type: "response.completed", response: { id, usage: USAGE } }
  ].slice(0, "cut" in step ? 1 : void 0);
  response.writeHead(200, { "content-type": "text/event-stream" });
  for (let left = step.thinkMs ?? 0; left > 0; left -= KEEP_ALIVE_MS) {
    response.write(": keep-alive\n\n");
    await sleep5(KEEP_ALIVE_MS);
  }
  response.end(events.map((event) => `data: ${JSON.stringify(event)}

`).join(""));
}
async function startScriptedModel(script) {
  const queue = Array.isArray(script) ? [...script] : [];
  const next = Array.isArray(script) ? () => queue[0]?.repeat ? queue[0] : queue.shift() : script;
  const requests = [];
  const server = createServer2(async (incoming, response) => {
    const body = await json(incoming).catch(() => null);
    if (!body) return void response.writeHead(400).end();
    const request = { headers: incoming.headers, body };
    await answer(next(request) ?? OUT_OF_STEPS, `step_${requests.push(request)}`, response);
  });
  await once3(server.listen(0, "127.0.0.1"), "listening");
  return {
    endpoint: `http://127.0.0.1:${server.address().port}/v1/responses`,
    requests,
    close: () => new Promise((resolve2) => server.close(() => resolve2()).closeAllConnections())
  };
}
var USAGE, KEEP_ALIVE_MS, OUT_OF_STEPS;
var init_scripted_model = __esm({
  "src/demo/scripted-model.ts"() {
    "use strict";
    USAGE = { input_tokens: 100, input_tokens_details: { cached_tokens: 40 }, output_tokens: 20, total_tokens: 120 };
    KEEP_ALIVE_MS = 200;
    OUT_OF_STEPS = { http: 400, error: { message: "The script has no more steps." } };
  }
});

// src/demo/demo.ts
import { mkdirSync as mkdirSync21, writeFileSync as writeFileSync11 } from "node:fs";
import path75 from "node:path";
async function makeRepository(repo) {
  mkdirSync21(repo, { recursive: true });
  for (const [name, content] of Object.entries(FILES2)) writeFileSync11(path75.join(repo, name), content);
  const config3 = { "user.name": "demo", "user.email": "demo@codex-verdict.invalid" };
  for (const args of [
    ["init", "--initial-branch=main"],
    ["add", "."],
    ["commit", "--message=Add the cart"]
  ]) {
    await runGit(args, { cwd: repo, config: config3 });
  }
}
async function runDemo(request) {
  const repo = path75.join(cacheDir(request.env), `demo-${newRunId()}`);
  const model = await startScriptedModel(SCRIPT4);
  const settings = {
    prompt: "The cart's total leaves out the first item. Fix it.",
    verify: "node --test",
    "responses-api-endpoint": model.endpoint,
    "openai-api-key": "sk-demo-not-a-real-key",
    // The script speaks the tool dialect of the pinned version's default model.
    "codex-version": PINNED_VERSION
  };
  try {
    await makeRepository(repo);
    return await runTask({ ...request, stage: "all", repo, layers: [settings] });
  } finally {
    await Promise.all([model.close(), removeTree(repo)]);
  }
}
var BUG, FIX, FILES2, SCRIPT4;
var init_demo = __esm({
  "src/demo/demo.ts"() {
    "use strict";
    init_install();
    init_first_facts();
    init_run2();
    init_git();
    init_remove();
    init_state_dirs();
    init_scripted_model();
    BUG = "  return prices.slice(1).reduce((sum, price) => sum + price, 0);";
    FIX = "  return prices.reduce((sum, price) => sum + price, 0);";
    FILES2 = {
      "cart.mjs": `export function total(prices) {
${BUG}
}
`,
      "cart.test.mjs": `import assert from 'node:assert';
import { test } from 'node:test';
import { total } from './cart.mjs';

test('an empty cart costs nothing', () => assert.equal(total([]), 0));
test('every item is counted', () => assert.equal(total([5, 7]), 12));
`
    };
    SCRIPT4 = [
      { shell: "cat cart.mjs" },
      { patch: `*** Begin Patch
*** Update File: cart.mjs
@@
-${BUG}
+${FIX}
*** End Patch` },
      { http: 400, error: { message: "The scripted model ends the turn here." }, repeat: true }
    ];
  }
});

// src/cli/demo.ts
var demo_exports = {};
__export(demo_exports, {
  demoCommand: () => demoCommand
});
async function demoCommand(options) {
  say("This is the real Codex CLI with a scripted model on this machine: no key is used and no model is asked.");
  say("The script has the worker fix a bug and then die, so Codex exits 1 with the work finished.\n");
  const { verdict, out: out2 } = await runDemo({ env: process.env, signal: cancelSignal(), progress: consoleProgress, out: options.out });
  showResult(verdict, out2, options.json);
  return verdict.outcome === "stranded-passing" ? 0 : EXIT_CODES.error;
}
var init_demo2 = __esm({
  "src/cli/demo.ts"() {
    "use strict";
    init_demo();
    init_outcomes();
    init_console();
    init_result();
  }
});

// src/cli/main.ts
var main_exports = {};
async function exitWith(code2) {
  process.exitCode = await code2;
}
function buildProgram(dangling) {
  const exitCodes = Object.entries(EXIT_CODES).map(([outcome, code2]) => `  ${String(code2).padStart(2)}  ${outcome}`);
  const program = new commander_exports.Command("codex-verdict").description("Runs a Codex worker in a worktree, checks its patch in a clean clone, and always gives a verdict.").version(version).exitOverride().showHelpAfterError("See codex-verdict --help.").addHelpText(
    "after",
    `${examples("demo", 'run --prompt "Fix the login test" --setup "npm ci" --verify "npm test"', 'judge --verify "npm test"')}

Exit codes:
${exitCodes.join("\n")}`
  );
  const task = (name, stage) => addSettingFlags(addPlaceFlags(program.command(name)), stage === "all" ? TASK_GROUPS : CHECK_GROUPS).allowUnknownOption().allowExcessArguments().action(
    async (options, { args }) => exitWith((await Promise.resolve().then(() => (init_run3(), run_exports))).runCommand(stage, options, args, dangling))
  );
  task("run", "all").description("Run one task: worker, capture, checks, verdict.").addHelpText(
    "after",
    examples(
      'run --prompt "Fix the login test" --setup "npm ci" --verify "npm test" --verify "npm run lint"',
      'run --prompt-file task.md --verify "pytest" --scope src --scope tests --attempts 3 --publish pr',
      'run --prompt "Plan the migration" --expect-files "docs/plans/*.md"'
    )
  );
  task("judge", "judge").description("Judge what a checkout holds beyond --base, with no worker. The checkout is left untouched.").addHelpText(
    "after",
    examples('judge --verify "npm test"', 'judge --repo ../worktree --base main --verify "go test ./..."')
  );
  const batchFolder = "The batch's folder. Give an earlier batch's to continue it. By default a new one in the state folder.";
  addSettingFlags(addPlaceFlags(program.command("batch"), batchFolder), [...TASK_GROUPS, "batch"]).description("Run every task of a task file from one commit, and write one page about them.").argument("[file]", "The task file.").addHelpText(
    "after",
    examples(
      "batch tasks.yml --out ../night --max-parallel 2",
      "batch tasks.yml --only api,web",
      "batch tasks.yml --publish pr --max-open-prs 5 --comment-on 12"
    )
  ).action(async (file, options) => exitWith((await Promise.resolve().then(() => (init_batch3(), batch_exports))).batchCommand(file, options)));
  addSettingFlags(program.command("publish"), ["task", "delivery"]).description("Deliver a run folder again. A run made on this machine keeps its delivery settings, under any flags.").argument("<dir>", "The run folder.").option("--repo <dir>", "A checkout that holds the base. Without one, the base is fetched.").option("--json", "Print the verdict as JSON on stdout.").addHelpText("after", examples("publish ./out --labels codex", "publish ./out --publish comment --comment-on 12")).action(async (dir, options) => exitWith((await Promise.resolve().then(() => (init_publish2(), publish_exports))).publishCommand(dir, options)));
  program.command("list").description("Show this machine's runs as running, finished or abandoned.").option("--json", "Print the runs as JSON.").action(async (options) => exitWith((await Promise.resolve().then(() => (init_runs2(), runs_exports))).listCommand(options)));
  program.command("recover").description("Stop what abandoned runs left running, save their work and finish their verdicts.").argument("[run...]", 'Ids from "list". By default, every abandoned run.').option("--json", "Print the verdicts as JSON on stdout.").action(async (ids, options) => exitWith((await Promise.resolve().then(() => (init_runs2(), runs_exports))).recoverCommand(ids, options)));
  program.command("clean").description(
    "Remove old finished runs and batches from the state folder. Live and abandoned runs are never touched."
  ).option("--older-than <time>", "The retention period.", "14d").option("--dry-run", "Only say what would go.").option("--json", "Print what was removed as JSON on stdout.").addHelpText("after", examples("clean --older-than 3d", "clean --older-than 0 --dry-run")).action(async (options) => exitWith((await Promise.resolve().then(() => (init_runs2(), runs_exports))).cleanCommand(options)));
  program.command("init").description("Write a workflow with the setup and checks that this repository suggests.").option(
    "--from <owner/repo@ref>",
    "Where codex-verdict is hosted. By default the repository is codex-verdict and the ref v1."
  ).option("--repo <dir>", "The git checkout. By default the current folder.").option("--working-directory <dir>", "The project's folder, from the repository's root.").option("--force", "Replace an existing workflow.").option("--print", "Print the workflow on stdout, and write nothing.").addHelpText("after", examples("init --from OWNER/codex-verdict@v1", "init --working-directory backend --print")).action(async (options) => exitWith((await Promise.resolve().then(() => (init_init(), init_exports))).initCommand(options)));
  addSettingFlags(program.command("doctor"), ["batch"]).description('Check git, Codex, its sandbox, the sign-in and any settings of "run" or a task file. Asks no model.').option("--repo <dir>", "The git checkout. By default the current folder.").option("--json", "Print the checks as JSON on stdout.").addHelpText(
    "after",
    examples("doctor", 'doctor --verify "npm test" --publish pr', "doctor --tasks-file tasks.yml")
  ).action(async (options) => exitWith((await Promise.resolve().then(() => (init_doctor(), doctor_exports))).doctorCommand(options)));
  program.command("demo").description("See the whole job on a throwaway repository: real Codex, scripted model, no key.").option("--out <dir>", "The run folder.").option("--json", "Print the verdict as JSON on stdout.").action(async (options) => exitWith((await Promise.resolve().then(() => (init_demo2(), demo_exports))).demoCommand(options)));
  return program;
}
var examples;
var init_main = __esm({
  async "src/cli/main.ts"() {
    "use strict";
    init_commander();
    init_package();
    init_terminal();
    init_errors();
    init_outcomes();
    init_reasons();
    init_console();
    init_flags();
    examples = (...lines3) => `
Examples:
${lines3.map((line) => `  codex-verdict ${line}`).join("\n")}`;
    for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {
    });
    try {
      const argv = completeSwitches(process.argv);
      const dangling = danglingFlag(argv);
      await buildProgram(dangling).parseAsync(dangling ? argv.slice(0, -1) : argv);
    } catch (error2) {
      const messages = error2 instanceof Refusal ? error2.reasons.map(({ message }) => message) : [messageOf(error2)];
      if (!(error2 instanceof commander_exports.CommanderError)) for (const message of messages) say(`error: ${inert(message)}`);
      process.exitCode = error2 instanceof commander_exports.CommanderError && error2.exitCode === 0 ? 0 : EXIT_CODES.error;
    }
  }
});

// require:@actions/core
var require_core = __commonJS({
  "require:@actions/core"(exports, module) {
    module.exports = __require("./vendor/actions-core.cjs");
  }
});

// library:@actions/core
var core_exports3 = {};
__export(core_exports3, {
  default: () => import_core5.default
});
var import_core5;
var init_core3 = __esm({
  "library:@actions/core"() {
    __reExport(core_exports3, __toESM(require_core()));
    import_core5 = __toESM(require_core());
  }
});

// src/action/leftovers.ts
var leave, settle, leftover;
var init_leftovers = __esm({
  "src/action/leftovers.ts"() {
    "use strict";
    init_core3();
    leave = (name, value = "true") => core_exports3.saveState(name, value);
    settle = (name) => core_exports3.saveState(name, "");
    leftover = (name) => core_exports3.getState(name);
  }
});

// src/action/display.ts
function showArtifact({ env }, { id, name }) {
  const url = `${env.GITHUB_SERVER_URL}/${env.GITHUB_REPOSITORY}/actions/runs/${env.GITHUB_RUN_ID}/artifacts/${id}`;
  setOutput2("artifact-name", name);
  setOutput2("artifact-url", url);
  return { name, url };
}
async function showSummary({ progress: progress2 }, markdown2) {
  await core_exports3.summary.addRaw(markdown2).write().catch((error2) => progress2.warn(`Could not write the job summary (${messageOf(error2)}).`));
}
var setOutput2, failStep;
var init_display = __esm({
  "src/action/display.ts"() {
    "use strict";
    init_core3();
    init_terminal();
    init_errors();
    setOutput2 = (name, value) => core_exports3.setOutput(name, value);
    failStep = (message) => core_exports3.setFailed(inert(message));
  }
});

// require:@actions/artifact
var require_artifact = __commonJS({
  "require:@actions/artifact"(exports, module) {
    module.exports = __require("./vendor/actions-artifact.cjs");
  }
});

// library:@actions/artifact
var artifact_exports = {};
__export(artifact_exports, {
  default: () => import_artifact.default
});
var import_artifact;
var init_artifact = __esm({
  "library:@actions/artifact"() {
    __reExport(artifact_exports, __toESM(require_artifact()));
    import_artifact = __toESM(require_artifact());
  }
});

// src/action/handover/artifacts.ts
import { createHash as createHash10, randomBytes as randomBytes2 } from "node:crypto";
import { copyFile as copyFile6, mkdir as mkdir11, mkdtemp as mkdtemp3, readdir as readdir4, rm as rm5 } from "node:fs/promises";
import path76 from "node:path";
function hasArtifacts(env) {
  const { hostname: hostname2 } = new URL(env.GITHUB_SERVER_URL || "https://github.com");
  return Boolean(env.ACTIONS_RUNTIME_TOKEN) && /^github\.com$|\.ghe\.com$|\.localhost$/i.test(hostname2);
}
async function upload(name, files, root, retentionDays) {
  const service = await client();
  const send2 = async (name2) => {
    const { id } = await service.uploadArtifact(name2, files, root, { retentionDays });
    if (id === void 0) throw new Error("the service gave the artifact no id");
    return { id, name: name2 };
  };
  return send2(name).catch((error2) => {
    if (messageOf(error2).includes("storage quota")) throw new StorageFull(QUOTA2);
    if (!messageOf(error2).includes("(409)")) throw error2;
    return send2(`${name}.${randomBytes2(3).toString("hex")}`);
  });
}
async function filesIn(dir) {
  const files = [];
  for (const entry of await readdir4(dir, { withFileTypes: true })) {
    const file = path76.join(dir, entry.name);
    if (entry.isDirectory()) files.push(...await filesIn(file));
    else if (entry.isFile()) files.push(file);
  }
  return files;
}
async function uploadFolder(name, dir, days) {
  const files = await filesIn(dir);
  const escaped = (file) => path76.relative(dir, file).split(path76.sep).map((part) => part.replace(FORBIDDEN, (sign) => `%${Buffer.from(sign).toString("hex").toUpperCase()}`)).join(path76.sep);
  if (files.every((file) => path76.join(dir, escaped(file)) === file)) return upload(name, files, dir, days);
  const copy = await mkdtemp3(`${dir}-upload-`);
  try {
    for (const file of files) {
      await mkdir11(path76.dirname(path76.join(copy, escaped(file))), { recursive: true });
      await copyFile6(file, path76.join(copy, escaped(file)));
    }
    return await upload(name, await filesIn(copy), copy, days);
  } finally {
    await rm5(copy, { recursive: true, force: true });
  }
}
async function download(id, beside) {
  const dir = await mkdtemp3(`${beside}-${id}-`);
  await (await client()).downloadArtifact(id, { path: dir }).catch((error2) => {
    if (error2.name !== "ArtifactNotFoundError") throw error2;
    const why = `They expire after ${HANDOVER_DAYS} days, and "Re-run all jobs" drops them.`;
    throw new Refusal("interrupted", `What an earlier job handed over is gone. ${why} Start a new run.`);
  });
  return dir;
}
async function listParts() {
  const { artifacts } = await (await client()).listArtifacts();
  return artifacts.flatMap(({ id, name }) => {
    const [, task, attempt2, part, run2, tokens] = NAME.exec(name) ?? [];
    const spent = run2 ? { run: run2, tokens: tokens === "unknown" ? null : Number(tokens) } : void 0;
    return task ? [{ id, task, attempt: Number(attempt2), part, spent }] : [];
  }).sort((a, b) => a.id - b.id);
}
var HANDOVER_DAYS, NAME, QUOTA2, FORBIDDEN, StorageFull, artifactName, spentSuffix, client, uploadFile, uploadRun;
var init_artifacts = __esm({
  "src/action/handover/artifacts.ts"() {
    "use strict";
    init_errors();
    init_reasons();
    HANDOVER_DAYS = 7;
    NAME = /^codex-verdict-(.+)-(\d+)-(plan|baseline|work|verify|verdict|halting)(?:\.([0-9a-f]{8})\.(\d+|unknown))?(?:\.[0-9a-f]{6})?$/;
    QUOTA2 = "the account's artifact storage is full. Delete artifacts or raise the spending limit; GitHub takes up to 12 hours to notice";
    FORBIDDEN = /["*:<>?|\\\r\n]/g;
    StorageFull = class extends Error {
    };
    artifactName = (task, attempt2, part) => ["codex-verdict", task, attempt2, part].filter(Boolean).join("-");
    spentSuffix = (runId, tokens) => `.${createHash10("sha256").update(runId).digest("hex").slice(0, 8)}.${tokens ?? "unknown"}`;
    client = async () => (await Promise.resolve().then(() => (init_artifact(), artifact_exports))).default;
    uploadFile = (name, file) => upload(name, [file], path76.dirname(file), HANDOVER_DAYS);
    uploadRun = ({ out: out2, attempt: attempt2 }, task, part) => uploadFolder(artifactName(task, attempt2, part), out2, part && HANDOVER_DAYS);
  }
});

// src/action/outputs.ts
import path77 from "node:path";
function shortened2(text5) {
  if (text5.length <= LONGEST_OUTPUT) return text5;
  const lastBreak = text5.lastIndexOf("\n", LONGEST_OUTPUT);
  return text5.slice(0, lastBreak > 0 ? lastBreak : LONGEST_OUTPUT);
}
function outputsOf(result) {
  return Object.entries(OUTPUTS).flatMap(
    ([name, { of }]) => of ? [[name, shortened2(String(of(result) ?? ""))]] : []
  );
}
var LONGEST_OUTPUT, OUTPUTS;
var init_outputs = __esm({
  "src/action/outputs.ts"() {
    "use strict";
    init_run_folder();
    LONGEST_OUTPUT = 15e4;
    OUTPUTS = {
      outcome: { description: "The verdict's outcome, such as `passed`.", of: ({ verdict }) => verdict.outcome },
      stranded: {
        description: "`true` when the worker left a patch but did not finish, or said that it was blocked.",
        of: ({ verdict }) => verdict.stranded
      },
      summary: {
        description: "One sentence: what happened, what was shown, what to do.",
        of: ({ verdict }) => verdict.summary
      },
      "verdict-file": { description: "The path of `verdict.json`.", of: ({ out: out2 }) => path77.join(out2, FILES.verdict) },
      "patch-file": {
        description: "The path of `diff.patch`. Empty when there is no patch.",
        of: ({ verdict, out: out2 }) => verdict.patch && path77.join(out2, FILES.patch)
      },
      "changed-files": {
        description: "The patch's paths, one a line, up to 150,000 characters.",
        of: ({ verdict }) => verdict.patch?.files.map((file) => file.path.replace(/[\r\n]/g, " ")).join("\n")
      },
      "final-message": {
        description: "The worker's last message, up to 150,000 characters. Treat it as untrusted text.",
        of: ({ verdict }) => verdict.worker?.finalMessage
      },
      "artifact-name": { description: "The name of the artifact that holds the run folder." },
      "artifact-url": { description: "That artifact's address." },
      "pull-request-number": {
        description: "The number of the task's pull request.",
        of: ({ verdict }) => verdict.delivery?.pullRequest?.number
      },
      "pull-request-url": { description: "Its address.", of: ({ verdict }) => verdict.delivery?.pullRequest?.url },
      "pull-request-operation": {
        description: "`created`, `updated` or `none`.",
        of: ({ verdict }) => verdict.delivery?.pullRequest?.operation ?? "none"
      },
      "pull-request-branch": {
        description: "The branch that holds the patch.",
        of: ({ verdict }) => verdict.delivery?.branch
      },
      "comment-url": {
        description: "The address of the run's comment.",
        of: ({ verdict }) => verdict.delivery?.comment?.url
      },
      handover: { description: "For a stage in a job of its own: make it an output of the job, under the same name." },
      proceed: { description: "From `stage: plan`: `false` when the run is already over, so that later jobs can skip." },
      waves: { description: "From the plan of a batch: its task ids as JSON, in lists of up to 256." },
      "task-count": { description: "From the plan of a batch: how many tasks it holds." },
      "max-parallel": { description: "From the plan of a batch: how many tasks may run at one time." }
    };
  }
});

// src/action/conclude.ts
import path78 from "node:path";
function showOutputs({ out: out2 }, verdict) {
  for (const [name, value] of outputsOf({ verdict, out: out2 })) core_exports3.setOutput(name, value);
}
async function deliver(step, task, { settings, target, expectedBase }) {
  const { out: out2, repo, env, progress: progress2, signal } = step;
  const { deliverRun: deliverRun2 } = await Promise.resolve().then(() => (init_deliver(), deliver_exports));
  const url = step.access?.runUrl && `${step.access.runUrl}#artifacts`;
  const artifact = hasArtifacts(env) ? { name: artifactName(task, step.attempt), url } : void 0;
  return deliverRun2({ out: out2, settings, repo, env, progress: progress2, signal, target, artifact, expectedBase });
}
async function keep(step, verdict) {
  if (!hasArtifacts(step.env)) {
    settle("upload");
    step.progress.warn(`This server takes no artifacts from us. To keep the run, upload ${step.out} in a later step.`);
    return void 0;
  }
  try {
    const artifact = await uploadRun(step, verdict.run.task);
    settle("upload");
    return showArtifact(step, artifact);
  } catch (error2) {
    step.progress.warn(`Could not upload the run folder (${messageOf(error2)}). The post step will try again.`);
    return void 0;
  }
}
async function tellBatch(step, verdict) {
  const part = limitReached(NO_LIMITS, { verdicts: [verdict] }) ? "halting" : "verdict";
  const name = artifactName(verdict.run.task, step.attempt, part) + spentSuffix(verdict.run.id, tokensOf(verdict));
  await uploadFile(name, path78.join(step.out, FILES.verdict)).catch(
    (error2) => failStep(`Could not give the batch this task's verdict (${messageOf(error2)}). Re-run this job.`)
  );
}
function judgeStep(step, verdict, { failOn }) {
  const line = `${verdict.outcome}: ${verdict.summary}`;
  const fails = failOn.includes(verdict.outcome) && !isAllowedNoChange(verdict);
  if (fails || step.signal.aborted) failStep(line);
  else step.progress.info(line);
  for (const { message } of verdict.reasons) {
    if (!verdict.summary.includes(message)) step.progress.info(`- ${message}`);
  }
  for (const { message } of verdict.delivery?.problems ?? []) failStep(message);
}
async function conclude(step, measured2, ending) {
  setOutput2("proceed", false);
  if (hasReason(measured2, "not-requested") && !ending.expectedBase) {
    for (const name of ["comment", "upload"]) settle(name);
    showOutputs(step, measured2);
    return step.progress.info(measured2.summary);
  }
  if (step.signal.aborted && ending.expectedBase)
    return failStep("The job was cancelled before it published. Re-run it.");
  const verdict = step.signal.aborted ? measured2 : await deliver(step, measured2.run.task, ending);
  showOutputs(step, verdict);
  leave("upload", "final");
  if (!step.signal.aborted) settle("comment");
  const artifact = step.signal.aborted ? void 0 : await keep(step, verdict);
  if (ending.inBatch && !step.signal.aborted) await tellBatch(step, verdict);
  await showSummary(step, renderSummary(verdict, { runUrl: step.access?.runUrl, artifact }));
  judgeStep(step, verdict, ending.settings);
}
var NO_LIMITS;
var init_conclude = __esm({
  "src/action/conclude.ts"() {
    "use strict";
    init_core3();
    init_limits();
    init_usage2();
    init_summary();
    init_run_folder();
    init_errors();
    init_outcomes();
    init_reasons();
    init_display();
    init_artifacts();
    init_leftovers();
    init_outputs();
    NO_LIMITS = { maxParallel: 1, maxTotalTokens: null, maxOpenPrs: null };
  }
});

// src/action/failure.ts
function reasonsOf(error2, { signal }) {
  if (signal.aborted) return [{ code: "interrupted", message: "The job was cancelled. Run it again." }];
  if (error2 instanceof Refusal) return error2.reasons;
  if (error2 instanceof StorageFull)
    return [{ code: "internal", message: `Nothing can be uploaded: ${error2.message}.` }];
  return [{ code: "internal", message: `The step could not go on (${messageOf(error2)}). Run it again.` }];
}
var init_failure = __esm({
  "src/action/failure.ts"() {
    "use strict";
    init_errors();
    init_reasons();
    init_artifacts();
  }
});

// src/action/admission.ts
async function whyDoneBefore({ access }, settings, run2) {
  if (!access) return null;
  const { priorWork: priorWork2 } = await Promise.resolve().then(() => (init_memory(), memory_exports));
  return priorWork2(access, settings, run2);
}
async function announceStart(step, settings, run2, target) {
  const number3 = settings.commentOn ?? target?.number;
  if (!step.access || !number3 || settings.publish === "none") return;
  const { acknowledge: acknowledge2 } = await Promise.resolve().then(() => (init_sticky(), sticky_exports));
  const place = number3 === target?.number ? target : { number: number3, kind: "issue" };
  if (!await acknowledge2(step.access, place, run2)) {
    step.progress.warn(
      `Could not comment on number ${number3}. The token needs "issues: write" or "pull-requests: write".`
    );
  }
}
var init_admission = __esm({
  "src/action/admission.ts"() {
    "use strict";
  }
});

// src/github/conversation/event.ts
function triggerOf(name, payload, actorLogin) {
  const { action: action2 = null, sender, issue: issue2, pull_request: pull = null, ...rest } = payloadSchema.parse(payload);
  const onLine = name === "pull_request_review_comment";
  const comment = (onLine || name === "issue_comment") && rest.comment || null;
  const user = comment?.user ?? (sender?.login === actorLogin ? sender : null);
  const login = user?.login ?? actorLogin;
  const subject = pull ?? issue2;
  const kind = pull || issue2?.pull_request ? "pull" : "issue";
  return {
    name,
    action: action2,
    actor: { login, isBot: user?.type === "Bot" || login.endsWith("[bot]") },
    topic: subject ? { kind, number: subject.number, title: subject.title, body: subject.body } : null,
    pull,
    comment,
    onLine
  };
}
var maybeText3, userSchema, sideSchema, topicSchema, pullSchema, commentSchema, payloadSchema, isFromFork;
var init_event = __esm({
  "src/github/conversation/event.ts"() {
    "use strict";
    init_mini();
    maybeText3 = nullish2(string2());
    userSchema = nullish2(object({ login: string2(), type: maybeText3 }));
    sideSchema = object({ ref: string2(), sha: string2(), repo: nullish2(object({ id: number2() })) });
    topicSchema = object({ number: int(), title: maybeText3, body: maybeText3 });
    pullSchema = extend2(topicSchema, { state: string2(), head: sideSchema, base: sideSchema });
    commentSchema = object({
      id: int(),
      body: maybeText3,
      user: userSchema,
      path: maybeText3,
      line: nullish2(int()),
      start_line: nullish2(int()),
      diff_hunk: maybeText3,
      in_reply_to_id: nullish2(int())
    });
    payloadSchema = object({
      action: maybeText3,
      sender: userSchema,
      comment: optional(commentSchema),
      issue: optional(extend2(topicSchema, { pull_request: optional(unknown()) })),
      pull_request: optional(pullSchema)
    });
    isFromFork = ({ head, base }) => !head.repo || head.repo.id !== base.repo?.id;
  }
});

// src/github/access-bots.ts
function isPermittedBot({ login }, { allowBots, allowBotUsers }) {
  return [...allowBotUsers, ...allowBots ? ["github-actions"] : []].map(bareName).includes(bareName(login));
}
var bareName;
var init_access_bots = __esm({
  "src/github/access-bots.ts"() {
    "use strict";
    bareName = (login) => login.toLowerCase().replace(/\[bot\]$/, "");
  }
});

// src/github/access.ts
var access_exports = {};
__export(access_exports, {
  checkAccess: () => checkAccess
});
async function checkAccess(access, actor, settings) {
  const { login } = actor;
  if (actor.isBot) {
    const remedy = `To let it, add ${login} to allow-bot-users.`;
    return isPermittedBot(actor, settings) ? null : refuse3(`A bot may not start a run. ${remedy}`);
  }
  if (settings.allowUsers.some((name) => name === "*" || name.toLowerCase() === login.toLowerCase())) return null;
  if (!access)
    return refuse3(`There is no token with which to check the access of ${login}. Set token, or allow-users.`);
  try {
    const { repos } = createClient(access).rest;
    const found = await repos.getCollaboratorPermissionLevel({ ...repoOf(access), username: login }).catch(nullIfNotFound);
    if (MAY_WRITE.includes(found?.data.permission ?? "")) return null;
    return refuse3(
      `${login} has no write access to this repository. Ask someone who has, or to be added to allow-users.`
    );
  } catch (error2) {
    return refuse3(`Could not check the access of ${login} (${messageOf(error2)}). Check the token, then try again.`);
  }
}
var MAY_WRITE, refuse3;
var init_access = __esm({
  "src/github/access.ts"() {
    "use strict";
    init_errors();
    init_access_bots();
    init_client();
    init_failures2();
    init_forge();
    MAY_WRITE = ["admin", "write", "owner"];
    refuse3 = (message) => ({ code: "actor-not-allowed", message });
  }
});

// src/action/event/trigger.ts
import { readFileSync as readFileSync13 } from "node:fs";
function readTrigger({ env }) {
  const payload = env.GITHUB_EVENT_PATH ? JSON.parse(readFileSync13(env.GITHUB_EVENT_PATH, "utf8")) : {};
  return triggerOf(env.GITHUB_EVENT_NAME ?? "", payload, env.GITHUB_ACTOR ?? "");
}
function targetOf({ topic, comment, onLine }) {
  return topic ? { number: topic.number, kind: topic.kind, reviewCommentId: onLine ? comment?.id : void 0 } : void 0;
}
function whyIgnored({ comment, action: action2, actor }, { settings }) {
  if (!comment) return null;
  if (action2 !== "created") return "Only a new comment starts a run, not an edited or deleted one.";
  if (commentMarker.read(comment.body ?? "")) return "The comment is one of our own.";
  return actor.isBot && !isPermittedBot(actor, settings) ? `The comment is from a bot, ${actor.login}.` : null;
}
async function whyForbidden(trigger, { access, settings }) {
  if (trigger.name === "schedule") return null;
  const { checkAccess: checkAccess2 } = await Promise.resolve().then(() => (init_access(), access_exports));
  return checkAccess2(access, trigger.actor, settings);
}
var init_trigger = __esm({
  "src/action/event/trigger.ts"() {
    "use strict";
    init_access_bots();
    init_event();
    init_markers2();
  }
});

// src/github/conversation/command.ts
var command_exports = {};
__export(command_exports, {
  findCommand: () => findCommand
});
function* proseLines(tokens) {
  let quoted = 0;
  const countTags = ({ type, content }) => {
    if (!type.startsWith("html_")) return;
    for (const [, closing] of content.matchAll(QUOTING_TAG)) quoted = Math.max(0, quoted + (closing ? -1 : 1));
  };
  for (const block of tokens) {
    countTags(block);
    let beginsLine = true;
    for (const token of block.children ?? []) {
      countTags(token);
      if (beginsLine && token.type === "text" && block.level === 1 && token.level === 0 && !quoted) yield token.content;
      beginsLine = token.type === "softbreak" || token.type === "hardbreak";
    }
  }
}
function findCommand(comment) {
  const text5 = comment.replace(/\r\n?/g, "\n");
  const tagged = text5.replace(/[\uE000&]/g, "x").replace(AT_LINE_START, (match, start) => match.replace(/\S+/, `${TAG}${start + match.length}`));
  for (const line of proseLines(markdown.parse(tagged, {}))) {
    const end = Number(TAGGED.exec(line)?.[1]);
    if (!end) continue;
    const rest = text5.slice(end);
    const ask = /^[ \t]+ask(?=\s|$|:):?/i.exec(rest);
    return { kind: ask ? "ask" : "task", request: rest.slice(ask?.[0].length).trim() };
  }
  return null;
}
var AT_LINE_START, QUOTING_TAG, TAG, TAGGED, markdown;
var init_command2 = __esm({
  "src/github/conversation/command.ts"() {
    "use strict";
    init_markdown_it();
    AT_LINE_START = /(?<=^|\n)[ \t]*\/codex(?=\s|$)/gi;
    QUOTING_TAG = /<(\/?)(?:blockquote|pre|code|details)(?=[\s>])/gi;
    TAG = "\uE000";
    TAGGED = new RegExp(`^${TAG}(\\d+)`);
    markdown = new import_markdown_it.default({ html: true });
  }
});

// src/github/conversation/context.ts
var context_exports = {};
__export(context_exports, {
  contextOf: () => contextOf,
  currentPull: () => currentPull
});
async function currentPull(access, number3) {
  const { data } = await createClient(access).rest.pulls.get({ ...repoOf(access), pull_number: number3 });
  return pullSchema.parse(data);
}
async function earlierInThread(access, number3, asked) {
  const first = asked.in_reply_to_id;
  if (!first || isGitea(access)) return [];
  const { paginate, rest } = createClient(access);
  const all = await paginate(rest.pulls.listReviewComments, { ...repoOf(access), pull_number: number3, per_page: 100 });
  const thread = all.filter(({ id, in_reply_to_id }) => id < asked.id && (in_reply_to_id ?? id) === first);
  return thread.filter((_, index) => index === 0 || index >= thread.length - MOST_REPLIES).map(({ user, body }) => `${user?.login ?? "Someone"} wrote in that thread:
${cut2(body)}`);
}
function placeOf({ path: path87, line, start_line: start, diff_hunk: hunk }) {
  const lines3 = start && line ? `, lines ${start} to ${line}` : line ? `, line ${line}` : "";
  return `The request was made on ${path87}${lines3}, at the end of this hunk:
${hunk?.slice(-LONGEST_PART) ?? ""}`;
}
async function contextOf(access, trigger) {
  const { topic, comment, onLine } = trigger;
  if (!topic || !comment) return void 0;
  const parts = [
    `${topic.kind === "pull" ? "Pull request" : "Issue"} ${topic.number}: ${topic.title}`,
    cut2(topic.body)
  ];
  if (onLine) parts.push(placeOf(comment), ...access ? await earlierInThread(access, topic.number, comment) : []);
  return parts.filter(Boolean).join("\n\n");
}
var LONGEST_PART, MOST_REPLIES, cut2;
var init_context = __esm({
  "src/github/conversation/context.ts"() {
    "use strict";
    init_client();
    init_forge();
    init_event();
    LONGEST_PART = 8e3;
    MOST_REPLIES = 20;
    cut2 = (text5) => text5 && text5.length > LONGEST_PART ? `${text5.slice(0, LONGEST_PART)}
[cut]` : text5 ?? "";
  }
});

// src/action/event/assignment.ts
function layerOf({ kind, request }, { settings }) {
  if (kind === "task") return { prompt: request };
  return {
    ...Object.fromEntries(NOT_FOR_A_QUESTION.map((name) => [name, []])),
    prompt: request,
    sandbox: "read-only",
    "allow-no-changes": true,
    publish: settings.publish === "none" ? "none" : "comment"
  };
}
async function commandIn({ comment }, { settings }) {
  if (!comment || settings.prompt || settings.promptFile || settings.stage === "judge") return null;
  const { findCommand: findCommand2 } = await Promise.resolve().then(() => (init_command2(), command_exports));
  const command = findCommand2(comment.body ?? "");
  if (!command)
    throw new Refusal("not-requested", "No line of the comment begins with /codex, outside quotes and code.");
  return command;
}
async function pullOf2({ topic, pull, comment }, { access }) {
  if (topic?.kind !== "pull" || !comment) return pull;
  if (!access)
    throw new Refusal("invalid-settings", "There is no token with which to read the pull request. Set token.");
  const { currentPull: currentPull2 } = await Promise.resolve().then(() => (init_context(), context_exports));
  return currentPull2(access, topic.number);
}
function headOf(pull) {
  if (isFromFork(pull)) {
    const why = `Pull request ${pull.number} comes from a fork, and its code would run beside this repository's secrets.`;
    throw new Refusal("pr-from-fork", `${why} Push it to a branch of this repository, and ask there.`);
  }
  if (pull.state !== "open") {
    throw new Refusal("pr-closed", `Pull request ${pull.number} is closed. Reopen it, or ask on an issue.`);
  }
  return pull.head;
}
async function judgedFrom(pull, { env, repo }) {
  const isCheckedOut = (sha2) => runGit(["merge-base", "--is-ancestor", sha2, "HEAD"], { cwd: repo }).then(Boolean, () => false);
  const { GITHUB_SHA: sha, GITHUB_REF: ref = "" } = env;
  const onMergeCommit = sha && ref.startsWith("refs/pull/") && await isCheckedOut(sha);
  if (pull && !onMergeCommit && await isCheckedOut(pull.head.sha)) {
    return isFromFork(pull) ? { sha: pull.head.sha } : pull.head;
  }
  return sha ? { sha, ref: /^refs\/heads\/(.+)/.exec(ref)?.[1] } : null;
}
async function startOf2(trigger, command, step) {
  if (step.settings.base && !command) return null;
  const pull = await pullOf2(trigger, step);
  if (step.settings.stage === "judge") return judgedFrom(pull, step);
  return pull && trigger.action !== "closed" ? headOf(pull) : null;
}
async function assign(step) {
  const assignment = { layers: [], objections: [] };
  try {
    const trigger = readTrigger(step);
    const { topic, comment } = trigger;
    assignment.target = targetOf(trigger);
    if (topic) assignment.asker = `${topic.kind === "pull" ? "pr" : "issue"}-${topic.number}`;
    const ignored = whyIgnored(trigger, step);
    if (ignored) throw new Refusal("not-requested", ignored);
    const command = await commandIn(trigger, step);
    if (command) {
      assignment.asker += `-${comment?.id}`;
      assignment.layers.push(layerOf(command, step));
    }
    const forbidden = await whyForbidden(trigger, step);
    if (forbidden) throw new Refusal(forbidden.code, forbidden.message);
    if (command?.request === "") {
      throw new Refusal(
        "invalid-settings",
        'Say what to do, as in "/codex fix the failing test" or "/codex ask why?".'
      );
    }
    const start = await startOf2(trigger, command, step);
    if (start) assignment.layers.push({ base: start.sha });
    assignment.baseRef = start?.ref;
    if (command) {
      const { contextOf: contextOf2 } = await Promise.resolve().then(() => (init_context(), context_exports));
      assignment.context = await contextOf2(step.access, trigger);
    }
  } catch (error2) {
    assignment.objections = reasonsOf(error2, step);
  }
  return assignment;
}
var NOT_FOR_A_QUESTION;
var init_assignment = __esm({
  "src/action/event/assignment.ts"() {
    "use strict";
    init_event();
    init_git();
    init_reasons();
    init_failure();
    init_trigger();
    NOT_FOR_A_QUESTION = [
      ...["expect-files", "expect-text", "network", "writable-paths", "attempts"],
      ...["setup", "setup-once", "verify", "must-pass", "known-failures", "test-report"]
    ];
  }
});

// src/action/workflow-inputs.ts
var WORKFLOW_SECRETS, ONE_TASKS_OWN, INPUTS, TASK_INPUTS, BATCH_INPUTS;
var init_workflow_inputs = __esm({
  "src/action/workflow-inputs.ts"() {
    "use strict";
    init_table();
    WORKFLOW_SECRETS = DEFINITIONS.filter(({ secret, name }) => secret || name === "app-id");
    ONE_TASKS_OWN = ["prompt", "prompt-file", "task-id", "branch", "continue-from"];
    INPUTS = DEFINITIONS.filter(
      (definition) => !WORKFLOW_SECRETS.includes(definition) && (definition.group !== "action" || definition.name === "fail-on")
    );
    TASK_INPUTS = INPUTS.filter(({ group }) => group !== "batch");
    BATCH_INPUTS = INPUTS.filter(({ name }) => !ONE_TASKS_OWN.includes(name));
  }
});

// src/action/inputs.ts
function workflowInputs() {
  const [task, batch] = [jsonInput("inputs"), jsonInput("batch-inputs")];
  return { ...given(TASK_INPUTS, (name) => task[name]), ...given(BATCH_INPUTS, (name) => batch[name]) };
}
function maskSecrets(inputs) {
  for (const { name, group } of DEFINITIONS.filter(({ secret }) => secret)) {
    const text5 = inputs[name] ?? "";
    const values = group === "environment" ? Object.values(resolveVariables(text5.split("\n"), process.env)) : [text5];
    for (const needle of values.flatMap(needlesOf)) core_exports3.setSecret(needle);
  }
}
function shareableInputs(inputs) {
  const shareable = DEFINITIONS.filter(({ secret, group, name }) => !secret && group !== "action" && name !== "app-id");
  return given(shareable, (name) => inputs[name]);
}
var jsonInput, given, readInputs, batchInput, publishJobResult;
var init_inputs = __esm({
  "src/action/inputs.ts"() {
    "use strict";
    init_core3();
    init_table();
    init_environment();
    init_redactor();
    init_workflow_inputs();
    jsonInput = (name) => JSON.parse(core_exports3.getInput(name) || "{}");
    given = (definitions, read) => Object.fromEntries(
      definitions.map(({ name }) => [name, String(read(name) ?? "").trim()]).filter(([, value]) => value)
    );
    readInputs = () => ({ ...workflowInputs(), ...given(DEFINITIONS, core_exports3.getInput) });
    batchInput = () => String(jsonInput("inputs").batch ?? "");
    publishJobResult = () => core_exports3.getInput("publish-result");
  }
});

// src/action/step.ts
import path79 from "node:path";
function openStep(out2, signal) {
  const { env } = process;
  const inputs = readInputs();
  maskSecrets(inputs);
  const { settings } = resolveSettings([inputs], "deliver");
  const found = forgeAccess(env, settings);
  const access = found && { ...found, signal };
  return {
    inputs,
    settings,
    env,
    repo: path79.resolve(env.GITHUB_WORKSPACE ?? ".", settings.checkoutPath ?? "."),
    out: out2,
    attempt: Number(env.GITHUB_RUN_ATTEMPT) || 1,
    access,
    remote: access ? remoteOf(access) : void 0,
    signal,
    progress
  };
}
var progress, settingsFor;
var init_step = __esm({
  "src/action/step.ts"() {
    "use strict";
    init_core3();
    init_forge();
    init_terminal();
    init_resolve();
    init_inputs();
    progress = {
      step: (name, detail) => core_exports3.info(inert(`\u25B6 ${name}${detail ? `: ${detail}` : ""}`)),
      info: (text5) => core_exports3.info(inert(text5)),
      warn: (text5) => core_exports3.warning(inert(text5))
    };
    settingsFor = ({ inputs }, layers) => resolveSettings([inputs, ...layers], "deliver").settings;
  }
});

// src/action/stages/whole.ts
var whole_exports = {};
__export(whole_exports, {
  runWhole: () => runWhole
});
async function runWhole(step) {
  const { inputs, repo, out: out2, env, signal, progress: progress2, remote } = step;
  leave("upload", "final");
  const { layers, objections, target, asker, context, baseRef } = await assign(step);
  leave("comment");
  if (objections.length) {
    const settings2 = settingsFor(step, layers);
    return conclude(step, writeStoppedRun(out2, { settings: settings2, asker, reasons: objections }), { settings: settings2, target });
  }
  leave("salvage");
  const { verdict, settings } = await runTask({
    ...{ repo, out: out2, env, signal, progress: progress2, remote, asker, context, baseRef },
    stage: step.settings.stage === "judge" ? "judge" : "all",
    layers: [inputs, ...layers],
    problems: step.settings.tasksFile ? [NOT_A_BATCH] : [],
    async admit(settings2, run2) {
      const skip = await whyDoneBefore(step, settings2, run2);
      if (!skip) await announceStart(step, settings2, run2, target);
      return skip;
    }
  });
  settle("salvage");
  await conclude(step, verdict, { settings, target });
}
var NOT_A_BATCH;
var init_whole = __esm({
  "src/action/stages/whole.ts"() {
    "use strict";
    init_run2();
    init_stopped();
    init_admission();
    init_conclude();
    init_assignment();
    init_leftovers();
    init_step();
    NOT_A_BATCH = "tasks-file needs a job for each task. Call the workflow batch.yml in place of this action.";
  }
});

// src/action/handover/handover.ts
import path80 from "node:path";
function parseHandover(sender, text5) {
  const [, attempt2, id, digest2] = /^(\d+)(?:\/(\d+)\/([0-9a-f]{64}))?$/.exec(text5) ?? [];
  return attempt2 ? { sender, attempt: Number(attempt2), sealed: digest2 ? { id: Number(id), digest: digest2 } : null } : null;
}
async function handOver(step, { id }, file) {
  setOutput2("handover", `${step.attempt}/${id}/${await sha256Of(file)}`);
}
function neededJobs({ settings }) {
  try {
    return needsSchema.parse(JSON.parse(settings.needs ?? ""));
  } catch {
    throw new Refusal(
      "invalid-settings",
      `stage: ${settings.stage} follows other jobs. Set needs to \${{ toJSON(needs) }}.`
    );
  }
}
function lostJob(step, sender) {
  const job = neededJobs(step)[sender];
  if (!job) return new Refusal("invalid-settings", `This job needs one that is named ${sender}. Add it to its needs.`);
  const { result } = job;
  const ended = result && result !== "success" ? `ended as "${result}" and ` : "";
  const message = `The ${sender} job ${ended}handed nothing over: it failed, timed out or lost its runner. Read its log, then re-run it.`;
  return new Refusal("interrupted", message);
}
async function receive(step, { sender, sealed }, file) {
  const dir = sealed && await download(sealed.id, step.out);
  if (dir && await sha256Of(path80.join(dir, file)).catch(() => null) === sealed.digest) return dir;
  throw new Refusal("artifact-rejected", `${file} is not as the ${sender} job left it. Start a new run.`);
}
async function receiveJson(step, from, file, schema) {
  return readChecked(path80.join(await receive(step, from, file), file), schema);
}
var needsSchema, promiseHandover, handoverFrom;
var init_handover = __esm({
  "src/action/handover/handover.ts"() {
    "use strict";
    init_mini();
    init_audit();
    init_run_folder();
    init_reasons();
    init_display();
    init_artifacts();
    needsSchema = record(
      string2(),
      object({ result: optional(string2()), outputs: nullish2(object({ handover: optional(string2()) })) })
    );
    promiseHandover = (step) => setOutput2("handover", step.attempt);
    handoverFrom = (step, sender) => parseHandover(sender, neededJobs(step)[sender]?.outputs?.handover ?? "");
  }
});

// src/publish/target.ts
var followUpSchema, redCiSchema, targetSchema;
var init_target = __esm({
  "src/publish/target.ts"() {
    "use strict";
    init_mini();
    followUpSchema = object({
      number: int(),
      head: string2(),
      /** Where it left its target branch. Work on any later base is committed as a merge. */
      mergeBase: string2(),
      /** One that we opened: its body and draft state follow the verdict. */
      ours: boolean4(),
      /** What counts against its earlier work, and this run does not measure again. */
      doubts: array(object({ code: string2(), message: string2() })),
      /** What was asked this time, to be taken up again if the worker does not finish. */
      request: optional(string2())
    });
    redCiSchema = object({
      /** The commit that it failed on. */
      commit: string2(),
      /** `command` is that of the step that failed, where the log names one. */
      jobs: array(object({ name: string2(), command: nullable(string2()) })),
      /** The token may not read CI's results. */
      unreadable: optional(boolean4()),
      /** When no person asked: this fix's place in a row of such fixes, from 1. */
      round: optional(int())
    });
    targetSchema = object({
      /** The pull request or issue that gets the comment. */
      number: int(),
      kind: _enum(["pull", "issue"]),
      /** The comment on a line that asked. The summary is then a reply in its thread. */
      reviewCommentId: optional(int()),
      /** The comment that asked for a task which may have been answered before. The new answer goes below it. */
      askedIn: optional(int()),
      /** Set when the request's words ("fix this") make no title. It serves if the worker gives none. */
      fallbackTitle: optional(string2()),
      /** The issue that passed work closes. */
      closes: optional(int()),
      followUp: optional(followUpSchema),
      ci: optional(redCiSchema)
    });
  }
});

// src/action/handover/task-plan.ts
import path81 from "node:path";
async function sendPlan(step, plan) {
  const file = path81.join(step.out, PLAN_FILE);
  writeJson(file, plan);
  await handOver(step, await uploadFile(artifactName(plan.run.task, step.attempt, "plan"), file), file);
}
async function receivePlan(step) {
  const handover = handoverFrom(step, "plan");
  if (!handover) throw lostJob(step, "plan");
  return receiveJson(step, handover, PLAN_FILE, taskPlanSchema);
}
var PLAN_FILE, scalar2, layerSchema, taskPlanSchema;
var init_task_plan = __esm({
  "src/action/handover/task-plan.ts"() {
    "use strict";
    init_mini();
    init_target();
    init_files();
    init_schema();
    init_artifacts();
    init_handover();
    PLAN_FILE = "plan.json";
    scalar2 = union([string2(), number2(), boolean4()]);
    layerSchema = record(string2(), nullish2(union([scalar2, array(scalar2)])));
    taskPlanSchema = object({
      run: runSchema,
      attempt: int(),
      base: object({ ref: nullable(string2()), sha: string2() }),
      /** These go on top of each job's own inputs, and hold no secret. */
      layers: array(layerSchema),
      context: optional(string2()),
      target: optional(targetSchema),
      earlierWork: optional(object({ from: string2(), to: string2(), orAfresh: optional(boolean4()) }))
    });
  }
});

// src/action/handover/matrix-task.ts
import { rm as rm6 } from "node:fs/promises";
async function assignFromBatch(step) {
  const handover = parseHandover("plan", batchInput());
  if (!handover) throw new Refusal("invalid-settings", "batch is for batch.yml to set. Remove it.");
  const { inputs, plan } = await receiveBatchPlan(step, handover);
  const task = plan.tasks.find(({ id }) => id === step.settings.taskId);
  if (!task) throw new Refusal("invalid-settings", `The batch has no task ${step.settings.taskId}.`);
  const layers = [inputs, task.layer, { "fail-on": "none" }];
  return { layers, baseRef: plan.base.ref ?? void 0, objections: [], batch: plan };
}
async function finishedTasks(step, plan, parts) {
  const planned = new Set(plan.tasks.map(({ id }) => id));
  const sent = (await listParts()).filter(({ task, part }) => planned.has(task) && parts.includes(part));
  const finished = await (0, import_p_limit.default)(DOWNLOADS_AT_ONCE).map(sent, async ({ id, task, attempt: attempt2 }) => {
    try {
      const dir = await download(id, step.out);
      const verdict = await readVerdict(dir).finally(() => rm6(dir, { recursive: true, force: true }));
      if (verdict.run.task !== task) throw new Error("it is another task's");
      return [{ attempt: attempt2, verdict }];
    } catch (error2) {
      step.progress.warn(`Could not read the verdict of ${task} (${messageOf(error2)}).`);
      return [];
    }
  });
  return finished.flat();
}
async function openPulls({ access }, plan) {
  if (!access || !plan.limits.maxOpenPrs) return [];
  const { openTaskPulls: openTaskPulls2 } = await Promise.resolve().then(() => (init_memory(), memory_exports));
  return (await openTaskPulls2(access)).filter(({ task }) => plan.ids.includes(task));
}
async function whyLimited(step, plan, settings) {
  const finished = await finishedTasks(step, plan, plan.limits.maxTotalTokens ? ["halting", "verdict"] : ["halting"]);
  const from = (now) => finished.filter(({ attempt: attempt2 }) => attempt2 === step.attempt === now).map(({ verdict }) => verdict);
  const open = await openPulls(step, plan);
  return limitReached(plan.limits, {
    verdicts: from(true),
    earlier: from(false),
    openPrs: open.map(({ number: number3 }) => number3),
    mayOpenPr: !["none", "comment"].includes(settings.publish) && !open.some(({ task }) => task === settings.taskId)
  });
}
var DOWNLOADS_AT_ONCE, batchPlanSchema, receiveBatchPlan;
var init_matrix_task = __esm({
  "src/action/handover/matrix-task.ts"() {
    "use strict";
    init_p_limit();
    init_mini();
    init_limits();
    init_plan_schema();
    init_run_folder();
    init_errors();
    init_reasons();
    init_inputs();
    init_artifacts();
    init_handover();
    init_task_plan();
    DOWNLOADS_AT_ONCE = 8;
    batchPlanSchema = object({ startedAt: string2(), inputs: record(string2(), string2()), plan: planSchema });
    receiveBatchPlan = (step, from) => receiveJson(step, from, PLAN_FILE, batchPlanSchema);
  }
});

// src/action/handover/waves.ts
var WAVE_SIZE, MOST_WAVES, inWaves;
var init_waves = __esm({
  "src/action/handover/waves.ts"() {
    "use strict";
    init_task_keys();
    WAVE_SIZE = 256;
    MOST_WAVES = Math.ceil(MOST_TASKS / WAVE_SIZE);
    inWaves = (ids) => Array.from(
      { length: Math.ceil(ids.length / WAVE_SIZE) },
      (_, wave) => ids.slice(wave * WAVE_SIZE, (wave + 1) * WAVE_SIZE)
    );
  }
});

// src/action/stages/batch.ts
var batch_exports2 = {};
__export(batch_exports2, {
  planBatch: () => planBatch,
  reportBatch: () => reportBatch
});
import path82 from "node:path";
async function postPage(step, batch, issue2, startedAt) {
  if (!issue2 || !step.access || step.settings.publish === "none") return;
  const { commentOnBatch: commentOnBatch2 } = await Promise.resolve().then(() => (init_tracking_issue(), tracking_issue_exports));
  const posted = await commentOnBatch2(step.access, step.settings, { batch, issue: issue2, startedAt });
  if ("url" in posted) setOutput2("comment-url", posted.url);
  else failStep(posted.problem);
}
async function showBatch(step, batch) {
  const page = renderBatch(batch, { runUrl: step.access?.runUrl, longest: LONGEST_JOB_SUMMARY });
  writeJson(path82.join(step.out, BATCH_FILES.batch), batch);
  writeAtomically(path82.join(step.out, BATCH_FILES.summary), page);
  setOutput2("summary", batchHeadline(batch));
  await showSummary(step, page);
  await uploadFolder(nameOf(step), step.out).then(
    (artifact) => showArtifact(step, artifact),
    (error2) => step.progress.warn(`Could not upload batch.json (${messageOf(error2)}).`)
  );
  if (batch.mustAct) failStep(batchHeadline(batch));
  else step.progress.info(batchHeadline(batch));
}
function annotate({ file, problems, warnings }) {
  const at = (line) => line === null ? {} : { file, startLine: line };
  for (const { line, message } of problems) core_exports3.error(inert(message), at(line));
  for (const { line, message } of warnings) core_exports3.warning(inert(message), at(line));
}
async function planBatch(step) {
  const startedAt = (/* @__PURE__ */ new Date()).toISOString();
  const file = step.settings.tasksFile ?? "";
  const forbidden = await whyForbidden(readTrigger(step), step);
  if (forbidden) return showBatch(step, refusedBatch(file, [forbidden.message]));
  const loaded = await loadPlan({ file, layers: [step.inputs], repo: step.repo, remote: step.remote });
  annotate(loaded);
  const { plan } = loaded;
  if (!plan) {
    const describe3 = (findings) => findings.map((one) => describeFinding(loaded.file, one));
    const refused = refusedBatch(loaded.file, describe3(loaded.problems), describe3(loaded.warnings));
    await showBatch(step, refused);
    return postPage(step, refused, step.settings.commentOn, startedAt);
  }
  const planFile = path82.join(step.out, PLAN_FILE);
  writeJson(planFile, { startedAt, inputs: shareableInputs(step.inputs), plan });
  await handOver(step, await uploadFile(`${nameOf(step)}.plan`, planFile), planFile);
  setOutput2("waves", JSON.stringify(inWaves(plan.tasks.map(({ id }) => id))));
  setOutput2("task-count", plan.tasks.length);
  setOutput2("max-parallel", plan.limits.maxParallel);
  step.progress.info(`${counted(plan.tasks.length, "task")} to run from ${plan.base.sha}.`);
}
async function reportBatch(step) {
  const handover = handoverFrom(step, "plan");
  if (!handover) throw lostJob(step, "plan");
  const { plan, startedAt } = await receiveBatchPlan(step, handover);
  const finished = await finishedTasks(step, plan, ["verdict", "halting"]);
  const batch = buildBatch(
    plan,
    finished.map(({ verdict }) => verdict)
  );
  await showBatch(step, batch);
  await postPage(step, batch, plan.commentOn, startedAt);
}
var nameOf;
var init_batch4 = __esm({
  "src/action/stages/batch.ts"() {
    "use strict";
    init_core3();
    init_finding();
    init_plan();
    init_report2();
    init_batch2();
    init_terminal();
    init_errors();
    init_files();
    init_batch();
    init_reasons();
    init_display();
    init_trigger();
    init_artifacts();
    init_handover();
    init_matrix_task();
    init_task_plan();
    init_waves();
    init_inputs();
    nameOf = ({ attempt: attempt2 }) => `codex-verdict.batch-${attempt2}`;
  }
});

// src/action/stages/plan.ts
var plan_exports = {};
__export(plan_exports, {
  assignTask: () => assignTask,
  planTask: () => planTask
});
import { randomUUID as randomUUID4 } from "node:crypto";
function assignTask(step) {
  if (!batchInput()) return assign(step);
  return assignFromBatch(step).catch((error2) => ({ layers: [], objections: reasonsOf(error2, step) }));
}
async function launch(step, { layers, asker, context, baseRef, target, batch }) {
  const startedAt = (/* @__PURE__ */ new Date()).toISOString();
  const { settings, problems } = resolveSettings([step.inputs, ...layers], "work");
  if (problems.length) throw new Refusal("invalid-settings", ...problems);
  const source = await openSource(step.repo);
  const { prompt, task, title, fingerprint } = await nameTask(settings, source.root, asker);
  const run2 = { id: randomUUID4(), task, title, fingerprint, startedAt, finishedAt: null };
  const skip = await whyDoneBefore(step, settings, run2) ?? (batch && await whyLimited(step, batch, settings));
  if (skip) throw new Refusal(skip.code, skip.message);
  const pinned = batch?.base ?? (await pinBase(source, settings.base ?? "HEAD", step.remote)).base;
  const base = { sha: pinned.sha, ref: pinned.ref ?? baseRef ?? null };
  const decided = { prompt, "task-id": task, base: base.sha };
  await sendPlan(step, { run: run2, attempt: step.attempt, base, layers: [...layers, decided], context, target });
  await announceStart(step, settings, run2, target);
  setOutput2("proceed", true);
  step.progress.info(`Task ${task} starts from ${base.sha}.`);
}
async function planTask(step) {
  const task = await assignTask(step);
  const { objections, asker, target } = task;
  const reasons = objections.length ? objections : await launch(step, task).then(
    () => [],
    (error2) => reasonsOf(error2, step)
  );
  if (reasons.length === 0) return;
  const settings = settingsFor(step, task.layers);
  const verdict = writeStoppedRun(step.out, { settings, asker, reasons });
  await conclude(step, verdict, { settings, target, inBatch: Boolean(batchInput()) });
}
var init_plan2 = __esm({
  "src/action/stages/plan.ts"() {
    "use strict";
    init_base();
    init_stopped();
    init_task();
    init_resolve();
    init_reasons();
    init_source();
    init_admission();
    init_conclude();
    init_display();
    init_assignment();
    init_failure();
    init_matrix_task();
    init_task_plan();
    init_inputs();
    init_step();
  }
});

// src/action/cut-off.ts
import path83 from "node:path";
async function reopen(out2, verdict) {
  const file = path83.join(out2, FILES.work);
  const work3 = await readChecked(file, workSchema).catch(() => null);
  if (!work3) return;
  writeJson(file, {
    ...work3,
    worker: work3.worker && { ...asTimedOut(work3.worker), history: work3.worker.history.map(asTimedOut) },
    workerFault: work3.worker?.ending === "cancelled" ? FAULT : work3.workerFault
  });
  writeVerdict(out2, { ...verdict, final: false });
}
var FAULT, wasCutOff, asTimedOut;
var init_cut_off = __esm({
  "src/action/cut-off.ts"() {
    "use strict";
    init_run_folder();
    init_files();
    init_facts();
    init_reasons();
    FAULT = "The work job reached its own time limit, or its runner was shut down.";
    wasCutOff = (work3) => work3.final && work3.base.sha !== null && hasReason(work3, "cancelled") && !hasReason(work3, "secret-in-patch");
    asTimedOut = (turn) => turn.ending === "cancelled" ? { ...turn, ending: "timed-out" } : turn;
  }
});

// src/action/handover/work-folder.ts
async function findWork(step, { run: run2 }) {
  const handover = handoverFrom(step, "work");
  if (handover?.sealed) return handover.sealed.id;
  const wanted = handover?.attempt ?? step.attempt;
  const parts = await listParts();
  return parts.findLast(({ task, attempt: attempt2, part }) => part === "work" && task === run2.task && attempt2 === wanted)?.id;
}
function vouchesForPatch(verdict) {
  const { final, outcome } = verdict;
  if (outcome === "unverified") return final && !hasReason(verdict, "cancelled");
  return final && ["passed", "stranded-passing", "needs-review"].includes(outcome);
}
async function receiveWork(step, plan) {
  const id = await findWork(step, plan);
  if (id === void 0) throw lostJob(step, "work");
  const dir = await download(id, step.out);
  const reject = (fault) => new Refusal("artifact-rejected", `The work job's ${fault} Run the task again.`);
  const verdict = await readVerdict(dir).catch((error2) => {
    throw reject(`verdict is unreadable: ${messageOf(error2).replace(`${dir}/`, "")}`);
  });
  if (vouchesForPatch(verdict)) throw reject(`verdict says ${verdict.outcome}, which only the verify job can find.`);
  if (verdict.patch && verdict.base.sha !== plan.base.sha) throw reject("patch is not on the planned base.");
  return { dir, verdict };
}
var init_work_folder = __esm({
  "src/action/handover/work-folder.ts"() {
    "use strict";
    init_run_folder();
    init_errors();
    init_reasons();
    init_artifacts();
    init_handover();
  }
});

// src/action/stages/measure.ts
var measure_exports = {};
__export(measure_exports, {
  verify: () => verify,
  work: () => work2
});
import { cp } from "node:fs/promises";
import path84 from "node:path";
async function run(step, stage, { layers, context, base }) {
  const { inputs, repo, out: out2, env, signal, progress: progress2, remote } = step;
  leave("salvage");
  leave("upload", stage);
  const request = { stage, repo, out: out2, env, signal, progress: progress2, remote, context, baseRef: base.ref ?? void 0 };
  const { verdict } = await runTask({ ...request, layers: [inputs, ...layers] });
  settle("salvage");
  return verdict;
}
async function passOn(step, stage, plan, verdict) {
  if (verdict.final) showOutputs(step, verdict);
  step.progress.info(verdict.final ? `${verdict.outcome}: ${verdict.summary}` : "The patch is ready to be verified.");
  if (step.signal.aborted) return failStep("The job was cancelled or timed out. The post step saves what there is.");
  try {
    const artifact = await uploadFolder(artifactName(plan.run.task, step.attempt, stage), step.out);
    settle("upload");
    showArtifact(step, artifact);
    await handOver(step, artifact, path84.join(step.out, FILES.verdict));
  } catch (error2) {
    failStep(`Could not upload the run folder (${messageOf(error2)}). The post step will try again.`);
  }
}
async function work2(step) {
  promiseHandover(step);
  const plan = await receivePlan(step);
  await passOn(step, "work", plan, await run(step, "work", plan));
}
async function verify(step) {
  const plan = await receivePlan(step);
  const received = await receiveWork(step, plan).catch((error2) => ({ reasons: reasonsOf(error2, step) }));
  if ("reasons" in received) {
    const verdict = writeStoppedRun(step.out, { settings: settingsFor(step, plan.layers), ...received });
    showOutputs(step, verdict);
    return step.progress.warn(verdict.summary);
  }
  await cp(received.dir, step.out, { recursive: true });
  if (wasCutOff(received.verdict)) await reopen(step.out, received.verdict);
  await passOn(step, "verify", plan, await run(step, "verify", plan));
}
var init_measure = __esm({
  "src/action/stages/measure.ts"() {
    "use strict";
    init_run2();
    init_run_folder();
    init_stopped();
    init_errors();
    init_conclude();
    init_cut_off();
    init_display();
    init_failure();
    init_artifacts();
    init_handover();
    init_task_plan();
    init_work_folder();
    init_leftovers();
    init_step();
  }
});

// src/action/stages/publish.ts
var publish_exports2 = {};
__export(publish_exports2, {
  publish: () => publish2
});
import { copyFile as copyFile7, cp as cp2, rm as rm7 } from "node:fs/promises";
import path85 from "node:path";
function whyStandingIn(result) {
  return result === "failure" ? { code: "interrupted", message: "The publish job failed before it gave a verdict. Read its log, then re-run it." } : { code: "cancelled", message: "The workflow run was cancelled before the patch was published." };
}
async function takeVerified(step, workDir) {
  const handover = handoverFrom(step, "verify");
  if (!handover) throw lostJob(step, "verify");
  const dir = await receive(step, handover, FILES.verdict);
  const verdict = await readVerdict(dir);
  if (!hasReason(verdict, "secret-in-patch")) {
    await rm7(path85.join(dir, FILES.patch), { force: true, recursive: true });
    await copyFile7(path85.join(workDir, FILES.patch), path85.join(dir, FILES.patch)).catch(nullIfMissing);
  }
  await cp2(dir, step.out, { recursive: true });
  return verdict;
}
async function gather(step, plan, settings) {
  let work3;
  try {
    work3 = await receiveWork(step, plan);
    const wasReopened = wasCutOff(work3.verdict) && handoverFrom(step, "verify");
    if (!work3.verdict.final || wasReopened) return await takeVerified(step, work3.dir);
    await cp2(work3.dir, step.out, { recursive: true });
    return work3.verdict;
  } catch (error2) {
    if (work3) await cp2(work3.dir, step.out, { recursive: true });
    const stopped = writeStoppedRun(step.out, { settings, reasons: reasonsOf(error2, step), from: work3?.verdict });
    const startedAt = work3 || plan.attempt < step.attempt ? stopped.run.startedAt : plan.run.startedAt;
    return { ...stopped, run: { ...stopped.run, startedAt }, worker: work3 ? stopped.worker : null };
  }
}
function asPlanned(verdict, { run: run2, base }) {
  const startedAt = Date.parse(verdict.run.startedAt) > Date.parse(run2.startedAt) ? verdict.run.startedAt : run2.startedAt;
  return {
    ...verdict,
    run: { ...verdict.run, task: run2.task, title: run2.title, fingerprint: run2.fingerprint, startedAt },
    base: { ref: base.ref, sha: verdict.base.sha ?? base.sha },
    delivery: null
  };
}
async function reportLostPlan(step, error2) {
  const { layers, objections, asker, target } = await assignTask(step);
  const settings = settingsFor(step, layers);
  const reasons = objections.length ? objections : reasonsOf(error2, step);
  const verdict = writeStoppedRun(step.out, { settings, asker, reasons });
  await conclude(step, verdict, { settings, target, inBatch: Boolean(batchInput()) });
}
async function publish2(step) {
  let plan;
  try {
    plan = await receivePlan(step);
  } catch (error2) {
    return reportLostPlan(step, error2);
  }
  const { settings, problems } = resolveSettings([step.inputs, ...plan.layers], "deliver");
  const replaced = publishJobResult();
  const objections = [
    ...new Refusal("invalid-settings", ...problems).reasons,
    ...replaced ? [whyStandingIn(replaced)] : []
  ];
  const verdict = lower(asPlanned(await gather(step, plan, settings), plan), objections);
  writeVerdict(step.out, verdict);
  leave("comment");
  await conclude(step, verdict, {
    settings: replaced ? { ...settings, publishOn: [] } : settings,
    target: plan.target,
    expectedBase: plan.base.sha,
    inBatch: Boolean(batchInput())
  });
}
var init_publish3 = __esm({
  "src/action/stages/publish.ts"() {
    "use strict";
    init_lower();
    init_run_folder();
    init_stopped();
    init_resolve();
    init_files();
    init_reasons();
    init_conclude();
    init_cut_off();
    init_failure();
    init_handover();
    init_task_plan();
    init_work_folder();
    init_inputs();
    init_leftovers();
    init_step();
    init_plan2();
  }
});

// src/action/run-stage.ts
async function stageOf({ settings }) {
  switch (settings.stage) {
    case "all":
    case "judge":
      return (await Promise.resolve().then(() => (init_whole(), whole_exports))).runWhole;
    case "plan":
      return settings.tasksFile ? (await Promise.resolve().then(() => (init_batch4(), batch_exports2))).planBatch : (await Promise.resolve().then(() => (init_plan2(), plan_exports))).planTask;
    case "work":
    case "verify":
      return (await Promise.resolve().then(() => (init_measure(), measure_exports)))[settings.stage];
    case "publish":
      return (await Promise.resolve().then(() => (init_publish3(), publish_exports2))).publish;
    case "report":
      return (await Promise.resolve().then(() => (init_batch4(), batch_exports2))).reportBatch;
  }
}
async function runStage(step) {
  try {
    await (await stageOf(step))(step);
  } catch (error2) {
    const reasons = reasonsOf(error2, step);
    for (const { message } of reasons) failStep(message);
    const from = await readVerdict(step.out).catch(() => void 0);
    showOutputs(step, writeStoppedRun(step.out, { settings: step.settings, reasons, from }));
  }
}
var init_run_stage = __esm({
  "src/action/run-stage.ts"() {
    "use strict";
    init_run_folder();
    init_stopped();
    init_conclude();
    init_display();
    init_failure();
  }
});

// src/action/main.ts
var main_exports2 = {};
import { mkdtempSync as mkdtempSync2 } from "node:fs";
import { tmpdir as tmpdir3 } from "node:os";
import path86 from "node:path";
var cancel, out;
var init_main2 = __esm({
  async "src/action/main.ts"() {
    "use strict";
    init_leftovers();
    init_run_stage();
    init_step();
    cancel = new AbortController();
    for (const name of ["SIGINT", "SIGTERM"]) process.on(name, () => cancel.abort());
    out = mkdtempSync2(path86.join(process.env.RUNNER_TEMP || tmpdir3(), "codex-verdict-"));
    leave("out", out);
    await runStage(openStep(out, cancel.signal));
    process.stdout.write("", () => process.exit());
  }
});

// src/action/finish-leftovers.ts
var finish_leftovers_exports = {};
__export(finish_leftovers_exports, {
  finishLeftovers: () => finishLeftovers
});
async function answer2(step) {
  const target = targetOf(readTrigger(step));
  if (!target && !step.settings.commentOn) return;
  const { run: run2 } = await verdictIn(step);
  await deliver(step, run2.task, { settings: { ...step.settings, publishOn: [] }, target });
}
async function upload2(step) {
  const verdict = await verdictIn(step);
  const part = ["work", "verify"].find((stage) => stage === leftover("upload"));
  const name = artifactName(verdict.run.task, step.attempt, part);
  const artifact = hasArtifacts(step.env) ? showArtifact(step, await uploadFolder(name, step.out)) : void 0;
  step.progress.info(`${verdict.outcome}: ${verdict.summary}`);
  if (!part) await showSummary(step, renderSummary(verdict, { runUrl: step.access?.runUrl, artifact }));
}
async function finishLeftovers(step) {
  const chores = [
    ["salvage", "save the worker's patch", () => salvageRun(step.out, step.env, step.progress)],
    // A cancelled job has five minutes in all, so the work goes up before a slow forge can use them.
    ["upload", "upload the run folder", () => upload2(step)],
    ["comment", "finish the comment", () => answer2(step)]
  ];
  for (const [name, what, chore] of chores) {
    if (leftover(name)) await chore().catch((error2) => step.progress.warn(`Could not ${what} (${messageOf(error2)}).`));
  }
}
var KILLED, verdictIn;
var init_finish_leftovers = __esm({
  "src/action/finish-leftovers.ts"() {
    "use strict";
    init_summary();
    init_recover();
    init_run_folder();
    init_stopped();
    init_errors();
    init_conclude();
    init_display();
    init_trigger();
    init_artifacts();
    init_leftovers();
    KILLED = { code: "interrupted", message: "The step was killed before the run began. Run it again." };
    verdictIn = ({ out: out2, settings }) => readVerdict(out2).catch(() => writeStoppedRun(out2, { settings, reasons: [KILLED] }));
  }
});

// src/action/post.ts
var post_exports = {};
var init_post = __esm({
  async "src/action/post.ts"() {
    "use strict";
    init_leftovers();
    init_step();
    if (leftover("salvage") || leftover("comment") || leftover("upload")) {
      const { finishLeftovers: finishLeftovers2 } = await Promise.resolve().then(() => (init_finish_leftovers(), finish_leftovers_exports));
      await finishLeftovers2(openStep(leftover("out"), new AbortController().signal));
      process.stdout.write("", () => process.exit());
    }
  }
});

// <stdin>
var cli = () => init_main().then(() => main_exports);
var action = () => init_main2().then(() => main_exports2);
var post = () => init_post().then(() => post_exports);
export {
  action,
  cli,
  post
};
