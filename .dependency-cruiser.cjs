const FOUNDATIONS = "contract|platform|text|diff|code";
const TRANSPORTS = "api|mcp|cli";

/** Forbids `from` to import the folders `to` of `src/`. */
function layer(name, comment, from, to) {
  return { name, comment, severity: "error", from, to: { path: `^src/(${to})/` } };
}

module.exports = {
  forbidden: [
    {
      name: "no-cycles",
      comment: "A page may use its route, which loads the page only on demand.",
      severity: "error",
      from: {},
      to: { circular: true, viaOnly: { dependencyTypesNot: ["dynamic-import"] } },
    },
    {
      name: "foundations-stand-alone",
      severity: "error",
      from: { path: `^src/(${FOUNDATIONS})/` },
      to: { path: "^src/", pathNot: `^src/(${FOUNDATIONS})/` },
    },
    {
      name: "contract-stands-alone",
      comment: "The dashboard bundles it, so it can use nothing of the Worker's.",
      severity: "error",
      from: { path: "^src/contract/" },
      to: { pathNot: "^src/contract/|node_modules/zod/" },
    },
    layer(
      "domains-call-nothing-above",
      "Jobs and operations call the domains, and pass plain values between them.",
      { path: "^src/[^/]+/", pathNot: `^src/(jobs|operations|${TRANSPORTS})/` },
      `jobs|operations|${TRANSPORTS}`,
    ),
    layer("jobs-call-no-operation", "", { path: "^src/jobs/" }, `operations|${TRANSPORTS}`),
    layer("operations-know-no-transport", "", { path: "^src/operations/" }, TRANSPORTS),
    {
      name: "engine-touches-no-binding",
      comment: "The Worker and the command line run the same engine.",
      severity: "error",
      from: { path: "^src/review/" },
      to: {
        path: "^src/(github|spend|platform/database)|drizzle-orm|^cloudflare:",
        reachable: true,
      },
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
