import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

/** Runs a line in a folder that holds the text files of a tree. `then` sees the folder afterwards. */
export const runIn = (files, then) => async (line) => {
  const cwd = mkdtempSync(join(tmpdir(), 'make '));
  for (const [path, content] of Object.entries(files).filter(([, text]) => typeof text === 'string')) {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), content);
  }
  const { status, stdout } = spawnSync('bash', ['--norc', '-c', line], { cwd, encoding: 'utf8' });
  then?.(cwd);
  rmSync(cwd, { recursive: true });
  return status === 0 ? stdout : null;
};

/** Reads from a tree given as paths and contents. An object stands for its JSON. */
export const tree = (files) => async (path) => {
  const content = Object.hasOwn(files, path) ? files[path] : null;
  return content === null || typeof content === 'string' ? content : JSON.stringify(content);
};

export const withScripts = (scripts, more = {}) => ({ 'package.json': { scripts, ...more } });
