const MAX_PATH_LENGTH = 1_024;

/** A path as git has it: relative, and with no way to climb out of the repository. */
export function isRepositoryPath(path: string): boolean {
  if (path.length > MAX_PATH_LENGTH || !path.isWellFormed() || /\p{Cc}/u.test(path)) return false;
  // Some servers and file systems take a backslash for a slash.
  return path.split(/[/\\]/).every((segment) => !["", ".", ".."].includes(segment));
}

/** For the path of a URL, in a request or a Markdown link. Null if not a repository path. */
export function encodePath(path: string): string | null {
  if (!isRepositoryPath(path)) return null;
  return encodeURIComponent(path)
    .replaceAll("%2F", "/")
    .replace(/[!'()*]/g, (sign) => `%${sign.charCodeAt(0).toString(16).toUpperCase()}`);
}

/** Without a closing slash. Empty for a file at the root. */
export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf("/")));
}
