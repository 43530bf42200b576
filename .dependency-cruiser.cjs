/** The folders of `src/`, from the top. Each imports only those in the rows below its own. */
const LAYERS = [
  "api|cli",
  "admin",
  "triggers",
  "pipeline",
  "learning",
  "findings",
  "guidance",
  "pulls",
  "engine",
  "spend",
  "install",
  "github|model",
  "platform",
  "contract",
];

const layerRules = LAYERS.flatMap((row, index) =>
  row.split("|").map((folder) => ({
    name: `${folder}-imports-only-below`,
    severity: "error",
    from: { path: `^src/${folder}/` },
    to: { path: "^src/", pathNot: `^src/(${[folder, ...LAYERS.slice(index + 1)].join("|")})/` },
  })),
);

module.exports = {
  forbidden: [
    {
      name: "no-cycles",
      comment: "A page may use its route, which loads the page only on demand.",
      severity: "error",
      from: {},
      to: { circular: true, viaOnly: { dependencyTypesNot: ["dynamic-import"] } },
    },
    ...layerRules,
    {
      name: "every-folder-has-a-layer",
      severity: "error",
      from: {},
      to: { path: "^src/[^/]+/", pathNot: `^src/(${LAYERS.join("|")})/` },
    },
    {
      name: "contract-stands-alone",
      comment: "The dashboard bundles it, so it can use nothing of the Worker's.",
      severity: "error",
      from: { path: "^src/contract/" },
      to: { pathNot: "^src/contract/|node_modules/zod/" },
    },
    {
      name: "engine-touches-no-binding",
      comment: "The Worker and the command line run the same engine.",
      severity: "error",
      from: { path: "^src/engine/" },
      to: {
        path: "^src/(github|spend|install|platform/database)|drizzle-orm|^cloudflare:",
        reachable: true,
      },
    },
    {
      name: "grammars-load-on-first-use",
      comment: "Each builds its tables as it loads, which the Worker's start-up has no time for.",
      severity: "error",
      from: { path: "^src/" },
      to: { path: "@lezer/(?!common/)", dependencyTypesNot: ["dynamic-import"] },
    },
    {
      name: "dashboard-sees-only-the-contract",
      severity: "error",
      from: { path: "^dashboard/" },
      to: { path: "^(src|sandbox)/", pathNot: "^src/contract/" },
    },
    {
      name: "worker-holds-no-stand-in",
      severity: "error",
      from: { path: "^src/worker\\.ts$" },
      to: { path: "^(sandbox|bench|soak|test|src/cli)/", reachable: true },
    },
  ],
  options: {
    doNotFollow: { path: "node_modules" },
    exclude: { path: "^(dashboard/)?(dist|\\.wrangler)/|^src/env\\.d\\.ts$" },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ["exports"], conditionNames: ["import", "default"] },
  },
};
