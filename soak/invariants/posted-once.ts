import type { Evidence } from "../evidence.ts";

function repeated(keys: readonly string[]): string[] {
  return [...new Set(keys.filter((key, index) => keys.indexOf(key) !== index))];
}

/** A file holds each kind of bug at most once, so a path and a title name one fault. */
function faultOf(path: string | null, body: string): string {
  const [heading = ""] = body.split("\n");
  return `${path} "${heading.split(": ").at(-1)}"`;
}

export function postedOnce({ pulls }: Evidence): string[] {
  return pulls.flatMap(({ name, posts }) => {
    const threads = posts.filter(({ path }) => path !== null);
    const markers = posts.map(({ marker }) => marker);
    return [
      ...(markers.includes("") ? ["a post has no marker, so a retry could not find it"] : []),
      ...repeated(markers).map((marker) => `${marker} was posted twice`),
      ...repeated(threads.map(({ marker }) => `F${marker.split(":")[1]}`)).map(
        (label) => `${label} has two threads`,
      ),
      ...repeated(threads.map(({ path, body }) => faultOf(path, body))).map(
        (fault) => `${fault} has two threads`,
      ),
    ].map((breach) => `${name}: ${breach}.`);
  });
}
