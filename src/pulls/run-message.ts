export interface PullKey {
  repositoryId: number;
  number: number;
}

/** Only a pointer: what the run is for is read from the pull request's object when it is claimed. */
export interface RunMessage extends PullKey {
  kind: "run";
  runId: string;
}
