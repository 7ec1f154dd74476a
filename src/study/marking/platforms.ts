/** A student, as a learning platform names them in the files that it hands over. */
export interface Sender {
  /** The same for all their files. */
  readonly id: string;
  readonly name: string;
}

/** `Ada Lovelace_4711_assignsubmission_file_`, as a folder or before a file's name. */
const MOODLE = /^(.+)_(\d+)_assignsubmission_/;
/** `Week 3_alovelace_attempt_2025-10-03-12-00-00`, and then `_work.json`, or `.txt` for the receipt. */
const BLACKBOARD = /_([^_]+)_attempt_\d{4}(?:-\d\d){5}/;
const RECEIPT = /_attempt_\d{4}(?:-\d\d){5}\.txt$/;
/** `lovelaceada_LATE_4711_815162_work.json`, with the student's number and the file's. */
const CANVAS = /^([\p{L}\p{M}'-]+)_(?:late_)?(\d+)_(?!20\d\d_)(?:\d{3,}_|text\.html$|link\.html$)/iu;
/** With one number, which is then too long to be a year or a week. */
const SHORT_CANVAS = /^([\p{L}\p{M}'-]+)_(?:late_)?(?!20\d\d[01]\d[0-3]\d_)(\d{5,})_/iu;

export function senderOf(path: string): Sender | undefined {
  const parts = path.split(/[/\\]/);
  const firstMatch = (pattern: RegExp, among: readonly string[]): RegExpExecArray | undefined =>
    among.map((part) => pattern.exec(part)).find((match) => match !== null);
  const moodle = firstMatch(MOODLE, parts);
  if (moodle) return { id: `moodle ${moodle[2]}`, name: moodle[1]! };
  const blackboard = firstMatch(BLACKBOARD, parts);
  if (blackboard) return { id: `blackboard ${blackboard[1]}`, name: blackboard[1]! };
  // Canvas names files, and a student's may be a zip.
  const files = parts.filter((part, at) => at === parts.length - 1 || /\.zip$/i.test(part)).reverse();
  const canvas = firstMatch(CANVAS, files) ?? firstMatch(SHORT_CANVAS, files.slice(0, 1));
  return canvas && { id: `canvas ${canvas[2]}`, name: canvas[1]! };
}

export function isReceipt(path: string): boolean {
  return RECEIPT.test(path);
}

/** A receipt starts `Name: Ada Lovelace (alovelace)`, in the course's language. */
export function nameInReceipt(text: string): string | undefined {
  return /^[^:：\n]{1,20}[:：] *(\S.{0,200}) \([^()\n]+\)\s*$/m.exec(text.slice(0, 300))?.[1];
}
