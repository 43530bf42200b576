import type { Settings } from "../../contract/settings.ts";
import { askOnce } from "../../engine/answers/ask-once.ts";
import type { Journal } from "../../engine/input.ts";
import type { Model } from "../../model/model.ts";
import { Fault } from "../../platform/fault.ts";
import { digest } from "../../platform/text/digest.ts";
import type { Ask } from "./evidence.ts";

const ATTEMPTS = 2;

/** Asks the drafter. Each answer is kept under its question, so a repeat pays for nothing. */
export function askingOnce(model: Model, models: Settings["models"], journal: Journal): Ask {
  return (question) =>
    journal.once(digest(models.drafter, question.instructions, question.material), async () => {
      for (let attempt = 0; attempt < ATTEMPTS; attempt += 1) {
        const { answer } = await askOnce(model, models, question);
        if (answer !== null) return answer;
      }
      throw new Fault("upstream", "The model's answer was cut short or malformed, twice.");
    });
}
