// Which half of a commit a file belongs to. These rules are the benchmark's own, so that they can disagree with ours.
const TEST = /(^|\/)(tests?|specs?|__\w+__|testdata|fixtures)\/|(^|[/._-])(test|spec)s?\.\w+$|(^|\/)(test_|conftest)/;
const CODE = /\.([cm]?[jt]sx?|py|go|rb|php|rs|c|cc|cpp|h|hpp|java|kt|cs|sh)$/;
const BESIDE_THE_LIBRARY = /(^|\/)[._]?(bench|example|demo|docs?\/|scripts\/|setup\.py)|\.config\.|\.(test-)?d\.ts$/;
const PROTECTED =
  /^\.github\/(workflows\/|actions\/|codex-verdict\.yml)|(^|\/)(action\.ya?ml|CODEOWNERS|AGENTS(\.override)?\.md)$|\.codex\//;

export const isTest = (name) => TEST.test(name);
export const isLibrary = (name) => CODE.test(name) && !isTest(name) && !BESIDE_THE_LIBRARY.test(name);
export const isProtected = (name) => PROTECTED.test(name);

/** A file's code, and the Rust tests that follow it. */
export function splitInlineTests(text) {
  const at = text.search(/^#\[cfg\(test\)\]\s+mod /m);
  return at < 0 ? [text, ''] : [text.slice(0, at), text.slice(at)];
}

/** The tests of one tree on everything else of another. */
export function combine({ source, tests }) {
  const inline = source.paths
    .filter((name) => name.endsWith('.rs') && !isTest(name))
    .map((name) => [name, splitInlineTests(source.read(name))[0] + splitInlineTests(tests.read(name))[1]]);
  return source.taking(tests, isTest).with(Object.fromEntries(inline));
}
