/** What `doctor` says of one thing. Only `failed` means that a run would not work. */
export interface Result {
  status: 'ok' | 'warning' | 'failed' | 'skipped';
  message: string;
}

export const ok = (message: string): Result => ({ status: 'ok', message });
export const warning = (message: string): Result => ({ status: 'warning', message });
export const failed = (message: string): Result => ({ status: 'failed', message });
export const skipped = (message: string): Result => ({ status: 'skipped', message });
