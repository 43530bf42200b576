const REFERENCE =
  /^(?:https?:\/\/[^/\s]+\/)?(?:(?<repo>[\w.-]+\/[\w.-]+)(?:#|\/pull\/)|#)?(?<number>[1-9]\d{0,8})(?:[/?#]\S*)?$/i;

/** Reads `12`, `#12`, `owner/name#12` or a pull request's address on GitHub. */
export function readPullReference(text: string): { repo?: string; number: number } | null {
  const { repo, number } = REFERENCE.exec(text.trim())?.groups ?? {};
  // Without a repository, `12/shop` or an address would pass for a number.
  if (!number || (!repo && text.includes("/"))) return null;
  return { repo, number: Number(number) };
}
