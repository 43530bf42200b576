import type { Message, MessageCreateParamsBase } from "@anthropic-ai/sdk/resources/messages";

export type ModelRequest = Omit<MessageCreateParamsBase, "stream">;

/** Plain data, so that a journal can store it. */
export type ModelReply =
  | { kind: "answered"; message: Message }
  /** No call was made. `reason` is a sentence that names the setting in the way. */
  | { kind: "refused"; setting: string; reason: string };

export interface CallOptions {
  /** The fraction of the run's cap that may be in use once this call is reserved. Default 1. */
  share?: number;
}

/** The one way to call a model. Every implementation pays from a reservation made first. */
export interface Model {
  /** Throws a `Fault` when the provider fails. */
  call(request: ModelRequest, options?: CallOptions): Promise<ModelReply>;
}
