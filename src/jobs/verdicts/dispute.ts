import type { Install } from "../install.ts";

export interface DisputeMessage {
  kind: "dispute";
}

export async function checkDispute(_install: Install, _message: DisputeMessage): Promise<void> {}
