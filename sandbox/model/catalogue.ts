import { Rejection } from "./api-error.ts";

export interface ModelTraits {
  contextTokens: number;
  outputTokens: number;
  /** A shorter prefix is not cached, and no error says so. */
  cacheMinimum: number;
  takesEffort: boolean;
  /** From the 5.5 models on: no forced tool and no prefill. */
  isRecent: boolean;
  alwaysThinks: boolean;
}

const EARLIER: ModelTraits = {
  contextTokens: 1_000_000,
  outputTokens: 128_000,
  cacheMinimum: 1024,
  takesEffort: true,
  isRecent: false,
  alwaysThinks: false,
};
const RECENT: ModelTraits = { ...EARLIER, cacheMinimum: 512, isRecent: true };
const THINKER: ModelTraits = { ...RECENT, alwaysThinks: true };

// The cache minimum of the 5.6 models is unpublished, and taken to be that of the 5.5 models.
const MODELS = new Map<string, ModelTraits>([
  ["claude-opus-5-6", THINKER],
  ["claude-opus-5-5", THINKER],
  ["claude-opus-5", { ...EARLIER, cacheMinimum: 512 }],
  ["claude-opus-4-8", EARLIER],
  ["claude-opus-4-7", { ...EARLIER, cacheMinimum: 2048 }],
  ["claude-opus-4-6", { ...EARLIER, cacheMinimum: 4096 }],
  ["claude-sonnet-5-6", THINKER],
  ["claude-sonnet-5-5", RECENT],
  ["claude-sonnet-5", EARLIER],
  ["claude-sonnet-4-6", EARLIER],
  ["claude-haiku-5-5", RECENT],
  [
    "claude-haiku-4-5",
    {
      ...EARLIER,
      contextTokens: 200_000,
      outputTokens: 64_000,
      cacheMinimum: 4096,
      takesEffort: false,
    },
  ],
  ["claude-fable-5-2", THINKER],
  ["claude-fable-5-1", THINKER],
  ["claude-fable-5", THINKER],
]);

export function traitsOf(model: string): ModelTraits {
  const traits = MODELS.get(model);
  if (!traits) throw new Rejection(`model: ${model}`, 404);
  return traits;
}

export function describeModel(id: string): object {
  const traits = traitsOf(id);
  return {
    type: "model",
    id,
    display_name: `Stand-in for ${id}`,
    created_at: new Date(0).toISOString(),
    lifecycle: "active",
    max_input_tokens: traits.contextTokens,
    max_tokens: traits.outputTokens,
    capabilities: null,
    line: null,
    deprecated_at: null,
    retires_at: null,
  };
}
