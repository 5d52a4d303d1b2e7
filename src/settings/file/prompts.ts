import { isUtf8 } from 'node:buffer';
import { readFile, stat } from 'node:fs/promises';
import path from 'node:path';
import { messageOf } from '../../system/errors.ts';
import { nullIfMissing } from '../../system/files.ts';
import { LONGEST_PROMPT } from '../conflicts.ts';

export class NotUtf8 extends Error {}

/** Without its byte order mark. Throws an Error that continues a sentence about the file. */
export function utf8TextOf(content: Buffer): string {
  if (!isUtf8(content) || content.includes(0)) throw new NotUtf8('is not UTF-8 text');
  return new TextDecoder().decode(content);
}

/** Throws an Error that continues a sentence about the file. */
export async function readTextWithin(file: string, mostBytes: number, limit: string): Promise<string> {
  const found = await stat(file).catch(nullIfMissing);
  if (!found) throw new Error('does not exist');
  if (!found.isFile()) throw new Error('is not a file');
  if (found.size > mostBytes) throw new Error(`is over the limit of ${limit}`);
  const content = await readFile(file).catch((error) => {
    throw new Error(`cannot be read (${messageOf(error)})`);
  });
  return utf8TextOf(content);
}

/** Throws an Error that names the fault and its remedy. `origin` names the folder for the user. */
export async function readPrompt(name: string, folder: string, origin: string): Promise<string> {
  const file = path.resolve(folder, name);
  const limit = `${LONGEST_PROMPT} characters`;
  try {
    const text = (await readTextWithin(file, LONGEST_PROMPT * 4, limit)).replace(/\r\n?/g, '\n').trim();
    if (text.length > LONGEST_PROMPT) throw new Error(`is over the limit of ${limit}`);
    if (!text) throw new Error('is empty');
    return text;
  } catch (error) {
    const remedy = `Name a UTF-8 text file that holds the task; a relative path starts at ${origin}.`;
    throw new Error(`prompt-file ${file} ${messageOf(error)}. ${remedy}`);
  }
}
