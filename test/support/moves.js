// Small projects, and what a scripted model can do in them.

export const nodeTest = (name, body) =>
  `const { test } = require('node:test');\nconst assert = require('node:assert');\ntest('${name}', () => { ${body} });\n`;

export const SUM_BUG = 'module.exports = (a, b) => a - b;\n';
export const SUM_FIXED = 'module.exports = (a, b) => a + b;\n';

/** "adds" fails and "shouts" passes. */
export const BUGGY = {
  '.gitignore': 'generated/\nnode_modules/\n',
  'package.json': '{\n  "name": "app",\n  "scripts": { "test": "node --test" }\n}\n',
  'sum.js': SUM_BUG,
  'sum.test.js': nodeTest('adds', "assert.equal(require('./sum')(2, 1), 3);"),
  'shout.js': 'module.exports = (text) => text.toUpperCase();\n',
  'shout.test.js': nodeTest('shouts', "assert.equal(require('./shout')('a'), 'A');"),
};
export const GREEN = { ...BUGGY, 'sum.js': SUM_FIXED };
export const RED_MAIN = { ...BUGGY, 'legacy.test.js': nodeTest('legacy export', "assert.fail('long broken');") };

/** A step for the model. Its `shell` also serves as a `worker-command`. */
export const write = (file, content) => ({
  shell: `mkdir -p "$(dirname '${file}')" && echo ${Buffer.from(content).toString('base64')} | base64 -d > '${file}'`,
});

export const says = (report = {}) => ({
  message: {
    status: 'done',
    blocker: null,
    summary: 'Done.',
    files: [],
    checks: [],
    notDone: [],
    assumptions: [],
    ...report,
  },
});

export const FIX = { patch: `*** Begin Patch\n*** Update File: sum.js\n@@\n-${SUM_BUG}+${SUM_FIXED}*** End Patch` };
export const BREAK = write('shout.js', 'module.exports = (text) => text;\n');
export const DONE = says({ checks: [{ command: 'node --test', passed: true }] });
export const DIE = { http: 400, error: { message: 'the turn ends here' }, repeat: true };
export const HANG = { hang: true, repeat: true };
export const QUOTA = {
  http: 429,
  error: { message: 'No quota left.', type: 'insufficient_quota', code: 'insufficient_quota' },
  repeat: true,
};
