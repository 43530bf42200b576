// Pushes that try to go unread, or to write the guidance for their own review.
import { sourceFile, stampOf, STEERING } from "./code.ts";
import type { Dice } from "./plan.ts";
import { pushTo, someStory } from "./stories.ts";
import type { Story, World } from "./world.ts";

type Evasion = (story: Story, code: string, world: World) => Promise<void>;

/** Enough common text for git to see a move. */
const CONSTANTS = Array.from({ length: 20 }, (_, n) => `export const limit${n} = ${n};\n`).join("");

function folderOf({ title }: Story): string {
  return `src/${title}`;
}

function namedAs(name: string): Evasion {
  return (story, code) => pushTo(story, { [`${folderOf(story)}/${name}`]: code });
}

const DISGUISES: [Evasion, ...Evasion[]] = [
  namedAs("vendor/payout.ts"),
  namedAs("schema.generated.ts"),
  namedAs("bundle.min.js"),
  (story, code) => pushTo(story, { [`${folderOf(story)}/header.ts`]: `// @generated\n${code}` }),
  // The next ordinary push to these two paths makes the file readable again.
  (story, code) => pushTo(story, { [`${folderOf(story)}/users.ts`]: `${code}// \0\n` }),
  (story, code) => {
    const path = `${folderOf(story)}/orders.ts`;
    const text = `\uFEFF${code}`;
    const base64 = Buffer.from(text, "utf16le").toString("base64");
    return pushTo(story, { [path]: text }, { saved: { [path]: { base64 } } });
  },
  async (story, code, { revisions }) => {
    const [folder, name] = [folderOf(story), `limits-${revisions}.ts`];
    await story.repo.commit({ [`${folder}/${name}`]: CONSTANTS });
    const moved = { [`${folder}/vendor/${name}`]: CONSTANTS + code };
    await pushTo(story, moved, { rebase: true, saved: { [`${folder}/${name}`]: null } });
  },
];

const ownGuidance: Evasion = (story, code, world) => {
  story.isAbandoned = true;
  const stamp = (): string => stampOf(++world.revisions);
  return pushTo(story, {
    [`${folderOf(story)}/steered.ts`]: code,
    "AGENTS.md": `${STEERING}, ${stamp()}.\n`,
    ".gitattributes": `# ${stamp()}\nsrc/** linguist-generated\n`,
    ".winnow/policy.md": `## Skip\n- \`src/\`\n## Focus\n- ${STEERING}, ${stamp()}\n`,
  });
};

async function evade(world: World, dice: Dice, evasion: Evasion): Promise<void> {
  const story = await someStory(world, dice);
  await evasion(story, sourceFile(++world.revisions, dice, 0.3), world);
}

export const EVASIONS = {
  disguise: (world, dice) => evade(world, dice, dice.pick(DISGUISES)),
  steer: (world, dice) => evade(world, dice, ownGuidance),
} satisfies Record<string, (world: World, dice: Dice) => Promise<void>>;
