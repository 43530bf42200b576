// The `Text` rule in wrangler.toml bundles Markdown files as strings.
declare module "*.md" {
  const text: string;
  export default text;
}
