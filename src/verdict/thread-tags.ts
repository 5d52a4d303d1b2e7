// A tag leads from a review thread to its requirements and to the worker's reply.

export const threadTag = (id: number): string => `[T${id}]`;

/** Whether a brief's context holds a thread. What people wrote there is quoted, so it cannot begin a line. */
export const hasThreads = (context = ''): boolean => /^### \[T\d+\]/m.test(context);

/** Models drop the brackets. */
export const namesThread = (text: string, id: number): boolean => new RegExp(`\\bT${id}\\b`, 'i').test(text);

export const withoutTags = (text: string): string => text.replace(/\[T\d+\]:? */g, '');
