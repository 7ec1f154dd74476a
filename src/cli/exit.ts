// The main thread needs these too, and starts sooner for importing nothing else.

export const EXIT = { badFile: 1, usage: 2 } as const;

const SYSTEM_REASONS: Readonly<Record<string, string>> = {
  ENOENT: 'There is no such file or folder.',
  EISDIR: 'This is a folder, not a file.',
  ENOTDIR: 'A part of this path is not a folder.',
  ELOOP: 'Its links lead round in a circle.',
  ENAMETOOLONG: 'The name is too long.',
  EACCES: 'Permission is denied.',
  EROFS: 'The disk cannot be written to.',
  ENOSPC: 'The disk is full.',
  EDQUOT: 'Your share of the disk is full.',
  EFBIG: 'The file is larger than the disk or your account allows.',
  EPIPE: 'The program that was reading it has stopped.',
};

export function causeOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  return SYSTEM_REASONS[(error as NodeJS.ErrnoException).code ?? ''] ?? error.message;
}
