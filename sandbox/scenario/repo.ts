import type { FileContent } from "../github/actions/inputs.ts";
import type { Role } from "../github/records.ts";
import type { StandInGitHub } from "../github/server.ts";
import { Pull, type Details } from "./pull.ts";

/** A repository on the stand-in GitHub, with the App installed. */
export class Repo {
  /** `owner/name` */
  readonly name: string;
  readonly id: number;
  readonly #github: StandInGitHub;

  constructor(github: StandInGitHub, name: string) {
    this.name = name;
    this.id = github.read.repoId(name);
    this.#github = github;
  }

  /** `writer` opens it, unless `user` names another. */
  async openPull(details: Details<"openPull">): Promise<Pull> {
    const input = { repo: this.name, user: "writer", ...details };
    return new Pull(this.#github, await this.#github.actions.openPull(input));
  }

  /** Commits to `main`, and returns the commit's id. */
  async commit(
    files: Record<string, FileContent>,
    details: Details<"createRepo", "files"> = {},
  ): Promise<string> {
    return (await this.#github.actions.createRepo({ repo: this.name, files, ...details })).sha;
  }

  setRole(user: string, role: Role): Promise<void> {
    return this.#github.actions.setPermission({ repo: this.name, user, role });
  }
}
