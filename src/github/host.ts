import type { Variables } from "../platform/variables.ts";

/** Anything but github.com and its data-residency domains. */
export function isEnterpriseServer(webUrl: string): boolean {
  const { host } = new URL(webUrl);
  return host !== "github.com" && !host.endsWith(".ghe.com");
}

/** Octokit derives the GraphQL address from this one. */
export function apiUrlOf(variables: Pick<Variables, "GITHUB_URL" | "GITHUB_API_URL">): string {
  const { GITHUB_URL, GITHUB_API_URL } = variables;
  if (GITHUB_API_URL) return GITHUB_API_URL;
  if (isEnterpriseServer(GITHUB_URL)) return `${GITHUB_URL}/api/v3`;
  return `https://api.${new URL(GITHUB_URL).host}`;
}

/** The site that an API address belongs to. */
export function webUrlOf(apiUrl: string): string {
  if (apiUrl.endsWith("/api/v3")) return apiUrl.slice(0, -"/api/v3".length);
  return apiUrl.replace("://api.", "://");
}
