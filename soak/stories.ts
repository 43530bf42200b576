// The pull requests that events act on.
import type { FileContent } from "../sandbox/github/actions/inputs.ts";
import { sourceFile } from "./code.ts";
import type { Dice } from "./plan.ts";
import { AUTHOR, type Story, type World } from "./world.ts";

export const FEWEST_OPEN = 4;
const FILE_NAMES = ["users", "orders", "stock", "prices"] as const;

export function openStories({ stories }: World): Story[] {
  return stories.filter(({ isOpen }) => isOpen);
}

export function changeOf(world: World, folder: string, dice: Dice): Record<string, string> {
  const names = dice.shuffle(FILE_NAMES).slice(0, dice.pick([1, 1, 2, 4]));
  return Object.fromEntries(
    names.map((name) => [`src/${folder}/${name}.ts`, sourceFile(++world.revisions, dice)]),
  );
}

export async function addStory(world: World, dice: Dice): Promise<Story> {
  const title = `change-${world.stories.length + 1}-end`;
  const repo = world.repos[world.stories.length % world.repos.length] ?? world.repos[0];
  const files = changeOf(world, title, dice);
  const isDraft = dice.chance(0.15);
  const changedAt = Date.now();
  const pull = await repo.openPull({ user: AUTHOR, title, files, draft: isDraft });
  const heads = new Map([[pull.headSha, files]]);
  const story: Story = {
    repo,
    pull,
    title,
    isDraft,
    isOpen: true,
    isAbandoned: false,
    heads,
    changedAt,
    untoldHeads: new Set(),
    replies: [],
    mentions: [],
    disputed: new Set(),
  };
  world.stories.push(story);
  return story;
}

export async function someStory(world: World, dice: Dice): Promise<Story> {
  const open = openStories(world);
  return (open.length >= FEWEST_OPEN && dice.pick(open)) || addStory(world, dice);
}

/** `saved` holds the files that are committed in another form than their text, or deleted. */
export async function pushTo(
  story: Story,
  files: Record<string, string>,
  { rebase = false, saved }: { rebase?: boolean; saved?: Record<string, FileContent> } = {},
): Promise<void> {
  const before = [...story.heads.values()].at(-1);
  story.changedAt = Date.now();
  const headSha = await story.pull.push({ files: { ...files, ...saved }, rebase });
  story.heads.set(headSha, { ...before, ...files });
}
