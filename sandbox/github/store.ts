import { generateKeyPair, randomBytes } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";

import { now } from "../clock.ts";
import type { Account, App, State } from "./records.ts";

export const APP_ID = 7001;
export const APP_SLUG = "winnow";
export const BOT = "winnow[bot]";
export const WORKFLOW_BOT: Account = {
  id: 41898282,
  login: "github-actions[bot]",
  type: "Bot",
  role: "none",
};

const ACCOUNTS: Account[] = [
  { id: 1, login: "owner", type: "User", role: "admin" },
  { id: 2, login: "writer", type: "User", role: "write" },
  { id: 3, login: "writer2", type: "User", role: "write" },
  { id: 4, login: "reader", type: "User", role: "read" },
  { id: 5, login: "stranger", type: "User", role: "none" },
  { id: 6, login: "other[bot]", type: "Bot", role: "none" },
  { id: 7, login: BOT, type: "Bot", role: "none" },
];

export function timestamp(at: string | number = now()): string {
  return new Date(at).toISOString().replace(/\.\d+Z$/, "Z");
}

async function newApp(): Promise<App> {
  const { privateKey } = await promisify(generateKeyPair)("rsa", { modulusLength: 2048 });
  return {
    credentials: {
      appId: String(APP_ID),
      privateKey: privateKey.export({ type: "pkcs1", format: "pem" }).toString(),
      webhookSecret: randomBytes(20).toString("hex"),
      clientId: `Iv23${randomBytes(8).toString("hex")}`,
      clientSecret: randomBytes(20).toString("hex"),
    },
    permissions: {
      metadata: "read",
      contents: "read",
      issues: "read",
      pull_requests: "write",
      checks: "write",
      merge_queues: "read",
      repository_advisories: "read",
    },
    events: [
      "check_run",
      "installation_target",
      "issue_comment",
      "merge_group",
      "pull_request",
      "pull_request_review",
      "pull_request_review_comment",
      "pull_request_review_thread",
      "push",
      "repository",
      "repository_advisory",
    ],
    owner: "owner",
    callbackUrls: [],
    setupUrl: null,
    createdAt: timestamp(),
  };
}

export async function loadState(stateDir: string): Promise<State> {
  const file = join(stateDir, "github.json");
  // Only saveState writes this file.
  if (existsSync(file)) return JSON.parse(readFileSync(file, "utf8")) as State;
  const state: State = {
    lastId: 1000,
    app: await newApp(),
    accounts: structuredClone(ACCOUNTS),
    installations: [],
    repositories: [],
    tokens: [],
    deliveryMode: "on",
    held: [],
    deliveries: [],
  };
  mkdirSync(stateDir, { recursive: true });
  saveState(stateDir, state);
  return state;
}

/** Synchronous and atomic, so that whatever was answered survives a kill. */
export function saveState(stateDir: string, state: State): void {
  const file = join(stateDir, "github.json");
  writeFileSync(`${file}.next`, JSON.stringify(state), { mode: 0o600 });
  renameSync(`${file}.next`, file);
}

/** One sequence for every kind, so that an id used on the wrong route finds nothing. */
export function nextId(state: State): number {
  state.lastId += 1;
  return state.lastId;
}
