/** The pull request or issue that a run answers. */
export interface Target {
  number: number;
  kind: 'pull' | 'issue';
  /** A pull request's branch and its commit, as the event gave them. Delivery asks the forge for their present state. */
  headRef?: string;
  headSha?: string;
  /** The comment on a line that asked. The summary is then a reply in its thread. */
  reviewCommentId?: number;
}
