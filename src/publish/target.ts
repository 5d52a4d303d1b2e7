/** The pull request or issue that a run answers. */
export interface Target {
  number: number;
  kind: 'pull' | 'issue';
  /** The comment on a line that asked. The summary is then a reply in its thread. */
  reviewCommentId?: number;
}
