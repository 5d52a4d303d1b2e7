import { named, type Runner } from './runner.ts';

/** `rake test` starts minitest or test-unit, whose readers read it. Both take `-v` through TESTOPTS. */
export const rake: Runner = {
  name: 'rake',
  commands: ['rake test', 'rake spec'],
  naming: {
    options: ['TESTOPTS=-v'],
    unless: /^TEST_?OPTS?=/,
    unlessSet: { files: ['Rakefile'], pattern: /\.options\b|TEST_?OPT/ },
  },
  configuration: { file: named('Rakefile', String.raw`[\w-]+\.rake`) },
  keepGoing: {
    needless: {
      goals: /^(?:test|spec)$/,
      parts: {
        files: ['Rakefile'],
        pattern: /task\W{1,3}(?:test|spec)\W{0,4}(?::|=>) *(?:\[.*,|%[iw].\S+ )|\.invoke\b/,
      },
    },
  },
  notFound: [[/^Don't know how to build task '([^'\n]+)'/m, 'task']],
};
