import { z } from "zod";

import { type Behaviour, STAND_IN } from "./behaviour.ts";
import { fencedRecords } from "./transcript.ts";

/** Like a real model, it names one folder that the repository is unlikely to have. */
const INVENTED = { glob: "imagined-by-the-stand-in/**", why: STAND_IN, checks: [] };

export const profile: Behaviour = {
  answersWith: "critical_paths",
  move({ prompt }) {
    const sensitive = fencedRecords(prompt, "sensitive", z.object({ path: z.string() }));
    const globs = sensitive.map(({ path }) => (path.endsWith("/") ? `${path}**` : path));
    const critical = globs.map((glob) => ({
      glob,
      why: "Its name suggests that a mistake here is costly.",
      checks: [`Every change to ${glob} keeps its checks on input and permission.`],
    }));
    return {
      answer: {
        summary: `${STAND_IN} It chose these paths by their names alone.`,
        critical_paths: [...critical, INVENTED],
        risk_paths: globs
          .filter((glob) => /migration|schema/i.test(glob))
          .map((glob) => ({ label: "Database schema", glob })),
        review_rules: [],
        do_not_flag: [],
      },
    };
  },
};
