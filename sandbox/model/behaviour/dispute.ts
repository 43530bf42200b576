import type { Behaviour } from "./behaviour.ts";

export const dispute: Behaviour = {
  answersWith: "conceded",
  move(_transcript, { concede = false }) {
    const reason = concede
      ? "The stand-in judge was scripted to concede."
      : "The stand-in judge upholds every finding unless it is scripted to concede.";
    return { answer: { reason, conceded: concede } };
  },
};
