/** Every page of a list, in order. */
export async function allPages<Page extends { nextCursor: string | null }>(
  read: (paging: { cursor?: string; limit: number }) => Promise<Page>,
): Promise<Page[]> {
  const pages: Page[] = [];
  let cursor: string | undefined;
  do {
    const page = await read({ cursor, limit: 500 });
    pages.push(page);
    cursor = page.nextCursor ?? undefined;
  } while (cursor);
  return pages;
}
