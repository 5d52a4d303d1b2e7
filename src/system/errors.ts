export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export const saysDiskFull = (text: string): boolean => /ENOSPC|No space left|Disk quota exceeded/i.test(text);
